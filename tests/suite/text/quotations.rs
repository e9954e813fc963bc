//! Direct speech and its speakers.

use serde_json::json;

use crate::support::{Scratch, tsv_rows};

fn speakers(text: &str) -> Vec<String> {
    let table = Scratch::new().write("in.txt", text).run(&["quotations", "in.txt"]).ok().stdout;
    tsv_rows(&table).iter().map(|row| row["speaker"].clone()).collect()
}

const TALK: &str = "Anna met Tom at the gate.\n\n“I sold the boat,” said Anna.\n\n“Why?” Tom asked.\n\n“It leaked.”\n\n“You never told me.”\n";

#[test]
fn turns_without_a_tag_go_back_and_forth() {
    assert_eq!(speakers(TALK), ["Anna", "Tom", "Anna", "Tom"]);
    assert_eq!(speakers(&TALK.replace('“', "‘").replace('”', "’")), ["Anna", "Tom", "Anna", "Tom"]);
}

#[test]
fn a_speech_over_paragraphs_keeps_its_speaker_and_a_title_is_no_speech() {
    let text =
        "Tom read \"Emma\" in the hall.\n\nAnna said, \"The boat leaked.\n\n\"So I sold it.\"\n\n\"Good,\" said Tom.\n";
    assert_eq!(speakers(text), ["Anna", "Anna", "Tom"]);
}

#[test]
fn the_speaker_decides_i_and_the_addressee_you() {
    let scratch = Scratch::new();
    scratch.write("in.txt", TALK).run(&["resolve", "in.txt", "--to", "offsets", "-o", "out.jsonl"]).ok();
    let answer = scratch.run(&["convert", "out.jsonl", "--to", "offsets"]).json();
    assert_eq!(answer["clusters_strings"][0], json!(["Anna", "I", "Anna", "You"]));
    assert_eq!(answer["clusters_strings"][1], json!(["Tom", "Tom", "me"]));
    assert_eq!((&answer["quotations"][0]["span"], &answer["quotations"][3]["speaker"]), (&json!([27, 45]), &json!(1)));
    scratch.run(&["convert", "out.jsonl", "-o", "native.json"]).ok();
    assert_eq!(scratch.run(&["convert", "native.json", "--to", "offsets"]).json(), answer);
}
