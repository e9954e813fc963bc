//! A document as features and resolvers see it.

use std::ops::{Deref, Range};
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::joined::Rows;
use super::view;
use super::view::{Candidates, Clauses, Letters, Nearest, Repeats, Speaker, Strings, Voice, Wording, find_nearest};
use crate::document::{Document, EntityId, Language, Layer, Node, Span, WordId};
use crate::lexicon::{KnownNames, Lexicon};
use crate::mention::{self, Cast, Gender, Grammar, Profile, Source};
use crate::parallel;
use crate::syntax::{Constituents, MinimumSpans, Words};

/// How many of the mentions just before an anaphor are always among its usual candidates.
const NEAREST: usize = 50;

/// Declares the views: lists by mention, each computed when a feature first asks for it.
macro_rules! views {
    ($($(#[$doc:meta])* $name:ident: $type:ty = |$prepared:ident| $value:expr;)*) => {
        #[derive(Default)]
        struct Views { $($name: OnceLock<Vec<$type>>,)* }

        impl Prepared {$(
            $(#[$doc])*
            #[inline]
            pub fn $name(&self) -> &[$type] {
                let $prepared = self;
                self.views.$name.get_or_init(|| $value)
            }
        )*}
    };
}

views! {
    wordings: Wording = |p| p.each(|mention| Wording::new(p.grammar(), &p.document, &p.words, mention));
    voices: Voice = |p| Voice::of_all(&p.document, &p.mentions, p.wordings());
    strings: Strings = |p| p.each(|mention| Strings::new(&p.document, &p.words, mention));
    letters: Letters = |p| p.sites().map(|m| Letters::new(&p.words, &m, m.wording())).collect();
    clauses: Clauses = |p| {
        let zeros = p.sites().filter(|m| m.extent.is_zero() && m.relation.is_subject());
        let verbs: FxHashSet<_> = zeros.filter_map(|m| m.wording().governor).collect();
        p.sites().map(|m| Clauses::new(&p.words, &m, m.wording(), |verb| verbs.contains(&verb))).collect()
    };
    nearest: Nearest = |p| find_nearest(&p.mentions, p.strings());
    speakers: Speaker = |p| p.each(|mention| Speaker::of(mention, &p.mentions, p.strings()));
    bindings: view::Binding = |p| view::find_bindings(&p.words, &p.mentions, p.wordings());
    /// The name that each points back to, if it is a bare description.
    named: Option<u32> = |p| (0..p.len()).map(|mention| view::named_by(mention, &p.mentions, p.wordings())).collect();
    /// The gender that a pronoun, a noun such as *sister* or a settled name leaves no doubt of.
    genders: Gender = |p| p.sites().map(|m| view::firm_gender(p.grammar(), &p.words, &m, p.cast().gender(m.index))).collect();
    /// What singles each out among the things that its noun can mean.
    distinctions: view::Distinction = |p| p.sites().map(|m| view::Distinction::new(p.grammar(), &p.words, &m, m.wording())).collect();
    /// The gold entity of the corpus's mention with its head, whatever that one's edges.
    entities_by_head: Option<EntityId> = |p| mention::entities_by_head(&p.document, &p.words, &p.mentions);
    /// The nodes of [`Profile::tagged_nodes`].
    tagged: [Option<Node>; 7] = |p| p.each(|mention| mention.tagged_nodes(&p.document));
    /// The words of the smallest phrase around each, where there is a tree.
    phrases: Option<Span> = |p| {
        let phrases = Constituents::new(&p.document);
        p.each(|mention| Some(p.document[phrases.covering(mention.span)?].span))
    };
    /// One text, which names the source of the mentions and has a checksum of their spans.
    numbering: String = |p| {
        let ends = p.mentions.iter().flat_map(|mention| [mention.span.first.0, mention.span.last.0]);
        vec![format!("{}:{:08x}", p.source, crc32fast::hash(&Vec::from_iter(ends.flat_map(u32::to_le_bytes))))]
    };
    /// The words of the minimum span: the corpus's own, else by the syntax.
    min_spans: String = |p| {
        let minimum = MinimumSpans::new(&p.document);
        p.each(|mention| match mention.gold.map(|id| &p.document[id].min_span).filter(|own| !own.is_empty()) {
            Some(own) => p.document.text_of(own),
            None => p.document.text_of(&minimum.of(&mention.extent)),
        })
    };
    /// Where each lies in the running text, in code points, and the text around it.
    excerpts: (Range<usize>, String) = |p| {
        let surface = p.document.surface();
        p.each(|mention| view::excerpt(&p.document, &surface, mention))
    };
}

/// An annotated document and its mentions, each of which is known by its position in `mentions`.
pub(crate) struct Prepared {
    pub document: Document,
    /// In text order.
    pub mentions: Vec<Profile>,
    pub source: Source,
    /// As the document states it, or as far as its words tell.
    pub language: Language,
    pub words: Words,
    /// The user's columns, each with its rows for this document.
    pub extra_columns: Vec<Rows>,
    /// The user's entities.
    pub known: KnownNames,
    views: Views,
    cast: OnceLock<Cast>,
    repeats: OnceLock<Repeats>,
    candidates: OnceLock<Candidates>,
    layers: [bool; 3],
}

impl Prepared {
    /// The layers that features can need.
    pub const LAYERS: [Layer; 3] = [Layer::Tags, Layer::Dependencies, Layer::Names];

    /// Finds and describes the mentions of a document that has its annotation.
    pub fn new(document: Document, source: Source, lexicon: &Lexicon) -> Self {
        let bare = Self::without_mentions(document);
        let mentions = mention::profiles_over(bare.grammar(), &bare.words, &bare.document, source, lexicon);
        Self { mentions, source, known: lexicon.known.clone(), ..bare }
    }

    /// For a resolver that finds its own.
    pub fn without_mentions(document: Document) -> Self {
        let language = mention::language_of(&document);
        let words = mention::grammar_of(language).words(&document);
        // A layer that was computed counts even if it came out empty, as names do in a text that has none.
        let layers = Self::LAYERS
            .map(|layer| document.words.is_empty() || document.derived.contains(&layer) || document.has(layer));
        let (mentions, extra_columns, known, views, cast, repeats, candidates) = Default::default();
        Self {
            document,
            mentions,
            source: Source::Detected,
            language,
            words,
            extra_columns,
            known,
            views,
            cast,
            repeats,
            candidates,
            layers,
        }
    }

    #[inline]
    pub fn grammar(&self) -> &'static dyn Grammar {
        mention::grammar_of(self.language)
    }

    /// The number of mentions.
    pub fn len(&self) -> usize {
        self.mentions.len()
    }

    /// Whether it may be all the work there is, and so takes all threads.
    pub fn is_long(&self) -> bool {
        self.len() >= mention::MANY
    }

    /// In a long document, computes on all threads the views that most features read. Else the first thread to ask for
    /// one computes it, while the others wait.
    pub fn describe_ahead(&self) {
        if !self.is_long() || self.views.wordings.get().is_some() {
            return;
        }
        // No view may use threads under its lock: one that waits there could take up a task that needs the same view.
        let wording = |at: usize| Wording::new(self.grammar(), &self.document, &self.words, &self.mentions[at]);
        let (wordings, _) = rayon::join(|| parallel::map(true, self.len(), wording), || self.cast());
        self.views.wordings.get_or_init(|| wordings);
        rayon::join(|| self.repeats(), || (self.strings(), self.distinctions(), self.genders(), self.bindings()));
    }

    pub fn has(&self, layer: Layer) -> bool {
        Self::LAYERS.iter().zip(self.layers).all(|(&other, is_there)| is_there || other != layer)
    }

    fn each<T>(&self, describe: impl FnMut(&Profile) -> T) -> Vec<T> {
        self.mentions.iter().map(describe).collect()
    }

    #[inline]
    pub fn profiles(&self) -> &[Profile] {
        &self.mentions
    }

    #[inline]
    pub fn cast(&self) -> &Cast {
        self.cast.get_or_init(|| Cast::new(self.grammar(), &self.document, &self.words, &self.mentions, &self.known))
    }

    /// What keeps two mentions apart by their words alone.
    pub fn contrast(&self, anaphor: usize, antecedent: usize) -> view::Contrast {
        match self.cast().name(anaphor).zip(self.cast().name(antecedent)) {
            Some((ours, theirs)) if self.cast().differ(ours, theirs) => view::Contrast::Names,
            Some(_) => view::Contrast::None,
            None => self.distinctions()[anaphor].contrast(&self.distinctions()[antecedent]),
        }
    }

    #[inline]
    pub fn repeats(&self) -> &Repeats {
        self.repeats.get_or_init(|| Repeats::new(&self.words, &self.mentions, self.wordings(), self.voices()))
    }

    #[inline]
    pub fn site(&self, index: usize) -> Site<'_> {
        Site { prepared: self, index }
    }

    pub fn sites(&self) -> impl Iterator<Item = Site<'_>> {
        (0..self.len()).map(|index| self.site(index))
    }

    #[inline]
    pub fn pair(&self, anaphor: usize, antecedent: usize) -> Pair<'_> {
        Pair { prepared: self, ana: self.site(anaphor), ant: self.site(antecedent) }
    }

    /// Among the `active` mentions: the `nearest(anaphor)` before each, and a few that share a word or a speaker.
    pub fn find_candidates(&self, active: &[bool], nearest: impl Fn(usize) -> usize) -> Candidates {
        Candidates::new(&self.mentions, self.wordings(), self.voices(), active, nearest)
    }

    /// The candidates of the published systems.
    #[inline]
    pub fn usual_candidates(&self) -> &Candidates {
        self.candidates.get_or_init(|| self.find_candidates(&vec![true; self.len()], |_| NEAREST))
    }

    /// An anaphor's usual candidates, nearest first.
    #[inline]
    pub fn candidates(&self, anaphor: usize) -> &[u32] {
        self.usual_candidates().of(anaphor)
    }

    /// A mention's gold entity.
    #[inline]
    pub fn entity(&self, mention: usize) -> Option<EntityId> {
        self.mentions[mention].entity
    }

    #[inline]
    pub fn coreferent(&self, a: usize, b: usize) -> bool {
        self.entity(a).is_some() && self.entity(a) == self.entity(b)
    }

    /// The mention that says the quotation around this one.
    #[inline]
    pub fn quoted_speaker(&self, mention: usize) -> Option<usize> {
        Some(self.mentions[mention].quotation?.speaker? as usize)
    }

    /// Whether one mention lies inside the other.
    #[inline]
    pub fn nested(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.mentions[a], &self.mentions[b]);
        (a.span.covers(b.span) || b.span.covers(a.span)) && !a.extent.is_zero() && !b.extent.is_zero()
    }

    /// Whether two mentions are the subject and another argument of one word.
    #[inline]
    pub fn co_arguments(&self, a: usize, b: usize) -> bool {
        let (ours, theirs) = (self.wordings()[a].governor, self.wordings()[b].governor);
        let is_subject = |mention: usize| self.mentions[mention].relation.is_subject();
        ours == theirs && ours.is_some() && is_subject(a) != is_subject(b)
    }
}

/// A mention in its document. It has the fields of its [`Profile`].
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub prepared: &'a Prepared,
    pub index: usize,
}

impl Deref for Site<'_> {
    type Target = Profile;

    #[inline]
    fn deref(&self) -> &Profile {
        &self.prepared.mentions[self.index]
    }
}

impl<'a> Site<'a> {
    /// How many mentions to either side count as its neighbours.
    const NEIGHBOURS: usize = 16;

    #[inline]
    pub fn document(self) -> &'a Document {
        &self.prepared.document
    }

    #[inline]
    pub fn words(self) -> &'a Words {
        &self.prepared.words
    }

    #[inline]
    pub fn wording(self) -> &'a Wording {
        &self.prepared.wordings()[self.index]
    }

    /// The words of the sentence that it starts in.
    #[inline]
    pub fn sentence_span(self) -> Span {
        self.document()[self.sentence].span
    }

    /// The two words before it and the two after it, in text order, as far as its sentence has them.
    #[inline]
    pub fn around(self) -> [Option<WordId>; 4] {
        let [.., prev1, prev2, next1, next2] = self.prepared.tagged()[self.index];
        [prev2, prev1, next1, next2].map(|node| if let Some(Node::Word(word)) = node { Some(word) } else { None })
    }

    /// The word before its span and the word after it, in the sentence that it starts in.
    pub fn beside(self) -> [Option<WordId>; 2] {
        let words = [self.span.first.0.checked_sub(1), Some(self.span.last.0 + 1)];
        words.map(|word| word.map(WordId).filter(|&word| self.sentence_span().contains(word)))
    }

    /// The possessor that opens it.
    pub fn possessor(self) -> Option<usize> {
        let inner = (self.index + 1..).zip(self.after()).take(4);
        let mut opening = inner.take_while(|(_, inner)| inner.span.first == self.span.first);
        opening.find(|(_, inner)| inner.possessive && inner.head != self.head).map(|(index, _)| index)
    }

    /// The neighbouring mentions before it, nearest first.
    pub fn before(self) -> impl Iterator<Item = &'a Profile> {
        self.prepared.mentions[..self.index].iter().rev().take(Self::NEIGHBOURS)
    }

    /// The neighbouring mentions after it.
    pub fn after(self) -> impl Iterator<Item = &'a Profile> {
        self.prepared.mentions[self.index + 1..].iter().take(Self::NEIGHBOURS)
    }
}

/// An anaphor and an earlier mention.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub prepared: &'a Prepared,
    pub ana: Site<'a>,
    pub ant: Site<'a>,
}
