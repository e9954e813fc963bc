//! One file as a series of blocks, which are copied from a stream or borrowed from a memory map.

use std::io::{self, ErrorKind, Read};
use std::path::PathBuf;

use bytes::Bytes;
use encoding_rs::Encoding;
use indicatif::ProgressBar;

use super::mapped::MappedFile;
use super::{InputFile, Stream, decode, stream_error};
use crate::{Error, Place, Result, limits};

/// How much more of a stream is looked at when a block's end is not yet in sight.
const STEP: usize = 256 << 10;
/// How much of a file tells how its lines end.
const LINE_END_SAMPLE: usize = 64 << 10;

/// Some whole lines of a file.
pub(crate) struct Block {
    pub bytes: Bytes,
    pub first_line: u64,
}

/// An open file, decompressed and without a byte order mark.
pub(crate) struct InputStream {
    path: PathBuf,
    /// The bytes that are in sight and not yet handed on.
    pending: Pending,
    line: u64,
}

enum Pending {
    Read(Buffer),
    Mapped(MappedFile, Bytes),
}

impl InputStream {
    /// Opens a file, with its line ends as they are. `progress` counts its bytes on disk.
    pub fn open(file: &InputFile, encoding: Option<&'static Encoding>, progress: &ProgressBar) -> Result<Self> {
        let on_disk = Box::new(progress.wrap_read(file.open()?));
        let stream = decode::decompressed(on_disk).and_then(|stream| decode::as_utf8(stream, encoding));
        let buffer = Buffer {
            stream: stream.map_err(stream_error(&file.path))?,
            bytes: Vec::new(),
            start: 0,
            end: 0,
            step: file.size.map_or(STEP, |size| size.min(STEP as u64 - 1) as usize + 1),
            is_exhausted: false,
            turns_cr_into_lf: false,
        };
        Ok(Self { path: file.path.clone(), pending: Pending::Read(buffer), line: 1 })
    }

    /// Maps a file, if that is possible and pays.
    pub fn map(file: &InputFile, progress: &ProgressBar) -> Option<Self> {
        let (map, window) = MappedFile::open(file, progress).filter(|(_, window)| !ends_lines_in_cr(window))?;
        Some(Self { path: file.path.clone(), pending: Pending::Mapped(map, window), line: 1 })
    }

    /// Whether lines end in a carriage return alone, as on classic Mac OS and in some spreadsheets after it.
    pub fn ends_lines_in_cr(&mut self) -> Result<bool> {
        self.peek(LINE_END_SAMPLE).map(ends_lines_in_cr)
    }

    /// From here on, such line ends become line feeds.
    pub fn end_lines_in_lf(&mut self) -> Result<()> {
        if self.ends_lines_in_cr()?
            && let Pending::Read(buffer) = &mut self.pending
        {
            buffer.turns_cr_into_lf = true;
            cr_into_lf(&mut buffer.bytes[buffer.start..buffer.end]);
        }
        Ok(())
    }

    /// At least `length` of the next bytes, unless the file ends first.
    pub fn peek(&mut self, length: usize) -> Result<&[u8]> {
        while self.pending().len() < length && self.widen()? {}
        // What is guessed from the start of a file must not depend on how it is read.
        let most = if matches!(self.pending, Pending::Mapped(..)) { length.max(STEP) } else { usize::MAX };
        Ok(&self.pending()[..self.pending().len().min(most)])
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
        let bytes = match &mut self.pending {
            Pending::Read(buffer) => buffer.take(length).into(),
            Pending::Mapped(_, window) => window.split_to(length),
        };
        let first_line = self.line;
        self.line += line_ends(&bytes);
        Block { bytes, first_line }
    }

    fn pending(&self) -> &[u8] {
        match &self.pending {
            Pending::Read(buffer) => &buffer.bytes[buffer.start..buffer.end],
            Pending::Mapped(_, window) => window,
        }
    }

    /// Brings more of the file into sight; false at its end. Growing by a share keeps repeated searches linear.
    fn widen(&mut self) -> Result<bool> {
        let has_grown = match &mut self.pending {
            Pending::Read(buffer) => buffer.widen(),
            Pending::Mapped(file, window) => file.widened(window.len()).map(|it| it.map(|it| *window = it).is_some()),
        };
        has_grown.map_err(stream_error(&self.path))
    }
}

struct Buffer {
    stream: Stream,
    /// `bytes[start..end]` has been read and not yet handed on.
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    /// How much the next read asks for. A small file needs no large buffer.
    step: usize,
    is_exhausted: bool,
    turns_cr_into_lf: bool,
}

impl Buffer {
    fn take(&mut self, length: usize) -> Vec<u8> {
        if self.is_exhausted && (self.start, self.end) == (0, length) {
            self.bytes.truncate(std::mem::take(&mut self.end));
            return std::mem::take(&mut self.bytes);
        }
        self.start += length;
        self.bytes[self.start - length..self.start].to_vec()
    }

    fn widen(&mut self) -> io::Result<bool> {
        if self.is_exhausted {
            return Ok(false);
        }
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            self.end -= std::mem::take(&mut self.start);
        }
        let before = self.end;
        let goal = before + std::mem::replace(&mut self.step, STEP).max(before / 4);
        if self.bytes.len() < goal {
            self.bytes.reserve_exact(goal - self.bytes.len());
            self.bytes.resize(goal, 0);
        }
        while self.end < goal && !self.is_exhausted {
            match self.stream.read(&mut self.bytes[self.end..goal]) {
                Ok(length) => (self.end, self.is_exhausted) = (self.end + length, length == 0),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        if self.turns_cr_into_lf {
            cr_into_lf(&mut self.bytes[before..self.end]);
        }
        Ok(self.end > before)
    }
}

fn ends_lines_in_cr(start: &[u8]) -> bool {
    let start = start[..start.len().min(LINE_END_SAMPLE)].trim_ascii_end();
    memchr::memchr(b'\n', start).is_none() && memchr::memchr(b'\r', start).is_some()
}

pub(crate) fn cr_into_lf(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
}

pub(crate) fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
