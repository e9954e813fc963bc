//! The children of a phrase: words, and phrases whose inner dependencies are settled.

use crate::annotate::english::penn;

/// Penn's tags and phrase labels, merged where the rules treat them alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Noun,
    ProperNoun,
    Pronoun,
    Possessive,
    Determiner,
    Predeterminer,
    Number,
    Currency,
    Adjective,
    Adverb,
    Verb,
    Modal,
    To,
    Preposition,
    Particle,
    Conjunction,
    Genitive,
    Interjection,
    Symbol,
    Punctuation,
    NounPhrase,
    /// A noun with its modifiers, inside a noun phrase.
    Nominal,
    Quantity,
    AdjectivePhrase,
    AdverbPhrase,
    PrepositionPhrase,
    VerbPhrase,
    Clause,
    /// A clause whose verb comes before its subject.
    Inverted,
    /// A clause with its conjunction or its fronted *wh*-phrase.
    Subordinate,
    Question,
    Parenthesis,
    /// Words that the speaker took back.
    Edited,
    Other,
}

impl Kind {
    pub fn of_tag(tag: &str) -> Self {
        match tag {
            "NN" | "NNS" | "FW" | "ADD" => Self::Noun,
            "NNP" | "NNPS" => Self::ProperNoun,
            "PRP" | "WP" | "EX" => Self::Pronoun,
            "PRP$" | "WP$" => Self::Possessive,
            "DT" | "WDT" => Self::Determiner,
            "PDT" => Self::Predeterminer,
            "CD" => Self::Number,
            "$" | "#" => Self::Currency,
            "JJ" | "JJR" | "JJS" | "AFX" => Self::Adjective,
            "RB" | "RBR" | "RBS" | "WRB" => Self::Adverb,
            "VB" | "VBD" | "VBG" | "VBN" | "VBP" | "VBZ" => Self::Verb,
            "MD" => Self::Modal,
            "TO" => Self::To,
            "IN" => Self::Preposition,
            "RP" => Self::Particle,
            "CC" => Self::Conjunction,
            "POS" => Self::Genitive,
            "UH" | "LS" => Self::Interjection,
            "SYM" => Self::Symbol,
            _ if penn::is_punctuation(tag) => Self::Punctuation,
            _ => Self::Other,
        }
    }

    pub fn of_label(label: &str) -> Self {
        match label.split(['-', '=']).next().unwrap_or(label) {
            "NP" | "WHNP" => Self::NounPhrase,
            "NML" | "NX" | "NAC" => Self::Nominal,
            "QP" => Self::Quantity,
            "ADJP" | "WHADJP" | "JJP" => Self::AdjectivePhrase,
            "ADVP" | "WHADVP" => Self::AdverbPhrase,
            "PP" | "WHPP" => Self::PrepositionPhrase,
            "VP" => Self::VerbPhrase,
            "S" => Self::Clause,
            "SQ" | "SINV" => Self::Inverted,
            "SBAR" => Self::Subordinate,
            "SBARQ" => Self::Question,
            "PRN" => Self::Parenthesis,
            "PRT" => Self::Particle,
            "CONJP" => Self::Conjunction,
            "INTJ" | "LST" => Self::Interjection,
            "EDITED" => Self::Edited,
            _ => Self::Other,
        }
    }

    pub fn is_noun(self) -> bool {
        matches!(self, Self::Noun | Self::ProperNoun | Self::Nominal)
    }

    pub fn is_nominal(self) -> bool {
        self.is_noun() || matches!(self, Self::NounPhrase | Self::Pronoun | Self::Number | Self::Quantity)
    }

    pub fn is_adjectival(self) -> bool {
        matches!(self, Self::Adjective | Self::AdjectivePhrase)
    }

    pub fn is_adverbial(self) -> bool {
        matches!(self, Self::Adverb | Self::AdverbPhrase)
    }

    /// A clause that could stand alone.
    pub fn is_sentence(self) -> bool {
        matches!(self, Self::Clause | Self::Inverted | Self::Question)
    }

    pub fn is_clausal(self) -> bool {
        self.is_sentence() || matches!(self, Self::Subordinate | Self::VerbPhrase)
    }

    /// Whether it may head a phrase that has anything else in it.
    pub fn is_content(self) -> bool {
        !matches!(self, Self::Punctuation | Self::Conjunction | Self::Interjection | Self::Edited | Self::Genitive)
    }
}

/// Positions count from the start of the sentence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Subtree {
    pub kind: Kind,
    pub head: usize,
    pub first: usize,
    pub last: usize,
    /// It stands in brackets or between dashes.
    pub is_aside: bool,
}

impl Subtree {
    pub fn word(position: usize, kind: Kind) -> Self {
        Self { kind, head: position, first: position, last: position, is_aside: false }
    }

    /// All of `parts`, under the head of `parts[head]`.
    pub fn over(parts: &[Self], head: usize, kind: Kind) -> Self {
        let (first, last) = (parts[0].first, parts[parts.len() - 1].last);
        Self { kind, head: parts[head].head, first, last, is_aside: false }
    }
}

/// The first part of a kind that passes the test, asides left out.
pub(super) fn first(parts: &[Subtree], test: impl Fn(Kind) -> bool) -> Option<usize> {
    parts.iter().position(|part| !part.is_aside && test(part.kind))
}

/// The last part of a kind that passes the test, asides left out.
pub(super) fn last(parts: &[Subtree], test: impl Fn(Kind) -> bool) -> Option<usize> {
    parts.iter().rposition(|part| !part.is_aside && test(part.kind))
}

/// The head of a phrase that no rule covers.
pub(super) fn any_head(parts: &[Subtree]) -> usize {
    first(parts, Kind::is_sentence)
        .or_else(|| first(parts, |kind| kind.is_content() && !kind.is_adverbial()))
        .or_else(|| first(parts, Kind::is_content))
        .or_else(|| parts.iter().position(|part| part.kind != Kind::Punctuation))
        .unwrap_or(0)
}
