//! Fills the templates, whose file describes their notation.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

/// Half of a template's texts are about a man and half about a woman.
const TEXTS_PER_TEMPLATE: usize = 10;

pub(super) struct Item {
    pub name: String,
    pub kind: String,
    pub text: String,
    /// The entity and the bytes of each mention that is tested.
    pub mentions: Vec<(char, Range<usize>)>,
}

pub(super) fn fill(seed: u64) -> Vec<Item> {
    let (mut rng, mut lists, mut kind) =
        (Pcg64::seed_from_u64(seed), BTreeMap::<&str, Vec<&str>>::new(), String::new());
    let mut items = Vec::new();
    for line in include_str!("templates.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some((name, words)) = line.strip_prefix("= ").and_then(|list| list.split_once(' ')) {
            lists.insert(name, words.split(' ').collect());
        } else if let Some(heading) = line.strip_prefix("== ") {
            kind = heading.into();
        } else {
            for gender in [0, 1].into_iter().cycle().take(TEXTS_PER_TEMPLATE) {
                lists.values_mut().for_each(|words| words.shuffle(&mut rng));
                let (text, mentions) = unmarked(&filled(line, &lists, gender));
                items.push(Item { name: format!("{kind}-{}", items.len() + 1), kind: kind.clone(), text, mentions });
            }
        }
    }
    items
}

fn filled(template: &str, lists: &BTreeMap<&str, Vec<&str>>, gender: usize) -> String {
    let slot = |slot: &'_ str| -> String {
        if let Some(forms) = slot.split_once('|') {
            return <[&str; 2]>::from(forms)[gender].into();
        }
        let (list, number) = (&slot[..1], usize::from(slot.as_bytes()[1] - b'0'));
        // A person's name is drawn from the other end of the list than a man's or a woman's.
        let words = &lists[if list == "P" { ["M", "F"][gender] } else { list }];
        words[if list == "P" { words.len() - number } else { number }].into()
    };
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(at, piece)| if at % 2 == 1 { slot(piece) } else { piece.replace("\\n", "\n") }).collect()
}

fn unmarked(marked: &str) -> (String, Vec<(char, Range<usize>)>) {
    let (mut text, mut open, mut mentions, mut letters) = (String::new(), Vec::new(), Vec::new(), marked.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '[' => open.extend(letters.next().zip(letters.next()).map(|(entity, _)| (entity, text.len()))),
            ']' => mentions.extend(open.pop().map(|(entity, start)| (entity, start..text.len()))),
            _ => text.push(letter),
        }
    }
    (text, mentions)
}
