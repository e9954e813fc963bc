//! One document's key and response, filtered as the settings ask, with their mentions paired.

use super::contingency::{self, Entities};
use super::counts::Counts;
use super::descriptions::Descriptions;
use super::links::{LinkOutcome, TreeLink, spanning_trees};
use super::settings::{Importance, Settings, Singletons};
use super::side::{Item, Side};
use super::{corefud, matching};
use crate::document::Document;
use crate::mention::MentionType;
use crate::syntax::MinimumSpans;

pub(crate) struct Matched {
    pub key: Side,
    pub response: Side,
    /// By key mention, the response mention that stands for it.
    pub partners: Vec<Option<usize>>,
}

/// A link between two mentions of the key, if it is missing, or else of the response.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub verdict: LinkOutcome,
    pub anaphor: usize,
    pub antecedent: usize,
}

impl Matched {
    /// `detected` holds the mentions that the system could choose from, if those are known.
    pub(super) fn new(document: &Document, mut response: Side, detected: Option<&Side>, settings: &Settings) -> Self {
        let mut key = Side::of(document);
        // Where the key annotates no singletons, a mention that a filter leaves alone must go too.
        let drop_orphans = settings.singletons == Singletons::Drop || !key.sizes().contains(&1);
        let words_only = key.words_only || response.words_only;
        for side in [&mut key, &mut response] {
            if words_only {
                side.forget_inner_empty_nodes();
            }
            tidy(side, settings.singletons);
            if settings.np_only {
                let spans = MinimumSpans::new(document);
                let is_nominal: Vec<_> = side.items.iter().map(|item| !spans.is_verbal(&item.words)).collect();
                side.retain(&is_nominal, drop_orphans);
            }
        }
        if let Some(detected) = detected {
            let offered = matching::partners(document, &key.items, &detected.items, settings);
            key.retain(&offered.iter().map(Option::is_some).collect::<Vec<_>>(), drop_orphans);
        }
        let partners = matching::partners(document, &key.items, &response.items, settings);
        Self { key, response, partners }
    }

    /// `descriptions` is read only for [`Importance::Types`].
    pub fn counts(&self, importance: Importance, descriptions: &Descriptions) -> Counts {
        let entity = |side: &Side, index: usize| side.items[index].entity.0;
        let matched = self.pairs().map(|(key, response)| (entity(&self.key, key), entity(&self.response, response)));
        let [key, response] = [&self.key, &self.response].map(|side| entities(side, importance, descriptions));
        contingency::count(&key, &response, matched.collect())
    }

    /// Like [`counts`](Self::counts), with the further metrics that the settings ask for.
    pub(super) fn all_counts(&self, settings: &Settings, descriptions: &Descriptions) -> Counts {
        let mut counts = self.counts(settings.importance, descriptions);
        if settings.corefud_metrics {
            counts.mor = Some(corefud::mention_overlap(&self.key, &self.response));
            counts.zero = Some(corefud::zero_anaphors(&self.key, &self.response, &self.partners, settings.matching));
        }
        counts
    }

    /// The key mention and the response mention of each match.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.partners.iter().enumerate().filter_map(|(key, partner)| Some((key, (*partner)?)))
    }

    /// By response mention, the key mention that it stands for.
    pub fn key_partners(&self) -> Vec<Option<usize>> {
        let mut partners = vec![None; self.response.items.len()];
        self.pairs().for_each(|(key, response)| partners[response] = Some(key));
        partners
    }

    /// The side whose mentions a link of this kind joins.
    pub fn side(&self, verdict: LinkOutcome) -> &Side {
        if verdict == LinkOutcome::Missing { &self.key } else { &self.response }
    }

    /// The anaphor and the antecedent.
    pub fn ends(&self, link: Link) -> [&Item; 2] {
        [link.anaphor, link.antecedent].map(|index| &self.side(link.verdict).items[index])
    }

    /// The spanning trees of the key and of the response, each cut by the other.
    pub fn trees(&self, descriptions: &Descriptions) -> [Vec<TreeLink>; 2] {
        let trees = |side: &Side, other: &Side, partners: &[Option<usize>]| {
            let kind = |index: usize| descriptions.of(&side.items[index]).kind;
            spanning_trees(side, kind, |index| Some(other.items[partners[index]?].entity))
        };
        [trees(&self.key, &self.response, &self.partners), trees(&self.response, &self.key, &self.key_partners())]
    }

    /// The key's spanning trees, which no response has cut.
    pub fn plain_trees(&self, descriptions: &Descriptions) -> Vec<TreeLink> {
        spanning_trees(&self.key, |index| descriptions.of(&self.key.items[index]).kind, |_| None)
    }

    /// The response's links, correct or wrong, and the key's that it misses, in the order of their anaphors.
    pub fn links(&self, descriptions: &Descriptions) -> Vec<Link> {
        let [wanted, made] = self.trees(descriptions);
        let judged = |link: TreeLink, verdict| Link { verdict, anaphor: link.anaphor, antecedent: link.antecedent };
        let made = made
            .into_iter()
            .map(|link| judged(link, if link.is_shared { LinkOutcome::Correct } else { LinkOutcome::Wrong }));
        let missed = wanted.into_iter().filter(|link| !link.is_shared);
        let mut links: Vec<_> = missed.map(|link| judged(link, LinkOutcome::Missing)).chain(made).collect();
        links.sort_by_key(|&link| self.ends(link)[0].first());
        links
    }
}

/// A span in two entities stays in one. Singletons go first, so that none takes a span from a chain
/// only to be dropped with it, and again afterwards, because a chain may have lost its other mention.
pub(super) fn tidy(side: &mut Side, singletons: Singletons) {
    if singletons == Singletons::Drop {
        side.drop_singletons();
    }
    side.drop_repeats();
    if singletons == Singletons::Drop {
        side.drop_singletons();
    }
}

fn entities(side: &Side, importance: Importance, descriptions: &Descriptions) -> Entities {
    let sizes = side.sizes();
    let by_size = |weight: fn(f64) -> f64| sizes.iter().map(|&size| weight(size.into())).collect();
    let importance = match importance {
        Importance::Size => by_size(|size| size),
        Importance::Equal => by_size(|_| 1.0),
        Importance::Links => by_size(|size| contingency::pairs(size).max(1.0)),
        Importance::Types => {
            let mut weights = vec![0.0; sizes.len()];
            for item in &side.items {
                weights[item.entity.index()] += match descriptions.of(item).kind {
                    MentionType::Proper => 1.0,
                    MentionType::Pronominal => 0.5,
                    _ => 0.75,
                };
            }
            weights
        }
    };
    Entities { sizes, importance }
}
