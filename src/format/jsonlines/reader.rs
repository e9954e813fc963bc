//! Reads one object.

use serde_json::Value;

use super::{
    CLUSTERS, Ends, OBJECT, Object, PREDICTED, READ_KEY, Widths, flattened, layouts, pieces, position, scalar,
};
use crate::document::{Document, Format, Mention, Span, Str, Word};
use crate::format::collect::Collector;
use crate::format::conllu::UNIVERSAL_TAGS;
use crate::format::findings::{Findings, quoted};
use crate::format::{conll2012, naming};
use crate::limits;

/// Reads a document from its object, whose text is `source`. In a response, `predicted_clusters` wins.
pub(crate) fn read(
    mut object: Object,
    source: &str,
    (ends, is_response): (Ends, bool),
    line: u64,
    findings: &mut Findings,
) -> Result<Document, String> {
    object.retain(|key, value| !(value.is_null() && ["subtoken_map", CLUSTERS, PREDICTED].contains(&key.as_str())));
    let layout = layouts::make_usual(&mut object)?;
    layout.into_iter().for_each(|name| findings.note("JSON read in the layout of", name));
    let is_unstated = layout.is_none() && ends == Ends::Checked;
    let ends = if layout.is_some() || is_unstated { Ends::Inclusive } else { ends };
    let word_of = object.contains_key("subtoken_map").then(|| pieces::join(&mut object)).transpose()?;
    let mut document = Document::carrying(Format::Jsonlines, "");
    read_name(&object, &mut document);
    let has_words = object.contains_key("sentences") || object.contains_key("tokens");
    match blank_words(&object, ends).filter(|_| !has_words) {
        Some(count) => document.words.resize(count, Word::default()),
        None => read_words(&object, &mut document)?,
    }
    document.end_sentence(Str::EMPTY);
    read_speakers(&object, &mut document, line, findings);
    read_tags(&object, &mut document);

    let key = choose_clusters(&object, is_response, line, findings);
    let spans = Spans { ends, word_of: word_of.as_deref(), words: document.words.len() };
    let mut collector = Collector::default();
    let mut is_sound = true;
    let clusters = object.get(key).map_or(Some(&[][..]), |clusters| clusters.as_array().map(Vec::as_slice));
    for cluster in clusters.ok_or_else(|| format!("`{key}` must be a list of entities"))? {
        let entity = collector.layer.add_entity(Str::EMPTY);
        for span in cluster.as_array().ok_or_else(|| format!("each entity in `{key}` must be a list of spans"))? {
            match spans.read(span) {
                Ok(span) => drop(collector.add(Mention::new(entity, span), line)),
                Err(problem) => {
                    findings.fault(
                        line,
                        format!("the span {} {problem}", quoted(&span.to_string())),
                        "bad spans dropped",
                    );
                    is_sound = false;
                }
            }
        }
    }
    collector.finish().install(&mut document, findings);
    findings.widths = is_unstated.then(|| Widths::of(&document));

    if findings.has_faults() {
        // They may be what was dropped; a writer takes them from the document.
        object.shift_remove("speakers");
    }
    let is_plain = ends == Ends::Inclusive && word_of.is_none() && layout.is_none() && !findings.has_faults();
    document.carried.insert(OBJECT.into(), if is_plain { source.into() } else { spans.rewrite(object) });
    document.carried.insert(READ_KEY.into(), key.into());
    document.carried_brackets_hold = is_sound;
    Ok(document)
}

fn read_name(object: &Object, document: &mut Document) {
    let key = ["doc_key", "doc_id", "document_id", "id"].iter().find_map(|&key| scalar(object.get(key)?));
    let key = key.unwrap_or_default();
    let is_header = key.starts_with('(') && key.contains(");");
    let (name, part) = if is_header { conll2012::name_and_part(&key) } else { naming::split_part(&key) };
    (document.name, document.part) = (name.into(), part);
    document.genre = object.get("genre").and_then(Value::as_str).unwrap_or_default().into();
}

/// How many words it takes to hold the spans of an object that has clusters and no text.
fn blank_words(object: &Object, ends: Ends) -> Option<usize> {
    let lists = [CLUSTERS, PREDICTED].map(|key| object.get(key));
    let spans = lists.into_iter().flatten().flat_map(flattened);
    let end = spans.filter_map(|span| span.get(1)?.as_f64()).reduce(f64::max);
    let count = end.map_or(0, |end| (end as usize).saturating_add(usize::from(ends == Ends::Inclusive)));
    lists.iter().any(Option::is_some).then_some(count.min(limits::BLANK_WORDS))
}

fn read_words(object: &Object, document: &mut Document) -> Result<(), &'static str> {
    const SHAPE: &str = "`sentences` must be a list of sentences, each a list of words";
    let sentences = match (object.get("sentences"), object.get("tokens")) {
        (Some(sentences), _) => sentences.as_array().ok_or(SHAPE)?,
        (None, Some(tokens)) => std::slice::from_ref(tokens),
        (None, None) => return Err("the object has no `sentences`"),
    };
    for sentence in sentences {
        for form in sentence.as_array().ok_or(SHAPE)? {
            let form = document.text.add(&scalar(form).ok_or(SHAPE)?);
            document.words.push(Word { form, ..Word::default() });
        }
        document.end_sentence(Str::EMPTY);
    }
    Ok(())
}

/// There is a speaker for each word, or one for each sentence.
fn read_speakers(object: &Object, document: &mut Document, line: u64, findings: &mut Findings) {
    let speakers: Vec<_> = object.get("speakers").into_iter().flat_map(flattened).collect();
    let is_by_word = speakers.len() == document.words.len();
    if !is_by_word && speakers.len() != document.sentences.len() && !speakers.is_empty() {
        let message = format!("`speakers` has {} entries for {} words", speakers.len(), document.words.len());
        return findings.fault(line, message, "lists of speakers dropped");
    }
    let mut last = Str::EMPTY;
    for (index, speaker) in speakers.into_iter().enumerate() {
        let Some(speaker) = scalar(speaker).filter(|name| !matches!(&**name, "-" | "_" | "[SPL]")) else { continue };
        if document[last] != *speaker {
            last = document.text.add(&speaker);
        }
        let words = if is_by_word { index..index + 1 } else { document.sentences[index].range() };
        document.words[words].iter_mut().for_each(|word| word.speaker = last);
    }
}

fn read_tags(object: &Object, document: &mut Document) {
    let tags: Vec<_> = object.get("pos").into_iter().flat_map(flattened).filter_map(Value::as_str).collect();
    if tags.len() == document.words.len() {
        let are_universal = tags.iter().filter(|tag| UNIVERSAL_TAGS.contains(tag)).count() * 2 > tags.len();
        for (word, tag) in document.words.iter_mut().zip(tags).filter(|(_, tag)| !matches!(*tag, "-" | "_")) {
            *if are_universal { &mut word.upos } else { &mut word.xpos } = document.text.add(tag);
        }
    }
}

fn choose_clusters(object: &Object, is_response: bool, line: u64, findings: &mut Findings) -> &'static str {
    let is_filled = |key| object.get(key).is_some_and(|clusters| flattened(clusters).next().is_some());
    if object.contains_key(PREDICTED) && (is_response || !object.contains_key(CLUSTERS)) {
        return PREDICTED;
    }
    if !object.contains_key(CLUSTERS) {
        findings.unread_coreference(line, "the object has no `clusters`");
    } else if !is_filled(CLUSTERS) && is_filled(PREDICTED) {
        let message = "`clusters` is empty; --predicted reads `predicted_clusters` in its place";
        findings.unread_coreference(line, message);
    }
    CLUSTERS
}

/// How the object counts.
struct Spans<'a> {
    ends: Ends,
    word_of: Option<&'a [usize]>,
    words: usize,
}

impl Spans<'_> {
    fn read(&self, span: &Value) -> Result<Span, String> {
        let ends = match span.as_array().map(Vec::as_slice) {
            Some([first, end]) => position(first).zip(position(end)),
            _ => None,
        };
        let (first, end) = ends.ok_or("is not two positions, [first, last]")?;
        let count = self.word_of.map_or(self.words, <[_]>::len);
        let last = match self.ends {
            Ends::Exclusive if end == first => {
                return Err("is empty: if it is one word, leave out --ends exclusive".into());
            }
            Ends::Inclusive if end == count && first < end => {
                return Err(format!("runs past the {count} words: if ends are exclusive, say --ends exclusive"));
            }
            _ if end < first => return Err("ends before it starts".into()),
            Ends::Exclusive => end - 1,
            Ends::Inclusive | Ends::Checked => end,
        };
        let word =
            |at: usize| self.word_of.map_or(Some(at), |map| map.get(at).copied()).filter(|&word| word < self.words);
        let words = word(first).zip(word(last)).filter(|(first, last)| first <= last);
        words.map(|(first, last)| Span::new(first, last)).ok_or_else(|| format!("runs past the {count} words"))
    }

    /// The object's text, with its spans in words and their ends inclusive.
    fn rewrite(&self, mut object: Object) -> String {
        for key in [CLUSTERS, PREDICTED] {
            let Some(Value::Array(clusters)) = object.get_mut(key) else { continue };
            clusters.retain_mut(|cluster| {
                let spans = cluster.as_array().into_iter().flatten().filter_map(|span| self.read(span).ok());
                *cluster = spans.map(|span| Value::from([span.first.0, span.last.0])).collect();
                flattened(cluster).next().is_some()
            });
        }
        Value::Object(object).to_string()
    }
}
