//! The columns of the mention and pair tables: those that identify a row, then the catalogue's.

use super::batch::{Field, Kind};
use crate::features::{Feature, Group, PairColumn, Property, Values};

/// A column of the mention table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MentionField {
    Document,
    Genre,
    Mention,
    Entity,
    Sentence,
    Start,
    End,
    Head,
    MinSpan,
    Property(Property),
}

/// A column of the pair table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PairField {
    Document,
    Genre,
    Anaphor,
    Antecedent,
    Coreferent,
    Feature(PairColumn),
}

/// What the schemas and the reference page say of a column.
pub(crate) struct Description {
    pub field: Field,
    pub meaning: &'static str,
    /// Its entry in the catalogue, unless it identifies a row.
    pub feature: Option<&'static Feature>,
}

impl Description {
    fn key(name: &str, kind: Kind, meaning: &'static str) -> Self {
        Self { field: Field { name: name.into(), kind }, meaning, feature: None }
    }

    fn feature(name: String, feature: &'static Feature) -> Self {
        Self { field: Field { name, kind: kind_of(feature) }, meaning: feature.meaning, feature: Some(feature) }
    }
}

pub(super) fn kind_of(feature: &Feature) -> Kind {
    match feature.values {
        Values::Flag => Kind::Flag,
        Values::Count => Kind::Int32,
        Values::Closed(_) => Kind::Category8,
        Values::Labels => Kind::Category16,
        Values::Words => Kind::Text,
    }
}

impl MentionField {
    /// Every column; of the gold attributes, only those among `chosen`.
    pub fn all(chosen: &[PairColumn]) -> Vec<Self> {
        let (text, head_text) = (Self::Property(Property::Text), Self::Property(Property::HeadText));
        let mut fields = vec![Self::Document, Self::Genre, Self::Mention, Self::Entity, Self::Sentence];
        fields.extend([Self::Start, Self::End, text, Self::Head, head_text, Self::MinSpan]);
        let is_written = |property: &Property| match property.feature().group {
            Group::Words => false,
            Group::Gold => chosen.contains(&PairColumn::Anaphor(*property)),
            _ => true,
        };
        fields.extend(Property::ALL.iter().copied().filter(is_written).map(Self::Property));
        fields
    }

    pub fn describe(self) -> Description {
        let position = |name, meaning| Description::key(name, Kind::Int32, meaning);
        match self {
            Self::Document => {
                Description::key("document", Kind::Category32, "The name, with `_N` for a part N above 0")
            }
            Self::Genre => Description::key("genre", Kind::Category16, "The document's genre"),
            Self::Mention => position("mention", "The row within the document, from 0"),
            Self::Entity => position("entity", "The gold entity, numbered from 0 within the document; null if none"),
            Self::Sentence => position("sentence", "The sentence that it starts in, from 0"),
            Self::Start => position("start", "The first word's position; for a zero, that of the word beside it"),
            Self::End => position("end", "The last word's position"),
            Self::Head => position("head", "The head's position"),
            Self::MinSpan => Description::key("min_span", Kind::Text, "The words that `score --match min` compares"),
            Self::Property(property) => Description::feature(property.feature().name.into(), property.feature()),
        }
    }
}

impl PairField {
    pub fn all(chosen: &[PairColumn]) -> Vec<Self> {
        let keys = [Self::Document, Self::Genre, Self::Anaphor, Self::Antecedent, Self::Coreferent];
        keys.into_iter().chain(chosen.iter().copied().map(Self::Feature)).collect()
    }

    pub fn describe(self) -> Description {
        match self {
            Self::Document => MentionField::Document.describe(),
            Self::Genre => MentionField::Genre.describe(),
            Self::Anaphor => Description::key("anaphor", Kind::Int32, "The later mention; joins to `mention`"),
            Self::Antecedent => Description::key("antecedent", Kind::Int32, "The earlier mention; joins to `mention`"),
            Self::Coreferent => Description::key("coreferent", Kind::Flag, "Both have the same gold entity"),
            Self::Feature(column) => Description::feature(column.to_string(), column.feature()),
        }
    }
}
