//! Where an encoder runs.

use candle_core::Device;
use candle_core::utils::cuda_is_available;

use crate::{Error, Result};

const VARIABLE: &str = "COREFKIT_DEVICE";

/// The device for candle, or none for corefkit's own kernels.
pub(super) fn chosen() -> Result<Option<Device>> {
    let gpu = || Device::new_cuda(0).inspect(|_| log::info!("the encoder runs on a GPU"));
    match &*std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_lowercase() {
        "" if cuda_is_available() => Ok(gpu()
            .inspect_err(|error| log::warn!("no GPU can be used, so the encoder runs on the CPU: {error}"))
            .ok()),
        "" | "cpu" => Ok(None),
        "cpu-f32" => Ok(Some(Device::Cpu)),
        "cuda" if cuda_is_available() => gpu()
            .map(Some)
            .map_err(|error| Error::Usage(format!("{VARIABLE} is cuda, but no GPU can be used: {error}"))),
        "cuda" => Err(Error::Usage(format!("{VARIABLE}=cuda needs a build with the `cuda` feature"))),
        other => Err(Error::Usage(format!("{VARIABLE} is `{}`, and not cpu, cpu-f32 or cuda", other.escape_debug()))),
    }
}
