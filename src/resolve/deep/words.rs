//! The word vectors that describe a mention.

use crate::Result;
use crate::document::WordId;
use crate::features::Prepared;
use crate::learn::dense::{add_scaled, dot, normalise};
use crate::pretrained::vectors::{Vector, WIDTH, WordVectors};

/// What each of a mention's vectors is of.
pub(super) const SLOT_NAMES: [&str; 13] = [
    "head",
    "first",
    "last",
    "mean_mention",
    "governor",
    "preceding1",
    "preceding2",
    "following1",
    "following2",
    "mean_preceding",
    "mean_following",
    "mean_sentence",
    "mean_document",
];
/// How many words on each side are averaged.
const CONTEXT: usize = 5;
/// Of a longer mention, only so many words are averaged.
const MENTION_WORDS: usize = 50;
/// At full size, hundreds of these values drown the few features of a pair, and the network memorises words.
const OWN_SCALE: f32 = 0.15;
const CONTEXT_SCALE: f32 = OWN_SCALE / 2.0;

pub(super) struct MentionVectors {
    pub slots: [Vector; SLOT_NAMES.len()],
    /// The head's vector at unit length.
    direction: Vector,
}

impl MentionVectors {
    /// For each mention. Without `means`, the slots that average words are zero.
    pub fn of_all(prepared: &Prepared, vectors: &WordVectors, means: bool) -> Result<Vec<Self>> {
        let mean = |vectors: &[Vector]| mean(if means { vectors } else { &[] });
        let document = &prepared.document;
        let words = &vectors.of_words(document, 0..document.words.len())?;
        let of_document = mean(words);
        let of_sentences: Vec<_> = document.sentences.iter().map(|sentence| mean(&words[sentence.range()])).collect();
        let describe = |index: usize| {
            let mention = &prepared.mentions[index];
            let (own, sentence) = (mention.span.range(), document[mention.sentence].range());
            let before = &words[own.start.saturating_sub(CONTEXT).max(sentence.start).min(own.start)..own.start];
            let after = &words[own.end..(own.end + CONTEXT).min(sentence.end).max(own.end)];
            let word = |word: WordId| words[word.index()];
            let or_zeros = |vector: Option<&Vector>| vector.copied().unwrap_or_default();
            let governor = prepared.wordings()[index].governor;
            let own_words = [
                word(mention.head_word()),
                word(mention.span.first),
                word(mention.span.last),
                mean(&words[own.start..own.end.min(own.start + MENTION_WORDS)]),
            ];
            let context = [
                governor.map(word).unwrap_or_default(),
                or_zeros(before.last()),
                or_zeros(before.iter().nth_back(1)),
                or_zeros(after.first()),
                or_zeros(after.get(1)),
                mean(before),
                mean(after),
                of_sentences[mention.sentence.index()],
                of_document,
            ];
            let slots: [Vector; SLOT_NAMES.len()] =
                std::array::from_fn(|slot| match slot.checked_sub(own_words.len()) {
                    None => own_words[slot].map(|value| value * OWN_SCALE),
                    Some(slot) => context[slot].map(|value| value * CONTEXT_SCALE),
                });
            let mut direction = slots[0];
            normalise(&mut direction);
            Self { slots, direction }
        };
        Ok((0..prepared.len()).map(describe).collect())
    }

    /// The cosine between the heads.
    #[inline]
    pub fn similarity(&self, other: &Self) -> f32 {
        dot(&self.direction, &other.direction)
    }
}

fn mean(vectors: &[Vector]) -> Vector {
    let mut mean = [0.0; WIDTH];
    vectors.iter().for_each(|vector| add_scaled(&mut mean, vector, (vectors.len() as f32).recip()));
    mean
}
