//! A document's names, settled before anything is linked to them: which spellings are one person or one thing.

mod gender;
mod people;
mod spelling;
mod things;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use self::spelling::{NamePart, Spelling, Title};
use super::{Gender, Grammar, MentionType, Profile, SemanticClass, Shape};
use crate::document::{Document, Span};
use crate::lexicon::{Key, KnownNames};
use crate::syntax::Words;

/// One spelling of a name, however often it is used.
struct Form {
    spelling: Spelling,
    class: SemanticClass,
    /// The mentions that have it, one for each place.
    uses: Vec<u32>,
    /// Who may be meant. Several make it ambiguous, and then each use is decided apart.
    bearers: SmallVec<[u32; 2]>,
    /// The user's row.
    known: Option<u32>,
}

/// A person or thing that has a name. The user's rows come first.
#[derive(Clone, Default)]
struct Bearer {
    gender: Gender,
    takes_they: bool,
    uses: usize,
}

#[derive(Default)]
pub(crate) struct Cast {
    /// By mention, its form.
    by_mention: Vec<Option<u32>>,
    /// By mention, whether it is only a piece of a name, as *Morland* is in *Miss Morland*.
    is_piece: Vec<bool>,
    forms: Vec<Form>,
    bearers: Vec<Bearer>,
    known: KnownNames,
    /// By title, those who may have it.
    titled: FxHashMap<Key, FxHashSet<u32>>,
}

/// A form of a [`Cast`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NameId(u32);

/// What the passes over a document read.
#[derive(Clone, Copy)]
struct Text<'a> {
    document: &'a Document,
    words: &'a Words,
    mentions: &'a [Profile],
}

impl Cast {
    pub fn new(
        grammar: &dyn Grammar,
        document: &Document,
        words: &Words,
        mentions: &[Profile],
        known: &KnownNames,
    ) -> Self {
        let text = Text { document, words, mentions };
        let mut cast = Self { bearers: vec![Bearer::default(); known.len()], known: known.clone(), ..Self::default() };
        cast.collect(grammar, text);
        people::group(&mut cast, text);
        things::group(&mut cast);
        cast.join_declared_aliases(grammar, text);
        cast.drop_own_pieces(mentions);
        for form in &cast.forms {
            cast.titled.entry(form.spelling.title.key()).or_default().extend(&form.bearers);
            if let [bearer] = form.bearers[..] {
                cast.bearers[bearer as usize].uses += form.uses.len();
            }
        }
        gender::settle(&mut cast, text);
        cast
    }

    fn collect(&mut self, grammar: &dyn Grammar, Text { document, words, mentions }: Text) {
        let (places, mut numbers) = (self.known.places(document), FxHashMap::default());
        let spellings = grammar.spellings(document, words, mentions);
        let mut in_name: Vec<Option<Span>> = vec![None; document.words.len()];
        for Spelling { span, .. } in spellings.iter().flatten().filter(|spelling| spelling.is_person) {
            in_name[span.range()]
                .iter_mut()
                .for_each(|name| *name = Some(name.filter(|name| name.covers(*span)).unwrap_or(*span)));
        }
        for (index, (mention, spelling)) in mentions.iter().zip(spellings).enumerate() {
            let is_piece = in_name[mention.head_word().index()].is_some_and(|name| !mention.span.covers(name))
                && !mention.extent.is_zero();
            self.is_piece.push(is_piece);
            let known = known_row(&places, mention, spelling.as_ref());
            let Some(spelling) = spelling.or_else(|| known.map(|_| Spelling::default())).filter(|_| !is_piece) else {
                self.by_mention.push(None);
                continue;
            };
            let number = *numbers.entry((spelling.key(), known)).or_insert_with(|| {
                let bearers = known.into_iter().collect();
                self.forms.push(Form { spelling, class: mention.class, uses: Vec::new(), bearers, known });
                self.forms.len() as u32 - 1
            });
            let uses = &mut self.forms[number as usize].uses;
            if uses.last().is_none_or(|&last| mentions[last as usize].head != mention.head) {
                uses.push(index as u32);
            }
            self.by_mention.push(Some(number));
        }
    }

    /// A name is no mention of its own inside another of its bearer's: *Norvik* in *Norvik Motors*, or an acronym in brackets.
    fn drop_own_pieces(&mut self, mentions: &[Profile]) {
        for (index, mention) in mentions.iter().enumerate() {
            let is_whole = |other: usize| {
                mentions[other].span.covers(mention.span)
                    && mentions[other].head != mention.head
                    && self.bearer(other) == self.bearer(index)
            };
            if self.bearer(index).is_some() && (index.saturating_sub(6)..index).any(is_whole) {
                (self.is_piece[index], self.by_mention[index]) = (true, None);
            }
        }
    }

    pub fn is_piece(&self, mention: usize) -> bool {
        self.is_piece[mention]
    }

    pub fn takes_they(&self, mention: usize) -> bool {
        self.bearer(mention).is_some_and(|bearer| self.bearers[bearer as usize].takes_they)
    }

    /// *Samuel Clemens, known as Mark Twain*.
    fn join_declared_aliases(&mut self, grammar: &dyn Grammar, Text { words, mentions, .. }: Text) {
        let mut renamed = FxHashMap::default();
        let mut previous: Option<(usize, u32)> = None;
        for (index, mention) in mentions.iter().enumerate() {
            let Some(bearer) = self.bearer(index) else { continue };
            let earlier = previous.replace((index, bearer)).filter(|&(other, theirs)| {
                let (end, start) = (mentions[other].head_word(), mention.span.first);
                let gap = (end.0 + 1 < start.0).then(|| Span::new(end.index() + 1, start.index() - 1));
                let is_free = (bearer.max(theirs) as usize) >= self.known.len();
                theirs != bearer && is_free && gap.is_some_and(|gap| grammar.declares_alias(words, gap))
            });
            renamed.extend(earlier.map(|(_, theirs)| (bearer.max(theirs), bearer.min(theirs))));
        }
        for bearer in self.forms.iter_mut().flat_map(|form| &mut form.bearers) {
            while let Some(&other) = renamed.get(bearer) {
                *bearer = other;
            }
        }
    }

    fn add_bearer(&mut self) -> u32 {
        self.bearers.push(Bearer::default());
        self.bearers.len() as u32 - 1
    }

    #[inline]
    pub fn name(&self, mention: usize) -> Option<NameId> {
        self.by_mention[mention].map(NameId)
    }

    #[inline]
    fn form(&self, mention: usize) -> Option<&Form> {
        Some(&self.forms[self.by_mention[mention]? as usize])
    }

    /// Whose name a mention has, where only one can be meant.
    #[inline]
    pub fn bearer(&self, mention: usize) -> Option<u32> {
        self.bearer_of(self.name(mention)?)
    }

    #[inline]
    pub fn bearer_of(&self, name: NameId) -> Option<u32> {
        if let [bearer] = self.forms[name.0 as usize].bearers[..] { Some(bearer) } else { None }
    }

    /// How many may be meant by a mention's name.
    pub fn bearer_count(&self, mention: usize) -> Option<usize> {
        Some(self.form(mention)?.bearers.len())
    }

    /// How often the document names a mention's bearer, in any form.
    pub fn uses(&self, mention: usize) -> Option<usize> {
        let own = self.form(mention)?.uses.len();
        Some(self.bearer(mention).map_or(own, |bearer| self.bearers[bearer as usize].uses))
    }

    #[inline]
    pub fn is_person(&self, mention: usize) -> bool {
        self.name(mention).is_some_and(|name| self.is_person_named(name))
    }

    #[inline]
    pub fn is_person_named(&self, name: NameId) -> bool {
        self.forms[name.0 as usize].spelling.is_person
    }

    /// Whether others have this title, and nobody who may be meant by this name.
    pub fn lacks_title(&self, name: NameId, title: Title) -> bool {
        let own = &self.forms[name.0 as usize];
        own.spelling.is_person
            && self.titled.get(&title.key()).is_some_and(|all| !own.bearers.iter().any(|it| all.contains(it)))
    }

    /// The row and the name that the user gives a mention's bearer.
    pub fn known(&self, mention: usize) -> Option<(u32, &str)> {
        self.bearer(mention).filter(|&row| (row as usize) < self.known.len()).map(|row| (row, self.known.name(row)))
    }

    /// The gender that all who may be meant have.
    #[inline]
    pub fn gender(&self, mention: usize) -> Gender {
        let Some(form) = self.form(mention) else { return Gender::Unknown };
        let genders = form.bearers.iter().map(|&bearer| self.bearers[bearer as usize].gender);
        form.spelling.gender.or(genders.reduce(|a, b| if a == b { a } else { Gender::Unknown }).unwrap_or_default())
    }

    /// Whether two names cannot be one entity's.
    pub fn differ(&self, a: NameId, b: NameId) -> bool {
        let [ours, theirs] = [a, b].map(|name| &self.forms[name.0 as usize]);
        let is_known = |name| self.bearer_of(name).is_some_and(|row| (row as usize) < self.known.len());
        if ours.bearers.iter().any(|bearer| theirs.bearers.contains(bearer)) {
            return false;
        }
        is_known(a) && is_known(b)
            || ours.spelling.is_person && theirs.spelling.is_person
            || things::differ(ours, theirs)
    }
}

/// The row whose alias holds the mention's head and all of its name.
fn known_row(places: &[(Span, u32)], mention: &Profile, spelling: Option<&Spelling>) -> Option<u32> {
    let head = mention.head_word();
    let &(place, row) = places.get(places.partition_point(|(place, _)| place.last < head))?;
    // *President Ann Lee* is the user's *Ann Lee*, but *Mrs. Lee* need not be the user's *Lee*.
    let is_any_title = |name: &Spelling| name.title == Title::Open || name.parts.len() > 1 && name.title != Title::Mrs;
    let is_whole = spelling.is_none_or(|name| place.covers(if is_any_title(name) { name.untitled } else { name.span }))
        && mention.span.last >= place.last;
    let is_list = mention.shape == Shape::Coordination && mention.span != place;
    let has_words = mention.kind != MentionType::Pronominal && !mention.extent.is_zero();
    (place.contains(head) && is_whole && !is_list && has_words).then_some(row)
}

/// Adds the aliases that no candidate ends with, unless they are part of a longer name.
pub(super) fn detect(known: &KnownNames, document: &Document, words: &Words, candidates: &mut Vec<(Span, Shape)>) {
    let places = known.places(document);
    if places.is_empty() {
        return;
    }
    let whole = candidates.iter().filter(|(_, shape)| *shape != Shape::Coordination);
    let by_end: FxHashMap<_, _> = whole.rev().map(|(span, _)| (span.last, *span)).collect();
    for (place, _) in places {
        let sentence = document[document.sentence_of(place.first)].span;
        let beside = [place.first.0.wrapping_sub(1), place.last.0 + 1].map(crate::document::WordId);
        let is_part = beside.iter().any(|&word| sentence.contains(word) && words.tag(word).is_proper());
        if !is_part && !by_end.get(&place.last).is_some_and(|span| span.covers(place)) {
            candidates.push((place, Shape::Core));
        }
    }
    candidates.sort_by_key(|(span, _)| span.text_order());
    candidates.dedup_by_key(|(span, _)| *span);
}

/// Keys that tell the forms of one document apart.
impl Spelling {
    fn key(&self) -> Key {
        let parts = Key::of_all(self.parts.iter().map(|part| part.key));
        parts.then(self.suffix).then(self.title.key()).with(self.gender as u8).with(self.is_person.into())
    }
}
