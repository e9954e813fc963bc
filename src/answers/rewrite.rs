//! A text with names in place of its English third-person pronouns.

use rustc_hash::FxHashMap;

use super::names::{self, Kind, Name};
use crate::document::{Document, Span, Surface, WordId};
use crate::lexicon::{is_listed, lists};
use crate::syntax::Tag;

const PRONOUNS: &str = "he him his she her hers it its they them their theirs";
/// How many names may stand one within another, as in `Ann's brother's dog`.
const DEEPEST: usize = 3;

pub(crate) fn replace_pronouns(document: &Document, surface: &Surface) -> String {
    let replacer = Replacer::new(document, surface);
    let text = surface.text();
    let (mut replaced, mut end) = (String::with_capacity(text.len()), 0);
    for word in (0..document.words.len()).map(WordId::new) {
        let Some(other) = replacer.instead(word, &mut Vec::new()) else { continue };
        let place = replacer.place(word);
        replaced.extend([&text[end..place.start], &other]);
        end = place.end;
    }
    replaced + &text[end..]
}

struct Replacer<'a> {
    document: &'a Document,
    surface: &'a Surface<'a>,
    /// The pronouns that give way, with their chains' names.
    pronouns: FxHashMap<WordId, Name>,
    /// The one that the text itself uses.
    apostrophe: char,
}

impl<'a> Replacer<'a> {
    fn new(document: &'a Document, surface: &'a Surface<'a>) -> Self {
        let is_curly = surface.text().matches('’').count() > surface.text().matches('\'').count();
        let mut replacer =
            Self { document, surface, pronouns: FxHashMap::default(), apostrophe: if is_curly { '’' } else { '\'' } };
        let names = names::of_chains(document);
        for mention in document.mentions() {
            let (&[Span { first: word, last }], Some(name)) = (mention.extent.spans(), names[mention.entity.index()])
            else {
                continue;
            };
            let is_pronoun = word == last && is_listed(PRONOUNS, document.form(word)) && replacer.stands_alone(word);
            if is_pronoun && name.kind != Kind::Pointer && !name.span.contains(word) {
                replacer.pronouns.entry(word).or_insert(name);
            }
        }
        replacer
    }

    fn place(&self, word: WordId) -> std::ops::Range<usize> {
        self.surface.bytes(Span { first: word, last: word })
    }

    /// Whether the word shares none of its characters with a neighbour.
    fn stands_alone(&self, word: WordId) -> bool {
        let place = self.place(word);
        word.0.checked_sub(1).is_none_or(|before| self.place(WordId(before)).end <= place.start)
            && self.following(word).next().is_none_or(|next| place.end <= self.place(next).start)
    }

    /// The rest of the word's sentence.
    fn following(&self, word: WordId) -> impl Iterator<Item = WordId> + use<> {
        (word.0 + 1..=self.document[self.document.sentence_of(word)].span.last.0).map(WordId)
    }

    /// What takes the word's place. `within` has the pronouns whose names are being spelled.
    fn instead(&self, word: WordId, within: &mut Vec<WordId>) -> Option<String> {
        let replaced = |word: WordId| {
            let is_circular = |name: &Name| within.iter().any(|&outer| name.span.contains(outer));
            self.pronouns.get(&word).copied().filter(|name| within.len() < DEEPEST && !is_circular(name))
        };
        let Some(name) = replaced(word) else {
            replaced(WordId(word.0.checked_sub(1)?))?;
            return self.spelled_out(word);
        };
        // Inside a name, a capital is that of the sentence which the name was taken from.
        let is_capital = within.is_empty() && self.document.form(word).starts_with(char::is_uppercase);
        within.push(word);
        let mut spelling = names::spell(self.surface, name.span, |inner| {
            self.instead(inner, within).or_else(|| (inner == name.span.first).then(|| self.in_lower_case(inner))?)
        });
        within.pop();
        if self.is_possessive(word) {
            let is_plural = spelling.ends_with('s') && self.is_plural(name, word);
            spelling.push(self.apostrophe);
            spelling.extend((!is_plural).then_some('s'));
        }
        Some(if is_capital { capitalised(&spelling) } else { spelling })
    }

    fn is_possessive(&self, pronoun: WordId) -> bool {
        let document = self.document;
        if !document.form(pronoun).eq_ignore_ascii_case("her") {
            return is_listed("his hers its their theirs", document.form(pronoun));
        }
        let is_tagged = !document[pronoun].xpos.is_empty() || !document[pronoun].upos.is_empty();
        match self.following(pronoun).next().map(|next| (document.form(next), Tag::of(document, next))) {
            None | Some((_, Tag::Period | Tag::Comma | Tag::Colon | Tag::CloseBracket)) => false,
            Some((next, _)) if is_listed("a an the", next) => false,
            Some(("own", _)) => true,
            _ if is_tagged => Tag::of(document, pronoun) == Tag::PrpPoss,
            Some((_, tag)) => tag.is_noun() || tag.is_adjective(),
        }
    }

    /// *the Smiths*, but not *Ann and James*.
    fn is_plural(&self, name: Name, pronoun: WordId) -> bool {
        let tag = |word| Tag::of(self.document, word);
        tag(name.span.last).is_plural() && (tag(name.span.last) != Tag::Nnps || name.span.first < name.span.last)
            || is_listed("their theirs", self.document.form(pronoun))
                && name.span.words().all(|word| tag(word) != Tag::Cc)
    }

    /// A name's first word without its capital, if it has that only for starting a sentence.
    fn in_lower_case(&self, word: WordId) -> Option<String> {
        let document = self.document;
        let (form, tag) = (document.form(word), Tag::of(document, word));
        let lower = form.to_lowercase();
        let sentence = document[document.sentence_of(word)].span;
        let is_first = word == sentence.first || Tag::of(document, WordId(word.0 - 1)).is_punctuation();
        let keeps_it = tag.is_proper() && !is_listed("the a an", form)
            || form == "I"
            || form.chars().skip(1).any(char::is_uppercase)
            || lists().place_of_demonym(&lower).is_some();
        (is_first && !keeps_it).then_some(lower)
    }

    /// The verb of *she's*, which after a name would read as a possessive.
    fn spelled_out(&self, clitic: WordId) -> Option<String> {
        let document = self.document;
        let ending = document.form(clitic).strip_prefix(['\'', '’']).filter(|_| self.stands_alone(clitic))?;
        let verb = self.following(clitic).find(|&word| Tag::of(document, word) != Tag::Rb);
        let is_before = |forms| verb.is_some_and(|verb| is_listed(forms, document.form(verb)));
        let is_before_participle = verb.is_some_and(|verb| matches!(Tag::of(document, verb), Tag::Vbn | Tag::Vbd));
        let has_object = || {
            let next = verb.and_then(|verb| self.following(verb).next()).map(|next| Tag::of(document, next));
            next.is_some_and(|tag| matches!(tag, Tag::Dt | Tag::Prp | Tag::PrpPoss))
        };
        let is_active = || &document[document[clitic].deprel] == "aux" || has_object();
        let full = match &*ending.to_ascii_lowercase() {
            "s" if is_before("been got had") || is_before_participle && is_active() => "has",
            "s" => "is",
            "d" if is_before("been better") || is_before_participle => "had",
            "d" => "would",
            "ll" => "will",
            "re" => "are",
            "ve" => "have",
            _ => return None,
        };
        let gap = &self.surface.text()[self.place(WordId(clitic.0 - 1)).end..self.place(clitic).start];
        Some(if gap.contains(char::is_whitespace) { full.into() } else { format!(" {full}") })
    }
}

/// *iPhone* stays as it is.
fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    match letters.next() {
        Some(first) if !letters.as_str().starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => name.into(),
    }
}
