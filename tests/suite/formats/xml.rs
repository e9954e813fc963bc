//! MMAX2 and CoreNLP's XML.

use corefkit::document::{Head, WordId};
use serde_json::json;

use super::{as_jsonlines, contents, entities, mmax, read};
use crate::support::Scratch;

const SETS: &str = r#"<markable id="m3" span="w5" coref_class="set_1"/>
<markable id="m1" span="w1..w2,w4" coref_class="set_1" role="a &amp; b"/>
<markable id="m2" span="w3" coref_class="empty"/>
<markable id="m2" span="w6,w7" coref_class="empty"/>"#;

#[test]
fn sets_are_entities_and_other_markables_singletons() {
    let scratch = Scratch::new();
    let sentences = r#"<markable id="s" span="w1..w3"/><markable id="t" span="w5"/>"#;
    mmax(&scratch, "in", "a &amp; c , e f g", &[("coref", SETS), ("sentence", sentences)]);
    assert_eq!(entities(&read(scratch.path("in"))[0]), [vec!["a & ,", "e"], vec!["c"], vec!["f g"]]);
    assert_eq!(
        as_jsonlines(&scratch, &["in/text.mmax"])["sentences"],
        json!([["a", "&", "c", ","], ["e"], ["f", "g"]])
    );
    let run = scratch.run(&["stats", "in"]).ok();
    assert!(run.stderr.contains("level: coref_level") && run.stderr.contains("coref_level.xml:5: the markable id"));
}

#[test]
fn pointers_make_chains_across_levels() {
    let scratch = Scratch::new();
    let main = r#"<markable id="markable_1" span="w1" antecedent="empty"/>
        <markable id="markable_2" span="w2" antecedent="markable_1"/>
        <markable id="markable_3" span="w4" antecedent="groups:markable_1" bridging_antecedent="markable_1"/>"#;
    let groups = r#"<markable id="markable_1" span="w3"/><markable id="markable_2" span="w5"/>"#;
    mmax(&scratch, "in", "a b c d e", &[("groups", groups), ("main", main)]);
    let document = &read(scratch.path("in"))[0];
    assert_eq!(entities(document), [["a", "b"], ["c", "d"]]);
    assert_eq!(document.coreference().links.len(), 1);
}

#[test]
fn a_copy_keeps_every_file_and_the_chosen_level() {
    let scratch = Scratch::new();
    mmax(&scratch, "in", "a b c d e f g", &[("coref", SETS), ("notes", r#"<markable id="n" span="w2"/>"#)]);
    scratch.write("in/Markables/text_coref_level_Strict.xml", r#"<markables><markable id="m" span="w7"/></markables>"#);
    scratch.write("in/Styles/plain.xsl", "<stylesheet/>");
    scratch.run(&["convert", "in", "--to", "mmax", "--lossless", "-o", "copy"]).ok();
    assert_eq!(contents(scratch.path("copy")), contents(scratch.path("in")));

    scratch.run(&["convert", "in", "--level", "Strict", "--to", "mmax", "-o", "strict"]).ok();
    assert_eq!(as_jsonlines(&scratch, &["strict"])["clusters"], json!([[[6, 6]]]));
    scratch.run(&["stats", "in", "--level", "Loose"]).fails(1, "coref_level, notes_level, coref_level_Strict");
    scratch.run(&["stats", "in/Markables/text_notes_level.xml"]).fails(1, "--level");
}

#[test]
fn folders_tell_documents_of_one_name_apart() {
    let scratch = Scratch::new();
    mmax(&scratch, "in/de", "eins", &[("coref", "")]);
    mmax(&scratch, "in/en", "one", &[("coref", "")]);
    scratch.run(&["convert", "in", "--to", "mmax", "-o", "copy"]).ok();
    for folder in ["in", "copy"] {
        let names: Vec<_> = read(scratch.path(folder)).into_iter().map(|it| it.name + " " + &it.genre).collect();
        assert_eq!(names, ["de/text unknown", "en/text unknown"]);
    }
}

#[test]
fn entities_of_a_dtd_are_never_expanded() {
    let scratch = Scratch::new();
    mmax(&scratch, "in", "a", &[("coref", "")]);
    scratch.write("private.txt", "private");
    for declaration in [r#"<!ENTITY a SYSTEM "../../private.txt">"#, r#"<!ENTITY b "x"><!ENTITY a "&b;&b;&a;">"#] {
        let words = format!("<!DOCTYPE words [{declaration}]>\n<words><word id=\"w1\">&a;</word></words>");
        scratch.write("in/Basedata/text_words.xml", words);
        scratch.run(&["stats", "in"]).fails(1, "text_words.xml:2: the entity &a; is not expanded");
    }
}

#[test]
fn corenlp_gives_every_layer() {
    let token = |word, tag, name| format!("<token><word>{word}</word><POS>{tag}</POS><NER>{name}</NER></token>");
    let tokens = [token("Ada", "NNP", "PERSON"), token("Ek", "NNP", "PERSON"), token("rows", "VBZ", "O")].concat();
    let text = format!(
        r#"<root><document><sentences><sentence><tokens>{tokens}</tokens>
        <parse>(ROOT (S (NP (NNP Ada) (NNP Ek)) (VP (VBZ rows))))</parse>
        <dependencies><dep type="nsubj"><governor idx="3"/><dependent idx="2"/></dep></dependencies>
        </sentence></sentences><coreference><coreference>
        <mention><sentence>1</sentence><start>1</start><end>3</end><head>2</head></mention>
        </coreference></coreference></document></root>"#
    );
    let scratch = Scratch::new();
    let document = &read(scratch.write("Boat Race.xml", text).path("Boat Race.xml"))[0];
    assert_eq!((&*document.name, entities(document)), ("Boat Race", vec![vec!["Ada Ek".to_owned()]]));
    assert_eq!((document.phrases.len(), document.names[0].span.range()), (4, 0..2));
    assert_eq!(document.words[1].head, Head::Word(WordId(2)));
}
