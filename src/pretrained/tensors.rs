//! The matrices in a safetensors file.

use std::path::Path;

use half::{bf16, f16};
use safetensors::{Dtype, SafeTensorError, SafeTensors};

use crate::learn::neural::Matrix;
use crate::{Error, Place, Result};

pub(super) struct Tensors<'a> {
    file: SafeTensors<'a>,
    /// Shortest first.
    names: Vec<String>,
    path: &'a Path,
}

impl<'a> Tensors<'a> {
    pub fn new(bytes: &'a [u8], path: &'a Path) -> Result<Self> {
        let file = SafeTensors::deserialize(bytes).map_err(|error| unreadable(path, &error))?;
        let mut names: Vec<_> = file.tensors().into_iter().map(|(name, _)| name).collect();
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Ok(Self { file, names, path })
    }

    /// The matrix with one of these names, whatever the model's class has put before it. A vector is one row.
    pub fn find(&self, names: &[impl AsRef<str>]) -> Result<Option<Matrix>> {
        let is_named = |full: &&String| names.iter().any(|name| full.ends_with(name.as_ref()));
        let Some(name) = self.names.iter().find(is_named) else { return Ok(None) };
        let tensor = self.file.tensor(name).map_err(|error| unreadable(self.path, &error))?;
        let values = match tensor.dtype() {
            Dtype::F32 => numbers(tensor.data(), f32::from_le_bytes),
            Dtype::F16 => numbers(tensor.data(), |bytes| f16::from_le_bytes(bytes).into()),
            Dtype::BF16 => numbers(tensor.data(), |bytes| bf16::from_le_bytes(bytes).into()),
            Dtype::F64 => numbers(tensor.data(), |bytes| f64::from_le_bytes(bytes) as f32),
            other => return Err(self.fault(format!("`{}` holds {other}, and not floats", name.escape_debug()))),
        };
        Ok((!values.is_empty()).then(|| Matrix { width: tensor.shape().last().copied().unwrap_or(1), values }))
    }

    /// The same for a matrix that must be there, with rows of this width.
    pub fn get(&self, names: &[impl AsRef<str>], width: usize) -> Result<Matrix> {
        let found = self.find(names)?.filter(|matrix| matrix.width == width);
        found.ok_or_else(|| self.fault(format!("has no `{}` with rows of {width} numbers", names[0].as_ref())))
    }

    pub fn fault(&self, message: String) -> Error {
        Error::input(Place::file(self.path), message)
    }
}

fn numbers<const N: usize>(bytes: &[u8], read: impl Fn([u8; N]) -> f32) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(read).collect()
}

fn unreadable(path: &Path, error: &SafeTensorError) -> Error {
    Error::input(Place::file(path), format!("cannot be read as safetensors: {error}"))
}
