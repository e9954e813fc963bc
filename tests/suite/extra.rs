//! A user's own columns in tables and models, and entities from a user's own scores.

use corefkit::corpus::Corpus;
use corefkit::features::Extractor;
use corefkit::frame::polars::prelude::*;
use corefkit::frame::{self, UserTable};
use corefkit::resolve::{ModelName, Options, Resolver, TrainSettings};
use rand::{RngExt, SeedableRng};

use crate::marked::conll;
use crate::models::glove;
use crate::support::{Row, Run, Scratch, model_header, project, sample, tsv_rows};

const GOLD: [&str; 2] = ["--mentions", "gold"];

/// A table with one column for each row of the sample's pair or mention table.
fn column(scratch: &Scratch, table: &str, name: &str, mut cell: impl FnMut(&Row) -> String) -> String {
    let keys: &[&str] =
        if table == "mentions" { &["document", "mention"] } else { &["document", "anaphor", "antecedent"] };
    let rows = tsv_rows(&scratch.run(&[table, &project("corpora/sample/conllu")]).ok().stdout);
    let line = |row: &Row| format!("{},{}\n", Vec::from_iter(keys.iter().map(|&key| &*row[key])).join(","), cell(row));
    format!("{},{name}\n{}", keys.join(","), rows.iter().map(line).collect::<String>())
}

/// The label with noise, as `hint.csv`.
fn hinted() -> Scratch {
    let (scratch, mut rng) = (Scratch::new(), rand_pcg::Pcg64::seed_from_u64(1));
    let noisy = |row: &Row| (f64::from(row["coreferent"] == "true") + rng.random_range(-0.45..0.45)).to_string();
    scratch.write("hint.csv", column(&scratch, "features", "hint", noisy));
    scratch
}

fn train(scratch: &Scratch, model: &str, more: &[&str]) -> Run {
    scratch.run(&[&["train", "--model", model, "--train", &sample("train"), "-o", "m"], &GOLD[..], more].concat())
}

fn resolve(scratch: &Scratch, more: &[&str]) -> Run {
    scratch.run(&[&["resolve", &sample("test"), "--model", "m", "-o", "out"], &GOLD[..], more].concat())
}

fn score(scratch: &Scratch) -> f64 {
    let scores = scratch.run(&["score", &sample("test"), "out", "--singletons", "drop", "--json"]).json();
    scores["total"]["conll"]["f1"].as_f64().unwrap()
}

#[test]
fn a_noisy_copy_of_the_label_helps_every_kind_of_learner() {
    let scratch = hinted();
    scratch.write("glove.txt", glove());
    crate::tiny_encoder::write(&scratch, "encoder", "bert");
    let neural: [(_, &[&str]); 2] =
        [("deep-pairs", &["--vectors", "glove.txt", "--epochs", "20"]), ("transformer", &["--encoder", "encoder"])];
    let others = ["soon", "berkeley-surface", "entity-centric", "boosted"].map(|model| (model, &[][..]));
    for (model, options) in others.into_iter().chain(neural.into_iter().filter(|_| cfg!(feature = "neural"))) {
        let [without, with] = [&[][..], &["--extra", "hint.csv"]].map(|extra| {
            train(&scratch, model, &[options, extra].concat()).ok();
            resolve(&scratch, extra).ok();
            score(&scratch)
        });
        assert!(1.0 - with < 0.5 * (1.0 - without) && with > 0.9, "{model}: {without} without, {with} with");
    }
}

/// The sample leaves these networks only a few errors to mend, so the test turns the column against them.
#[test]
#[cfg(feature = "neural")]
fn wisemans_networks_follow_a_column_that_they_learned_to_trust() {
    let scratch = hinted();
    let opposite = |row: &Row| f64::from(row["coreferent"] != "true").to_string();
    scratch.write("opposite.csv", column(&scratch, "features", "hint", opposite));
    for model in ["wiseman-2015", "wiseman-2016"] {
        train(&scratch, model, &["--epochs", "20", "--extra", "hint.csv"]).ok();
        let [helped, misled] = ["hint.csv", "opposite.csv"].map(|table| {
            resolve(&scratch, &["--extra", table]).ok();
            score(&scratch)
        });
        assert!(helped > 0.9 && misled < 0.6, "{model}: {helped} with the hint, {misled} with its opposite");
    }
}

#[test]
fn booleans_and_categories_of_pairs_and_mentions_reach_a_model() {
    let scratch = Scratch::new();
    let spreadsheet = |row: &Row| row["coreferent"].to_uppercase();
    scratch.write("pairs.csv", column(&scratch, "features", "same", spreadsheet));
    let colour = |row: &Row| ["red", "green", ""][row["entity"].parse::<usize>().unwrap() % 3].to_owned();
    scratch.write("mentions.csv", column(&scratch, "mentions", "colour", colour));
    let extra = ["--extra", "pairs.csv", "mentions.csv"];
    for model in ["ng-cardie", "boosted"] {
        train(&scratch, model, &extra).ok();
        let header = model_header(&scratch.path("m"));
        assert_eq!(
            (&header["extra_pair_columns"][0], &header["extra_mention_columns"][0]),
            (&"same".into(), &"colour".into())
        );
        assert!(header["inputs"].to_string().contains("ant_colour"));
        assert!(resolve(&scratch, &[&extra[..], &["--explain"]].concat()).ok().stdout.contains("same=true"));
        assert!(score(&scratch) > 0.95, "{model}");
        resolve(&scratch, &extra[..2]).fails(1, "`colour` for mentions");
    }
}

#[test]
fn a_table_that_does_not_fit_says_how() {
    let scratch = hinted();
    let log = train(&scratch, "soon", &["--extra", "hint.csv"]).ok().stderr;
    assert!(log.contains("hint.csv: the rows of 3 other documents"), "{log}");
    resolve(&scratch, &[]).fails(1, "`hint` for pairs");

    let keys = "document,anaphor,antecedent";
    for (table, message) in [
        (format!("{keys},hint\nnews/bridge,1,0,0.5\nnews/bridge,900,1,0.5\n"), "a row for mention 900"),
        (format!("{keys},hint\nnews/bridge,1,1,0.5\n"), "row 1: the antecedent must come before"),
        (format!("{keys},numbering,hint\nnews/bridge,1,0,detected,0.5\n"), "say --mentions detected"),
        (format!("{keys},numbering,hint\nnews/bridge,1,0,gold:00000000,0.5\n"), "another copy or annotation"),
        (format!("{keys},hint\nbridge,1,0,0.5\n"), "others, such as `bridge`"),
        (format!("{keys},hint\nnews_bridge,1,0,0.5\nnews_bridge,1.0,0,0.7\n"), "rows 1 and 2"),
        (format!("{keys},hint\nnews_bridge,one,0,0.5\n"), "row 1: `anaphor` is `one`"),
        (format!("{keys},coreferent\nnews_bridge,1,0,true\n"), "no column of its own"),
        ("document,left,right,hint\nnews_bridge,1,0,0.5\n".into(), "needs the columns"),
    ] {
        resolve(scratch.write("bad.csv", table), &["--extra", "bad.csv"]).fails(1, message);
        assert!(!scratch.path("out").exists());
    }
    let detected =
        scratch.run(&["features", &project("corpora/sample/conllu"), "--mentions", "detected", "--extra", "hint.csv"]);
    detected.fails(1, "seems to number gold mentions");
    scratch
        .run(&["train", "--model", "soon", "--train", &sample("train"), "--extra", "hint.csv", "-o", "m"])
        .fails(2, "--mentions");
}

#[test]
fn a_table_says_which_mentions_it_numbers() {
    let (scratch, test) = (Scratch::new(), sample("test"));
    for (source, other) in [("gold", "detected"), ("detected", "gold")] {
        let pairs = scratch.run(&["features", &test, "--mentions", source, "--features=-default"]).ok().stdout;
        scratch.write("scores.tsv", pairs.replacen("coreferent", "score", 1));
        let decode =
            |more: &[&str]| scratch.run(&[&["decode", &test, "--scores", "scores.tsv", "-o", "out"], more].concat());
        decode(&[]).ok();
        assert!(score(&scratch) > 0.85, "{source}: {}", score(&scratch));
        decode(&["--mentions", other]).fails(1, &format!("say --mentions {source}"));
    }
    scratch.write("none.csv", "document,anaphor,antecedent,score\nnews/bridge,1,0,NaN\n");
    scratch.run(&["decode", &test, "--scores", "none.csv"]).fails(1, "every score is missing");
}

#[test]
fn a_cell_that_is_no_number_does_not_make_categories_of_the_others() {
    let (scratch, test) = (Scratch::new(), sample("test"));
    let with = |odd: &str| {
        let rows: String = (1..9).map(|at| format!("news/bridge,{at},{at}.5\n")).collect();
        scratch.write("x.csv", format!("document,mention,weight\nnews/bridge,0,{odd}\n{rows}"));
        scratch.run(&["mentions", &test, "--genre", "news", "--extra", "x.csv"])
    };
    let rows = tsv_rows(&with("#DIV/0!").ok().stdout);
    assert_eq!([&rows[0]["weight"], &rows[1]["weight"]], ["", "1.5"]);
    with("n.a.").fails(1, "row 1: `weight` holds numbers, but here `n.a.`");
}

#[test]
fn a_whole_pair_table_with_one_more_column_adds_only_that_column() {
    let scratch = hinted();
    scratch.run(&["features", &project("corpora/sample/conllu"), "--extra", "hint.csv", "-o", "all.parquet"]).ok();
    train(&scratch, "soon", &["--extra", "all.parquet"]).ok();
    assert_eq!(model_header(&scratch.path("m"))["extra_pair_columns"], serde_json::json!(["hint"]));

    let mine = ["--label", "coreferent", "--columns", "hint,ana_type", "--min-count", "5", "-o", "p.json"];
    assert!(scratch.run(&[&["mine", "all.parquet"], &mine[..]].concat()).ok().stderr.contains("--bins N"));
    scratch.run(&[&["mine", "all.parquet", "--bins", "8"], &mine[..]].concat()).ok();
    assert!(scratch.read("p.json").contains("\"hint=["));
    train(&scratch, "soon", &["--patterns", "p.json"]).fails(1, "no --extra table has: hint");
    train(&scratch, "soon", &["--extra", "all.parquet", "--patterns", "p.json"]).ok();
}

#[test]
fn tables_join_the_columns_and_leave_missing_rows_null() {
    let scratch = Scratch::new();
    scratch.write("a.conll", conll("a", "[1 Ann ] met [2 Bob ] . [1 She ] left ."));
    scratch.write("m.csv", "document,mention,pitch,tone\na,2,NA,low\na,0,110,high\n");
    scratch.write("p.csv", "document,anaphor,antecedent,cosine\na,2,0,0.25\n");
    let rows = tsv_rows(&scratch.run(&["features", "a.conll", "--extra", "m.csv", "p.csv"]).ok().stdout);
    let cells =
        |row: &Row| ["ana_pitch", "ant_pitch", "ana_tone", "ant_tone", "cosine"].map(|name| &*row[name]).join("|");
    assert_eq!(rows.iter().map(cells).collect::<Vec<_>>(), ["|110||high|", "|110|low|high|0.25", "||low||"]);
    assert_eq!(tsv_rows(&scratch.run(&["mentions", "a.conll", "--extra", "m.csv"]).ok().stdout)[2]["tone"], "low");
    scratch.write("twin.csv", "document,mention,gender\na,0,x\n");
    scratch.run(&["features", "a.conll", "--extra", "twin.csv"]).fails(1, "`ana_gender` already");
}

#[test]
fn the_library_takes_frames() {
    let corpus = Corpus::open(&[sample("train")], &Default::default()).unwrap();
    let frames = corpus.map(|document| frame::pair_frame(document, &Extractor::default())).unwrap();
    let mut pairs = frames.into_iter().reduce(|all, next| all.vstack(&next).unwrap()).unwrap();
    pairs.with_column(pairs.column("coreferent").unwrap().clone().with_name("oracle".into())).unwrap();

    let mut options = Options::default();
    options.preparation.mentions = corefkit::mention::Source::Gold;
    options.preparation.extra = frame::read_extra([UserTable::Frame(&pairs)]).unwrap();
    let resolver = Resolver::train(&TrainSettings::new(ModelName::Soon), &options.preparation, &corpus, None).unwrap();
    for mut document in corpus.collect().unwrap() {
        let links = document.mentions().len() - document.coreference().entities.len();
        assert_eq!(resolver.resolve(&mut document, &options).unwrap().len(), links);
    }
    assert_eq!(pairs.column("ana_type").unwrap().dtype(), &DataType::from_categories(Categories::global()));
}

#[test]
fn every_decoder_makes_the_key_of_the_true_labels() {
    let scratch = Scratch::new();
    scratch.write(
        "true.csv",
        column(&scratch, "features", "score", |row| u8::from(row["coreferent"] == "true").to_string()),
    );
    for decoder in ["closest-first", "best-first", "merge-all", "bell-tree", "partition", "ilp"] {
        scratch.run(&["decode", &sample("test"), "--scores", "true.csv", "--decoder", decoder, "-o", "out"]).ok();
        assert_eq!(score(&scratch), 1.0, "{decoder}");
    }
}

#[test]
fn decoding_follows_the_threshold_and_refuses_what_is_no_probability() {
    let scratch = Scratch::new();
    scratch.write("a.conll", conll("a", "[1 Ann ] met [2 Bob ] . [3 She ] left ."));
    let decode = |scores: [&str; 2], more: &[&str]| {
        scratch
            .write("s.csv", format!("document,anaphor,antecedent,score\na,2,0,{}\na,2,1,{}\n", scores[0], scores[1]));
        scratch.run(&[&["decode", "a.conll", "--scores", "s.csv", "--to", "jsonlines"], more].concat())
    };
    let clusters = |more: &[&str]| decode(["0.8", "0.6"], more).json()["clusters"].to_string();
    assert_eq!(clusters(&[]), "[[[0,0],[4,4]]]");
    assert_eq!(clusters(&["--decoder", "closest-first"]), "[[[2,2],[4,4]]]");
    assert_eq!(
        clusters(&["--decoder", "closest-first", "--threshold", "0.6", "--singletons", "keep"]),
        "[[[0,0],[4,4]],[[2,2]]]"
    );
    assert_eq!(clusters(&["--threshold", "0.9"]), "[]");
    decode(["2.5", "0.1"], &[]).fails(1, "2.5 is no probability");
    decode(["0.1", "high"], &[]).fails(1, "`high` is no number");
    decode(["0.8", "0.6"], &["--threshold", "50"]).fails(2, "threshold");
}
