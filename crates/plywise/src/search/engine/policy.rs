//! The evaluator's [priors](crate::Evaluator::priors), as logits for a node's quiet moves.

use crate::eval::logit::TWICE_AS_LIKELY as BIT;

// These keep every sum and multiple within an `i32`.
const LEAST: i32 = -16 * BIT;
const MOST_MOVES: usize = 4096;

/// A move with one chance in 2 to this power is neither favoured nor held back.
const USUAL_BITS: i32 = 5;

/// About 64 × log2(n), in integers, so that every processor searches the same tree.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn log2(n: i32) -> i32 {
    let whole = (n | 1).ilog2() as i32;
    64 * (whole - 1) + ((n << 6) >> whole)
}

/// A log-softmax: shifts them all alike, so that each gives its move's chance of being the best, with 0 for a usual one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn centre(logits: &mut [i32]) {
    const ONE: i32 = 1 << 12;
    let Some(best) = logits.iter().copied().max() else { return };
    logits.iter_mut().for_each(|logit| *logit = logit.saturating_sub(best).max(LEAST));
    let odds = |logit: &i32| (ONE + ONE / BIT * logit.rem_euclid(BIT)) >> -logit.div_euclid(BIT);
    let total = logits.iter().take(MOST_MOVES).map(odds).sum();
    let shift = USUAL_BITS * BIT - (log2(total) - log2(ONE));
    logits.iter_mut().for_each(|logit| *logit += shift);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn centred_logits_give_each_moves_chance() {
        // Chances of a half, a quarter and two eighths, against the usual one in 32.
        let mut logits = [2, 1, 0, 0].map(|bits| 1000 + bits * BIT);
        centre(&mut logits);
        assert_eq!(logits, [4, 3, 2, 2].map(|bits| bits * BIT));
        let mut extremes = [i32::MAX, i32::MIN];
        centre(&mut extremes);
        assert_eq!(extremes, [5 * BIT, -11 * BIT]);
    }
}
