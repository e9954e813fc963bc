//! Functions of numbers and of rows, written so that they vectorise and give the same result everywhere.

const LANES: usize = 16;

/// The nearest integer, for a value within a few millions. Unlike a cast, it vectorises.
#[inline(always)]
pub(crate) fn nearest(value: f32) -> i32 {
    // Adding this leaves the integer in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed()
}

/// `f32::max` without its care for NaN, which keeps it from vectorising.
#[inline(always)]
pub(crate) fn higher(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// A Padé approximant.
#[inline(always)]
pub(crate) fn tanh(x: f32) -> f32 {
    let x = x.clamp(-4.5, 4.5);
    let square = x * x;
    x * (135_135.0 + square * (17_325.0 + square * (378.0 + square)))
        / (135_135.0 + square * (62_370.0 + square * (3_150.0 + square * 28.0)))
}

/// For `x` up to 0. It never becomes so small that products with it are subnormal, which would be very slow.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    let x = x.max(-40.0);
    let power = nearest(x * std::f32::consts::LOG2_E);
    let rest = x - power as f32 * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    series * f32::from_bits(((power + 127) << 23).cast_unsigned())
}

/// `x` times the standard normal distribution function (Abramowitz and Stegun 7.1.25).
#[inline(always)]
pub(crate) fn gelu(x: f32) -> f32 {
    let t = 1.0 / (1.0 + 0.470_47 * std::f32::consts::FRAC_1_SQRT_2 * x.abs());
    let tail = 0.5 * t * (0.348_024_2 + t * (-0.095_879_8 + t * 0.747_855_6)) * exp(-0.5 * x * x);
    x.max(0.0) - x.abs() * tail
}

/// Combines `term` of each pair of values, in several lanes at once.
#[inline(always)]
fn reduce(a: &[f32], b: &[f32], start: f32, term: impl Fn(f32, f32) -> f32, combine: impl Fn(f32, f32) -> f32) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [start; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] = combine(lanes[lane], term(a[lane], b[lane]));
        }
    }
    a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).chain(lanes).fold(start, combine)
}

#[inline(always)]
pub(crate) fn sum(row: &[f32]) -> f32 {
    reduce(row, row, 0.0, |value, _| value, |a, b| a + b)
}

/// The dot product of long rows.
#[inline(always)]
pub(crate) fn inner(a: &[f32], b: &[f32]) -> f32 {
    reduce(a, b, 0.0, |a, b| a * b, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn softmax(row: &mut [f32]) {
    let top = reduce(row, row, f32::MIN, |value, _| value, higher);
    for value in &mut *row {
        *value = exp(*value - top);
    }
    let factor = sum(row).recip();
    for value in row {
        *value *= factor;
    }
}
