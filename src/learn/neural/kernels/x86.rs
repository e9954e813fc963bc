//! The instructions of AVX2 and of AVX-512.

use std::arch::x86_64::*;

use super::blocks::Vectors;

pulp::simd_type! {
    /// Sixteen registers, of which a panel's row takes two.
    pub(super) struct Avx2 {
        avx2: "avx2",
        fma: "fma",
    }

    /// Thirty-two registers, of which a panel's row takes one.
    pub(super) struct Avx512 {
        foundation: "avx512f",
        vnni: "avx512vnni",
    }
}

// SAFETY: both types are 64 plain bytes.
unsafe impl Vectors for Avx2 {
    type Floats = [__m256; 2];
    type Integers = [__m256i; 2];

    const FLOAT_ROWS: usize = 6;
    const INTEGER_ROWS: usize = 4;
    const BYTE_ROWS: usize = 6;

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

    /// Each half has a sum of 16 bits. It may wrap on the way, and is right at the end.
    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn start_run([low, high]: Self::Integers) -> Self::Integers {
        [_mm256_slli_epi16::<7>(low), _mm256_slli_epi16::<7>(high)]
    }

    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn add_quads(sums: Self::Integers, quad: i32, [low, high]: Self::Integers) -> Self::Integers {
        let quad = _mm256_set1_epi32(quad);
        [
            _mm256_add_epi16(sums[0], _mm256_maddubs_epi16(quad, low)),
            _mm256_add_epi16(sums[1], _mm256_maddubs_epi16(quad, high)),
        ]
    }

    #[inline]
    #[target_feature(enable = "avx2,fma")]
    unsafe fn end_run([low, high]: Self::Integers) -> Self::Floats {
        let ones = _mm256_set1_epi16(1);
        [_mm256_cvtepi32_ps(_mm256_madd_epi16(low, ones)), _mm256_cvtepi32_ps(_mm256_madd_epi16(high, ones))]
    }
}

// SAFETY: both types are 64 plain bytes.
unsafe impl Vectors for Avx512 {
    type Floats = __m512;
    type Integers = __m512i;

    const FLOAT_ROWS: usize = 8;
    const INTEGER_ROWS: usize = 8;
    const BYTE_ROWS: usize = 8;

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
    unsafe fn start_run(totals: __m512i) -> __m512i {
        _mm512_dpwssd_epi32(_mm512_setzero_si512(), _mm512_set1_epi32(0x0080_0080), totals)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn add_quads(sums: __m512i, quad: i32, weights: __m512i) -> __m512i {
        _mm512_dpbusd_epi32(sums, _mm512_set1_epi32(quad), weights)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    unsafe fn end_run(sums: __m512i) -> __m512 {
        _mm512_cvtepi32_ps(sums)
    }
}
