//! From bytes to text: compression, then the encoding.

use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use simdutf8::compat::Utf8Error;

use super::Stream;
use crate::document::SharedStr;
use crate::{Error, Place, Result};

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";
const ZSTD_MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
const BUFFER_BYTES: usize = 1 << 16;
const REPLACEMENT: &[u8] = "\u{FFFD}".as_bytes();

/// Undoes gzip or zstd, if the stream has either.
pub(crate) fn decompressed(stream: Stream) -> io::Result<Stream> {
    let (start, whole) = first_bytes(stream)?;
    Ok(if start.starts_with(GZIP_MAGIC) {
        Box::new(flate2::bufread::MultiGzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, whole)))
    } else if start.starts_with(ZSTD_MAGIC) {
        Box::new(zstd::Decoder::new(whole)?)
    } else {
        Box::new(whole)
    })
}

/// Whether a file that starts so is neither compressed nor marked with an encoding.
pub(super) fn is_plain(start: &[u8]) -> bool {
    !start.starts_with(GZIP_MAGIC) && !start.starts_with(ZSTD_MAGIC) && Encoding::for_bom(start).is_none()
}

/// The stream in UTF-8: from what its byte order mark says, else from the named encoding, else as it is, for [`text`].
pub(super) fn as_utf8(stream: Stream, named: Option<&'static Encoding>) -> io::Result<Stream> {
    let (start, whole) = first_bytes(stream)?;
    let other = Encoding::for_bom(&start).map(|(marked, _)| marked).or(named).filter(|&encoding| encoding != UTF_8);
    let text = DecodeReaderBytesBuilder::new().encoding(other).utf8_passthru(true).strip_bom(true).build(whole);
    Ok(match other {
        Some(encoding) => Box::new(Undamaged { text, encoding }),
        None => Box::new(text),
    })
}

/// The text of a file, or of the part of it that starts at `first_line`.
pub(crate) fn text(bytes: Vec<u8>, path: &Path, first_line: u64) -> Result<String> {
    check_utf8(&bytes, path, first_line)?;
    // SAFETY: the bytes were just validated; the standard library would do it again, far more slowly.
    Ok(unsafe { String::from_utf8_unchecked(bytes) })
}

/// The same for a block, which is not copied.
pub(crate) fn shared_text(bytes: &Bytes, path: &Path, first_line: u64) -> Result<SharedStr> {
    SharedStr::from_utf8(bytes).map_err(|error| not_utf8(error, bytes, path, first_line))
}

pub(super) fn check_utf8(bytes: &[u8], path: &Path, first_line: u64) -> Result<()> {
    simdutf8::compat::from_utf8(bytes).map(drop).map_err(|error| not_utf8(error, bytes, path, first_line))
}

fn not_utf8(error: Utf8Error, bytes: &[u8], path: &Path, first_line: u64) -> Error {
    let at = error.valid_up_to();
    let line = first_line + super::line_ends(&bytes[..at]);
    let message = format!(
        "the byte 0x{:02X} is not UTF-8; save the file as UTF-8, or name its encoding with --encoding",
        bytes[at]
    );
    Error::input(Place::line(path, line), message)
}

/// Fails, and says what the file is, if it starts as no text does.
pub(crate) fn refuse_binary(start: &[u8], path: &Path) -> Result<()> {
    let what = match start {
        [b'P', b'K', 3, 4, ..] => "a zip archive, as .xlsx and .docx files are: save it as CSV or text, or unpack it",
        [0xD0, 0xCF, 0x11, 0xE0, ..] => "an .xls or .doc file: save it as CSV or text",
        [b'%', b'P', b'D', b'F', b'-', ..] => "a PDF file: take out its text first, as `pdftotext` does",
        [0, ..] | [_, 0, ..] => "no UTF-8 text: if it is UTF-16, say --encoding utf-16le or --encoding utf-16be",
        _ => return Ok(()),
    };
    Err(Error::input(Place::line(path, 1), format!("this is {what}")))
}

/// The encoding that `--encoding` names, if it is given.
pub(crate) fn encoding_named(label: Option<&str>) -> Result<Option<&'static Encoding>> {
    let named = |label: &str| {
        let encoding = Encoding::for_label(label.to_lowercase().replace("latin-", "latin").as_bytes());
        encoding.ok_or_else(|| Error::Usage(format!("--encoding: `{label}` is unknown; try latin1 or windows-1250")))
    };
    label.map(named).transpose()
}

/// The first four bytes, and the stream with them.
fn first_bytes(mut stream: Stream) -> io::Result<(Vec<u8>, impl Read + Send)> {
    let mut start = Vec::new();
    (&mut stream).take(4).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(stream)))
}

/// The decoder puts U+FFFD for what it cannot read, and says nothing.
struct Undamaged<R> {
    text: R,
    encoding: &'static Encoding,
}

impl<R: Read> Read for Undamaged<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(out)?;
        if memchr::memmem::find(&out[..length], REPLACEMENT).is_some() {
            let name = self.encoding.name();
            let message = format!("the {name} text is damaged or cut off, or has another --encoding");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        Ok(length)
    }
}
