//! The parts of a CoNLL-U document that depend on what else is in its file.

use std::io::{self, Write};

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
}

impl Draft {
    /// The text of a file that holds only this document.
    pub fn alone(self) -> String {
        Sequence::default().complete(self)
    }
}

/// What the documents written so far have settled.
#[derive(Debug, Default)]
pub(in crate::format) struct Sequence {
    /// A first document with no `# newdoc`, which waits to see whether another follows.
    waiting: Option<Draft>,
    started: bool,
    layout: Option<String>,
    entities: u64,
}

impl Sequence {
    pub fn write(&mut self, draft: Draft, out: &mut impl Write) -> io::Result<()> {
        if !std::mem::replace(&mut self.started, true) && draft.newdoc.is_some() {
            self.waiting = Some(draft);
            return Ok(());
        }
        for draft in self.waiting.take().into_iter().chain([draft]) {
            out.write_all(draft.newdoc.as_deref().unwrap_or_default().as_bytes())?;
            out.write_all(self.complete(draft).as_bytes())?;
        }
        Ok(())
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        self.waiting.map_or(Ok(()), |draft| out.write_all(draft.alone().as_bytes()))
    }

    fn complete(&mut self, draft: Draft) -> String {
        let mut text = self.number_entities(draft.text, &draft.numbers);
        if let Some(layout) = draft.layout.filter(|layout| self.layout.as_ref() != Some(layout)) {
            if let Some(at) = draft.declare_at {
                text.insert_str(at, &format!("# global.Entity = {layout}\n"));
            }
            self.layout = Some(layout);
        }
        text
    }

    fn number_entities(&mut self, text: String, numbers: &[(usize, u32)]) -> String {
        let Some(highest) = numbers.iter().map(|&(_, entity)| entity).max() else {
            return text;
        };
        let mut numbered = String::with_capacity(text.len() + 8 * numbers.len());
        let mut done = 0;
        for &(at, entity) in numbers {
            numbered.push_str(&text[done..at]);
            numbered.push_str(itoa::Buffer::new().format(self.entities + u64::from(entity) + 1));
            done = at;
        }
        numbered.push_str(&text[done..]);
        self.entities += u64::from(highest) + 1;
        numbered
    }
}
