//! Removes unfinished outputs when the process is told to end.

use crate::output;

const INTERRUPTED: i32 = 130;

/// Covers Ctrl-C, `kill` and a closed terminal.
pub(super) fn clean_up_when_ended() {
    let under_nohup = ignore_hangups();
    // Without the handler a signal only leaves a hidden draft behind, which is no reason to stop.
    let _ = ctrlc::set_handler(|| output::remove_unfinished(INTERRUPTED));
    if under_nohup {
        ignore_hangups();
    }
}

/// Returns whether they were ignored before.
#[cfg(unix)]
fn ignore_hangups() -> bool {
    // SAFETY: ignoring a signal runs no code of ours.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

#[cfg(not(unix))]
fn ignore_hangups() -> bool {
    false
}
