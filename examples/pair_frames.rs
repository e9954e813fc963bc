//! Takes each document's pair table as a polars frame, and counts how often a feature is right.
//!
//! `cargo run --release --example pair_frames -- corpora/sample/conllu`

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::features::Extractor;
use corefkit::frame::pair_frame;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let extractor = Extractor::default().features(&["nearest_head_match"])?;
    let frames = Corpus::open(&paths, &ReadOptions::default())?.map(|document| pair_frame(document, &extractor))?;

    let (mut flagged, mut coreferent) = (0, 0);
    for frame in frames {
        let nearest = frame.filter(frame.column("nearest_head_match")?.bool()?)?;
        flagged += nearest.height();
        coreferent += nearest.column("coreferent")?.bool()?.num_trues();
    }
    println!("{coreferent} of {flagged} nearest head matches are coreferent");
    Ok(())
}
