//! Writes documents as running text.

use std::io::{self, Write};

use crate::answers::Rewritten;
use crate::document::Document;
use crate::format::loss::{Loss, Losses};

/// Replacing is asked for to get a text and nothing else, so it reports no loss.
pub(in crate::format) fn render(document: &Document, rewritten: Option<&Rewritten>, losses: &mut Losses) -> String {
    let mut text = if let Some(rewritten) = rewritten {
        *losses = Losses::default();
        rewritten.text.clone()
    } else {
        losses.add_layers(document, &[Loss::Mentions]);
        losses.add_all_but_text(document);
        document.surface().text().to_owned()
    };
    if document.source().is_none() && !text.ends_with(char::is_whitespace) {
        text.push('\n');
    }
    text
}

/// The texts of one file. A lone text stays as it is. Of several, each ends its line, and an empty line follows
/// one that has line ends of its own.
#[derive(Default)]
pub(in crate::format) struct Texts {
    count: usize,
    line_is_open: bool,
    has_lines: bool,
}

impl Texts {
    pub fn write(&mut self, text: &str, output: &mut impl Write) -> io::Result<()> {
        let line_ends = usize::from(self.line_is_open) + usize::from(self.has_lines);
        output.write_all(&b"\n\n"[..line_ends])?;
        *self = Self { count: self.count + 1, line_is_open: !text.ends_with('\n'), has_lines: text.contains('\n') };
        output.write_all(text.as_bytes())
    }

    pub fn finish(&self, output: &mut impl Write) -> io::Result<()> {
        output.write_all(if self.count > 1 && self.line_is_open { b"\n" } else { b"" })
    }
}
