//! `corefkit train` with the boosted ranker.

use serde_json::{Value, json};

use crate::support::{Run, Scratch, model_header, sample};

fn train(scratch: &Scratch, output: &str, options: &[&str]) -> Run {
    scratch.run(&[&["train", "--model", "boosted", "--train", &sample("train"), "-o", output], options].concat())
}

fn bytes(scratch: &Scratch, name: &str) -> Vec<u8> {
    std::fs::read(scratch.path(name)).unwrap()
}

fn has_input(header: &Value, name: &str) -> bool {
    header["inputs"].as_array().unwrap().contains(&json!(name))
}

#[test]
fn the_epoch_that_is_kept_is_the_best_on_dev_and_scores_as_promised() {
    let scratch = Scratch::new();
    let log = train(&scratch, "m", &["--dev", &sample("test"), "--select", "conll", "--epochs", "2"]).ok().stderr;
    let epochs = log.lines().filter(|line| line.starts_with("epoch "));
    let scores: Vec<f64> = epochs.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
    let header = model_header(&scratch.path("m"));
    let promised = header["dev_score"].as_f64().unwrap();
    assert_eq!(scores.len(), 2);
    assert!((100.0 * promised - scores[0].max(scores[1])).abs() < 0.01, "{log}");
    assert_eq!((&header["model"], &header["train"]["documents"]), (&json!("boosted"), &json!(6)));
    assert!(has_input(&header, "normalised_head_match"));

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
    let mined = model_header(&scratch.path("epm"));
    assert!(has_input(&mined, "[head_match=true]") && !has_input(&mined, "[ana_type=pronominal]"));

    train(&scratch, "all", &["--epochs", "1", "--features", "all"]).ok();
    assert!(has_input(&model_header(&scratch.path("all")), "[ana_type=pronominal]"));
    for model in ["epm", "all"] {
        assert!(scratch.run(&["resolve", &sample("test"), "--model", model]).ok().stdout.contains("Entity="));
    }
}

#[test]
fn a_pattern_is_used_or_refused() {
    let scratch = Scratch::new();
    let mine = |column: &str| {
        let rows = "news,true\n".repeat(30) + &"fiction,false\n".repeat(30);
        scratch.write("pairs.csv", format!("{column},coreferent\n{rows}"));
        scratch.run(&["mine", "pairs.csv", "--label", "coreferent", "-o", "p.json"]).ok();
        train(&scratch, "m", &["--epochs", "1", "--patterns", "p.json"])
    };
    mine("colour").fails(1, "no --extra table has: colour");
    mine("genre").ok();
    assert!(has_input(&model_header(&scratch.path("m")), "[ana_document_genre=news]"));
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
