//! What the words in and around a quotation say of its speaker and its addressee.

use std::ops::Range;

use super::People;
use crate::document::{Span, WordId};
use crate::features::{Prepared, Site};
use crate::mention::{FineType, MentionType, Role, Shape};
use crate::syntax::{Relation, Tag, quotations};

/// A tag such as *said Ann* lies within so many words of its quotation.
const REACH: u32 = 12;

/// How a quotation follows the one before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    /// It goes on after *she said*, or in a new paragraph without a closing mark between.
    GoesOn,
    SameParagraph,
    /// It comes at once, in the next paragraph.
    Reply,
    /// After so many words of narration.
    After(u32),
}

pub(super) struct Speech {
    pub span: Span,
    pub step: Step,
    /// These are all mentions. *Ann* in *said Ann*.
    pub tag: Option<usize>,
    /// *Tom* in *said Ann to Tom*.
    pub listener: Option<usize>,
    /// The subjects of the narration just before and just after it, in its paragraph.
    pub actors: [Option<usize>; 2],
    /// The people whom it addresses by name, and those whom it only speaks of.
    pub addressed: Vec<usize>,
    pub spoken_of: Vec<usize>,
}

pub(super) fn has_marks(prepared: &Prepared) -> bool {
    prepared.words.tags.contains(&Tag::OpenQuote)
}

struct Reader<'a> {
    people: &'a People<'a>,
    prepared: &'a Prepared,
    /// The first word of each paragraph. Empty if the text does not show them.
    paragraphs: Vec<u32>,
}

pub(super) fn read(people: &People) -> Vec<Speech> {
    let (prepared, document) = (people.prepared, &people.prepared.document);
    let openings = document.sentences.iter().filter(|sentence| document.opens_paragraph(sentence));
    let paragraphs: Vec<_> = openings.map(|sentence| sentence.span.first.0).collect();
    let reader = Reader { people, prepared, paragraphs };
    let spans = quotations::find(document, |word| prepared.words.tag(word));
    let mut speeches: Vec<Speech> = Vec::new();
    for (at, &span) in spans.iter().enumerate() {
        let paragraph = reader.paragraph(span.first.0);
        let before = at.checked_sub(1).map_or(0, |at| spans[at].last.0 + 1).max(paragraph.start)..span.first.0;
        let after = span.last.0 + 1
            ..spans.get(at + 1).map_or(u32::MAX, |next| next.first.0).min(paragraph.end).max(span.last.0 + 1);
        let previous = speeches.last().map(|speech| speech.span);
        let step = previous.map_or(Step::After(u32::MAX), |previous| reader.step(previous, span));
        let opening = || {
            reader.verb_before(
                span,
                before.clone(),
                speeches.last().is_some_and(|it| it.span.last.0 + 1 == before.start && it.tag.is_some()),
            )
        };
        let verb = reader.verb_after(span, after.clone()).or_else(opening);
        if verb.is_none() && !reader.is_speech(span) {
            continue;
        }
        let names = reader
            .mentions(span.first.0..span.last.0)
            .filter(|name| prepared.cast().is_person(name.index) && people.owners[name.index].is_some());
        let (addressed, spoken_of): (Vec<_>, _) =
            names.map(|name| name.index).partition(|&name| reader.is_address(prepared.site(name)));
        let actors = [reader.actors(before).last(), reader.actors(after).next()];
        let (tag, listener) = verb.map_or((None, None), |(verb, subject)| (Some(subject), reader.listener(verb)));
        speeches.push(Speech { span, step, tag, listener, actors, addressed, spoken_of });
    }
    speeches
}

impl<'a> Reader<'a> {
    fn tag(&self, word: u32) -> Tag {
        self.prepared.words.tag(WordId(word))
    }

    fn lower(&self, word: u32) -> &str {
        self.prepared.words.lower(WordId(word))
    }

    fn paragraph(&self, word: u32) -> Range<u32> {
        let next = self.paragraphs.partition_point(|&first| first <= word);
        let end = self.paragraphs.get(next).copied().unwrap_or(self.prepared.words.tags.len() as u32);
        next.checked_sub(1).map_or(0, |own| self.paragraphs[own])..end
    }

    /// The mentions that start among these words.
    fn mentions(&self, words: Range<u32>) -> impl Iterator<Item = Site<'a>> + Clone + use<'a> {
        let (prepared, place) =
            (self.prepared, |word| self.prepared.mentions.partition_point(|it| it.span.first.0 < word));
        (place(words.start)..place(words.end)).map(move |mention| prepared.site(mention))
    }

    fn is_closed(&self, span: Span) -> bool {
        let document = &self.prepared.document;
        quotations::closers(document.form(span.first)).contains(&document.form(span.last))
    }

    /// Whether the words before this one end a sentence.
    fn ends_sentence(&self, word: u32) -> bool {
        matches!(self.lower(word.saturating_sub(1)), "." | "?" | "!")
    }

    /// Speech ends in punctuation or is a sentence of its own. Titles and scare quotes are neither.
    fn is_speech(&self, span: Span) -> bool {
        let document = &self.prepared.document;
        let starts_sentence = document[document.sentence_of(span.first)].span.first == span.first;
        let follows_pause = span.first.0 > 0 && self.tag(span.first.0 - 1).is_punctuation();
        let has_pause = !self.is_closed(span) || self.tag(span.last.0 - 1).is_punctuation();
        let is_paragraph =
            self.paragraphs.binary_search(&span.first.0).is_ok() && self.paragraph(span.first.0).end == span.last.0 + 1;
        span.words().len() > 2 && (has_pause && (starts_sentence || follows_pause) || is_paragraph)
    }

    fn step(&self, previous: Span, span: Span) -> Step {
        let gap = span.first.0 - previous.last.0 - 1;
        let is_new_paragraph = self.paragraph(span.first.0).start > previous.last.0;
        let is_one_sentence =
            !(previous.last.0 + 1..span.first.0 + 1).any(|word| word > previous.last.0 + 1 && self.ends_sentence(word));
        match gap {
            0 if !self.is_closed(previous) => Step::GoesOn,
            0 => Step::Reply,
            _ if !is_new_paragraph && is_one_sentence && !self.ends_sentence(previous.last.0) => Step::GoesOn,
            _ if !is_new_paragraph && self.paragraphs.len() > 1 => Step::SameParagraph,
            // Narration in the paragraphs of the two quotations belongs to their turns.
            _ if is_new_paragraph
                && self.paragraph(previous.last.0).end > span.first.0.min(self.paragraph(span.first.0).start) - 1
                && gap < 60 =>
            {
                Step::Reply
            }
            _ => Step::After(gap),
        }
    }

    fn says(&self, word: u32) -> bool {
        self.prepared.grammar().says(self.lower(word))
    }

    /// Whether a mention can be a tag's subject.
    fn may_speak(&self, mention: &Site) -> bool {
        let is_object = matches!(self.lower(mention.span.first.0), "him" | "her" | "me" | "them" | "us")
            && mention.span.first == mention.span.last;
        let is_thing =
            matches!(mention.fine_type, FineType::It | FineType::Demonstrative | FineType::Relative | FineType::Other);
        self.people.owners[mention.index].is_some()
            && !mention.possessive
            && !mention.reflexive
            && !is_object
            && !is_thing
            && mention.class != crate::mention::SemanticClass::Time
    }

    /// *Said Ann* or *Ann said* after a quotation: the verb and its subject.
    fn verb_after(&self, span: Span, gap: Range<u32>) -> Option<(u32, usize)> {
        let start = gap.clone().find(|&word| !self.tag(word).is_punctuation())?;
        let is_open = !self.ends_sentence(span.last.0)
            || !self.prepared.document.form(WordId(start)).starts_with(char::is_uppercase);
        let is_full_stop = self.lower(span.last.0 - 1) == "." || (gap.start..start).any(|word| self.lower(word) == ".");
        let near = start..gap.end.min(start + REACH);
        let speakers = self.mentions(near.clone()).filter(|mention| self.may_speak(mention));
        if is_full_stop && !is_open {
            return None;
        }
        let is_verb = |word: u32| {
            self.says(word) || is_open && self.tag(word) == Tag::Vbd && self.tag(span.last.0 - 1).is_punctuation()
        };
        if is_verb(start) {
            let subject =
                speakers.clone().find(|mention| mention.span.first.0 <= start + 2 && mention.span.first.0 > start);
            return Some((start, subject?.index));
        }
        let subject = speakers.clone().find(|mention| mention.span.first.0 == start)?;
        let mut rest =
            (subject.head_word().0 + 1..gap.end).take(REACH as usize).take_while(|&word| !self.ends_sentence(word + 1));
        let verb = rest.find(|&word| {
            self.says(word) || self.tag(word).is_verb() && !matches!(self.lower(word), "had" | "has" | "would" | "was")
        })?;
        is_verb(verb).then_some((verb, subject.index))
    }

    /// *Ann said,* before a quotation. `is_taken` says that the narration there starts with another quotation's tag.
    fn verb_before(&self, span: Span, gap: Range<u32>, is_taken: bool) -> Option<(u32, usize)> {
        let words = &self.prepared.words;
        // *Ann said:* may close the paragraph before.
        let is_announced =
            gap.is_empty() && span.first.0 > 0 && matches!(self.lower(span.first.0 - 1), ":" | "," | "--" | "—");
        let gap = if is_announced { span.first.0.saturating_sub(40)..span.first.0 } else { gap };
        let own = gap
            .clone()
            .rev()
            .take_while(|&word| !self.ends_sentence(word + 1) && self.tag(word) != Tag::CloseQuote)
            .take(40);
        let first = own.clone().last().filter(|&first| !is_taken || first > gap.start)?;
        let speakers = self.mentions(first..gap.end).filter(|mention| self.may_speak(mention) && !mention.is_quoted());
        let verb = own.clone().find(|&word| self.says(word));
        let Some(verb) = verb else {
            let is_led_in = matches!(self.lower(span.first.0 - 1), ":" | ",") && self.is_speech(span);
            return speakers
                .filter(|it| is_led_in && it.role == Role::Subject && self.people.person(it.index).is_some())
                .last()
                .map(|it| (it.head_word().0, it.index));
        };
        let subject = words.ancestry(WordId(verb)).take(4).find_map(|word| words.child(word, Relation::Nsubj));
        let parsed = speakers.clone().find(|mention| Some(mention.root_word()) == subject);
        let is_direct = verb + 3 >= span.first.0 || self.tag(span.first.0 - 1).is_punctuation();
        parsed
            .or_else(|| speakers.filter(|it| it.span.last.0 < verb).last())
            .filter(|_| is_direct)
            .map(|it| (verb, it.index))
    }

    fn listener(&self, verb: u32) -> Option<usize> {
        let end = (verb + 8).min(self.paragraph(verb).end);
        let near = self
            .mentions(verb + 1..end)
            .take_while(|it| !it.is_quoted() && !(verb..it.span.first.0).any(|word| self.ends_sentence(word + 1)));
        let is_told = |it: &Site| {
            matches!(self.lower(it.span.first.0 - 1), "to" | "addressing" | "told") && !it.possessive && !it.reflexive
        };
        near.filter(is_told).find(|it| self.people.person(it.index).is_some()).map(|it| it.index)
    }

    /// The people who are the first subjects of the sentences among these words.
    fn actors(&self, words: Range<u32>) -> impl Iterator<Item = usize> {
        let near =
            words.end.saturating_sub(if self.paragraphs.len() > 1 { 120 } else { 40 }).max(words.start)..words.end;
        let mut last = None;
        let subjects =
            self.mentions(near).filter(|it| it.role == Role::Subject && self.people.person(it.index).is_some());
        subjects.filter(move |it| last.replace(it.sentence) != Some(it.sentence)).map(|it| it.index)
    }

    /// Whether a name is set off on both sides, as in *No, my dear Ann, never*.
    fn is_address(&self, name: Site) -> bool {
        let is_filler = |word: &u32| {
            matches!(self.lower(*word), "my" | "dear" | "dearest" | "good" | "oh" | "well" | "now" | "you")
        };
        let before = (0..name.span.first.0).rev().find(|word| !is_filler(word));
        let end = name.wording().core_span.last.0 + 1;
        let is_end = end as usize == self.prepared.words.tags.len() || self.tag(end).is_punctuation();
        let is_listed = matches!(name.shape, Shape::Conjunct)
            && name.relation == Relation::Conj
            && before.is_some_and(|word| self.tag(word - word.min(1)).is_proper());
        name.kind == MentionType::Proper
            && !name.possessive
            && is_end
            && !is_listed
            && before.is_none_or(|word| self.tag(word).is_punctuation())
    }
}
