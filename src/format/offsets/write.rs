//! Writes a document's object.

use serde_json::{Map, Value};

use super::{CLUSTERS, CONFIDENCE, GENRE, KEY, NAMES, PREDICTED, QUOTATIONS, REPLACEMENTS, RESOLVED, STRINGS, TEXT};
use crate::answers::{Rewritten, names};
use crate::document::{Document, Quote, Span, rounded};
use crate::format::json::VERSION_KEY;
use crate::format::loss::Losses;
use crate::format::naming;
use crate::format::writing::flat::plain_spans;

/// A column of one of these names would be read back as something else.
const RESERVED: [&str; 11] =
    [KEY, TEXT, CLUSTERS, PREDICTED, STRINGS, NAMES, RESOLVED, CONFIDENCE, REPLACEMENTS, QUOTATIONS, VERSION_KEY];

pub(in crate::format) fn render(document: &Document, rewritten: Option<&Rewritten>, losses: &mut Losses) -> String {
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
    object.extend(document.confidence().map(|confidence| (CONFIDENCE.into(), confidence.into())));
    if let quotations @ [_, ..] = &document.coreference().quotations[..] {
        let chains = document.cluster_numbers();
        let quotation = |quote: &Quote| {
            let (place, speaker) =
                (surface.offsets(quote.span), quote.speaker.map(|(entity, _)| chains[entity.index()]));
            let confidence = quote.speaker.map(|(_, confidence)| rounded(confidence));
            serde_json::json!({"span": [place.start, place.end], "speaker": speaker, "confidence": confidence})
        };
        object.insert(QUOTATIONS.into(), quotations.iter().map(quotation).collect());
    } else if object.contains_key(CONFIDENCE) {
        object.insert(QUOTATIONS.into(), Value::Array(Vec::new()));
    }
    if let Some(rewritten) = rewritten {
        object.insert(RESOLVED.into(), rewritten.text.as_str().into());
        object.insert(REPLACEMENTS.into(), serde_json::json!(rewritten.replacements));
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
