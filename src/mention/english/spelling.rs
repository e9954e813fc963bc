//! English names, taken apart into title, given names, surname and suffix, or into their content words.

use rustc_hash::FxHashSet;

use crate::document::{Document, Span, WordId};
use crate::lexicon::{Gender, Key, SemanticClass, is_listed, lists};
use crate::mention::cast::{NamePart, Spelling, Title};
use crate::mention::{MentionType, NameType, Number, Profile, Shape};
use crate::syntax::{Relation, Tag, Words};

/// No name has more words on one side of its head.
const LONGEST: usize = 10;
const PARTICLES: &str = "de da di del della du des la le van von der den ter bin ibn al el";
const RANKS: &str =
    "captain capt colonel col general gen major maj lieutenant lt sergeant sgt corporal admiral sir lord lady";
/// What a tagger takes for a name where it opens a sentence or a form of address.
const EPITHETS: &str = "dear dearest poor old young little good sweet darling oh o hi hello hey thanks here tis first";
const LEGAL_FORMS: &str = "inc incorporated ltd limited llc plc corp corporation co gmbh ag sa";
const KINDS: &str = "
    airlines airways associates bank enterprises entertainment foods group holdings industries laboratories labs motors
    pictures records services studios systems technologies";
const QUALIFIERS: &str = "new north south east west northern southern eastern western upper lower";
const SUFFIXES: &str = "jr sr junior senior ii iii iv vi vii viii ix xi xii xiii xiv xv xvi";

struct Reader<'a> {
    document: &'a Document,
    words: &'a Words,
}

pub(super) fn of_all(document: &Document, words: &Words, mentions: &[Profile]) -> Vec<Option<Spelling>> {
    let reader = Reader { document, words };
    let runs: Vec<_> = mentions.iter().map(|mention| reader.run(mention)).collect();
    let person = |(mention, run): (&Profile, &Option<Span>)| reader.person(mention, (*run)?);
    let mut spellings: Vec<_> = mentions.iter().zip(&runs).map(person).collect();
    // *Cook* and *Hall* are people where the text has *Mr. Cook* and *Anna Hall*.
    let fuller = spellings.iter().flatten().filter(|name| name.parts.len() > 1 || name.title != Title::None);
    let personal: FxHashSet<_> = fuller.flat_map(|name| &name.parts).map(|part| part.key).collect();
    let things = mentions.iter().zip(&runs).zip(&spellings).filter(|(_, person)| person.is_none());
    let firms = things.filter_map(|((_, run), _)| run.filter(|&run| reader.is_firm(run)));
    let firms: FxHashSet<_> = firms.map(|run| words.form(run.first)).collect();
    for ((spelling, mention), run) in spellings.iter_mut().zip(mentions).zip(runs) {
        // A tagger takes *Small* or *Bunting* for a common word.
        let head = Span { first: mention.head_word(), last: mention.head_word() };
        let is_missed = mention.span.first == head.first
            && mention.kind == MentionType::Nominal
            && reader.is_capitalised(head.first)
            && personal.contains(&words.form(head.first));
        let Some(run) = run.or(is_missed.then_some(head)) else { continue };
        let is_bare_word = run.first == run.last && !reader.has_article(mention, run);
        let may_be_person = !matches!(mention.class, SemanticClass::Place | SemanticClass::Time);
        if is_bare_word
            && personal.contains(&words.form(run.first))
            && (may_be_person || is_missed || reader.acts(mention))
        {
            *spelling = Some(reader.parts_of_person(run, run.first));
        } else if is_bare_word && firms.contains(&words.form(run.first)) {
            *spelling = Some(reader.parts_of_thing(run, SemanticClass::Organisation));
        } else if is_missed || run.first == run.last && reader.is_common_noun(mention, run) {
            *spelling = None;
        } else if spelling.is_none() {
            *spelling = reader.thing(mention, run);
        }
    }
    spellings
}

/// Whether a word that the tagger has taken for a common noun is the *Foods* of *Vextra Foods*.
pub(super) fn ends_firm(document: &Document, word: WordId) -> bool {
    let is_capitalised = |word| document.form(word).starts_with(char::is_uppercase);
    is_capitalised(word)
        && is_listed(KINDS, document.form(word))
        && word.0.checked_sub(1).map(WordId).is_some_and(is_capitalised)
}

/// Whether the words between two names say that they are one's.
pub(super) fn declares_alias(words: &Words, gap: Span) -> bool {
    const FILLERS: &str = "also better best otherwise commonly formerly now who which is was as the";
    if gap.words().len() > 8 {
        return false;
    }
    let spoken = gap.words().filter(|&word| !words.tag(word).is_punctuation()).map(|word| words.lower(word));
    let is_set_off = words.tag(gap.first).is_punctuation() && words.tag(gap.first) != Tag::Period;
    let rest: Vec<_> = spoken.filter(|word| !is_listed(FILLERS, word)).collect();
    matches!(rest[..], ["known" | "nicknamed" | "alias" | "aka" | "a.k.a."])
        || is_set_off && matches!(rest[..], ["born" | "née"])
}

impl Reader<'_> {
    fn lower(&self, word: WordId) -> &str {
        self.words.lower(word).trim_end_matches('.')
    }

    fn is_capitalised(&self, word: WordId) -> bool {
        self.document.form(word).starts_with(char::is_uppercase)
    }

    /// *Mr.*, *Miss*, *Dr.*: a title that is hardly anything else.
    fn is_address(&self, word: WordId) -> bool {
        self.is_capitalised(word)
            && lists().name_word(self.lower(word)).is_some_and(|it| it.class == SemanticClass::Person)
    }

    fn has_article(&self, mention: &Profile, run: Span) -> bool {
        mention.span.first < run.first && matches!(self.lower(WordId(run.first.0 - 1)), "the" | "a" | "an")
    }

    fn acts(&self, mention: &Profile) -> bool {
        let governor = self.words.tree.parent(mention.root_word());
        mention.ner == NameType::Person
            || governor.is_some_and(|verb| super::words::is_verb_of_saying(self.lower(verb)))
    }

    /// The words around the head that belong to its name.
    fn run(&self, mention: &Profile) -> Option<Span> {
        let (words, head, names) = (self.words, mention.head_word(), &self.document.names);
        let is_titled = head < mention.span.last && self.is_address(head) && words.tag(WordId(head.0 + 1)).is_proper();
        if mention.extent.is_zero() || !is_titled && (mention.kind != MentionType::Proper || mention.tag.is_adjective())
        {
            return None;
        }
        let marked = names[..names.partition_point(|name| name.span.first <= head)].last().map(|name| name.span);
        let is_marked = |word: WordId| marked.is_some_and(|name| name.contains(head) && name.contains(word));
        let conjunct = words.child(mention.root_word(), Relation::Conj).filter(|&word| mention.span.contains(word));
        let is_one_name = |word| is_marked(word) && mention.ner != NameType::Person;
        if conjunct.map_or(mention.shape == Shape::Coordination, |word| !is_one_name(word) && words.tag(word).is_noun())
        {
            return None;
        }
        let is_word = |word: WordId| {
            let tag = words.tag(word);
            // *Ardent* in *Ardent Airlines* is taken for a common word where it opens a sentence.
            let opens_firm = || {
                word.0 + 1 == head.0
                    && lists().name_word(self.lower(head)).is_some()
                    && !is_listed(EPITHETS, self.lower(word))
            };
            let is_inner = word > self.document[mention.sentence].span.first;
            let is_inner_adjective =
                || (tag.is_adjective() || tag.is_noun()) && (is_inner && tag.is_adjective() || opens_firm());
            tag.is_proper()
                || self.is_capitalised(word)
                    && tag != Tag::Dt
                    && (is_marked(word) || is_inner_adjective() || self.is_address(word))
        };
        let is_joint = |word: WordId| {
            let lower = words.lower(word);
            matches!(lower, "-" | "&" | ".") || is_listed(PARTICLES, lower) || is_one_name(word) && lower != ","
        };
        let before = (mention.span.first.0..head.0).rev().take(LONGEST).map(WordId);
        let first = before.take_while(|&word| is_word(word) || is_joint(word)).filter(|&word| is_word(word)).last();
        let is_thing = mention.class != SemanticClass::Person;
        let is_number = |word: WordId| is_thing && words.tag(word) == Tag::Cd && word.0 == head.0 + 1;
        let opens_complement = |word: WordId| {
            is_thing
                && (self.lower(word) == "of" || self.lower(word) == "the" && self.lower(WordId(word.0 - 1)) == "of")
        };
        let after = (head.0 + 1..=mention.span.last.0).take(LONGEST).map(WordId);
        let after =
            after.take_while(|&word| is_word(word) || is_joint(word) || is_number(word) || opens_complement(word));
        let last = after.filter(|&word| is_word(word) || is_number(word)).last();
        Some(Span { first: first.unwrap_or(head), last: last.unwrap_or(head) })
    }

    /// A title, and the gender that it gives.
    fn title(&self, word: WordId) -> Option<(Title, Gender)> {
        let lower = self.lower(word);
        let listed = lists().name_word(lower).filter(|traits| traits.class == SemanticClass::Person);
        let noun =
            || lists().noun(lower).map(|noun| noun.traits).filter(|traits| traits.class == SemanticClass::Person);
        let is_first_name = lists().first_name(lower).is_some()
            && !is_listed(RANKS, lower)
            && !is_listed("miss king queen prince princess", lower);
        let traits = listed.or_else(noun).filter(|_| !is_first_name)?;
        let title = match lower {
            "mr" | "mister" | "monsieur" | "herr" | "signor" | "señor" => Title::Mr,
            "mrs" | "madame" | "mme" | "frau" | "signora" | "señora" => Title::Mrs,
            "miss" | "mademoiselle" | "mlle" | "fräulein" | "señorita" => Title::Miss,
            "lt" => Title::Rank(Key::of("lie")),
            "sgt" => Title::Rank(Key::of("ser")),
            _ if is_listed(RANKS, lower) => Title::of_rank(lower)?,
            _ => Title::Open,
        };
        let is_gendered = listed.is_some() || super::words::is_gendered(lower);
        Some((title, if is_gendered { traits.gender } else { Gender::Unknown }))
    }

    /// The last title of a run. A word that follows a first name is none: *Mary Baker Eddy*.
    fn last_title(&self, run: Span) -> Option<WordId> {
        let is_name = |word: WordId| lists().first_name(self.lower(word)).is_some() && self.title(word).is_none();
        let leading = run.words().take_while(|&word| word < run.last && !is_name(word));
        leading
            .filter(|&word| self.title(word).is_some() && !is_listed(SUFFIXES, self.lower(WordId(word.0 + 1))))
            .last()
    }

    fn person(&self, mention: &Profile, run: Span) -> Option<Spelling> {
        let title = self.last_title(run);
        let is_addressed = title.is_some_and(|word| self.is_address(word));
        let is_person = match mention.class {
            SemanticClass::Person => true,
            SemanticClass::Unknown => title.is_some() || mention.ner == NameType::Person,
            _ => is_addressed && title.is_some_and(|word| word.0 + 1 == run.last.0),
        };
        let is_group = mention.number == Number::Plural || self.lower(run.first) == "messrs";
        // *The Prime Minister* and *the Invisible Man* are descriptions.
        let is_description = self.has_article(mention, run) && title.is_none() || self.is_office(run, title);
        (is_person && !is_group && !is_description)
            .then(|| self.parts_of_person(run, title.map_or(run.first, |word| WordId(word.0 + 1))))
            .filter(|spelling| !spelling.parts.is_empty())
    }

    fn is_office(&self, run: Span, title: Option<WordId>) -> bool {
        let is_addressed = title.is_some_and(|word| self.is_address(word));
        let has_first_name = run.words().any(|word| word < run.last && lists().first_name(self.lower(word)).is_some());
        let ends_in_office = is_listed(
            "president minister secretary general chairman director governor highness majesty",
            self.lower(run.last),
        );
        ends_in_office && (!has_first_name || is_addressed)
    }

    /// The name proper starts at `start`, after its title.
    fn parts_of_person(&self, run: Span, start: WordId) -> Spelling {
        let titles = (run.first.0..start.0).map(WordId).filter_map(|word| self.title(word));
        let (title, gender) = titles.reduce(|a, b| (a.0.min(b.0), a.1.or(b.1))).unwrap_or_default();
        let sentence = self.document[self.document.sentence_of(run.last)].span;
        let is_suffix =
            |word: &WordId| *word > start && self.is_capitalised(*word) && is_listed(SUFFIXES, self.lower(*word));
        let after = (run.last.0..=sentence.last.0).take(3).map(WordId).filter(|&word| self.lower(word) != ",");
        let suffix = after.take(2).find(is_suffix);
        let is_epithet = |word: &WordId| *word < run.last && is_listed(EPITHETS, self.lower(*word));
        let own = (start.0..=run.last.0).map(WordId).skip_while(is_epithet).filter(|word| !is_suffix(word));
        let own = own.filter(|&word| self.words.lower(word).starts_with(char::is_alphanumeric));
        let first = own.clone().next();
        let untitled = Span { first: first.unwrap_or(run.last), last: own.clone().last().unwrap_or(run.last) };
        let titled = (run.first.0..start.0).rev().map(WordId).take(1).find(|&word| self.is_address(word));
        Spelling {
            span: Span { first: titled.unwrap_or(untitled.first), last: untitled.last },
            untitled,
            is_person: true,
            title,
            gender,
            first_name: first.and_then(|word| lists().first_name(self.lower(word))).map(|traits| traits.gender),
            parts: own.map(|word| self.part(word)).collect(),
            suffix: suffix.map_or(Key::NONE, |word| Key::of(&self.lower(word).replace("unio", "").replace("enio", ""))),
            ..Spelling::default()
        }
    }

    fn part(&self, word: WordId) -> NamePart {
        let lower = self.lower(word);
        NamePart {
            key: self.words.form(word),
            initial: lower.chars().next().unwrap_or_default(),
            is_initial: lower.chars().nth(1).is_none_or(|second| second == '.') && !lower.starts_with(char::is_numeric),
            full_names: lists().full_names(lower),
            is_qualifier: is_listed(QUALIFIERS, lower),
        }
    }

    /// *The Company*, *Mother*, *Sir*: who is meant depends on the speaker.
    fn is_common_noun(&self, mention: &Profile, run: Span) -> bool {
        let lower = self.lower(run.first);
        let is_noun = lists().noun(lower).is_some() || lists().name_word(lower).is_some();
        lower == "god"
            || self.title(run.first).is_some()
            || is_noun && self.has_article(mention, run) && lists().name(lower).is_none()
    }

    fn thing(&self, mention: &Profile, run: Span) -> Option<Spelling> {
        let head = self.lower(mention.head_word());
        let is_people = mention.class == SemanticClass::Person || lists().place_of_demonym(head).is_some();
        if is_people || matches!(mention.class, SemanticClass::Time | SemanticClass::Quantity) {
            return None;
        }
        Some(self.parts_of_thing(run, mention.class)).filter(|spelling| !spelling.parts.is_empty())
    }

    fn is_firm(&self, run: Span) -> bool {
        let first = self.lower(run.first);
        let is_coined = lists().name(first).is_none_or(|name| name.class != SemanticClass::Place)
            && lists().place_of_demonym(first).is_none()
            && !is_listed(QUALIFIERS, first);
        let is_kind = |word| is_listed(KINDS, self.lower(word)) || is_listed(LEGAL_FORMS, self.lower(word));
        is_coined && run.first < run.last && run.words().skip(1).all(is_kind)
    }

    fn parts_of_thing(&self, run: Span, class: SemanticClass) -> Spelling {
        let is_content = |word: &WordId| {
            let is_function = matches!(self.words.tag(*word), Tag::In | Tag::Dt | Tag::Cc | Tag::Pos | Tag::To);
            let is_legal_form = *word > run.first && is_listed(LEGAL_FORMS, self.lower(*word));
            !is_function && !is_legal_form && self.lower(*word).starts_with(char::is_alphanumeric)
        };
        let own = run.words().filter(is_content);
        let phrase = Vec::from_iter(own.clone().map(|word| self.lower(word))).join(" ").replace('.', "");
        let is_short = |word: WordId| {
            let form = self.document.form(word);
            form.ends_with('.')
                || form.len() > 1 && form.contains(char::is_uppercase) && !form.contains(char::is_lowercase)
        };
        let mut parts: smallvec::SmallVec<_> =
            own.clone().map(|word| NamePart { full_names: &[], ..self.part(word) }).collect();
        if let (&[key], SemanticClass::Place | SemanticClass::Organisation) = (lists().full_names(&phrase), class) {
            parts = [NamePart { key, ..NamePart::default() }].into_iter().collect();
        }
        let (letters, is_shortened) = (phrase.replace(' ', ""), own.into_iter().any(is_short));
        Spelling {
            span: run,
            untitled: run,
            parts,
            letters,
            is_shortened,
            is_firm: self.is_firm(run),
            ..Spelling::default()
        }
    }
}

/// The title that a noun such as *general* can be.
pub(super) fn rank(noun: &str) -> Option<Title> {
    Title::of_rank(noun).filter(|_| is_listed(RANKS, noun) && !is_listed("lady lord sir", noun))
}

/// *I* in *NamePart I* is a number.
pub(super) fn is_numeral(document: &Document, word: WordId) -> bool {
    let is_numbered = |before: &str| {
        before.starts_with(char::is_uppercase)
            && is_listed("chapter part volume book act scene section phase stage table war", before)
    };
    document.form(word) == "I" && word.0 > 0 && is_numbered(document.form(WordId(word.0 - 1))) && {
        let next = Some(WordId(word.0 + 1)).filter(|&next| document[document.sentence_of(word)].span.contains(next));
        next.is_none_or(|next| !Tag::of(document, next).is_verb())
    }
}

/// *WHO* in *the WHO*, and *International* where it opens both a sentence and *International Business Machines*.
pub(super) fn is_disguised_name(document: &Document, word: WordId) -> bool {
    const OPENINGS: [&str; 7] = ["International", "National", "United", "Federal", "Royal", "Central", "Global"];
    let (form, sentence) = (document.form(word), document[document.sentence_of(word)].span);
    let is_proper = |next: u32| sentence.contains(WordId(next)) && Tag::of(document, WordId(next)).is_proper();
    matches!(form, "WHO" | "US") && word > sentence.first && matches!(document.form(WordId(word.0 - 1)), "the" | "The")
        || OPENINGS.contains(&form) && is_proper(word.0 + 1)
}
