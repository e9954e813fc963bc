//! How probable it is that a mention refers to what its chain's name refers to.
//!
//! An entity's links form a tree, and a mention is right if those on its path to the name are. The product of their
//! probabilities says so roughly, and a small forest that has seen how the model fares on new text corrects that.

use rand_pcg::Pcg64;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::boosted::cell;
use super::model::{Model, Response, Section};
use super::{Linking, Reason};
use crate::Result;
use crate::answers::names::Namer;
use crate::document::{Document, Extent, WordId, rounded};
use crate::features::Prepared;
use crate::learn::boost::{Booster, Forest, Lists, Scale, Settings};
use crate::mention::{MentionType, Role, Shape};
use crate::parallel;

/// Of a further corpus, every so-manyth document is held out, up to so many words.
const HELD_OUT: (usize, usize) = (8, 40_000);
/// Fewer mentions would teach the forest less than the product says.
const FEWEST_EXAMPLES: usize = 1_000;
const TREES: usize = 120;
const SETTINGS: Settings =
    Settings { depth: 4, learning_rate: 0.08, l2: 30.0, min_curvature: 15.0, column_share: 0.5, sure_gradient: 0.01 };
/// The probability of a link that a rule has made.
const OF_RULE: f32 = 0.97;
/// The same for a rule that only steps in where the model has found nothing.
const OF_FALLBACK: f32 = 0.6;
/// The least for a pronoun that can stand for nothing else. Corpora have few texts so short that the forest could learn it.
const WITHOUT_RIVAL: f32 = 0.85;
/// That of a mention which another model has not put with its name.
const DISPUTED: f32 = 0.2;
/// The first columns are categories.
const CATEGORIES: usize = 10;
const COLUMNS: usize = 24;
/// A mention's rivals are among so many mentions before it, in its own sentence and the one before.
const NEAREST: usize = 30;

/// What is known of how sure a mention is.
#[derive(Clone, Copy)]
pub(crate) struct Certainty {
    pub of_name: f32,
    /// The head of the first noun on the way to the name, if that is another, and the probability of that.
    pub of_noun: Option<(WordId, f32)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Calibration(Forest);

impl Section for Calibration {
    const NAME: &str = "confidence";
}

/// The links from a mention to a target.
#[derive(Clone, Copy)]
struct Path {
    target: usize,
    /// The next mention on the way, and the probability of the link to it.
    next: (usize, f32),
    product: f32,
    least: f32,
    /// Without those between two uses of one name.
    steps: usize,
}

impl Path {
    fn at(target: usize) -> Self {
        Self { target, next: (target, 1.0), product: 1.0, least: 1.0, steps: 0 }
    }

    fn extended(self, next: (usize, f32)) -> Self {
        let steps = self.steps + usize::from(next.1 < 1.0);
        Self { next, product: self.product * next.1, least: self.least.min(next.1), steps, ..self }
    }
}

/// A mention's paths to its chain's name, and to the first noun among its antecedents or, failing that, on the way there.
struct Paths {
    mention: usize,
    to_name: Path,
    to_noun: Path,
    size: usize,
    rivals: Rivals,
}

/// How many mentions just before a mention agree with it and lie outside its entity.
#[derive(Clone, Copy)]
struct Rivals {
    all: usize,
    subjects: usize,
    /// Those of another entity of several mentions.
    in_chains: usize,
    /// It stands so early that it has no rival in the whole text.
    are_none_at_all: bool,
}

impl Rivals {
    fn of(prepared: &Prepared, mention: usize, entities: &[Option<usize>]) -> Self {
        let own = prepared.site(mention);
        let near = (0..mention).rev().take(NEAREST).map(|other| prepared.site(other));
        let rivals: Vec<_> = near
            .filter(|other| entities[other.index] != entities[mention] && !other.span.covers(own.span))
            .filter(|other| other.kind != MentionType::Other && other.person == own.person && other.agrees_with(&own))
            .collect();
        let close = || rivals.iter().filter(|other| other.sentence.0 + 1 >= own.sentence.0);
        Self {
            all: close().count(),
            subjects: close().filter(|other| other.role == Role::Subject).count(),
            in_chains: close().filter(|other| entities[other.index].is_some()).count(),
            are_none_at_all: rivals.is_empty() && mention <= NEAREST && own.fine_type.is_third_person_pronoun(),
        }
    }
}

fn is_noun(prepared: &Prepared, mention: usize) -> bool {
    matches!(prepared.mentions[mention].kind, MentionType::Proper | MentionType::Nominal)
}

/// By entity, and there by mention.
fn paths(prepared: &Prepared, response: &Response) -> Vec<Vec<Paths>> {
    let places: FxHashMap<&Extent, usize> = prepared.mentions.iter().map(|mention| &mention.extent).zip(0..).collect();
    let mut links: FxHashMap<usize, Vec<(usize, f32)>> = FxHashMap::default();
    let mut to_nouns: FxHashMap<usize, Path> = FxHashMap::default();
    for decision in &response.decisions {
        let (anaphor, antecedent) = (places[&decision.anaphor], places[&decision.antecedent]);
        let is_one_name =
            prepared.cast().bearer(anaphor).is_some_and(|it| Some(it) == prepared.cast().bearer(antecedent));
        let probability = match decision.reason {
            Reason::Rule(Reason::SPEAKER_LABEL) => 1.0,
            _ if is_one_name => 1.0,
            Reason::Rule(Reason::ONLY_READING | Reason::AMBIGUOUS_NAME | Reason::DESCRIPTION) => OF_FALLBACK,
            Reason::Rule(_) => OF_RULE,
            Reason::Learned { score, .. } => score.min(0.999),
        };
        let before =
            if is_noun(prepared, antecedent) { Some(Path::at(antecedent)) } else { to_nouns.get(&antecedent).copied() };
        to_nouns.extend(before.map(|path| (anaphor, path.extended((antecedent, probability)))));
        links.entry(anaphor).or_default().push((antecedent, probability));
        links.entry(antecedent).or_default().push((anaphor, probability));
    }
    let mut entities = vec![None; prepared.len()];
    for (number, entity) in response.entities.iter().enumerate().filter(|(_, entity)| entity.len() > 1) {
        entity.iter().for_each(|(extent, _)| entities[places[extent]] = Some(number));
    }
    let namer = Namer::new(&prepared.document);
    let of_entity = |entity: &Vec<(Extent, _)>| {
        let name = namer.best(entity.iter().map(|(extent, _)| extent)).map_or(0, |(place, _)| place);
        let name = places[&entity[name].0];
        let mut found = FxHashMap::from_iter([(name, [Path::at(name); 2])]);
        let mut open = vec![name];
        while let Some(mention) = open.pop() {
            let [to_name, to_noun] = found[&mention];
            let to_noun = if is_noun(prepared, mention) { Path::at(mention) } else { to_noun };
            for &(other, probability) in links.get(&mention).into_iter().flatten() {
                found.entry(other).or_insert_with(|| {
                    open.push(other);
                    [to_name, to_noun].map(|path| path.extended((mention, probability)))
                });
            }
        }
        let paths = |(extent, _): &(Extent, _)| {
            // Gold mentions may have one span in two entities.
            let [to_name, to_noun] = found.get(&places[extent]).copied().unwrap_or([Path::at(name); 2]);
            let to_noun = to_nouns.get(&places[extent]).copied().filter(|_| places[extent] != name).unwrap_or(to_noun);
            let rivals = Rivals::of(prepared, places[extent], &entities);
            Paths { mention: places[extent], to_name, to_noun, size: entity.len(), rivals }
        };
        entity.iter().map(paths).collect()
    };
    parallel::map(prepared.is_long(), response.entities.len(), |entity| of_entity(&response.entities[entity]))
}

impl Paths {
    fn row(&self, prepared: &Prepared, path: Path) -> [u8; COLUMNS] {
        let [own, next, target] = [self.mention, path.next.0, path.target].map(|mention| prepared.site(mention));
        let sentences =
            |other: usize| cell::of_count(own.sentence.index().abs_diff(prepared.mentions[other].sentence.index()));
        let binding = &prepared.bindings()[self.mention];
        [
            own.role as u8,
            next.role as u8,
            if binding.subjects.contains(&(next.index as u32)) { binding.link as u8 } else { 0 },
            prepared.genders()[path.target] as u8,
            own.fine_type as u8,
            next.fine_type as u8,
            target.fine_type as u8,
            target.class as u8,
            u8::from(own.possessive) + 2 * u8::from(own.is_quoted()) + 4 * u8::from(next.is_quoted()),
            u8::from(target.shape == Shape::Coordination) + 2 * u8::from(own.agrees_with(&target)),
            cell::of_share(path.product),
            cell::of_share(path.least),
            cell::of_share(path.next.1),
            cell::of_share(self.to_noun.product),
            cell::of_share((path.product / self.to_noun.product.max(1e-9)).min(1.0)),
            cell::of_share(path.product.powf(1.0 / path.steps.max(1) as f32)),
            cell::of_count(path.steps),
            cell::of_count(self.size),
            sentences(path.next.0),
            sentences(self.to_noun.target),
            u8::from(own.index < path.target),
            cell::of_count(self.rivals.all),
            cell::of_count(self.rivals.subjects),
            cell::of_count(self.rivals.in_chains),
        ]
    }

    /// The path to the noun, unless that is the name itself.
    fn to_other_noun(&self) -> Option<Path> {
        Some(self.to_noun).filter(|path| path.target != self.to_name.target)
    }

    /// The paths whose probability is not 1 by definition.
    fn doubtful(&self) -> impl Iterator<Item = Path> {
        [self.to_name].into_iter().chain(self.to_other_noun()).filter(|path| path.steps > 0)
    }
}

/// By entity, and there by mention.
pub(super) fn of(prepared: &Prepared, response: &Response, calibration: Option<&Calibration>) -> Vec<Vec<Certainty>> {
    let paths = paths(prepared, response);
    let rows = paths.iter().flatten().flat_map(|paths| paths.doubtful().flat_map(|path| paths.row(prepared, path)));
    let mut scores = calibration
        .map(|Calibration(forest)| forest.scores_on_threads(prepared.is_long(), &Vec::from_iter(rows)).into_iter());
    // Rounded as they are written, so that a file gives what its document gave.
    let mut probability = |path: Path, rivals: Rivals| {
        let least = if rivals.are_none_at_all && path.least >= 0.5 { WITHOUT_RIVAL } else { 0.0 };
        rounded(match &mut scores {
            Some(scores) if path.steps > 0 => scores.next().map_or(path.product, probability_of).max(least),
            _ => path.product,
        }) as f32
    };
    let mut certainty = |paths: &Paths| {
        let of_name = probability(paths.to_name, paths.rivals);
        let to_noun = paths.to_other_noun();
        Certainty {
            of_name,
            of_noun: to_noun.map(|path| (prepared.mentions[path.target].head_word(), probability(path, paths.rivals))),
        }
    };
    paths.iter().map(|entity| entity.iter().map(&mut certainty).collect()).collect()
}

/// Few examples are improbable, and on the development domains those were right more often than the forest said.
fn probability_of(score: f32) -> f32 {
    let probability = super::decode::sigmoid(score);
    probability.max(0.2 + 0.6 * probability)
}

/// For a `response` that has no probabilities: a mention is as sure as it and its chain's name are in an `opinion` that
/// has them in one entity. Mentions are compared by their heads.
pub(super) fn by_agreement(document: &Document, response: &Response, opinion: &Response) -> Vec<Vec<Certainty>> {
    let namer = Namer::new(document);
    let head = |extent: &Extent| namer.name(extent).map(|name| name.head);
    let mut judged = FxHashMap::default();
    for (entity, (mentions, certainties)) in opinion.entities.iter().zip(&opinion.certainties).enumerate() {
        judged
            .extend(mentions.iter().zip(certainties).map(|((extent, _), sure)| (head(extent), (entity, sure.of_name))));
    }
    let of_entity = |mentions: &Vec<(Extent, _)>| {
        let name = namer.best(mentions.iter().map(|(extent, _)| extent)).map(|(_, name)| name.head);
        let of_name = |own| match judged.get(&own).zip(judged.get(&name)) {
            _ if own == name => 1.0,
            Some((ours, theirs)) if ours.0 == theirs.0 => ours.1.min(theirs.1),
            _ => DISPUTED,
        };
        mentions.iter().map(|(extent, _)| Certainty { of_name: of_name(head(extent)), of_noun: None }).collect()
    };
    response.entities.iter().map(of_entity).collect()
}

/// Takes some documents out of a further corpus, for the calibration.
pub(super) fn hold_out(corpus: &mut Vec<Prepared>) -> Vec<Prepared> {
    let (mut number, mut words) = (0, 0);
    let is_taken = |prepared: &mut Prepared| {
        number += 1;
        let is_taken = number % HELD_OUT.0 == 0 && words < HELD_OUT.1;
        words += if is_taken { prepared.document.words.len() } else { 0 };
        is_taken
    };
    corpus.extract_if(.., is_taken).collect()
}

impl Calibration {
    /// From labelled documents that the model has not learned from, if there are enough.
    pub fn train(model: &dyn Model, documents: &[&Prepared], rng: Pcg64) -> Result<Option<Self>> {
        let examples = |prepared: &&Prepared| {
            let (mut lists, mut count, entities) = (Lists::default(), 0, prepared.entities_by_head());
            let sizes = prepared.document.coreference().entity_sizes();
            for paths in paths(prepared, &model.resolve(prepared, Linking::default(), false)?).iter().flatten() {
                // Whether an unmarked mention is wrong depends on the corpus's scheme.
                let Some(entity) = entities[paths.mention].filter(|entity| sizes[entity.index()] > 1) else { continue };
                for path in paths.doubtful() {
                    lists.push(&paths.row(prepared, path), [entities[path.target] == Some(entity)]);
                    count += 1;
                }
            }
            Ok((lists, count))
        };
        let examples: Vec<(Lists, usize)> = documents.par_iter().map(examples).collect::<Result<_>>()?;
        if examples.iter().map(|(_, count)| count).sum::<usize>() < FEWEST_EXAMPLES {
            return Ok(None);
        }
        let scales: [_; COLUMNS] =
            std::array::from_fn(|at| if at < CATEGORIES { Scale::Category } else { Scale::Ordered });
        let mut booster = Booster::new(SETTINGS, &scales, examples.iter().map(|(lists, _)| lists), rng);
        booster.grow(TREES);
        Ok(Some(Self(booster.into_forest())))
    }

    pub fn check(&self) -> Result<(), String> {
        self.0.check(COLUMNS)
    }
}
