//! Reads one CoNLL-2012 document.

use super::brackets::BracketReader;
use super::columns::{ConllColumns, FULL_WIDTH, is_coreference, split};
use super::layout::Layout;
use super::trees::{NameReader, TreeReader};
use super::{COLUMNS, HEADER, REPAIRED, TRAILING, name_and_part};
use crate::document::{Document, Format, SharedStr, Str, Text, Word, WordId};
use crate::format::cells::{Line, lines};
use crate::format::findings::{Findings, quoted};
use crate::format::{tidy_all_comments, tidy_comments};

/// A low guess at the length of a line, to size the word array once.
const BYTES_PER_WORD: usize = 48;

/// Reads a document; `None` for lines between documents. `layout` is its file's, and `chosen` are the user's columns.
pub(crate) fn read(
    source: SharedStr,
    first_line: u64,
    layout: Option<Layout>,
    chosen: Option<ConllColumns>,
    findings: &mut Findings,
) -> Option<Document> {
    let layout = Layout::for_document(layout, &source);
    let layout = chosen.map_or(layout, |chosen| layout.overridden(chosen, &source));
    let mut reader = Reader {
        source: &source,
        document: Document::with_room_for(source.len() / BYTES_PER_WORD),
        findings,
        stage: Stage::Before,
        layout,
        width: None,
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
    if !layout.columns.is_standard() && !document.words.is_empty() {
        let shown = ConllColumns {
            coref: layout.columns.coref.or((layout.width < FULL_WIDTH).then(|| layout.width - 1)),
            ..layout.columns
        };
        findings.note(
            "columns read (--conll-columns chooses)",
            &Some(shown.to_string()).filter(|it| !it.is_empty()).unwrap_or("no words".into()),
        );
        document.carried.insert(COLUMNS.into(), layout.columns.to_string());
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
    layout: Layout,
    /// The width of the current sentence's first row; argument columns make it differ between sentences.
    width: Option<usize>,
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
        split(line, self.layout.width, cells);
        if let Some(comment) = text.strip_prefix('#').map(str::trim_start) {
            let is_mark = comment.starts_with("begin document") || comment.starts_with("end document");
            if is_mark || !self.layout.is_row(cells, &self.document.name) {
                return self.comment(comment, line);
            }
        }
        if text == "null" {
            return self.findings.warning(line.number, "a stray line `null`", "stray lines skipped");
        }
        if self.stage == Stage::After {
            let message = format!("{} stands after `#end document`", quoted(text));
            return self.findings.fault(line.number, message, "lines skipped");
        }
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
        } else if self.width.is_none() && self.stage != Stage::After {
            self.comments.get_or_insert((line.start, line.end)).1 = line.end;
        }
    }

    #[inline]
    fn row(&mut self, cells: &[&'a str], line: Line<'a>) {
        let (columns, width) = (self.layout.columns, *self.width.get_or_insert(cells.len()));
        // A short row may have lost an empty coreference cell.
        let is_coreference_cell = |&at: &usize| {
            let is_name = columns.names == Some(at) && !cells[at].contains(|c: char| c.is_ascii_digit());
            cells.len() >= self.layout.width || columns.word != Some(at) && !is_name && is_coreference(cells[at])
        };
        let last = cells.len().checked_sub(1).filter(is_coreference_cell);
        let mut brackets = columns.coref.or(last).and_then(|at| cells.get(at)).map_or("", |cell| cell.trim_ascii());
        // An editor that trims lines takes an empty last column with it, so one cell more or less is no fault.
        if cells.len().abs_diff(width) > 1 {
            let message = format!(
                "{} has {} columns, but the sentence's first row has {}",
                quoted(line.text),
                cells.len(),
                width
            );
            self.findings.fault(line.number, message, "rows of another width read as far as they go");
            if cells.len() < width {
                brackets = "";
            }
        }
        let own = &cells[..if columns.coref.is_none() && !brackets.is_empty() { cells.len() - 1 } else { cells.len() }];
        let cell = |column: Option<usize>| column.and_then(|index| own.get(index)).copied().unwrap_or_default();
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
        if self.width.take().is_none() {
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
