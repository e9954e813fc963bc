//! Where an encoder runs.

use super::kernels::Kernels;
use super::layers::Stack;
use super::loading::Config;
use crate::pretrained::tensors::Tensors;
use crate::{Error, Result};

const VARIABLE: &str = "COREFKIT_DEVICE";

pub(super) enum Device {
    Kernels,
    #[cfg(feature = "candle")]
    Candle(candle_core::Device),
}

impl Device {
    pub fn chosen() -> Result<Self> {
        let lacking =
            |value, feature| Error::Usage(format!("{VARIABLE}={value} needs a build with the `{feature}` feature"));
        match &*std::env::var_os(VARIABLE).unwrap_or_default().to_string_lossy().trim().to_lowercase() {
            #[cfg(feature = "candle")]
            "" if cfg!(feature = "cuda") => Ok(Self::gpu().unwrap_or_else(|error| {
                log::warn!("no GPU can be used, so the encoder runs on the CPU: {error}");
                Self::Kernels
            })),
            "" | "cpu" => Ok(Self::Kernels),
            #[cfg(feature = "candle")]
            "cuda" if cfg!(feature = "cuda") => Self::gpu()
                .map_err(|error| Error::Usage(format!("{VARIABLE} is cuda, but no GPU can be used: {error}"))),
            "cuda" => Err(lacking("cuda", "cuda")),
            #[cfg(feature = "candle")]
            "cpu-f32" => Ok(Self::Candle(candle_core::Device::Cpu)),
            #[cfg(not(feature = "candle"))]
            "cpu-f32" => Err(lacking("cpu-f32", "candle")),
            other => {
                Err(Error::Usage(format!("{VARIABLE} is `{}`, and not cpu, cpu-f32 or cuda", other.escape_debug())))
            }
        }
    }

    #[cfg(feature = "candle")]
    fn gpu() -> candle_core::Result<Self> {
        candle_core::Device::new_cuda(0).map(Self::Candle).inspect(|_| log::info!("the encoder runs on a GPU"))
    }

    /// Loads so many layers. `kernels` are those for the CPU.
    pub fn stack(self, config: &Config, tensors: &Tensors, layers: usize, kernels: Kernels) -> Result<Box<dyn Stack>> {
        match self {
            Self::Kernels => config.stack(tensors, layers, kernels),
            #[cfg(feature = "candle")]
            Self::Candle(device) => config.stack(tensors, layers, super::candle::Candle::new(device)),
        }
    }
}
