//! Notices spans that end one past their last word, where nobody has said so.

use std::path::Path;
use std::sync::Arc;

use crate::document::Document;
use crate::{Error, Place, Result};

/// Among so many mentions of a real text, one is a pronoun or a bare name.
const TELLING_MENTIONS: usize = 20;

/// How long some mentions are, read with inclusive ends.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Widths {
    mentions: usize,
    has_one_word: bool,
}

impl Widths {
    pub(super) fn of(document: &Document) -> Self {
        let mut spans = document.mentions().iter().filter_map(|mention| mention.extent.hull());
        Self { mentions: document.mentions().len(), has_one_word: spans.any(|span| span.first == span.last) }
    }
}

/// Judges each file as a whole. Files that are too small to tell are judged together with those after them.
#[derive(Default)]
pub(crate) struct EndsCheck {
    /// The first and the latest file since the last verdict.
    files: Option<[Arc<Path>; 2]>,
    widths: Widths,
    suspect: Option<(Arc<Path>, usize)>,
}

impl EndsCheck {
    pub fn add(&mut self, path: &Arc<Path>, widths: Option<Widths>) {
        let Some(Widths { mentions, has_one_word }) = widths else { return };
        if self.files.as_ref().is_some_and(|[_, latest]| latest != path) {
            self.judge();
        }
        self.files.get_or_insert_with(|| [path.clone(), path.clone()])[1] = path.clone();
        self.widths.mentions += mentions;
        self.widths.has_one_word |= has_one_word;
    }

    fn judge(&mut self) {
        if self.widths.has_one_word || self.widths.mentions >= TELLING_MENTIONS {
            let (widths, files) = (std::mem::take(&mut self.widths), self.files.take());
            let suspect = files.filter(|_| !widths.has_one_word).map(|[first, _]| (first, widths.mentions));
            self.suspect = self.suspect.take().or(suspect);
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.judge();
        self.suspect.map_or(Ok(()), |(path, mentions)| {
            let message = format!(
                "none of {mentions} mentions is one word long, so their ends seem to be exclusive: \
                 say --ends exclusive, or else --ends inclusive"
            );
            Err(Error::input(Place::line(path, 1), message))
        })
    }
}
