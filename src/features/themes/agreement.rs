//! What kind of expression a mention is, what it says of its referent, and whether two mentions agree in that.

use super::Theme;
use crate::features::feature::features;
use crate::features::value::{Label, Match, Nearer, Value, Values};
use crate::lexicon::category;
use crate::mention::{Animacy, FineType, Gender, MentionType, NameType, Number, Person, Profile, Role};
use crate::mention::{SemanticClass, Usage};

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// The kind of expression
        "type", Types: MentionType = m.kind;
        /// The fine type: nominals are split by definiteness, and pronouns by citation form
        "fine_type", Types: FineType = m.fine_type;
        /// The type, with only pronouns split by citation form
        "type_or_pronoun", Phrase: TypeOrPronoun = TypeOrPronoun::of(&m);
        /// Gender
        "gender", Agreement: Gender = m.gender;
        /// Number
        "number", Agreement: Number = m.number;
        /// Animacy
        "animacy", Agreement: Animacy = m.animacy;
        /// Grammatical person
        "person", Agreement: Person = m.person;
        /// The type of the name that holds the head
        "ner", Semantics, needs Names: NameType = m.ner;
        /// What sort of thing is meant
        "semantic_class", Semantics: SemanticClass = m.class;
        /// Whether the phrase seems to refer, and if not, why not
        "usage", Semantics: Usage = m.usage;
        /// The entity type in the coreference annotation
        "gold_type", Gold: Label = Label::lower_case(m.gold.map_or("", |id| &m.document()[m.document()[id].entity_type]));
        /// How many mentions stand between it and the next agreeing third-person pronoun, among the next 16
        "next_agreeing_pronoun", Agreement: Option<usize> = (m.after().filter(|other| other.span.first > m.span.last))
            .position(|other| other.fine_type.is_third_person_pronoun() && other.agrees_with(&m));
        /// How many mentions stand between it and the last one that agrees with it, among the last 16
        "previous_agreeing_mention", Agreement: Option<usize> = m.before().position(|other| other.agrees_with(&m));
    },
    features! { pair of profiles |ana, ant, pair|
        /// The genders are compatible: they are equal, or one is unknown
        "compatible_gender", Agreement: bool = ana.gender.compatible(ant.gender);
        /// The numbers are compatible: they are equal, or one is unknown
        "compatible_number", Agreement: bool = ana.number.compatible(ant.number);
        /// The animacies are compatible: they are equal, or one is unknown
        "compatible_animacy", Agreement: bool = ana.animacy.compatible(ant.animacy);
        /// The two are compatible in gender, number and animacy
        "compatible_attributes", Thesis: bool = ana.agrees_with(ant);
        /// Gender, number, animacy and person are all compatible
        "compatible_attributes_and_person", Agreement: bool = agrees(ana, ant);
        /// How the genders compare
        "gender_agreement", Agreement: Match = Match::of(ana.gender, ant.gender);
        /// How the numbers compare
        "number_agreement", Agreement: Match = Match::of(ana.number, ant.number);
        /// How the animacies compare
        "animacy_agreement", Agreement: Match = Match::of(ana.animacy, ant.animacy);
        /// How the grammatical persons compare
        "person_agreement", Agreement: Match = Match::of(ana.person, ant.person);
        /// How the semantic classes compare
        "class_agreement", Agreement: Match = Match::of(ana.class, ant.class);
        /// How the types of name compare
        "ner_agreement", Agreement: Match = Match::of(ana.ner, ant.ner);
        /// The fine types are the same
        "fine_type_match", Agreement: bool = ana.fine_type == ant.fine_type;
        /// The number of nearer candidates that agree with the anaphor
        "agreeing_between", Rivals: Nearer = Nearer(agrees(ana, ant));
        /// The number of nearer candidates that agree with the anaphor and are subjects
        "agreeing_subjects_between", Rivals: Nearer = Nearer(ant.role == Role::Subject && agrees(ana, ant));
        /// The number of nearer candidates with the anaphor's fine type
        "same_types_between", Rivals: Nearer = Nearer(ana.fine_type == ant.fine_type);
        /// The number of nearer candidates that agree with the anaphor and have its semantic class
        "same_classes_between", Rivals: Nearer = Nearer(ana.class == ant.class && agrees(ana, ant));
    },
    features! { pair of wordings |ana, ant, pair|
        /// How the kinds compare. A kind, such as city or company, is finer than a semantic class
        "kind_agreement", Agreement: Match = Match::of(ana.kind, ant.kind);
        /// The number of nearer candidates of the anaphor's kind
        "same_kinds_between", Rivals: Nearer = Nearer(ana.kind.matches(ant.kind));
    },
    features! { mention |m|
        /// It is a bare description, such as "the company", and a name that fits it comes shortly before
        "follows_its_name", Agreement: bool = m.prepared.named()[m.index].is_some();
    },
    features! { pair of named |ana, ant, pair|
        /// The anaphor is a bare description, such as "the company", and the antecedent is the last name that fits it
        "nearest_fitting_name", Agreement: bool = *ana == Some(pair.ant.index as u32);
    },
    features! { pair of nearest |ana, ant, pair|
        /// The antecedent is the nearest compatible mention: the last that fits in gender, number and animacy
        "nearest_compatible", Nearest: bool = ana.compatible == Some(pair.ant.index as u32);
        /// The antecedent is the nearest compatible subject (nsubj and its subtypes)
        "nearest_compatible_subject", Nearest, needs Dependencies: bool = ana.subject == Some(pair.ant.index as u32);
        /// The antecedent is the nearest compatible direct object (obj)
        "nearest_compatible_object", Nearest, needs Dependencies: bool = ana.object == Some(pair.ant.index as u32);
        /// The antecedent is the nearest with the same head and compatible modifiers
        "nearest_head_match", Nearest: bool = ana.same_head == Some(pair.ant.index as u32);
        /// The antecedent is the nearest subject, with or without agreement
        "nearest_subject", Thesis, needs Dependencies: bool = ana.any_subject == Some(pair.ant.index as u32);
        /// The antecedent is the nearest object (obj or iobj), with or without agreement
        "nearest_object", Thesis, needs Dependencies: bool = ana.any_object == Some(pair.ant.index as u32);
    },
];

#[inline]
fn agrees(ana: &Profile, ant: &Profile) -> bool {
    ana.agrees_with(ant) && ana.person.compatible(ant.person)
}

category! {
    /// The mention types of Durrett and Klein 2013.
    enum TypeOrPronoun {
        Proper = "proper",
        Nominal = "nominal",
        Other = "other",
        I = "i",
        You = "you",
        He = "he",
        She = "she",
        It = "it",
        We = "we",
        They = "they",
        Demonstrative = "demonstrative",
        #[default]
        OtherPronoun = "other_pronoun",
    }
}

impl TypeOrPronoun {
    fn of(mention: &Profile) -> Self {
        match (mention.kind, mention.fine_type) {
            (MentionType::Pronominal, FineType::Other | FineType::Proper) => Self::OtherPronoun,
            (MentionType::Pronominal, pronoun) => Self::from_name(pronoun.name()).unwrap_or_default(),
            (other, _) => Self::from_name(other.name()).unwrap_or_default(),
        }
    }
}

impl Value<'_> for TypeOrPronoun {
    const VALUES: Values = Values::Closed(Self::NAMES);

    fn code(self) -> u32 {
        self as u32
    }
}
