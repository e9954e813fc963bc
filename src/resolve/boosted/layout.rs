//! The columns of each stage's rows: features of the registry, what the model has learned itself, and the user's.
//!
//! | stage | row |
//! |---|---|
//! | mentions | traits, details, [`MENTION_RATES`], two rates for each rated feature, the user's mention columns |
//! | pairs | pair features, [`PAIR_OWN`], a rate for each rated pair, the user's pair columns, then for each side: traits, [`CHANCES`], the user's |
//! | entities | the pair's row, [`OPINIONS`], entity features, [`DEMANDS`], a flag for each chosen item |

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::cell;
use crate::features::{Column, FeatureId, Items, Side, Unit, Values};
use crate::learn::boost::Scale;
use crate::resolve::training::added::MOST_VALUES;

/// What the rankers see of the anaphor and of the antecedent.
const TRAITS: &str = "
    type fine_type gender number animacy ner semantic_class tag_head relation role usage shape determiner possessive
    reflexive quoted length modifiers words_after_head place_in_sentence sentence_length sentence_number
    tag_sentence_end depth tag_prev1 tag_next1 tag_governor governor_relation same_heads_before same_heads_after
    kind_names_before same_texts_before name_uses enclosing_type has_preposition bracketed disjoint verb_subject
    follows_its_name";
/// What only the mention scorers see.
const DETAILS: &str = "
    tag_first tag_last tag_prev2 tag_next2 capitalised name_words numerals has_owner descriptions is_acronym
    is_demonym names_a_speaker same_initials has_speaker has_copula governor_has_clause governor_distance
    words_to_sentence_end last_dependent_inside first_dependent_after subtree_words_before subtree_words_after
    is_constituent is_whole_name longer_spans shorter_spans enclosing_mentions next_agreeing_pronoun
    previous_agreeing_mention same_texts_after same_cores_before same_cores_after previous_head_distance
    next_head_distance previous_core_distance next_core_distance previous_head_determiner next_head_determiner
    previous_head_same_form next_head_same_form next_head_new_words head_uses_before head_uses new_words lone_words";
const PAIR: &str = "
    sentence_distance word_distance paragraph_distance candidates_between agreeing_between agreeing_subjects_between
    same_heads_between same_cores_between same_types_between same_classes_between normalised_match match_up_to_head
    core_match normalised_head_match stem_match fine_type_match head_in_antecedent head_in_anaphor shared_words
    words_added words_dropped modifiers_added modifiers_dropped shared_names names_added names_dropped numerals_added
    owner_agreement acronym_of_content_words initials_match common_opening kind_agreement same_kinds_between demonym
    describes words_in_antecedent_sentence gender_agreement number_agreement animacy_agreement person_agreement
    class_agreement ner_agreement compatible_attributes_and_person nested_either_way co_arguments same_role
    governor_stem_match path_up path_down anaphor_branch antecedent_branch same_identified_speaker addressee_agreement
    participant_agreement turn_distance quotation_agreement names_speaker says_quotation subject_link
    nearest_fitting_name";
const ENTITY: &str = "
    entity_size entity_share_of_largest entity_names entity_pronouns entity_subjects entity_pronoun entity_class
    entity_first_type entity_first_determiner entity_first_sentence entity_distance entity_recent_mentions
    entity_mentions_between entity_genders entity_numbers entity_animacies entity_classes entity_pronoun_match
    entity_participants entity_has_text entity_has_core entity_has_head entity_is_described entity_has_kind
    entity_words_added entity_names_added entity_encloses entity_has_co_argument entity_says_quotation owner_entities
    later_mentions later_names later_pronoun";

/// What a model for English reads as well, stage by stage.
const ENGLISH_TRAITS: &str = "firm_gender is_personal_name takes_they name_bearers bearer_uses";
const ENGLISH_PAIR: &str = "
    firm_gender_agreement bearer_agreement same_genders_between agreeing_in_voice_between subjects_in_voice_between
    inside_subject commanding_subject main_subjects_between";
const ENGLISH_ENTITY: &str = "entity_salience entity_last_role entity_mentions_in_voice";

/// What a model for another language than English reads as well, stage by stage.
const UNIVERSAL_TRAITS: &str = "
    person word_class case pronoun_type letters clause_relation clause_depth has_relative_clause has_apposition
    capitalised has_preposition";
const UNIVERSAL_DETAILS: &str = "morphemes relative_pronouns governor_uses";
const UNIVERSAL_PAIR: &str = "
    head_match exact_match appositive depends_on root_stem_match letter_similarity spelled_in_antecedent
    spelled_in_anaphor common_ending previous_word_agreement next_word_agreement in_relative_clause commanding_subject
    subjects_between main_subjects_between names_between";
/// Such a model has no word lists, and learns from rates what they would say.
const UNIVERSAL_RATED: &str = "marking signature lemma_ending determiner_lemma";
const UNIVERSAL_RATED_PAIRS: [[&str; 2]; 4] = [
    ["signature", "signature"],
    ["signature", "marking"],
    ["marking", "marking"],
    ["determiner_lemma", "determiner_lemma"],
];

/// The names of values that come from the model's own rates and earlier stages.
type Own<const N: usize> = [&'static str; N];

pub(super) const MENTION_RATES: Own<9> = [
    "head_rate",
    "phrase_rate",
    "governor_rate",
    "previous_word_rate",
    "next_word_rate",
    "next_words_rate",
    "modifier_rate",
    "anaphoric_head_rate",
    "anaphoric_governor_rate",
];
pub(super) const CHANCES: Own<2> = ["chance_in_chain", "chance_anaphoric"];
pub(super) const PAIR_OWN: Own<4> = ["sieve_joins", "heads_rate", "head_and_class_rate", "context_rate"];
pub(super) const OPINIONS: Own<5> =
    ["first_probability", "first_rank", "first_none", "first_entity_probability", "first_rival_probability"];
pub(super) const DEMANDS: Own<3> = ["ana_demand", "ant_demand", "ant_none"];

/// What a model reads.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub traits: Vec<FeatureId>,
    pub details: Vec<FeatureId>,
    pub pair: Vec<FeatureId>,
    pub entity: Vec<FeatureId>,
    /// Features of mentions with too many values for a tree, which sees each value's rates in the training data.
    pub rated: Vec<FeatureId>,
    /// The same for a feature of the anaphor together with one of the antecedent.
    pub rated_pairs: Vec<[FeatureId; 2]>,
    /// The values of the user's columns. A cell counts up to the last of its column's that holds.
    pub own: Items,
    /// What `--features` and `--patterns` add.
    pub chosen: Items,
    #[serde(skip)]
    pair_row: OnceLock<PairRow>,
}

/// Where each section of a pair's row lies.
#[derive(Clone)]
pub(super) struct PairRow {
    pub features: Range<usize>,
    pub own: Range<usize>,
    pub rated: Range<usize>,
    pub users: Range<usize>,
    pub anaphor: Range<usize>,
    pub antecedent: Range<usize>,
    pub width: usize,
}

/// A column of a stage.
pub(super) struct Named {
    pub name: String,
    pub scale: Scale,
    pub label: Box<dyn Fn(u8) -> String>,
}

impl Layout {
    pub fn new(chosen: Items, own: Items) -> Self {
        Self::reading([TRAITS, DETAILS, PAIR, ENTITY], chosen, own)
    }

    /// With these traits, details, pair features and entity features.
    pub fn reading(features: [&str; 4], chosen: Items, own: Items) -> Self {
        let [traits, details, pair, entity] = features.map(FeatureId::list);
        let (rated, rated_pairs, pair_row) = Default::default();
        Self { traits, details, pair, entity, rated, rated_pairs, own, chosen, pair_row }
    }

    /// With what a model for English reads as well.
    pub fn english(mut self) -> Self {
        self.traits.extend(FeatureId::list(ENGLISH_TRAITS));
        self.pair.extend(FeatureId::list(ENGLISH_PAIR));
        self.entity.extend(FeatureId::list(ENGLISH_ENTITY));
        self
    }

    /// With what a model for another language than English reads as well.
    pub fn universal(mut self) -> Self {
        let lists = [
            (&mut self.traits, UNIVERSAL_TRAITS),
            (&mut self.details, UNIVERSAL_DETAILS),
            (&mut self.pair, UNIVERSAL_PAIR),
            (&mut self.rated, UNIVERSAL_RATED),
        ];
        for (list, names) in lists {
            let more = FeatureId::list(names);
            list.retain(|id| !more.contains(id));
            list.extend(more);
        }
        self.details.retain(|id| !self.traits.contains(id));
        self.rated_pairs.extend(UNIVERSAL_RATED_PAIRS.map(|pair| pair.map(FeatureId::known)));
        self
    }

    fn all_rated(&self) -> impl Iterator<Item = &FeatureId> {
        self.rated.iter().chain(self.rated_pairs.iter().flatten())
    }

    pub fn check(&self) -> Result<(), String> {
        let lists = [
            (&self.traits, Unit::Mention),
            (&self.details, Unit::Mention),
            (&self.pair, Unit::Pair),
            (&self.entity, Unit::Entity),
        ];
        let fit = lists.iter().all(|(list, unit)| list.iter().all(|id| id.unit() == *unit && cell::fits(id.values)));
        let few = self.own.columns().all(|(.., ids)| ids.len() <= MOST_VALUES);
        if fit && few && self.all_rated().all(|id| id.unit() == Unit::Mention) {
            Ok(())
        } else {
            Err("a feature does not suit its stage".into())
        }
    }

    /// The features of the registry, as columns of the pair table.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let read = [&self.traits, &self.details, &self.pair, &self.entity].into_iter().flatten();
        read.chain(self.all_rated()).flat_map(|&id| Column::of(id))
    }

    pub(super) fn mention_columns(&self) -> Vec<Named> {
        let ours = registered(&self.traits).chain(registered(&self.details)).chain(own(&MENTION_RATES));
        let rated = self.rated.iter().flat_map(|id| [format!("{id}_rate"), format!("anaphoric_{id}_rate")]);
        prefixed("mention_", ours.chain(rated.map(|name| named(name, Values::Share))).chain(self.users(Side::Anaphor)))
            .collect()
    }

    fn pair_sections(&self) -> [Vec<Named>; 6] {
        let side = |side: Side| {
            prefixed(side.prefix(), registered(&self.traits).chain(own(&CHANCES)).chain(self.users(Side::Anaphor)))
        };
        let rated = self.rated_pairs.iter().map(|[ana, ant]| named(format!("{ana}_and_{ant}_rate"), Values::Share));
        [
            registered(&self.pair).collect(),
            own(&PAIR_OWN).collect(),
            rated.collect(),
            self.users(Side::Pair).collect(),
            side(Side::Anaphor).collect(),
            side(Side::Antecedent).collect(),
        ]
    }

    pub(super) fn pair_columns(&self) -> Vec<Named> {
        self.pair_sections().into_iter().flatten().collect()
    }

    pub(super) fn pair_row(&self) -> &PairRow {
        self.pair_row.get_or_init(|| {
            let mut width = 0;
            let [features, own, rated, users, anaphor, antecedent] = self.pair_sections().map(|section| {
                width += section.len();
                width - section.len()..width
            });
            PairRow { features, own, rated, users, anaphor, antecedent, width }
        })
    }

    pub(super) fn entity_columns(&self) -> Vec<Named> {
        let flags = self.chosen.names().map(|name| named(format!("[{name}]"), Values::Flag));
        let of_entities = own(&OPINIONS).chain(registered(&self.entity)).chain(own(&DEMANDS));
        self.pair_columns().into_iter().chain(of_entities).chain(flags).collect()
    }

    /// The user's columns about pairs, or with [`Side::Anaphor`] about mentions.
    fn users(&self, side: Side) -> impl Iterator<Item = Named> {
        self.own.columns().filter(move |(of, ..)| *of == side).map(|(_, input, ids)| {
            let value = |id| self.own.name(id).split_once('=').map_or("", |(_, value)| value).to_owned();
            let values: Vec<String> = ["unknown".into()].into_iter().chain(ids.into_iter().map(value)).collect();
            let scale =
                if values[1..].iter().all(|value| value.ends_with(",inf)")) { Scale::Ordered } else { Scale::Category };
            Named { name: input.to_string(), scale, label: Box::new(move |cell| values[usize::from(cell)].clone()) }
        })
    }
}

fn named(name: String, values: Values) -> Named {
    Named { name, scale: cell::scale(values), label: Box::new(move |cell| cell::label(values, cell)) }
}

fn registered(features: &[FeatureId]) -> impl Iterator<Item = Named> {
    features.iter().map(|feature| named(feature.to_string(), feature.values))
}

fn own(names: &[&'static str]) -> impl Iterator<Item = Named> {
    names.iter().map(|&name| match name {
        "sieve_joins" => named(name.into(), Values::Flag),
        "first_rank" => named(name.into(), Values::Count),
        _ => named(name.into(), Values::Share),
    })
}

fn prefixed(prefix: &'static str, columns: impl Iterator<Item = Named>) -> impl Iterator<Item = Named> {
    columns.map(move |column| Named { name: format!("{prefix}{}", column.name), ..column })
}

pub(super) fn scales(columns: &[Named]) -> Vec<Scale> {
    columns.iter().map(|column| column.scale).collect()
}

/// Turns the items that hold into the cells of the user's columns on one side.
pub(super) struct UserCells {
    pub width: usize,
    /// By item, its column and its cell.
    places: Vec<(usize, u8)>,
}

impl UserCells {
    pub fn new(own: &Items, side: Side) -> Self {
        let mut cells = Self { width: 0, places: vec![(0, 0); own.len()] };
        for (.., ids) in own.columns().filter(|(of, ..)| *of == side) {
            ids.into_iter().zip(1..).for_each(|(id, cell)| cells.places[id as usize] = (cells.width, cell));
            cells.width += 1;
        }
        cells
    }

    /// `cells` start as 0, which is unknown.
    #[inline]
    pub fn write(&self, items: &[u32], cells: &mut [u8]) {
        items.iter().map(|&id| self.places[id as usize]).for_each(|(column, cell)| cells[column] = cell);
    }
}
