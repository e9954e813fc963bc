//! The robustness report: what a test set is made of, what systems get right in it, how far it repeats the training
//! set, and what that does to their scores.

mod duplicates;
mod failures;
mod findings;
mod gather;
mod kinds;
mod memorisation;
mod page;
mod patterns;
mod selection;
mod sharing;
mod systems;

use std::path::Path;

use serde::Serialize;

pub use self::failures::Further;
use crate::corpus::Corpus;
use crate::diagnose::shape::CorpusShape;
use crate::lexicon::Lexicon;
use crate::mining::Patterns;
use crate::score::{Conditions, Resampling, Scorer};
use crate::{Error, Result, output};

/// Every pair of systems is tested and tabulated.
const MOST_SYSTEMS: usize = 24;

/// What a report is made from, apart from its test set. It leaves out the sections whose input is absent.
#[non_exhaustive]
pub struct Settings {
    /// The training set, for overlap and memorisation.
    pub train: Option<Corpus>,
    /// Each system's name, and its output for the test set.
    pub responses: Vec<(String, Corpus)>,
    /// What the test set is called beside further ones; by default its path.
    pub test_name: Option<String>,
    /// Further test sets, for the drop from one to the next.
    pub further: Vec<Further>,
    /// Mined patterns, to be summarised and measured on the test set.
    pub patterns: Option<Patterns>,
    /// How the responses are scored.
    pub scorer: Scorer,
    /// How intervals and p-values are computed.
    pub resampling: Resampling,
    /// The word lists that describe mentions.
    pub lexicon: Lexicon,
    /// How many documents the page's viewer may hold; 50 by default.
    pub viewer_documents: usize,
}

impl Default for Settings {
    fn default() -> Self {
        let (train, responses, patterns, scorer, resampling, lexicon) = Default::default();
        Self {
            train,
            responses,
            test_name: None,
            further: Vec::new(),
            patterns,
            scorer,
            resampling,
            lexicon,
            viewer_documents: 50,
        }
    }
}

impl Settings {
    fn check(&self) -> Result<()> {
        let names: Vec<_> = self.responses.iter().map(|(name, _)| name).collect();
        if names.len() > MOST_SYSTEMS {
            return Err(Error::Usage(format!("a report takes at most {MOST_SYSTEMS} responses")));
        }
        if names.is_empty() && !self.further.is_empty() {
            return Err(Error::Usage(
                "several test sets need a --response; `overlap` and `stats` compare them without".into(),
            ));
        }
        match names.iter().enumerate().find(|&(index, name)| names[..index].contains(name)) {
            Some((_, name)) => {
                Err(Error::Usage(format!("two responses are named `{name}`; give each its own, as NAME=PATH")))
            }
            None => Ok(()),
        }
    }
}

/// The figures of a report. It serialises as `corefkit report --json` prints it.
///
/// ```no_run
/// use corefkit::corpus::{Corpus, ReadOptions};
/// use corefkit::report::{Report, Settings};
///
/// let open = |path| Corpus::open(&[path], &ReadOptions::default());
/// let mut settings = Settings::default();
/// settings.train = Some(open("train.conllu")?);
/// settings.responses.push(("ours".into(), open("response.conllu")?));
/// Report::of(&open("test.conllu")?, &settings)?.save("report.html")?;
/// # Ok::<(), corefkit::Error>(())
/// ```
#[derive(Serialize)]
pub struct Report {
    settings: Conditions,
    resampling: Resampling,
    findings: Vec<findings::Finding>,
    train: Option<CorpusShape>,
    test: CorpusShape,
    overlap: Option<sharing::Sharing>,
    systems: Vec<systems::System>,
    comparisons: Vec<systems::Contest>,
    /// What the sieve does on seen and unseen mentions, although it has seen none.
    baseline: Option<memorisation::Memorisation>,
    patterns: Option<patterns::PatternList>,
    #[serde(skip)]
    viewer: selection::Selection,
}

impl Report {
    /// Reads each corpus once.
    pub fn of(test: &Corpus, settings: &Settings) -> Result<Self> {
        settings.check()?;
        settings.gather(test)
    }

    /// Writes the page.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        output::write_file(path.as_ref(), self.to_html().as_bytes())
    }

    fn system_names(&self) -> Vec<&str> {
        self.systems.iter().map(|system| system.name.as_str()).collect()
    }
}

/// A score in points, as `score` prints it: `58.13`.
fn points(fraction: f64) -> String {
    crate::score::percent(fraction).replace('-', "−")
}
