//! `mentions` and `features`: columns, values and files.

use std::fs::File;

use corefkit::frame::polars::prelude::*;
use polars_io::prelude::*;
use proptest::prelude::*;

use crate::support::{Row, Scratch, assert_generated, project, seeded, shared, tsv_rows};

/// `form tag head relation brackets` for each word, with an empty line between sentences.
fn conllu(name: &str, words: &str) -> String {
    let mut text = format!("# newdoc id = {name}\n# global.Entity = eid\n");
    for sentence in words.trim().split("\n\n") {
        for (line, id) in sentence.lines().zip(1..) {
            let cells: Vec<_> = line.split_whitespace().collect();
            let misc = cells.get(4).map_or("_".into(), |brackets| format!("Entity={brackets}"));
            text += &format!("{id}\t{}\t_\t_\t{}\t_\t{}\t{}\t_\t{misc}\n", cells[0], cells[1], cells[2], cells[3]);
        }
        text.push('\n');
    }
    text
}

const STORY: &str = "
Mrs. NNP 3 nsubj (1
Holt NNP 1 flat 1)
joined VBD 0 root
the DT 7 det (2
Tidal NNP 6 compound
Power NNP 7 compound
Board NNP 3 obj 2)
. . 3 punct

She PRP 2 nsubj (1)
chairs VBZ 0 root
the DT 4 det (2
board NN 2 obj 2)
and CC 8 cc
its PRP$ 8 nmod:poss (3(2)
two CD 8 nummod
boards NNS 4 conj 3)

TPB NNP 2 nsubj (2)
grew VBD 0 root
";

fn rows(scratch: &Scratch, args: &[&str]) -> Vec<Row> {
    tsv_rows(&scratch.run(&[args, &["--annotate", "never"]].concat()).ok().stdout)
}

fn cells<const N: usize>(row: &Row, columns: [&str; N]) -> String {
    columns.map(|column| row[column].as_str()).join("|")
}

fn story() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("story.conllu", conllu("GUM_news_holt", STORY));
    scratch
}

fn read_parquet(scratch: &Scratch, name: &str) -> DataFrame {
    ParquetReader::new(File::open(scratch.path(name)).unwrap()).finish().unwrap()
}

#[test]
fn mention_table_describes_each_mention_in_text_order() {
    let mentions = rows(&story(), &["mentions", "story.conllu"]);
    let place = ["mention", "entity", "sentence", "start", "end", "text", "head", "head_text", "type", "deprel"];
    let expected = [
        "0|0|0|0|1|Mrs. Holt|1|Holt|proper|nsubj",
        "1|1|0|3|6|the Tidal Power Board|6|Board|proper|obj",
        "2|0|1|8|8|She|8|She|pronominal|nsubj",
        "3|1|1|10|11|the board|11|board|nominal|obj",
        "4|2|1|13|15|its two boards|15|boards|nominal|conj",
        "5|1|1|13|13|its|13|its|pronominal|nmod:poss",
        "6|1|2|16|16|TPB|16|TPB|proper|nsubj",
    ];
    assert_eq!(mentions.iter().map(|row| cells(row, place)).collect::<Vec<_>>(), expected);
    assert_eq!(cells(&mentions[0], ["document", "genre", "gender", "number"]), "GUM_news_holt|news|female|singular");
    let tags = ["pos_prev2", "pos_prev1", "pos_first", "pos_head", "pos_last", "pos_next1", "pos_next2"];
    assert_eq!(cells(&mentions[0], tags), "START|START|NNP|NNP|NNP|VBD|DT");
    assert_eq!(cells(&mentions[1], tags), "NNP|VBD|DT|NNP|NNP|.|END");
}

#[test]
fn pair_table_compares_each_mention_with_every_earlier_one() {
    let pairs = rows(&story(), &["features", "story.conllu"]);
    assert_eq!(pairs.len(), 7 * 6 / 2);
    let holding = |flag: &str| -> Vec<String> {
        pairs.iter().filter(|row| row[flag] == "true").map(|row| cells(row, ["anaphor", "antecedent"])).collect()
    };
    assert_eq!(holding("coreferent"), ["2|0", "3|1", "5|1", "5|3", "6|1", "6|3", "6|5"]);
    assert_eq!(holding("head_match"), ["3|1"]);
    assert_eq!(holding("stem_match"), ["3|1", "4|1", "4|3"]);
    assert_eq!(holding("string_contained"), ["5|4"]);
    assert_eq!(holding("head_contained"), ["3|1", "5|4"]);
    assert_eq!(holding("acronym"), ["6|1"]);
    assert_eq!(holding("nested"), ["5|4"]);
    assert!(holding("exact_match").is_empty());
    assert_eq!(cells(&pairs[15], ["anaphor", "antecedent", "sentence_distance", "mention_distance"]), "6|0|2|6");
    assert!(!pairs[0].contains_key("ana_text"));
}

/// Flags, labels and numbers of each width have pages of their own, with nulls and without.
#[test]
fn parquet_holds_what_tsv_holds() {
    let scratch = Scratch::new();
    let story = std::fs::read_to_string(project("corpora/sample/story.txt")).unwrap();
    scratch.write("long.txt", story.repeat(1 + 3000 / story.len()));
    let args = ["features", "long.txt", "--mentions", "detected", "--features", "all", "--window", "100"];
    let rows = tsv_rows(&scratch.run(&args).ok().stdout);
    scratch.run(&[&args[..], &["-o", "pairs.parquet"]].concat()).ok();
    let frame = read_parquet(&scratch, "pairs.parquet");
    assert!(frame.height() == rows.len() && rows.len() > 5000);
    let is_plain = |column: &&Column| !matches!(column.dtype(), DataType::Float64);
    for column in frame.columns().iter().filter(is_plain) {
        let texts = column.cast(&DataType::String).unwrap();
        for (cell, row) in texts.str().unwrap().iter().zip(&rows) {
            let (cell, written) = (cell.unwrap_or_default(), &row[column.name().as_str()]);
            assert!(cell == written || cell.contains(['"', '\n']), "{}: {cell} against {written}", column.name());
        }
    }
    assert!(frame.columns().iter().any(|column| (1..rows.len()).contains(&column.null_count())));
}

#[test]
fn features_are_chosen_by_name_and_group() {
    let scratch = story();
    let header = |list| scratch.run(&["features", "story.conllu", "--features", list]).ok().stdout;
    let keys = "document\tgenre\tanaphor\tantecedent\tcoreferent\tnumbering";
    let chosen = header("distances,head_text,ant_type,-mention_distance");
    assert_eq!(
        chosen.lines().next().unwrap(),
        format!("{keys}\tana_head_text\tant_type\tant_head_text\tsentence_distance")
    );
    assert!(chosen.lines().nth(1).unwrap().ends_with("Board\tproper\tHolt\t0"));
    assert!(!header("all").contains("gold_type") && header("gold").contains("ana_gold_type"));
    scratch.run(&["features", "story.conllu", "--features", "head_mach"]).fails(2, "head_match");
    scratch.run(&["features", "story.conllu", "-o", "pairs.xlsx"]).fails(2, ".parquet");
}

#[test]
fn an_absent_layer_gives_nulls_and_one_warning() {
    let scratch = story();
    let bare =
        |name| format!("#begin document ({name})\nx 0 0 Ida (1)\nx 0 1 hid -\nx 0 2 herself (1)\n#end document\n");
    scratch.write("bare.conll", bare("a") + &bare("b"));
    let args = ["features", "bare.conll", "story.conllu", "--annotate", "never", "-o", "pairs.parquet"];
    assert_eq!(scratch.run(&args).ok().stderr.matches("has no dependencies").count(), 1);
    let pairs = read_parquet(&scratch, "pairs.parquet");
    let nulls = |name| pairs.column(name).unwrap().null_count();
    assert_eq!(["ana_deprel", "ant_pos_head", "nearest_compatible_subject", "ana_type"].map(nulls), [2, 2, 2, 0]);
}

/// Documents of bare mentions, long enough to need several batches, whose tags differ from one to the next.
fn long_corpus() -> String {
    let document = |number: usize| {
        let sentence = |index| format!("w{} T{number} 0 root ({})\n\n", index % 50, index % 90);
        conllu(&format!("{}/{number}", ["nw", "a b=..", "bn"][number % 3]), &(0..400).map(sentence).collect::<String>())
    };
    (0..5).map(document).collect()
}

#[test]
fn all_formats_hold_one_table_whatever_the_thread_count() {
    let scratch = Scratch::new();
    scratch.write("long.conllu", long_corpus());
    let write = |name, threads| {
        let options = ["--annotate", "never", "--features", "pos_head,exact_match", "--threads", threads];
        scratch.run(&[&["features", "long.conllu", "-o", name][..], &options].concat()).ok();
        std::fs::read(scratch.path(name)).unwrap()
    };
    for name in ["t.parquet", "t.arrow", "t.csv"] {
        assert!(write(name, "1") == write(name, "3"), "{name}");
    }
    let parquet = read_parquet(&scratch, "t.parquet");
    assert_eq!(parquet.height(), 5 * 400 * 399 / 2);
    assert!(parquet.column("ant_pos_head").unwrap().dtype().is_categorical());
    let arrow = IpcReader::new(File::open(scratch.path("t.arrow")).unwrap()).finish().unwrap();
    for mut frame in [parquet, arrow] {
        let mut text = Vec::new();
        CsvWriter::new(&mut text).finish(&mut frame).unwrap();
        assert!(text == scratch.read("t.csv").into_bytes());
    }
}

#[test]
fn partitions_are_hive_folders_that_shards_share() {
    let scratch = Scratch::new();
    scratch.write("long.conllu", long_corpus());
    for shard in ["1/2", "2/2"] {
        let options = ["--window", "1", "--partition-by", "genre", "--shard", shard, "--annotate", "never"];
        scratch.run(&[&["features", "long.conllu", "-o", "t"][..], &options].concat()).ok();
    }
    let rows_in = |folder: &str| -> usize {
        let parts = std::fs::read_dir(scratch.path(folder)).unwrap();
        let parts = parts.map(|part| read_parquet(&scratch, part.unwrap().path().to_str().unwrap()));
        parts.inspect(|part| assert!(part.column("genre").is_err())).map(|part| part.height()).sum()
    };
    assert_eq!(["t/genre=nw", "t/genre=a%20b%3D..", "t/genre=bn"].map(rows_in), [2 * 399, 2 * 399, 399]);
}

#[test]
fn a_corpus_without_pairs_gives_an_empty_table() {
    let scratch = Scratch::new();
    scratch.write("one.conllu", conllu("one", "Rain NN 0 root (1)"));
    for name in ["t.parquet", "t.arrow", "t.tsv"] {
        scratch.run(&["features", "one.conllu", "-o", name]).ok();
    }
    let arrow = IpcReader::new(File::open(scratch.path("t.arrow")).unwrap()).finish().unwrap();
    let columns = scratch.read("t.tsv").split('\t').count();
    assert_eq!([arrow.shape(), read_parquet(&scratch, "t.parquet").shape()], [(0, columns); 2]);
}

#[test]
fn formulas_stay_text_in_csv_only() {
    let words = ["=SUM(A1)", "@home", "+cmd", "-2+3", "'=1+1", "-", "--", "=", "-3.5", "+1,000", "'s"];
    let written = ["'=SUM(A1)", "'@home", "'+cmd", "'-2+3", "''=1+1", "-", "--", "=", "-3.5", "+1,000", "'s"];
    let scratch = Scratch::new();
    scratch.write("f.conllu", conllu("=name()", &words.map(|word| format!("{word} -LRB- 0 root (1)\n\n")).concat()));
    let mentions = rows(&scratch, &["mentions", "f.conllu"]);
    assert_eq!(mentions.iter().map(|row| &row["text"]).collect::<Vec<_>>(), written);
    assert_eq!(cells(&mentions[0], ["document", "pos_head"]), "'=name()|-LRB-");

    scratch.run(&["mentions", "f.conllu", "-o", "m.parquet"]).ok();
    let frame = read_parquet(&scratch, "m.parquet");
    assert_eq!(frame.column("text").unwrap().str().unwrap().iter().flatten().collect::<Vec<_>>(), words);
}

#[test]
fn two_documents_of_one_name_are_refused() {
    let scratch = story();
    scratch.write("again.conllu", conllu("GUM_news_holt", STORY));
    scratch.run(&["features", ".", "-o", "t.csv"]).fails(1, "--include");
    assert!(!scratch.path("t.csv").exists());
    scratch.run(&["features", ".", "--include", "story.*", "-o", "t.csv"]).ok();
}

#[test]
fn schemas_and_reference_follow_the_registry() {
    let scratch = story();
    let printed = |subject| scratch.run(&["schema", subject]).ok().stdout;
    assert_generated("docs/features.md", &printed("reference"));
    for (table, command) in [("mentions", "mentions"), ("pairs", "features")] {
        assert_generated(&format!("schemas/{table}.json"), &printed(table));
        let schema: serde_json::Value = serde_json::from_str(&printed(table)).unwrap();
        let columns = schema["columns"].as_array().unwrap().iter().filter(|column| column["default"] == true);
        let names: Vec<_> = columns.map(|column| column["name"].as_str().unwrap()).collect();
        assert_eq!(scratch.run(&[command, "story.conllu"]).ok().stdout.lines().next().unwrap(), names.join("\t"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn ontogum_has_all_its_pairs() {
    let train = shared("corpora/ontogum/conllu/train");
    let scratch = Scratch::new();
    scratch.run(&["features", &train, "--features", "exact_match", "--annotate", "never", "-o", "t.parquet"]).ok();
    assert_eq!(read_parquet(&scratch, "t.parquet").height(), 1_835_932);
}

#[test]
fn a_table_of_many_row_groups_reads_back_whole() {
    const MENTIONS: usize = 4200;
    let scratch = Scratch::new();
    scratch.write("long.conllu", conllu("long", &"it PRP 0 root (1)\n\n".repeat(MENTIONS)));
    scratch.run(&["features", "long.conllu", "--features=-default", "--annotate", "never", "-o", "t.parquet"]).ok();
    let reader = || ParquetReader::new(File::open(scratch.path("t.parquet")).unwrap());
    assert_eq!(reader().num_rows().unwrap(), MENTIONS * (MENTIONS - 1) / 2);
    assert!(reader().get_metadata().unwrap().row_groups.len() > 32);
    for anaphor in [1, 3500, MENTIONS - 1] {
        let row = reader().with_slice(Some((anaphor * (anaphor - 1) / 2, 1))).finish().unwrap();
        let cell = |name| row.column(name).unwrap().get(0).unwrap().extract::<usize>();
        assert_eq!((cell("anaphor"), cell("antecedent")), (Some(anaphor), Some(0)));
    }
}

/// Sentences of a verb and mentions, some with a modifier that is a mention itself.
fn random_story() -> impl Strategy<Value = String> {
    let heads = ["he PRP", "she PRP", "it PRP", "they PRP", "woman NN", "cart NN", "carts NNS", "Ovar NNP"];
    let relations = ["nsubj", "nsubj:pass", "obj", "iobj", "obl"];
    let modifiers = proptest::option::of(proptest::sample::select(vec!["red JJ", "old JJ", "cart NN"]));
    let mention = (proptest::sample::select(heads.to_vec()), proptest::sample::select(relations.to_vec()), modifiers);
    let sentence = proptest::collection::vec(mention, 1..5).prop_map(|mentions| {
        let mut lines = vec!["saw VBD 0 root".to_owned()];
        for (head, relation, modifier) in mentions {
            lines.extend(modifier.map(|modifier| format!("{modifier} {} compound (1(2)", lines.len() + 2)));
            lines.push(format!("{head} 1 {relation} {}", if modifier.is_some() { "1)" } else { "(3)" }));
        }
        lines.join("\n") + "\n\n"
    });
    proptest::collection::vec(sentence, 1..8).prop_map(|sentences| conllu("random", &sentences.concat()))
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn nearest_flags_mark_the_last_antecedent_that_qualifies(story in random_story(), window in 1..6usize) {
        let scratch = Scratch::new();
        scratch.write("r.conllu", story);
        let pairs = rows(&scratch, &["features", "r.conllu"]);
        let agrees = |row: &Row| ["gender", "number", "animacy"].iter().all(|property| {
            let (a, b) = (&row[&format!("ana_{property}")], &row[&format!("ant_{property}")]);
            a == b || a == "unknown" || b == "unknown"
        });
        let qualifies = |flag, row: &Row| match flag {
            "nearest_compatible" => agrees(row),
            "nearest_compatible_subject" => agrees(row) && row["ant_deprel"].starts_with("nsubj"),
            "nearest_compatible_object" => agrees(row) && row["ant_deprel"] == "obj",
            _ => row["head_match"] == "true" && row["compatible_modifiers"] == "true",
        };
        for of_one_anaphor in pairs.chunk_by(|a, b| a["anaphor"] == b["anaphor"]) {
            for flag in ["nearest_compatible", "nearest_compatible_subject", "nearest_compatible_object", "nearest_head_match"] {
                let marked: Vec<_> = of_one_anaphor.iter().filter(|row| row[flag] == "true").collect();
                prop_assert_eq!(marked, Vec::from_iter(of_one_anaphor.iter().rfind(|row| qualifies(flag, row))));
            }
        }

        let near = pairs.into_iter().filter(|row| row["mention_distance"].parse::<usize>().unwrap() <= window);
        prop_assert_eq!(rows(&scratch, &["features", "r.conllu", "--window", &window.to_string()]), near.collect::<Vec<_>>());
    }
}
