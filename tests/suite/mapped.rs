//! A large file is mapped, and gives what a stream gives.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use crate::support::{Scratch, sample};

/// Several windows of documents, of which only the first declares the fields of its brackets.
fn large() -> String {
    let document = |number: usize| {
        let words = "1\tZoë\t_\t_\t_\t_\t_\t_\t_\tEntity=(1-person-new)\n2\therself\t_\t_\t_\t_\t_\t_\t_\tEntity=(1-person-old)\n\n";
        format!("# newdoc id = d{number}\n{}", words.repeat(40 + number % 7))
    };
    "# global.Entity = GRP-etype-infstat\n".to_owned() + &String::from_iter((0..1500).map(document))
}

#[test]
fn a_map_and_a_stream_give_the_same() {
    let scratch = Scratch::new();
    scratch.write("large.conllu", large()).write("large.conllu.zst", zstd::encode_all(large().as_bytes(), 1).unwrap());
    let native = |name| scratch.run(&["convert", name, "--to", "json"]).ok().stdout;
    let mapped = native("large.conllu");
    assert!(mapped.lines().last().unwrap().contains("infstat"));
    assert!(mapped == native("large.conllu.zst"));

    let line = large().lines().count() + 1;
    scratch.write("broken.conllu", large() + "1\tshort\n");
    scratch.run(&["stats", "broken.conllu"]).fails(1, &format!("broken.conllu:{line}: "));
}

#[test]
fn a_file_that_is_cut_short_is_an_error_and_spares_the_output() {
    let scratch = Scratch::new();
    let copy = scratch.run(&["convert", &sample("train"), "--to", "conllu"]).ok().stdout;
    scratch.write("large.conllu", copy.repeat(30_000_000 / copy.len())).write("out.conllu", "earlier");
    let mut command =
        scratch.command(&["resolve", "large.conllu", "--model", "sieve", "--explain", "-o", "out.conllu"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The run has begun, and cannot end before its explanations are read.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
    File::create(scratch.path("large.conllu")).unwrap();

    let run = child.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&run.stderr);
    assert_eq!(run.status.code(), Some(1), "{message}");
    assert!(message.contains("large.conllu: the file was cut short"), "{message}");
    assert_eq!(scratch.read("out.conllu"), "earlier");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 2);
}
