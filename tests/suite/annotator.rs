//! The built-in annotator, and the training of others.

use corefkit::annotate::{Annotator, Mode, Settings, complete};
use corefkit::document::{Document, Head, Layer, Str, Word, WordId};
use proptest::prelude::*;

use crate::derived_dependencies::is_one_tree;
use crate::support::{Scratch, project, seeded, shared};

fn bare(sentences: &[&str]) -> Document {
    Document::from_sentences("test", sentences.iter().map(|sentence| sentence.split(' ')))
}

fn annotated(sentences: &[&str], settings: &Settings) -> Document {
    let mut document = bare(sentences);
    complete(&mut document, settings).unwrap();
    document
}

fn column(document: &Document, cell: fn(&Word) -> Str) -> String {
    document.words.iter().map(|word| &document[cell(word)]).collect::<Vec<_>>().join(" ")
}

#[test]
fn bare_words_get_every_layer() {
    let document = annotated(&["The children gave their books to Mary ."], &Settings::default());
    assert_eq!(column(&document, |word| word.xpos), "DT NNS VBD PRP$ NNS IN NNP .");
    assert_eq!(column(&document, |word| word.upos), "DET NOUN VERB PRON NOUN ADP PROPN PUNCT");
    assert_eq!(column(&document, |word| word.lemma), "the child give their book to Mary .");
    assert_eq!(column(&document, |word| word.deprel), "det nsubj root nmod:poss obj case obl punct");
    assert_eq!(&document[document.words[1].feats], "Number=Plur");
    assert_eq!(document.words[1].head, Head::Word(WordId(2)));
    assert_eq!(document.derived.len(), 5);
}

#[test]
fn names_and_amounts_get_the_labels_of_ontonotes() {
    let sentence = "On 5 May 1999 , President Ann Smith of Canada paid $ 3 million to the University of Sydney .";
    let document = annotated(&[sentence], &Settings::default());
    let names: Vec<String> = document
        .names
        .iter()
        .map(|name| format!("{} {}", &document[name.label], document.text_of(&name.span.into())))
        .collect();
    assert_eq!(
        names,
        ["DATE 5 May 1999", "PERSON Ann Smith", "GPE Canada", "MONEY $ 3 million", "ORG University of Sydney"]
    );
}

#[test]
fn old_penn_spellings_are_understood() {
    let sentence = "`` A well-known man -LRB- a doctor -RRB- came , '' she said .";
    let document = annotated(&[sentence], &Settings::default());
    assert_eq!(column(&document, |word| word.xpos), "`` DT JJ NN -LRB- DT NN -RRB- VBD , '' PRP VBD .");
    assert_eq!(column(&document, |word| word.form), sentence);
}

#[test]
fn a_word_that_opens_a_sentence_is_a_name_if_the_text_uses_it_as_one() {
    let first_tag = |sentences: &[&str]| {
        let document = annotated(sentences, &Settings::default().only(&[Layer::Tags]));
        document[document.words[0].xpos].to_owned()
    };
    for name in ["Hope", "Bill", "Rose", "Mark", "Will", "Apple", "Baker", "Grant", "Patience", "Shell"] {
        let sentences = [format!("{name} was late again ."), format!("Nobody had heard from {name} since Monday .")];
        assert_eq!(first_tag(&[&sentences[0], &sentences[1]]), "NNP", "{name}");
    }
    assert_eq!(first_tag(&["Patience is needed here ."]), "NN");
    assert_eq!(first_tag(&["Will you come with us ?", "She asked Will twice ."]), "MD");
}

#[test]
fn a_sentence_is_annotated_alike_alone_and_in_a_long_document() {
    let sentences = ["the old man who lived there saw a boat and waved .", "it sank .", "we never heard of it again ."];
    let settings = Settings::default().only(&[Layer::Tags, Layer::Dependencies]);
    let alone = sentences.map(|sentence| column(&annotated(&[sentence], &settings), |word| word.deprel)).join(" ");
    // Long enough to be shared among threads.
    let long = annotated(&sentences.repeat(100), &settings);
    assert_eq!(column(&long, |word| word.deprel), vec![alone; 100].join(" "));
}

#[test]
fn what_a_corpus_has_is_replaced_only_on_request() {
    let mut document = bare(&["The dog barked ."]);
    for word in &mut document.words {
        (word.xpos, word.lemma) = (document.text.add("own"), document.text.add("lemma"));
    }
    let completed = |mode| {
        let mut document = document.clone();
        complete(&mut document, &Settings::new(mode)).unwrap();
        [|word: &Word| word.xpos, |word: &Word| word.lemma, |word: &Word| word.deprel]
            .map(|cell| column(&document, cell))
    };
    assert_eq!(completed(Mode::Never), ["own own own own", "lemma lemma lemma lemma", "   "]);
    assert_eq!(completed(Mode::Missing), ["own own own own", "lemma lemma lemma lemma", "det nsubj root punct"]);
    assert_eq!(completed(Mode::Always), ["DT NN VBD .", "the dog bark .", "det nsubj root punct"]);
}

#[test]
fn only_the_layers_asked_for_are_added() {
    let document = annotated(&["Mary left ."], &Settings::default().only(&[Layer::Names]));
    assert_eq!(Vec::from_iter(&document.derived), [&Layer::Names]);
    assert!(document.has(Layer::Names) && !document.has(Layer::Tags) && !document.has(Layer::Dependencies));
}

#[test]
fn other_languages_are_left_alone() {
    for sentence in ["Der Hund ist nicht zu Hause .", "Le chien est dans la maison .", "Собака спит ."] {
        assert!(annotated(&[sentence], &Settings::default()).derived.is_empty(), "{sentence}");
        let forced = Settings::default().with_annotator(Annotator::english().unwrap());
        assert!(annotated(&[sentence], &forced).has(Layer::Dependencies));
    }
}

#[test]
fn a_text_without_sentence_ends_is_still_one_tree() {
    let words = ["the dog ran and"; 260].join(" ");
    assert!(is_one_tree(&annotated(&[&words], &Settings::default().only(&[Layer::Dependencies]))));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_words_give_one_tree(words in prop::collection::vec("the|of|May|[A-Z][a-z]{0,4}|[ -~é’]{0,5}", 1..25)) {
        let mut document = Document::from_sentences("any", [words]);
        complete(&mut document, &Settings::default().with_annotator(Annotator::english().unwrap())).unwrap();
        prop_assert!(is_one_tree(&document));
        prop_assert!(document.names.windows(2).all(|pair| pair[0].span.last < pair[1].span.first));
    }
}

/// A made-up language whose verb comes last, with universal tags only. Nouns end in *-o*, or *-oj* in the plural.
fn toy_treebank() -> String {
    let nouns = ["hund", "kat", "bird", "dom", "libr", "pom"];
    let mut treebank = String::new();
    for (index, verb) in ["vid", "am", "port", "trov"].iter().cycle().take(48).enumerate() {
        let (subject, object) = (nouns[index % 6], nouns[index / 6 % 6]);
        let (ending, number) = if index % 5 < 2 { ("oj", "Plur") } else { ("o", "Sing") };
        treebank += &format!(
            "1\t{subject}{ending}\t{subject}o\tNOUN\t_\tNumber={number}\t3\tnsubj\t_\t_\n\
             2\t{object}on\t{object}o\tNOUN\t_\tCase=Acc\t3\tobj\t_\t_\n\
             3\t{verb}as\t{verb}i\tVERB\t_\t_\t0\troot\t_\t_\n\n"
        );
    }
    treebank
}

#[track_caller]
fn assert_knows_the_toy_language(annotator: Annotator) {
    let document = annotated(&["leonoj tigron sekvas"], &Settings::default().with_annotator(annotator));
    assert_eq!(column(&document, |word| word.upos), "NOUN NOUN VERB");
    assert_eq!(column(&document, |word| word.lemma), "leono tigro sekvi");
    assert_eq!(column(&document, |word| word.feats), "Number=Plur Case=Acc ");
    assert_eq!(column(&document, |word| word.deprel), "nsubj obj root");
}

#[test]
fn a_model_is_trained_for_another_language_alike_on_any_number_of_threads() {
    let scratch = Scratch::new();
    scratch.write("toy.conllu", toy_treebank());
    let train = |threads: &str| {
        scratch.run(&["train-annotator", "toy.conllu", "-o", "toy", "--credit", "Made up", "--threads", threads]).ok();
        std::fs::read(scratch.path("toy")).unwrap()
    };
    assert_eq!(train("1"), train("3"));
    assert_knows_the_toy_language(Annotator::load(scratch.path("toy")).unwrap());
    let result = scratch.run(&["evaluate-annotator", "toy.conllu", "--annotator", "toy", "--json"]).json();
    assert_eq!(result["measures"]["las"]["right"], 144);
}

#[test]
fn stored_models_of_each_version_open() {
    let scratch = Scratch::new();
    let stored = |version| Annotator::load(project(&format!("tests/stored/annotator-v{version}.bin"))).unwrap();
    assert!(stored(1).save(scratch.path("copy")).unwrap_err().to_string().contains("copy the file"));
    stored(2).save(scratch.path("copy")).unwrap();
    for annotator in [stored(1), stored(2), Annotator::load(scratch.path("copy")).unwrap()] {
        assert_knows_the_toy_language(annotator);
    }
}

#[test]
fn a_stored_model_of_version_2_still_knows_its_names() {
    let annotator = Annotator::load(project("tests/stored/annotator-v2.bin")).unwrap();
    let document = annotated(&["Ana vidas"], &Settings::default().with_annotator(annotator));
    assert_eq!(Vec::from_iter(document.names.iter().map(|name| &document[name.label])), ["PERSON"]);
}

#[test]
fn word_vectors_tell_the_tags_of_words_that_the_treebank_lacks() {
    // Each sentence is one word, seen once, whose spelling says nothing.
    let word = |index: usize| format!("{}{}x", char::from(b'a' + index as u8 / 8), char::from(b'a' + index as u8 % 8));
    let is_noun = |index: usize| index.count_ones().is_multiple_of(2);
    let tag = |index: usize| if is_noun(index) { "NOUN" } else { "VERB" };
    let treebank: String =
        (0..32).map(|at| format!("1\t{}\t_\t{}\t_\t_\t0\troot\t_\t_\n\n", word(at), tag(at))).collect();
    let vector = |at: usize| format!("{} {} 0.{} 0.5\n", word(at), if is_noun(at) { 1 } else { -1 }, at % 3);
    let scratch = Scratch::new();
    scratch
        .write("toy.conllu", treebank)
        .write("toy.vec", format!("40 3\n{}", (0..40).map(vector).collect::<String>()));
    scratch.run(&["train-annotator", "toy.conllu", "--vectors", "toy.vec", "-o", "toy"]).ok();
    let settings = Settings::default().with_annotator(Annotator::load(scratch.path("toy")).unwrap());
    for unseen in 32..40 {
        assert_eq!(column(&annotated(&[&word(unseen)], &settings), |word| word.upos), tag(unseen));
    }

    for (vectors, message) in [("a 1 2\nb 1\n", "bad.vec:2: expected a word and 2 numbers"), ("", "no word vectors")] {
        scratch.write("bad.vec", vectors);
        scratch.run(&["train-annotator", "toy.conllu", "--vectors", "bad.vec", "-o", "bad"]).fails(1, message);
    }
}

#[test]
fn damaged_and_newer_models_and_bare_treebanks_are_refused() {
    let scratch = Scratch::new();
    let model = std::fs::read(project("tests/stored/annotator-v1.bin")).unwrap();
    scratch.write("toy.conllu", toy_treebank()).write("cut", &model[..model.len() / 2]);
    scratch.write("newer", "corefkit annotator 99\n{}\n").write("bare.conllu", "1\tHi\t_\t_\t_\t_\t_\t_\t_\t_\n\n");
    scratch
        .run(&["evaluate-annotator", "toy.conllu", "--annotator", "cut"])
        .fails(1, "cut: this annotator file is damaged");
    scratch.run(&["evaluate-annotator", "toy.conllu", "--annotator", "newer"]).fails(1, "upgrade corefkit");
    scratch.run(&["train-annotator", "bare.conllu", "-o", "model"]).fails(1, "with tags and dependencies");
    assert!(!scratch.path("model").exists());
}

#[test]
#[ignore = "needs ../shared"]
fn the_built_in_model_is_accurate_on_gum() {
    let dev = shared("corpora/gum/conllu/dev");
    let result = Scratch::new().run(&["evaluate-annotator", &dev, "--json"]).json();
    assert!(result["measures"]["xpos"]["accuracy"].as_f64().unwrap() >= 0.965);
    assert!(result["measures"]["las"]["accuracy"].as_f64().unwrap() >= 0.85);
}
