//! Chains that are marked in a text, as language models write them.

use serde_json::{Value, json};

use crate::support::{Scratch, project};

fn read(text: &str) -> Vec<Value> {
    let output = Scratch::new().write("in.txt", text).run(&["convert", "in.txt", "--to", "offsets"]).ok().stdout;
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["clusters_strings"].take()).collect()
}

fn conll(scratch: &Scratch, key: &str, response: &str) -> (f64, String) {
    let run = scratch.run(&["score", key, response, "--json"]).ok();
    (serde_json::from_str::<Value>(&run.stdout).unwrap()["total"]["conll"]["f1"].as_f64().unwrap(), run.stderr)
}

#[test]
fn each_notation_gives_the_same_chains() {
    let chains = json!([["Zoë", "her"], ["her oar", "it"]]);
    for text in [
        "Zoë|[e1] lost her|[e1],[e2 oar|e2] . I|x saw it|[e2] .",
        "\u{FEFF}Zoë|[e1] lost her|[e2,[e1] oar|e2] . I saw it|[e2] .\r\n\r\n",
        "```text\nZoë|[e1] lost her|[e1],[e2 oar|e2] . I saw it|[e2] .\n```\n",
        "# note \n[Zoë]1 lost [[her]1 oar]2. I saw [it]2. \n \n1  Zoë (2 mentions) \n2  her oar (2 mentions)",
        "<m> Zoë | 1 </m> lost <m> <m> her | 1 </m> oar | 2 </m> . I saw <m>it|2</m>.",
        "[Zoë]1 lost [[her]1 oar]2 [sic].\nI saw [it]2.",
    ] {
        assert_eq!(read(text), std::slice::from_ref(&chains), "{text}");
    }
    assert_eq!(
        read("A|[e1] b|[e1]\nno chains\n\nC|[e7] d|[e7]\n"),
        [json!([["A", "b"]]), json!([]), json!([["C", "d"]])]
    );
    assert_eq!(read("As [1] and [2] say, a[i]2 is a | b."), [json!([])]);
}

#[test]
fn what_is_written_scores_as_its_key() {
    let (scratch, key) = (Scratch::new(), project("corpora/sample/conllu"));
    scratch.run(&["convert", &key, "--to", "inline", "-o", "bars.txt"]).ok();
    scratch.run(&["convert", &key, "--to", "inline", "--dialect", "tags", "-o", "tags.txt"]).ok();
    scratch.run(&["show", &key, "-o", "shown.txt"]).ok();
    for response in ["bars.txt", "tags.txt", "shown.txt"] {
        assert_eq!(conll(&scratch, &key, response), (1.0, String::new()), "{response}");
    }
}

#[test]
fn zeros_come_back() {
    let line = "Ana|[e1] dijo que ##|[e1] vino .\n";
    let scratch = Scratch::new();
    scratch.write("in.txt", line).run(&["convert", "in.txt", "-o", "out.conllu"]).ok();
    assert_eq!(scratch.run(&["stats", "out.conllu", "--json"]).json()["total"]["zeros"], 1);
    assert_eq!(scratch.run(&["convert", "out.conllu", "--to", "inline"]).ok().stdout, line);
}

#[test]
fn a_response_with_other_words_is_aligned_and_one_line_says_so() {
    let scratch = Scratch::new();
    scratch.write(
        "key.txt",
        "Ann|[e1] sold the|[e2 boat|e2] today . She|[e1] had built it|[e2] .\nBo|[e1] hid himself|[e1] well .\n",
    );
    scratch.write(
        "edited.txt",
        "Sure : Ann|[e1] gave the|[e2 boat|e2] . She|[e1] built it|[e2] .\nBo|[e1] hid himself|[e1] well|[e2\n",
    );
    let (score, said) = conll(&scratch, "key.txt", "edited.txt");
    assert_eq!((score, said.matches("aligned").count()), (1.0, 1));
    assert!(
        said.contains("lacks: 4; words of its own: 3; mentions lost with those: 0") && said.contains("edited.txt:2"),
        "{said}"
    );
    scratch.write("skipped.txt", "Bo|[e1] hid himself|[e1] well\n");
    scratch.run(&["score", "key.txt", "skipped.txt"]).fails(1, "another text");
}
