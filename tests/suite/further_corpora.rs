//! `train --also`: a further corpus teaches what it marks, and nothing by its silence.

use serde_json::json;

use crate::support::{Scratch, model_header, sample, tsv_rows};

#[test]
fn a_corpus_that_never_marks_possessives_does_not_unteach_them() {
    let scratch = Scratch::new();
    let names = ["Anna", "Clara", "Susan", "Maria", "Helen", "Laura", "Alice", "Julia"];
    let text = |(number, name): (usize, &&str)| {
        let text = format!("{name} sold her {number} boats. She left.");
        let she = text.find("She").unwrap();
        json!({"doc_key": format!("d{number}"), "text": text, "clusters": [[[0, name.len()], [she, she + 3]]]})
            .to_string()
            + "\n"
    };
    scratch.write("other.jsonl", names.iter().cycle().take(200).enumerate().map(text).collect::<String>());
    scratch.write("in.txt", "Irene met Nora. Nora sold her boats. She left.");
    let score_of_her = |corpora: &[&str]| {
        scratch.run(&[&["train", "--model", "boosted", "-o", "m", "--train", &sample("train")], corpora].concat()).ok();
        let links = scratch.run(&["resolve", "in.txt", "--model", "m", "--explain", "-o", "out.conllu"]).ok().stdout;
        let link = tsv_rows(&links).into_iter().find(|link| link["anaphor_text"] == "her");
        link.and_then(|link| link["score"].parse().ok()).unwrap_or(0.0)
    };
    assert!(score_of_her(&["other.jsonl"]) < 0.75, "pooled, it teaches that a possessive has no antecedent");
    assert!(score_of_her(&["--also", "other.jsonl"]) > 0.9);
    assert_eq!(model_header(&scratch.path("m"))["also"][0]["documents"], 175);

    let refused = ["train", "--model", "soon", "-o", "m", "--train", &sample("train"), "--also", "other.jsonl"];
    scratch.run(&refused).fails(2, "--also");
}
