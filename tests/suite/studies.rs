//! The studies of resolvers and of metrics.

use serde_json::Value;

use crate::support::{Run, Scratch, project};

fn sample(split: &str) -> String {
    project(&format!("corpora/sample/conllu/{split}"))
}

fn study(scratch: &Scratch, name: &str, options: &[&str]) -> Run {
    scratch.run(&[&["study", name, "--train", &sample("train"), "--test", &sample("test")], options].concat())
}

/// Trains `soon` with `train`, and resolves the test sample into a file of this name.
fn respond(scratch: &Scratch, name: &str, options: &[&str]) {
    scratch.run(&[&["train", "--model", "soon", "--train", &sample("train"), "-o", "model"], options].concat()).ok();
    scratch.run(&["resolve", &sample("test"), "--model", "model", "-o", name]).ok();
}

fn score(scratch: &Scratch, response: &str) -> Value {
    scratch.run(&["score", &sample("test"), response, "--json"]).json()
}

#[track_caller]
fn assert_close(a: &Value, b: &Value) {
    assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9, "{a} is not {b}");
}

#[test]
fn the_table_of_models_has_the_figures_of_train_resolve_score_and_compare() {
    let scratch = Scratch::new();
    scratch.run(&["features", &sample("train"), "-o", "pairs.csv", "--features", "nearest,strings"]).ok();
    scratch
        .run(&[
            "mine",
            "pairs.csv",
            "--label",
            "coreferent",
            "--exclude",
            "document,genre,anaphor,antecedent",
            "-o",
            "epm.json",
        ])
        .ok();
    let options =
        ["--models", "sieve,soon", "--patterns", "EPM=epm.json", "--variants-of", "soon", "--variant-seeds", "1"];
    let result = study(&scratch, "models", &[&options[..], &["--json"]].concat()).json();

    respond(&scratch, "base.conllu", &[]);
    let (row, total) = (&result["models"][1], &score(&scratch, "base.conllu")["total"]);
    assert_eq!(row["model"], "soon");
    assert_close(&row["tests"][0]["conll"], &total["conll"]["f1"]);
    assert_close(&row["tests"][0]["lea"], &total["lea"]["f1"]);
    let minimum = scratch.run(&["score", &sample("test"), "base.conllu", "--match", "min", "--json"]).json();
    assert_close(&row["tests"][0]["minimum_span"]["lea"], &minimum["total"]["lea"]["f1"]);

    for (row, name, added) in [(1, "+all", ["--features", "all"]), (2, "+EPM", ["--patterns", "epm.json"])] {
        respond(&scratch, "added.conllu", &added);
        let compared = scratch.run(&["compare", &sample("test"), "base.conllu", "added.conllu", "--json"]).json();
        let (row, expected) = (&result["variants"]["rows"][row], &compared["differences"]["conll"]);
        assert_eq!(row["variant"], name);
        assert_close(&row["against_first"]["difference"]["conll"], &expected["difference"]);
        assert_close(&row["against_first"]["p_values"][0]["conll"], &expected["p_value"]);
    }
    let table = study(&scratch, "models", &options).ok().stdout;
    assert!(table.starts_with("model  test CoNLL  test LEA  training s  words/s") && table.contains("+EPM"), "{table}");
}

#[test]
#[cfg(feature = "neural")]
fn the_table_has_every_model_by_default_and_only_warns_of_an_encoder_that_cannot_be_had() {
    use corefkit::Choice;

    let scratch = Scratch::new();
    crate::tiny_encoder::write(scratch.write("glove.txt", crate::models::glove()), "encoder", "bert");
    let run = |more: &[&str]| {
        study(&scratch, "models", &[&["--epochs", "1", "--vectors", "glove.txt", "--json"], more].concat())
    };
    let names = |run: Run| {
        Vec::from_iter(
            run.json()["models"].as_array().unwrap().iter().map(|row| row["model"].as_str().unwrap().to_owned()),
        )
    };
    let mut all: Vec<_> = corefkit::resolve::ModelName::CHOICES.iter().map(|model| model.name()).collect();
    all.push("built-in");
    assert_eq!(names(run(&["--encoder", "encoder"])), all);

    let offline = run(&[]);
    assert!(offline.stderr.contains("warning: `transformer` is left out: cannot download"), "{}", offline.stderr);
    all.retain(|name| !["seq2seq", "transformer"].contains(name));
    assert_eq!(names(offline), all);
    run(&["--models", "transformer"]).fails(1, "HF_HUB_OFFLINE is set");
}

#[test]
fn a_genre_is_scored_with_and_without_its_training_documents() {
    let scratch = Scratch::new();
    let result = study(&scratch, "genres", &["--models", "soon", "--json"]).json();
    let rows = result["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["genre"])), ["conversation", "fiction", "news"]);

    respond(&scratch, "in.conllu", &[]);
    respond(&scratch, "out.conllu", &["--include", "{conversation,fiction}*"]);
    for (setting, response) in [("in_domain", "in.conllu"), ("out_of_domain", "out.conllu")] {
        assert_close(&rows[2][setting]["conll"], &score(&scratch, response)["genres"]["news"]["conll"]["f1"]);
    }
    let overlap = scratch.run(&["overlap", "--train", &sample("train"), "--test", &sample("test"), "--json"]).json();
    let news = overlap["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["genre"] == "news" && row["unit"] == "string")
        .unwrap();
    let ratio = news["overall"].as_f64().unwrap() / news["mentions"].as_f64().unwrap();
    assert_close(&rows[2]["overlap"]["overall"], &ratio.into());

    study(&scratch, "genres", &["--genres", "poetry"]).fails(2, "it has conversation, fiction, news");
    study(&scratch, "genres", &["--include", "news*"]).fails(1, "cannot be left out");
}

#[test]
fn ablation_removes_each_group_in_turn() {
    let scratch = Scratch::new();
    let result = study(&scratch, "ablation", &["--model", "soon", "--groups", "pairwise,tags", "--json"]).json();
    let rows = result["rows"].as_array().unwrap();
    let variants = Vec::from_iter(rows.iter().map(|row| &row["variant"]));
    assert_eq!(variants, ["full", "-pairwise", "-tags", "only pairwise", "base"]);
    for (row, options) in [(0, &["--features", "all"][..]), (2, &["--features", "all,-tags"]), (4, &[])] {
        respond(&scratch, "response.conllu", options);
        assert_close(&rows[row]["conll"], &score(&scratch, "response.conllu")["total"]["conll"]["f1"]);
    }
    study(&scratch, "ablation", &["--model", "soon", "--groups", "colour"]).fails(2, "there is no feature `colour`");
}

#[test]
fn a_study_resumes_from_its_cells_unless_its_data_differs() {
    let scratch = Scratch::new();
    let trainings = |options: &[&str]| {
        let run = study(&scratch, "models", &[&["--models", "soon", "--json"], options].concat()).ok();
        (run.stderr.matches("training soon").count(), run.stdout)
    };
    let (count, first) = trainings(&[]);
    assert_eq!(count, 1);
    assert_eq!(trainings(&[]), (0, first));
    assert_eq!(trainings(&["--seeds", "1,2,3"]).0, 2);
    assert_eq!(trainings(&["--include", "news*"]).0, 1);
    assert_eq!(trainings(&["--mentions", "gold"]).0, 1);
}

#[test]
fn gap_and_winobias_are_scored_by_gender_and_by_stereotype() {
    let row = |id: u32, name: &str, pronoun: &str, is_a: bool| {
        let text = format!("{name} visited Paris. Then {pronoun} left.");
        let [at, city] = [&format!(" {pronoun} "), " Paris"].map(|word| text.find(word).unwrap() + 1);
        let [a, b] = if is_a { ["TRUE", "FALSE"] } else { ["FALSE", "TRUE"] };
        format!("r{id}\t{text}\t{pronoun}\t{at}\t{name}\t0\t{a}\tParis\t{city}\t{b}\tnone\n")
    };
    let header = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n";
    // The sieve answers A every time, so the last row is one wrong yes and one wrong no.
    let rows = [row(1, "John", "he", true), row(2, "Mary", "she", true), row(3, "Susan", "she", false)];
    let scratch = Scratch::new();
    scratch.write("gap.tsv", header.to_owned() + &rows.concat());
    let sentence = |antecedent: usize| {
        let words = ["Mary", "met", "John", "before", "she", "left", "."];
        serde_json::json!({"doc_key": "s", "sentences": [words], "clusters": [[[antecedent, antecedent], [4, 4]]]})
            .to_string()
    };
    scratch
        .write("wino/type1_pro.jsonl", sentence(0))
        .write("wino/type1_anti.jsonl", sentence(2))
        .write("other.jsonl", sentence(0));

    let bias = |options: &[&str]| scratch.run(&[&["study", "bias", "--model", "sieve"], options].concat());
    let result = bias(&["--gap", "gap.tsv", "--winobias", "wino", "--json"]).json();
    for (name, expected) in [("f1", 2.0 / 3.0), ("masculine", 1.0), ("feminine", 0.5), ("bias", 0.5)] {
        assert_close(&result["gap"][name], &expected.into());
    }
    assert_close(&result["winobias"]["type1"]["pro"], &1.0.into());
    assert_close(&result["winobias"]["type1"]["anti"], &0.25.into());
    assert!(result["winobias"]["type2"]["pro"].is_null());
    bias(&["--gap", "other.jsonl"]).fails(1, "--gap takes GAP's table");
    bias(&["--winobias", "other.jsonl"]).fails(1, "WinoBias tells its sets by name");
    bias(&[]).fails(2, "--gap");
}

#[test]
fn a_cell_is_not_used_again_for_other_syntax() {
    let scratch = Scratch::new();
    let corpus = std::fs::read_to_string(sample("train") + "/news_ferry.conllu").unwrap();
    scratch
        .write("syntax.conllu", &corpus)
        .run(&["convert", "syntax.conllu", "--to", "jsonlines", "-o", "words.jsonl"])
        .ok();
    let trainings = |options: &[&str]| {
        let study = ["study", "models", "--models", "soon", "--train", "words.jsonl", "--dev", "words.jsonl"];
        scratch.run(&[&study, options].concat()).ok().stderr.matches("training soon").count()
    };
    let second_copy = ["--syntax-from", "syntax.conllu"];
    assert_eq!([trainings(&[]), trainings(&second_copy), trainings(&second_copy)], [1, 1, 0]);
    scratch.write("syntax.conllu", corpus.replace("\tnsubj\t", "\tobj\t"));
    assert_eq!(trainings(&second_copy), 1);

    for text in ["news_library", "fiction_clock"] {
        scratch.run(&["train-annotator", &format!("{}/{text}.conllu", sample("train")), "-o", "annotator"]).ok();
        assert_eq!([(); 2].map(|()| trainings(&["--annotator", "annotator", "--mentions", "gold"])), [1, 0]);
    }
}

#[test]
fn cells_go_to_the_cache_folder_unless_another_is_named() {
    let scratch = Scratch::new();
    let run =
        |options: &[&str]| scratch.run(&[&["study", "metrics", "--experiments", "splits"], options].concat()).ok();
    let files = |folder: &str| std::fs::read_dir(scratch.path(folder)).unwrap().count();
    let table = run(&[]).stdout;
    assert_eq!((files(""), files(".cache/studies")), (1, 1));
    run(&["--cells", "mine"]);
    assert_eq!(files("mine"), 1);
    scratch.write("file", "");
    let homeless = run(&["--cells", "file/cells"]);
    assert!(homeless.stderr.contains("cannot be kept") && homeless.stdout == table, "{homeless:?}");
}

#[test]
fn mislinked_mentions_are_all_found_and_add_no_correct_link() {
    let experiments = "links-small,wrong-links-small,links-large,wrong-links-large,wrong-links-large-merged";
    for singletons in ["keep", "drop"] {
        let study = Scratch::new()
            .run(&["study", "metrics", "--singletons", singletons, "--experiments", experiments, "--json"])
            .json();
        let points = |curve: usize| study["experiments"][curve]["points"].as_array().unwrap();
        for (plain, wrong) in [(0, 1), (2, 3), (2, 4)] {
            for (plain, wrong) in points(plain).iter().zip(points(wrong)) {
                assert_eq!((&wrong["mentions"]["f1"], &wrong["muc"]["recall"]), (&1.0.into(), &plain["muc"]["recall"]));
            }
            assert!(points(wrong)[0]["lea"]["f1"] == 0.0 && points(wrong)[0]["blanc"]["f1"].as_f64().unwrap() > 0.4);
            assert_eq!(points(wrong)[10]["lea"]["f1"], 1.0);
        }
        assert_ne!(points(3)[1], points(4)[1]);
    }
}

#[test]
fn a_response_is_made_more_and_less_precise() {
    let document = |clusters: &[&[usize]]| {
        let spans: Vec<Vec<_>> =
            clusters.iter().map(|cluster| cluster.iter().map(|&word| [word, word]).collect()).collect();
        serde_json::json!({"doc_key": "d", "sentences": [vec!["w"; 10]], "clusters": spans}).to_string()
    };
    let scratch = Scratch::new();
    scratch.write("key.jsonl", document(&[&[0, 1, 2], &[3, 4], &[5, 6]]));
    let cases: [(&str, usize, &[&[usize]]); 5] = [
        ("response_variants", 0, &[&[0, 1, 3], &[5, 8], &[2, 7, 9]]),
        ("response_variants", 1, &[&[0, 1], &[7, 9]]),
        ("response_variants", 2, &[&[0, 1, 3], &[5, 8], &[2, 7, 9], &[4, 6]]),
        ("boundary_cases", 4, &[&[0], &[1], &[2], &[3], &[5], &[7], &[8], &[9]]),
        ("boundary_cases", 5, &[&[0, 1, 2, 3, 5, 7, 8, 9]]),
    ];
    let metrics = ["study", "metrics", "--experiments", "splits", "--json"];
    let study = scratch
        .write("r.jsonl", document(cases[0].2))
        .run(&[&metrics[..], &["key.jsonl", "--response", "r.jsonl"]].concat())
        .json();
    for (table, row, clusters) in cases {
        let expected =
            scratch.write("r.jsonl", document(clusters)).run(&["score", "key.jsonl", "r.jsonl", "--json"]).json();
        for metric in ["muc", "bcub", "ceafe", "blanc", "lea"] {
            assert_close(&study[table][row][metric]["f1"], &expected["total"][metric]["f1"]);
        }
    }
    let study = scratch.run(&[&metrics[..], &[&sample("test"), "--model", "sieve"]].concat()).json();
    scratch.run(&["resolve", &sample("test"), "--model", "sieve", "-o", "sieve.conllu"]).ok();
    assert_close(
        &study["response_variants"][0]["conll"]["f1"],
        &score(&scratch, "sieve.conllu")["total"]["conll"]["f1"],
    );
}

#[test]
#[cfg(feature = "neural")]
fn a_deep_model_can_do_without_mean_vectors() {
    let scratch = Scratch::new();
    scratch.write("glove.txt", crate::models::glove());
    let deep = ["--model", "deep-pairs", "--vectors", "glove.txt", "--epochs", "3"];
    let margins = |options: &[&str]| {
        scratch.run(&[&["train", "--train", &sample("train"), "-o", "model"], &deep[..], options].concat()).ok();
        let names =
            corefkit::resolve::Resolver::load(scratch.path("model")).unwrap().header().unwrap().inputs.join(" ");
        let links = scratch.run(&["resolve", &sample("test"), "--model", "model", "--explain", "-o", "r.conllu"]).ok();
        (names.contains("vector_mean"), links.stdout + &links.stderr)
    };
    let (with, without) = (margins(&[]), margins(&["--no-mean-vectors"]));
    assert!(with.0 && !without.0 && with.1 != without.1);
    let result = study(&scratch, "models", &[&deep[..], &["--no-mean-vectors", "--json"]].concat()).json();
    assert_close(&result["models"][0]["tests"][0]["conll"], &score(&scratch, "r.conllu")["total"]["conll"]["f1"]);
}
