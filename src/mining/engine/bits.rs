//! Operations on bit sets, with the CPU's own instructions where it has them.

/// The number of bits set in both `a` and `b`.
#[inline]
pub(super) fn count_both(a: &[u64], b: &[u64]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if x86::is_available() {
        // SAFETY: the CPU has the features that the function is compiled for.
        return unsafe { x86::count_both(a, b) };
    }
    count_both_with_any_cpu(a, b)
}

#[inline(always)]
fn count_both_with_any_cpu(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| u64::from((a & b).count_ones())).sum::<u64>() as u32
}

pub(super) fn count(bits: &[u64]) -> u32 {
    count_both(bits, bits)
}

/// Of the bits set in both `a` and `b`, the lowest in each run, where `starts` marks the first bit of every run.
///
/// A start is added to the complement, so that its carry travels up to the next bit that is set.
#[inline(always)]
pub(super) fn first_of_each_run(a: &[u64], b: &[u64], starts: &[u64]) -> impl Iterator<Item = u64> {
    let mut carry = false;
    a.iter().zip(b).zip(starts).map(move |((a, b), starts)| {
        let both = a & b;
        let sum;
        (sum, carry) = (!both).carrying_add(starts & !both, carry);
        both & (sum | starts)
    })
}

/// Whether the bits set in both `a` and `b` lie in at least `wanted` different runs.
#[inline]
pub(super) fn touch_runs(a: &[u64], b: &[u64], starts: &[u64], wanted: u32) -> bool {
    #[cfg(target_arch = "x86_64")]
    if x86::is_available() {
        // SAFETY: the CPU has the features that the function is compiled for.
        return unsafe { x86::touch_runs(a, b, starts, wanted) };
    }
    touch_runs_with_any_cpu(a, b, starts, wanted)
}

#[inline(always)]
fn touch_runs_with_any_cpu(a: &[u64], b: &[u64], starts: &[u64], wanted: u32) -> bool {
    let mut runs = 0;
    first_of_each_run(a, b, starts).any(|firsts| {
        runs += firsts.count_ones();
        runs >= wanted
    })
}

/// Keeps the bits of a mask and closes the gaps, in any number of bit sets.
pub(super) struct Compactor {
    steps: Vec<Step>,
    /// For each step, what [`shift_together`] needs. Empty if the CPU has an instruction for that.
    moves: Vec<[u64; 6]>,
    bits: usize,
}

/// A word of the mask that is not zero, and where its bits go.
struct Step {
    mask: u64,
    source: u32,
    /// The position of its first bit in the result.
    position: u32,
}

impl Compactor {
    pub(super) fn new(mask: &[u64]) -> Self {
        let mut steps = Vec::with_capacity(mask.len());
        let mut position = 0;
        for (&mask, source) in mask.iter().zip(0..).filter(|(mask, _)| **mask != 0) {
            steps.push(Step { mask, source, position });
            position += mask.count_ones();
        }
        let moves = if has_bit_extraction() { Vec::new() } else { steps.iter().map(|step| moves(step.mask)).collect() };
        Self { steps, moves, bits: position as usize }
    }

    /// The number of bits in a result.
    pub(super) fn bits(&self) -> usize {
        self.bits
    }

    /// Writes the result for `source` at the start of `target`, which is zero and has a word to spare.
    pub(super) fn compact(&self, source: &[u64], target: &mut [u64]) {
        #[cfg(target_arch = "x86_64")]
        if x86::is_available() {
            // SAFETY: the CPU has the features that the function is compiled for.
            return unsafe { x86::compact(self, source, target) };
        }
        self.compact_with(source, target, |step, word, mask| shift_together(word & mask, &self.moves[step]));
    }

    #[inline(always)]
    fn compact_with(&self, source: &[u64], target: &mut [u64], extract: impl Fn(usize, u64, u64) -> u64) {
        let mut pending = 0;
        let mut last = 0;
        for (index, step) in self.steps.iter().enumerate() {
            let bits = extract(index, source[step.source as usize], step.mask);
            let (word, shift) = (step.position as usize / 64, step.position % 64);
            pending |= bits << shift;
            target[word] = pending;
            last = (step.position + step.mask.count_ones()) as usize / 64;
            pending = std::hint::select_unpredictable(last > word, (bits >> 1) >> (63 - shift), pending);
        }
        target[last] = pending;
    }
}

fn has_bit_extraction() -> bool {
    #[cfg(target_arch = "x86_64")]
    return x86::is_available();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Which bits of a word must move down by 1, 2, 4, 8, 16 and 32 places to close the gaps in `mask`.
fn moves(mut mask: u64) -> [u64; 6] {
    let mut gaps = !mask << 1;
    std::array::from_fn(|round| {
        let odd_gaps_below = (0..6).fold(gaps, |parity, power| parity ^ (parity << (1 << power)));
        let moving = odd_gaps_below & mask;
        mask = (mask ^ moving) | (moving >> (1 << round));
        gaps &= !odd_gaps_below;
        moving
    })
}

#[inline(always)]
fn shift_together(word: u64, moves: &[u64; 6]) -> u64 {
    moves.iter().zip(0..).fold(word, |word, (moving, round)| (word & !moving) | ((word & moving) >> (1 << round)))
}

/// The same loops, compiled for AVX2's vector population count and BMI2's bit extraction.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::_pext_u64;
    use std::sync::LazyLock;

    #[inline]
    pub(super) fn is_available() -> bool {
        // Bit extraction is very slow on AMD before Zen 3, and the tests run both paths.
        static AVAILABLE: LazyLock<bool> = LazyLock::new(|| {
            std::env::var_os("COREFKIT_PORTABLE").is_none()
                && is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt")
        });
        *AVAILABLE
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn count_both(a: &[u64], b: &[u64]) -> u32 {
        super::count_both_with_any_cpu(a, b)
    }

    #[target_feature(enable = "bmi2,popcnt")]
    pub(super) fn touch_runs(a: &[u64], b: &[u64], starts: &[u64], wanted: u32) -> bool {
        super::touch_runs_with_any_cpu(a, b, starts, wanted)
    }

    #[target_feature(enable = "bmi2,popcnt")]
    pub(super) fn compact(compactor: &super::Compactor, source: &[u64], target: &mut [u64]) {
        compactor.compact_with(source, target, |_, word, mask| _pext_u64(word, mask));
    }
}
