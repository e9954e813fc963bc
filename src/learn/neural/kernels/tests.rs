//! Each kind of vectors that this processor has gives what the plain code gives.

use std::collections::BTreeMap;

use super::*;

type FloatProduct = unsafe fn(Strided, &[f32], usize, &mut [f32]);
type IntegerProduct = unsafe fn(&[[i16; 2]], &[Pairs], &[f32], &mut [f32]);
type ByteProduct = unsafe fn(Bytes, &[Quads], &mut dyn FnMut(usize, usize, &[i32; PANEL]));
type Version = (FloatProduct, IntegerProduct, ByteProduct);

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn version<V: blocks::Vectors, const P: usize>(_: V) -> Version {
    // SAFETY: a value of `V` exists only on a processor that has it.
    let bytes: ByteProduct = |left, right, finish| unsafe { blocks::byte_product::<V, P>(left, right, finish) };
    (blocks::add_float_product::<V, P>, blocks::add_integer_product::<V, P>, bytes)
}

/// What the three products give for one shape.
fn products((floats, integers, of_bytes): Version, [rows, depth, width]: [usize; 3]) -> impl PartialEq {
    let numbers = |count: usize| (0..count).map(|at| (at as f32 * 0.7).sin()).collect::<Vec<f32>>();
    let (values, right, mut output) = (numbers(rows * depth), numbers(depth * width), numbers(rows * width));
    for (down, across) in [(depth, 1), (1, rows)] {
        // SAFETY: a version is one that the processor has.
        unsafe { floats(Strided { values: &values, down, across }, &right, width, &mut output) };
    }

    let pairs = |count: usize| numbers(count).into_iter().map(|x| [(x * 127.0) as i16, (x * x * -90.0) as i16]);
    let (left, right): (Vec<_>, Vec<_>) = (pairs(rows * depth).collect(), pairs(depth * width).collect());
    let mut scaled = output.clone();
    // SAFETY: likewise.
    unsafe { integers(&left, right.as_chunks().0, &numbers(width), &mut scaled) };

    let bytes = |count: usize| (0..count as u32).map(|at| at.wrapping_mul(0x9E37_79B9).to_le_bytes());
    let (low, high): (Vec<_>, Vec<_>) = (bytes(rows * depth).collect(), bytes(2 * rows).rev().collect());
    let right: Vec<_> = bytes(depth * width).map(|quad| quad.map(u8::cast_signed)).collect();
    let (left, mut sums) = (Bytes { low: &low, high: &high, steps: &[5, 2], depth }, BTreeMap::new());
    // SAFETY: likewise.
    unsafe { of_bytes(left, right.as_chunks().0, &mut |row, column, panel| _ = sums.insert((row, column), *panel)) };
    (output, scaled, sums)
}

#[test]
fn products_are_the_same_on_every_processor() {
    let plain: Version = (portable::add_float_product, portable::add_integer_product, |left, right, finish| {
        portable::byte_product(left, right, finish);
    });
    let versions: &[Option<Version>] = &[
        #[cfg(target_arch = "x86_64")]
        Avx2::try_new().map(version::<_, 1>),
        #[cfg(target_arch = "x86_64")]
        Avx512::try_new().map(version::<_, 2>),
        #[cfg(target_arch = "aarch64")]
        Some(version::<_, 1>(Neon::try_new().unwrap())),
    ];
    let shapes = (1..=17).flat_map(|rows| (1..=5).map(move |panels| [rows, 7, panels * PANEL]));
    for shape in shapes.chain([[29, 300, 3 * PANEL]]) {
        for &fast in versions.iter().flatten() {
            assert!(products(fast, shape) == products(plain, shape), "{shape:?}");
        }
    }
}
