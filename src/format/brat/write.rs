//! Writes a document's text and annotations.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{COUNTS_MARK, MARK, UNTYPED};
use crate::document::{Document, Format, LinkKind, Mention};
use crate::format::loss::{Loss, Losses};
use crate::format::standoff::{self, RunningText};

/// The two files of a document.
#[derive(Debug)]
pub(in crate::format) struct Files {
    pub text: String,
    pub annotations: String,
    /// The offsets count a byte order mark before the text.
    counts_mark: bool,
}

pub(in crate::format) fn render(document: &Document, losses: &mut Losses) -> Files {
    use Loss::*;
    losses.add_layers(document, &[MultiwordTokens, Tags, Lemmas, Morphology, Dependencies, EnhancedDependencies]);
    losses.add_layers(document, &[Phrases, Names, Speakers, Genre, Comments]);
    let running = RunningText::of(document, char::is_whitespace, losses);
    let (annotations, counts_mark) = match standoff::original(document, Format::Brat, true, losses) {
        Some(original) => (original.into(), document.carried.contains_key(COUNTS_MARK)),
        None => (annotations(document, &running, losses), false),
    };
    Files { text: running.text.into_owned(), annotations, counts_mark }
}

/// Where Python's `splitlines`, with which brat reads an `.ann` file, ends a line.
fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\x1C'..='\x1E' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn annotations(document: &Document, running: &RunningText, losses: &mut Losses) -> String {
    use Loss::*;
    losses.add_layers(document, &[Zeros, Heads, MinSpans, Attributes, EmptyNodes]);
    let starts: Vec<_> = running.text.char_indices().map(|(at, _)| at as u32).collect();
    let offset = |byte: usize| starts.partition_point(|&start| (start as usize) < byte);
    let mut out = String::new();
    let mut chains = vec![Vec::new(); document.coreference().entities.len()];
    for (mention, id) in document.mentions().iter().zip(1..).filter(|(mention, _)| !mention.extent.is_zero()) {
        // No fragment may hold a line end.
        let fragments =
            mention.extent.spans().iter().flat_map(|&span| running.text[running.bytes(span)].split(ends_line));
        let fragments: Vec<_> = fragments.map(str::trim).filter(|fragment| !fragment.is_empty()).collect();
        let place = |fragment: &&str| {
            let start = fragment.as_ptr().addr() - running.text.as_ptr().addr();
            format!("{} {}", offset(start), offset(start + fragment.len()))
        };
        let places: Vec<_> = fragments.iter().map(place).collect();
        let _ =
            writeln!(out, "T{id}\t{} {}\t{}", label(document, mention, losses), places.join(";"), fragments.join(" "));
        chains[mention.entity.index()].push(format!("T{id}"));
    }
    for chain in chains.iter().filter(|chain| chain.len() > 1) {
        let _ = writeln!(out, "*\tCoreference {}", chain.join(" "));
    }
    for (link, id) in document.coreference().links.iter().zip(1..) {
        let (name, loss) = match link.kind {
            LinkKind::Bridging => ("Bridging", Bridging),
            LinkKind::SplitAntecedent => ("SplitAntecedent", SplitAntecedents),
        };
        let Some(antecedent) =
            chains[link.antecedent.index()].first().filter(|_| !document[link.anaphor].extent.is_zero())
        else {
            losses.add(loss, 1);
            continue;
        };
        let subtype = document[link.relation].replace(|letter| !is_name_letter(letter), "_");
        losses.add(Characters, usize::from(subtype != document[link.relation]));
        let hyphen = if subtype.is_empty() { "" } else { "-" };
        let _ = writeln!(out, "R{id}\t{name}{hyphen}{subtype} Arg1:T{} Arg2:{antecedent}", link.anaphor.0 + 1);
    }
    out
}

fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-')
}

/// A type that ends in a number would be read as the name of a chain.
fn label<'d>(document: &'d Document, mention: &Mention, losses: &mut Losses) -> &'d str {
    let kind = &document[mention.entity_type];
    let is_legal = kind.chars().all(is_name_letter) && !kind.ends_with(|last: char| last.is_ascii_digit());
    losses.add(Loss::EntityTypes, usize::from(!is_legal));
    if is_legal && !kind.is_empty() { kind } else { UNTYPED }
}

impl Files {
    pub fn text_file(&self) -> String {
        [if self.counts_mark { MARK } else { "" }, &self.text].concat()
    }

    /// Moves the offsets to suit a copy of the text with or without a byte order mark.
    pub fn count_mark(&mut self, has_mark: bool) {
        let step = isize::from(has_mark) - isize::from(std::mem::replace(&mut self.counts_mark, has_mark));
        let moved = |piece: &str| match piece.trim_end_matches([' ', ';']).parse::<usize>() {
            Ok(offset) => {
                format!("{}{}", offset.saturating_add_signed(step), piece.trim_start_matches(char::is_numeric))
            }
            Err(_) => piece.into(),
        };
        let line = |line: &str| match line.splitn(3, '\t').collect::<Vec<_>>()[..] {
            [id, places, words] if id.starts_with('T') && step != 0 => {
                format!("{id}\t{}\t{words}", places.split_inclusive([' ', ';']).map(moved).collect::<String>())
            }
            _ => line.into(),
        };
        self.annotations = self.annotations.split_inclusive('\n').map(line).collect();
    }

    /// The lines that `annotation.conf` needs for these annotations, each with its section.
    pub fn declarations(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.annotations.lines().filter_map(|line| {
            let kind = line.split_whitespace().nth(1)?;
            let relation = |properties| ("relations", format!("{kind}\tArg1:<ENTITY>, Arg2:<ENTITY>{properties}"));
            match line.chars().next()? {
                'T' => Some(("entities", kind.into())),
                'R' => Some(relation("")),
                '*' => Some(relation(", <REL-TYPE>:symmetric-transitive")),
                _ => None,
            }
        })
    }
}

/// The text of `annotation.conf`, without which brat shows every annotation as an error.
pub(in crate::format) fn configuration(declarations: &BTreeSet<(&'static str, String)>) -> String {
    const OVERLAP: &str = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n";
    let section = |name: &str| -> String {
        let lines = declarations.iter().filter(|(section, _)| *section == name);
        lines.flat_map(|(_, line)| [line, "\n"]).collect()
    };
    format!(
        "[entities]\n{}\n[relations]\n{}{OVERLAP}\n[events]\n\n[attributes]\n",
        section("entities"),
        section("relations")
    )
}
