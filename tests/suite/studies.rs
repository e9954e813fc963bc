//! `study models`, `study genres` and `study ablation`.

use serde_json::Value;

use crate::support::{Run, Scratch, project};

fn sample(split: &str) -> String {
    project(&format!("corpora/sample/conllu/{split}"))
}

fn study(scratch: &Scratch, name: &str, options: &[&str]) -> Run {
    scratch.run(&[&["study", name, "--train", &sample("train"), "--test", &sample("test")], options].concat())
}

/// Trains `soon` with `train`, and resolves the test sample into a file of this name.
fn respond(scratch: &Scratch, name: &str, options: &[&str]) {
    scratch.run(&[&["train", "--model", "soon", "--train", &sample("train"), "-o", "model"], options].concat()).ok();
    scratch.run(&["resolve", &sample("test"), "--model", "model", "-o", name]).ok();
}

fn score(scratch: &Scratch, response: &str) -> Value {
    scratch.run(&["score", &sample("test"), response, "--json"]).json()
}

#[track_caller]
fn assert_close(a: &Value, b: &Value) {
    assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9, "{a} is not {b}");
}

#[test]
fn the_table_of_models_has_the_figures_of_train_resolve_score_and_compare() {
    let scratch = Scratch::new();
    scratch.run(&["features", &sample("train"), "-o", "pairs.csv", "--features", "nearest,strings"]).ok();
    scratch
        .run(&[
            "mine",
            "pairs.csv",
            "--label",
            "coreferent",
            "--exclude",
            "document,genre,anaphor,antecedent",
            "-o",
            "epm.json",
        ])
        .ok();
    let options =
        ["--models", "sieve,soon", "--patterns", "EPM=epm.json", "--variants-of", "soon", "--variant-seeds", "1"];
    let result = study(&scratch, "models", &[&options[..], &["--json"]].concat()).json();

    respond(&scratch, "base.conllu", &[]);
    let (row, total) = (&result["models"][1], &score(&scratch, "base.conllu")["total"]);
    assert_eq!(row["model"], "soon");
    assert_close(&row["tests"][0]["conll"], &total["conll"]["f1"]);
    assert_close(&row["tests"][0]["lea"], &total["lea"]["f1"]);

    for (row, name, added) in [(1, "+all", ["--features", "all"]), (2, "+EPM", ["--patterns", "epm.json"])] {
        respond(&scratch, "added.conllu", &added);
        let compared = scratch.run(&["compare", &sample("test"), "base.conllu", "added.conllu", "--json"]).json();
        let (row, expected) = (&result["variants"]["rows"][row], &compared["differences"]["conll"]);
        assert_eq!(row["variant"], name);
        assert_close(&row["against_first"]["difference"]["conll"], &expected["difference"]);
        assert_close(&row["against_first"]["p_values"][0]["conll"], &expected["p_value"]);
    }
    let table = study(&scratch, "models", &options).ok().stdout;
    assert!(table.starts_with("model  test CoNLL  test LEA  training s  words/s") && table.contains("+EPM"), "{table}");
}

#[test]
fn a_genre_is_scored_with_and_without_its_training_documents() {
    let scratch = Scratch::new();
    let result = study(&scratch, "genres", &["--models", "soon", "--json"]).json();
    let rows = result["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["genre"])), ["conversation", "fiction", "news"]);

    respond(&scratch, "in.conllu", &[]);
    respond(&scratch, "out.conllu", &["--include", "{conversation,fiction}*"]);
    for (setting, response) in [("in_domain", "in.conllu"), ("out_of_domain", "out.conllu")] {
        assert_close(&rows[2][setting]["conll"], &score(&scratch, response)["genres"]["news"]["conll"]["f1"]);
    }
    let overlap = scratch.run(&["overlap", "--train", &sample("train"), "--test", &sample("test"), "--json"]).json();
    let news = overlap["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["genre"] == "news" && row["unit"] == "string")
        .unwrap();
    let ratio = news["overall"].as_f64().unwrap() / news["mentions"].as_f64().unwrap();
    assert_close(&rows[2]["overlap"]["overall"], &ratio.into());

    study(&scratch, "genres", &["--genres", "poetry"]).fails(2, "it has conversation, fiction, news");
    study(&scratch, "genres", &["--include", "news*"]).fails(1, "cannot be left out");
}

#[test]
fn ablation_removes_each_group_in_turn() {
    let scratch = Scratch::new();
    let result = study(&scratch, "ablation", &["--model", "soon", "--groups", "pairwise,tags", "--json"]).json();
    let rows = result["rows"].as_array().unwrap();
    let variants = Vec::from_iter(rows.iter().map(|row| &row["variant"]));
    assert_eq!(variants, ["full", "-pairwise", "-tags", "only pairwise", "base"]);
    for (row, options) in [(0, &["--features", "all"][..]), (2, &["--features", "all,-tags"]), (4, &[])] {
        respond(&scratch, "response.conllu", options);
        assert_close(&rows[row]["conll"], &score(&scratch, "response.conllu")["total"]["conll"]["f1"]);
    }
    study(&scratch, "ablation", &["--model", "soon", "--groups", "colour"]).fails(2, "there is no feature `colour`");
}

#[test]
fn a_study_resumes_from_its_cells_unless_its_data_differs() {
    let scratch = Scratch::new();
    let trainings = |options: &[&str]| {
        let run = study(&scratch, "models", &[&["--models", "soon", "--json"], options].concat()).ok();
        (run.stderr.matches("training soon").count(), run.stdout)
    };
    let (count, first) = trainings(&[]);
    assert_eq!(count, 1);
    assert_eq!(trainings(&[]), (0, first));
    assert_eq!(trainings(&["--seeds", "1,2,3"]).0, 2);
    assert_eq!(trainings(&["--include", "news*"]).0, 1);
    assert_eq!(trainings(&["--mentions", "gold"]).0, 1);
}
