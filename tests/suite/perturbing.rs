//! `perturb` and `study robustness`

use std::collections::BTreeSet;

use crate::support::{Scratch, project, sample, tsv_rows};

fn changed(text: &str, change: &str) -> String {
    Scratch::new().write("in.txt", text).run(&["perturb", "in.txt", "--change", change, "--to", "text"]).ok().stdout
}

#[test]
fn chains_and_syntax_stay_in_every_format() {
    let scratch = Scratch::new();
    for (to, output) in [
        ("conllu", "c.conllu"),
        ("conll2012", "c.conll"),
        ("json", "c.json"),
        ("offsets", "c.jsonl"),
        ("brat", "b/"),
        ("mmax", "m/"),
    ] {
        scratch.run(&["convert", &sample("train"), "--to", to, "-o", output]).ok();
        let table = |path: &str, command| tsv_rows(&scratch.run(&[command, path, "--annotate", "never"]).ok().stdout);
        let cells = |path: &str, command, columns: &[&str]| -> Vec<Vec<_>> {
            table(path, command).iter().map(|row| columns.iter().map(|&it| row[it].clone()).collect()).collect()
        };
        for change in ["names", "gender", "case", "typos"] {
            let copy = format!("{change}-{output}");
            scratch.run(&["perturb", output, "--change", change, "--to", to, "-o", &copy]).ok();
            scratch.run(&["validate", &copy]).ok();
            assert_ne!(cells(&copy, "tokens", &["text"]), cells(output, "tokens", &["text"]), "{copy}");
            for (command, kept) in [
                ("tokens", &["word", "xpos", "head", "deprel", "speaker"][..]),
                ("mentions", &["entity", "start", "end"]),
            ] {
                assert_eq!(cells(&copy, command, kept), cells(output, command, kept), "{copy}");
            }
        }
    }
}

#[test]
fn a_name_changes_everywhere_and_keeps_its_gender() {
    let text = "Mary Holt lives in London. Tom  Holt visited Mary. Mr. Holt liked London.";
    let new = changed(text, "names");
    let words: Vec<_> = new.split([' ', '.']).filter(|word| !word.is_empty()).collect();
    assert_eq!(
        [words[0], words[1], words[1], words[4], "Mr"],
        [words[8], words[6], words[10], words[12], words[9]],
        "{new}"
    );
    assert_eq!(
        BTreeSet::from([words[0], words[1], words[4], words[5], "Mary", "Holt", "London", "Tom"]).len(),
        8,
        "{new}"
    );
    assert!(new.contains("  ") && new == changed(text, "names"));
    let scratch = Scratch::new();
    let mentions =
        tsv_rows(&scratch.write("in.txt", &new).run(&["mentions", "in.txt", "--mentions", "detected"]).ok().stdout);
    let gender = |first: &str| &*mentions.iter().find(|row| row["text"].starts_with(first)).unwrap()["gender"];
    assert_eq!([gender(words[0]), gender(words[5])], ["female", "male"], "{new}");
}

#[test]
fn gender_is_swapped_throughout() {
    let text = "Mr. Holt told his daughters that the boat was his. She thanked her father, and he missed her.";
    let swapped = "Ms. Holt told her sons that the boat was hers. He thanked his mother, and she missed him.";
    assert_eq!(changed(text, "gender").trim_end(), swapped);
}

#[test]
fn a_pronoun_that_holds_its_full_stop_is_swapped_too() {
    let scratch = Scratch::new();
    scratch.write("in.jsonl", r#"{"doc_key": "a", "sentences": [["The", "owl", "saw", "him."]], "clusters": []}"#);
    let run = scratch.run(&["perturb", "in.jsonl", "--change", "gender", "--to", "text"]).ok();
    assert_eq!(run.stdout.trim_end(), "The owl saw her.");
}

#[test]
fn no_comment_or_lemma_keeps_an_old_name_and_no_input_is_replaced() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "Mary Holt didn't visit London.").run(&["annotate", "in.txt", "-o", "in.conllu"]).ok();
    let copy = scratch.run(&["perturb", "in.conllu", "--change", "names"]).ok().stdout;
    assert!(
        copy.contains(" didn't visit ") && ["Mary", "Holt", "London"].iter().all(|name| !copy.contains(name)),
        "{copy}"
    );
    scratch.run(&["perturb", "in.conllu", "--change", "names", "-o", "in.conllu"]).fails(2, "in.conllu");
    assert!(scratch.read("in.conllu").contains("Mary"));
}

#[test]
fn the_study_scores_what_perturb_writes() {
    let (scratch, test) = (Scratch::new(), project("corpora/sample/conllu"));
    scratch.run(&["convert", &test, "-o", "key.jsonl"]).ok();
    scratch.run(&["perturb", "key.jsonl", "--change", "case", "-o", "lower.jsonl"]).ok();
    let score = |key: &str| {
        scratch.run(&["resolve", key, "-o", "response.jsonl"]).ok();
        scratch.run(&["score", key, "response.jsonl", "--json"]).json()["total"]["conll"]["f1"].as_f64().unwrap()
    };
    let study = scratch
        .run(&["study", "robustness", "--test", "key.jsonl", "--change", "case", "--trials", "50", "--json"])
        .json();
    let (plain, lower) = (score("key.jsonl"), score("lower.jsonl"));
    assert!(plain != lower && (study["conll"].as_f64().unwrap() - plain).abs() < 1e-9);
    assert!((study["changes"][0]["drop"].as_f64().unwrap() - (plain - lower)).abs() < 1e-9);
}
