//! A user's own text in, and answers about it out: offsets, names and replaced pronouns.

use corefkit::convert;
use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::document::{Document, Format, Span};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Scratch, project, seeded};

const AWKWARD: &str = " 🙂 Mirela\u{200B} lost her cafe\u{301}.\r\n\r\nShe  found\tit.\u{A0}\r\n";

/// A document whose mentions are marked as `[1 words]`, with the number of their chain.
pub fn marked(text: &str) -> Document {
    let (mut plain, mut open, mut clusters) = (String::new(), Vec::new(), vec![Vec::new(); 10]);
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '[' => open.push((letters.next().unwrap().to_digit(10).unwrap(), letters.next(), plain.chars().count())),
            ']' => {
                let (chain, _, start) = open.pop().unwrap();
                clusters[chain as usize].push([start, plain.chars().count()]);
            }
            _ => plain.push(letter),
        }
    }
    from_json(&json!({"text": plain, "clusters": clusters}))
}

fn from_json(object: &Value) -> Document {
    Corpus::from_string("in", &object.to_string(), &ReadOptions::default()).unwrap().collect().unwrap().remove(0)
}

fn written(document: Document, format: Format) -> String {
    let (scratch, mut options) = (Scratch::new(), convert::Options::default());
    options.format = Some(format);
    let corpus = Corpus::from_documents(vec![document], &ReadOptions::default()).unwrap();
    convert::write(&corpus, scratch.path("out"), &options).unwrap();
    scratch.read("out")
}

#[test]
fn offsets_count_the_code_points_of_the_text_as_it_was_given() {
    let scratch = Scratch::new();
    scratch.write("story.txt", AWKWARD);
    let run = scratch.run(&["resolve", "story.txt", "--to", "offsets"]);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let answer = run.json();
    assert_eq!((&answer["doc_key"], &answer["text"]), (&json!("story"), &json!(AWKWARD)));
    assert_eq!(answer["clusters"][0], json!([[3, 9], [16, 19], [30, 33]]));
    assert_eq!(
        (&answer["clusters_strings"][0], &answer["names"][0]),
        (&json!(["Mirela", "her", "She"]), &json!("Mirela"))
    );
}

#[test]
fn a_text_survives_other_commands_and_formats() {
    for text in [AWKWARD, "Old\rMacintosh lines.\r\rThey end so.\r"] {
        let scratch = Scratch::new();
        scratch.write("story.txt", text);
        for between in ["a.json", "a.conllu"] {
            scratch.run(&["annotate", "story.txt", "-o", between]).ok();
            assert_eq!(scratch.run(&["resolve", between, "--to", "offsets"]).json()["text"], text, "{between}");
            assert_eq!(scratch.run(&["convert", between, "--to", "text"]).ok().stdout, text, "{between}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_comes_back_and_any_span_cuts_out_its_string(
        text in r"(\PC|\p{M}|\s|\p{Cc}|\p{Cf}|[a-c.:'\n]|🇳🇴|👩\u{200D}💻|1\u{FE0F}\u{20E3}|Ann: | |\r\n){0,50}",
        ends in prop::collection::vec((0..60_usize, 1..9_usize), 0..5),
    ) {
        let letters: Vec<char> = text.chars().collect();
        let is_edge = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
        let mut spans: Vec<_> = ends.iter().map(|&(start, length)| [start, start + length]).collect();
        spans.retain(|&[start, end]| is_edge(start) && is_edge(end - 1));
        spans.sort_by_key(|&[start, end]| (start, std::cmp::Reverse(end)));
        spans.dedup();
        let document = from_json(&json!({"text": text, "clusters": [spans]}));
        let copy = Document::from_bytes(&document.to_bytes()).unwrap();
        let surface = copy.surface();
        prop_assert_eq!(surface.text(), &text);
        prop_assert_eq!(copy.offsets().concat(), spans);
        for (at, word) in copy.words.iter().enumerate() {
            prop_assert_eq!(letters[surface.offsets(Span::new(at, at))].iter().collect::<String>(), &copy[word.form]);
        }
        if !document.words.is_empty() && unicode_normalization::is_nfc(&text) {
            let conllu = written(document, Format::Conllu);
            let again = Corpus::from_string("in.conllu", &conllu, &ReadOptions::default()).unwrap().collect().unwrap();
            prop_assert_eq!(again[0].surface().text().to_owned(), text);
        }
    }
}

#[test]
fn tokenised_input_gets_a_text_made_of_its_words() {
    let scratch = Scratch::new();
    let row = |id: &str, form: &str, misc: &str| format!("{id}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n");
    let rows = [
        row("1-2", "del", "_"),
        row("1", "de", "_"),
        row("2", "el", "Entity=(e1"),
        row("3", "río", "Entity=e1)|SpaceAfter=No"),
        row("4", ".", "_"),
    ];
    scratch.write("in.conllu", format!("# global.Entity = eid\n{}\n", rows.concat()));
    let answer = scratch.run(&["convert", "in.conllu", "--to", "offsets"]).json();
    assert_eq!((&answer["text"], &answer["clusters"]), (&json!("del río."), &json!([[[0, 7]]])));
    assert_eq!(Document::from_sentences("d", [["Ann", "-LRB-"], ["rows", "."]]).surface().text(), "Ann ( rows .");
}

#[test]
fn faulty_spans_are_named_and_a_cut_word_is_reported() {
    let run = |object: Value| {
        let scratch = Scratch::new();
        scratch.write("in.jsonl", format!("\n{object}\n")).run(&["convert", "in.jsonl", "--to", "offsets"])
    };
    let cut = run(json!({"text": "Annabel rows.", "clusters": [[[0, 3]]]}));
    assert!(cut.stderr.contains("in.jsonl:2: a span cuts the word `Annabel`"), "{}", cut.stderr);
    assert_eq!(cut.json()["clusters_strings"], json!([["Ann"]]));
    run(json!({"text": "Ann", "clusters": [[[0, 4]]]})).fails(1, "in.jsonl:2: the span `[0,4]` runs past");
    run(json!({"text": "A b", "clusters": [[[1, 2]]]})).fails(1, "only white space");
    // JavaScript counts the emoji twice.
    run(json!({"text": "🙂 Ann rows.", "clusters": [[[3, 6]]], "clusters_strings": [["Ann"]]})).fails(1, "code points");
}

#[test]
fn a_chain_is_named_by_its_most_telling_mention() {
    for (text, name) in [
        ("[1 She] rows. [1 Voss] wins. [1 Mirela Voss] rests.", "Mirela Voss"),
        ("[1 Mirela Voss, the harpist,] came. [1 She] played.", "Mirela Voss"),
        ("I met [1 my brother, Bram Voss]. [1 He] smiled.", "Bram Voss"),
        ("I saw [1 the man who sold the boat]. [1 He] waved.", "the man"),
        ("[1 Mary's] boat sank. [1 She] swam.", "Mary"),
        ("[1 Ann, Bob and Carl] came. [1 They] sang.", "Ann, Bob and Carl"),
        ("[1 Mirela\n  Voss] rows. [1 She] wins.", "Mirela Voss"),
        ("A firm ([1 Norsk Hydro)] grew. [1 It] hired.", "Norsk Hydro"),
        ("[1 She] lost [1 her] way.", "She"),
    ] {
        let answer: Value = serde_json::from_str(&written(marked(text), Format::Offsets)).unwrap();
        assert_eq!(answer["names"], json!([name]), "{text}");
    }
}

#[test]
fn pronouns_give_way_to_names() {
    for (text, expected) in [
        ("When [1 she] came,  [1 Mary] hurt [1 herself].\r\n", "When Mary came,  Mary hurt herself.\r\n"),
        (
            "[1 Mary] left. I gave [1 her] [1 her] hat and thanked [1 her].",
            "Mary left. I gave Mary Mary's hat and thanked Mary.",
        ),
        (
            "[1 The harp] fell. I saw [1 it]. [1 Its] frame broke.",
            "The harp fell. I saw the harp. The harp's frame broke.",
        ),
        ("[1 Mary] says [1 she]'s late and [1 she]'s been ill.", "Mary says Mary is late and Mary has been ill."),
        (
            "[1 Bob] knew [1 he]’d lost, and [1 he]’d cry over [1 his] loss.",
            "Bob knew Bob had lost, and Bob would cry over Bob’s loss.",
        ),
        ("[1 The dogs] ate. [1 They]'re in [1 their] beds.", "The dogs ate. The dogs are in the dogs' beds."),
        ("[1 James] left. The hat is [1 his].", "James left. The hat is James's."),
        ("[1 Mary] called [2 [1 her] brother]. [2 He] came.", "Mary called Mary's brother. Mary's brother came."),
        ("[1 [2 His] wife] met [2 [1 her] husband].", "Her husband's wife met his wife's husband."),
        ("[1 She] lost [1 her] way, and it rained.", "She lost her way, and it rained."),
    ] {
        assert_eq!(marked(text).replace_pronouns().unwrap(), expected);
    }
}

#[test]
fn the_extension_of_the_output_names_its_format() {
    let scratch = Scratch::new();
    scratch.write("story.txt", "Mary lost her keys.");
    let resolve = |more: &[&str]| scratch.run(&[&["resolve", "story.txt", "--model", "sieve"], more].concat());
    let quiet = resolve(&["-o", "out.jsonl"]).ok();
    assert!(scratch.read("out.jsonl").contains("\"sentences\":[[\"Mary\""));
    assert!(!quiet.stderr.contains("warning"), "computed layers are no loss: {}", quiet.stderr);
    assert!(resolve(&["-o", "out.conll"]).ok().stderr.contains("--to"));
    assert!(scratch.read("out.conll").starts_with("# newdoc"));
    resolve(&["--replace", "pronouns", "-o", "out.txt"]).ok();
    assert_eq!(scratch.read("out.txt"), "Mary lost Mary's keys.");
    assert_eq!(
        resolve(&["--replace", "pronouns", "--to", "offsets"]).json()["resolved_text"],
        "Mary lost Mary's keys."
    );
    resolve(&["--replace", "pronouns", "--to", "conllu"]).fails(2, "--to text");
    let refused = resolve(&["--to", "corenlp"]).fails(2, "offsets");
    assert_eq!(refused.stderr.matches("corenlp").count(), 1, "{}", refused.stderr);
}

#[test]
fn version_2_of_the_native_format_opens_and_is_checked() {
    let path = project("tests/stored/document-v2.json");
    let answer = Scratch::new().run(&["convert", &path, "--to", "offsets"]).json();
    assert_eq!((&answer["text"], &answer["stars"]), (&json!("Zoë  rows.\r\nShe wins."), &json!(5)));
    assert_eq!(answer["clusters"], json!([[[0, 3], [12, 15]]]));
    let mut damaged: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    damaged["source"]["offsets"][1] = json!([5, 99]);
    Scratch::new().write("in.json", damaged.to_string()).run(&["stats", "in.json"]).fails(1, "`offsets`");
}

#[test]
fn a_corpus_comes_from_memory_as_from_files() {
    let options = ReadOptions::default();
    let sizes = |corpus: &Corpus| corpus.map(|document| Ok((document.key(), document.words.len())));
    let texts = Corpus::from_texts(["Ann rows.", "", "Go"].map(String::from), &options).unwrap();
    assert_eq!(sizes(&texts).unwrap(), [("text-1".into(), 3), ("text-2".into(), 0), ("text-3".into(), 1)]);
    assert!(sizes(&texts).unwrap_err().to_string().contains("only once"));

    let mut document = Document::from_sentences("nw/a", [["Ann", "rows"]]);
    assert!(document.set_clusters([[[0, 2]]]).is_err());
    document.set_clusters([[[0, 0], [1, 1]]]).unwrap();
    let held = Corpus::from_documents(vec![document.clone()], &options).unwrap();
    for _ in 0..2 {
        assert_eq!(
            held.map(|document| Ok((document.offsets(), document.genre))).unwrap(),
            [(vec![vec![[0, 3], [4, 8]]], "nw".into())]
        );
    }
    let failing = Corpus::from_stream([Ok(document), Err(corefkit::Error::Data("spent".into()))], &options).unwrap();
    assert_eq!(sizes(&failing).unwrap_err().to_string(), "spent");
}
