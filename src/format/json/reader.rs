//! From a line to its document.

use serde::Deserialize;

use super::record::{self, Columns, Record, Text};
use super::{VERSION, check, write};
use crate::document::Quote;
use crate::document::{
    self, Attribute, Document, EmptyNode, EmptyNodeId, EntityId, Extent, Head, Link, Mention, MentionId,
    MultiwordToken, Name, Node, Sentence, SentenceId, SourceText, Span, Str, Word, WordId,
};
use crate::format::collect::Collector;
use crate::format::cycles::Cycles;
use crate::format::findings::Findings;
use crate::format::penn;

pub(crate) fn read(source: &str, line: u64, findings: &mut Findings) -> Result<Document, String> {
    let mut record = parse(source)?;
    check::check(&record)?;
    let checksum = record.checksum.take();
    let mut document = Document::carrying(record.carried_format, &record.name);
    (document.part, document.genre) = (record.part, record.genre.to_string());
    document.language = record.language.as_deref().map(str::parse).transpose().map_err(|error| format!("{error}"))?;
    document.derived.extend(&record.derived);
    document.carried.extend(record.carried.iter().map(|(key, value)| (key.to_string(), value.to_string())));
    document.origin.unnamed = record.unnamed;
    read_words(&record, &mut document)?;
    read_spans(&record, &mut document)?;
    record.source.iter().try_for_each(|source| read_source(source, &mut document))?;
    read_coreference(&record, &mut document, line, findings);
    document.carried_brackets_hold =
        checksum.is_some_and(|sum| sum == crc32fast::hash(write::to_line(&record).as_bytes()));
    Ok(document)
}

/// A document that this program has just rendered.
pub(crate) fn restore(source: &str) -> Option<Document> {
    read(source, 1, &mut Findings::default()).ok()
}

/// A newer version may not parse at all, so the version is asked for on its own where that fails.
fn parse(source: &str) -> Result<Record<'static>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        corefkit: u32,
    }
    let record = serde_json::from_str::<Record>(source);
    let version = match &record {
        Ok(record) => Some(record.corefkit),
        Err(_) => serde_json::from_str::<Versioned>(source).ok().map(|start| start.corefkit),
    };
    match version {
        Some(version) if version > VERSION => Err(format!(
            "this is version {version} of the native format, and this corefkit reads up to {VERSION}: upgrade it"
        )),
        _ => record.map_err(|error| format!("this is no document in the native format: {error}")),
    }
}

fn entry(text: &mut document::Text, list: &[Text], index: usize) -> Str {
    list.get(index).map_or(Str::EMPTY, |value| text.add(value))
}

fn word(text: &mut document::Text, columns: &Columns, index: usize) -> Word {
    let mut cell = |list: &[Text]| entry(text, list, index);
    Word {
        form: cell(&columns.form),
        lemma: cell(&columns.lemma),
        upos: cell(&columns.upos),
        xpos: cell(&columns.xpos),
        feats: cell(&columns.feats),
        head: Head::Unknown,
        deprel: cell(&columns.deprel),
        deps: cell(&columns.deps),
        speaker: cell(&columns.speaker),
        carried: cell(&columns.carried),
    }
}

fn span(&[first, last]: &[u32; 2]) -> Span {
    Span { first: WordId(first), last: WordId(last) }
}

fn read_words(record: &Record, document: &mut Document) -> Result<(), String> {
    document.words = (0..record.words.form.len()).map(|index| word(&mut document.text, &record.words, index)).collect();
    for (word, head) in document.words.iter_mut().zip(&record.heads) {
        word.head =
            head.map_or(Head::Unknown, |head| u32::try_from(head).map_or(Head::Root, |id| Head::Word(WordId(id))));
    }
    let (mut cycles, mut in_cycle) = (Cycles::default(), None);
    for (index, &length) in record.sentences.iter().enumerate() {
        let first = document.words_in_sentences();
        let span = Span::new(first, first + length as usize - 1);
        document.sentences.push(Sentence { span, comments: entry(&mut document.text, &record.comments, index) });
        cycles.cut(&mut document.words[span.range()], first, |at, _| in_cycle = Some(first + at));
    }
    for &record::EmptyNode { sentence, words_before, ordinal, word: ref columns } in &record.empty_nodes {
        let word = word(&mut document.text, columns, 0);
        document.empty_nodes.push(EmptyNode { sentence: SentenceId(sentence), words_before, ordinal, word });
    }
    in_cycle.map_or(Ok(()), |word| Err(format!("the head of word {word} closes a cycle")))
}

fn read_source(source: &record::SourceRecord, document: &mut Document) -> Result<(), String> {
    document.set_surface(&source.text, &source.offsets).map_err(|error| error.to_string())?;
    document.source.iter_mut().for_each(|kept| kept.columns = SourceText::columns_of(&source.columns));
    Ok(())
}

fn read_spans(record: &Record, document: &mut Document) -> Result<(), String> {
    for token in &record.multiword_tokens {
        let word = word(&mut document.text, &token.word, 0);
        document.multiword_tokens.push(MultiwordToken { span: span(&token.span), word });
    }
    for (label, first, last) in &record.names {
        document.names.push(Name { label: document.text.add(label), span: span(&[*first, *last]) });
    }
    for (label, first, last) in &record.phrases {
        let label = document.text.add(label);
        penn::add_phrase(document, label, span(&[*first, *last]))
            .map_err(|problem| format!("the phrase [{first}, {last}] {problem}"))?;
    }
    penn::check_depth(&document.phrases)
}

fn read_coreference(record: &Record, document: &mut Document, line: u64, findings: &mut Findings) {
    let mut collector = Collector::default();
    let text = &mut document.text;
    for label in &record.entities {
        collector.layer.add_entity(text.add(label));
    }
    for (entity, name) in collector.layer.entities.iter_mut().zip(&record.entity_names) {
        entity.name = text.add(name);
    }
    for mention in &record.mentions {
        let attributes = &mut collector.layer.attributes;
        let first = attributes.len() as u32;
        attributes.extend(
            mention.attributes.iter().map(|[name, value]| Attribute { name: text.add(name), value: text.add(value) }),
        );
        let mention = Mention {
            entity: EntityId(mention.entity),
            extent: Extent::new(
                mention.spans.iter().map(span),
                mention.empty_nodes.iter().copied().map(EmptyNodeId).collect(),
            ),
            head: mention.head.map(|head| match head {
                record::Node::Word(id) => Node::Word(WordId(id)),
                record::Node::EmptyNode(id) => Node::Empty(EmptyNodeId(id)),
            }),
            min_span: Extent::new(mention.min_span.iter().map(span), Vec::new()),
            entity_type: text.add(&mention.entity_type),
            confidence: mention.confidence,
            nearest_noun: mention.nearest_noun.map(|(head, confidence)| (WordId(head), confidence)),
            attributes: first..attributes.len() as u32,
        };
        collector.add(mention, line);
    }
    collector.layer.links.extend(record.links.iter().map(|link| Link {
        kind: link.kind,
        anaphor: MentionId(link.anaphor),
        antecedent: EntityId(link.antecedent),
        relation: text.add(&link.relation),
    }));
    let quote = |(ends, speaker): &record::Quote| {
        Quote::new(span(ends), speaker.map(|(entity, chance)| (EntityId(entity), chance)))
    };
    collector.layer.quotations.extend(record.quotations.iter().map(quote));
    collector.finish().install(document, findings);
}
