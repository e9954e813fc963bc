//! Checks a line against everything that a document promises, as its writer may be any program.

use super::record::{Columns, Mention, Node, Record};
use crate::limits;

type Checked = Result<(), String>;

fn require(holds: bool, problem: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(problem()) }
}

pub(super) fn check(record: &Record) -> Checked {
    let words = record.words.form.len();
    let in_sentences: u64 = record.sentences.iter().copied().map(u64::from).sum();
    require(in_sentences == words as u64 && !record.sentences.contains(&0), || {
        format!("`sentences` must be lengths above 0 that add up to the {words} words")
    })?;
    columns(&record.words, words)?;
    require([0, words].contains(&record.heads.len()), || "`heads` must have an entry for each word".into())?;
    require([0, record.sentences.len()].contains(&record.comments.len()), || {
        "`comments` must have an entry for each sentence".into()
    })?;
    let are_comments =
        |text: &str| text.split_inclusive('\n').all(|line| line.starts_with('#') && line.ends_with('\n'));
    require(record.comments.iter().all(|text| are_comments(text)), || "`comments` must be whole lines after #".into())?;

    let sentence_of: Vec<u32> =
        (0..).zip(&record.sentences).flat_map(|(id, &length)| (0..length).map(move |_| id)).collect();
    heads(record, &sentence_of)?;
    rows(record, &sentence_of)?;
    require(record.names.is_sorted_by_key(|name| name.1), || "`names` must be in text order".into())?;
    record.names.iter().try_for_each(|&(_, first, last)| span([first, last], words))?;
    record.phrases.iter().try_for_each(|&(_, first, last)| span([first, last], words))?;
    for (index, held) in record.mentions.iter().enumerate() {
        mention(held, record).map_err(|problem| format!("mention {index}: {problem}"))?;
    }
    record.quotations.iter().try_for_each(|&(ends, _)| span(ends, words))?;
    let speakers = record.quotations.iter().filter_map(|(_, speaker)| Some(speaker.as_ref()?.1));
    let mut chances = record
        .mentions
        .iter()
        .flat_map(|it| [it.confidence, it.nearest_noun.map(|noun| noun.1)])
        .flatten()
        .chain(speakers);
    require(chances.all(|chance| (0.0..=1.0).contains(&chance)), || "a confidence must be from 0 to 1".into())?;
    let is_linked = |link: &super::record::Link| {
        (link.anaphor as usize) < record.mentions.len() && (link.antecedent as usize) < record.entities.len()
    };
    require(record.links.iter().all(is_linked), || "a link names a mention or an entity that is not there".into())
}

fn columns(columns: &Columns, count: usize) -> Checked {
    let Columns { form, lemma, upos, xpos, feats, deprel, deps, speaker, carried } = columns;
    let lists = [form, lemma, upos, xpos, feats, deprel, deps, speaker, carried];
    require(lists.iter().all(|list| [0, count].contains(&list.len())), || {
        format!("each list of annotation must have {count} entries, one for each word")
    })
}

fn span([first, last]: [u32; 2], words: usize) -> Checked {
    require(first <= last && (last as usize) < words, || format!("[{first}, {last}] is no span of the {words} words"))
}

fn heads(record: &Record, sentence_of: &[u32]) -> Checked {
    (record.heads.iter().zip(sentence_of).enumerate()).try_for_each(|(word, (&head, sentence))| {
        let is_near =
            |head| head == -1 || usize::try_from(head).ok().and_then(|at| sentence_of.get(at)) == Some(sentence);
        require(head.is_none_or(is_near), || format!("the head of word {word} is no word of its sentence"))
    })
}

/// Empty nodes and multiword tokens.
fn rows(record: &Record, sentence_of: &[u32]) -> Checked {
    for node in &record.empty_nodes {
        columns(&node.word, 1)?;
        let is_beside =
            |word: Option<u32>| word.and_then(|word| sentence_of.get(word as usize)) == Some(&node.sentence);
        require(is_beside(Some(node.words_before)) || is_beside(node.words_before.checked_sub(1)), || {
            format!("the empty node after {} words is not in sentence {}", node.words_before, node.sentence)
        })?;
    }
    let are_ordered = record.empty_nodes.is_sorted_by_key(|node| (node.words_before, node.sentence));
    require(are_ordered, || "`empty_nodes` must be in text order".into())?;
    let mut free = 0;
    for token in &record.multiword_tokens {
        let [first, last] = token.span;
        columns(&token.word, 1)?;
        span(token.span, sentence_of.len())?;
        require(free <= first && first < last && sentence_of[first as usize] == sentence_of[last as usize], || {
            format!("the multiword token [{first}, {last}] is not two or more further words of one sentence")
        })?;
        free = last + 1;
    }
    Ok(())
}

fn mention(mention: &Mention, record: &Record) -> Checked {
    let parts = mention.spans.len() + mention.empty_nodes.len();
    require((1..=limits::MENTION_PARTS).contains(&parts) && mention.min_span.len() <= limits::MENTION_PARTS, || {
        format!("it must have from 1 to the limit of {} spans and empty nodes", limits::MENTION_PARTS)
    })?;
    require((mention.entity as usize) < record.entities.len(), || format!("there is no entity {}", mention.entity))?;
    mention.spans.iter().chain(&mention.min_span).try_for_each(|&ends| span(ends, record.words.form.len()))?;
    let is_node = |&node: &u32| (node as usize) < record.empty_nodes.len();
    require(mention.empty_nodes.iter().all(is_node), || "it names an empty node that is not there".into())?;
    let is_inside = |head| match head {
        Node::Word(word) => mention.spans.iter().any(|&[first, last]| (first..=last).contains(&word)),
        Node::EmptyNode(node) => mention.empty_nodes.contains(&node),
    };
    require(mention.head.is_none_or(is_inside), || "its head lies outside it".into())
}
