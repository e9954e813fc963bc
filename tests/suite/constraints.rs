//! What grammar settles, for the sieve and the built-in model alike.

use corefkit::document::{Document, Span};
use corefkit::resolve::{Options, Resolver};

use crate::support::{Scratch, sample};

pub fn chains(resolver: &Resolver, mut document: Document) -> Vec<String> {
    resolver.resolve(&mut document, &Options::default()).unwrap();
    let chain =
        |spans: Vec<Span>| Vec::from_iter(spans.into_iter().map(|span| document.text_of(&span.into()))).join(" = ");
    document.clusters().into_iter().map(chain).collect()
}

#[track_caller]
fn both_give(text: &str, expected: &[&str]) {
    for resolver in [Resolver::sieve(), Resolver::built_in().unwrap()] {
        assert_eq!(chains(&resolver, Document::from_text("case", text)), expected, "{text}");
    }
}

#[test]
fn an_object_is_not_the_subject_that_its_verb_shares() {
    both_give("The pilot called the farmer and thanked her.", &["the farmer = her"]);
    both_give("Laura met Nina and smiled at her.", &["Nina = her"]);
    both_give("Tom asked Martin to help him.", &["Tom = him"]);
}

#[test]
fn possessives_and_pronouns_of_place_may_be_the_subject() {
    both_give("Laura left and took her coat.", &["Laura = her"]);
    both_give("Laura left and took the dog with her.", &["Laura = her"]);
}

#[test]
fn he_and_she_are_never_one_entity() {
    let text = "Dr. Holt opened the door. He was tired. Dr. Holt sat down. She sighed. Holt said that he knew.";
    for resolver in [Resolver::sieve(), Resolver::built_in().unwrap()] {
        let chains = chains(&resolver, Document::from_text("case", text));
        assert!(chains.iter().any(|chain| chain.contains("He")));
        assert!(
            !chains.iter().any(|chain| chain.contains("She") && (chain.contains("He") || chain.contains("= he"))),
            "{chains:?}"
        );
    }
}

#[test]
fn a_possessive_in_an_opening_phrase_is_the_subject_that_follows() {
    let text = "Edith was born in May. Ethel ran a shop and sang. During her childhood, Edith was happy.";
    assert_eq!(chains(&Resolver::built_in().unwrap(), Document::from_text("case", text)), ["Edith = her = Edith"]);
}

#[test]
fn the_name_of_a_place_is_one_chain_at_any_distance() {
    let filler = "The ferry was late. A dog barked at a cart. ".repeat(60);
    let text = ["We drove to Quorlton. ", "A letter came from Quorlton. ", "Nobody walks to Quorlton. "].join(&filler);
    let chains = chains(&Resolver::built_in().unwrap(), Document::from_text("case", &text));
    assert!(chains.contains(&"Quorlton = Quorlton = Quorlton".into()), "{chains:?}");
}

#[test]
fn she_is_not_ze() {
    for resolver in [Resolver::sieve(), Resolver::built_in().unwrap()] {
        let chains = chains(&resolver, Document::from_text("case", "Ze sat down. She smiled. Ze waved, and she left."));
        assert!(chains.contains(&"She = she".into()), "{chains:?}");
    }
}

#[test]
fn a_form_of_address_is_no_apposition_to_what_follows() {
    let text = "Madam Speaker, the Congress has not acted. Madam Speaker, the Senate has failed.";
    let chains = chains(&Resolver::built_in().unwrap(), Document::from_text("case", text));
    assert_eq!(chains, ["Madam Speaker = Madam Speaker"]);
}

#[test]
fn each_speaker_has_an_i_of_their_own() {
    both_give(
        "\"I lost my hat,\" Laura said.\n\n\"I found my keys,\" Martin said.",
        &["I = my = Laura", "I = my = Martin"],
    );
    let mut talk = Document::from_sentences("talk", [["I", "fed", "my", "cat", "."], ["I", "lost", "my", "hat", "."]]);
    let speakers = ["Ida", "Joe"].map(|name| talk.text.add(name));
    talk.words.iter_mut().enumerate().for_each(|(index, word)| word.speaker = speakers[index / 5]);
    for resolver in [Resolver::sieve(), Resolver::built_in().unwrap()] {
        assert_eq!(chains(&resolver, talk.clone()), ["I = my", "I = my"]);
    }
}

#[test]
fn a_bare_description_finds_its_name() {
    let chains = |text| chains(&Resolver::built_in().unwrap(), Document::from_text("case", text));
    assert_eq!(chains("Zentrix bought a rival. The firm now employs 300 people."), ["Zentrix = The firm"]);
    assert_eq!(chains("Lisbon was hit by a storm. The city is still dark."), ["Lisbon = The city"]);
    assert!(chains("Laura Holt wrote a letter. The company never answered.").is_empty());
}

#[test]
fn a_pronoun_marked_as_in_gap_teaches_the_ranker() {
    // The object is always meant, which the sample corpus never suggests.
    let names = ["Anna", "Laura", "Maria", "Susan", "Helen", "Julia", "Clara"];
    let pairs = names.iter().flat_map(|a| names.iter().filter(move |b| a != *b).map(move |b| (a, b)));
    let rows = pairs.map(|(a, b)| {
        let (second, pronoun) = (a.len() + 9, a.len() + b.len() + 18);
        format!("{a}{b}\t{a} visited {b} because she was ill.\tshe\t{pronoun}\t{a}\t0\tFALSE\t{b}\t{second}\tTRUE\t-\n")
    });
    let header = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n";
    let scratch = Scratch::new();
    let table = header.to_owned() + &rows.collect::<String>();
    scratch.write("gap.tsv", &table).write("unseen.tsv", table.replace("was ill", "was sad"));
    let f1 = |more: &[&str]| {
        scratch
            .run(
                &[&["train", "--model", "boosted", "--epochs", "1", "-o", "m", "--train", &sample("train")], more]
                    .concat(),
            )
            .ok();
        scratch.run(&["study", "bias", "--model", "m", "--gap", "unseen.tsv", "--json"]).json()["gap"]["f1"]
            .as_f64()
            .unwrap()
    };
    assert!(f1(&[]) + 0.5 < f1(&["gap.tsv"]));
    scratch.run(&["study", "bias", "--model", "m", "--gap", "gap.tsv"]).fails(1, "trained on 42 of these 42 texts");
}

#[test]
fn an_emoji_is_no_part_of_a_name() {
    both_give("😀 Laura lost her keys.", &["Laura = her"]);
    both_give("Tom 🎉 sold his car.", &["Tom = his"]);
}
