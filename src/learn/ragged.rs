//! Rows of differing lengths in one allocation.

use std::ops::{Index, Range};

/// A list of rows, built by pushing items and ending rows.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ragged<T> {
    items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T> Default for Ragged<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T> Ragged<T> {
    /// Adds an item to the open row.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    /// Adds items to the open row, and ends it.
    #[inline]
    pub fn push_row(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.end_row();
    }

    #[inline]
    pub fn end_row(&mut self) {
        self.bounds.push(self.items.len());
    }

    /// The number of ended rows.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Where a row lies among the items of all rows.
    #[inline]
    pub fn range(&self, row: usize) -> Range<usize> {
        self.bounds[row]..self.bounds[row + 1]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.bounds.windows(2).map(|bounds| &self.items[bounds[0]..bounds[1]])
    }

    /// Rows of the same lengths.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Ragged<U> {
        Ragged { items: self.items.iter().map(convert).collect(), bounds: self.bounds.clone() }
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.items[self.range(row)]
    }
}
