//! The third stage: each anaphor joins the entity whose shortlisted mentions are most probable together.

use super::entities::{self, Entities, OPINIONS};
use super::pairs::{self, Shortlist};
use super::{Boosted, layout};
use crate::learn::boost::{Lists, softmax};
use crate::mention::Source;
use crate::resolve::extra::ExtraReader;
use crate::resolve::{ExtraFeatures, Link, Prepared, Reason};

pub(super) fn links(model: &Boosted, prepared: &Prepared, shortlists: &[Shortlist], explain: bool) -> Vec<Link> {
    let mut entities = Entities::new(prepared, shortlists);
    let rows = Rows::new(prepared, &model.extra);
    let columns = explain.then(|| layout::entity_columns(&model.extra));
    let caution = caution(prepared);
    let (mut links, mut cells) = (Vec::new(), Vec::new());
    for (anaphor, shortlist) in shortlists.iter().enumerate() {
        rows.write(&entities, anaphor, shortlist, &mut cells);
        let mut probabilities = model.ranker.scores(&cells);
        let none = softmax(&mut probabilities);
        let best = best_entity(&entities, shortlist, &probabilities).filter(|&(_, sum)| sum > caution * none);
        entities.push(best.map(|(rank, _)| shortlist.choices[rank].antecedent));
        if let Some((rank, probability)) = best {
            let reason = match &columns {
                Some(columns) => {
                    explanation(model, columns, &cells[rank * columns.len()..][..columns.len()], probability)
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
fn explanation(model: &Boosted, columns: &[layout::Named], row: &[u8], probability: f32) -> Reason {
    let mut shares = model.ranker.shares(row);
    shares[pairs::WIDTH..][..OPINIONS].fill(0.0);
    for (share, first) in shares.iter_mut().zip(model.shortlister.ranker.shares(&row[..pairs::WIDTH])) {
        *share += first;
    }
    let described = columns.iter().zip(row).zip(shares).filter(|(_, share)| *share > 0.0);
    Reason::explained(
        probability,
        described.map(|((column, &cell), share)| (format!("{}={}", column.name, (column.label)(cell)), share)),
    )
}

/// Training examples, in which the entities so far are the first ranker's, with its mistakes.
pub(super) fn examples(prepared: &Prepared, shortlists: &[Shortlist], extra: &ExtraFeatures) -> Lists {
    let mut entities = Entities::new(prepared, shortlists);
    let rows = Rows::new(prepared, extra);
    let (mut lists, mut cells) = (Lists::default(), Vec::new());
    for (anaphor, shortlist) in shortlists.iter().enumerate() {
        if !shortlist.choices.is_empty() {
            rows.write(&entities, anaphor, shortlist, &mut cells);
            lists.push(&cells, shortlist.choices.iter().map(|choice| prepared.coreferent(anaphor, choice.antecedent)));
        }
        entities.push(shortlist.best());
    }
    lists
}

/// Writes the entity rows, each followed by a flag for every extra feature-value.
struct Rows<'a> {
    reader: ExtraReader<'a>,
    flags: usize,
}

impl<'a> Rows<'a> {
    fn new(prepared: &'a Prepared, extra: &'a ExtraFeatures) -> Self {
        Self { reader: extra.reader(prepared), flags: extra.len() }
    }

    fn write(&self, entities: &Entities, anaphor: usize, shortlist: &Shortlist, cells: &mut Vec<u8>) {
        cells.clear();
        for (rank, choice) in shortlist.choices.iter().enumerate() {
            entities.write_row(rank, cells);
            let start = cells.len();
            cells.resize(start + self.flags, 0);
            self.reader.for_each(anaphor, choice.antecedent, |flag| cells[start + flag as usize] = 1);
        }
        debug_assert_eq!(cells.len(), shortlist.choices.len() * (entities::WIDTH + self.flags));
    }
}
