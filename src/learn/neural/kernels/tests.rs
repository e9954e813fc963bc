//! Each kind of vectors that this processor has gives what the plain code gives.

use std::collections::BTreeMap;

use super::*;

type FloatProduct = unsafe fn(Strided, &[f32], usize, &mut [f32]);
type IntegerProduct = unsafe fn(&[[i16; 2]], &[Pairs], &[f32], &mut [f32]);
type ByteProduct = unsafe fn(Bytes, &[Run], &mut dyn FnMut(usize, usize, [f32; PANEL]));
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

    // No half of these is longer than the root of 2¹⁵.
    let small = |count: usize| Vec::from_iter(numbers(count).into_iter().map(|x| (x * 31.0) as i8));
    let left: Vec<_> = small(rows * 3 * RUN).into_iter().map(|step| step.cast_unsigned() ^ 128).collect();
    let run = |weights: &[i8]| {
        let quads: [[[i8; 4]; PANEL]; RUN / 4] = weights.as_chunks().0.as_chunks().0.try_into().unwrap();
        let total = |column: usize, at: usize| {
            -quads.iter().flat_map(|quads| &quads[column][at..at + 2]).map(|&weight| i16::from(weight)).sum::<i16>()
        };
        Run { quads, totals: std::array::from_fn(|column| [total(column, 0), total(column, 2)]) }
    };
    let right: Vec<_> = small(3 * RUN * width).chunks(RUN * PANEL).map(run).collect();
    let (left, mut sums) = (Bytes { runs: left.as_chunks().0, units: &numbers(3 * rows), depth: 3 }, BTreeMap::new());
    // SAFETY: likewise.
    unsafe { of_bytes(left, &right, &mut |row, panel, cells| _ = sums.insert((row, panel), cells)) };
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
