//! One file as a series of blocks, from a memory map where that is possible and from a stream where not.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use memmap2::Mmap;

use super::decode::{self, UTF8_MARK};
use super::{InputFile, stream_error};
use crate::{Error, Place, Result, limits};

/// Below this size, reading a file is cheaper than mapping it.
const SMALLEST_MAP: u64 = 1 << 20;
/// How much more of a file is looked at when a block's end is not yet in sight.
const STEP: usize = 256 << 10;
/// How far the reader moves before the mapped pages behind it are given back.
const RELEASE_STEP: usize = 8 << 20;

/// Readers append a few strings to a block, which should not make it move.
const SPARE_BYTES: usize = 4 << 10;

/// Some whole lines of a file.
pub(crate) struct Block {
    pub bytes: Vec<u8>,
    pub first_line: u64,
}

/// An open file, decompressed and without a byte order mark.
pub(crate) struct Source {
    path: PathBuf,
    window: Window,
    /// Where the next block starts in the window.
    start: usize,
    line: u64,
}

enum Window {
    Mapped { map: Mmap, visible: usize, released: usize },
    Streamed { stream: Box<dyn Read + Send>, buffer: Vec<u8> },
}

impl Source {
    /// Opens a file. `on_disk` wraps the undecoded stream, for a caller that counts its bytes.
    pub fn open(file: &InputFile, on_disk: impl FnOnce(Box<dyn Read + Send>) -> Box<dyn Read + Send>) -> Result<Self> {
        let path = file.path.clone();
        if let Some(map) = file.size.filter(|&size| size >= SMALLEST_MAP).and_then(|_| map_plain(&path)) {
            let start = if map.starts_with(UTF8_MARK) { UTF8_MARK.len() } else { 0 };
            return Ok(Self { path, window: Window::Mapped { map, visible: start, released: 0 }, start, line: 1 });
        }
        let stream = decode::decompressed(on_disk(super::open(&path)?)).and_then(decode::as_utf8);
        let stream = stream.and_then(decode::with_line_feeds).map_err(stream_error(&path))?;
        Ok(Self { path, window: Window::Streamed { stream, buffer: Vec::new() }, start: 0, line: 1 })
    }

    /// Whether the blocks come from a memory map, which `on_disk` does not see.
    pub fn is_mapped(&self) -> bool {
        matches!(self.window, Window::Mapped { .. })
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
        let bytes = match &mut self.window {
            Window::Streamed { buffer, .. } if length == buffer.len() => std::mem::take(buffer),
            _ => {
                let mut bytes = Vec::with_capacity(length + SPARE_BYTES);
                bytes.extend_from_slice(&self.pending()[..length]);
                self.start += length;
                bytes
            }
        };
        if let Window::Mapped { map, released, .. } = &mut self.window {
            while self.start - *released >= RELEASE_STEP {
                release(map, *released, RELEASE_STEP);
                *released += RELEASE_STEP;
            }
        }
        let first_line = self.line;
        self.line += memchr::memchr_iter(b'\n', &bytes).count() as u64;
        Block { bytes, first_line }
    }

    fn pending(&self) -> &[u8] {
        match &self.window {
            Window::Mapped { map, visible, .. } => &map[self.start..*visible],
            Window::Streamed { buffer, .. } => &buffer[self.start..],
        }
    }

    /// Brings more of the file into sight; false at its end. Growing by a share keeps repeated searches linear.
    fn widen(&mut self) -> Result<bool> {
        let step = STEP.max(self.pending().len() / 4);
        match &mut self.window {
            Window::Mapped { map, visible, .. } => {
                let more = step.min(map.len() - *visible);
                *visible += more;
                Ok(more > 0)
            }
            Window::Streamed { stream, buffer } => {
                buffer.drain(..std::mem::take(&mut self.start));
                if buffer.len() == buffer.capacity() {
                    buffer.reserve_exact(step);
                }
                let more = stream.take(step as u64).read_to_end(buffer).map_err(stream_error(&self.path))?;
                Ok(more > 0)
            }
        }
    }
}

/// A map of the file, unless it needs decoding or the system refuses.
fn map_plain(path: &Path) -> Option<Mmap> {
    let file = File::open(path).ok()?;
    // SAFETY: the map is only read, and each block is copied before it is checked and parsed. As with every
    // mapping, another program that truncates the file meanwhile can end this one.
    let map = unsafe { Mmap::map(&file) }.ok()?;
    decode::is_plain(&map).then_some(map)
}

#[cfg(unix)]
fn release(map: &Mmap, offset: usize, length: usize) {
    // SAFETY: the map is shared and read-only, so dropped pages would read the same again; nothing borrows them.
    // A refusal only costs resident memory.
    let _ = unsafe { map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, offset, length) };
}

#[cfg(not(unix))]
fn release(_: &Mmap, _: usize, _: usize) {}
