//! Where the deep models get their word vectors.
#![cfg(feature = "neural")]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::json;

use crate::models::{TRAIN, glove, word_vectors};
use crate::support::{Run, Scratch, project};

/// Trains for one epoch, offline unless a hub is given.
fn train(scratch: &Scratch, vectors: &[&str], hub: Option<&str>) -> Run {
    let args = ["train", "--model", "deep-pairs", "--train", &project(TRAIN), "--epochs", "1", "-o", "model"];
    let mut command = scratch.command(&[&args[..], vectors].concat());
    command.env("COREFKIT_CACHE", scratch.path("cache")).env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1");
    command.env("HF_HUB_OFFLINE", if hub.is_some() { "0" } else { "1" }).envs(hub.map(|url| ("HF_ENDPOINT", url)));
    command.output().unwrap().into()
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
        train(scratch.write("vectors", contents), &["--vectors", "vectors"], None).ok();
        std::fs::read(scratch.path("model")).unwrap()
    };
    let (text, count) = (glove(), word_vectors().len());
    let expected = model(text.as_bytes());
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (form, contents) in [
        ("word2vec text", format!("{count} 8\n{}", text.replace('\n', " \n")).into_bytes()),
        ("word2vec binary", word2vec_binary()),
        ("saved on Windows", format!("\u{feff}\r\n{}\r\n", text.replace('\n', "\r\n").replace(' ', "\t")).into_bytes()),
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
        (b"", "holds no word vectors"),
        (b"2 0\n", "vectors:1: vectors cannot have 0 dimensions"),
        (b"3 2\nthe 1 2\nshe 2 1\n", "holds 2 vectors, but its first line promises 3"),
        (b"zzz 1 2\n", "none of the training data's words"),
        (&binary[..binary.len() - 9], "is cut short"),
    ] {
        train(scratch.write("vectors", contents), &["--vectors", "vectors"], None).fails(1, message);
    }
    train(&scratch, &["--vectors", "hf:no-owner"], None).fails(2, "hf:OWNER/NAME");
    train(&scratch, &[], None).fails(1, "HF_HUB_OFFLINE is set");
    assert!(!scratch.path("model").exists());
}

/// The tokenizer and the weights of a model that has only an embedding table.
fn transformer() -> [Vec<u8>; 2] {
    let mut vectors = word_vectors();
    vectors.push(("[UNK]".into(), [0.0; 8]));
    let vocabulary: serde_json::Map<_, _> =
        vectors.iter().zip(0..).map(|((word, _), id)| (word.clone(), json!(id))).collect();
    let tokenizer = json!({
        "version": "1.0",
        "normalizer": {"type": "Lowercase"},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                  "max_input_chars_per_word": 100, "vocab": vocabulary},
    });
    let data: Vec<u8> = vectors.iter().flat_map(|(_, vector)| vector.map(f32::to_le_bytes)).flatten().collect();
    let table = json!({"dtype": "F32", "shape": [vectors.len(), 8], "data_offsets": [0, data.len()]});
    let header = json!({"embeddings.word_embeddings.weight": table}).to_string();
    [tokenizer.to_string().into_bytes(), [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat()]
}

/// Answers one request with each body, which it says is longer by the given number of bytes. Returns its address.
fn serve(answers: Vec<(&'static str, Vec<u8>, usize)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for (file, body, missing) in answers {
            let (mut stream, _) = listener.accept().unwrap();
            let request: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
            let found =
                request[0].starts_with(&format!("GET /sentence-transformers/all-MiniLM-L6-v2/resolve/main/{file} "));
            let (status, length) = (if found { "200 OK" } else { "404 Not Found" }, body.len() + missing);
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n").unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    address
}

#[test]
fn the_default_vectors_are_downloaded_once_and_a_broken_download_is_not_kept() {
    let scratch = Scratch::new();
    let [tokenizer, weights] = transformer();
    let hub = serve(vec![
        ("tokenizer.json", tokenizer, 0),
        ("model.safetensors", weights[..100].to_vec(), weights.len() - 100),
        ("model.safetensors", weights, 0),
    ]);
    train(&scratch, &[], Some(&hub)).fails(1, "cannot download");
    train(&scratch, &[], Some(&hub)).ok();
    assert!(train(&scratch, &[], None).ok().stderr.contains("covering 100.0% of the training words"));
    train(&scratch, &["--vectors", "cache/sentence-transformers/all-MiniLM-L6-v2"], None).ok();

    // The model holds all that it needs.
    std::fs::remove_dir_all(scratch.path("cache")).unwrap();
    scratch.run(&["resolve", &project(TRAIN), "--model", "model", "-o", "resolved.conllu"]).ok();
}
