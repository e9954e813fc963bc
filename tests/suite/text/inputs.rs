//! Bytes that are not what they should be.

use corefkit::corpus::{Corpus, ReadOptions};

use crate::support::Scratch;

#[test]
fn a_file_that_is_cut_short_while_it_is_read_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("a.jsonl", "{\"sentences\": [[\"Ann\"]], \"clusters\": []}\n".repeat(100_000));
    let corpus = Corpus::open(&[scratch.path("a.jsonl")], &ReadOptions::default()).unwrap();
    let file = std::fs::File::options().write(true).open(scratch.path("a.jsonl")).unwrap();
    let error = corpus.for_each(Ok, |_| file.set_len(0).map_err(|error| panic!("{error}"))).unwrap_err();
    assert!(error.to_string().contains("a.jsonl: the file was cut short"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_stops_a_folder_only_if_it_is_not_hidden() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", "Ann rows.");
    std::os::unix::fs::symlink("ann@desk.1234", scratch.path("in/.#a.txt")).unwrap();
    assert_eq!(scratch.run(&["stats", "in", "--json"]).json()["total"]["documents"], 1);
    std::os::unix::fs::symlink("gone.txt", scratch.path("in/b.txt")).unwrap();
    scratch.run(&["stats", "in"]).fails(1, "b.txt");
}

#[test]
fn utf_16_that_does_not_show_is_named_and_damage_is_refused() {
    let scratch = Scratch::new();
    let bytes: Vec<_> = "Žofie rows.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("a.txt", &bytes).write("cut.txt", [b"\xFF\xFE", &bytes[..bytes.len() - 1]].concat());
    assert_eq!(scratch.run(&["convert", "a.txt", "--encoding", "utf-16le", "--to", "text"]).ok().stdout, "Žofie rows.");
    scratch.run(&["stats", "cut.txt"]).fails(1, "cut off");
}

#[test]
fn a_lexicon_matches_whatever_its_encoding_and_its_accents() {
    let (composed, decomposed) = ("Okafé", "Okafe\u{301}");
    let entry = |name: &str| format!("{name}\tfemale\r\n");
    for (name, lexicon) in [
        (composed, entry(decomposed).into_bytes()),
        (decomposed, entry(composed).into_bytes()),
        (composed, format!("\u{FEFF}{}", entry(composed)).encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ] {
        let scratch = Scratch::new();
        scratch.write("a.txt", format!("Then {name} opened the door.")).write("words.tsv", &lexicon);
        let run = scratch.run(&["mentions", "a.txt", "--mentions", "detected", "--lexicon", "words.tsv"]).ok();
        assert!(run.stdout.contains("female"), "{lexicon:?}");
        scratch.write("words.tsv", encoding_rs::WINDOWS_1252.encode(&entry(composed)).0);
        scratch.run(&["mentions", "a.txt", "--lexicon", "words.tsv"]).fails(1, "words.tsv:1: this line is not UTF-8");
    }
}
