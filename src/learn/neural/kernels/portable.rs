//! The products in plain code, for any processor.

use super::{Bytes, PANEL, Pairs, Run, Strided};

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

pub fn byte_product(left: Bytes, right: &[Run], mut finish: impl FnMut(usize, usize, [f32; PANEL])) {
    for (number, panel) in right.chunks_exact(left.depth).enumerate() {
        for (row, (runs, units)) in left.runs.chunks_exact(left.depth).zip(left.units.chunks(left.depth)).enumerate() {
            let mut cells = [0.0; PANEL];
            for ((bytes, &unit), run) in runs.iter().zip(units).zip(panel) {
                let mut sums = [0_i32; PANEL];
                for (values, quads) in bytes.chunks_exact(4).zip(&run.quads) {
                    for (sum, weights) in sums.iter_mut().zip(quads) {
                        let product = |at: usize| (i32::from(values[at]) - 128) * i32::from(weights[at]);
                        *sum += (0..4).map(product).sum::<i32>();
                    }
                }
                cells.iter_mut().zip(sums).for_each(|(cell, sum)| *cell = unit.mul_add(sum as f32, *cell));
            }
            finish(row, number, cells);
        }
    }
}
