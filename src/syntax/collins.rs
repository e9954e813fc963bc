//! Collins's head rules, with the two changes that coreference needs: a possessive marker is no
//! head, and a coordination is headed by its first conjunct.

use super::{Child, Constituents, Tag};
use crate::document::{Document, Span, WordId};

#[derive(Clone, Copy)]
enum From {
    Left,
    Right,
}

/// Where to start looking, and the labels to look for, best first.
fn priorities(label: &str) -> (From, &'static str) {
    match label {
        "ADJP" => (From::Left, "NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB"),
        "ADVP" => (From::Right, "RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN"),
        "CONJP" => (From::Right, "CC RB IN"),
        "FRAG" => (From::Right, ""),
        "LST" => (From::Right, "LS :"),
        "NAC" => (From::Left, "NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW"),
        "PP" => (From::Right, "IN TO VBG VBN RP FW"),
        "PRT" => (From::Right, "RP"),
        "QP" => (From::Left, "$ IN NNS NN JJ RB DT CD QP JJR JJS"),
        "RRC" => (From::Right, "VP NP ADVP ADJP PP"),
        "S" => (From::Left, "TO IN VP S SBAR ADJP UCP NP"),
        "SBAR" => (From::Left, "WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG"),
        "SBARQ" => (From::Left, "SQ S SINV SBARQ FRAG"),
        "SINV" => (From::Left, "VBZ VBD VBP VB MD VP S SINV ADJP NP"),
        "SQ" => (From::Left, "VBZ VBD VBP VB MD VP SQ"),
        "UCP" => (From::Right, ""),
        "VP" => (From::Left, "TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP"),
        "WHADJP" => (From::Left, "CC WRB JJ ADJP"),
        "WHADVP" => (From::Right, "CC WRB"),
        "WHNP" => (From::Left, "WDT WP WP$ WHADJP WHPP WHNP"),
        "WHPP" => (From::Right, "IN TO FW"),
        _ => (From::Left, ""),
    }
}

/// The head of a span that is a phrase, or a run of one phrase's children.
pub(super) fn head(document: &Document, trees: &Constituents, span: Span) -> Option<WordId> {
    let mut phrase = trees.covering(span)?;
    let children = trees.children(phrase);
    let start = children.binary_search_by_key(&span.first, |&child| trees.span(child).first).ok()?;
    let end = children.binary_search_by_key(&span.last, |&child| trees.span(child).last).ok()?;
    let mut label = if end - start + 1 == children.len() { trees.label(phrase) } else { "NP" };
    let mut children = &children[start..=end];
    loop {
        let labelled: Vec<(Child, &str)> = (children.iter())
            .filter_map(|&child| match child {
                Child::Phrase(phrase) => Some((child, trees.label(phrase))),
                Child::Word(word) => {
                    let tag = Tag::of(document, word);
                    (!tag.is_punctuation() && tag != Tag::Pos).then_some((child, tag.name()))
                }
            })
            .collect();
        match head_child(label, &labelled)? {
            Child::Word(word) => return Some(word),
            Child::Phrase(below) => phrase = below,
        }
        (label, children) = (trees.label(phrase), trees.children(phrase));
    }
}

fn head_child(label: &str, children: &[(Child, &str)]) -> Option<Child> {
    if matches!(label, "NP" | "NML" | "NX") {
        return noun_phrase_head(children);
    }
    let (from, labels) = priorities(label);
    let edge = match from {
        From::Left => children.first(),
        From::Right => children.last(),
    };
    labels.split(' ').find_map(|label| find(children, from, &[label])).or(edge.map(|&(child, _)| child))
}

fn noun_phrase_head(children: &[(Child, &str)]) -> Option<Child> {
    const NOUNS: &[&str] = &["NN", "NNP", "NNPS", "NNS", "NX", "NML", "JJR"];
    let conjunction = children.iter().position(|&(_, label)| label == "CC");
    // In "rock and roll music" the conjunction joins modifiers, so only a last conjunct of one word counts.
    let first_conjunct = conjunction.filter(|&at| at + 2 == children.len()).map(|at| &children[..at]);
    first_conjunct
        .and_then(|conjunct| find(conjunct, From::Left, &["NP"]).or_else(|| find(conjunct, From::Right, NOUNS)))
        .or_else(|| find(children, From::Right, NOUNS))
        .or_else(|| find(children, From::Left, &["NP", "PRP"]))
        .or_else(|| find(children, From::Right, &["$", "ADJP", "PRN"]))
        .or_else(|| find(children, From::Right, &["CD"]))
        .or_else(|| find(children, From::Right, &["JJ", "JJS", "RB", "QP"]))
        .or(children.last().map(|&(child, _)| child))
}

fn find(children: &[(Child, &str)], from: From, labels: &[&str]) -> Option<Child> {
    let mut matches = children.iter().filter(|(_, label)| labels.contains(label)).map(|&(child, _)| child);
    match from {
        From::Left => matches.next(),
        From::Right => matches.next_back(),
    }
}
