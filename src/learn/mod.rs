//! Learners that know nothing of coreference.

pub(crate) mod boost;
pub(crate) mod svm;
