//! Writes a document on one line, with its mentions marked.

use std::cmp::Reverse;
use std::fmt::Write;

use crate::document::{Document, EmptyNodeId, Node, Span, WordId};
use crate::format::loss::{Loss, Losses};
use crate::format::writing::bracketing::{self, Side, Stretch};
use crate::format::writing::flat::{plain_spans, without};

fn lose_layers(document: &Document, losses: &mut Losses) {
    use Loss::*;
    let layers = [MultiwordTokens, Tags, Lemmas, Morphology, Dependencies, EnhancedDependencies, Phrases, Names];
    losses.add_layers(document, &layers);
    losses.add_layers(document, &[Comments, Speakers, Genre]);
}

/// As the CRAC shared tasks have it: `Her|[e1],[e2 oar|e2]`.
pub(super) fn with_bars(document: &Document, losses: &mut Losses) -> String {
    use Loss::*;
    lose_layers(document, losses);
    losses.add_layers(document, &[Gaps, EntityTypes, Bridging, SplitAntecedents, Heads, MinSpans, Attributes]);
    let mut nodes: Vec<_> = (0..document.words.len()).map(|word| Node::Word(WordId::new(word))).collect();
    nodes.extend((0..document.empty_nodes.len()).map(|node| Node::Empty(EmptyNodeId::new(node))));
    let order = |node: &Node| match *node {
        Node::Word(word) => (word.0, u32::MAX),
        Node::Empty(node) => (document[node].words_before, node.0),
    };
    nodes.sort_by_key(order);
    let position = |node: Node| nodes.partition_point(|other| order(other) < order(&node)) as u32;
    let stretch = |mention: &crate::document::Mention| {
        let edges = mention.extent.hull().into_iter().flat_map(|hull| [hull.first, hull.last]).map(Node::Word);
        let positions: Vec<_> =
            edges.chain(mention.extent.empty_nodes().iter().map(|&node| Node::Empty(node))).map(position).collect();
        Some(Stretch { first: *positions.iter().min()?, last: *positions.iter().max()?, entity: mention.entity })
    };
    let all: Vec<_> = document.mentions().iter().filter_map(stretch).collect();
    let crosses = bracketing::crossing(&all, document.coreference().entities.len(), false);
    let stretches: Vec<_> = all.iter().zip(crosses).filter(|(_, crosses)| !crosses).map(|(&it, _)| it).collect();
    losses.add(Crossing, all.len() - stretches.len());

    let (mut line, mut brackets) = (String::new(), bracketing::brackets(&stretches).into_iter().peekable());
    for (position, &node) in (0..).zip(&nodes) {
        line.push_str(if position > 0 { " " } else { "" });
        match node {
            Node::Word(word) => line.push_str(&token(document, word, losses)),
            Node::Empty(_) => {
                let form = Some(&document[document.node(node).form]).filter(|&form| form != "_");
                line.extend(["##", &without(char::is_whitespace, form.unwrap_or_default(), losses)]);
            }
        }
        let mut joint = '|';
        while let Some(bracket) = brackets.next_if(|bracket| bracket.position == position) {
            let open = if bracket.side == Side::Close { "" } else { "[" };
            let close = if bracket.side == Side::Open { "" } else { "]" };
            let _ = write!(line, "{joint}{open}e{}{close}", stretches[bracket.stretch].entity.0 + 1);
            joint = ',';
        }
    }
    line + "\n"
}

/// `<m> <m> Her | 1 </m> oar | 2 </m>`. Tags must nest.
pub(in crate::format) fn with_tags(document: &Document, losses: &mut Losses) -> String {
    lose_layers(document, losses);
    losses.add_layers(document, &[Loss::EmptyNodes]);
    let mut spans = plain_spans(document, losses);
    spans.sort_by_key(|(span, _)| (span.first, Reverse(span.last)));
    let (mut spans, mut open, mut parts) = (spans.into_iter().peekable(), Vec::<(Span, u32)>::new(), Vec::new());
    for word in (0..document.words.len()).map(WordId::new) {
        while let Some((span, entity)) = spans.next_if(|(span, _)| span.first == word) {
            if open.last().is_some_and(|(outer, _)| outer.last < span.last) {
                losses.add(Loss::Crossing, 1);
                continue;
            }
            parts.push("<m>".to_owned());
            open.push((span, entity.0 + 1));
        }
        parts.push(token(document, word, losses));
        parts.extend(
            std::iter::from_fn(|| open.pop_if(|(span, _)| span.last == word))
                .map(|(_, chain)| format!("| {chain} </m>")),
        );
    }
    parts.join(" ") + "\n"
}

/// A word that no reader takes for two words, or for a mark.
fn token(document: &Document, word: WordId, losses: &mut Losses) -> String {
    let form = without(char::is_whitespace, document.form(word), losses);
    if form.starts_with("##")
        || form.contains("m>") && form.contains('<')
        || form.contains('|') && form.contains(['[', ']'])
    {
        return without(|letter| "#<|".contains(letter), &form, losses).into();
    }
    if form.is_empty() { "_".into() } else { form.into() }
}
