//! A document's names are settled first, and the user's are obeyed.

use corefkit::document::Document;
use corefkit::resolve::Resolver;
use serde_json::json;

use crate::constraints::chains;
use crate::support::{Scratch, tsv_rows};

#[track_caller]
fn gives(text: &str, expected: &[&str]) {
    assert_eq!(chains(&Resolver::built_in().unwrap(), Document::from_text("case", text)), expected, "{text}");
}

#[test]
fn one_pronoun_cannot_join_two_people() {
    gives("Mr. Smith sold his boat. Mr. Jones lost his hat.", &["Mr. Smith = his", "Mr. Jones = his"]);
    gives("The first ferry left at noon. The second ferry lost its rudder.", &["The second ferry = its"]);
    gives("Peter let her go.", &[]);
}

#[test]
fn a_surname_is_not_the_relative_in_an_apposition() {
    gives("Bush praised his father, George Bush, on Tuesday.", &["Bush = his"]);
    gives("Curie worked with her husband, Pierre Curie, for years.", &["Curie = her"]);
    gives("Smith's brother, John Smith, was late.", &[]);
}

#[test]
fn aliases_are_found_over_any_distance() {
    let text = format!(
        "Catherine Morland came with Mrs. Morland. {}Miss Morland danced. Mrs. Morland rested. Catherine sang.",
        "Rain fell. ".repeat(200)
    );
    let mut found = chains(&Resolver::built_in().unwrap(), Document::from_text("case", &text));
    found.retain(|chain| chain.contains("Morland"));
    assert_eq!(found, ["Catherine Morland = Miss Morland = Catherine", "Mrs. Morland = Mrs. Morland"]);
}

#[test]
fn a_first_name_gives_way_to_the_text_and_a_title_does_not() {
    gives("Michael hurt herself. Michael said that she was late.", &["Michael = herself = Michael = she"]);
    let titled = chains(
        &Resolver::built_in().unwrap(),
        Document::from_text("case", "Mr. Holt said that she was late. Mr. Holt lost her keys."),
    );
    assert!(titled.iter().all(|chain| !chain.contains("Holt") || chain == "Mr. Holt = Mr. Holt"), "{titled:?}");
}

#[test]
fn a_doubtful_parse_does_not_forbid_the_only_reading() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "Nora Tanaka sold her flat in Texas.");
    let run = scratch.run(&["resolve", "in.txt", "--replace", "pronouns", "--min-confidence", "0"]).ok();
    assert_eq!(run.stdout, "Nora Tanaka sold Nora Tanaka's flat in Texas.");
}

const STORY: &str =
    "Griffin opened the door. The stranger was cold. Anna Lee met Anna at noon. Later the stranger paid the bill.";

#[test]
fn the_users_names_bind_every_resolver() {
    let scratch = Scratch::new();
    scratch.write("in.txt", STORY);
    scratch.write(
        "cast.csv",
        "\u{FEFF}Name,Aliases\r\nJack Griffin,Griffin; the stranger\r\nBill,\r\nAnna Lee,\r\nAnna,\r\n",
    );
    for model in ["built-in", "sieve"] {
        let answer =
            scratch.run(&["resolve", "in.txt", "--model", model, "--names", "cast.csv", "--to", "offsets"]).json();
        assert_eq!(answer["clusters_strings"], json!([["Griffin", "The stranger", "the stranger"]]), "{model}");
        assert_eq!(answer["names"], json!(["Jack Griffin"]));
    }
    scratch
        .write("twice.csv", "name,aliases\nAnna Lee,Anna\nAnna Fox,anna\n")
        .write("none.csv", "who,what\nAnna,Ann\n");
    scratch.run(&["resolve", "in.txt", "--names", "twice.csv"]).fails(1, "rows 1 and 2");
    scratch.run(&["resolve", "in.txt", "--names", "none.csv"]).fails(1, "name and aliases");
}

#[test]
fn the_table_of_entities_can_be_given_back() {
    let scratch = Scratch::new();
    let text = "Mary Holt moved to Oslo. Ms. Holt liked Oslo. \"I will stay,\" said Mary. Tom Holt stayed home. He wrote to her.";
    scratch.write("in.txt", text).run(&["entities", "in.txt", "-o", "cast.tsv"]).ok();
    let cast = tsv_rows(&scratch.read("cast.tsv"));
    let cells =
        |row: usize| ["name", "aliases", "type", "gender", "quotations"].map(|column| cast[row][column].as_str());
    assert_eq!(cells(0), ["Mary Holt", "Mary; Ms. Holt", "person", "female", "1"]);
    assert!((1..cast.len()).any(|row| cells(row)[..3] == ["Oslo", "", "place"]));
    let resolve = |more: &[&str]| scratch.run(&[&["resolve", "in.txt", "--to", "offsets"], more].concat()).json();
    assert_eq!(resolve(&["--names", "cast.tsv"])["clusters"], resolve(&[])["clusters"]);
}

#[test]
fn a_rank_is_its_holders_and_a_numeral_is_nobody() {
    let text = "General Tilney left. Catherine stayed, and she read. The general wrote. Catherine slept.";
    let found = chains(&Resolver::built_in().unwrap(), Document::from_text("case", text));
    assert!(found.contains(&"Catherine = she = Catherine".to_owned()), "{found:?}");
    gives("PART I\n\nI lost my hat.", &["I = my"]);
}

#[test]
fn a_tagger_does_not_hide_a_name() {
    gives(
        "International Business Machines sold a unit. IBM declined to comment.",
        &["International Business Machines = IBM"],
    );
    gives("The World Health Organization met. The WHO issued a warning.", &["The World Health Organization = The WHO"]);
}

#[test]
fn a_text_without_chains_has_the_same_keys_as_any_other() {
    let answer = Scratch::new().write("in.txt", "Rain fell.").run(&["resolve", "in.txt", "--to", "offsets"]).json();
    assert_eq!([&answer["clusters"], &answer["confidence"], &answer["quotations"]], [&json!([]); 3]);
}

#[test]
fn a_midwife_may_have_any_gender() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "The midwife met the housewife.");
    let rows = tsv_rows(&scratch.run(&["mentions", "in.txt", "--mentions", "detected"]).ok().stdout);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &*row["gender"])), ["unknown", "female"]);
}
