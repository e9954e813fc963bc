//! Writes the coreference layer as the MISC items `Bridge`, `Entity` and `SplitAnte`.

use std::fmt::Write;
use std::ops::Range;

use super::draft::Draft;
use super::layout::{Field, Layout, OWN_TYPE, STANDARD};
use super::legal;
use crate::document::{Document, EntityId, Extent, Head, Link, LinkKind, Mention, MentionId, Node};
use crate::format::loss::{Loss, Losses};
use crate::format::writing::bracketing::{self, Bracket, Side, Stretch};
use crate::syntax::Heads;

/// Hands out the items node by node, in text order.
pub(super) struct EntityCells<'a> {
    document: &'a Document,
    /// The source's fields, if they are kept. If not, types and links are made to follow CorefUD's rules.
    source_layout: Option<&'a str>,
    keeps_ids: bool,
    /// The type of each entity, under those rules.
    types: Vec<&'static str>,
    layout: Layout<'a>,
    heads: Heads<'a>,
    stretches: Vec<Stretch>,
    /// For each stretch, its mention and all the stretches of that mention.
    owners: Vec<(MentionId, Range<usize>)>,
    brackets: Vec<Bracket>,
    next_bracket: usize,
    links: Vec<Link>,
}

impl<'a> EntityCells<'a> {
    pub fn new(document: &'a Document, source_layout: Option<&'a str>, keeps_ids: bool, losses: &mut Losses) -> Self {
        let entities = &document.coreference().entities;
        let mut types = vec![""; entities.len()];
        for mention in document.mentions().iter().rev().filter(|mention| !mention.entity_type.is_empty()) {
            types[mention.entity.index()] = legal::entity_type(&document[mention.entity_type]);
        }
        let mut cells = Self {
            document,
            source_layout,
            keeps_ids,
            types,
            layout: Layout::new(source_layout.unwrap_or(STANDARD)),
            heads: Heads::new(document),
            stretches: Vec::new(),
            owners: Vec::new(),
            brackets: Vec::new(),
            next_bracket: 0,
            links: Vec::new(),
        };
        let mut is_kept = vec![true; document.mentions().len()];
        cells.lay_out(&mut is_kept);
        let crossing = bracketing::crossing(&cells.stretches, entities.len(), true);
        for (owner, _) in cells.owners.iter().zip(crossing).filter(|(_, crosses)| *crosses) {
            is_kept[owner.0.index()] = false;
        }
        cells.lay_out(&mut is_kept);
        losses.add(Loss::Crossing, is_kept.iter().filter(|&&kept| !kept).count());
        cells.brackets = bracketing::brackets(&cells.stretches);
        cells.keep_links(&is_kept, losses);
        cells
    }

    /// The fields that the brackets follow; `None` if there are no brackets.
    pub fn layout(&self) -> Option<&'a str> {
        (!self.brackets.is_empty()).then(|| self.source_layout.unwrap_or(STANDARD))
    }

    /// Cuts the kept mentions into stretches. Parts are matched by their entity alone, so a
    /// discontinuous mention that begins inside another of its entity is not kept.
    fn lay_out(&mut self, is_kept: &mut [bool]) {
        let mut parted_until = vec![None; self.document.coreference().entities.len()];
        (self.stretches, self.owners) = (Vec::new(), Vec::new());
        for (index, mention) in self.document.mentions().iter().enumerate() {
            let parts = self.parts(mention);
            if is_kept[index]
                && let [first, .., last] = parts[..]
            {
                let until = &mut parted_until[mention.entity.index()];
                is_kept[index] = until.is_none_or(|until| until < first.first);
                *until = if is_kept[index] { Some(last.last) } else { *until };
            }
            if is_kept[index] {
                let all = self.stretches.len()..self.stretches.len() + parts.len();
                self.owners.extend(all.clone().map(|_| (MentionId::new(index), all.clone())));
                self.stretches.extend(parts);
            }
        }
    }

    /// A node's place among words and empty nodes together.
    fn position(&self, node: Node) -> u32 {
        match node {
            Node::Word(id) => id.0 + self.document.empty_nodes.partition_point(|node| node.words_before <= id.0) as u32,
            Node::Empty(id) => self.document[id].words_before + id.0,
        }
    }

    /// An empty node between two of a mention's words counts as part of it.
    fn parts(&self, mention: &Mention) -> Vec<Stretch> {
        let stretch =
            |first, last| Stretch { first: self.position(first), last: self.position(last), entity: mention.entity };
        let spans = mention.extent.spans().iter().map(|span| stretch(Node::Word(span.first), Node::Word(span.last)));
        let nodes = mention.extent.empty_nodes().iter().map(|&id| stretch(Node::Empty(id), Node::Empty(id)));
        let mut parts: Vec<_> = spans.chain(nodes).collect();
        parts.sort_by_key(|part| part.first);
        parts.dedup_by(|next, kept| {
            let touches = next.first <= kept.last + 1;
            kept.last = if touches { kept.last.max(next.last) } else { kept.last };
            touches
        });
        parts
    }

    fn keep_links(&mut self, is_kept: &[bool], losses: &mut Losses) {
        let mut is_written = vec![false; self.document.coreference().entities.len()];
        self.stretches.iter().for_each(|stretch| is_written[stretch.entity.index()] = true);
        let (document, all) = (self.document, &self.document.coreference().links);
        let is_loop = |link: &Link| document[link.anaphor].entity == link.antecedent;
        self.links.extend(
            all.iter()
                .filter(|link| is_kept[link.anaphor.index()] && is_written[link.antecedent.index()] && !is_loop(link)),
        );
        if self.source_layout.is_none() {
            self.links = legal::links(document, &self.links);
            let labels = self.links.iter().map(|link| &document[link.relation]);
            losses.add(Loss::Labels, labels.filter(|label| legal::bridging_label(label) != *label).count());
        }
        for (kind, loss) in [(LinkKind::Bridging, Loss::Bridging), (LinkKind::SplitAntecedent, Loss::SplitAntecedents)]
        {
            let count = |links: &[Link]| links.iter().filter(|link| link.kind == kind).count();
            losses.add(loss, count(all) - count(&self.links));
        }
    }

    /// Appends the node's items, joined by `|`.
    pub fn push_items(&mut self, node: Node, draft: &mut Draft) {
        let position = self.position(node);
        let rest = &self.brackets[self.next_bracket..];
        let here = &rest[..rest.iter().take_while(|bracket| bracket.position == position).count()];
        if here.is_empty() {
            return;
        }
        if self.push_links(here, LinkKind::Bridging, "Bridge=", draft) {
            draft.text.push('|');
        }
        draft.text.push_str("Entity=");
        here.iter().for_each(|bracket| self.push_bracket(bracket, draft));
        self.push_links(here, LinkKind::SplitAntecedent, "|SplitAnte=", draft);
        self.next_bracket += here.len();
    }

    fn push_links(&self, here: &[Bracket], kind: LinkKind, key: &str, draft: &mut Draft) -> bool {
        let mut any = false;
        for bracket in here.iter().filter(|bracket| bracket.side != Side::Close) {
            let (mention, ref stretches) = self.owners[bracket.stretch];
            let from = self.links.partition_point(|link| link.anaphor < mention);
            let links = self.links[from..].iter().take_while(|link| link.anaphor == mention);
            for link in links.filter(|link| link.kind == kind && stretches.start == bracket.stretch) {
                draft.text.push_str(if std::mem::replace(&mut any, true) { "," } else { key });
                self.push_id(link.antecedent, draft);
                draft.text.push('<');
                self.push_id(self.document[mention].entity, draft);
                let label = &self.document[link.relation];
                let label = if self.source_layout.is_some() { label } else { &legal::bridging_label(label) };
                if kind == LinkKind::Bridging && !label.is_empty() {
                    draft.text.push(':');
                    push_escaped(&mut draft.text, label, ",<");
                }
            }
        }
        any
    }

    fn push_id(&self, entity: EntityId, draft: &mut Draft) {
        if self.keeps_ids {
            draft.text.push_str(&self.document[self.document[entity].label]);
        } else {
            draft.text.push('e');
            draft.numbers.push((draft.text.len(), entity.0));
        }
    }

    fn push_bracket(&self, bracket: &Bracket, draft: &mut Draft) {
        let (id, ref stretches) = self.owners[bracket.stretch];
        let mention = &self.document[id];
        let push_id = |draft: &mut Draft| {
            self.push_id(mention.entity, draft);
            if stretches.len() > 1 {
                let _ = write!(draft.text, "[{}/{}]", bracket.stretch - stretches.start + 1, stretches.len());
            }
        };
        if bracket.side == Side::Close {
            push_id(draft);
        } else {
            draft.text.push('(');
            let mut end = draft.text.len();
            for &field in self.layout.fields() {
                let start = draft.text.len();
                match field {
                    Field::Id => push_id(draft),
                    _ => self.push_field(field, mention, &self.stretches[stretches.clone()], &mut draft.text),
                }
                end = if draft.text.len() > start { draft.text.len() } else { end };
                draft.text.push('-');
            }
            draft.text.truncate(end);
        }
        if bracket.side != Side::Open {
            draft.text.push(')');
        }
    }

    fn push_field(&self, field: Field, mention: &Mention, parts: &[Stretch], out: &mut String) {
        let document = self.document;
        let attributes = document.coreference().attributes_of(mention).iter();
        let mut attributes = attributes.map(|attribute| (&document[attribute.name], &document[attribute.value]));
        let own_type = &document[mention.entity_type];
        let written_type = if self.source_layout.is_some() { own_type } else { self.types[mention.entity.index()] };
        match field {
            Field::Id => {}
            Field::Type => push_escaped(out, written_type, ""),
            Field::Head => {
                let declared = mention.head.and_then(|head| self.number_in(parts, head));
                let found = || self.number_in(parts, self.nearest_root(&mention.extent)?);
                out.push_str(itoa::Buffer::new().format(declared.or_else(found).unwrap_or(1)));
            }
            Field::MinSpan => out.push_str(&self.numbers_in(parts, &mention.min_span)),
            Field::Named(name) => {
                push_escaped(out, attributes.find(|pair| pair.0 == name).map_or("", |pair| pair.1), "")
            }
            Field::Other => {
                let start = out.len();
                let min_span = self.numbers_in(parts, &mention.min_span);
                let min_span =
                    (!min_span.is_empty() && !self.layout.has(Field::MinSpan)).then_some(("minspan", &*min_span));
                let attributes = attributes.filter(|pair| !self.layout.has(Field::Named(pair.0)));
                for (name, value) in
                    attributes.chain(min_span).chain((own_type != written_type).then_some((OWN_TYPE, own_type)))
                {
                    out.push_str(if out.len() > start { "," } else { "" });
                    push_escaped(out, name, ",:");
                    out.push_str(if value.is_empty() { "" } else { ":" });
                    push_escaped(out, value, ",");
                }
            }
        }
    }

    /// CorefUD's head, which in a flat name is the first word.
    fn nearest_root(&self, extent: &Extent) -> Option<Node> {
        let (_, mut root) = self.heads.with_root(extent)?;
        while let Head::Word(above) = self.document.node(root).head
            && extent.contains(above)
        {
            root = Node::Word(above);
        }
        Some(root)
    }

    /// A node's number within a mention, from 1.
    fn number_in(&self, parts: &[Stretch], node: Node) -> Option<u32> {
        let position = self.position(node);
        let index = parts.iter().position(|part| (part.first..=part.last).contains(&position))?;
        let before: u32 = parts[..index].iter().map(|part| part.last - part.first + 1).sum();
        Some(before + position - parts[index].first + 1)
    }

    fn numbers_in(&self, parts: &[Stretch], extent: &Extent) -> String {
        let nodes = extent.words().map(Node::Word).chain(extent.empty_nodes().iter().copied().map(Node::Empty));
        let mut numbers: Vec<_> = nodes.filter_map(|node| self.number_in(parts, node)).collect();
        numbers.sort_unstable();
        numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    }
}

/// Appends a value, escaping what would end it in any field, and `also` these characters.
fn push_escaped(out: &mut String, value: &str, also: &str) {
    for character in value.chars() {
        if character.is_ascii_control() || "%-()|= ".contains(character) || also.contains(character) {
            out.push_str(percent_encoding::percent_encode_byte(character as u8));
        } else {
            out.push(character);
        }
    }
}
