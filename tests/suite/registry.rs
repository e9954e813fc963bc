//! The feature registry: one list behind tables, mining and resolvers.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::marked::conll;
use crate::support::{Row, Scratch, model_header, project, sample, tsv_rows};

fn registry() -> Vec<Value> {
    serde_json::from_value(Scratch::new().run(&["schema", "features"]).json()).unwrap()
}

fn text<'a>(feature: &'a Value, key: &str) -> &'a str {
    feature[key].as_str().unwrap()
}

fn table(scratch: &Scratch, args: &[&str]) -> Vec<Row> {
    tsv_rows(&scratch.run(args).ok().stdout)
}

fn pair(row: &Row) -> [&str; 3] {
    ["document", "anaphor", "antecedent"].map(|key| &*row[key])
}

#[test]
fn a_name_means_one_thing() {
    let mut names = BTreeSet::from(["all", "default"].map(String::from));
    names.extend(registry().iter().map(|feature| text(feature, "group").to_owned()));
    names.extend(
        "document genre mention entity sentence start end head min_span anaphor antecedent coreferent"
            .split(' ')
            .map(String::from),
    );
    for feature in registry().iter().filter(|feature| feature["revision"] == 1) {
        let name = text(feature, "name");
        assert!(names.insert(name.into()), "`{name}` is taken");
        assert!(!name.starts_with("ana_") && !name.starts_with("ant_") && text(feature, "meaning").len() > 5, "{name}");
    }
}

#[test]
fn every_feature_of_a_mention_or_a_pair_is_written_with_its_declared_type() {
    let features: Vec<_> = registry().into_iter().filter(|feature| feature["unit"] != "entity").collect();
    let names: Vec<_> = features.iter().map(|feature| text(feature, "name")).collect();
    let rows = table(
        &Scratch::new(),
        &["features", &sample("train"), "--mentions", "detected", "--features", &names.join(",")],
    );
    for feature in &features {
        let column = format!("{}{}", if feature["unit"] == "mention" { "ant_" } else { "" }, text(feature, "name"));
        for cell in rows.iter().map(|row| &row[&column]).filter(|cell| !cell.is_empty()) {
            let fits = match text(feature, "type") {
                "boolean" => cell.parse::<bool>().is_ok(),
                "integer" => cell.parse::<u32>().is_ok(),
                _ => feature["values"].as_array().is_none_or(|values| values.contains(&cell.as_str().into())),
            };
            assert!(fits, "{column} is `{cell}`");
        }
    }
}

#[test]
fn a_resolvers_namesake_has_a_name_and_values_of_its_own() {
    let scratch = Scratch::new();
    scratch.write("us.conll", conll("us", "[1 The U.S. ] grew . [2 Ann ] saw [3 the boat ] . [1 The US ] won ."));
    let columns = "exact_match,normalised_match,mention_distance,candidates_between,word_distance,path_up";
    let rows = table(&scratch, &["features", "us.conll", "--features", columns]);
    let cells = |row: &Row| columns.split(',').map(|column| &*row[column]).collect::<Vec<_>>().join("|");
    assert_eq!(cells(&rows[3]), "false|true|3|2|8|");
    assert_eq!(cells(&rows[2]), "false|false|1|0|2|1");
}

#[test]
fn columns_have_one_order_however_they_are_asked_for() {
    let header = |args: &[&str]| {
        let table = Scratch::new().run(&[&args[..1], &[&sample("test")], &args[1..]].concat()).ok().stdout;
        table.lines().next().unwrap().to_owned()
    };
    let wider = header(&["features", "--features", "default,depth,alias"]);
    assert_eq!(wider, header(&["features", "--features", "alias,depth,default"]));
    let (added, kept): (Vec<_>, Vec<_>) =
        wider.split('\t').partition(|column| ["ana_depth", "ant_depth", "alias"].contains(column));
    assert_eq!((added, kept.join("\t")), (vec!["ana_depth", "ant_depth", "alias"], header(&["features"])));
    Scratch::new().run(&["mentions", &sample("test"), "--features", "alias"]).fails(2, "no single mention");
    Scratch::new().run(&["features", &sample("test"), "--features", "entity_size"]).fails(2, "--for-model");
    Scratch::new().run(&["features", &sample("test"), "--features", "ana_dept"]).fails(2, "did you mean `depth`");
}

#[test]
fn mentions_have_their_place_in_the_text() {
    let (scratch, story) = (Scratch::new(), "Zoë 🇮🇸  rowed.\r\nThe old boat leaked.");
    scratch.write("story.txt", story);
    let rows = table(&scratch, &["mentions", "story.txt", "--mentions", "detected", "--features", "source"]);
    let boat = rows.iter().find(|row| row["text"] == "The old boat").unwrap();
    let [start, end] = ["char_start", "char_end"].map(|column| boat[column].parse::<usize>().unwrap());
    assert_eq!(story.chars().take(end).skip(start).collect::<String>(), "The old boat");
    assert_eq!(boat["context"], "Zoë 🇮🇸 rowed. [The old boat] leaked.");
}

#[test]
fn a_models_table_has_its_features_and_the_pairs_that_it_chose_from() {
    let (scratch, test) = (Scratch::new(), sample("test"));
    // From jsonlines without singletons, a model learns nothing but links.
    scratch.run(&["resolve", &sample("train"), "--to", "jsonlines", "-o", "train.jsonl"]).ok();
    scratch.run(&["train", "--model", "cort", "--train", "train.jsonl", "--epochs", "1", "-o", "cort"]).ok();
    let mentions = table(&scratch, &["mentions", &test, "--mentions", "detected"]);
    let number = |document: &str, span: &str| {
        let is_it = |row: &&Row| row["document"] == document && format!("{}..{}", row["start"], row["end"]) == span;
        mentions.iter().find(is_it).unwrap()["mention"].as_str()
    };
    let units: BTreeMap<_, _> =
        registry().iter().map(|f| (text(f, "name").to_owned(), text(f, "unit").to_owned())).collect();
    for model in [scratch.path("cort"), project("models/english.resolver").into()] {
        let name = model.to_str().unwrap();
        let rows = table(&scratch, &["features", &test, "--for-model", name]);
        let read = corefkit::resolve::Resolver::load(&model).unwrap().header().unwrap().features.clone();
        let columns = read.iter().map(|feature| feature.split('@').next().unwrap()).flat_map(|feature| {
            let sides: &[&str] = if units[feature] == "mention" { &["ana_", "ant_"] } else { &[""] };
            sides.iter().map(move |side| format!("{side}{feature}"))
        });
        let keys = ["document", "genre", "anaphor", "antecedent", "coreferent", "numbering"].map(String::from);
        assert_eq!(rows[0].keys().cloned().collect::<BTreeSet<_>>(), columns.chain(keys).collect());

        let links = table(&scratch, &["resolve", &test, "--model", name, "--explain", "-o", "out"]);
        assert!(links.len() > 10);
        // A rule's link has no score.
        for link in links.iter().filter(|link| !link["score"].is_empty()) {
            let [document, anaphor, antecedent] = pair(link);
            assert!(
                rows.iter().any(|row| pair(row) == [document, number(document, anaphor), number(document, antecedent)])
            );
        }
    }
}

#[test]
fn entity_features_follow_the_links_that_the_model_made() {
    let scratch = Scratch::new();
    scratch.write("ann.conll", conll("ann", "[1 Ann ] said [1 she ] was late . [1 She ] ran ."));
    let rows = table(&scratch, &["features", "ann.conll", "--mentions", "gold", "--for-model", "built-in"]);
    let cells = |row: &Row| ["entity_size", "entity_pronoun", "later_mentions"].map(|column| &*row[column]).join("|");
    assert_eq!(rows.iter().map(cells).collect::<Vec<_>>(), ["1|none|1", "2|she|0", "2|she|0"]);
}

#[test]
fn what_a_resolver_reads_is_mined_and_goes_back_in() {
    let (scratch, train) = (Scratch::new(), sample("train"));
    scratch.run(&["features", &train, "--for-model", "built-in", "-o", "seen.parquet"]).ok();
    let columns = "agreeing_between,core_match,ant_tag_prev1,path_up,ana_depth,gender_agreement";
    let mine = ["--label", "coreferent", "--columns", columns, "--min-count", "5", "--max-length", "2", "-o", "p.json"];
    scratch.run(&[&["mine", "seen.parquet"], &mine[..]].concat()).ok();

    let rows = table(&scratch, &["features", &train, "--for-model", "built-in", "--patterns", "p.json"]);
    let items: Vec<_> =
        rows[0].keys().filter_map(|name| corefkit::mining::FeatureValue::try_from(name.clone()).ok()).collect();
    assert!(items.iter().map(|item| item.column()).collect::<BTreeSet<_>>().len() >= 3, "{items:?}");
    for (row, item) in rows.iter().flat_map(|row| items.iter().map(move |item| (row, item))) {
        assert_eq!(row[item.as_str()], item.matches(&row[item.column()]).to_string(), "{item} in {:?}", pair(row));
    }

    for model in ["soon", "boosted"] {
        scratch
            .run(&["train", "--model", model, "--train", &train, "--patterns", "p.json", "--epochs", "1", "-o", "m"])
            .ok();
        let header = model_header(&scratch.path("m"));
        assert!(header["features"].as_array().unwrap().contains(&"tag_prev1@1".into()));
        assert!(header["inputs"].to_string().contains("ant_tag_prev1="));
        scratch.run(&["resolve", &sample("test"), "--model", "m"]).ok();
    }
}

#[test]
fn the_example_in_the_manual_is_the_real_declaration() {
    let page = std::fs::read_to_string(project("docs/architecture.md")).unwrap();
    let example =
        page.split("```rust\n").find(|block| block.contains("features! {")).unwrap().split_once("```").unwrap().0;
    let source = std::fs::read_to_string(project("src/features/themes/syntax.rs")).unwrap();
    for line in example.lines().map(str::trim).filter(|line| *line != "// …") {
        assert!(source.contains(line), "{line}");
    }
}
