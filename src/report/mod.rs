//! The robustness report: how far a test set repeats the training set, and what that does to scores.
//!
//! [`Study`] reads each corpus once and gives a [`Report`], which is both the JSON and the source of the page.

mod duplicates;
mod examples;
mod findings;
mod gather;
mod memorisation;
mod page;
mod shape;
mod sharing;
mod systems;
mod viewer;
mod wording;

use serde::Serialize;

pub(crate) use gather::Study;

use crate::score::{Conditions, Resampling};

#[derive(Serialize)]
pub(crate) struct Report {
    settings: Conditions,
    resampling: Resampling,
    findings: Vec<findings::Finding>,
    train: shape::CorpusShape,
    test: shape::CorpusShape,
    overlap: sharing::Sharing,
    systems: Vec<systems::System>,
    comparisons: Vec<systems::Contest>,
    patterns: Option<examples::PatternList>,
    #[serde(skip)]
    viewer: viewer::Selection,
}
