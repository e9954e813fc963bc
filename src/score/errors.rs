//! The missing and wrong links of a response, each with its context.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;

use super::descriptions::Descriptions;
use super::links::LinkOutcome;
use super::matched::Matched;
use super::scorer::{Conditions, Scorer};
use super::side::Item;
use crate::Result;
use crate::corpus::Corpus;
use crate::document::{Document, SentenceId, Span, WordId};
use crate::mention::MentionType;

/// How many words of its sentence are shown on either side of a mention.
const CONTEXT_WORDS: usize = 8;
const ZERO: &str = "∅";

/// One end of a link.
pub(crate) struct End {
    pub kind: MentionType,
    pub span: Span,
    pub sentence: SentenceId,
    pub text: String,
    pub head: String,
    /// The mention in square brackets, among its neighbours.
    pub context: String,
    /// Whether the other side has the mention at all.
    pub is_matched: bool,
}

/// A link that only one side has.
pub(crate) struct LinkError {
    pub verdict: LinkOutcome,
    pub anaphor: End,
    pub antecedent: End,
}

/// The errors in one document, in text order.
pub(crate) struct DocumentErrors {
    pub document: String,
    pub genre: String,
    pub links: Vec<LinkError>,
}

/// How many links were made rightly, made wrongly and missed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LinkCounts {
    /// Both sides have them.
    pub correct: u64,
    /// Only the response has them.
    pub wrong: u64,
    /// Only the key has them.
    pub missing: u64,
}

impl LinkCounts {
    fn add(&mut self, verdict: LinkOutcome) {
        *match verdict {
            LinkOutcome::Correct => &mut self.correct,
            LinkOutcome::Wrong => &mut self.wrong,
            LinkOutcome::Missing => &mut self.missing,
        } += 1;
    }
}

/// The links from one type of mention to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TypeCounts {
    /// The anaphor's type.
    pub anaphor: &'static str,
    /// The antecedent's type.
    pub antecedent: &'static str,
    /// The counts.
    #[serde(flatten)]
    pub links: LinkCounts,
}

/// The links of a corpus, by type of anaphor and antecedent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ErrorSummary {
    /// How mentions were matched.
    pub settings: Conditions,
    /// All links.
    pub total: LinkCounts,
    /// The links by type.
    pub types: Vec<TypeCounts>,
}

impl Scorer {
    /// Counts a response's correct, wrong and missing links. The result is what `errors --json` prints.
    pub fn errors(&self, key: &Corpus, response: &Corpus) -> Result<ErrorSummary> {
        self.for_each_error(key, response, |_| Ok(()))
    }

    /// Hands each document's errors to `sink`, and sums them up.
    pub(crate) fn for_each_error(
        &self,
        key: &Corpus,
        response: &Corpus,
        mut sink: impl FnMut(DocumentErrors) -> Result<()>,
    ) -> Result<ErrorSummary> {
        let (mut total, mut types) = (LinkCounts::default(), BTreeMap::<_, LinkCounts>::new());
        self.for_each(
            key,
            &[response],
            |document, sides, detected| {
                let mut document = Cow::Owned(document);
                let matched = self.pair_mentions(&mut document, sides, detected.as_ref())?;
                let descriptions = self.describe(document.to_mut(), &matched)?;
                Ok(analyse(&document, &matched[0], &descriptions))
            },
            |(errors, links)| {
                for (verdict, kinds) in links {
                    total.add(verdict);
                    types.entry(kinds).or_default().add(verdict);
                }
                sink(errors)
            },
        )?;
        let row = |([anaphor, antecedent], links): ([MentionType; 2], _)| TypeCounts {
            anaphor: anaphor.name(),
            antecedent: antecedent.name(),
            links,
        };
        Ok(ErrorSummary { settings: self.conditions(key), total, types: types.into_iter().map(row).collect() })
    }
}

/// The errors, and the verdict and types of every link.
fn analyse(
    document: &Document,
    matched: &Matched,
    descriptions: &Descriptions,
) -> (DocumentErrors, Vec<(LinkOutcome, [MentionType; 2])>) {
    let links = matched.links(descriptions);
    let key_partners = matched.key_partners();
    let errors = links.iter().filter(|link| link.verdict != LinkOutcome::Correct).map(|link| {
        let partners = if link.verdict == LinkOutcome::Missing { &matched.partners } else { &key_partners };
        let end = |index: usize| {
            End::of(document, &matched.side(link.verdict).items[index], descriptions, partners[index].is_some())
        };
        LinkError { verdict: link.verdict, anaphor: end(link.anaphor), antecedent: end(link.antecedent) }
    });
    let errors = DocumentErrors { document: document.key(), genre: document.genre.clone(), links: errors.collect() };
    let typed = links.iter().map(|&link| (link.verdict, matched.ends(link).map(|item| descriptions.of(item).kind)));
    (errors, typed.collect())
}

impl End {
    pub(crate) fn of(document: &Document, item: &Item, descriptions: &Descriptions, is_matched: bool) -> Self {
        let (description, span) = (descriptions.of(item), item.span());
        let text = if item.words.is_empty() { ZERO.into() } else { document.text_of(&item.words) };
        let words = item
            .words
            .hull()
            .map_or_else(|| item.first().words_before as usize..item.first().words_before as usize, Span::range);
        let sentence = document.sentence_of(span.first);
        let start = document[sentence].range().start.max(words.start.saturating_sub(CONTEXT_WORDS));
        let stop = document[document.sentence_of(span.last)].range().end.min(words.end + CONTEXT_WORDS);
        let form = |word| document.form(WordId::new(word));
        let marked = format!("[{text}]");
        let context: Vec<_> =
            (start..words.start).map(form).chain([marked.as_str()]).chain((words.end..stop).map(form)).collect();
        let head = description.head.map_or(ZERO, |head| document.form(head)).to_owned();
        Self { kind: description.kind, span, sentence, text, head, context: context.join(" "), is_matched }
    }
}
