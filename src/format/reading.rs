//! What a format's reader is given.

use std::path::Path;

use encoding_rs::Encoding;

use super::preamble::Preamble;
use super::standoff::Choices;
use super::{ConllColumns, Ends, Lines, mmax};
use crate::document::SharedStr;

/// The user's options, as far as they are about formats.
pub(crate) struct ReadSettings {
    pub encoding: Option<&'static Encoding>,
    pub ends: Ends,
    /// Predicted clusters win over the others.
    pub predicted: bool,
    pub lines: Option<Lines>,
    pub markdown: bool,
    pub conll_columns: Option<ConllColumns>,
    pub standoff: Choices,
    pub mmax: mmax::Reader,
}

/// The part of a file that holds one document.
pub(crate) struct Excerpt<'a> {
    pub text: SharedStr,
    pub path: &'a Path,
    pub first_line: u64,
    /// What the document is called if it has no name.
    pub name: &'a str,
    pub preamble: &'a Preamble,
    pub settings: &'a ReadSettings,
}
