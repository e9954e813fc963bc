//! The metrics on plain clusters: the thesis's worked examples, and properties.

use corefkit::score::{BlancClasses, Counts, Metric, Score, Scores};
use pathfinding::prelude::{Matrix, kuhn_munkres};
use proptest::prelude::*;

use crate::support::seeded;

type Clusters = Vec<Vec<usize>>;

/// Clusters written as `abc de`: a letter is a mention.
fn counts(key: &str, response: &str) -> Counts {
    Counts::of(key.split_whitespace().map(str::chars), response.split_whitespace().map(str::chars))
}

#[track_caller]
fn assert_close(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-9, "{got} is not {wanted}");
}

#[track_caller]
fn assert_score(got: Score, recall: f64, precision: f64) {
    assert_close(got.recall, recall);
    assert_close(got.precision, precision);
}

#[test]
fn the_example_of_section_3_3_4() {
    let scores = counts("abc defg", "ab cd fghi").scores();
    assert_score(scores.lea, (3.0 / 3.0 + 4.0 / 6.0) / 7.0, (2.0 + 4.0 / 6.0) / 8.0);
    assert_score(scores.mentions, 6.0 / 7.0, 6.0 / 8.0);
    assert_score(scores.muc, 0.4, 0.4);
    assert_score(scores.bcub, 35.0 / 84.0, 0.5);
    assert_score(scores.ceafm, 4.0 / 7.0, 0.5);
    assert_score(scores.ceafe, 1.3 / 2.0, 1.3 / 3.0);
    assert_score(scores.ceaf_phi1, 0.0, 0.0);
    assert_score(scores.ceaf_phi2, 1.0, 2.0 / 3.0);
    assert_score(scores.blanc, (2.0 / 9.0 + 8.0 / 12.0) / 2.0, (2.0 / 8.0 + 8.0 / 20.0) / 2.0);
}

#[test]
fn table_3_3() {
    // The table cuts digits off, and its 32.29 is a misprint.
    let row = |response| {
        let scores = counts("abcdefgh", response).scores();
        [scores.muc, scores.bcub, scores.ceafm, scores.ceafe, scores.blanc].map(|score| (score.f1 * 1e4 + 1e-6) as u32)
    };
    assert_eq!(row("abcd efgh"), [9230, 6666, 5000, 4444, 6000]);
    assert_eq!(row("abcd"), [6000, 4000, 6666, 6666, 3529]);
}

#[test]
fn only_a_singleton_resolves_a_self_link() {
    assert_score(counts("a bc", "a bc").scores().lea, 1.0, 1.0);
    assert_score(counts("a bc", "ax bc").scores().lea, 2.0 / 3.0, 0.5);
}

#[test]
fn lea_takes_any_importance() {
    let scores = Counts::weighted(["abcd".chars(), "ef".chars()], ["ef".chars()], |_| 1.0).scores();
    assert_score(scores.lea, 0.5, 1.0);
}

#[test]
fn ceaf_is_not_greedy() {
    // The largest cell, `abc`, is not in the best mapping.
    assert_score(counts("abcde fg", "abcfg de").scores().ceafm, 4.0 / 7.0, 4.0 / 7.0);
}

#[test]
fn blanc_follows_either_scorer_where_the_key_has_no_links() {
    let counts = counts("a b c", "ab c");
    assert_score(counts.scores().blanc, 2.0 / 3.0, 1.0);
    assert_score(counts.scores_with(BlancClasses::Either).blanc, 1.0 / 3.0, 0.5);
}

#[test]
fn nothing_scores_zero_and_repeats_count_once() {
    assert_eq!(counts("", "").scores(), Scores::default());
    assert_eq!(counts("ab", "").scores(), Scores::default());
    assert_eq!(counts("abc de", "aab bcde b"), counts("abc de", "ab cde"));
}

#[test]
fn totals_add_counts_and_not_scores() {
    let total: Counts = [counts("abcd", "abcd"), counts("ab", "a b")].into_iter().sum();
    assert_score(total.scores().muc, 0.75, 1.0);
}

/// Up to 40 mentions, each in one of 9 clusters or left out.
fn clusters() -> impl Strategy<Value = Clusters> {
    prop::collection::vec(0..11usize, 1..40).prop_map(|labels| {
        let members = |label| (0..labels.len()).filter(|&mention| labels[mention] == label).collect::<Vec<_>>();
        (0..9).map(members).filter(|cluster| !cluster.is_empty()).collect()
    })
}

fn shared(a: &[usize], b: &[usize]) -> usize {
    a.iter().filter(|mention| b.contains(mention)).count()
}

/// CEAF's numerator from a dense solver.
fn dense_mapping(key: &Clusters, response: &Clusters, similarity: impl Fn(&[usize], &[usize]) -> f64) -> f64 {
    let side = key.len().max(response.len()).max(1);
    let weight = |(row, column)| {
        key.get(row).zip(response.get(column)).map_or(0.0, |(k, r): (&Vec<_>, &Vec<_>)| similarity(k, r))
    };
    kuhn_munkres(&Matrix::from_fn(side, side, |cell| (weight(cell) * 1e12) as i64)).0 as f64 / 1e12
}

/// Every pair of mentions, and whether they share a cluster.
fn listed_pairs(clusters: &Clusters) -> Vec<(usize, usize, bool)> {
    let labelled = || clusters.iter().enumerate().flat_map(|(label, cluster)| cluster.iter().map(move |&m| (m, label)));
    labelled().flat_map(|(a, x)| labelled().filter(move |&(b, _)| a < b).map(move |(b, y)| (a, b, x == y))).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn swapping_sides_swaps_recall_and_precision(key in clusters(), response in clusters()) {
        let forward = Counts::of(&key, &response).scores_with(BlancClasses::Either);
        let backward = Counts::of(&response, &key).scores_with(BlancClasses::Either);
        for (a, b) in Metric::ALL.iter().filter_map(|&metric| forward.get(metric).zip(backward.get(metric))) {
            assert_score(a, b.precision, b.recall);
        }
    }

    #[test]
    fn a_key_is_its_own_perfect_response(mut key in clusters()) {
        key.push(vec![100, 101]);
        let scores = Counts::of(&key, &key).scores();
        Metric::ALL.iter().for_each(|&metric| assert_close(scores.f1(metric), 1.0));
    }

    #[test]
    fn order_does_not_matter(key in clusters(), response in clusters()) {
        let plain = Counts::of(&key, &response).scores();
        let turned = Counts::of(key.iter().rev(), response.iter().rev().map(|cluster| cluster.iter().rev())).scores();
        Metric::ALL.iter().for_each(|&metric| assert_close(plain.f1(metric), turned.f1(metric)));
    }

    #[test]
    fn ceaf_agrees_with_a_dense_solver(key in clusters(), response in clusters()) {
        let scores = Counts::of(&key, &response).scores();
        let (entities, mentions) = (key.len() as f64, key.concat().len() as f64);
        let dice = |k: &[usize], r: &[usize]| 2.0 * shared(k, r) as f64 / (k.len() + r.len()) as f64;
        assert_close(scores.ceafe.recall * entities, dense_mapping(&key, &response, dice));
        assert_close(scores.ceafm.recall * mentions, dense_mapping(&key, &response, |k, r| shared(k, r) as f64));
        assert_close(scores.ceaf_phi1.recall * entities, dense_mapping(&key, &response, |k, r| f64::from(k == r)));
        assert_close(scores.ceaf_phi2.recall * entities, dense_mapping(&key, &response, |k, r| f64::from(shared(k, r) > 0)));
    }

    #[test]
    fn blanc_agrees_with_listing_the_pairs(mut key in clusters(), response in clusters()) {
        key.extend([vec![100, 101], vec![102]]);
        let (wanted, given) = (listed_pairs(&key), listed_pairs(&response));
        let recall = |linked| {
            let class: Vec<_> = wanted.iter().filter(|pair| pair.2 == linked).collect();
            class.iter().filter(|pair| given.contains(pair)).count() as f64 / class.len() as f64
        };
        assert_close(Counts::of(&key, &response).scores().blanc.recall, (recall(true) + recall(false)) / 2.0);
    }
}
