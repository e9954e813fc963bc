//! Which spellings are one person. The fullest names come first, and each shorter one looks for its bearers among them.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Cast, Form, Spelling, Text, Title};
use crate::lexicon::Key;
use crate::mention::{Gender, Profile, Relation, Role};

/// So many people with one word in their names are compared with a form. It keeps a list of references linear.
const MOST_NAMESAKES: usize = 24;
/// A bearer is taken for granted who is named so many times as often as all the others who may be meant.
const DOMINANCE: usize = 6;
/// What counts against two forms being one person: standing in one sentence, and standing against each other there.
const IN_ONE_SENTENCE: f32 = 1.0;
const OPPOSED: f32 = 4.0;

#[derive(Default)]
struct Person {
    forms: Vec<usize>,
    uses: usize,
}

struct People<'a> {
    forms: &'a [Form],
    people: FxHashMap<u32, Person>,
    /// By a word of a name, those who have it.
    namesakes: FxHashMap<Key, Vec<u32>>,
    meetings: FxHashMap<(usize, usize), f32>,
    /// The surnames that follow *Miss* somewhere.
    daughters: FxHashSet<Key>,
}

pub(super) fn group(cast: &mut Cast, text: Text) {
    let meetings = meetings(cast, text);
    let mut forms = std::mem::take(&mut cast.forms);
    let mut order: Vec<_> = (0..forms.len()).filter(|&form| forms[form].spelling.is_person).collect();
    order.sort_by_key(|&form| {
        let Form { spelling, uses, known, .. } = &forms[form];
        // A bare first name says more of who is meant than a title with a surname does.
        let is_first_name = spelling.title == Title::None && spelling.first_name.is_some();
        let fullness = (spelling.parts.len(), spelling.suffix.is_some());
        (known.is_none(), Reverse(fullness), !is_first_name, spelling.title, Reverse(uses.len()))
    });
    let misses = forms.iter().filter(|form| form.spelling.title == Title::Miss);
    let daughters = misses.filter_map(|form| Some(form.spelling.parts.last()?.key)).collect();
    let mut people =
        People { forms: &forms, people: FxHashMap::default(), namesakes: FxHashMap::default(), meetings, daughters };
    let mut found = Vec::new();
    for form in order {
        let mut bearers = forms[form].known.map_or_else(|| people.bearers(form), |row| [row].into_iter().collect());
        if bearers.is_empty() {
            bearers.push(cast.add_bearer());
        }
        if let [bearer] = bearers[..] {
            people.add(form, bearer);
        }
        found.push((form, bearers));
    }
    found.into_iter().for_each(|(form, bearers)| forms[form].bearers = bearers);
    cast.forms = forms;
}

/// By two forms, how much speaks against their being one person: a sentence seldom has two names for one.
fn meetings(cast: &Cast, Text { words, mentions, .. }: Text) -> FxHashMap<(usize, usize), f32> {
    const NEAREST: usize = 6;
    let people = cast.forms.iter().enumerate().filter(|(_, form)| form.spelling.is_person);
    let mut uses: Vec<_> = people.flat_map(|(number, form)| form.uses.iter().map(move |&at| (at, number))).collect();
    uses.sort_unstable();
    let governor = |mention: &Profile| words.tree.parent(mention.root_word());
    let are_opposed = |first: &Profile, second: &Profile| {
        let is_conjunct = second.relation == Relation::Conj && governor(second) == Some(first.root_word());
        // *Bush praised his father, George Bush*: an apposition has the place of its noun.
        let noun = governor(second).filter(|_| second.relation == Relation::Appos);
        let (role, verb) = noun.map_or((second.role, governor(second)), |noun| {
            (words.tree.relation(noun).into(), words.tree.parent(noun))
        });
        let is_argument = matches!(role, Role::Object | Role::IndirectObject | Role::Oblique);
        let is_owner = first.role == Role::Possessor
            && (second.span.covers(first.span) || noun.is_some() && governor(first) == noun)
            || second.role == Role::Possessor && first.span.covers(second.span);
        is_conjunct || is_owner || first.role == Role::Subject && is_argument && governor(first) == verb
    };
    let mut meetings = FxHashMap::default();
    for (place, &(at, form)) in uses.iter().enumerate() {
        let mention = &mentions[at as usize];
        for &(other_at, other_form) in uses[..place].iter().rev().take(NEAREST) {
            let other = &mentions[other_at as usize];
            if (other.sentence, other.quotation) == (mention.sentence, mention.quotation) && other.head != mention.head
            {
                let weight = if are_opposed(other, mention) { OPPOSED } else { IN_ONE_SENTENCE };
                *meetings.entry((form.min(other_form), form.max(other_form))).or_default() += weight;
            }
        }
    }
    meetings
}

impl People<'_> {
    fn add(&mut self, form: usize, bearer: u32) {
        let person = self.people.entry(bearer).or_default();
        person.forms.push(form);
        person.uses += self.forms[form].uses.len();
        for part in &self.forms[form].spelling.parts {
            for &key in [&part.key].into_iter().chain(part.full_names) {
                let namesakes = self.namesakes.entry(key).or_default();
                if namesakes.len() < MOST_NAMESAKES && !namesakes.contains(&bearer) {
                    namesakes.push(bearer);
                }
            }
        }
    }

    fn spellings(&self, bearer: u32) -> impl Iterator<Item = &Spelling> + Clone {
        self.people[&bearer].forms.iter().map(|&form| &self.forms[form].spelling)
    }

    /// Those who may be meant by a form.
    fn bearers(&self, form: usize) -> SmallVec<[u32; 2]> {
        let spelling = &self.forms[form].spelling;
        let Some(last) = spelling.parts.last() else { return SmallVec::new() };
        let namesakes = [&last.key].into_iter().chain(last.full_names).filter_map(|key| self.namesakes.get(key));
        let mut fits: SmallVec<[_; 4]> =
            namesakes.flatten().filter_map(|&bearer| Some((self.fit(form, bearer)?, bearer))).collect();
        fits.sort_unstable();
        fits.dedup();
        let best = fits.last().map(|&(fit, _)| fit);
        let mut bearers: SmallVec<_> = fits.iter().filter(|(fit, _)| Some(*fit) == best).map(|fit| fit.1).collect();
        let uses = |bearer: &u32| self.people[bearer].uses;
        let all: usize = bearers.iter().map(uses).sum();
        if let Some(&main) = bearers.iter().find(|bearer| uses(bearer) >= DOMINANCE * (all - uses(bearer))) {
            bearers.retain(|bearer| *bearer == main);
        }
        bearers
    }

    /// How well a form fits a person, if it does. Only those whom it fits best may be meant.
    fn fit(&self, form: usize, bearer: u32) -> Option<Fit> {
        let (ours, theirs) = (&self.forms[form].spelling, self.spellings(bearer));
        let is_titled_alike = ours.title != Title::None && theirs.clone().any(|other| other.title == ours.title);
        let is_wife = matches!(ours.title, Title::Mrs | Title::Rank(_)) && ours.gender == Gender::Female;
        let has_daughters = ours.parts.last().is_some_and(|last| self.daughters.contains(&last.key));
        let disagrees = |other: &Spelling| {
            let suffixes_differ = ours.suffix.is_some() && other.suffix.is_some() && ours.suffix != other.suffix;
            !ours.title.goes_with(other.title) || suffixes_differ || !gender(ours).compatible(gender(other))
        };
        let is_apart = |&other: &usize| self.are_apart(form, other);
        if theirs.clone().any(disagrees)
            || is_wife && has_daughters && !is_titled_alike
            || self.people[&bearer].forms.iter().any(is_apart)
        {
            return None;
        }
        let [word] = ours.parts[..] else {
            return theirs.into_iter().any(|other| is_within(ours, other)).then_some(Fit::Plain);
        };
        let has = |part: Option<&super::NamePart>| part.is_some_and(|part| part.key == word.key);
        let is_surname = theirs.clone().any(|other| has(other.parts.last()));
        let is_given = theirs.clone().any(|other| other.parts.iter().rev().skip(1).any(|part| has(Some(part))));
        let is_nickname = theirs.clone().any(|other| other.parts[0].is_nickname_with(&word));
        let goes_by_title = theirs.clone().any(|other| matches!(other.title, Title::Miss | Title::Mrs));
        let wants_surname = matches!(ours.title, Title::Mr | Title::Mrs | Title::Open) && !is_titled_alike;
        match ours.title {
            _ if word.is_initial => None,
            Title::None if is_given && ours.first_name.is_some() => Some(Fit::FirstName),
            Title::None if is_surname && goes_by_title && !is_given => Some(Fit::Unusual),
            Title::None if is_given || is_surname => Some(Fit::Plain),
            _ if is_surname => Some(Fit::Plain),
            _ if wants_surname => None,
            _ if is_given => Some(Fit::Unusual),
            _ => is_nickname.then_some(Fit::Nickname),
        }
    }

    fn are_apart(&self, form: usize, other: usize) -> bool {
        let (ours, theirs) = (&self.forms[form], &self.forms[other]);
        let meetings = self.meetings.get(&(form.min(other), form.max(other))).copied().unwrap_or_default();
        // *John Smith*, and only later *John Smith Jr.*, are father and son.
        let is_father = ours.spelling.parts.len() > 1
            && theirs.spelling.suffix.is_some()
            && !ours.spelling.suffix.is_some()
            && ours.uses[0] < theirs.uses[0];
        is_father || meetings >= 3.0 + 0.08 * ours.uses.len().min(theirs.uses.len()) as f32
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Nickname,
    /// A title before a first name, or the bare surname of a woman who has a title elsewhere.
    Unusual,
    Plain,
    FirstName,
}

/// By the title, else by the first name of a full name: a lone word may be a surname.
fn gender(spelling: &Spelling) -> Gender {
    spelling.gender.or(spelling.first_name.filter(|_| spelling.parts.len() > 1).unwrap_or_default())
}

/// Whether the parts of the shorter name come in the longer one, in their order.
fn is_within(shorter: &Spelling, longer: &Spelling) -> bool {
    let mut rest = longer.parts.iter();
    let Some((last, given)) = shorter.parts.split_last() else { return false };
    // *George W. Bush* is not *George H. W. Bush*.
    let middles_differ = given.len() > 1
        && longer.parts.len() > 2
        && given[0].resembles(&longer.parts[0])
        && !given[1].resembles(&longer.parts[1]);
    !middles_differ
        && given.iter().all(|part| rest.any(|other| part.resembles(other)))
        && rest.any(|other| other.key == last.key)
}
