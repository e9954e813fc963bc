//! What the documents of a project folder share: `common_paths.xml` and the files that it names.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::format::xml::{self, Element, Xml};
use crate::{Result, input};

const COMMON_PATHS: &str = "common_paths.xml";

/// A level as `common_paths.xml` declares it.
#[derive(Clone)]
pub(super) struct Declared {
    pub name: String,
    /// Its file's name, with `$` for the document's.
    pub pattern: String,
    pub scheme: Option<PathBuf>,
}

pub(super) struct Project {
    pub folder: PathBuf,
    pub basedata: PathBuf,
    pub markables: PathBuf,
    pub levels: Vec<Declared>,
    /// The names in the project folder and in the folder of markables, sorted.
    pub entries: Vec<String>,
    pub markable_files: Vec<String>,
    /// The path and the text of each file that a copy of the project needs.
    pub shared: Vec<(PathBuf, String)>,
}

impl Project {
    /// Without `common_paths.xml`, the usual folder names are tried.
    pub fn open(folder: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let path = locate(folder, COMMON_PATHS);
        let source = if path.is_file() { read_xml(&path, encoding)? } else { "<common_paths/>".into() };
        let xml = Xml::parse(&source, &path)?;
        let root = xml.root();
        let subfolder = |key, usual| match root.child(key) {
            Some(declared) => locate(folder, declared.text()),
            None => Some(locate(folder, usual)).filter(|usual| usual.is_dir()).unwrap_or_else(|| folder.into()),
        };
        let (basedata, markables) = (subfolder("basedata_path", "Basedata"), subfolder("markable_path", "Markables"));
        let schemes = subfolder("scheme_path", "Schemes");
        let levels = declared_levels(root, &schemes);

        let mut shared = vec![path.clone(), locate(&basedata, "words.dtd"), locate(&markables, "markables.dtd")];
        for folder in [schemes, subfolder("style_path", "Styles"), subfolder("customization_path", "Customizations")] {
            let is_needed = |name: &String| matches!(&*input::extension(name.as_ref()), "xml" | "xsl" | "xslt" | "dtd");
            let is_its_own = folder != basedata && folder != markables;
            shared.extend(
                list(&folder).into_iter().filter(|name| is_its_own && is_needed(name)).map(|name| folder.join(name)),
            );
        }
        shared.sort();
        shared.dedup();
        shared.retain(|path| path.is_file() && relative(path, folder).is_some());
        let shared = shared
            .into_iter()
            .map(|path| Ok((path.clone(), read_for_copy(&path, encoding)?)))
            .collect::<Result<_>>()?;
        let (entries, markable_files) = (list(folder), list(&markables));
        Ok(Self { folder: folder.into(), basedata, markables, levels, entries, markable_files, shared })
    }
}

/// The `<annotations>` of `common_paths.xml`, or of a `.mmax` file from before there was one.
pub(super) fn declared_levels(root: Element, schemes: &Path) -> Vec<Declared> {
    let declare = |level: Element| Declared {
        name: level.attribute("name").unwrap_or_default().into(),
        pattern: level.text().into(),
        scheme: level.attribute("schemefile").map(|name| locate(schemes, name)).filter(|path| path.is_file()),
    };
    root.children_named("annotations").flat_map(Element::children).map(declare).collect()
}

/// A path as a project spells it, which may be with the backslashes and the loose case of Windows.
pub(super) fn locate(folder: &Path, relative: &str) -> PathBuf {
    let mut path = folder.to_owned();
    for step in relative.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
        let loosely = || list(&path).into_iter().find(|name| name.eq_ignore_ascii_case(step));
        let found = if path.join(step).exists() { None } else { loosely() };
        path.push(found.as_deref().unwrap_or(step));
    }
    path
}

/// The path within the folder, unless it leads outside.
pub(super) fn relative(path: &Path, folder: &Path) -> Option<String> {
    let steps = path.strip_prefix(folder).ok()?.iter().map(|step| step.to_str().filter(|&step| step != ".."));
    Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
}

fn list(folder: &Path) -> Vec<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

pub(super) fn read_xml(path: &Path, encoding: Option<&'static Encoding>) -> Result<String> {
    crate::output::note_input(path, crate::output::Contents::Corpus);
    xml::decode(input::read_document(path, encoding)?, path)
}

/// A file that is only passed on must not stop the reading by its encoding.
pub(super) fn read_for_copy(path: &Path, encoding: Option<&'static Encoding>) -> Result<String> {
    Ok(xml::declared_as_utf8(&read_xml(path, encoding).or_else(|_| read_xml(path, Some(WINDOWS_1252)))?))
}
