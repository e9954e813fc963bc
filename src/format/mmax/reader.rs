//! Reads the document of one `.mmax` file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use super::chains::{self, Chains};
use super::copy::Originals;
use super::levels::{self, Level};
use super::project::{self, Project, locate};
use super::scheme::Scheme;
use super::words::{self, Positions};
use super::{NAMES, PHRASES};
use crate::document::{Document, Format};
use crate::format::findings::{Findings, quoted};
use crate::format::xml::{Element, Xml};
use crate::input::{self, InputFile};
use crate::parallel::lock;
use crate::{Error, Place, Result};

/// Documents come folder by folder, so a few projects serve all threads.
const PROJECTS_KEPT: usize = 8;

pub(crate) struct Reader {
    level: Option<String>,
    encoding: Option<&'static Encoding>,
    projects: Mutex<Vec<Arc<Project>>>,
    twins: FxHashMap<PathBuf, String>,
}

impl Reader {
    pub fn new(level: Option<String>, encoding: Option<&'static Encoding>, files: &[InputFile]) -> Self {
        Self { level, encoding, projects: Mutex::default(), twins: twins(files) }
    }

    /// For a `.mmax` file whose name another has too, the folders that tell them apart.
    pub fn telling_folder(&self, path: &Path) -> Option<&str> {
        self.twins.get(path).map(String::as_str)
    }

    /// `source` is the text of the `.mmax` file.
    pub(super) fn read(&self, source: &str, path: &Path, findings: &mut Findings) -> Result<Document> {
        let manifest = Xml::parse(source, path)?;
        let root = manifest.root();
        let fail = |message: String| Error::input(Place::line(path, root.line()), message);
        let project = self.project(path.parent().unwrap_or(Path::new("")))?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let base_path = locate(&project.basedata, root.text_of("words"));
        if !base_path.is_file() {
            return Err(fail(format!("the file of words {} is missing", base_path.display())));
        }
        let declared = [project.levels.clone(), project::declared_levels(root, &project.folder)].concat();
        let levels = levels::of_document(&project, &declared, &stem);
        let about = |name| root.children_named("document").filter_map(|about| about.attribute(name)).last();
        let chosen = self.choose(&levels, self.level.as_deref().or(about("level"))).map_err(fail)?;

        let mut document = Document::carrying(Format::Mmax, about("name").unwrap_or(&stem));
        document.part = about("part").and_then(|part| part.parse().ok());
        document.genre = about("genre").unwrap_or_default().into();
        if let Some(level) = chosen.filter(|level| !level.path.is_file()) {
            let message = format!("the file of markables {} is missing", level.path.display());
            findings.fault(root.line(), message, "documents read without mentions");
        }
        findings.lacks_coreference = !chosen.is_some_and(|level| level.path.is_file());
        self.read_levels(&base_path, &levels, chosen, &mut document, findings)?;
        if !findings.has_faults() {
            let level = chosen.filter(|_| self.level.is_some()).map(|level| &*level.label);
            let originals =
                Originals { project: &project, manifest: (path, source), base: &base_path, levels: &levels };
            originals.carry(level, self.telling_folder(path), self.encoding, &mut document)?;
        }
        Ok(document)
    }

    fn project(&self, folder: &Path) -> Result<Arc<Project>> {
        let mut projects = lock(&self.projects);
        if let Some(project) = projects.iter().find(|project| project.folder == folder) {
            return Ok(project.clone());
        }
        let project = Arc::new(Project::open(folder, self.encoding)?);
        projects.truncate(PROJECTS_KEPT - 1);
        projects.insert(0, project.clone());
        Ok(project)
    }

    fn choose<'l>(&self, levels: &'l [Level], wanted: Option<&str>) -> Result<Option<&'l Level>, String> {
        let labels = || levels.iter().map(|level| &*level.label).collect::<Vec<_>>().join(", ");
        if let Some(wanted) = wanted {
            let missing = || format!("there is no level {}; --level takes one of: {}", quoted(wanted), labels());
            return levels::named(levels, wanted).ok_or_else(missing).map(Some);
        }
        let has_links = |level: &Level| {
            let scheme = self.scheme(level);
            self.with_markables(&level.path, |root| Ok(root.children().any(|it| scheme.links(it)))).unwrap_or(false)
        };
        let level = levels::default(levels, has_links);
        match level {
            Some(level) => log::info!("MMAX2 level: {} (--level picks another)", level.label),
            None => log::warn!("an MMAX2 project has no level of mentions"),
        }
        Ok(level)
    }

    /// A scheme only helps, so one that cannot be read is as good as none.
    fn scheme(&self, level: &Level) -> Scheme {
        let read = |path: &Path| Some(Scheme::new(&Xml::parse(&project::read_for_copy(path, None).ok()?, path).ok()?));
        level.scheme.as_deref().and_then(read).unwrap_or_default()
    }

    fn with_markables<T>(&self, path: &Path, work: impl FnOnce(Element) -> Result<T>) -> Result<T> {
        work(Xml::parse(&project::read_xml(path, self.encoding)?, path)?.root())
    }

    fn read_levels(
        &self,
        base_path: &Path,
        levels: &[Level],
        chosen: Option<&Level>,
        document: &mut Document,
        findings: &mut Findings,
    ) -> Result<()> {
        let source = project::read_xml(base_path, self.encoding)?;
        let base = Xml::parse(&source, base_path)?;
        findings.move_to(base_path);
        let positions = Positions::read(base.root(), document, findings);
        let present = || levels.iter().filter(|level| level.path.is_file());
        let layers = [
            (
                present().find(|level| level.holds_sentences()),
                Positions::read_sentences as fn(_, Element, &mut _, &mut _),
            ),
            (present().find(|level| level.name == PHRASES), Positions::read_phrases),
            (present().find(|level| level.name == NAMES), Positions::read_names),
        ];
        if layers[0].0.is_none() {
            log::warn!("an MMAX2 project has no level of sentences, so they are taken to end at . ! and ?");
            words::guess_sentences(document);
        }
        for (level, read) in layers.into_iter().filter_map(|(level, read)| Some((level?, read))) {
            findings.move_to(&level.path);
            self.with_markables(&level.path, |root| {
                read(&positions, root, document, findings);
                Ok(())
            })?;
        }
        findings.move_to(base_path);
        positions.read_dependencies(base.root(), document, findings);
        let Some(chosen) = chosen.filter(|level| level.path.is_file()) else { return Ok(()) };

        findings.move_to(&chosen.path);
        let scheme = self.scheme(chosen);
        self.with_markables(&chosen.path, |root| {
            let pointed_to = chains::levels_pointed_to(root, &scheme);
            let others = present().filter(|level| pointed_to.contains(&*level.name) && level.name != chosen.name);
            let sources = others.map(|level| Ok((level, project::read_xml(&level.path, self.encoding)?)));
            let sources = sources.collect::<Result<Vec<_>>>()?;
            let parsed = sources.iter().map(|(level, source)| Ok((&*level.name, Xml::parse(source, &level.path)?)));
            let parsed = parsed.collect::<Result<Vec<_>>>()?;
            let others: Vec<_> = parsed.iter().map(|(name, xml)| (*name, xml.root())).collect();
            Chains { document, findings, positions: &positions, scheme: &scheme }.read((&chosen.name, root), &others);
            Ok(())
        })
    }
}

/// For each `.mmax` file whose name another has too, its folders below those that all of that name share.
fn twins(files: &[InputFile]) -> FxHashMap<PathBuf, String> {
    let mut manifests: Vec<_> =
        files.iter().map(|file| &file.path).filter(|path| input::extension(path) == "mmax").collect();
    manifests.sort_by_key(|path| path.file_name());
    let mut twins = FxHashMap::default();
    for group in manifests.chunk_by(|a, b| a.file_name() == b.file_name()) {
        let in_common = |path: &&PathBuf| path.iter().zip(group[0]).take_while(|(a, b)| a == b).count();
        let shared = group.iter().map(in_common).min().unwrap_or(0);
        for path in group {
            let folders = path.parent().into_iter().flatten().skip(shared).map(|name| name.to_string_lossy());
            let folder = folders.filter(|name| !matches!(&**name, "." | ".." | "/")).collect::<Vec<_>>().join("/");
            twins.extend((!folder.is_empty()).then(|| ((*path).clone(), folder)));
        }
    }
    twins
}
