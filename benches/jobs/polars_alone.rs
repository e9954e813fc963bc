//! What polars needs merely to write a finished table.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use corefkit::frame::polars::prelude::*;

const RUNS: usize = 3;

/// Measures in another process, since a child's peak memory starts from its parent's.
pub fn seconds(table: &str, copy: &str) -> f64 {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.args(["--polars-alone", table, copy]).env("POLARS_MAX_THREADS", "2").output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or_else(|_| panic!("{output:?}"))
}

/// Reads a Parquet table, and times its writing with polars' default settings.
pub fn write(table: &Path, copy: &Path) -> f64 {
    let mut frame = ParquetReader::new(File::open(table).unwrap()).finish().unwrap();
    let once = |_| {
        // Like corefkit's runs, each starts without an earlier file.
        std::fs::remove_file(copy).ok();
        let start = Instant::now();
        let file = File::create(copy).unwrap();
        if copy.extension().is_some_and(|extension| extension == "arrow") {
            IpcWriter::new(file).finish(&mut frame).unwrap();
        } else {
            ParquetWriter::new(file).finish(&mut frame).unwrap();
        }
        start.elapsed().as_secs_f64()
    };
    (0..RUNS).map(once).fold(f64::INFINITY, f64::min)
}
