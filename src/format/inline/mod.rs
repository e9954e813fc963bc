//! Text with its chains marked in it, as language models write it.
//!
//! There are three notations: `Ann|[e1]` of the CRAC shared tasks, `<m> Ann | 1 </m>`, and `[Ann]1` as `show` prints it.

mod marks;
mod reader;
pub(super) mod write;

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use super::descriptor::{Descriptor, Files, Holds, Writer};
use super::sniff::Opening;
use super::writing::Body;
use super::{Lines, json_values};
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Inline,
    opens_with: |opening| matches!(opening, Opening::Prose(start) if Notation::of(start).is_some()),
    holds: &[Holds::Entities, Holds::EmptyNodes, Holds::Marks],
    cut: |start, settings| match Notation::of(start) {
        _ if is_shown(start) => end_of_shown,
        Some(Notation::Brackets) if settings.lines != Some(Lines::Documents) => |_| None,
        _ => json_values::end_of_first_line,
    },
    has_short_documents: true,
    read: |excerpt, findings| Ok(reader::read(&excerpt.text, excerpt.first_line, findings)),
    extras: |_| [0, 0],
    writer: Some(Writer {
        extension: "txt",
        asked_by: &[],
        files: Files::Shared,
        render: |document, _, losses| Ok(Body::Text(write::with_bars(document, losses))),
    }),
    ..Descriptor::BASIC
};

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Bars,
    Tags,
    Brackets,
}

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// The list of chains that `show` prints under a text.
static LEGEND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\n[ \r]*\n(?:(?: *[0-9]+  (?-u:.)* \([0-9]+ mentions\)[ \r]*\n?)+|No chains\.[ \r]*\n?)(?:[ \r]*\n# |\s*\z)",
    )
});

impl Notation {
    /// Prose has brackets too, as in `see [3]`, so those count only where most end in a number and one number recurs.
    fn of(text: &[u8]) -> Option<Self> {
        static BARS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\|\[e[0-9]+(?:[\],\s]|\z)"));
        static TAGS: LazyLock<Regex> = LazyLock::new(|| pattern(r"\|\s*[0-9]+\s*</m>"));
        static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\][0-9]+"));
        let has = |mark: &[u8]| memchr::memmem::find(text, mark).is_some();
        let has_brackets = || {
            let numbers: Vec<_> = NUMBERED.find_iter(text).map(|found| found.as_bytes()).collect();
            2 * numbers.len() > memchr::memchr_iter(b']', text).count()
                && FxHashSet::from_iter(&numbers).len() < numbers.len()
        };
        match () {
            () if has(b"|[e") && BARS.is_match(text) => Some(Self::Bars),
            () if has(b"<m>") && TAGS.is_match(text) => Some(Self::Tags),
            () => (is_shown(text) || has(b"]") && has_brackets()).then_some(Self::Brackets),
        }
    }
}

/// A long document's legend lies past the start of its file.
fn is_shown(start: &[u8]) -> bool {
    let is_cut = start.len() >= super::sniff::SNIFFED_BYTES - 1024;
    start.starts_with(b"# ")
        && (LEGEND.is_match(start) || is_cut && memchr::memmem::find_iter(start, b"]1").count() > 9)
}

fn end_of_shown(bytes: &[u8]) -> Option<usize> {
    LEGEND.find(bytes).filter(|legend| legend.as_bytes().ends_with(b"# ")).map(|legend| legend.end() - 2)
}
