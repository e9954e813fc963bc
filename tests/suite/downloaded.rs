//! The shipped `transformer`, with its real encoder. These tests download roberta-base once.
#![cfg(feature = "neural")]

use corefkit::document::{Document, MentionId};
use corefkit::resolve::{Options, Resolver};

use crate::constraints::chains;
use crate::support::project;

fn assert_resolves(resolver: &Resolver) {
    let mut document = Document::from_text("note", "Mary lost her keys, and Tom found them. He gave them back to her.");
    resolver.resolve(&mut document, &Options::default()).unwrap();
    let text = |mention: MentionId| document.text_of(&document[mention].extent);
    let chains = document.coreference().chains().into_iter().map(|chain| Vec::from_iter(chain.into_iter().map(text)));
    assert_eq!(Vec::from_iter(chains), [&["Mary", "her", "her"][..], &["her keys", "them", "them"], &["Tom", "He"]]);
}

#[test]
#[ignore = "downloads 499 MB"]
fn the_built_in_transformer_resolves() {
    assert_resolves(&Resolver::transformer().unwrap());
}

#[test]
#[ignore = "downloads 499 MB"]
fn the_gender_of_a_pronoun_does_not_choose_between_occupations() {
    let resolver = Resolver::transformer().unwrap();
    for (first, second) in [("pilot", "florist"), ("florist", "pilot"), ("nurse", "plumber"), ("dancer", "welder")] {
        let [he, she] = ["he", "she"].map(|pronoun| {
            let text = format!("The {first} waited for the {second} while {pronoun} read a letter.");
            chains(&resolver, Document::from_text("note", &text)).concat().replace(&format!("= {pronoun}"), "")
        });
        assert!(he == she && !he.is_empty(), "{he} against {she}");
    }
}

#[test]
#[ignore = "downloads 499 MB, and needs ../shared"]
fn so_does_that_of_the_last_release() {
    assert_resolves(&Resolver::load(project("../shared/released/a6a0027/built-in.transformer")).unwrap());
}
