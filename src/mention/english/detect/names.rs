//! Candidates from names and dates, which the syntax often hides or cuts in two.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidates, is_year};
use crate::document::{Span, WordId};
use crate::lexicon::{SemanticClass, lists};
use crate::mention::view::View;
use crate::mention::{NameType, Shape};
use crate::syntax::Tag;

/// The most words of a name that is looked for inside other names.
const LONGEST_PART: usize = 3;

pub(super) fn collect(candidates: &mut Candidates) {
    add_whole_names(candidates);
    add_titled_names(candidates);
    add_dates(candidates);
    add_parts(candidates);
}

fn add_whole_names(candidates: &mut Candidates) {
    let view = candidates.view;
    let ends: FxHashSet<WordId> = candidates.found.iter().map(|(span, _)| span.last).collect();
    let is_name = |&span: &Span| {
        view.name(span.first).is_some_and(|(kind, name)| {
            name == span && !matches!(kind, NameType::Quantity | NameType::Time | NameType::Group)
        })
    };
    let labelled = view.document.names.iter().map(|name| name.span).filter(is_name);
    let is_stray = |run: &Span| {
        view.name(run.last).is_none()
            && !ends.contains(&run.last)
            && view.next(run.last).is_none_or(|next| !matches!(view.tag(next), Tag::Cd | Tag::In | Tag::Pos))
    };
    for span in labelled.chain(proper_runs(view).into_iter().filter(is_stray)) {
        let next = view.next(span.last);
        if next.is_some_and(|word| {
            view.tag(word).is_noun() || view.tag(word).is_adjective() || view.tag(word) == Tag::Hyphen
        }) {
            let first =
                if view.lower(span.first) == "the" { WordId(span.first.0 + 1).min(span.last) } else { span.first };
            candidates.add(Span { first, last: span.last }, Shape::Modifier);
            continue;
        }
        let first = view.previous(span.first).filter(|&word| view.lower(word) == "the").unwrap_or(span.first);
        let last = next.filter(|&word| view.tag(word) == Tag::Pos).unwrap_or(span.last);
        // "President Ford" already stands for the name that ends it.
        if !ends.contains(&last) || starts_phrase(view, first) {
            candidates.add(Span { first, last }, Shape::Core);
        }
    }
}

/// *Miss Morland*, where the parser has taken the title for a phrase or a verb of its own.
fn add_titled_names(candidates: &mut Candidates) {
    let view = candidates.view;
    let mut starts = FxHashMap::default();
    for (span, _) in candidates.found.iter().filter(|(_, shape)| *shape != Shape::Coordination) {
        let is_name = |word: &WordId| view.tag(*word).is_proper();
        let name_end = span.words().skip_while(|word| !is_name(word)).take_while(is_name).last();
        name_end.into_iter().for_each(|last| starts.entry(last).or_insert_with(Vec::new).push(span.first));
    }
    let is_title = |&word: &WordId| {
        view.is_capitalised(word)
            && lists().name_word(view.lower(word)).is_some_and(|title| title.class == SemanticClass::Person)
    };
    for title in view.words().filter(is_title) {
        let Some(last) = view.following(title).take(4).take_while(|&word| view.tag(word).is_proper()).last() else {
            continue;
        };
        if !starts.get(&last).is_some_and(|starts| starts.iter().any(|&first| first <= title)) {
            let last = view.next(last).filter(|&word| view.tag(word) == Tag::Pos).unwrap_or(last);
            candidates.add(Span { first: title, last }, Shape::Phrase);
        }
    }
}

/// Whether nothing before the word can modify it.
fn starts_phrase(view: &View, word: WordId) -> bool {
    view.previous(word).map(|previous| view.tag(previous)).is_none_or(|tag| {
        let modifies = matches!(tag, Tag::Dt | Tag::Pos | Tag::PrpPoss | Tag::Cd | Tag::Hyphen);
        !(modifies || tag.is_noun() || tag.is_adjective())
    })
}

/// The year of a date, and its month with the year: *23 **January 1928***.
fn add_dates(candidates: &mut Candidates) {
    let view = candidates.view;
    let is_month =
        |word: &WordId| lists().name_word(view.lower(*word)).is_some_and(|word| word.class == SemanticClass::Time);
    for year in view.words().filter(|&word| is_year(view, word) && view.is_repeated(word)) {
        candidates.add_word(year, Shape::Modifier);
        if let Some(month) = view.previous(year).filter(is_month) {
            candidates.add(Span { first: month, last: year }, Shape::NamePart);
        }
    }
}

/// *Boston* in *the Boston Red Sox*, if the document also has *Boston* alone.
fn add_parts(candidates: &mut Candidates) {
    let view = candidates.view;
    let runs = proper_runs(view);
    let alone: FxHashSet<String> = runs.iter().map(|&run| view.phrase(run)).collect();
    for &run in runs.iter().filter(|run| run.first != run.last) {
        let is_person = view.name(run.last).is_some_and(|(kind, name)| kind == NameType::Person && name.covers(run));
        if is_person || lists().first_name(view.lower(run.first)).is_some() && run.words().len() == 2 {
            continue;
        }
        for first in run.words() {
            for last in (first.0..=run.last.0).take(LONGEST_PART).map(WordId) {
                let part = Span { first, last };
                let text = view.phrase(part);
                let is_place = lists().name(&text).is_some_and(|name| name.class == SemanticClass::Place);
                let is_title = view.is_title(last);
                let stands_alone = alone.contains(&text);
                let counts = if last == run.last {
                    stands_alone && is_place
                } else {
                    stands_alone || is_place && view.is_repeated(last)
                };
                if part != run && counts && !is_title {
                    candidates.add(part, Shape::NamePart);
                }
            }
        }
    }
}

fn proper_runs(view: &View) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for word in view.words().filter(|&word| view.tag(word).is_proper()) {
        match runs.last_mut() {
            Some(run) if view.previous(word) == Some(run.last) => run.last = word,
            _ => runs.push(Span { first: word, last: word }),
        }
    }
    runs
}
