//! A project as INCEpTION exports it: `annotation/DOCUMENT/ANNOTATOR.tsv` and `curation/DOCUMENT/CURATION_USER.tsv`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::input::{self, InputFile};
use crate::{Error, Result};

/// Who a version is by, the weakest claim first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Imported,
    Annotated,
    Curated,
}

/// The project's folder, the document's file name, and the stage. A document keeps the extension of its source.
fn place_of(path: &Path) -> Option<(PathBuf, PathBuf, Stage)> {
    let path = (input::extension(path) == "tsv").then(|| std::path::absolute(path).ok())??;
    let (document, stages) = (path.parent()?, path.parent()?.parent()?);
    let stage = match (stages.file_name()?.to_str()?, path.file_stem()?.to_str()?) {
        (_, "CURATION_USER") => Stage::Curated,
        (_, "INITIAL_CAS") => Stage::Imported,
        ("annotation", _) if document.extension().is_some() => Stage::Annotated,
        _ => return None,
    };
    Some((stages.parent()?.into(), document.file_name()?.into(), stage))
}

/// The name of the document that a file of an export is a version of.
pub(crate) fn document_name(path: &Path) -> Option<String> {
    Some(place_of(path)?.1.file_stem()?.to_string_lossy().into())
}

/// Leaves one version of each document among the files of folders: the curated one, else its annotator's.
pub(crate) fn keep_one_version(files: &mut Vec<InputFile>) -> Result<()> {
    let mut versions = BTreeMap::<_, Vec<_>>::new();
    for file in files.iter().filter(|file| !file.named) {
        let Some((project, document, stage)) = place_of(&file.path) else { continue };
        versions.entry(project.join("source").join(document)).or_default().push((stage, file.path.clone()));
    }
    if versions.is_empty() {
        return Ok(());
    }
    let mut others = std::collections::BTreeSet::new();
    for versions in versions.values_mut() {
        versions.sort();
        if let [.., (stage, first), (last_stage, second)] = &versions[..]
            && stage == last_stage
        {
            return Err(Error::Usage(format!(
                "{} and {} are two annotators' versions of one document: choose one, as with --include {}",
                first.display(),
                second.display(),
                first.file_name().unwrap_or_default().display()
            )));
        }
        versions.pop();
        others.extend(versions.drain(..).map(|(_, path)| path));
    }
    let is_source = |path: &Path| std::path::absolute(path).is_ok_and(|path| versions.contains_key(&path));
    files.retain(|file| file.named || !others.contains(&file.path) && !is_source(&file.path));
    Ok(())
}
