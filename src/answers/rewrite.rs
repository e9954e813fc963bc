//! A text with names in place of its English third-person pronouns, and of descriptions if those are asked for.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inflection::capitalised;
use super::names::{self, Kind, Name, Namer};
use super::replaceable::Text;
use crate::document::{Document, EntityId, Mention, Span, Surface, WordId};
use crate::syntax::quotations;
use crate::{Error, Result};

/// How many names may stand one within another, as in `Ann's brother's dog`.
const DEEPEST: usize = 3;
/// A chain's name is taken before the nearest noun unless it is less probable by more than this.
const MARGIN: f32 = 0.1;

crate::choices! {
    /// What gives way to its chain's name in a written text.
    #[derive(Default, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Replace {
        /// Third-person pronouns, but not reflexives
        #[default]
        Pronouns = "pronouns",
        /// Those, and phrases such as "the company" that have a proper name
        Descriptions = "descriptions",
    }
}

/// How a text is rewritten.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rewriting {
    /// What is replaced.
    pub replace: Replace,
    /// A mention stays if its name is less probable. Chains without a confidence count as certain.
    pub min_confidence: f32,
    /// A mention stays if its name already stands before it in its sentence.
    pub leave_named: bool,
}

impl Default for Rewriting {
    fn default() -> Self {
        Self { replace: Replace::Pronouns, min_confidence: 0.7, leave_named: false }
    }
}

impl Rewriting {
    /// What a front end's options ask for, if anything.
    ///
    /// # Errors
    /// The confidence is no probability, or an option is given without `replace`.
    pub fn asked(replace: Option<Replace>, min_confidence: Option<f32>, leave_named: bool) -> Result<Option<Self>> {
        if min_confidence.is_some_and(|least| !(0.0..=1.0).contains(&least)) {
            return Err(Error::Usage("--min-confidence is a probability, from 0 to 1".into()));
        }
        if replace.is_none() && (min_confidence.is_some() || leave_named) {
            return Err(Error::Usage("--min-confidence and --leave-named need --replace".into()));
        }
        let min_confidence = min_confidence.unwrap_or(Self::default().min_confidence);
        Ok(replace.map(|replace| Self { replace, min_confidence, leave_named }))
    }
}

/// A rewritten text, and the way back to the original.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Rewritten {
    /// The new text.
    pub text: String,
    /// Every edit, in order.
    pub replacements: Vec<Replacement>,
    /// How many mentions stayed only because their names were not sure enough.
    pub left: usize,
}

/// One edit. Places are `[start, end)` in code points.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Replacement {
    /// What was replaced, in the original.
    pub span: [usize; 2],
    /// Where its replacement lies in the new text.
    pub new_span: [usize; 2],
    /// The replacement.
    pub text: String,
    /// Where the original has the name: at its chain's latest use of it before the edit, if there is one.
    pub source: [usize; 2],
    /// The chain's position among the document's clusters.
    pub chain: usize,
    /// The probability that the name is right.
    pub confidence: f64,
}

impl Rewritten {
    /// The place in the original that a place in the new text comes from. A part of a replacement gives all that it replaced.
    pub fn to_original(&self, place: Range<usize>) -> Range<usize> {
        let edits = &self.replacements;
        let shifted = |edit: &Replacement, at: usize| at - edit.new_span[1] + edit.span[1];
        let start = match edits[..edits.partition_point(|edit| edit.new_span[0] <= place.start)].last() {
            Some(edit) if place.start < edit.new_span[1] => edit.span[0],
            edit => edit.map_or(place.start, |edit| shifted(edit, place.start)),
        };
        let end = match edits[..edits.partition_point(|edit| edit.new_span[0] < place.end)].last() {
            Some(edit) => shifted(edit, place.end.max(edit.new_span[1])),
            None => place.end,
        };
        start..end.max(start)
    }
}

/// A mention that gives way.
#[derive(Clone, Copy)]
struct Choice {
    span: Span,
    entity: EntityId,
    name: Name,
    /// The latest place before the mention at which its chain has these very words, or else the name's own.
    source: Span,
    /// It is the chain's own name, which the user may have given.
    is_chain_name: bool,
    confidence: f32,
}

struct Replacer<'a> {
    text: Text<'a>,
    /// By first word.
    choices: BTreeMap<WordId, Choice>,
    /// The same for *my* and *your*, which give way only inside a name that leaves its speaker's words.
    speakers: FxHashMap<WordId, Choice>,
    /// By head word, the entity of each mention.
    entities: FxHashMap<WordId, EntityId>,
    quotations: Vec<Span>,
    /// The one that the text itself uses.
    apostrophe: char,
    left: usize,
}

pub(crate) fn rewrite(document: &Document, surface: &Surface, rewriting: &Rewriting) -> Rewritten {
    let replacer = Replacer::new(Text { document, surface }, rewriting);
    let (original, chains) = (surface.text(), document.cluster_numbers());
    let mut rewritten = Rewritten { left: replacer.left, ..Rewritten::default() };
    let (mut end, mut growth) = (0, 0_isize);
    for choice in replacer.choices.values() {
        let name = replacer
            .spelling(choice, choice.span.first, &mut Vec::new())
            .filter(|_| surface.bytes(choice.span).start >= end);
        let Some(name) = name else { continue };
        let clitic = replacer.text.following(choice.span.last).next().filter(|_| choice.span.first == choice.span.last);
        let verb = replacer.text.singular_verb(choice.name, choice.span.first);
        let verb = verb.or_else(|| Some((clitic?, replacer.text.spelled_out(clitic?)?)));
        let verb = verb.map(|(verb, form)| (Span { first: verb, last: verb }, form));
        for (span, text) in [(choice.span, name)].into_iter().chain(verb) {
            let (bytes, place, source) = (surface.bytes(span), surface.offsets(span), surface.offsets(choice.source));
            rewritten.text.extend([&original[end..bytes.start], &text]);
            let (start, length) = (place.start.saturating_add_signed(growth), text.chars().count());
            (end, growth) = (bytes.end, growth + length as isize - place.len() as isize);
            rewritten.replacements.push(Replacement {
                span: [place.start, place.end],
                new_span: [start, start + length],
                text,
                source: [source.start, source.end],
                chain: chains[choice.entity.index()],
                confidence: crate::document::rounded(choice.confidence),
            });
        }
    }
    rewritten.text.push_str(&original[end..]);
    rewritten
}

impl<'a> Replacer<'a> {
    fn new(text: Text<'a>, rewriting: &Rewriting) -> Self {
        let (document, namer) = (text.document, Namer::new(text.document));
        let (names, own): (_, Vec<_>) =
            (namer.of_chains(), document.mentions().iter().map(|it| namer.name(&it.extent)).collect());
        let mentions = || document.mentions().iter().zip(&own).filter_map(|(mention, own)| Some((mention, (*own)?)));
        let nouns: FxHashMap<_, _> = mentions().map(|(mention, own)| ((mention.entity, own.head), own)).collect();
        let is_curly = text.surface.text().matches('’').count() > text.surface.text().matches('\'').count();
        let mut replacer = Self {
            text,
            choices: BTreeMap::new(),
            speakers: FxHashMap::default(),
            entities: mentions().map(|(mention, own)| (own.head, mention.entity)).collect(),
            quotations: quotations::find(document, |word| text.tag(word)),
            apostrophe: if is_curly { '’' } else { '\'' },
            left: 0,
        };
        let (mut named, mut latest) = (FxHashSet::default(), FxHashMap::default());
        let spelled = |span: Span| &text.surface.text()[text.surface.bytes(span)];
        for (mention, own) in mentions() {
            let (&[span], Some(name)) = (mention.extent.spans(), names[mention.entity.index()]) else { continue };
            let here = (mention.entity, document.sentence_of(span.first));
            let is_word = span.first == span.last;
            let is_pronoun = is_word && text.is_pronoun(span.first) && text.takes_a_name(span.first);
            let is_speaker = is_word && text.is("my your", span.first) && name.kind == Kind::Proper;
            let is_description = rewriting.replace == Replace::Descriptions
                && name.kind == Kind::Proper
                && text.is_description(own, span)
                && !span.covers(name.span);
            let noun = mention
                .nearest_noun
                .filter(|_| is_pronoun)
                .and_then(|(head, sure)| Some((*nouns.get(&(mention.entity, head))?, sure)));
            let fits = |name: Name| !is_pronoun || text.fits(name, span.first);
            let choice = choose(
                mention,
                own.span,
                Some(name).filter(|&name| fits(name)),
                noun.filter(|&(noun, _)| fits(noun)),
                rewriting,
            );
            let choice = choice.map(|choice| {
                let source = latest.get(&(mention.entity, spelled(choice.name.span))).copied();
                Choice { source: source.unwrap_or(choice.source), ..choice }
            });
            latest.insert((mention.entity, spelled(own.span)), own.span);
            match choice.filter(|_| is_pronoun || is_description || is_speaker) {
                None if own.kind >= name.kind => drop(named.insert(here)),
                None => {}
                Some(choice) if choice.confidence < rewriting.min_confidence => {
                    replacer.left += usize::from(!is_speaker)
                }
                Some(choice) if is_speaker => drop(replacer.speakers.insert(span.first, choice)),
                Some(choice) if named.insert(here) || !rewriting.leave_named => {
                    replacer.choices.entry(span.first).or_insert(choice);
                }
                Some(_) => {}
            }
        }
        replacer
    }

    /// Whose words a word is among: the quotation around it, and its speaker in a transcript.
    fn voice(&self, word: WordId) -> (Option<&Span>, &str) {
        let around = self.quotations.get(self.quotations.partition_point(|span| span.last < word));
        (around.filter(|span| span.contains(word)), &self.text.document[self.text.document[word].speaker])
    }

    /// What takes a mention's place at the word `at`. `within` has the mentions whose names are being spelled.
    fn spelling(&self, choice: &Choice, at: WordId, within: &mut Vec<WordId>) -> Option<String> {
        let (text, word, mut name) = (self.text, choice.span.first, choice.name);
        let keeps_its_verb = within.is_empty() || text.agrees(name, word);
        if within.len() >= DEEPEST || within.iter().any(|&outer| name.span.contains(outer)) || !keeps_its_verb {
            return None;
        }
        let is_possessive = choice.span.last == word
            && text.is_possessive(word, |subject| self.entities.get(&subject) == Some(&choice.entity));
        if is_possessive {
            name = text.without_place(name);
        }
        // Inside a name, a capital is that of the sentence which the name was taken from.
        let is_capital = within.is_empty() && text.document.form(word).starts_with(char::is_uppercase);
        let given = &text.document[text.document[choice.entity].name];
        let mut spelling = given.to_owned();
        if given.is_empty() || !choice.is_chain_name {
            let mut is_whole = true;
            within.push(word);
            spelling = names::spell(text.surface, name.span, |inner| {
                let changes_speaker =
                    text.is("i me my we us our you your", inner) && self.voice(inner) != self.voice(at);
                let choices = if changes_speaker { self.speakers.get(&inner) } else { self.choices.get(&inner) };
                let other = choices
                    .filter(|it| it.span.first == it.span.last)
                    .and_then(|choice| self.spelling(choice, at, within));
                is_whole &= other.is_some() || !changes_speaker;
                other.or_else(|| (inner == name.span.first).then(|| text.opening(name))?)
            });
            within.pop();
            is_whole.then_some(())?;
        }
        if is_possessive {
            let is_plural = spelling.ends_with('s') && text.is_plural(name, word);
            spelling.push(self.apostrophe);
            spelling.extend((!is_plural).then_some('s'));
        }
        Some(if is_capital { capitalised(&spelling) } else { spelling })
    }
}

/// The chain's name where that is sure, else the nearest noun on the mention's own path of links.
fn choose(
    mention: &Mention,
    span: Span,
    name: Option<Name>,
    noun: Option<(Name, f32)>,
    rewriting: &Rewriting,
) -> Option<Choice> {
    let choice = |name: Name, is_chain_name, confidence| Choice {
        span,
        entity: mention.entity,
        name,
        source: name.span,
        is_chain_name,
        confidence,
    };
    let of_name = name.map(|name| choice(name, true, mention.confidence.unwrap_or(1.0)));
    let of_noun = noun.map(|(noun, confidence)| choice(noun, false, confidence));
    let is_sure = |name: &Choice| {
        of_noun.is_none_or(|noun| {
            name.confidence >= (noun.confidence - MARGIN).max(rewriting.min_confidence.min(noun.confidence))
        })
    };
    of_name.filter(is_sure).or(of_noun)
}
