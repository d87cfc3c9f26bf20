//! A network's weights, rounded to integers as they are read.
//!
//! | tensor, all `f32` | shape |
//! | --- | --- |
//! | `hidden.weight`, `hidden.bias` | features × hidden, hidden |
//! | `output.weight`, `output.bias` | stages × (the mover's hidden, then the opponent's), stages |
//! | `direct.weight`, counted for the mover's features and against the opponent's | features |
//! | `scale`, the points for each unit of the output, which is the log-odds of winning | 1 |

use super::Network;
use super::kernels::{Block, Kernels, ONE};
use crate::Error;
use crate::eval::Weights;
use crate::game::FeatureSet;

/// What an output weight of 1 becomes.
const OUTPUT_ONE: f32 = 64.0;
/// What a direct weight of 1 becomes.
const DIRECT_ONE: f32 = 1024.0;
const LARGEST_DIRECT: f32 = 30.0;

pub(super) struct Layers {
    /// The blocks in one player's hidden layer.
    pub(super) blocks: usize,
    hidden: Vec<Block>,
    pub(super) hidden_bias: Vec<Block>,
    pub(super) output: Vec<Block>,
    output_bias: Vec<f32>,
    direct: Vec<i32>,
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
        let within = |name, shape: &[usize], largest: f32| {
            let numbers = weights.get::<f32>(name, shape)?;
            match numbers.iter().all(|it| it.abs() <= largest) {
                true => Ok(numbers),
                false => Err(Error::Weights(format!("{name:?} has a number past ±{largest}"))),
            }
        };
        let blocks = |name, shape: &[usize], one: f32| {
            let numbers = within(name, shape, Network::MAX_WEIGHT)?;
            let rounded =
                |lanes: &[f32; Block::LANES]| Block(lanes.map(|it| round(it * one) as i16));
            Ok::<_, Error>(numbers.as_chunks().0.iter().map(rounded).collect())
        };
        let direct = within("direct.weight", &[set.count], LARGEST_DIRECT)?;
        let scale = f64::from(weights.get::<f32>("scale", &[1])?[0]);
        if scale <= 0.0 {
            return Err(Error::Weights("their scale is not positive".into()));
        }
        Ok(Layers {
            blocks: units / Block::LANES,
            hidden: blocks("hidden.weight", &[set.count, units], ONE.into())?,
            hidden_bias: blocks("hidden.bias", &[units], ONE.into())?,
            output: blocks("output.weight", &[set.stages, 2 * units], OUTPUT_ONE)?,
            output_bias: weights.get("output.bias", &[set.stages])?,
            direct: direct.iter().map(|weight| round(weight * DIRECT_ONE)).collect(),
            scale,
        })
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

    /// Whole points, which the transposition table can keep.
    #[inline(always)]
    pub(super) fn points(&self, stage: usize, hidden: i64, direct: i32) -> f64 {
        const PER_HIDDEN: f64 = 1.0 / (ONE as f64 * ONE as f64 * OUTPUT_ONE as f64);
        let output = hidden as f64 * PER_HIDDEN
            + f64::from(direct) / f64::from(DIRECT_ONE)
            + f64::from(self.output_bias[stage]);
        (output * self.scale).round_ties_even()
    }
}

/// Faster than `f32::round` where the processor may lack an instruction for it.
fn round(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}
