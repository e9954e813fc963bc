//! What other resolvers and annotation tools write.

use serde_json::{Value, json};

use super::as_jsonlines;
use crate::support::Scratch;

const WORDS: [&str; 6] = ["The", "skipper", "lost", "her", "keys", "."];

/// *The skipper* and *her*.
fn chain() -> Value {
    json!([[[0, 1], [3, 3]]])
}

fn clusters(name: &str, contents: impl AsRef<[u8]>) -> Value {
    as_jsonlines(Scratch::new().write(name, contents), &[name])["clusters"].take()
}

fn conllu(header: &str, last_cells: [&str; 6]) -> String {
    let rows = WORDS
        .iter()
        .zip(last_cells)
        .zip(1..)
        .map(|((word, last), id)| format!("{id}\t{word}\t_\t_\t_\t_\t_\t_\t_\t{last}\n"));
    format!("{header}# newdoc id = d\n# sent_id = 1\n{}\n", rows.collect::<String>())
}

fn webanno(version: &str, layer: &str, cells: [&str; 6]) -> String {
    let places = ["0-3", "4-11", "12-16", "17-20", "21-25", "26-27"];
    let rows = (0..6).map(|at| format!("1-{}\t{}\t{}\t{}\t\n", at + 1, places[at], WORDS[at], cells[at]));
    format!("#FORMAT=WebAnno TSV {version}\n{layer}\n\n\n#Text={}\n{}", WORDS.join(" "), rows.collect::<String>())
}

fn chained(version: &str) -> String {
    let layer = "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceType|referenceRelation";
    webanno(version, layer, ["*[1]\t*->1-1", "*[1]\t*->1-1", "_\t_", "*[1]\t*->1-2", "_\t_", "_\t_"])
}

#[test]
fn the_json_of_other_tools_gives_its_chains() {
    let tokens = |words: &[&str]| Value::from_iter(words.iter().map(|word| json!({"word": word})));
    let mention = |sentence, start, end| json!({"sentNum": sentence, "startIndex": start, "endIndex": end});
    let region = |id, start, end, text| json!({"id": id, "from_name": "label", "value": {"start": start, "end": end, "text": text}});
    let relation = json!({"type": "relation", "from_id": "b", "to_id": "a"});
    let result = json!({"result": [region("a", 0, 11, "The skipper"), region("b", 17, 20, "her"), relation]});
    for (tool, object) in [
        ("AllenNLP", json!({"top_spans": [[0, 1]], "document": WORDS, "clusters": chain()})),
        ("Maverick", json!({"tokens": WORDS, "clusters_token_offsets": chain(), "clusters_char_offsets": null})),
        ("fastcoref", json!({"text": WORDS, "clusters": [[[0, 2], [3, 4]]], "clusters_strings": []})),
        (
            "CoreNLP",
            json!({
                "sentences": [{"tokens": tokens(&WORDS[..3])}, {"tokens": tokens(&WORDS[3..])}],
                "corefs": {"7": [mention(1, 1, 3), mention(2, 1, 2)]},
            }),
        ),
        ("Label Studio", json!([{"id": 1, "data": {"text": WORDS.join(" ")}, "annotations": [result]}])),
    ] {
        assert_eq!(clusters("a.json", format!("{object:#}")), chain(), "{tool}");
    }
    let twice = json!([{"data": {"text": WORDS.join(" ")}, "annotations": [result, result]}]);
    Scratch::new().write("a.json", twice.to_string()).run(&["stats", "a.json"]).fails(1, "2 annotations");
}

#[test]
fn stanzas_chains_and_universal_anaphora_are_read() {
    let stanza = conllu(
        "",
        ["coref_chains=start-repr-id0", "coref_chains=end-repr-id0", "_", "coref_chains=unit-id0", "_", "_"],
    );
    assert_eq!(clusters("a.conllu", &stanza), chain());
    let scratch = Scratch::new();
    let copy = scratch.write("a.conllu", &stanza).run(&["convert", "a.conllu", "--to", "conllu"]).ok().stdout;
    assert!(copy.contains("Entity=(") && !copy.contains("coref_chains"), "{copy}");
    scratch
        .write("a.conllu", stanza.replace("end-repr", "middle"))
        .run(&["stats", "a.conllu"])
        .fails(1, "a.conllu:3: ");

    let columns = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC IDENTITY\n";
    let cells = [
        "_\t(EntityID=1|MarkableID=m1|Min=2",
        "_\t)",
        "_\t(EntityID=3-Pseudo|MarkableID=m4)",
        "_\t(EntityID=2|MarkableID=m2(EntityID=1|MarkableID=m3|SemType=do)",
        "_\t)",
        "_\t_",
    ];
    assert_eq!(clusters("a.conllua", conllu(columns, cells)), json!([[[0, 1], [3, 3]], [[3, 4]]]));
}

#[test]
fn brackets_may_be_joined_by_underscores() {
    let cells = ["(0_(1", "1)_0)", "-", "(1)_(a_b)", "-", "-"];
    let rows: String =
        WORDS.iter().zip(cells).enumerate().map(|(at, (word, cell))| format!("{at}\t{word}\t{cell}\n")).collect();
    let found = clusters("a.conll", format!("#begin document (d); part 000\n{rows}\n#end document\n"));
    assert_eq!(found, json!([[[0, 1]], [[0, 1], [3, 3]], [[3, 3]]]));
}

#[test]
fn webanno_links_and_old_escapes_are_read() {
    let layer = "#T_SP=custom.Mention|ROLE_custom.Mention:antecedent_custom.Link|custom.Mention";
    let bare = ["_[1]\t*", "_[1]\t*", "_\t_", "*\t1-1[1]", "_\t_", "_\t_"];
    assert_eq!(clusters("a.tsv", webanno("3.3", layer, bare)), chain());
    let typed = ["_[1]\t*\tperson[1]", "_[1]\t*\tperson[1]", "_\t_\t_", "coref\t1-1[1]\t*", "_\t_\t_", "_\t_\t_"];
    assert_eq!(clusters("a.tsv", webanno("3.3", &format!("{layer}|type"), typed)), chain());

    let old = chained("3.1").replace("The skipper", "The sk\\u00EFpper").replace("skipper", "skïpper");
    assert_eq!(as_jsonlines(Scratch::new().write("a.tsv", old), &["a.tsv"])["sentences"][0][1], "skïpper");
}

#[test]
fn an_export_of_inception_has_each_document_once() {
    let scratch = Scratch::new();
    for file in [
        "annotation/mill.txt/ann",
        "annotation/mill.txt/bob",
        "annotation/barn.txt/INITIAL_CAS",
        "annotation/barn.txt/ann",
    ] {
        scratch.write(&format!("p/{file}.tsv"), chained("3.3"));
    }
    scratch.run(&["stats", "p"]).fails(2, "--include ann.tsv");
    scratch.write("p/curation/mill.txt/CURATION_USER.tsv", chained("3.3")).write("p/source/mill.txt", "The skipper.");
    let run = scratch.run(&["convert", "p", "--to", "jsonlines", "-q"]).ok();
    let names = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["doc_key"].take());
    assert_eq!(Vec::from_iter(names), ["barn", "mill"]);
    assert_eq!(run.stderr, "");
}

#[test]
fn brat_links_events_and_names_its_roles() {
    let scratch = Scratch::new();
    let spans = "T1\tLoss 12 16\tlost\nE1\tLoss:T1\nT2\tThing 21 25\tkeys\nT3\tThing 17 20\ther\n";
    let relations = "*\tCoreference E1 T2\nR1\tBridging Antecedent:T3 Anaphor:T2\n";
    scratch.write("a.txt", WORDS.join(" ")).write("a.ann", [spans, relations].concat());
    assert_eq!(as_jsonlines(&scratch, &["a.ann"])["clusters"], json!([[[2, 2], [4, 4]], [[3, 3]]]));
    let written = scratch.run(&["convert", "a.ann", "--to", "conllu"]).ok().stdout;
    assert!(written.lines().any(|line| line.starts_with("5\tkeys") && line.contains("Bridge=e2<e1")), "{written}");
}

#[test]
fn brat_gets_the_offsets_that_it_counts() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "\u{FEFF}Orla lost her keys.").run(&["resolve", "a.txt", "-o", "a.ann"]).ok();
    assert!(scratch.read("a.ann").contains(" 1 5\tOrla"));
    scratch.run(&["convert", "a.ann", "--to", "brat", "-o", "copy/"]).ok();
    assert_eq!(
        ["a.txt", "a.ann"].map(|name| scratch.read(&format!("copy/{name}"))),
        ["a.txt", "a.ann"].map(|name| scratch.read(name))
    );
    for end in ['\u{C}', '\u{85}', '\u{2028}'] {
        let object = json!({"text": format!("The old{end}skipper"), "clusters": [[[0, 15]]]});
        let scratch = Scratch::new();
        scratch.write("a.jsonl", object.to_string()).run(&["convert", "a.jsonl", "-o", "a.ann"]).ok();
        assert!(scratch.read("a.ann").contains(" 0 7;8 15\tThe old skipper"), "{end:?}");
    }
}

#[test]
fn a_merged_file_repeats_no_sentence_id() {
    let scratch = Scratch::new();
    scratch.write("a/story.txt", "Ann rows.").write("b/story.txt", "Tom rows.");
    scratch.write("c/1.conllu", conllu("", ["_"; 6])).write("c/2.conllu", conllu("", ["_"; 6]));
    for (paths, expected) in [(&["a", "b"][..], ["story-1", "story-1~2"]), (&["c"], ["1", "1~2"])] {
        let written = scratch.run(&[&["convert", "--to", "conllu"], paths].concat()).ok().stdout;
        assert_eq!(Vec::from_iter(written.lines().filter_map(|line| line.strip_prefix("# sent_id = "))), expected);
    }
}

#[test]
fn a_chat_is_text_however_it_starts_and_nesting_has_a_limit() {
    let scratch = Scratch::new();
    for text in ["[00:01] ANN: The \"clusters\" are big.\n", "<Ann> I lost my keys.\n<Bob> You did?\n"] {
        assert_eq!(scratch.write("a.txt", text).run(&["convert", "a.txt", "--to", "text"]).ok().stdout, text);
    }
    let spans = Vec::from_iter((0..1001).map(|at| [2 * at, 2001]));
    scratch.write("a.jsonl", json!({"text": "a ".repeat(1001), "clusters": [spans]}).to_string());
    scratch.run(&["stats", "a.jsonl"]).fails(1, "than the limit of 1000");
}
