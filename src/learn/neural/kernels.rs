//! Matrix products, with AVX2 or AVX-512 where the processor has it.
//!
//! All versions of a product do the same operations in the same order for each cell. So a result depends neither on
//! the processor nor on the other rows, which a general library does not promise.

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

/// Runs a loop, which must be inlined, with the widest vectors that the processor has.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::run(work) };
    }
    work()
}

/// `output += left * right`. The last two have `width` columns, in whole panels.
pub(super) fn add_float_product(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::add_float_product(left, right, width, output) };
    }
    portable::add_float_product(left, right, width, output);
}

/// `output += left * right * units`, where `right` holds one panel after another and `units` a factor for each column.
pub(super) fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
    #[cfg(target_arch = "x86_64")]
    if avx512::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { avx512::add_integer_product(left, right, units, output) };
    }
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has the features.
        return unsafe { avx2::add_integer_product(left, right, units, output) };
    }
    portable::add_integer_product(left, right, units, output);
}

/// Calls `$block::<N>` for blocks of `N` rows, as many as the registers hold, with `$row` at the first of them.
#[cfg(target_arch = "x86_64")]
macro_rules! in_blocks {
    ($rows:expr, $row:ident => $block:ident $arguments:tt, $($size:literal)*) => {
        let mut $row = 0;
        $(while $rows - $row >= $size {
            $block::<$size> $arguments;
            $row += $size;
        })*
    };
}

/// The body of an `add_integer_product`: calls `$block` for each panel and each block of rows.
#[cfg(target_arch = "x86_64")]
macro_rules! in_panels {
    ($block:ident($left:ident, $right:ident, $units:ident, $output:ident), $($size:literal)*) => {
        let width = $units.len();
        let (rows, depth) = ($output.len() / width, $right.len() / (width / PANEL));
        for (index, (panel, units)) in $right.chunks_exact(depth).zip($units.as_chunks().0).enumerate() {
            let output = &mut $output[index * PANEL..];
            in_blocks!(
                rows,
                row => $block(&$left[row * depth..], panel, units, width, &mut output[row * width..]),
                $($size)*
            );
        }
    };
}

mod portable {
    use super::{PANEL, Pairs, Strided};

    pub fn add_float_product(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
        for (row, sums) in output.chunks_exact_mut(width).enumerate() {
            for (step, weights) in right.chunks_exact(width).enumerate() {
                let value = left.values[row * left.down + step * left.across];
                sums.iter_mut().zip(weights).for_each(|(sum, &weight)| *sum = value.mul_add(weight, *sum));
            }
        }
    }

    pub fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
        let depth = right.len() / (units.len() / PANEL);
        for (row, output) in left.chunks_exact(depth).zip(output.chunks_exact_mut(units.len())) {
            let columns = output.chunks_exact_mut(PANEL).zip(units.chunks_exact(PANEL));
            for (panel, (output, units)) in right.chunks_exact(depth).zip(columns) {
                let mut sums = [0_i32; PANEL];
                for (values, pairs) in row.iter().zip(panel) {
                    for (sum, weights) in sums.iter_mut().zip(pairs) {
                        let product = |at: usize| i32::from(values[at]) * i32::from(weights[at]);
                        *sum = sum.wrapping_add(product(0) + product(1));
                    }
                }
                output.iter_mut().zip(sums).zip(units).for_each(|((cell, sum), unit)| *cell += sum as f32 * unit);
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{PANEL, Pairs, Strided};

    /// So many rows of a panel fit in the first cache, beside the other factor.
    const STEPS: usize = 256;

    #[inline]
    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn add_float_product(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
        let (rows, depth) = (output.len() / width, right.len() / width);
        if rows == 0 || depth == 0 {
            return;
        }
        assert!(width.is_multiple_of(PANEL) && (rows - 1) * left.down + (depth - 1) * left.across < left.values.len());
        // The rows of a wide matrix fight for the same few places in the cache, so a panel is copied if it is used often.
        let mut copy = Vec::<[f32; PANEL]>::new();
        for (first, right) in (0..).step_by(STEPS).zip(right[..depth * width].chunks(STEPS * width)) {
            let (left, depth) = (Strided { values: &left.values[first * left.across..], ..left }, right.len() / width);
            for column in (0..width).step_by(PANEL) {
                let panel = if rows >= 24 && width > PANEL {
                    copy.clear();
                    copy.extend(right.chunks_exact(width).map(|row| row.as_chunks().0[column / PANEL]));
                    (copy.as_flattened().as_ptr(), PANEL)
                } else {
                    (right[column..].as_ptr(), width)
                };
                // SAFETY: the assertion covers `left`; `rows` and `depth` count whole rows of the other two.
                unsafe {
                    let output = output.as_mut_ptr().add(column);
                    in_blocks!(rows, row => float_block(left, row, panel, depth, width, output.add(row * width)), 6 4 2 1);
                }
            }
        }
    }

    #[target_feature(enable = "avx2,fma")]
    unsafe fn float_block<const N: usize>(
        left: Strided,
        first: usize,
        (right, stride): (*const f32, usize),
        depth: usize,
        width: usize,
        output: *mut f32,
    ) {
        // SAFETY: the caller gives `N` rows of `left` and of `output`, and a panel of `right`.
        unsafe {
            let load = |at: *const f32| [_mm256_loadu_ps(at), _mm256_loadu_ps(at.add(8))];
            let mut sums = [[_mm256_setzero_ps(); 2]; N];
            for (row, sums) in sums.iter_mut().enumerate() {
                *sums = load(output.add(row * width));
            }
            let values = left.values.as_ptr().add(first * left.down);
            for step in 0..depth {
                let [low, high] = load(right.add(step * stride));
                for (row, sums) in sums.iter_mut().enumerate() {
                    let value = _mm256_set1_ps(*values.add(row * left.down + step * left.across));
                    *sums = [_mm256_fmadd_ps(value, low, sums[0]), _mm256_fmadd_ps(value, high, sums[1])];
                }
            }
            for (row, [low, high]) in sums.into_iter().enumerate() {
                _mm256_storeu_ps(output.add(row * width), low);
                _mm256_storeu_ps(output.add(row * width + 8), high);
            }
        }
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
        in_panels!(integer_block(left, right, units, output), 4 2 1);
    }

    #[target_feature(enable = "avx2,fma")]
    fn integer_block<const N: usize>(
        left: &[[i16; 2]],
        panel: &[Pairs],
        units: &[f32; PANEL],
        width: usize,
        output: &mut [f32],
    ) {
        assert!(left.len() >= N * panel.len() && output.len() >= (N - 1) * width + PANEL);
        let mut sums = [[_mm256_setzero_si256(); 2]; N];
        // SAFETY: the assertion covers `left` and `output`, and a panel is two vectors wide.
        unsafe {
            for (step, pairs) in panel.iter().enumerate() {
                let pairs = pairs.as_ptr().cast::<__m256i>();
                let (low, high) = (_mm256_loadu_si256(pairs), _mm256_loadu_si256(pairs.add(1)));
                for (row, sums) in sums.iter_mut().enumerate() {
                    let values = left.as_ptr().add(row * panel.len() + step).cast::<i32>();
                    let values = _mm256_set1_epi32(values.read_unaligned());
                    sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(values, low));
                    sums[1] = _mm256_add_epi32(sums[1], _mm256_madd_epi16(values, high));
                }
            }
            for (row, sums) in sums.iter().enumerate() {
                for (half, &sum) in sums.iter().enumerate() {
                    let cells = output.as_mut_ptr().add(row * width + 8 * half);
                    let change = _mm256_mul_ps(_mm256_cvtepi32_ps(sum), _mm256_loadu_ps(units.as_ptr().add(8 * half)));
                    _mm256_storeu_ps(cells, _mm256_add_ps(_mm256_loadu_ps(cells), change));
                }
            }
        }
    }
}

/// Only for integers, which is where running a network spends its time. A panel is one vector.
#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use super::{PANEL, Pairs};

    #[inline]
    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni")
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    pub fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
        in_panels!(block(left, right, units, output), 8 4 2 1);
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    fn block<const N: usize>(
        left: &[[i16; 2]],
        panel: &[Pairs],
        units: &[f32; PANEL],
        width: usize,
        output: &mut [f32],
    ) {
        assert!(left.len() >= N * panel.len() && output.len() >= (N - 1) * width + PANEL);
        let mut sums = [_mm512_setzero_si512(); N];
        // SAFETY: the assertion covers `left` and `output`, and a panel is one vector wide.
        unsafe {
            for (step, pairs) in panel.iter().enumerate() {
                let weights = _mm512_loadu_si512(pairs.as_ptr().cast());
                for (row, sum) in sums.iter_mut().enumerate() {
                    let values = left.as_ptr().add(row * panel.len() + step).cast::<i32>();
                    *sum = _mm512_dpwssd_epi32(*sum, _mm512_set1_epi32(values.read_unaligned()), weights);
                }
            }
            for (row, &sum) in sums.iter().enumerate() {
                let cells = output.as_mut_ptr().add(row * width);
                let change = _mm512_mul_ps(_mm512_cvtepi32_ps(sum), _mm512_loadu_ps(units.as_ptr()));
                _mm512_storeu_ps(cells, _mm512_add_ps(_mm512_loadu_ps(cells), change));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_are_the_same_on_every_processor() {
        let numbers = |count: usize| (0..count).map(|at| (at as f32 * 0.7).sin()).collect::<Vec<f32>>();
        let pairs = |count: usize| numbers(count).into_iter().map(|x| [(x * 127.0) as i16, (x * x * -90.0) as i16]);
        let width = 2 * PANEL;
        for (rows, depth) in (1..=13).map(|rows| (rows, 7)).chain([(29, 300)]) {
            let (values, right) = (numbers(rows * depth), numbers(depth * width));
            let (mut fast, mut plain) = (numbers(rows * width), numbers(rows * width));
            for (down, across) in [(depth, 1), (1, rows)] {
                add_float_product(Strided { values: &values, down, across }, &right, width, &mut fast);
                portable::add_float_product(Strided { values: &values, down, across }, &right, width, &mut plain);
            }
            let (left, right): (Vec<_>, Vec<_>) = (pairs(rows * depth).collect(), pairs(depth * width).collect());
            add_integer_product(&left, right.as_chunks().0, &numbers(width), &mut fast);
            portable::add_integer_product(&left, right.as_chunks().0, &numbers(width), &mut plain);
            assert_eq!(fast, plain);
        }
    }
}
