//! Removes unfinished outputs when the process is told to end, or loses a file that it has mapped.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{BAD_INPUT, logger};
use crate::{input, output};

const INTERRUPTED: i32 = 130;

/// The address that could not be read, or 0.
static LOST: AtomicUsize = AtomicUsize::new(0);

/// Covers Ctrl-C, `kill`, a closed terminal, and a mapped input that is cut short.
pub(super) fn clean_up_when_ended() {
    let under_nohup = ignore_hangups();
    // Without the handler a signal only leaves a hidden draft behind, which is no reason to stop.
    let _ = ctrlc::set_handler(|| match LOST.load(Ordering::SeqCst) {
        0 => output::remove_unfinished(INTERRUPTED),
        address => {
            logger::line(&input::bus_error(address).to_string());
            output::remove_unfinished(BAD_INPUT.into())
        }
    });
    if under_nohup {
        ignore_hangups();
    }
    #[cfg(unix)]
    catch_bus_errors();
}

/// A page of a map that lies beyond its file's end raises SIGBUS. A handler may do next to nothing, so this one wakes
/// the thread that answers Ctrl-C, and never lets its own go on.
#[cfg(unix)]
fn catch_bus_errors() {
    extern "C" fn hand_over(_: libc::c_int, info: *mut libc::siginfo_t, _: *mut libc::c_void) {
        // SAFETY: the kernel gives a valid `info`, and these calls are allowed in a signal handler.
        unsafe {
            LOST.store((*info).si_addr().addr(), Ordering::SeqCst);
            libc::raise(libc::SIGTERM);
            loop {
                libc::pause();
            }
        }
    }
    // SAFETY: zeros are an empty action, and the handler has the signature that `SA_SIGINFO` asks for.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (hand_over as *const () as libc::sighandler_t, libc::SA_SIGINFO);
        libc::sigaction(libc::SIGBUS, &raw const action, std::ptr::null_mut());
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
