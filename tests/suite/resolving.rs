//! `corefkit resolve`, and the library's resolver.

use corefkit::document::Document;
use corefkit::resolve::{ModelName, Options, Resolver};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Scratch, project, seeded, shared};

const STORY: &str = "Mary Holt bought an old boat. She painted it blue. The boat was her pride.\n";

fn sample() -> String {
    project("corpora/sample/conllu/test")
}

fn clusters(jsonlines: &str) -> Vec<Value> {
    jsonlines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["clusters"].clone()).collect()
}

fn conll_score(scratch: &Scratch, key: &str, response: &str) -> f64 {
    let scores = scratch.run(&["score", key, response, "--singletons", "drop", "--json"]).json();
    100.0 * scores["total"]["conll"]["f1"].as_f64().unwrap()
}

#[test]
fn plain_text_just_works() {
    let scratch = Scratch::new();
    scratch.write("story.txt", STORY);
    let conllu = scratch.run(&["resolve", "story.txt"]).ok().stdout;
    assert!(conllu.contains("\tboat\tboat\tNOUN\t") && conllu.contains("Entity="), "{conllu}");
    let jsonlines = scratch.run(&["resolve", "story.txt", "--to", "jsonlines"]).ok().stdout;
    assert_eq!(clusters(&jsonlines), [json!([[[0, 1], [7, 7], [15, 15]], [[3, 5], [9, 9], [12, 13]]])]);
}

#[test]
fn the_built_in_model_says_what_it_is() {
    let resolver = Resolver::built_in().unwrap();
    let header = resolver.header().unwrap();
    assert_eq!(header.model, ModelName::Boosted);
    assert!(header.note.as_ref().unwrap().contains("OntoGUM"));
    assert!(std::fs::metadata(project("models/english.resolver")).unwrap().len() <= 5_000_000);
}

#[test]
fn gold_entities_are_never_read() {
    let scratch = Scratch::new();
    let document = |clusters: Value| {
        let words = ["Mary", "met", "John", "and", "she", "thanked", "him", "."];
        json!({"doc_key": "a", "sentences": [words], "clusters": clusters}).to_string()
    };
    scratch.write("none.jsonl", document(json!([])));
    scratch.write("crossed.jsonl", document(json!([[[0, 0], [6, 6]], [[2, 2], [4, 4]]])));
    for (file, mentions) in [("none.jsonl", "detected"), ("crossed.jsonl", "detected"), ("crossed.jsonl", "gold")] {
        let output = scratch.run(&["resolve", file, "--mentions", mentions]).ok().stdout;
        assert_eq!(clusters(&output), [json!([[[0, 0], [4, 4]], [[2, 2], [6, 6]]])], "{file} {mentions}");
    }
}

#[test]
fn gold_mentions_are_the_only_mentions() {
    let scratch = Scratch::new();
    scratch.run(&["resolve", &sample(), "--mentions", "gold", "--singletons", "keep", "-o", "out.conllu"]).ok();
    let scores = scratch.run(&["score", &sample(), "out.conllu", "--json"]).json();
    assert_eq!(scores["total"]["mentions"]["f1"], 1.0);
}

#[test]
fn singletons_are_dropped_unless_asked_for() {
    let scratch = Scratch::new();
    let singletons = |choice| {
        scratch.run(&["resolve", &sample(), "--singletons", choice, "-o", "out.conllu"]).ok();
        scratch.run(&["stats", "out.conllu", "--json"]).json()["total"]["singletons"].as_u64().unwrap()
    };
    assert_eq!(singletons("drop"), 0);
    assert!(singletons("keep") > 0);
}

#[test]
fn other_layers_stay_as_they_are() {
    let scratch = Scratch::new();
    scratch.run(&["convert", &sample(), "--to", "conll2012", "-o", "in.conll"]).ok();
    let without_last_column = |text: &str| -> Vec<String> {
        text.lines()
            .map(|line| line.rsplit_once(char::is_whitespace).map_or(line, |(rest, _)| rest).trim().into())
            .collect()
    };
    let output = scratch.run(&["resolve", "in.conll"]).ok().stdout;
    assert_eq!(without_last_column(&output), without_last_column(&scratch.read("in.conll")));

    scratch.write("bare.conllu", "1\tThe\t_\t_\t_\t_\t_\t_\t_\t_\n2\tend\t_\t_\t_\t_\t_\t_\t_\t_\n\n");
    assert!(!scratch.run(&["resolve", "bare.conllu"]).ok().stdout.contains("NOUN"));
    assert!(scratch.run(&["resolve", "bare.conllu", "--keep-annotation"]).ok().stdout.contains("NOUN"));
}

/// From some thousands of mentions on, a document's stages are divided among the threads.
#[test]
fn a_long_text_has_the_same_links_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let story = std::fs::read_to_string(crate::support::project("corpora/sample/story.txt")).unwrap();
    scratch.write("long.txt", story.repeat(1 + 90_000 / story.len()));
    let resolve = |threads| scratch.run(&["resolve", "long.txt", "--to", "offsets", "--threads", threads]).json();
    let response = resolve("1");
    assert!(response["clusters"].as_array().unwrap().iter().any(|chain| chain.as_array().unwrap().len() > 100));
    assert!(response == resolve("3"));
}

#[test]
fn every_format_gives_valid_output_whatever_the_threads() {
    let scratch = Scratch::new();
    for format in ["conll2012", "conllu", "mmax", "jsonlines", "json"] {
        let (input, output) = (format!("in-{format}"), format!("out-{format}"));
        scratch.run(&["convert", &sample(), "--to", format, "-o", &input]).ok();
        scratch.run(&["resolve", &input, "--model", "sieve", "-o", &output]).ok();
        scratch.run(&["validate", &output, "--from", format]).ok();
        assert!(conll_score(&scratch, &input, &output) > 40.0, "{format}");
    }
    let with_threads = |threads| scratch.run(&["resolve", &sample(), "--threads", threads]).ok().stdout;
    assert_eq!(with_threads("1"), with_threads("3"));
}

#[test]
fn explanations_give_the_rule_or_the_strongest_features() {
    let scratch = Scratch::new();
    scratch.write("story.txt", STORY);
    let rules = scratch.run(&["resolve", "story.txt", "--model", "sieve", "--explain", "-o", "out.conllu"]).ok().stdout;
    assert!(rules.contains("story\t12..13\tThe boat\t3..5\tan old boat\t\tstrict head match\n"), "{rules}");

    let run = scratch.run(&["resolve", "story.txt", "--explain"]).ok();
    scratch.run(&["resolve", "story.txt", "--explain=why.tsv"]).ok();
    let features = scratch.read("why.tsv");
    assert!(run.stderr.contains(features.lines().last().unwrap()));
    assert_eq!(run.stdout, scratch.run(&["resolve", "story.txt"]).ok().stdout);
    assert_eq!(features.lines().count(), 5);
    assert!(
        features.lines().skip(1).all(|row| row.rsplit('\t').next().unwrap().matches('=').count() == 5),
        "{features}"
    );
}

#[test]
fn wrong_options_are_refused_and_leave_the_output_alone() {
    let scratch = Scratch::new();
    scratch.write("story.txt", STORY).write("out.conllu", "earlier");
    let resolve = |options: &[&str]| scratch.run(&[&["resolve", "story.txt", "-o", "out.conllu"], options].concat());
    resolve(&["--decoder", "ilp"]).fails(2, "is for pair models");
    resolve(&["--model", "cort"]).fails(2, "corefkit train --model cort");
    resolve(&["--model", "absent.model"]).fails(1, "absent.model");
    resolve(&["--model", "story.txt"]).fails(1, "not a corefkit resolver file");
    resolve(&["--explain=out.conllu"]).fails(2, "the same output");
    assert_eq!(scratch.read("out.conllu"), "earlier");
}

#[test]
fn a_name_is_found_again_after_a_long_way() {
    let filler = (0..300).map(|day| vec!["Guest".to_owned(), day.to_string(), "left".into(), ".".into()]);
    let sentence = |text: &str| text.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let sentences = [sentence("Rain fell on the roof ."), sentence("Nora Quill arrived .")];
    let sentences = sentences.into_iter().chain(filler).chain([sentence("Nora Quill stayed .")]);
    let document = Document::from_sentences("book", sentences);
    for resolver in [Resolver::sieve(), Resolver::built_in().unwrap()] {
        let links = resolver.resolve(&mut document.clone(), &Options::default()).unwrap();
        assert_eq!(document.text_of(&links.last().unwrap().antecedent), "Nora Quill");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_words_give_entities_of_distinct_mentions(
        sentences in prop::collection::vec(prop::collection::vec(prop::sample::select(&[
            "the", "a", "Mary", "'s", "boat", "and", "she", "it", "I", "you", "said", "of", "\"", ",", ".", "(", "U.S.", "é",
        ][..]), 1..14), 0..6),
    ) {
        static RESOLVERS: std::sync::LazyLock<[Resolver; 2]> =
            std::sync::LazyLock::new(|| [Resolver::sieve(), Resolver::built_in().unwrap()]);
        for resolver in RESOLVERS.iter() {
            let mut document = Document::from_sentences("noise", &sentences);
            let links = resolver.resolve(&mut document, &Options::default()).unwrap();
            let (mentions, entities) = (document.mentions(), document.coreference().entities.len());
            prop_assert_eq!(links.len(), mentions.len() - entities);
            prop_assert!(mentions.windows(2).all(|pair| pair[0].extent != pair[1].extent));
            prop_assert!(document.coreference().entity_sizes().iter().all(|&size| size > 1));
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_sieve_and_the_built_in_model_reach_their_scores() {
    for (corpus, floors) in [("ontogum/conllu/test", [52.0, 63.0]), ("wikicoref/conll2012", [50.0, 55.3])] {
        let corpus = shared(&format!("corpora/{corpus}"));
        let scratch = Scratch::new();
        for (model, floor) in [&["--model", "sieve"][..], &[]].into_iter().zip(floors) {
            scratch.run(&[&["resolve", &corpus, "-o", "response"], model].concat()).ok();
            let score = conll_score(&scratch, &corpus, "response");
            assert!(score >= floor, "{corpus} {model:?}: {score}");
        }
    }
}

#[test]
fn a_mention_around_an_empty_node_matches_the_key_in_every_format() {
    let rows = "1 the DET 3 det (e1; 2 old ADJ 3 amod; 2.1 _ VERB 3 acl; 3 boat NOUN 4 nsubj e1); 4 sank VERB 0 root";
    let scratch = Scratch::new();
    scratch.write("key", crate::marked::conllu("d", &format!("{rows}; {rows}")));
    for response in ["r.conllu", "r.json"] {
        scratch.run(&["resolve", "key", "--model", "sieve", "--language", "en", "-o", response]).ok();
        assert_eq!(
            scratch.run(&["score", "key", response, "--json"]).json()["total"]["conll"]["f1"],
            1.0,
            "{response}"
        );
    }
}
