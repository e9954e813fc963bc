//! The pronouns whose gender the encoder is not told.
//!
//! An encoder has learned that *she* is rather the nurse and *he* the doctor. Between nouns that have no gender, that
//! stereotype is all that a pronoun's gender can add. So the encoder reads such a pronoun as halfway between the two.

use crate::document::{Document, WordId};
use crate::features::Prepared;
use crate::mention::{FineType, Gender, MentionType};
use crate::perturb;
use crate::resolve::boosted::Shortlist;

/// The share of a pronoun's probability that the trees must give to antecedents without a gender.
const LEAST_SHARE: f32 = 0.5;

/// In order, each with the pronoun of the other gender. `text` has the words that the encoder reads.
pub(super) fn pronouns(prepared: &Prepared, text: &Document, shortlists: &[Shortlist]) -> Vec<(WordId, String)> {
    let (mut is_open, mut pronouns) = (vec![false; prepared.len()], Vec::new());
    for (mention, Shortlist { choices, .. }) in prepared.sites().zip(shortlists) {
        is_open[mention.index] = if matches!(mention.fine_type, FineType::He | FineType::She) {
            let open = choices.iter().filter(|choice| is_open[choice.antecedent]);
            let all: f32 = choices.iter().map(|choice| choice.probability).sum();
            let is_open = open.map(|choice| choice.probability).sum::<f32>() > LEAST_SHARE * all;
            let word = Some(mention.head_word()).filter(|_| is_open);
            pronouns.extend(word.and_then(|word| Some((word, perturb::other_pronoun(text, word)?))));
            is_open
        } else {
            mention.kind == MentionType::Nominal && prepared.genders()[mention.index] == Gender::Unknown
        };
    }
    pronouns.sort();
    pronouns.dedup();
    pronouns
}
