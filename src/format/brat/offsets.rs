//! From the offsets of an `.ann` file to bytes of its text.
//!
//! brat counts code points. But a text's line ends are often changed after it was annotated, and scripts count in
//! their language's units. Each annotation repeats its words, which shows how the file counts.

use std::ops::Range;

use crate::format::findings::Findings;

/// A way of counting: what a character counts for, and what the reader is told of it.
type Counting = (fn(char) -> usize, &'static str);

const COUNTINGS: [Counting; 5] = [
    (|_| 1, "code points"),
    (|letter| usize::from(letter != '\r'), "code points, without carriage returns"),
    (|letter| 1 + usize::from(letter == '\n'), "code points, with a carriage return in each line end"),
    (char::len_utf16, "UTF-16 units"),
    (char::len_utf8, "bytes"),
];

/// The fragments of an annotation, and the words that it says they have.
pub(super) struct Quote<'a> {
    pub fragments: Vec<Range<usize>>,
    pub words: &'a str,
}

pub(super) struct Offsets<'t> {
    text: &'t str,
    /// The byte of each offset.
    bytes: Vec<u32>,
    pub counts_mark: bool,
}

impl<'t> Offsets<'t> {
    /// The first way of counting under which the most quotes are right.
    pub fn fitting<'q>(
        text: &'t str,
        quotes: impl Iterator<Item = &'q Quote<'q>> + Clone,
        findings: &mut Findings,
    ) -> Self {
        let misses = |offsets: &Self| quotes.clone().filter(|quote| !offsets.fits(quote)).count();
        let (mut best, mut name) = (Self::new(text, COUNTINGS[0].0, 0), None);
        let mut fewest = misses(&best);
        // brat counts a byte order mark, which is no part of the text here.
        for (counting, mark) in COUNTINGS.iter().flat_map(|counting| [(counting, 0), (counting, 1)]).skip(1) {
            if fewest == 0 {
                break;
            }
            let other = Self::new(text, counting.0, mark * counting.0('\u{FEFF}'));
            if misses(&other) < fewest {
                (fewest, best, name) = (misses(&other), other, Some(counting.1));
            }
        }
        name.into_iter().for_each(|name| findings.note("offsets read as", name));
        best
    }

    fn new(text: &'t str, width: fn(char) -> usize, lead: usize) -> Self {
        let starts = text.char_indices().flat_map(|(at, letter)| std::iter::repeat_n(at as u32, width(letter)));
        Self {
            text,
            counts_mark: lead > 0,
            bytes: std::iter::repeat_n(0, lead).chain(starts).chain([text.len() as u32]).collect(),
        }
    }

    /// `None` if a fragment runs backwards or past the text.
    pub fn bytes(&self, quote: &Quote) -> Option<Vec<Range<usize>>> {
        let byte = |offset: usize| self.bytes.get(offset).map(|&byte| byte as usize);
        let bytes = |range: &Range<usize>| Some(byte(range.start)?..byte(range.end)?).filter(|it| it.start <= it.end);
        quote.fragments.iter().map(bytes).collect()
    }

    /// Whether the text has the quote's words there, white space aside. A quote may leave its words out.
    pub fn fits(&self, quote: &Quote) -> bool {
        let is_visible = |letter: &char| !letter.is_whitespace();
        self.bytes(quote).is_some_and(|ranges| {
            let found = ranges.into_iter().flat_map(|range| self.text[range].chars());
            quote.words.is_empty() || found.filter(is_visible).eq(quote.words.chars().filter(is_visible))
        })
    }
}
