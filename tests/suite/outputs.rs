//! No output destroys anything: descriptors, inputs, modes, closed pipes and interrupts.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::marked::conll;
use crate::support::{Run, Scratch};

const STORY: &str = "[1 Ann ] fed [2 [1 her ] cat ] . [2 It ] thanked [1 her ] .";

fn corpus(documents: usize) -> String {
    (0..documents).map(|number| conll(&format!("g{number}/d"), STORY)).collect()
}

fn run(scratch: &Scratch, line: &str) -> Run {
    scratch.run(&Vec::from_iter(line.split(' ')))
}

fn command(scratch: &Scratch, line: &str) -> Command {
    scratch.command(&Vec::from_iter(line.split(' ')))
}

/// Every file and folder under the scratch folder, hidden ones too.
fn entries(scratch: &Scratch) -> usize {
    walkdir::WalkDir::new(scratch.path("")).min_depth(1).into_iter().count()
}

/// Runs a command whose standard output nobody reads.
fn unread(scratch: &Scratch, line: &str) -> Run {
    let (_, writer) = std::io::pipe().unwrap();
    command(scratch, line).stdout(writer).output().unwrap().into()
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_is_written_in_place() {
    let scratch = Scratch::new();
    scratch.write("a.conll", corpus(1));
    symlink("/proc/self/fd/1", scratch.path("link")).unwrap();
    let converted = run(&scratch, "convert a.conll --to jsonlines").ok().stdout;
    for appends in [true, false] {
        scratch.write("log", "");
        let mut log = File::options().write(true).append(appends).open(scratch.path("log")).unwrap();
        log.write_all(b"before\n").unwrap();
        let mut convert = command(&scratch, "convert a.conll --to jsonlines -o link");
        Run::from(convert.stdout(log.try_clone().unwrap()).output().unwrap()).ok();
        log.write_all(b"after\n").unwrap();
        assert_eq!(scratch.read("log"), format!("before\n{converted}after\n"));
    }
}

#[test]
fn a_named_pipe_and_a_link_stay_what_they_are() {
    let scratch = Scratch::new();
    scratch.write("a.conll", corpus(1));
    let pipe = scratch.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    run(&scratch, "convert a.conll --to jsonlines -o pipe").ok();
    assert!(fs::metadata(scratch.path("pipe")).unwrap().file_type().is_fifo());

    symlink("new/target", scratch.path("dangling")).unwrap();
    run(&scratch, "convert a.conll --to jsonlines -o dangling").ok();
    assert!(scratch.path("dangling").is_symlink());
    assert_eq!(scratch.read("new/target"), reader.join().unwrap());
}

#[test]
fn only_a_corpus_replaces_an_input_and_only_a_corpus() {
    let scratch = Scratch::new();
    let files = [
        ("in/a.conll", corpus(2)),
        ("texts/a.txt", "Ann fed her cat.".into()),
        ("tables/t.csv", "x,y\na,true\nb,false\n".into()),
        ("words.tsv", "ann\tfemale\n".into()),
    ];
    files.iter().for_each(|(name, text)| _ = scratch.write(name, text));
    run(&scratch, "convert in --to brat -o brat/").ok();
    run(&scratch, "convert in --to mmax -o mmax/").ok();
    let words = fs::read_dir(scratch.path("mmax/Basedata")).unwrap().map(|entry| entry.unwrap().path());
    let words = words.filter(|path| path.extension().unwrap() == "xml").min().unwrap();
    scratch.run(&["lexicon", "mmax", "-o", words.to_str().unwrap()]).fails(2, "part of the input");
    symlink("in/a.conll", scratch.path("alias")).unwrap();
    for line in [
        "train --model cort --train in/a.conll -o in/a.conll",
        "train --model cort --train in -o in/a.conll",
        "report --test in/a.conll -o alias",
        "report --train in/../in --test in -o ./in/a.conll",
        "mine tables/t.csv --label y -o tables/t.csv",
        "mine tables --label y --min-count 1 -o tables/t.csv",
        "lexicon in -o in/a.conll",
        "resolve texts/a.txt --model sieve -o texts/a.txt --to conllu",
        "resolve in --model sieve --explain=in/a.conll",
        "convert in --to text -o in/a.conll",
        "resolve texts --model sieve --to text --replace pronouns -o texts/",
        "convert brat --to text --replace pronouns -o brat/",
        "show texts/a.txt -o texts/a.txt",
        "resolve tables/t.csv --text-column x --to offsets -o tables/t.csv",
        "mentions in --lexicon words.tsv -o words.tsv",
    ] {
        run(&scratch, line).fails(2, "part of the input");
    }
    let mut piped = command(&scratch, "lexicon - -o in/a.conll");
    Run::from(piped.stdin(File::open(scratch.path("in/a.conll")).unwrap()).output().unwrap()).fails(2, "the input");
    files.iter().for_each(|(name, text)| assert_eq!(&scratch.read(name), text));
    run(&scratch, "resolve in --model sieve --explain=./out -o out").fails(2, "the same output");

    // An earlier result among the inputs is none of them.
    for line in ["mentions in -o in/mentions.csv", "resolve in --model sieve -o sieve", "convert in --to json -o alias"]
    {
        run(&scratch, line).ok();
        run(&scratch, line).ok();
    }
}

#[test]
fn a_replaced_file_keeps_its_mode_and_a_read_only_one_stays() {
    let scratch = Scratch::new();
    scratch.write("a.conll", conll("a", STORY) + &conll("b", STORY));
    let set_mode = |name, mode| fs::set_permissions(scratch.path(name), Permissions::from_mode(mode)).unwrap();
    for (output, file) in [("one.jsonl", "one.jsonl"), ("each/", "each/b.jsonl")] {
        let line = format!("convert a.conll --to jsonlines -o {output}");
        scratch.write(file, "earlier").write("each/a.jsonl", "earlier");
        set_mode(file, 0o400);
        run(&scratch, &line).fails(1, &format!("{file}: the file is read-only"));
        assert_eq!([scratch.read(file), scratch.read("each/a.jsonl")], ["earlier"; 2]);
        set_mode(file, 0o600);
        run(&scratch, &line).ok();
        assert!(scratch.read(file).contains("Ann"));
        assert_eq!(fs::metadata(scratch.path(file)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_closed_pipe_changes_neither_a_file_nor_a_verdict() {
    let scratch = Scratch::new();
    // Long names make more output than a buffer holds.
    scratch
        .write("a.conll", corpus(30).replace("/d)", &format!("/{})", "d".repeat(2000))))
        .write("bad.conll", corpus(3).replace("(2)", "2)"));
    let resolve = "resolve a.conll --model sieve --mentions gold --annotate never";
    run(&scratch, &format!("{resolve} --explain=links.tsv -o whole")).ok();
    assert!(scratch.read("links.tsv").len() > 1 << 16);
    scratch.write("out", "earlier").write("out.tsv", "earlier");
    unread(&scratch, &format!("{resolve} --explain -o out")).ok();
    unread(&scratch, &format!("{resolve} --explain=out.tsv")).ok();
    assert!(scratch.read("out") == scratch.read("whole") && scratch.read("out.tsv") == scratch.read("links.tsv"));
    unread(&scratch, "validate bad.conll").fails(1, "faults: 3");
    unread(&scratch, "validate bad.conll --json").fails(1, "faults: 3");
    unread(&scratch, "validate a.conll --json").ok();
}

#[test]
fn an_interrupted_folder_leaves_nothing() {
    let scratch = Scratch::new();
    let mut child = command(&scratch, "convert - --to mmax -o deep/out/").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // Documents keep coming, so the signal arrives while files are being written.
    let feeder = std::thread::spawn(move || {
        (0..).take_while(|number| input.write_all(conll(&format!("d{number}"), STORY).as_bytes()).is_ok()).count()
    });
    while entries(&scratch) < 1000 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    // SAFETY: the process is this test's child, which has not been waited for.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGINT) };
    assert_eq!(child.wait().unwrap().code(), Some(130));
    feeder.join().unwrap();
    assert_eq!(entries(&scratch), 0);
}

#[test]
fn partitions_may_outnumber_open_files() {
    let scratch = Scratch::new();
    scratch.write("a.conll", corpus(100));
    let mut features = command(&scratch, "features a.conll --annotate never --partition-by genre -o pairs");
    // SAFETY: the call is safe between fork and exec.
    unsafe {
        features.pre_exec(|| {
            libc::setrlimit(libc::RLIMIT_NOFILE, &libc::rlimit { rlim_cur: 48, rlim_max: 48 });
            Ok(())
        });
    }
    Run::from(features.output().unwrap()).ok();
    assert_eq!(entries(&scratch), 2 + 2 * 100);
    let mined = run(&scratch, "mine pairs --label coreferent --columns exact_match --json").json();
    assert_eq!(mined["groups"][0]["rows"], 100 * 10);

    scratch.write("a.conll", corpus(100) + "#begin document (bad)\nx 0 0 oar 7)\n#end document\n");
    run(&scratch, "features a.conll --annotate never --partition-by genre -o failed").fails(1, "a.conll:");
    assert_eq!(entries(&scratch), 2 + 2 * 100);
}

/// Two documents of two genres, each with a chain and a singleton.
fn two_genres() -> String {
    let document = |key| {
        let words = [["Ann", "lost", "her", "keys", "."]];
        format!(
            "{}\n",
            serde_json::json!({"doc_key": key, "sentences": words, "clusters": [[[0, 0], [2, 2]], [[3, 3]]]})
        )
    };
    ["nw/a", "bc/b"].map(document).concat()
}

#[test]
fn an_input_is_replaced_only_if_nothing_in_it_is_lost() {
    let scratch = Scratch::new();
    run(scratch.write("c.jsonl", two_genres()), "annotate c.jsonl -o c.conllu").ok();
    let before = [scratch.read("c.jsonl"), scratch.read("c.conllu")];
    for (line, lost) in [
        ("resolve c.conllu -o c.conllu", "the chains of `nw/a`"),
        ("convert c.jsonl --genre nw -o c.jsonl", "the document `bc/b`"),
        ("convert c.jsonl --singletons drop -o c.jsonl", "the chains"),
        ("convert c.conllu --to jsonlines -o c.conllu", "what the format cannot hold"),
    ] {
        run(&scratch, line).fails(2, &format!("would lose {lost}"));
    }
    assert_eq!([scratch.read("c.jsonl"), scratch.read("c.conllu")], before);

    run(&scratch, "convert c.jsonl -o c.jsonl").ok();
    run(scratch.write("a.txt", "Ann lost her keys."), "annotate a.txt -o a.conllu").ok();
    run(&scratch, "resolve a.conllu -o a.conllu").ok();
    assert!(scratch.read("a.conllu").contains("Entity=("));
    run(&scratch, "annotate a.txt -o a.jsonl").fails(2, "no place for what `annotate` adds");
}

#[test]
fn the_library_spares_the_file_that_a_stream_of_documents_came_from() {
    use corefkit::corpus::Corpus;
    let scratch = Scratch::new();
    let path = scratch.write("c.jsonl", two_genres()).path("c.jsonl");
    let mut documents = Corpus::open(&[&path], &Default::default()).unwrap().collect().unwrap();
    documents.pop();
    let corpus = Corpus::from_documents(documents, &Default::default()).unwrap();
    assert!(corefkit::convert::write(&corpus, &path, &Default::default()).unwrap_err().to_string().contains("`bc/b`"));
    assert_eq!(scratch.read("c.jsonl"), two_genres());
}

#[test]
fn a_folder_never_mixes_two_runs() {
    let scratch = Scratch::new();
    scratch.write("c.conll", corpus(20)).write("few.conll", corpus(5)).write("c.jsonl", two_genres());
    let split = |seed| run(&scratch, &format!("split c.conll --to brat --ratios 60,20,20 --seed {seed} -o parts/"));
    split(1).ok();
    split(1).ok();
    split(2).fails(2, "from an earlier run");
    run(&scratch, "split c.conll -o files").ok();
    run(&scratch, "split c.conll --ratios 80,0,20 -o files").fails(2, "dev.conll is from an earlier split");

    run(&scratch, "convert c.conll --to json -o each/").ok();
    run(&scratch, "convert few.conll --to json -o each/").fails(2, "15 files from an earlier run");
    run(&scratch, "convert c.conll --to json --shard 1/2 -o each/").ok();

    let features = |more: &str| run(&scratch, &format!("features c.jsonl --partition-by genre {more}"));
    features("-o whole").ok();
    features("-o whole --shard 1/2").fails(2, "from an earlier run");
    features("-o whole --genre nw").fails(2, "genre=bc");
    features("-o shards --shard 1/2").ok();
    features("-o shards --shard 2/2").ok();
    features("-o shards --shard 1/3").fails(2, "from an earlier run");
}

#[test]
fn a_folder_is_read_whole_or_its_other_files_are_counted() {
    let scratch = Scratch::new();
    scratch.write("texts/a.txt", "Ann rows.").write("texts/README.md", "Texts.");
    run(&scratch, "resolve texts --to offsets -o texts/new/out.jsonl").fails(2, "in the next run");
    assert_eq!(run(&scratch, "resolve texts -q --include *.txt --to offsets -o texts/out.jsonl").ok().stderr, "");
    scratch.write("texts/b\x1B[2J.html", "<p>Tom rows.</p>");
    let said = run(&scratch, "stats texts").ok().stderr;
    assert!(said.contains("2 files of another kind passed over: texts/a.txt, texts/b [2J.html"), "{said}");
}

#[test]
fn a_page_names_no_folder_of_the_machine() {
    let scratch = Scratch::new();
    let corpus = scratch.write("private/c.jsonl", two_genres()).path("private/c.jsonl").display().to_string();
    let elsewhere = Scratch::new();
    for command in [
        format!("show {corpus}"),
        format!("report --train {corpus} --test {corpus} --response {corpus} --detected {corpus}"),
    ] {
        run(&elsewhere, &format!("{command} -o page.html")).ok();
        assert!(elsewhere.read("page.html").contains("c.jsonl") && !elsewhere.read("page.html").contains("private"));
    }
}
