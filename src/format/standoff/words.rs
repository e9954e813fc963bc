//! From a text to words, and back.

use std::borrow::Cow;
use std::ops::Range;

use crate::document::{Document, Format, SourceText, Span, Str, Text, Word};
use crate::format::findings::Findings;
use crate::format::loss::{Loss, Losses};
use crate::format::text::{self, words::is_space};
use crate::format::writing::flat::without;

/// A text, and the bytes of each word of each sentence.
#[derive(Default)]
pub(in crate::format) struct Tokens {
    pub text: String,
    pub sentences: Vec<Vec<Range<usize>>>,
}

impl Tokens {
    /// The words of a text that is tokenised already, with a sentence a line; `None` for ordinary prose.
    /// Punctuation tells the two apart.
    pub fn of_tokenised(text: &str) -> Option<Self> {
        const MARKS: [char; 6] = ['.', ',', '?', '!', '。', '，'];
        let (mut apart, mut attached) = (0, 0);
        for line in text.lines() {
            // Within a line, a full stop may belong to an abbreviation.
            let telling = line.split_whitespace().filter(|word| word.ends_with([',', '，']) || *word == ".");
            for word in telling.chain(line.split_whitespace().next_back()) {
                let stem = word.trim_end_matches(MARKS);
                *if stem.is_empty() { &mut apart } else { &mut attached } += usize::from(stem != word);
            }
        }
        if apart == 0 || apart < 10 * attached {
            return None;
        }
        let place = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let words = |line: &str| line.split_whitespace().map(|word| place(word)..place(word) + word.len()).collect();
        let mut sentences: Vec<Vec<_>> = text.lines().filter(|line| !line.trim().is_empty()).map(words).collect();
        if let [only] = &sentences[..] {
            let ends = |word: &Range<usize>| matches!(&text[word.clone()], "." | "?" | "!" | "。");
            sentences = only.split_inclusive(ends).map(Vec::from).collect();
        }
        Some(Self { text: text.into(), sentences })
    }

    /// The document, in which a word is divided where one of the `ranges` cuts it.
    pub fn into_document(self, format: Format, ranges: &[Range<usize>], findings: &mut Findings) -> Document {
        let mut cuts: Vec<_> = ranges.iter().flat_map(|range| [range.start, range.end]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut document = Document::carrying(format, "");
        let mut places = Vec::new();
        for sentence in &self.sentences {
            for word in sentence {
                let ahead = &cuts[cuts.partition_point(|&cut| cut <= word.start)..];
                let inside = &ahead[..ahead.partition_point(|&cut| cut < word.end)];
                if !inside.is_empty() {
                    text::standoff::note_cut(&self.text[word.clone()], 1, findings);
                }
                let mut start = word.start;
                for &end in inside.iter().chain([&word.end]) {
                    document.words.push(Word { form: Str::at(start, end), ..Word::default() });
                    places.push(std::mem::replace(&mut start, end) as u32..end as u32);
                }
            }
            document.end_sentence(Str::EMPTY);
        }
        document.source = Some(SourceText { text: Str::at(0, self.text.len()), places, ..SourceText::default() });
        document.text = Text::from_source(self.text);
        document
    }
}

/// Like [`Tokens::into_document`], for prose. The document has the text itself, so it needs no notes on spacing.
pub(in crate::format) fn tokenised_by_rule(
    text: &str,
    format: Format,
    ranges: &[Range<usize>],
    line: u64,
    findings: &mut Findings,
) -> (Document, Vec<Option<Span>>) {
    let (mut document, spans) = text::standoff::read(text, "", ranges, line, findings);
    document.carried_format = format;
    document.words.iter_mut().for_each(|word| word.carried = Str::EMPTY);
    document.sentences.iter_mut().for_each(|sentence| sentence.comments = Str::EMPTY);
    (document, spans)
}

/// The text to write for a document: its own or, for a tokenised corpus, its words with a sentence a line.
pub(in crate::format) struct RunningText<'d> {
    pub text: Cow<'d, str>,
    places: Cow<'d, [Range<u32>]>,
}

impl<'d> RunningText<'d> {
    /// In a text that is made from words, `_` stands for each character that is `reserved`, and for a word of which
    /// a reader would see nothing.
    pub fn of(document: &'d Document, reserved: fn(char) -> bool, losses: &mut Losses) -> Self {
        let are_apart = |source: &&SourceText| {
            let is_blank = |place: &Range<u32>| {
                document[source.text][place.start as usize..place.end as usize].chars().all(is_space)
            };
            source.places.is_sorted_by(|a, b| a.end <= b.start) && !source.places.iter().any(is_blank)
        };
        if let Some(source) = document.source().filter(are_apart) {
            return Self { text: document[source.text].into(), places: source.places[..].into() };
        }
        let (mut text, mut places) = (String::new(), Vec::with_capacity(document.words.len()));
        for span in document.sentences.iter().map(|sentence| sentence.span) {
            for word in span.words() {
                let (start, form) = (text.len() as u32, document[document[word].form].trim_matches(is_invisible));
                let is_blank = form.chars().all(is_space);
                losses.add(Loss::Characters, usize::from(is_blank && !form.is_empty()));
                text.push_str(&without(reserved, if is_blank { "_" } else { form }, losses));
                places.push(start..text.len() as u32);
                text.push(if word == span.last { '\n' } else { ' ' });
            }
        }
        Self { text: text.into(), places: places.into() }
    }

    pub fn bytes(&self, span: Span) -> Range<usize> {
        self.places[span.first.index()].start as usize..self.places[span.last.index()].end as usize
    }
}

fn is_invisible(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}
