//! Coreference that is not in `Entity=`: Stanza's `coref_chains`, and the columns of Universal Anaphora.

use rustc_hash::FxHashMap;

use super::misc;
use crate::document::{
    Attribute, Coreference, Document, EmptyNodeId, EntityId, Extent, Link, LinkKind, Mention, MentionId, Span, Str,
};
use crate::format::cells::number;
use crate::format::collect::Collected;
use crate::format::findings::{Findings, quoted};
use crate::input::line_ends;
use crate::limits::MENTION_PARTS;

const STANZA: &str = "coref_chains";
const IDENTITY: &str = "IDENTITY";
const BRIDGING: &str = "BRIDGING";
/// The items of MISC that these notations have.
pub(super) const KEYS: [&str; 3] = [STANZA, IDENTITY, BRIDGING];
/// What [CoNLL-U Plus](super::plus) makes of a `|` in a column.
const BAR: &str = "%7C";

/// Gives the document the mentions of either notation; false if it has neither.
pub(super) fn read(document: &mut Document, first_line: u64, findings: &mut Findings) -> bool {
    let (mut line, mut counted) = (first_line, 0);
    let mut cells = Vec::new();
    for (at, word) in document.words.iter().enumerate().filter(|(_, word)| !word.carried.is_empty()) {
        let before = document.text.before(word.carried).as_bytes();
        line += line_ends(&before[std::mem::replace(&mut counted, before.len())..]);
        cells.push(Cell { word: at, line, items: document[word.carried].to_owned() });
    }
    let has = |key| cells.iter().any(|cell| misc::value(&cell.items, key).is_some());
    let mut reader = Reader { document, findings, mentions: Collected::default(), entities: FxHashMap::default() };
    if has(STANZA) {
        reader.stanza(&cells, first_line);
    } else if has(IDENTITY) {
        reader.universal_anaphora(&cells);
    } else {
        return false;
    }
    reader.mentions.install(document, findings);
    true
}

struct Cell {
    word: usize,
    line: u64,
    items: String,
}

struct Reader<'a> {
    document: &'a mut Document,
    findings: &'a mut Findings,
    mentions: Collected,
    entities: FxHashMap<String, EntityId>,
}

/// A mention that has begun, and its first word.
type Open = (MentionId, usize);

impl Reader<'_> {
    fn layer(&mut self) -> &mut Coreference {
        &mut self.mentions.layer
    }

    fn entity(&mut self, label: &str) -> EntityId {
        *self.entities.entry(label.into()).or_insert_with(|| self.mentions.layer.add_entity(Str::EMPTY))
    }

    fn add(&mut self, label: &str, extent: Extent, line: u64) -> MentionId {
        let mention = Mention::new(self.entity(label), extent);
        self.layer().mentions.push(mention);
        self.mentions.lines.push(line);
        MentionId::new(self.mentions.lines.len() - 1)
    }

    /// A mention that was closed before gets a further part.
    fn close(&mut self, open: Option<Open>, cell: &Cell) {
        let open = open.filter(|(id, _)| self.mentions.layer.mentions[id.index()].extent.spans().len() < MENTION_PARTS);
        let Some((id, first)) = open else {
            let message = format!("{} closes a mention that is not open", quoted(&cell.items));
            return self.findings.fault(cell.line, message, "stray brackets and ids skipped");
        };
        let extent = &mut self.layer().mentions[id.index()].extent;
        *extent = Extent::new(extent.spans().iter().copied().chain([Span::new(first, cell.word)]), Vec::new());
    }

    fn refuse_unclosed(&mut self, open: impl IntoIterator<Item = Open>) {
        for (id, _) in open {
            let line = self.mentions.lines[id.index()];
            self.findings.fault(line, "the mention that starts here is never closed", "unclosed mentions dropped");
        }
    }

    /// `start-repr-id3,unit-id0`: a word's place in a mention, and last the chain.
    fn stanza(&mut self, cells: &[Cell], first_line: u64) {
        let chains = |items: &str| -> Vec<(String, String)> {
            let chains = misc::value(items, STANZA).into_iter().flat_map(|chains| chains.split(','));
            let ends = |chain: &str| {
                [chain.split('-').next(), chain.rsplit('-').next()].map(|end| end.unwrap_or_default().into())
            };
            chains.map(|chain| ends(chain).into()).collect()
        };
        let mut open = FxHashMap::<String, Vec<Open>>::default();
        for cell in cells {
            for (place, chain) in chains(&cell.items) {
                if matches!(&*place, "start" | "unit") {
                    let id = self.add(&chain, Extent::default(), cell.line);
                    open.entry(chain.clone()).or_default().push((id, cell.word));
                }
                if !matches!(&*place, "start" | "middle") {
                    self.close(open.get_mut(&chain).and_then(Vec::pop), cell);
                }
            }
        }
        self.refuse_unclosed(open.into_values().flatten());
        for node in 0..self.document.empty_nodes.len() {
            let zeros = chains(&self.document[self.document.empty_nodes[node].word.carried]).into_iter();
            for (_, chain) in zeros.filter(|(place, _)| place == "unit") {
                self.add(&chain, Extent::new([], vec![EmptyNodeId::new(node)]), first_line);
            }
        }
    }

    /// `)(EntityID=1|MarkableID=markable_2|Min=3`: a closing bracket ends the latest open mention.
    fn universal_anaphora(&mut self, cells: &[Cell]) {
        let (mut open, mut markables) = (Vec::new(), FxHashMap::<&str, MentionId>::default());
        let mut non_referring = Vec::new();
        for cell in cells {
            for (index, bracket) in misc::value(&cell.items, IDENTITY).unwrap_or_default().split('(').enumerate() {
                let fields = bracket.trim_end_matches(')');
                if index > 0 {
                    let (entity, markable) = (field(fields, "EntityID"), field(fields, "MarkableID"));
                    if entity.is_none() {
                        self.findings.fault(
                            cell.line,
                            format!("{} has no EntityID", quoted(fields)),
                            "bad spans dropped",
                        );
                    }
                    let known = markable.and_then(|markable| markables.get(markable).copied());
                    let id = known.unwrap_or_else(|| self.markable(entity.unwrap_or_default(), fields, cell.line));
                    markables.extend(markable.map(|markable| (markable, id)));
                    non_referring.extend(entity.is_none_or(|entity| entity.ends_with("-Pseudo")).then_some(id));
                    open.push((id, cell.word));
                }
                (fields.len()..bracket.len()).for_each(|_| self.close(open.pop(), cell));
            }
        }
        self.refuse_unclosed(open);
        self.link(cells, &markables);
        // The scorer of Universal Anaphora leaves them out too.
        for id in non_referring {
            self.layer().mentions[id.index()].extent = Extent::default();
            self.findings.note("markables left out, as they do not refer", "-Pseudo");
        }
    }

    fn markable(&mut self, entity: &str, fields: &str, line: u64) -> MentionId {
        let (id, words) = (self.add(entity, Extent::default(), line), self.document.words.len());
        let first = self.layer().attributes.len() as u32;
        for (name, value) in fields.split(BAR).filter_map(|field| field.split_once('=')) {
            if !matches!(name, "EntityID" | "MarkableID" | "Min" | "ElementOf") {
                let attribute = Attribute { name: self.document.text.add(name), value: self.document.text.add(value) };
                self.layer().attributes.push(attribute);
            }
        }
        // It counts the document's words from 1.
        let min_span = field(fields, "Min").and_then(|ends| {
            let (first, last) = ends.split_once(',').unwrap_or((ends, ends));
            let (first, last) = (number(first)?.checked_sub(1)?, number(last)?.checked_sub(1)?);
            (first <= last && last < words).then(|| Span::new(first, last))
        });
        let end = self.layer().attributes.len() as u32;
        let mention = &mut self.layer().mentions[id.index()];
        (mention.attributes, mention.min_span) = (first..end, min_span.map(Into::into).unwrap_or_default());
        id
    }

    fn link(&mut self, cells: &[Cell], markables: &FxHashMap<&str, MentionId>) {
        let mut first_mentions = FxHashMap::default();
        for (at, mention) in self.mentions.layer.mentions.iter_mut().enumerate() {
            first_mentions.entry(mention.entity).or_insert(MentionId::new(at));
            if !mention.min_span.words().all(|word| mention.extent.contains(word)) {
                mention.min_span = Extent::default();
            }
        }
        let brackets = |key| {
            cells.iter().filter_map(move |cell| misc::value(&cell.items, key)).flat_map(|it| it.split(['(', ')']))
        };
        let markable = |fields, name| markables.get(field(fields, name)?).copied();
        let entity_of = |id: MentionId| self.mentions.layer.mentions[id.index()].entity;
        let link =
            |kind, anaphor, antecedent| Link { kind, anaphor, antecedent: entity_of(antecedent), relation: Str::EMPTY };
        let mut links = Vec::new();
        for fields in brackets(IDENTITY) {
            let plurals = field(fields, "ElementOf").into_iter().flat_map(|plurals| plurals.split(','));
            let anaphors = plurals.filter_map(|plural| first_mentions.get(self.entities.get(plural)?));
            links.extend(
                anaphors.filter_map(|&it| Some(link(LinkKind::SplitAntecedent, it, markable(fields, "MarkableID")?))),
            );
        }
        let ends = brackets(BRIDGING).filter_map(|it| markable(it, "MarkableID").zip(markable(it, "MentionAnchor")));
        links.extend(ends.map(|(anaphor, anchor)| link(LinkKind::Bridging, anaphor, anchor)));
        self.layer().links = links;
    }
}

fn field<'a>(fields: &'a str, name: &str) -> Option<&'a str> {
    fields.split(BAR).find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}
