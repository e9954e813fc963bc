//! `--preset coref`, and the way back into the pair table.

use serde_json::Value;

use super::{run, strings};
use crate::support::{Scratch, project};

/// The sample is too small for 20 anaphors, and length 2 is quick.
pub(super) const PRESET: &str = "--preset coref --min-count 3 --max-length 2";

pub(super) fn scratch() -> Scratch {
    let scratch = Scratch::new();
    let entries = walkdir::WalkDir::new(project("corpora/sample/conllu")).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        scratch.write(&format!("corpus/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    scratch
}

fn patterns(mined: &Value) -> impl Iterator<Item = (&Value, &Value)> {
    let groups = mined["groups"].as_array().unwrap().iter();
    groups.flat_map(|group| group["patterns"].as_array().unwrap().iter().map(move |pattern| (group, pattern)))
}

/// The cells of a TSV table, by column name.
pub(super) fn columns(table: &str) -> std::collections::BTreeMap<&str, Vec<&str>> {
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    rows[0].iter().enumerate().map(|(at, name)| (*name, rows[1..].iter().map(|row| row[at]).collect())).collect()
}

#[test]
fn a_corpus_and_its_tables_give_the_same_patterns() {
    let scratch = scratch();
    let direct = run(&scratch, &format!("mine corpus {PRESET} --json")).json();
    assert!(patterns(&direct).count() > 0);
    assert!(patterns(&direct).all(|(_, pattern)| pattern["probability"].as_f64().unwrap() > 0.6));
    assert_eq!(
        (&direct["settings"]["by"], strings(&direct["settings"]["distinct"])),
        (&"ana_type".into(), vec!["document", "anaphor"])
    );
    for table in ["t.parquet", "t.arrow", "t.csv", "t.tsv.gz"] {
        run(&scratch, &format!("features corpus -o {table}")).ok();
        let mined = run(&scratch, &format!("mine {table} {PRESET} --json")).json();
        assert_eq!((&mined["settings"], &mined["groups"]), (&direct["settings"], &direct["groups"]), "{table}");
    }
    run(&scratch, &format!("mine corpus {PRESET} --max-memory 1K")).fails(1, "take fewer with --window");
}

#[test]
fn identifiers_give_items_only_when_named() {
    let scratch = scratch();
    run(&scratch, "features corpus --features head_match -o t.parquet").ok();
    let items = |options: &str| {
        let line =
            format!("mine t.parquet --label coreferent --min-count 1 --max-length 1 --exclude genre --json{options}");
        run(&scratch, &line).json()["groups"][0]["frequent"][0].as_u64().unwrap()
    };
    assert_eq!(items(""), 2);
    assert!(items(" --columns head_match,anaphor") > 10);
}

#[test]
fn feature_values_become_columns() {
    let scratch = scratch();
    let mined = run(&scratch, &format!("mine corpus {PRESET} --json -o p.json")).json();
    let table = run(&scratch, "features corpus --patterns p.json").ok().stdout;
    let table = columns(&table);
    let values: Vec<_> =
        mined["groups"].as_array().unwrap().iter().flat_map(|group| strings(&group["feature_values"])).collect();
    assert!(values.len() > 3);
    for item in values {
        let (column, value) = item.split_once('=').unwrap();
        assert!(
            table[item].iter().zip(&table[column]).all(|(flag, cell)| (*flag == "true") == (*cell == value)),
            "{item}"
        );
    }
}

#[test]
fn whole_patterns_cover_the_pairs_that_were_counted() {
    let scratch = scratch();
    let mined = run(&scratch, &format!("mine corpus {PRESET} --bins 3 --json -o p.json")).json();
    let table = run(&scratch, "features corpus --patterns p.json --whole-patterns --features=-default").ok().stdout;
    let table = columns(&table);
    assert_eq!(table.len(), 6 + patterns(&mined).count());
    for (group, pattern) in patterns(&mined) {
        let name =
            format!("ana_type={} & {}", group["group"].as_str().unwrap(), strings(&pattern["items"]).join(" & "));
        assert_eq!(pattern["cover"], table[&*name].iter().filter(|flag| **flag == "true").count(), "{name}");
    }
}

#[test]
fn binned_items_are_ranges_and_foreign_items_are_refused() {
    let scratch = scratch();
    let file = |item: &str| {
        format!(r#"{{"groups": [{{"group": null, "rows": 1, "patterns": [], "feature_values": ["{item}"]}}]}}"#)
    };
    let table =
        run(scratch.write("p.json", file("mention_distance=[2,4)")), "features corpus --patterns p.json").ok().stdout;
    let table = columns(&table);
    let mut rows = table["mention_distance=[2,4)"].iter().zip(&table["mention_distance"]);
    assert!(rows.all(|(flag, distance)| (*flag == "true") == ["2", "3"].contains(distance)));
    run(scratch.write("p.json", file("sky=grey")), "features corpus --patterns p.json").fails(1, "`sky` is no column");
}

#[test]
fn columns_are_added_to_a_preset_by_name_or_by_group() {
    let scratch = scratch();
    let columns = |options: &str| {
        let mined = run(&scratch, &format!("mine corpus {PRESET} --max-memory 1G --json{options}")).json();
        strings(&mined["settings"]["columns"]).into_iter().map(str::to_owned).collect::<Vec<_>>()
    };
    let more = ["same_speaker", "ana_quoted", "ant_quoted"].map(String::from);
    assert_eq!(columns(" --columns default,head_match,same_speaker,quoted"), [&columns("")[..], &more].concat());
    assert_eq!(columns(" --columns same_speaker"), ["same_speaker"]);
    let without = run(&scratch, &format!("mine corpus {PRESET} --exclude strings,ana_ner --json")).json();
    assert!(patterns(&without).count() > 0);
    assert!(patterns(&without).all(|(_, pattern)| !strings(&pattern["items"]).contains(&"head_match=true")));
    run(&scratch, &format!("mine corpus {PRESET} --columns default,colour")).fails(1, "no column `colour`");
}

#[test]
fn entities_are_counted_though_the_table_has_no_such_column() {
    // One entity of six mentions has `a`, and four entities of two have `b`.
    let entities = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4];
    let pairs = (0..14).flat_map(|anaphor| (0..anaphor).map(move |antecedent| (anaphor, antecedent)));
    let row = |(anaphor, antecedent): (usize, usize)| {
        let coreferent = entities[anaphor] == entities[antecedent];
        format!(
            "d,{anaphor},{antecedent},{coreferent},{}\n",
            if !coreferent {
                ""
            } else if anaphor < 6 {
                "a"
            } else {
                "b"
            }
        )
    };
    let scratch = Scratch::new();
    scratch.write("t.csv", format!("document,anaphor,antecedent,coreferent,x\n{}", pairs.map(row).collect::<String>()));
    let found = |key: &str| {
        let line =
            format!("mine t.csv --label coreferent --target true --min-count 3 --distinct document,{key} --json");
        strings(&run(&scratch, &line).json()["groups"][0]["feature_values"]).join(" ")
    };
    assert_eq!((found("anaphor").as_str(), found("entity").as_str()), ("x=a x=b", "x=b"));
}

#[test]
fn the_thesis_s_own_columns_are_what_they_say() {
    let scratch = scratch();
    run(&scratch, "features corpus --features default,thesis -o t.tsv").ok();
    let table = scratch.read("t.tsv");
    let table = columns(&table);
    let holds = |column: &str, row: usize| table[column][row] == "true";
    let rows = table["document"].len();
    let anaphor = |row: usize| (table["document"][row], table["anaphor"][row]);
    for row in 0..rows {
        for column in ["head_match", "string_contained", "head_contained"] {
            assert_eq!(holds(&format!("inexact_{column}"), row), holds(column, row) && !holds("exact_match", row));
        }
        let agrees = ["gender", "number", "animacy"].iter().all(|name| holds(&format!("compatible_{name}"), row));
        assert_eq!(holds("compatible_attributes", row), agrees);
        for (column, relations) in [("nearest_subject", &["nsubj"][..]), ("nearest_object", &["obj", "iobj"])] {
            let qualifies = |&row: &usize| relations.contains(&table["ant_deprel"][row].split(':').next().unwrap());
            let last = (row..rows).take_while(|&other| anaphor(other) == anaphor(row)).filter(qualifies).last();
            assert_eq!(holds(column, row), last == Some(row), "{column} in row {row}");
        }
    }
    let mined = |input: &str| {
        run(&scratch, &format!("mine {input} --preset thesis --min-count 3 --max-length 2 --json")).json()
    };
    let (direct, by_table) = (mined("corpus"), mined("t.tsv"));
    assert!(patterns(&direct).count() > 0 && direct["groups"] == by_table["groups"]);
    assert_eq!(
        (strings(&direct["settings"]["distinct"]), strings(&direct["settings"]["columns"]).len()),
        (vec!["document", "entity"], 31)
    );
}
