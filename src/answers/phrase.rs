//! The words of a mention that name its entity, without those that only describe it.

use crate::document::{Document, Head, Span, WordId};
use crate::lexicon::{is_listed, lists};
use crate::syntax::{Relation, Tag};

/// A longer phrase names nothing, and is cut to the words up to its head.
const LONGEST: usize = 20;

/// *Mr. Quorl* in *my dear Mr. Quorl*, and *the Bank of Japan* in *the Bank of Japan in Tokyo*.
pub(super) fn proper_name(document: &Document, span: Span, head: WordId) -> Span {
    let tag = |word| Tag::of(document, word);
    let is_word = |&word: &WordId| {
        let is_inner = word > span.first && document.form(word).starts_with(char::is_uppercase);
        (tag(word).is_proper() || is_inner) && !is_listed("dear dearest poor oh the", document.form(word))
    };
    let is_joint = |word, joints| {
        is_listed("- & . de di da la van von der bin al", document.form(word)) || is_listed(joints, document.form(word))
    };
    let before = (span.first.0..head.0).rev().map(WordId).take_while(|word| is_word(word) || is_joint(*word, "'s ’s"));
    let first = before.filter(is_word).last().unwrap_or(head);
    let continues = |word: &WordId| is_word(word) || tag(*word) == Tag::Cd && word.0 == head.0 + 1;
    // *Catherine of Aragon* needs her place, and *Ann Lee of Norvik* has a surname.
    let has_surname = |word: WordId| {
        let last = document.form(WordId(word.0 - 1)).to_lowercase();
        word.0 >= first.0 + 2
            && span.first == first
            && lists().first_name(&document.form(first).to_lowercase()).is_some()
            && lists().name_word(&last).is_none()
            && lists().noun(&last).is_none()
    };
    let after = (head.0 + 1..=span.last.0).map(WordId).take_while(|word| {
        continues(word) || is_joint(*word, if has_surname(*word) { "and" } else { "of for the and on upon" })
    });
    // *The former Soviet Union* needs its article, and *the painter Anna Quorl* does not.
    let has_article = is_listed("the a an", document.form(span.first))
        && (span.first.0 + 1..first.0).all(|word| !tag(WordId(word)).is_noun());
    Span { first: if has_article { span.first } else { first }, last: after.filter(continues).last().unwrap_or(head) }
}

/// The last word of *the painter and poet Anna Quorl*, whose head a parser may take for *painter*.
pub(super) fn closing_name(document: &Document, span: Span) -> Option<WordId> {
    let is_proper = |word: &WordId| Tag::of(document, *word).is_proper();
    let first = span.words().rev().take(LONGEST).take_while(is_proper).last().filter(|&first| first > span.first)?;
    let is_person = lists().first_name(&document.form(first).to_lowercase()).is_some();
    let is_plain = span.words().all(|word| {
        !matches!(Tag::of(document, word), Tag::In | Tag::To | Tag::Comma) && !Tag::of(document, word).is_verb()
    });
    (is_person && is_plain && Tag::of(document, WordId(first.0 - 1)) == Tag::Nn).then_some(span.last)
}

pub(super) fn relation(document: &Document, word: WordId) -> Relation {
    Relation::parse(&document[document[word].deprel])
}

/// The first word after `limit` that `top` dominates, punctuation aside.
pub(super) fn start_of_subtree(document: &Document, top: WordId, limit: WordId) -> WordId {
    let mut first = top;
    for word in (limit.0 + 1..top.0).rev().take(LONGEST).map(WordId) {
        let hangs_inside = matches!(document[word].head, Head::Word(above) if above > limit && above <= top);
        if hangs_inside && !Tag::of(document, word).is_punctuation() {
            first = word;
        }
    }
    first
}

pub(super) fn without_descriptions(document: &Document, span: Span, head: WordId) -> Span {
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
pub(super) fn balanced(document: &Document, span: Span, head: WordId) -> Span {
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
