//! Numbers and names as a reader sees them.

/// A message as it may go to a terminal, which the names in it must not steer: with no control character but line
/// feeds and tabs.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && !matches!(character, '\n' | '\t'), " ")
}

/// With its first letter in upper case.
pub(crate) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `12,345`.
pub(crate) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 document`, `2 documents`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `part / whole`, if there is a whole.
pub(crate) fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// A fraction as a whole percentage: `58%`.
pub(crate) fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 100.0).round())
}

pub(crate) fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { format!("{p:.3}") }
}

/// The text, cut to at most `letters` characters.
pub(crate) fn shortened(text: &str, letters: usize) -> String {
    if text.chars().nth(letters).is_none() {
        text.into()
    } else {
        text.chars().take(letters - 1).chain(['…']).collect()
    }
}

/// The names, cut to about `letters` characters each, such that different ones still look different.
pub(crate) fn told_apart(names: &[&str], letters: usize) -> Vec<String> {
    let mut sorted = names.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    let cut = |name: &str| {
        let place = sorted.partition_point(|other| *other < name);
        let neighbours = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|place| sorted.get(place));
        let shared = |other: &&str| name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let (shared, length) = (neighbours.map(shared).max().unwrap_or(0), name.chars().count());
        if length <= letters || shared + 2 < letters {
            return shortened(name, letters);
        }
        let (head, tail) = (letters / 3, letters - letters / 3);
        let rest: String = name.chars().skip((shared - tail / 3).min(length - tail)).collect();
        shortened(name, head) + &shortened(&rest, tail)
    };
    let cuts: Vec<_> = sorted.iter().map(|name| cut(name)).collect();
    let label = |name: &&str| {
        let place = sorted.partition_point(|other| other < name);
        let is_ambiguous = cuts.iter().filter(|other| **other == cuts[place]).count() > 1;
        if is_ambiguous { format!("{} #{}", shortened(name, letters - 3), place + 1) } else { cuts[place].clone() }
    };
    names.iter().map(label).collect()
}

/// The text in lines of at most `letters` characters, broken after a space or a mark where it has one.
pub(crate) fn wrapped(text: &str, letters: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive([' ', '-', '_', '/']) {
        for part in word.chars().collect::<Vec<_>>().chunks(letters) {
            match lines.last_mut().filter(|line| line.chars().count() + part.len() <= letters) {
                Some(line) => line.extend(part),
                None => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cut_names_stay_different() {
        let names: Vec<_> = (0..8)
            .map(|n| format!("a-long-model-name-{}-with-a-long-middle-{}-and-more-of-it-{}", n / 4, n / 2 % 2, n % 2))
            .chain(["short".into(), "a-long-model-name-0-with".into()])
            .collect();
        for count in 1..=names.len() {
            let labels = told_apart(&Vec::from_iter(names[..count].iter().map(String::as_str)), 20);
            assert_eq!(std::collections::BTreeSet::from_iter(&labels).len(), count, "{labels:?}");
            assert!(labels.iter().all(|label| label.chars().count() <= 20), "{labels:?}");
        }
        assert_eq!(
            told_apart(&["spanbert-large-ontonotes-seed-1", "spanbert-large-ontonotes-seed-2"], 20)[1],
            "spanb…tonotes-seed-2"
        );
    }
}
