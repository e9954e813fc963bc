//! The rules in order, and those of them that compare words.

use super::pair::{Pair, Side};
use super::pronouns;
use crate::features::Site;
use crate::mention::{Determiner, MentionType, NameType, Shape};

pub(super) struct Rule {
    pub name: &'static str,
    pub scope: Scope,
    pub applies: fn(&Pair) -> bool,
}

/// The anaphors that a rule is tried on. Apart from `Any`, only the first mention of an entity.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Any,
    /// Those whose form can point back. These and names are not tried against pronouns.
    Definites,
    Names,
    Pronouns,
}

impl Scope {
    pub fn holds(self, anaphor: Site) -> bool {
        use Determiner::{Genitive, PossessivePronoun, That, The, This};
        match (self, anaphor.kind) {
            (Self::Any, _) | (Self::Pronouns, MentionType::Pronominal) => true,
            (Self::Pronouns, _) | (_, MentionType::Pronominal) => false,
            (_, MentionType::Proper) => true,
            (Self::Names, _) => false,
            // An indefinite or bare noun phrase brings in something new, or a kind.
            (Self::Definites, _) => {
                matches!(anaphor.wording().determiner, The | This | That | PossessivePronoun | Genitive)
            }
        }
    }
}

pub(super) const RULES: [Rule; 13] = [
    Rule { name: "same speaker", scope: Scope::Pronouns, applies: pronouns::same_speaker },
    Rule { name: "named speaker", scope: Scope::Any, applies: pronouns::named_speaker },
    Rule { name: "reflexive", scope: Scope::Pronouns, applies: pronouns::reflexive },
    Rule { name: "exact match", scope: Scope::Definites, applies: exact_match },
    Rule { name: "relaxed string match", scope: Scope::Definites, applies: relaxed_string_match },
    Rule { name: "acronym", scope: Scope::Names, applies: acronym },
    Rule { name: "demonym", scope: Scope::Names, applies: demonym },
    Rule { name: "strict head match", scope: Scope::Definites, applies: strict_head_match },
    Rule { name: "head match with word inclusion", scope: Scope::Definites, applies: head_match_with_word_inclusion },
    Rule { name: "head match with compatible modifiers", scope: Scope::Definites, applies: head_match_with_modifiers },
    Rule { name: "proper head match", scope: Scope::Names, applies: proper_head_match },
    Rule { name: "relaxed head match", scope: Scope::Names, applies: relaxed_head_match },
    Rule { name: "pronoun", scope: Scope::Pronouns, applies: pronouns::agreeing },
];

impl Pair<'_> {
    /// Whether the anaphor could repeat the antecedent in other or fewer words.
    fn can_restate(&self) -> bool {
        let is_list = |side: &Side| side.profile.shape == Shape::Coordination;
        is_list(&self.anaphor) == is_list(&self.antecedent)
    }

    fn heads_match(&self) -> bool {
        self.antecedent.entity.heads.contains(self.anaphor.wording.head) && self.can_restate()
    }

    fn words_included(&self) -> bool {
        self.anaphor.entity.words.is_subset(&self.antecedent.entity.words)
    }

    fn modifiers_compatible(&self) -> bool {
        let (ours, theirs) = (self.anaphor.wording, self.antecedent.wording);
        ours.head == theirs.head && ours.modifiers.missing_from(&theirs.content) == 0
    }

    /// *His house* is not *her house*, nor is *the mayor of Leeds* *the mayor of York*.
    fn owners_differ(&self) -> bool {
        let (ours, theirs) = (self.anaphor.wording.owner, self.antecedent.wording.owner);
        ours.is_some() && theirs.is_some() && ours != theirs
    }
}

fn exact_match(pair: &Pair) -> bool {
    let Pair { anaphor, antecedent, .. } = pair;
    anaphor.wording.text.matches(antecedent.wording.text)
}

fn relaxed_string_match(pair: &Pair) -> bool {
    let (ours, theirs) = (pair.anaphor.wording, pair.antecedent.wording);
    // The anaphor may drop what follows the head, or add to a bare antecedent anything but another owner.
    let tails_fit = ours.text == ours.up_to_head || theirs.text == theirs.up_to_head && ours.owner == theirs.owner;
    ours.up_to_head.matches(theirs.up_to_head) && tails_fit && pair.can_restate()
}

fn acronym(pair: &Pair) -> bool {
    pair.anaphor.wording.abbreviates(pair.antecedent.wording) && pair.antecedent.is_name()
}

fn demonym(pair: &Pair) -> bool {
    pair.anaphor.wording.is_demonym_of(pair.antecedent.wording) && pair.antecedent.is_name()
}

fn strict_head_match(pair: &Pair) -> bool {
    pair.heads_match() && pair.words_included() && pair.modifiers_compatible() && !pair.owners_differ()
}

fn head_match_with_word_inclusion(pair: &Pair) -> bool {
    pair.heads_match() && pair.words_included() && !pair.owners_differ()
}

fn head_match_with_modifiers(pair: &Pair) -> bool {
    let (ours, theirs) = (pair.anaphor.wording, pair.antecedent.wording);
    pair.heads_match()
        && pair.modifiers_compatible()
        && (ours.owner == theirs.owner || !ours.owner.is_some())
        && (!ours.modifiers.is_empty() || pair.anaphor.is_name())
        && ours.numbers.missing_from(&theirs.numbers) == 0
}

fn proper_head_match(pair: &Pair) -> bool {
    let (ours, theirs) = (pair.anaphor.wording, pair.antecedent.wording);
    let is_place = |side: &Side| side.profile.ner == NameType::Place;
    let (we_add, they_add) = (ours.names.missing_from(&theirs.names) > 0, theirs.names.missing_from(&ours.names) > 0);
    // A word added to a place's name makes another place: *Virginia*, *West Virginia*.
    let names_clash =
        we_add && they_add || (we_add || they_add) && is_place(&pair.anaphor) && is_place(&pair.antecedent);
    ours.head.matches(theirs.head)
        && pair.antecedent.is_name()
        && pair.can_restate()
        && !names_clash
        && !pair.owners_differ()
        && ours.numbers.missing_from(&theirs.numbers) == 0
}

fn relaxed_head_match(pair: &Pair) -> bool {
    let Pair { anaphor, antecedent, .. } = pair;
    anaphor.profile.ner != NameType::None
        && anaphor.profile.ner == antecedent.profile.ner
        && antecedent.wording.names.contains(anaphor.wording.stem)
        && pair.can_restate()
        && pair.words_included()
}
