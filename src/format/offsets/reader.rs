//! Reads one object.

use std::ops::Range;

use serde_json::{Map, Value};

use super::{CLUSTERS, GENRE, KEY, NAMES, PREDICTED, RESOLVED, STRINGS, TEXT};
use crate::document::{CodePoints, Document, Format, Mention, SourceText, Str};
use crate::format::collect::Collector;
use crate::format::findings::{Findings, quoted};
use crate::format::{naming, text};
use crate::limits::DOCUMENT_ITEMS;

type Object = Map<String, Value>;

/// Whether an object's spans count characters: it has a text, and no words to count.
pub(crate) fn holds_offsets(object: &Object) -> bool {
    let has = |key: &str| object.get(key).is_some_and(|value| !value.is_null());
    let has_words = has("sentences") || has("tokens") || has("cased_words");
    object.get(TEXT).is_some_and(Value::is_string) && (!has_words || has(STRINGS) && has(NAMES))
}

/// `file_name` is for a document that has no name. In a response, `predicted_clusters` wins.
pub(crate) fn read(
    mut object: Object,
    file_name: &str,
    is_response: bool,
    line: u64,
    findings: &mut Findings,
) -> Result<Document, String> {
    let Some(Value::String(text)) = object.shift_remove(TEXT) else { return Err("the object has no `text`".into()) };
    if text.len() > DOCUMENT_ITEMS {
        return Err(format!("the text has more bytes than the limit of {DOCUMENT_ITEMS}; split it"));
    }
    let key = [KEY, "doc_id", "document_id", "id"].into_iter().find_map(|key| match object.get(key)? {
        Value::String(name) => Some(name.clone()),
        name => name.is_number().then(|| name.to_string()),
    });
    let [_, gold, predicted, strings, ..] = [KEY, CLUSTERS, PREDICTED, STRINGS, NAMES, RESOLVED]
        .map(|key| object.shift_remove(key).filter(|value| !value.is_null()));
    let (clusters, strings) = match (gold, predicted) {
        (Some(_), Some(predicted)) if is_response => (Some(predicted), None),
        (gold, predicted) => (gold.or(predicted), strings),
    };
    findings.lacks_coreference = clusters.is_none();
    let spans = spans(&text, &clusters.unwrap_or(Value::Array(Vec::new())), strings.as_ref(), line, findings)?;

    let ranges: Vec<_> = spans.iter().map(|(_, range)| range.clone()).collect();
    let (mut document, words) =
        text::standoff::read(&text, key.as_deref().unwrap_or(file_name), &ranges, line, findings);
    let mut collector = Collector::default();
    let mut entity = None;
    for ((cluster, _), span) in spans.into_iter().zip(words) {
        let Some(span) = span else {
            findings.fault(line, "a span holds only white space", "bad spans dropped");
            continue;
        };
        let (_, id) = *entity.insert(match entity {
            Some((open, id)) if open == cluster => (open, id),
            _ => (cluster, collector.layer.add_entity(Str::EMPTY)),
        });
        collector.add(Mention::new(id, span), line);
    }
    collector.finish().install(&mut document, findings);

    let (name, part) = naming::split_part(key.as_deref().unwrap_or_default());
    (document.name, document.part) = (name.into(), part);
    document.genre = object.get(GENRE).and_then(Value::as_str).unwrap_or_default().into();
    document.origin.format = Format::Offsets;
    if let Some(source) = &mut document.source {
        source.columns = SourceText::columns_of(&object);
    }
    Ok(document)
}

/// The bytes of each sound span, after the number of its cluster.
fn spans(
    text: &str,
    clusters: &Value,
    strings: Option<&Value>,
    line: u64,
    findings: &mut Findings,
) -> Result<Vec<(usize, Range<usize>)>, &'static str> {
    const SHAPE: &str = "`clusters` must be a list of entities, each a list of spans";
    let code_points = CodePoints::of(text);
    let mut spans = Vec::new();
    for (number, cluster) in clusters.as_array().ok_or(SHAPE)?.iter().enumerate() {
        for (at, span) in cluster.as_array().ok_or(SHAPE)?.iter().enumerate() {
            let string = strings.and_then(|strings| strings[number][at].as_str());
            match bytes(span, string, text, &code_points) {
                Ok(range) => spans.push((number, range)),
                Err(problem) => {
                    let message = format!("the span {} {problem}", quoted(&span.to_string()));
                    findings.fault(line, message, "bad spans dropped");
                }
            }
        }
    }
    Ok(spans)
}

fn bytes(span: &Value, string: Option<&str>, text: &str, code_points: &CodePoints) -> Result<Range<usize>, String> {
    let position = |value: &Value| {
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        number.filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as usize)
    };
    let ends = match span.as_array().map(Vec::as_slice) {
        Some([start, end]) => position(start).zip(position(end)),
        _ => None,
    };
    let (start, end) = ends.ok_or("is not two positions, [start, end]")?;
    if end <= start {
        return Err("holds nothing: beside a `text`, a span counts characters and ends one past its last".into());
    }
    let range = code_points.bytes(start..end);
    let range = range.ok_or_else(|| format!("runs past the text's {} code points", code_points.count()))?;
    let (held, is_letter) = (&text[range.clone()], |letter: &char| !letter.is_whitespace());
    match string.filter(|string| !string.chars().filter(is_letter).eq(held.chars().filter(is_letter))) {
        Some(string) => Err(format!(
            "holds {} and not {}: spans count code points, and end one past their last",
            quoted(held),
            quoted(string)
        )),
        None => Ok(range),
    }
}
