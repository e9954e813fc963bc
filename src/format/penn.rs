//! Constituent trees in the Penn Treebank's notation: `(TOP (NP (DT a) (NN boat)))`.

use crate::document::{Document, Phrase, PhraseId, Span, Str, WordId};
use crate::limits::TREE_DEPTH;

/// The phrases over a sentence, in preorder.
pub(super) fn phrases_of(document: &Document, sentence: Span) -> &[Phrase] {
    let start = document.phrases.partition_point(|phrase| phrase.span.first < sentence.first);
    let rest = &document.phrases[start..];
    &rest[..rest.partition_point(|phrase| phrase.span.first <= sentence.last)]
}

/// For each word of a sentence: the phrases that open on it, and how many close on it.
pub(super) fn by_word(mut phrases: &[Phrase], sentence: Span) -> impl Iterator<Item = (WordId, &[Phrase], usize)> {
    let mut open_until = Vec::new();
    sentence.words().map(move |word| {
        let opening;
        (opening, phrases) = phrases.split_at(phrases.iter().take_while(|phrase| phrase.span.first <= word).count());
        open_until.extend(opening.iter().map(|phrase| phrase.span.last));
        (word, opening, std::iter::from_fn(|| open_until.pop_if(|last| *last <= word)).count())
    })
}

/// Appends a sentence's tree.
pub(super) fn push_tree(out: &mut String, document: &Document, sentence: Span) {
    for (word, opening, closing) in by_word(phrases_of(document, sentence), sentence) {
        if word != sentence.first {
            out.push(' ');
        }
        for phrase in opening {
            out.push('(');
            push_atom(out, &document[phrase.label]);
            out.push(' ');
        }
        out.push('(');
        for (value, end) in [(document[word].xpos, ' '), (document[word].form, ')')] {
            push_atom(out, if value.is_empty() { "_" } else { &document[value] });
            out.push(end);
        }
        out.extend(std::iter::repeat_n(')', closing));
    }
}

fn push_atom(out: &mut String, atom: &str) {
    for character in atom.chars() {
        match character {
            '(' => out.push_str("-LRB-"),
            ')' => out.push_str("-RRB-"),
            _ if character.is_whitespace() => out.push('_'),
            _ => out.push(character),
        }
    }
}

/// Appends the phrases of `tree`, whose leaves must be the words of `sentence`; `keep` stores a
/// label. After an error, `phrases` is as it was.
pub(super) fn read_tree<'t>(
    tree: &'t str,
    sentence: Span,
    phrases: &mut Vec<Phrase>,
    keep: impl FnMut(&'t str) -> Str,
) -> Result<(), String> {
    let before = phrases.len();
    push_phrases(tree, sentence, phrases, keep).inspect_err(|_| phrases.truncate(before))
}

fn push_phrases<'t>(
    tree: &'t str,
    sentence: Span,
    phrases: &mut Vec<Phrase>,
    mut keep: impl FnMut(&'t str) -> Str,
) -> Result<(), String> {
    let mut open: Vec<PhraseId> = Vec::new();
    let mut next_word = sentence.first.index();
    let mut rest = tree.trim_ascii();
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(')') {
            let phrase = open.pop().ok_or("the tree closes a phrase that is not open")?;
            let span = &mut phrases[phrase.index()].span;
            if span.first.index() == next_word {
                return Err("the tree has a phrase with no word".into());
            }
            span.last = WordId::new(next_word - 1);
            rest = after;
        } else {
            let inside = rest.strip_prefix('(').ok_or("the tree has a word outside brackets")?;
            let (label, after) = inside.split_at(inside.find([' ', '\t', '\n', '(', ')']).unwrap_or(inside.len()));
            rest = after.trim_ascii_start();
            if !rest.starts_with('(') {
                rest = rest.split_once(')').ok_or("the tree is never closed")?.1;
                next_word += 1;
            } else if open.len() < TREE_DEPTH {
                let parent = open.last().copied();
                open.push(PhraseId::new(phrases.len()));
                phrases.push(Phrase { label: keep(label), span: Span::new(next_word, next_word), parent });
            } else {
                return Err(too_deep());
            }
        }
        rest = rest.trim_ascii_start();
    }
    let (leaves, words) = (next_word - sentence.first.index(), sentence.range().len());
    match open.is_empty() {
        true if leaves == words => Ok(()),
        true => Err(format!("the tree has {leaves} words and its sentence {words}")),
        false => Err("the tree is never closed".into()),
    }
}

/// Appends the next phrase in preorder, under the nearest phrase that covers it.
pub(super) fn add_phrase(document: &mut Document, label: Str, span: Span) -> Result<(), &'static str> {
    if !document[document.sentence_of(span.first)].span.covers(span) {
        return Err("crosses a sentence break");
    }
    let mut parent = document.phrases.len().checked_sub(1).map(PhraseId::new);
    if parent.is_some_and(|previous| document[previous].span.first > span.first) {
        return Err("is out of order");
    }
    while let Some(above) = parent.map(|id| &document[id]).filter(|above| !above.span.covers(span)) {
        if above.span.last >= span.first {
            return Err("crosses another phrase");
        }
        parent = above.parent;
    }
    document.phrases.push(Phrase { label, span, parent });
    Ok(())
}

/// Refuses trees beyond the limit.
pub(super) fn check_depth(phrases: &[Phrase]) -> Result<(), String> {
    let mut depths = Vec::with_capacity(phrases.len());
    for phrase in phrases {
        depths.push(phrase.parent.map_or(1, |parent| depths[parent.index()] + 1));
    }
    if depths.iter().all(|&depth| depth <= TREE_DEPTH) { Ok(()) } else { Err(too_deep()) }
}

fn too_deep() -> String {
    format!("the tree is deeper than the limit of {TREE_DEPTH}")
}

impl Document {
    /// By sentence, its constituent tree in the brackets of the Penn Treebank, if it has one.
    pub fn trees(&self) -> Vec<Option<String>> {
        let tree = |span| {
            let mut tree = String::new();
            push_tree(&mut tree, self, span);
            tree
        };
        self.sentences.iter().map(|it| (!phrases_of(self, it.span).is_empty()).then(|| tree(it.span))).collect()
    }
}
