//! Runs a command, and prints what it took beside what it is compared with.

use std::process::{Command, Stdio};
use std::time::Instant;

pub const BINARY: &str = env!("CARGO_BIN_EXE_corefkit");

/// A command's fastest run counts, as other work on the machine only ever adds time. It is run again until its runs
/// add up to this many seconds, and a short one until they number `MOST_RUNS`.
const ENOUGH_SECONDS: f64 = 10.0;
const MOST_RUNS: usize = 40;
const SELF_TIMED_RUNS: usize = 2;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak of resident memory.
    pub megabytes: f64,
}

/// Runs a build of corefkit on `threads` threads. The folder `outputs` is emptied before each run.
pub fn corefkit(binary: &str, threads: usize, args: &[&str], outputs: &str) -> Cost {
    let mut command = Command::new(binary);
    if threads == 1 {
        keep_to_one_core(&mut command);
    }
    best(command.args(args).args(["--quiet", "--threads", &threads.to_string()]), outputs)
}

/// Commands with two inputs read each on its own thread, which would flatter "one thread".
#[cfg(target_os = "linux")]
fn keep_to_one_core(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure only makes system calls on its own stack, which is safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            let mut cores = std::mem::zeroed();
            libc::CPU_SET(libc::sched_getcpu().max(0) as usize, &mut cores);
            libc::sched_setaffinity(0, size_of_val(&cores), &raw const cores);
            Ok(())
        });
    }
}

#[cfg(not(target_os = "linux"))]
fn keep_to_one_core(_: &mut Command) {}

/// Runs a program with no shell, whose start would be most of a short time.
pub fn program(name: &str, args: &[&str], outputs: &str) -> Cost {
    best(Command::new(name).args(args), outputs)
}

/// Runs a line of shell, in which `$COREFKIT` is the binary.
pub fn shell(line: &str, outputs: &str) -> Cost {
    best(Command::new("sh").args(["-c", line]).env("COREFKIT", BINARY), outputs)
}

/// Runs a line of shell that prints the seconds which the part of interest took.
pub fn self_timed(line: &str, outputs: &str) -> f64 {
    let once = |_| {
        empty(outputs);
        let output = Command::new("sh").args(["-c", line]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or_else(|_| panic!("{line}: {output:?}"))
    };
    (0..SELF_TIMED_RUNS).map(once).fold(f64::INFINITY, f64::min)
}

fn empty(folder: &str) {
    std::fs::remove_dir_all(folder).ok();
    std::fs::create_dir(folder).unwrap();
}

/// A path as one word of a shell command.
pub fn quoted(path: &str) -> String {
    format!("'{}'", path.replace('\'', r"'\''"))
}

fn best(command: &mut Command, outputs: &str) -> Cost {
    let mut runs: Vec<Cost> = Vec::new();
    while runs.len() < MOST_RUNS && runs.iter().map(|run| run.seconds).sum::<f64>() < ENOUGH_SECONDS {
        empty(outputs);
        runs.push(once(command));
    }
    Cost {
        seconds: runs.iter().map(|run| run.seconds).fold(f64::INFINITY, f64::min),
        megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
    }
}

fn once(command: &mut Command) -> Cost {
    let log = tempfile::NamedTempFile::new().unwrap();
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(log.reopen().unwrap());
    let start = Instant::now();
    #[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its memory")]
    let child = command.spawn().unwrap();
    let mut status = 0;
    // SAFETY: all zeros are a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::wait4(child.id().cast_signed(), &raw mut status, 0, &raw mut usage);
        usage
    };
    let seconds = start.elapsed().as_secs_f64();
    assert!(status == 0, "{command:?} failed:\n{}", std::fs::read_to_string(log).unwrap_or_default());
    let bytes_per_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Cost { seconds, megabytes: usage.ru_maxrss as f64 * bytes_per_unit / 1e6 }
}

pub fn print_header() {
    println!("| job | time | memory | beside | its time | ratio |\n|---|--:|--:|---|--:|---|");
}

/// Prints a job beside another; `other` is `None` for a peer that was not given.
pub fn compare(job: &str, ours: Cost, beside: &str, other: Option<f64>) {
    let comparison = match other {
        None => "|".into(),
        Some(other) if other >= ours.seconds => format!("{} | {}× as fast", time(other), figure(other / ours.seconds)),
        Some(other) => format!("{} | {}× the time", time(other), figure(ours.seconds / other)),
    };
    println!("| {job} | {} | {:.0} MB | {beside} | {comparison} |", time(ours.seconds), ours.megabytes);
}

pub fn alone(job: &str, ours: Cost) {
    compare(job, ours, "", None);
}

fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{} ms", figure(seconds * 1e3)) } else { format!("{} s", figure(seconds)) }
}

/// Three significant digits.
fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}
