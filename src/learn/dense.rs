//! Arithmetic on short vectors.

pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline]
pub(crate) fn add_scaled(sum: &mut [f32], term: &[f32], factor: f32) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

/// Scales to unit length, or to nothing if the length is only rounding error.
pub(crate) fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt();
    let factor = if length > 1e-7 && length.is_finite() { length.recip() } else { 0.0 };
    vector.iter_mut().for_each(|value| *value = if factor == 0.0 { 0.0 } else { *value * factor });
}

/// Turns scores into probabilities, beside one further choice with the score `other`. Returns that one's probability.
pub(crate) fn softmax(scores: &mut [f32], other: f32) -> f32 {
    let highest = scores.iter().copied().fold(other.max(f32::MIN), f32::max);
    let other = (other - highest).exp();
    let mut total = other;
    for score in scores.iter_mut() {
        *score = (*score - highest).exp();
        total += *score;
    }
    scores.iter_mut().for_each(|score| *score /= total);
    other / total
}
