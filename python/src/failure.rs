//! The library's errors as Python's.

use std::any::Any;

use corefkit::Error;
use pyo3::prelude::*;

mod python {
    pyo3::import_exception!(corefkit._errors, Error);
    pyo3::import_exception!(corefkit._errors, UsageError);
}

pub fn exception(error: Error) -> PyErr {
    let message = corefkit::printable(&error.to_string());
    match error {
        Error::Usage(_) => usage(message),
        Error::Input { place, .. } => python::Error::new_err((message, place.path.into_os_string(), place.line)),
        Error::Io { path, .. } => python::Error::new_err((message, path.into_os_string())),
        _ => python::Error::new_err(message),
    }
}

pub fn usage(message: impl Into<String>) -> PyErr {
    python::UsageError::new_err(message.into())
}

/// Runs `work`, and makes an error of a panic, which Python's `except Exception` would not catch.
pub fn guarded<T>(work: impl FnOnce() -> corefkit::Result<T>) -> corefkit::Result<T> {
    let text = |panic: &(dyn Any + Send)| {
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied()).map(str::to_owned)
    };
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        Err(Error::Data(format!("corefkit failed, which is a bug in it: {}", text(&*panic).unwrap_or_default())))
    })
}

/// For short work, which needs no [`Job`](crate::job::Job): runs it without the GIL.
pub fn briefly<T: Send>(py: Python, work: impl FnOnce() -> corefkit::Result<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work)).map_err(exception)
}
