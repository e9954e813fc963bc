//! Narrowing vectors to the directions in which the training data's words differ most.

use crate::learn::dense::{add_scaled, dot, normalise};
use crate::learn::neural::{Matrix, padded};

/// How many of the most frequent rows decide the directions.
const SAMPLE: usize = 5_000;
const ITERATIONS: usize = 20;

/// The rows, scaled to unit length, centred, and projected onto `width` principal directions, so that
/// a value's variance is about 1. `counts` says how often each row is used. `width` is a multiple of 16.
pub(super) fn project(mut values: Vec<f32>, counts: &[u32], width: usize) -> Vec<f32> {
    let full_width = values.len() / counts.len();
    values.chunks_mut(full_width).for_each(normalise);

    let mut used: Vec<usize> = (0..counts.len()).filter(|&row| counts[row] > 0).collect();
    used.sort_by_key(|&row| std::cmp::Reverse(counts[row]));
    used.truncate(SAMPLE);
    // Square roots let pronouns and articles count without drowning the nouns.
    let total: f32 = used.iter().map(|&row| (counts[row] as f32).sqrt()).sum();
    let weight = |row: usize| (counts[row] as f32).sqrt() / total;

    let mut mean = vec![0.0; full_width];
    for &row in &used {
        add_scaled(&mut mean, &values[row * full_width..][..full_width], weight(row));
    }
    values.chunks_mut(full_width).for_each(|row| add_scaled(row, &mean, -1.0));
    let mut sample = Matrix::zeros(used.len(), padded(full_width));
    for (weighted, &row) in sample.rows_mut().zip(&used) {
        add_scaled(weighted, &values[row * full_width..][..full_width], weight(row).sqrt());
    }
    let mut covariance = Matrix::zeros(full_width, sample.width);
    sample.add_transposed_product(&sample, &mut covariance.values);

    let mut directions = principal_directions(&covariance, width).transposed(width);
    directions.values.truncate(full_width * width);
    let squares: f32 = sample.times(&directions).rows().map(|row| dot(row, row)).sum();
    let deviation = (squares / width as f32).sqrt().max(1e-6);
    directions.values.iter_mut().for_each(|value| *value /= deviation);
    Matrix { width: full_width, values }.times(&directions).values
}

/// Orthonormal rows that span the leading eigenvectors, by orthogonal iteration. Those beyond the last are zero.
fn principal_directions(covariance: &Matrix, count: usize) -> Matrix {
    let mut directions = Matrix::zeros(count, covariance.width);
    (0..count.min(covariance.height())).for_each(|row| directions[row][row] = 1.0);
    for _ in 0..ITERATIONS {
        directions = directions.times(covariance);
        for next in 0..count {
            let (done, rest) = directions.values.split_at_mut(next * covariance.width);
            let row = &mut rest[..covariance.width];
            for earlier in done.chunks_exact(covariance.width) {
                let shared = dot(row, earlier);
                add_scaled(row, earlier, -shared);
            }
            normalise(row);
        }
    }
    directions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_keep_their_angles_around_the_mean_and_get_a_variance_of_one() {
        // Opposite pairs on two axes, so the mean is zero. The last row is never used, and has no say.
        let rows = [[2.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 5.0]];
        let narrowed = Matrix { width: 16, values: project(rows.concat(), &[4, 4, 1, 1, 0], 16) };
        for (other, expected) in [16.0, -16.0, 0.0, 0.0, 0.0].into_iter().enumerate() {
            assert!((dot(&narrowed[0], &narrowed[other]) - expected).abs() < 1e-3, "{other}");
        }
        assert!((dot(&narrowed[2], &narrowed[3]) + 16.0).abs() < 1e-3);
        assert_eq!(narrowed[4], [0.0; 16]);
    }
}
