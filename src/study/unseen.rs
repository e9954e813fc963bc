//! No model is measured on what it learned from.

use crate::{Error, Result};

/// Fails if more than a few of a corpus's documents were `learned` from.
pub(super) fn refuse_training_texts(corpus: &str, learned: impl ExactSizeIterator<Item = bool>) -> Result<()> {
    let (documents, learned) = (learned.len(), learned.filter(|&is_learned| is_learned).count());
    let said = format!("{corpus}: the model was trained on {learned} of these {documents} texts");
    // The parts of a published corpus may share a few.
    if 20 * learned > documents {
        return Err(Error::Data(format!("{said}, so a score on them says nothing; take a validation or test set")));
    }
    if learned > 0 {
        log::warn!("{said}");
    }
    Ok(())
}
