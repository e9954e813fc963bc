//! The table of a corpus's words.

use std::path::Path;

use super::{Arrays, Table, TableWriter};
use crate::corpus::Corpus;
use crate::document::{Document, Head, Str, Word, WordId};
use crate::{Result, annotate};

/// Documents are gathered until they have this many words, so that Parquet gets sizeable groups.
const BATCH_ROWS: usize = 1 << 16;

/// Streams a row for each word into a file. `annotation` says how missing layers are filled in.
pub fn write_tokens(corpus: &Corpus, annotation: &annotate::Settings, path: impl AsRef<Path>) -> Result<()> {
    corpus.refuse_output(path.as_ref())?;
    let mut writer = TableWriter::create(path.as_ref(), table(&[]).fields())?;
    for_each(corpus, annotation, |table| writer.write(&table))?;
    writer.commit()
}

/// Gives `sink` the same table in batches. There is at least one.
pub fn token_batches(
    corpus: &Corpus,
    annotation: &annotate::Settings,
    mut sink: impl FnMut(Arrays) -> Result<()>,
) -> Result<()> {
    for_each(corpus, annotation, |table| sink(table.arrays()?))
}

fn for_each(corpus: &Corpus, annotation: &annotate::Settings, mut sink: impl FnMut(Table) -> Result<()>) -> Result<()> {
    let (mut batch, mut rows) = (Vec::new(), 0);
    corpus.for_each(
        |mut document| annotate::complete(&mut document, annotation).map(|()| document),
        |document| {
            rows += document.words.len();
            batch.push(document);
            if rows < BATCH_ROWS {
                return Ok(());
            }
            rows = 0;
            sink(table(&std::mem::take(&mut batch)))
        },
    )?;
    sink(table(&batch))
}

fn table(documents: &[Document]) -> Table {
    let words = || {
        documents.iter().flat_map(|document| (0..document.words.len()).map(move |word| (document, WordId::new(word))))
    };
    let cells = |cell: fn(&Word) -> Str| words().map(move |(document, word)| present(document, cell(&document[word])));
    let keys: Vec<_> = documents.iter().map(Document::key).collect();
    let head = |(document, word): (&Document, WordId)| match document[word].head {
        Head::Word(head) => Some(i64::from(head.0)),
        Head::Root | Head::Unknown => None,
    };
    Table::default()
        .category("document", keys.iter().zip(documents).flat_map(|(key, it)| std::iter::repeat_n(key, it.words.len())))
        .integer("sentence", words().map(|(document, word)| i64::from(document.sentence_of(word).0)))
        .integer("word", words().map(|(_, word)| i64::from(word.0)))
        .text("text", words().map(|(document, word)| document.form(word)))
        .optional_text("lemma", cells(|word| word.lemma))
        .optional_text("upos", cells(|word| word.upos))
        .optional_text("xpos", cells(|word| word.xpos))
        .optional_text("feats", cells(|word| word.feats))
        .integer("head", words().map(head))
        .optional_text("deprel", cells(|word| word.deprel))
        .optional_text("ner", documents.iter().flat_map(name_labels))
        .optional_text("speaker", cells(|word| word.speaker))
}

fn present(document: &Document, value: Str) -> Option<&str> {
    (!value.is_empty()).then(|| &document[value])
}

/// By word, that of the innermost name.
fn name_labels(document: &Document) -> Vec<Option<&str>> {
    let mut labels = vec![None; document.words.len()];
    document.names.iter().for_each(|name| labels[name.span.range()].fill(present(document, name.label)));
    labels
}
