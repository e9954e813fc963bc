//! Files as people save them give what clean ones give.

use super::{as_jsonlines, conll, contents, mmax};
use crate::support::{Scratch, project};

type Variant = (&'static str, fn(&str) -> Vec<u8>);

const VARIANTS: [Variant; 9] = [
    ("byte order mark", |text| format!("\u{FEFF}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("UTF-16 with a mark", |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("UTF-16 the other way round", |text| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("trailing blanks", |text| text.replace('\n', " \t\n").into()),
    ("extra empty lines", |text| format!("\n\n{}\n\n", text.replace("\n\n", "\n\n\n")).into()),
    ("no end", |text| text.trim_end().trim_end_matches("#end document").trim_end().into()),
    ("spaces for tabs", |text| text.replace('\t', "   ").into()),
];

#[test]
fn no_break_spaces_divide_columns_but_not_words() {
    let (scratch, text) = (Scratch::new(), conll("d", "Ann/(1) fed her/(1) owls"));
    let words = |text: String| as_jsonlines(scratch.write("in.conll", text), &["in.conll"]);
    for gap in ["\u{A0}", "\u{A0} ", " \u{A0} ", "\u{A0}\u{A0}\u{A0}"] {
        assert_eq!(words(text.replace('\t', gap)), words(text.clone()), "{gap:?}");
    }
    for word in ["\u{A0}", "1\u{A0}000\u{A0}000\u{A0}000"] {
        assert_eq!(words(text.replace('\t', "  ").replace("owls", word))["sentences"][0][3], word);
    }
}

#[test]
fn variants_of_a_file_convert_alike() {
    for (format, extension) in [("conllu", "conllu"), ("conll2012", "conll"), ("jsonlines", "jsonl"), ("json", "json")]
    {
        let clean = std::fs::read_to_string(project(&format!("corpora/sample/{format}/test/news_bridge.{extension}")));
        let clean = clean.unwrap();
        let target = if format == "conllu" { "conllu" } else { "mmax" };
        let converted = |bytes: Vec<u8>| {
            let scratch = Scratch::new();
            scratch.write(&format!("in/My Corpus.{}", extension.to_uppercase()), bytes);
            scratch.run(&["convert", "in", "--to", target, "-o", "out/"]).ok();
            contents(scratch.path("out"))
        };
        let expected = converted(clean.clone().into());
        for (name, vary) in VARIANTS {
            assert!(converted(vary(&clean)) == expected, "{format} with {name}");
        }
    }
}

#[test]
fn strays_in_a_folder_are_passed_over_and_broken_corpus_files_are_not() {
    let scratch = Scratch::new();
    scratch.write("in/a.conll", conll("a", "x")).write("in/a.conll.bak", conll("a", "x"));
    scratch.write("in/.DS_Store", [0, 0, 0, 1, 0xFF]).write("in/README.md", "# Notes\nOne document.\n");
    scratch.write("in/settings.json", "{\"seed\": 1}");
    assert_eq!(scratch.run(&["stats", "in", "--json"]).json()["total"]["documents"], 1);
    scratch.write("in/b.conllu", "not a corpus\n").run(&["stats", "in"]).fails(1, "b.conllu:1: ");
}

#[test]
fn an_undeclared_encoding_needs_its_flag() {
    let scratch = Scratch::new();
    scratch.write("in.conll", encoding_rs::WINDOWS_1250.encode(&conll("a", "Žilina")).0);
    scratch.run(&["stats", "in.conll"]).fails(1, "in.conll:2: ").fails(1, "--encoding");
    let document = super::as_jsonlines(&scratch, &["in.conll", "--encoding", "windows-1250"]);
    assert_eq!(document["sentences"][0][0], "Žilina");

    scratch.write("in.conll", Vec::from_iter(conll("a", "Žilina").encode_utf16().flat_map(u16::to_le_bytes)));
    scratch.run(&["stats", "in.conll"]).fails(1, "--encoding utf-16le");
    assert_eq!(super::as_jsonlines(&scratch, &["in.conll", "--encoding", "utf-16le"]), document);
    scratch.write("in.conll", format!("\u{FEFF}{}", conll("a", "Žilina")));
    assert_eq!(super::as_jsonlines(&scratch, &["in.conll", "--encoding", "latin1"]), document);
}

#[test]
fn xml_is_read_in_its_declared_encoding() {
    for (label, word) in [("windows-1250", "Žilina"), ("ISO-8859-1", "Tromsø"), ("UTF-16", "Žilina")] {
        let scratch = Scratch::new();
        mmax(&scratch, "in", "x", &[("coref", "")]);
        let text = format!("\n<?xml version='1.0' encoding='{label}'?>\r\n<words><word id='w1'>{word}</word></words>");
        let bytes = match encoding_rs::Encoding::for_label(label.as_bytes()).unwrap() {
            encoding if encoding.is_single_byte() => encoding.encode(&text).0.into(),
            _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        };
        scratch.write("in/Basedata/text_words.xml", bytes).run(&["convert", "in", "--to", "mmax", "-o", "copy"]).ok();
        for project in ["in", "copy"] {
            assert_eq!(super::as_jsonlines(&scratch, &[project])["sentences"][0][0], word);
        }
    }
}
