//! Rewriting leaves what is unsure or would become false, and lists what it does.

use corefkit::convert::{Replace, Rewriting};
use corefkit::document::Document;
use corefkit::resolve::{Options, Resolver};
use serde_json::json;

use super::answers::marked;
use crate::support::{Scratch, project, tsv_rows};

#[test]
fn the_text_stays_grammatical_and_means_the_same() {
    for (text, expected) in [
        ("[1 Nobody] said that [1 he] was tired.", "Nobody said that he was tired."),
        ("[1 Ze] sat down. Ann saw [1 her].", "Ze sat down. Ann saw her."),
        ("[1 Every rower] brought [1 her] oar.", "Every rower brought her oar."),
        ("[1 Tom] came. [1 He] is late, isn't [1 he]?", "Tom came. Tom is late, isn't he?"),
        ("[1 The team] won. [1 They] are proud of [1 their] cup.", "The team won. They are proud of the team's cup."),
        ("[1 Norvik] grew. [1 They] have hired Ann.", "Norvik grew. Norvik has hired Ann."),
        ("[1 Sam Holt] rows. [1 They]'re not tired.", "Sam Holt rows. Sam Holt is not tired."),
        ("[1 Sam Holt] rows. [1 They] often carry oars.", "Sam Holt rows. Sam Holt often carries oars."),
        ("[1 Sam Holt] rows. [1 They] sing and dance.", "Sam Holt rows. They sing and dance."),
        ("[1 Norvik] grew. [1 They] are farmers.", "Norvik grew. They are farmers."),
        ("[1 Ann Quorl of Norvik Motors] came. [1 She] sat.", "Ann Quorl of Norvik Motors came. Ann Quorl sat."),
        ("[1 Catherine of Aragon] came. [1 She] sat.", "Catherine of Aragon came. Catherine of Aragon sat."),
        ("I bought [1 a router]. [1 It] broke.", "I bought a router. The router broke."),
        (
            "\"[1 [2 My] brother] is ill,\" [2 Clara] said. Tom saw [1 him].",
            "\"My brother is ill,\" Clara said. Tom saw Clara's brother.",
        ),
        ("\"[1 My brother] is ill.\" Tom saw [1 him].", "\"My brother is ill.\" Tom saw him."),
        ("[1 The file] is in conf/[1 it]/main, says [1 IT].", "The file is in conf/it/main, says IT."),
        ("\"[1 My dear Mr. Quorl], sit.\" [1 He] sat.", "\"My dear Mr. Quorl, sit.\" Mr. Quorl sat."),
        ("[1 ANN LEE] WINS\n\n[1 Ann Lee] won. [1 She] sang.", "ANN LEE WINS\n\nAnn Lee won. Ann Lee sang."),
    ] {
        assert_eq!(marked(text).replace_pronouns().unwrap(), expected);
    }
}

#[test]
fn a_chain_has_its_usual_name() {
    let text =
        format!("[1 Emma Woodhouse] came. {}[1 Mr. Fox and Miss Bates] saw [1 her].", "[1 Emma] sang. ".repeat(5));
    assert_eq!(marked(&text).cluster_names().unwrap(), ["Emma"]);
}

#[test]
fn a_name_is_taken_from_its_latest_use() {
    let document = marked("[1 Ann] came. [1 She] sat. [1 Ann] rose. [1 She] left. [1 Ann] slept.");
    let edits = document.rewrite(&Rewriting::default()).unwrap().replacements;
    assert_eq!(Vec::from_iter(edits.iter().map(|edit| edit.source)), [[0, 3], [19, 22]]);
}

#[test]
fn descriptions_and_repeated_names_are_options() {
    let document = marked("[1 Norvik] grew. [1 The company] sold [1 its] shop.");
    let mut rewriting = Rewriting::default();
    rewriting.replace = Replace::Descriptions;
    assert_eq!(document.rewrite(&rewriting).unwrap().text, "Norvik grew. Norvik sold Norvik's shop.");
    rewriting.leave_named = true;
    assert_eq!(document.rewrite(&rewriting).unwrap().text, "Norvik grew. Norvik sold its shop.");
}

#[test]
fn every_place_of_the_new_text_leads_back() {
    let text =
        std::fs::read_to_string(project("corpora/sample/story.txt")).unwrap().replace("e ", "é ").replace("hé ", "he ");
    let mut document = Document::from_text("story", &text);
    Resolver::built_in().unwrap().resolve(&mut document, &Options::default()).unwrap();
    let rewritten = document.rewrite(&Rewriting::default()).unwrap();
    let (old, new) = (Vec::from_iter(text.chars()), Vec::from_iter(rewritten.text.chars()));
    assert!(rewritten.replacements.len() > 2);
    for (at, letter) in new.iter().enumerate() {
        let back = rewritten.to_original(at..at + 1);
        match rewritten.replacements.iter().find(|edit| (edit.new_span[0]..edit.new_span[1]).contains(&at)) {
            Some(edit) => assert_eq!(
                ([back.start, back.end], edit.text.chars().nth(at - edit.new_span[0])),
                (edit.span, Some(*letter))
            ),
            None => assert_eq!(old[back], [*letter]),
        }
    }
}

#[test]
fn an_unsure_pronoun_stays_and_is_counted() {
    let scratch = Scratch::new();
    let answer = json!({"text": "Ann saw her dog and her cat.", "clusters": [[[0, 3], [8, 11], [20, 23]]], "confidence": [[1, 0.9, 0.5]]});
    scratch.write("in.jsonl", answer.to_string());
    let replace = |more: &[&str]| scratch.run(&[&["convert", "in.jsonl", "--replace", "pronouns"], more].concat());
    let sure = replace(&[]).ok();
    assert_eq!(sure.stdout, "Ann saw Ann's dog and her cat.");
    assert!(sure.stderr.contains("left 1 mention "), "{}", sure.stderr);
    assert_eq!(replace(&["--min-confidence", "0"]).ok().stdout, "Ann saw Ann's dog and Ann's cat.");
    assert_eq!(
        replace(&["--to", "offsets"]).json()["replacements"],
        json!([{"span": [8, 11], "new_span": [8, 13], "text": "Ann's", "source": [0, 3], "chain": 0, "confidence": 0.9}])
    );
    replace(&["--min-confidence", "85"]).fails(2, "from 0 to 1");
    let mentions = tsv_rows(&scratch.run(&["mentions", "in.jsonl"]).ok().stdout);
    assert_eq!(mentions[2]["confidence"], "0.5");
}

#[test]
fn a_resolver_without_probabilities_replaces_only_what_the_built_in_model_is_sure_of_too() {
    let scratch = Scratch::new();
    scratch.write("in.txt", "Mary lost her keys. Anna met Clara and Susan near Helen, and then she left.");
    let replace = |more: &[&str]| {
        scratch.run(&[&["resolve", "in.txt", "--model", "sieve", "--replace", "pronouns"], more].concat()).ok().stdout
    };
    assert!(replace(&["--min-confidence", "0.85"]).ends_with("then she left."));
    assert!(replace(&[]).starts_with("Mary lost Mary's keys."));
    assert!(!replace(&["--min-confidence", "0"]).contains("she"));
}
