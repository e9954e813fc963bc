//! A document carries its project's files, so that MMAX2 to MMAX2 keeps every level, id, scheme and style.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::files::{Files, Own, Shared};
use super::levels::Level;
use super::project::{Project, read_for_copy, relative};
use super::words::cells;
use crate::Result;
use crate::document::{Document, Format};
use crate::format::naming::file_stem;
use crate::format::xml;

/// The keys in [`Document::carried`]. The first two are followed by a file's path in the project.
const OWN: &str = "file ";
const SHARED: &str = "shared file ";
const FOLDER: &str = "folder";
const OTHER_LEVELS: &str = "other levels";
const FINGERPRINT: &str = "fingerprint";

/// The files that a document was read from.
pub(super) struct Originals<'a> {
    pub project: &'a Project,
    /// The path and the text of the `.mmax` file.
    pub manifest: (&'a Path, &'a str),
    pub base: &'a Path,
    pub levels: &'a [Level],
}

impl Originals<'_> {
    /// `level` is one that the user picked, which becomes the copy's default.
    pub fn carry(
        &self,
        level: Option<&str>,
        folder: Option<&str>,
        encoding: Option<&'static Encoding>,
        document: &mut Document,
    ) -> Result<()> {
        let levels: Vec<_> = self.levels.iter().filter(|level| level.path.is_file()).collect();
        let others = levels.iter().filter(|level| !level.is_layer()).count().saturating_sub(1);
        document.carried.insert(OTHER_LEVELS.into(), others.to_string());
        let within = |path: &Path| relative(path, &self.project.folder);
        let paths = levels.iter().map(|level| &*level.path).chain([self.base]);
        let own: Option<Vec<_>> = paths.map(|path| Some((within(path)?, path))).collect();
        // Files outside the project's folder have no place in a copy, so such a project is written afresh.
        let Some((own, manifest_name)) = own.zip(within(self.manifest.0)) else { return Ok(()) };
        for (name, path) in own {
            document.carried.insert(format!("{OWN}{name}"), read_for_copy(path, encoding)?);
        }
        let mut manifest = xml::declared_as_utf8(self.manifest.1);
        if let Some((level, end)) = level.zip(manifest.rfind("</")) {
            let mut element = String::from("<document level=\"");
            xml::push_escaped(&mut element, level);
            manifest.insert_str(end, &(element + "\"/>\n"));
        }
        document.carried.insert(format!("{OWN}{manifest_name}"), manifest);
        for (path, text) in &self.project.shared {
            document.carried.extend(within(path).map(|name| (format!("{SHARED}{name}"), text.clone())));
        }
        document.carried.extend(folder.map(|folder| (FOLDER.into(), folder.into())));
        document.carried.insert(FINGERPRINT.into(), fingerprint(document));
        document.carried_brackets_hold = true;
        Ok(())
    }
}

/// The files that the document carries, if it has not changed since it was read from them.
pub(super) fn unchanged(document: &Document) -> Option<Files> {
    let holds = document.carried_format == Format::Mmax && document.carried_brackets_hold;
    document.carried.get(FINGERPRINT).filter(|&stored| holds && *stored == fingerprint(document))?;
    let files = |prefix| -> Vec<(PathBuf, String)> {
        document
            .carried
            .iter()
            .filter_map(|(key, text)| Some((key.strip_prefix(prefix)?.into(), text.clone())))
            .collect()
    };
    let own = files(OWN);
    let (manifest, _) =
        own.iter().find(|(path, _)| path.parent() == Some(Path::new("")) && crate::input::extension(path) != "xml")?;
    Some(Files {
        stem: manifest.file_stem()?.to_string_lossy().into(),
        folder: document.carried.get(FOLDER).into_iter().flat_map(|path| path.split('/')).map(file_stem).collect(),
        shared: Shared::Copied(files(SHARED)),
        own: Own::Copied(own),
    })
}

/// How many levels the document has beside those that were read.
pub(in crate::format) fn extras(document: &Document) -> usize {
    document.carried.get(OTHER_LEVELS).and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// A checksum of everything below the coreference layer.
fn fingerprint(document: &Document) -> String {
    let mut bytes = Vec::new();
    for word in &document.words {
        for value in cells(word).into_iter().chain([word.form]) {
            bytes.extend_from_slice(document[value].as_bytes());
            bytes.push(0);
        }
    }
    let phrases = document.phrases.iter().map(|phrase| phrase.span);
    let names = document.names.iter().map(|name| name.span);
    for span in document.sentences.iter().map(|sentence| sentence.span).chain(phrases).chain(names) {
        bytes.extend([span.first, span.last].into_iter().flat_map(|word| word.0.to_le_bytes()));
    }
    format!("{:08x}", crc32fast::hash(&bytes))
}
