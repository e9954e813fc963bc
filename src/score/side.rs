//! The mentions of a key or a response, in terms that hold for any copy of the text.

use std::cmp::Reverse;

use crate::document::{Document, EmptyNodeId, EntityId, Extent, MentionId, Node, Span, WordId};

/// The place of a word or an empty node, in text order. Empty nodes have ids that differ between
/// two copies of a text, so they are known by the gap that they stand in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub words_before: u32,
    rank: u32,
}

impl Position {
    const WORD: u32 = u32::MAX;
    /// A gap between sentences has the last nodes of one (`9.1`) before the first of the next (`0.1`).
    const OPENS_SENTENCE: u32 = 1 << 30;

    fn of(document: &Document, node: Node) -> Self {
        match node {
            Node::Word(word) => word.into(),
            Node::Empty(id) => {
                let node = &document[id];
                let opens = node.words_before == document[node.sentence].span.first.0;
                let rank = node.ordinal.min(Self::OPENS_SENTENCE - 1) + if opens { Self::OPENS_SENTENCE } else { 0 };
                Self { words_before: node.words_before, rank }
            }
        }
    }

    pub fn word(self) -> Option<WordId> {
        (self.rank == Self::WORD).then_some(WordId(self.words_before))
    }

    /// The word itself or, for an empty node, a word beside it in its sentence.
    pub fn nearest_word(self) -> WordId {
        WordId(if self.rank < Self::OPENS_SENTENCE { self.words_before.saturating_sub(1) } else { self.words_before })
    }
}

impl From<WordId> for Position {
    fn from(word: WordId) -> Self {
        Self { words_before: word.0, rank: Self::WORD }
    }
}

/// What ties an empty head to its sentence.
#[derive(Clone, Debug)]
pub(super) struct Zero {
    /// The sentence's first word.
    pub sentence: WordId,
    /// Enhanced dependencies, as in CoNLL-U.
    pub arcs: String,
}

/// What few mentions have.
#[derive(Clone, Debug, Default)]
struct Rare {
    empty_nodes: Vec<Position>,
    min_span: Extent,
    zero: Option<Zero>,
}

/// A mention, apart from its document.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// Its id in its own document.
    pub id: MentionId,
    pub entity: EntityId,
    /// Its words, without its empty nodes.
    pub words: Extent,
    /// The head, where the corpus declares one.
    pub(super) head: Option<Position>,
    rare: Option<Box<Rare>>,
}

impl Item {
    fn of(document: &Document, id: MentionId) -> Self {
        let mention = &document[id];
        let (extent, head) = (&mention.extent, mention.head.map(|head| Position::of(document, head)));
        if extent.empty_nodes().is_empty() && mention.min_span.is_empty() {
            return Self { id, entity: mention.entity, words: extent.clone(), head, rare: None };
        }
        let empty_head = match mention.head {
            Some(Node::Empty(node)) => Some(node),
            Some(Node::Word(_)) => None,
            None => extent.empty_nodes().first().copied().filter(|_| extent.is_zero()),
        };
        let zero = |node: EmptyNodeId| Zero {
            sentence: document[document[node].sentence].span.first,
            arcs: document[document[node].word.deps].to_owned(),
        };
        let rare = Rare {
            empty_nodes: extent.empty_nodes().iter().map(|&node| Position::of(document, Node::Empty(node))).collect(),
            min_span: words_of(mention.min_span.spans().iter().copied()),
            zero: empty_head.map(zero),
        };
        let words = words_of(extent.spans().iter().copied());
        Self { id, entity: mention.entity, words, head, rare: Some(Box::new(rare)) }
    }

    pub(super) fn empty_nodes(&self) -> &[Position] {
        self.rare.as_ref().map_or(&[], |rare| &rare.empty_nodes)
    }

    /// The minimum span, where the corpus declares one.
    pub(super) fn min_span(&self) -> Option<&Extent> {
        self.rare.as_ref().map(|rare| &rare.min_span).filter(|span| !span.is_empty())
    }

    pub(super) fn zero(&self) -> Option<&Zero> {
        self.rare.as_ref()?.zero.as_ref()
    }

    /// Whether both declare a head, and not the same.
    pub(super) fn heads_differ(&self, other: &Self) -> bool {
        self.head.zip(other.head).is_some_and(|(a, b)| a != b)
    }

    /// Whether it has a choice of heads, and declares none.
    pub(super) fn lacks_head(&self) -> bool {
        self.head.is_none() && self.size() > 1
    }

    /// Equal for mentions of the same nodes.
    pub(super) fn nodes(&self) -> (&[Span], &[Position]) {
        (self.words.spans(), self.empty_nodes())
    }

    pub fn first(&self) -> Position {
        let word = self.words.hull().map(|hull| hull.first.into());
        word.into_iter().chain(self.empty_nodes().first().copied()).min().unwrap_or_default()
    }

    pub fn last(&self) -> Position {
        let word = self.words.hull().map(|hull| hull.last.into());
        word.into_iter().chain(self.empty_nodes().last().copied()).max().unwrap_or_default()
    }

    /// From its first word to its last; for a zero, a word beside it.
    pub fn span(&self) -> Span {
        let beside = self.first().nearest_word();
        self.words.hull().unwrap_or(Span { first: beside, last: beside })
    }

    pub(super) fn size(&self) -> usize {
        self.words.spans().iter().map(|span| span.range().len()).sum::<usize>() + self.empty_nodes().len()
    }

    pub(super) fn contains(&self, position: Position) -> bool {
        position.word().map_or_else(|| self.empty_nodes().contains(&position), |word| self.words.contains(word))
    }

    /// How many nodes the two have in common.
    pub(super) fn shared(&self, other: &Self) -> usize {
        let nodes = self.empty_nodes().iter().filter(|node| other.empty_nodes().contains(node));
        shared_words(&self.words, &other.words) + nodes.count()
    }

    /// Carries it over to a copy of the text that is split into words differently.
    pub(super) fn moved(mut self, move_span: impl Fn(Span) -> Option<Span>) -> Option<Self> {
        let move_word = |word| move_span(Span { first: word, last: word });
        let move_extent = |extent: &Extent| words_of(extent.spans().iter().filter_map(|&span| move_span(span)));
        let move_position = |position: Position| {
            let span = move_word(position.nearest_word())?;
            let words_before = if position.rank < Position::OPENS_SENTENCE { span.last.0 + 1 } else { span.first.0 };
            Some(Position { words_before, ..position })
        };
        self.words = move_extent(&self.words);
        self.head = self.head.and_then(move_position);
        if let Some(rare) = &mut self.rare {
            rare.min_span = move_extent(&rare.min_span);
            rare.empty_nodes = rare.empty_nodes.iter().copied().filter_map(move_position).collect();
            rare.zero =
                rare.zero.take().and_then(|zero| Some(Zero { sentence: move_word(zero.sentence)?.first, ..zero }));
        }
        (self.size() > 0).then_some(self)
    }
}

fn words_of(spans: impl Iterator<Item = Span>) -> Extent {
    Extent::new(spans, Vec::new())
}

fn shared_words(a: &Extent, b: &Extent) -> usize {
    let overlap = |a: &Span, b: &Span| a.range().end.min(b.range().end).saturating_sub(a.first.max(b.first).index());
    a.spans().iter().flat_map(|a| b.spans().iter().map(move |b| overlap(a, b))).sum()
}

/// How a response's words differ from the key's.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edits {
    /// The key's words that it has changed or dropped.
    pub changed: usize,
    pub added: usize,
    /// Its mentions that have no word of the key.
    pub lost: usize,
}

/// The mentions of one document, in text order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Side {
    pub items: Vec<Item>,
    /// How many entity ids there are. Some may have lost all their mentions.
    pub entities: usize,
    /// The file's format has no way to write an empty node.
    pub(super) words_only: bool,
    /// The response lacks the document.
    pub is_missing: bool,
    /// Its file has no coreference that was read.
    pub(super) is_unread: bool,
    /// What it cost to align a language model's words with the key's.
    pub(super) edits: Edits,
}

impl Side {
    pub fn of(document: &Document) -> Self {
        Self {
            items: (0..document.mentions().len()).map(|index| Item::of(document, MentionId::new(index))).collect(),
            entities: document.coreference().entities.len(),
            is_missing: false,
            edits: Edits::default(),
            is_unread: document.origin.lacks_coreference,
            words_only: document.empty_nodes.is_empty()
                && !document.origin.format.holds(crate::format::Holds::EmptyNodes),
        }
    }

    /// Restores text order.
    pub(super) fn sort(&mut self) {
        self.items.sort_by_key(|item| (item.first(), Reverse(item.last())));
    }

    /// How many words a document needs to hold all the mentions.
    pub(super) fn reach(&self) -> usize {
        self.items.iter().filter_map(|item| item.words.hull()).map(|hull| hull.range().end).max().unwrap_or(0)
    }

    pub fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.entities];
        for item in &self.items {
            sizes[item.entity.index()] += 1;
        }
        sizes
    }

    pub(super) fn drop_singletons(&mut self) {
        let sizes = self.sizes();
        self.items.retain(|item| sizes[item.entity.index()] > 1);
    }

    /// Leaves a span that is in several entities to the one that starts first.
    pub(super) fn drop_repeats(&mut self) {
        // Equal spans are neighbours, in the order in which their entities were opened in the file.
        self.items.dedup_by(|later, kept| {
            let repeats = later.nodes() == kept.nodes();
            if repeats && later.entity < kept.entity {
                std::mem::swap(later, kept);
            }
            repeats
        });
    }

    /// Lets a mention with an empty node among its words equal one from a format that has none.
    pub(super) fn forget_inner_empty_nodes(&mut self) {
        for item in self.items.iter_mut().filter(|item| !item.words.is_empty()) {
            if let Some(rare) = &mut item.rare {
                rare.empty_nodes.clear();
                item.head = item.head.filter(|_| rare.zero.take().is_none());
            }
        }
    }

    /// Keeps the marked mentions. With `drop_orphans`, one that is left alone in its entity goes too.
    pub(super) fn retain(&mut self, keep: &[bool], drop_orphans: bool) {
        let before = self.sizes();
        let mut keep = keep.iter();
        self.items.retain(|_| keep.next() == Some(&true));
        if drop_orphans {
            let after = self.sizes();
            self.items.retain(|item| after[item.entity.index()] > 1 || before[item.entity.index()] == 1);
        }
    }
}
