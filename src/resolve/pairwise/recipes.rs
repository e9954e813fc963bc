//! Each system's features, by their names in the registry, its learner and its decoder.

use super::atom::{Atom, COMPARISONS};
use super::description::Description;
use super::entity_centric;
use super::linear::{LinearTrainer, Method, Templates};
use super::scorer::Decoded;
use super::tree::{self, PairTree, Sampling};
use crate::learn::hashed::Rule;
use crate::resolve::recipe::Takes::{Epochs, Features, Mentions};
use crate::resolve::recipe::{Recipe, TrainedModel};
use crate::resolve::training::objective::{Costs, Objective};
use crate::resolve::{Decoder, ModelName, Trained, Training};

pub(in crate::resolve) const RECIPES: &[Recipe] = &[
    Recipe {
        name: ModelName::Soon,
        takes: &[Mentions, Features],
        decoder: Some(Decoder::ClosestFirst),
        train: |training| {
            let atoms = [atoms(&["type"], &[SOON_PAIR]), Atom::list("determiner")[..1].into()].concat();
            decision_tree(atoms, Sampling::Closest, training)
        },
    },
    Recipe {
        name: ModelName::NgCardie,
        takes: &[Mentions, Features],
        decoder: Some(Decoder::BestFirst),
        train: |training| {
            let mention = "type type_or_pronoun determiner role enclosed quoted";
            let pair =
                "normalised_head_match content_words_contained new_modifier animacy_agreement nested same_governor
                mention_distance";
            decision_tree(atoms(&[mention], &[SOON_PAIR, pair]), Sampling::MostConfident, training)
        },
    },
    ranker(ModelName::Fernandes, |training| {
        const INDUCED_TEMPLATES: usize = 100;
        let atoms = atoms(&["type_or_pronoun type", BROAD], &[COMPARISONS]);
        let documents = Description::of_all(training.train, &atoms, &training.settings.added.all());
        let plain = [singly(&atoms), tree::induce_templates(&documents, &atoms, INDUCED_TEMPLATES)].concat();
        learn_templates(&documents, Templates { by_kind: Vec::new(), plain }, FERNANDES, training)
    }),
    ranker(ModelName::BerkeleySurface, |training| {
        linear(singly(&atoms(&[SURFACE_MENTION], &[SURFACE_PAIR])), BERKELEY, training)
    }),
    ranker(ModelName::BerkeleyFinal, |training| {
        let (mention, pair) = ("gender number ancestry", "same_identified_speaker is_speaker nested");
        linear(singly(&atoms(&[SURFACE_MENTION, mention], &[SURFACE_PAIR, pair])), BERKELEY, training)
    }),
    ranker(ModelName::Cort, |training| {
        cort(&["head_form first_form last_form preceding_form following_form governor_form", CORT_MENTION], training)
    }),
    ranker(ModelName::CortNonlexical, |training| cort(&[CORT_MENTION], training)),
    ranker(ModelName::EntityCentric, |training| {
        let by_kind = [singly(&atoms(&[BROAD], &[COMPARISONS])), side_by_side(&["head_form determiner"])].concat();
        entity_centric::train(Templates { by_kind, plain: Vec::new() }, ADAGRAD, training)?.shared()
    }),
];

const SOON_PAIR: &str =
    "sentence_distance normalised_match core_match number_agreement gender_agreement class_agreement alias appositive";
const SURFACE_MENTION: &str = "phrase_form head_form first_form last_form preceding_form following_form length";
const SURFACE_PAIR: &str = "normalised_match normalised_head_match sentence_distance mention_distance";
const CORT_MENTION: &str = "fine_type gender number semantic_class relation ner length ancestry";
const CORT_PAIR: &str = "normalised_match normalised_head_match same_identified_speaker alias nested content_words_contained head_in_content_words
    sentence_distance word_distance";
/// For the systems whose papers name only families of features: lexical, syntactic, semantic and positional.
pub(in crate::resolve) const BROAD: &str = "head_form first_form preceding_form following_form determiner tag_head
    tag_prev1 tag_next1 relation ner semantic_class gender number length";

const ADAGRAD: Rule = Rule::AdaGrad { rate: 0.1, l1: 0.001 };
/// One update moves a score by about the number of features, so a perceptron's costs are of that size.
const FERNANDES: Method = Method {
    objective: Objective::LatentMargin(Costs { false_new: 150.0, false_anaphor: 100.0, wrong_link: 100.0 }),
    rule: Rule::AveragedPerceptron,
    anaphors_per_step: 32,
};
const CORT: Method = Method {
    objective: Objective::LatentMargin(Costs { false_new: 200.0, false_anaphor: 100.0, wrong_link: 100.0 }),
    rule: Rule::AveragedPerceptron,
    anaphors_per_step: 1,
};
const BERKELEY: Method = Method {
    objective: Objective::SoftmaxMargin(Costs { false_new: 3.0, false_anaphor: 0.1, wrong_link: 1.0 }),
    rule: ADAGRAD,
    anaphors_per_step: 1,
};
const LINEAR_EPOCHS: usize = 4;

const fn ranker(name: ModelName, train: fn(Training) -> TrainedModel) -> Recipe {
    Recipe { name, takes: &[Mentions, Features, Epochs], decoder: None, train }
}

/// Each property of both mentions, and each comparison. Detection offers several spans for one head, and phrases that
/// may not refer, so every system is also told which.
pub(in crate::resolve) fn atoms(properties: &[&str], comparisons: &[&str]) -> Vec<Atom> {
    [properties, &["shape usage"], comparisons].concat().into_iter().flat_map(Atom::list).collect()
}

/// A template for each atom, and an empty one that stands for the mentions' kinds alone.
fn singly(atoms: &[Atom]) -> Vec<Vec<Atom>> {
    atoms.iter().map(|&atom| vec![atom]).chain([Vec::new()]).collect()
}

/// Each property of the anaphor together with the same one of the antecedent.
fn side_by_side(properties: &[&str]) -> Vec<Vec<Atom>> {
    properties.iter().flat_map(|names| names.split_whitespace()).map(Atom::list).collect()
}

fn decision_tree(atoms: Vec<Atom>, sampling: Sampling, training: Training) -> TrainedModel {
    let items = training.settings.added.all();
    let tree = PairTree::train(&Description::of_all(training.train, &atoms, &items), atoms, items, sampling);
    let model = Decoded::calibrated(tree, training.own_decoder(), training)?;
    Trained { dev_score: training.dev_score(&model)?, model, epoch: 1 }.shared()
}

fn cort(properties: &[&str], training: Training) -> TrainedModel {
    linear([singly(&atoms(properties, &[CORT_PAIR])), side_by_side(properties)].concat(), CORT, training)
}

/// Each template is conjoined with the mentions' kinds.
fn linear(by_kind: Vec<Vec<Atom>>, method: Method, training: Training) -> TrainedModel {
    let templates = Templates { by_kind, plain: Vec::new() };
    let documents = Description::of_all(training.train, &templates.atoms(), &training.settings.added.all());
    learn_templates(&documents, templates, method, training)
}

fn learn_templates(
    documents: &[Description],
    templates: Templates,
    method: Method,
    training: Training,
) -> TrainedModel {
    let mut trainer = LinearTrainer::new(templates, training.settings.added.all(), method);
    let mut rng = training.rng();
    let epoch = |_| {
        trainer.epoch(documents, &mut rng);
        Decoded::calibrated(trainer.model(), None, training)
    };
    training.best_epoch(LINEAR_EPOCHS, epoch)?.shared()
}
