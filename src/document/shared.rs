//! Text that several owners share, or that lies in a mapped file.

use std::ops::Deref;

use bytes::Bytes;
use simdutf8::compat::{Utf8Error, from_utf8};

/// An immutable string whose clones share one buffer.
#[derive(Clone, Default)]
pub(crate) struct SharedStr(Bytes);

impl SharedStr {
    pub fn from_utf8(bytes: &Bytes) -> Result<Self, Utf8Error> {
        from_utf8(bytes).map(|_| Self(bytes.clone()))
    }
}

impl From<String> for SharedStr {
    fn from(string: String) -> Self {
        Self(string.into())
    }
}

impl Deref for SharedStr {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        // SAFETY: both constructors take only UTF-8.
        unsafe { str::from_utf8_unchecked(&self.0) }
    }
}

impl std::fmt::Debug for SharedStr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (**self).fmt(f)
    }
}
