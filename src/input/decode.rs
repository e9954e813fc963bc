//! Compression and text encodings, recognised by their first bytes.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_16BE, UTF_16LE};

use crate::{Error, Place, Result};

type Stream = Box<dyn Read + Send>;

pub(super) const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";
const GZIP_MAGIC: &[u8] = b"\x1F\x8B";
const ZSTD_MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";
const BUFFER_BYTES: usize = 1 << 16;

/// Whether a file that starts so can be parsed where it lies.
pub(super) fn is_plain(start: &[u8]) -> bool {
    !start.starts_with(GZIP_MAGIC)
        && !start.starts_with(ZSTD_MAGIC)
        && utf16_of(start).is_none()
        && !ends_lines_in_cr(start)
}

/// Classic Mac OS, and some spreadsheets after it, end lines in a carriage return alone.
fn ends_lines_in_cr(start: &[u8]) -> bool {
    let start = start[..start.len().min(BUFFER_BYTES)].trim_ascii_end();
    memchr::memchr(b'\n', start).is_none() && memchr::memchr(b'\r', start).is_some()
}

/// Turns such line ends into line feeds.
pub(super) fn with_line_feeds(mut stream: Stream) -> io::Result<Stream> {
    let mut start = Vec::with_capacity(BUFFER_BYTES);
    (&mut stream).take(BUFFER_BYTES as u64).read_to_end(&mut start)?;
    let needs_it = ends_lines_in_cr(&start);
    let whole = Cursor::new(start).chain(stream);
    Ok(if needs_it { Box::new(LineFeeds(whole)) } else { Box::new(whole) })
}

struct LineFeeds<R>(R);

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(out)?;
        out[..length].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}

/// Undoes gzip or zstd, if the stream has either.
pub(crate) fn decompressed(mut stream: Stream) -> io::Result<Stream> {
    let start = first_bytes(&mut stream)?;
    let (gzip, zstd) = (start.starts_with(GZIP_MAGIC), start.starts_with(ZSTD_MAGIC));
    let whole = Cursor::new(start).chain(stream);
    Ok(if gzip {
        Box::new(flate2::bufread::MultiGzDecoder::new(BufReader::with_capacity(BUFFER_BYTES, whole)))
    } else if zstd {
        Box::new(zstd::Decoder::new(whole)?)
    } else {
        Box::new(whole)
    })
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8.
pub(super) fn as_utf8(mut stream: Stream) -> io::Result<Stream> {
    let start = first_bytes(&mut stream)?;
    let utf16 = utf16_of(&start);
    let whole = Cursor::new(start.strip_prefix(UTF8_MARK).unwrap_or(&start).to_vec()).chain(stream);
    Ok(match utf16 {
        None => Box::new(whole),
        Some(encoding) => Box::new(BufReader::with_capacity(
            BUFFER_BYTES,
            Transcoder { input: BufReader::new(whole), decoder: Some(encoding.new_decoder_with_bom_removal()) },
        )),
    })
}

/// Like [`utf8`], but bytes that are not UTF-8 are taken to be in `encoding`, if there is one.
pub(crate) fn text_in(
    encoding: Option<&'static Encoding>,
    bytes: Vec<u8>,
    path: &Path,
    first_line: u64,
) -> Result<String> {
    let legacy = encoding.filter(|_| simdutf8::basic::from_utf8(&bytes).is_err());
    match legacy.and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(&bytes)) {
        Some(text) => Ok(text.into_owned()),
        None => utf8(bytes, path, first_line),
    }
}

/// The bytes as a string, or an error that names the first line that is not UTF-8.
pub(crate) fn utf8(bytes: Vec<u8>, path: &Path, first_line: u64) -> Result<String> {
    match simdutf8::compat::from_utf8(&bytes) {
        // SAFETY: the bytes were just validated; the standard library would do it again, far more slowly.
        Ok(_) => Ok(unsafe { String::from_utf8_unchecked(bytes) }),
        Err(error) => {
            let at = error.valid_up_to();
            let line = first_line + memchr::memchr_iter(b'\n', &bytes[..at]).count() as u64;
            let message = format!(
                "the byte 0x{:02X} is not UTF-8; save the file as UTF-8, or name a corpus's encoding with --encoding",
                bytes[at]
            );
            Err(Error::input(Place::line(path, line), message))
        }
    }
}

fn first_bytes(stream: &mut Stream) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    stream.take(4).read_to_end(&mut start)?;
    Ok(start)
}

/// UTF-16 shows by its mark or, as every format starts with ASCII, by a zero in every other byte.
fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

struct Transcoder<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
}

impl<R: BufRead> Read for Transcoder<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder {
            let input = self.input.fill_buf()?;
            let last = input.is_empty();
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(input, out, last);
            self.input.consume(read);
            if matches!(result, DecoderResult::Malformed(..)) {
                return Err(io::Error::new(io::ErrorKind::InvalidData, "the UTF-16 text is damaged or cut off"));
            }
            if last {
                self.decoder = None;
            }
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}
