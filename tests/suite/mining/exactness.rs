//! The fast search finds what the definitions say.

use std::collections::{BTreeMap, BTreeSet};

use corefkit::mining::{Column, Dataset, Group, Miner, Options, mine};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::naive::{Found, Naive, Row};
use crate::support::{Scratch, seeded, shared};

const NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
const VALUES: [&str; 4] = ["0", "1", "2", ""];
const CLASSES: [&str; 3] = ["x", "y", "z"];

/// Indices into `VALUES`, an index into `CLASSES`, and a key.
type Drawn = (Vec<usize>, usize, u32);
/// Conditions as columns and values, the class that they lead to, and how often they do.
type Rule = (Vec<(usize, usize)>, usize, f64);

/// A table with skewed and dependent columns, whose class follows a few rules of up to four conditions, and noise.
fn draw(seed: u64, rows: usize, columns: usize, classes: usize) -> Vec<Drawn> {
    let mut random = Pcg64::seed_from_u64(seed);
    let mut rules: Vec<Rule> = Vec::new();
    for _ in 0..5 {
        let length = random.random_range(1..=4);
        let conditions = (0..length).map(|_| (random.random_range(0..columns), random.random_range(0..2))).collect();
        rules.push((conditions, random.random_range(0..classes), random.random_range(0.3..1.0)));
    }
    rules.sort_by_key(|rule| std::cmp::Reverse(rule.0.len()));
    let keys = random.random_range(8..40);
    let row = |_| {
        let mut cells: Vec<usize> = (0..columns).map(|_| [0, 0, 0, 1, 1, 1, 2, 3][random.random_range(0..8)]).collect();
        if random.random_bool(0.7) {
            cells[1] = cells[0];
        }
        let rule = rules.iter().find(|rule| rule.0.iter().all(|&(column, value)| cells[column] == value));
        let class = match rule {
            Some(&(_, class, strength)) if random.random_bool(strength) => class,
            _ if random.random_bool(0.2) => random.random_range(0..classes),
            _ => classes - 1,
        };
        (cells, class, random.random_range(0..keys))
    };
    (0..rows).map(row).collect()
}

fn dataset(table: &[Drawn]) -> Dataset {
    let column = |at: usize| Column::from_cells(NAMES[at], table.iter().map(|row| Some(VALUES[row.0[at]])));
    let mut columns: Vec<_> = (0..table[0].0.len()).map(column).collect();
    columns.push(Column::from_cells("class", table.iter().map(|row| Some(CLASSES[row.1]))));
    columns.push(Column::from_cells("tens", table.iter().map(|row| Some((row.2 / 10).to_string()))));
    columns.push(Column::from_cells("ones", table.iter().map(|row| Some((row.2 % 10).to_string()))));
    Dataset::new(columns).unwrap()
}

fn naive_rows(table: &[Drawn]) -> BTreeMap<Row, u64> {
    let mut times: BTreeMap<&Drawn, u64> = BTreeMap::new();
    table.iter().for_each(|row| *times.entry(row).or_default() += 1);
    let row = |(cells, class, key): &Drawn| {
        let present = NAMES.iter().zip(cells).filter(|&(_, &value)| !VALUES[value].is_empty());
        let items = present.map(|(name, &value)| format!("{name}={}", VALUES[value])).collect();
        Row { items, class: CLASSES[*class].to_owned(), key: *key }
    };
    times.into_iter().map(|(drawn, times)| (row(drawn), times)).collect()
}

fn base_options() -> Options {
    let mut options = Options::default();
    options.exclude = vec!["tens".to_owned(), "ones".to_owned()];
    options
}

fn mined(dataset: &Dataset, options: &Options, miner: Miner) -> Group {
    let mut options = options.clone();
    options.miner = miner;
    mine(dataset, &options).unwrap().groups.remove(0)
}

fn found(group: &Group) -> BTreeSet<Found> {
    let patterns = group.patterns.iter().map(|pattern| {
        let items = pattern.items.iter().map(ToString::to_string).collect();
        (items, pattern.class.to_string(), pattern.cover.into(), pattern.support.into())
    });
    patterns.collect()
}

prop_compose! {
    fn any_options()(
        max_length in 1..=5usize,
        support in prop_oneof![Just(None), (2..25u32).prop_map(Some)],
        share in prop::sample::select(vec![0.02, 0.05, 0.1]),
        distinct in any::<bool>(),
        target in any::<bool>(),
        min_probability in prop::option::of(prop::sample::select(vec![0.25, 0.5, 0.6, 0.8])),
    ) -> Options {
        let mut options = base_options();
        (options.max_length, options.min_count, options.min_support) = (Some(max_length), support, Some(share));
        options.distinct = options.exclude.iter().filter(|_| distinct && support.is_some()).cloned().collect();
        options.target = target.then(|| "x".to_owned());
        options.min_probability = min_probability;
        options
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn miners_match_their_definitions(
        seed in any::<u64>(), rows in 100..2500usize, columns in 3..=5usize, classes in 2..=3usize,
        options in any_options(),
    ) {
        let table = draw(seed, rows, columns, classes);
        let (dataset, rows) = (dataset(&table), naive_rows(&table));
        let naive = Naive::new(&rows, &options);

        let epm = mined(&dataset, &options, Miner::Epm);
        prop_assert_eq!(&epm.frequent, &naive.tests());
        prop_assert_eq!(found(&epm), naive.epm());
        let values: BTreeSet<_> = epm.patterns.iter().flat_map(|pattern| &pattern.items).collect();
        prop_assert!(values.into_iter().eq(&epm.feature_values));

        prop_assert_eq!(found(&mined(&dataset, &options, Miner::Mpp)), naive.mpp());
        prop_assert_eq!(found(&mined(&dataset, &options, Miner::Jim)), naive.jim());
        let best = mined(&dataset, &options, Miner::Ddpmine).patterns.first().map(|pattern| pattern.g2);
        prop_assert!((best.unwrap_or(0.0) - naive.best_g2().unwrap_or(0.0)).abs() < 1e-3);
    }
}

/// Long enough for the other rows to be counted in several blocks, with compaction and early exits.
#[test]
fn a_long_table_matches_the_definition() {
    let mut table = draw(3, 12_000, 6, 2);
    table.iter_mut().for_each(|row| row.2 = 0);
    let table: Vec<_> = table.iter().cycle().take(480_000).cloned().collect();
    assert!(table.iter().filter(|row| row.1 != 0).count() > 1 << 18);
    let mut options = base_options();
    (options.target, options.min_probability) = (Some("x".to_owned()), Some(0.3));
    (options.min_count, options.max_length) = (Some(20), Some(5));
    let expected = Naive::new(&naive_rows(&table), &options).epm();
    assert!(expected.iter().any(|pattern| pattern.0.len() == 5));
    assert_eq!(found(&mined(&dataset(&table), &options, Miner::Epm)), expected);
}

#[test]
fn threads_and_instruction_sets_change_nothing() {
    let line = |(cells, class, key): &Drawn| {
        format!(
            "{},{},{key}\n",
            cells.iter().map(|&value| VALUES[value]).collect::<Vec<_>>().join(","),
            CLASSES[*class]
        )
    };
    let scratch = Scratch::new();
    scratch.write(
        "t.csv",
        format!("a,b,c,d,e,f,class,key\n{}", draw(3, 20_000, 6, 2).iter().map(line).collect::<String>()),
    );
    for miner in ["epm", "mpp", "ddpmine", "jim", "efi"] {
        let options = "mine t.csv --label class --target x --min-count 8 --distinct key --max-length 4 --json --miner";
        let args: Vec<_> = options.split(' ').chain([miner]).collect();
        let usual = scratch.command(&args).args(["--threads", "3"]).output().unwrap().stdout;
        let portable = scratch.command(&args).args(["--threads", "1"]).env("COREFKIT_PORTABLE", "1").output().unwrap();
        assert!(String::from_utf8_lossy(&usual).contains("\"items\""), "{miner}");
        assert!(usual == portable.stdout, "{miner}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_results_of_an_exhaustive_search_on_real_tables_are_matched() {
    let (root, expected) = (shared(""), shared("expected/epm"));
    let files: Vec<_> = std::fs::read_dir(expected).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let text = std::fs::read_to_string(&file).unwrap();
        let command = text.lines().next().unwrap().strip_prefix("# corefkit ").unwrap();
        let command = command.replace("tables/", &format!("{root}tables/")) + " --json";
        let result = Scratch::new().run(&command.split(' ').collect::<Vec<_>>()).json();
        let line = |pattern: &serde_json::Value| {
            let items: Vec<_> =
                pattern["items"].as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect();
            let class = pattern["class"].as_str().unwrap();
            format!("{class}\t{}\t{}\t{}", pattern["cover"], pattern["support"], items.join(" & "))
        };
        let found: BTreeSet<_> = result["groups"][0]["patterns"].as_array().unwrap().iter().map(line).collect();
        assert_eq!(found, text.lines().skip(2).map(str::to_owned).collect(), "{}", file.display());
    }
}
