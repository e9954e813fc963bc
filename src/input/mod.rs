//! Files as bytes: finding them, reading them, decompressing and decoding them.

#[cfg(feature = "frames")]
pub(crate) mod columnar;
mod decode;
pub(crate) mod delimited;
mod discover;
mod mapped;
mod source;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use decode::{decompressed, encoding_named, refuse_binary, shared_text, text};
pub(crate) use discover::{InputFile, checksums_of_files, discover, public_name, refuse_inside};
use encoding_rs::Encoding;
pub(crate) use mapped::bus_error;
pub(crate) use source::{Block, InputStream, cr_into_lf, line_ends};

use crate::{Error, Place, Result, limits};

type Stream = Box<dyn Read + Send>;

/// Whether the path stands for standard input or output.
pub(crate) fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The path without a final `.gz` or `.zst`, as far as its name goes.
pub(crate) fn uncompressed_name(path: &Path) -> &Path {
    let compressed = matches!(extension(path).as_str(), "gz" | "zst");
    Path::new(if compressed { path.file_stem() } else { path.file_name() }.unwrap_or_default())
}

/// The last extension in lower case, or nothing.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Opens a file, or standard input for `-`.
pub(crate) fn open(path: &Path) -> Result<Stream> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(Error::io(path))?;
    let size = file.metadata().ok().filter(|about| about.is_file()).map_or(0, |about| about.len());
    Ok(Box::new(WholeFile { file, size }))
}

/// A file that another program cuts short must not pass for a smaller corpus.
struct WholeFile {
    file: File,
    size: u64,
}

impl Read for WholeFile {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        match self.file.read(out)? {
            0 if self.size > 0 && self.file.metadata()?.len() < self.size => Err(cut_short()),
            length => Ok(length),
        }
    }
}

fn cut_short() -> io::Error {
    io::Error::other("the file was cut short while it was being read")
}

/// Opens a text file as a stream: decompressed, without a byte order mark, and turned into UTF-8.
pub(crate) fn open_text(path: &Path, encoding: Option<&'static Encoding>) -> Result<Stream> {
    decompressed(open(path)?).and_then(|stream| decode::as_utf8(stream, encoding)).map_err(Error::io(path))
}

/// A whole file, decompressed and otherwise as it is.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    read_all(decompressed(open(path)?).map_err(Error::io(path))?, path, limits::WHOLE_FILE_BYTES)
}

/// A whole text file, decompressed, without a byte order mark, from UTF-8 or UTF-16.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    text(read_unchecked(path)?, path, 1)
}

/// The same, without the check that it is UTF-8.
pub(crate) fn read_unchecked(path: &Path) -> Result<Vec<u8>> {
    read_all(open_text(path, None)?, path, limits::WHOLE_FILE_BYTES)
}

/// The same for a file that is part of one document.
pub(crate) fn read_document(path: &Path, encoding: Option<&'static Encoding>) -> Result<Vec<u8>> {
    read_all(open_text(path, encoding)?, path, limits::DOCUMENT_BYTES)
}

fn read_all(stream: impl Read, path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(stream_error(path))?;
    if bytes.len() > limit {
        let limit = limits::in_mebibytes(limit);
        return Err(Error::input(Place::file(path), format!("the file is larger than the limit of {limit}")));
    }
    Ok(bytes)
}

/// For `map_err`: words a decompressor's complaint for people.
fn stream_error(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            Error::input(Place::file(path), "the compressed file is truncated: it ends in the middle of its data")
        }
        _ => Error::io(path)(error),
    }
}
