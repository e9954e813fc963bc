//! A reader and a writer for each corpus format.

mod cells;
mod collect;
pub(crate) mod conll2012;
pub(crate) mod conllu;
pub(crate) mod findings;
pub(crate) mod sniff;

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
