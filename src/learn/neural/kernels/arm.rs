//! The instructions of NEON.

use std::arch::aarch64::*;
use std::array::from_fn;

use super::blocks::Vectors;

pulp::simd_type! {
    /// Thirty-two registers, of which a panel's row takes four.
    pub(super) struct Neon {
        neon: "neon",
    }
}

// SAFETY: both types are 64 plain bytes.
unsafe impl Vectors for Neon {
    type Floats = [float32x4_t; 4];
    type Integers = [int32x4_t; 4];

    const FLOAT_ROWS: usize = 6;
    const INTEGER_ROWS: usize = 4;
    const BYTE_ROWS: usize = 4;

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn add_floats(sums: Self::Floats, value: f32, weights: Self::Floats) -> Self::Floats {
        from_fn(|at| vfmaq_n_f32(sums[at], weights[at], value))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn add_pairs(sums: Self::Integers, pair: i32, weights: Self::Integers) -> Self::Integers {
        let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
        from_fn(|at| {
            let weights = vreinterpretq_s16_s32(weights[at]);
            let (low, high) = (vmull_s16(vget_low_s16(weights), vget_low_s16(pair)), vmull_high_s16(weights, pair));
            vaddq_s32(sums[at], vpaddq_s32(low, high))
        })
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn start_run(totals: Self::Integers) -> Self::Integers {
        totals.map(|totals| vshlq_n_s32::<7>(vpaddlq_s16(vreinterpretq_s16_s32(totals))))
    }

    /// The product of two bytes fits in 16 bits, and the sum of two such does not.
    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn add_quads(sums: Self::Integers, quad: i32, weights: Self::Integers) -> Self::Integers {
        let quad = vreinterpretq_s16_u16(vmovl_u8(vreinterpret_u8_s32(vdup_n_s32(quad))));
        from_fn(|at| {
            let weights = vreinterpretq_s8_s32(weights[at]);
            let (low, high) =
                (vmulq_s16(vmovl_s8(vget_low_s8(weights)), quad), vmulq_s16(vmovl_high_s8(weights), quad));
            vaddq_s32(sums[at], vpaddq_s32(vpaddlq_s16(low), vpaddlq_s16(high)))
        })
    }

    #[inline]
    #[target_feature(enable = "neon")]
    unsafe fn end_run(sums: Self::Integers) -> Self::Floats {
        sums.map(|sums| vcvtq_f32_s32(sums))
    }
}
