//! The native format.

use serde_json::{Value, json};

use super::{entities, read};
use crate::support::{Scratch, assert_generated, project};

fn stored() -> Value {
    serde_json::from_str(&std::fs::read_to_string(project("tests/stored/document-v1.json")).unwrap()).unwrap()
}

#[test]
fn the_schema_is_current() {
    assert_generated("schemas/document.schema.json", &Scratch::new().run(&["schema", "document"]).ok().stdout);
}

#[test]
fn version_1_still_opens() {
    let document = &read(project("tests/stored/document-v1.json"))[0];
    assert_eq!(entities(document), [vec!["", "They"], vec!["a den deep"], vec!["its door"]]);
    let layers = [document.phrases.len(), document.names.len(), document.multiword_tokens.len()];
    assert_eq!((layers, document.coreference().links.len()), ([3, 1, 1], 1));
}

#[test]
fn version_3_keeps_confidences_and_quotations() {
    let answer = Scratch::new().run(&["convert", &project("tests/stored/document-v3.json"), "--to", "offsets"]).json();
    assert_eq!((&answer["names"], &answer["confidence"][0][0]), (&json!(["Ann Quorl"]), &json!(0.896)));
    assert_eq!((&answer["quotations"][0]["span"], &answer["quotations"][0]["speaker"]), (&json!([0, 8]), &json!(0)));
}

#[test]
fn a_newer_version_is_refused() {
    let scratch = Scratch::new();
    scratch.write("in.json", json!({"corefkit": 4, "sentences": {"new": true}}).to_string());
    scratch.run(&["stats", "in.json"]).fails(1, "in.json:1: this is version 4");
}

#[test]
fn damage_is_refused() {
    for (pointer, value, message) in [
        ("/sentences/0", json!(99), "add up"),
        ("/heads/0", json!(6), "no word of its sentence"),
        ("/heads/0", json!(0), "cycle"),
        ("/words/upos", json!(["X"]), "one for each word"),
        ("/mentions/1/spans/0/1", json!(4_000_000_000_u32), "no span"),
        ("/mentions/0/entity", json!(9), "no entity 9"),
        ("/mentions/0/empty_nodes/0", json!(1), "empty node"),
        ("/phrases/1/2", json!(6), "crosses"),
        ("/links/0/anaphor", json!(9), "a link"),
        ("/comments/0", json!("1\tsmuggled row\n"), "comments"),
    ] {
        let mut document = stored();
        *document.pointer_mut(pointer).unwrap() = value;
        Scratch::new().write("in.json", document.to_string()).run(&["stats", "in.json"]).fails(1, message);
    }
}

#[test]
fn edited_mentions_win_over_the_carried_brackets() {
    let mut document = stored();
    document["mentions"][1]["entity"] = json!(0);
    let scratch = Scratch::new();
    scratch.write("in.json", document.to_string()).run(&["convert", "in.json", "-o", "out.conllu"]).ok();
    assert_eq!(entities(&read(scratch.path("out.conllu"))[0])[0], ["", "a den deep", "They"]);
}
