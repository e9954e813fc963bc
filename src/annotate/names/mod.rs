//! Named entities, with the labels of OntoNotes. Rules find their spans, and a model their classes.

mod amounts;

use rustc_hash::FxHashMap;

use super::Annotator;
use super::english::words::{DAYS, LANDMARKS, MONTHS, NAME_HEADS, TITLES};
use super::token::Token;
use crate::Result;
use crate::document::{Document, Head, Span, WordId};
use crate::lexicon::{self, SemanticClass};
use crate::parallel;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Other,
    Person,
    Place,
    Organisation,
    Event,
}

impl Class {
    pub const ALL: [Self; 5] = [Self::Other, Self::Person, Self::Place, Self::Organisation, Self::Event];

    /// From an entity type or a label, as GUM, CorefUD, ACE or OntoNotes spell it.
    pub fn of_label(label: &str) -> Self {
        match label.to_ascii_lowercase().as_str() {
            "person" | "per" => Self::Person,
            "place" | "location" | "loc" | "gpe" | "fac" => Self::Place,
            "organization" | "organisation" | "org" => Self::Organisation,
            "event" => Self::Event,
            _ => Self::Other,
        }
    }

    fn label(self, name: &[Token]) -> Option<&'static str> {
        match self {
            Self::Other => None,
            Self::Person => Some("PERSON"),
            Self::Place if LANDMARKS.has(&name[0]) || LANDMARKS.has(&name[name.len() - 1]) => Some("LOC"),
            Self::Place => Some("GPE"),
            Self::Organisation => Some("ORG"),
            Self::Event => Some("EVENT"),
        }
    }
}

/// The names of a document in text order, none inside another; `None` if the annotator has learnt none.
pub(super) fn find(document: &Document, annotator: &Annotator) -> Result<Option<Vec<(Span, &'static str)>>> {
    if !annotator.knows_names() {
        return Ok(None);
    }
    let (is_long, sentences) = (document.is_long(), &document.sentences);
    let mut tokens = Vec::with_capacity(document.words.len());
    for own in parallel::map(is_long, sentences.len(), |at| annotator.tokens(document, sentences[at].span)) {
        tokens.extend(own?);
    }
    let spans = spans(document, &tokens);
    let labelled = |(&span, class): (&Span, Class)| Some((span, class.label(&tokens[span.range()])?));
    let mut names: Vec<_> =
        spans.iter().zip(annotator.classify(document, &tokens, &spans)?).filter_map(labelled).collect();
    if annotator.is_english() {
        let demonyms = (0..tokens.len()).filter(|&at| is_demonym(&tokens[at]));
        // Of two names with one span the earlier stays, so that *American* is a people before it is a place.
        names.splice(..0, demonyms.map(|at| (Span::new(at, at), "NORP")));
        let amounts = parallel::map(is_long, sentences.len(), |at| amounts::find(&tokens, sentences[at].span));
        names.extend(amounts.into_iter().flatten());
    }
    names.sort_by_key(|(span, _)| span.text_order());
    names.dedup_by(|(next, _), (kept, _)| next.first <= kept.last);
    Ok(Some(names))
}

fn is_demonym(word: &Token) -> bool {
    let is_place = || lexicon::lists().name(&word.lower).is_some_and(|traits| traits.class == SemanticClass::Place);
    word.is_capitalised() && lexicon::lists().place_of_demonym(&word.lower).is_some() && !is_place()
}

pub(super) fn whole(document: &Document) -> Option<Span> {
    Some(Span::new(0, document.words.len().checked_sub(1)?))
}

/// The runs of proper nouns, without titles. `tokens` are those of the whole document.
pub(super) fn spans(document: &Document, tokens: &[Token]) -> Vec<Span> {
    let is_proper = |at: usize| {
        let token = &tokens[at];
        (token.tag.starts_with("NNP") || token.tag == "PROPN" || &document[document.words[at].upos] == "PROPN")
            && !DAYS.has(token)
            && !MONTHS.has(token)
    };
    let mut spans = Vec::new();
    for sentence in &document.sentences {
        let (mut at, end) = (sentence.range().start, sentence.range().end);
        while let Some(first) = (at..end).find(|&at| is_proper(at)) {
            let mut last = first;
            while let Some(next) = Some(last + 1 + link_length(&tokens[last..end])).filter(|&n| n < end && is_proper(n))
            {
                last = next;
            }
            let first = first + title_length(&tokens[first..=last]);
            spans.extend((first <= last).then(|| Span::new(first, last)));
            at = last + 1;
        }
    }
    spans
}

/// How many small words after the first may join it to more of the name.
fn link_length(words: &[Token]) -> usize {
    match words {
        [_, link, ..] if link.is("&") || link.tag == "HYPH" => 1,
        [head, link, next, ..] if link.is("of") && (NAME_HEADS.has(head) || LANDMARKS.has(head)) => {
            1 + usize::from(next.is("the"))
        }
        _ => 0,
    }
}

/// *Prime Minister* in *Prime Minister Attlee*, but nothing in *King Street* or *St. Louis*.
fn title_length(name: &[Token]) -> usize {
    let last = &name[name.len() - 1];
    if NAME_HEADS.has(last) || LANDMARKS.has(last) || last.tag == "NNPS" {
        return 0;
    }
    let is_title = |word: &Token| TITLES.has(word) && !matches!(word.lower.as_ref(), "st." | "saint");
    // A last word that could be a title is a surname after a given name: *Stephen King*.
    let may_be_surname =
        name.len() > 1 && matches!(last.lower.as_ref(), "king" | "bishop" | "pope" | "prince" | "major");
    name[..name.len() - usize::from(may_be_surname)].iter().rposition(is_title).map_or(0, |title| title + 1)
}

/// For each span, the entity type of the smallest mention that it heads.
pub(super) fn annotated_classes(document: &Document, spans: &[Span]) -> Vec<Option<Class>> {
    let top =
        |span: Span| span.words().find(|&word| !matches!(document[word].head, Head::Word(head) if span.contains(head)));
    // Of two mentions with one head the smaller comes later, and so replaces the other.
    let typed = document.mentions().iter().filter(|mention| !mention.entity_type.is_empty());
    let by_head: FxHashMap<WordId, Class> = typed
        .filter_map(|mention| Some((top(mention.extent.hull()?)?, Class::of_label(&document[mention.entity_type]))))
        .collect();
    spans.iter().map(|&span| by_head.get(&top(span)?).copied()).collect()
}
