//! Writes a document's object.

use serde_json::{Map, Value};

use super::{CLUSTERS, GENRE, KEY, NAMES, PREDICTED, RESOLVED, STRINGS, TEXT};
use crate::answers::{names, replace_pronouns};
use crate::document::{Document, Span};
use crate::format::json::VERSION_KEY;
use crate::format::loss::Losses;
use crate::format::naming;
use crate::format::writing::flat::plain_spans;

/// A column of one of these names would be read back as something else.
const RESERVED: [&str; 8] = [KEY, TEXT, CLUSTERS, PREDICTED, STRINGS, NAMES, RESOLVED, VERSION_KEY];

pub(in crate::format) fn render(document: &Document, replaces_pronouns: bool, losses: &mut Losses) -> String {
    losses.add_all_but_text(document);
    let surface = document.surface();
    let mut chains: Vec<_> = names::spelled(document, &surface).into_iter().map(|name| (name, vec![])).collect();
    for (span, entity) in plain_spans(document, losses) {
        chains[entity.index()].1.push(span);
    }
    chains.retain(|(_, spans)| !spans.is_empty());
    let each = |value: &dyn Fn(Span) -> Value| -> Value {
        chains.iter().map(|(_, spans)| spans.iter().copied().map(value).collect::<Value>()).collect()
    };

    let mut object = Map::new();
    let key = document.part.map_or_else(|| document.name.clone(), |part| format!("{}_{part}", document.name));
    object.insert(KEY.into(), key.into());
    object.insert(TEXT.into(), surface.text().into());
    object.insert(CLUSTERS.into(), each(&|span| [surface.offsets(span).start, surface.offsets(span).end].into()));
    object.insert(STRINGS.into(), each(&|span| surface.slice(span).into()));
    object.insert(NAMES.into(), chains.iter().map(|(name, _)| name.as_str()).collect());
    if replaces_pronouns {
        object.insert(RESOLVED.into(), replace_pronouns(document, &surface).into());
    }
    let columns = document.source().and_then(|source| serde_json::from_str::<Map<_, _>>(&source.columns).ok());
    for (mut name, value) in columns.unwrap_or_default() {
        while RESERVED.contains(&name.as_str()) || object.contains_key(&name) {
            name.push_str("_column");
        }
        object.insert(name, value);
    }
    if naming::genre_needs_saying(document) {
        object.entry(GENRE).or_insert_with(|| document.genre.as_str().into());
    }
    format!("{}\n", Value::Object(object))
}
