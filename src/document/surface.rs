//! A document as running text, and where its words lie in it.

use std::borrow::Cow;
use std::ops::Range;

use super::{Document, Format, Span, Str, Word, WordId, spacing};

/// The text that a document was made from.
#[derive(Clone, Debug, Default)]
pub(crate) struct SourceText {
    pub text: Str,
    /// The bytes of each word in that text. Neither their starts nor their ends ever fall.
    pub places: Vec<Range<u32>>,
    /// What else the text's row or object held, as a JSON object; empty if nothing.
    pub columns: String,
}

impl SourceText {
    /// The value of [`columns`](Self::columns) for these.
    pub fn columns_of(columns: &serde_json::Map<String, serde_json::Value>) -> String {
        if columns.is_empty() { String::new() } else { serde_json::to_string(columns).unwrap_or_default() }
    }
}

/// A document's running text, with the place of each word in it. [`Document::surface`] makes it.
#[derive(Clone, Debug)]
pub struct Surface<'d> {
    text: Cow<'d, str>,
    bytes: Cow<'d, [Range<u32>]>,
    /// The same in code points; empty where the text is ASCII.
    code_points: Vec<Range<u32>>,
}

impl Surface<'_> {
    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where some words lie in the text, in code points, as Python counts.
    pub fn offsets(&self, span: Span) -> Range<usize> {
        stretch(if self.code_points.is_empty() { &self.bytes } else { &self.code_points }, span)
    }

    /// The same in bytes, as Rust counts.
    pub fn bytes(&self, span: Span) -> Range<usize> {
        stretch(&self.bytes, span)
    }

    /// The text from the first word to the last, with whatever stands between them.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.bytes(span)]
    }
}

fn stretch(places: &[Range<u32>], span: Span) -> Range<usize> {
    places[span.first.index()].start as usize..places[span.last.index()].end as usize
}

impl Document {
    /// The running text: exactly as it was given or, for a tokenised corpus, made from the words.
    /// It reads every word, so ask once for a document.
    ///
    /// ```
    /// use corefkit::document::{Document, Span};
    ///
    /// let document = Document::from_text("note", "Zoë  rows.");
    /// let surface = document.surface();
    /// assert_eq!((surface.text(), surface.offsets(Span::new(1, 1))), ("Zoë  rows.", 5..9));
    /// ```
    pub fn surface(&self) -> Surface<'_> {
        let (text, bytes) = match self.source() {
            Some(source) => (Cow::Borrowed(&self[source.text]), Cow::Borrowed(&source.places[..])),
            None => {
                let (text, places) = self.text_from_words();
                (Cow::Owned(text), Cow::Owned(places))
            }
        };
        let code_points = if text.is_ascii() { Vec::new() } else { in_code_points(&text, &bytes) };
        Surface { text, bytes, code_points }
    }

    /// Gives the words the text that they were cut from. `offsets` has each word's `[start, end)` in code points.
    pub fn set_surface(&mut self, text: &str, offsets: &[[u32; 2]]) -> crate::Result<()> {
        let code_points = CodePoints::of(text);
        let place = |&[start, end]: &[u32; 2]| {
            code_points.bytes(start as usize..end as usize).map(|bytes| bytes.start as u32..bytes.end as u32)
        };
        let is_ordered = offsets.is_sorted_by(|a, b| a[0] <= b[0] && a[1] <= b[1]);
        let places: Option<Vec<_>> = offsets.iter().map(place).collect();
        let places = places.filter(|places| is_ordered && places.len() == self.words.len());
        let places = places
            .ok_or_else(|| crate::Error::Data("`offsets` must give each word a stretch of `text`, in order".into()))?;
        self.source = Some(SourceText { places, text: self.text.add(text), columns: String::new() });
        Ok(())
    }

    /// The source text, unless a program has added or removed words since.
    pub(crate) fn source(&self) -> Option<&SourceText> {
        self.source.as_ref().filter(|source| source.places.len() == self.words.len())
    }

    /// Words get a space between them, unless CoNLL-U says what stood there.
    fn text_from_words(&self) -> (String, Vec<Range<u32>>) {
        let misc = |word: &Word| if self.carried_format == Format::Conllu { &self[word.carried] } else { "" };
        let (mut text, mut places) = (String::new(), Vec::with_capacity(self.words.len()));
        let mut tokens = self.multiword_tokens.iter().peekable();
        let mut paragraphs = self.sentences.iter().skip(1).filter(|sentence| self.opens_paragraph(sentence)).peekable();
        while let Some(word) = self.words.get(places.len()) {
            let id = WordId::new(places.len());
            let token = tokens.next_if(|token| token.span.first == id);
            let cell = misc(token.map_or(word, |token| &token.word));
            spacing::push_before(&mut text, cell);
            let start = text.len() as u32;
            match token {
                None => {
                    text.push_str(Some(self.form(id)).filter(|form| !form.is_empty()).unwrap_or("_"));
                    places.push(start..text.len() as u32);
                }
                Some(token) => {
                    let whole = &self[token.word.form];
                    text.push_str(whole);
                    // `do` and `n't` each have a part of `don't`; `de` and `el` share `del`.
                    let parts = token.span.words().map(|word| self.form(word));
                    let has_parts = parts.clone().collect::<String>() == whole;
                    let mut end = start;
                    places.extend(parts.map(|part| {
                        end += part.len() as u32;
                        if has_parts { end - part.len() as u32..end } else { start..text.len() as u32 }
                    }));
                }
            }
            let usual = match paragraphs.next_if(|next| next.span.first.index() <= places.len()) {
                Some(_) => spacing::PARAGRAPH,
                None if places.len() == self.words.len() => "",
                None => " ",
            };
            spacing::push_after(&mut text, cell, usual);
        }
        (text, places)
    }
}

/// Byte ranges of a text, whose starts and ends never fall, in code points.
pub(crate) fn in_code_points(text: &str, bytes: &[Range<u32>]) -> Vec<Range<u32>> {
    let counter = || {
        let (mut byte, mut count) = (0, 0);
        move |at: u32| {
            count += text[std::mem::replace(&mut byte, at as usize)..at as usize].chars().count() as u32;
            count
        }
    };
    let (mut start, mut end) = (counter(), counter());
    bytes.iter().map(|place| start(place.start)..end(place.end)).collect()
}

/// Turns offsets in code points into offsets in bytes.
pub(crate) struct CodePoints {
    /// The byte at which each code point starts, and the text's length; empty where the text is ASCII.
    starts: Vec<u32>,
    count: usize,
}

impl CodePoints {
    pub fn of(text: &str) -> Self {
        if text.is_ascii() {
            return Self { starts: Vec::new(), count: text.len() };
        }
        let starts: Vec<_> = text.char_indices().map(|(at, _)| at as u32).chain([text.len() as u32]).collect();
        Self { count: starts.len() - 1, starts }
    }

    /// How many the text has.
    pub fn count(&self) -> usize {
        self.count
    }

    /// `None` if the range runs backwards or past the text.
    pub fn bytes(&self, range: Range<usize>) -> Option<Range<usize>> {
        let byte = |at: usize| self.starts.get(at).map_or(at, |&byte| byte as usize);
        (range.start <= range.end && range.end <= self.count).then(|| byte(range.start)..byte(range.end))
    }
}
