//! One file as a series of blocks.
//!
//! A file is read, not mapped: each block becomes a document's own buffer and is copied anyway, and a map of a file
//! that another program cuts short would kill the process.

use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::{InputFile, Stream, decode, stream_error};
use crate::{Error, Place, Result, limits};

/// How much more of a file is looked at when a block's end is not yet in sight.
const STEP: usize = 256 << 10;
/// How much of a file tells how its lines end.
const LINE_END_SAMPLE: usize = 64 << 10;
/// Readers append a few strings to a block, which should not make it move.
const SPARE_BYTES: usize = 4 << 10;

/// Some whole lines of a file.
pub(crate) struct Block {
    pub bytes: Vec<u8>,
    pub first_line: u64,
}

/// An open file, decompressed and without a byte order mark.
pub(crate) struct InputStream {
    path: PathBuf,
    stream: Stream,
    /// `buffer[start..end]` has been read and not yet handed on.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How much the next read asks for. A small file needs no large buffer.
    step: usize,
    is_exhausted: bool,
    turns_cr_into_lf: bool,
    line: u64,
}

impl InputStream {
    /// Opens a file, with its line ends as they are. `on_disk` wraps the undecoded stream, to count its bytes.
    pub fn open(
        file: &InputFile,
        encoding: Option<&'static Encoding>,
        on_disk: impl FnOnce(Stream) -> Stream,
    ) -> Result<Self> {
        let path = file.path.clone();
        let stream = decode::decompressed(on_disk(file.open()?)).and_then(|stream| decode::as_utf8(stream, encoding));
        Ok(Self {
            stream: stream.map_err(stream_error(&path))?,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            step: file.size.map_or(STEP, |size| size.min(STEP as u64 - 1) as usize + 1),
            is_exhausted: false,
            turns_cr_into_lf: false,
            line: 1,
            path,
        })
    }

    /// Whether lines end in a carriage return alone, as on classic Mac OS and in some spreadsheets after it.
    pub fn ends_lines_in_cr(&mut self) -> Result<bool> {
        let start = self.peek(LINE_END_SAMPLE)?;
        let start = start[..start.len().min(LINE_END_SAMPLE)].trim_ascii_end();
        Ok(memchr::memchr(b'\n', start).is_none() && memchr::memchr(b'\r', start).is_some())
    }

    /// From here on, such line ends become line feeds.
    pub fn end_lines_in_lf(&mut self) -> Result<()> {
        if self.ends_lines_in_cr()? {
            self.turns_cr_into_lf = true;
            cr_into_lf(&mut self.buffer[self.start..self.end]);
        }
        Ok(())
    }

    /// At least `length` of the next bytes, unless the file ends first.
    pub fn peek(&mut self, length: usize) -> Result<&[u8]> {
        while self.pending().len() < length && self.widen()? {}
        Ok(self.pending())
    }

    /// The next block. `end_of_first` is shown ever more of the file, until it says where the block ends.
    pub fn next_block(&mut self, end_of_first: impl Fn(&[u8]) -> Option<usize>) -> Result<Option<Block>> {
        let length = loop {
            match end_of_first(self.pending()) {
                Some(end) => break end,
                None if self.pending().len() > limits::DOCUMENT_BYTES || !self.widen()? => break self.pending().len(),
                None => {}
            }
        };
        if length > limits::DOCUMENT_BYTES {
            let limit = limits::in_mebibytes(limits::DOCUMENT_BYTES);
            let message = format!("the document that starts here is larger than the limit of {limit}; split it");
            return Err(Error::input(Place::line(&self.path, self.line), message));
        }
        Ok((length > 0).then(|| self.take(length)))
    }

    fn take(&mut self, length: usize) -> Block {
        let bytes = if self.is_exhausted && (self.start, self.end) == (0, length) {
            self.buffer.truncate(std::mem::take(&mut self.end));
            std::mem::take(&mut self.buffer)
        } else {
            let mut bytes = Vec::with_capacity(length + SPARE_BYTES.min(length));
            bytes.extend_from_slice(&self.pending()[..length]);
            self.start += length;
            bytes
        };
        let first_line = self.line;
        self.line += line_ends(&bytes);
        Block { bytes, first_line }
    }

    fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Brings more of the file into sight; false at its end. Growing by a share keeps repeated searches linear.
    fn widen(&mut self) -> Result<bool> {
        if self.is_exhausted {
            return Ok(false);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= std::mem::take(&mut self.start);
        }
        let before = self.end;
        let goal = before + std::mem::replace(&mut self.step, STEP).max(before / 4);
        if self.buffer.len() < goal {
            self.buffer.reserve_exact(goal - self.buffer.len());
            self.buffer.resize(goal, 0);
        }
        while self.end < goal && !self.is_exhausted {
            match self.stream.read(&mut self.buffer[self.end..goal]) {
                Ok(length) => (self.end, self.is_exhausted) = (self.end + length, length == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(stream_error(&self.path)(error)),
            }
        }
        if self.turns_cr_into_lf {
            cr_into_lf(&mut self.buffer[before..self.end]);
        }
        Ok(self.end > before)
    }
}

pub(crate) fn cr_into_lf(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
}

pub(crate) fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
