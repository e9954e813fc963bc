//! Which files of a folder are read, and what is said of the others.

use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet, GlobSetBuilder};
use indicatif::ProgressBar;

use super::ReadOptions;
use super::parse::Parser;
use super::split::Pieces;
use crate::format::sniff::{has_marked_name, has_text_name};
use crate::format::{brat, webanno};
use crate::input::{self, InputFile};
use crate::{Error, Result, wording};

/// So many of the files that were passed over are named.
const NAMED: usize = 3;

/// The folders among the paths of a corpus.
#[derive(Clone, Default)]
pub(super) struct Folders {
    paths: Vec<PathBuf>,
    included: Option<GlobSet>,
}

impl Folders {
    /// With the files to read.
    pub fn search(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<(Self, Vec<InputFile>)> {
        let folders = paths.iter().map(AsRef::as_ref).filter(|path| path.is_dir()).map(Path::to_owned);
        let folders = Self { paths: folders.collect(), included: globs(&options.include)? };
        let mut files = input::discover(paths)?;
        files.retain(|file| file.named || folders.includes(&file.path));
        webanno::export::keep_one_version(&mut files)?;
        if options.format.is_none() && options.text_column.is_none() {
            admit_lone_texts(&mut files)?;
        }
        Ok((folders, files))
    }

    fn includes(&self, path: &Path) -> bool {
        let fits = |globs: &GlobSet| globs.is_match(path) || path.file_name().is_some_and(|name| globs.is_match(name));
        self.included.as_ref().is_none_or(fits)
    }

    /// Fails if the next search would find a file at this path.
    pub fn refuse_output(&self, path: &Path) -> Result<()> {
        self.paths.iter().filter(|_| self.includes(path)).try_for_each(|folder| input::refuse_inside(folder, path))
    }
}

fn globs(patterns: &[String]) -> Result<Option<GlobSet>> {
    let bad_glob = |error| Error::Usage(format!("--include: {error}"));
    let mut set = GlobSetBuilder::new();
    for pattern in patterns {
        set.add(Glob::new(pattern).map_err(bad_glob)?);
    }
    (!patterns.is_empty()).then(|| set.build().map_err(bad_glob)).transpose()
}

/// A `.txt` or `.md` file in a folder is a stray beside a corpus. Where the folder holds nothing else, it is the input.
fn admit_lone_texts(files: &mut [InputFile]) -> Result<()> {
    let options = ReadOptions::default();
    let settings = Parser::new(&options, &[])?.settings;
    let is_stray = |file: &InputFile| {
        !file.named && matches!(Pieces::open(file, &options, &settings, &ProgressBar::hidden()), Ok(None))
    };
    // A page beside plain texts is more often a report on them than one of them.
    let is_text = if files.iter().any(|file| has_text_name(&file.path) && !is_note(&file.path)) {
        has_text_name
    } else {
        has_marked_name
    };
    if files.iter().any(|file| is_text(&file.path) || has_text_name(&file.path)) && files.iter().all(is_stray) {
        files.iter_mut().for_each(|file| file.named = is_text(&file.path) && !is_note(&file.path));
    }
    Ok(())
}

fn is_note(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    stem == "SOURCE" || ["readme", "license", "licence"].iter().any(|note| stem.eq_ignore_ascii_case(note))
}

/// Counts the files that gave no document, apart from notes and the parts of an annotation tool's project.
pub(super) fn report_passed_over(corpus: &str, mut strays: Vec<PathBuf>, files: &[InputFile]) {
    let has_mmax = !strays.is_empty() && files.iter().any(|file| input::extension(&file.path) == "mmax");
    strays.retain(|path| {
        let is_part = match &*input::extension(path) {
            "xml" | "dtd" | "xsl" => has_mmax,
            "conf" => true,
            _ => brat::is_annotated_text(path),
        };
        !is_part && !is_note(path)
    });
    if strays.is_empty() {
        return;
    }
    strays.sort_unstable();
    let names: Vec<_> = strays.iter().take(NAMED).map(|path| path.display().to_string()).collect();
    let (count, more) = (wording::counted(strays.len() as u64, "file"), if strays.len() > NAMED { ", …" } else { "" });
    log::warn!("{corpus}: {count} of another kind passed over: {}{more}; --include chooses files", names.join(", "));
}
