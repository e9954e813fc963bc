//! Fuzzes the parser or loader that the environment variable `TARGET` names.

#![no_main]

#[path = "../../tests/suite/hostile/targets.rs"]
mod targets;

use std::path::Path;
use std::sync::LazyLock;

static TARGET: LazyLock<String> = LazyLock::new(|| std::env::var("TARGET").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    targets::run(&TARGET, input, Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests")));
});
