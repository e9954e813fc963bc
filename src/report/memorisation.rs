//! Whether a system does better on what the training set has shown it (the thesis's section 5.2.2).

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::sharing::UNITS;
use crate::document::Document;
use crate::document::spelling::folded;
use crate::mention::{MentionType, Profile};
use crate::overlap::{Sample, Unit};
use crate::score::{Descriptions, LinkOutcome, Matched};
use crate::wording::share;

/// Everything is in the order anaphor, antecedent.
struct HeadedLink {
    verdict: LinkOutcome,
    kinds: [MentionType; 2],
    heads: [String; 2],
}

#[derive(Clone, Copy)]
struct Fate {
    is_found: bool,
    /// It shares a response entity with another mention of its key entity.
    is_resolved: bool,
}

/// What one system did in one test document.
pub(super) struct Decisions {
    links: Vec<HeadedLink>,
    /// For each mention of the document's [`Sample`]; `None` if the settings leave it out.
    fates: Vec<Option<Fate>>,
}

impl Decisions {
    pub fn new(document: &Document, sample: &Sample, matched: &Matched, descriptions: &Descriptions) -> Self {
        let (mut links, mut fates) = (Vec::new(), vec![None; document.mentions().len()]);
        let mut is_linked = vec![false; matched.response.items.len()];
        for link in matched.links(descriptions) {
            if link.verdict == LinkOutcome::Correct {
                (is_linked[link.anaphor], is_linked[link.antecedent]) = (true, true);
            }
            let [anaphor, antecedent] = matched.ends(link).map(|item| descriptions.of(item));
            if let Some(heads) = anaphor.head.zip(antecedent.head) {
                let heads = [heads.0, heads.1].map(|head| folded(document.form(head)));
                links.push(HeadedLink { verdict: link.verdict, kinds: [anaphor.kind, antecedent.kind], heads });
            }
        }
        for (item, partner) in matched.key.items.iter().zip(&matched.partners) {
            let is_resolved = partner.is_some_and(|partner| is_linked[partner]);
            fates[item.id.index()] = Some(Fate { is_found: partner.is_some(), is_resolved });
        }
        Self { links, fates: sample.mentions.iter().map(|id| fates[id.index()]).collect() }
    }
}

/// The heads of an anaphor and its antecedent, as numbers of [`HeadPairs`].
pub(super) type HeadPair = [u32; 2];

/// The head pairs of all links in the test set.
#[derive(Default)]
pub(super) struct HeadPairs {
    ids: FxHashMap<String, u32>,
    wanted: FxHashSet<HeadPair>,
}

impl HeadPairs {
    pub fn add(&mut self, decisions: &Decisions) {
        for link in &decisions.links {
            let pair = link.heads.clone().map(|head| {
                let next = self.ids.len() as u32;
                *self.ids.entry(head).or_insert(next)
            });
            self.wanted.insert(pair);
        }
    }

    /// Those that corefer, in that order, in a training document.
    pub fn found_in(&self, document: &Document, profiles: &[Profile]) -> Vec<HeadPair> {
        // By entity and head, the first and the last mention.
        let mut ranges = BTreeMap::new();
        for (row, profile) in profiles.iter().enumerate().filter(|(_, profile)| !profile.extent.is_zero()) {
            if let Some(&head) = self.ids.get(&folded(document.form(profile.head_word()))) {
                ranges.entry((profile.entity, head)).or_insert((row, row)).1 = row;
            }
        }
        let ranges: Vec<_> = ranges.into_iter().collect();
        let mut found = Vec::new();
        for entity in ranges.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            for &((_, anaphor), (_, last)) in entity {
                let earlier = entity.iter().filter(|(_, (first, _))| *first < last);
                found.extend(
                    earlier
                        .map(|&((_, antecedent), _)| [anaphor, antecedent])
                        .filter(|pair| self.wanted.contains(pair)),
                );
            }
        }
        found
    }
}

/// Some links, and how many of them have a head pair from the training set.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct SeenLinks {
    pub all: u64,
    pub seen: u64,
}

impl SeenLinks {
    pub fn share(self) -> Option<f64> {
        share(self.seen, self.all)
    }
}

#[derive(Serialize)]
pub(super) struct LinkRow {
    pub link: LinkOutcome,
    pub anaphor: &'static str,
    pub antecedent: &'static str,
    #[serde(flatten)]
    pub counts: SeenLinks,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Recall {
    pub mentions: u64,
    pub found: u64,
    pub resolved: u64,
}

/// The key's coreferent mentions other than pronouns, by whether the training set has their string or head.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct SplitRecall {
    pub seen: Recall,
    pub unseen: Recall,
}

#[derive(Serialize)]
pub(super) struct Memorisation {
    pub links: Vec<LinkRow>,
    pub recall: BTreeMap<Unit, SplitRecall>,
}

impl Memorisation {
    pub fn new<'a>(
        documents: impl Iterator<Item = (&'a Sample, &'a Decisions)>,
        (pairs, seen_pairs): (&HeadPairs, &FxHashSet<HeadPair>),
        is_seen: impl Fn(Unit, &str) -> bool,
    ) -> Self {
        let mut links = BTreeMap::<_, SeenLinks>::new();
        let mut recall: BTreeMap<_, _> = UNITS.map(|unit| (unit, SplitRecall::default())).into();
        for (sample, decisions) in documents {
            for link in &decisions.links {
                let counts = links.entry((link.verdict, link.kinds)).or_default();
                counts.all += 1;
                counts.seen += u64::from(seen_pairs.contains(&link.heads.each_ref().map(|head| pairs.ids[head])));
            }
            for (&unit, split) in &mut recall {
                let texts = sample.units().filter(|&(own, ..)| own == unit).map(|(_, text, _)| text);
                for (text, fate) in texts.zip(&decisions.fates).filter_map(|(text, fate)| Some((text, (*fate)?))) {
                    let recall = if is_seen(unit, text) { &mut split.seen } else { &mut split.unseen };
                    recall.mentions += 1;
                    recall.found += u64::from(fate.is_found);
                    recall.resolved += u64::from(fate.is_resolved);
                }
            }
        }
        let row = |((link, [anaphor, antecedent]), counts): ((_, [MentionType; 2]), _)| LinkRow {
            link,
            anaphor: anaphor.name(),
            antecedent: antecedent.name(),
            counts,
        };
        Self { links: links.into_iter().map(row).collect(), recall }
    }

    /// The sum of the rows with this verdict and with types that pass.
    pub fn links_where(&self, verdict: LinkOutcome, passes: impl Fn(&str, &str) -> bool) -> SeenLinks {
        let rows = self.links.iter().filter(|row| row.link == verdict && passes(row.anaphor, row.antecedent));
        rows.fold(SeenLinks::default(), |sum, row| SeenLinks {
            all: sum.all + row.counts.all,
            seen: sum.seen + row.counts.seen,
        })
    }

    /// Pairs of pronouns have all been seen, and tell nothing.
    pub fn links_without_pronouns(&self, verdict: LinkOutcome) -> SeenLinks {
        self.links_where(verdict, |anaphor, antecedent| {
            ![anaphor, antecedent].contains(&MentionType::Pronominal.name())
        })
    }
}
