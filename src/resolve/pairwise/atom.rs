//! One thing that a published system asks about a pair: a column of the registry, and how its values are coded.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::features::{Cell, Column, FeatureId, Side, Unit, Values};

/// The features of a mention that the published systems draw on. Version 1 files name them by these positions.
const PROPERTIES: &str = "
    type_or_pronoun type fine_type phrase_form head_form first_form last_form preceding_form following_form
    governor_form length fifth gender number animacy semantic_class ner relation role ancestry determiner tag_head
    tag_first tag_prev1 tag_next1 enclosed quoted shape usage document_genre";
/// The same for pairs.
pub(crate) const COMPARISONS: &str = "
    normalised_match core_match normalised_head_match refined_head_match content_words_contained head_in_content_words
    new_modifier alias appositive nested same_identified_speaker is_speaker same_governor gender_agreement
    number_agreement animacy_agreement class_agreement sentence_distance mention_distance word_distance";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Atom(pub Column);

#[derive(Serialize, Deserialize)]
enum Stored {
    AnaphorAt(u32),
    AntecedentAt(u32),
    PairAt(u32),
    /// Since version 2.
    Named(String),
}

/// How a feature's code becomes the number that these models know. Stored weights depend on it.
#[derive(Clone, Copy)]
pub(crate) enum Coding {
    Plain,
    /// No value is 0, and the others follow.
    Optional,
    /// Unknown, same, different.
    Agreement,
    /// How many of these the count has reached.
    Steps(&'static [u32]),
}

impl Atom {
    /// The atoms of these features: two for a mention's, else one.
    pub fn list(features: &str) -> Vec<Self> {
        FeatureId::list(features).into_iter().flat_map(Column::of).map(Self).collect()
    }

    /// The feature at a position of a version 1 file.
    pub(crate) fn at(side: Side, position: u32) -> Result<Self, String> {
        let name = if side == Side::Pair { COMPARISONS } else { PROPERTIES }.split_whitespace().nth(position as usize);
        Ok(Self(Column { side, feature: FeatureId::known(name.ok_or("a feature is unknown")?) }))
    }

    /// Whether its values are sizes rather than names.
    pub fn is_ordered(self) -> bool {
        self.feature.values == Values::Count
    }

    pub(crate) fn coding(feature: FeatureId) -> Coding {
        match (feature.values, feature.name) {
            (Values::Count, "length") => Coding::Steps(&[2, 3, 4, 5, 6, 8, 12, 20]),
            // These are 1 for neighbours.
            (Values::Count, "mention_distance" | "word_distance") => {
                Coding::Steps(&[2, 3, 4, 5, 6, 9, 17, 33, 65, 129])
            }
            (Values::Count, _) => Coding::Steps(&[1, 2, 3, 4, 5, 8, 16, 32, 64, 128]),
            (Values::Match, _) => Coding::Agreement,
            _ if feature.optional => Coding::Optional,
            _ => Coding::Plain,
        }
    }
}

impl Coding {
    const AGREEMENT: [u32; 3] = [2, 0, 1];

    #[inline]
    pub fn of(self, code: u32) -> u32 {
        match self {
            Self::Plain => code,
            Self::Optional => code.wrapping_add(1),
            Self::Agreement => Self::AGREEMENT[code as usize],
            Self::Steps(steps) => steps.iter().filter(|&&step| step <= code).count() as u32,
        }
    }

    /// What a number stands for, unless the feature's values are an open set.
    pub fn show(self, feature: FeatureId, number: u32) -> String {
        let code = match self {
            Self::Plain => number,
            Self::Optional => number.wrapping_sub(1),
            Self::Agreement => Self::AGREEMENT.iter().position(|&known| known == number).unwrap_or_default() as u32,
            Self::Steps(steps) => {
                let least = number.checked_sub(1).map_or(steps[0] - 1, |step| steps[step as usize]);
                return match steps.get(number as usize) {
                    None => format!("{least}+"),
                    Some(&next) if next == least + 1 => least.to_string(),
                    Some(&next) => format!("{least}-{}", next - 1),
                };
            }
        };
        if let Cell::Text(name) = feature.values.cell(code) { name.into() } else { "none".into() }
    }
}

impl Deref for Atom {
    type Target = Column;

    #[inline]
    fn deref(&self) -> &Column {
        &self.0
    }
}

impl From<Atom> for Stored {
    fn from(atom: Atom) -> Self {
        Self::Named(format!("{}{}", atom.side.prefix(), atom.feature.stored()))
    }
}

impl TryFrom<Stored> for Atom {
    type Error = String;

    fn try_from(stored: Stored) -> Result<Self, String> {
        let is_atom = |column: &Column| column.feature.is_for_models() && column.feature.unit() != Unit::Entity;
        match stored {
            Stored::AnaphorAt(position) => Self::at(Side::Anaphor, position),
            Stored::AntecedentAt(position) => Self::at(Side::Antecedent, position),
            Stored::PairAt(position) => Self::at(Side::Pair, position),
            Stored::Named(name) => Column::named(&name).filter(is_atom).map(Self).ok_or(name),
        }
    }
}
