//! The traits of names. All uses of a name in a document pool their evidence, so that *Okafor* is a
//! woman after *Ms. Okafor*, and *Alba* a place after *Alba is a village*.

use rustc_hash::FxHashMap;

use super::nouns;
use crate::document::{Span, WordId};
use crate::lexicon::{Animacy, Gender, Lexicon, Number, SemanticClass, Traits, lists};
use crate::mention::NameType;
use crate::mention::view::View;
use crate::syntax::{Relation, Tag};

/// How much a clue counts.
const WEAK: u32 = 1;
const FAIR: u32 = 2;
const STRONG: u32 = 4;
const DECISIVE: u32 = 8;

/// No name is longer; the limit keeps a text in capitals linear.
const LONGEST_NAME: usize = 8;

/// Weighted votes on what a name stands for.
#[derive(Clone, Copy, Default)]
struct Evidence {
    classes: [u32; SemanticClass::ALL.len()],
    male: u32,
    female: u32,
}

impl Evidence {
    fn vote(&mut self, traits: Traits, weight: u32) {
        match traits.class {
            SemanticClass::Unknown if traits.animacy != Animacy::Inanimate => {}
            class => self.classes[class as usize] += weight,
        }
        self.vote_gender(traits.gender, weight);
    }

    fn vote_gender(&mut self, gender: Gender, weight: u32) {
        match gender {
            Gender::Male => self.male += weight,
            Gender::Female => self.female += weight,
            _ => {}
        }
    }

    fn add(&mut self, other: &Self) {
        self.classes.iter_mut().zip(other.classes).for_each(|(votes, more)| *votes += more);
        self.male += other.male;
        self.female += other.female;
    }

    fn verdict(&self) -> Traits {
        let person = self.classes[SemanticClass::Person as usize];
        let thing = self.classes.iter().sum::<u32>() - person;
        if person >= FAIR && 2 * person > 3 * thing {
            return Traits::person(self.gender());
        }
        if thing < FAIR || 2 * thing <= 3 * person {
            return Traits::default();
        }
        let things = SemanticClass::ALL.iter().filter(|&&class| class != SemanticClass::Person);
        match things.max_by_key(|&&class| self.classes[class as usize]) {
            None | Some(SemanticClass::Unknown) => Traits::of_class(SemanticClass::Abstract),
            Some(&class) => Traits::of_class(class),
        }
    }

    fn gender(&self) -> Gender {
        match (self.male, self.female) {
            (male, female) if male > 3 * female => Gender::Male,
            (male, female) if female > 3 * male => Gender::Female,
            _ => Gender::Unknown,
        }
    }
}

/// One use of a name.
#[derive(Clone, Copy)]
struct Use {
    /// The name without its title.
    span: Span,
    title: Option<Traits>,
}

pub(super) struct Names<'a> {
    view: &'a View<'a>,
    lexicon: &'a Lexicon,
    pooled: FxHashMap<String, Evidence>,
}

impl<'a> Names<'a> {
    pub fn new(view: &'a View, lexicon: &'a Lexicon) -> Self {
        let mut names = Self { view, lexicon, pooled: FxHashMap::default() };
        if view.english {
            names.pool();
        }
        names
    }

    fn pool(&mut self) {
        let view = self.view;
        let ends_name = |&word: &WordId| {
            view.tag(word).is_proper() && !view.next(word).is_some_and(|next| self.are_joined(word, next))
        };
        let uses: Vec<_> = view.words().filter(ends_name).map(|last| self.use_ending(last, WordId(0))).collect();
        let mut pooled: FxHashMap<String, Evidence> = FxHashMap::default();
        for &name in &uses {
            let evidence = pooled.entry(view.phrase(name.span)).or_insert_with(|| self.spelling(name.span));
            self.add_context(name, evidence);
        }
        // A person's full name speaks for the first name and the surname alone.
        let mut parts: FxHashMap<&str, Evidence> = FxHashMap::default();
        for (name, evidence) in &pooled {
            let traits = evidence.verdict();
            if let (Some((first, _)), Some((_, last))) = (name.split_once(' '), name.rsplit_once(' '))
                && traits.class == SemanticClass::Person
            {
                parts.entry(first).or_default().vote(traits, STRONG);
                parts.entry(last).or_default().vote(traits, DECISIVE);
            }
        }
        self.pooled = pooled.clone();
        for (part, more) in parts {
            if let Some(evidence) = self.pooled.get_mut(part) {
                // What the surname says as a first name ("Kelly") no longer counts.
                if more.classes[SemanticClass::Person as usize] >= DECISIVE && evidence.male + evidence.female <= STRONG
                {
                    (evidence.male, evidence.female) = (0, 0);
                }
                evidence.add(&more);
            }
        }
    }

    fn are_joined(&self, left: WordId, right: WordId) -> bool {
        let view = self.view;
        let is_part = |word: WordId| {
            view.tag(word).is_proper()
                || view.tag(word) == Tag::Hyphen && view.next(word).is_some_and(|next| view.tag(next).is_proper())
        };
        match (view.name(left), view.name(right)) {
            (Some((_, one)), Some((_, other))) if one != other => false,
            (Some((NameType::Person, _)), Some(_)) => view.tag(right) != Tag::Pos && view.tag(left) != Tag::Cc,
            _ => is_part(left) && is_part(right),
        }
    }

    /// The name that ends in a word and starts no earlier than `limit`.
    fn use_ending(&self, last: WordId, limit: WordId) -> Use {
        let mut span = Span { first: last, last };
        let names_a_thing =
            lists().name_word(self.view.lower(last)).is_some_and(|word| word.class != SemanticClass::Person);
        for word in self.view.preceding(last).take(LONGEST_NAME).take_while(|&word| word >= limit) {
            if let Some(title) = self.title(word, names_a_thing) {
                return Use { span, title: Some(title) };
            }
            if !self.are_joined(word, span.first) {
                break;
            }
            span.first = word;
        }
        Use { span, title: None }
    }

    /// *Mrs. Hill* is a person, but *King Street* is not.
    fn title(&self, word: WordId, before_a_thing: bool) -> Option<Traits> {
        let view = self.view;
        let word = if view.lower(word) == "." { view.previous(word)? } else { word };
        let is_person = |traits: &Traits| traits.class == SemanticClass::Person;
        let lower = view.lower(word);
        let is_noun = view.tag(word).is_noun()
            && !before_a_thing
            && lists()
                .first_name(lower)
                .is_none_or(|_| lists().noun(lower).is_some_and(|noun| noun.traits.gender != Gender::Unknown));
        let noun = || lists().noun(lower).filter(|_| is_noun).map(|noun| noun.traits);
        lists().name_word(lower).filter(|_| view.is_capitalised(word)).or_else(noun).filter(is_person)
    }

    /// What the words of the name say.
    fn spelling(&self, name: Span) -> Evidence {
        let view = self.view;
        let mut evidence = Evidence::default();
        let (first, last) = (view.lower(name.first), view.lower(name.last));
        let is_one_word = name.first == name.last;
        let is_thing = |traits: &Traits| traits.class != SemanticClass::Person;
        let mut clue = |traits: Option<Traits>, weight| traits.map(|traits| evidence.vote(traits, weight)).is_some();

        let is_known = clue(lists().name(&view.phrase(name)), STRONG);
        let first_name = lists().first_name(first);
        let marker = lists().name_word(last).filter(is_thing);
        if is_one_word {
            clue(marker, STRONG);
            clue(first_name, if is_known || marker.is_some() { FAIR } else { STRONG });
        } else if !is_known {
            let could_be_surname = first_name.is_some()
                && matches!(last, "hill" | "hall" | "park" | "lane" | "church" | "day" | "may" | "house" | "law");
            let opener =
                lists().name_word(first).filter(|word| word.class == SemanticClass::Place && first_name.is_none());
            if !clue(marker.filter(|_| !could_be_surname).or(opener), DECISIVE) {
                clue(first_name, STRONG);
                clue(lists().name(last), WEAK);
            }
        }
        if !is_known && first_name.is_none() && marker.is_none() {
            let noun = nouns::look_up(last, view.tag(name.last).is_plural()).map(|noun| noun.traits);
            clue(noun, FAIR);
            let is_acronym =
                is_one_word && last.len() > 1 && !view.document.form(name.last).contains(char::is_lowercase);
            clue(Some(Traits::of_class(SemanticClass::Organisation)).filter(|_| is_acronym && noun.is_none()), FAIR);
        }
        evidence
    }

    /// What the words around one use say.
    fn add_context(&self, name: Use, evidence: &mut Evidence) {
        let view = self.view;
        let Span { first, last } = name.span;
        if let Some(title) = name.title {
            evidence.vote(title, if title.gender == Gender::Unknown { STRONG } else { DECISIVE });
        }
        match view.name(last) {
            Some((NameType::Other, _)) => evidence.vote(Traits::of_class(SemanticClass::Abstract), FAIR),
            Some((NameType::Organisation, _)) => evidence.vote(Traits::of_class(SemanticClass::Organisation), WEAK),
            Some((kind, _)) => evidence.vote(Traits::of_class(kind.class()), FAIR),
            None => {}
        }
        let stands_alone = !view.next(last).is_some_and(|next| view.tag(next).is_noun() || view.tag(next) == Tag::Pos);
        match view.before(first) {
            "in" | "at" | "near" | "throughout" if stands_alone => {
                evidence.vote(Traits::of_class(SemanticClass::Place), FAIR)
            }
            "the" if stands_alone && nouns::look_up(view.lower(last), true).is_none() => {
                evidence.vote(Traits::of_class(SemanticClass::Abstract), WEAK);
            }
            _ => {}
        }
        if matches!(
            view.after(last),
            "said" | "says" | "told" | "asked" | "replied" | "wrote" | "who" | "married" | "died"
        ) {
            evidence.vote(Traits::of_class(SemanticClass::Person), WEAK);
        }
        let root = name
            .span
            .words()
            .find(|&word| view.dependencies.parent(word).is_none_or(|above| !name.span.contains(above)));
        if let Some(noun) = root.and_then(|root| self.description(root)) {
            let traits = nouns::of_word(view, Span { first: noun, last: noun }, noun);
            let is_telling =
                matches!(traits.class, SemanticClass::Person | SemanticClass::Place | SemanticClass::Organisation);
            evidence.vote(traits, if is_telling { DECISIVE } else { FAIR });
        }
    }

    /// The common noun that an apposition or a copula equates with the name.
    fn description(&self, root: WordId) -> Option<WordId> {
        let view = self.view;
        let above = view.dependencies.parent(root).filter(|&above| match view.relation(root) {
            Relation::Nsubj => view.is_predicate(above),
            relation => relation == Relation::Appos,
        });
        above.into_iter().chain(view.child(root, Relation::Appos)).find(|&noun| view.tag(noun) == Tag::Nn)
    }

    /// The traits of a mention whose head is part of a name.
    pub fn traits(&self, mention: Span, head: WordId) -> Traits {
        let view = self.view;
        let mut last = head;
        for next in view.following(head).take(LONGEST_NAME).take_while(|&next| mention.contains(next)) {
            if !self.are_joined(last, next) {
                break;
            }
            last = next;
        }
        let name = self.use_ending(last, mention.first);
        let own = self.judge(name, head);
        self.user_entry(name).map_or(own, |entry| nouns::overlay(entry, own))
    }

    fn judge(&self, name: Use, head: WordId) -> Traits {
        let view = self.view;
        let text = view.phrase(name.span);
        let is_demonym = lists().place_of_demonym(view.lower(head)).is_some() && lists().first_name(&text).is_none();
        if is_demonym && name.title.is_none() && (name.span.first == head || view.tag(head).is_plural()) {
            return nouns::of_demonym(view, head);
        }
        let pooled = self.pooled.get(&text).copied().unwrap_or_else(|| {
            let mut evidence = self.spelling(name.span);
            self.add_context(name, &mut evidence);
            evidence
        });
        let mut traits = match (name.title, pooled.verdict()) {
            (Some(title), _) if title.gender != Gender::Unknown => title,
            (_, verdict) => verdict,
        };
        let is_plural = view.tag(head) == Tag::Nnps || view.tag(head) == Tag::Nns;
        traits.number = match traits.class {
            SemanticClass::Organisation => Number::Unknown,
            SemanticClass::Person if is_plural => Number::Plural,
            // "The United States" is "it", and "the Alps" are "they".
            _ if is_plural => Number::Unknown,
            _ => Number::Singular,
        };
        traits
    }

    fn user_entry(&self, name: Use) -> Option<Traits> {
        let (view, lexicon) = (self.view, self.lexicon);
        if lexicon.has_no_entries() {
            return None;
        }
        let (first, last) = (view.lower(name.span.first), view.lower(name.span.last));
        let is_one_word = name.span.first == name.span.last;
        let has_gendered_title = name.title.is_some_and(|title| title.gender != Gender::Unknown);
        let by_first_name = || lexicon.entry_starting(first).filter(|entry| entry.class == SemanticClass::Person);
        let by_last_word = || lexicon.entry_ending(last).filter(|_| is_one_word || lists().first_name(first).is_none());
        lexicon
            .entry(&view.phrase(name.span))
            .or_else(by_first_name)
            .or_else(by_last_word)
            .filter(|_| !has_gendered_title)
    }

    /// Reads labels such as `Paula`, `Paula_Zahn`, `PaulaZahn` and `Mrs. Zahn`.
    pub fn gender_of_speaker(&self, label: &str) -> Gender {
        let label = label.trim_start_matches(|c: char| !c.is_alphabetic());
        let pairs = label.char_indices().skip(1).zip(label.chars());
        let mut ends =
            pairs.filter(|&((_, c), before)| !c.is_alphabetic() || c.is_uppercase() && before.is_lowercase());
        let first = label[..ends.next().map_or(label.len(), |((end, _), _)| end)].to_lowercase();
        let traits = (self.lexicon.entry_starting(&first)).or(lists().name_word(&first)).or(lists().first_name(&first));
        traits.filter(|traits| traits.class == SemanticClass::Person).map_or(Gender::Unknown, |traits| traits.gender)
    }
}
