//! The inputs: real corpora joined, repeated and damaged, in a temporary folder.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::document::{Document, EntityId, Extent, Format};
use corefkit::format::{CorpusWriter, Rendered};
use tempfile::TempDir;

pub const GUM: &str = "gum/conllu/train";
pub const ONTOGUM: &str = "ontogum/conllu/train";
pub const ONTOGUM_2012: &str = "ontogum/conll2012/train";

pub struct Corpora {
    data: PathBuf,
    scratch: TempDir,
    pub megabytes: u64,
}

impl Corpora {
    pub fn new(data: &Path, megabytes: u64) -> Self {
        Self { data: data.into(), scratch: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), megabytes }
    }

    pub fn data(&self, path: &str) -> String {
        self.data.join(path).display().to_string()
    }

    pub fn scratch(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    /// Where results go. It is emptied before each run, so that none pays for removing the last one's.
    pub fn output(&self, name: &str) -> String {
        self.scratch(&format!("output/{name}"))
    }

    fn files(&self, corpus: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.data.join("corpora").join(corpus)).unwrap();
        let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files
    }

    /// How many copies of the corpus make this size.
    pub fn copies(&self, corpus: &str, megabytes: u64) -> u64 {
        let bytes: u64 = self.files(corpus).iter().map(|file| file.metadata().unwrap().len()).sum();
        (megabytes * 1_000_000).div_ceil(bytes)
    }

    /// The corpus as one file, `copies` times over, with a new name for each copy of a document.
    pub fn repeated(&self, corpus: &str, copies: u64) -> String {
        self.rewritten(corpus, copies, "", |line| line)
    }

    /// A CoNLL-2012 corpus with tabs between its columns, as the Perl scorer needs.
    pub fn with_tabs(&self, corpus: &str, copies: u64) -> String {
        self.rewritten(corpus, copies, "tabs-", tabs)
    }

    /// A copy of a CoNLL-2012 file in which every seventh mention is missing, and another is in the wrong entity.
    pub fn damaged(&self, key: &str) -> String {
        let path = format!("{key}.damaged");
        let damage = |mut document: Document| {
            let mut layer = document.coreference().clone();
            // The Perl scorer refuses a response that has a span twice.
            layer.mentions.dedup_by(|a, b| a.extent == b.extent);
            for (index, mention) in layer.mentions.iter_mut().enumerate() {
                match index % 7 {
                    0 => mention.extent = Extent::default(),
                    3 => mention.entity = EntityId::new((mention.entity.index() + 1) % layer.entities.len()),
                    _ => {}
                }
            }
            document.set_coreference(layer);
            Rendered::new(&document, Format::Conll2012)
        };
        let mut writer = CorpusWriter::create(&path, Format::Conll2012).unwrap();
        Corpus::open(&[key], &ReadOptions::default()).unwrap().for_each(damage, |text| writer.write(text)).unwrap();
        writer.finish().unwrap();
        File::open(&path).unwrap().sync_all().unwrap();
        path
    }

    /// OntoGUM's training and development documents as one of over 200,000 words, each with its own entities.
    pub fn book(&self) -> String {
        self.create("book.conll", |out| {
            writeln!(out, "#begin document (fiction/book); part 000").unwrap();
            let id = regex::Regex::new(r"\d+").unwrap();
            for (number, file) in [ONTOGUM_2012, "ontogum/conll2012/dev"].iter().flat_map(|c| self.files(c)).enumerate()
            {
                for line in fs::read_to_string(file).unwrap().lines().filter(|line| !line.starts_with('#')) {
                    let (row, brackets) = line.rsplit_once(' ').unwrap_or_default();
                    writeln!(out, "{row} {}", id.replace_all(brackets, format!("${{0}}{number:03}"))).unwrap();
                }
            }
        })
    }

    /// One document of 100,000 one-word mentions, in entities whose members follow from `stride`.
    pub fn crowded(&self, stride: usize) -> String {
        self.create(&format!("crowded-{stride}.conll"), |out| {
            writeln!(out, "#begin document (crowded); part 000").unwrap();
            for word in 0..100_000 {
                writeln!(out, "crowded 0 {word} w ({})", word / stride % 9_000).unwrap();
            }
        })
    }

    fn rewritten(&self, corpus: &str, copies: u64, prefix: &str, edit: impl Fn(String) -> String) -> String {
        let extension = if corpus.contains("conllu") { "conllu" } else { "conll" };
        self.create(&format!("{prefix}{}-{copies}.{extension}", corpus.replace('/', "-")), |out| {
            for (copy, file) in
                (0..copies).flat_map(|copy| self.files(corpus).into_iter().map(move |file| (copy, file)))
            {
                for line in fs::read_to_string(file).unwrap().lines() {
                    let line = match line {
                        _ if line.starts_with("# newdoc id") => format!("{line}-{copy}"),
                        _ if line.starts_with("#begin") => line.replace(");", &format!("-{copy});")),
                        _ => edit(line.into()),
                    };
                    writeln!(out, "{line}").unwrap();
                }
            }
        })
    }

    fn create(&self, name: &str, write: impl FnOnce(&mut BufWriter<File>)) -> String {
        let path = self.scratch(name);
        if let Ok(file) = File::create_new(&path) {
            let mut out = BufWriter::new(file);
            write(&mut out);
            // Otherwise the system would write it to disk during a measurement.
            out.into_inner().unwrap().sync_all().unwrap();
        }
        path
    }
}

fn tabs(line: String) -> String {
    if line.starts_with('#') { line } else { line.split_whitespace().collect::<Vec<_>>().join("\t") }
}
