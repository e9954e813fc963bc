//! The encodings of XML files.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::DECLARATION;
use crate::{Result, input};

/// The text of an XML file. Bytes that are valid UTF-8 are taken as that whatever is declared, as
/// editors change the one and not the other.
pub(crate) fn decode(bytes: Vec<u8>, path: &Path) -> Result<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]);
    let declared = declared_encoding(&start).filter(|it| it.is_ascii_compatible() && str::from_utf8(&bytes).is_err());
    let text = declared.and_then(|declared| declared.decode_without_bom_handling_and_without_replacement(&bytes));
    text.map(String::from).map_or_else(|| input::text(bytes, path, 1), Ok)
}

/// Decoded XML, with a declaration that fits its bytes.
pub(crate) fn declared_as_utf8(text: &str) -> String {
    let text = text.trim_start();
    match (declared_encoding(text), text.split_once("?>")) {
        (Some(encoding), Some((_, rest))) if encoding != UTF_8 => [DECLARATION.trim_end(), rest].concat(),
        _ => text.into(),
    }
}

fn declared_encoding(text: &str) -> Option<&'static Encoding> {
    let declaration = text.trim_start().strip_prefix("<?xml")?.split_once("?>")?.0;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label(label.replace("latin-", "latin").replace("Latin-", "latin").as_bytes())
}
