//! The Adam optimiser of Kingma and Ba, whose state is also the checkpoint.

use multiversion::multiversion;
use plywise::eval::Weights;
use rayon::prelude::*;

use super::Epoch;
use super::aligned::Aligned;

const MODEL: &str = "checkpoint";
/// How much of the running means of the gradient and of its square is kept at each step.
const KEPT: (f32, f32) = (0.9, 0.999);
/// The gradient is a sum over the batch, so this is small beside any that matters.
const EPSILON: f32 = 1e-6;
/// The weights that a thread takes at a time.
pub(super) const SHARE: usize = 1 << 15;

pub(super) struct Adam {
    pub(super) weights: Aligned,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: u64,
    pub(super) curve: Vec<Epoch>,
}

impl Adam {
    pub(super) fn new(weights: &[f32]) -> Adam {
        let (weights, zeros) = (Aligned::copy_of(weights), vec![0.0; weights.len()]);
        Adam { weights, means: zeros.clone(), squares: zeros, steps: 0, curve: Vec::new() }
    }

    /// Steps against the gradient, and clears it.
    pub(super) fn step(&mut self, gradient: &mut [f32], rate: f32) {
        self.steps += 1;
        // Early means lean towards the 0 that they start from.
        let filled = |kept: f32| 1.0 - kept.powf(self.steps as f32);
        let rate = rate * filled(KEPT.1).sqrt() / filled(KEPT.0);
        let Adam { weights, means, squares, .. } = self;
        let parts = [&mut weights[..], gradient, means, squares].map(|it| it.par_chunks_mut(SHARE));
        let [weights, gradient, means, squares] = parts;
        (weights, gradient, means, squares)
            .into_par_iter()
            .for_each(|part| step(part.into(), rate));
    }

    /// `plan` is a digest of all that the run depends on.
    pub(super) fn checkpoint(&self, plan: u64) -> Vec<u8> {
        let mut file = Weights::new(MODEL, "any");
        for (name, numbers) in
            [("weights", &self.weights[..]), ("means", &self.means), ("squares", &self.squares)]
        {
            file.insert(name, &[numbers.len()], numbers);
        }
        let points = self
            .curve
            .iter()
            .flat_map(|it| [it.examples as f64, it.training_loss, it.validation_loss]);
        file.insert("curve", &[self.curve.len(), 3], &points.collect::<Vec<_>>());
        file.insert("plan and steps", &[2], &[plan, self.steps]);
        file.to_bytes()
    }

    pub(super) fn resume(&mut self, checkpoint: &[u8], plan: u64) -> Result<(), plywise::Error> {
        let file = Weights::from_bytes(checkpoint)?;
        let counts =
            file.get::<u64>("plan and steps", &[2]).ok().filter(|counts| counts[0] == plan);
        let Some(counts) = counts.filter(|_| file.model() == MODEL) else {
            let reason = "it is not the checkpoint of a run with these games and settings";
            return Err(plywise::Error::Weights(reason.into()));
        };
        let (shape, epochs) = ([self.weights.len()], *file.shape("curve").first().unwrap_or(&0));
        let epoch = |&[examples, training_loss, validation_loss]: &[f64; 3]| Epoch {
            examples: examples as u64,
            training_loss,
            validation_loss,
        };
        *self = Adam {
            weights: Aligned::copy_of(&file.get("weights", &shape)?),
            means: file.get("means", &shape)?,
            squares: file.get("squares", &shape)?,
            steps: counts[1],
            curve: file.get("curve", &[epochs, 3])?.as_chunks().0.iter().map(epoch).collect(),
        };
        Ok(())
    }
}

/// The means of a weight that is never used would decay into subnormal numbers, which are slow.
#[inline(always)]
fn flushed(number: f32) -> f32 {
    if number.abs() < 1e-30 { 0.0 } else { number }
}

#[multiversion(targets("x86_64+avx+avx2"))]
fn step(part: [&mut [f32]; 4], rate: f32) {
    let [weights, gradient, means, squares] = part;
    let moments = means.iter_mut().zip(squares);
    for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
        let slope = std::mem::take(slope);
        *mean = flushed(KEPT.0 * *mean + (1.0 - KEPT.0) * slope);
        *square = flushed(KEPT.1 * *square + (1.0 - KEPT.1) * slope * slope);
        *weight -= rate * *mean / (square.sqrt() + EPSILON);
    }
}
