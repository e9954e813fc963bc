//! The features of one mention.

use super::cell::columns;
use super::echoes::{Echo, Echoes};
use super::rates::Known;
use crate::document::{Node, Span, WordId};
use crate::mention::{
    Animacy, FineType, Gender, MentionType, NameType, Number, Profile, Role, SemanticClass, Shape, Usage,
};
use crate::resolve::Prepared;
use crate::resolve::view::{Determiner, Key, Wording, Words};
use crate::syntax::{Constituents, Relation, Tag};

/// The share of detected mentions that are in a chain, roughly.
const PRIOR: f32 = 0.3;
/// How many mentions to either side are searched for a pronoun, or for a span of the same head.
const NEIGHBOURHOOD: usize = 16;

/// A mention in its document.
pub(super) struct Site<'a> {
    prepared: &'a Prepared,
    words: &'a Words,
    index: usize,
    profile: &'a Profile,
    wording: &'a Wording,
    sentence: Span,
    governor: Option<WordId>,
    /// The two words before it and the two after it, in its sentence.
    around: [Option<WordId>; 4],
}

/// What is looked up for a mention beyond its site.
pub(super) struct Sources<'a> {
    pub echoes: &'a Echoes,
    pub phrases: &'a Constituents<'a>,
}

columns! {
    /// What the rankers see of the anaphor and of the antecedent.
    const TRAITS, fn write_traits(m: &Site, echoes: &Echoes) {
        type_: MentionType = m.profile.kind,
        fine_type: FineType = m.profile.fine_type,
        gender: Gender = m.profile.gender,
        number: Number = m.profile.number,
        animacy: Animacy = m.profile.animacy,
        ner: NameType = m.profile.ner,
        class: SemanticClass = m.profile.class,
        pos_head: Tag = m.profile.tag,
        deprel: Relation = m.profile.relation,
        role: Role = m.profile.role,
        usage: Usage = m.profile.usage,
        shape: Shape = m.profile.shape,
        determiner: Determiner = m.wording.determiner,
        possessive: bool = m.profile.possessive,
        reflexive: bool = m.profile.reflexive,
        quoted: bool = m.profile.is_quoted(),
        length: usize = m.profile.span.range().len(),
        modifiers: usize = m.wording.modifiers.len(),
        words_after_head: usize = m.words_after_head(),
        place_in_sentence: usize = m.profile.span.first.index() - m.sentence.first.index(),
        sentence_length: usize = m.sentence.range().len(),
        sentence_number: usize = m.profile.sentence.index().min(8),
        sentence_end: Tag = m.words.tag(m.sentence.last),
        depth: usize = m.words.ancestry(m.wording.root).count(),
        pos_prev1: Option<Tag> = m.tag(m.around[1]),
        pos_next1: Option<Tag> = m.tag(m.around[2]),
        pos_governor: Option<Tag> = m.tag(m.governor),
        governor_deprel: Option<Relation> = m.governor.map(|governor| m.words.tree.relation(governor)),
        same_heads_before: usize = echoes.heads[m.index].before,
        same_heads_after: usize = echoes.heads[m.index].after,
        kind_names_before: Option<usize> = echoes.kind_names[m.index],
        same_texts_before: usize = echoes.texts[m.index].before,
    }
}

columns! {
    /// What only the mention scorers see.
    const DETAILS, fn write_details(m: &Site, sources: &Sources, rates: [f32; LEXICAL]) {
        pos_first: Tag = m.words.tag(m.profile.span.first),
        pos_last: Tag = m.words.tag(m.profile.span.last),
        pos_prev2: Option<Tag> = m.tag(m.around[0]),
        pos_next2: Option<Tag> = m.tag(m.around[3]),
        capitalised: bool = m.prepared.document.form(m.profile.head_word()).starts_with(char::is_uppercase),
        name_words: usize = m.wording.names.len(),
        numbers: usize = m.wording.numbers.len(),
        has_owner: bool = m.wording.owner.is_some(),
        descriptions: usize = m.wording.descriptions.len(),
        is_acronym: bool = m.wording.acronym.is_some(),
        is_demonym: bool = m.wording.homeland.is_some(),
        names_speaker: bool = m.wording.names.iter().any(|stem| sources.echoes.speakers.contains(&stem)),
        same_initials: usize = sources.echoes.initials[m.index].before + sources.echoes.initials[m.index].after,
        has_speaker: bool = m.profile.speaker.is_some(),
        has_copula: bool = m.words.child(m.wording.root, Relation::Cop).is_some(),
        has_preposition: bool = m.words.child(m.wording.root, Relation::Case).is_some(),
        governor_has_clause: bool = m.governor_has_clause(),
        governor_distance: Option<usize> = m.governor.map(|governor| governor.0.abs_diff(m.wording.root.0) as usize),
        words_to_sentence_end: usize = m.sentence.last.index().saturating_sub(m.profile.span.last.index()),
        last_dependent_inside: Option<Relation> = m.last_dependent_inside(),
        first_dependent_after: Option<Relation> = m.first_dependent_after(),
        subtree_words_before: usize = m.profile.span.first.index().saturating_sub(m.subtree().first.index()),
        subtree_words_after: usize = m.subtree().last.index().saturating_sub(m.profile.span.last.index()),
        is_constituent: Option<bool> = m.is_constituent(sources.phrases),
        is_whole_name: Option<bool> = m.is_whole_name(),
        longer_spans: usize = m.before().filter(|other| other.head == m.profile.head).count(),
        shorter_spans: usize = m.after().filter(|other| other.head == m.profile.head).count(),
        enclosing_mentions: usize = m.enclosing().count(),
        enclosing_type: Option<FineType> = m.enclosing().next().map(|other| other.fine_type),
        next_agreeing_pronoun: Option<usize> = m.next_agreeing_pronoun(),
        previous_agreeing_mention: Option<usize> = m.before().position(|other| other.agrees_with(m.profile)),
        same_texts_after: usize = sources.echoes.texts[m.index].after,
        same_cores_before: usize = sources.echoes.cores[m.index].before,
        same_cores_after: usize = sources.echoes.cores[m.index].after,
        previous_head_distance: Option<usize> = m.sentences_to(m.heads(sources).previous),
        next_head_distance: Option<usize> = m.sentences_to(m.heads(sources).next),
        previous_core_distance: Option<usize> = m.sentences_to(sources.echoes.cores[m.index].previous),
        next_core_distance: Option<usize> = m.sentences_to(sources.echoes.cores[m.index].next),
        previous_head_determiner: Option<Determiner> = m.determiner_of(m.heads(sources).previous),
        next_head_determiner: Option<Determiner> = m.determiner_of(m.heads(sources).next),
        previous_head_number: Option<bool> = m.shares_number(m.heads(sources).previous),
        next_head_number: Option<bool> = m.shares_number(m.heads(sources).next),
        next_head_new_words: Option<usize> = m.heads(sources).next.map(|next| m.words_added_by(next)),
        head_uses_before: usize = sources.echoes.uses_before(m.wording.stem, m.profile.span.first),
        head_uses: usize = sources.echoes.uses(m.wording.stem),
        new_words: usize = m.new_words(sources.echoes),
        lone_words: usize = m.wording.content.iter().filter(|&stem| sources.echoes.uses(stem) == 1).count(),
        name_uses: usize = m.wording.names.iter().map(|stem| sources.echoes.uses(stem)).max().unwrap_or(0),
        head_rate: f32 = rates[0],
        phrase_rate: f32 = rates[1],
        governor_rate: f32 = rates[2],
        previous_word_rate: f32 = rates[3],
        next_word_rate: f32 = rates[4],
        next_words_rate: f32 = rates[5],
        modifier_rate: f32 = rates[6],
        anaphoric_head_rate: f32 = rates[7],
        anaphoric_governor_rate: f32 = rates[8],
    }
}

/// The number of keys that [`Site::lexical_keys`] gives.
const LEXICAL: usize = 9;
/// The keys from here on count anaphors; those before, mentions of a chain.
pub(super) const FIRST_ANAPHORIC_KEY: usize = 7;

impl<'a> Site<'a> {
    pub fn new(prepared: &'a Prepared, index: usize) -> Self {
        let (profile, wording, words) = (&prepared.mentions[index], &prepared.wordings[index], &prepared.words);
        let [.., prev1, prev2, next1, next2] = profile.tagged_nodes(&prepared.document);
        let word = |node| if let Some(Node::Word(word)) = node { Some(word) } else { None };
        let (sentence, governor) = (prepared.document[profile.sentence].span, words.tree.parent(wording.root));
        Self {
            prepared,
            words,
            index,
            profile,
            wording,
            sentence,
            governor,
            around: [prev2, prev1, next1, next2].map(word),
        }
    }

    pub fn lexical_keys(&self) -> [Key; LEXICAL] {
        let Self { words, profile, wording, .. } = self;
        let [_, previous, next, after_next] = self.around.map(|word| word.map_or(Key::NONE, |word| words.form(word)));
        let governor = self.governor.map_or(Key::NONE, |word| words.stem(word)).with(profile.relation as u8);
        let fine_type = profile.fine_type as u8;
        let mut template = 0;
        [
            wording.stem,
            wording.up_to_head,
            governor.with(fine_type),
            previous.with(fine_type),
            next.with(fine_type),
            next.then(after_next).with(fine_type),
            wording.modifiers.iter().next().unwrap_or_default(),
            wording.head.with(wording.determiner as u8),
            governor.with(fine_type),
        ]
        .map(|key| {
            template += 1;
            key.with(template)
        })
    }

    pub fn rates(&self, known: Known) -> [f32; LEXICAL] {
        self.lexical_keys().map(|key| known.rate(key, PRIOR))
    }

    fn tag(&self, word: Option<WordId>) -> Option<Tag> {
        word.map(|word| self.words.tag(word))
    }

    fn words_after_head(&self) -> usize {
        self.profile.span.last.index().saturating_sub(self.profile.head_word().index())
    }

    fn subtree(&self) -> Span {
        self.words.tree.subtree(self.wording.root)
    }

    /// As in *it is hard to say* and *it seems that…*.
    fn governor_has_clause(&self) -> bool {
        let is_clause =
            |word| matches!(self.words.tree.relation(word), Relation::Csubj | Relation::Ccomp | Relation::Xcomp);
        self.governor.is_some_and(|governor| self.words.children(governor).any(is_clause))
    }

    fn dependents_after_head(&self) -> impl Iterator<Item = (WordId, Relation)> {
        let dependents = self.words.children(self.wording.root).filter(|&word| word > self.wording.root);
        dependents
            .map(|word| (word, self.words.tree.relation(word)))
            .filter(|(_, relation)| *relation != Relation::Punct)
    }

    fn last_dependent_inside(&self) -> Option<Relation> {
        Some(self.dependents_after_head().take_while(|(word, _)| *word <= self.profile.span.last).last()?.1)
    }

    fn first_dependent_after(&self) -> Option<Relation> {
        Some(self.dependents_after_head().find(|(word, _)| *word > self.profile.span.last)?.1)
    }

    fn is_constituent(&self, phrases: &Constituents) -> Option<bool> {
        phrases.covering(self.profile.span).map(|phrase| self.prepared.document[phrase].span == self.profile.span)
    }

    /// Whether the name that holds the head lies inside the mention.
    fn is_whole_name(&self) -> Option<bool> {
        let (names, head) = (&self.prepared.document.names, self.profile.head_word());
        let name = names[..names.partition_point(|name| name.span.first <= head)].last()?;
        name.span.contains(head).then(|| self.profile.span.covers(name.span))
    }

    fn before(&self) -> impl Iterator<Item = &'a Profile> + use<'a> {
        self.prepared.mentions[..self.index].iter().rev().take(NEIGHBOURHOOD)
    }

    fn after(&self) -> impl Iterator<Item = &'a Profile> + use<'a> {
        self.prepared.mentions[self.index + 1..].iter().take(NEIGHBOURHOOD)
    }

    fn enclosing(&self) -> impl Iterator<Item = &'a Profile> {
        self.before().filter(|other| other.head != self.profile.head && other.span.covers(self.profile.span))
    }

    fn next_agreeing_pronoun(&self) -> Option<usize> {
        let mut outside = self.after().filter(|other| other.span.first > self.profile.span.last);
        outside.position(|other| other.fine_type.is_third_person_pronoun() && other.agrees_with(self.profile))
    }

    fn heads(&self, sources: &Sources) -> Echo {
        sources.echoes.heads[self.index]
    }

    fn sentences_to(&self, other: Option<usize>) -> Option<usize> {
        other.map(|other| self.prepared.mentions[other].sentence.index().abs_diff(self.profile.sentence.index()))
    }

    fn determiner_of(&self, other: Option<usize>) -> Option<Determiner> {
        other.map(|other| self.prepared.wordings[other].determiner)
    }

    fn shares_number(&self, other: Option<usize>) -> Option<bool> {
        other.map(|other| self.prepared.wordings[other].head == self.wording.head)
    }

    fn words_added_by(&self, other: usize) -> usize {
        self.prepared.wordings[other].content.missing_from(&self.wording.content)
    }

    fn new_words(&self, echoes: &Echoes) -> usize {
        self.wording.content.iter().filter(|&stem| echoes.uses_before(stem, self.profile.span.first) == 0).count()
    }
}
