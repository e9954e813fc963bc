//! CoNLL-2012 and CoNLL-U.

use corefkit::document::{Format, Layer, LinkKind, Node, WordId};
use serde_json::json;

use super::{as_jsonlines, conll, conllu, entities, read, write};
use crate::support::{Scratch, project};

#[test]
fn brackets_are_read_from_left_to_right() {
    for (words, clusters) in [
        ("a/(1 b/1)|(1 c/1)", json!([[[0, 1], [1, 2]]])),
        ("a/(1 b/(1 c/1) d/1)", json!([[[0, 3], [1, 2]]])),
        ("a/(1(2) b/2x", json!(null)),
        ("a/(7)(8 b/8)", json!([[[0, 1]], [[0, 0]]])),
        ("a/(place-1 // b/place-1) c/(place-1)", json!([[[0, 1], [2, 2]]])),
        ("a/(1)|(1) b/(1)|(2)", json!([[[0, 0], [1, 1]], [[1, 1]]])),
        ("2)/(3) b/", json!([[[0, 0]]])),
    ] {
        let scratch = Scratch::new();
        scratch.write("in.conll", conll("text", words));
        if clusters.is_null() {
            scratch.run(&["stats", "in.conll"]).fails(1, "in.conll:2: ");
        } else {
            assert_eq!(as_jsonlines(&scratch, &["in.conll"])["clusters"], clusters, "{words}");
        }
    }
}

#[test]
fn cut_down_columns_are_read() {
    let scratch = Scratch::new();
    scratch.write(
        "five",
        "#begin document Two Words\nNaN\t0\t1\tMoles\t(4)\nNaN\t0\t2\tdig\t-\n#end document.txt\nnull\n",
    );
    let document = as_jsonlines(&scratch, &["five"]);
    assert_eq!((&document["doc_key"], &document["sentences"]), (&json!("Two Words"), &json!([["Moles", "dig"]])));
    scratch.write("two", "#begin document (d); part 002\nd (1\nd 1)\n#end document\n");
    let document = as_jsonlines(&scratch, &["two"]);
    assert_eq!((&document["doc_key"], &document["sentences"]), (&json!("d_2"), &json!([["_", "_"]])));
    assert_eq!(document["clusters"], json!([[[0, 1]]]));
}

#[test]
fn an_empty_cell_between_tabs_keeps_its_column() {
    let scratch = Scratch::new();
    scratch.write("in.conll", "#begin document (d); part 000\nd\t0\t0\tOslo\tNNP\t*\t\t\t\tAnn\t(GPE)\t(1)\n");
    let document = &read(scratch.path("in.conll"))[0];
    assert_eq!((&document[document.words[0].speaker], &document[document.names[0].label]), ("Ann", "GPE"));
}

#[test]
fn conll2012_keeps_its_columns_when_mentions_change() {
    let row =
        |word: &str, brackets: &str| format!("d  0  0  {word}  VB  (TOP*)  dig  01  2  Ann  *  (V*)  {brackets}\n\n");
    let text = |last| {
        format!("#begin document (d); part 0\n{}{}{}#end document\n", row("a", "(7)"), row("b", "(7)"), row("c", last))
    };
    let scratch = Scratch::new();
    scratch.write("in.conll", text("(9)"));
    assert_eq!(scratch.run(&["convert", "in.conll", "--to", "conll2012", "--lossless"]).ok().stdout, text("(9)"));
    assert_eq!(
        scratch.run(&["convert", "in.conll", "--to", "conll2012", "--singletons", "drop"]).ok().stdout,
        text("-")
    );
}

fn corefud() -> String {
    conllu(&[
        "# newdoc id = den",
        "# global.Entity = eid-etype-head-other",
        "# speaker = Ann",
        "0.1 _ _ Entity=(e1-animal-1)",
        "1-2 dug'n _ _",
        "1 dug 0 _",
        "2 'n 3 Entity=(e2[1/2]-place-3-note:well%2Dhid",
        "2.1 _ _ _",
        "3 den 1 Entity=e2[1/2])|SpaceAfter=No",
        "4 then 1 Speaker=Bo",
        "5 deep 3 Entity=(e2[2/2]-place-3-note:well%2Dhid)",
        "",
        "1 Its 2 Bridge=e2<e3:part|Entity=(e3--2(e2-place-1)",
        "2 door 0 Entity=e3)",
    ])
}

#[test]
fn corefud_is_read_in_full() {
    let scratch = Scratch::new();
    let document = &read(scratch.write("in.conllu", corefud()).path("in.conllu"))[0];
    assert_eq!(entities(document), [vec![""], vec!["'n den deep", "Its"], vec!["Its door"]]);
    let den = &document.mentions()[1];
    assert_eq!((den.head, &document[den.entity_type]), (Some(Node::Word(WordId(2))), "place"));
    assert_eq!(&document[document.coreference().attributes_of(den)[0].value], "well-hid");
    let link = document.coreference().links[0];
    assert_eq!((link.kind, link.antecedent, &document[link.relation]), (LinkKind::Bridging, den.entity, "part"));
    let speakers: Vec<_> = document.words.iter().map(|word| &document[word.speaker]).collect();
    assert_eq!(speakers, ["Ann", "Ann", "Ann", "Bo", "Ann", "", ""]);
}

#[test]
fn brackets_written_from_the_model_equal_those_read() {
    let scratch = Scratch::new();
    let mut documents = read(scratch.write("in.conllu", corefud()).path("in.conllu"));
    let layer = documents[0].coreference().clone();
    documents[0].set_coreference(layer);
    assert!(write(&documents, Format::Conllu, scratch.path("out.conllu")).is_empty());
    assert_eq!(scratch.read("out.conllu"), corefud());
}

#[test]
fn a_layout_holds_for_later_documents_and_goes_with_them() {
    let first = conllu(&["# newdoc id = a", "# global.Entity = etype-GRP", "1 x 0 Entity=(place-1)"]);
    let second = conllu(&["# newdoc id = b", "1 y 0 Entity=(time-1)"]);
    let scratch = Scratch::new();
    scratch.write("in.conllu", first.clone() + &second);
    assert_eq!(scratch.run(&["convert", "in.conllu", "--to", "conllu"]).ok().stdout, first + &second);
    let alone = scratch.run(&["convert", "in.conllu", "--to", "conllu", "--documents", "^b$"]).ok().stdout;
    assert_eq!(alone, second.replace("b\n", "b\n# global.Entity = etype-GRP\n"));
}

#[test]
fn documents_without_newdoc_get_one_only_when_they_share_a_file() {
    let text = conllu(&["1 x 0 _"]);
    let scratch = Scratch::new();
    scratch.write("in/a.conllu", &text).write("in/b.conllu", &text);
    assert_eq!(scratch.run(&["convert", "in/a.conllu", "--to", "conllu"]).ok().stdout, text);
    let both = scratch.run(&["convert", "in", "--to", "conllu"]).ok().stdout;
    assert_eq!(both, format!("# newdoc id = a\n{text}# newdoc id = b\n{text}"));
}

#[test]
fn entities_are_numbered_through_a_conllu_file() {
    let scratch = Scratch::new();
    scratch.write("in.conll", conll("a", "x/(0) y/(1)") + &conll("b", "z/(0)"));
    let written = scratch.run(&["convert", "in.conll", "--to", "conllu"]).ok().stdout;
    let ids: Vec<_> = written.split("Entity=(").skip(1).map(|rest| &rest[..2]).collect();
    assert_eq!(ids, ["e1", "e2", "e3"]);
}

#[test]
fn trees_names_and_tags_survive_conllu_and_mmax() {
    let original = read(project("corpora/sample/conll2012/train"));
    assert!([Layer::Trees, Layer::Names, Layer::Tags].iter().all(|&layer| original.iter().any(|it| it.has(layer))));
    let scratch = Scratch::new();
    write(&original, Format::Conll2012, scratch.path("direct"));
    for format in [Format::Conllu, Format::Mmax] {
        let path = scratch.path(&format.to_string());
        assert!(write(&original, format, &path).is_empty());
        write(&read(path), Format::Conll2012, scratch.path("back"));
        let without_ids = |name| {
            scratch.read(name).lines().map(|row| row.rsplit_once('\t').unwrap_or_default().0).collect::<String>()
        };
        assert_eq!(without_ids("back"), without_ids("direct"));
    }
}
