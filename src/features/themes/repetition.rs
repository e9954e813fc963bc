//! How often, and how near, the document repeats a mention's words. Spans of one head word count as one mention.

use super::Theme;
use crate::features::feature::features;
use crate::features::prepared::Site;
use crate::features::view::{Determiner, Repeats};

pub(super) const FEATURES: Theme = &[features! { mention |m|
    /// The number of earlier mentions with its head's stem
    "same_heads_before", Repetition: usize = all(m).heads[m.index].before;
    /// The number of later mentions with its head's stem
    "same_heads_after", Repetition: usize = all(m).heads[m.index].after;
    /// The number of earlier mentions with its words
    "same_texts_before", Repetition: usize = all(m).texts[m.index].before;
    /// The number of later mentions with its words
    "same_texts_after", Repetition: usize = all(m).texts[m.index].after;
    /// The number of earlier mentions with its content words up to the head
    "same_cores_before", Repetition: usize = all(m).cores[m.index].before;
    /// The number of later mentions with its content words up to the head
    "same_cores_after", Repetition: usize = all(m).cores[m.index].after;
    /// The number of other mentions with its initials, spelled out or not
    "same_initials", Repetition: usize = all(m).initials[m.index].before + all(m).initials[m.index].after;
    /// The number of earlier names of its kind, such as city or company, where it has one
    "kind_names_before", Repetition: Option<usize> = all(m).kind_names[m.index];
    /// The sentences back to the last mention with its head's stem
    "previous_head_distance", Repetition: Option<usize> = sentences_to(m, all(m).heads[m.index].previous);
    /// The sentences on to the next mention with its head's stem
    "next_head_distance", Repetition: Option<usize> = sentences_to(m, all(m).heads[m.index].next);
    /// The sentences back to the last mention with its content words up to the head
    "previous_core_distance", Repetition: Option<usize> = sentences_to(m, all(m).cores[m.index].previous);
    /// The sentences on to the next mention with its content words up to the head
    "next_core_distance", Repetition: Option<usize> = sentences_to(m, all(m).cores[m.index].next);
    /// The determiner of the last mention with its head's stem
    "previous_head_determiner", Repetition: Option<Determiner> = previous(m).map(|other| other.wording().determiner);
    /// The determiner of the next mention with its head's stem
    "next_head_determiner", Repetition: Option<Determiner> = next(m).map(|other| other.wording().determiner);
    /// The last mention with its head's stem has the head in the same form
    "previous_head_same_form", Repetition: Option<bool> = previous(m).map(|other| other.wording().head == m.wording().head);
    /// The next mention with its head's stem has the head in the same form
    "next_head_same_form", Repetition: Option<bool> = next(m).map(|other| other.wording().head == m.wording().head);
    /// The number of content words that the next mention with its head's stem adds
    "next_head_new_words", Repetition: Option<usize> =
        next(m).map(|other| other.wording().content.missing_from(&m.wording().content));
    /// How often its head's stem occurs before it, in mentions or not
    "head_uses_before", Repetition: usize = all(m).uses_before(m.wording().stem, m.span.first);
    /// How often its head's stem occurs in the document
    "head_uses", Repetition: usize = all(m).uses(m.wording().stem);
    /// The number of its content words that have not occurred before
    "new_words", Repetition: usize =
        m.wording().content.iter().filter(|&stem| all(m).uses_before(stem, m.span.first) == 0).count();
    /// The number of its content words that occur nowhere else
    "lone_words", Repetition: usize = m.wording().content.iter().filter(|&stem| all(m).uses(stem) == 1).count();
    /// How often the commonest of its proper nouns occurs in the document
    "name_uses", Repetition: usize = m.wording().names.iter().map(|stem| all(m).uses(stem)).max().unwrap_or(0);
}];

fn all(m: Site<'_>) -> &Repeats {
    m.prepared.repeats()
}

fn previous(m: Site) -> Option<Site> {
    all(m).heads[m.index].previous.map(|other| m.prepared.site(other as usize))
}

fn next(m: Site) -> Option<Site> {
    all(m).heads[m.index].next.map(|other| m.prepared.site(other as usize))
}

fn sentences_to(m: Site, other: Option<u32>) -> Option<usize> {
    other.map(|other| m.prepared.mentions[other as usize].sentence.index().abs_diff(m.sentence.index()))
}
