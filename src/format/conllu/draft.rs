//! The parts of a CoNLL-U document that depend on what else is in its file.

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A rendered document, with those parts left open.
#[derive(Debug, Default)]
pub(in crate::format) struct Draft {
    pub(super) text: String,
    /// The `# newdoc` line that it lacks, and needs once it shares a file.
    pub(super) newdoc: Option<String>,
    /// The `global.Entity` fields that its brackets follow.
    pub(super) layout: Option<String>,
    /// Where to declare those fields, if the text does not and the file has others in force.
    pub(super) declare_at: Option<usize>,
    /// Where an entity's number belongs, and the entity. CorefUD numbers them through the file.
    pub(super) numbers: Vec<(usize, u32)>,
    /// The ids that its entities keep from the source.
    pub(super) ids: Vec<Box<str>>,
    /// It comes from another format, whose accents may not be composed as CoNLL-U asks.
    pub(super) composes: bool,
    /// The hash of the CoNLL-U file that it was read from.
    pub(super) file: Option<u64>,
}

impl Draft {
    /// The text of a file that holds only this document.
    pub fn alone(self) -> String {
        self.complete(0, true)
    }

    /// How many numbers its entities take.
    pub(super) fn entities(&self) -> u64 {
        self.numbers.iter().map(|&(_, entity)| u64::from(entity) + 1).max().unwrap_or(0)
    }

    /// The text, with its entities numbered after `taken`.
    pub(super) fn complete(self, taken: u64, declares: bool) -> String {
        let mut text = self.text;
        if !self.numbers.is_empty() {
            let mut numbered = String::with_capacity(text.len() + 8 * self.numbers.len());
            let mut done = 0;
            for &(at, entity) in &self.numbers {
                numbered.push_str(&text[done..at]);
                numbered.push_str(itoa::Buffer::new().format(taken + u64::from(entity) + 1));
                done = at;
            }
            text = numbered + &text[done..];
        }
        if let Some((layout, at)) = self.layout.zip(self.declare_at).filter(|_| declares) {
            text.insert_str(at, &format!("# global.Entity = {layout}\n"));
        }
        if self.composes && !text.is_ascii() && !is_nfc(&text) { text.nfc().collect() } else { text }
    }
}
