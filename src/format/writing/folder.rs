//! An output folder, whose files appear together.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use crate::format::brat;
use crate::format::mmax::{Files, Shared};
use crate::format::naming::file_stem;
use crate::output::{Contents, DraftFolder};
use crate::{Error, Result};

pub(super) struct Folder {
    path: PathBuf,
    pub draft: DraftFolder,
    /// The paths in use, in lower case, as some file systems ignore case.
    taken: BTreeSet<String>,
    projects: Vec<Project>,
    /// What brat's configuration must declare, once a document is in that format.
    declarations: Option<BTreeSet<(&'static str, String)>>,
}

/// MMAX2 documents that share one `common_paths.xml`.
struct Project {
    /// The subfolder that its documents ask for, and the one that they got.
    wanted: PathBuf,
    folder: PathBuf,
    shared: Shared,
}

impl Folder {
    pub fn create(path: &Path, contents: Contents) -> Result<Self> {
        let draft = DraftFolder::create(path, contents)?;
        Ok(Self { path: path.into(), draft, taken: BTreeSet::new(), projects: Vec::new(), declarations: None })
    }

    pub fn add_document(&mut self, key: &str, extension: &str, text: &str) -> Result<()> {
        let name = self.claim(&file_stem(key), |stem| format!("{stem}.{extension}").into());
        self.write(Path::new(&format!("{name}.{extension}")), text)
    }

    pub fn add_standoff(&mut self, key: &str, files: &brat::Files) -> Result<()> {
        let name = self.claim(&file_stem(key), |stem| format!("{stem}.ann").into());
        self.declarations.get_or_insert_default().extend(files.declarations());
        self.write(Path::new(&format!("{name}.txt")), &files.text_file())?;
        self.write(Path::new(&format!("{name}.ann")), &files.annotations)
    }

    pub fn add_project(&mut self, files: Files) -> Result<()> {
        let manifest = |folder: &Path, stem: &str| folder.join(format!("{stem}.mmax"));
        let fits = |project: &Project| {
            let is_taken = self.taken.contains(&folded(&manifest(&project.folder, &files.stem)));
            project.wanted == files.folder
                && project.shared.fits(&files.shared)
                && (files.can_be_renamed() || !is_taken)
        };
        let index = self.projects.iter().position(fits).unwrap_or_else(|| self.start_project(&files));
        self.projects[index].shared.extend(&files.shared);
        let folder = self.projects[index].folder.clone();
        let stem = self.claim(&files.stem, |stem| manifest(&folder, stem));
        files.named(&stem).iter().try_for_each(|(path, text)| self.write(&folder.join(path), text))
    }

    /// A project that cannot share the folder it asks for gets one named after its first document.
    fn start_project(&mut self, files: &Files) -> usize {
        let mut folder = files.folder.clone();
        if !self.taken.insert(folded(&folder)) {
            folder.push(self.claim(&format!("{}_project", files.stem), |name| files.folder.join(name)));
        }
        self.projects.push(Project { wanted: files.folder.clone(), folder, shared: files.shared.clone() });
        self.projects.len() - 1
    }

    /// `wanted`, or else the first name with a number after it whose path is free.
    fn claim(&mut self, wanted: &str, path: impl Fn(&str) -> PathBuf) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(folded(&path(&name))) {
            name = format!("{}-{}", if name == wanted { wanted } else { &name }, self.taken.len() + 1);
        }
        name
    }

    fn write(&self, relative: &Path, text: &str) -> Result<()> {
        if !relative.components().all(|step| matches!(step, Component::Normal(_))) {
            return Err(Error::Data(format!("{} would lie outside {}", relative.display(), self.path.display())));
        }
        self.draft.write(relative, text.as_bytes())
    }

    pub fn commit(self) -> Result<()> {
        for project in &self.projects {
            project.shared.files().iter().try_for_each(|(path, text)| self.write(&project.folder.join(path), text))?;
        }
        // A project's own configuration says more than ours.
        if let Some(declarations) = self.declarations.as_ref().filter(|_| !self.path.join(brat::CONFIGURATION).exists())
        {
            self.write(Path::new(brat::CONFIGURATION), &brat::configuration(declarations))?;
        }
        self.draft.commit()
    }
}

fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}
