//! The names with which a transcript or an e-mail says who speaks, and to whom.

use super::{Document, Sentence, Span, WordId};

/// No label has more words, with its time stamp or its address.
const LONGEST: usize = 40;

/// `ANN` in `[00:12] ANN:`, or in `From: Ann <ann@example.org>`.
pub(crate) struct Label<'d> {
    pub name: Span,
    /// The sentence that holds nothing else.
    pub line: Span,
    /// As the speaker of a word, or as an addressee, spells it.
    pub person: &'d str,
}

impl Document {
    /// The labels, in order. They are told by their words and their speakers, so they outlast a change of format.
    pub(crate) fn labels(&self) -> Vec<Label<'_>> {
        self.sentences.iter().filter_map(|sentence| self.label(sentence)).collect()
    }

    /// Whom a sentence is said to, where its comments say so.
    pub(crate) fn addressee(&self, sentence: &Sentence) -> Option<&str> {
        self[sentence.comments].lines().find_map(|line| line.strip_prefix("# addressee =")).map(str::trim)
    }

    fn label(&self, sentence: &Sentence) -> Option<Label<'_>> {
        let line = sentence.span;
        let speaker = &self[self[line.first].speaker];
        if speaker.is_empty() || !(2..=LONGEST).contains(&line.words().len()) {
            return None;
        }
        let is_header =
            |name: &str| self.form(line.first).eq_ignore_ascii_case(name) && self.form(WordId(line.first.0 + 1)) == ":";
        let is_stamp = |word: WordId| {
            let form = self.form(word);
            !form.starts_with(char::is_alphabetic)
                || form.replace('.', "").to_lowercase().trim_start_matches(['a', 'p']) == "m"
        };
        let is_time = |word: WordId| self.form(word).starts_with(char::is_numeric) && self.form(word).contains(':');
        let (person, skipped) = match self.form(line.last) {
            _ if is_header("from") => (speaker, 2),
            _ if is_header("to") => (self.addressee(sentence).filter(|names| !names.contains([',', ';']))?, 2),
            ":" if self.form(WordId(line.last.0 - 1)) == "wrote" => {
                let name = line.words().find_map(|first| self.spelling(speaker, Span { first, last: line.last }))?;
                let opens = line.words().take(4).any(|word| self.form(word) == "On");
                return opens.then_some(Label { name, line, person: speaker });
            }
            ":" => (speaker, 0),
            _ if line.words().len() <= 12 && line.words().any(is_time) => (speaker, 0),
            _ => return None,
        };
        let mut starts = line.words().skip(skipped);
        let name = loop {
            let first = starts.next()?;
            match self.spelling(person, Span { first, last: line.last }) {
                Some(name) => break name,
                None if is_stamp(first) => {}
                None => return None,
            }
        };
        // `Ann said :` is no label, even where Ann says it.
        let stands_alone = name.last == line.last || is_stamp(WordId(name.last.0 + 1));
        stands_alone.then_some(Label { name, line, person })
    }

    /// The first of these words, if they spell the name in any case and with any spacing.
    pub(crate) fn spelling(&self, name: &str, words: Span) -> Option<Span> {
        let letters = |text: &str| text.replace([' ', '_'], "").to_lowercase();
        let name = letters(name);
        let mut rest = name.as_str();
        for last in words.words() {
            rest = rest.strip_prefix(&letters(self.form(last)))?;
            if rest.is_empty() {
                return Some(Span { first: words.first, last });
            }
        }
        None
    }
}
