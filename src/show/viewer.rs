//! The page's viewer: its markup, and its documents as the JSON that its script reads.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::layout::{Edge, Sign, Writing, ZERO, marks};
use crate::document::{Document, Quote, rounded};
use crate::markup::{Html, embeddable, html};
use crate::score::{Descriptions, Item, LinkOutcome, Matched, Side};
use crate::wording::{shortened, told_apart};

const LONGEST_NAME: usize = 200;
/// A system's name in a menu has to fit on a phone.
const LONGEST_LABEL: usize = 36;
/// Where the number of words is limited, so is the length of a word or a gap.
const LONGEST_WORD: usize = 80;

/// What stands before and after the entries, which commas divide.
pub(crate) fn frame(systems: &[&str]) -> [Html; 2] {
    let errors = html!(
        "<span><span class=\"mention c0 opens closes unmatched\">dashed</span> only on this side</span>\
         <span><span class=\"flag\">?</span> link missed</span><span><span class=\"flag\">×</span> wrong link</span>"
    );
    let opening = html!(
        "<div class=\"card\" id=\"viewer\"><div class=\"legend\">\
         <span><span class=\"mention c0 opens closes\">mention<sub>1</sub></span> of chain 1</span>\
         <span><span class=\"mention alone opens closes\">grey</span> in no chain</span>{}\
         <span id=\"zero-legend\" hidden><span class=\"mention c0 opens closes\">{}</span> \
         a zero: a pronoun that is understood but not written</span>\
         <span id=\"doubt-legend\" hidden><span class=\"mention c0 opens closes doubtful\">dotted<sub>1?</sub></span> \
         doubtful</span>\
         <span id=\"speaker-legend\" hidden><span class=\"speaker c0\" data-name=\"Name\"></span>who says it</span></div>\n\
         <div class=\"stage\"><div class=\"controls\"></div>\
         <div class=\"text-pane\" tabindex=\"0\"><noscript>The viewer needs JavaScript.</noscript></div>\
         <p id=\"explanation\" aria-live=\"polite\"></p></div></div>\n\
         <script type=\"application/json\" id=\"viewer-data\">{{\"systems\":{},\"labels\":{},\"documents\":[\n",
        (!systems.is_empty()).then_some(errors),
        ZERO,
        Html(embeddable(&json!(systems))),
        Html(embeddable(&json!(told_apart(systems, LONGEST_LABEL))))
    );
    [opening, html!("]}}</script>\n")]
}

/// A document's first words, with a view for each system, or else with one of its own chains.
pub(crate) fn entry(document: &Document, systems: Option<(&[Matched], &Descriptions)>, most_words: usize) -> String {
    let (writing, end) = (Writing::of(document), document.words.len().min(most_words));
    let cut = |text| shortened(text, if most_words < usize::MAX { LONGEST_WORD } else { usize::MAX });
    let sentences = document.sentences.iter().map(|sentence| sentence.range()).take_while(|words| words.start < end);
    let sentences: Vec<Vec<_>> = sentences
        .map(|words| (words.start..words.end.min(end)).map(|word| cut(writing.word(word))).collect())
        .collect();
    let gaps = (0..=end).map(|word| (word, writing.gap(word))).filter(|&(_, gap)| gap != " ");
    let gaps: serde_json::Map<_, _> = gaps.map(|(word, gap)| (word.to_string(), cut(gap).into())).collect();

    let column = Column { document, end };
    let systems = systems.filter(|(systems, _)| !systems.is_empty());
    let views = match systems {
        Some((systems, descriptions)) => systems.iter().map(|matched| column.pair(matched, descriptions)).collect(),
        None => vec![column.alone()],
    };
    embeddable(&json!({
        "name": shortened(&document.key(), LONGEST_NAME),
        "sentences": sentences,
        "gaps": gaps,
        "flows": systems.is_none() && writing.is_original(),
        "omitted": document.words.len() - end,
        "names": super::chain_names(document),
        "views": views,
    }))
}

/// Makes one side of a view.
struct Column<'a> {
    document: &'a Document,
    end: usize,
}

impl Column<'_> {
    /// The document's own chains. A mention also has its confidence, and a quotation is its first word, its speaker
    /// and the probability of that.
    fn alone(&self) -> Value {
        let mut key = self.of(&Side::of(self.document), |entity| entity, &[], &FxHashMap::default());
        for (row, mention) in key["mentions"].as_array_mut().into_iter().flatten().zip(self.document.mentions()) {
            if let (Some(row), Some(confidence)) = (row.as_array_mut(), mention.confidence.filter(|&it| it < 1.0)) {
                row.push(rounded(confidence).into());
            }
        }
        let quotation = |quote: &Quote| {
            let (speaker, confidence) = quote.speaker?;
            Some(json!([quote.span.first.0, speaker.index(), rounded(confidence)]))
        };
        key["quotations"] = self.document.coreference().quotations.iter().filter_map(quotation).collect();
        json!({"key": key})
    }

    fn pair(&self, matched: &Matched, descriptions: &Descriptions) -> Value {
        let links = matched.links(descriptions);
        let faults = |verdict| {
            links.iter().filter(|link| link.verdict == verdict).map(|link| (link.anaphor, link.antecedent)).collect()
        };
        let chains = response_chains(matched);
        json!({
            "key": self.of(&matched.key, |entity| entity, &matched.partners, &faults(LinkOutcome::Missing)),
            "response":
                self.of(&matched.response, |entity| chains[entity], &matched.key_partners(), &faults(LinkOutcome::Wrong)),
        })
    }

    /// A mention is its chain, its spans, its partner, and the antecedent of its faulty link; -1 is none.
    /// A mark is three numbers: its word, its sign and its mention.
    fn of(
        &self,
        side: &Side,
        chain: impl Fn(usize) -> usize,
        partners: &[Option<usize>],
        faults: &FxHashMap<usize, usize>,
    ) -> Value {
        let or_none = |index: Option<usize>| index.map_or(-1, |index| index as i64);
        let shown = side.items.iter().take_while(|item| item.first().nearest_word().index() < self.end).count();
        let row = |(index, item): (usize, &Item)| {
            let spans: Vec<_> = item.words.spans().iter().flat_map(|span| [span.first.0, span.last.0]).collect();
            let (partner, fault) = (partners.get(index).copied().flatten(), faults.get(&index).copied());
            json!([chain(item.entity.index()), spans, or_none(partner), or_none(fault)])
        };
        let marks = marks(self.document, &side.items[..shown], self.end);
        let marks: Vec<_> = marks.iter().flat_map(|mark| [mark.word, code(mark.sign), mark.mention]).collect();
        json!({"mentions": Vec::from_iter(side.items[..shown].iter().enumerate().map(row)), "marks": marks})
    }
}

/// The script has the same list.
fn code(sign: Sign) -> usize {
    match sign {
        Sign::ZeroBefore => 0,
        Sign::Open(Edge::Whole) => 1,
        Sign::Open(_) => 2,
        Sign::Close(Edge::Cut) => 3,
        Sign::Close(Edge::Gap) => 4,
        Sign::Close(Edge::Whole) => 5,
        Sign::ZeroAfter => 6,
    }
}

/// A response chain takes the number, and so the colour, of the key chain that it shares most with.
fn response_chains(matched: &Matched) -> Vec<usize> {
    let mut shared = BTreeMap::<_, usize>::new();
    for (key, response) in matched.pairs() {
        *shared
            .entry((matched.key.items[key].entity.index(), matched.response.items[response].entity.index()))
            .or_default() += 1;
    }
    let mut shared: Vec<_> = shared.into_iter().collect();
    shared.sort_by_key(|&(_, count)| Reverse(count));
    let (mut is_taken, mut numbers) = (vec![false; matched.key.entities], vec![None; matched.response.entities]);
    for ((key, response), _) in shared {
        if !is_taken[key] && numbers[response].is_none() {
            (is_taken[key], numbers[response]) = (true, Some(key));
        }
    }
    let mut fresh = matched.key.entities..;
    numbers.into_iter().filter_map(|number| number.or_else(|| fresh.next())).collect()
}
