//! The products, cut into blocks whose sums stay in vector registers.
//!
//! Everything here is inlined into a function that enables the instructions.

use super::{PANEL, Pairs, Strided};

/// So many rows of a panel fit in the first cache, beside the other factor.
const STEPS: usize = 256;

/// The vector instructions of one kind of processor.
///
/// # Safety
///
/// Both types hold exactly one row of a panel, and any bits are a value of them. The methods need such a processor.
pub(super) unsafe trait Vectors {
    type Floats: Copy;
    type Integers: Copy;

    /// The most rows of a block.
    const FLOAT_ROWS: usize;
    const INTEGER_ROWS: usize;

    /// `sums + value * weights`, rounded once.
    unsafe fn add_floats(sums: Self::Floats, value: f32, weights: Self::Floats) -> Self::Floats;

    /// Adds each column's product of two pairs of 16 bits.
    unsafe fn add_pairs(sums: Self::Integers, pair: i32, weights: Self::Integers) -> Self::Integers;
}

/// Runs `$block` for blocks of `$size` rows, as large as allowed, with `$row` at the first of them.
macro_rules! in_blocks {
    ($rows:expr, $most:expr, |$row:ident, $size:ident| $block:expr) => {
        let mut $row = 0;
        in_blocks!($rows, $most, $row, $size, $block, 8 6 4 2 1);
    };
    ($rows:expr, $most:expr, $row:ident, $size:ident, $block:expr, $($count:literal)*) => {
        $(while $count <= $most && $rows - $row >= $count {
            const $size: usize = $count;
            $block;
            $row += $size;
        })*
    };
}

/// # Safety
///
/// The processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn add_float_product<V: Vectors>(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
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
                copy.resize(depth, [0.0; PANEL]);
                for (copy, row) in copy.iter_mut().zip(right.chunks_exact(width)) {
                    *copy = row.as_chunks().0[column / PANEL];
                }
                (copy.as_flattened().as_ptr(), PANEL)
            } else {
                (right[column..].as_ptr(), width)
            };
            // SAFETY: the assertion covers `left`; `rows` and `depth` count whole rows of the other two.
            unsafe {
                let output = output.as_mut_ptr().add(column);
                in_blocks!(rows, V::FLOAT_ROWS, |row, N| {
                    float_block::<V, N>(left, row, panel, depth, width, output.add(row * width))
                });
            }
        }
    }
}

#[inline(always)]
unsafe fn float_block<V: Vectors, const N: usize>(
    left: Strided,
    first: usize,
    (right, stride): (*const f32, usize),
    depth: usize,
    width: usize,
    output: *mut f32,
) {
    // SAFETY: the caller gives `N` rows of `left` and of `output`, and a panel of `right`.
    unsafe {
        let mut sums = [std::mem::zeroed::<V::Floats>(); N];
        for (row, sum) in sums.iter_mut().enumerate() {
            *sum = output.add(row * width).cast::<V::Floats>().read_unaligned();
        }
        let values = left.values.as_ptr().add(first * left.down);
        for step in 0..depth {
            let weights = right.add(step * stride).cast::<V::Floats>().read_unaligned();
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum = V::add_floats(*sum, *values.add(row * left.down + step * left.across), weights);
            }
        }
        for (row, &sum) in sums.iter().enumerate() {
            output.add(row * width).cast::<V::Floats>().write_unaligned(sum);
        }
    }
}

/// Takes `P` panels at a time, so that a value of `left` is loaded once for all of them.
///
/// # Safety
///
/// The processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn add_integer_product<V: Vectors, const P: usize>(
    left: &[[i16; 2]],
    right: &[Pairs],
    units: &[f32],
    output: &mut [f32],
) {
    let width = units.len();
    let (rows, depth) = (output.len() / width, right.len() / (width / PANEL));
    let mut first = 0;
    while first < width / PANEL {
        let (right, units, output) = (&right[first * depth..], &units[first * PANEL..], &mut output[first * PANEL..]);
        let is_whole = units.len() >= P * PANEL;
        in_blocks!(rows, V::INTEGER_ROWS, |row, N| {
            let (left, output) = (&left[row * depth..], &mut output[row * width..]);
            // SAFETY: as for this function.
            unsafe {
                match is_whole {
                    true => integer_block::<V, N, P>(left, right, units, depth, width, output),
                    false => integer_block::<V, N, 1>(left, right, units, depth, width, output),
                }
            }
        });
        first += if is_whole { P } else { 1 };
    }
}

#[inline(always)]
unsafe fn integer_block<V: Vectors, const N: usize, const P: usize>(
    left: &[[i16; 2]],
    right: &[Pairs],
    units: &[f32],
    depth: usize,
    width: usize,
    output: &mut [f32],
) {
    assert!(left.len() >= N * depth && right.len() >= P * depth);
    // SAFETY: the assertion covers `left` and `right`, and `V::Integers` is one row of a panel.
    let sums: [[[i32; PANEL]; P]; N] = unsafe {
        let mut sums = [[std::mem::zeroed::<V::Integers>(); P]; N];
        for step in 0..depth {
            let mut weights = sums[0];
            for (panel, weights) in weights.iter_mut().enumerate() {
                *weights = right.as_ptr().add(panel * depth + step).cast::<V::Integers>().read_unaligned();
            }
            for (row, sums) in sums.iter_mut().enumerate() {
                let pair = left.as_ptr().add(row * depth + step).cast::<i32>().read_unaligned();
                for (sum, &weights) in sums.iter_mut().zip(&weights) {
                    *sum = V::add_pairs(*sum, pair, weights);
                }
            }
        }
        std::mem::transmute_copy(&sums)
    };
    let units = &units[..P * PANEL];
    for (row, sums) in sums.iter().enumerate() {
        for ((cell, &sum), unit) in output[row * width..][..P * PANEL].iter_mut().zip(sums.as_flattened()).zip(units) {
            *cell += sum as f32 * unit;
        }
    }
}
