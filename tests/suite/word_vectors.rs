//! Where the deep models get their word vectors.
#![cfg(feature = "neural")]

use serde_json::json;

use crate::models::{TRAIN, glove, word_vectors};
use crate::support::{Run, Scratch, project};
use crate::tiny_encoder::safetensors;

fn train(scratch: &Scratch, vectors: &[&str]) -> Run {
    let args = ["train", "--model", "deep-pairs", "--train", &project(TRAIN), "--epochs", "1", "-o", "model"];
    scratch.run(&[&args[..], vectors].concat())
}

fn word2vec_binary() -> Vec<u8> {
    let vectors = word_vectors();
    let mut bytes = format!("{} 8\n", vectors.len()).into_bytes();
    for (word, vector) in vectors {
        bytes.extend([word.as_bytes(), b" ", vector.map(f32::to_le_bytes).as_flattened(), b"\n"].concat());
    }
    bytes
}

#[test]
fn every_form_of_one_table_gives_the_same_model() {
    let scratch = Scratch::new();
    let model = |contents: &[u8]| {
        train(scratch.write("vectors", contents), &["--vectors", "vectors"]).ok();
        std::fs::read(scratch.path("model")).unwrap()
    };
    let (text, count) = (glove(), word_vectors().len());
    let expected = model(text.as_bytes());
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (form, contents) in [
        ("word2vec text", format!("{count} 8\n{}", text.replace('\n', " \n")).into_bytes()),
        ("word2vec binary", word2vec_binary()),
        ("saved on Windows", format!("\u{feff}\r\n{}\r\n", text.replace('\n', "\r\n").replace(' ', "\t")).into_bytes()),
        ("saved on classic Mac OS", format!("{count} 8\n{text}").replace('\n', "\r").into_bytes()),
        ("UTF-16", utf16),
        ("compressed", zstd::encode_all(text.as_bytes(), 1).unwrap()),
    ] {
        assert!(model(&contents) == expected, "{form}");
    }
}

#[test]
fn faulty_vectors_are_refused_with_their_place() {
    let scratch = Scratch::new();
    let binary = word2vec_binary();
    for (contents, message) in [
        (&b"the 1 2\nshe 1\n"[..], "vectors:2: expected a word and 2 numbers"),
        (b"the 1 2\nshe 1 2 3\n", "vectors:2: expected a word and 2 numbers"),
        (b"the 1 2\nshe 1 nan\n", "vectors:2: `nan` is not a number"),
        (b"PK\x03\x04\x14\0", "this is a zip archive"),
        (b"", "holds no word vectors"),
        (b"2 0\n", "vectors:1: vectors cannot have 0 dimensions"),
        (b"3 2\nthe 1 2\nshe 2 1\n", "holds 2 vectors, but its first line promises 3"),
        (b"zzz 1 2\n", "none of the training data's words"),
        (&binary[..binary.len() - 9], "is cut short"),
    ] {
        train(scratch.write("vectors", contents), &["--vectors", "vectors"]).fails(1, message);
    }
    train(&scratch, &["--vectors", "hf:no-owner"]).fails(2, "hf:OWNER/NAME");
    train(&scratch, &[]).fails(1, "HF_HUB_OFFLINE is set");
    assert!(!scratch.path("model").exists());
}

#[test]
fn a_byte_level_tokenizer_gets_words_with_their_leading_space() {
    let scratch = Scratch::new();
    let spaced = json!({"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true});
    let model = json!({"type": "BPE", "vocab": {"Ġthe": 0, "Ġshe": 1}, "merges": [], "ignore_merges": true});
    scratch.write("hub/tokenizer.json", json!({"version": "1.0", "pre_tokenizer": spaced, "model": model}).to_string());
    scratch.write("hub/model.safetensors", safetensors(&[("wte.weight".into(), vec![2, 8])]));
    assert!(!train(&scratch, &["--vectors", "hub"]).ok().stderr.contains("covering 0.0%"));
}
