//! What the optimiser asks of a model.

use super::calibration::logistic;
use super::examples::Example;

/// A function from a position to the log-odds that its mover wins.
pub(super) trait Model: Sync {
    type Input: Copy + Send + Sync;

    /// The largest step that a weight takes.
    const RATE: f32;

    /// About how many positions are in memory at a time.
    const POOL: u64 = 1 << 20;

    /// Returns the summed loss, and adds its slope by each weight to `gradient`, if there is one.
    fn judge(
        &self,
        weights: &[f32],
        examples: &[Example<'_, Self::Input>],
        gradient: Option<&mut [f32]>,
    ) -> f64;

    /// Completes a batch's gradient, before the step.
    fn gather(&self, _gradient: &mut [f32]) {}

    /// Called after each step, of this `rate`.
    fn restrain(&self, _weights: &mut [f32], _rate: f32) {}

    /// Sets `working` to the weights that [`judge`](Model::judge) takes.
    fn spread(&self, weights: &[f32], working: &mut [f32]) {
        working.copy_from_slice(weights);
    }
}

/// The squared error in the expected score, and its slope by the log-odds.
#[inline(always)]
pub(super) fn loss(log_odds: f32, target: f32) -> (f64, f32) {
    let score = logistic(log_odds);
    let error = score - target;
    (f64::from(error * error), 2.0 * error * score * (1.0 - score))
}
