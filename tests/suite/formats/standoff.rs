//! brat, WebAnno and GAP.

use corefkit::document::{Coreference, Format, LinkKind, Span};
use serde_json::json;

use super::{as_jsonlines, conll, entities, read, write};
use crate::support::{Scratch, project, shared};

fn seed(name: &str) -> String {
    std::fs::read_to_string(project(&format!("tests/seeds/{name}"))).unwrap()
}

fn brat(name: &str) -> Scratch {
    let (scratch, seed) = (Scratch::new(), seed(&format!("brat/{name}")));
    let (annotations, text) = seed.split_once('\x0C').unwrap();
    scratch.write("in/d.ann", annotations).write("in/d.txt", text);
    scratch
}

#[test]
fn brat_chains_come_from_relations_and_equivalences() {
    let scratch = brat("relations");
    let document = &read(scratch.path("in"))[0];
    assert_eq!(entities(document), [vec!["Zoë", "her", "She"], vec!["her harp"], vec![""]]);
    let link = document.coreference().links[0];
    assert_eq!((link.kind, link.antecedent.0, &document[link.relation]), (LinkKind::Bridging, 0, "part"));
    let notes = scratch.run(&["stats", "in"]).ok().stderr;
    assert!(
        notes.contains("chooses): `Coref`, `Coreference`") && notes.contains("identity: `Bridging-part`"),
        "{notes}"
    );
    assert_eq!(scratch.run(&["stats", "in", "--identity", "coref", "--json"]).json()["total"]["entities"], 4);
    assert_eq!(scratch.run(&["stats", "in", "--level", "person", "--json"]).json()["total"]["mentions"], 3);
}

#[test]
fn brat_chains_come_from_numbered_labels_over_a_tokenised_text() {
    let scratch = brat("labels");
    let document = &read(scratch.path("in"))[0];
    assert_eq!(entities(document), [["Ann", "She"]]);
    assert_eq!((&document[document.mentions()[0].entity_type], document.sentences.len()), ("PROP_PER", 2));
    scratch.write("in/e.txt", "Mr. X 's co-op ran .\n").write("in/e.ann", "");
    assert_eq!(as_jsonlines(&scratch, &["in/e.ann"])["sentences"], json!([["Mr.", "X", "'s", "co-op", "ran", "."]]));
}

#[test]
fn brat_offsets_are_checked_against_their_words() {
    let scratch = Scratch::new();
    for (text, start) in
        [("😊 A.\nBo ran.", 5), ("😊 A.\r\nBo ran.", 5), ("😊 A.\nBo ran.", 6), ("\u{FEFF}😊 A.\r\nBo ran.", 7)]
    {
        scratch.write("d.txt", text).write("d.ann", format!("T1\tPerson {start} {}\tBo\n", start + 2));
        assert_eq!(entities(&read(scratch.path("d.ann"))[0]), [["Bo"]], "{text} {start}");
    }
    scratch
        .write("d.ann", "\nT1\tPerson 2 4\tCy\n")
        .run(&["stats", "d.ann"])
        .fails(1, "d.ann:2: `T1` is `Cy`, but the text has `A.`");
    scratch.write("d.ann", "R1\tCoref Arg1:T1 Arg2:T2\n").run(&["stats", "d.ann"]).fails(1, "no span has the id `T1`");
    scratch.write("alone.ann", "T1\tA 0 1\tx\n").run(&["stats", "alone.ann"]).fails(1, "alone.txt is not there");
}

#[test]
fn brat_is_copied_whole_and_rewritten_in_fragments() {
    let scratch = brat("relations");
    scratch.run(&["convert", "in", "--to", "brat", "--lossless", "-o", "copy"]).ok();
    assert_eq!(scratch.read("copy/d.ann"), scratch.read("in/d.ann"));
    assert!(scratch.read("copy/annotation.conf").starts_with("[entities]\nPerson\nThing\nZero\n"));
    let mut documents = read(scratch.path("in"));
    documents[0].set_coreference(Coreference::from_clusters([[Span::new(0, 0), Span::new(4, 6)]]));
    write(&documents, Format::Brat, scratch.path("new.ann"));
    assert_eq!(
        scratch.read("new.ann"),
        "T1\tMention 0 3\tZoë\nT2\tMention 17 22;23 26\tharp. She\n*\tCoreference T1 T2\n"
    );
    assert_eq!(scratch.read("new.txt"), scratch.read("in/d.txt"));
    scratch.write("mine.txt", "Mine.").run(&["convert", "in", "-o", "mine.ann"]).fails(2, "holds another text");
}

#[test]
fn webanno_spans_stack_and_cut_tokens() {
    let scratch = Scratch::new();
    let document = &read(scratch.write("d.tsv", seed("webanno/spans.tsv")).path("d.tsv"))[0];
    assert_eq!(entities(document), [vec!["Ann 's a\\b owl", "It"], vec!["Ann"], vec!["owl"], vec!["eyes"]]);
    assert_eq!(document.surface().text(), "😊 Ann's a\\b\nowl hid.\n It shut eyes");
    let (first, link) = (&document.mentions()[0], document.coreference().links[0]);
    assert_eq!(&document[document.coreference().attributes_of(first)[0].value], "a|b");
    assert_eq!(
        (document.text_of(&document[link.anaphor].extent), &document[document.words[1].xpos]),
        ("eyes".into(), "NNP")
    );
    let total = |flags: &[&str]| scratch.run(&[&["stats", "d.tsv", "--json"], flags].concat()).json()["total"].take();
    assert_eq!(total(&["--identity", "coref,bridge"])["entities"], 3);
    assert_eq!(total(&["--identity", "entity"])["entities"], 3);
    assert_eq!(total(&["--level", "POS"])["mentions"], 9);
}

#[test]
fn webanno_chains_are_read_and_written() {
    let scratch = Scratch::new();
    let mut documents = read(scratch.write("d.tsv", seed("webanno/chains.tsv")).path("d.tsv"));
    assert_eq!(entities(&documents[0]), [["Bo", "his"], ["his hat", "it"]]);
    scratch.write("e.tsv", seed("webanno/chains.tsv").replace("coref->", "bridging->"));
    assert_eq!(read(scratch.path("e.tsv"))[0].coreference().entities.len(), 3);

    documents.extend(read(scratch.write("e.tsv", seed("webanno/spans.tsv")).path("e.tsv")));
    documents.iter_mut().for_each(|document| document.set_coreference(document.coreference().clone()));
    write(&documents, Format::Webanno, scratch.path("out"));
    assert!(scratch.read("out/d.tsv").contains("\n1-3\t8-11\this\tnom[2]|pr[1]\t*->2-1|*->1-2\t\n"));
    assert!(
        scratch
            .read("out/e.tsv")
            .contains("#Text=😊 Ann's a\\\\b\n#Text=owl hid.\n1-1\t0-2\t😊\tSYM\t*\t_\t_\t\n1-2\t3-6\t")
    );
    for (before, after) in documents.iter().zip(&read(scratch.path("out"))) {
        assert_eq!((entities(before), before.surface().text()), (entities(after), after.surface().text()));
    }
    scratch.run(&["convert", "out", "--to", "webanno", "-o", "one.tsv"]).fails(2, "holds one document");
}

#[test]
fn a_corpus_scores_1_against_its_copies_with_other_words_and_names() {
    let scratch = Scratch::new();
    scratch.write(
        "key.conll",
        conll("nw/b", "Bo/(1) can't see himself/(1)") + &conll("nw/a", "Mr.X/(1 Ek/1) sees him/(1)"),
    );
    for format in ["brat", "webanno"] {
        scratch.run(&["convert", "key.conll", "--to", format, "-o", format]).ok();
        for sides in [["key.conll", format], [format, "key.conll"]] {
            assert_eq!(scratch.run(&["score", sides[0], sides[1], "--json"]).json()["total"]["conll"]["f1"], 1.0);
        }
    }
}

#[test]
fn gap_is_read_and_answered() {
    let scratch = Scratch::new();
    let mut documents = read(scratch.write("gap.tsv", seed("gap/two.tsv")).path("gap.tsv"));
    assert_eq!(entities(&documents[0]), [vec!["Zoë Ek", "she"], vec!["Ann"]]);
    assert_eq!(
        scratch.run(&["convert", "gap.tsv", "--to", "gap"]).ok().stdout,
        "d-1\tTRUE\tFALSE\nd-2\tFALSE\tFALSE\n"
    );
    // A part of a name stands for it, and a phrase that only holds a name does not.
    documents[0].set_coreference(Coreference::from_clusters([[Span::new(5, 5), Span::new(10, 10)]]));
    documents[1].set_coreference(Coreference::from_clusters([[Span::new(2, 2), Span::new(4, 4)]]));
    write(&documents, Format::Gap, scratch.path("answers.tsv"));
    assert_eq!(scratch.read("answers.tsv"), "d-1\tTRUE\tFALSE\nd-2\tFALSE\tTRUE\n");
    scratch.run(&["convert", "gap.tsv", "--to", "gap", "-o", "gap.tsv"]).fails(2, "gap.tsv");
    scratch
        .write("bad.tsv", seed("gap/two.tsv").replace("\t14\t", "\t15\t"))
        .run(&["stats", "bad.tsv"])
        .fails(1, "bad.tsv:3: Pronoun");
    scratch.write("x.conll", conll("x", "a")).run(&["convert", "x.conll", "--to", "gap"]).fails(1, "no row of GAP");
}

#[test]
#[ignore = "needs ../shared"]
fn real_standoff_files_have_the_entities_of_their_conll_copies() {
    let corpora = shared("corpora");
    for (folder, copies, extension) in [("brat", "litbank", "conll"), ("webanno", "gum/conllu/dev", "conllu")] {
        for document in read(format!("{corpora}/standoff/{folder}")) {
            let copy = &read(format!("{corpora}/{copies}/{}.{extension}", document.name))[0];
            assert_eq!(document.clusters(), copy.clusters(), "{}", document.name);
            assert_eq!(document.words.len(), copy.words.len());
        }
    }
}

#[test]
fn a_brat_text_that_looks_like_a_corpus_is_only_a_text() {
    let text = "#FORMAT=WebAnno TSV 3.3 opens it".as_bytes();
    let compressed = zstd::encode_all(text, 1).unwrap();
    for (name, contents, annotations) in [
        ("a.txt", text, "a.ann"),
        ("a.TXT", text, "a.ANN"),
        ("a.txt.zst", &compressed, "a.ann"),
        ("a.txt", text, "a.txt.ann"),
    ] {
        let scratch = Scratch::new();
        scratch
            .write(&format!("notes/{name}"), contents)
            .write(&format!("notes/{annotations}"), "T1\tThing 8 15\tWebAnno\n");
        let total = &scratch.run(&["stats", "notes", "--json"]).json()["total"];
        assert_eq!([&total["documents"], &total["mentions"]], [1, 1], "{name} with {annotations}");
    }
}

#[test]
fn a_mention_of_an_invisible_word_survives_brat() {
    for word in ["\0\0", "\u{200B}", "\u{7}"] {
        let scratch = Scratch::new();
        scratch.write("in.conll", super::conll("d", &format!("Ann/(1) saw {word}/(1)")));
        scratch.run(&["convert", "in.conll", "--to", "brat", "-o", "out/"]).ok();
        assert_eq!(super::entities(&super::read(scratch.path("out"))[0]), [["Ann", "_"]]);
    }
}
