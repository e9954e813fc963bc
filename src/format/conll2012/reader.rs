//! Reads one CoNLL-2012 document.

use super::brackets::BracketReader;
use super::columns::{Columns, split};
use super::trees::{NameReader, TreeReader};
use super::{HEADER, REPAIRED, TRAILING, name_and_part};
use crate::document::{Document, Format, Str, Text, Word, WordId};
use crate::format::cells::{Line, lines};
use crate::format::findings::{Findings, quoted};
use crate::format::{tidy_all_comments, tidy_comments};

/// A low guess at the length of a line, to size the word array once.
const BYTES_PER_WORD: usize = 48;

/// Reads a document; `None` for lines between documents.
pub(crate) fn read(source: String, first_line: u64, findings: &mut Findings) -> Option<Document> {
    let mut reader = Reader {
        source: &source,
        document: Document::with_room_for(source.len() / BYTES_PER_WORD),
        findings,
        stage: Stage::Before,
        columns: None,
        comments: None,
        brackets: BracketReader::new(&source),
        trees: TreeReader::default(),
        names: NameReader::default(),
    };
    let mut cells = Vec::new();
    for line in lines(&source, first_line) {
        reader.line(line, &mut cells);
    }
    reader.end_sentence();

    let Reader { mut document, brackets, stage, comments, .. } = reader;
    if stage == Stage::Before && document.words.is_empty() {
        return None;
    }
    if let Some((start, end)) = comments {
        document.carried.insert(TRAILING.into(), tidy_comments(&source[start..end]));
    }
    let (mentions, sound) = brackets.finish(findings);
    document.text = Text::from_source(source);
    tidy_all_comments(&mut document);
    mentions.install(&mut document, findings);
    document.carried.extend(findings.has_faults().then(|| (REPAIRED.into(), String::new())));
    document.carried_format = Format::Conll2012;
    document.carried_brackets_hold = sound;
    Some(document)
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Before,
    Inside,
    After,
}

struct Reader<'a, 'f> {
    source: &'a str,
    document: Document,
    findings: &'f mut Findings,
    stage: Stage,
    /// The layout of the current sentence; argument columns make it differ between sentences.
    columns: Option<Columns>,
    /// The bytes of the comments since the last sentence.
    comments: Option<(usize, usize)>,
    brackets: BracketReader<'a>,
    trees: TreeReader,
    names: NameReader,
}

impl<'a> Reader<'a, '_> {
    #[inline]
    fn line(&mut self, line: Line<'a>, cells: &mut Vec<&'a str>) {
        if line.is_too_long(self.findings) {
            return;
        }
        let text = line.text.trim_start_matches('\u{FEFF}').trim_ascii();
        if text.is_empty() {
            return self.end_sentence();
        }
        if let Some(comment) = text.strip_prefix('#') {
            return self.comment(comment.trim_start(), line);
        }
        if text == "null" {
            return self.findings.warning(line.number, "a stray line `null`", "stray lines skipped");
        }
        if self.stage == Stage::After {
            let message = format!("{} stands after `#end document`", quoted(text));
            return self.findings.fault(line.number, message, "lines skipped");
        }
        split(line, cells);
        self.row(cells, line);
    }

    fn comment(&mut self, comment: &str, line: Line<'a>) {
        if let Some(header) = comment.strip_prefix("begin document") {
            let (name, part) = name_and_part(header);
            (self.document.name, self.document.part) = (name.into(), part);
            self.document.carried.insert(HEADER.into(), header.trim().into());
            self.stage = Stage::Inside;
        } else if comment.starts_with("end document") {
            self.end_sentence();
            self.stage = Stage::After;
        } else if self.columns.is_none() && self.stage != Stage::After {
            self.comments.get_or_insert((line.start, line.end)).1 = line.end;
        }
    }

    #[inline]
    fn row(&mut self, cells: &[&'a str], line: Line<'a>) {
        let columns = *self.columns.get_or_insert_with(|| Columns::of(cells, &self.document.name));
        let mut brackets = cells.last().map_or("", |cell| cell.trim_ascii());
        // An editor that trims lines takes an empty last column with it, so one cell more or less is no fault.
        if cells.len().abs_diff(columns.width) > 1 {
            let message = format!(
                "{} has {} columns, but the sentence's first row has {}",
                quoted(line.text),
                cells.len(),
                columns.width
            );
            self.findings.fault(line.number, message, "rows of another width read as far as they go");
            if cells.len() < columns.width {
                brackets = "";
            }
        }
        let cell = |column: Option<usize>| column.and_then(|index| cells.get(index)).copied().unwrap_or_default();
        let filled = |column| match cell(column) {
            "-" | "_" => Str::EMPTY,
            text => Str::within(self.source, text),
        };
        let id = WordId::new(self.document.words.len());
        self.document.words.push(Word {
            form: Str::within(self.source, cell(columns.word)),
            xpos: filled(columns.tag),
            lemma: filled(columns.lemma),
            speaker: filled(columns.speaker),
            carried: Str::within(self.source, row_text(line.text, brackets)),
            ..Word::default()
        });
        self.trees.read(cell(columns.tree), self.source, id, line.number, &mut self.document.phrases);
        self.names.read(cell(columns.names), self.source, id, line.number, &mut self.document.names);
        self.brackets.read(brackets, id, line.number, self.findings);
    }

    fn end_sentence(&mut self) {
        if self.columns.take().is_none() {
            return;
        }
        self.trees.end_sentence(&mut self.document.phrases, self.findings);
        self.names.end_sentence(&mut self.document.names, self.findings);
        let (start, end) = self.comments.take().unwrap_or_default();
        self.document.end_sentence(Str::at(start, end));
    }
}

/// A row without trailing blanks, but for the tab before an empty last cell.
#[inline]
fn row_text<'a>(line: &'a str, last_cell: &str) -> &'a str {
    let trimmed = line.trim_ascii_end();
    if last_cell.is_empty() && line[trimmed.len()..].starts_with('\t') { &line[..=trimmed.len()] } else { trimmed }
}
