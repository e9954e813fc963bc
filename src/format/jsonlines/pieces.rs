//! Turns an object that counts word pieces into one that counts words.

use serde_json::Value;

use super::{Object, flattened};

const SPECIAL: [&str; 6] = ["[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>"];
/// The keys that count pieces. They move under `word_pieces`, so that a copy loses nothing.
const BY_PIECE: [&str; 4] = ["sentences", "speakers", "sentence_map", "subtoken_map"];

#[derive(Default)]
struct Joined {
    form: String,
    sentence: u64,
    speaker: Value,
}

/// Joins the pieces, and returns the word of each.
pub(super) fn join(object: &mut Object) -> Result<Vec<usize>, String> {
    let pieces: Object = BY_PIECE.iter().filter_map(|&key| object.shift_remove_entry(key)).collect();
    let list = |key: &str| pieces.get(key).into_iter().flat_map(flattened);
    let count = list("sentences").count();
    let map: Option<Vec<usize>> = list("subtoken_map").map(|word| usize::try_from(word.as_u64()?).ok()).collect();
    let map = map.ok_or("`subtoken_map` must be a list of word numbers")?;
    if map.len() != count {
        return Err(format!("`subtoken_map` has {} entries for {count} word pieces", map.len()));
    }
    let segments = pieces.get("sentences").and_then(Value::as_array).into_iter().flatten().zip(0..);
    let segment_of = segments.flat_map(|(segment, number)| flattened(segment).map(move |_| number));
    let (mut sentences, mut speakers) = (list("sentence_map"), list("speakers"));
    let mut words: Vec<Joined> = Vec::new();
    for ((piece, &word), segment) in list("sentences").zip(&map).zip(segment_of) {
        let sentence = sentences.next().and_then(Value::as_u64).unwrap_or(segment);
        let speaker = speakers.next().cloned().unwrap_or("-".into());
        let piece = piece.as_str().ok_or("`sentences` must be lists of strings")?;
        if SPECIAL.contains(&piece) {
            continue;
        }
        if word + 1 < words.len() || word >= count {
            return Err(format!("`subtoken_map` jumps to word {word} after {} words", words.len()));
        }
        // A tokenizer may leave a word with no piece; it keeps its place.
        words.resize_with(word + 1, || Joined { form: String::new(), sentence, speaker: speaker.clone() });
        let form = &mut words[word].form;
        let continued = piece.strip_prefix("##").filter(|_| !form.is_empty());
        form.push_str(continued.unwrap_or(piece.trim_start_matches(['▁', 'Ġ'])));
    }
    // Some preprocessors also keep the words as they were before the tokenizer changed them.
    if let Some(originals) = object.get("tokens").filter(|tokens| flattened(tokens).count() == words.len()) {
        for (word, original) in words.iter_mut().zip(flattened(originals)) {
            word.form = original.as_str().unwrap_or(&word.form).into();
        }
    }
    let by_sentence = |value: fn(&Joined) -> Value| -> Value {
        words
            .chunk_by(|a, b| a.sentence == b.sentence)
            .map(|words| words.iter().map(value).collect::<Value>())
            .collect()
    };
    object.insert("sentences".into(), by_sentence(|word| word.form.as_str().into()));
    object.insert("speakers".into(), by_sentence(|word| word.speaker.clone()));
    drop((sentences, speakers));
    object.insert("word_pieces".into(), pieces.into());
    Ok(map)
}
