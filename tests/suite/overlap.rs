//! `overlap`: counts, units and warnings.

use serde_json::{Value, json};

use crate::support::{Scratch, shared};

/// A document whose sentences are each one mention, given as its entity and `word/tag` pairs.
fn document(name: &str, mentions: &[(u32, &str)]) -> String {
    let mut text = format!("#begin document ({name}); part 000\n");
    for (entity, words) in mentions {
        let words: Vec<_> = words.split(' ').map(|word| word.rsplit_once('/').unwrap()).collect();
        for (index, (form, tag)) in words.iter().enumerate() {
            let (tree, bracket) = match (index == 0, index + 1 == words.len()) {
                (true, true) => ("(TOP(NP*))", format!("({entity})")),
                (true, false) => ("(TOP(NP*", format!("({entity}")),
                (false, true) => ("*))", format!("{entity})")),
                (false, false) => ("*", "-".into()),
            };
            text += &format!("{name} 0 {index} {form} {tag} {tree} - - - - * {bracket}\n");
        }
        text.push('\n');
    }
    text + "#end document\n"
}

fn corpora() -> Scratch {
    let news = document("nw/a", &[(1, "The/DT Mill/NNP"), (1, "the/DT works/NNS"), (1, "it/PRP"), (2, "a/DT weir/NN")]);
    let web = document("wb/b", &[(1, "a/DT heron/NN"), (1, "the/DT mill/NN"), (2, "rivers/NNS"), (2, "they/PRP")]);
    let test = [
        (1, "the/DT mill/NN"),
        (1, "the/DT mill/NN"),
        (1, "old/JJ works/NNS"),
        (1, "this/DT"),
        (2, "a/DT heron/NN"),
        (2, "it/PRP"),
        (3, "a/DT weir/NN"),
        (3, "the/DT river/NN"),
        (4, "the/DT works/NNS"),
    ];
    let scratch = Scratch::new();
    scratch.write("train.conll", news + &web).write("test.conll", document("nw/c", &test));
    scratch
}

const BOTH: [&str; 5] = ["overlap", "--train", "train.conll", "--test", "test.conll"];

fn counts(result: &Value, unit: &str) -> [u64; 4] {
    let rows = result["rows"].as_array().unwrap();
    let row = rows.iter().find(|row| row["genre"] == "nw" && row["unit"] == unit).unwrap();
    ["mentions", "in_genre", "out_of_genre", "overall"].map(|column| row[column].as_u64().unwrap())
}

#[test]
fn counts_occurrences_without_pronouns_and_singletons() {
    let options = ["--unit", "string,head,stem,head-pair", "--top", "1", "--json"];
    let result = corpora().run(&[&BOTH[..], &options].concat()).json();
    assert_eq!(counts(&result, "string"), [6, 2, 3, 3]);
    assert_eq!(counts(&result, "head"), [6, 3, 3, 4]);
    assert_eq!(counts(&result, "stem"), [6, 3, 4, 5]);
    assert_eq!(counts(&result, "head-pair"), [4, 2, 0, 2]);
    assert_eq!(result["top"][0], json!({"unit": "string", "text": "the mill", "test": 2, "train": 2}));
}

#[test]
fn prints_ratios_and_draws_them_with_genres_as_text() {
    let scratch = corpora();
    scratch.write("test.conll", scratch.read("test.conll").replace("nw/c", "a<b>&/c"));
    let run = scratch.run(&[&BOTH[..], &["--plot", "bars.svg"]].concat()).ok();
    assert!(run.stdout.contains("66.7%"), "{}", run.stdout);
    assert!(scratch.read("bars.svg").contains("a&lt;b&gt;&amp;"));
}

#[test]
fn a_chart_is_what_its_name_says_and_tells_long_names_apart() {
    let (scratch, genre) = (corpora(), "transcripts-of-radio-and-television-");
    let copy = |year| scratch.read("test.conll").replace("nw/c", &format!("{genre}{year}/c"));
    scratch.write("test.conll", copy(1999) + &copy(2001));
    let plot = |name| scratch.run(&[&BOTH[..], &["--plot", name]].concat());
    plot("bars.svg").ok();
    for text in ["Test mention heads seen in training", &format!("{genre}1999"), &format!("{genre}2001")] {
        assert!(scratch.read("bars.svg").contains(&format!(">{text}</text>")), "{text}");
    }
    plot("bars.PNG").ok();
    assert!(std::fs::read(scratch.path("bars.PNG")).unwrap().starts_with(b"\x89PNG"));
    plot("bars.pdf").fails(2, ".svg or .png");
    scratch.run(&["study", "metrics", "--plot", "curves.jpg"]).fails(2, ".svg or .png");
}

#[test]
fn warns_of_a_test_document_in_the_training_set() {
    let scratch = corpora();
    assert!(!scratch.run(&BOTH).ok().stderr.contains("warning"));
    scratch.write("train.conll", scratch.read("train.conll") + &scratch.read("test.conll").replace("nw/c", "bn/copy"));
    let warning = scratch.run(&BOTH).ok().stderr;
    assert!(warning.contains("`nw/c`") && warning.contains("`bn/copy`"), "{warning}");
}

#[test]
#[ignore = "needs ../shared"]
fn ontogum_dev_has_the_expected_overlap() {
    let expected = shared("expected/overlap-ontogum-dev.tsv");
    let [train, dev] = ["train", "dev"].map(|split| shared(&format!("corpora/ontogum/conllu/{split}")));
    let table = Scratch::new().run(&["overlap", "--train", &train, "--test", &dev, "-o", "-"]).ok().stdout;
    assert_eq!(table, std::fs::read_to_string(expected).unwrap());
}

#[test]
fn head_pairs_count_each_mention_with_each_other() {
    let scratch = corpora();
    let mentions = [(1, "mill/NN"), (1, "mill/NN"), (1, "works/NNS"), (1, "works/NNS"), (1, "works/NNS")];
    scratch.write("test.conll", document("nw/c", &mentions));
    let result = scratch.run(&[&BOTH[..], &["--unit", "head-pair", "--json"]].concat()).json();
    assert_eq!(counts(&result, "head-pair"), [10, 6, 0, 6]);
}

#[test]
fn another_language_has_its_own_stems_and_a_genre_that_training_lacks_no_share() {
    let korean = |name: &str, [form, lemma]: [&str; 2]| {
        let row =
            |id, form, lemma, tag| format!("{id}\t{form}\t{lemma}\t{tag}\t_\t_\t{}\tdep\t_\tEntity=(e1)\n", id - 1);
        let rows = [row(1, form, lemma, "NOUN"), row(2, "그", "그", "PRON")].concat();
        format!("# newdoc id = {name}\n# global.Entity = eid\n# language = ko\n{rows}\n")
    };
    let scratch = Scratch::new();
    scratch
        .write("train.conllu", korean("nw/a", ["학교가", "학교"]))
        .write("test.conllu", korean("bc/b", ["학교를", "학교"]));
    let table = scratch
        .run(&["overlap", "--train", "train.conllu", "--test", "test.conllu", "--unit", "head,stem"])
        .ok()
        .stdout;
    let rows = Vec::from_iter(
        table.lines().filter(|row| row.starts_with("bc")).map(|row| Vec::from_iter(row.split_whitespace())),
    );
    assert_eq!(rows, [["bc", "head", "1", "-", "0.0%", "0.0%"], ["bc", "stem", "1", "-", "100.0%", "100.0%"]]);
}
