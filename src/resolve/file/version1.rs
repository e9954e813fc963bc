//! The bodies of version 1 files, and how they become today's models.

use std::sync::Arc;

use serde::Deserialize;

use super::{Loaded, checked};
use crate::features::Items;
use crate::learn::boost::Forest;
use crate::resolve::boosted::{Boosted, Layout, Shortlister};
use crate::resolve::pairwise::entity_centric::PairModels;
use crate::resolve::pairwise::linear::LinearModel;
use crate::resolve::pairwise::merging::Stacked;
use crate::resolve::pairwise::scorer::Decoded;
use crate::resolve::pairwise::tree::PairTree;
use crate::resolve::rules::sieve::Sieve;
#[cfg(feature = "neural")]
use crate::{
    features::Side,
    pretrained::vectors::WordVectors,
    resolve::deep::{DeepModel, Features, Parameters},
    resolve::pairwise::atom::Atom,
};

/// A file names its variant by position.
#[derive(Deserialize)]
pub(super) enum Body {
    Sieve,
    /// The names that its columns had, the first two stages, the chosen items and the third.
    Boosted(#[expect(dead_code, reason = "postcard cannot skip a field")] Vec<String>, Arc<Shortlister>, Items, Forest),
    Tree(Decoded<PairTree>),
    Linear(Decoded<LinearModel>),
    EntityCentric(Box<Stacked<PairModels>>),
    #[cfg(feature = "neural")]
    Deep(Decoded<Deep>),
    #[cfg(feature = "neural")]
    DeepEntity(Stacked<Decoded<Deep>>),
}

impl Body {
    pub fn migrate(self) -> Loaded {
        match self {
            Self::Sieve => checked(Sieve),
            Self::Boosted(_, shortlister, chosen, ranker) => {
                let layout = Layout::reading([TRAITS, DETAILS, PAIR, ENTITY], chosen, Items::default());
                checked(Boosted { layout, shortlister, ranker })
            }
            Self::Tree(model) => checked(model),
            Self::Linear(model) => checked(model),
            Self::EntityCentric(model) => checked(*model),
            #[cfg(feature = "neural")]
            Self::Deep(model) => checked(model.try_map(Deep::migrate)?),
            #[cfg(feature = "neural")]
            Self::DeepEntity(model) => checked(model.try_map(|ranker| ranker.try_map(Deep::migrate))?),
        }
    }
}

/// Its second field has the values seen in training, each after the position of its property.
#[cfg(feature = "neural")]
#[derive(Deserialize)]
pub(super) struct Deep(Arc<WordVectors>, Vec<(u32, u32)>, Items, Parameters);

#[cfg(feature = "neural")]
impl Deep {
    fn migrate(self) -> Result<DeepModel, String> {
        let Self(vectors, values, items, parameters) = self;
        let named = |(position, value)| Ok((Atom::at(Side::Anaphor, position)?, value));
        let features =
            Features::with_values(&values.into_iter().map(named).collect::<Result<Vec<_>, String>>()?, items);
        Ok(DeepModel { vectors, features, parameters, mean_vectors: true })
    }
}

// What every `boosted` model of this version reads.
const TRAITS: &str = "
    type fine_type gender number animacy ner semantic_class tag_head relation role usage shape determiner possessive
    reflexive quoted length modifiers words_after_head place_in_sentence sentence_length sentence_number
    tag_sentence_end depth tag_prev1 tag_next1 tag_governor governor_relation same_heads_before same_heads_after
    kind_names_before same_texts_before";
const DETAILS: &str = "
    tag_first tag_last tag_prev2 tag_next2 capitalised name_words numerals has_owner descriptions is_acronym
    is_demonym names_a_speaker same_initials has_speaker has_copula has_preposition governor_has_clause
    governor_distance words_to_sentence_end last_dependent_inside first_dependent_after subtree_words_before
    subtree_words_after is_constituent is_whole_name longer_spans shorter_spans enclosing_mentions enclosing_type
    next_agreeing_pronoun previous_agreeing_mention same_texts_after same_cores_before same_cores_after
    previous_head_distance next_head_distance previous_core_distance next_core_distance previous_head_determiner
    next_head_determiner previous_head_same_form next_head_same_form next_head_new_words head_uses_before head_uses
    new_words lone_words name_uses";
const PAIR: &str = "
    sentence_distance word_distance paragraph_distance candidates_between agreeing_between agreeing_subjects_between
    same_heads_between same_cores_between same_types_between same_classes_between normalised_match match_up_to_head
    core_match normalised_head_match stem_match fine_type_match head_in_antecedent head_in_anaphor shared_words
    words_added words_dropped modifiers_added modifiers_dropped shared_names names_added names_dropped numerals_added
    owner_agreement acronym_of_content_words initials_match common_opening kind_agreement same_kinds_between demonym
    describes words_in_antecedent_sentence gender_agreement number_agreement animacy_agreement person_agreement
    class_agreement ner_agreement compatible_attributes_and_person nested_either_way co_arguments same_role
    governor_stem_match path_up path_down anaphor_branch antecedent_branch same_identified_speaker addressee_agreement
    participant_agreement turn_distance quotation_agreement names_speaker says_quotation";
const ENTITY: &str = "
    entity_size entity_share_of_largest entity_names entity_pronouns entity_subjects entity_pronoun entity_class
    entity_first_type entity_first_determiner entity_first_sentence entity_distance entity_recent_mentions
    entity_mentions_between entity_genders entity_numbers entity_animacies entity_classes entity_pronoun_match
    entity_participants entity_has_text entity_has_core entity_has_head entity_is_described entity_has_kind
    entity_words_added entity_names_added entity_encloses entity_has_co_argument entity_says_quotation owner_entities
    later_mentions later_names later_pronoun";
