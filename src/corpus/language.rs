//! Where a document's language comes from.

use std::path::Path;

use crate::document::{Document, Language};

/// Sets the language that the user names, else the one that the document, its file's name or its folder states.
pub(super) fn assign(document: &mut Document, named: Option<Language>) {
    let path = &document.origin.place.path;
    let stated = || in_comments(document).or_else(|| in_file_name(path)).or_else(|| in_folders(path));
    document.language = named.or(document.language).or_else(stated);
}

/// `# language = es` before the first sentence.
fn in_comments(document: &Document) -> Option<Language> {
    let comments = &document[document.sentences.first()?.comments];
    comments.contains("lang").then_some(comments)?.lines().find_map(|line| {
        let (key, value) = line.trim_start_matches('#').split_once('=')?;
        matches!(key.trim(), "lang" | "language" | "meta::lang" | "meta::language").then(|| value.parse().ok())?
    })
}

/// `es_ancora-corefud-dev.conllu`, as CorefUD and Universal Dependencies name their files.
fn in_file_name(path: &Path) -> Option<Language> {
    let (code, rest) = path.file_name()?.to_str()?.split_once('_')?;
    matches!(rest.split('-').nth(1)?, "corefud" | "ud").then(|| code.parse().ok())?
}

/// `…/chinese/annotations/…`, as OntoNotes is laid out.
fn in_folders(path: &Path) -> Option<Language> {
    let folder = path.ancestors().find(|folder| folder.ends_with("annotations"))?.parent()?;
    match folder.file_name()?.to_str()? {
        "chinese" => "zh".parse().ok(),
        "arabic" => "ar".parse().ok(),
        _ => None,
    }
}
