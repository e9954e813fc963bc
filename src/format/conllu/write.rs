//! Writes a document's lines.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::comments::LAYOUT;
use super::draft::Draft;
use super::heading::{Heading, touches_next};
use super::layout::{Field, Layout, STANDARD};
use super::legal::legalised;
use super::write_entities::EntityCells;
use super::{misc, notations};
use crate::document::{Document, EmptyNodeId, Format, Head, Layer, Node, SentenceId, Span, Str, Word, WordId};
use crate::format::loss::{Loss, Losses};
use crate::format::writing::flat::{breaks_cell, without};

/// Which brackets a document that came from CoNLL-U gets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brackets {
    /// Those of its source, as far as they still hold.
    Kept,
    /// Its source's fields, with new ids.
    Renumbered,
    /// CorefUD's fields, with new ids.
    Standard,
}

pub(in crate::format) fn render(document: &Document, losses: &mut Losses) -> Draft {
    if document.origin.format != Format::Conllu && !document.words.is_empty() && !document.has(Layer::Dependencies) {
        log::warn!(
            "the text has no syntax, so UD's validator will refuse it as CoNLL-U; `corefkit annotate` adds that"
        );
    }
    if document.carried_format == Format::Conllu {
        let file = document.source().is_none().then(|| FxBuildHasher.hash_one(&document.origin.place.path));
        return Draft { file, ..render_with(document, Brackets::Kept, losses) };
    }
    Draft { composes: true, ..render_with(&legalised(document, losses), Brackets::Standard, losses) }
}

pub(super) fn render_with(document: &Document, brackets: Brackets, losses: &mut Losses) -> Draft {
    let is_own = document.carried_format == Format::Conllu;
    let holds = brackets == Brackets::Kept && document.carried_brackets_hold;
    let source_layout = document.carried.get(LAYOUT).map_or(STANDARD, String::as_str);
    let labels = || document.coreference().entities.iter().map(|entity| &document[entity.label]);
    let has_ids = Layout::new(source_layout).has(Field::Id);
    let keeps_ids = brackets == Brackets::Kept && has_ids && labels().all(|label| !label.is_empty());
    let layout = (keeps_ids || brackets == Brackets::Renumbered).then_some(source_layout);
    let entities = (!holds).then(|| EntityCells::new(document, layout, keeps_ids, losses));
    let crosses = |span: Span| document.sentence_of(span.first) != document.sentence_of(span.last);
    if !is_own && document.mentions().iter().filter_map(|mention| mention.extent.hull()).any(crosses) {
        log::warn!(
            "some mentions cross a sentence break: they are written, but udapi needs `convert --join-sentences`"
        );
    }
    let mut draft = Draft { text: String::with_capacity(document.text.len() + 32), ..Draft::default() };
    draft.ids.extend(labels().filter(|_| keeps_ids).map(Box::from));
    let mut heading = Heading::new(document, entities.as_ref());
    heading.open_document(&mut draft, losses);
    let names = name_tags(document, losses);
    let has_speakers = document.has(Layer::Speakers);
    let has_source = !is_own && document.source().is_some();
    let mut writer = Writer {
        document,
        is_own,
        entities,
        names,
        has_speakers,
        has_source,
        draft,
        losses,
        next_empty: 0,
        next_token: 0,
    };
    for index in 0..document.sentences.len() {
        let speaker = heading.open_sentence(SentenceId::new(index), &mut writer.draft, writer.losses);
        writer.sentence(SentenceId::new(index), speaker);
    }
    heading.close_document(&mut writer.draft);
    writer.draft
}

struct Writer<'a> {
    document: &'a Document,
    /// The document came from CoNLL-U, so its words carry their MISC cells.
    is_own: bool,
    /// `None` while those cells still hold the right brackets.
    entities: Option<EntityCells<'a>>,
    /// Each word's `NER` value, if the document has names.
    names: Vec<Option<(&'static str, Str)>>,
    has_speakers: bool,
    /// The document knows its text, and its words do not carry the spacing.
    has_source: bool,
    draft: Draft,
    losses: &'a mut Losses,
    next_empty: usize,
    next_token: usize,
}

impl Writer<'_> {
    fn sentence(&mut self, sentence: SentenceId, speaker: &str) {
        let document = self.document;
        let span = document[sentence].span;
        self.empty_nodes(sentence, span.first.index());
        for id in span.words() {
            if let Some(token) = document.multiword_tokens.get(self.next_token).filter(|token| token.span.first == id) {
                self.next_token += 1;
                self.number(id.index() - span.first.index() + 1, "-");
                self.number(token.span.last.index() - span.first.index() + 1, "\t");
                self.columns(&token.word, span);
                self.cell(if self.is_own { token.word.carried } else { Str::EMPTY }, '\n');
            }
            self.number(id.index() - span.first.index() + 1, "\t");
            self.columns(&document[id], span);
            self.misc(Node::Word(id), speaker);
            self.empty_nodes(sentence, id.index() + 1);
        }
        self.draft.text.push('\n');
    }

    fn empty_nodes(&mut self, sentence: SentenceId, words_before: usize) {
        let document = self.document;
        let span = document[sentence].span;
        while let Some(node) = document.empty_nodes.get(self.next_empty)
            && (node.sentence, node.words_before as usize) == (sentence, words_before)
        {
            self.number(words_before - span.first.index(), ".");
            self.number(node.ordinal as usize, "\t");
            self.columns(&node.word, span);
            self.misc(Node::Empty(EmptyNodeId::new(self.next_empty)), "");
            self.next_empty += 1;
        }
    }

    #[inline]
    fn number(&mut self, number: usize, end: &str) {
        self.draft.text.push_str(itoa::Buffer::new().format(number));
        self.draft.text.push_str(end);
    }

    #[inline]
    fn cell(&mut self, value: Str, end: char) {
        if value.is_empty() {
            self.draft.text.push('_');
        } else if self.document.origin.format == Format::Conllu {
            self.draft.text.push_str(&self.document[value]);
        } else {
            self.draft.text.push_str(&without(breaks_cell, &self.document[value], self.losses));
        }
        self.draft.text.push(end);
    }

    /// From FORM to DEPS.
    fn columns(&mut self, word: &Word, sentence: Span) {
        for value in [word.form, word.lemma, word.upos, word.xpos, word.feats] {
            self.cell(value, '\t');
        }
        match word.head {
            Head::Unknown => self.draft.text.push_str("_\t"),
            Head::Root => self.draft.text.push_str("0\t"),
            Head::Word(head) => self.number(head.index() - sentence.first.index() + 1, "\t"),
        }
        self.cell(word.deprel, '\t');
        self.cell(word.deps, '\t');
    }

    fn misc(&mut self, node: Node, sentence_speaker: &str) {
        let document = self.document;
        let carried = if self.is_own { document.node(node).carried } else { Str::EMPTY };
        let changes = match node {
            Node::Word(id) if self.has_speakers || !self.names.is_empty() || self.has_source => {
                self.changes(id, &document[carried], sentence_speaker)
            }
            _ => Vec::new(),
        };
        if changes.is_empty() && self.entities.is_none() {
            return self.cell(carried, '\n');
        }
        let start = self.draft.text.len();
        if let Some(entities) = &mut self.entities {
            entities.push_items(node, &mut self.draft);
        }
        let is_stale = |key: &str| match key {
            "Entity" | "Bridge" | "SplitAnte" | "Split" => self.entities.is_some(),
            key if notations::KEYS.contains(&key) => self.entities.is_some(),
            _ => changes.iter().any(|change| misc::key(change).eq_ignore_ascii_case(key)),
        };
        let kept = document[carried].split('|').filter(|item| !item.is_empty() && !is_stale(misc::key(item)));
        let text = &mut self.draft.text;
        for item in changes.iter().map(String::as_str).chain(kept) {
            if text.len() > start {
                text.push('|');
            }
            text.push_str(&without(breaks_cell, item, self.losses));
        }
        text.push_str(if text.len() > start { "\n" } else { "_\n" });
    }

    /// The MISC items that a word needs for its name, its spacing and its speaker, and does not carry.
    fn changes(&mut self, word: WordId, carried: &str, sentence_speaker: &str) -> Vec<String> {
        let mut changes = Vec::new();
        if let Some(&Some((prefix, label))) = self.names.get(word.index()) {
            let label = &self.document[label];
            let written = misc::value(carried, "NER").or_else(|| misc::value(carried, "ner"));
            if written.and_then(|tag| tag.get(2..)) != Some(label) {
                changes.push(format!("NER={prefix}{}", without(breaks_item, label, self.losses)));
            }
        }
        if self.has_source && touches_next(self.document, word) {
            changes.push("SpaceAfter=No".into());
        }
        let speaker = &self.document[self.document[word].speaker];
        if speaker != misc::value(carried, "Speaker").unwrap_or(sentence_speaker) {
            changes.push(format!("Speaker={}", without(breaks_item, speaker, self.losses)));
        }
        changes
    }
}

fn breaks_item(character: char) -> bool {
    character == '|' || breaks_cell(character)
}

/// A word has one tag, so of nested names only the outer one is kept.
fn name_tags(document: &Document, losses: &mut Losses) -> Vec<Option<(&'static str, Str)>> {
    let mut tags = vec![None; if document.names.is_empty() { 0 } else { document.words.len() }];
    for name in &document.names {
        if tags[name.span.first.index()].is_some() {
            losses.add(Loss::Names, 1);
        } else {
            tags[name.span.range()].fill(Some(("I-", name.label)));
            tags[name.span.first.index()] = Some(("B-", name.label));
        }
    }
    tags
}
