//! Seeded damage to the fuzzers' starting inputs never brings a panic or an unsound document.

use std::path::Path;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::targets;
use crate::support::{Scratch, project};

const TELLING: [&str; 16] =
    ["(", ")", "|", "\t", "\n", "\n\n", "-", "_", "*", "0", "9", "#", "\"", ",", "é", "4294967296"];

/// `MUTATION_ROUNDS` asks for a longer search than the quick one of every test run.
fn rounds() -> usize {
    std::env::var("MUTATION_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap())
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Pcg64) {
    let at = random.random_range(0..=bytes.len());
    let end = bytes.len().min(at + random.random_range(0..40));
    let digit = bytes[at..].iter().position(u8::is_ascii_digit).map(|offset| at + offset);
    match random.random_range(0..6) {
        0 => drop(bytes.drain(at..end)),
        1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        2 if at < end => bytes[at] = random.random(),
        3 | 4 if let Some(digit) = digit => bytes[digit] = random.random_range(b'0'..=b'9'),
        _ => drop(bytes.splice(at..end.min(at + 1), TELLING[random.random_range(0..TELLING.len())].bytes())),
    }
}

#[test]
fn damaged_input_never_panics() {
    let tests = project("tests");
    for folder in std::fs::read_dir(format!("{tests}/seeds")).unwrap() {
        let target = &*folder.unwrap().file_name().into_string().unwrap();
        let mut random = Pcg64::seed_from_u64(2018);
        let seeds = walkdir::WalkDir::new(format!("{tests}/seeds/{target}")).min_depth(1).sort_by_file_name();
        let seeds: Vec<_> = seeds.into_iter().map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
        for seed in seeds.iter().cycle().take(rounds()) {
            let mut input = seed.clone();
            if matches!(target, "resolver" | "annotator") {
                random.fill(&mut input[..]);
            }
            (0..random.random_range(1..4)).for_each(|_| mutate(&mut input, &mut random));
            let outcome = std::panic::catch_unwind(|| targets::run(target, &input, Path::new(&tests)));
            assert!(outcome.is_ok(), "{target} panics on \"{}\"", input.escape_ascii());
        }
    }
}

/// For parsers that only a command reaches: it must end with a result or a refusal.
fn damage_through_command(seed: &str, args: &[&str], rounds: usize) {
    let (scratch, mut random) = (Scratch::new(), Pcg64::seed_from_u64(2018));
    scratch.write("in", seed).run(args).ok();
    for _ in 0..rounds {
        let mut input = seed.as_bytes().to_vec();
        (0..random.random_range(1..4)).for_each(|_| mutate(&mut input, &mut random));
        let run = scratch.write("in", &input).run(args);
        assert!(matches!(run.code, Some(0..=2)), "\"{}\" gives {run:?}", input.escape_ascii());
    }
}

#[test]
fn a_damaged_table_never_panics() {
    let rows = "\"grey; low\";1.204,5;'=wet;yes\r\nblue;7,25;dry;no\r\n;;;\r\n".repeat(4);
    let table = format!("\u{FEFF}Weather log\r\n\r\nsky;rain;ground;class\r\n{rows}");
    damage_through_command(&table, &["mine", "in", "--label", "class", "--bins", "2"], rounds());
}

#[cfg(feature = "neural")]
#[test]
fn damaged_word_vectors_never_panic() {
    let corpus = project("tests/seeds/conllu/den.conllu");
    let args = ["train", "--model", "deep-pairs", "--train", &corpus, "--epochs", "1", "--vectors", "in", "-o", "out"];
    let vectors = "4 3\na 0.1 -2 3e-1\ndeep 1 0 0.5\nden -1 2 0\n. 0 0 9\n";
    damage_through_command(
        vectors,
        &[&args[..], &["--mentions", "gold", "--annotate", "never"]].concat(),
        rounds() / 5,
    );
}
