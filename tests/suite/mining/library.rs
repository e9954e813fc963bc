//! Mining through the library, as another language's binding would.

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::frame::{self, PairOptions, Rows};
use corefkit::mining::{Options, Patterns};
use polars_io::prelude::{ParquetReader, SerReader};

use super::pairs::{PRESET, scratch};
use super::run;

#[test]
fn a_frame_and_a_corpus_give_what_the_command_gives() {
    let scratch = scratch();
    let mut options = Options::default();
    (options.preset, options.min_count, options.max_length) = (Some(corefkit::mining::Preset::Coref), Some(3), Some(2));
    let mined = |rows: Rows| frame::mine(rows, &options, &PairOptions::default()).unwrap();
    let by_command = |input: &str| {
        run(&scratch, &format!("mine {input} {PRESET} -o p.json")).ok();
        Patterns::load(scratch.path("p.json")).unwrap()
    };
    let corpus = Corpus::open(&[scratch.path("corpus")], &ReadOptions::default()).unwrap();
    assert_eq!(mined(Rows::Corpus(&corpus)), by_command("corpus"));

    run(&scratch, "features corpus -o t.parquet").ok();
    let pairs = ParquetReader::new(std::fs::File::open(scratch.path("t.parquet")).unwrap()).finish().unwrap();
    let patterns = mined(Rows::Frame(&pairs));
    assert_eq!(patterns, by_command("t.parquet"));

    let count: usize = patterns.groups.iter().map(|group| group.patterns.len()).sum();
    assert_eq!(patterns.to_frame().unwrap().shape(), (count, 9));
    patterns.export(scratch.path("p.csv")).unwrap();
    assert_eq!(scratch.read("p.csv").lines().count(), count + 1);
    let unlabelled = frame::mine(Rows::Frame(&pairs), &Options::default(), &PairOptions::default());
    assert!(unlabelled.unwrap_err().to_string().contains("--label"));
}
