//! The third stage: each anaphor joins the entity whose shortlisted mentions are most probable together.

use super::cell;
use super::gold::Gold;
use super::layout::{DEMANDS, Layout, Named, OPINIONS};
use super::pairs::{NARROW, Shortlist};
use crate::features::{Entities, Feature, Prepared, Read};
use crate::learn::boost::{Forest, Lists, softmax};
use crate::mention::Source;
use crate::resolve::link::{Link, Reason};
use crate::resolve::rules::constraints::{self, Commitments};

/// `forests` are the second stage's ranker and the third's. `corrections` are another model's: by mention and
/// rank, what to add to the log odds.
pub(super) fn links(rows: &Rows, forests: [&Forest; 2], corrections: &[Vec<f32>], explain: bool) -> Vec<Link> {
    let Rows { prepared, shortlists, .. } = *rows;
    let mut growth = Growth::new(rows);
    let columns = explain.then(|| rows.layout.entity_columns());
    let caution = caution(prepared);
    let (mut links, mut cells) = (Vec::new(), Vec::new());
    for (anaphor, shortlist) in shortlists.iter().enumerate() {
        let corrections = corrections.get(anaphor).map_or(&[][..], Vec::as_slice);
        if shortlist.none > NARROW.hopeless && corrections.is_empty() {
            growth.push(None);
            continue;
        }
        rows.write(&growth.entities, anaphor, &mut cells);
        let mut probabilities = forests[1].scores(&cells);
        for ((score, choice), correction) in probabilities.iter_mut().zip(&shortlist.choices).zip(corrections) {
            // The forest has never seen a less probable antecedent than a narrow shortlist has.
            *score += correction + (choice.probability / NARROW.least).min(1.0).ln();
        }
        for (score, choice) in probabilities.iter_mut().zip(&shortlist.choices) {
            *score = if growth.allows(anaphor, choice.antecedent) { *score } else { f32::NEG_INFINITY };
        }
        let none = softmax(&mut probabilities);
        let best = best_entity(&growth.entities, shortlist, &probabilities).filter(|&(_, sum)| sum > caution * none);
        growth.push(best.map(|(rank, _)| shortlist.choices[rank].antecedent));
        if let Some((rank, probability)) = best {
            let reason = match &columns {
                Some(columns) => {
                    let shares = shares(forests, columns, &cells[rank * columns.len()..][..columns.len()]);
                    let correction = corrections.get(rank).map(|&share| ("encoder".into(), share));
                    Reason::explained(probability, shares.into_iter().chain(correction))
                }
                None => Reason::scored(probability),
            };
            links.push(Link { anaphor, antecedent: shortlist.choices[rank].antecedent, reason });
        }
    }
    links
}

/// How many times as probable as having no antecedent an entity must be to be joined. It is below 1
/// because the metrics lose more by a missed link than by a false one. Both values were chosen on OntoGUM dev.
fn caution(prepared: &Prepared) -> f32 {
    // So few given mentions mean a corpus without singletons, where every one of them is in a chain.
    let all_in_chains = prepared.source == Source::Gold && prepared.len() * 5 < prepared.document.words.len();
    if all_in_chains { 0.2 } else { 0.55 }
}

/// The rank of the most probable mention of the most probable entity, and the entity's probability.
fn best_entity(entities: &Entities, shortlist: &Shortlist, probabilities: &[f32]) -> Option<(usize, f32)> {
    let owner = |rank: usize| entities.owner(shortlist.choices[rank].antecedent);
    let ranks = || 0..probabilities.len();
    let sum =
        |rank| ranks().filter(|&other| owner(other) == owner(rank)).map(|other| probabilities[other]).sum::<f32>();
    let sums = ranks().map(|rank| (rank, sum(rank)));
    sums.max_by(|a, b| a.1.total_cmp(&b.1).then(probabilities[a.0].total_cmp(&probabilities[b.0])))
}

/// "The first ranker thought so" explains nothing, so its own reasons stand in for its opinion.
fn shares(forests: [&Forest; 2], columns: &[Named], row: &[u8]) -> Vec<(String, f32)> {
    let [first_shares, mut shares] = forests.map(|forest| forest.shares(row));
    shares[first_shares.len()..][..OPINIONS.len()].fill(0.0);
    for (share, first) in shares.iter_mut().zip(first_shares) {
        *share += first;
    }
    let described = columns.iter().zip(row).zip(shares).filter(|(_, share)| *share > 0.0);
    described.map(|((column, &cell), share)| (format!("{}={}", column.name, (column.label)(cell)), share)).collect()
}

/// Training examples, in which the entities so far are the first ranker's, with its mistakes.
pub(super) fn examples(rows: &Rows) -> Lists {
    let Rows { prepared, shortlists, .. } = *rows;
    let mut growth = Growth::new(rows);
    let (mut lists, mut cells, gold) = (Lists::default(), Vec::new(), Gold::new(prepared));
    for (anaphor, shortlist) in shortlists.iter().enumerate() {
        if !shortlist.choices.is_empty() && gold.knows(anaphor) {
            rows.write(&growth.entities, anaphor, &mut cells);
            let label = |other| gold.label(anaphor, other).filter(|_| growth.allows(anaphor, other));
            gold.push(&mut lists, &cells, shortlist.choices.iter().map(|choice| label(choice.antecedent)).collect());
        }
        growth.push(shortlist.best().filter(|&antecedent| growth.allows(anaphor, antecedent)));
    }
    lists
}

/// The entities so far, and what each is committed to.
struct Growth<'a> {
    prepared: &'a Prepared,
    entities: Entities<'a>,
    /// By an entity's first mention.
    commitments: Vec<Commitments>,
}

impl<'a> Growth<'a> {
    fn new(Rows { prepared, expected, .. }: &'a Rows) -> Self {
        let commitments = Commitments::of_all(prepared);
        Self { prepared, entities: Entities::new(prepared, expected), commitments }
    }

    /// Whether grammar lets the next mention join this one's entity.
    fn allows(&self, anaphor: usize, antecedent: usize) -> bool {
        let (owner, likely) = (self.entities.owner(antecedent), |mention| self.entities.likely_owner(mention));
        let together = |a, b| a == b || likely(a).is_some() && likely(a) == likely(b);
        !self.commitments[anaphor].clash(self.commitments[owner], self.prepared, together)
            && !constraints::is_bound(self.prepared, anaphor, |subject| self.entities.owner(subject) == owner)
    }

    fn push(&mut self, antecedent: Option<usize>) {
        let mention = self.entities.push(antecedent);
        let own = self.commitments[mention];
        self.commitments[self.entities.owner(mention)].add(own);
    }
}

/// The third stage's rows for one document.
pub(super) struct Rows<'a> {
    prepared: &'a Prepared,
    layout: &'a Layout,
    shortlists: &'a [Shortlist],
    /// By mention, the first ranker's choice.
    pub expected: Vec<Option<usize>>,
    /// By mention, the summed probability that later mentions choose it.
    demand: Vec<f32>,
}

impl<'a> Rows<'a> {
    pub fn new(prepared: &'a Prepared, layout: &'a Layout, shortlists: &'a [Shortlist]) -> Self {
        let mut demand = vec![0.0; prepared.len()];
        for choice in shortlists.iter().rev().flat_map(|shortlist| &shortlist.choices) {
            demand[choice.antecedent] += choice.probability;
        }
        Self { prepared, layout, shortlists, expected: shortlists.iter().map(Shortlist::best).collect(), demand }
    }

    /// Writes a row for each antecedent on the shortlist of the next mention.
    fn write(&self, entities: &Entities, anaphor: usize, cells: &mut Vec<u8>) {
        let shortlist @ Shortlist { choices, none, .. } = &self.shortlists[anaphor];
        let owners = || choices.iter().map(|choice| (entities.owner(choice.antecedent), choice.probability));
        let probability_of = |owner| owners().filter(|(other, _)| *other == owner).map(|(_, share)| share).sum::<f32>();
        cells.clear();
        for (rank, choice) in choices.iter().enumerate() {
            let (owner, join) = (entities.owner(choice.antecedent), entities.join(choice.antecedent));
            let rival = owners()
                .filter(|(other, _)| *other != owner)
                .map(|(other, _)| probability_of(other))
                .fold(0.0, f32::max);
            let [own, none, entity, rival] =
                [choice.probability, *none, probability_of(owner), rival].map(cell::of_share);
            let opinions: [u8; OPINIONS.len()] = [own, cell::of_count(rank), none, entity, rival];
            let demands: [f32; DEMANDS.len()] = [
                self.demand[anaphor] / 2.0,
                (self.demand[choice.antecedent] - choice.probability) / 2.0,
                self.shortlists[choice.antecedent].none,
            ];
            cells.extend_from_slice(shortlist.row(rank));
            cells.extend(opinions);
            cells.extend(self.layout.entity.iter().map(|feature| match **feature {
                Feature { read: Read::Entity(read), values, .. } => cell::of(values, read(&join)),
                _ => 0,
            }));
            cells.extend(demands.map(cell::of_share));
            cells.extend_from_slice(shortlist.flags_of(rank));
        }
    }
}
