//! A reader and a writer for each corpus format.

pub(crate) mod brat;
mod cells;
mod collect;
mod conll2012;
mod conllu;
mod corenlp;
mod cycles;
mod descriptor;
mod dialect;
pub(crate) mod findings;
pub(crate) mod gap;
mod inline;
pub(crate) mod json;
pub(crate) mod json_values;
pub(crate) mod jsonlines;
mod loss;
pub(crate) mod mmax;
pub(crate) mod naming;
mod offsets;
mod penn;
pub(crate) mod preamble;
mod reading;
mod search;
pub(crate) mod sniff;
pub(crate) mod standoff;
pub(crate) mod text;
pub(crate) mod webanno;
mod writing;
pub(crate) mod xml;

pub use conll2012::ConllColumns;
pub(crate) use descriptor::{Files, FindEnd, Holds, Notation};
pub use dialect::Dialect;
pub use jsonlines::Ends;
pub use loss::{Loss, Losses};
pub(crate) use reading::{Excerpt, ReadSettings};
pub use text::Lines;
pub use writing::{CorpusWriter, Rendered};

/// In [`Document::carried`](crate::document::Document), the comments after the last sentence.
const TRAILING: &str = "trailing comments";

/// The start of the line that holds position `at`.
fn line_start(bytes: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &bytes[..at]).map_or(0, |line_end| line_end + 1)
}

/// The starts of the comment lines whose text begins with the word that `finder` seeks.
fn comment_lines<'a>(bytes: &'a [u8], finder: &'a memchr::memmem::Finder<'_>) -> impl Iterator<Item = usize> + 'a {
    /// More than this before the word is no comment sign with its blanks.
    const LONGEST_LEAD: usize = 16;
    finder.find_iter(bytes).filter_map(move |at| {
        let near = at.saturating_sub(LONGEST_LEAD);
        let start = near + line_start(&bytes[near..], at - near);
        let lead = &bytes[start..at];
        let lead = lead.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(lead);
        (lead.trim_ascii() == b"#" && (start == 0 || bytes[start - 1] == b'\n')).then_some(start)
    })
}

/// The comment lines among these, as a clean file has them.
fn tidy_comments(lines: &str) -> String {
    let lines = lines.lines().map(|line| line.trim_start_matches('\u{FEFF}').trim_ascii());
    lines.filter(|line| line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

fn tidy_all_comments(document: &mut crate::document::Document) {
    for sentence in document.sentences.iter_mut().filter(|sentence| !sentence.comments.is_empty()) {
        let comments = tidy_comments(&document.text[sentence.comments]);
        sentence.comments = document.text.add(&comments);
    }
}
