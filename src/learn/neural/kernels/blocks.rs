//! The products, cut into blocks whose sums stay in vector registers.
//!
//! Everything here is inlined into a function that enables the instructions.

use super::{Bytes, PANEL, Pairs, RUN, Run, Strided};

/// So many rows of a panel fit in the first cache, beside the other factor.
const STEPS: usize = 256;
/// So many rows of bytes stay in the second cache while the panels pass.
const BAND: usize = 96;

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
    const BYTE_ROWS: usize;

    /// `sums + value * weights`, rounded once.
    unsafe fn add_floats(sums: Self::Floats, value: f32, weights: Self::Floats) -> Self::Floats;

    /// Adds each column's product of two pairs of 16 bits.
    unsafe fn add_pairs(sums: Self::Integers, pair: i32, weights: Self::Integers) -> Self::Integers;

    /// The sums of a run before its first step, which take back the 128 in each input. Only the next two methods read them.
    unsafe fn start_run(totals: Self::Integers) -> Self::Integers;

    /// Adds each column's product of four bytes without a sign and four with one.
    unsafe fn add_quads(sums: Self::Integers, quad: i32, weights: Self::Integers) -> Self::Integers;

    unsafe fn end_run(sums: Self::Integers) -> Self::Floats;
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

/// Takes `P` panels at a time.
///
/// # Safety
///
/// The processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn add_float_product<V: Vectors, const P: usize>(
    left: Strided,
    right: &[f32],
    width: usize,
    output: &mut [f32],
) {
    let (rows, depth) = (output.len() / width, right.len() / width);
    if rows == 0 || depth == 0 {
        return;
    }
    assert!(width.is_multiple_of(PANEL) && (rows - 1) * left.down + (depth - 1) * left.across < left.values.len());
    // The rows of a wide matrix fight for the same few places in the cache, so a panel is copied if it is used often.
    let mut copy = Vec::<f32>::new();
    for (first, right) in (0..).step_by(STEPS).zip(right[..depth * width].chunks(STEPS * width)) {
        let (left, depth) = (Strided { values: &left.values[first * left.across..], ..left }, right.len() / width);
        let mut column = 0;
        while column < width {
            let columns = if column + P * PANEL <= width { P * PANEL } else { PANEL };
            let panel = if rows >= 24 && width > columns {
                copy.clear();
                right.chunks_exact(width).for_each(|row| copy.extend_from_slice(&row[column..column + columns]));
                (copy.as_ptr(), columns)
            } else {
                (right[column..].as_ptr(), width)
            };
            // SAFETY: the assertion covers `left`; `rows` and `depth` count whole rows of the other two.
            unsafe {
                let output = output.as_mut_ptr().add(column);
                in_blocks!(rows, V::FLOAT_ROWS, |row, N| match columns == P * PANEL {
                    true => float_block::<V, N, P>(left, row, panel, depth, width, output.add(row * width)),
                    false => float_block::<V, N, 1>(left, row, panel, depth, width, output.add(row * width)),
                });
            }
            column += columns;
        }
    }
}

#[inline(always)]
unsafe fn float_block<V: Vectors, const N: usize, const P: usize>(
    left: Strided,
    first: usize,
    (right, stride): (*const f32, usize),
    depth: usize,
    width: usize,
    output: *mut f32,
) {
    // SAFETY: the caller gives `N` rows of `left` and of `output`, and `P` panels of `right`.
    unsafe {
        let mut sums = [[std::mem::zeroed::<V::Floats>(); P]; N];
        for (row, sums) in sums.iter_mut().enumerate() {
            *sums = output.add(row * width).cast::<[V::Floats; P]>().read_unaligned();
        }
        let values = left.values.as_ptr().add(first * left.down);
        for step in 0..depth {
            let weights = right.add(step * stride).cast::<[V::Floats; P]>().read_unaligned();
            for (row, sums) in sums.iter_mut().enumerate() {
                let value = *values.add(row * left.down + step * left.across);
                for (sum, &weights) in sums.iter_mut().zip(&weights) {
                    *sum = V::add_floats(*sum, value, weights);
                }
            }
        }
        for (row, &sums) in sums.iter().enumerate() {
            output.add(row * width).cast::<[V::Floats; P]>().write_unaligned(sums);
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
    // Copies tell the compiler that nothing overlaps, so that it vectorises this.
    for (panel, &units) in units[..P * PANEL].as_chunks::<PANEL>().0.iter().enumerate() {
        for (row, sums) in sums.iter().enumerate() {
            let cells = &mut output[row * width + panel * PANEL..].as_chunks_mut::<PANEL>().0[0];
            let mut copy = *cells;
            for at in 0..PANEL {
                copy[at] += sums[panel][at] as f32 * units[at];
            }
            *cells = copy;
        }
    }
}

/// Takes `P` panels at a time.
///
/// # Safety
///
/// The processor has the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn byte_product<V: Vectors, const P: usize>(
    left: Bytes,
    right: &[Run],
    mut finish: impl FnMut(usize, usize, [f32; PANEL]),
) {
    let (rows, panels) = (left.runs.len() / left.depth, right.len() / left.depth);
    assert!(left.units.len() == left.runs.len());
    for top in (0..rows).step_by(BAND) {
        let mut first = 0;
        while first < panels {
            let (right, is_whole) = (right[first * left.depth..].as_ptr(), first + P <= panels);
            in_blocks!(BAND.min(rows - top), V::BYTE_ROWS, |row, N| {
                // SAFETY: `rows` and `panels` count whole rows and panels, and the assertion covers the units.
                unsafe {
                    match is_whole {
                        true => byte_block::<V, N, P>(left, right, (top + row, first), &mut finish),
                        false => byte_block::<V, N, 1>(left, right, (top + row, first), &mut finish),
                    }
                }
            });
            first += if is_whole { P } else { 1 };
        }
    }
}

#[inline(always)]
unsafe fn byte_block<V: Vectors, const N: usize, const P: usize>(
    Bytes { runs, units, depth }: Bytes,
    right: *const Run,
    (row, panel): (usize, usize),
    finish: &mut impl FnMut(usize, usize, [f32; PANEL]),
) {
    // SAFETY: the caller gives `N` rows and `P` panels, and both kinds of vector are one row of a panel.
    let cells: [[[f32; PANEL]; P]; N] = unsafe {
        let mut cells = [[std::mem::zeroed::<V::Floats>(); P]; N];
        for run in 0..depth {
            let (left, units) = (runs.as_ptr().add(row * depth + run), units.as_ptr().add(row * depth + run));
            let mut weights = [std::mem::zeroed::<V::Integers>(); P];
            for (panel, start) in weights.iter_mut().enumerate() {
                *start = V::start_run(std::mem::transmute_copy(&(*right.add(panel * depth + run)).totals));
            }
            let mut sums = [weights; N];
            for step in 0..RUN / 4 {
                for (panel, weights) in weights.iter_mut().enumerate() {
                    *weights = std::mem::transmute_copy(&(*right.add(panel * depth + run)).quads[step]);
                }
                for (row, sums) in sums.iter_mut().enumerate() {
                    let quad = left.add(row * depth).cast::<i32>().add(step).read_unaligned();
                    for (sum, &weights) in sums.iter_mut().zip(&weights) {
                        *sum = V::add_quads(*sum, quad, weights);
                    }
                }
            }
            for (row, (cells, sums)) in cells.iter_mut().zip(sums).enumerate() {
                for (cell, sum) in cells.iter_mut().zip(sums) {
                    *cell = V::add_floats(*cell, *units.add(row * depth), V::end_run(sum));
                }
            }
        }
        std::mem::transmute_copy(&cells)
    };
    for (down, cells) in cells.iter().enumerate() {
        for (across, cells) in cells.iter().enumerate() {
            finish(row + down, panel + across, *cells);
        }
    }
}
