//! The generated test of plain sense, and the built-in model's result on it.

use corefkit::challenge::Challenge;
use corefkit::resolve::{Options, Resolver};
use serde_json::Value;

use crate::support::Scratch;

#[test]
fn the_built_in_model_keeps_apart_what_differs_and_joins_what_is_the_same() {
    let results = Challenge::new(7).run(&Resolver::built_in().unwrap(), &Options::default()).unwrap();
    let [(_, apart), (_, same)] = results.totals();
    assert!(apart.share() >= 0.98 && same.share() >= 0.95, "{results:?}");
}

#[test]
fn another_systems_chains_are_judged_in_any_format() {
    let scratch = Scratch::new();
    scratch.run(&["challenge", "-o", "key.jsonl"]).ok();
    scratch.run(&["convert", "key.jsonl", "-o", "key.conllu"]).ok();
    let passed = |response: &str, kind: &str| {
        let rate = &scratch.run(&["challenge", "--response", response, "--json"]).json()["kinds"][kind];
        rate["passed"].as_f64().unwrap() / rate["items"].as_f64().unwrap()
    };
    assert_eq!([passed("key.conllu", "apart_gender"), passed("key.conllu", "same_aliases")], [1.0, 1.0]);

    let merged = scratch.read("key.jsonl").lines().fold(String::new(), |all, line| {
        let key: Value = serde_json::from_str(line).unwrap();
        let mentions: Vec<_> =
            key["clusters"].as_array().unwrap().iter().flat_map(|it| it.as_array().unwrap()).collect();
        all + &serde_json::json!({"doc_key": key["doc_key"], "text": key["text"], "clusters": [mentions]}).to_string()
            + "\n"
    });
    scratch.write("merged.jsonl", merged);
    assert_eq!([passed("merged.jsonl", "apart_gender"), passed("merged.jsonl", "same_aliases")], [0.0, 1.0]);
    scratch.run(&["challenge", "--response", "key.jsonl", "--seed", "2"]).fails(1, "--seed");
}
