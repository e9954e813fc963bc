//! Reads one CoNLL-U document.

use super::comments::{self, DERIVED, GENRE, LAYOUT, PART, SPEAKER, TREE};
use super::entities::{EntityReader, Position};
use super::layout::STANDARD;
use super::misc::{self, Items};
use super::notations;
use crate::document::{
    Document, EmptyNode, Format, Head, MultiwordToken, SentenceId, SharedStr, Span, Str, Text, Word, WordId,
};
use crate::format::cells::{Line, lines, number};
use crate::format::cycles::Cycles;
use crate::format::findings::{Findings, quoted};
use crate::format::{TRAILING, penn, tidy_all_comments, tidy_comments};
use crate::input::line_ends;

const COLUMNS: usize = 10;
/// A low guess at the length of a line, to size the word array once.
const BYTES_PER_WORD: usize = 64;

/// Reads a document. `layout` is the `# global.Entity` in force, from this document or an earlier one of the file.
pub(crate) fn read(source: SharedStr, first_line: u64, layout: Option<&str>, findings: &mut Findings) -> Document {
    let mut reader = Reader {
        source: &source,
        document: Document::with_room_for(source.len() / BYTES_PER_WORD),
        entities: EntityReader::new(&source, layout.unwrap_or(STANDARD)),
        findings,
        comments: None,
        speaker: Str::EMPTY,
        heads: Vec::new(),
        cycles: Cycles::default(),
        tree: None,
        is_tidy: true,
        token_line: 0,
    };
    let mut cells = Vec::with_capacity(COLUMNS);
    let mut last_line = first_line;
    for line in lines(&source, first_line) {
        reader.line(line, &mut cells);
        last_line = line.number;
    }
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
    cycles: Cycles,
    /// The tree that the comments give for the current sentence, and its line.
    tree: Option<(&'a str, u64)>,
    /// No line has had a carriage return, a stray blank or a stray neighbour.
    is_tidy: bool,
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
            if let Some((key, value)) = comments::parse(line.text) {
                return self.comment(line, key, value);
            }
            match line.text.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}') {
                "" => return self.end_sentence(),
                "null" => return self.findings.warning(line.number, "a stray line `null`", "stray lines skipped"),
                _ => {}
            }
        }
        self.is_tidy &= !line.text.ends_with([' ', '\t']);
        let mut row = [""; COLUMNS];
        if line.split_exactly(&mut row) || self.untidy_cells(line, cells).map(|cells| row = cells).is_some() {
            self.row(&row, line.number);
        }
    }

    /// The cells of a row with further tabs at its end, or with spaces for tabs.
    #[cold]
    fn untidy_cells(&mut self, line: Line<'a>, cells: &mut Vec<&'a str>) -> Option<[&'a str; COLUMNS]> {
        line.split_at_tabs(cells);
        while cells.len() > COLUMNS && cells.last().is_some_and(|cell| cell.trim_ascii().is_empty()) {
            cells.pop();
        }
        let tab_separated = cells.len();
        if tab_separated != COLUMNS {
            line.split_at_blanks(cells);
        }
        if tab_separated == 1 && cells.len() > COLUMNS && number(cells[6]).is_some() {
            // Spaces stand for tabs, and MISC has some of its own.
            cells[COLUMNS - 1] = &line.text[cells[COLUMNS - 1].as_ptr().addr() - line.text.as_ptr().addr()..];
            cells.truncate(COLUMNS);
        }
        if cells.len() != COLUMNS {
            let found = if tab_separated > 1 { tab_separated } else { cells.len() };
            let message = format!("CoNLL-U has {COLUMNS} columns, but {} has {found}", quoted(line.text));
            self.findings.fault(line.number, message, "lines skipped");
        }
        cells.as_slice().try_into().ok()
    }

    fn comment(&mut self, line: Line<'a>, key: &str, value: &'a str) {
        // A comment after words opens the next sentence, though the empty line is missing.
        self.end_sentence();
        let (_, end) = self.comments.get_or_insert((line.start, line.start));
        self.is_tidy &=
            *end == line.start && line.text.starts_with('#') && line.end == line.start + line.text.len() + 1;
        *end = line.end;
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

    #[inline]
    fn row(&mut self, row: &[&'a str; COLUMNS], line: u64) {
        let [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = *row;
        let misc = misc.trim_ascii_end();
        let cell = |text: &str| {
            let is_blank = (text.len() == 1) & text.starts_with('_');
            std::hint::select_unpredictable(is_blank, Str::EMPTY, Str::within(self.source, text))
        };
        let items = if misc.len() > "NER=".len() { Items::of(self.source, misc) } else { Items::default() };
        let word = Word {
            form: Str::within(self.source, form),
            lemma: cell(lemma),
            upos: cell(upos),
            xpos: cell(xpos),
            feats: cell(feats),
            head: Head::Unknown,
            deprel: cell(deprel),
            deps: cell(deps),
            speaker: items.speaker.map_or(self.speaker, |speaker| Str::within(self.source, speaker)),
            carried: cell(misc),
        };
        let id = id.trim_ascii();
        let Some(position) = number(id) else { return self.other_row(id, word, &items, line) };
        if position != self.heads.len() + 1 {
            let message = format!("the word id is {}, where {} is due", quoted(id), self.heads.len() + 1);
            self.findings.fault(line, message, "words renumbered");
            if position == 1 {
                self.end_sentence();
            }
        }
        self.entities.read(&items, Position::word(&self.document), line, self.findings);
        if !items.name_tag.is_empty() {
            misc::read_name(
                items.name_tag,
                self.source,
                WordId::new(self.document.words.len()),
                &mut self.document.names,
            );
        }
        self.document.words.push(word);
        self.heads.push((head, line));
    }

    /// A multiword token or an empty node.
    fn other_row(&mut self, id: &str, word: Word, items: &Items<'a>, line: u64) {
        let pair = |separator| id.split_once(separator).and_then(|(left, right)| number(left).zip(number(right)));
        let words_before = self.document.words.len();
        let is_free = self.document.multiword_tokens.last().is_none_or(|token| token.span.last.index() < words_before);
        let is_next = |&(first, last): &(usize, usize)| is_free && first == self.heads.len() + 1 && last > first;
        if let Some((first, last)) = pair('-').filter(is_next) {
            let span = Span::new(words_before, words_before + last - first);
            let carried = if items.entity.is_empty() { word.carried } else { Str::EMPTY };
            self.document.multiword_tokens.push(MultiwordToken { span, word: Word { carried, ..word } });
            self.token_line = line;
            if !items.entity.is_empty() {
                let message = format!("`Entity=` stands on the multiword token {}, not on its words", quoted(id));
                self.findings.fault(line, message, "brackets on multiword tokens skipped");
            }
        } else if let Some((_, ordinal)) = pair('.').filter(|&(after, _)| after == self.heads.len()) {
            self.entities.read(items, Position::empty_node(&self.document), line, self.findings);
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
        let first = self.document.words_in_sentences();
        self.cycles.cut(&mut self.document.words[first..], first, |at| {
            let (cell, line) = self.heads[at];
            self.findings.fault(line, format!("the head {} closes a cycle", quoted(cell)), "bad heads dropped");
        });
        if let Some((tree, line)) = self.tree.take() {
            let keep = |label| Str::within(self.source, label);
            if let Err(problem) = penn::read_tree(tree, Span::new(first, length - 1), &mut self.document.phrases, keep)
            {
                self.findings.fault(line, format!("{problem}: {}", quoted(tree)), "broken trees dropped");
            }
        }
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
