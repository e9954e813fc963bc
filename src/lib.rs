pub mod document;
mod error;

pub use error::{Error, Place, Result};
