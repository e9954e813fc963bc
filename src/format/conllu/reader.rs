//! Reads one CoNLL-U document.

use super::comment;
use super::entities::{EntityReader, Position};
use crate::document::{Document, EmptyNode, Format, Head, MultiwordToken, SentenceId, Span, Str, Text, Word, WordId};
use crate::format::cells::{Line, lines, number};
use crate::format::findings::{Findings, quoted};

const COLUMNS: usize = 10;
/// A low guess at the length of a line, to size the word array once.
const BYTES_PER_WORD: usize = 64;

/// Reads a document. `layout` is the `# global.Entity` in force, from this document or an earlier one of the file.
pub(crate) fn read(mut source: String, first_line: u64, layout: Option<&str>, findings: &mut Findings) -> Document {
    // The names of a mention's attributes must lie in the document's buffer, even if an earlier one declared them.
    let length = source.len();
    source.push_str(layout.unwrap_or(super::entities::DEFAULT_LAYOUT));
    let mut reader = Reader {
        source: &source,
        document: Document::with_room_for(length / BYTES_PER_WORD),
        entities: EntityReader::new(&source, &source[length..]),
        findings,
        comments: None,
        speaker: Str::EMPTY,
        heads: Vec::new(),
        visits: Vec::new(),
        token_line: 0,
    };
    let mut cells = Vec::with_capacity(COLUMNS);
    for line in lines(&source[..length], first_line) {
        reader.line(line, &mut cells);
    }
    reader.end_sentence();

    let Reader { mut document, entities, comments, .. } = reader;
    if let Some((start, end)) = comments {
        document.carried.insert("closing_comments".into(), source[start..end].into());
    }
    let (mentions, sound) = entities.finish(findings);
    document.text = Text::from_source(source);
    mentions.install(&mut document, findings);
    document.carried_format = Format::Conllu;
    document.carried_brackets_hold = sound;
    document
}

struct Reader<'a, 'f> {
    source: &'a str,
    document: Document,
    entities: EntityReader<'a>,
    findings: &'f mut Findings,
    /// The bytes of the comments since the last sentence.
    comments: Option<(usize, usize)>,
    speaker: Str,
    /// The HEAD cell and the line of each word of the current sentence.
    heads: Vec<(&'a str, u64)>,
    /// Room for the search for cycles.
    visits: Vec<usize>,
    /// The line of the latest multiword token.
    token_line: u64,
}

impl<'a> Reader<'a, '_> {
    #[inline]
    fn line(&mut self, line: Line<'a>, cells: &mut Vec<&'a str>) {
        if line.is_too_long(self.findings) {
            return;
        }
        if !line.text.starts_with(|first: char| first.is_ascii_digit()) {
            if let Some((key, value)) = comment(line.text) {
                return self.comment(line, key, value);
            }
            match line.text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}') {
                "" => return self.end_sentence(),
                "null" => return self.findings.warning(line.number, "a stray line `null`", "stray lines skipped"),
                _ => {}
            }
        }
        line.split_at_tabs(cells);
        while cells.len() > COLUMNS && cells.last().is_some_and(|cell| cell.trim_ascii().is_empty()) {
            cells.pop();
        }
        let tab_separated = cells.len();
        if tab_separated != COLUMNS {
            line.split_at_blanks(cells);
        }
        match <&[&str; COLUMNS]>::try_from(cells.as_slice()) {
            Ok(row) => self.row(row, line.number),
            Err(_) => {
                let found = if tab_separated > 1 { tab_separated } else { cells.len() };
                let message = format!("CoNLL-U has {COLUMNS} columns, but {} has {found}", quoted(line.text));
                self.findings.fault(line.number, message, "lines skipped");
            }
        }
    }

    fn comment(&mut self, line: Line<'a>, key: &str, value: &'a str) {
        // A comment after words opens the next sentence, though the empty line is missing.
        self.end_sentence();
        self.comments.get_or_insert((line.start, line.end)).1 = line.end;
        match key {
            "newdoc id" | "newdoc_id" | "newdoc" => self.document.name = value.into(),
            "meta::genre" | "genre" if self.document.words.is_empty() => self.document.genre = value.into(),
            "speaker" | "meta::speaker" => self.speaker = Str::within(self.source, value),
            "global.Entity" => self.entities.set_layout(value),
            _ => {}
        }
    }

    #[inline]
    fn row(&mut self, row: &[&'a str; COLUMNS], line: u64) {
        let [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = *row;
        let misc = misc.trim_ascii_end();
        let cell = |text: &str| if text == "_" { Str::EMPTY } else { Str::within(self.source, text) };
        let word = Word {
            form: Str::within(self.source, form),
            lemma: cell(lemma),
            upos: cell(upos),
            xpos: cell(xpos),
            feats: cell(feats),
            head: Head::Unknown,
            deprel: cell(deprel),
            deps: cell(deps),
            speaker: self.speaker,
            carried: cell(misc),
        };
        let id = id.trim_ascii();
        let Some(position) = number(id) else { return self.other_row(id, word, misc, line) };
        if position != self.heads.len() + 1 {
            let message = format!("the word id is {}, where {} is due", quoted(id), self.heads.len() + 1);
            self.findings.fault(line, message, "words renumbered");
            if position == 1 {
                self.end_sentence();
            }
        }
        self.entities.read(misc, Position::word(&self.document), line, self.findings);
        self.document.words.push(word);
        self.heads.push((head, line));
    }

    /// A multiword token or an empty node.
    fn other_row(&mut self, id: &str, word: Word, misc: &'a str, line: u64) {
        let pair = |separator| id.split_once(separator).and_then(|(left, right)| number(left).zip(number(right)));
        let words_before = self.document.words.len();
        if let Some((first, last)) = pair('-').filter(|&(first, last)| first == self.heads.len() + 1 && last > first) {
            let span = Span::new(words_before, words_before + last - first);
            self.document.multiword_tokens.push(MultiwordToken { span, word });
            self.token_line = line;
            if misc.split('|').any(|item| item.starts_with("Entity=")) {
                let message = format!("`Entity=` stands on the multiword token {}, not on its words", quoted(id));
                self.findings.fault(line, message, "brackets on multiword tokens skipped");
            }
        } else if let Some((_, ordinal)) = pair('.').filter(|&(after, _)| after == self.heads.len()) {
            self.entities.read(misc, Position::empty_node(&self.document), line, self.findings);
            let sentence = SentenceId::new(self.document.sentences.len());
            let node = EmptyNode { sentence, words_before: words_before as u32, ordinal: ordinal as u32, word };
            self.document.empty_nodes.push(node);
        } else {
            let message = format!("{} is no id for the row after word {}", quoted(id), self.heads.len());
            self.findings.fault(line, message, "lines skipped");
        }
    }

    fn end_sentence(&mut self) {
        if self.heads.is_empty() {
            return;
        }
        let length = self.document.words.len();
        while self.document.multiword_tokens.pop_if(|token| token.span.last.index() >= length).is_some() {
            let message = "the multiword token reaches past the end of its sentence";
            self.findings.fault(self.token_line, message, "multiword tokens dropped");
        }
        self.attach_heads();
        self.break_cycles();
        let (start, end) = self.comments.take().unwrap_or_default();
        self.document.end_sentence(Str::at(start, end));
        self.heads.clear();
        self.speaker = Str::EMPTY;
    }

    fn attach_heads(&mut self) {
        let first = self.document.words_in_sentences();
        for (word, &(cell, line)) in self.document.words[first..].iter_mut().zip(&self.heads) {
            word.head = match number(cell).or_else(|| number(cell.trim_ascii())) {
                Some(0) => Head::Root,
                Some(head) if head <= self.heads.len() => Head::Word(WordId::new(first + head - 1)),
                None if cell == "_" => Head::Unknown,
                _ => {
                    let message = format!("the head {} is no word of this sentence", quoted(cell));
                    self.findings.fault(line, message, "bad heads dropped");
                    Head::Unknown
                }
            };
        }
    }

    /// Walks up from each word, marking the way: a walk that meets its own mark has found a cycle.
    fn break_cycles(&mut self) {
        let first = self.document.words_in_sentences();
        let words = &mut self.document.words[first..];
        self.visits.clear();
        self.visits.resize(words.len(), usize::MAX);
        for walk in 0..words.len() {
            let mut at = walk;
            while self.visits[at] == usize::MAX {
                self.visits[at] = walk;
                let Head::Word(head) = words[at].head else { break };
                if self.visits[head.index() - first] == walk {
                    let (cell, line) = self.heads[at];
                    self.findings.fault(line, format!("the head {} closes a cycle", quoted(cell)), "bad heads dropped");
                    words[at].head = Head::Unknown;
                    break;
                }
                at = head.index() - first;
            }
        }
    }
}
