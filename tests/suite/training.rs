//! `corefkit train` with the boosted ranker, and the model file.

use corefkit::resolve::Resolver;
use serde_json::{Value, json};

use crate::support::{Run, Scratch, assert_generated, project};

fn sample(split: &str) -> String {
    project(&format!("corpora/sample/conllu/{split}"))
}

fn train(scratch: &Scratch, output: &str, options: &[&str]) -> Run {
    scratch.run(&[&["train", "--model", "boosted", "--train", &sample("train"), "-o", output], options].concat())
}

fn bytes(scratch: &Scratch, name: &str) -> Vec<u8> {
    std::fs::read(scratch.path(name)).unwrap()
}

fn header(scratch: &Scratch, name: &str) -> Value {
    serde_json::from_slice(bytes(scratch, name).split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap()
}

fn has_feature(header: &Value, name: &str) -> bool {
    header["features"].as_array().unwrap().contains(&json!(name))
}

#[test]
fn the_epoch_that_is_kept_is_the_best_on_dev_and_scores_as_promised() {
    let scratch = Scratch::new();
    let log = train(&scratch, "m", &["--dev", &sample("test"), "--select", "conll", "--epochs", "2"]).ok().stderr;
    let epochs = log.lines().filter(|line| line.starts_with("epoch "));
    let scores: Vec<f64> = epochs.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    let header = header(&scratch, "m");
    let promised = header["dev_score"].as_f64().unwrap();
    assert_eq!(scores.len(), 2);
    assert!((100.0 * promised - scores[0].max(scores[1])).abs() < 0.01, "{log}");
    assert_eq!((&header["model"], &header["train"]["documents"]), (&json!("boosted"), &json!(6)));
    assert!(has_feature(&header, "head_match"));

    scratch.run(&["resolve", &sample("test"), "--model", "m", "-o", "out"]).ok();
    let measured = scratch.run(&["score", &sample("test"), "out", "--singletons", "drop", "--json"]).json();
    assert!((measured["total"]["conll"]["f1"].as_f64().unwrap() - promised).abs() < 1e-9);
    assert!(promised > 0.4, "{promised}");
}

#[test]
fn the_seed_decides_the_model_and_the_threads_do_not() {
    let scratch = Scratch::new();
    for (name, seed, threads) in [("a", "7", "1"), ("b", "7", "3"), ("c", "8", "3")] {
        train(&scratch, name, &["--epochs", "1", "--seed", seed, "--threads", threads]).ok();
    }
    let weights = |name| bytes(&scratch, name).splitn(3, |&byte| byte == b'\n').last().unwrap().to_vec();
    assert!(bytes(&scratch, "a") == bytes(&scratch, "b"));
    assert!(weights("a")[..weights("a").len() - 4] != weights("c")[..weights("c").len() - 4]);
}

#[test]
fn patterns_and_all_features_are_added() {
    let scratch = Scratch::new();
    scratch.run(&["features", &sample("train"), "--features", "head_match,nearest", "-o", "pairs.csv"]).ok();
    let ids = "document,genre,anaphor,antecedent";
    scratch
        .run(&["mine", "pairs.csv", "--label", "coreferent", "--exclude", ids, "--min-count", "5", "-o", "p.json"])
        .ok();
    train(&scratch, "epm", &["--epochs", "1", "--patterns", "p.json"]).ok();
    let mined = header(&scratch, "epm");
    assert!(has_feature(&mined, "[head_match=true]") && !has_feature(&mined, "[ana_type=pronominal]"));

    train(&scratch, "all", &["--epochs", "1", "--features", "all"]).ok();
    assert!(has_feature(&header(&scratch, "all"), "[ana_type=pronominal]"));
    for model in ["epm", "all"] {
        assert!(scratch.run(&["resolve", &sample("test"), "--model", model]).ok().stdout.contains("Entity="));
    }
}

#[test]
fn training_refuses_what_cannot_work() {
    let scratch = Scratch::new();
    scratch.write("bare.jsonl", r#"{"doc_key": "a", "sentences": [["She", "left", "."]], "clusters": []}"#);
    scratch.run(&["train", "--model", "boosted", "--train", "bare.jsonl", "-o", "m"]).fails(1, "no two coreferent");
    train(&scratch, "m", &["--dev", "bare.jsonl"]).fails(1, "development data");
    train(&scratch, "m", &["--features", "colour"]).fails(2, "there is no feature `colour`");
    train(&scratch, "m", &["--features", "gold_type"]).fails(2, "gold annotation");
    train(&scratch, "m", &["--patterns", "bare.jsonl"]).fails(1, "bare.jsonl");
    assert!(!scratch.path("m").exists());
}

#[test]
fn a_stored_model_still_opens() {
    let model = project("tests/stored/boosted-1.resolver");
    assert_eq!(Resolver::load(&model).unwrap().header().unwrap().version, 1);
    assert!(Scratch::new().run(&["resolve", &sample("test"), "--model", &model]).ok().stdout.contains("Entity="));
}

#[test]
fn a_damaged_or_newer_model_is_refused() {
    let whole = std::fs::read(project("tests/stored/boosted-1.resolver")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 20] ^= 1;
    let newer = [b"corefkit resolver 2", &whole[b"corefkit resolver 1".len()..]].concat();
    let scratch = Scratch::new();
    for (contents, message) in [(&whole[..whole.len() / 2], "damaged"), (&flipped, "damaged"), (&newer, "newer")] {
        scratch.write("m", contents).run(&["resolve", &sample("test"), "--model", "m"]).fails(1, message);
    }
}

#[test]
fn the_header_schema_is_current() {
    assert_generated("schemas/model.schema.json", &Scratch::new().run(&["schema", "model"]).ok().stdout);
}
