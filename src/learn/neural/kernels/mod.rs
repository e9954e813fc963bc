//! Matrix products, with AVX2 or AVX-512 where the processor has it.
//!
//! All versions of a product do the same operations in the same order for each cell. So a result depends neither on
//! the processor nor on the other rows, which a general library does not promise.

#[cfg(target_arch = "x86_64")]
mod blocks;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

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

/// A panel's weights for four inputs, which are one step of a product of bytes.
pub(super) type Quads = [[i8; 4]; PANEL];

/// Rows of `depth` steps. At a few `steps`, each value has a high byte too.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    pub low: &'a [[u8; 4]],
    pub high: &'a [[u8; 4]],
    pub steps: &'a [usize],
    pub depth: usize,
}

/// Runs a loop, which must be inlined, with the widest vectors that the processor has.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if Avx512::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx512::run(work) };
    }
    #[cfg(target_arch = "x86_64")]
    if Avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx2::run(work) };
    }
    work()
}

/// `output += left * right`. The last two have `width` columns, in whole panels.
pub(super) fn add_float_product(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
    #[cfg(target_arch = "x86_64")]
    if Avx512::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx512::add_float_product(left, right, width, output) };
    }
    #[cfg(target_arch = "x86_64")]
    if Avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx2::add_float_product(left, right, width, output) };
    }
    portable::add_float_product(left, right, width, output);
}

/// `output += left * right * units`, where `right` holds one panel after another and `units` a factor for each column.
pub(super) fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
    #[cfg(target_arch = "x86_64")]
    if Avx512::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx512::add_integer_product(left, right, units, output) };
    }
    #[cfg(target_arch = "x86_64")]
    if Avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx2::add_integer_product(left, right, units, output) };
    }
    portable::add_integer_product(left, right, units, output);
}

/// Gives `finish` each row of `left * right`, a panel at a time, with the number of the row and of its first column.
pub(super) fn byte_product(left: Bytes, right: &[Quads], finish: impl FnMut(usize, usize, &[i32; PANEL])) {
    #[cfg(target_arch = "x86_64")]
    if Avx512::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx512::byte_product(left, right, finish) };
    }
    #[cfg(target_arch = "x86_64")]
    if Avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { Avx2::byte_product(left, right, finish) };
    }
    portable::byte_product(left, right, finish);
}
