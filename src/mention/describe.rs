//! From an extent to its profile.

use rustc_hash::FxHashMap;

use super::agreement::Agreement;
use super::pronouns::{Pronoun, is_pronoun};
use super::view::View;
use super::{FineType, MentionType, NameType, Person, Profile, Role, Shape, SpeakerId, Usage, usage};
use crate::document::{EmptyNodeId, Extent, Node, Span, WordId};
use crate::lexicon::{Lexicon, Traits, lists};
use crate::syntax::{Heads, Relation, Tag, feature};

/// Describes the mentions of one document.
pub(super) struct Describer<'a> {
    view: &'a View<'a>,
    heads: Heads<'a>,
    agreement: Agreement<'a>,
    speakers: FxHashMap<&'a str, SpeakerId>,
}

impl<'a> Describer<'a> {
    pub fn new(view: &'a View, lexicon: &'a Lexicon) -> Self {
        let (heads, agreement) = (Heads::new(view.document), Agreement::new(view, lexicon));
        Self { view, heads, agreement, speakers: FxHashMap::default() }
    }

    /// Everything but what depends on other mentions. `None` for an extent that covers nothing.
    pub fn profile(&mut self, extent: Extent, shape: Shape) -> Option<Profile> {
        let (view, document) = (self.view, self.view.document);
        let (head, root) = self.heads.with_root(&extent)?;
        let (span, sentence, tag) = match head {
            Node::Word(word) => extent.hull().map(|hull| (hull, document.sentence_of(hull.first), view.tag(word)))?,
            Node::Empty(node) => (self.beside(node), document[node].sentence, Tag::of(document, head)),
        };
        let relation = Relation::parse(Relation::label(document, root));
        let mut profile = Profile {
            extent,
            span,
            head,
            root,
            sentence,
            gold: None,
            entity: None,
            kind: MentionType::Other,
            fine_type: FineType::Other,
            gender: Default::default(),
            number: Default::default(),
            animacy: Default::default(),
            person: Person::Third,
            ner: NameType::None,
            class: Default::default(),
            tag,
            relation,
            role: Role::from(relation),
            usage: Usage::Referring,
            shape,
            speaker: self.speaker(span.first),
            quotation: None,
            first_in_sentence: false,
            possessive: false,
            reflexive: false,
            modifiers: Default::default(),
        };
        let traits = match head {
            Node::Word(word) => self.describe_words(&mut profile, word),
            Node::Empty(node) => self.describe_zero(&mut profile, node),
        };
        Traits { gender: profile.gender, number: profile.number, animacy: profile.animacy, class: profile.class } =
            traits;
        if matches!(head, Node::Word(_)) {
            profile.usage = usage::of(view, &profile);
        }
        Some(profile)
    }

    fn beside(&self, node: EmptyNodeId) -> Span {
        let node = &self.view.document[node];
        let sentence = self.view.document[node.sentence].span;
        let word = WordId(node.words_before.saturating_sub(1)).clamp(sentence.first, sentence.last);
        Span { first: word, last: word }
    }

    fn speaker(&mut self, word: WordId) -> Option<SpeakerId> {
        let document = self.view.document;
        let name = Some(&document[document[word].speaker]).filter(|name| !name.is_empty())?;
        let next = SpeakerId(self.speakers.len() as u32);
        Some(*self.speakers.entry(name).or_insert(next))
    }

    /// A dropped subject has the person and number of its verb.
    fn describe_zero(&self, profile: &mut Profile, node: EmptyNodeId) -> Traits {
        let document = self.view.document;
        let word = &document[node].word;
        let governor = document[word.deps].split(':').next().and_then(|id| id.parse::<usize>().ok()?.checked_sub(1));
        let verb = governor.and_then(|index| document[profile.sentence].span.words().nth(index));
        let finite = verb.filter(|_| profile.role == Role::Subject).and_then(|verb| {
            let helpers = self.view.dependencies.children(verb).iter().copied();
            let helpers = helpers.filter(|&child| matches!(self.view.relation(child), Relation::Aux | Relation::Cop));
            std::iter::once(verb)
                .chain(helpers)
                .find(|&verb| feature(&document[document[verb].feats], "Person").is_some())
        });
        let features = finite.filter(|_| word.feats.is_empty()).map_or(word.feats, |verb| document[verb].feats);
        let pronoun = Pronoun::from_morphology(&document[features], Tag::Prp);
        (profile.kind, profile.fine_type, profile.person) = (MentionType::Pronominal, FineType::Zero, pronoun.person);
        pronoun.traits
    }

    fn describe_words(&self, profile: &mut Profile, head: WordId) -> Traits {
        let (view, document) = (self.view, self.view.document);
        let span = profile.span;
        let root = if let Node::Word(root) = profile.root { root } else { head };
        if view.is_predicate(root) && !profile.tag.is_verb() {
            profile.role = Role::Predicate;
        }
        profile.possessive = matches!(profile.tag, Tag::PrpPoss | Tag::WpPoss) || view.tag(span.last) == Tag::Pos;
        let is_coordination = view.following(head).take(2).any(|word| word < span.last && view.tag(word) == Tag::Cc);
        if is_pronoun(document, &profile.extent, profile.head) && !is_coordination {
            return self.describe_pronoun(profile, head);
        }

        let name = view.name(head).or(view.name(root));
        profile.ner = name.map_or(NameType::None, |(kind, _)| kind);
        profile.kind = self.kind(profile, name);
        profile.fine_type = match profile.kind {
            MentionType::Proper => FineType::Proper,
            MentionType::Nominal if self.is_definite(profile, root) => FineType::Definite,
            MentionType::Nominal => FineType::Indefinite,
            _ => FineType::Other,
        };
        let is_content =
            |tag: Tag| tag.is_noun() || tag.is_adjective() || matches!(tag, Tag::Cd | Tag::Vbg | Tag::Vbn | Tag::Fw);
        profile.modifiers =
            profile.extent.words().take_while(|&word| word < head).filter(|&word| is_content(view.tag(word))).collect();
        if is_coordination && profile.tag == Tag::Prp {
            profile.person = Pronoun::english(view.lower(head)).map_or(Person::Third, |pronoun| pronoun.person);
        }
        self.agreement.of(profile)
    }

    fn describe_pronoun(&self, profile: &mut Profile, head: WordId) -> Traits {
        let (view, document) = (self.view, self.view.document);
        let (word, features) = (view.lower(head), &document[document[head].feats]);
        let listed = Pronoun::english(word).filter(|_| view.english);
        let mut pronoun = listed.unwrap_or_else(|| Pronoun::from_morphology(features, profile.tag));
        (profile.kind, profile.fine_type, profile.person) =
            (MentionType::Pronominal, pronoun.fine_type, pronoun.person);
        profile.reflexive =
            word.ends_with("self") || word.ends_with("selves") || feature(features, "Reflex") == Some("Yes");
        if pronoun.fine_type == FineType::I && profile.speaker.is_some() {
            pronoun.traits.gender =
                pronoun.traits.gender.or(self.agreement.of_speaker(&document[document[head].speaker]));
        }
        pronoun.traits
    }

    fn kind(&self, profile: &Profile, name: Option<(NameType, Span)>) -> MentionType {
        let (view, head, tag) = (self.view, profile.head_word(), profile.tag);
        let is_named = name.is_some_and(|(kind, _)| !matches!(kind, NameType::Time | NameType::Quantity));
        let is_demonym = view.english && tag.is_adjective() && lists().place_of_demonym(view.lower(head)).is_some();
        if tag.is_proper() || (is_named || is_demonym || tag == Tag::Fw) && view.is_capitalised(head) {
            MentionType::Proper
        } else if tag.is_noun()
            || tag.is_adjective()
            || matches!(tag, Tag::Cd | Tag::Dt | Tag::Prp | Tag::Fw | Tag::Currency | Tag::Add | Tag::Sym)
        {
            MentionType::Nominal
        } else {
            MentionType::Other
        }
    }

    fn is_definite(&self, profile: &Profile, root: WordId) -> bool {
        let (view, document) = (self.view, self.view.document);
        let head = profile.head_word();
        let marks_definite = |word: WordId| {
            let features = &document[document[word].feats];
            matches!(view.tag(word), Tag::PrpPoss | Tag::WpPoss)
                || view.tag(word) == Tag::Pos && word < head
                || view.english && matches!(view.lower(word), "the" | "this" | "that" | "these" | "those")
                || feature(features, "Definite") == Some("Def")
                || view.tag(word) == Tag::Dt && feature(features, "PronType") == Some("Dem")
        };
        !matches!(view.lower(profile.span.first), "a" | "an" if view.english)
            && profile.extent.words().take_while(|&word| word <= head.max(root)).any(marks_definite)
    }
}
