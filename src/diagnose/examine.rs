//! What a diagnosis keeps of one document: the mentions of both sides, paired, and every link with its features.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::Kinds;
use super::{Cause, Settings, Side};
use crate::Result;
use crate::document::spelling::folded;
use crate::document::{Coreference, Document, Extent, Node};
use crate::features::{self, Cell, Column, Extractor, Input, Prepared, Reader, Site};
use crate::lexicon::Key;
use crate::mention::{FineType, MentionType, Source};
use crate::score::{self, Counts, Descriptions, End, Item, Matched, TreeLink};

/// What is mined, beside the features that the user names.
const MINED: &str = "
    fine_type ana_role ant_role ana_semantic_class ana_number ana_usage ana_quoted head_match exact_match
    compatible_gender compatible_number same_speaker nested sentence_distance";

/// A mention of the key, of the response, or of both.
pub(crate) struct Mention {
    /// By side.
    pub entities: [Option<u32>; 2],
    pub(super) kinds: [Kinds; 2],
    /// The two sides have its head, with other edges.
    pub is_redrawn: bool,
}

pub(crate) struct Link {
    pub side: Side,
    /// The anaphor and the antecedent, as here and everywhere below.
    pub ends: [End; 2],
    /// Their positions in [`Examined::mentions`].
    pub mentions: [usize; 2],
    pub fine_type: FineType,
    pub is_right: bool,
    pub cause: Option<Cause>,
    /// With [`Cause::Scheme`], the kind.
    pub convention: Option<&'static str>,
    pub entity_size: u32,
    /// Whether the training set has the string in a chain; nothing for a pronoun, or without a training set.
    pub seen: [Option<bool>; 2],
    /// By column, as text; empty for null.
    pub cells: Vec<Box<str>>,
}

pub(crate) type Links = Vec<Link>;

impl Link {
    /// Whether every string of it that is no pronoun was seen.
    pub fn is_seen(&self) -> Option<bool> {
        self.seen.iter().flatten().copied().reduce(|a, b| a && b)
    }

    pub fn sentence_distance(&self) -> u32 {
        self.ends[0].sentence.0.abs_diff(self.ends[1].sentence.0)
    }
}

pub(crate) struct Examined {
    pub name: String,
    pub genre: String,
    pub counts: Counts,
    /// In text order.
    pub mentions: Vec<Mention>,
    pub links: Links,
}

pub(crate) struct Examiner<'a> {
    settings: &'a Settings,
    pub columns: Vec<(Column, bool)>,
    seen: Option<FxHashSet<Key>>,
}

/// One side's mentions, described.
struct Described<'a> {
    side: &'a score::Side,
    prepared: &'a Prepared,
    /// By item, its place in `prepared`. A response's zeros have none.
    places: Vec<Option<usize>>,
    readers: Vec<Reader>,
    sizes: Vec<u32>,
}

impl<'a> Examiner<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self> {
        let asked = if settings.features.is_empty() { Vec::new() } else { Column::select(&settings.features)? };
        Extractor::default()
            .check_readable(Vec::from_iter(asked.iter().map(|it| Input::Feature(it.feature))).iter())?;
        let mined = Column::select(&Vec::from_iter(MINED.split_whitespace()))?;
        let columns = Column::in_order(mined.into_iter().chain(asked.iter().copied()));
        let strings = |document: Document| {
            let sizes = document.coreference().entity_sizes();
            let in_chains = document.mentions().iter().filter(|mention| sizes[mention.entity.index()] > 1);
            Ok(Vec::from_iter(in_chains.map(|mention| string_of(&document.text_of(&mention.extent)))))
        };
        let seen = settings.train.as_ref().map(|train| {
            let mut seen = FxHashSet::default();
            let add = |strings| {
                seen.extend::<Vec<Key>>(strings);
                Ok(())
            };
            train.for_each(strings, add).map(|()| seen)
        });
        let columns = columns.into_iter().map(|column| (column, asked.contains(&column))).collect();
        Ok(Self { settings, columns, seen: seen.transpose()? })
    }

    /// By response; and of two, the key's links that only one finds, which count as right if that is the first.
    pub fn examine(
        &self,
        document: Document,
        sides: Vec<score::Side>,
        detected: Option<&score::Side>,
    ) -> Result<(Vec<Examined>, Links)> {
        let (scorer, mut document) = (&self.settings.scorer, Cow::Owned(document));
        let all = scorer.pair_mentions(&mut document, sides, detected)?;
        let descriptions = scorer.describe(document.to_mut(), &all)?;
        let of_key = Prepared::new(document.into_owned(), Source::Gold, &self.settings.lexicon);
        let key_of = |side| self.describe(side, &of_key, |item| Some(item.id.index()));
        let examine = |matched| {
            let Matched { key, response, .. }: &Matched = matched;
            let of_response = self.prepare(&of_key.document, response);
            let places: FxHashMap<&Extent, _> = of_response.mentions.iter().map(|it| &it.extent).zip(0..).collect();
            let described =
                [key_of(key), self.describe(response, &of_response, |item| places.get(&item.words).copied())];
            let (mentions, numbers) = pair(matched, &described);
            let mut links = Vec::new();
            for (side, trees) in Side::BOTH.into_iter().zip(matched.trees(&descriptions)) {
                let (own, numbers) = (&described[side as usize], &numbers[side as usize]);
                let is_matched = |item: usize| {
                    !mentions[numbers[item]].is_redrawn && mentions[numbers[item]].entities.iter().all(Option::is_some)
                };
                links.extend(trees.into_iter().map(|link| Link {
                    side,
                    mentions: [link.anaphor, link.antecedent].map(|item| numbers[item]),
                    ..self.link(own, link, &descriptions, is_matched)
                }));
            }
            let (name, genre) = (of_key.document.key(), of_key.document.genre.clone());
            Examined { name, genre, counts: matched.counts(scorer.settings.importance, &descriptions), mentions, links }
        };
        let mut contested = Vec::new();
        if let [first, second] = &all[..] {
            let found = [first, second].map(|matched| {
                let [wanted, _] = matched.trees(&descriptions);
                FxHashSet::from_iter(wanted.iter().filter(|it| it.is_shared).map(|it| matched.key.items[it.anaphor].id))
            });
            let key = key_of(&first.key);
            for link in first.plain_trees(&descriptions) {
                let [a, b] = found.each_ref().map(|found| found.contains(&first.key.items[link.anaphor].id));
                contested.extend(
                    (a != b).then(|| self.link(&key, TreeLink { is_shared: a, ..link }, &descriptions, |_| true)),
                );
            }
        }
        Ok((all.iter().map(examine).collect(), contested))
    }

    fn prepare(&self, document: &Document, side: &score::Side) -> Prepared {
        let (mut copy, mut clusters) = (document.clone(), vec![Vec::new(); side.entities]);
        side.items.iter().for_each(|item| clusters[item.entity.index()].push(item.words.clone()));
        copy.set_coreference(Coreference::from_clusters(clusters));
        Prepared::new(copy, Source::Gold, &self.settings.lexicon)
    }

    fn describe<'s>(
        &self,
        side: &'s score::Side,
        prepared: &'s Prepared,
        place: impl Fn(&Item) -> Option<usize>,
    ) -> Described<'s> {
        let readers = self.columns.iter().map(|(column, _)| Reader::new(&Input::Feature(column.feature), prepared));
        Described {
            side,
            prepared,
            places: side.items.iter().map(place).collect(),
            readers: readers.collect(),
            sizes: side.sizes(),
        }
    }

    fn link(
        &self,
        own: &Described,
        link: TreeLink,
        descriptions: &Descriptions,
        is_matched: impl Fn(usize) -> bool,
    ) -> Link {
        let (items, document) = ([link.anaphor, link.antecedent], &own.prepared.document);
        let ends = items.map(|item| End::of(document, &own.side.items[item], descriptions, is_matched(item)));
        let seen = |end: &End| {
            self.seen
                .as_ref()
                .filter(|_| end.kind != MentionType::Pronominal)
                .map(|seen| seen.contains(&string_of(&end.text)))
        };
        let anaphor = &own.side.items[link.anaphor];
        Link {
            side: Side::Key,
            mentions: items,
            fine_type: descriptions.of(anaphor).fine_type,
            is_right: link.is_shared,
            cause: None,
            convention: None,
            entity_size: own.sizes[anaphor.entity.index()],
            seen: ends.each_ref().map(seen),
            cells: own.cells(items.map(|item| own.places[item]), &self.columns),
            ends,
        }
    }
}

fn string_of(text: &str) -> Key {
    Key::of(&folded(text))
}

impl Described<'_> {
    fn site(&self, item: usize) -> Option<Site<'_>> {
        self.places[item].map(|place| self.prepared.site(place))
    }

    fn cells(&self, [anaphor, antecedent]: [Option<usize>; 2], columns: &[(Column, bool)]) -> Vec<Box<str>> {
        // Some features of a pair add up what lies between its mentions.
        let nearer: Vec<_> =
            anaphor.zip(antecedent).into_iter().flat_map(|(to, from)| (from as u32..to as u32).rev()).collect();
        let cell = |((column, _), reader): (&(Column, bool), &Reader)| {
            let code = match column.side {
                features::Side::Anaphor => reader.of_mentions()[anaphor?],
                features::Side::Antecedent => reader.of_mentions()[antecedent?],
                features::Side::Pair => {
                    let mut codes = Vec::new();
                    reader.of_pairs(self.prepared, anaphor?, &nearer, &mut codes);
                    codes.pop()?
                }
            };
            match reader.cell(code) {
                Cell::Null => None,
                Cell::Number(number) => Some(number.to_string().into()),
                Cell::Text(text) => Some(text.into()),
            }
        };
        columns.iter().zip(&self.readers).map(|column| cell(column).unwrap_or_default()).collect()
    }
}

/// Every mention once, and by side the position of each item among them.
fn pair(matched: &Matched, described: &[Described; 2]) -> (Vec<Mention>, [Vec<usize>; 2]) {
    let mut partners = matched.partners.clone();
    pair_by(|site| site.head, &mut partners, described);
    pair_by(|site| site.root, &mut partners, described);
    let taken: FxHashSet<_> = partners.iter().flatten().copied().collect();
    let extra = (0..matched.response.items.len()).filter(|item| !taken.contains(item)).map(|item| [None, Some(item)]);
    let mut pairs: Vec<_> =
        partners.iter().enumerate().map(|(key, &response)| [Some(key), response]).chain(extra).collect();
    pairs.sort_by_key(|pair| pair.iter().zip(described).find_map(|(item, own)| Some(own.side.items[(*item)?].first())));

    let kinds = described.each_ref().map(|own| Kinds::of_all(own.side, |item| own.site(item)));
    let mut numbers = described.each_ref().map(|own| vec![0; own.side.items.len()]);
    let mention = |(number, pair): (usize, [Option<usize>; 2])| {
        (0..2).for_each(|side| pair[side].into_iter().for_each(|item| numbers[side][item] = number));
        Mention {
            entities: [0, 1].map(|side| Some(described[side].side.items[pair[side]?].entity.0)),
            kinds: Kinds::shared([0, 1].map(|side| pair[side].map_or(Kinds::default(), |item| kinds[side][item]))),
            is_redrawn: pair[0].is_some_and(|key| partners[key] != matched.partners[key]),
        }
    };
    (pairs.into_iter().enumerate().map(mention).collect(), numbers)
}

/// Pairs the mentions that are still free and have one word in this role, those of the most similar length first.
fn pair_by(word: fn(Site) -> Node, partners: &mut [Option<usize>], [key, response]: &[Described; 2]) {
    let mut taken: FxHashSet<_> = partners.iter().flatten().copied().collect();
    let mut by_word = FxHashMap::<_, Vec<_>>::default();
    for item in (0..response.places.len()).filter(|item| !taken.contains(item)) {
        response.site(item).into_iter().for_each(|site| by_word.entry(word(site)).or_default().push((item, site.span)));
    }
    let mut candidates = Vec::new();
    for (item, site) in
        (0..partners.len()).filter(|&item| partners[item].is_none()).filter_map(|item| Some((item, key.site(item)?)))
    {
        let others = by_word.get(&word(site)).into_iter().flatten();
        candidates
            .extend(others.map(|&(other, span)| (span.range().len().abs_diff(site.span.range().len()), item, other)));
    }
    candidates.sort_unstable();
    for (_, item, other) in candidates {
        if partners[item].is_none() && taken.insert(other) {
            partners[item] = Some(other);
        }
    }
}
