//! How far a mention reaches from its head. On either side, every word of the head's phrase competes to be the edge.

use rand_pcg::Pcg64;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{best, fit};
use crate::Result;
use crate::document::{Head, Node, Span, WordId};
use crate::features::{Prepared, Site};
use crate::learn::boost::{Forest, Lists, Scale, VALUES};
use crate::mention::{Relation, Tag};
use crate::resolve::boosted::cell;
use crate::resolve::model::Section;

/// An edge is at most this many words from the head.
const REACH: usize = 75;
const TREES: usize = 80;
/// A row has this many counts, and then this many categories.
const COUNTS: usize = 9;
const CATEGORIES: usize = 14;
const ABSENT: u8 = VALUES as u8 - 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Spans {
    first: Forest,
    last: Forest,
}

/// The rows are fixed with this name: other rows need another.
impl Section for Spans {
    const NAME: &str = "spans";
}

/// The words on one side of a mention's root that could be its edge, from the root outwards, and their rows.
struct Side {
    edges: Vec<WordId>,
    rows: Vec<u8>,
}

impl Spans {
    pub fn train(documents: &[Prepared], rng: Pcg64) -> Result<Option<Self>> {
        if !documents.iter().flat_map(Prepared::sites).any(|site| site.gold.is_some() && root(site).is_some()) {
            return Ok(None);
        }
        log::info!("training the scorer of spans");
        let examples = |prepared: &Prepared, leftward: bool| {
            let mut lists = Lists::default();
            for (site, root) in prepared.sites().filter_map(|site| Some((site, root(site)?))) {
                let Some(gold) = site
                    .gold
                    .and_then(|id| prepared.document[id].extent.spans().iter().find(|span| span.contains(root)))
                else {
                    continue;
                };
                let (side, edge) = (Side::new(site, root, leftward), if leftward { gold.first } else { gold.last });
                if side.edges.len() > 1 && side.edges.contains(&edge) {
                    lists.push(&side.rows, side.edges.iter().map(|&word| word == edge));
                }
            }
            lists
        };
        let scales = [vec![Scale::Ordered; COUNTS], vec![Scale::Category; CATEGORIES]].concat();
        let [first, last] = [true, false].map(|leftward| {
            let examples: Vec<_> = documents.par_iter().map(|prepared| examples(prepared, leftward)).collect();
            fit(&scales, &examples, TREES, rng.clone())
        });
        Ok(Some(Self { first: first?, last: last? }))
    }

    /// The new spans of some of these mentions. No two end up with the same words, and a mention whose root is inside
    /// another ends inside it.
    pub fn draw(&self, prepared: &Prepared, mentions: &[usize]) -> FxHashMap<usize, Span> {
        let sites = || mentions.iter().map(|&mention| prepared.site(mention));
        let mut taken: FxHashSet<Span> = sites().filter_map(|site| site.extent.hull()).collect();
        let draw = |site: Site| {
            let root = root(site)?;
            let edge = |forest: &Forest, leftward| {
                let side = Side::new(site, root, leftward);
                best(&forest.scores(&side.rows)).map(|best| side.edges[best])
            };
            Some((root, site.index, Span { first: edge(&self.first, true)?, last: edge(&self.last, false)? }))
        };
        let mut drawn: Vec<_> = sites().filter_map(draw).collect();
        drawn.sort_unstable();
        let nested = |&(root, mention, own): &(WordId, usize, Span)| {
            let near = &drawn[drawn.partition_point(|(other, ..)| other.index() + REACH < root.index())..];
            let near = near.iter().take_while(|(other, ..)| other.index() <= root.index() + REACH);
            let around = near.filter(|(other, _, span)| span.contains(root) && !own.contains(*other));
            let inside = |span: Span, (.., outer): &(WordId, usize, Span)| Span {
                first: span.first.max(outer.first),
                last: span.last.min(outer.last),
            };
            (mention, around.fold(own, inside))
        };
        drawn.iter().map(nested).filter(|&(_, span)| taken.insert(span)).collect()
    }

    pub fn check(&self) -> Result<(), String> {
        self.first.check(COUNTS + CATEGORIES)?;
        self.last.check(COUNTS + CATEGORIES)
    }
}

/// The mention's root, if that is a word with a place in a dependency tree.
fn root(mention: Site) -> Option<WordId> {
    match mention.root {
        Node::Word(root) if mention.document()[root].head != Head::Unknown => Some(root),
        _ => None,
    }
}

impl Side {
    fn new(mention: Site, root: WordId, leftward: bool) -> Self {
        let (words, sentence) = (mention.words(), mention.sentence_span());
        let phrase = words.phrase(root, sentence, REACH);
        let (edges, usual): (Vec<_>, _) = match leftward {
            true => (Span { last: root, ..phrase }.words().rev().collect(), mention.span.first),
            false => (Span { first: root, ..phrase }.words().collect(), mention.span.last),
        };
        let relation = |word: Option<WordId>| word.map_or(ABSENT, |word| words.tree.relation(word) as u8);
        let tag = |word: Option<WordId>| word.map_or(ABSENT, |word| words.tag(word) as u8);
        let branch = |word| words.ancestry(word).find(|&above| words.tree.parent(above) == Some(root));
        let usual = usual.index().abs_diff(root.index());
        let (mut rows, mut brackets, mut quotes, mut commas, mut clauses, mut cases) =
            (Vec::new(), 0_isize, 0, 0, 0, 0);
        for (distance, &edge) in edges.iter().enumerate() {
            match words.tag(edge) {
                Tag::OpenBracket => brackets += 1,
                Tag::CloseBracket => brackets -= 1,
                Tag::OpenQuote | Tag::CloseQuote => quotes += 1,
                Tag::Comma => commas += 1,
                _ => {}
            }
            clauses += usize::from(edge != root && words.tag(edge).is_verb());
            cases += usize::from(words.tree.relation(edge) == Relation::Case);
            let outside = if leftward { edge.0.checked_sub(1) } else { Some(edge.0 + 1) };
            let outside = outside.map(WordId).filter(|&word| sentence.contains(word));
            // The highest words that start just outside the edge and that end at it.
            let top = |word: WordId, at_first: bool| {
                let bound = |above: WordId| {
                    Some(words.tree.subtree(above)).map(|span| if at_first { span.first } else { span.last })
                };
                words.ancestry(word).take_while(|&above| above != root && bound(above) == Some(word)).last()
            };
            let (inner_branch, outer_branch) = (branch(edge), outside.and_then(branch));
            let counts: [usize; COUNTS] = [
                distance,
                edges.len() - 1 - distance,
                distance.saturating_sub(usual),
                usual.saturating_sub(distance),
                brackets.unsigned_abs(),
                quotes % 2,
                commas,
                clauses,
                cases,
            ];
            let categories: [u8; CATEGORIES] = [
                tag(Some(edge)),
                tag(outside),
                relation(Some(edge).filter(|_| edge != root)),
                relation(outside),
                relation(inner_branch),
                relation(outer_branch),
                tag(outer_branch),
                relation(top(edge, leftward)),
                relation(outside.and_then(|word| top(word, !leftward))),
                u8::from(inner_branch.is_some() && inner_branch == outer_branch),
                u8::from(words.child(root, Relation::Cop).is_some()),
                words.tag(root) as u8,
                mention.relation as u8,
                mention.shape as u8,
            ];
            rows.extend(counts.map(cell::of_count).into_iter().chain(categories));
        }
        Self { edges, rows }
    }
}
