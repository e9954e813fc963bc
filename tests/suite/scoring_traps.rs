//! Inputs that would get a score which misleads.

use corefkit::corpus::Corpus;
use corefkit::score::Scorer;
use serde_json::{Value, json};

use crate::support::{Run, Scratch};

fn line(name: &str, text: &str, clusters: Value) -> String {
    format!("{}\n", json!({"doc_key": name, "sentences": [Vec::from_iter(text.split(' '))], "clusters": clusters}))
}

fn score(key: &str, response: &str, more: &[&str]) -> Run {
    let scratch = Scratch::new();
    scratch.write("key.jsonl", key).write("r.jsonl", response).run(&[&["score", "key.jsonl", "r.jsonl"], more].concat())
}

const TEXT: &str = "Ann lost her keys .";

#[test]
fn differing_words_are_aligned_whatever_their_number() {
    for (key, response) in [
        (("Then Ann lost her keys at home", [1, 3]), ("Ann lost her keys at home .", [0, 2])),
        (("Mary , said that she left .", [0, 4]), ("Mary said that she left .", [0, 3])),
    ] {
        let [key, response] = [key, response].map(|(text, [a, b])| line("d", text, json!([[[a, a], [b, b]]])));
        assert_eq!(score(&key, &response, &["--lenient", "--json"]).json()["total"]["conll"]["f1"], 1.0);
    }
    let [key, other] =
        [TEXT, "Quite some other words stand here"].map(|text| line("d", text, json!([[[0, 0], [2, 2]]])));
    score(&key, &other, &["--lenient"]).fails(1, "another text");
}

#[test]
fn singletons_on_one_side_get_a_second_score_and_missing_documents_their_names() {
    let [with, without] =
        [json!([[[0, 0], [2, 2]], [[3, 3]]]), json!([[[0, 0], [2, 2]]])].map(|it| line("a", TEXT, it));
    for (key, response) in [(&with, &without), (&without, &with)] {
        let scores = score(key, response, &["--json"]).json();
        assert_eq!(scores["without_singletons"]["conll"]["f1"], 1.0);
        assert!(scores["total"]["conll"]["f1"].as_f64().unwrap() < 0.9);
    }
    assert!(score(&with, &without, &[]).ok().stdout.contains("F1 without singletons"));
    assert!(score(&with, &with, &["--json"]).json().get("without_singletons").is_none());

    let both = with.clone() + &line("b", TEXT, json!([]));
    assert_eq!(score(&both, &with, &["--json"]).json()["missing_documents"], json!(["b"]));
    let scratch = Scratch::new();
    scratch.write("key.jsonl", both).write("r.jsonl", without);
    let report =
        scratch.run(&["report", "--test", "key.jsonl", "--response", "r.jsonl", "-o", "r.html", "--json"]).json();
    assert_eq!(report["systems"][0]["without_singletons"]["total"]["conll"]["f1"], 1.0);
    assert_eq!(report["systems"][0]["missing_documents"], json!(["b"]));
    assert!(scratch.read("r.html").contains("<b>100.00</b> without"));
}

#[test]
fn what_has_no_coreference_is_not_scored_as_zero() {
    let (key, empty) = (line("a", TEXT, json!([[[0, 0], [2, 2]]])), line("a", TEXT, json!([])));
    score(&empty, &key, &[]).fails(1, "the key has no mentions");
    score(&key, &line("a", TEXT, Value::Null), &[]).fails(1, "no coreference was found in this response");
    assert_eq!(score(&key, &empty, &["--json"]).json()["total"]["conll"]["f1"], 0.0);
    let scratch = Scratch::new();
    scratch
        .write("key.jsonl", key)
        .write("a.txt", TEXT)
        .run(&["score", "key.jsonl", "a.txt"])
        .fails(1, "no coreference");
}

#[test]
fn clusters_in_memory_score_as_in_a_file() {
    let rows = [
        ("1", "Ann", "Entity=(e1)"),
        ("2", "saw", "_"),
        ("2.1", "_", "Entity=(e2"),
        ("3", "two", "_"),
        ("3.1", "_", "_"),
        ("4", "boats", "Entity=e2)"),
        ("5", "them", "Entity=(e2)"),
        ("5.1", "_", "Entity=(e1)"),
        ("6", "her", "Entity=(e1)"),
    ];
    let rows: String =
        rows.iter().map(|(id, form, misc)| format!("{id}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n")).collect();
    let read =
        |name, text: &str| Corpus::from_string(name, text, &Default::default()).unwrap().collect().unwrap().remove(0);
    let key = read("key.conllu", &format!("# newdoc id = d\n# global.Entity = eid\n{rows}\n"));
    let in_memory = |clusters: &[[[usize; 2]; 2]]| {
        let mut response = key.clone();
        response.set_clusters(clusters.iter().copied()).unwrap();
        Scorer::default().document(&key, &response).unwrap().scores()
    };
    assert_eq!(in_memory(&[[[0, 0], [5, 5]], [[2, 3], [4, 4]]]).conll.f1, 1.0);
    let some = [[[2, 3], [4, 4]]];
    let file = read("r.jsonl", &line("d", "Ann saw two boats them her", json!(some)));
    assert_eq!(in_memory(&some), Scorer::default().document(&key, &file).unwrap().scores());
    assert_eq!(in_memory(&some).muc.precision, 1.0);
}
