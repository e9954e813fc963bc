//! Streams a corpus in any format, and prints each document's longest chain.
//!
//! `cargo run --release --example longest_chains -- corpora/sample/conllu`

use corefkit::corpus::{Corpus, ReadOptions};

fn main() -> corefkit::Result<()> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    Corpus::open(&paths, &ReadOptions::default())?.for_each(
        // This runs on all cores.
        |document| {
            let longest = document.coreference().chains().into_iter().max_by_key(Vec::len).unwrap_or_default();
            let texts: Vec<_> = longest.iter().map(|&mention| document.text_of(&document[mention].extent)).collect();
            Ok(format!("{}: {}", document.key(), texts.join(" ← ")))
        },
        // This gets the results in the corpus's order.
        |line| {
            println!("{line}");
            Ok(())
        },
    )
}
