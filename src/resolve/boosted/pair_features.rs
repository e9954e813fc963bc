//! The features of an anaphor and one candidate antecedent.

use super::cell::{Match, columns};
use super::echoes::Echoes;
use crate::document::WordId;
use crate::mention::{MentionType, Profile, Role};
use crate::resolve::Prepared;
use crate::resolve::view::{Key, Voice, Wording};
use crate::syntax::Relation;

/// The share of candidate pairs that are coreferent, roughly.
pub(super) const PRIOR: f32 = 0.05;
/// The number of keys that [`Pair::lexical_keys`] gives.
const LEXICAL: usize = 3;

/// One mention of a pair.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub index: usize,
    pub profile: &'a Profile,
    pub wording: &'a Wording,
    pub voice: &'a Voice,
    /// The stem of the word that it depends on.
    governor: Key,
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    prepared: &'a Prepared,
    pub ana: Side<'a>,
    pub ant: Side<'a>,
}

/// Counts of the candidates that are nearer to the anaphor than this one.
#[derive(Clone, Copy, Default)]
pub(super) struct Between {
    candidates: usize,
    agreeing: usize,
    agreeing_subjects: usize,
    same_head: usize,
    same_core: usize,
    same_fine_type: usize,
    same_class: usize,
    same_kind: usize,
}

/// How two mentions of one sentence meet in its tree.
#[derive(Clone, Copy)]
pub(super) struct Path {
    up: usize,
    down: usize,
    /// The relations by which the two branches hang from the word where they meet.
    anaphor_branch: Option<Relation>,
    antecedent_branch: Option<Relation>,
}

/// What is worked out for a pair before its features are written.
pub(super) struct Findings<'a> {
    pub between: Between,
    pub path: Option<Path>,
    pub rates: [f32; LEXICAL],
    pub sieve_joins: bool,
    pub echoes: &'a Echoes,
}

columns! {
    const PAIR, fn write_pair(pair: &Pair, ana: &Side, ant: &Side, found: &Findings) {
        sentence_distance: usize = ana.profile.sentence.index() - ant.profile.sentence.index(),
        word_distance: usize = ana.profile.span.first.index().saturating_sub(ant.profile.span.last.index()),
        paragraph_distance: Option<usize> = pair.paragraph_distance(),
        mention_distance: usize = found.between.candidates,
        agreeing_between: usize = found.between.agreeing,
        agreeing_subjects_between: usize = found.between.agreeing_subjects,
        same_heads_between: usize = found.between.same_head,
        same_cores_between: usize = found.between.same_core,
        same_types_between: usize = found.between.same_fine_type,
        same_classes_between: usize = found.between.same_class,

        exact_match: bool = ana.wording.text.matches(ant.wording.text),
        match_up_to_head: bool = ana.wording.up_to_head.matches(ant.wording.up_to_head),
        core_match: bool = ana.wording.core.matches(ant.wording.core),
        head_match: bool = ana.wording.head.matches(ant.wording.head),
        stem_match: bool = ana.wording.stem.matches(ant.wording.stem),
        fine_type_match: bool = ana.profile.fine_type == ant.profile.fine_type,
        head_in_antecedent: bool = ant.wording.content.contains(ana.wording.stem),
        head_in_anaphor: bool = ana.wording.content.contains(ant.wording.stem),
        shared_words: usize = ana.wording.content.shared_with(&ant.wording.content),
        words_added: usize = ana.wording.content.missing_from(&ant.wording.content),
        words_dropped: usize = ant.wording.content.missing_from(&ana.wording.content),
        modifiers_added: usize = ana.wording.modifiers.missing_from(&ant.wording.content),
        modifiers_dropped: usize = ant.wording.modifiers.missing_from(&ana.wording.content),
        shared_names: usize = ana.wording.names.shared_with(&ant.wording.names),
        names_added: usize = ana.wording.names.missing_from(&ant.wording.content),
        names_dropped: usize = ant.wording.names.missing_from(&ana.wording.content),
        numbers_added: usize = ana.wording.numbers.missing_from(&ant.wording.numbers),
        owners: Match = Match::of(ana.wording.owner, ant.wording.owner),
        acronym: bool = ana.wording.abbreviates(ant.wording),
        same_initials: bool = ana.wording.initials.matches(ant.wording.initials),
        common_opening: usize = ana.wording.common_opening(ant.wording),
        kinds: Match = Match::of(ana.wording.kind, ant.wording.kind),
        same_kinds_between: usize = found.between.same_kind,
        demonym: bool = ana.wording.is_demonym_of(ant.wording),
        describes: bool = pair.one_describes_other(),
        words_in_antecedent_sentence: usize = pair.words_in_antecedent_sentence(found.echoes),

        genders: Match = Match::of(ana.profile.gender, ant.profile.gender),
        numbers: Match = Match::of(ana.profile.number, ant.profile.number),
        animacies: Match = Match::of(ana.profile.animacy, ant.profile.animacy),
        persons: Match = Match::of(ana.profile.person, ant.profile.person),
        classes: Match = Match::of(ana.profile.class, ant.profile.class),
        name_types: Match = Match::of(ana.profile.ner, ant.profile.ner),
        agrees: bool = pair.agrees(),

        nested: bool = pair.prepared.nested(ana.index, ant.index),
        co_arguments: bool = pair.prepared.co_arguments(ana.index, ant.index),
        same_role: bool = ana.profile.role == ant.profile.role,
        same_governor: bool = ana.governor.matches(ant.governor),
        path_up: Option<usize> = found.path.map(|path| path.up),
        path_down: Option<usize> = found.path.map(|path| path.down),
        anaphor_branch: Option<Relation> = found.path.and_then(|path| path.anaphor_branch),
        antecedent_branch: Option<Relation> = found.path.and_then(|path| path.antecedent_branch),

        same_speaker: bool = ana.voice.speaker == ant.voice.speaker,
        addressees: Match = Match::of(ana.voice.addressee, ant.voice.addressee),
        participants: Match = Match::of(ana.voice.participant, ant.voice.participant),
        turn_distance: usize = ana.voice.turn.abs_diff(ant.voice.turn) as usize,
        quotations: Match = Match::of(ana.profile.quotation, ant.profile.quotation),
        names_speaker: bool = ana.names_participant_of(ant) || ant.names_participant_of(ana),
        says_quotation: bool = pair.one_says_the_other(),

        sieve_joins: bool = found.sieve_joins,
        heads_rate: f32 = found.rates[0],
        head_and_class_rate: f32 = found.rates[1],
        context_rate: f32 = found.rates[2],
    }
}

impl<'a> Side<'a> {
    #[inline]
    pub fn new(prepared: &'a Prepared, index: usize) -> Self {
        let wording = &prepared.wordings[index];
        let governor = prepared.words.tree.parent(wording.root).map_or(Key::NONE, |word| prepared.words.stem(word));
        Self { index, profile: &prepared.mentions[index], wording, voice: &prepared.voices[index], governor }
    }

    fn names_participant_of(&self, pronoun: &Self) -> bool {
        pronoun.voice.participant_name.shared_with(&self.wording.content) > 0
    }

    /// A pronoun's citation form, a name's kind, or the head's stem.
    fn lemma(&self) -> Key {
        match self.profile.kind {
            MentionType::Pronominal => Key::NONE.with(self.profile.fine_type as u8),
            MentionType::Proper => self.wording.kind.or(self.wording.stem).with(0),
            _ => self.wording.stem,
        }
    }
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn new(prepared: &'a Prepared, ana: Side<'a>, antecedent: usize) -> Self {
        Self { prepared, ana, ant: Side::new(prepared, antecedent) }
    }

    /// The keys whose rates of coreference say which words go together. Equal heads and two pronouns have none.
    pub fn lexical_keys(&self) -> Option<[Key; LEXICAL]> {
        let Self { ana, ant, .. } = self;
        let is_pronoun = |side: &Side| side.profile.kind == MentionType::Pronominal;
        let sort = |side: &Side| Key::NONE.with(side.profile.class as u8).with(side.profile.kind as u8);
        (ana.lemma() != ant.lemma() && !(is_pronoun(ana) && is_pronoun(ant))).then(|| {
            let typed = if is_pronoun(ana) { sort(ant).then(ana.governor) } else { sort(ant).then(ana.lemma()) };
            [
                ana.lemma().then(ant.lemma()).with(1),
                typed.with(ana.profile.fine_type as u8).with(2),
                ant.governor.with(ant.profile.relation as u8).with(ana.profile.fine_type as u8).with(3),
            ]
        })
    }

    pub fn path(&self) -> Option<Path> {
        if self.ana.profile.sentence != self.ant.profile.sentence {
            return None;
        }
        let words = &self.prepared.words;
        let (ours, theirs) = (self.ana.wording.root, self.ant.wording.root);
        let meets = |(up, word): (usize, WordId)| Some((up, words.ancestry(theirs).position(|other| other == word)?));
        let (up, down) = words.ancestry(ours).enumerate().find_map(meets)?;
        let branch = |root, steps: usize| Some(words.tree.relation(words.ancestry(root).nth(steps.checked_sub(1)?)?));
        Some(Path { up, down, anaphor_branch: branch(ours, up), antecedent_branch: branch(theirs, down) })
    }

    fn agrees(&self) -> bool {
        let (ours, theirs) = (self.ana.profile, self.ant.profile);
        ours.agrees_with(theirs) && ours.person.compatible(theirs.person)
    }

    fn paragraph_distance(&self) -> Option<usize> {
        let (ours, theirs) = (self.ana.voice.paragraph, self.ant.voice.paragraph);
        (ours > 0).then(|| ours.abs_diff(theirs) as usize)
    }

    fn one_describes_other(&self) -> bool {
        let (ours, theirs) = (self.ana.wording, self.ant.wording);
        theirs.descriptions.contains(ours.stem) || ours.descriptions.contains(theirs.stem)
    }

    fn one_says_the_other(&self) -> bool {
        let says = |speaker: &Side, quoted: &Side| self.prepared.quoted_speaker(quoted.index) == Some(speaker.index);
        says(&self.ant, &self.ana) || says(&self.ana, &self.ant)
    }

    /// The anaphor's words that last occurred in the antecedent's sentence, as in *the roses are red … the red roses*.
    fn words_in_antecedent_sentence(&self, echoes: &Echoes) -> usize {
        let sentence = self.prepared.document[self.ant.profile.sentence].span;
        let related = self.ana.wording.stem == self.ant.wording.stem;
        let end = self.ana.profile.span.first.min(WordId(sentence.last.0 + 1));
        let occurs = |&stem: &Key| echoes.last_use(stem, end).is_some_and(|word| sentence.contains(word));
        if related { self.ana.wording.content.iter().filter(occurs).count() } else { 0 }
    }
}

impl Between {
    /// Counts a candidate as lying between the anaphor and the next one.
    pub fn pass(&mut self, pair: &Pair) {
        let Pair { ana, ant, .. } = pair;
        let agrees = pair.agrees();
        self.candidates += 1;
        self.agreeing += usize::from(agrees);
        self.agreeing_subjects += usize::from(agrees && ant.profile.role == Role::Subject);
        self.same_head += usize::from(ana.wording.stem == ant.wording.stem);
        self.same_core += usize::from(ana.wording.core.matches(ant.wording.core));
        self.same_fine_type += usize::from(ana.profile.fine_type == ant.profile.fine_type);
        self.same_kind += usize::from(ana.wording.kind.matches(ant.wording.kind));
        self.same_class += usize::from(agrees && ana.profile.class == ant.profile.class);
    }
}
