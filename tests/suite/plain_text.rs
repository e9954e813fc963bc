//! The reader of plain text, and the `annotate` command.

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::document::{Document, Format};
use proptest::prelude::*;

use crate::support::{Scratch, seeded};

fn read(text: &str) -> Vec<Document> {
    let scratch = Scratch::new();
    scratch.write("text.txt", text);
    let mut options = ReadOptions::default();
    options.format = Some(Format::Text);
    Corpus::open(&[scratch.path("text.txt")], &options).unwrap().collect().unwrap()
}

/// Words between spaces, sentences between bars.
fn split(text: &str) -> String {
    let document = &read(text)[0];
    document.sentences.iter().map(|sentence| document.text_of(&sentence.span.into())).collect::<Vec<_>>().join(" | ")
}

#[test]
fn words_are_split_as_in_the_treebanks() {
    for (text, expected) in [
        ("I can't, and she won’t; we'd've gone", "I ca n't , and she wo n’t ; we 'd 've gone"),
        ("the boys' well-known e-mail (O'Neil's)", "the boys ' well - known e-mail ( O'Neil 's )"),
        ("$1,200.50, or 5%, at 8:35 p.m.", "$ 1,200.50 , or 5 % , at 8:35 p.m."),
        ("see https://example.org/a_(b), ann@example.org", "see https://example.org/a_(b) , ann@example.org"),
        ("wait--no...really, AT&T cannot", "wait -- no ... really , AT&T can not"),
        ("cafe\u{301}\u{A0}noir👩\u{200D}💻!", "cafe\u{301} noir 👩\u{200D}💻 !"),
    ] {
        assert_eq!(split(text), expected);
    }
}

#[test]
fn sentences_end_where_a_reader_would_end_them() {
    for (text, expected) in [
        ("Dr. J. Smith left the U.S. He ran.", "Dr. J. Smith left the U.S. | He ran ."),
        ("\"Why?\" Ann asked. \"Go!\" He went.", "\" Why ? \" Ann asked . | \" Go ! \" | He went ."),
        ("It fell.[2] It rose.", "It fell . [ 2 ] | It rose ."),
        (
            "Chapter One\nIt was late when we came to see\nAnn.\n\nthe end",
            "Chapter One | It was late when we came to see Ann . | the end",
        ),
    ] {
        assert_eq!(split(text), expected);
        assert_eq!(split(&text.replace('\n', "\r\n")), expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_character_is_lost_or_added(text in "x([a-cA-C0-9.,'’\"?!()\\[\\]@#&:é“— \n-]|n't|'s|Mr|www\\.){0,40}") {
        let document = &read(&text)[0];
        let words: Vec<&str> = document.words.iter().map(|word| &document[word.form]).collect();
        prop_assert!(words.iter().all(|word| !word.is_empty()));
        prop_assert_eq!(words.concat(), text.split_whitespace().collect::<String>());
    }
}

#[test]
fn annotate_writes_conllu_that_keeps_the_spacing_and_is_complete() {
    let scratch = Scratch::new();
    scratch.write("story.txt", "Mary didn't come.\n");
    let run = scratch.run(&["annotate", "story.txt", "-o", "story.conllu"]).ok();
    assert!(run.stderr.contains("the built-in English annotator adds tags"), "{}", run.stderr);
    let written = scratch.read("story.conllu");
    for part in [
        "# newdoc id = story\n",
        "# text = Mary didn't come.\n",
        "# meta::derived = tags, lemmas, morphology, dependencies, names\n",
        "1\tMary\tMary\tPROPN\tNNP\tNumber=Sing\t4\tnsubj\t_\tNER=B-PERSON\n",
        "4\tcome\tcome\tVERB\tVB\tVerbForm=Inf\t0\troot\t_\tSpaceAfter=No\n",
    ] {
        assert!(written.contains(part), "`{part}` is not in:\n{written}");
    }
    let again = scratch.run(&["annotate", "story.conllu"]).ok();
    assert_eq!((again.stdout, again.stderr), (written, String::new()));
}

#[test]
fn texts_in_a_folder_count_only_where_there_is_no_corpus() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", "One.").write("in/b.txt", "Two.").write("in/README.txt", "Notes.");
    assert_eq!(scratch.run(&["stats", "in", "--json"]).json()["total"]["documents"], 2);
    scratch.write("in/c.conllu", "1\tThree\t_\t_\t_\t_\t_\t_\t_\t_\n\n");
    assert_eq!(scratch.run(&["stats", "in", "--json"]).json()["total"]["documents"], 1);
    scratch.write("binary.txt", b"PK\x03\x04\0\0").run(&["stats", "binary.txt"]).fails(1, "binary.txt:1");
}

#[test]
fn convert_derives_dependencies_and_parses_a_sentence_without_a_tree() {
    let scratch = Scratch::new();
    scratch.write(
        "in.conll",
        "#begin document (d); part 000\n\
         d 0 0 She PRP (TOP(S(NP*) - - - - * (0)\nd 0 1 left VBD (VP*))) - - - - * -\n\n\
         d 0 0 He PRP (TOP(NOPARSE* - - - - * -\nd 0 1 stayed VBD *)) - - - - * -\n\n#end document\n",
    );
    let derived = scratch.run(&["convert", "in.conll", "--to", "conllu"]).ok().stdout;
    for part in ["# meta::derived = dependencies\n", "She\t_\tPRON\tPRP\t_\t2\tnsubj", "He\t_\tPRON\tPRP\t_\t2\tnsubj"]
    {
        assert!(derived.contains(part), "`{part}` is not in:\n{derived}");
    }
    assert!(!scratch.run(&["convert", "in.conll", "--to", "conllu", "--no-derive"]).ok().stdout.contains("nsubj"));
}
