//! Model files: what they remember, and the stored samples of each format version.

use corefkit::resolve::Resolver;

use crate::support::{Scratch, assert_generated, model_header, project, sample};

/// Each file in `tests/stored`, with its format version. Beside each lie the links and scores that it must give.
const STORED: &[(&str, u32)] = &[
    ("boosted-1.resolver", 1),
    ("cort-v1.model", 1),
    #[cfg(feature = "neural")]
    ("deep-entity-v1.model", 1),
    ("entity-centric-v1.model", 1),
    ("ng-cardie-v1.model", 1),
    ("boosted-v2.model", 2),
    ("cort-v2.model", 2),
    #[cfg(feature = "neural")]
    ("deep-entity-v2.model", 2),
    #[cfg(feature = "neural")]
    ("e2e-coref-v2.model", 2),
    ("ng-cardie-v2.model", 2),
    #[cfg(feature = "neural")]
    ("seq2seq-v2.model", 2),
    #[cfg(feature = "neural")]
    ("transformer-v2.model", 2),
    #[cfg(feature = "neural")]
    ("wiseman-2016-v2.model", 2),
];

/// The links and their scores. With the corpus's own mentions and syntax, a better annotator changes neither.
fn links(scratch: &Scratch, model: &str) -> String {
    let header = model_header(&scratch.path(model));
    let finds_mentions = matches!(header["model"].as_str(), Some("e2e-coref" | "seq2seq"));
    let mut args = vec!["--model", model, "--mentions", if finds_mentions { "detected" } else { "gold" }];
    args.extend(header["encoder"].as_str().into_iter().flat_map(|_| ["--encoder", "encoder"]));
    let given = ["resolve", &sample("test"), "--annotate", "never", "--explain", "-o", "out"];
    let table = scratch.run(&[&given[..], &args].concat()).ok().stdout;
    table.lines().map(|line| line.rsplit_once('\t').unwrap().0.to_owned() + "\n").collect()
}

#[test]
fn stored_models_give_their_stored_links_before_and_after_saving_again() {
    let scratch = Scratch::new();
    #[cfg(feature = "neural")]
    crate::tiny_encoder::write(&scratch, "encoder", "t5");
    for &(name, version) in STORED {
        let path = project(&format!("tests/stored/{name}"));
        let (resolver, first) = (Resolver::load(&path).unwrap(), links(&scratch, &path));
        assert_eq!(resolver.header().unwrap().version, version);
        assert!(first.lines().count() > 10, "{name}");
        // Nothing rewrites these files: a released model keeps its answers.
        assert_eq!(
            first,
            std::fs::read_to_string(project(&format!("tests/stored/links/{name}.tsv"))).unwrap(),
            "{name}"
        );

        resolver.save(scratch.path("again")).unwrap();
        assert_eq!(model_header(&scratch.path("again"))["version"], 2);
        assert_eq!(links(&scratch, "again"), first, "{name}");
    }
}

#[test]
fn a_model_names_what_it_was_built_on_and_refuses_anything_else() {
    let scratch = Scratch::new();
    scratch
        .write("a.tsv", "ferry\tfemale\nclock\tmale\n")
        .write("b.tsv", "clock\tmale\nferry\tfemale\n")
        .write("c.tsv", "ferry\tmale\n");
    let train = ["train", "--model", "soon", "--train", &sample("train"), "-o", "m"];
    scratch.run(&[&train[..], &["--mentions", "gold", "--lexicon", "a.tsv"]].concat()).ok();
    let header = model_header(&scratch.path("m"));
    assert_eq!(
        ["language", "mentions", "annotator"].map(|key| header[key].as_str().unwrap()),
        ["en", "gold", "built-in"]
    );
    assert!(header["features"].as_array().unwrap().contains(&"sentence_distance@1".into()));

    let resolve = |more: &[&str]| scratch.run(&[&["resolve", &sample("test"), "--model", "m", "-q"], more].concat());
    assert_eq!(resolve(&["--mentions", "gold", "--lexicon", "b.tsv"]).ok().stderr, "");
    resolve(&["--lexicon", "a.tsv"]).fails(2, "trained with --mentions gold");
    resolve(&["--lexicon", "a.tsv", "--mentions", "detected"]).ok();
    resolve(&["--mentions", "gold"]).fails(2, "--lexicon");
    resolve(&["--mentions", "gold", "--lexicon", "c.tsv"]).fails(2, "--lexicon");
    scratch.run(&train).ok();
    resolve(&["--lexicon", "a.tsv"]).ok();
    scratch.write("x.csv", "document,mention,pitch\nnews/bridge,0,1\n");
    resolve(&["--extra", "x.csv"]).fails(2, "none of its columns");
    for ignored in [&["--vectors", "x"][..], &["--no-mean-vectors"], &["--epochs", "2"]] {
        scratch
            .run(&[&["train", "--model", "soon", "--train", &sample("train"), "-o", "m"], ignored].concat())
            .fails(2, ignored[0]);
    }
}

#[test]
fn a_model_needs_the_annotator_that_it_learned_on() {
    let scratch = Scratch::new();
    scratch.run(&["convert", &sample("train"), "-o", "words.jsonl"]).ok();
    scratch.run(&["train-annotator", &sample("train"), "-o", "own"]).ok();
    for option in [["--annotator", "own"], ["--annotate", "never"]] {
        let more = [&option[..], &["--mentions", "gold"]].concat();
        scratch.run(&[&["train", "--model", "soon", "--train", "words.jsonl", "-o", "m"], &more[..]].concat()).ok();
        scratch.run(&["resolve", "words.jsonl", "--model", "m", "--mentions", "gold"]).fails(2, option[0]);
        scratch.run(&[&["resolve", "words.jsonl", "--model", "m"], &more[..]].concat()).ok();
    }
}

#[test]
fn a_damaged_or_newer_model_is_refused() {
    let whole = std::fs::read(project("tests/stored/cort-v2.model")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 20] ^= 1;
    let newer = [b"corefkit resolver 3", &whole[b"corefkit resolver 2".len()..]].concat();
    let mut revised = whole[..whole.len() - 4].to_vec();
    let at = revised.windows(8).position(|bytes| bytes == b"gender@1").unwrap();
    revised[at + 7] = b'9';
    let unsealed = [&revised[..], &whole[whole.len() - 4..]].concat();
    revised.extend(crc32fast::hash(&revised).to_le_bytes());

    let scratch = Scratch::new();
    for (contents, message) in [
        (&whole[..whole.len() / 2], "damaged"),
        (&flipped, "damaged"),
        (&unsealed, "checksum"),
        (&newer, "newer"),
        (&revised, "`gender@9`"),
    ] {
        scratch.write("m", contents).run(&["resolve", &sample("test"), "--model", "m"]).fails(1, message);
    }
}

#[test]
fn the_header_schema_is_current() {
    assert_generated("schemas/model.schema.json", &Scratch::new().run(&["schema", "model"]).ok().stdout);
}
