//! Reading, writing and converting corpora.

mod columns;
mod convert;
mod for_other_tools;
mod inline;
mod jsonlines;
mod layouts;
mod native;
mod ordinary_files;
mod other_tools_output;
mod real_corpora;
mod round_trips;
mod rows;
mod standoff;
mod syntax_from;
mod validate;
mod xml;

use std::path::Path;

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::document::{Document, Format};
use corefkit::format::{CorpusWriter, Losses, Rendered};
use serde_json::Value;

use crate::support::Scratch;

const WRITABLE: [Format; 5] = [Format::Conllu, Format::Conll2012, Format::Jsonlines, Format::Mmax, Format::Json];

fn read(path: impl AsRef<Path>) -> Vec<Document> {
    Corpus::open(&[path], &ReadOptions::default()).unwrap().collect().unwrap()
}

fn write(documents: &[Document], format: Format, path: impl AsRef<Path>) -> Losses {
    let mut writer = CorpusWriter::create(path, format).unwrap();
    documents.iter().for_each(|document| writer.write(Rendered::new(document, format).unwrap()).unwrap());
    writer.finish().unwrap()
}

/// The path and the bytes of a file, or of every file in a folder.
fn contents(path: impl AsRef<Path>) -> Vec<(String, String)> {
    let entries = walkdir::WalkDir::new(&path).sort_by_file_name().into_iter().map(Result::unwrap);
    let describe = |entry: walkdir::DirEntry| {
        let name = entry.path().strip_prefix(&path).unwrap().display().to_string();
        (name, std::fs::read_to_string(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(describe).collect()
}

/// The text of each entity's mentions.
fn entities(document: &Document) -> Vec<Vec<String>> {
    let chains = document.coreference().chains().into_iter();
    chains.map(|chain| chain.into_iter().map(|id| document.text_of(&document[id].extent)).collect()).collect()
}

/// The first document of an input as `jsonlines`.
fn as_jsonlines(scratch: &Scratch, args: &[&str]) -> Value {
    let run = scratch.run(&[&["convert", "--to", "jsonlines"], args].concat()).ok();
    serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap()
}

/// A CoNLL-2012 document from `word/brackets` items, with `//` between sentences.
fn conll(name: &str, words: &str) -> String {
    let mut text = format!("#begin document ({name}); part 000\n");
    for sentence in words.split(" // ") {
        for (number, item) in sentence.split(' ').enumerate() {
            let (word, brackets) = item.split_once('/').unwrap_or((item, "-"));
            text += &format!("{name}\t0\t{number}\t{word}\t-\t-\t-\t-\t-\t-\t*\t{brackets}\n");
        }
        text.push('\n');
    }
    text + "#end document\n"
}

/// CoNLL-U from lines of `id form head misc`; comments and empty lines stay as they are.
fn conllu(lines: &[&str]) -> String {
    let row = |line: &&str| match line.splitn(4, ' ').collect::<Vec<_>>()[..] {
        [id, form, head, misc] if id != "#" => format!("{id}\t{form}\t_\t_\t_\t_\t{head}\t_\t_\t{misc}\n"),
        _ => format!("{line}\n"),
    };
    lines.iter().map(row).collect::<String>() + "\n"
}

/// Writes the MMAX2 project `name`. `levels` are pairs of a level's name and its markables.
fn mmax(scratch: &Scratch, name: &str, words: &str, levels: &[(&str, &str)]) {
    let words: String =
        words.split(' ').zip(1..).map(|(word, id)| format!("<word id=\"w{id}\">{word}</word>\n")).collect();
    let declare = |(level, _): &(&str, &str)| format!("<level name=\"{level}\">$_{level}_level.xml</level>");
    let declared: String = levels.iter().map(declare).collect();
    scratch
        .write(&format!("{name}/text.mmax"), "<mmax_project><words>text_words.xml</words></mmax_project>")
        .write(
            &format!("{name}/common_paths.xml"),
            format!("<common_paths><annotations>{declared}</annotations></common_paths>"),
        )
        .write(&format!("{name}/Basedata/text_words.xml"), format!("<words>\n{words}</words>"));
    for (level, markables) in levels {
        scratch.write(
            &format!("{name}/Markables/text_{level}_level.xml"),
            format!("<markables>\n{markables}</markables>"),
        );
    }
}
