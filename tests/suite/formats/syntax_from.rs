//! `--syntax-from`.

use super::{conll, entities, read};
use crate::support::Scratch;

const PARSED: &str = "\
# newdoc id = wb/Red_Kite
# constituency = (TOP (S (NP (DT The) (JJ well-fed) (NN kite)) (VP (MD ca) (RB n't) (VP (VB fly) (ADVP (RB far))))))
1 The the DET DT _ 3 det _ _
2 well-fed _ ADJ JJ _ 3 amod _ _
3 kite _ NOUN NN _ 6 nsubj _ _
4 ca _ AUX MD _ 6 aux _ _
5 n't _ PART RB _ 6 advmod _ _
6 fly _ VERB VB _ 0 root _ _
7 far _ ADV RB _ 6 advmod _ _
";

fn joined(name: &str, words: &str) -> (Scratch, crate::support::Run) {
    let scratch = Scratch::new();
    scratch.write("parsed.conllu", PARSED).write("in.conll", conll(name, words));
    let run = scratch.run(&["convert", "in.conll", "--syntax-from", "parsed.conllu", "-o", "out.conllu"]);
    (scratch, run)
}

#[test]
fn words_are_aligned_across_tokenisations() {
    let (scratch, run) = joined("Red Kite", "the/(1 well - fed kite/1) can't fly far");
    assert!(run.ok().stderr.contains("4 words"));
    let text = scratch.read("out.conllu");
    let column = |at| text.lines().filter_map(|row| row.split('\t').nth(at)).collect::<Vec<_>>().join(" ");
    assert_eq!(column(4), "DT JJ JJ JJ NN RB VB RB");
    assert_eq!(column(6), "5 5 2 2 7 7 0 7");
    assert!(text.contains("(NP (DT the) (JJ well) (JJ -) (JJ fed) (NN kite)) (VP (RB can't) (VP"), "{text}");
    assert_eq!(entities(&read(scratch.path("out.conllu"))[0]), [["the well - fed kite"]]);
}

#[test]
fn trees_are_cut_to_the_first_copys_sentences() {
    let (scratch, run) = joined("another name", "The well-fed kite // ca n't fly far");
    run.ok();
    let text = scratch.read("out.conllu");
    assert!(text.contains("= (TOP (S (NP (DT The) (JJ well-fed) (NN kite))))\n"), "{text}");
    assert_eq!(text.matches("\t0\troot\t").count(), 2);
}

#[test]
fn another_text_is_refused_and_a_missing_one_reported() {
    joined("Red Kite", "Moles dig all night long").1.fails(1, "its text is another");
    assert!(joined("Moles", "Moles dig all night long").1.ok().stderr.contains("has no copy of `Moles`"));
}
