//! Tables as people and other programs save them.

use std::io::Write;
use std::sync::Arc;

use polars_arrow::array::PrimitiveArray;
use polars_arrow::datatypes::{ArrowDataType, ArrowSchema, Field};
use polars_arrow::io::ipc::write::{FileWriter, StreamWriter, WriteOptions};
use polars_arrow::record_batch::RecordBatchT;
use serde_json::Value;

use super::{listed, run, strings, weather};
use crate::support::Scratch;

/// JIM without a threshold on its score reports nearly every value.
fn groups(scratch: &Scratch, file: &str) -> Value {
    run(scratch, &format!("mine {file} --label rain --miner jim --min-score 0 --json")).json()["groups"].take()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let plain = weather();
    let german = plain.replace(',', ";").replace('.', ",").replace("1200", "1.200");
    let each_line = |change: fn(&str) -> String| plain.lines().map(|line| change(line) + "\n").collect::<String>();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(plain.as_bytes()).unwrap();
    let variants: Vec<(&str, Vec<u8>)> = vec![
        ("tabs", plain.replace(',', "\t").into()),
        ("semicolons and decimal commas", german.clone().into()),
        (
            "all that Excel adds",
            format!("\u{feff}sep=;\nWeather;;;\nYear;2024;;\n;;;\n{german};;;\n").replace('\n', "\r\n").into(),
        ),
        ("a title", format!("Weather, by day\n\n{plain}").into()),
        ("old Mac line ends", plain.replace('\n', "\r").into()),
        ("blank rows", plain.replace("yes\n", "yes\n\n").into()),
        ("no last line end", plain.trim_end().into()),
        ("quotes and spaces", each_line(|line| format!("\"{}\"", line.replace(',', "\", \""))).into()),
        ("a delimiter at the end", each_line(|line| format!("{line},")).into()),
        (
            "an index without a name",
            each_line(|line| format!("{},{line}", if line.starts_with("sky") { "" } else { "7" })).into(),
        ),
        ("grouped thousands", plain.replace("1200.5", "\"1,200.5\"").into()),
        ("a repeated header", plain.replacen("yes\n", "yes\nsky,wind,dust,rain\n", 2).into()),
        ("UTF-16", format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("gzip", gzip.finish().unwrap()),
    ];
    let scratch = Scratch::new();
    let expected = groups(scratch.write("t", &plain), "t");
    let values = strings(&expected[0]["feature_values"]);
    assert!(values.contains(&"dust=1200.5") && values.contains(&"wind=süd"), "{values:?}");
    for (name, bytes) in variants {
        assert_eq!(groups(scratch.write("t", bytes), "t"), expected, "{name}");
    }
}

#[test]
fn a_folder_holds_the_parts_of_one_table() {
    let plain = weather();
    let (header, rows) = plain.split_once('\n').unwrap();
    let (first, second) = rows.split_at(rows.find("grey,east").unwrap());
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join("\t") + "\n";
    let scratch = Scratch::new();
    scratch
        .write("whole.csv", &plain)
        .write("parts/1.csv", format!("{header}\n{first}"))
        .write("parts/README", "Hello");
    scratch.write("parts/2.tsv", [header].into_iter().chain(second.lines()).map(reversed).collect::<String>());
    assert_eq!(groups(&scratch, "parts"), groups(&scratch, "whole.csv"));
}

#[test]
fn quoted_line_ends_and_guarded_formulas_survive_across_blocks() {
    let rows = "\"two\n\"\"lines\"\", long enough to lie on the edge of a block\",a\n'=A1,b\n5\" disk,c\n,c\n";
    let scratch = Scratch::new();
    scratch.write("t.csv", format!("text,class\n{}", rows.repeat(9_000)));
    let group = &run(&scratch, "mine t.csv --label class --json").json()["groups"][0];
    assert_eq!(group["rows"], 36_000);
    let values = ["text=5\" disk", "text==A1", "text=two\n\"lines\", long enough to lie on the edge of a block"];
    assert_eq!(strings(&group["feature_values"]), values);
}

#[test]
fn faults_are_named_with_their_line() {
    let scratch = Scratch::new();
    let cases = [
        (weather() + "grey,west\n", "t.csv:122: the header has 4 cells and this row 2"),
        (weather() + "grey,west,0,5,no\n", "t.csv:122: the header has 4 cells and this row 5"),
        (weather() + "grey,\"west,1,no\nblue,east,1,no\n", "t.csv:122: a quote in this row is never closed"),
        (weather().replacen("dust", "sky", 1), "t.csv: two columns are named `sky`"),
        (String::new(), "t.csv: no table here"),
        ("PAR1\0\0\0\0 and no more".to_owned(), "t.csv: cannot read this Parquet file"),
        ("ARROW1\0\0 and no more".to_owned(), "t.csv: cannot read this Arrow file"),
    ];
    for (text, message) in cases {
        run(scratch.write("t.csv", text), "mine t.csv --label rain").fails(1, message);
    }
    let lenient =
        run(scratch.write("t.csv", weather() + "grey,west\nBlue,east,3,no\n"), "mine t.csv --label RAIN --lenient")
            .ok();
    assert!(lenient.stdout.starts_with("121 rows"), "{}", lenient.stdout);
    assert!(
        lenient.stderr.contains("too few cells: 1") && lenient.stderr.contains("`blue` and `Blue`"),
        "{}",
        lenient.stderr
    );
}

#[test]
fn arrow_types_beyond_those_of_our_own_tables_are_values() {
    let odd = || (0..40).map(|row| row % 2 == 1);
    let arrays = vec![
        PrimitiveArray::<i8>::from_values(odd().map(i8::from)).boxed(),
        PrimitiveArray::<i32>::from_iter(odd().map(|odd| odd.then_some(31))).to(ArrowDataType::Date32).boxed(),
        PrimitiveArray::<i128>::from_values(odd().map(|odd| if odd { -5 } else { 0 }))
            .to(ArrowDataType::Decimal(5, 2))
            .boxed(),
        PrimitiveArray::<f32>::from_values(odd().map(|odd| if odd { f32::NAN } else { 0.1 })).boxed(),
    ];
    let fields = ["class", "day", "price", "share"].into_iter().zip(&arrays);
    let schema: Arc<ArrowSchema> =
        Arc::new(fields.map(|(name, array)| Field::new(name.into(), array.dtype().clone(), true)).collect());
    let mut bytes = Vec::new();
    let mut writer = FileWriter::try_new(&mut bytes, schema.clone(), None, WriteOptions { compression: None }).unwrap();
    writer.write(&RecordBatchT::new(40, schema, arrays), None).unwrap();
    writer.finish().unwrap();

    let scratch = Scratch::new();
    let mined = run(scratch.write("t.arrow", bytes), "mine t.arrow --label class --json").json();
    assert_eq!(listed(&mined["groups"][0]), ["1: day=1970-02-01", "1: price=-0.05", "0: price=0.00", "0: share=0.1"]);
}

#[test]
fn an_arrow_stream_with_short_decimals_is_read() {
    let odd = || (0..40).map(|row| row % 2);
    let arrays = vec![
        PrimitiveArray::<i32>::from_values(odd()).boxed(),
        PrimitiveArray::<i32>::from_values(odd().map(|odd| odd * 105)).to(ArrowDataType::Decimal32(5, 2)).boxed(),
        PrimitiveArray::<i64>::from_iter(odd().map(|odd| (odd > 0).then_some(-5)))
            .to(ArrowDataType::Decimal64(12, 3))
            .boxed(),
    ];
    let fields = ["class", "a", "b"].into_iter().zip(&arrays);
    let schema: Arc<ArrowSchema> =
        Arc::new(fields.map(|(name, array)| Field::new(name.into(), array.dtype().clone(), true)).collect());
    let mut bytes = Vec::new();
    let mut writer = StreamWriter::new(&mut bytes, WriteOptions { compression: None });
    writer.start(&schema, None).unwrap();
    writer.write(&RecordBatchT::new(40, schema, arrays), None).unwrap();
    writer.finish().unwrap();
    let mined = run(Scratch::new().write("t", bytes), "mine t --label class --json").json();
    assert_eq!(listed(&mined["groups"][0]), ["0: a=0.00", "1: a=1.05", "1: b=-0.005"]);
}

#[test]
fn the_folders_of_partitions_are_columns() {
    let scratch = Scratch::new();
    scratch.write("lr=1/t/place=Port%20Esk/part.csv", weather()).write("lr=1/t/place=Oslo/part.csv", weather());
    let mined = run(&scratch, "mine lr=1/t --label rain --by place --json").json();
    let groups =
        mined["groups"].as_array().unwrap().iter().map(|group| (group["group"].clone(), group["rows"].clone()));
    assert_eq!(groups.collect::<Vec<_>>(), [("Oslo".into(), 120.into()), ("Port Esk".into(), 120.into())]);
    run(&scratch, "mine lr=1/t --label rain --by lr").fails(1, "no column `lr`");
}

#[test]
fn cells_keep_their_commas_and_their_script() {
    let values = |bytes: &[u8]| {
        run(Scratch::new().write("t", bytes), "mine t --label class --json").json()["groups"][0]["feature_values"]
            .take()
    };
    let rows = "\"1,2\", \"a, b\",yes\n\"3,4\", \"c\",no\n".repeat(30);
    assert_eq!(strings(&values(format!("x,y,class\n{rows}").as_bytes())), ["x=1,2", "x=3,4", "y=a, b", "y=c"]);
    let russian = format!("город,class\n{}", "Москва,yes\nНовгород,no\n".repeat(30));
    assert_eq!(strings(&values(russian.as_bytes())), ["город=Москва", "город=Новгород"]);
    let legacy = [&b"x,class\n"[..], &b"\xA35,a\nb,b\n".repeat(30)].concat();
    run(Scratch::new().write("t", legacy), "mine t --label class").fails(1, "t:2: ").fails(1, "--encoding");
    let named = run(
        Scratch::new().write("t", [&b"x,class\n"[..], &b"\xB9,a\nb,b\n".repeat(30)].concat()),
        "mine t --label class --encoding latin2 --json",
    );
    assert!(named.ok().stdout.contains("x=š"));
}
