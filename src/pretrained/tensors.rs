//! The matrices in a safetensors file, each read when it is asked for. The file is never in memory whole.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use half::{bf16, f16};
use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::learn::neural::Matrix;
use crate::{Error, Place, Result};

/// So many bytes are read at a time.
const CHUNK: usize = 1 << 18;

pub(super) struct Tensors<'a> {
    header: Metadata,
    /// Where the first tensor starts.
    start: u64,
    /// Shortest first.
    names: Vec<String>,
    path: &'a Path,
}

impl<'a> Tensors<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let unreadable = |why: String| Error::input(Place::file(path), format!("cannot be read as safetensors: {why}"));
        let (mut file, mut length) = (File::open(path).map_err(Error::io(path))?, [0; 8]);
        file.read_exact(&mut length).map_err(|error| unreadable(error.to_string()))?;
        let (length, size) = (u64::from_le_bytes(length), file.metadata().map_err(Error::io(path))?.len());
        let header: Metadata = serde_json::from_reader(std::io::BufReader::new(file.take(length)))
            .map_err(|error| unreadable(error.to_string()))?;
        let start = length.saturating_add(8);
        if size.checked_sub(start) != Some(header.data_len() as u64) {
            return Err(unreadable("its length is not what its header says".into()));
        }
        let mut names = header.offset_keys();
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(Self { header, start, names, path })
    }

    /// Of the whole file.
    pub fn checksum(&self) -> Result<u32> {
        let mut hasher = crc32fast::Hasher::new();
        self.read(0, self.start as usize + self.header.data_len(), |bytes| hasher.update(bytes))?;
        Ok(hasher.finalize())
    }

    /// The matrix with one of these names, whatever the model's class has put before it. A vector is one row.
    pub fn find(&self, names: &[impl AsRef<str>]) -> Result<Option<Matrix>> {
        let is_named = |full: &&String| names.iter().any(|name| full.ends_with(name.as_ref()));
        let Some(name) = self.names.iter().find(is_named) else { return Ok(None) };
        let Some(tensor) = self.header.info(name) else { return Ok(None) };
        let values = match tensor.dtype {
            Dtype::F32 => self.numbers(tensor, f32::from_le_bytes),
            Dtype::F16 => self.numbers(tensor, |bytes| f16::from_le_bytes(bytes).into()),
            Dtype::BF16 => self.numbers(tensor, |bytes| bf16::from_le_bytes(bytes).into()),
            Dtype::F64 => self.numbers(tensor, |bytes| f64::from_le_bytes(bytes) as f32),
            other => Err(self.fault(format!("`{}` holds {other}, and not floats", name.escape_debug()))),
        }?;
        Ok((!values.is_empty()).then(|| Matrix { width: tensor.shape.last().copied().unwrap_or(1), values }))
    }

    /// The same for a matrix that must be there, with rows of this width.
    pub fn get(&self, names: &[impl AsRef<str>], width: usize) -> Result<Matrix> {
        let found = self.find(names)?.filter(|matrix| matrix.width == width);
        found.ok_or_else(|| self.fault(format!("has no `{}` with rows of {width} numbers", names[0].as_ref())))
    }

    pub fn fault(&self, message: String) -> Error {
        Error::input(Place::file(self.path), message)
    }

    fn numbers<const N: usize>(&self, tensor: &TensorInfo, number: impl Fn([u8; N]) -> f32) -> Result<Vec<f32>> {
        let (first, end) = tensor.data_offsets;
        let mut values = Vec::with_capacity((end - first) / N);
        let take = |bytes: &[u8]| values.extend(bytes.as_chunks().0.iter().copied().map(&number));
        self.read(self.start + first as u64, end - first, take)?;
        Ok(values)
    }

    /// Several threads read, so each call opens the file.
    fn read(&self, from: u64, length: usize, mut take: impl FnMut(&[u8])) -> Result<()> {
        let (mut file, mut chunk) = (File::open(self.path).map_err(Error::io(self.path))?, vec![0; CHUNK.min(length)]);
        file.seek(SeekFrom::Start(from)).map_err(Error::io(self.path))?;
        for done in (0..length).step_by(CHUNK) {
            let chunk = &mut chunk[..CHUNK.min(length - done)];
            file.read_exact(chunk).map_err(Error::io(self.path))?;
            take(chunk);
        }
        Ok(())
    }
}
