//! `diagnose`, and what the report and `stats` take from it.

use serde_json::{Value, json};

use crate::marked::conll;
use crate::support::{Scratch, sample, tsv_rows};

const STORY: &str = "[1 Anna ] met [2 the old king ] in [3 Oslo ] . [1 She ] thanked [2 him ] for [4 the boat ] . \
    [2 He ] was a sailor . [1 Anna ] sold [4 it ] in [3 Oslo ] . Then [1 she ] rested in the rain .";

/// Twelve copies of the story, each with these edits.
fn corpus(edits: &[(&str, &str)]) -> String {
    let text = edits.iter().fold(STORY.to_owned(), |text, (old, new)| text.replace(old, new));
    (0..12).map(|number| conll(&format!("d{number}"), &text)).collect()
}

fn diagnose(key: &[(&str, &str)], response: &[(&str, &str)]) -> Value {
    let scratch = Scratch::new();
    scratch.write("key", corpus(key)).write("response", corpus(response));
    scratch.run(&["diagnose", "key", "response", "--json", "--trials", "200"]).json()
}

fn causes(diagnosis: &Value) -> Vec<(&str, u64)> {
    let all = diagnosis["causes"].as_array().unwrap().iter();
    all.map(|it| (it["cause"].as_str().unwrap(), it["errors"].as_u64().unwrap())).filter(|it| it.1 > 0).collect()
}

#[test]
fn a_planted_error_is_found_under_its_cause() {
    for (cause, edits) in [
        ("boundary", &[("[2 the old king ]", "the old [2 king ]")][..]),
        ("scheme", &[("was a sailor", "was [2 a sailor ]")]),
        ("extra_mention", &[("the rain", "[3 the rain ]")]),
        ("missing_mention", &[("[2 him ]", "him")]),
        ("merged", &[("[4", "[3")]),
        ("split", &[("[1 Anna ] sold", "[5 Anna ] sold"), ("[1 she", "[5 she")]),
    ] {
        let diagnosis = diagnose(&[], edits);
        assert_eq!(causes(&diagnosis), [(cause, 12)]);
        let mut is_repaired = false;
        for loss in diagnosis["causes"].as_array().unwrap() {
            is_repaired |= loss["cause"] == cause;
            assert_eq!(loss["repaired"], if is_repaired { json!(1.0) } else { diagnosis["conll"].clone() }, "{cause}");
        }
    }
}

#[test]
fn a_scheme_is_learned_from_either_side() {
    let marked = [("was a sailor", "was [2 a sailor ]"), ("the rain", "[9 the rain ]")];
    for (diagnosis, side) in [(diagnose(&marked, &[]), "key"), (diagnose(&[], &marked), "response")] {
        assert_eq!(causes(&diagnosis), [("scheme", 24)]);
        let kinds: Vec<_> =
            diagnosis["scheme"].as_array().unwrap().iter().map(|it| json!([it["kind"], it["marked_by"]])).collect();
        assert_eq!(kinds, [json!(["mentions that are in no chain", side]), json!(["predicates", side])]);
    }
}

#[test]
fn a_planted_rule_heads_the_patterns_and_shows_in_its_slice() {
    let diagnosis = diagnose(&[], &[("[1 She ]", "She"), ("[1 she ]", "she")]);
    let first = &diagnosis["patterns"][0];
    assert_eq!(json!([first["items"], first["support"], first["cover"]]), json!([["ana_fine_type=she"], 24, 24]));
    let slice = |by: &str, value: &str| {
        let mut all = diagnosis["slices"].as_array().unwrap().iter();
        let found = all.find(|it| it["by"] == by && it["value"] == value && it["side"] == "key").unwrap();
        json!([found["links"], found["right"], found["low"], found["high"]])
    };
    assert_eq!(
        (slice("fine_type", "she"), slice("fine_type", "he")),
        (json!([24, 0, 0.0, 0.0]), json!([24, 24, 1.0, 1.0]))
    );
}

#[test]
fn the_table_has_every_link_and_errors_has_the_faulty_ones() {
    let scratch = Scratch::new();
    scratch.write("key", corpus(&[])).write("a", corpus(&[("[2 He ]", "[1 He ]")]));
    scratch.write("train", conll("t", "[1 Oslo ] is [1 Oslo ] ."));
    let table =
        |args: &[&str]| tsv_rows(&scratch.run(&[args, &["--documents", "^d0$", "-o", "-"]].concat()).ok().stdout);
    let links = table(&["diagnose", "key", "a", "--train", "train", "--features", "mention_distance,ana_role"]);
    let shown =
        ["side", "ana_text", "ant_text", "right", "cause", "seen", "entity_size", "mention_distance", "ana_role"];
    let links: Vec<_> = links.iter().map(|row| shown.map(|it| &*row[it]).join(" ")).collect();
    assert_eq!(links.len(), 14);
    for row in [
        "key He him false split  3 2 subject",
        "response He She false merged  5 3 subject",
        "key Oslo Oslo true  true 2 7 oblique",
    ] {
        assert!(links.iter().any(|link| link == row), "{row} in {links:?}");
    }
    assert_eq!(
        table(&["errors", "key", "a"]).len(),
        links.iter().filter(|link| link.contains(" false ") && !link.contains(" true ")).count()
    );
}

#[test]
fn two_responses_are_mined_where_only_one_is_right() {
    let scratch = Scratch::new();
    scratch.write("key", corpus(&[])).write("a", corpus(&[("[1 She ]", "She"), ("[1 she ]", "she")]));
    scratch.write("b", corpus(&[("[2 He ]", "He"), ("[2 him ]", "him")]));
    let diagnosis = scratch.run(&["diagnose", "key", "a", "b", "--json", "--trials", "10"]).json();
    let of_second = diagnosis["differences"].as_array().unwrap().iter().find(|it| it["outcome"] == "second").unwrap();
    assert_eq!(of_second["items"], json!(["ana_fine_type=she"]));
    assert_eq!(causes(&diagnosis["second"]), [("missing_mention", 24)]);
}

#[test]
fn several_corpora_stand_side_by_side() {
    let scratch = Scratch::new();
    scratch.write("key", corpus(&[])).write("worse", corpus(&[("[4", "[3")]));
    let tests = ["report", "--test", "same=key", "other=key", "--json", "--trials", "50", "--response"];
    let report = scratch.run(&[&tests[..], &["ours=key", "ours=worse"]].concat()).json();
    let [same, other] = [0, 1].map(|at| &report["systems"][0]["corpora"][at]);
    assert_eq!(json!([same["corpus"], same["conll"], same["drop"]]), json!(["same", 1.0, null]));
    assert_eq!(
        (other["drop"].as_f64(), causes(other)),
        (other["conll"].as_f64().map(|it| 1.0 - it), vec![("merged", 12)])
    );
    assert!((other["drop_interval"]["low"].as_f64().unwrap() - other["drop"].as_f64().unwrap()).abs() < 1e-9);
    scratch.run(&[&tests[..], &["ours=key", "ours=key", "ours=key"]].concat()).fails(2, "one for each");

    let (train, test) = (format!("train={}", sample("train")), format!("test={}", sample("test")));
    let stats = scratch.run(&["stats", &train, "story=key", "--profile", "--json"]).json();
    assert_eq!(stats["corpora"]["train"]["total"], scratch.run(&["stats", &sample("train"), "--json"]).json()["total"]);
    let profile = &stats["corpora"]["story"]["profile"];
    assert_eq!(
        json!([profile["chain_lengths"]["2"], profile["marks"]["pronouns"], profile["marks"]["predicates"]]),
        json!([24, 60, 0])
    );
    let overlap =
        scratch.run(&["overlap", "--train", &sample("train"), "--test", &train, &test, "--unit", "head", "-o", "-"]);
    let rows = tsv_rows(&overlap.ok().stdout);
    assert_eq!((&*rows[0]["genre"], &*rows[1]["genre"], &rows[0]["overall"]), ("train", "test", &rows[0]["mentions"]));
}

#[test]
fn tables_are_printed_for_a_paper() {
    let scratch = Scratch::new();
    scratch.write("key", corpus(&[]));
    let printed = |args: &[&str]| scratch.run(args).ok().stdout;
    assert!(
        printed(&["stats", "a_b|50%=key", "--style", "markdown"])
            .contains("|---|--:|--:|--:|--:|--:|--:|--:|--:|\n| a\\_b\\|50% | 12 |")
    );
    assert!(printed(&["stats", "a_b|50%=key", "--style", "latex"]).contains("\\midrule\na\\_b$|$50\\% & 12 &"));
    let score = printed(&["score", "key", "key", "--intervals", "--metric", "bcub", "--style", "latex"]);
    assert!(score.contains("B$^3$ & 100.00 & 100.00 & 100.00 & {[}100.00, 100.00] \\\\"), "{score}");
}

#[test]
fn tokens_count_as_mentions_do() {
    let (scratch, test) = (Scratch::new(), sample("test"));
    let [words, mentions] = ["tokens", "mentions"].map(|table| tsv_rows(&scratch.run(&[table, &test]).ok().stdout));
    for mention in &mentions {
        let head = words
            .iter()
            .find(|word| word["document"] == mention["document"] && word["word"] == mention["head"])
            .unwrap();
        assert_eq!(
            [&head["text"], &head["sentence"], &head["xpos"]],
            ["head_text", "sentence", "pos_head"].map(|it| &mention[it])
        );
    }
    assert!(mentions.len() > 20 && words.iter().all(|word| word["head"].is_empty() == (word["deprel"] == "root")));
}
