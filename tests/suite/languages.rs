//! Other languages than English, and what a model learns of a corpus's scheme.

use std::fmt::Write as _;

use serde_json::Value;

use crate::support::{Scratch, project, shared};

/// CoNLL-U from rows of `ID FORM LEMMA UPOS FEATS HEAD DEPREL [ENTITY]`. An empty node's head goes into DEPS.
fn conllu(name: &str, sentences: &[String]) -> String {
    let mut text = format!("# newdoc id = {name}\n# global.Entity = eid-etype-head-other\n");
    for sentence in sentences {
        for row in sentence.split(';') {
            let cells: Vec<_> = row.split_whitespace().collect();
            let [id, form, lemma, upos, feats, head, relation] = cells[..7] else { unreachable!() };
            let syntax =
                if id.contains('.') { format!("_\t_\t{head}:{relation}") } else { format!("{head}\t{relation}\t_") };
            let misc = cells.get(7).map_or("_".into(), |entity| format!("Entity={entity}"));
            writeln!(text, "{id}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{syntax}\t{misc}").unwrap();
        }
        text.push('\n');
    }
    text
}

/// Some columns of the table of detected mentions, a row to a string.
fn mentions(file: &str, contents: &str, columns: &[&str], more: &[&str]) -> Vec<String> {
    let scratch = Scratch::new();
    scratch
        .write(file, contents)
        .run(&[&["mentions", file, "--mentions", "detected", "-o", "m.tsv"], more].concat())
        .ok();
    cells(&scratch.read("m.tsv"), columns)
}

fn cells(table: &str, columns: &[&str]) -> Vec<String> {
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let header = rows.next().unwrap();
    let places: Vec<_> = columns.iter().map(|name| header.iter().position(|other| other == name).unwrap()).collect();
    rows.map(|row| places.iter().map(|&place| row[place]).collect::<Vec<_>>().join(" ")).collect()
}

fn spanish() -> String {
    let first = "1 La el DET Definite=Def|Gender=Fem|Number=Sing|PronType=Art 2 det;
        2 jueza juez NOUN _ 5 nsubj; 3 que que PRON PronType=Int,Rel 4 nsubj;
        4 llegó llegar VERB Number=Sing|Person=3 2 acl; 5 habló hablar VERB Number=Sing|Person=3 0 root";
    let second = "0.1 _ _ _ _ 1 nsubj; 1 Vimos ver VERB Number=Plur|Person=1 0 root;
        2 su su DET Number=Sing|Person=3|Poss=Yes|PronType=Prs 3 det; 3 casa casa NOUN Gender=Fem|Number=Sing 1 obj";
    conllu("juicio", &[first.into(), second.into()])
}

#[test]
fn types_and_agreement_come_from_universal_features() {
    let columns = ["text", "fine_type", "gender", "number", "person"];
    assert_eq!(
        mentions("a.conllu", &spanish(), &columns, &["--language", "es"]),
        [
            "La jueza que llegó definite female singular third",
            "que relative unknown singular third",
            "_ zero unknown plural first",
            "su casa definite female singular third",
            "su other unknown unknown third",
        ]
    );
}

#[test]
fn a_noun_with_its_case_glued_on_is_a_mention_and_matches_by_its_stem() {
    let sentences = [
        "1 서울은 서울+은 PROPN _ 2 dislocated; 2 크다 크+다 ADJ _ 0 root",
        "1 서울에서 서울+에서 ADV _ 3 advcl; 2 빨리 빨리 ADV _ 3 advmod; 3 왔다 오+았+다 VERB _ 0 root",
    ];
    let text = conllu("d", &sentences.map(String::from));
    assert_eq!(mentions("a.conllu", &text, &["text", "type"], &[]), ["서울은 proper", "서울에서 proper"]);

    let scratch = Scratch::new();
    let resolved =
        scratch.write("a.conllu", text).run(&["resolve", "a.conllu", "--model", "sieve", "--to", "jsonlines"]);
    assert_eq!(resolved.json()["clusters"], serde_json::json!([[[0, 0], [2, 2]]]));
}

#[test]
fn english_words_mean_nothing_in_another_language() {
    // The treebank's own tag only looks like Penn's.
    let text = conllu("d", &["1 It it NOUN Gender=Masc|Number=Plur 2 nsubj; 2 rains rain VERB _ 0 root".into()])
        .replace("NOUN\t_", "NOUN\tPRP");
    let read = |language| mentions("a.conllu", &text, &["type", "gender", "number"], &["--language", language]);
    assert_eq!(read("en"), ["pronominal neuter singular"]);
    assert_eq!(read("nl"), ["nominal male plural"]);
}

fn ontonotes(rows: &[(&str, &str, &str)]) -> String {
    let rows = rows.iter().enumerate();
    let rows = rows.map(|(at, (word, tag, tree))| format!("nw/x/00/x_1 0 {at} {word} {tag} {tree} - - - - * -\n"));
    format!("#begin document (nw/x/00/x_1); part 000\n{}\n#end document\n", rows.collect::<String>())
}

#[test]
fn chinese_and_arabic_pronouns_of_ontonotes_are_pronouns() {
    let columns = ["head_text", "type", "fine_type"];
    let chinese = ontonotes(&[
        ("中国", "NR", "(TOP(IP(NP(NP*)"),
        ("政府", "NN", "(NP*))"),
        ("感谢", "VV", "(VP*"),
        ("她", "PN", "(NP*))"),
        ("。", "PU", "*))"),
    ]);
    assert_eq!(
        mentions("a.conll", &chinese, &columns, &[]),
        ["政府 nominal indefinite", "中国 proper proper", "政府 nominal indefinite", "她 pronominal she"]
    );
    // The gold files have the treebank's tags, and the automatic ones Penn's.
    for [personal, verb, noun, possessive] in
        [["PRON_3MS", "PV+PVSUFF_SUBJ:3MS", "NOUN+CASE_DEF_ACC", "POSS_PRON_3FS"], ["PRP", "VBD", "NN", "PRP$"]]
    {
        let arabic = ontonotes(&[
            ("هُوَ#huwa#hw#huwa", personal, "(TOP(S(NP*)"),
            ("قَرَأَ#qara>#qr>#qara>+a", verb, "(VP*"),
            ("كِتابَ-#kitAb#ktAb#kitAb+a-", noun, "(NP*"),
            ("-ها#clitics#hA#-hA", possessive, "(NP*)))))"),
        ]);
        let found = mentions("a.conll", &arabic, &["type", "fine_type"], &[]);
        assert_eq!(found, ["pronominal he", "nominal indefinite", "pronominal she"]);
    }
    let bare = r#"{"doc_key": "d", "sentences": [["我们", "。", "他们", "。"]], "clusters": []}"#;
    assert_eq!(mentions("a.jsonl", bare, &["fine_type"], &["--annotate", "never"]), ["we", "they"]);
}

#[test]
fn the_language_is_the_users_else_the_one_that_the_corpus_states() {
    let scratch = Scratch::new();
    let language = |file: &str, contents: &str, more: &[&str]| {
        scratch.write(file, contents).run(&[&["convert", file, "--to", "json"], more].concat()).json()["language"]
            .clone()
    };
    let commented = spanish().replacen('\n', "\n# language = ca\n", 1);
    assert_eq!(language("my-test.conllu", &spanish(), &[]), Value::Null);
    assert_eq!(language("es_ancora-corefud-dev.conllu", &spanish(), &[]), "es");
    assert_eq!(language("es_ancora-corefud-dev.conllu", &commented, &[]), "ca");
    assert_eq!(language("a.conllu", &commented, &["--language", "PT-br"]), "pt");
    assert_eq!(language("data/chinese/annotations/a.conll", &ontonotes(&[("她", "PN", "(TOP(NP*))")]), &[]), "zh");
    let native = scratch.run(&["convert", "a.conllu", "--to", "json"]).ok().stdout;
    assert_eq!(language("a.json", &native, &[]), "ca");
    scratch.run(&["stats", "a.conllu", "--language", "Spanish"]).fails(2, "ISO 639");
}

/// An invented language. Its scheme marks singletons and types, takes the adposition into a mention, and leaves out
/// the adjective after it. `letters` spell its words.
fn invented(documents: std::ops::Range<usize>, letters: [char; 4]) -> String {
    let word = |number: usize| (0..4).map(|place| letters[number >> (2 * place) & 3]).collect::<String>();
    let document = |number: usize| {
        let [person, place, thing] = [3, 4, 5].map(|kind| word(16 + number * 7 + kind));
        let [goes, to, big, sees, time] = [0, 1, 2, 3, 4].map(word);
        let (name, verb) = ("PROPN Animacy=Anim|Number=Sing", "VERB Number=Sing|Person=3");
        let [a, b, c] = [1, 2, 3].map(|entity| format!("e{}", 3 * number + entity));
        let visit = format!(
            "1 {person} {person} {name} 2 nsubj ({a}-person-1); 2 {goes} {goes} {verb} 0 root;
             3 {to} {to} ADP _ 4 case ({b}-place-2; 4 {place} {place} NOUN Case=Loc 2 obl {b}); 5 {big} {big} ADJ _ 4 amod"
        );
        let sight = format!(
            "0.1 _ _ PRON _ 1 nsubj ({a}-person-1); 1 {sees} {sees} {verb} 0 root;
             2 {thing} {thing} NOUN Case=Acc 1 obj ({c}-object-1); 3 {time} {time} NOUN _ 1 obl:tmod"
        );
        conllu(&format!("d{number}"), &[visit.clone(), sight, visit.clone(), visit.clone(), visit])
    };
    documents.map(document).collect()
}

const LATIN: [char; 4] = ['k', 'a', 'r', 'u'];

fn train_on_invented(more: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("train.conllu", invented(0..24, LATIN)).write("test.conllu", invented(25..28, LATIN));
    let train = ["train", "--model", "boosted", "--epochs", "1", "--train", "train.conllu", "-o", "m"];
    scratch.run(&[&train, more].concat()).ok();
    scratch
}

fn header(scratch: &Scratch) -> Value {
    crate::support::model_header(&scratch.path("m"))
}

#[test]
fn a_model_learns_spans_zeros_singletons_and_types_from_its_corpus() {
    let language = ["--language", "qaa"];
    let scratch = train_on_invented(&language);
    assert_eq!(header(&scratch)["language"], "qaa");
    assert_eq!(header(&scratch)["predicts"], serde_json::json!(["singletons", "entity-types", "spans"]));
    let table = |file| {
        scratch.run(&["mentions", file, "--features", "default,gold_type", "--language", "qaa", "-o", "m.tsv"]).ok();
        cells(&scratch.read("m.tsv"), &["document", "entity", "start", "end", "text", "gold_type"])
    };
    let resolve = |more: &[&str]| {
        let run =
            scratch.run(&[&["resolve", "test.conllu", "--model", "m", "-o", "r.conllu"], &language[..], more].concat());
        assert!(!run.ok().stderr.contains("warning"));
        table("r.conllu")
    };
    let key = table("test.conllu");
    assert_eq!(resolve(&["--singletons", "keep"]), key);
    assert_eq!(resolve(&[]), Vec::from_iter(key.into_iter().filter(|row| !row.ends_with("object"))));

    let other = scratch.run(&["resolve", "test.conllu", "--model", "m", "--language", "ru"]);
    other.fails(1, "trained on the language `qaa`, and this document is in the language `ru`");
}

#[test]
fn a_table_has_one_language() {
    let scratch = Scratch::new();
    let resolve = |rows: &[&str], more: &[&str]| {
        scratch.write("t.tsv", format!("body\n{}\n", rows.join("\n")));
        scratch.run(&[&["resolve", "t.tsv", "-q", "--text-column", "body"], more].concat())
    };
    let english = ["Maria de la Cruz lost her keys.", "Dan loves his Los Angeles home.", "Zoë sold her café."];
    let run = resolve(&english, &[]).ok();
    assert_eq!(run.stderr, "");
    assert_eq!(run.stdout.matches("\"names\":[\"").count(), 3, "{}", run.stdout);
    let alone = scratch.write("a.txt", english[0]).run(&["resolve", "a.txt", "--replace", "pronouns"]).ok();
    assert_eq!(alone.stdout.trim(), "Maria de la Cruz lost Maria de la Cruz's keys.");

    let spanish = ["Ana vende pan.", "Luis compra un coche.", "Eva vive en Lima.", "Pablo lee el diario."];
    resolve(&spanish, &[]).fails(1, "t.tsv:2: the model was trained on English");
    resolve(&spanish, &["--model", "sieve"]).fails(1, "--annotator");
    resolve(&spanish, &["--language", "en"]).ok();
    let long = "El perro de Ana corre por la calle y se sienta en el parque con los niños.";
    resolve(&[&english.repeat(5)[..], &[long]].concat(), &[]).fails(1, "t.tsv:17: ");
}

#[test]
fn a_study_trains_the_model_that_train_does() {
    let scratch = train_on_invented(&[]);
    scratch.run(&["train", "--model", "cort", "--train", "train.conllu", "-o", "m"]).ok();
    scratch.run(&["resolve", "test.conllu", "--model", "m", "-o", "out.conllu"]).ok();
    let scored = scratch.run(&["score", "test.conllu", "out.conllu", "--json"]).json();
    let studied = scratch.run(&[
        "study",
        "models",
        "--models",
        "cort",
        "--train",
        "train.conllu",
        "--test",
        "test.conllu",
        "--json",
    ]);
    assert_eq!(studied.json()["models"][0]["tests"][0]["conll"], scored["total"]["conll"]["f1"]);
}

#[test]
fn a_model_refuses_another_language_that_nobody_named() {
    let scratch = train_on_invented(&[]);
    assert_eq!(header(&scratch)["language"], "und");
    let refuses = |file: &str, model: &str| {
        let run = scratch.run(&["resolve", file, "--model", model]);
        run.code != Some(0) && run.fails(1, "was trained on").stdout.is_empty()
    };
    scratch.write("greek.conllu", invented(25..26, ['κ', 'α', 'ρ', 'υ']));
    assert!(!refuses("test.conllu", "m"));
    assert!(refuses("greek.conllu", "m"));
    assert!(refuses("greek.conllu", "built-in"));
    assert!(!refuses("greek.conllu", "sieve"));
    let english = project("corpora/sample/conllu/test/news_bridge.conllu");
    assert!(refuses(&english, "m"));
    assert!(!refuses(&english, "built-in"));
}

#[test]
#[ignore = "needs ../shared"]
fn detection_finds_the_mentions_of_real_corpora() {
    for (language, least) in [("es", 0.75), ("ko", 0.75), ("ru", 0.75)] {
        let path = shared(&format!("corpora/multilingual/{language}-dev.conllu.gz"));
        let scratch = Scratch::new();
        let labelled = |source| {
            scratch.run(&["mentions", &path, "--mentions", source, "-o", "m.tsv"]).ok();
            cells(&scratch.read("m.tsv"), &["entity"]).iter().filter(|entity| !entity.is_empty()).count() as f64
        };
        let recall = labelled("detected") / labelled("gold");
        assert!(recall > least, "{language}: {recall}");
    }
}
