//! The jobs, each with what it is compared with.

use std::collections::BTreeMap;
use std::process::Command;

use crate::Peer;
use crate::corpora::{Corpora, GUM, ONTOGUM, ONTOGUM_2012};
use crate::measure::{self, BINARY, Cost, alone, compare, quoted};

pub struct Bench {
    pub corpora: Corpora,
    pub peers: BTreeMap<Peer, String>,
    /// Another build of corefkit.
    pub baseline: Option<String>,
}

impl Bench {
    fn run(&self, args: &[&str]) -> Cost {
        measure::corefkit(BINARY, 2, args, &self.corpora.output(""))
    }

    /// Prints the job beside the baseline, if there is one.
    fn beside_baseline(&self, job: &str, args: &[&str]) {
        if let Some(baseline) = &self.baseline {
            let other = measure::corefkit(baseline, 2, args, &self.corpora.output(""));
            compare(job, self.run(args), "the baseline", Some(other.seconds));
        }
    }

    /// Makes an input for a job.
    fn prepare(&self, args: &[&str]) {
        let output = Command::new(BINARY).args(args).output().unwrap();
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    }

    fn shell(&self, line: &str) -> Cost {
        measure::shell(line, &self.corpora.output(""))
    }

    fn peer_command(&self, peer: Peer, files: &[(&str, &str)]) -> Option<String> {
        let fill = |line: String, (name, path): &(&str, &str)| line.replace(&format!("{{{name}}}"), &quoted(path));
        Some(files.iter().fold(self.peers.get(&peer)?.clone(), fill))
    }

    fn peer(&self, peer: Peer, files: &[(&str, &str)]) -> Option<f64> {
        Some(self.shell(&self.peer_command(peer, files)?).seconds)
    }

    /// Runs a job on two threads and on one, prints the gain, and returns the cost on two.
    fn threads(&self, job: &str, args: &[&str]) -> Cost {
        let (two, one) = (self.run(args), measure::corefkit(BINARY, 1, args, &self.corpora.output("")));
        compare(job, two, "one thread", Some(one.seconds));
        two
    }

    /// The corpus repeated to the full size, the number of copies, and the size for a row's name.
    fn large(&self, corpus: &str) -> (String, u64, String) {
        let copies = self.corpora.copies(corpus, self.corpora.megabytes);
        (self.corpora.repeated(corpus, copies), copies, format!("{} MB", self.corpora.megabytes))
    }

    /// Compares with a peer's time for one copy, as the peer would take minutes for all.
    fn beside_copies(job: &str, ours: Cost, peer: &str, seconds: Option<f64>, copies: u64) {
        let beside = format!("{peer}, one copy × {copies}");
        compare(job, ours, &beside, seconds.map(|seconds| seconds * copies as f64));
    }

    /// Two cores that share their hardware cannot double anything, so this shows what two threads can gain at most.
    fn two_processes(&self, file: &str) {
        let run = format!("\"$COREFKIT\" stats --threads 1 {}", quoted(file));
        let (together, in_turn) = (self.shell(&format!("{run} & {run}; wait")), self.shell(&format!("{run}; {run}")));
        let job = "the machine: two one-thread `stats` at once";
        compare(job, together, "one after the other", Some(in_turn.seconds));
    }

    pub fn stats(&self) {
        self.two_processes(&self.large(GUM).0);
        let one = self.corpora.repeated(GUM, 1);
        let udapi = self.peer(Peer::UdapiRead, &[("input", &one)]);
        compare("`stats`, GUM train", self.run(&["stats", &one]), "udapi", udapi);
        for (corpus, format) in [(GUM, "CoNLL-U"), (ONTOGUM_2012, "CoNLL-2012")] {
            let (file, _, size) = self.large(corpus);
            let job = format!("`stats`, {size} of {format}");
            let ours = self.threads(&job, &["stats", &file]);
            self.beside_baseline(&job, &["stats", &file]);
            compare(&job, ours, "`wc -l`", Some(self.shell(&format!("wc -l {}", quoted(&file))).seconds));
        }
    }

    pub fn convert(&self) {
        let (one, output) = (self.corpora.repeated(GUM, 1), self.corpora.output("copy.conllu"));
        let udapi = self.peer(Peer::UdapiConvert, &[("input", &one), ("output", &output)]);
        let ours = self.run(&["convert", &one, "--to", "conllu", "-o", &output]);
        compare("`convert`, GUM train", ours, "udapi", udapi);
        self.beside_baseline("`convert`, GUM train", &["convert", &one, "--to", "conllu", "-o", &output]);
        let (file, copies, size) = self.large(GUM);
        let job = format!("`convert`, {size}");
        let ours = self.threads(&job, &["convert", &file, "--to", "conllu", "-o", &output]);
        Self::beside_copies(&job, ours, "udapi", udapi, copies);
    }

    pub fn features(&self) {
        for copies in [1, 10] {
            let file = self.corpora.repeated(ONTOGUM, copies);
            let table = self.corpora.scratch("table.parquet");
            self.prepare(&["features", &file, "-o", &table]);
            for format in ["parquet", "arrow"] {
                let job = format!("`features` to .{format}, {copies} × OntoGUM train");
                let output = self.corpora.output(&format!("pairs.{format}"));
                let args = ["features", &file, "-o", &output];
                let ours = if copies == 1 { self.run(&args) } else { self.threads(&job, &args) };
                let polars = self.peer_command(Peer::Polars, &[("input", &table), ("output", &output)]);
                let polars = polars.map(|line| measure::self_timed(&line, &self.corpora.output("")));
                compare(&job, ours, "polars writing it", polars);
                self.beside_baseline(&job, &args);
            }
        }
    }

    pub fn overlap(&self) {
        let (file, _, size) = self.large(ONTOGUM);
        let (dev, job) = (self.corpora.data("corpora/ontogum/conllu/dev"), format!("`overlap`, {size}"));
        let args = ["overlap", "--train", &file, "--test", &dev];
        let ours = self.threads(&job, &args);
        self.beside_baseline(&job, &args);
        compare(&job, ours, "`stats`", Some(self.run(&["stats", &file, &dev]).seconds));
    }

    pub fn score(&self) {
        let key = self.corpora.with_tabs(ONTOGUM_2012, 1);
        let response = self.corpora.damaged(&key);
        let perl = self.peer(Peer::PerlScorer, &[("key", &key), ("response", &response)]);
        compare("`score`, OntoGUM train", self.run(&["score", &key, &response]), "Perl scorer", perl);
        self.beside_baseline("`score`, OntoGUM train", &["score", &key, &response]);

        let copies = self.corpora.copies(ONTOGUM_2012, self.corpora.megabytes);
        let (key, job) = (self.corpora.with_tabs(ONTOGUM_2012, copies), format!("`score`, {copies} × OntoGUM train"));
        let ours = self.threads(&job, &["score", &key, &self.corpora.damaged(&key)]);
        Self::beside_copies(&job, ours, "Perl scorer", perl, copies);

        let gum = self.corpora.repeated(GUM, 1);
        let corefud = self.peer(Peer::CorefudScorer, &[("key", &gum), ("response", &gum)]);
        let ours = self.run(&["score", &gum, &gum, "--preset", "corefud"]);
        compare("`score --preset corefud`, GUM train", ours, "CorefUD scorer", corefud);

        let ours = self.run(&["score", &self.corpora.crowded(3), &self.corpora.crowded(4)]);
        alone("`score`, one document of 100,000 mentions", ours);
    }

    pub fn mine(&self) {
        let output = self.corpora.output("patterns.json");
        for (name, class, peer) in [("connect-4", "0", Peer::EpmConnect4), ("fars", "3", Peer::EpmFars)] {
            let (job, table) = (format!("`mine`, {name}"), self.corpora.data(&format!("tables/{name}.csv.gz")));
            let args = ["mine", &table, "--label", "class", "--target", class, "--min-support", "0.1", "-o", &output];
            compare(&job, self.threads(&job, &args), "Java EPM", self.peer(peer, &[]));
            self.beside_baseline(&job, &args);
        }
        let table = self.corpora.scratch("pairs.parquet");
        self.prepare(&["features", &self.corpora.repeated(ONTOGUM, 1), "--mentions", "detected", "-o", &table]);
        let args = ["mine", &table, "--preset", "coref", "--max-length", "3", "-o", &output];
        self.threads("`mine`, the pairs of OntoGUM train's detected mentions", &args);
    }

    pub fn resolve(&self) {
        let [texts, book] = ["texts/", "book.txt"].map(|name| self.corpora.scratch(name));
        self.prepare(&["convert", &self.corpora.repeated(ONTOGUM, 1), "--to", "text", "-o", &texts]);
        self.prepare(&["convert", &self.corpora.book(), "--to", "text", "-o", &book]);
        let output = self.corpora.output("resolved.conllu");
        let (job, args) = ("`resolve`, OntoGUM train as plain text", ["resolve", &texts, "-o", &output]);
        self.threads(job, &args);
        self.beside_baseline(job, &args);
        let whole = self.threads("`resolve`, one book as plain text", &["resolve", &book, "-o", &output]);
        for table in ["entities", "quotations"] {
            compare(&format!("`{table}`, that book"), self.run(&[table, &book]), "`resolve`", Some(whole.seconds));
        }
        let (key, response) = (self.corpora.repeated(ONTOGUM, 1), self.corpora.scratch("response.conllu"));
        let resolving = self.run(&["resolve", &key, "-o", &response]).seconds;
        compare("`diagnose`, OntoGUM train", self.run(&["diagnose", &key, &response]), "`resolve`", Some(resolving));
    }

    /// It downloads the encoder.
    pub fn transformer(&self) {
        let texts = self.corpora.scratch("dev/");
        self.prepare(&["convert", &self.corpora.data("corpora/ontogum/conllu/dev"), "--to", "text", "-o", &texts]);
        let job = "`resolve --model transformer`, OntoGUM dev as plain text";
        let args = ["resolve", &texts, "--model", "transformer"];
        let ours = self.run(&args);
        compare(job, ours, "the default model", Some(self.run(&args[..2]).seconds));
        for (peer, name) in [(Peer::TorchInt8, "PyTorch int8"), (Peer::OnnxInt8, "ONNX Runtime int8")] {
            let line = self.peer_command(peer, &[("input", &texts)]);
            let seconds = line.map(|line| measure::self_timed(&line, &self.corpora.output("")));
            compare(job, ours, &format!("{name}, the encoder alone"), seconds);
        }
        self.beside_baseline(job, &args);
    }

    pub fn start_up(&self) {
        let (empty, outputs) = (self.corpora.scratch("empty"), self.corpora.output(""));
        std::fs::write(&empty, "").unwrap();
        let (ours, wc) =
            (measure::program(BINARY, &["--version"], &outputs), measure::program("wc", &["-l", &empty], &outputs));
        compare("`--version`", ours, "`wc -l` on an empty file", Some(wc.seconds));
        let tiny = self.corpora.scratch("tiny.conll");
        std::fs::write(&tiny, "#begin document (tiny)\nt 0 0 Ada (1)\nt 0 1 hid -\nt 0 2 herself (1)\n").unwrap();
        for args in
            [&["stats", &tiny][..], &["score", &tiny, &tiny], &["convert", &tiny, "--to", "jsonlines", "-o", "-"]]
        {
            let ours = self.run(args);
            alone(&format!("`{}`, three words", args[0]), ours);
        }
        alone("`resolve`, three words, loading both models", self.run(&["resolve", &tiny, "-o", "-"]));
    }

    /// Ten times the input should take ten times as long, in the same memory.
    pub fn scale(&self) {
        let tenth = self.corpora.copies(ONTOGUM, self.corpora.megabytes / 10);
        let files = [tenth, 10 * tenth].map(|copies| quoted(&self.corpora.repeated(ONTOGUM, copies)));
        for file in &files {
            self.shell(&format!("test -e {file}.gz || gzip -1 -k {file}"));
        }
        let output = quoted(&self.corpora.output("pairs.parquet"));
        let lines = [
            ("`stats` of a file", "\"$COREFKIT\" stats FILE".to_owned()),
            ("`stats` of a pipe", "cat FILE | \"$COREFKIT\" stats -".to_owned()),
            ("`stats` of gzip", "\"$COREFKIT\" stats FILE.gz".to_owned()),
            ("`features`", format!("\"$COREFKIT\" features FILE -o {output}")),
        ];
        for (job, line) in lines {
            let [small, large] =
                files.each_ref().map(|file| self.shell(&(line.replace("FILE", file) + " --threads 2")));
            let job = format!("{job}, {} × OntoGUM train", 10 * tenth);
            compare(&job, large, &format!("a tenth of it, in {:.0} MB", small.megabytes), Some(small.seconds));
        }
    }

    pub fn book(&self) {
        let book = self.corpora.book();
        let [table, corpus, page] =
            ["table.parquet", "book.conllu", "report.html"].map(|name| self.corpora.output(name));
        let response = self.corpora.scratch("resolved.conll");
        let named = format!("ours={response}");
        let commands: [&[&str]; 12] = [
            &["stats", &book],
            &["validate", &book],
            &["convert", &book, "--to", "conllu", "-o", &corpus],
            &["annotate", &book, "--annotate", "always", "--to", "conllu", "-o", &corpus],
            &["mentions", &book, "-o", &table],
            &["features", &book, "--window", "500", "-o", &table],
            &["overlap", "--train", &book, "--test", &book],
            &["resolve", &book, "-o", &response],
            &["score", &book, &response, "--match", "min"],
            &["compare", &book, &response, &book],
            &["errors", &book, &response, "-o", &table],
            &["report", "--train", &book, "--test", &book, "--response", &named, "-o", &page],
        ];
        for args in commands {
            alone(&format!("`{}`, one document of 205,529 words", args[0]), self.run(args));
        }
    }
}
