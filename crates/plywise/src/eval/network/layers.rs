//! A network's weights, rounded to integers as they are read.
//!
//! | tensor, all `f32` | shape |
//! | --- | --- |
//! | `hidden.weight`, `hidden.bias` | features × hidden, hidden |
//! | `output.weight`, `output.bias` | stages × (the mover's hidden, then the opponent's), stages |
//! | `direct.weight`, counted for the mover's features and against the opponent's | features |
//! | `scale`, the points for each unit of the output, which is the log-odds of winning | 1 |
//!
//! A network with a policy also has `moves.weight`, an `i16` for each feature of moves. A move's [logit](crate::eval::logit) is their sum.
//!
//! In a [compact](Network::compact) file, `hidden.weight` is `i16`, in which 255 stands for 1.

use super::Network;
use crate::Error;
use crate::eval::Weights;
use crate::eval::kernels::{Block, Kernels, ONE};
use crate::game::FeatureSet;

/// What an output weight of 1 becomes.
const OUTPUT_ONE: f32 = 64.0;
/// What a direct weight of 1 becomes.
const DIRECT_ONE: f32 = 1024.0;
const LARGEST_DIRECT: f32 = 30.0;
pub(super) const FEATURE_WEIGHTS: &str = "hidden.weight";

pub(super) struct Layers {
    /// The blocks in one player's hidden layer.
    pub(super) blocks: usize,
    hidden: Vec<Block>,
    pub(super) hidden_bias: Vec<Block>,
    pub(super) output: Vec<Block>,
    output_bias: Vec<f32>,
    direct: Vec<i32>,
    /// Empty if the network has no policy.
    pub(super) of_moves: Vec<i16>,
    pub(super) scale: f64,
}

impl Layers {
    pub(super) fn read(weights: &Weights<'_>, set: &FeatureSet) -> Result<Layers, Error> {
        weights.require(Network::MODEL, &set.name)?;
        let units = weights.shape("hidden.bias").first().copied().unwrap_or(0);
        if units % Block::LANES != 0 || units > Network::MAX_HIDDEN {
            return Err(Error::Weights(format!(
                "they have {units} hidden units, not a multiple of {} up to {}",
                Block::LANES,
                Network::MAX_HIDDEN
            )));
        }
        let (shape, wanted) = (weights.shape(FEATURE_WEIGHTS), [set.count, units]);
        if shape != wanted {
            let reason = format!("{FEATURE_WEIGHTS:?} is of shape {shape:?}, not {wanted:?}");
            return Err(Error::Weights(reason));
        }
        let blocks =
            |numbers: Vec<i16>| numbers.as_chunks().0.iter().map(|&it| Block(it)).collect();
        let direct = within(weights, "direct.weight", &[set.count], LARGEST_DIRECT)?;
        let scale = f64::from(weights.get::<f32>("scale", &[1])?[0]);
        if scale <= 0.0 {
            return Err(Error::Weights("their scale is not positive".into()));
        }
        Ok(Layers {
            blocks: units / Block::LANES,
            hidden: blocks(feature_weights(weights)?),
            hidden_bias: blocks(rounded(weights, "hidden.bias", &[units], ONE.into())?),
            output: blocks(rounded(
                weights,
                "output.weight",
                &[set.stages, 2 * units],
                OUTPUT_ONE,
            )?),
            output_bias: weights.get("output.bias", &[set.stages])?,
            direct: direct.iter().map(|weight| round(weight * DIRECT_ONE)).collect(),
            of_moves: match weights.shape("moves.weight") {
                [] => Vec::new(),
                _ => weights.get("moves.weight", &[set.of_moves])?,
            },
            scale,
        })
    }

    pub(super) fn units(&self) -> usize {
        self.blocks * Block::LANES
    }

    /// Sets one player's sums `after` a change of features, and returns the change in the direct sum.
    #[inline(always)]
    pub(super) fn update(
        &self,
        kernels: Kernels,
        before: &[Block],
        after: &mut [Block],
        added: &[u16],
        removed: &[u16],
    ) -> i32 {
        kernels.update(before, after, &self.hidden, added, removed);
        self.direct_sum(added) - self.direct_sum(removed)
    }

    #[inline(always)]
    fn direct_sum(&self, features: &[u16]) -> i32 {
        features.iter().map(|&feature| self.direct[usize::from(feature)]).sum()
    }

    #[inline(always)]
    pub(super) fn log_odds(&self, stage: usize, hidden: i64, direct: i32) -> f64 {
        const PER_HIDDEN: f64 = 1.0 / (ONE as f64 * ONE as f64 * OUTPUT_ONE as f64);
        hidden as f64 * PER_HIDDEN
            + f64::from(direct) / f64::from(DIRECT_ONE)
            + f64::from(self.output_bias[stage])
    }
}

pub(super) fn feature_weights(weights: &Weights<'_>) -> Result<Vec<i16>, Error> {
    let (name, one) = (FEATURE_WEIGHTS, f32::from(ONE));
    let largest = round(Network::MAX_WEIGHT * one) as u16;
    match weights.get::<i16>(name, weights.shape(name)) {
        Ok(compact) if compact.iter().all(|it| it.unsigned_abs() <= largest) => Ok(compact),
        Ok(_) => Err(too_large(name, largest.into())),
        Err(_) => rounded(weights, name, weights.shape(name), one),
    }
}

fn rounded(
    weights: &Weights<'_>,
    name: &str,
    shape: &[usize],
    one: f32,
) -> Result<Vec<i16>, Error> {
    let numbers = within(weights, name, shape, Network::MAX_WEIGHT)?;
    Ok(numbers.iter().map(|it| round(it * one) as i16).collect())
}

fn within(
    weights: &Weights<'_>,
    name: &str,
    shape: &[usize],
    largest: f32,
) -> Result<Vec<f32>, Error> {
    let numbers = weights.get::<f32>(name, shape)?;
    match numbers.iter().all(|it| it.abs() <= largest) {
        true => Ok(numbers),
        false => Err(too_large(name, largest)),
    }
}

fn too_large(name: &str, largest: f32) -> Error {
    Error::Weights(format!("{name:?} has a number past ±{largest}"))
}

/// Faster than `f32::round` where the processor may lack an instruction for it.
fn round(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}
