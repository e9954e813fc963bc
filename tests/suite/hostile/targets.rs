//! An entry point for each parser and loader. Each takes any bytes, and panics only on a bug.
//!
//! The mutation test and the fuzzers in `fuzz/` share this file.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use corefkit::annotate::{self, Annotator};
use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::document::{Document, Format};
use corefkit::format::{CorpusWriter, Rendered};
use corefkit::lexicon::Lexicon;
use corefkit::mining::Patterns;
use corefkit::resolve::{self, ModelName, Preparation, Resolver, TrainSettings};

/// The files of an MMAX2 project, in the order in which an input holds them between form feeds.
const PROJECT: [&str; 7] = [
    "d.mmax",
    "common_paths.xml",
    "d_words.xml",
    "d_coref_level.xml",
    "d_sentence_level.xml",
    "d_constituent_level.xml",
    "scheme.xml",
];

/// `tests` is the project's folder of tests.
pub fn run(target: &str, input: &[u8], tests: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        fs::write(scratch.path().join(name), bytes).unwrap();
        scratch.path().join(name)
    };
    match target {
        "conllu" => corpus(&file("in", input), Format::Conllu),
        "conll2012" => corpus(&file("in", input), Format::Conll2012),
        "jsonlines" => corpus(&file("in", input), Format::Jsonlines),
        "json" => corpus(&file("in", input), Format::Json),
        "corenlp" => corpus(&file("in", input), Format::Corenlp),
        "text" => corpus(&file("in", input), Format::Text),
        "webanno" => corpus(&file("in", input), Format::Webanno),
        "inline" => corpus(&file("in", input), Format::Inline),
        "html" => texts(&file("in.html", input), |options| options.format = Some(Format::Text)),
        "subtitles" => texts(&file("in.vtt", input), |options| options.format = Some(Format::Text)),
        "gap" => corpus(&file("in", input), Format::Gap),
        "brat" => {
            // A form feed stands between the annotations and their text.
            let (annotations, text) = input.split_at(memchr::memchr(0x0C, input).unwrap_or(0));
            file("in.txt", text.get(1..).unwrap_or_default());
            corpus(&file("in.ann", annotations), Format::Brat);
        }
        "offsets" => texts(&file("in", input), |options| options.format = Some(Format::Offsets)),
        "texts" => texts(&file("in", input), |options| options.text_column = Some("body".into())),
        "markdown" => texts(&file("in.md", input), |options| options.format = Some(Format::Text)),
        "mmax" => {
            let paths: Vec<_> =
                PROJECT.iter().zip(input.split(|&byte| byte == 0x0C)).map(|(name, text)| file(name, text)).collect();
            corpus(&paths[0], Format::Mmax);
        }
        "patterns" => drop(Patterns::load(file("in", input)).map(|patterns| patterns.feature_values().len())),
        "lexicon" => drop(Lexicon::with_files(&[file("in", input)])),
        "resolver" => {
            let model = damaged(resolvers(tests, scratch.path()), target, input);
            let Ok(resolver) = Resolver::load(file("in", &model)) else { return };
            drop(resolver.resolve(&mut sample(tests).collect().unwrap()[0], &resolve::Options::default()));
        }
        "annotator" => {
            let model = damaged(&[fs::read(tests.join("stored/annotator-v1.bin")).unwrap()], target, input);
            let Ok(annotator) = Annotator::load(file("in", &model)) else { return };
            let mut document = Document::from_sentences("d", [["Ann", "fed", "her", "owls", "."]]);
            drop(annotate::complete(&mut document, &annotate::Settings::default().with_annotator(annotator)));
        }
        _ => panic!("a target is the name of a folder in tests/seeds"),
    }
}

/// Whatever a lenient reading delivers must be a sound document: the native reader, which checks every
/// promise of the model, takes it back, and so does a strict reader of one more format.
fn corpus(path: &Path, format: Format) {
    let mut options = ReadOptions::default();
    (options.format, options.lenient) = (Some(format), true);
    let Ok(documents) = Corpus::open(&[path], &options).and_then(|corpus| corpus.collect()) else { return };
    let others = [Format::Conllu, Format::Conll2012, Format::Jsonlines, Format::Mmax, Format::Webanno];
    let other = others[fs::metadata(path).unwrap().len() as usize % others.len()];
    for target in [Format::Json, other] {
        let copy = path.with_file_name(format!("copy-{target}"));
        let mut writer = CorpusWriter::create(&copy, target).unwrap();
        let written = documents.iter().try_for_each(|document| writer.write(Rendered::new(document, target)?));
        written.and_then(|()| writer.finish()).unwrap();
        // What a damaged native document carries for another format is passed on unchecked.
        if format != Format::Json || target == Format::Json {
            let mut strict = ReadOptions::default();
            strict.format = Some(target);
            let again = Corpus::open(&[copy], &strict).unwrap().collect().unwrap();
            let words = |documents: &[Document]| documents.iter().map(|document| document.words.len()).sum::<usize>();
            assert_eq!(words(&again), words(&documents), "as {target}");
        }
    }
    // brat has no words of its own, so there the mentions are counted.
    if format != Format::Json {
        let copy = path.with_file_name("copy-brat");
        let mut writer = CorpusWriter::create(&copy, Format::Brat).unwrap();
        documents.iter().for_each(|document| writer.write(Rendered::new(document, Format::Brat).unwrap()).unwrap());
        writer.finish().unwrap();
        let again = Corpus::open(&[copy], &ReadOptions::default()).unwrap().collect().unwrap();
        let mentions = |documents: &[Document]| {
            documents.iter().flat_map(Document::mentions).filter(|mention| !mention.extent.is_zero()).count()
        };
        assert_eq!(mentions(&again), mentions(&documents), "as brat");
    }
}

/// Whatever text a lenient reading delivers keeps its characters and its spans in the native format.
fn texts(path: &Path, set: fn(&mut ReadOptions)) {
    let mut options = ReadOptions::default();
    options.lenient = true;
    set(&mut options);
    for document in Corpus::open(&[path], &options).and_then(|corpus| corpus.collect()).unwrap_or_default() {
        let copy = Document::from_bytes(&document.to_bytes()).unwrap();
        assert_eq!((copy.surface().text(), copy.offsets()), (document.surface().text(), document.offsets()));
        Rendered::new(&document, Format::Offsets).unwrap();
    }
}

fn sample(tests: &Path) -> Corpus {
    let path = tests.join("../corpora/sample/conllu/test/conversation_tickets.conllu");
    Corpus::open(&[path], &ReadOptions::default()).unwrap()
}

/// The file of one small model for each way of storing weights.
fn resolvers(tests: &Path, scratch: &Path) -> &'static [Vec<u8>] {
    static FILES: OnceLock<Vec<Vec<u8>>> = OnceLock::new();
    let train = |model| {
        let mut settings = TrainSettings::new(model);
        settings.epochs = (model != ModelName::Soon).then_some(2);
        let resolver = Resolver::train(&settings, &Preparation::default(), &sample(tests), None).unwrap();
        resolver.save(scratch.join("model")).unwrap();
        fs::read(scratch.join("model")).unwrap()
    };
    FILES.get_or_init(|| {
        let neural = ["deep-entity", "wiseman-2016", "e2e-coref"].map(|name| format!("stored/{name}-v2.model"));
        let neural = neural.map(|name| fs::read(tests.join(name)).unwrap()).into_iter();
        let trained = [ModelName::Soon, ModelName::Cort, ModelName::EntityCentric, ModelName::Boosted].map(train);
        // The fuzzer's build has no neural models.
        trained.into_iter().chain(neural.filter(|file| Resolver::from_bytes(file).is_ok())).collect()
    })
}

/// Random bytes never pass a model's checksum. So the input is a choice of model, a choice of its
/// layers, and edits of four bytes each, after which the file is sealed again.
fn damaged(files: &[Vec<u8>], kind: &str, input: &[u8]) -> Vec<u8> {
    let Some((&[model, layer], edits)) = input.split_first_chunk() else { return input.into() };
    edit(&files[usize::from(model) % files.len()], format!("corefkit {kind} ").as_bytes(), layer.into(), edits)
}

fn edit(file: &[u8], mark: &[u8], layer: usize, edits: &[u8]) -> Vec<u8> {
    let (mut head, mut body) = unseal(file);
    let parts: Vec<_> = find(&body, mark).collect();
    match (layer % 8, parts.get(layer / 8 % parts.len().max(1))) {
        (0, _) => overwrite(&mut head, edits),
        (1, _) | (_, None) => overwrite(&mut body, edits),
        (_, Some(&start)) => {
            // A part that is sealed on its own follows its length, as a postcard number.
            let ends_part = |&length_at: &usize| {
                let length = postcard::from_bytes::<usize>(&body[length_at..start]).ok()?;
                let (sealed, sum) = body.get(start..start + length)?.split_last_chunk()?;
                (crc32fast::hash(sealed).to_le_bytes() == *sum).then_some((length_at, start + length))
            };
            let (length_at, end) = (start.saturating_sub(4)..start).find_map(|at| ends_part(&at)).unwrap();
            let part = edit(&body[start..end], mark, 1, edits);
            body.splice(length_at..end, postcard::to_stdvec(&part).unwrap());
        }
    }
    head.extend(zstd::encode_all(&body[..], 1).unwrap());
    head.extend(crc32fast::hash(&head).to_le_bytes());
    head
}

/// The two lines of a model file's head, and its body.
fn unseal(file: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let end = find(file, b"\n").nth(1).unwrap() + 1;
    (file[..end].into(), zstd::decode_all(&file[end..file.len() - 4]).unwrap())
}

fn overwrite(bytes: &mut [u8], edits: &[u8]) {
    for &[low, middle, high, value] in edits.as_chunks().0 {
        let at = u32::from_le_bytes([low, middle, high, 0]) as usize % bytes.len();
        bytes[at] = value;
    }
}

fn find<'a>(bytes: &'a [u8], wanted: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
    memchr::memmem::find_iter(bytes, wanted)
}
