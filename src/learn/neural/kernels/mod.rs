//! Matrix products, with AVX2, AVX-512 or NEON where the processor has it.
//!
//! All versions of a product do the same operations in the same order for each cell. So a result depends neither on
//! the processor nor on the other rows, which a general library does not promise.

#[cfg(target_arch = "aarch64")]
mod arm;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod blocks;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_arch = "aarch64")]
use self::arm::Neon;
#[cfg(target_arch = "x86_64")]
use self::x86::{Avx2, Avx512};

/// How many columns are computed together.
pub(super) const PANEL: usize = 16;

/// A matrix, or its transpose, by the steps from a cell to its neighbours.
#[derive(Clone, Copy)]
pub(super) struct Strided<'a> {
    pub values: &'a [f32],
    pub down: usize,
    pub across: usize,
}

/// A panel's weights for two inputs.
pub(super) type Pairs = [[i16; 2]; PANEL];

/// How many inputs of a product of bytes share one unit.
pub(crate) const RUN: usize = 64;

/// A panel's weights for a run of inputs, which are taken four at a time.
///
/// The first two of each four are one *half* of the run, and the last two the other. AVX2 sums a half in 16 bits, so
/// its product with the inputs must fit in those, and no two weights that are neighbours in it may add up to over 128.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Run {
    pub quads: [[[i8; 4]; PANEL]; RUN / 4],
    /// Minus the sum of each half.
    pub totals: Pairs,
}

/// Rows of `depth` runs. A byte is a number of its run's units, plus 128.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    pub runs: &'a [[u8; RUN]],
    pub units: &'a [f32],
    pub depth: usize,
}

/// Calls the version of a product for the best vectors that the processor has.
macro_rules! dispatch {
    ($product:ident $arguments:tt) => {{
        #[cfg(target_arch = "x86_64")]
        dispatch!(Avx512, 2, $product $arguments);
        #[cfg(target_arch = "x86_64")]
        dispatch!(Avx2, 1, $product $arguments);
        #[cfg(target_arch = "aarch64")]
        dispatch!(Neon, 1, $product $arguments);
        portable::$product $arguments
    }};
    ($kind:ident, $panels:literal, $product:ident $arguments:tt) => {
        if let Some(vectors) = $kind::try_new() {
            // SAFETY: `vectors` exists only on a processor that has them.
            return vectors.vectorize(#[inline(always)] || unsafe { blocks::$product::<$kind, $panels> $arguments });
        }
    };
}

/// `output += left * right`. The last two have `width` columns, in whole panels.
pub(super) fn add_float_product(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
    dispatch!(add_float_product(left, right, width, output));
}

/// `output += left * right * units`, where `right` holds one panel after another and `units` a factor for each column.
pub(super) fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
    dispatch!(add_integer_product(left, right, units, output));
}

/// Gives `finish` each row of `left * right`, a panel at a time, with the numbers of the row and of the panel.
pub(super) fn byte_product(left: Bytes, right: &[Run], finish: impl FnMut(usize, usize, [f32; PANEL])) {
    dispatch!(byte_product(left, right, finish));
}
