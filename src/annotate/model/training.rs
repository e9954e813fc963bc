//! Trains every part of an annotator from a treebank.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::weights::MAX_CLASSES;
use super::{Annotator, Example, Header, Lemmatiser, Morphology, Namer, Parser, Parts, Stored, TagColumn, Tagger};
use crate::annotate::english::is_english;
use crate::document::Document;
use crate::{Error, Result, progress};

/// The parser learns from tags that are predicted by a tagger which has not seen their share of the treebank.
const FOLDS: usize = 4;
/// One in so many English sentences is shown with its hyphenated words whole.
const OLD_TOKENISATION_EVERY: usize = 3;

impl Annotator {
    /// Trains on documents with tags and dependencies. Lemmas, morphology and names are learnt if they have them,
    /// names from the entity types of mentions. `credits` name the sources and their licences in the stored file.
    ///
    /// The result depends on nothing but the documents and their order.
    pub fn train(documents: &[Document], credits: &[String]) -> Result<Self> {
        let column = tag_column(documents);
        let english = 2 * documents.iter().filter(|document| is_english(document)).count() > documents.len();
        let mut examples = examples(documents, column)?;
        let (sentences, words) = (examples.len(), count_words(&examples));
        if english && column == TagColumn::Xpos {
            examples.iter_mut().step_by(OLD_TOKENISATION_EVERY).for_each(Example::join_hyphens);
        }
        let spinner = progress::spinner("training the tagger");
        let parts = || (Lemmatiser::train(&examples), Morphology::train(&examples), Namer::train(documents, column));
        let (tagger, (lemmatiser, morphology, namer)) =
            rayon::join(|| Tagger::train(&examples.iter().collect::<Vec<_>>()), parts);
        let tags = inventory(examples.iter().flat_map(|example| &example.gold).map(|gold| gold.tag));
        let fold_taggers = fold_taggers(&examples);
        drop(spinner);
        let parser = Parser::train(&retagged(&examples, &fold_taggers));
        let parts = Parts {
            tagger: Stored::new(&tagger)?,
            parser: Stored::new(&parser)?,
            morphology: Stored::new(&morphology)?,
            lemmatiser: lemmatiser.as_ref().map(Stored::new).transpose()?,
            namer: namer.as_ref().map(Stored::new).transpose()?,
        };
        let header = Header { credits: credits.to_vec(), sentences, words, english, column, tags };
        Ok(Self { path: "the new annotator".into(), header, parts })
    }
}

/// The treebank's own tags say more, unless it has none or too many.
fn tag_column(documents: &[Document]) -> TagColumn {
    let tags = || documents.iter().flat_map(|document| document.words.iter().map(|word| &document[word.xpos]));
    let is_mostly_given = 10 * tags().filter(|tag| tag.is_empty()).count() < tags().count();
    let is_small = tags().collect::<BTreeSet<_>>().len() <= MAX_CLASSES / 2;
    if is_mostly_given && is_small { TagColumn::Xpos } else { TagColumn::Upos }
}

fn examples(documents: &[Document], column: TagColumn) -> Result<Vec<Example<'_>>> {
    let sentences = || documents.iter().flat_map(|document| document.sentences.iter().map(move |s| (document, s.span)));
    let examples: Vec<_> = sentences().filter_map(|(document, span)| Example::new(document, span, column)).collect();
    if examples.len() < FOLDS {
        let found = examples.len();
        return Err(Error::Data(format!(
            "training needs at least {FOLDS} sentences with tags and dependencies; found {found}"
        )));
    }
    let skipped = sentences().count() - examples.len();
    if skipped > 0 {
        log::warn!("sentences left out, as they lack a tag or a whole tree or are very long: {skipped}");
    }
    Ok(examples)
}

/// Folds are runs of sentences, so that a document's rare words are unknown to its tagger.
fn fold_of(example: usize, examples: usize) -> usize {
    const RUNS_PER_FOLD: usize = 25;
    example / (examples / (FOLDS * RUNS_PER_FOLD)).max(1) % FOLDS
}

fn fold_taggers(examples: &[Example]) -> Vec<Tagger> {
    let train = |fold: usize| {
        let others = examples.iter().enumerate().filter(|(index, _)| fold_of(*index, examples.len()) != fold);
        Tagger::train_briefly(&others.map(|(_, example)| example).collect::<Vec<_>>())
    };
    (0..FOLDS).into_par_iter().map(train).collect()
}

fn retagged<'a>(examples: &[Example<'a>], taggers: &'a [Tagger]) -> Vec<Example<'a>> {
    let retag = |(index, example): (usize, &Example<'a>)| {
        let mut example = example.clone();
        let tags = taggers[fold_of(index, examples.len())].tag(&example.tokens);
        example.tokens.iter_mut().zip(tags).for_each(|(token, tag)| token.tag = tag);
        example
    };
    examples.par_iter().enumerate().map(retag).collect()
}

pub(super) fn count_words<'a>(examples: impl IntoIterator<Item = &'a Example<'a>>) -> usize {
    examples.into_iter().map(|example| example.tokens.len()).sum()
}

/// The most frequent items, as many as a model can tell apart, in their natural order.
pub(super) fn inventory<T: Ord, U: From<T>>(items: impl Iterator<Item = T>) -> Vec<U> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0_usize) += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counts.truncate(MAX_CLASSES);
    counts.sort();
    counts.into_iter().map(|(item, _)| item.into()).collect()
}
