//! What every command promises about its files: whole outputs, compression, pipes and interrupts.

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::{Run, Scratch};

/// Enough for a memory map, and for several blocks of a stream.
const MANY: usize = 4_000;

fn corpus(documents: usize) -> String {
    let rows = "x 0 0 Ørjan NNP (1)\nx 0 1 hid VBD -\nx 0 2 his PRP$ (1)|(2\nx 0 3 oar NN 2)\n\n".repeat(4);
    (0..documents).map(|number| format!("#begin document (nw/{number})\n{rows}#end document\n")).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn names_in(scratch: &Scratch) -> Vec<String> {
    let entries = std::fs::read_dir(scratch.path(".")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn piped(scratch: &Scratch, args: &[&str]) -> Child {
    scratch.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn a_map_a_pipe_and_compressed_files_read_alike() {
    let (scratch, text) = (Scratch::new(), corpus(MANY));
    let (first, second) = text.as_bytes().split_at(text.len() / 3);
    scratch.write("a.conll", &text).write("a.conll.gz", [gzip(first), gzip(second)].concat());
    scratch.write("a.zst", zstd::encode_all(text.as_bytes(), 1).unwrap());
    let expected = scratch.run(&["stats", "a.conll", "--json"]).json();
    assert_eq!(expected["total"]["mentions"], MANY * 12);
    for name in ["a.conll.gz", "a.zst"] {
        assert_eq!(scratch.run(&["stats", name, "--json"]).json(), expected);
    }
    let mut child = piped(&scratch, &["stats", "-", "--json"]);
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    assert_eq!(Run::from(child.wait_with_output().unwrap()).json(), expected);
}

#[test]
fn an_empty_file_among_others_is_named() {
    let scratch = Scratch::new();
    scratch.write("a.conll", corpus(1)).write("b.conll", "");
    assert!(scratch.run(&["stats", "."]).ok().stderr.contains("b.conll: the file is empty"));
    scratch.run(&["stats", "b.conll"]).fails(1, "no documents");
}

#[test]
fn a_truncated_archive_is_an_error() {
    let scratch = Scratch::new();
    let text = corpus(50);
    for (name, whole) in [("a.gz", gzip(text.as_bytes())), ("a.zst", zstd::encode_all(text.as_bytes(), 1).unwrap())] {
        for missing in [3, whole.len() / 2] {
            scratch.write(name, &whole[..whole.len() - missing]);
            scratch.run(&["stats", name, "--lenient"]).fails(1, &format!("{name}: the compressed file is truncated"));
        }
    }
}

#[test]
fn the_first_fault_is_named_by_its_line_and_leaves_the_earlier_output() {
    let (scratch, text) = (Scratch::new(), corpus(MANY));
    let broken = "#begin document (bad)\nx 0 0 oar NN 7)\n#end document\n";
    scratch.write("a.conll", [&text, broken, broken].concat()).write("out.csv", "earlier");
    let place = format!("a.conll:{}: ", text.lines().count() + 2);
    for threads in ["1", "4"] {
        let args = ["features", "a.conll", "--features", "exact_match", "--annotate", "never", "-o", "out.csv"];
        scratch.run(&[&args[..], &["--threads", threads]].concat()).fails(1, &place);
    }
    assert_eq!(scratch.read("out.csv"), "earlier");
    assert_eq!(names_in(&scratch), ["a.conll", "out.csv"]);
}

#[test]
fn an_output_may_be_the_input() {
    let scratch = Scratch::new();
    scratch.write("a.conll.gz", gzip(corpus(MANY).as_bytes())).write("b.conll", corpus(MANY));
    for name in ["a.conll.gz", "b.conll"] {
        scratch.run(&["convert", name, "--to", "conll2012", "--singletons", "drop", "-o", name]).ok();
        assert_eq!(scratch.run(&["stats", name, "--json"]).json()["total"]["mentions"], MANY * 12);
    }
    assert!(std::fs::read(scratch.path("a.conll.gz")).unwrap().starts_with(b"\x1F\x8B"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    scratch.write("a.conll", corpus(MANY / 4));
    for command in [&["features", "--annotate", "never"][..], &["convert", "--to", "jsonlines", "-o", "-"]] {
        let mut child = piped(&scratch, &[command, &["a.conll"]].concat());
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let run = Run::from(child.wait_with_output().unwrap()).ok();
        assert!(!run.stderr.to_lowercase().contains("pipe"), "{}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_output() {
    use std::os::unix::process::CommandExt;

    let scratch = Scratch::new();
    scratch.write("a.conll", corpus(200));
    for name in ["t.parquet", "t.arrow", "t.csv", "t.tsv.gz"] {
        scratch.write(name, "earlier");
        let mut command = scratch.command(&["features", "a.conll", "--annotate", "never", "-o", name]);
        // SAFETY: both calls are safe between fork and exec. Writes past the limit then fail as on a full disk.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
                libc::setrlimit(libc::RLIMIT_FSIZE, &libc::rlimit { rlim_cur: 4096, rlim_max: 4096 });
                Ok(())
            });
        }
        Run::from(command.output().unwrap()).fails(1, &format!("{name}: "));
        assert_eq!(scratch.read(name), "earlier");
    }
    assert_eq!(names_in(&scratch).len(), 5);
}

#[cfg(unix)]
#[test]
fn an_interrupt_or_a_kill_leaves_the_earlier_output() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        let scratch = Scratch::new();
        scratch.write("t.csv", "earlier");
        let mut child = piped(&scratch, &["features", "-", "--annotate", "never", "-o", "t.csv"]);
        // The input stays open, so the run cannot finish.
        let input = child.stdin.take();
        while names_in(&scratch).len() < 2 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(5));
        }
        // SAFETY: the process is this test's child, which has not been waited for.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
        assert!(!child.wait().unwrap().success());
        drop(input);
        assert_eq!(scratch.read("t.csv"), "earlier");
        assert!(signal == libc::SIGKILL || names_in(&scratch) == ["t.csv"]);
    }
}

#[test]
fn completions_and_manual_pages_cover_the_commands() {
    let scratch = Scratch::new();
    assert!(scratch.run(&["completions", "bash"]).ok().stdout.contains("--partition-by"));
    assert!(scratch.run(&["man"]).ok().stdout.contains(".TH corefkit 1"));
    scratch.run(&["man", "-o", "man1"]).ok();
    assert!(scratch.read("man1/corefkit-overlap.1").contains("\\-\\-train"));
}
