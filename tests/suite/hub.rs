//! Downloads, from a server of the test's own.
#![cfg(feature = "neural")]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;
use std::sync::mpsc;

use crate::support::{Run, Scratch, sample};
use crate::tiny_encoder::{self, FILES};

const VECTORS: &str = "sentence-transformers/all-MiniLM-L6-v2";
const VECTORS_IN_CACHE: &str = "hub/models--sentence-transformers--all-MiniLM-L6-v2";
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const PAGE: &[u8] = b"<!doctype html><title>Please log in</title>";

/// How the server spoils one answer.
#[derive(Clone, Copy)]
enum Fault {
    /// With a message in JSON, as the hub gives.
    Status(u16),
    /// Half of the file, and then the end of the connection.
    Break,
    /// All but the last bytes, as if that were the file.
    Cut,
    /// A web page, with the file's headers.
    Page,
    /// A web page, and nothing else.
    Portal,
}

/// Serves a tiny encoder under any name. Each fault spoils the next request that has its method and file.
/// Returns the address, and the requests as they come.
fn serve(family: &str, faults: &[(&'static str, &'static str, Fault)]) -> (String, mpsc::Receiver<String>) {
    let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (files, mut faults) = (tiny_encoder::files(family), faults.to_vec());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let request = lines.collect::<Vec<_>>().join("\n");
            let Some(file) = FILES.iter().position(|name| request.contains(&format!("/{name} "))) else {
                continue;
            };
            let spoils =
                faults.iter().position(|&(method, name, _)| request.starts_with(method) && name == FILES[file]);
            let whole = &files[file][..];
            let mut headers = format!("ETag: \"{:08x}\"\r\nX-Repo-Commit: {COMMIT}\r\n", crc32fast::hash(whole));
            let (status, body, length) = match spoils.map(|place| faults.remove(place).2) {
                None => (200, whole, whole.len()),
                Some(Fault::Status(status)) => (status, &br#"{"error":"no"}"#[..], 14),
                Some(Fault::Break) => (200, &whole[..whole.len() / 2], whole.len()),
                Some(Fault::Cut) => (200, &whole[..whole.len() - 4], whole.len() - 4),
                Some(Fault::Page) => (200, PAGE, PAGE.len()),
                Some(Fault::Portal) => {
                    headers.clear();
                    (200, PAGE, PAGE.len())
                }
            };
            let body = if request.starts_with("HEAD") { &[] } else { body };
            let _ = sender.send(request);
            let head = format!("HTTP/1.1 {status} -\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n");
            let _ = stream.write_all(&[head.as_bytes(), body].concat());
        }
    });
    (address, requests)
}

/// Offline, unless a hub is given.
fn command(scratch: &Scratch, args: &[&str], hub: Option<&str>) -> Command {
    let mut command = scratch.command(args);
    command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1").env("HF_TOKEN", "sesame");
    command.envs(hub.into_iter().flat_map(|url| [("HF_ENDPOINT", url), ("HF_HUB_OFFLINE", "0")]));
    command
}

fn training(scratch: &Scratch, model: &[&str], hub: Option<&str>) -> Command {
    let args = ["train", "--train", &sample("train"), "--epochs", "1", "-o", "m", "--model"];
    command(scratch, &[&args[..], model].concat(), hub)
}

fn run(command: &mut Command) -> Run {
    command.output().unwrap().into()
}

fn fetch_vectors(scratch: &Scratch, hub: Option<&str>) -> Run {
    run(&mut training(scratch, &["deep-pairs"], hub))
}

/// What Hugging Face's cache has under the name of one of the vectors' files.
fn cached(scratch: &Scratch, file: &str) -> Option<Vec<u8>> {
    std::fs::read(scratch.path(&format!(".hub/{VECTORS_IN_CACHE}/snapshots/{COMMIT}/{file}"))).ok()
}

#[test]
fn vectors_are_downloaded_once_into_the_shared_cache_and_a_broken_download_is_tried_again() {
    let (scratch, [_, tokenizer, weights]) = (Scratch::new(), tiny_encoder::files("bert"));
    let faults = [
        ("HEAD", FILES[1], Fault::Status(503)),
        ("GET", FILES[1], Fault::Status(403)),
        ("GET", FILES[2], Fault::Break),
    ];
    let (hub, requests) = serve("bert", &faults);
    let told = fetch_vectors(&scratch, Some(&hub)).ok().stderr;
    let size = format!("{:.2} kB", weights.len() as f64 / 1000.0);
    assert!(told.contains(&format!("downloading model.safetensors of {VECTORS} ({size})")), "{told}");
    let last = requests.try_iter().last().unwrap();
    assert!(last.starts_with(&format!("GET /{VECTORS}/resolve/main/model.safetensors ")), "{last}");
    assert!(last.contains("Bearer sesame"), "{last}");
    assert!([cached(&scratch, FILES[1]), cached(&scratch, FILES[2])] == [Some(tokenizer), Some(weights)]);

    fetch_vectors(&scratch, Some(&hub)).ok();
    assert_eq!(requests.try_iter().count(), 0);
    assert!(fetch_vectors(&scratch, None).ok().stderr.contains("covering 100.0% of the training words"));

    // The model holds all that it needs.
    std::fs::remove_dir_all(scratch.path(".hub")).unwrap();
    scratch.run(&["resolve", &sample("test"), "--model", "m"]).ok();
}

#[test]
fn a_failed_download_names_its_cause_and_leaves_nothing_that_passes_for_weights() {
    for (method, fault, message) in [
        ("HEAD", Fault::Portal, "may be a page from a proxy"),
        ("GET", Fault::Page, "may be a page from a proxy"),
        ("GET", Fault::Break, "cannot download model.safetensors"),
        ("HEAD", Fault::Status(404), "the hub has no such file"),
        ("HEAD", Fault::Status(401), "it needs HF_TOKEN"),
    ] {
        let (scratch, (hub, _)) = (Scratch::new(), serve("bert", &[(method, FILES[2], fault); 3]));
        fetch_vectors(&scratch, Some(&hub)).fails(1, message).fails(1, "--vectors takes a GloVe");
        assert!(cached(&scratch, FILES[2]).is_none());
        fetch_vectors(&scratch, Some(&serve("bert", &[]).0)).ok();
    }
    fetch_vectors(&Scratch::new(), Some("127.0.0.1")).fails(1, "HF_ENDPOINT is no address");
}

#[test]
fn downloads_stay_in_corefkits_folder_if_only_that_was_chosen() {
    let (scratch, (hub, _)) = (Scratch::new(), serve("bert", &[]));
    for hub in [Some(&*hub), None] {
        run(training(&scratch, &["deep-pairs"], hub).env_remove("HF_HOME").env("XDG_CACHE_HOME", scratch.path("xdg")))
            .ok();
    }
    assert!(scratch.path(&format!(".cache/{VECTORS_IN_CACHE}")).is_dir() && !scratch.path("xdg").exists());
}

#[test]
fn an_encoder_is_fetched_for_training_and_for_resolving_unless_hugging_face_has_cached_it() {
    let (scratch, (hub, _)) = (Scratch::new(), serve("roberta", &[]));
    run(&mut training(&scratch, &["transformer", "--encoder", "someone/tiny"], Some(&hub))).ok();
    let resolve = |hub| run(&mut command(&scratch, &["resolve", &sample("test"), "--model", "m"], hub));
    let forget = || std::fs::remove_dir_all(scratch.path(".hub")).unwrap();
    forget();
    resolve(None).fails(1, "HF_HUB_OFFLINE is set; --encoder takes a folder");
    let response = resolve(Some(&hub)).ok().stdout;

    forget();
    scratch.write(".hub/hub/models--someone--tiny/refs/main", COMMIT);
    for (name, contents) in FILES.iter().zip(tiny_encoder::files("roberta")) {
        scratch.write(&format!(".hub/hub/models--someone--tiny/snapshots/{COMMIT}/{name}"), contents);
    }
    assert_eq!(resolve(None).ok().stdout, response);
}

#[test]
fn the_embedded_transformer_asks_for_roberta() {
    let args = ["resolve", &sample("test"), "--model", "transformer"];
    Scratch::new().run(&args).fails(1, "config.json of FacebookAI/roberta-base: HF_HUB_OFFLINE");
}

#[test]
fn a_file_that_the_hub_itself_has_cut_is_not_kept() {
    let scratch = Scratch::new();
    let (hub, _) = serve("bert", &[("HEAD", FILES[2], Fault::Cut), ("GET", FILES[2], Fault::Cut)]);
    let model = ["seq2seq", "--encoder", "me/tiny"];
    assert!(run(&mut training(&scratch, &model, Some(&hub))).ok().stderr.contains("not that whole file"));
    run(&mut training(&scratch, &model, None)).ok();
}

#[test]
fn the_built_in_encoder_is_asked_for_by_its_commit() {
    let (scratch, (hub, requests)) = (Scratch::new(), serve("roberta", &[]));
    scratch.write("a.txt", "Ann rows.");
    run(&mut command(&scratch, &["resolve", "a.txt", "--model", "transformer"], Some(&hub))).fails(1, "checksum");
    assert!(requests.recv().unwrap().contains("/FacebookAI/roberta-base/resolve/e2da8e2f"));
}

#[test]
fn the_variables_mean_what_they_do_in_python_and_no_password_is_shown() {
    let (scratch, (hub, _)) = (Scratch::new(), serve("bert", &[]));
    let train = |hub: &str| training(&scratch, &["seq2seq", "--encoder", "me/tiny"], Some(hub));
    let mut offline = train(&hub.replace("://", "://me:secret@"));
    offline.env_remove("HF_HUB_OFFLINE").env("TRANSFORMERS_OFFLINE", "1");
    let said = run(&mut offline).fails(1, "TRANSFORMERS_OFFLINE is set").stderr;
    assert!(said.contains(&hub) && !said.contains("secret"), "{said}");

    let mut at_home = train(&hub);
    at_home.env("HOME", scratch.path("home")).env("HF_HOME", "~/$KIND").env("KIND", "models");
    run(&mut at_home).ok();
    assert!(scratch.path("home/models/hub/models--me--tiny").is_dir());
}
