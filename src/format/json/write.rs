//! From a document to its line.

use super::record::{self, Columns, Record, Text};
use crate::document::{Document, Extent, Head, Mention, Node, SourceText, Span, Str, Word, in_code_points};

pub(crate) fn render(document: &Document) -> String {
    let mut line = to_line(&record(document));
    if document.carried_brackets_hold {
        let checksum = crc32fast::hash(line.as_bytes());
        line.pop();
        line += &format!(",\"checksum\":{checksum}}}");
    }
    line + "\n"
}

pub(super) fn to_line(record: &Record) -> String {
    serde_json::to_string(record).expect("a record has only strings, numbers and lists")
}

fn record(document: &Document) -> Record<'_> {
    let text = |value: Str| Text::from(&document[value]);
    let labelled = |label, span: Span| (text(label), span.first.0, span.last.0);
    let coreference = document.coreference();
    let empty_node = |node: &crate::document::EmptyNode| record::EmptyNode {
        sentence: node.sentence.0,
        words_before: node.words_before,
        ordinal: node.ordinal,
        word: columns(document, &[node.word]),
    };
    let token = |token: &crate::document::MultiwordToken| record::MultiwordToken {
        span: ends(token.span),
        word: columns(document, &[token.word]),
    };
    let link = |link: &crate::document::Link| record::Link {
        kind: link.kind,
        anaphor: link.anaphor.0,
        antecedent: link.antecedent.0,
        relation: text(link.relation),
    };
    let entity_names = list(document, coreference.entities.iter().map(|entity| entity.name));
    Record {
        corefkit: match document.source().is_some() || document.language.is_some() {
            _ if !entity_names.is_empty()
                || !coreference.quotations.is_empty()
                || document.mentions().iter().any(|it| it.confidence.is_some()) =>
            {
                3
            }
            true => 2,
            false => 1,
        },
        entity_names,
        name: (&document.name).into(),
        unnamed: document.origin.unnamed,
        part: document.part,
        genre: (&document.genre).into(),
        language: document.language.map(|language| language.to_string()),
        sentences: document.sentences.iter().map(|sentence| sentence.range().len() as u32).collect(),
        words: columns(document, &document.words),
        source: document.source().map(|held| source(document, held)),
        heads: heads(&document.words),
        comments: list(document, document.sentences.iter().map(|sentence| sentence.comments)),
        empty_nodes: document.empty_nodes.iter().map(empty_node).collect(),
        multiword_tokens: document.multiword_tokens.iter().map(token).collect(),
        phrases: document.phrases.iter().map(|phrase| labelled(phrase.label, phrase.span)).collect(),
        names: document.names.iter().map(|name| labelled(name.label, name.span)).collect(),
        entities: coreference.entities.iter().map(|entity| text(entity.label)).collect(),
        mentions: coreference.mentions.iter().map(|held| mention(document, held)).collect(),
        links: coreference.links.iter().map(link).collect(),
        quotations: (coreference.quotations.iter())
            .map(|quote| (ends(quote.span), quote.speaker.map(|(entity, confidence)| (entity.0, confidence))))
            .collect(),
        derived: document.derived.iter().copied().collect(),
        carried_format: document.carried_format,
        carried: document.carried.iter().map(|(key, value)| (key.into(), value.into())).collect(),
        checksum: None,
    }
}

fn source<'a>(document: &'a Document, source: &SourceText) -> record::SourceRecord<'a> {
    let text = &document[source.text];
    record::SourceRecord {
        text: text.into(),
        offsets: in_code_points(text, &source.places).iter().map(|place| [place.start, place.end]).collect(),
        columns: serde_json::from_str(&source.columns).unwrap_or_default(),
    }
}

fn ends(span: Span) -> [u32; 2] {
    [span.first.0, span.last.0]
}

fn list(document: &Document, values: impl Iterator<Item = Str> + Clone) -> Vec<Text<'_>> {
    if values.clone().all(Str::is_empty) { Vec::new() } else { values.map(|value| document[value].into()).collect() }
}

fn columns<'a>(document: &'a Document, words: &[Word]) -> Columns<'a> {
    let column = |cell: fn(&Word) -> Str| list(document, words.iter().map(cell));
    Columns {
        form: words.iter().map(|word| document[word.form].into()).collect(),
        lemma: column(|word| word.lemma),
        upos: column(|word| word.upos),
        xpos: column(|word| word.xpos),
        feats: column(|word| word.feats),
        deprel: column(|word| word.deprel),
        deps: column(|word| word.deps),
        speaker: column(|word| word.speaker),
        carried: column(|word| word.carried),
    }
}

fn heads(words: &[Word]) -> Vec<Option<i64>> {
    let position = |word: &Word| match word.head {
        Head::Unknown => None,
        Head::Root => Some(-1),
        Head::Word(head) => Some(head.0.into()),
    };
    if words.iter().any(|word| word.head != Head::Unknown) { words.iter().map(position).collect() } else { Vec::new() }
}

fn mention<'a>(document: &'a Document, mention: &Mention) -> record::Mention<'a> {
    let spans = |extent: &Extent| extent.spans().iter().copied().map(ends).collect();
    let attributes = document.coreference().attributes_of(mention).iter();
    record::Mention {
        entity: mention.entity.0,
        spans: spans(&mention.extent),
        empty_nodes: mention.extent.empty_nodes().iter().map(|node| node.0).collect(),
        head: mention.head.map(|head| match head {
            Node::Word(id) => record::Node::Word(id.0),
            Node::Empty(id) => record::Node::EmptyNode(id.0),
        }),
        min_span: spans(&mention.min_span),
        entity_type: document[mention.entity_type].into(),
        confidence: mention.confidence,
        nearest_noun: mention.nearest_noun.map(|(head, confidence)| (head.0, confidence)),
        attributes: attributes.map(|pair| [document[pair.name].into(), document[pair.value].into()]).collect(),
    }
}
