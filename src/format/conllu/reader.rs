//! Reads one CoNLL-U document.

use super::comments::{self, DERIVED, GENRE, LAYOUT, PART, SPEAKER, TREE};
use super::entities::{EntityReader, Position};
use super::layout::STANDARD;
use super::misc::{self, Items};
use super::notations;
use super::row::{COLUMNS, FORM, HEAD, ID, MISC, TidyRow, word};
use crate::document::{
    Document, EmptyNode, Format, Head, MultiwordToken, SentenceId, SharedStr, Span, Str, Text, Word, WordId,
};
use crate::format::cells::{Line, lines, number};
use crate::format::cycles::Cycles;
use crate::format::findings::{Findings, quoted};
use crate::format::{TRAILING, penn, tidy_all_comments, tidy_comments};
use crate::input::line_ends;
use crate::parallel::vectorised;

/// A low guess at the length of a line, to size the word array once.
const BYTES_PER_WORD: usize = 64;

/// Reads a document. `layout` is the `# global.Entity` in force, from this document or an earlier one of the file.
pub(crate) fn read(source: SharedStr, first_line: u64, layout: Option<&str>, findings: &mut Findings) -> Document {
    let mut reader = Reader {
        source: &source,
        document: Document::with_room_for(source.len() / BYTES_PER_WORD),
        entities: EntityReader::new(&source, layout.unwrap_or(STANDARD)),
        findings,
        cells: Vec::new(),
        comments: None,
        speaker: Str::EMPTY,
        word_lines: Vec::new(),
        cycles: Cycles::default(),
        tree: None,
        is_tidy: true,
        token_line: 0,
    };
    let last_line = vectorised(
        #[inline(always)]
        || reader.lines(first_line),
    );
    reader.end_sentence();
    reader.end_document(last_line);

    let Reader { mut document, entities, comments, is_tidy, .. } = reader;
    document.carried.extend(comments.map(|(start, end)| (TRAILING.into(), tidy_comments(&source[start..end]))));
    document.carried.extend(layout.map(|layout| (LAYOUT.into(), layout.into())));
    let (mut mentions, appended) = entities.finish(findings);
    if document.words.is_empty() {
        (document.empty_nodes, mentions) = Default::default();
    }
    document.text = Text::from_source(source);
    document.text.add(&appended);
    if !is_tidy {
        tidy_all_comments(&mut document);
    }
    if let Some(name) =
        document.part.and_then(|part| document.name.strip_suffix(&format!("_{part}")).filter(|_| part > 0))
    {
        document.name = name.into();
    }
    mentions.install(&mut document, findings);
    let other = document.mentions().is_empty().then(|| misc::unread_coreference(&document)).flatten();
    let other = other.map(|(key, cell)| (key.to_owned(), cell));
    let is_translated = other.is_some() && notations::read(&mut document, first_line, findings);
    if let Some((key, cell)) = other.filter(|_| !is_translated) {
        let line = first_line + line_ends(document.text.before(cell).as_bytes());
        findings.unread_coreference(
            line,
            format!("{} seems to hold coreference, in a notation that is not read", quoted(&key)),
        );
    }
    document.carried_format = Format::Conllu;
    document.carried_brackets_hold = !findings.has_faults() && !is_translated;
    document
}

fn no_such_head(cell: &str) -> String {
    format!("the head {} is no word of this sentence", quoted(cell))
}

struct Reader<'a, 'f> {
    source: &'a str,
    document: Document,
    entities: EntityReader<'a>,
    findings: &'f mut Findings,
    cells: Vec<&'a str>,
    /// The bytes of the comments since the last sentence.
    comments: Option<(usize, usize)>,
    speaker: Str,
    /// The line of each word of the current sentence.
    word_lines: Vec<u64>,
    cycles: Cycles,
    /// The tree that the comments give for the current sentence, and its line.
    tree: Option<(&'a str, u64)>,
    /// No line has had a carriage return, a stray blank or a stray neighbour.
    is_tidy: bool,
    /// The line of the latest multiword token.
    token_line: u64,
}

impl<'a> Reader<'a, '_> {
    /// Reads all lines, and returns the number of the last.
    #[inline(always)]
    fn lines(&mut self, first_line: u64) -> u64 {
        let mut last_line = first_line;
        for line in lines(self.source, first_line) {
            last_line = line.number;
            if line.text.as_bytes().first().is_some_and(u8::is_ascii_digit)
                && let Some(row) = TidyRow::of(&line)
                && row.number(ID) == Some(self.word_lines.len() + 1)
                && let Some(head) = row.number(HEAD)
            {
                let word = word(
                    row.cell(FORM),
                    self.head(head),
                    self.speaker,
                    #[inline(always)]
                    |column| row.filled(column),
                );
                self.add(word, line.number);
            } else {
                self.other_line(line);
            }
        }
        last_line
    }

    #[inline(never)]
    fn other_line(&mut self, line: Line<'a>) {
        if line.is_too_long(self.findings) {
            return;
        }
        if let Some(text) = comments::text(line.text) {
            return self.comment(line, text);
        }
        match line.text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}') {
            "" => self.end_sentence(),
            "null" => self.findings.warning(line.number, "a stray line `null`", "stray lines skipped"),
            _ => self.cells(line).into_iter().for_each(|row| self.row(row, line.number)),
        }
    }

    /// The cells of any row, even one with further tabs at its end or with spaces for tabs.
    fn cells(&mut self, line: Line<'a>) -> Option<[&'a str; COLUMNS]> {
        self.is_tidy &= !line.text.ends_with([' ', '\t']);
        let cells = &mut self.cells;
        line.split_at_tabs(cells);
        while cells.len() > COLUMNS && cells.last().is_some_and(|cell| cell.trim_ascii().is_empty()) {
            cells.pop();
        }
        let tab_separated = cells.len();
        if tab_separated != COLUMNS {
            line.split_at_blanks(cells);
        }
        if tab_separated == 1 && cells.len() > COLUMNS && number(cells[HEAD]).is_some() {
            // Spaces stand for tabs, and MISC has some of its own.
            cells[MISC] = &line.text[cells[MISC].as_ptr().addr() - line.text.as_ptr().addr()..];
            cells.truncate(COLUMNS);
        }
        if cells.len() != COLUMNS {
            let found = if tab_separated > 1 { tab_separated } else { cells.len() };
            let message = format!("CoNLL-U has {COLUMNS} columns, but {} has {found}", quoted(line.text));
            self.findings.fault(line.number, message, "lines skipped");
        }
        let mut row: [&str; COLUMNS] = cells.as_slice().try_into().ok()?;
        row[MISC] = row[MISC].trim_ascii_end();
        Some(row)
    }

    fn comment(&mut self, line: Line<'a>, text: &'a str) {
        // A comment after words opens the next sentence, though the empty line is missing.
        self.end_sentence();
        let (_, end) = self.comments.get_or_insert((line.start, line.start));
        self.is_tidy &=
            *end == line.start && line.text.starts_with('#') && line.end == line.start + line.text.len() + 1;
        *end = line.end;
        if !comments::may_be_read(text) {
            return;
        }
        let (key, value) = comments::key_and_value(text);
        match key {
            "newdoc id" | "newdoc_id" | "newdoc" => self.document.name = value.into(),
            GENRE | "genre" if self.document.words.is_empty() => self.document.genre = value.into(),
            SPEAKER | "meta::speaker" => self.speaker = Str::within(self.source, value),
            LAYOUT => self.entities.declare(value),
            PART => self.document.part = value.parse().ok(),
            DERIVED => self.document.derived = comments::layers_in(value),
            TREE => self.tree = Some((value, line.number)),
            _ if let Some(name) = key.strip_prefix("newdoc id ") => self.document.name = name.trim_ascii().into(),
            _ => {}
        }
    }

    fn row(&mut self, row: [&'a str; COLUMNS], line: u64) {
        let cell = |column: usize| Str::within(self.source, row[column]);
        let filled = |column: usize| if row[column] == "_" { Str::EMPTY } else { cell(column) };
        let (id, word) = (row[ID].trim_ascii(), word(cell(FORM), Head::Unknown, self.speaker, filled));
        let Some(position) = number(id) else { return self.other_row(id, word, line) };
        if position != self.word_lines.len() + 1 {
            let message = format!("the word id is {}, where {} is due", quoted(id), self.word_lines.len() + 1);
            self.findings.fault(line, message, "words renumbered");
            if position == 1 {
                self.end_sentence();
            }
        }
        let head = number(row[HEAD].trim_ascii()).map(|head| self.head(head));
        self.add(Word { head: head.unwrap_or_default(), ..word }, line);
        if head.is_none() && row[HEAD] != "_" {
            self.findings.fault(line, no_such_head(row[HEAD]), "bad heads dropped");
        }
    }

    /// The next word's head. Whether the sentence has such a word is known only at its end.
    #[inline(always)]
    fn head(&self, number: usize) -> Head {
        let word = WordId::new((self.document.words.len() - self.word_lines.len() + number).wrapping_sub(1));
        std::hint::select_unpredictable(number == 0, Head::Root, Head::Word(word))
    }

    /// Adds a word, and reads its MISC cell.
    #[inline(always)]
    fn add(&mut self, word: Word, line: u64) {
        let cell = word.carried;
        self.document.words.push(word);
        self.word_lines.push(line);
        if cell.is_empty() {
            return;
        }
        let (items, at) = (Items::of(self.source, cell.read(self.source)), self.document.words.len() - 1);
        self.entities.read(&items, Position::word(at, &self.document), line, self.findings);
        if let Some(speaker) = items.speaker {
            self.document.words[at].speaker = Str::within(self.source, speaker);
        }
        if !items.name_tag.is_empty() {
            misc::read_name(items.name_tag, self.source, WordId::new(at), &mut self.document.names);
        }
    }

    /// A multiword token or an empty node.
    fn other_row(&mut self, id: &str, word: Word, line: u64) {
        let items = &Items::of(self.source, word.carried.read(self.source));
        let word = Word { speaker: items.speaker.map_or(word.speaker, |it| Str::within(self.source, it)), ..word };
        let pair = |separator| id.split_once(separator).and_then(|(left, right)| number(left).zip(number(right)));
        let words_before = self.document.words.len();
        let is_free = self.document.multiword_tokens.last().is_none_or(|token| token.span.last.index() < words_before);
        let is_next = |&(first, last): &(usize, usize)| is_free && first == self.word_lines.len() + 1 && last > first;
        if let Some((first, last)) = pair('-').filter(is_next) {
            let span = Span::new(words_before, words_before + last - first);
            let carried = if items.entity.is_empty() { word.carried } else { Str::EMPTY };
            self.document.multiword_tokens.push(MultiwordToken { span, word: Word { carried, ..word } });
            self.token_line = line;
            if !items.entity.is_empty() {
                let message = format!("`Entity=` stands on the multiword token {}, not on its words", quoted(id));
                self.findings.fault(line, message, "brackets on multiword tokens skipped");
            }
        } else if let Some((_, ordinal)) = pair('.').filter(|&(after, _)| after == self.word_lines.len()) {
            self.entities.read(items, Position::empty_node(&self.document), line, self.findings);
            let sentence = SentenceId::new(self.document.sentences.len());
            let node = EmptyNode { sentence, words_before: words_before as u32, ordinal: ordinal as u32, word };
            self.document.empty_nodes.push(node);
        } else {
            let message = format!("{} is no id for the row after word {}", quoted(id), self.word_lines.len());
            self.findings.fault(line, message, "lines skipped");
        }
    }

    #[inline]
    fn end_sentence(&mut self) {
        if !self.word_lines.is_empty() {
            self.finish_sentence();
        }
    }

    fn finish_sentence(&mut self) {
        let length = self.document.words.len();
        while self.document.multiword_tokens.pop_if(|token| token.span.last.index() >= length).is_some() {
            let message = "the multiword token reaches past the end of its sentence";
            self.findings.fault(self.token_line, message, "multiword tokens dropped");
        }
        let first = self.document.words_in_sentences();
        self.check_heads(first);
        if let Some((tree, line)) = self.tree.take() {
            let keep = |label| Str::within(self.source, label);
            if let Err(problem) = penn::read_tree(tree, Span::new(first, length - 1), &mut self.document.phrases, keep)
            {
                self.findings.fault(line, format!("{problem}: {}", quoted(tree)), "broken trees dropped");
            }
        }
        let (start, end) = self.comments.take().unwrap_or_default();
        self.document.end_sentence(Str::at(start, end));
        self.word_lines.clear();
        self.speaker = Str::EMPTY;
    }

    /// Drops the heads that lie outside the sentence, which starts at word `first`, or that close a cycle.
    fn check_heads(&mut self, first: usize) {
        let (length, words) = (self.document.words.len(), &mut self.document.words[first..]);
        let cell = |head: WordId| (head.index() - first + 1).to_string();
        for (word, &line) in words.iter_mut().zip(&self.word_lines) {
            let head = if let Head::Word(head) = word.head { head } else { WordId(0) };
            if head.index() >= length {
                self.findings.fault(line, no_such_head(&cell(head)), "bad heads dropped");
                word.head = Head::Unknown;
            }
        }
        self.cycles.cut(words, first, |at, head| {
            let message = format!("the head {} closes a cycle", quoted(&cell(head)));
            self.findings.fault(self.word_lines[at], message, "bad heads dropped");
        });
    }

    /// Rows at the end of the document that no word follows.
    fn end_document(&mut self, line: u64) {
        let Document { words, sentences, empty_nodes, multiword_tokens, .. } = &mut self.document;
        let mut are_stray = multiword_tokens.pop_if(|token| token.span.first.index() == words.len()).is_some();
        let mut ordinal = empty_nodes.iter().map(|node| node.ordinal).max().unwrap_or(0);
        for node in empty_nodes.iter_mut().filter(|node| node.sentence.index() == sentences.len()) {
            ordinal += 1;
            (node.sentence, node.ordinal) = (SentenceId::new(sentences.len().saturating_sub(1)), ordinal);
            are_stray = true;
        }
        if are_stray {
            self.findings.fault(line, "the document ends in a sentence with no word", "sentences with no word dropped");
        }
    }
}
