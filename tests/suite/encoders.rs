//! The resolvers that read a pretrained encoder, and long trainings.
#![cfg(feature = "neural")]

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::marked::conll;
use crate::models::glove;
use crate::support::{Run, Scratch, model_header, sample};
use crate::tiny_encoder::{self, WIDTH};

fn train(scratch: &Scratch, model: &str, more: &[&str]) -> Run {
    scratch.run(&[&["train", "--model", model, "--train", &sample("train"), "--epochs", "1", "-o", "m"], more].concat())
}

fn on_device(scratch: &Scratch, device: &str, args: &[&str]) -> Run {
    scratch.command(args).env("COREFKIT_DEVICE", device).output().unwrap().into()
}

#[test]
fn an_encoder_gives_the_states_that_hugging_face_gives() {
    // Of the last word, from transformers 5.27 in f32.
    let families = [
        ("bert", [2.257, -0.081, 0.307, 0.583]),
        ("roberta", [1.356, 0.314, -0.233, 1.919]),
        ("t5", [0.647, -0.053, -1.505, -1.222]),
    ];
    let devices = if cfg!(feature = "candle") { &["cpu", "cpu-f32"][..] } else { &["cpu"] };
    for ((family, expected), device) in families.into_iter().flat_map(|case| devices.iter().map(move |it| (case, it))) {
        let scratch = Scratch::new();
        tiny_encoder::write(&scratch, "encoder", family);
        scratch.write("d", conll("d", "Ann rows [1 it ] . Ann rows [1 it ]"));
        let data = ["--train", "d", "--encoder", "encoder", "--checkpoint", "kept", "--epochs", "1", "-o", "m"];
        on_device(&scratch, device, &[&["train", "--model", "seq2seq"], &data[..]].concat()).ok();

        let file =
            std::fs::read(std::fs::read_dir(scratch.path("kept")).unwrap().next().unwrap().unwrap().path()).unwrap();
        let body = file[..file.len() - 4].splitn(3, |&byte| byte == b'\n').last().unwrap();
        let halves = zstd::decode_all(body).unwrap();
        let last_word = halves[halves.len() - 2 * WIDTH..].as_chunks().0.iter();
        let state = last_word.map(|&[low, high]| f32::from_le_bytes([0, 0, low, high]));
        for (ours, theirs) in state.zip(expected) {
            assert!((ours - theirs).abs() < 0.01, "{family} on {device}: {ours} against {theirs}");
        }
    }
}

/// `cpu-f32` is the code for a GPU. Unlike the states, this covers the attention that the networks read.
#[cfg(feature = "candle")]
#[test]
fn a_model_gives_nearly_the_same_probabilities_on_every_device() {
    let (scratch, test) = (Scratch::new(), sample("test"));
    tiny_encoder::write(&scratch, "encoder", "roberta");
    train(&scratch, "transformer", &["--encoder", "encoder"]).ok();
    let args = ["resolve", &test, "--model", "m", "--explain", "-o", "out"];
    let [own, candle] = ["cpu", "cpu-f32"].map(|device| on_device(&scratch, device, &args).ok().stdout);
    let numbers = regex::Regex::new(r"\d+\.\d+").unwrap();
    let of = |text| Vec::from_iter(numbers.find_iter(text).map(|number| number.as_str().parse::<f32>().unwrap()));
    let (own, candle) = (of(&own), of(&candle));
    assert!(own.len() > 50 && own.len() == candle.len());
    assert!(own.iter().zip(candle).all(|(own, candle)| (own - candle).abs() < 0.025));
}

#[test]
fn a_device_that_the_build_lacks_is_refused() {
    let (scratch, test) = (Scratch::new(), sample("test"));
    let args = ["resolve", &test, "--model", "transformer"];

    on_device(&scratch, "tpu", &args).fails(2, "not cpu, cpu-f32 or cuda");
    #[cfg(not(feature = "cuda"))]
    on_device(&scratch, "cuda", &args).fails(2, "needs a build with the `cuda` feature");
}

/// The models forget as they read on, in steps that depend on the threads.
#[test]
fn a_long_text_is_linked_across_what_was_forgotten() {
    let scratch = Scratch::new();
    tiny_encoder::write(&scratch, "encoder", "bert");
    train(&scratch, "transformer", &["--encoder", "encoder"]).ok();
    let filler = "The ferry was late. It had lost its rudder. ".repeat(200);
    scratch.write("long.txt", format!("Odile Marsh rowed. She sang. {filler}Odile Marsh slept."));
    let resolve =
        |threads| scratch.run(&["resolve", "long.txt", "--model", "m", "--to", "offsets", "--threads", threads]);
    let response = resolve("1").json();
    let first = response["clusters_strings"][0].as_array().unwrap();
    assert_eq!([&first[0], &first[first.len() - 1]], ["Odile Marsh"; 2]);
    assert_eq!(response, resolve("8").json());
}

#[test]
fn a_model_that_reads_only_words_runs_the_annotator_only_for_the_output() {
    let scratch = Scratch::new();
    scratch.write("glove.txt", glove()).write("d", conll("d", "The ferry was late , and it had lost its rudder ."));
    train(&scratch, "e2e-coref", &["--vectors", "glove.txt"]).ok();
    let resolve =
        |more: &[&str]| scratch.run(&[&["resolve", "d", "--model", "m", "--to", "conllu"], more].concat()).ok();
    let (bare, kept) = (resolve(&[]), resolve(&["--keep-annotation"]));
    assert!(!bare.stderr.contains("tags") && !bare.stdout.contains("NOUN"), "{bare:?}");
    assert!(kept.stderr.contains("tags") && kept.stdout.contains("NOUN"), "{kept:?}");
}

#[test]
fn a_model_knows_its_encoder_by_checksum() {
    let scratch = Scratch::new();
    tiny_encoder::write(&scratch, "encoder", "bert");
    tiny_encoder::write(&scratch, "other", "t5");
    train(&scratch, "transformer", &["--encoder", "encoder"]).ok();
    let (header, weights) =
        (model_header(&scratch.path("m")), std::fs::read(scratch.path("encoder/model.safetensors")));
    assert_eq!(header["encoder_checksum"], format!("{:08x}", crc32fast::hash(&weights.unwrap())));
    assert!(!scratch.path("m.checkpoint").exists());

    let resolve = |more: &[&str]| scratch.run(&[&["resolve", &sample("test"), "--model", "m"], more].concat());
    let response = resolve(&["--threads", "1"]).ok().stdout;
    std::fs::rename(scratch.path("encoder"), scratch.path("moved")).unwrap();
    resolve(&[]).fails(1, "there is no folder");
    assert_eq!(resolve(&["--encoder", "moved", "--threads", "3"]).ok().stdout, response);
    resolve(&["--encoder", "other"]).fails(1, "the model was trained on");
    assert!(resolve(&["--encoder", "moved", "--explain", "-o", "out"]).ok().stdout.contains("sieve_joins"));
}

#[test]
fn a_faulty_encoder_is_refused_with_its_file() {
    let [config, _, weights] = tiny_encoder::files("bert");
    let changed = |old, new| String::from_utf8_lossy(&config).replace(old, new).into_bytes();
    for (file, contents, message) in [
        ("config.json", changed("bert", "gpt2"), "config.json:1: this is no encoder that corefkit can run"),
        ("config.json", changed("\"hidden_size\":24", "\"hidden_size\":32"), "with rows of 32 numbers"),
        ("config.json", changed("heads\":2", "heads\":5"), "do not fit each other"),
        ("tokenizer.json", b"{}".to_vec(), "tokenizer.json: not a tokenizer"),
        ("model.safetensors", weights[..weights.len() / 2].to_vec(), "cannot be read as safetensors"),
    ] {
        let scratch = Scratch::new();
        tiny_encoder::write(&scratch, "encoder", "bert");
        train(scratch.write(&format!("encoder/{file}"), contents), "transformer", &["--encoder", "encoder"])
            .fails(1, message);
    }
}

#[test]
fn any_text_fits_the_encoder() {
    let scratch = Scratch::new();
    tiny_encoder::write(&scratch, "encoder", "roberta");
    let endless = "Ann said that she rows it , and ".repeat(150);
    scratch.write("texts.txt", format!("{endless}\n\n{} [SEP] \u{200b} 🚣 He left his oar.\n.\n", "x".repeat(9000)));
    for model in ["transformer", "seq2seq"] {
        train(&scratch, model, &["--encoder", "encoder"]).ok();
        let args = ["resolve", "texts.txt", "--lines", "documents", "--model", "m", "--to", "offsets"];
        assert!(scratch.run(&args).ok().stdout.lines().count() >= 3);
    }
}

#[test]
fn options_that_a_model_cannot_follow_are_refused() {
    let scratch = Scratch::new();
    scratch.write("glove.txt", glove());
    train(&scratch, "cort", &["--encoder", "x"]).fails(2, "--encoder, which is for these models: seq2seq, transformer");
    train(&scratch, "cort", &["--ensemble", "2"]).fails(2, "--ensemble, which is for these models: e2e-coref");
    train(&scratch, "e2e-coref", &["--features", "all"]).fails(2, "does not take --features");
    train(&scratch, "e2e-coref", &["--vectors", "glove.txt"]).ok();
    scratch
        .run(&["resolve", &sample("test"), "--model", "m", "--mentions", "gold"])
        .fails(2, "does not take --mentions gold");
    scratch.write("t.csv", "document,mention,mine\nd,0,1\n");
    scratch.run(&["resolve", &sample("test"), "--model", "m", "--extra", "t.csv"]).fails(2, "or --extra");
    scratch.run(&["features", &sample("test"), "--for-model", "m", "-o", "t.tsv"]).fails(2, "reads only words");
}

#[test]
fn a_killed_training_resumes_and_ends_in_the_same_ensemble() {
    let (scratch, train) = (Scratch::new(), sample("train"));
    scratch.write("glove.txt", glove());
    let args = ["train", "--model", "e2e-coref", "--train", &train, "--vectors", "glove.txt", "--ensemble", "2"];
    let args = [&args[..], &["--epochs", "8", "-o", "m"]].concat();
    let kill = || {
        let mut running = scratch.command(&args).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(running.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("epoch 1 of 8")));
        running.kill().and_then(|()| running.wait()).unwrap();
    };
    // A checkpoint holds only for the contents of the files that it was made with.
    scratch.write("glove.txt", glove().replace('1', "2"));
    kill();
    scratch.write("glove.txt", glove());
    kill();

    assert!(scratch.run(&args).ok().stderr.contains("resuming after epoch"));
    let resumed = std::fs::read(scratch.path("m")).unwrap();
    assert!(!scratch.run(&args).ok().stderr.contains("resuming"));
    assert!(resumed == std::fs::read(scratch.path("m")).unwrap());
}

#[test]
fn a_model_knows_every_file_of_its_encoder_and_no_path_to_them() {
    let (scratch, private) = (Scratch::new(), Scratch::new());
    tiny_encoder::write(&private, "bert", "bert");
    let folder = private.path("bert").display().to_string();
    let train =
        ["train", "--model", "seq2seq", "--epochs", "1", "--train", &sample("test"), "--encoder", &folder, "-o", "m"];
    scratch.run(&train).ok();
    assert_eq!(model_header(&scratch.path("m"))["encoder"], "./bert");
    let resolve = || scratch.write("a.txt", "Ann rows.").run(&["resolve", "a.txt", "--model", "m"]);
    resolve().ok();

    let [config, tokenizer] = ["config", "tokenizer"].map(|name| private.read(&format!("bert/{name}.json")));
    let with = |setting: &str| config.replacen('{', &format!("{{{setting},"), 1);
    private.write("bert/config.json", with(r#""transformers_version": "9""#));
    private.write("bert/tokenizer.json", format!("{:#}", tokenizer.parse::<serde_json::Value>().unwrap()));
    resolve().ok();
    private.write("bert/tokenizer.json", tokenizer.replace("\"ann\"", "\"annie\""));
    resolve().fails(1, "the tokenizer.json of");
    private
        .write("bert/tokenizer.json", tokenizer)
        .write("bert/config.json", with(r#""relative_attention_max_distance": 9"#));
    resolve().fails(1, "the config.json of");
    for (setting, key) in
        [(r#""is_decoder": true"#, "is_decoder"), (r#""position_embedding_type": "relative_key""#, "position_")]
    {
        private.write("bert/config.json", with(setting));
        scratch.run(&train).fails(1, key);
    }
}
