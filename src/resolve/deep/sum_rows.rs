//! An embedding bag for candle, which lacks one: sums of chosen rows of a table.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Tensor, bail};

use crate::learn::ragged::Ragged;

/// For each bag, the sum of the table's rows that it names.
pub(super) fn sum_rows(table: &Tensor, bags: Ragged<u32>) -> Result<Tensor> {
    table.contiguous()?.apply_op1(SumRows(Arc::new(bags)))
}

struct SumRows(Arc<Ragged<u32>>);

/// The transpose of [`SumRows`], which is its gradient.
struct SpreadRows {
    bags: Arc<Ragged<u32>>,
    table_rows: usize,
}

fn matrix<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<(&'a [f32], usize)> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("the matrix is not contiguous") };
    Ok((&storage.as_slice()?[start..end], layout.shape().dims2()?.1))
}

#[inline]
fn add(sum: &mut [f32], term: &[f32]) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term);
}

impl CustomOp1 for SumRows {
    fn name(&self) -> &'static str {
        "sum-rows"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (table, width) = matrix(storage, layout)?;
        let mut sums = vec![0.0; self.0.len() * width];
        for (sum, bag) in sums.chunks_exact_mut(width).zip(self.0.rows()) {
            bag.iter().for_each(|&row| add(sum, &table[row as usize * width..][..width]));
        }
        Ok((CpuStorage::F32(sums), (self.0.len(), width).into()))
    }

    fn bwd(&self, table: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let spread = SpreadRows { bags: Arc::clone(&self.0), table_rows: table.dim(0)? };
        gradient.contiguous()?.apply_op1_no_bwd(&spread).map(Some)
    }
}

impl CustomOp1 for SpreadRows {
    fn name(&self) -> &'static str {
        "spread-rows"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (sums, width) = matrix(storage, layout)?;
        let mut table = vec![0.0; self.table_rows * width];
        for (sum, bag) in sums.chunks_exact(width).zip(self.bags.rows()) {
            bag.iter().for_each(|&row| add(&mut table[row as usize * width..][..width], sum));
        }
        Ok((CpuStorage::F32(table), (self.table_rows, width).into()))
    }
}
