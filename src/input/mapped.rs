//! A regular file as a series of memory maps.
//!
//! A map is released with the last document that borrows from it, so memory stays flat.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use bytes::Bytes;
use indicatif::ProgressBar;
use memmap2::{Mmap, MmapOptions};

use super::{InputFile, cut_short, decode};
use crate::parallel::lock;

/// Below this, reading a file costs less than mapping it.
const SMALLEST: u64 = 512 << 10;
const WINDOW: usize = 2 << 20;

/// The file of each live map, by the map's address.
static LIVE: Mutex<BTreeMap<usize, PathBuf>> = Mutex::new(BTreeMap::new());

pub(super) struct MappedFile {
    path: PathBuf,
    file: File,
    size: u64,
    /// Where the latest window ends.
    mapped_to: u64,
    progress: ProgressBar,
}

impl MappedFile {
    /// The file and its first window. `None` if it is small, needs decoding, or lies where nothing can be mapped.
    pub fn open(input: &InputFile, progress: &ProgressBar) -> Option<(Self, Bytes)> {
        // Elsewhere a mapped file cannot be replaced, as an output may replace its input.
        (cfg!(unix) && input.is_on_disk() && input.size? > SMALLEST).then_some(())?;
        let file = File::open(&input.path).ok()?;
        let size = file.metadata().ok()?.len();
        let mut this = Self { path: input.path.clone(), file, size, mapped_to: 0, progress: ProgressBar::hidden() };
        let window = this.widened(0).ok().flatten().filter(|window| decode::is_plain(window))?;
        progress.inc(this.mapped_to);
        Some((Self { progress: progress.clone(), ..this }, window))
    }

    /// A window over the last `kept` bytes of the one before, and more; `None` at the file's end.
    pub fn widened(&mut self, kept: usize) -> io::Result<Option<Bytes>> {
        if self.file.metadata()?.len() < self.size {
            return Err(cut_short());
        }
        let more = (self.size - self.mapped_to).min(WINDOW.max(kept) as u64);
        if more == 0 {
            return Ok(None);
        }
        let mut options = MmapOptions::new();
        options.offset(self.mapped_to - kept as u64).len(kept + more as usize).populate();
        // SAFETY: whoever sets `ReadOptions::map` promises that the file stays as it is.
        let map = unsafe { options.map(&self.file)? };
        self.mapped_to += more;
        self.progress.inc(more);
        lock(&LIVE).insert(map.as_ptr().addr(), self.path.clone());
        Ok(Some(Bytes::from_owner(Window(map))))
    }
}

struct Window(Mmap);

impl AsRef<[u8]> for Window {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        lock(&LIVE).remove(&self.0.as_ptr().addr());
    }
}

/// What to say when the memory at this address could not be read.
pub(crate) fn bus_error(address: usize) -> crate::Error {
    let maps = lock(&LIVE);
    let path = maps.range(..=address).next_back().map_or(Path::new("an input"), |(_, path)| path);
    crate::Error::io(path)(cut_short())
}
