//! `jsonlines` in its several dialects.

use serde_json::{Value, json};

use super::as_jsonlines;
use crate::support::Scratch;

fn with(object: &Value) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.jsonl", format!("{object}\n"));
    scratch
}

#[test]
fn a_copy_keeps_every_key() {
    let object = json!({
        "doc_key": "(nw/x); part 004",
        "sentences": [["Bees", "hum"]],
        "speakers": [["_", "_"]],
        "clusters": [[[1, 1]], [[0, 0]]],
        "predicted_clusters": [],
        "labels": ["second", "first"],
    });
    assert_eq!(as_jsonlines(&with(&object), &["in.jsonl", "--lossless"]), object);
    let conll = with(&object).run(&["convert", "in.jsonl", "--to", "conll2012"]).ok();
    assert!(conll.stdout.starts_with("#begin document (nw/x); part 004\n"));
    assert!(conll.stderr.contains("1  documents' further keys"), "{}", conll.stderr);
}

#[test]
fn word_pieces_are_joined() {
    let scratch = with(&json!({
        "doc_key": "d",
        "sentences": [["[CLS]", "Wom", "##bats", "dig", "[SEP]"], ["[CLS]", "They", "na", "##p", "[SEP]"]],
        "speakers": [["[SPL]", "A", "A", "A", "[SPL]"], ["[SPL]", "B", "B", "B", "[SPL]"]],
        "subtoken_map": [0, 0, 0, 1, 1, 2, 2, 3, 3, 3],
        "clusters": [[[1, 2], [6, 6]]],
        "predicted_clusters": [[[7, 8]]],
    }));
    let document = as_jsonlines(&scratch, &["in.jsonl"]);
    assert_eq!(document["sentences"], json!([["Wombats", "dig"], ["They", "nap"]]));
    assert_eq!(document["speakers"], json!([["A", "A"], ["B", "B"]]));
    assert_eq!(document["clusters"], json!([[[0, 0], [2, 2]]]));
    assert_eq!(document["predicted_clusters"], json!([[[3, 3]]]));
    assert_eq!(scratch.run(&["stats", "in.jsonl", "--predicted", "--json"]).json()["total"]["mentions"], 1);
}

#[test]
fn exclusive_ends_need_their_flag() {
    let scratch = with(&json!({"doc_key": "d", "sentences": [["a", "b"]], "clusters": [[[0, 1], [1, 2]]]}));
    scratch.run(&["stats", "in.jsonl"]).fails(1, "--ends exclusive");
    assert_eq!(as_jsonlines(&scratch, &["in.jsonl", "--ends", "exclusive"])["clusters"], json!([[[0, 0], [1, 1]]]));

    let spans: Vec<_> = (0..40).map(|start| [start, start + 1]).collect();
    let never_past_the_end = with(&json!({"doc_key": "d", "sentences": [vec!["a"; 50]], "clusters": [spans]}));
    never_past_the_end.run(&["stats", "in.jsonl"]).fails(1, "--ends exclusive");

    // No one of these documents is long enough to tell.
    let short = |at| {
        format!(
            "{}\n",
            json!({"doc_key": format!("d{at}x"), "sentences": [vec!["a"; 5]], "clusters": [[[0, 1], [2, 3]]]})
        )
    };
    scratch.write("in.jsonl", (0..10).map(short).collect::<String>());
    scratch.run(&["stats", "in.jsonl"]).fails(1, "none of 20 mentions is one word long");
    assert!(scratch.run(&["validate", "in.jsonl"]).fails(1, "faults: 1").stdout.contains("--ends exclusive"));
    scratch.run(&["stats", "in.jsonl", "--ends", "inclusive"]).ok();
}

#[test]
fn changed_clusters_leave_no_stale_prediction() {
    let object =
        json!({"doc_key": "d", "sentences": [["a"]], "clusters": [[[0, 0]]], "predicted_clusters": [[[0, 0]]]});
    let document = as_jsonlines(&with(&object), &["in.jsonl", "--singletons", "drop"]);
    assert_eq!((&document["clusters"], document.get("predicted_clusters")), (&json!([]), None));
}

#[test]
fn objects_may_be_pretty_printed_or_in_a_list() {
    let object = json!({"doc_key": "d", "sentences": [["}", "\"{"]], "clusters": [[[0, 1]]]});
    for text in
        [format!("{object:#}\n{object:#}"), format!("{:#}", json!([object, object])), format!("[{object},{object}]")]
    {
        let scratch = Scratch::new();
        let total = &scratch.write("in", text).run(&["stats", "in", "--json"]).json()["total"];
        assert_eq!((&total["documents"], &total["mentions"]), (&json!(2), &json!(2)));
    }
}

#[test]
fn a_broken_line_is_named_or_skipped() {
    let good = json!({"doc_key": "d", "sentences": [["a"]], "clusters": []});
    let scratch = Scratch::new();
    scratch.write("in.jsonl", format!("{good}\n{{\"doc_key\": \"e\", \"sent\n{good}\n"));
    scratch.run(&["stats", "in.jsonl"]).fails(1, "in.jsonl:2: broken JSON");
    assert_eq!(scratch.run(&["stats", "in.jsonl", "--lenient", "--json"]).json()["total"]["documents"], 2);
}
