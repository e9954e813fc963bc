//! Scores plain clusters of spans, with no files.
//!
//! `cargo run --release --example score_clusters`

use corefkit::score::Counts;

fn main() {
    let key = [vec![(0, 1), (4, 4), (9, 9)], vec![(6, 7), (12, 12)]];
    let response = [vec![(0, 1), (4, 4)], vec![(6, 7), (9, 9), (12, 12)]];
    // Counts add up over documents; scores do not.
    let scores = Counts::of(key, response).scores();
    println!("CoNLL F1 {:.2}, LEA F1 {:.2}", 100.0 * scores.conll.f1, 100.0 * scores.lea.f1);
}
