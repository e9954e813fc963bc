//! Resolves tokenised text with the built-in model.
//!
//! `cargo run --release --example resolve_sentences`

use corefkit::document::Document;
use corefkit::resolve::{Options, Resolver};

fn main() -> corefkit::Result<()> {
    let sentences = ["Maria repaired the old clock .", "She said that it had stopped in May ."];
    let mut document = Document::from_sentences("clock", sentences.map(|sentence| sentence.split(' ')));
    Resolver::built_in()?.resolve(&mut document, &Options::default())?;
    for chain in document.coreference().chains() {
        let texts: Vec<_> = chain.iter().map(|&mention| document.text_of(&document[mention].extent)).collect();
        println!("{}", texts.join(" ← "));
    }
    Ok(())
}
