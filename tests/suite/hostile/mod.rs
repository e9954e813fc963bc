//! Input that is damaged, or built to exhaust the machine.

#[cfg(unix)]
mod limits;
mod mutations;
mod targets;
