//! A transformer's tokenizer, for text that is already split into words.

use serde_json::Value;
use smallvec::SmallVec;
use tokenizers::{Model, NormalizedString, Normalizer, Tokenizer};

/// With whether it marks the start of every text as that of a word, as SentencePiece does.
pub(super) struct Pieces(Tokenizer, bool);

impl Pieces {
    pub fn new(json: &str) -> Result<Self, String> {
        let mut tokenizer = Tokenizer::from_bytes(json).map_err(|error| format!("not a tokenizer: {error}"))?;
        tokenizer.with_padding(None).with_truncation(None).map_err(|error| error.to_string())?;
        // A `</s>` in the user's text is text.
        tokenizer.set_encode_special_tokens(true);
        let steps = tokenizer.get_pre_tokenizer().and_then(|steps| serde_json::to_string(steps).ok());
        Ok(Self(tokenizer, steps.is_some_and(|steps| steps.contains("\"Metaspace\""))))
    }

    pub fn of(&self, word: &str) -> SmallVec<[u32; 4]> {
        self.0.encode_fast(word, false).map(|pieces| pieces.get_ids().into()).unwrap_or_default()
    }

    /// The same for a word with no space before it.
    pub fn of_joined(&self, word: &str) -> SmallVec<[u32; 4]> {
        let unmarked = || {
            let mut text = NormalizedString::from(word);
            self.0.get_normalizer().map_or(Ok(()), |normalizer| normalizer.normalize(&mut text)).ok()?;
            Some(self.0.get_model().tokenize(text.get().trim()).ok()?.iter().map(|piece| piece.id).collect())
        };
        self.1.then(unmarked).flatten().unwrap_or_else(|| self.of(word))
    }

    /// The special pieces that open a text, and those that close it.
    pub fn frame(&self) -> [Vec<u32>; 2] {
        let Ok(framed) = self.0.encode_fast("a", true) else { return Default::default() };
        let (ids, marks) = (framed.get_ids(), framed.get_special_tokens_mask());
        let opening = marks.iter().take_while(|&&mark| mark == 1).count();
        let closing = marks[opening..].iter().rev().take_while(|&&mark| mark == 1).count();
        [ids[..opening].into(), ids[ids.len() - closing..].into()]
    }

    /// One more than the highest number of a piece.
    pub fn count(&self) -> usize {
        self.0.get_vocab(true).into_values().max().map_or(0, |highest| highest as usize + 1)
    }
}

/// The same tokenizer, but putting a space before each word. A byte-level one has other pieces without it.
pub(super) fn with_leading_space(json: String) -> String {
    fn set(step: &mut Value) -> bool {
        if step["type"] == "ByteLevel" {
            step["add_prefix_space"] = true.into();
            return true;
        }
        step.get_mut("pretokenizers").and_then(Value::as_array_mut).is_some_and(|steps| steps.iter_mut().any(set))
    }
    let Ok(mut tokenizer) = serde_json::from_str::<Value>(&json) else { return json };
    if tokenizer.get_mut("pre_tokenizer").is_some_and(set) { tokenizer.to_string() } else { json }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentencepiece_marks_no_space_before_a_joined_word() {
        let pieces = [("<unk>", 0), ("▁", -3), ("▁keys", -1), (".", -1)];
        let json = serde_json::json!({
            "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": true},
            "model": {"type": "Unigram", "unk_id": 0, "vocab": pieces},
        });
        let tokenizer = Pieces::new(&json.to_string()).unwrap();
        assert_eq!(tokenizer.of(" keys")[..], [2]);
        assert_eq!(tokenizer.of(".")[..], [1, 3]);
        assert_eq!(tokenizer.of_joined(".")[..], [3]);
    }
}
