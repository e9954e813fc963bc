//! The `convert` command: losses, filters and outputs.

use corefkit::document::Format;
use serde_json::json;

use super::{WRITABLE, as_jsonlines, conll, conllu, contents, entities, read, write};
use crate::support::{Scratch, assert_generated, project};

#[test]
fn what_conll2012_cannot_hold_follows_its_rule_and_is_counted() {
    let scratch = Scratch::new();
    let rows = ["0.1 _ _ Entity=(e1)", "1 a 0 Entity=(e1[1/2])", "2 b 1 _", "3 c 1 Entity=(e1[2/2])"];
    scratch.write("in.conllu", conllu(&rows).replace("\tb\t", "\tb b\t"));
    let run = scratch.run(&["convert", "in.conllu", "--to", "conll2012", "-o", "out.conll"]).ok();
    for line in ["1  zero mentions", "1  discontinuous mentions", "1  values with white space", "3  dependencies"] {
        assert!(run.stderr.contains(line), "{}", run.stderr);
    }
    assert_eq!(entities(&read(scratch.path("out.conll"))[0]), [["a b_b c"]]);
}

#[test]
fn only_mentions_of_one_entity_cannot_cross() {
    let scratch = Scratch::new();
    let clusters = json!([[[0, 2], [1, 3]], [[1, 3]]]);
    scratch.write(
        "in.jsonl",
        json!({"doc_key": "d", "sentences": [["a", "b", "c", "d"]], "clusters": clusters}).to_string(),
    );
    for format in ["conll2012", "conllu"] {
        let run = scratch.run(&["convert", "in.jsonl", "--to", format, "-o", format]).ok();
        assert!(run.stderr.contains("1  mentions that cross"), "{}", run.stderr);
        assert_eq!(as_jsonlines(&scratch, &[format])["clusters"], json!([[[0, 2]], [[1, 3]]]));
    }
    scratch.run(&["convert", "in.jsonl", "--to", "mmax", "--lossless", "-o", "mmax"]).ok();
    assert_eq!(as_jsonlines(&scratch, &["mmax"])["clusters"], clusters);
}

#[test]
fn a_failed_run_leaves_files_and_folders_as_they_were() {
    let scratch = Scratch::new();
    scratch.write("in.conllu", conllu(&["1 a 0 _"])).write("out/out.jsonl", "earlier");
    scratch.write("bad.conll", conll("in", "a") + &conll("b", "b/(1"));
    scratch.run(&["convert", "in.conllu", "--lossless", "-o", "out/out.jsonl"]).fails(1, "1  dependencies");
    scratch.run(&["convert", "bad.conll", "--to", "conllu", "-o", "out"]).fails(1, "bad.conll:6: ");
    scratch.run(&["convert", "bad.conll", "--to", "mmax", "-o", "out/new"]).fails(1, "bad.conll:6: ");
    assert_eq!(contents(scratch.path("out")), [("out.jsonl".into(), "earlier".into())]);
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 1);
}

#[test]
fn names_never_lead_outside_the_folder_or_onto_each_other() {
    let scratch = Scratch::new();
    let names = ["../up", "/root", "..", "a/b", "a_b", "A_B", "c:\\d"];
    scratch.write("in.conll", names.map(|name| conll(name, "x/(1)")).concat());
    for format in WRITABLE {
        scratch.run(&["convert", "in.conll", "--to", &format.to_string(), "-o", &format!("out/{format}/")]).ok();
        let mut read_back: Vec<_> =
            read(scratch.path(&format!("out/{format}"))).into_iter().map(|it| it.name).collect();
        read_back.sort_by_key(|name| names.iter().position(|other| other == name));
        assert_eq!(read_back, names, "{format}");
    }
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), WRITABLE.len());
}

#[test]
fn a_carried_path_cannot_leave_the_folder() {
    let scratch = Scratch::new();
    let mut documents = read(project("corpora/sample/mmax/test"));
    documents.truncate(1);
    write(&documents, Format::Json, scratch.path("in.json"));
    let line = scratch.read("in.json").replace("shared file Styles/", "shared file Styles/../../");
    let body = format!("{}}}", line.rsplit_once(",\"checksum\"").unwrap().0);
    scratch
        .write("in.json", format!("{},\"checksum\":{}}}", &body[..body.len() - 1], crc32fast::hash(body.as_bytes())));
    scratch.run(&["convert", "in.json", "--to", "mmax", "-o", "out"]).fails(1, "would lie outside");
}

#[test]
fn filters_choose_documents_and_entities() {
    let scratch = Scratch::new();
    scratch.write("in.conll", conll("nw/a", "x/(1) y/(2) z/(1)") + &conll("bc/b", "x") + &conll("bc/c", "x"));
    assert_eq!(as_jsonlines(&scratch, &["in.conll", "--genre", "bc"])["doc_key"], "bc/b_0");
    assert_eq!(as_jsonlines(&scratch, &["in.conll", "--documents", "c$"])["doc_key"], "bc/c_0");
    assert_eq!(as_jsonlines(&scratch, &["in.conll", "--singletons", "drop"])["clusters"], json!([[[0, 0], [2, 2]]]));
    scratch.run(&["convert", "in.conll", "--to", "json", "--genre", "tc"]).fails(1, "--genre");
    scratch.run(&["convert", "in.conll", "--to", "json", "--documents", "("]).fails(2, "--documents");
}

#[test]
fn sentences_are_joined_only_where_a_mention_reaches_over_them() {
    let scratch = Scratch::new();
    let document =
        json!({"doc_key": "a", "sentences": [["a"], ["b", "c"], ["d"], ["e"], ["f"]], "clusters": [[[2, 4], [5, 5]]]});
    scratch.write("in.jsonl", document.to_string());
    let run = scratch.run(&["convert", "in.jsonl", "--join-sentences", "-o", "out.conllu"]).ok();
    assert!(run.stderr.contains("inside mentions: 2") && !run.stderr.contains("udapi"), "{}", run.stderr);
    let joined = as_jsonlines(&scratch, &["out.conllu"]);
    assert_eq!(joined["sentences"], json!([["a"], ["b", "c", "d", "e"], ["f"]]));
    assert_eq!(joined["clusters"], document["clusters"]);
}

#[test]
fn the_target_must_be_named_and_writable() {
    let scratch = Scratch::new();
    scratch.write("in.conll", conll("a", "x"));
    scratch.run(&["convert", "in.conll", "-o", "out.dat"]).fails(2, "--to");
    scratch.run(&["convert", "in.conll", "--to", "corenlp"]).fails(2, "possible values: conll2012");
    scratch.run(&["convert", "in.conll", "--to", "mmax"]).fails(2, "folder");
}

#[test]
fn the_sample_is_the_same_in_every_format() {
    for split in ["train", "test"] {
        let documents = read(project(&format!("corpora/sample/conllu/{split}")));
        for format in WRITABLE.into_iter().filter(|&format| format != Format::Conllu) {
            let scratch = Scratch::new();
            write(&documents, format, scratch.path(""));
            for (name, text) in contents(scratch.path("")) {
                assert_generated(&format!("corpora/sample/{format}/{split}/{name}"), &text);
            }
        }
    }
}

#[test]
fn a_document_that_loses_all_its_rows_is_still_written() {
    let scratch = Scratch::new();
    scratch.write("in", "1\tshort\n").run(&["convert", "in", "--from", "conllu", "--lenient", "-o", "out.conllu"]).ok();
    assert_eq!(scratch.run(&["stats", "out.conllu", "--json"]).json()["total"]["documents"], 1);
}
