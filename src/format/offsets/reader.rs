//! Reads one object.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::{CLUSTERS, CONFIDENCE, GENRE, KEY, NAMES, PREDICTED, QUOTATIONS, REPLACEMENTS, RESOLVED, STRINGS, TEXT};
use crate::document::{CodePoints, Document, Format, Mention, Quote, SourceText, Span, Str};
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
    // A user's own column may have one of these names, but hardly holds lists.
    let mut take_list = |key| {
        object
            .get(key)
            .and_then(Value::as_array)
            .is_some_and(|list| !list.iter().any(Value::is_string))
            .then(|| object.shift_remove(key))
            .flatten()
    };
    let [confidence, quotations, _] = [CONFIDENCE, QUOTATIONS, REPLACEMENTS].map(&mut take_list);
    let (clusters, strings, confidence, quotations) = match (gold, predicted) {
        (Some(_), Some(predicted)) if is_response => (Some(predicted), None, None, None),
        (gold, predicted) => (gold.or(predicted), strings, confidence, quotations),
    };
    findings.lacks_coreference = clusters.is_none();
    let spans = spans(&text, &clusters.unwrap_or(Value::Array(Vec::new())), strings.as_ref(), line, findings)?;

    let ranges: Vec<_> = spans.iter().map(|(.., range)| range.clone()).collect();
    let (mut document, words) =
        text::standoff::read(&text, key.as_deref().unwrap_or(file_name), &ranges, line, findings);
    let mut collector = Collector::default();
    let mut entities = FxHashMap::default();
    for ((cluster, at, _), span) in spans.into_iter().zip(words) {
        let Some(span) = span else {
            findings.fault(line, "a span holds only white space", "bad spans dropped");
            continue;
        };
        let id = *entities.entry(cluster).or_insert_with(|| collector.layer.add_entity(Str::EMPTY));
        let confidence =
            confidence.as_ref().and_then(|all| all[cluster][at].as_f64()).map(|it| it.clamp(0.0, 1.0) as f32);
        collector.add(Mention { confidence, ..Mention::new(id, span) }, line);
    }
    if let Some((Value::Array(quotations), source)) = quotations.zip(document.source()) {
        let code_points = CodePoints::of(&text);
        let quote = |quotation: &Value| {
            let place = bytes(&quotation["span"], None, &text, &code_points).ok()?;
            let first = source.places.partition_point(|word| word.end as usize <= place.start);
            let end = source.places.partition_point(|word| (word.start as usize) < place.end);
            let speaker = quotation["speaker"].as_u64().and_then(|chain| entities.get(&(chain as usize)).copied());
            let confidence = quotation["confidence"].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
            (first < end).then(|| Quote::new(Span::new(first, end - 1), speaker.map(|entity| (entity, confidence))))
        };
        match quotations.iter().map(quote).collect() {
            Some(quotes) => collector.layer.quotations = quotes,
            None => findings.fault(line, "each of the `quotations` needs a `span` of the text", "quotations dropped"),
        }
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

/// The number of a span's cluster, its position in that, and its bytes.
type Placed = (usize, usize, Range<usize>);

/// The sound spans.
fn spans(
    text: &str,
    clusters: &Value,
    strings: Option<&Value>,
    line: u64,
    findings: &mut Findings,
) -> Result<Vec<Placed>, &'static str> {
    const SHAPE: &str = "`clusters` must be a list of entities, each a list of spans";
    let code_points = CodePoints::of(text);
    let mut spans = Vec::new();
    for (number, cluster) in clusters.as_array().ok_or(SHAPE)?.iter().enumerate() {
        for (at, span) in cluster.as_array().ok_or(SHAPE)?.iter().enumerate() {
            let string = strings.and_then(|strings| strings[number][at].as_str());
            match bytes(span, string, text, &code_points) {
                Ok(range) => spans.push((number, at, range)),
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
