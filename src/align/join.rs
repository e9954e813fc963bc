//! Carries annotation over from a second copy of a text.

use super::words::Alignment;
use crate::document::{Document, Head, Layer, Name, Phrase, PhraseId, Span, Str, Word, WordId};

/// Gives `document` the tags, lemmas, morphology, dependencies and trees that `copy` has, and its
/// names and speakers where it has none. Its words, sentences and mentions stay as they are.
///
/// Returns how many words differ in the copy, or `None`, with nothing changed, for another text.
pub(crate) fn join_syntax(document: &mut Document, copy: &Document) -> Option<usize> {
    let alignment = Alignment::new(document, copy)?;
    let mut join = Join { document, copy, alignment: &alignment };
    for layer in [Layer::Tags, Layer::Lemmas, Layer::Morphology, Layer::Dependencies, Layer::Trees] {
        join.layer(layer);
    }
    for layer in [Layer::Names, Layer::Speakers] {
        if !join.document.has(layer) {
            join.layer(layer);
        }
    }
    Some(alignment.differing)
}

struct Join<'a> {
    document: &'a mut Document,
    copy: &'a Document,
    alignment: &'a Alignment,
}

impl Join<'_> {
    fn layer(&mut self, layer: Layer) {
        if !self.copy.has(layer) {
            return;
        }
        match layer {
            Layer::Tags => {
                self.column(|word| &mut word.xpos);
                self.column(|word| &mut word.upos);
            }
            Layer::Lemmas => self.column(|word| &mut word.lemma),
            Layer::Morphology => self.column(|word| &mut word.feats),
            Layer::Speakers => self.column(|word| &mut word.speaker),
            Layer::Dependencies => self.sentences().into_iter().for_each(|sentence| self.dependencies(sentence)),
            Layer::Trees => {
                self.document.phrases.clear();
                self.sentences().into_iter().for_each(|sentence| self.tree(sentence));
            }
            Layer::Names => self.names(),
        }
        if self.copy.derived.contains(&layer) {
            self.document.derived.insert(layer);
        } else {
            self.document.derived.remove(&layer);
        }
    }

    fn sentences(&self) -> Vec<Span> {
        self.document.sentences.iter().map(|sentence| sentence.span).collect()
    }

    fn import(&mut self, value: Str) -> Str {
        self.document.text.add(&self.copy[value])
    }

    fn column(&mut self, cell: fn(&mut Word) -> &mut Str) {
        for index in 0..self.document.words.len() {
            let Some(partner) = self.alignment.partner(WordId::new(index)) else { continue };
            let value = *cell(&mut { self.copy[partner] });
            if !value.is_empty() {
                *cell(&mut self.document.words[index]) = self.import(value);
            }
        }
    }

    /// The first of our words for a word of the copy, within a sentence.
    fn stand_in(&self, word: WordId, sentence: Span) -> Option<WordId> {
        Some(clip(self.alignment.project(Span { first: word, last: word })?, sentence)?.first)
    }

    /// Where the copy divides sentences differently, the pieces hang from the first root.
    fn dependencies(&mut self, sentence: Span) {
        let mut root = None;
        for word in sentence.words() {
            let partner = self.alignment.nearest(word);
            let above = |&word: &WordId| if let Head::Word(above) = self.copy[word].head { Some(above) } else { None };
            let (head, relation) = match self.stand_in(partner, sentence) {
                _ if self.copy[partner].head == Head::Unknown => (Head::Unknown, ""),
                Some(first) if first != word => (Head::Word(first), "dep"),
                _ => {
                    let mut ancestors = std::iter::successors(above(&partner), above);
                    match (ancestors.find_map(|ancestor| self.stand_in(ancestor, sentence)), root) {
                        (Some(head), _) => (Head::Word(head), &self.copy[self.copy[partner].deprel]),
                        (None, Some(root)) => (Head::Word(root), "parataxis"),
                        (None, None) => {
                            root = Some(word);
                            (Head::Root, "root")
                        }
                    }
                }
            };
            self.document.words[word.index()].deprel = self.document.text.add(relation);
            self.document.words[word.index()].head = head;
        }
    }

    /// The copy's trees over a sentence are cut to fit it, and joined under the first one's root.
    fn tree(&mut self, sentence: Span) {
        let copy = self.copy;
        let bounds = |word| copy[copy.sentence_of(self.alignment.nearest(word))].span;
        let after = |word: usize| copy.phrases.partition_point(|phrase| phrase.span.first.index() < word);
        let sources = after(bounds(sentence.first).first.index())..after(bounds(sentence.last).range().end);
        let root = PhraseId::new(self.document.phrases.len());
        let mut new_ids = vec![root; sources.len()];
        for (index, source) in copy.phrases[sources.clone()].iter().enumerate() {
            let Some(span) = self.alignment.project(source.span).and_then(|span| clip(span, sentence)) else {
                continue;
            };
            let (span, parent) = match source.parent {
                _ if self.document.phrases.len() == root.index() => (sentence, None),
                None if matches!(&copy[source.label], "TOP" | "ROOT" | "") => continue,
                None => (span, Some(root)),
                Some(parent) => (span, Some(new_ids[parent.index() - sources.start])),
            };
            new_ids[index] = PhraseId::new(self.document.phrases.len());
            let label = self.import(source.label);
            self.document.phrases.push(Phrase { label, span, parent });
        }
    }

    fn names(&mut self) {
        for name in &self.copy.names {
            let Some(span) = self.alignment.project(name.span) else { continue };
            let sentence = self.document[self.document.sentence_of(span.first)].span;
            let label = self.import(name.label);
            self.document.names.extend(clip(span, sentence).map(|span| Name { label, span }));
        }
    }
}

fn clip(span: Span, bounds: Span) -> Option<Span> {
    let (first, last) = (span.first.max(bounds.first), span.last.min(bounds.last));
    (first <= last).then_some(Span { first, last })
}
