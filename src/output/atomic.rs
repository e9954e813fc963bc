//! An output that is written beside its place, and moved there once it is complete.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

use crate::input::{extension, is_standard_stream};
use crate::parallel::lock;
use crate::{Error, Result};

const BUFFER_BYTES: usize = 1 << 16;
const GZIP_LEVEL: u32 = 4;

/// The drafts being written, so that an interrupt can remove them.
static DRAFTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

type Raw = Box<dyn Write + Send>;

/// A file being written, or standard output for `-`; compressed if the name ends in `.gz` or `.zst`.
/// Dropped without [`commit`](Self::commit), it leaves an earlier file of that name as it was.
pub(crate) struct Output {
    path: PathBuf,
    stream: BufWriter<Encoder>,
    draft: Option<Draft>,
}

impl Output {
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (raw, draft) = open(path).map_err(Error::io(path))?;
        let encoder = match extension(path).as_str() {
            "gz" => Encoder::Gzip(Box::new(flate2::write::GzEncoder::new(raw, flate2::Compression::new(GZIP_LEVEL)))),
            "zst" => Encoder::Zstd(zstd::Encoder::new(raw, 0).map_err(Error::io(path))?),
            _ => Encoder::Plain(raw),
        };
        Ok(Self { path: path.into(), stream: BufWriter::with_capacity(BUFFER_BYTES, encoder), draft })
    }

    /// Finishes the file and puts it in its place.
    pub fn commit(self) -> Result<()> {
        self.close()?.commit()
    }

    /// Finishes the file but does not yet put it in its place, for files that should appear together.
    pub fn close(self) -> Result<Closed> {
        let Self { path, stream, draft } = self;
        let encoder = stream.into_inner().map_err(io::IntoInnerError::into_error);
        encoder.and_then(Encoder::finish).map_err(Error::io(&path))?;
        Ok(Closed(draft))
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// A complete file that has not been moved to its place.
pub(crate) struct Closed(Option<Draft>);

impl Closed {
    pub fn commit(self) -> Result<()> {
        let Some(Draft { file, target, _listed }) = self.0 else { return Ok(()) };
        file.persist(&target).map_err(|failure| Error::io(&target)(failure.error))
    }
}

/// Removes every draft, and ends the process before another can be begun.
pub(crate) fn remove_unfinished(exit_code: i32) -> ! {
    let drafts = lock(&DRAFTS);
    for path in drafts.iter() {
        // The process is ending, so there is nobody to tell of a failure.
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    }
    std::process::exit(exit_code)
}

struct Draft {
    file: TempPath,
    target: PathBuf,
    _listed: Listed,
}

/// An entry in [`DRAFTS`].
pub(super) struct Listed(PathBuf);

impl Listed {
    pub fn new(path: &Path) -> Self {
        lock(&DRAFTS).insert(path.into());
        Self(path.into())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        lock(&DRAFTS).remove(&self.0);
    }
}

fn open(path: &Path) -> io::Result<(Raw, Option<Draft>)> {
    if is_standard_stream(path) {
        return Ok((Box::new(io::stdout()), None));
    }
    let earlier = fs::metadata(path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        // A device or a named pipe cannot be replaced, and a folder gives the right error.
        return Ok((Box::new(File::options().write(true).open(path)?), None));
    }
    // Through a symbolic link, the file is replaced and the link stays.
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(Path::new("/"));
    fs::create_dir_all(folder)?;

    let mut drafts = lock(&DRAFTS);
    let mut builder = tempfile::Builder::new();
    let draft = builder.prefix(".corefkit-").suffix(".tmp").make_in(folder, |name| File::create_new(name))?;
    let (file, name) = draft.into_parts();
    if let Some(earlier) = earlier {
        file.set_permissions(earlier.permissions())?;
    }
    drafts.insert(name.to_path_buf());
    Ok((Box::new(file), Some(Draft { _listed: Listed(name.to_path_buf()), file: name, target })))
}

enum Encoder {
    Plain(Raw),
    Gzip(Box<flate2::write::GzEncoder<Raw>>),
    Zstd(zstd::Encoder<'static, Raw>),
}

impl Encoder {
    fn stream(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(stream) => stream,
            Self::Gzip(stream) => stream,
            Self::Zstd(stream) => stream,
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(raw) => raw,
            Self::Gzip(stream) => stream.finish()?,
            Self::Zstd(stream) => stream.finish()?,
        }
        .flush()
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream().flush()
    }
}
