//! Stanford's multi-pass sieve (Raghunathan et al. 2010; Lee et al. 2013).
//!
//! Each rule passes over the whole document, the most precise first, and merges entities. A later rule
//! sees the words and attributes that earlier ones gathered, and never undoes a merge.

mod entities;
mod pair;
mod pronouns;
mod rules;

use std::cmp::Reverse;

use entities::Entities;
use pair::Pair;
use rules::{RULES, Scope};
use rustc_hash::FxHashSet;

use super::constraints::Commitments;
use crate::features::view::Candidates;
use crate::features::{Prepared, Selection, Site};
use crate::mention::{MentionType, NameType, Profile, Role, Shape, Source};
use crate::resolve::recipe::{Recipe, Takes};
use crate::resolve::{Link, Linker, Linking, Reads, Reason};
use crate::resolve::{ModelName, Trained};
use crate::{Result, parallel};

pub(in crate::resolve) const RECIPE: Recipe = Recipe {
    name: ModelName::Sieve,
    takes: &[Takes::Mentions],
    decoder: None,
    train: |training| Trained { model: Sieve, epoch: 0, dev_score: training.dev_score(&Sieve)? }.shared(),
};

/// Enough mentions to fill the three sentences in which a pronoun looks for its antecedent.
const NEAREST: usize = 40;

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Sieve;

impl Linker for Sieve {
    fn link(&self, prepared: &Prepared, _: Linking) -> Result<Vec<Link>> {
        Ok(run(prepared, &candidates(prepared), &Commitments::of_all(prepared)))
    }

    fn select(&self, prepared: &Prepared) -> Selection {
        Selection::of(candidates(prepared))
    }

    fn reads(&self) -> Reads {
        Reads { columns: Vec::new(), inputs: RULES.iter().map(|rule| rule.name.to_owned()).collect() }
    }

    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

fn candidates(prepared: &Prepared) -> Candidates {
    let active = match prepared.source {
        Source::Gold => vec![true; prepared.len()],
        Source::Detected => usual_mentions(prepared),
    };
    prepared.find_candidates(&active, |_| NEAREST)
}

/// By mention, whether it refers and is the span that OntoNotes would mark for its head.
pub(crate) fn usual_mentions(prepared: &Prepared) -> Vec<bool> {
    let mut heads = FxHashSet::default();
    // Text order puts the longest span of a head first.
    let usual = |mention: Site| {
        let is_whole = !prepared.cast().is_piece(mention.index);
        is_markable(&mention) && is_whole && heads.insert((mention.head, mention.shape == Shape::Coordination))
    };
    prepared.sites().map(usual).collect()
}

fn is_markable(mention: &Profile) -> bool {
    let has_shape = match mention.shape {
        Shape::Phrase | Shape::Coordination | Shape::Conjunct => true,
        Shape::Modifier => mention.kind == MentionType::Proper && mention.tag.is_proper(),
        _ => false,
    };
    has_shape && !mention.is_non_referring() && mention.kind != MentionType::Other && mention.ner != NameType::Quantity
}

pub(crate) fn run(prepared: &Prepared, candidates: &Candidates, commitments: &[Commitments]) -> Vec<Link> {
    // All of an anaphor's candidates, and those that a noun can restate.
    let order = |anaphor: usize| {
        let is_noun = |mention: &u32| prepared.mentions[*mention as usize].kind != MentionType::Pronominal;
        let all = search_order(prepared, anaphor, candidates.of(anaphor));
        let nouns = if is_noun(&(anaphor as u32)) { all.iter().copied().filter(is_noun).collect() } else { Vec::new() };
        [all, nouns]
    };
    let (orders, mut entities) = parallel::both(
        prepared.is_long(),
        || parallel::map(prepared.is_long(), prepared.len(), order),
        || Entities::new(prepared, commitments),
    );
    let anaphors = Vec::from_iter((0..prepared.len()).filter(|&anaphor| !orders[anaphor][0].is_empty()));
    let mut links = Vec::new();
    for rule in &RULES {
        for &anaphor in anaphors.iter().filter(|&&anaphor| rule.scope.holds(prepared.site(anaphor))) {
            let in_scope = matches!(rule.scope, Scope::Any) || entities.is_first(anaphor);
            let order = &orders[anaphor][usize::from(matches!(rule.scope, Scope::Definites | Scope::Names))];
            let accepts = |antecedent: &usize| {
                let pair = Pair::new(prepared, &entities, anaphor, *antecedent);
                entities.differ(anaphor, *antecedent) && (rule.applies)(&pair) && !pair.is_forbidden()
            };
            if in_scope && let Some(antecedent) = order.iter().map(|&mention| mention as usize).find(accepts) {
                entities.merge(anaphor, antecedent, prepared);
                links.push(Link { anaphor, antecedent, reason: Reason::Rule(rule.name) });
            }
        }
    }
    links
}

/// Nearer sentences first. Within a sentence a pronoun tries the most prominent mentions first, as a
/// breadth-first walk of the tree would; any other anaphor tries the nearest.
fn search_order(prepared: &Prepared, anaphor: usize, candidates: &[u32]) -> Vec<u32> {
    let mut order = candidates.to_vec();
    let profile = &prepared.mentions[anaphor];
    if profile.kind == MentionType::Pronominal {
        let (words, root) = (&prepared.words, prepared.wordings()[anaphor].root);
        order.sort_by_cached_key(|&candidate| {
            let (other, other_root) =
                (&prepared.mentions[candidate as usize], prepared.wordings()[candidate as usize].root);
            // In the pronoun's own sentence the search starts in its clause and widens.
            let climb = words.ancestry(root).position(|above| words.tree.subtree(above).covers(other.span));
            let prominence = match other.role {
                _ if other.fine_type == profile.fine_type => 0,
                Role::Subject => 1,
                _ => 2,
            };
            (Reverse(other.sentence), climb.unwrap_or(0), prominence, words.ancestry(other_root).count(), candidate)
        });
    }
    order
}
