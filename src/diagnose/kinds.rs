//! The kinds of mention and link that annotation schemes differ on, and which of them only one side marks.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Side;
use super::examine::Mention;
use crate::features::Site;
use crate::mention::{Determiner, FineType, MentionType, Number, Relation, Role, SemanticClass, Shape, Tag, Usage};
use crate::score;

/// Fewer mentions show no convention.
const FEWEST: usize = 10;
/// A side hardly ever marks a kind if it has at most this share of the other's.
const HARDLY_EVER: f64 = 0.25;

/// A mention, with what its chain says of it.
struct Case<'a> {
    site: Site<'a>,
    is_first: bool,
    /// The commonest of its chain's nouns.
    class: SemanticClass,
}

impl Case<'_> {
    fn is_clause(&self) -> bool {
        let (root, words) = (self.site.root_word(), self.site.words());
        let has = |relation| words.child(root, relation).is_some_and(|child| self.site.span.contains(child));
        self.site.span.first < self.site.span.last && words.tag(root).is_verb()
            || has(Relation::Nsubj)
            || has(Relation::Cop)
    }

    fn is_bare(&self, number: Number) -> bool {
        self.site.kind == MentionType::Nominal
            && self.site.wording().determiner == Determiner::Bare
            && self.site.number == number
    }
}

const SINGLETONS: usize = 0;
const ZEROS: usize = 1;
/// The kinds of entity, which a mention has from its chain.
const CLASSES: u32 = (1 << 31) - (1 << 20);

type Test = fn(&Case) -> bool;

/// Where a mention is of several, the first counts.
const KINDS: [(&str, Test); 32] = [
    ("mentions that are in no chain", |_| false),
    ("zeros", |_| false),
    ("clauses", |it| it.is_clause()),
    ("verbs", |it| it.site.tag.is_verb()),
    ("adverbs and adjectives", |it| {
        it.site.tag == Tag::Rb || it.site.kind == MentionType::Other && it.site.tag.is_adjective()
    }),
    ("predicates", |it| it.site.role == Role::Predicate || it.site.usage == Usage::Predicative),
    ("appositions", |it| it.site.role == Role::Apposition),
    ("common nouns that modify a noun", |it| it.site.role == Role::Modifier && it.site.kind == MentionType::Nominal),
    ("names that modify a noun", |it| it.site.role == Role::Modifier && it.site.kind == MentionType::Proper),
    ("relative pronouns", |it| it.site.fine_type == FineType::Relative),
    ("pronouns that refer to nothing", |it| it.site.usage == Usage::Pleonastic),
    ("quantified phrases", |it| it.site.usage == Usage::Quantified),
    ("generic plurals as anaphors", |it| !it.is_first && it.is_bare(Number::Plural)),
    ("indefinite anaphors", |it| !it.is_first && it.site.fine_type == FineType::Indefinite),
    ("coordinations", |it| it.site.shape == Shape::Coordination),
    ("reflexives", |it| it.site.reflexive),
    ("possessive pronouns", |it| it.site.possessive && it.site.kind == MentionType::Pronominal),
    ("lone demonstratives", |it| it.site.fine_type == FineType::Demonstrative),
    ("pronouns of the first and second person", |it| {
        matches!(it.site.fine_type, FineType::I | FineType::We | FineType::You)
    }),
    ("pronouns", |it| it.site.kind == MentionType::Pronominal),
    ("chains about people", |it| it.class == SemanticClass::Person),
    ("chains about organisations", |it| it.class == SemanticClass::Organisation),
    ("chains about places", |it| it.class == SemanticClass::Place),
    ("chains about times", |it| it.class == SemanticClass::Time),
    ("chains about quantities", |it| it.class == SemanticClass::Quantity),
    ("chains about events", |it| it.class == SemanticClass::Event),
    ("chains about objects", |it| it.class == SemanticClass::Object),
    ("chains about substances", |it| it.class == SemanticClass::Substance),
    ("chains about animals", |it| it.class == SemanticClass::Animal),
    ("chains about plants", |it| it.class == SemanticClass::Plant),
    ("chains about abstract things", |it| it.class == SemanticClass::Abstract),
    ("common nouns", |it| it.site.kind == MentionType::Nominal),
];

/// A set of [`KINDS`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Kinds(u32);

impl Kinds {
    /// By item. A zero may have no `site`.
    pub fn of_all<'a>(side: &score::Side, site: impl Fn(usize) -> Option<Site<'a>>) -> Vec<Self> {
        let (sizes, mut classes) = (side.sizes(), FxHashMap::<_, usize>::default());
        for (item, site) in side.items.iter().zip((0..).map(&site)) {
            let class =
                site.filter(|site| site.kind != MentionType::Pronominal && site.class != SemanticClass::Unknown);
            class.into_iter().for_each(|site| *classes.entry((item.entity, site.class)).or_default() += 1);
        }
        let mut commonest = vec![(0, SemanticClass::Unknown); side.entities];
        classes.into_iter().for_each(|((entity, class), count)| {
            commonest[entity.index()] = commonest[entity.index()].max((count, class))
        });
        let mut is_open = vec![false; side.entities];
        let kinds = |(index, item): (usize, &score::Item)| {
            let entity = item.entity.index();
            let is_first = !std::mem::replace(&mut is_open[entity], true);
            let case = site(index).map(|site| Case { site, is_first, class: commonest[entity].1 });
            let has = |kind: &usize| match *kind {
                SINGLETONS => sizes[entity] == 1,
                ZEROS => item.words.is_empty(),
                _ => !item.words.is_empty() && case.as_ref().is_some_and(KINDS[*kind].1),
            };
            Self((0..KINDS.len()).filter(has).map(|kind| 1 << kind).sum())
        };
        side.items.iter().enumerate().map(kinds).collect()
    }

    /// A mention that both sides have is of a kind of entity on both, whatever chains they put it in.
    pub fn shared([ours, theirs]: [Self; 2]) -> [Self; 2] {
        [Self(ours.0 | theirs.0 & CLASSES), Self(theirs.0 | ours.0 & CLASSES)]
    }

    fn has(self, kind: usize) -> bool {
        self.0 >> kind & 1 == 1
    }

    /// Those of a mention in a chain; a singleton has only that.
    pub fn in_chain(self) -> Self {
        if self.has(SINGLETONS) { Self(1 << SINGLETONS) } else { self }
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        (0..KINDS.len()).filter(move |&kind| self.has(kind)).map(|kind| KINDS[kind].0)
    }

    pub fn all_names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().map(|(name, _)| *name)
    }
}

/// A kind of mention or link that one side marks and the other hardly ever does.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Convention {
    /// In words.
    pub kind: &'static str,
    /// The side that marks it.
    pub marked_by: Side,
    /// How many the key has, without those of the kinds before.
    pub key: usize,
    /// How many the response has.
    pub response: usize,
}

pub(super) struct Scheme {
    /// By side, the kinds that it alone marks.
    own: [Kinds; 2],
    /// By side, whether it hardly ever has a singleton.
    lacks_singletons: [bool; 2],
    conventions: Vec<Convention>,
}

impl Scheme {
    pub fn learn<'a>(mentions: impl Iterator<Item = &'a Mention> + Clone) -> Self {
        let mut scheme = Self { own: Default::default(), lacks_singletons: [true; 2], conventions: Vec::new() };
        for (kind, (name, _)) in KINDS.iter().enumerate() {
            // By side, those of this kind, and all that no earlier kind explains.
            let [counts, totals] = [true, false].map(|is_of_kind| {
                [0, 1].map(|side| {
                    let left = mentions
                        .clone()
                        .filter(|it| it.entities[side].is_some() && it.kinds[side].0 & scheme.own[side].0 == 0);
                    left.filter(|it| !is_of_kind || it.kinds[side].has(kind)).count()
                })
            });
            if kind == SINGLETONS {
                scheme.lacks_singletons = [0, 1].map(|side| counts[side] * 50 <= totals[side]);
            }
            for (side, other) in [(0, 1), (1, 0)] {
                // A side that has few mentions of any kind follows no convention by that.
                let share =
                    ((totals[other] - counts[other]) as f64 / (totals[side] - counts[side]).max(1) as f64).min(1.0);
                if counts[side] >= FEWEST && (counts[other] as f64) < HARDLY_EVER * share * counts[side] as f64 {
                    scheme.own[side].0 |= 1 << kind;
                    let (marked_by, [key, response]) = (Side::BOTH[side], counts);
                    scheme.conventions.push(Convention { kind: name, marked_by, key, response });
                }
            }
        }
        scheme
    }

    pub fn conventions(self) -> Vec<Convention> {
        self.conventions
    }

    /// The kind of a mention that only this side marks.
    pub fn convention(&self, mention: &Mention, side: Side) -> Option<&'static str> {
        Kinds(mention.kinds[side as usize].0 & self.own[side as usize].0).names().next()
    }

    pub fn lacks_singletons(&self, side: Side) -> bool {
        self.lacks_singletons[side as usize]
    }
}
