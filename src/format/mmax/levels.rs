//! A document's files of markables, and which of them holds its coreference.

use std::path::PathBuf;

use super::project::{Declared, Project, locate};
use super::{NAMES, PHRASES};

const SENTENCE_LEVELS: [&str; 5] = ["sentence", "sentences", "utterance", "utterances", "segment"];

pub(super) struct Level {
    /// What its file's name has after the document's: `coref_level_OntoNotesScheme`.
    pub label: String,
    /// The declared name, else the label without `_level`.
    pub name: String,
    pub is_declared: bool,
    pub path: PathBuf,
    pub scheme: Option<PathBuf>,
}

impl Level {
    pub fn holds_sentences(&self) -> bool {
        SENTENCE_LEVELS.iter().any(|name| self.name.eq_ignore_ascii_case(name))
    }

    /// Whether it is one of those that hold something other than mentions.
    pub fn is_layer(&self) -> bool {
        self.holds_sentences() || [PHRASES, NAMES].contains(&&*self.name)
    }
}

/// The declared levels, then the other files that bear the document's name.
pub(super) fn of_document(project: &Project, declared: &[Declared], stem: &str) -> Vec<Level> {
    let label_of = |pattern: &str| {
        let label = pattern.trim_start_matches('$').trim_start_matches('_');
        label.rsplit_once('.').map_or(label, |(label, _)| label).to_owned()
    };
    let declare = |level: &Declared| Level {
        label: label_of(level.pattern.strip_prefix(stem).unwrap_or(&level.pattern)),
        name: level.name.clone(),
        is_declared: true,
        path: locate(&project.markables, &level.pattern.replace('$', stem)),
        scheme: level.scheme.clone(),
    };
    let mut levels: Vec<_> = declared.iter().map(declare).collect();
    let prefix = format!("{stem}_");
    // The files of a document `a_b` also start with `a_`.
    let longer_stems: Vec<_> =
        starting_with(&project.entries, &prefix).filter_map(|name| name.strip_suffix(".mmax")).collect();
    for file in starting_with(&project.markable_files, &prefix) {
        let (label, path) = (label_of(&file[stem.len()..]), project.markables.join(file));
        let is_of_another =
            longer_stems.iter().any(|stem| file.strip_prefix(stem).is_some_and(|rest| rest.starts_with('_')));
        let is_level = file.to_ascii_lowercase().ends_with(".xml") && label != "words" && !is_of_another;
        if is_level && levels.iter().all(|level| level.path != path) {
            let varied = levels.iter().find(|level| level.is_declared && label.starts_with(&level.label));
            let scheme = varied.and_then(|level| level.scheme.clone());
            levels.push(Level {
                name: label.trim_end_matches("_level").into(),
                label,
                is_declared: false,
                path,
                scheme,
            });
        }
    }
    levels
}

fn starting_with<'a>(sorted: &'a [String], prefix: &'a str) -> impl Iterator<Item = &'a String> {
    let from = sorted.partition_point(|name| name.as_str() < prefix);
    sorted[from..].iter().take_while(move |name| name.starts_with(prefix))
}

/// The level that a user means: by its name, its label, or the end of its label.
pub(super) fn named<'a>(levels: &'a [Level], wanted: &str) -> Option<&'a Level> {
    let wanted = wanted.trim_matches('_').trim_end_matches(".xml").to_lowercase();
    let exactly = |level: &&Level| level.name.to_lowercase() == wanted || level.label.to_lowercase() == wanted;
    let by_ending = |level: &&Level| level.label.to_lowercase().ends_with(&format!("_{wanted}"));
    levels.iter().find(exactly).or_else(|| levels.iter().find(by_ending))
}

/// The first level named for coreference, else the first that `has_links`, else the first that may hold mentions.
pub(super) fn default(levels: &[Level], has_links: impl Fn(&Level) -> bool) -> Option<&Level> {
    let mut candidates = levels.iter().filter(|level| !level.is_layer());
    let by_name = candidates.clone().find(|level| level.name.to_lowercase().contains("coref"));
    by_name.or_else(|| candidates.clone().find(|level| has_links(level))).or_else(|| candidates.next())
}
