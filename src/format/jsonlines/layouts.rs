//! The JSON of other resolvers and corpora, known by its keys and turned into the usual layout.

use std::sync::LazyLock;

use regex::bytes::Regex;
use serde_json::{Value, json};

use super::{CLUSTERS, Object, PREDICTED, flattened, position};
use crate::format::findings::quoted;

const PART: &str = "part_id";

/// The keys that show a file to be of one of these layouts.
pub(in crate::format) const TELLING_KEYS: [&str; 6] =
    ["cased_words", "mention_clusters", "coref_spans", TOKEN_SPANS, "top_spans", "corefs"];
const TOKEN_SPANS: &str = "clusters_token_offsets";

/// Rewrites an object of another layout with inclusive ends, and returns the name of that layout.
pub(super) fn make_usual(object: &mut Object) -> Result<Option<&'static str>, String> {
    let has_sentence_objects = object.get("sentences").and_then(|list| list.get(0)).is_some_and(Value::is_object);
    let has_only_words_in = |key: &str| {
        let has_words = object.get(key).and_then(Value::as_array).is_some_and(|list| list.iter().all(Value::is_string));
        has_words
            && object.contains_key(CLUSTERS)
            && !object.contains_key("sentences")
            && !object.contains_key("tokens")
    };
    let (name, convert): (_, fn(&mut Object) -> Option<()>) = match () {
        () if object.contains_key("cased_words") && !object.contains_key("sentences") => ("wl-coref", wl_coref),
        () if object.contains_key("mention_clusters") && !object.contains_key(CLUSTERS) => ("PreCo", preco),
        () if has_sentence_objects && object["sentences"][0].get("tokens").is_some() => ("CoreNLP", corenlp),
        () if object.contains_key(TOKEN_SPANS) => ("Maverick and CRAC", maverick),
        () if has_only_words_in("document") => ("AllenNLP", allennlp),
        () if has_only_words_in("text") => ("fastcoref", fastcoref),
        () if has_sentence_objects => ("Hugging Face's OntoNotes", hub),
        () => return if is_unknown(object) { Err(unknown(&keys(object))) } else { Ok(None) },
    };
    let keys = keys(object);
    convert(object)
        .ok_or_else(|| format!("{}; it is most like that of {name}, but its values are not", unknown(&keys)))?;
    if is_unknown(object) { Err(unknown(&keys)) } else { Ok(Some(name)) }
}

fn keys(object: &Object) -> String {
    quoted(&object.keys().map(String::as_str).collect::<Vec<_>>().join(", "))
}

fn unknown(keys: &str) -> String {
    format!("corefkit does not know the layout of this object, which has the keys {keys}")
}

/// Whether the object has its words or its chains under a key that would not be read.
fn is_unknown(object: &Object) -> bool {
    let has_any = |keys: &[&str]| keys.iter().any(|&key| object.contains_key(key));
    let holds_words = |(key, value): (&String, &Value)| {
        let is_prose = ["text", "content", "document"].contains(&key.as_str())
            && value.as_str().is_some_and(|it| it.contains(' '));
        let is_about_mentions = ["cluster", "mention", "speaker"].iter().any(|part| key.contains(part));
        is_prose
            || !is_about_mentions && flattened(value).nth(1).is_some_and(|item| item.is_string() || item.is_object())
    };
    let holds_chains = |(key, value): (&String, &Value)| {
        ["cluster", "coref", "chain", "mention"].iter().any(|part| key.contains(part))
            && (flattened(value).next().is_some() || value.as_object().is_some_and(|chains| !chains.is_empty()))
    };
    let (has_words, has_chains) = (has_any(&["sentences", "tokens"]), has_any(&[CLUSTERS, PREDICTED]));
    !has_words && (!has_chains || object.iter().any(holds_words)) || !has_chains && object.iter().any(holds_chains)
}

/// The clusters with each span changed.
fn map_spans(clusters: &Value, change: impl Fn(&[Value]) -> Option<Value>) -> Option<Value> {
    let cluster =
        |cluster: &Value| cluster.as_array()?.iter().map(|span| change(span.as_array()?)).collect::<Option<Value>>();
    clusters.as_array()?.iter().map(cluster).collect()
}

/// Puts `document_id` and the part together.
fn set_key(object: &mut Object, part: Option<&Value>) {
    let part = part.and_then(|part| position(part.get(0).unwrap_or(part)));
    if let Some((name, part)) = object.get("document_id").and_then(Value::as_str).zip(part) {
        object.insert("doc_key".into(), format!("{name}_{part}").into());
        object.shift_remove("document_id");
    }
}

/// One list of words with the sentence of each, and exclusive ends. A prediction adds `span_clusters`.
fn wl_coref(object: &mut Object) -> Option<()> {
    let Value::Array(words) = object.shift_remove("cased_words")? else { return None };
    let ids = object.shift_remove("sent_id").unwrap_or_else(|| vec![0; words.len()].into());
    let mut words = words.into_iter();
    let ids = ids.as_array().filter(|ids| ids.len() == words.len())?;
    let sentences = ids.chunk_by(|a, b| a == b).map(|run| words.by_ref().take(run.len()).collect::<Value>());
    object.insert("sentences".into(), sentences.collect());
    if let Some(speakers) = object.shift_remove("speaker") {
        object.insert("speakers".into(), speakers);
    }
    let part = object.shift_remove(PART);
    set_key(object, part.as_ref());
    if let Some(spans) = object.shift_remove("span_clusters") {
        object.insert(if object.contains_key(CLUSTERS) { PREDICTED } else { CLUSTERS }.into(), spans);
    }
    for (_, clusters) in object.iter_mut().filter(|(key, _)| [CLUSTERS, PREDICTED].contains(&key.as_str())) {
        *clusters = map_spans(clusters, inclusive)?;
    }
    let has_only_heads = object.contains_key("word_clusters") && !object.contains_key(CLUSTERS);
    (!has_only_heads).then_some(())
}

fn inclusive(span: &[Value]) -> Option<Value> {
    let [first, end] = span else { return None };
    Some(json!([first, position(end)?.checked_sub(1).filter(|&last| Some(last) >= position(first))?]))
}

/// Makes the one list of words under `key` the only sentence.
fn take_words(object: &mut Object, key: &str) -> Option<()> {
    let words = object.shift_remove(key)?;
    object.insert("sentences".into(), json!([words]));
    Some(())
}

/// Inclusive ends. The other lists repeat the spans as text or characters, and would not follow a change.
fn maverick(object: &mut Object) -> Option<()> {
    let spans = object.shift_remove(TOKEN_SPANS)?;
    object.retain(|key, _| !key.starts_with("clusters_"));
    object.insert(if object.contains_key(CLUSTERS) { PREDICTED } else { CLUSTERS }.into(), spans);
    if object.contains_key("sentences") { Some(()) } else { take_words(object, "tokens") }
}

fn allennlp(object: &mut Object) -> Option<()> {
    take_words(object, "document")
}

/// What fastcoref writes for a text that it was given as words: exclusive ends.
fn fastcoref(object: &mut Object) -> Option<()> {
    object[CLUSTERS] = map_spans(&object[CLUSTERS], inclusive)?;
    object.shift_remove("clusters_strings");
    take_words(object, "text")
}

/// A mention counts its sentence and its words from 1, and has an exclusive end.
fn corenlp(object: &mut Object) -> Option<()> {
    let Value::Array(sentences) = object.shift_remove("sentences")? else { return None };
    let tokens = sentences.iter().map(|sentence| sentence.get("tokens")?.as_array()).collect::<Option<Vec<_>>>()?;
    let cells = |key: &str| -> Option<Value> {
        tokens
            .iter()
            .map(|tokens| tokens.iter().map(|token| token.get(key).cloned()).collect::<Option<Value>>())
            .collect()
    };
    object.insert("sentences".into(), cells("word")?);
    object.extend(cells("pos").map(|tags| ("pos".into(), tags)));
    let name = object.shift_remove("docId");
    object.extend(name.and_then(|name| Some(("doc_key".into(), name.as_str()?.trim_end_matches(".txt").into()))));
    let starts =
        Vec::from_iter(tokens.iter().scan(0, |next, tokens| Some(std::mem::replace(next, *next + tokens.len()))));
    let span = |mention: &Value| {
        let index = |key: &str| position(mention.get(key)?)?.checked_sub(1);
        let (sentence, first, end) = (index("sentNum")?, index("startIndex")?, index("endIndex")?);
        (first < end && end <= tokens.get(sentence)?.len())
            .then(|| json!([starts[sentence] + first, starts[sentence] + end - 1]))
    };
    if let Some(chains) = object.shift_remove("corefs") {
        let chains =
            chains.as_object()?.values().map(|chain| chain.as_array()?.iter().map(span).collect::<Option<Value>>());
        object.insert(CLUSTERS.into(), chains.collect::<Option<_>>()?);
    }
    Some(())
}

/// A span is a sentence, a start and an exclusive end. A sentence of one blank stands between two paragraphs.
fn preco(object: &mut Object) -> Option<()> {
    let clusters = object.shift_remove("mention_clusters")?;
    let sentences = object.get_mut("sentences")?.as_array_mut()?;
    let is_blank =
        |sentence: &Value| flattened(sentence).all(|word| word.as_str().is_some_and(|word| word.trim().is_empty()));
    let (mut bounds, mut count) = (Vec::new(), 0);
    for sentence in sentences.iter() {
        let length = if is_blank(sentence) { 0 } else { sentence.as_array()?.len() };
        bounds.push((count, length));
        count += length;
    }
    sentences.retain(|sentence| !is_blank(sentence));
    let clusters = map_spans(&clusters, |span| {
        let [sentence, first, end] = span else { return None };
        let (&(start, length), first, end) = (bounds.get(position(sentence)?)?, position(first)?, position(end)?);
        (first < end && end <= length).then(|| json!([start + first, start + end - 1]))
    })?;
    object.insert(CLUSTERS.into(), clusters);
    Some(())
}

/// An object for each sentence, whose spans are an entity, a start and an inclusive end.
fn hub(object: &mut Object) -> Option<()> {
    let Value::Array(sentences) = object.shift_remove("sentences")? else { return None };
    let (mut clusters, mut start) = (std::collections::BTreeMap::<_, Vec<_>>::new(), 0);
    for sentence in &sentences {
        let length = sentence.get("words")?.as_array()?.len();
        for span in sentence.get("coref_spans")?.as_array()? {
            let [entity, first, last] = &span.as_array()?[..] else { return None };
            let last = position(last).filter(|&last| last < length)?;
            clusters.entry(position(entity)?).or_default().push(json!([start + position(first)?, start + last]));
        }
        start += length;
    }
    set_key(object, sentences[0].get(PART));
    for key in sentences[0].as_object()?.keys().filter(|key| ![PART, "coref_spans"].contains(&key.as_str())) {
        let name = match key.as_str() {
            "words" => "sentences",
            "speaker" => "speakers",
            other => other,
        };
        object.insert(
            name.into(),
            sentences.iter().map(|sentence| sentence.get(key).cloned().unwrap_or_default()).collect(),
        );
    }
    object.insert(CLUSTERS.into(), clusters.into_values().collect());
    Some(())
}

/// Hugging Face's OntoNotes has all parts of a document in one object, and each part numbers its entities anew.
/// Gives an object for each part, if there are several.
pub(crate) fn split_into_parts(block: &[u8]) -> Option<Vec<Vec<u8>>> {
    static PARTS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)"part_id"\s*:\s*"?(\d+)"#).expect("it is valid"));
    let mut parts = PARTS.captures_iter(block).filter_map(|found| Some(found.get(1)?.as_bytes()));
    let first = parts.next()?;
    parts.find(|&part| part != first)?;
    let mut object: Object = serde_json::from_slice(&block[memchr::memchr(b'{', block)?..]).ok()?;
    let sentences = object.get_mut("sentences")?.take();
    let runs = sentences.as_array()?.chunk_by(|a, b| a.get(PART) == b.get(PART));
    runs.map(|run| {
        object.insert("sentences".into(), run.into());
        serde_json::to_vec(&object).ok()
    })
    .collect()
}
