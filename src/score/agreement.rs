//! How far annotators agree: Krippendorff's α with the MASI distance (Passonneau 2006).
//!
//! A unit is a mention that anyone has marked. An annotator's label for it is the set of the mentions in its chain,
//! itself among them. One who has not marked it has left it alone.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::contingency::count_labelled;
use super::counts::Counts;
use super::descriptions::Descriptions;
use super::errors::End;
use super::matched::tidy;
use super::matching;
use super::scorer::Scorer;
use super::side::{Item, Side};
use crate::corpus::Corpus;
use crate::document::Document;
use crate::{Error, Result};

/// The result is what `agree --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Agreement {
    /// Krippendorff's α: 1 is full agreement, and 0 what chance gives.
    pub alpha: f64,
    /// How many mentions anyone has marked.
    pub mentions: usize,
    /// How many of those are not marked by all, or not with one antecedent.
    pub disagreements: usize,
    /// Each two annotators.
    pub pairs: Vec<AnnotatorPair>,
}

/// One annotator scored against another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AnnotatorPair {
    /// The first one's name.
    pub a: String,
    /// The second one's.
    pub b: String,
    /// The CoNLL F1, which is the same either way.
    pub conll: f64,
}

pub(crate) struct Disagreement {
    pub document: String,
    pub mention: End,
    /// By annotator: nothing if it is not marked, else the nearest earlier mention of its chain, if there is one.
    pub antecedents: Vec<Option<Option<(u32, String)>>>,
}

#[derive(Default)]
struct Sums {
    units: usize,
    /// The distances between two annotators' labels of one unit, over all ordered pairs.
    observed: f64,
    /// One minus the distance, over all ordered pairs of labels. Labels of two documents have nothing in common.
    similar: f64,
    pairs: Vec<Counts>,
}

impl Scorer {
    /// Compares two annotations or more of the same documents, each with its name. Mentions are matched as in a score.
    pub fn agreement(&self, annotators: &[(String, Corpus)]) -> Result<Agreement> {
        self.for_each_disagreement(annotators, |_| Ok(()))
    }

    pub(crate) fn for_each_disagreement(
        &self,
        annotators: &[(String, Corpus)],
        mut sink: impl FnMut(Vec<Disagreement>) -> Result<()>,
    ) -> Result<Agreement> {
        let [(_, first), others @ ..] = annotators else { return Err(too_few()) };
        let pairs: Vec<_> =
            (0..annotators.len()).flat_map(|a| (a + 1..annotators.len()).map(move |b| (a, b))).collect();
        if let Some(&(a, _)) = pairs.iter().find(|&&(a, b)| annotators[a].0 == annotators[b].0) {
            let name = &annotators[a].0;
            return Err(Error::Usage(format!("two annotations are named `{name}`; give each its own, as NAME=PATH")));
        }
        pairs.first().ok_or_else(too_few)?;
        let (mut total, mut disagreements) =
            (Sums { pairs: vec![Counts::default(); pairs.len()], ..Sums::default() }, 0);
        let compare = |document: Document, sides: Vec<Side>, _| {
            if let Some((_, (name, _))) = sides.iter().zip(others).find(|(side, _)| side.is_missing) {
                return Err(Error::Data(format!(
                    "{name} lacks the document `{}`; --documents chooses",
                    document.key()
                )));
            }
            let mut document = Cow::Owned(document);
            // This parses the text if the way of matching needs that.
            self.pair_mentions(&mut document, sides.clone(), None)?;
            let (units, labels) = self.units(&document, [Side::of(&document)].into_iter().chain(sides));
            let counts = pairs.iter().map(|&(a, b)| count_labelled(&labels[a], &labels[b])).collect();
            Ok((Sums { pairs: counts, ..Sums::of(&labels) }, differences(&document, &units, &labels)))
        };
        self.for_each(first, &Vec::from_iter(others.iter().map(|(_, corpus)| corpus)), compare, |(sums, rows)| {
            (total.units, total.observed, total.similar) =
                (total.units + sums.units, total.observed + sums.observed, total.similar + sums.similar);
            total.pairs.iter_mut().zip(&sums.pairs).for_each(|(total, counts)| *total += counts);
            disagreements += rows.len();
            sink(rows)
        })?;
        let (coders, values) = (annotators.len() as f64, (annotators.len() * total.units) as f64);
        let expected = (values * values - total.similar) / (values - 1.0);
        let pair = |(&(a, b), counts): (&(usize, usize), &Counts)| AnnotatorPair {
            a: annotators[a].0.clone(),
            b: annotators[b].0.clone(),
            conll: counts.scores().conll.f1,
        };
        Ok(Agreement {
            alpha: if total.observed > 0.0 { 1.0 - total.observed / (coders - 1.0) / expected } else { 1.0 },
            mentions: total.units,
            disagreements,
            pairs: pairs.iter().zip(&total.pairs).map(pair).collect(),
        })
    }

    /// Every mention once, and by annotator the entity of each.
    fn units(&self, document: &Document, sides: impl Iterator<Item = Side>) -> (Vec<Item>, Vec<Vec<Option<u32>>>) {
        let (mut units, mut labels) = (Vec::new(), Vec::<Vec<_>>::new());
        for mut side in sides {
            tidy(&mut side, self.settings.singletons);
            let partners = matching::partners(document, &side.items, &units, &self.settings);
            let mut own = vec![None; units.len()];
            for (item, partner) in side.items.into_iter().zip(partners) {
                match partner {
                    Some(unit) => own[unit] = Some(item.entity.0),
                    None => {
                        own.push(Some(item.entity.0));
                        units.push(item);
                    }
                }
            }
            labels.push(own);
        }
        labels.iter_mut().for_each(|own| own.resize(units.len(), None));
        (units, labels)
    }
}

fn too_few() -> Error {
    Error::Usage("agreement needs two annotations or more".into())
}

impl Sums {
    fn of(labels: &[Vec<Option<u32>>]) -> Self {
        let chain = |(unit, entity): (usize, &Option<u32>)| entity.ok_or(unit);
        let chains: Vec<Vec<_>> = labels.iter().map(|own| own.iter().enumerate().map(chain).collect()).collect();
        let sizes: Vec<_> = chains.iter().map(|own| tally(own.iter())).collect();
        let mut sums = Self { units: labels[0].len(), ..Self::default() };
        for (a, b) in (0..labels.len()).flat_map(|a| (0..labels.len()).map(move |b| (a, b))) {
            for ((ours, theirs), shared) in tally(chains[a].iter().zip(&chains[b])) {
                let (ours, theirs) = (sizes[a][ours], sizes[b][theirs]);
                let monotonicity = [1.0, 2.0, 3.0][usize::from(shared == ours) + usize::from(shared == theirs)] / 3.0;
                let similarity = monotonicity * shared / (ours + theirs - shared);
                sums.observed += shared * (1.0 - similarity);
                sums.similar += ours * theirs * similarity;
            }
        }
        sums
    }
}

fn tally<T: Eq + std::hash::Hash>(values: impl Iterator<Item = T>) -> FxHashMap<T, f64> {
    let mut counts = FxHashMap::default();
    values.for_each(|value| *counts.entry(value).or_default() += 1.0);
    counts
}

fn differences(document: &Document, units: &[Item], labels: &[Vec<Option<u32>>]) -> Vec<Disagreement> {
    let mut order = Vec::from_iter(0..units.len());
    order.sort_by_key(|&unit| (units[unit].first(), std::cmp::Reverse(units[unit].last())));
    let (mut latest, mut rows) = (vec![FxHashMap::default(); labels.len()], Vec::new());
    let end = |unit: usize| End::of(document, &units[unit], &Descriptions::default(), true);
    for unit in order {
        let antecedents: Vec<_> =
            labels.iter().zip(&mut latest).map(|(own, latest)| Some(latest.insert(own[unit]?, unit))).collect();
        if antecedents.iter().any(|antecedent| *antecedent != antecedents[0]) {
            let described = |unit| Some(end(unit)).map(|end| (end.span.first.0, end.text));
            let antecedents = antecedents.into_iter().map(|marked| Some(marked?.and_then(described))).collect();
            rows.push(Disagreement { document: document.key(), mention: end(unit), antecedents });
        }
    }
    rows
}
