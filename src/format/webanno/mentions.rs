//! Reads the chosen layers: spans with their relations, or chains.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::escape::{content, stacked};
use super::layers::{Chosen, Kind, Layer};
use super::rows::Row;
use crate::format::cells::number;
use crate::format::findings::{Findings, quoted};
use crate::format::standoff::{Choices, Graph, Markable, names_identity};

/// What projects call the feature that holds a span's type, and a relation's.
const SPAN_TYPES: [&str; 7] = ["entity", "etype", "entity_type", "entitytype", "type", "value", "label"];
const RELATION_TYPES: [&str; 4] = ["type", "relation", "label", "value"];

/// A span that is stacked or covers several rows has a number. Any other is known by its row and its place in the cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SpanKey<'a> {
    Numbered(&'a str),
    InRow(&'a str, usize),
}

struct Reader<'a> {
    rows: &'a [Row<'a>],
    choices: &'a Choices,
    findings: &'a mut Findings,
    graph: Graph,
    spans: FxHashMap<SpanKey<'a>, usize>,
}

pub(super) fn read(chosen: &Chosen, rows: &[Row], choices: &Choices, findings: &mut Findings) -> Graph {
    let mut reader = Reader { rows, choices, findings, graph: Graph::default(), spans: FxHashMap::default() };
    if chosen.mentions.kind == Kind::Chain {
        reader.chains(chosen.mentions);
    } else {
        reader.spans(chosen.mentions);
        chosen.relations.iter().for_each(|layer| reader.relations(layer));
        reader.links(chosen.mentions);
        reader.join_by_features(chosen.mentions);
    }
    reader.graph
}

/// The spans of a row, each with its roles and targets in a link feature. A span's number follows its roles, and is
/// also in the cell of any other feature.
fn hosts<'a>(layer: &Layer, row: &Row<'a>, cell: usize) -> Vec<(SpanKey<'a>, &'a str, &'a str)> {
    if row.cells[cell..cell + 2] == ["_", "_"] {
        return Vec::new();
    }
    let numbers = layer.features().next().map_or(cell, |(cell, _)| cell);
    let (mut numbers, mut roles) = (stacked(row.cells[numbers]), stacked(row.cells[cell]));
    let host = |(place, targets)| {
        let key = numbers.next().and_then(|(_, id)| id).map_or(SpanKey::InRow(row.id, place), SpanKey::Numbered);
        (key, roles.next().unwrap_or_default().0, targets)
    };
    row.cells[cell + 1].split('|').enumerate().map(host).collect()
}

impl<'a> Reader<'a> {
    /// Makes a markable, or extends it over one more row. Returns it, and whether it starts in this row.
    fn extend(&mut self, known: Option<usize>, row: &Row) -> (usize, bool) {
        let new = || Markable { ranges: Vec::from([row.bytes.clone()]), line: row.line, ..Markable::default() };
        let index = known.unwrap_or_else(|| self.graph.add(new()));
        let markable = &mut self.graph.markables[index];
        let range = &mut markable.ranges[0];
        *range = range.start.min(row.bytes.start)..range.end.max(row.bytes.end);
        (index, markable.line == row.line)
    }

    fn span(&mut self, key: SpanKey<'a>, row: &Row<'a>) -> (usize, bool) {
        let (index, starts) = self.extend(self.spans.get(&key).copied(), row);
        self.spans.insert(key, index);
        // A relation to the only span of a row need not give its number.
        self.spans.entry(SpanKey::InRow(row.id, 0)).or_insert(index);
        (index, starts)
    }

    fn spans(&mut self, layer: &Layer) {
        let type_cell = layer.cell_of(&SPAN_TYPES);
        let only_links = layer.links().next().filter(|_| layer.features().next().is_none());
        for row in self.rows {
            for (key, ..) in only_links.into_iter().flat_map(|(_, cell)| hosts(layer, row, cell)) {
                self.span(key, row);
            }
            for (cell, feature) in layer.features().filter(|&(cell, _)| row.cells[cell] != "_") {
                for (place, (value, id)) in stacked(row.cells[cell]).enumerate() {
                    let (index, starts) = self.span(id.map_or(SpanKey::InRow(row.id, place), SpanKey::Numbered), row);
                    let markable = &mut self.graph.markables[index];
                    match content(value) {
                        value if !starts || value.is_empty() => {}
                        value if Some(cell) == type_cell => markable.entity_type = value,
                        value => markable.attributes.push((feature.into(), value)),
                    }
                }
            }
        }
    }

    /// A link feature has a cell of roles and one of targets, `1-2[3]`, with `;` between the links of one span.
    fn links(&mut self, layer: &Layer) {
        for ((feature, cell), row) in layer.links().flat_map(|link| self.rows.iter().map(move |row| (link, row))) {
            for (host, roles, targets) in hosts(layer, row, cell) {
                let Some(&anaphor) = self.spans.get(&host).filter(|&&it| self.graph.markables[it].line == row.line)
                else {
                    continue;
                };
                for (role, target) in
                    roles.split(';').zip(targets.split(';')).filter(|(_, it)| !matches!(*it, "_" | "*"))
                {
                    let (target_row, id) = stacked(target).next().unwrap_or_default();
                    // Where it may lead to any layer, that one's number comes first.
                    let target_row =
                        target_row.split_once('-').filter(|it| it.1.contains('-')).map_or(target_row, |it| it.1);
                    let key = id.map_or(SpanKey::InRow(target_row, 0), SpanKey::Numbered);
                    let Some(&antecedent) = self.spans.get(&key) else {
                        let message = format!("the link to {} has no span there", quoted(target));
                        self.findings.fault(row.line, message, "links skipped");
                        continue;
                    };
                    let role = stacked(role).next().map(|(role, _)| content(role)).filter(|role| !role.is_empty());
                    let is_likely = names_identity(feature) || names_identity(layer.short_name());
                    let name = role.as_deref().filter(|_| !self.choices.has(feature)).unwrap_or(feature);
                    let meaning = self.choices.meaning(name, is_likely, self.findings);
                    self.graph.relate(name, meaning, anaphor, antecedent);
                }
            }
        }
    }

    /// A relation stands in the row of its target. Its last cell names the source's row, and then both spans' numbers.
    fn relations(&mut self, layer: &Layer) {
        let type_cell = layer.cell_of(&RELATION_TYPES).or(layer.features().next().map(|(cell, _)| cell));
        let source_cell = layer.cells().end - 1;
        for row in self.rows.iter().filter(|row| row.cells[source_cell] != "_") {
            let mut types = type_cell.into_iter().flat_map(|cell| stacked(row.cells[cell]));
            for (source_row, ids) in stacked(row.cells[source_cell]) {
                let name = types.next().map(|(name, _)| content(name)).unwrap_or_default();
                let (source, target) = ids.and_then(|ids| ids.split_once('_')).unwrap_or(("0", "0"));
                let span =
                    |row, id| self.spans.get(&if id == "0" { SpanKey::InRow(row, 0) } else { SpanKey::Numbered(id) });
                let Some((&anaphor, &antecedent)) = span(source_row, source).zip(span(row.id, target)) else {
                    let message = format!("the relation from {} lacks a span at one end", quoted(source_row));
                    self.findings.fault(row.line, message, "links skipped");
                    continue;
                };
                self.relate(&name, layer, names_identity(layer.short_name()), anaphor, antecedent);
            }
        }
    }

    /// A relation with no type goes by the name of its layer.
    fn relate(&mut self, name: &str, layer: &Layer, is_likely: bool, anaphor: usize, antecedent: usize) {
        let is_likely = is_likely || name.is_empty();
        let name = if name.is_empty() { layer.short_name() } else { name };
        let is_in_other_layer = ["bridg", "split"].iter().any(|part| layer.short_name().to_lowercase().contains(part));
        let name = if is_in_other_layer && name != layer.short_name() {
            &format!("{}:{name}", layer.short_name())
        } else {
            name
        };
        let meaning = self.choices.meaning(name, is_likely, self.findings);
        self.graph.relate(name, meaning, anaphor, antecedent);
    }

    /// Some projects give each mention its entity's name or number, in a feature that `--identity` names.
    fn join_by_features(&mut self, layer: &Layer) {
        let type_cell = layer.cell_of(&SPAN_TYPES);
        for (cell, feature) in layer.features().filter(|(_, feature)| self.choices.has(feature)) {
            Choices::note(feature, true, self.findings);
            let mut by_value = FxHashMap::default();
            for index in 0..self.graph.markables.len() {
                let Markable { entity_type, attributes, .. } = &self.graph.markables[index];
                let value = attributes.iter().find(|(name, _)| name == feature).map(|(_, value)| value);
                let value = if Some(cell) == type_cell { Some(entity_type) } else { value };
                if let Some(value) = value.filter(|value| !value.is_empty()) {
                    let first = *by_value.entry(value.clone()).or_insert(index);
                    self.graph.join(first, index);
                }
            }
        }
    }

    /// `coref->2-3` is the third mention of chain 2, and names its relation to the fourth.
    fn chains(&mut self, layer: &Layer) {
        let relation_cell = layer.cell_of(&["referenceRelation"]).unwrap_or(layer.cells().end - 1);
        let type_cell = layer.cell_of(&["referenceType"]);
        let mut elements: BTreeMap<(usize, usize), (usize, String)> = BTreeMap::new();
        for row in self.rows.iter().filter(|row| row.cells[relation_cell] != "_") {
            let mut types = type_cell.into_iter().flat_map(|cell| stacked(row.cells[cell]));
            for (item, _) in stacked(row.cells[relation_cell]) {
                let entity_type = types.next().map(|(name, _)| content(name)).unwrap_or_default();
                let parts = item.rsplit_once("->").and_then(|(name, place)| Some((name, place.split_once('-')?)));
                let Some((name, key)) = parts.and_then(|(name, (a, b))| Some((name, number(a).zip(number(b))?))) else {
                    let message = format!("{} is no link of a chain, such as `coref->1-2`", quoted(item));
                    self.findings.fault(row.line, message, "bad spans dropped");
                    continue;
                };
                let (index, _) = self.extend(elements.get(&key).map(|element| element.0), row);
                self.graph.markables[index].entity_type = entity_type;
                elements.insert(key, (index, content(name)));
            }
        }
        for ((key, (earlier, name)), (next_key, (later, _))) in elements.iter().zip(elements.iter().skip(1)) {
            if key.0 == next_key.0 {
                self.relate(name, layer, true, *later, *earlier);
            }
        }
    }
}
