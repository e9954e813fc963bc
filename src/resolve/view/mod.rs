//! What the rules and the boosted ranker read about words and mentions, computed once.

mod key;
mod kinds;
mod voice;
mod wording;
mod words;

pub(crate) use key::{Bag, Key};
pub(crate) use voice::Voice;
pub(crate) use wording::{Determiner, Wording};
pub(crate) use words::Words;
