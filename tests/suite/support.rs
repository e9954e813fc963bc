//! Runs the real binary in a scratch folder.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// A path inside the project, as an argument.
pub fn project(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A path inside the real corpora and tables beside the project. A test that asks for one is marked `#[ignore]`.
pub fn shared(path: &str) -> String {
    let path = project(&format!("../shared/{path}"));
    assert!(Path::new(&path).exists(), "this test needs {path}");
    path
}

/// Settings for a quick property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2018), failure_persistence: None, ..Config::default() }
}

/// Fails if a generated file of the project is out of date; `UPDATE_GENERATED=1` rewrites it instead.
pub fn assert_generated(path: &str, contents: &str) {
    let file = PathBuf::from(project(path));
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, contents).unwrap();
    }
    let stored = std::fs::read_to_string(file).unwrap_or_default();
    assert!(stored == contents, "{path} is out of date; run the tests with UPDATE_GENERATED=1");
}

/// A temporary working folder.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, to be run in this folder.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_corefkit"));
        // Tests share nothing through the user's caches, and download nothing unasked.
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("HF_")) {
            command.env_remove(name);
        }
        command.env("COREFKIT_CACHE", self.path(".cache")).env("HF_HOME", self.path(".hub"));
        command.env("HF_HUB_OFFLINE", "1").env("COREFKIT_DEVICE", "cpu").env_remove("HUGGINGFACE_HUB_CACHE");
        command.args(args).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.command(args).output().unwrap().into()
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    /// Asserts exit status 0.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Asserts the exit status, and that stderr holds `message`.
    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(message), "`{message}` is not in: {}", self.stderr);
        self
    }

    /// Asserts exit status 0, and parses stdout.
    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok().stdout).unwrap()
    }
}

/// A row of a table, by column.
pub type Row = std::collections::BTreeMap<String, String>;

/// The rows of a TSV table.
pub fn tsv_rows(table: &str) -> Vec<Row> {
    csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The JSON header of a model file.
pub fn model_header(file: &Path) -> Value {
    serde_json::from_slice(std::fs::read(file).unwrap().split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap()
}

/// A part of the sample corpus in CoNLL-U, `train` or `test`.
pub fn sample(split: &str) -> String {
    project(&format!("corpora/sample/conllu/{split}"))
}
