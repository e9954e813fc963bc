//! The third stage: each anaphor joins the entity whose shortlisted mentions are most probable together.

use super::cell;
use super::gold::Gold;
use super::growth::Growth;
use super::layout::{DEMANDS, Layout, Named, OPINIONS};
use super::pairs::{NARROW, Shortlist, needs_antecedent};
use crate::features::{Entities, Feature, Prepared, Read};
use crate::learn::boost::{Forest, Lists, softmax};
use crate::lexicon::lists;
use crate::mention::Source;
use crate::resolve::link::{Link, Reason};
use crate::resolve::rules::constraints::Commitments;

/// A link that would decide so many later mentions must be this probable. In a book, one wrong link from *the general*
/// would otherwise bring every later *the general* with it.
const HIGH_STAKES: usize = 8;
const SURE: f32 = 0.85;
/// What an entity's log odds gain if its name is the subject after a possessive. The rankers look only backwards.
const AWAITED: f32 = 5.0;

/// `forests` are the second stage's ranker and the third's. `corrections` are another model's: by mention and
/// rank, what to add to the log odds.
pub(super) fn links(rows: &Rows, forests: [&Forest; 2], corrections: &[Vec<f32>], explain: bool) -> Vec<Link> {
    let Rows { prepared, shortlists, .. } = *rows;
    let mut growth = Growth::new(prepared, &rows.expected, &rows.commitments);
    let columns = explain.then(|| rows.layout.entity_columns());
    let (mut links, mut cells) = (Vec::new(), Vec::new());
    for (anaphor, shortlist) in shortlists.iter().enumerate() {
        let corrections = corrections.get(anaphor).map_or(&[][..], Vec::as_slice);
        let by_rule = |antecedent: Option<usize>, rule| {
            Some(Link { anaphor, antecedent: antecedent.filter(|_| shortlist.is_active)?, reason: Reason::Rule(rule) })
        };
        let by_score = || {
            if shortlist.none > NARROW.hopeless && corrections.is_empty() && !needs_antecedent(prepared, anaphor) {
                return None;
            }
            rows.write(&growth.entities, anaphor, &mut cells);
            let scores = scores(&growth, anaphor, shortlist, forests[1], &cells);
            let (rank, probability) = choose(&growth, anaphor, shortlist, scores, corrections)?;
            let reason = match &columns {
                Some(columns) => {
                    let shares = shares(forests, columns, &cells[rank * columns.len()..][..columns.len()]);
                    let correction = corrections.get(rank).map(|&share| ("encoder".into(), share));
                    Reason::explained(probability, shares.into_iter().chain(correction))
                }
                None => Reason::scored(probability),
            };
            Some(Link { anaphor, antecedent: shortlist.choices[rank].antecedent, reason })
        };
        let link = by_rule(namesake(&growth, anaphor, shortlist, corrections), "same name");
        let link = link.or_else(|| by_rule(growth.binder(anaphor), "reflexive"));
        let link = link.or_else(|| by_rule(growth.owner(anaphor), "own subject"));
        let link = link.or_else(by_score).or_else(|| by_rule(growth.only_reading(anaphor), Reason::ONLY_READING));
        let link = link.or_else(|| by_rule(growth.last_use(anaphor), Reason::AMBIGUOUS_NAME));
        growth.push(link.as_ref().map(|link| link.antecedent), shortlist.is_active);
        links.extend(link);
    }
    links
}

/// The earlier mention that a name is tied to. *Iodine* or the *Appeal* of a court also passes for a thing's name. So for
/// a common noun with few such uses, the rule holds only if the model rather expects an antecedent than none.
fn namesake(growth: &Growth, anaphor: usize, shortlist: &Shortlist, corrections: &[f32]) -> Option<usize> {
    let (earlier, cast, mention) = (growth.namesake(anaphor)?, growth.prepared.cast(), growth.prepared.site(anaphor));
    let is_doubtful = !cast.is_person(anaphor)
        && cast.known(anaphor).is_none()
        && cast.uses(anaphor) < Some(HIGH_STAKES)
        && lists().noun(mention.words().lower(mention.head_word())).is_some();
    let odds = |rank: usize| (shortlist.log_odds(rank) + corrections.get(rank).unwrap_or(&0.0)).exp();
    (!is_doubtful || (0..shortlist.choices.len()).map(odds).sum::<f32>() >= 1.0).then_some(earlier)
}

/// By rank. An antecedent that the constraints rule out is not scored at all, and has no chance.
fn scores(growth: &Growth, anaphor: usize, shortlist: &Shortlist, forest: &Forest, cells: &[u8]) -> Vec<f32> {
    let Shortlist { choices, .. } = shortlist;
    let allowed = Vec::from_iter((0..choices.len()).filter(|&rank| growth.allows(anaphor, choices[rank].antecedent)));
    let mut scores = vec![f32::NEG_INFINITY; choices.len()];
    if !allowed.is_empty() {
        let width = cells.len() / choices.len();
        let rows = Vec::from_iter(allowed.iter().map(|rank| &cells[rank * width..][..width])).concat();
        let found = if growth.prepared.is_long() { forest.scores_by_halves(&rows) } else { forest.scores(&rows) };
        allowed.iter().zip(found).for_each(|(&rank, score)| scores[rank] = score);
    }
    scores
}

/// The rank of the antecedent to link to, and the probability of its entity.
fn choose(
    growth: &Growth,
    anaphor: usize,
    shortlist: &Shortlist,
    mut scores: Vec<f32>,
    corrections: &[f32],
) -> Option<(usize, f32)> {
    for ((score, choice), correction) in scores.iter_mut().zip(&shortlist.choices).zip(corrections) {
        // The forest has never seen a less probable antecedent than a narrow shortlist has.
        *score += correction + (choice.probability / NARROW.least).min(1.0).ln();
    }
    let awaited = growth.awaited(anaphor);
    for (score, choice) in scores.iter_mut().zip(&shortlist.choices) {
        *score += if awaited == Some(growth.entities.owner(choice.antecedent)) { AWAITED } else { 0.0 };
    }
    let none = softmax(&mut scores);
    let (rank, probability) = best_entity(&growth.entities, shortlist, &scores)?;
    let antecedent = shortlist.choices[rank].antecedent;
    let is_risky = growth.stakes(anaphor, antecedent) >= HIGH_STAKES && probability < SURE;
    (probability > caution(growth.prepared, anaphor, antecedent) * none && !is_risky).then_some((rank, probability))
}

/// How many times as probable as having no antecedent an entity must be to be joined. It is below 1
/// because the metrics lose more by a missed link than by a false one. Both values were chosen on OntoGUM dev.
fn caution(prepared: &Prepared, anaphor: usize, antecedent: usize) -> f32 {
    if needs_antecedent(prepared, anaphor) && prepared.mentions[anaphor].agrees_with(&prepared.mentions[antecedent]) {
        return 0.2;
    }
    // So few given mentions mean a corpus without singletons, where every one of them is in a chain.
    let all_in_chains = prepared.source == Source::Gold && prepared.len() * 5 < prepared.document.words.len();
    if all_in_chains { 0.2 } else { 0.5 }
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
pub(super) fn examples(rows: &Rows, gold: &Gold) -> Lists {
    let mut growth = Growth::new(rows.prepared, &rows.expected, &rows.commitments);
    let (mut lists, mut cells) = (Lists::default(), Vec::new());
    for (anaphor, shortlist) in rows.shortlists.iter().enumerate() {
        let namesake = namesake(&growth, anaphor, shortlist, &[]).filter(|_| shortlist.is_active);
        let antecedents = || shortlist.choices.iter().map(|choice| choice.antecedent);
        if namesake.is_none() && !shortlist.choices.is_empty() && gold.knows(anaphor) {
            rows.write(&growth.entities, anaphor, &mut cells);
            let label = |other| gold.label(anaphor, other).filter(|_| growth.allows(anaphor, other));
            gold.push(anaphor, &mut lists, &cells, antecedents().map(label).collect());
        }
        let best = || shortlist.best().filter(|&antecedent| growth.allows(anaphor, antecedent));
        growth.push(namesake.or_else(best), shortlist.is_active);
    }
    lists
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
    /// Each mention's own.
    pub commitments: Vec<Commitments>,
}

impl<'a> Rows<'a> {
    pub fn new(prepared: &'a Prepared, layout: &'a Layout, shortlists: &'a [Shortlist]) -> Self {
        let mut demand = vec![0.0; prepared.len()];
        for choice in shortlists.iter().rev().flat_map(|shortlist| &shortlist.choices) {
            demand[choice.antecedent] += choice.probability;
        }
        let (expected, commitments) = (shortlists.iter().map(Shortlist::best).collect(), Commitments::of_all(prepared));
        Self { prepared, layout, shortlists, expected, demand, commitments }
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
