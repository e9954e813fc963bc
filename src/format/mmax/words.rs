//! The base data, and the levels that give it sentences, trees and names.

use rustc_hash::FxHashMap;

use crate::document::{Document, Extent, Head, Name, Sentence, Span, Str, Word, WordId};
use crate::format::cycles::Cycles;
use crate::format::findings::{Findings, quoted};
use crate::format::penn;
use crate::format::xml::Element;
use crate::limits;

/// The attributes of `<word>` that the model interprets, in the order of [`cells`].
pub(super) const CELLS: [&str; 6] = ["lemma", "upos", "pos", "feats", "deprel", "speaker"];
/// The id of the word that this one depends on, or `root`.
pub(super) const DEPENDS_ON: &str = "depends_on";

pub(super) fn cells(word: &Word) -> [Str; 6] {
    [word.lemma, word.upos, word.xpos, word.feats, word.deprel, word.speaker]
}

/// The position of each word id. Ids are names: they need not be numbers, nor consecutive.
pub(super) struct Positions<'x>(FxHashMap<&'x str, WordId>);

impl<'x> Positions<'x> {
    /// Reads the words into the document.
    pub fn read(base: Element<'x>, document: &mut Document, findings: &mut Findings) -> Self {
        let mut positions = FxHashMap::default();
        for element in base.children() {
            let (id, position) = (element.attribute("id").unwrap_or_default(), WordId::new(document.words.len()));
            if *positions.entry(id).or_insert(position) != position {
                let message = format!("the word id {} is repeated", quoted(id));
                findings.fault(element.line(), message, "repeated word ids taken for their first word");
            }
            let is_other = |name: &str| name != "id" && name != DEPENDS_ON && !CELLS.contains(&name);
            let others = element.attributes().filter(|(name, _)| is_other(name));
            let carried = others.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("|");
            let [form, carried] = [element.text(), &carried].map(|value| document.text.add(value));
            let [lemma, upos, xpos, feats, deprel, speaker] =
                CELLS.map(|name| document.text.add(element.attribute(name).unwrap_or_default()));
            document.words.push(Word { form, lemma, upos, xpos, feats, deprel, speaker, carried, ..Word::default() });
        }
        Self(positions)
    }

    pub fn word(&self, id: &str) -> Option<WordId> {
        self.0.get(id.trim()).copied()
    }

    /// `word_1..word_3,word_7`
    pub fn extent(&self, span: &str) -> Result<Extent, String> {
        if span.split(',').count() > limits::MENTION_PARTS {
            return Err(format!("has more than the limit of {} parts", limits::MENTION_PARTS));
        }
        let word =
            |id: &str| self.word(id).ok_or_else(|| format!("names {}, which is no word of the base data", quoted(id)));
        let part = |part: &str| {
            let (first, last) = part.split_once("..").unwrap_or((part, part));
            let span = Span { first: word(first)?, last: word(last)? };
            if span.first <= span.last { Ok(span) } else { Err("ends before it starts".to_owned()) }
        };
        Ok(Extent::new(span.split(',').map(part).collect::<Result<Vec<_>, _>>()?, Vec::new()))
    }

    /// A markable's extent, or nothing and a fault.
    pub fn extent_of(&self, markable: Element, findings: &mut Findings) -> Option<Extent> {
        let [id, span] = ["id", "span"].map(|name| markable.attribute(name).unwrap_or_default());
        let note = |problem: &String| {
            let message = format!("the span {} of {} {problem}", quoted(span), quoted(id));
            findings.fault(markable.line(), message, "dangling markables dropped");
        };
        self.extent(span).inspect_err(note).ok()
    }

    /// A level's markables in text order. Those of one span keep the order of their numbers.
    fn spans<'m>(&self, level: Element<'m>, findings: &mut Findings) -> Vec<(Span, Element<'m>)> {
        let span_of = |markable| Some((self.extent_of(markable, findings)?.hull()?, markable));
        let mut spans: Vec<_> = level.children().filter_map(span_of).collect();
        spans.sort_by_key(|(span, markable)| (span.text_order(), markable.attribute("id").map(|id| (id.len(), id))));
        spans
    }

    /// Words that no markable covers are a sentence of their own, unless they are only punctuation.
    pub fn read_sentences(&self, level: Element, document: &mut Document, findings: &mut Findings) {
        let mut starts = vec![false; document.words.len()];
        let mark_gap = |document: &Document, gap: std::ops::Range<usize>, starts: &mut [bool]| {
            let words = document.words.get(gap.clone()).unwrap_or_default();
            if words.iter().any(|word| document[word.form].contains(char::is_alphanumeric)) {
                starts[gap.start] = true;
            }
        };
        let mut covered = 0;
        for (span, markable) in self.spans(level, findings) {
            mark_gap(document, covered..span.first.index(), &mut starts);
            starts[span.first.index()] = true;
            if let Some(speaker) = markable.attribute("speaker") {
                let speaker = document.text.add(speaker);
                let uncovered =
                    document.words[span.range()].iter_mut().skip(covered.saturating_sub(span.first.index()));
                uncovered.filter(|word| word.speaker.is_empty()).for_each(|word| word.speaker = speaker);
            }
            covered = covered.max(span.range().end);
        }
        mark_gap(document, covered..document.words.len(), &mut starts);
        divide(document, |word| starts[word]);
    }

    pub fn read_dependencies(&self, base: Element, document: &mut Document, findings: &mut Findings) {
        let mut elements = base.children();
        let mut cycles = Cycles::default();
        for span in document.sentences.iter().map(|sentence| sentence.span) {
            let words = &mut document.words[span.range()];
            let mut lines = Vec::new();
            for (word, element) in words.iter_mut().zip(&mut elements) {
                lines.push(element.line());
                let Some(id) = element.attribute(DEPENDS_ON) else { continue };
                match self.word(id).filter(|&head| span.contains(head)) {
                    Some(head) => word.head = Head::Word(head),
                    None if id == "root" => word.head = Head::Root,
                    None => {
                        let message = format!("the head {} is no word of this sentence", quoted(id));
                        findings.fault(element.line(), message, "bad heads dropped");
                    }
                }
            }
            cycles.cut(words, span.first.index(), |at, _| {
                findings.fault(lines[at], "this word's head closes a cycle", "bad heads dropped");
            });
        }
    }

    pub fn read_phrases(&self, level: Element, document: &mut Document, findings: &mut Findings) {
        for (span, markable) in self.spans(level, findings) {
            let text = markable.attribute("label").unwrap_or_default();
            let label = document.text.add(text);
            if let Err(problem) = penn::add_phrase(document, label, span) {
                findings.fault(
                    markable.line(),
                    format!("the phrase {} {problem}", quoted(text)),
                    "broken phrases dropped",
                );
            }
        }
        if let Err(problem) = penn::check_depth(&document.phrases) {
            findings.fault(level.line(), problem, "broken trees dropped");
            document.phrases.clear();
        }
    }

    pub fn read_names(&self, level: Element, document: &mut Document, findings: &mut Findings) {
        for (span, markable) in self.spans(level, findings) {
            let label = document.text.add(markable.attribute("label").unwrap_or_default());
            document.names.push(Name { label, span });
        }
    }
}

/// For a project with no level of sentences: one ends after `.`, `!` or `?`.
pub(super) fn guess_sentences(document: &mut Document) {
    let is_end: Vec<_> = document.words.iter().map(|word| matches!(&document[word.form], "." | "!" | "?")).collect();
    divide(document, |word| is_end[word - 1] && !is_end[word]);
}

fn divide(document: &mut Document, starts_sentence: impl Fn(usize) -> bool) {
    let count = document.words.len();
    for end in (1..=count).filter(|&word| word == count || starts_sentence(word)) {
        let span = Span::new(document.words_in_sentences(), end - 1);
        document.sentences.push(Sentence::new(span));
    }
}
