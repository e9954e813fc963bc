//! Makes a document of a marked text.

use std::ops::Range;

use super::marks::Unmarked;
use super::{LEGEND, Notation};
use crate::document::{Document, EmptyNode, EmptyNodeId, Extent, Mention, Span, Str, Word, WordId};
use crate::format::collect::Collector;
use crate::format::findings::Findings;
use crate::format::text::standoff;

pub(super) fn read(source: &str, line: u64, findings: &mut Findings) -> Option<Document> {
    let legend = LEGEND.find(source.as_bytes()).filter(|_| source.starts_with("# "));
    let shown = legend.and_then(|legend| source[2..legend.start()].split_once('\n'));
    let (name, body) = shown.map_or(("", source), |(name, body)| (name.trim(), body));
    // A language model often puts its answer in a block of code.
    let is_fence = body.trim().strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphanumeric));
    if is_fence || body.trim().is_empty() {
        return None;
    }
    let has_numbers =
        || body.match_indices(']').any(|(at, _)| body[at + 1..].starts_with(|it: char| it.is_ascii_digit()));
    let notation = Notation::of(source.as_bytes()).unwrap_or_else(|| match () {
        () if body.contains("<m>") => Notation::Tags,
        () if !body.contains('|') && has_numbers() => Notation::Brackets,
        () => Notation::Bars,
    });
    let unmarked = match notation {
        Notation::Bars => Unmarked::of_bars(body),
        Notation::Tags => Unmarked::of_tags(body),
        Notation::Brackets => Unmarked::of_brackets(body),
    };
    let ranges: Vec<_> = unmarked.mentions.iter().flat_map(|mention| mention.bytes.iter().cloned()).collect();
    let (mut document, starts, spans) = if notation == Notation::Brackets {
        let (document, spans) = standoff::read(&unmarked.text, name, &ranges, line, findings);
        let starts =
            document.source().into_iter().flat_map(|it| &it.places).map(|place| place.start as usize).collect();
        (document, starts, spans)
    } else {
        of_tokens(&unmarked.text, &ranges)
    };
    document.name = name.into();
    add_zeros(&mut document, &unmarked.zeros, &starts);

    let (mut collector, mut spans) = (Collector::default(), spans.into_iter());
    for marked in &unmarked.mentions {
        let zeros = marked.zeros.clone().filter(|&zero| zero < document.empty_nodes.len()).map(EmptyNodeId::new);
        let extent = Extent::new(spans.by_ref().take(marked.bytes.len()).flatten(), zeros.collect());
        let entity = collector.entity(source, marked.chain);
        collector.add(Mention::new(entity, extent), line);
    }
    let mut collected = collector.finish();
    // The labels point into the file's text, which the document does not hold.
    collected.layer.entities.iter_mut().for_each(|entity| entity.label = Str::EMPTY);
    collected.install(&mut document, findings);
    for _ in 0..unmarked.unpaired {
        findings.warning(line, "a mark of a mention has no partner, and is left out", "unpaired marks left out");
    }
    Some(document)
}

/// With each word's first byte, and the words of each range. A full stop outside any mention ends a sentence.
fn of_tokens(text: &str, ranges: &[Range<usize>]) -> (Document, Vec<usize>, Vec<Option<Span>>) {
    let tokens: Vec<_> = text.split_whitespace().collect();
    let starts: Vec<_> = tokens.iter().map(|token| token.as_ptr().addr() - text.as_ptr().addr()).collect();
    let words = |range: &Range<usize>| {
        let [first, end] = [range.start, range.end].map(|byte| starts.partition_point(|&start| start < byte));
        (first < end).then(|| Span::new(first, end - 1))
    };
    let spans: Vec<_> = ranges.iter().map(words).collect();
    let mut reach = vec![0; tokens.len()];
    spans
        .iter()
        .flatten()
        .for_each(|span| reach[span.first.index()] = reach[span.first.index()].max(span.last.index()));
    let (mut document, mut furthest) = (Document::default(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let form = document.text.add(token);
        document.words.push(Word { form, ..Word::default() });
        furthest = furthest.max(reach[at]);
        if matches!(*token, "." | "!" | "?" | "。" | "।") && furthest <= at {
            document.end_sentence(Str::EMPTY);
        }
    }
    document.end_sentence(Str::EMPTY);
    (document, starts, spans)
}

fn add_zeros(document: &mut Document, zeros: &[(usize, &str)], starts: &[usize]) {
    for &(byte, form) in zeros.iter().filter(|_| !starts.is_empty()) {
        let words_before = starts.partition_point(|&start| start < byte);
        let sentence = document.sentence_of(WordId::new(words_before.min(starts.len() - 1)));
        let words_before = words_before as u32;
        let ordinal = document
            .empty_nodes
            .last()
            .filter(|last| last.words_before == words_before)
            .map_or(1, |last| last.ordinal + 1);
        let word = Word { form: document.text.add(form), ..Word::default() };
        document.empty_nodes.push(EmptyNode { sentence, words_before, ordinal, word });
    }
}
