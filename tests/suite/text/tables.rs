//! Tables with a text in each row.

use corefkit::corpus::ReadOptions;
use corefkit::frame::polars::prelude::*;
use corefkit::frame::text_corpus;
use polars_io::prelude::*;
use serde_json::{Value, json};

use crate::support::{Run, Scratch};

fn convert(scratch: &Scratch, name: &str, more: &[&str]) -> Run {
    scratch.run(&[&["convert", name, "--text-column", "body", "--to", "offsets"], more].concat())
}

fn column(run: Run, key: &str) -> Vec<Value> {
    run.ok().stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
}

fn frame() -> DataFrame {
    let tags = Series::new("tags".into(), [Series::new("".into(), ["a", "b"]), Series::new("".into(), ["c"])]);
    let mut frame =
        df!("id" => ["007", "8"], "body" => [Some(" Zoë said \"go\",\r\nso."), None], "stars" => [5, 1]).unwrap();
    frame.with_column(tags.into()).unwrap();
    frame
}

#[test]
fn every_kind_of_table_gives_the_same_texts() {
    let scratch = Scratch::new();
    let csv = "id,body,stars\n007,\" Zoë said \"\"go\"\",\r\nso.\",5\n8,,1\n";
    scratch.write("a.csv", csv).write("title.csv", format!("\u{FEFF}Reviews,,\n\n{csv},,\n"));
    scratch.write("semicolons.csv", "id;Body;stars\r\n007;\" Zoë said \"\"go\"\",\r\nso.\";5\r\n8;;1");
    scratch.write("legacy.csv", encoding_rs::WINDOWS_1252.encode(csv).0);
    let objects = [json!({"id": "007", "body": " Zoë said \"go\",\r\nso."}), json!({"body": null, "id": 8})];
    scratch
        .write("a.jsonl", format!("{}\n\n{}\n", objects[0], objects[1]))
        .write("a.json", format!("{:#}", json!(objects)));
    let create = |name| std::fs::File::create(scratch.path(name)).unwrap();
    ParquetWriter::new(create("a.parquet")).with_row_group_size(Some(1)).finish(&mut frame()).unwrap();
    IpcWriter::new(create("a.arrow")).finish(&mut frame()).unwrap();
    for name in ["a.csv", "title.csv", "semicolons.csv", "a.jsonl", "a.json", "a.parquet", "a.arrow"] {
        let run = || convert(&scratch, name, &["--id-column", "id"]);
        assert_eq!(column(run(), "doc_key"), ["007", "8"], "{name}");
        assert_eq!(column(run(), "text"), [" Zoë said \"go\",\r\nso.", ""], "{name}");
    }
    convert(&scratch, "legacy.csv", &[]).fails(1, "legacy.csv:2: ").fails(1, "--encoding");
    assert_eq!(convert(&scratch, "legacy.csv", &["--encoding", "latin1"]).ok().stdout.matches("Zoë").count(), 1);
    for name in ["a.csv", "a.jsonl", "a.parquet"] {
        scratch.run(&["stats", name]).fails(1, "--text-column").fails(1, "`id`, `body`");
        scratch.run(&["stats", name, "--text-column", "review"]).fails(1, "`id`, `body`");
    }
    assert_eq!(column(convert(&scratch, "a.csv", &[]), "doc_key"), ["a-1", "a-2"]);
    assert_eq!(column(convert(&scratch, "a.csv", &[]), "stars"), ["5", "1"]);
    assert_eq!(column(convert(&scratch, "a.parquet", &[]), "stars"), [5, 1]);
    assert_eq!(column(convert(&scratch, "a.parquet", &[]), "tags"), [json!(["a", "b"]), json!(["c"])]);
}

#[test]
fn quotes_in_a_tsv_file_that_quotes_nothing_are_text() {
    let scratch = Scratch::new();
    let texts = ["\"Go,\" she said.", "\"Never closed", "It is 5\" long.", "Plain."];
    let rows: String = texts.iter().cycle().take(20_000).map(|text| format!("{text}\tx\n")).collect();
    scratch.write("a.tsv", format!("body\tnames\n{rows}"));
    assert!(column(convert(&scratch, "a.tsv", &[]), "text").iter().eq(texts.iter().cycle().take(20_000)));
    let texts = ["\"Go home.", "Tom sold his car.", "Go now.\""];
    scratch.write("two.tsv", format!("id\tbody\n1\t{}\n2\t{}\n3\t{}\n", texts[0], texts[1], texts[2]));
    assert_eq!(column(convert(&scratch, "two.tsv", &[]), "text"), texts);
    scratch.write("quoted.tsv", "id\tbody\n1\t\"Go home.\nGo now.\"\n");
    assert_eq!(column(convert(&scratch, "quoted.tsv", &[]), "text"), ["Go home.\nGo now."]);
    scratch.write("b.tsv", "body\tnames\nAnn\tx\n");
    assert_eq!(column(convert(&scratch, "b.tsv", &[]), "names_column"), ["x"]);
}

#[test]
fn a_faulty_row_is_named_by_its_line() {
    let scratch = Scratch::new();
    let rows = "1,\"Two\r\nlines.\"\r\n".repeat(20_000);
    scratch.write("a.csv", format!("id,body\r\n{rows}2,Yes, it is.\r\n3,Fine.\r\n4,\"Cut off"));
    convert(&scratch, "a.csv", &[]).fails(1, "a.csv:40002: the header has 2 cells and this row 3");
    let lenient = convert(&scratch, "a.csv", &["--lenient"]);
    assert!(lenient.stderr.contains("a.csv:40004: a quote"), "{}", lenient.stderr);
    assert_eq!(column(lenient, "id").len(), 20_001);
}

#[test]
fn a_resolved_table_keeps_its_columns_and_is_not_written_over() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "body,genre\nMary lost her keys.,diary\n");
    let resolve = ["resolve", "a.csv", "--text-column", "body", "--model", "sieve"];
    let answer = scratch.run(&resolve).json();
    assert_eq!((&answer["clusters_strings"], &answer["genre"]), (&json!([["Mary", "her"]]), &json!("diary")));
    scratch.run(&[&resolve[..], &["-o", "a.csv"]].concat()).fails(2, "a.csv");
}

#[test]
fn a_frame_is_a_corpus() {
    let mut options = ReadOptions::default();
    (options.text_column, options.id_column) = (Some("body".into()), Some("id".into()));
    let corpus = text_corpus(&frame(), &options).unwrap();
    for _ in 0..2 {
        let sizes = corpus.map(|document| Ok((document.key(), document.words.len()))).unwrap();
        assert_eq!(sizes, [("007".into(), 8), ("8".into(), 0)]);
    }
    options.text_column = Some("review".into());
    assert!(text_corpus(&frame(), &options).unwrap_err().to_string().contains("`body`"));
}

#[test]
fn no_other_cell_is_changed_or_dropped() {
    let scratch = Scratch::new();
    scratch.write("a.csv", ",body,\nseven,Ann ran.,x\n");
    assert_eq!(column(convert(&scratch, "a.csv", &[]), "column_1"), ["seven"]);
    assert_eq!(column(convert(&scratch, "a.csv", &[]), "column_3"), ["x"]);
    scratch.write(
        "a.jsonl",
        r#"{"id":12345678901234567890123,"n":1234567890123456789,"body":"\" 12345678901234567890123"}"#,
    );
    let run = || convert(&scratch, "a.jsonl", &["--id-column", "id"]);
    assert_eq!(column(run(), "doc_key"), ["12345678901234567890123"]);
    assert_eq!(column(run(), "n"), [1_234_567_890_123_456_789_i64]);
    assert_eq!(column(run(), "text"), ["\" 12345678901234567890123"]);
    scratch.write("a.xlsx", b"PK\x03\x04\x14\x00");
    convert(&scratch, "a.xlsx", &[]).fails(1, "save it as CSV");
}

#[test]
fn no_byte_of_a_parquet_file_can_end_the_process() {
    let (scratch, mut bytes) = (Scratch::new(), Vec::new());
    ParquetWriter::new(&mut bytes).finish(&mut frame()).unwrap();
    let mut options = corefkit::corpus::ReadOptions::default();
    options.text_column = Some("body".into());
    let mut refused = 0;
    for (at, flipped) in (0..bytes.len()).flat_map(|at| [(at, 0x01), (at, 0x80)]) {
        let mut damaged = bytes.clone();
        damaged[at] ^= flipped;
        let path = scratch.write("a.parquet", damaged).path("a.parquet");
        refused += usize::from(corefkit::corpus::Corpus::open(&[path], &options).unwrap().collect().is_err());
    }
    assert!(refused > 100, "{refused}");
}
