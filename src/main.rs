//! The `corefkit` command.

/// Documents come and go in blocks of a few hundred kilobytes, which the system allocator would hand back to the
/// kernel and fault in again each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread runs yet.
    unsafe { corefkit::cli::run(std::env::args_os()) }.into()
}
