//! What the start of a file says about all its documents.

use std::sync::Arc;

use super::conll2012;

#[derive(Clone, Default)]
pub(crate) struct Preamble {
    /// The latest `# global.Entity` of CoNLL-U.
    pub(super) entity_fields: Option<Arc<str>>,
    /// The names of the columns, in CoNLL-U Plus and GAP.
    pub(super) column_names: Option<Arc<str>>,
    pub(super) conll_layout: Option<conll2012::Layout>,
}
