//! The instructions of AVX2 and of AVX-512.

use std::arch::x86_64::*;

use super::blocks::{self, Vectors};
use super::{Bytes, PANEL, Pairs, Quads, Strided};

/// Sixteen registers, of which a panel's row takes two.
pub(super) struct Avx2;

impl Avx2 {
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
        // SAFETY: the features are enabled.
        unsafe { blocks::add_float_product::<Self, 1>(left, right, width, output) }
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
        // SAFETY: the features are enabled.
        unsafe { blocks::add_integer_product::<Self, 1>(left, right, units, output) }
    }

    #[target_feature(enable = "avx2,fma")]
    pub fn byte_product(left: Bytes, right: &[Quads], finish: impl FnMut(usize, usize, &[i32; PANEL])) {
        // SAFETY: the features are enabled.
        unsafe { blocks::byte_product::<Self, 1>(left, right, finish) }
    }
}

// SAFETY: both types are 64 plain bytes.
unsafe impl Vectors for Avx2 {
    type Floats = [__m256; 2];
    type Integers = [__m256i; 2];

    const FLOAT_ROWS: usize = 6;
    const INTEGER_ROWS: usize = 4;

    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn add_floats(sums: Self::Floats, value: f32, [low, high]: Self::Floats) -> Self::Floats {
        let value = _mm256_set1_ps(value);
        [_mm256_fmadd_ps(value, low, sums[0]), _mm256_fmadd_ps(value, high, sums[1])]
    }

    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn add_pairs(sums: Self::Integers, pair: i32, [low, high]: Self::Integers) -> Self::Integers {
        let pair = _mm256_set1_epi32(pair);
        [
            _mm256_add_epi32(sums[0], _mm256_madd_epi16(pair, low)),
            _mm256_add_epi32(sums[1], _mm256_madd_epi16(pair, high)),
        ]
    }

    /// AVX2's own product of bytes would saturate, so they are widened, the even ones and the odd ones apart.
    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn add_quads(mut sums: Self::Integers, quad: i32, weights: Self::Integers) -> Self::Integers {
        let quad = _mm256_set1_epi32(quad);
        let (even, odd) = (_mm256_and_si256(quad, _mm256_set1_epi16(0xFF)), _mm256_srli_epi16::<8>(quad));
        for (sums, weights) in sums.iter_mut().zip(weights) {
            let of_even = _mm256_madd_epi16(even, _mm256_srai_epi16::<8>(_mm256_slli_epi16::<8>(weights)));
            let of_odd = _mm256_madd_epi16(odd, _mm256_srai_epi16::<8>(weights));
            *sums = _mm256_add_epi32(*sums, _mm256_add_epi32(of_even, of_odd));
        }
        sums
    }

    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn raised([low, high]: Self::Integers) -> Self::Integers {
        [_mm256_slli_epi32::<8>(low), _mm256_slli_epi32::<8>(high)]
    }
}

/// Thirty-two registers, of which a panel's row takes one.
pub(super) struct Avx512;

impl Avx512 {
    #[inline]
    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vnni")
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    pub fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    pub fn byte_product(left: Bytes, right: &[Quads], finish: impl FnMut(usize, usize, &[i32; PANEL])) {
        // SAFETY: the features are enabled.
        unsafe { blocks::byte_product::<Self, 2>(left, right, finish) }
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    pub fn add_float_product(left: Strided, right: &[f32], width: usize, output: &mut [f32]) {
        // SAFETY: the features are enabled.
        unsafe { blocks::add_float_product::<Self, 2>(left, right, width, output) }
    }

    #[target_feature(enable = "avx512f,avx512vnni")]
    pub fn add_integer_product(left: &[[i16; 2]], right: &[Pairs], units: &[f32], output: &mut [f32]) {
        // SAFETY: the features are enabled.
        unsafe { blocks::add_integer_product::<Self, 2>(left, right, units, output) }
    }
}

// SAFETY: both types are 64 plain bytes.
unsafe impl Vectors for Avx512 {
    type Floats = __m512;
    type Integers = __m512i;

    const FLOAT_ROWS: usize = 8;
    const INTEGER_ROWS: usize = 8;

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn add_floats(sums: __m512, value: f32, weights: __m512) -> __m512 {
        _mm512_fmadd_ps(_mm512_set1_ps(value), weights, sums)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn add_pairs(sums: __m512i, pair: i32, weights: __m512i) -> __m512i {
        _mm512_dpwssd_epi32(sums, _mm512_set1_epi32(pair), weights)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn add_quads(sums: __m512i, quad: i32, weights: __m512i) -> __m512i {
        _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(quad), weights)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn raised(sums: __m512i) -> __m512i {
        _mm512_slli_epi32::<8>(sums)
    }
}

#[cfg(test)]
mod tests {
    use super::super::portable;
    use super::*;

    type FloatProduct = unsafe fn(Strided, &[f32], usize, &mut [f32]);
    type IntegerProduct = unsafe fn(&[[i16; 2]], &[Pairs], &[f32], &mut [f32]);

    /// What the two products give for one shape.
    unsafe fn products(floats: FloatProduct, integers: IntegerProduct, [rows, depth, width]: [usize; 3]) -> Vec<f32> {
        let numbers = |count: usize| (0..count).map(|at| (at as f32 * 0.7).sin()).collect::<Vec<f32>>();
        let pairs = |count: usize| numbers(count).into_iter().map(|x| [(x * 127.0) as i16, (x * x * -90.0) as i16]);
        let (values, right, mut output) = (numbers(rows * depth), numbers(depth * width), numbers(rows * width));
        for (down, across) in [(depth, 1), (1, rows)] {
            // SAFETY: the caller has asked the processor.
            unsafe { floats(Strided { values: &values, down, across }, &right, width, &mut output) };
        }
        let (left, right): (Vec<_>, Vec<_>) = (pairs(rows * depth).collect(), pairs(depth * width).collect());
        let mut scaled = output.clone();
        // SAFETY: likewise.
        unsafe { integers(&left, right.as_chunks().0, &numbers(width), &mut scaled) };
        [output, scaled].concat()
    }

    #[test]
    fn products_of_bytes_are_the_same_on_every_processor() {
        let bytes = |count: usize| (0..count as u32).map(|at| at.wrapping_mul(0x9E37_79B9).to_le_bytes());
        for (rows, panels, depth) in (1..=17).flat_map(|rows| (1..=5).map(move |panels| (rows, panels, 7))) {
            let (low, high): (Vec<_>, Vec<_>) = (bytes(rows * depth).collect(), bytes(2 * rows).rev().collect());
            let right: Vec<_> = bytes(depth * panels * PANEL).map(|quad| quad.map(u8::cast_signed)).collect();
            let (left, right) = (Bytes { low: &low, high: &high, steps: &[5, 2], depth }, right.as_chunks().0);
            let mut sums = [(); 3].map(|()| std::collections::BTreeMap::new());
            let [plain, narrow, wide] =
                sums.each_mut().map(|all| |row, column, sums: &[i32; PANEL]| _ = all.insert((row, column), *sums));
            portable::byte_product(left, right, plain);
            // SAFETY: each runs only if the processor has the features.
            let has_run = unsafe {
                [
                    Avx2::is_available().then(|| Avx2::byte_product(left, right, narrow)),
                    Avx512::is_available().then(|| Avx512::byte_product(left, right, wide)),
                ]
            };
            sums[1..]
                .iter()
                .zip(has_run)
                .filter(|(_, has_run)| has_run.is_some())
                .for_each(|(fast, _)| assert_eq!(*fast, sums[0]));
        }
    }

    #[test]
    fn products_are_the_same_on_every_processor() {
        let versions: [(bool, FloatProduct, IntegerProduct); 2] = [
            (Avx2::is_available(), Avx2::add_float_product, Avx2::add_integer_product),
            (Avx512::is_available(), Avx512::add_float_product, Avx512::add_integer_product),
        ];
        let shapes = (1..=17).flat_map(|rows| (1..=5).map(move |panels| [rows, 7, panels * PANEL]));
        for shape in shapes.chain([[29, 300, 3 * PANEL]]) {
            for (_, floats, integers) in versions.into_iter().filter(|version| version.0) {
                // SAFETY: the processor has the features.
                let (fast, plain) = unsafe {
                    let plain = products(portable::add_float_product, portable::add_integer_product, shape);
                    (products(floats, integers, shape), plain)
                };
                assert_eq!(fast, plain, "{shape:?}");
            }
        }
    }
}
