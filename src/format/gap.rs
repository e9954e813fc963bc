//! The GAP corpus: each row is a paragraph, a pronoun in it, and two names that the pronoun may refer to.
//!
//! What is written is not the corpus, but the answers that its scorer takes.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::findings::{Findings, quoted};
use super::json_values;
use super::loss::Losses;
use super::reading::Excerpt;
use super::sniff::Opening;
use super::standoff::{self, Graph, Markable};
use super::writing::Body;
use crate::document::{CodePoints, Document, Format, Mention, Node, Span};
use crate::syntax::Heads;
use crate::{Error, Result};

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Gap,
    notation: Notation::Prose,
    opens_with: |opening| matches!(opening, Opening::Row(line, _) if is_header(line)),
    holds: &[Holds::Text],
    cut: |_, _| json_values::end_of_first_line,
    declares: |preamble, block| {
        let header = str::from_utf8(block).ok().map(str::trim_end).filter(|line| is_header(line));
        preamble.column_names = header.map(Into::into).or(preamble.column_names.take());
    },
    has_short_documents: true,
    read: |Excerpt { text, first_line, preamble, .. }, findings| {
        Ok(read(&text, preamble.column_names.as_deref(), first_line, findings))
    },
    writer: Some(Writer {
        extension: "tsv",
        asked_by: &[],
        files: Files::Shared,
        render: |document, _, losses| {
            // Nobody expects the corpus in its answers.
            *losses = Losses::default();
            render(document).map(Body::Text)
        },
    }),
    ..Descriptor::BASIC
};

/// In [`Document::carried`].
const QUESTION: &str = "question";
/// The columns of the three spans. Each has another with `-offset` after its name, and a name one with `-coref`.
const SPANS: [&str; 3] = ["Pronoun", "A", "B"];
const USUAL_HEADER: &str = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL";

/// What a row asks. It stays with the document when a resolver replaces the mentions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub pronoun: Span,
    pub a: Span,
    pub b: Span,
    /// Whether the pronoun refers to A and to B, if the file says so.
    pub gold: Option<[bool; 2]>,
}

#[derive(Serialize, Deserialize)]
struct Carried([[usize; 2]; 3], Option<[bool; 2]>);

impl Question {
    pub fn of(document: &Document) -> Option<Self> {
        let Carried(spans, gold) = serde_json::from_str(document.carried.get(QUESTION)?).ok()?;
        let [pronoun, a, b] = spans.map(|[first, last]| Span::new(first, last));
        let are_spans = spans.iter().all(|&[first, last]| first <= last && last < document.words.len());
        are_spans.then_some(Self { pronoun, a, b, gold })
    }

    /// Whether the document's entities have the pronoun with A, and with B. Where no mention has just the words of a
    /// name, one stands for it that lies within the name or has its head there.
    pub fn answers(&self, document: &Document) -> [bool; 2] {
        let exactly = |span: Span| document.mentions().iter().filter(move |mention| mention.extent.spans() == [span]);
        let is_with_pronoun = |mention: &Mention| exactly(self.pronoun).any(|pronoun| pronoun.entity == mention.entity);
        let heads = Heads::new(document);
        [self.a, self.b].map(|name| {
            if exactly(name).next().is_some() {
                return exactly(name).any(is_with_pronoun);
            }
            document.mentions().iter().filter(|mention| is_with_pronoun(mention)).any(|mention| {
                mention.extent.hull().is_some_and(|hull| name.covers(hull))
                    || matches!(heads.of(&mention.extent), Some(Node::Word(head)) if name.contains(head))
            })
        })
    }
}

fn is_header(line: &str) -> bool {
    line.len() < 4 * USUAL_HEADER.len() && {
        let line = line.to_ascii_lowercase();
        ["text", "pronoun-offset", "a-offset", "b-offset"].iter().all(|name| line.contains(name))
    }
}

/// Reads a row; `None` for a header or an empty line.
fn read(row: &str, header: Option<&str>, line: u64, findings: &mut Findings) -> Option<Document> {
    let (row, header) = (row.trim_end_matches(['\r', '\n']), header.unwrap_or(USUAL_HEADER));
    if is_header(row) || row.trim_matches(['\t', ',', ';', ' ']).is_empty() {
        return None;
    }
    let delimiter = b"\t;,".iter().copied().find(|delimiter| header.as_bytes().contains(delimiter)).unwrap_or(b'\t');
    let names = cells(header, delimiter, true);
    // GAP has no quoting, but a copy that went through a spreadsheet has. The offsets tell.
    let fields = |quoting| Row::of(&names, &cells(row, delimiter, quoting));
    let row = fields(delimiter != b'\t').or_else(|problem| fields(true).or(Err(problem)));
    let document = row.and_then(|row| row.into_document(line, findings));
    document.map_err(|problem| findings.fault(line, problem, "documents skipped")).ok()
}

fn cells(line: &str, delimiter: u8, quoting: bool) -> csv::StringRecord {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).quoting(quoting).has_headers(false).from_reader(line.as_bytes());
    reader.records().next().and_then(Result::ok).unwrap_or_default()
}

struct Row {
    id: String,
    text: String,
    /// The bytes of [`SPANS`].
    ranges: Vec<Range<usize>>,
    gold: Option<[bool; 2]>,
}

impl Row {
    fn of(names: &csv::StringRecord, cells: &csv::StringRecord) -> Result<Self, String> {
        let column = |name: &str| names.iter().position(|own| own.trim().eq_ignore_ascii_case(name));
        let cell =
            |name: &str| column(name).and_then(|at| cells.get(at)).ok_or(format!("the row has no cell `{name}`"));
        if cells.len() == 3 {
            return Err("this row is an answer, which has no text: score it with GAP's own scorer".into());
        }
        let text = cell("Text")?;
        let in_text = |text| Self::in_text(text, cell, column("A-coref").is_some());
        in_text(text).or_else(|problem| in_text(text.trim()).or(Err(problem)))
    }

    fn in_text<'a>(
        text: &str,
        cell: impl Fn(&str) -> Result<&'a str, String>,
        is_labelled: bool,
    ) -> Result<Self, String> {
        let code_points = CodePoints::of(text);
        let range = |name: &&str| {
            let (words, offset) = (cell(name)?.trim(), cell(&format!("{name}-offset"))?.trim());
            let start = offset.parse::<f64>().ok().filter(|start| start.fract() == 0.0 && *start >= 0.0);
            let start = start.map(|start| start as u32 as usize);
            let bytes = start.and_then(|start| code_points.bytes(start..start + words.chars().count()));
            let problem = || format!("{name} is {}, which the text does not have at {}", quoted(words), quoted(offset));
            bytes.filter(|bytes| text[bytes.clone()] == *words).ok_or_else(problem)
        };
        let ranges = SPANS.iter().map(range).collect::<Result<_, _>>()?;
        let flag = |name: &str| match &*cell(name)?.trim().to_ascii_lowercase() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            other => Err(format!("{name} is {}, and must be TRUE or FALSE", quoted(other))),
        };
        let gold = if is_labelled { Some([flag("A-coref")?, flag("B-coref")?]) } else { None };
        Ok(Self { id: cell("ID").unwrap_or_default().trim().into(), text: text.into(), ranges, gold })
    }

    fn into_document(self, line: u64, findings: &mut Findings) -> Result<Document, String> {
        let (mut document, spans) = standoff::tokenised_by_rule(&self.text, Format::Gap, &self.ranges, line, findings);
        let [Some(pronoun), Some(a), Some(b)] = spans[..] else { return Err("the pronoun or a name is empty".into()) };
        let mut graph = Graph::default();
        for (range, role) in self.ranges.into_iter().zip(["pronoun", "A", "B"]) {
            let attributes = vec![("gap".into(), role.into())];
            graph.add(Markable { ranges: Vec::from([range]), line, attributes, ..Markable::default() });
        }
        (1..).zip(self.gold.unwrap_or_default()).filter(|name| name.1).for_each(|name| graph.join(0, name.0));
        graph.install(&mut document, findings);
        let carried = Carried([pronoun, a, b].map(|span| [span.first.index(), span.last.index()]), self.gold);
        document.carried.insert(QUESTION.into(), serde_json::to_string(&carried).unwrap_or_default());
        document.name = self.id;
        Ok(document)
    }
}

/// The line of answers. Nothing counts as lost, as the answers are all that was asked for.
pub(super) fn render(document: &Document) -> Result<String> {
    let Some(question) = Question::of(document) else {
        let message =
            format!("{} is no row of GAP, so it has no pronoun and names to answer for", quoted(&document.key()));
        return Err(Error::input(document.origin.place.clone(), message));
    };
    let [a, b] = question.answers(document).map(|answer| if answer { "TRUE" } else { "FALSE" });
    Ok(format!("{}\t{a}\t{b}\n", document.key().replace(char::is_control, " ")))
}
