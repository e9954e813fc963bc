//! What features and rules compare of a document's mentions. [`Prepared`](super::Prepared) works each out on first use.

mod binding;
mod candidates;
mod clause;
mod contrast;
mod epithets;
mod excerpt;
mod letters;
mod nearest;
mod repeats;
mod strings;
mod voice;
mod wording;

pub(crate) use binding::{Binding, SubjectLink, find_bindings};
pub(crate) use candidates::Candidates;
pub(crate) use clause::Clauses;
pub(crate) use contrast::{Contrast, Distinction, firm_gender};
pub(crate) use epithets::named_by;
pub(crate) use excerpt::excerpt;
pub(crate) use letters::Letters;
pub(crate) use nearest::{Nearest, find_nearest};
pub(crate) use repeats::Repeats;
pub(crate) use strings::Strings;
pub(crate) use voice::{Speaker, Voice};
pub(crate) use wording::Wording;

pub(crate) use crate::mention::Determiner;
