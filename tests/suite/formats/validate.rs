//! `validate` and `--lenient`.

use serde_json::json;

use super::{as_jsonlines, conll, conllu, mmax};
use crate::support::{Scratch, project};

fn faulty() -> Scratch {
    let scratch = Scratch::new();
    let brackets = conll("a", "x/5) y/(6 z/(7)|(7) w/(7)") + &conll("tree", "x").replacen("\t-\t-", "\t-\t(S*", 1);
    scratch.write("in/a.conll", brackets);
    scratch.write("in/b.conllu", conllu(&["1 x 9 Entity=(e1--4)", "2 y 3 _", "3 z 2 _"]));
    scratch.write("in/c.conll.gz", [0x1F, 0x8B, 8, 0, 0]);
    let markables =
        "<markable id=\"m1\" span=\"w1..w8\"/>\n<markable id=\"m2\" span=\"w1\" antecedent=\"markable_9\"/>";
    mmax(&scratch, "in/d", "x", &[("coref", markables)]);
    scratch
}

#[test]
fn every_fault_is_listed_in_one_run() {
    let run = faulty().run(&["validate", "in"]).fails(1, "faults: 9, warnings: 1");
    let expected = [
        ("a.conll:2: ", "`5)`"),
        ("a.conll:3: ", "`(6`"),
        ("a.conll:4: warning: ", "`z` is repeated"),
        ("a.conll:9: ", "tree"),
        ("b.conllu:1: ", "head `4`"),
        ("b.conllu:1: ", "head `9`"),
        ("b.conllu:3: ", "cycle"),
        ("c.conll.gz: ", "truncated"),
        ("text_coref_level.xml:2: ", "`w8`"),
        ("text_coref_level.xml:3: ", "`markable_9`"),
    ];
    assert_eq!(run.stdout.lines().count(), expected.len(), "{}", run.stdout);
    for (line, (place, text)) in run.stdout.lines().zip(expected) {
        assert!(line.contains(place) && line.contains(text), "{line}");
    }
}

#[test]
fn warnings_fail_only_when_asked_to() {
    let scratch = Scratch::new();
    scratch.write("in.conll", conll("a", "x/(1)|(1)"));
    assert_eq!(scratch.run(&["validate", "in.conll", "--json"]).json()["problems"][0]["line"], 2);
    scratch.run(&["validate", "in.conll", "--strict"]).fails(1, "warnings: 1");
    assert_eq!(scratch.run(&["validate", &project("corpora/sample/conllu"), "--strict"]).ok().stdout, "");
}

#[test]
fn lenient_reading_repairs_counts_and_writes_a_valid_file() {
    let scratch = faulty();
    assert_eq!(as_jsonlines(&scratch, &["in/a.conll", "--lenient"])["clusters"], json!([[[2, 2], [3, 3]]]));
    for (input, format, said) in [
        ("in/a.conll", "conll2012", "unclosed mentions dropped: 1"),
        ("in/b.conllu", "conllu", "bad heads dropped: 3"),
        ("in/d", "mmax", "dangling markables dropped: 1"),
    ] {
        let run = scratch.run(&["convert", input, "--lenient", "--to", format, "-o", format]).ok();
        assert!(run.stderr.contains(said), "{}", run.stderr);
        scratch.run(&["validate", format, "--strict"]).ok();
    }
}
