//! Plain text: paragraphs, sentences and words, split by rule as the English UD treebanks split them.
//!
//! A document keeps the text itself, and its spacing also in CoNLL-U's notation: `# newpar`, `# text`,
//! `SpaceAfter=No` and `SpacesAfter`.

mod html;
mod markdown;
pub(super) mod messages;
mod paragraphs;
mod print;
mod prose;
mod sentences;
pub(crate) mod standoff;
mod subtitles;
mod turns;
pub(super) mod words;
pub(super) mod write;

use std::fmt::Write;
use std::ops::Range;

use self::paragraphs::Breaks;
use self::turns::Voice;
use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::reading::{Excerpt, ReadSettings};
use super::writing::Body;
use super::{json_values, sniff};
use crate::document::{Document, Format, SourceText, Str, Text, UNKNOWN_GENRE, Word, spacing};

pub(super) const EXTENSIONS: &[&str] = &["txt", "text", "md", "markdown"];

/// Those of text in markup, which is read and never written.
pub(super) const MARKED_EXTENSIONS: &[&str] = &["html", "htm", "xhtml", "vtt", "srt"];

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Text,
    notation: Notation::Prose,
    holds: &[Holds::Text, Holds::Rewriting],
    cut: |_, settings| if settings.lines == Some(Lines::Documents) { json_values::end_of_first_line } else { |_| None },
    has_short_documents: true,
    read: |Excerpt { text, path, name, settings, .. }, findings| {
        findings.lacks_coreference = true;
        let (style, is_line) = (Style::of(path, settings), settings.lines == Some(Lines::Documents));
        let text = if is_line { text.trim_end_matches(['\r', '\n']) } else { &text };
        Ok((!is_line || !text.trim().is_empty()).then(|| read(text, name, style)))
    },
    writer: Some(Writer {
        extension: "txt",
        asked_by: EXTENSIONS,
        files: Files::Shared,
        render: |document, rewrites, losses| Ok(Body::Prose(write::render(document, rewrites, losses))),
    }),
    ..Descriptor::BASIC
};

crate::choices! {
    /// What each line of a plain text file holds.
    #[non_exhaustive]
    pub enum Lines {
        /// A sentence
        Sentences = "sentences",
        /// A text of its own
        Documents = "documents",
    }
}

/// How a text is laid out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Style {
    pub markdown: bool,
    pub sentence_a_line: bool,
}

impl Style {
    pub fn of(path: &std::path::Path, settings: &ReadSettings) -> Self {
        let markdown = settings.markdown || sniff::has_markdown_name(path);
        Self { markdown, sentence_a_line: settings.lines == Some(Lines::Sentences) }
    }
}

/// A word, as a slice of the text.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    space_after: bool,
}

/// A stretch of the text at whose end a sentence ends.
struct Passage<'a> {
    text: &'a str,
    opens_paragraph: bool,
    is_one_sentence: bool,
}

impl Document {
    /// The document of a plain text, split into sentences and words. It keeps the text as it is given.
    pub fn from_text(name: impl Into<String>, text: &str) -> Self {
        let name = name.into();
        let mut document = read(text, &name, Style::default());
        (document.name, document.genre) = (name, UNKNOWN_GENRE.into());
        document.origin.format = Format::Text;
        document
    }
}

/// The document of a text; `name` goes into its comments.
pub(crate) fn read(source: &str, name: &str, style: Style) -> Document {
    let breaks = if style.sentence_a_line { Breaks::Sentences } else { Breaks::Unknown };
    let marked = if style.markdown {
        Some(markdown::prose(source))
    } else {
        subtitles::prose(source).or_else(|| html::prose(source))
    };
    let wraps = marked.is_some() && !style.sentence_a_line;
    let Some(prose) = marked.or_else(|| print::prose(source).filter(|_| !style.sentence_a_line)) else {
        return split(source, name, breaks, &[]).0;
    };
    let (mut document, _) = split(prose.text.trim_end(), name, if wraps { Breaks::Wraps } else { breaks }, &[]);
    if let Some(kept) = &mut document.source {
        kept.text = document.text.add(source);
        kept.places.iter_mut().for_each(|place| *place = prose.in_source(place));
    }
    document
}

/// A word also ends at each of `cuts`, which are sorted bytes. Returns the words that were cut for that.
fn split<'a>(text: &'a str, name: &str, breaks: Breaks, cuts: &[usize]) -> (Document, Vec<&'a str>) {
    let mut builder = Builder::new(text, name, cuts);
    for part in turns::split(text) {
        builder.change_voice(part.voice);
        let labels = part.labels.iter().filter(|label| !label.is_empty()).enumerate();
        let labels = labels.map(|(at, &text)| Passage { text, opens_paragraph: at == 0, is_one_sentence: true });
        let mut body = paragraphs::passages(part.body, breaks);
        if let Some(first) = body.first_mut() {
            first.opens_paragraph = !matches!(part.labels[..], [label] if !label.is_empty());
        }
        labels.chain(body).for_each(|passage| builder.add_passage(&passage));
    }
    builder.finish()
}

struct Builder<'a, 'c> {
    document: Document,
    text: &'a str,
    places: Vec<Range<u32>>,
    cuts: &'c [usize],
    cut_words: Vec<&'a str>,
    /// What the sentences' ids start with.
    id: String,
    /// The comments that the next sentence starts with.
    opening: String,
    opens_paragraph: bool,
    no_space: Str,
    speaker: Str,
    addressee: &'a str,
}

impl<'a, 'c> Builder<'a, 'c> {
    fn new(text: &'a str, name: &str, cuts: &'c [usize]) -> Self {
        let mut document = Document::carrying(Format::Conllu, "");
        document.text = Text::from_source(text.to_owned());
        Self {
            no_space: document.text.add("SpaceAfter=No"),
            id: name.replace(|letter: char| letter == '/' || words::is_space(letter), "_"),
            opening: format!("# newdoc id = {}\n", name.replace(char::is_control, "_")),
            opens_paragraph: true,
            places: Vec::new(),
            cut_words: Vec::new(),
            speaker: Str::EMPTY,
            addressee: "",
            document,
            text,
            cuts,
        }
    }

    fn change_voice(&mut self, voice: Voice<'a>) {
        (self.speaker, self.addressee) = (Str::within(self.text, voice.speaker), voice.addressee);
    }

    fn add_passage(&mut self, passage: &Passage<'a>) {
        self.opens_paragraph |= passage.opens_paragraph;
        let tokens = words::split(passage.text);
        if !passage.is_one_sentence {
            sentences::split(&tokens).for_each(|sentence| self.add_sentence(sentence));
        } else if !tokens.is_empty() {
            self.add_sentence(&tokens);
        }
    }

    fn add_sentence(&mut self, tokens: &[Token<'a>]) {
        let mut comments = std::mem::take(&mut self.opening);
        if self.opens_paragraph {
            comments.push_str("# newpar\n");
        }
        let _ = writeln!(comments, "# sent_id = {}-{}", self.id, self.document.sentences.len() + 1);
        if !self.addressee.is_empty() {
            let _ = writeln!(comments, "# addressee = {}", self.addressee.replace(char::is_control, " "));
        }
        let _ = writeln!(comments, "# text = {}", join(tokens));
        tokens.iter().for_each(|token| self.add_token(token.text));
        let comments = self.document.text.add(&comments);
        self.document.end_sentence(comments);
    }

    fn add_token(&mut self, token: &'a str) {
        let mut start = token.as_ptr().addr() - self.text.as_ptr().addr();
        let end = start + token.len();
        let ahead = &self.cuts[self.cuts.partition_point(|&cut| cut <= start)..];
        let inside = &ahead[..ahead.partition_point(|&cut| cut < end)];
        self.cut_words.extend((!inside.is_empty()).then_some(token));
        for &cut in inside.iter().chain([&end]) {
            let usual = if std::mem::take(&mut self.opens_paragraph) { spacing::PARAGRAPH } else { " " };
            self.note_spacing(start, usual);
            let form = Str::at(start, cut);
            self.document.words.push(Word { form, speaker: self.speaker, ..Word::default() });
            self.places.push(start as u32..cut as u32);
            start = cut;
        }
    }

    /// Gives the last word what stands between it and `next`, where that is not what is `usual`.
    fn note_spacing(&mut self, next: usize, usual: &str) {
        let Some((word, place)) = self.document.words.last_mut().zip(self.places.last()) else { return };
        word.carried = match &self.text[place.end as usize..next] {
            spaces if spaces == usual => Str::EMPTY,
            "" => self.no_space,
            spaces => self.document.text.add(&format!("SpacesAfter={}", spacing::escaped(spaces))),
        };
    }

    fn finish(mut self) -> (Document, Vec<&'a str>) {
        self.note_spacing(self.text.len(), "");
        if let Some(start) = self.places.first().map(|first| first.start as usize).filter(|&start| start > 0) {
            let after = &self.document[self.document.words[0].carried];
            let bar = if after.is_empty() { "" } else { "|" };
            let cell = format!("{after}{bar}SpacesBefore={}", spacing::escaped(&self.text[..start]));
            self.document.words[0].carried = self.document.text.add(&cell);
        }
        let text = Str::at(0, self.text.len());
        self.document.source = Some(SourceText { text, places: self.places, columns: String::new() });
        (self.document, self.cut_words)
    }
}

fn join(tokens: &[Token]) -> String {
    let mut text: String =
        tokens.iter().flat_map(|token| [token.text, if token.space_after { " " } else { "" }]).collect();
    text.truncate(text.trim_end().len());
    text
}
