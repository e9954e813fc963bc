//! Reads one file.

use std::path::Path;

use super::escape::{content, stacked};
use super::layers::{self, Layer};
use super::rows::{Row, TokenRows};
use super::{LEMMAS, MARK, TAGS, mentions};
use crate::document::{Document, Format, Str, Word};
use crate::format::findings::{Findings, quoted};
use crate::format::standoff::{self, Choices, Graph};
use crate::{Error, Place, Result};

pub(crate) fn read(source: &str, path: &Path, choices: &Choices, findings: &mut Findings) -> Result<Document> {
    let refuse = |message: String| Err(Error::input(Place::line(path, 1), message));
    let version = source.trim_start().strip_prefix(MARK).map(str::trim_start);
    if !version.is_some_and(|version| version.starts_with('3')) {
        return refuse(format!("only WebAnno TSV 3 is read, which starts with `{MARK} 3`"));
    }
    let has_java_escapes = version.and_then(|it| it.strip_prefix("3.")).is_none_or(|it| it.starts_with(['0', '1']));
    let TokenRows { layers, rows, tokens, .. } = TokenRows::read(source, has_java_escapes, findings);
    let is_used = |layer: &Layer| rows.iter().any(|row| row.cells[layer.cells()].iter().any(|&cell| cell != "_"));
    let chosen = layers::choose(&layers, choices.level.as_deref(), is_used);
    let graph = match &chosen {
        Some(chosen) => mentions::read(chosen, &rows, choices, findings),
        // An export leaves out the layers that a document does not use.
        None => {
            let wanted = choices.level.as_deref().map_or("of coreference".into(), quoted);
            let names: Vec<_> = layers.iter().map(Layer::short_name).collect();
            let message = format!("no layer {wanted} among {}; --level chooses one", quoted(&names.join(", ")));
            findings.unread_coreference(1, message);
            Graph::default()
        }
    };
    let read: Vec<_> =
        chosen.iter().flat_map(|it| it.relations.iter().chain([&it.mentions])).map(|it| it.name).collect();
    for layer in layers.iter().filter(|layer| read.contains(&layer.name)) {
        findings.note("layers read (--level chooses)", layer.short_name());
    }
    let is_unread =
        |layer: &&Layer| !read.contains(&layer.name) && ![TAGS, LEMMAS].contains(&layer.name) && is_used(layer);
    let unread = graph.unread + layers.iter().filter(is_unread).count();

    let mut document = tokens.into_document(Format::Webanno, &graph.ranges(), findings);
    let cell = |name, feature| layers.iter().find(|layer| layer.name == name)?.cell_of(&[feature]);
    fill(&mut document, &rows, cell(TAGS, "PosValue"), |word| &mut word.xpos);
    fill(&mut document, &rows, cell(TAGS, "coarseValue"), |word| &mut word.upos);
    fill(&mut document, &rows, cell(LEMMAS, "value"), |word| &mut word.lemma);
    graph.install(&mut document, findings);
    standoff::carry(&mut document, source, unread, !findings.has_faults());
    Ok(document)
}

/// Gives each row's value to the word that starts there.
fn fill(document: &mut Document, rows: &[Row], cell: Option<usize>, field: fn(&mut Word) -> &mut Str) {
    let Some((cell, source)) = cell.zip(document.source.as_ref()) else { return };
    for row in rows {
        let word = source.places.binary_search_by_key(&row.bytes.start, |place| place.start as usize);
        let value = stacked(row.cells[cell]).next().map(|(value, _)| content(value)).filter(|value| !value.is_empty());
        if let (Ok(word), Some(value)) = (word, value) {
            *field(&mut document.words[word]) = document.text.add(&value);
        }
    }
}
