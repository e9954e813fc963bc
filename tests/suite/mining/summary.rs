//! `patterns`: the summary, its examples, and its measurement on other data.

use std::collections::BTreeSet;

use corefkit::mining::Patterns;
use serde_json::Value;

use super::pairs::{self, PRESET, columns};
use super::{run, strings, weather};
use crate::support::{Scratch, project};

fn rows(summary: &Value) -> impl Iterator<Item = (&Value, &Value)> {
    let groups = summary["groups"].as_array().unwrap().iter();
    groups.flat_map(|group| group["summary"].as_array().unwrap().iter().map(move |row| (group, row)))
}

/// In six documents: `a` and its copy `b` decide the class, `c` does so less surely, and `d` in one document only.
fn shop(is_yes: impl Fn(usize) -> bool) -> String {
    let row = |at: usize| {
        let flag = |holds: bool| if holds { "1" } else { "" };
        let [a, c, d] = [at.is_multiple_of(10), at % 10 == 1, at < 100 && at % 10 > 6].map(flag);
        format!("d{},{a},{a},{c},{d},{}\n", at / 100, if is_yes(at) { "yes" } else { "no" })
    };
    format!("document,a,b,c,d,class\n{}", (0..600).map(row).collect::<String>())
}

fn mined_shop() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("t.csv", shop(|at| at % 10 == 0 || at % 10 == 1 && at % 50 != 1 || at < 100 && at % 10 > 6));
    run(&scratch, "mine t.csv --label class --target yes --exclude document -o p.json").ok();
    scratch
}

#[test]
fn copies_are_one_row_and_a_single_document_is_none() {
    let summary = run(&mined_shop(), "patterns p.json --any a=1,c=1 --json").json();
    let group = &summary["groups"][0];
    assert_eq!((&group["patterns"], &group["shares"]["d=1"], &group["any"]), (&4.into(), &0.25.into(), &0.5.into()));
    let shown: Vec<_> =
        rows(&summary).map(|(_, row)| (strings(&row["items"]), row["similar"].as_u64().unwrap())).collect();
    assert_eq!(shown, [(vec!["a=1"], 1), (vec!["c=1"], 0)]);
    let first = &group["summary"][0];
    assert_eq!((&first["documents"], &first["reading"], &first["test"]), (&6.into(), &"a is 1".into(), &Value::Null));
    assert!((first["lift"].as_f64().unwrap() - 600.0 / 138.0).abs() < 1e-9);
}

#[test]
fn a_row_that_fails_on_other_data_is_marked() {
    let scratch = mined_shop();
    scratch.write("other.csv", shop(|at| at % 10 == 0 || at % 20 == 1)).write("few.csv", "a,c,class\n1,,yes\n,,no\n");
    let tests = |table: &str| {
        let summary = run(&scratch, &format!("patterns p.json --test {table} --json")).json();
        Value::from_iter(rows(&summary).map(|(_, row)| row["test"].clone()))
    };
    let test = |cover: u32, support: u32, probability: Option<f64>, holds: Option<bool>| serde_json::json!({"cover": cover, "support": support, "probability": probability, "holds": holds});
    assert_eq!(
        tests("other.csv"),
        Value::from([test(60, 60, Some(1.0), Some(true)), test(60, 30, Some(0.5), Some(false))])
    );
    assert_eq!(tests("few.csv"), Value::from([test(1, 1, Some(1.0), None), test(0, 0, None, None)]));
    let text = run(&scratch, "patterns p.json --test other.csv").ok().stdout;
    assert!(text.contains("1 of 2 hold") && text.contains("test: 30 of 60 rows (50%), DOES NOT HOLD"), "{text}");
    run(scratch.write("bad.csv", "a,class\n1,yes\n"), "patterns p.json --test bad.csv").fails(1, "no column `c`");
}

#[test]
fn the_rows_of_a_corpus_agree_with_its_pair_table() {
    let scratch = pairs::scratch();
    run(&scratch, &format!("mine corpus {PRESET} --mentions detected -o p.json")).ok();
    // The test corpus is paired as the mined one was, without being told.
    let summary = run(&scratch, "patterns p.json --test corpus --json").json();
    let table = run(&scratch, "features corpus --mentions detected --features default,text").ok().stdout;
    let table = columns(&table);
    let mut supports: Vec<(&Value, BTreeSet<usize>)> = Vec::new();
    for (group, row) in rows(&summary) {
        let has =
            |at: usize, item: &str| item.split_once('=').is_some_and(|(column, value)| table[column][at] == value);
        let covered = (0..table["document"].len()).filter(|&at| {
            group["group"] == table["ana_type"][at] && strings(&row["items"]).iter().all(|item| has(at, item))
        });
        let support: BTreeSet<_> = covered.filter(|&at| table["coreferent"][at] == "true").collect();
        let documents: BTreeSet<_> = support.iter().map(|&at| table["document"][at]).collect();
        assert!(
            documents.len() >= 3 && row["documents"] == documents.len() && row["support"] == support.len(),
            "{row}"
        );
        assert_eq!((&row["test"]["cover"], &row["test"]["support"]), (&row["cover"], &row["support"]));
        assert!(!row["reading"].as_str().unwrap().contains('='), "{row}");

        let examples = row["examples"].as_array().unwrap();
        assert_eq!(BTreeSet::from_iter(examples.iter().map(|example| example["document"].as_str())).len(), 3);
        for example in examples {
            let at = example["row"].as_u64().unwrap() as usize;
            assert!(support.contains(&at) && example["anaphor"]["text"] == table["ana_text"][at], "{example}");
            assert!(example["anaphor"]["before"] != "" || example["anaphor"]["after"] != "", "{example}");
        }
        for (_, other) in supports.iter().filter(|(own, _)| *own == &group["group"]) {
            assert!(support.intersection(other).count() * 10 < support.union(other).count() * 7, "{row}");
        }
        supports.push((&group["group"], support));
    }
    assert!(supports.len() > 3);
}

#[test]
fn a_table_without_words_borrows_examples_from_a_test_corpus() {
    let scratch = pairs::scratch();
    run(&scratch, "features corpus -o t.parquet").ok();
    run(&scratch, &format!("mine t.parquet {PRESET} -o p.json")).ok();
    assert!(run(&scratch, "patterns p.json").ok().stdout.contains("→ mention "));
    let text = run(&scratch, "patterns p.json --test corpus").ok().stdout;
    assert!(!text.contains("→ mention ") && text.contains("] "), "{text}");
}

#[test]
fn examples_have_words_from_a_pipe_and_from_a_table_with_context() {
    let scratch = pairs::scratch();
    let anaphors = || {
        let summary = run(&scratch, "patterns p.json --json").json();
        let examples = rows(&summary).flat_map(|(_, row)| row["examples"].as_array().unwrap());
        let words = |example: &Value| example["anaphor"]["text"].as_str().unwrap().replace(' ', "");
        examples.inspect(|example| assert_ne!(example["anaphor"]["after"], "")).map(words).collect::<Vec<_>>()
    };
    run(&scratch, "convert corpus --to json -o all.json").ok();
    let mut mine = scratch.command(&Vec::from_iter(format!("mine - --from json {PRESET} -o p.json").split(' ')));
    let piped = mine.stdin(std::fs::File::open(scratch.path("all.json")).unwrap()).output().unwrap();
    assert!(piped.status.success());
    let from_pipe = anaphors();
    run(&scratch, "features corpus --features default,context -o t.csv").ok();
    run(&scratch, &format!("mine t.csv {PRESET} -o p.json")).ok();
    assert!(!from_pipe.is_empty() && anaphors() == from_pipe);
}

#[test]
fn readings_state_or_deny_what_a_feature_means() {
    let cases = [
        ("head_match=true", "the heads are the same"),
        ("compatible_gender=false", "the genders are not compatible"),
        ("compatible_modifiers=false", "it is false that every premodifier of the anaphor is a word of the antecedent"),
        (
            "ana_pos_prev1=, sentence_distance=[2,inf)",
            "the distance in sentences is 2 or more; anaphor: the tag of the word before is “,”",
        ),
        ("ant_has_copula=false ant_number=plural", "antecedent: it does not have a copula, and number is “plural”"),
        (
            "mention_distance=[1,2) word_distance=[-inf,4)",
            "the distance in mentions is 1; the distance in words is 0 to 3",
        ),
        ("my_score=[-inf,0.5)", "my_score is under 0.5"),
    ];
    for (items, reading) in cases {
        let items = Vec::from_iter(items.split(' '));
        let pattern =
            serde_json::json!({"items": items, "class": "true", "cover": 2, "support": 1, "probability": 0.5});
        let group = serde_json::json!({"group": null, "rows": 9, "feature_values": items, "patterns": [pattern]});
        let file = serde_json::json!({"settings": {"label": "coreferent"}, "groups": [group]});
        let patterns: Patterns = serde_json::from_value(file).unwrap();
        assert_eq!(patterns.summary().groups[0].summary[0].reading, reading);
    }
}

#[test]
fn files_of_both_versions_are_summarised() {
    let scratch = Scratch::new();
    let first = scratch.run(&["patterns", &project("tests/stored/patterns-1.json"), "--json"]);
    assert!(first.stderr.contains("mine again"));
    let row = &first.json()["groups"][0]["summary"][0];
    assert_eq!(
        (&row["reading"], &row["lift"], &row["documents"]),
        (&"sky is grey; wind is west".into(), &Value::Null, &Value::Null)
    );
    let tested = scratch.write("w.csv", weather()).run(&[
        "patterns",
        &project("tests/stored/patterns-1.json"),
        "--test",
        "w.csv",
    ]);
    assert!(tested.ok().stdout.contains("test: 20 of 20 rows (100%), holds"));

    let second = Patterns::load(project("tests/stored/patterns-2.json")).unwrap();
    let summary = second.summary();
    let row = summary.groups.iter().flat_map(|group| &group.summary).next().unwrap();
    assert!(summary.complete && row.documents >= Some(3) && !row.examples[0].anaphor.as_ref().unwrap().text.is_empty());
    second.save(scratch.path("again.json")).unwrap();
    assert_eq!(Patterns::load(scratch.path("again.json")).unwrap(), second);
}
