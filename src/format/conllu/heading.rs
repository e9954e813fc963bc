//! The comments that a document gets when it is written.

use std::fmt::Write;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::comments::{DERIVED, GENRE, LAYOUT, PART, SPEAKER, TREE, is_held, is_newdoc, layers_in, split, value_in};
use super::draft::Draft;
use super::write_entities::EntityCells;
use crate::document::{Document, Format, Layer, SentenceId, Span, Str, UNKNOWN_GENRE, WordId};
use crate::format::loss::Losses;
use crate::format::writing::flat::{breaks_cell, without};
use crate::format::{TRAILING, penn};

static TREE_FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(TREE));

/// Writes the comments that a document carries, and adds what the model knows and they lack.
pub(super) struct Heading<'a> {
    document: &'a Document,
    is_own: bool,
    /// The brackets follow other fields than the comments declare.
    layout_is_stale: bool,
    has_new_brackets: bool,
    layout: Option<&'a str>,
    has_speakers: bool,
}

impl<'a> Heading<'a> {
    pub fn new(document: &'a Document, entities: Option<&EntityCells<'a>>) -> Self {
        let is_own = document.carried_format == Format::Conllu;
        let carried = document.carried.get(LAYOUT).filter(|_| is_own).map(String::as_str);
        let layout = entities.map_or(carried, |entities| entities.layout());
        Self {
            document,
            is_own,
            layout_is_stale: layout != carried,
            has_new_brackets: entities.is_some(),
            layout,
            has_speakers: document.has(Layer::Speakers),
        }
    }

    fn first_comments(&self) -> &'a str {
        match self.document.sentences.first() {
            Some(sentence) => &self.document[sentence.comments],
            None => self.document.carried.get(TRAILING).map_or("", String::as_str),
        }
    }

    /// Writes the first sentence's carried comments too, as the document's own lines are among them.
    pub fn open_document(&mut self, draft: &mut Draft, losses: &mut Losses) {
        let document = self.document;
        let comments = self.first_comments();
        let mut lines = comments.split_inclusive('\n');
        let newdoc = lines.find(|line| self.is_own && is_newdoc(split(line).0));
        let keeps_tree = document.sentences.first().is_none_or(|first| self.says_tree(comments, first.span));
        let (opening, rest) =
            comments.split_at(newdoc.map_or(0, |_| comments.len() - lines.map(str::len).sum::<usize>()));
        self.push_carried(opening, keeps_tree, draft);
        if newdoc.is_none() {
            let line = format!("# newdoc id = {}\n", without(breaks_cell, &document.key(), losses));
            // Without words, nothing else would show that there is a document.
            if self.is_own && !document.words.is_empty() {
                draft.newdoc = Some(line)
            } else {
                draft.text.push_str(&line)
            }
        }
        draft.layout = self.layout.map(str::to_owned);
        if self.layout_is_stale || value_in(comments, LAYOUT).is_none() {
            // A layout that is new is declared in every document, as CorefUD does.
            match self.layout.filter(|_| self.layout_is_stale) {
                Some(layout) => push_comment(draft, LAYOUT, layout, losses),
                None => draft.declare_at = Some(draft.text.len()),
            }
        }
        if !self.is_own {
            if document.genre != UNKNOWN_GENRE && !document.genre.is_empty() {
                push_comment(draft, GENRE, &document.genre, losses);
            }
            if let Some(part) = document.part {
                push_comment(draft, PART, &part.to_string(), losses);
            }
        }
        self.push_carried(rest, keeps_tree, draft);
        if !document.derived.is_subset(&layers_in(value_in(comments, DERIVED).unwrap_or_default())) {
            push_comment(draft, DERIVED, &Layer::list(&document.derived), losses);
        }
    }

    /// Returns the speaker that the sentence's comments name.
    pub fn open_sentence(&self, id: SentenceId, draft: &mut Draft, losses: &mut Losses) -> &'a str {
        let document = self.document;
        let (span, comments) = (document[id].span, &document[document[id].comments]);
        let says_tree = self.says_tree(comments, span);
        if id.index() > 0 {
            self.push_carried(comments, says_tree, draft);
        }
        if !self.is_own {
            let name = document.key().replace(|character: char| character == '/' || character.is_whitespace(), "_");
            let _ = writeln!(draft.text, "# sent_id = {name}-{}", id.index() + 1);
        }
        let mut speaker =
            if self.has_speakers { value_in(comments, SPEAKER).filter(|_| self.is_own) } else { Some("") };
        let first_speaker = &document[document[span.first].speaker];
        let is_carried = || super::misc::value(&document[document[span.first].carried], "Speaker").is_some();
        if speaker.is_none() && !first_speaker.is_empty() && !(self.is_own && is_carried()) {
            push_comment(draft, SPEAKER, first_speaker, losses);
            speaker = Some(first_speaker);
        }
        if !self.is_own {
            push_comment(draft, "text", &self.text_of(span), &mut Losses::default());
        }
        if !penn::phrases_of(document, span).is_empty() && !says_tree {
            let _ = write!(draft.text, "# {TREE} = ");
            penn::push_tree(&mut draft.text, document, span);
            draft.text.push('\n');
        }
        speaker.unwrap_or_default()
    }

    pub fn close_document(&self, draft: &mut Draft) {
        if self.document.sentences.is_empty() {
            draft.text.push('\n');
        } else if let Some(trailing) = self.document.carried.get(TRAILING).filter(|_| self.is_own) {
            self.push_carried(trailing, true, draft);
        }
    }

    /// Passes on the comments that are still true, and that CoNLL-U would not misread.
    fn push_carried(&self, comments: &str, keeps_tree: bool, draft: &mut Draft) {
        let has_stale_tree = !keeps_tree && TREE_FINDER.find(comments.as_bytes()).is_some();
        if self.is_own && !self.has_new_brackets && !has_stale_tree {
            return draft.text.push_str(comments);
        }
        let is_true = |line: &&str| match split(line) {
            (key, _) if !self.is_own => !is_held(key),
            (LAYOUT, layout) if self.has_new_brackets => !self.layout_is_stale && self.layout == Some(layout),
            (TREE, _) => keeps_tree,
            _ => true,
        };
        draft.text.extend(comments.split_inclusive('\n').filter(is_true));
    }

    fn text_of(&self, span: Span) -> String {
        let mut text = String::new();
        for word in span.words() {
            text.push_str(
                Some(&self.document[self.document[word].form]).filter(|form| !form.is_empty()).unwrap_or("_"),
            );
            text.extend((word != span.last && !touches_next(self.document, word)).then_some(' '));
        }
        text
    }

    /// Whether the comments already give the sentence's tree. Of several, the last one counts.
    fn says_tree(&self, comments: &str, span: Span) -> bool {
        let may_say = self.is_own && TREE_FINDER.find(comments.as_bytes()).is_some();
        let Some(tree) = may_say.then(|| value_in(comments, TREE)).flatten() else { return false };
        let mut said = Vec::new();
        let held = penn::phrases_of(self.document, span);
        penn::read_tree(tree, span, &mut said, |label| Str::within(tree, label)).is_ok()
            && (said.iter().map(|phrase| (phrase.span, phrase.label.read(tree))))
                .eq(held.iter().map(|phrase| (phrase.span, &self.document[phrase.label])))
    }
}

fn push_comment(draft: &mut Draft, key: &str, value: &str, losses: &mut Losses) {
    let _ = writeln!(draft.text, "# {key} = {}", without(breaks_cell, value, losses));
}

/// Whether the document's own text has nothing between this word and the next.
pub(super) fn touches_next(document: &Document, word: WordId) -> bool {
    let places = document.source().and_then(|source| source.places.get(word.index()..word.index() + 2));
    places.is_some_and(|places| places[0].end == places[1].start)
}
