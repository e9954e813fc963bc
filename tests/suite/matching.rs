//! When a response mention stands for a key mention: heads, parts, zeros and minimum spans.

use crate::marked::{conll, conllu, parsed};
use crate::scoring::{assert_figure, total};
use crate::support::Scratch;

/// *The old mill by the river burnt; it fell*, with these entity cells on its first six words.
fn mill(cells: [&str; 6]) -> String {
    let [a, b, c, d, e, f] = cells;
    let first = format!("1 The DET 3 det {a}; 2 old ADJ 3 amod {b}; 3 mill NOUN 7 nsubj {c}; 4 by ADP 6 case {d}");
    conllu(
        "d",
        &format!(
            "{first}; 5 the DET 6 det {e}; 6 river NOUN 3 nmod {f}; 7 burnt VERB 0 root; 1 it PRON 2 nsubj (e1); 2 fell VERB 0 root"
        ),
    )
}

/// Whether the response's first mention is accepted by exact, partial, head and minimum-span match.
fn accepted(key: &str, response: &str) -> [bool; 4] {
    ["exact", "partial", "head", "min"].map(|how| total(key, response, &["--match", how])["muc"]["f1"] == 1.0)
}

#[test]
fn each_way_of_matching_forgives_its_own_errors() {
    let (whole, core) = (mill(["(e1", "", "", "", "", "e1)"]), mill(["(e1", "", "e1)", "", "", ""]));
    assert_eq!(accepted(&whole, &core), [false, true, true, true]);
    assert_eq!(accepted(&core, &whole), [false, false, true, true]);
    assert_eq!(accepted(&whole, &mill(["", "", "(e1)", "", "", ""])), [false, true, true, false]);
    assert_eq!(accepted(&whole, &mill(["(e1", "e1)", "", "", "", ""])), [false; 4]);
    assert_eq!(accepted(&whole, &mill(["(e1[1/2]", "", "e1[1/2])", "", "", "(e1[2/2])"])), [false, true, true, true]);
}

#[test]
fn a_declared_head_wins_over_the_tree() {
    let key = mill(["(e1--6", "", "", "", "", "e1)"]);
    assert_eq!(accepted(&key, &mill(["", "", "", "", "(e1", "e1)"])), [false, true, true, false]);
    assert_eq!(accepted(&key, &mill(["(e1--3", "", "", "", "", "e1)"])), [true, true, false, true]);
    let bare = conll("d", "[1 The old mill by the river ] burnt [1 it ] fell");
    assert_eq!(accepted(&key, &bare), [true; 4]);
}

#[test]
fn mentions_of_one_head_pair_by_their_overlap() {
    let key = mill(["(e1(e2", "", "e2)", "", "", "e1)"]);
    let scores = total(&key, &mill(["", "(e1", "(e2)", "", "", "e1)"]), &["--match", "head"]);
    assert_figure(&scores["ceafe"]["f1"], 1.0);
}

#[test]
fn zeros_pair_by_dependency_or_by_position() {
    let start = "1 Ana PROPN 2 nsubj (e1); 2 llegó VERB 0 root";
    let key = conllu("d", &format!("{start}; 0.1 _ PRON 1 nsubj (e1); 1 Cantó VERB 0 root"));
    let moved = conllu("d", &format!("{start}; 1 Cantó VERB 0 root; 1.1 _ PRON 1 nsubj (e1)"));
    let earlier = conllu("d", &format!("{start}; 2.1 _ PRON 2 obj (e1); 1 Cantó VERB 0 root"));
    let muc = |response, zeros| total(&key, response, &["--zeros", zeros])["muc"]["f1"].take();
    assert_eq!([muc(&key, "position"), muc(&moved, "position"), muc(&moved, "dependency")], [1.0, 0.0, 1.0]);
    assert_eq!([muc(&earlier, "position"), muc(&earlier, "dependency")], [0.0, 0.0]);
}

#[test]
fn an_empty_node_inside_a_mention_is_ignored_against_a_format_without_any() {
    let key = conllu("d", "1 the DET 2 det (e1; 1.1 _ ADJ 2 amod; 2 cat NOUN 0 root e1); 1 it PRON 0 root (e1)");
    assert_figure(&total(&key, &conll("d", "[1 the cat ] [1 it ]"), &[])["muc"]["f1"], 1.0);
}

#[test]
fn a_corpus_s_own_minimum_span_is_enough() {
    let key = mill(["(e1--3", "", "", "", "", "e1)"]).replace("head-other", "minspan");
    assert!(accepted(&key, &conll("d", "The old [1 mill ] by the river burnt [1 it ] fell"))[3]);
    assert!(!accepted(&key, &conll("d", "The old mill by [1 the river ] burnt [1 it ] fell"))[3]);
}

/// The `min_span` column of the mention table.
fn minimum_spans(corpus: &str) -> Vec<String> {
    let table =
        Scratch::new().write("key", corpus).run(&["mentions", "key", "--annotate", "never", "-o", "-"]).ok().stdout;
    let mut rows = table.lines().map(|line| line.split('\t'));
    let column = rows.next().unwrap().position(|name| name == "min_span").unwrap();
    rows.map(|mut row| row.nth(column).unwrap().to_owned()).collect()
}

#[track_caller]
fn assert_minimum(wanted: &str, trees: &[&str]) {
    for tree in trees {
        assert_eq!(minimum_spans(&parsed(tree)), [wanted], "{tree}");
    }
}

#[test]
fn the_examples_of_chapter_4_have_one_minimum_span_under_either_parse() {
    let school = "(NP a/DT private/JJ bilingual/JJ school/NN )";
    let (name, date) = ("(NP Little/NNP Oxford/NNP )", "(PP in/IN (NP February/NNP 1998/CD ) )");
    assert_minimum(
        "a private bilingual school",
        &[
            &format!("(VP establish/VB (NP [1 {school} (VP called/VBN {name} ] ) ) {date} )"),
            &format!("(VP establish/VB (NP [1 {school} (VP called/VBN {name} {date} ] ) ) )"),
            &format!("(VP establish/VB (NP [1 {school} (VP called/VBN {name} ) ) {date} ] )"),
        ],
    );
    assert_minimum(
        "examples",
        &[
            "(VP are/VBP (NP [1 examples/NNS ] ) (PP for/IN (NP us/PRP ) ) )",
            "(VP are/VBP (NP [1 (NP examples/NNS ) (PP for/IN (NP us/PRP ) ) ] ) )",
        ],
    );
    assert_minimum("News Corp.", &["(NP [1 (NP Rupert/NNP Murdoch/NNP 's/POS ) News/NNP Corp./NNP ] )"]);
    assert_minimum(
        "an extensive presence",
        &[
            "(NP [1 (NP an/DT extensive/JJ presence/NN ) ,/, (PP of/IN (NP course/NN ) ) (PP in/IN (NP this/DT country/NN ) ) ] )",
        ],
    );
    let ship = "(NP the/DT cruise/NN ship/NN ) (VP called/VBN (NP (NP Brilliance/NNP ) (PP of/IN (NP the/DT Seas/NNPS";
    assert_minimum(
        "the cruise ship",
        &[&format!("(NP [1 {ship} ) ) ) ) ] )"), &format!("(NP [1 {ship} two/CD Russian/JJ brothers/NNS ) ) ) ) ] )")],
    );
    let (gymnasts, names) =
        ("(NP all/DT 3/CD women/NNS gymnasts/NNS )", "(NP (NP Li/NNP ) ,/, (NP Ya/NNP ) and/CC (NP Huilan/NNP ) )");
    assert_minimum(
        "all 3 women gymnasts",
        &[
            &format!("(NP [1 (NP {gymnasts} ,/, {names} ) ,/, (VP taking/VBG (NP part/NN ) ) ] )"),
            &format!("(NP [1 {gymnasts} ,/, {names} ] )"),
        ],
    );
}

#[test]
fn a_coordination_has_the_minimum_spans_of_its_conjuncts() {
    assert_minimum(
        "the owl a hare",
        &[
            "(NP [1 (NP the/DT owl/NN ) and/CC (NP (NP a/DT hare/NN ) (PP from/IN (NP Kent/NNP ) ) ) ] )",
            "(NP [1 (NP (NP the/DT owl/NN ) (CONJP as/RB well/RB as/IN ) (NP a/DT hare/NN ) ) (PP from/IN (NP Kent/NNP ) ) ] )",
        ],
    );
    let rows = "1 the DET 2 det (e1; 2 owl NOUN 0 root; 3 and CCONJ 5 cc; 4 a DET 5 det; 5 hare NOUN 2 conj; 6 from ADP 7 case; 7 Kent PROPN 5 nmod e1)";
    assert_eq!(minimum_spans(&conllu("d", rows)), ["the owl a hare"]);
}

#[test]
fn a_span_that_is_no_phrase_starts_at_its_first_noun_phrase() {
    assert_minimum(
        "the mayor",
        &[
            "(VP was/VBD (VP seen/VBN (PP by/IN (NP [1 the/DT mayor/NN ) ) ) (PP in/IN (NP May/NNP ] ) ) )",
            "(NP (NP letters/NNS ) (PP to/IN (NP [1 the/DT mayor/NN ) ) (PP in/IN (NP May/NNP ] ) ) )",
            "(S (NP [1 the/DT mayor/NN ) (VP plans/VBZ ] (NP a/DT visit/NN ) ) )",
        ],
    );
}

#[test]
fn verbs_clauses_and_bare_determiners() {
    assert_minimum("sank", &["(VP [1 sank/VBD (PP in/IN (NP May/NNP ) ) ] )"]);
    assert_minimum(
        "the ship sank",
        &["(S [1 (NP the/DT ship/NN ) (VP sank/VBD ) ] )", "(S [1 (NP the/DT ship/NN ) (VP sank/VBD ) ] !/. )"],
    );
    assert_minimum("the people", &["(NP [1 all/PDT (NP the/DT people/NNS ) ] )"]);
    assert_minimum("those", &["(NP [1 (NP those/DT ) (PP in/IN (NP need/NN ) ) ] )"]);
}

#[test]
fn key_mentions_of_one_minimum_span_stay_apart() {
    let key = parsed(
        "(S (NP [1 (NP [2 the/DT men/NNS ] ) (PP with/IN (NP hats/NNS ) ) ] ) (VP told/VBD (NP [2 them/PRP ] ) ) )",
    );
    let mentions = |marked| total(&key, &conll("tree", marked), &["--match", "min"])["mentions"]["recall"].take();
    assert_figure(&mentions("[2 the men ] with hats told [2 them ]"), 2.0 / 3.0);
    assert_figure(&mentions("[1 [2 the men ] with ] hats told [2 them ]"), 1.0);
}

#[test]
fn np_only_leaves_out_verbs_and_the_pronouns_that_they_leave_alone() {
    let key = parsed(
        "(S (NP [1 Bo/NNP ] ) (VP [2 left/VBD ] ) and/CC (S (NP [2 that/DT ] ) (VP hurt/VBD (NP [1 him/PRP ] ) ) ) )",
    );
    let response = conll("tree", "[1 Bo ] left and [3 that ] [3 hurt ] [1 him ]");
    assert_figure(&total(&key, &response, &[])["muc"]["f1"], 0.5);
    assert_figure(&total(&key, &response, &["--np-only"])["conll"]["f1"], 1.0);
}
