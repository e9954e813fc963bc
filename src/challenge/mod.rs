//! A generated test of plain sense: short texts whose reading nobody doubts, by kind.
//!
//! ```
//! use corefkit::challenge::Challenge;
//!
//! let challenge = Challenge::new(1);
//! let results = challenge.judge(&challenge.key())?;
//! assert!(results.kinds.values().all(|rate| rate.passed == rate.items));
//! # Ok::<(), corefkit::Error>(())
//! ```

mod templates;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::templates::Item;
use crate::document::{Coreference, Document, Span, WordId};
use crate::resolve::{Options, Resolver};
use crate::{Error, Result};

/// The texts of one seed.
pub struct Challenge(Vec<Item>);

/// How a system has done.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Results {
    /// By kind. A kind's name starts with `apart` where mentions plainly differ, and else with `same`.
    pub kinds: BTreeMap<String, Rate>,
}

/// Of so many texts, so many had all their marked mentions right.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// The number of texts.
    pub items: usize,
    /// Those that were read right.
    pub passed: usize,
}

impl Rate {
    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.passed as f64 / self.items.max(1) as f64
    }
}

impl Results {
    /// The sums of the kinds that start with `apart`, and of those that start with `same`.
    pub fn totals(&self) -> [(&'static str, Rate); 2] {
        ["apart", "same"].map(|half| {
            let rates = self.kinds.iter().filter(|(kind, _)| kind.starts_with(half)).map(|(_, rate)| rate);
            (
                half,
                rates.fold(Rate::default(), |sum, rate| Rate {
                    items: sum.items + rate.items,
                    passed: sum.passed + rate.passed,
                }),
            )
        })
    }
}

impl Challenge {
    /// The same seed gives the same texts.
    pub fn new(seed: u64) -> Self {
        Self(templates::fill(seed))
    }

    /// The texts, with the mentions that are tested as their chains and the kind as their genre.
    pub fn key(&self) -> Vec<Document> {
        self.0.iter().map(key).collect()
    }

    /// Tests a resolver, which is given the texts alone.
    pub fn run(&self, resolver: &Resolver, options: &Options) -> Result<Results> {
        resolver.check(options)?;
        let respond = |item: &Item| {
            let mut document = text(item);
            document.language = Some(crate::document::Language::ENGLISH);
            resolver.resolve(&mut document, options).map(|_| document)
        };
        self.judge(&self.0.par_iter().map(respond).collect::<Result<Vec<_>>>()?)
    }

    /// Judges another system's chains. A response is known by its text, however that is cut into words.
    ///
    /// # Errors
    /// One of the texts is not among the responses.
    pub fn judge(&self, responses: &[Document]) -> Result<Results> {
        let by_text: FxHashMap<_, _> = responses.iter().map(|response| (letters(response).0, response)).collect();
        let mut kinds = BTreeMap::<String, Rate>::new();
        for key in self.key() {
            let missing =
                || Error::Data(format!("the response lacks the text of `{}`; was it made with this --seed?", key.name));
            let (rate, response) =
                (kinds.entry(key.genre.clone()).or_default(), by_text.get(&letters(&key).0).ok_or_else(missing)?);
            rate.items += 1;
            rate.passed += usize::from(passes(&key, response));
        }
        Ok(Results { kinds })
    }
}

fn text(item: &Item) -> Document {
    let mut document = Document::from_text(&item.name, &item.text);
    document.genre.clone_from(&item.kind);
    document
}

fn key(item: &Item) -> Document {
    let mut document = text(item);
    let surface = document.surface();
    let words: Vec<_> = (0..document.words.len()).map(|word| surface.bytes(Span::new(word, word))).collect();
    let mut clusters = BTreeMap::<char, Vec<Span>>::new();
    for (entity, place) in &item.mentions {
        let (first, end) = (
            words.partition_point(|word| word.end <= place.start),
            words.partition_point(|word| word.start < place.end),
        );
        clusters.entry(*entity).or_default().push(Span::new(first, end - 1));
    }
    document.set_coreference(Coreference::from_clusters(clusters.into_values()));
    document
}

/// A document's letters and digits, and by word how many come before it.
fn letters(document: &Document) -> (String, Vec<usize>) {
    let (mut text, mut starts) = (String::new(), vec![0]);
    for word in (0..document.words.len()).map(WordId::new) {
        text.extend(document.form(word).chars().filter(|letter| letter.is_alphanumeric()));
        starts.push(text.len());
    }
    (text, starts)
}

/// Each mention's entity, and its ends in letters. Schemes differ on appositions and on *'s*, so those are left off.
fn cores(document: &Document) -> Vec<(usize, [usize; 2])> {
    let starts = letters(document).1;
    let core = |span: Span| {
        let own = span.words().take_while(|&word| word == span.first || !matches!(document.form(word), "," | "("));
        let last = own.filter(|&word| !matches!(document.form(word), "'s" | "’s")).last().unwrap_or(span.first);
        [starts[span.first.index()], starts[last.index() + 1]]
    };
    document
        .mentions()
        .iter()
        .filter_map(|mention| Some((mention.entity.index(), core(mention.extent.hull()?))))
        .collect()
}

/// A key's mention is the response's that ends with it and starts nearest to it, unless one is over twice as long.
fn passes(key: &Document, response: &Document) -> bool {
    let theirs = cores(response);
    let chain = |[start, end]: [usize; 2]| {
        let is_close =
            |other: [usize; 2]| other[1] == end && 2 * (end - start.max(other[0])) >= end - start.min(other[0]);
        theirs
            .iter()
            .filter(|(_, other)| is_close(*other))
            .min_by_key(|(_, other)| other[0].abs_diff(start))
            .map(|it| it.0)
    };
    let marked: Vec<_> = cores(key).into_iter().map(|(entity, core)| (entity, chain(core))).collect();
    let is_right = |(at, a): (usize, &(usize, Option<usize>))| {
        marked[..at].iter().all(|b| (a.0 == b.0) == (a.1.is_some() && a.1 == b.1))
    };
    marked.iter().enumerate().all(is_right)
}
