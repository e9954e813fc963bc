//! A mention's tags and its place in the tree, and how two mentions of a sentence meet there.
//!
//! `deprel` and `pos_*` are the corpus's own labels. `relation` and `tag_*` are those mapped to one inventory, so that
//! a model can go from one corpus to another.

use std::borrow::Cow;

use super::Theme;
use crate::document::WordId;
use crate::features::feature::features;
use crate::features::prepared::{Pair, Site};
use crate::features::value::{Label, Value, Values};
use crate::features::view::SubjectLink;
use crate::mention::{FineType, Profile, Relation, Role, Shape, Tag};

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// The mention's relation to its governor
        "deprel", Dependencies, needs Dependencies: Label = Label::lower_case(m.deprel(m.document()));
        /// The tag of the head: XPOS, else UPOS
        "pos_head", Tags, needs Tags: Label = own_tag(m, 0, "unknown");
        /// The tag of the first word
        "pos_first", Tags, needs Tags: Label = own_tag(m, 1, "unknown");
        /// The tag of the last word
        "pos_last", Tags, needs Tags: Label = own_tag(m, 2, "unknown");
        /// The tag of the word before, or START outside the sentence
        "pos_prev1", Tags, needs Tags: Label = own_tag(m, 3, "START");
        /// The tag two words before, or START
        "pos_prev2", Tags, needs Tags: Label = own_tag(m, 4, "START");
        /// The tag of the word after, or END outside the sentence
        "pos_next1", Tags, needs Tags: Label = own_tag(m, 5, "END");
        /// The tag two words after, or END
        "pos_next2", Tags, needs Tags: Label = own_tag(m, 6, "END");

        /// The Penn tag of the head, or the nearest to its universal tag
        "tag_head", Syntax: Tag = m.tag;
        /// The Penn tag of the first word
        "tag_first", Syntax: Tag = m.words().tag(m.span.first);
        /// The Penn tag of the last word
        "tag_last", Syntax: Tag = m.words().tag(m.span.last);
        /// The Penn tag of the word before
        "tag_prev1", Syntax: Option<Tag> = tag(m, m.around()[1]);
        /// The Penn tag two words before
        "tag_prev2", Syntax: Option<Tag> = tag(m, m.around()[0]);
        /// The Penn tag of the word after
        "tag_next1", Syntax: Option<Tag> = tag(m, m.around()[2]);
        /// The Penn tag two words after
        "tag_next2", Syntax: Option<Tag> = tag(m, m.around()[3]);
        /// The Penn tag of its governor
        "tag_governor", Syntax: Option<Tag> = tag(m, m.wording().governor);
        /// The Penn tag of its sentence's last word
        "tag_sentence_end", Syntax: Tag = m.words().tag(m.sentence_span().last);
        /// The Penn tags of the two words above it, each after `<` or `>` for the side that it lies on
        "ancestry", Syntax: Ancestry = Ancestry(m);

        /// Its relation to its governor, in one inventory for all corpora
        "relation", Syntax: Relation = m.relation;
        /// Its grammatical role
        "role", Syntax: Role = m.role;
        /// Its governor's own relation
        "governor_relation", Syntax: Option<Relation> = m.wording().governor.map(|word| m.words().tree.relation(word));
        /// How many words away its governor is
        "governor_distance", Syntax: Option<usize> =
            m.wording().governor.map(|word| word.index().abs_diff(m.wording().root.index()));
        /// Its governor has a clause as subject or complement, as in "it is hard to say"
        "governor_has_clause", Syntax: bool = m.wording().governor.is_some_and(|word| has_clause(m, word));
        /// Its depth in the dependency tree, where the root has 1
        "depth", Syntax: usize = m.words().ancestry(m.wording().root).count();
        /// How its verb has a subject: its own, or understood from another verb
        "verb_subject", Syntax: SubjectLink = m.prepared.bindings()[m.index].link;
        /// It is a plain object pronoun, which cannot stand for the subject of its verb
        "disjoint", Syntax: bool = m.prepared.bindings()[m.index].is_disjoint;
        /// It stands in brackets
        "bracketed", Syntax: bool = is_bracketed(m);
        /// It has a copula
        "has_copula", Syntax: bool = m.words().child(m.wording().root, Relation::Cop).is_some();
        /// It has a preposition or a case marker
        "has_preposition", Syntax: bool = m.words().child(m.wording().root, Relation::Case).is_some();

        /// How its boundaries relate to the syntax
        "shape", Syntax: Shape = m.shape;
        /// The relation of the head's last dependent that follows it inside the mention
        "last_dependent_inside", Syntax: Option<Relation> =
            later_dependents(m).take_while(|(word, _)| *word <= m.span.last).last().map(|(_, relation)| relation);
        /// The relation of the head's first dependent after the mention
        "first_dependent_after", Syntax: Option<Relation> =
            later_dependents(m).find(|(word, _)| *word > m.span.last).map(|(_, relation)| relation);
        /// How many words of the head's subtree come before the mention
        "subtree_words_before", Syntax: usize =
            m.span.first.index().saturating_sub(m.words().tree.subtree(m.wording().root).first.index());
        /// How many words of the head's subtree come after the mention
        "subtree_words_after", Syntax: usize =
            m.words().tree.subtree(m.wording().root).last.index().saturating_sub(m.span.last.index());
        /// It is a phrase of the constituent tree, where there is one
        "is_constituent", Syntax: Option<bool> = m.prepared.phrases()[m.index].map(|phrase| phrase == m.span);
        /// It holds all of the name that its head is in, where there is one
        "is_whole_name", Syntax: Option<bool> = is_whole_name(m);
        /// The number of longer mentions with its head
        "longer_spans", Syntax: usize = m.before().filter(|other| other.head == m.head).count();
        /// The number of shorter mentions with its head
        "shorter_spans", Syntax: usize = m.after().filter(|other| other.head == m.head).count();
        /// It lies inside another mention
        "enclosed", Syntax: bool = m.before().any(|other| other.span.covers(m.span));
        /// The number of mentions with another head that it lies inside
        "enclosing_mentions", Syntax: usize = enclosing(m).count();
        /// The fine type of the innermost mention with another head that it lies inside
        "enclosing_type", Syntax: Option<FineType> = enclosing(m).next().map(|other| other.fine_type);
    },
    features! { pair of wordings |ana, ant, pair|
        /// The anaphor is in apposition to the antecedent
        "appositive", Syntax: bool = ana.governor == Some(ant.root) && pair.ana.role == Role::Apposition;
        /// Both depend on one word
        "same_governor", Syntax: bool = ana.governor.is_some() && ana.governor == ant.governor;
        /// Their governors have the same stem
        "governor_stem_match", Syntax: bool = ana.governor_stem.matches(ant.governor_stem);
    },
    features! { pair of bindings |ana, ant, pair|
        /// The antecedent is a part of the subject of the anaphor's verb, with another head
        "inside_subject", Syntax: bool = (ana.subjects.first().map(|&subject| pair.prepared.site(subject as usize)))
            .is_some_and(|subject| subject.span.covers(pair.ant.span) && subject.head != pair.ant.head);
        /// Whether the antecedent is the subject of the anaphor's verb: its own, or understood from another verb
        "subject_link", Syntax: SubjectLink =
            if ana.subjects.contains(&(pair.ant.index as u32)) { ana.link } else { SubjectLink::None };
    },
    features! { pair of profiles |ana, ant, pair|
        /// They are the subject and another argument of one word
        "co_arguments", Syntax: bool = pair.prepared.co_arguments(pair.ana.index, pair.ant.index);
        /// The grammatical roles are the same
        "same_role", Syntax: bool = ana.role == ant.role;
        /// Within a sentence, the steps from the anaphor up to the word where their branches meet
        "path_up", Syntax: Option<usize> = path(pair).map(|(up, _)| up);
        /// Within a sentence, the steps from the word where their branches meet down to the antecedent
        "path_down", Syntax: Option<usize> = path(pair).map(|(_, down)| down);
        /// Within a sentence, the relation by which the anaphor's branch hangs from the word where they meet
        "anaphor_branch", Syntax: Option<Relation> = path(pair).and_then(|(up, _)| branch(pair.ana, up));
        /// Within a sentence, the relation by which the antecedent's branch hangs from the word where they meet
        "antecedent_branch", Syntax: Option<Relation> = path(pair).and_then(|(_, down)| branch(pair.ant, down));
    },
];

/// The corpus's tag for one of [`Profile::tagged_nodes`].
fn own_tag<'a>(m: Site<'a>, slot: usize, outside: &'static str) -> Label<'a> {
    let tag = m.prepared.tagged()[m.index][slot].map_or(outside, |node| {
        let word = m.document().node(node);
        [word.xpos, word.upos].into_iter().find(|tag| !tag.is_empty()).map_or("unknown", |tag| &m.document()[tag])
    });
    Label(tag.into())
}

fn tag(m: Site, word: Option<WordId>) -> Option<Tag> {
    word.map(|word| m.words().tag(word))
}

fn has_clause(m: Site, word: WordId) -> bool {
    let mut relations = m.words().children(word).map(|child| m.words().tree.relation(child));
    relations.any(|relation| matches!(relation, Relation::Csubj | Relation::Ccomp | Relation::Xcomp))
}

fn later_dependents(m: Site) -> impl Iterator<Item = (WordId, Relation)> {
    let (words, root) = (m.words(), m.wording().root);
    let dependents = words.children(root).filter(move |&word| word > root);
    dependents.map(|word| (word, words.tree.relation(word))).filter(|(_, relation)| *relation != Relation::Punct)
}

fn is_bracketed(m: Site) -> bool {
    let before = (m.sentence_span().first.0..m.span.first.0).rev().take(30).map(|word| m.words().tag(WordId(word)));
    before.into_iter().find(|tag| matches!(tag, Tag::OpenBracket | Tag::CloseBracket)) == Some(Tag::OpenBracket)
}

fn is_whole_name(m: Site) -> Option<bool> {
    let (names, head) = (&m.document().names, m.head_word());
    let name = names[..names.partition_point(|name| name.span.first <= head)].last()?;
    name.span.contains(head).then(|| m.span.covers(name.span))
}

fn enclosing(m: Site<'_>) -> impl Iterator<Item = &Profile> {
    m.before().filter(move |other| other.head != m.head && other.span.covers(m.span))
}

/// The steps up from the anaphor and from the antecedent to the word where they meet.
#[inline]
fn path(Pair { prepared, ana, ant }: Pair) -> Option<(usize, usize)> {
    if ana.sentence != ant.sentence {
        return None;
    }
    let (words, theirs) = (&prepared.words, ant.wording().root);
    let meets = |(up, word): (usize, WordId)| Some((up, words.ancestry(theirs).position(|other| other == word)?));
    words.ancestry(ana.wording().root).enumerate().find_map(meets)
}

fn branch(m: Site, steps: usize) -> Option<Relation> {
    Some(m.words().tree.relation(m.words().ancestry(m.wording().root).nth(steps.checked_sub(1)?)?))
}

struct Ancestry<'a>(Site<'a>);

impl Ancestry<'_> {
    /// The tags of the two words above the mention, each with whether it lies to the left of the one below.
    fn steps(&self) -> impl Iterator<Item = (bool, Tag)> {
        let line = || self.0.words().ancestry(self.0.wording().root);
        line().zip(line().skip(1)).take(2).map(|(below, above)| (above < below, self.0.words().tag(above)))
    }
}

impl<'a> Value<'a> for Ancestry<'a> {
    const VALUES: Values = Values::Labels;

    fn code(self) -> u32 {
        self.steps().fold(1, |code, (leftward, tag)| code << 9 | u32::from(leftward) << 8 | tag as u32)
    }

    fn spell(self) -> Cow<'a, str> {
        let step = |path: String, (leftward, tag): (bool, Tag)| path + if leftward { "<" } else { ">" } + tag.name();
        self.steps().fold("head".to_owned(), step).into()
    }
}
