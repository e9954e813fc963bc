//! Universal tags and morphology from Penn tags, as the English UD treebanks map them.

use super::words::{BE, INDEFINITE_PRONOUNS};
use crate::annotate::token::Token;

/// The universal tag, or nothing for a tag that is not Penn's. The word's relation settles what the tag leaves open.
pub(in crate::annotate) fn universal_tag(token: &Token, relation: &str) -> &'static str {
    match token.tag {
        "NN" if INDEFINITE_PRONOUNS.has(token) => "PRON",
        "NN" if token.is("%") => "SYM",
        "NN" | "NNS" => "NOUN",
        "NNP" | "NNPS" => "PROPN",
        "PRP" | "PRP$" | "WP" | "WP$" | "EX" => "PRON",
        "DT" | "WDT" if relation.starts_with("det") || relation == "cc:preconj" => "DET",
        "DT" if !matches!(token.lower.as_ref(), "this" | "that" | "these" | "those") => "DET",
        "DT" | "WDT" => "PRON",
        "PDT" => "DET",
        "JJ" | "JJR" | "JJS" | "AFX" => "ADJ",
        "RB" if token.is("not") || token.is("n't") => "PART",
        "RB" | "RBR" | "RBS" | "WRB" => "ADV",
        "MD" => "AUX",
        "VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ" => verb_tag(token, relation),
        "IN" if relation == "mark" => "SCONJ",
        "TO" if relation != "case" && relation != "fixed" => "PART",
        "IN" | "TO" | "RP" => "ADP",
        "POS" => "PART",
        "CC" => "CCONJ",
        "CD" => "NUM",
        "UH" => "INTJ",
        "$" | "#" | "SYM" => "SYM",
        "FW" | "LS" | "GW" | "ADD" | "XX" => "X",
        tag if is_punctuation(tag) => "PUNCT",
        _ => "",
    }
}

fn verb_tag(token: &Token, relation: &str) -> &'static str {
    let is_auxiliary = relation.starts_with("aux") || relation == "cop" || (relation.is_empty() && BE.has(token));
    if is_auxiliary { "AUX" } else { "VERB" }
}

pub(in crate::annotate) fn is_punctuation(tag: &str) -> bool {
    matches!(tag, "," | "." | ":" | "``" | "''" | "\"" | "-LRB-" | "-RRB-" | "(" | ")" | "HYPH" | "NFP")
}

/// The features that the tag and the word itself show.
pub(in crate::annotate) fn morphology(token: &Token, relation: &str) -> &'static str {
    match token.tag {
        "NN" | "NNP" => "Number=Sing",
        "NNS" | "NNPS" => "Number=Plur",
        "PRP" => personal_pronoun(&token.lower, relation.starts_with("nsubj") || relation == "expl"),
        "PRP$" => possessive_pronoun(&token.lower),
        "WP$" => "Poss=Yes",
        "DT" => determiner(&token.lower),
        "CD" => "NumType=Card",
        "JJ" => "Degree=Pos",
        "JJR" | "RBR" => "Degree=Cmp",
        "JJS" | "RBS" => "Degree=Sup",
        "RB" if token.is("not") || token.is("n't") => "Polarity=Neg",
        "MD" => "VerbForm=Fin",
        "VB" => "VerbForm=Inf",
        "VBD" => "Mood=Ind|Tense=Past|VerbForm=Fin",
        "VBG" => "Tense=Pres|VerbForm=Part",
        "VBN" => "Tense=Past|VerbForm=Part",
        "VBP" => "Mood=Ind|Tense=Pres|VerbForm=Fin",
        "VBZ" => "Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
        _ => "",
    }
}

fn personal_pronoun(word: &str, is_subject: bool) -> &'static str {
    match word {
        "i" => "Case=Nom|Number=Sing|Person=1|PronType=Prs",
        "me" => "Case=Acc|Number=Sing|Person=1|PronType=Prs",
        "we" => "Case=Nom|Number=Plur|Person=1|PronType=Prs",
        "us" | "'s" => "Case=Acc|Number=Plur|Person=1|PronType=Prs",
        "you" if is_subject => "Case=Nom|Person=2|PronType=Prs",
        "you" => "Case=Acc|Person=2|PronType=Prs",
        "he" => "Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs",
        "him" => "Case=Acc|Gender=Masc|Number=Sing|Person=3|PronType=Prs",
        "she" => "Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs",
        "her" => "Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Prs",
        "it" if is_subject => "Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs",
        "it" => "Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs",
        "they" => "Case=Nom|Number=Plur|Person=3|PronType=Prs",
        "them" | "'em" => "Case=Acc|Number=Plur|Person=3|PronType=Prs",
        "myself" => "Case=Acc|Number=Sing|Person=1|PronType=Prs|Reflex=Yes",
        "ourselves" => "Case=Acc|Number=Plur|Person=1|PronType=Prs|Reflex=Yes",
        "yourself" => "Case=Acc|Number=Sing|Person=2|PronType=Prs|Reflex=Yes",
        "yourselves" => "Case=Acc|Number=Plur|Person=2|PronType=Prs|Reflex=Yes",
        "himself" => "Case=Acc|Gender=Masc|Number=Sing|Person=3|PronType=Prs|Reflex=Yes",
        "herself" => "Case=Acc|Gender=Fem|Number=Sing|Person=3|PronType=Prs|Reflex=Yes",
        "itself" => "Case=Acc|Gender=Neut|Number=Sing|Person=3|PronType=Prs|Reflex=Yes",
        "themselves" => "Case=Acc|Number=Plur|Person=3|PronType=Prs|Reflex=Yes",
        _ => "PronType=Prs",
    }
}

fn possessive_pronoun(word: &str) -> &'static str {
    match word {
        "my" => "Case=Gen|Number=Sing|Person=1|Poss=Yes|PronType=Prs",
        "our" => "Case=Gen|Number=Plur|Person=1|Poss=Yes|PronType=Prs",
        "your" => "Case=Gen|Person=2|Poss=Yes|PronType=Prs",
        "his" => "Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs",
        "her" => "Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs",
        "its" => "Case=Gen|Gender=Neut|Number=Sing|Person=3|Poss=Yes|PronType=Prs",
        "their" => "Case=Gen|Number=Plur|Person=3|Poss=Yes|PronType=Prs",
        _ => "Poss=Yes|PronType=Prs",
    }
}

fn determiner(word: &str) -> &'static str {
    match word {
        "the" => "Definite=Def|PronType=Art",
        "a" | "an" => "Definite=Ind|PronType=Art",
        "this" | "that" => "Number=Sing|PronType=Dem",
        "these" | "those" => "Number=Plur|PronType=Dem",
        "some" | "any" | "another" | "either" => "PronType=Ind",
        "no" | "neither" => "PronType=Neg",
        "all" | "both" | "each" | "every" => "PronType=Tot",
        _ => "",
    }
}
