//! Reads an `.ann` file and its text.

use std::path::Path;

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use super::offsets::{Offsets, Quote};
use super::{COUNTS_MARK, UNTYPED};
use crate::document::{Document, Format};
use crate::format::cells::{lines, number};
use crate::format::findings::{Findings, quoted};
use crate::format::standoff::{self, Choices, Graph, Markable, Meaning, Tokens};
use crate::limits::{DOCUMENT_ITEMS, MENTION_PARTS};
use crate::{Error, Place, Result, input};

/// What `--identity` calls the labels that name a chain, such as `narrator-0`.
const LABELS: &str = "labels";

/// A `T` line.
struct TextBound<'a> {
    id: &'a str,
    label: &'a str,
    quote: Quote<'a>,
    line: u64,
}

impl TextBound<'_> {
    fn is_numbered(&self) -> bool {
        self.label.ends_with(|last: char| last.is_ascii_digit())
    }
}

/// Any other line: its id, its type, and what follows that.
struct Statement<'a> {
    id: &'a str,
    kind: &'a str,
    rest: &'a str,
    line: u64,
}

pub(crate) fn read(
    annotations: &str,
    path: &Path,
    encoding: Option<&'static Encoding>,
    choices: &Choices,
    findings: &mut Findings,
) -> Result<Document> {
    let text = read_text(path, encoding)?;
    let (spans, statements) = parse(annotations, findings);
    let mut reader = Reader { choices, findings, graph: Graph::default(), by_id: FxHashMap::default() };
    let offsets = Offsets::fitting(&text, spans.iter().map(|span| &span.quote), reader.findings);
    reader.add_markables(&spans, &text, &offsets);
    // An event stands for its trigger.
    for event in statements.iter().filter(|statement| statement.id.starts_with('E')) {
        let trigger = event.kind.rsplit(':').next().and_then(|trigger| reader.by_id.get(trigger).copied());
        reader.by_id.extend(trigger.map(|trigger| (event.id, trigger)));
    }
    let is_linked = statements.iter().filter(|statement| reader.take_in(statement)).count() > 0;
    if spans.iter().any(TextBound::is_numbered) {
        let are_chains = if choices.identity.is_empty() { !is_linked } else { choices.has(LABELS) };
        Choices::note(LABELS, are_chains, reader.findings);
        if are_chains {
            reader.join_by_labels(&spans);
        }
    }
    let Reader { graph, .. } = reader;
    let mut document = match Tokens::of_tokenised(&text) {
        Some(tokens) => tokens.into_document(Format::Brat, &graph.ranges(), findings),
        None => standoff::tokenised_by_rule(&text, Format::Brat, &graph.ranges(), 1, findings).0,
    };
    let unread = graph.unread;
    graph.install(&mut document, findings);
    standoff::carry(&mut document, annotations, unread, !findings.has_faults());
    document.carried.extend(offsets.counts_mark.then(|| (COUNTS_MARK.into(), String::new())));
    Ok(document)
}

fn read_text(path: &Path, encoding: Option<&'static Encoding>) -> Result<String> {
    let names = super::siblings(path, super::TEXT_ENDINGS);
    let Some(found) = names.iter().find(|name| name.is_file()) else {
        let message = format!("brat's annotations need their text, and {} is not there", names[0].display());
        return Err(Error::input(Place::line(path, 1), message));
    };
    crate::output::note_input(found, crate::output::Contents::Corpus);
    let bytes = input::read_document(found, encoding)?;
    if bytes.len() > DOCUMENT_ITEMS {
        let message = format!("the text has more bytes than the limit of {DOCUMENT_ITEMS}; split it");
        return Err(Error::input(Place::line(found, 1), message));
    }
    input::text(bytes, found, 1)
}

fn parse<'a>(annotations: &'a str, findings: &mut Findings) -> (Vec<TextBound<'a>>, Vec<Statement<'a>>) {
    let (mut spans, mut statements) = (Vec::new(), Vec::new());
    for line in lines(annotations, 1) {
        let (id, rest) = first_cell(line.text.trim_start_matches('\u{FEFF}'));
        let (kind, rest) = first_cell(rest);
        let quote = if id.starts_with('T') { quote(rest) } else { None };
        match (id.chars().next(), quote) {
            (None, _) => {}
            (_, Some(quote)) => spans.push(TextBound { id, label: kind, quote, line: line.number }),
            (Some('T'), _) if rest.split('\t').next().is_some_and(|it| it.matches(';').count() >= MENTION_PARTS) => {
                let message = format!("the span has more fragments than the limit of {MENTION_PARTS}");
                findings.fault(line.number, message, "oversized mentions dropped");
            }
            (Some('R' | '*' | 'E' | 'A' | 'M' | 'N' | '#'), _) if !kind.is_empty() => {
                statements.push(Statement { id, kind, rest, line: line.number });
            }
            _ => {
                findings.fault(line.number, format!("{} is no annotation of brat", quoted(line.text)), "lines skipped")
            }
        }
    }
    (spans, statements)
}

fn first_cell(text: &str) -> (&str, &str) {
    text.trim_ascii().split_once([' ', '\t']).unwrap_or((text.trim_ascii(), ""))
}

/// `0 5;9 12`, and the words after it.
fn quote(mut rest: &str) -> Option<Quote<'_>> {
    let mut fragments = Vec::new();
    while fragments.len() < MENTION_PARTS {
        let (start, after) = first_cell(rest);
        let after = after.trim_ascii_start();
        let (end, after) = after.split_at(after.find([';', ' ', '\t']).unwrap_or(after.len()));
        fragments.push(number(start)?..number(end)?);
        match after.strip_prefix(';') {
            Some(next) => rest = next,
            None => return Some(Quote { fragments, words: after.trim() }),
        }
    }
    None
}

struct Reader<'a> {
    choices: &'a Choices,
    findings: &'a mut Findings,
    graph: Graph,
    by_id: FxHashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    /// Adds a markable for each span, in order. One that is no mention gets no ranges.
    fn add_markables(&mut self, spans: &'a [TextBound<'a>], text: &str, offsets: &Offsets) {
        let types = self.choices.level.as_deref();
        for span in spans {
            let mut ranges = offsets.bytes(&span.quote).unwrap_or_default();
            if !offsets.fits(&span.quote) {
                let found: Vec<_> = ranges.drain(..).take(8).map(|range| &text[range]).collect();
                let found = if found.is_empty() { "nothing".into() } else { quoted(&found.join(" ")) };
                let message =
                    format!("{} is {}, but the text has {found} there", quoted(span.id), quoted(span.quote.words));
                self.findings.fault(span.line, message, "bad spans dropped");
            }
            if types.is_some_and(|types| !types.split(',').any(|kind| kind.trim().eq_ignore_ascii_case(span.label))) {
                self.graph.unread += 1;
                ranges.clear();
            }
            let entity_type = if span.label == UNTYPED { "" } else { span.label }.into();
            let index = self.graph.add(Markable { ranges, line: span.line, entity_type, ..Markable::default() });
            if self.by_id.insert(span.id, index).is_some() {
                self.findings.fault(span.line, format!("the id {} is used twice", quoted(span.id)), "later ids used");
            }
        }
    }

    /// Returns whether the statement says that some mentions are of one entity.
    fn take_in(&mut self, statement: &Statement) -> bool {
        let Statement { id, kind, rest, line } = *statement;
        let mut cells = rest.split('\t').next().unwrap_or_default().split_whitespace();
        if id.starts_with(['A', 'M'])
            && let Some(&owner) = cells.next().and_then(|owner| self.by_id.get(owner))
        {
            self.graph.markables[owner].attributes.push((kind.into(), cells.next().unwrap_or("true").into()));
            return false;
        }
        // Another relation as an argument is no mention.
        let (roles, ids): (Vec<_>, Vec<_>) = cells.map(|cell| cell.rsplit_once(':').unwrap_or(("", cell))).unzip();
        if !id.starts_with(['R', '*']) || ids.iter().any(|id| id.starts_with('R')) {
            self.graph.unread += 1;
            return false;
        }
        let mut ends = Vec::new();
        for id in &ids {
            match self.by_id.get(id) {
                Some(&end) => ends.push(end),
                None => self.findings.fault(line, format!("no span has the id {}", quoted(id)), "links skipped"),
            }
        }
        if id != "*" && ids.len() != 2 {
            self.findings.fault(line, format!("the relation {} must have two arguments", quoted(id)), "links skipped");
        }
        // Roles may come in either order.
        let has_role = |at: usize, parts: &[&str]| {
            roles.get(at).is_some_and(|role| parts.iter().any(|part| role.to_lowercase().starts_with(part)))
        };
        if has_role(0, &["arg2", "ante", "anchor", "target"]) || has_role(1, &["arg1", "anaph", "source"]) {
            ends.reverse();
        }
        let meaning = self.choices.meaning(kind, id == "*", self.findings);
        ends.iter().skip(1).for_each(|&other| self.graph.relate(kind, meaning, ends[0], other));
        meaning == Meaning::Identity
    }

    /// Spans of one numbered label are an entity. Another annotation of the same span only gives its type.
    fn join_by_labels(&mut self, spans: &[TextBound]) {
        let (mut by_label, mut by_fragments) = (FxHashMap::default(), FxHashMap::default());
        for (index, span) in spans.iter().enumerate().filter(|(_, span)| span.is_numbered()) {
            self.graph.join(index, *by_label.entry(span.label).or_insert(index));
            by_fragments.entry(&span.quote.fragments).or_insert(index);
            let markable = &mut self.graph.markables[index];
            markable.attributes.push(("label".into(), std::mem::take(&mut markable.entity_type)));
        }
        for (index, span) in spans.iter().enumerate().filter(|(_, span)| !span.is_numbered()) {
            let Some(&labelled) = by_fragments.get(&span.quote.fragments) else { continue };
            let Markable { ranges, entity_type, attributes, .. } = std::mem::take(&mut self.graph.markables[index]);
            let kept = &mut self.graph.markables[labelled];
            if !ranges.is_empty() {
                (kept.ranges, kept.entity_type) = (ranges, entity_type);
            }
            kept.attributes.extend(attributes);
            self.graph.join(index, labelled);
        }
    }
}
