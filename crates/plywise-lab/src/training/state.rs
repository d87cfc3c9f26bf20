//! Where a run of training stands, which is also its checkpoint.

use plywise::eval::Weights;

use super::Epoch;
use super::aligned::Aligned;
use crate::adam::{Adam, Hyperparameters};

const MODEL: &str = "checkpoint";
/// The weights that a thread takes at a time.
pub(super) const SHARE: usize = 1 << 15;
/// The gradient is a sum over the batch, so epsilon is small beside any that matters. Each model
/// restrains its own weights.
const ADAM: Hyperparameters = Hyperparameters {
    betas: (0.9, 0.999),
    epsilon: 1e-6,
    decay: 0.0,
    max_weight: f32::INFINITY,
    chunk: SHARE,
};

pub(super) struct State {
    pub(super) weights: Aligned,
    pub(super) adam: Adam,
    pub(super) curve: Vec<Epoch>,
}

impl State {
    pub(super) fn new(weights: &[f32]) -> State {
        let adam = Adam::new(ADAM, weights.len());
        State { weights: Aligned::copy_of(weights), adam, curve: Vec::new() }
    }

    /// `plan` is a digest of all that the run depends on.
    pub(super) fn checkpoint(&self, plan: u64) -> Vec<u8> {
        let mut file = Weights::new(MODEL, "any");
        file.insert_list("weights", &self.weights);
        file.insert_list("means", &self.adam.means);
        file.insert_list("squares", &self.adam.squares);
        let points = self
            .curve
            .iter()
            .flat_map(|it| [it.examples as f64, it.training_loss, it.validation_loss]);
        file.insert("curve", &[self.curve.len(), 3], &points.collect::<Vec<_>>());
        file.insert("plan and steps", &[2], &[plan, self.adam.steps]);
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
        let shape = [self.weights.len()];
        let epoch = |&[examples, training_loss, validation_loss]: &[f64; 3]| Epoch {
            examples: examples as u64,
            training_loss,
            validation_loss,
        };
        self.weights.copy_from_slice(&file.get("weights", &shape)?);
        self.adam.means = file.get("means", &shape)?;
        self.adam.squares = file.get("squares", &shape)?;
        self.adam.steps = counts[1];
        self.curve = file.rows("curve")?.iter().map(epoch).collect();
        Ok(())
    }
}
