//! The resolvers from the literature, trained on the sample corpus.

use std::collections::BTreeSet;

use clap::ValueEnum;
use corefkit::corpus::Corpus;
use corefkit::document::{Document, WordId};
use corefkit::resolve::{Decoder, ModelName, Options, Preparation, Reason, Resolver, TrainSettings};
use corefkit::score::Counts;
use rand::{RngExt, SeedableRng};

use crate::support::{Scratch, project, sample};
use crate::tiny_encoder;

pub const TRAIN: &str = "corpora/sample/conllu/train";

fn corpus() -> Corpus {
    Corpus::open(&[project(TRAIN)], &Default::default()).unwrap()
}

/// A random vector of 8 values for each word of the training sample.
pub fn word_vectors() -> Vec<(String, [f32; 8])> {
    let documents = corpus().collect().unwrap();
    let forms =
        documents.iter().flat_map(|document| (0..document.words.len()).map(|word| document.form(WordId::new(word))));
    let words: BTreeSet<_> = forms.map(str::to_lowercase).collect();
    let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
    words.into_iter().map(|word| (word, std::array::from_fn(|_| rng.random_range(-1.0..1.0)))).collect()
}

pub fn glove() -> String {
    word_vectors()
        .iter()
        .map(|(word, vector)| format!("{word} {}\n", vector.map(|value| value.to_string()).join(" ")))
        .collect()
}

fn settings(model: ModelName, scratch: &Scratch) -> TrainSettings {
    let mut settings = TrainSettings::new(model);
    let path = |name| Some(scratch.path(name).display().to_string());
    if model.to_string().starts_with("deep-") || model == ModelName::E2eCoref {
        scratch.write("glove.txt", glove());
        settings.vectors = path("glove.txt");
    }
    if matches!(model, ModelName::Seq2seq | ModelName::Transformer) {
        tiny_encoder::write(scratch, "encoder", if model == ModelName::Seq2seq { "t5" } else { "bert" });
        settings.encoder = path("encoder");
    }
    settings.epochs = match model {
        ModelName::E2eCoref | ModelName::Seq2seq => Some(40),
        _ => Some(12).filter(|_| ["deep-", "wiseman-"].iter().any(|start| model.to_string().starts_with(start))),
    };
    settings
}

fn train(settings: &TrainSettings) -> Resolver {
    Resolver::train(settings, &Preparation::default(), &corpus(), Some(&corpus())).unwrap()
}

/// The CoNLL score on the training sample.
fn fit(resolver: &Resolver, options: &Options) -> f64 {
    score_on(&corpus(), resolver, options)
}

fn score_on(corpus: &Corpus, resolver: &Resolver, options: &Options) -> f64 {
    let entities = |document: &Document| -> Vec<Vec<_>> {
        let chains = document.coreference().chains().into_iter().filter(|chain| chain.len() > 1);
        chains.map(|chain| chain.into_iter().map(|mention| document[mention].extent.clone()).collect()).collect()
    };
    let count = |mut document: Document| {
        let key = entities(&document);
        resolver.resolve(&mut document, options).unwrap();
        Counts::of(key, entities(&document))
    };
    corpus.collect().unwrap().into_iter().map(count).sum::<Counts>().scores().conll.f1
}

/// The features that explain the links of the training sample.
fn evidence(resolver: &Resolver) -> BTreeSet<String> {
    let mut options = Options::default();
    options.explain = true;
    let mut features = BTreeSet::new();
    for mut document in corpus().collect().unwrap() {
        for decision in resolver.resolve(&mut document, &options).unwrap() {
            if let Reason::Learned { evidence, .. } = decision.reason {
                features.extend(evidence.into_iter().map(|evidence| evidence.feature));
            }
        }
    }
    features
}

fn learns_and_survives_its_file(model: ModelName, least: f64, least_held_out: f64) {
    let scratch = Scratch::new();
    let resolver = train(&settings(model, &scratch));
    let score = fit(&resolver, &Options::default());
    assert!(score > least, "{model} fits its training data to only {score}");
    let held_out =
        score_on(&Corpus::open(&[sample("test")], &Default::default()).unwrap(), &resolver, &Options::default());
    assert!(held_out > least_held_out, "{model} scores only {held_out} on new text");

    resolver.save(scratch.path("model")).unwrap();
    let loaded = Resolver::load(scratch.path("model")).unwrap();
    // Tests that run side by side have encoders of one name and checksum.
    let mut own_encoder = Options::default();
    own_encoder.encoder = settings(model, &scratch).encoder;
    loaded.check(&own_encoder).unwrap();
    assert_eq!(fit(&loaded, &Options::default()), score);
    assert_eq!(evidence(&loaded).is_empty(), loaded.header().unwrap().features.is_empty());

    let mut empty = Document::from_sentences("empty", [["."]]);
    assert!(loaded.resolve(&mut empty, &Options::default()).unwrap().is_empty());
}

macro_rules! each_model {
    ($($test:ident: $model:ident, $least:literal, $least_held_out:literal;)*) => {$(
        #[test]
        fn $test() {
            learns_and_survives_its_file(ModelName::$model, $least, $least_held_out);
        }
    )*};
}

each_model! {
    soon_learns: Soon, 0.7, 0.7;
    ng_cardie_learns: NgCardie, 0.7, 0.7;
    fernandes_learns: Fernandes, 0.8, 0.8;
    berkeley_surface_learns: BerkeleySurface, 0.85, 0.7;
    berkeley_final_learns: BerkeleyFinal, 0.85, 0.75;
    cort_learns: Cort, 0.85, 0.75;
    cort_nonlexical_learns: CortNonlexical, 0.8, 0.8;
    entity_centric_learns: EntityCentric, 0.85, 0.8;
}

#[cfg(feature = "neural")]
each_model! {
    deep_pairs_learns: DeepPairs, 0.65, 0.55;
    deep_top_pairs_learns: DeepTopPairs, 0.7, 0.55;
    deep_ranking_learns: DeepRanking, 0.75, 0.6;
    deep_reinforce_learns: DeepReinforce, 0.75, 0.6;
    deep_entity_learns: DeepEntity, 0.75, 0.6;
    wiseman_2015_learns: Wiseman2015, 0.8, 0.7;
    wiseman_2016_learns: Wiseman2016, 0.8, 0.7;
    e2e_coref_learns: E2eCoref, 0.85, 0.45;
    seq2seq_learns: Seq2seq, 0.7, 0.2;
    transformer_learns: Transformer, 0.85, 0.8;
}

#[test]
fn the_nonlexical_cort_reads_no_words() {
    let reads_words = |model| {
        let mut settings = TrainSettings::new(model);
        settings.epochs = Some(1);
        train(&settings).header().unwrap().features.iter().any(|name| name.starts_with("head_form@"))
    };
    assert!(reads_words(ModelName::Cort));
    assert!(!reads_words(ModelName::CortNonlexical));
}

#[test]
fn every_kind_of_learner_uses_added_feature_values() {
    let scratch = Scratch::new();
    let neural = [ModelName::DeepTopPairs, ModelName::Wiseman2015].into_iter().filter(|_| cfg!(feature = "neural"));
    for model in [ModelName::Soon, ModelName::BerkeleySurface].into_iter().chain(neural) {
        let mut settings = settings(model, &scratch);
        settings.features = vec!["nearest".into(), "compatible_gender".into()];
        let used = evidence(&train(&settings));
        assert!(used.iter().any(|name| name.contains("nearest_") || name.contains("compatible_")), "{model}: {used:?}");
    }
}

#[test]
fn a_pair_model_takes_every_decoder_and_a_ranker_none() {
    let resolver = train(&TrainSettings::new(ModelName::NgCardie));
    let mut options = Options::default();
    for &decoder in Decoder::value_variants() {
        options.decoder = Some(decoder);
        assert!(fit(&resolver, &options) > 0.25, "{decoder}");
    }
    let args = ["train", "--model", "cort", "--train", &project(TRAIN), "--decoder", "ilp", "-o", "model"];
    Scratch::new().run(&args).fails(2, "is for pair models");
}

#[test]
fn the_seed_decides_the_model_and_the_threads_do_not() {
    let scratch = Scratch::new();
    scratch.write("glove.txt", glove());
    let neural = ["deep-entity", "wiseman-2016", "e2e-coref"].into_iter().filter(|_| cfg!(feature = "neural"));
    for model in ["entity-centric"].into_iter().chain(neural) {
        let weights = |seed, threads| {
            let data = ["train", "--train", &project(TRAIN), "--epochs", "1", "-o", "model"];
            let vectors =
                if matches!(model, "deep-entity" | "e2e-coref") { &["--vectors", "glove.txt"][..] } else { &[] };
            scratch.run(&[&data[..], vectors, &["--model", model, "--seed", seed, "--threads", threads]].concat()).ok();
            // The header on the second line names the seed, and the checksum in the last four bytes covers the header.
            let file = std::fs::read(scratch.path("model")).unwrap();
            file[..file.len() - 4].splitn(3, |&byte| byte == b'\n').last().unwrap().to_vec()
        };
        let first = weights("1", "1");
        assert!(first == weights("1", "3"), "{model}");
        assert!(first != weights("2", "1"), "{model}");
    }
}
