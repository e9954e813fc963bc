//! Every feature, declared once. Columns, `--features`, the schemas and the reference page come from here.

use crate::document::Layer;
use crate::lexicon::category;
use crate::mention::{Animacy, FineType, Gender, MentionType, NameType, Number, Person, SemanticClass, Usage};

category! {
    /// Features that are chosen or left out together.
    pub(crate) enum Group {
        #[default]
        Types = "types",
        Agreement = "agreement",
        Semantics = "semantics",
        Dependencies = "dependencies",
        Tags = "tags",
        Discourse = "discourse",
        Strings = "strings",
        Compatibility = "compatibility",
        Nearest = "nearest",
        Distances = "distances",
        /// Word forms, which a learner would memorise.
        Words = "words",
        /// Attributes of the coreference annotation, which leak the label.
        Gold = "gold",
    }
}

impl Group {
    /// Whether the group is written without being asked for.
    pub fn is_default(self) -> bool {
        !matches!(self, Self::Words | Self::Gold)
    }
}

/// The values that a feature takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    /// False or true.
    Flag,
    /// A whole number.
    Count,
    /// One of these.
    Closed(&'static [&'static str]),
    /// One of the corpus's own labels.
    Labels,
    /// Words of the text.
    Words,
}

/// An entry of the catalogue.
#[derive(Debug)]
pub(crate) struct Feature {
    pub name: &'static str,
    pub group: Group,
    pub values: Values,
    /// Without this layer, the feature is null.
    pub needs: Option<Layer>,
    pub meaning: &'static str,
}

macro_rules! features {
    ($(#[$doc:meta])* $set:ident {
        $($variant:ident: $name:literal, $group:ident, $values:expr, $(needs $layer:ident,)? $meaning:literal;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $set {
            $(#[doc = $meaning] $variant,)*
        }

        impl $set {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn feature(self) -> &'static Feature {
                static ENTRIES: &[Feature] = &[$(Feature {
                    name: $name,
                    group: Group::$group,
                    values: $values,
                    needs: features!(@needs $($layer)?),
                    meaning: $meaning,
                }),*];
                &ENTRIES[self as usize]
            }
        }
    };
    (@needs) => { None };
    (@needs $layer:ident) => { Some(Layer::$layer) };
}

use Values::{Closed, Count, Labels, Words};

features! {
    /// A feature of one mention.
    Property {
        Text: "text", Words, Words, "The words, joined by spaces";
        HeadText: "head_text", Words, Words, "The head word";
        Type: "type", Types, Closed(MentionType::NAMES), "The kind of expression";
        FineType: "fine_type", Types, Closed(FineType::NAMES),
            "The type, with nominals split by definiteness and pronouns by citation form";
        Gender: "gender", Agreement, Closed(Gender::NAMES), "Gender";
        Number: "number", Agreement, Closed(Number::NAMES), "Number";
        Animacy: "animacy", Agreement, Closed(Animacy::NAMES), "Animacy";
        Person: "person", Agreement, Closed(Person::NAMES), "Grammatical person";
        Ner: "ner", Semantics, Closed(NameType::NAMES), needs Names, "The type of the name that holds the head";
        Deprel: "deprel", Dependencies, Labels, needs Dependencies, "The mention's relation to its governor";
        PosHead: "pos_head", Tags, Labels, needs Tags, "The tag of the head: XPOS, else UPOS";
        PosFirst: "pos_first", Tags, Labels, needs Tags, "The tag of the first word";
        PosLast: "pos_last", Tags, Labels, needs Tags, "The tag of the last word";
        PosPrev1: "pos_prev1", Tags, Labels, needs Tags, "The tag of the word before, or START outside the sentence";
        PosPrev2: "pos_prev2", Tags, Labels, needs Tags, "The tag two words before, or START";
        PosNext1: "pos_next1", Tags, Labels, needs Tags, "The tag of the word after, or END outside the sentence";
        PosNext2: "pos_next2", Tags, Labels, needs Tags, "The tag two words after, or END";
        SemanticClass: "semantic_class", Semantics, Closed(SemanticClass::NAMES), "What sort of thing is meant";
        Usage: "usage", Semantics, Closed(Usage::NAMES), "Whether the phrase seems to refer, and if not, why not";
        Quoted: "quoted", Discourse, Values::Flag, "It stands between quotation marks";
        FirstInSentence: "first_in_sentence", Discourse, Values::Flag, "No earlier mention starts in its sentence";
        GoldType: "gold_type", Gold, Labels, "The entity type in the coreference annotation";
    }
}

features! {
    /// A yes-or-no feature of a pair.
    Flag {
        ExactMatch: "exact_match", Strings, Values::Flag, "The words are the same, ignoring case";
        HeadMatch: "head_match", Strings, Values::Flag, "The heads are the same, ignoring case";
        StringContained: "string_contained", Strings, Values::Flag, "The words of one occur in a row in the other";
        HeadContained: "head_contained", Strings, Values::Flag, "The head of one is a word of the other";
        CompatibleGender: "compatible_gender", Compatibility, Values::Flag, "The genders are equal, or one is unknown";
        CompatibleNumber: "compatible_number", Compatibility, Values::Flag, "The numbers are equal, or one is unknown";
        CompatibleAnimacy: "compatible_animacy", Compatibility, Values::Flag,
            "The animacies are equal, or one is unknown";
        CompatibleModifiers: "compatible_modifiers", Compatibility, Values::Flag,
            "Every premodifier of the anaphor is a word of the antecedent";
        NearestCompatible: "nearest_compatible", Nearest, Values::Flag,
            "The last antecedent that is compatible in gender, number and animacy";
        NearestCompatibleSubject: "nearest_compatible_subject", Nearest, Values::Flag, needs Dependencies,
            "The last such antecedent that is a subject (nsubj and its subtypes)";
        NearestCompatibleObject: "nearest_compatible_object", Nearest, Values::Flag, needs Dependencies,
            "The last such antecedent that is a direct object (obj)";
        NearestHeadMatch: "nearest_head_match", Nearest, Values::Flag,
            "The last antecedent with the same head and compatible modifiers";
        StemMatch: "stem_match", Strings, Values::Flag, "The heads have the same English Snowball stem";
        Acronym: "acronym", Strings, Values::Flag, "One spells the initials of the other";
        Nested: "nested", Discourse, Values::Flag, "The anaphor lies inside the antecedent";
        SameSpeaker: "same_speaker", Discourse, Values::Flag,
            "One voice says both: a named speaker, a quoted person, or else the narrator";
    }
}

features! {
    /// How far apart the mentions of a pair are.
    Distance {
        Sentences: "sentence_distance", Distances, Count, "0 within a sentence, 1 for neighbouring sentences";
        Mentions: "mention_distance", Distances, Count, "anaphor − antecedent: 1 for neighbouring mentions";
    }
}
