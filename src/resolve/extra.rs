//! Values of the catalogue's features as binary features. The set is empty until the catalogue exists.

use serde::{Deserialize, Serialize};

use super::Prepared;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ExtraFeatures(Vec<String>);

pub(crate) struct ExtraReader<'a>(&'a ExtraFeatures);

impl ExtraFeatures {
    pub fn names(&self) -> &[String] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn reader<'a>(&'a self, _: &Prepared) -> ExtraReader<'a> {
        ExtraReader(self)
    }
}

impl ExtraReader<'_> {
    pub fn of_anaphor(&self, _: usize, _: impl FnMut(u32)) {}
    pub fn of_antecedent(&self, _: usize, _: impl FnMut(u32)) {}
    pub fn of_pair(&self, _: usize, _: usize, _: impl FnMut(u32)) {}
    pub fn for_each(&self, _: usize, _: usize, _: impl FnMut(u32)) {}
}
