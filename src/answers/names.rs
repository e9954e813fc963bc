//! The name of a chain: its most telling mention, without what only describes it.

use std::cmp::Reverse;

use crate::document::{Document, Head, Mention, Node, Span, Surface, WordId};
use crate::syntax::{Heads, Relation, Tag};

/// A longer phrase names nothing, and is cut to the words up to its head.
const LONGEST: usize = 20;
/// A name with more proper nouns than this is no more telling.
const FULLEST: usize = 4;

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// A pronoun, or a verb that stands for an event.
    Pointer,
    Noun,
    /// With the number of its proper nouns.
    Proper(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Name {
    pub span: Span,
    pub kind: Kind,
}

impl Document {
    /// The name of each entity: its fullest proper name, else its first noun phrase, else its first mention, without
    /// an apposition or a relative clause. It is empty for an entity that has only zeros.
    pub fn chain_names(&self) -> Vec<String> {
        spelled(self, &self.surface())
    }
}

pub(crate) fn spelled(document: &Document, surface: &Surface) -> Vec<String> {
    let spell = |name: Name| spell(surface, name.span, |_| None);
    of_chains(document).into_iter().map(|name| name.map(spell).unwrap_or_default()).collect()
}

/// Some words on one line and without markup. `instead` may give another spelling of a word.
pub(super) fn spell(surface: &Surface, span: Span, mut instead: impl FnMut(WordId) -> Option<String>) -> String {
    let (mut spelling, mut end) = (String::new(), surface.bytes(span).start);
    for word in span.words() {
        let place = surface.bytes(Span { first: word, last: word });
        // The words of a multiword token may share one place.
        let Some(gap) = surface.text().get(end..place.start) else { continue };
        if gap.contains(char::is_whitespace) {
            spelling.push(' ');
        }
        end = place.end;
        spelling.push_str(instead(word).as_deref().unwrap_or(&surface.text()[place]));
    }
    spelling
}

pub(super) fn of_chains(document: &Document) -> Vec<Option<Name>> {
    let heads = Heads::new(document);
    let best = |chain: Vec<_>| {
        let names = chain.into_iter().filter_map(|mention| name_in(document, &heads, &document[mention]));
        names.min_by_key(|name| Reverse(name.kind))
    };
    document.coreference().chains().into_iter().map(best).collect()
}

fn name_in(document: &Document, heads: &Heads, mention: &Mention) -> Option<Name> {
    let (Node::Word(head), Node::Word(root)) = heads.with_root(&mention.extent)? else { return None };
    let span = *mention.extent.spans().iter().find(|span| span.contains(head))?;
    let is_proper = |word: WordId| Tag::of(document, word).is_proper();
    // In `her brother, Bram`, it is the apposition that names.
    let names_it = |&word: &WordId| {
        word > head && document[word].head == Head::Word(root) && relation(document, word) == Relation::Appos
    };
    let (span, head) = match span.words().find(names_it).filter(|&word| is_proper(word) && !is_proper(head)) {
        Some(name) => (Span { first: start_of_subtree(document, name, head), last: span.last }, name),
        None => (span, head),
    };
    let span = balanced(document, without_descriptions(document, span, head), head);
    let tag = Tag::of(document, head);
    let kind = match tag {
        _ if tag.is_pronoun() || span.first == span.last && (tag.is_verb() || tag == Tag::Dt) => Kind::Pointer,
        _ if tag.is_proper() => Kind::Proper(span.words().filter(|&word| is_proper(word)).count().min(FULLEST)),
        _ => Kind::Noun,
    };
    Some(Name { span, kind })
}

fn relation(document: &Document, word: WordId) -> Relation {
    Relation::parse(&document[document[word].deprel])
}

/// The first word after `limit` that `top` dominates, punctuation aside.
fn start_of_subtree(document: &Document, top: WordId, limit: WordId) -> WordId {
    let mut first = top;
    for word in (limit.0 + 1..top.0).rev().take(LONGEST).map(WordId) {
        let hangs_inside = matches!(document[word].head, Head::Word(above) if above > limit && above <= top);
        if hangs_inside && !Tag::of(document, word).is_punctuation() {
            first = word;
        }
    }
    first
}

fn without_descriptions(document: &Document, span: Span, head: WordId) -> Span {
    let after_head = || (head.0 + 1..=span.last.0).take(2 * LONGEST).map(WordId);
    let clause = after_head().find_map(|word| match relation(document, word) {
        Relation::Appos | Relation::Acl | Relation::AclRelcl | Relation::Parataxis => {
            Some(start_of_subtree(document, word, head))
        }
        _ => matches!(document.form(word), "who" | "whom" | "whose" | "which" | "(" | "[" | "--" | "—" | ";")
            .then_some(word),
    });
    let kept = || after_head().take_while(|&word| clause.is_none_or(|clause| word < clause));
    // The commas of `Ann, Bo and Cy` and of `May 3, 2001` set nothing off.
    let last_conjunction = kept().filter(|&word| Tag::of(document, word) == Tag::Cc).last();
    let sets_off = |&word: &WordId| {
        let is_in_date = || {
            let is_figure = |at: u32| document.form(WordId(at)).bytes().all(|byte| byte.is_ascii_digit());
            word < span.last && is_figure(word.0 - 1) && is_figure(word.0 + 1)
        };
        document.form(word) == "," && last_conjunction.is_none_or(|conjunction| conjunction < word) && !is_in_date()
    };
    let mut last = kept().take_while(|word| !sets_off(word)).last().unwrap_or(head);
    let dangles = |word: WordId| {
        matches!(Tag::of(document, word), Tag::Pos | Tag::Comma | Tag::Period | Tag::Colon | Tag::In | Tag::Cc)
            || matches!(document.form(word), "'s" | "’s" | "(" | "[")
    };
    while last > head && dangles(last) {
        last.0 -= 1;
    }
    if last.index() - span.first.index() < LONGEST {
        return Span { first: span.first, last };
    }
    Span::new(span.first.index().max((head.index() + 1).saturating_sub(LONGEST)), head.index())
}

/// The words around the head, up to any bracket or quotation mark whose partner lies outside them.
fn balanced(document: &Document, span: Span, head: WordId) -> Span {
    const PAIRS: [(&str, &str); 5] = [("(", ")"), ("[", "]"), ("“", "”"), ("``", "''"), ("\"", "\"")];
    let (mut open, mut strays) = (Vec::new(), Vec::new());
    for word in span.words() {
        let form = document.form(word);
        if open.pop_if(|&mut (_, closer)| closer == form).is_some() {
            continue;
        }
        match PAIRS.iter().find(|(opener, _)| *opener == form) {
            Some(&(_, closer)) => open.push((word, closer)),
            None => strays.extend(PAIRS.iter().any(|(_, closer)| *closer == form).then_some(word)),
        }
    }
    strays.extend(open.into_iter().map(|(word, _)| word));
    let first = strays.iter().filter(|&&stray| stray < head).max().map_or(span.first, |stray| WordId(stray.0 + 1));
    let last = strays.iter().filter(|&&stray| stray > head).min().map_or(span.last, |stray| WordId(stray.0 - 1));
    Span { first, last }
}
