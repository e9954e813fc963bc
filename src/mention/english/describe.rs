//! The type and the agreement of an English mention.

use super::agreement::Agreement;
use super::usage;
use crate::document::{EmptyNodeId, Node, Span, WordId};
use crate::lexicon::{Lexicon, Traits, lists};
use crate::mention::pronouns::{Pronoun, is_pronoun};
use crate::mention::view::View;
use crate::mention::{FineType, MentionType, NameType, Person, Profile, Role};
use crate::syntax::{Relation, Tag, feature, governor_of_empty};

/// Describes the mentions of one document.
pub(super) struct Describer<'a> {
    view: &'a View<'a>,
    agreement: Agreement<'a>,
}

impl<'a> Describer<'a> {
    pub fn new(view: &'a View, lexicon: &'a Lexicon) -> Self {
        Self { view, agreement: Agreement::new(view, lexicon) }
    }

    pub fn describe(&self, profile: &mut Profile) {
        let traits = match profile.head {
            Node::Word(word) => self.describe_words(profile, word),
            Node::Empty(node) => self.describe_zero(profile, node),
        };
        profile.set_traits(traits);
        if matches!(profile.head, Node::Word(_)) {
            profile.usage = usage::of(self.view, profile);
        }
    }

    /// A dropped subject has the person and number of its verb.
    fn describe_zero(&self, profile: &mut Profile, node: EmptyNodeId) -> Traits {
        let document = self.view.document;
        let word = &document[node].word;
        let verb = governor_of_empty(document, node);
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
        let root = profile.root_word();
        let is_coordination = view.following(head).take(2).any(|word| word < span.last && view.tag(word) == Tag::Cc);
        if is_pronoun(document, &profile.extent, profile.head) && !is_coordination && !view.tag(head).is_proper() {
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
        let listed = Pronoun::english(word);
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
        let is_demonym = tag.is_adjective() && lists().place_of_demonym(view.lower(head)).is_some();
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
                || matches!(view.lower(word), "the" | "this" | "that" | "these" | "those")
                || feature(features, "Definite") == Some("Def")
                || view.tag(word) == Tag::Dt && feature(features, "PronType") == Some("Dem")
        };
        !matches!(view.lower(profile.span.first), "a" | "an")
            && profile.extent.words().take_while(|&word| word <= head.max(root)).any(marks_definite)
    }
}
