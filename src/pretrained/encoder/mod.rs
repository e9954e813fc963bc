//! A transformer's encoder that is run and never trained: BERT, RoBERTa and their kin, or T5's.

#[cfg(feature = "candle")]
mod candle;
mod device;
mod identity;
mod kernels;
mod layers;
mod loading;
mod passages;

use std::sync::{Arc, Mutex, OnceLock};

use serde::{Deserialize, Serialize};

use self::identity::Checksums;
use self::layers::{Frame, Stack};
pub(crate) use self::passages::Passage;
use super::hub::Repository;
use super::pieces::Pieces;
use super::tensors::Tensors;
use super::{CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE};
use crate::document::{Document, WordId};
use crate::learn::neural::Matrix;
use crate::parallel::lock;
use crate::{Error, Place, Result, input};

/// How many of an encoder's layers are run.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Depth {
    All,
    /// Five sixths. The last ones serve the guessing of masked words.
    Most,
}

pub(crate) struct Encoder {
    pieces: Pieces,
    frame: Frame,
    stack: Box<dyn Stack>,
    /// Of the weights' file.
    checksum: u32,
    files: Checksums,
    /// Punctuation gets no space before it. Models that name no other files than the weights learned with one.
    joins: bool,
}

impl Encoder {
    /// `source` is a folder, or a model on the hub.
    fn open(source: &str, depth: Depth) -> Result<Self> {
        let device = device::Device::chosen()?;
        let repository = Repository { source, advice: "--encoder takes a folder with the model's files instead" };
        let config = loading::Config::read(&repository.file(CONFIG_FILE)?)?;
        let tokenizer = repository.file(TOKENIZER_FILE)?;
        let faulty = |fault| Error::input(Place::file(&tokenizer), fault);
        let json = input::read_text(&tokenizer)?;
        let read_tokenizer = || Pieces::new(&json).map(|pieces| (pieces, identity::checksums(&config, &json)));
        let path = repository.file(WEIGHTS_FILE)?;
        let tensors = Tensors::open(&path)?;
        let (tokenizer_read, frame, checksum) = std::thread::scope(|scope| {
            let reader = scope.spawn(read_tokenizer);
            let (frame, checksum) = (config.frame(&tensors, depth), tensors.checksum());
            (reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), frame, checksum)
        });
        let ((pieces, files), frame, checksum) = (tokenizer_read.map_err(faulty)?, frame?, checksum?);
        let kernels = kernels::Kernels { in_bytes: identity::takes_shortcuts(checksum, &files) };
        let stack = device.stack(&config, &tensors, frame.layers, kernels)?;
        if pieces.count() > frame.words.height() {
            return Err(faulty("has more word pieces than the encoder has vectors".into()));
        }
        Ok(Self { pieces, frame, stack, checksum, files, joins: true })
    }

    /// Changes with any of its files.
    pub fn identity(&self) -> impl std::hash::Hash {
        (self.checksum, &self.files)
    }

    /// The length of a word's state.
    pub fn width(&self) -> usize {
        self.frame.words.width
    }

    pub fn layers(&self) -> usize {
        self.frame.layers
    }

    /// The attention heads of one layer.
    pub fn heads(&self) -> usize {
        self.frame.heads
    }

    /// The document in pieces that fit the encoder. Each of `blended`, which are in order, is read as halfway between its
    /// own word and the one beside it.
    pub fn passages(&self, document: &Document, blended: &[(WordId, String)]) -> Vec<Passage> {
        let is_short = identity::takes_shortcuts(self.checksum, &self.files);
        let overlap = if is_short { passages::SHORT_OVERLAP } else { passages::OVERLAP };
        passages::cut(document, blended, &self.pieces, (self.frame.window, overlap), self.joins)
    }

    /// The last states of the `wanted` pieces of a passage. `attend` sees each head's attention, from row to column, and
    /// `watch` each layer's states. In the last layer, their rows too are only the wanted ones.
    pub fn run(
        &self,
        passage: &Passage,
        wanted: &[usize],
        mut attend: impl FnMut(&Matrix),
        mut watch: impl FnMut(&Matrix),
    ) -> Result<Matrix> {
        self.stack.run(&self.frame, passage.vectors(&self.frame.words), wanted, &mut attend, &mut watch)
    }
}

/// An encoder as a model names it. It is loaded when it is first needed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Frozen {
    pub source: String,
    pub checksum: u32,
    depth: Depth,
    /// From the model's header.
    #[serde(skip)]
    files: OnceLock<Checksums>,
    #[serde(skip)]
    loaded: Arc<Mutex<Option<Arc<Encoder>>>>,
}

impl Frozen {
    pub fn new(source: &str, depth: Depth) -> Result<Self> {
        let encoder = Encoder::open(source, depth)?;
        let (checksum, files) = (encoder.checksum, encoder.files.clone().into());
        let loaded = Arc::new(Mutex::new(Some(Arc::new(encoder))));
        let public = identity::public_source(source);
        identity::remember(source, &public, checksum);
        Ok(Self { source: public, checksum, depth, files, loaded })
    }

    pub fn files(&self) -> Checksums {
        self.files.get().cloned().unwrap_or_default()
    }

    pub fn expect_files(&self, files: &Checksums) {
        self.files.get_or_init(|| files.clone());
    }

    /// `copy` names another place that has the same encoder.
    pub fn load(&self, copy: Option<&str>) -> Result<Arc<Encoder>> {
        let mut loaded = lock(&self.loaded);
        if let Some(encoder) = &*loaded {
            return Ok(encoder.clone());
        }
        let remembered = identity::remembered(&self.source, self.checksum);
        let source = copy.or(remembered.as_deref()).unwrap_or(&self.source);
        let files = self.files();
        let encoder = Encoder { joins: !files.is_empty(), ..Encoder::open(source, self.depth)? };
        if encoder.checksum != self.checksum {
            return Err(Error::Data(format!(
                "the weights of {source} have the checksum {:08x}, and the model was trained on {} with {:08x}; \
                 --encoder names a folder that has those",
                encoder.checksum, self.source, self.checksum
            )));
        }
        let expected = if files.is_empty() { identity::known_for(self.checksum) } else { files };
        if let Some((file, _)) = expected.iter().find(|&(file, sum)| encoder.files.get(file) != Some(sum)) {
            return Err(Error::Data(format!(
                "the {file} of {source} is another than the model was trained with; --encoder names a folder that \
                 has all the files of {}",
                self.source
            )));
        }
        Ok(loaded.insert(Arc::new(encoder)).clone())
    }
}
