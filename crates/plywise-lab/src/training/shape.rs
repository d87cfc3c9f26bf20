//! Where a network's tensors lie in the one list of weights that is trained.
//!
//! In a set with plain features, each row that the network uses is the sum of a shared row and a
//! small part of its own: features share by their plain feature, and all stages share one output
//! layer. What is learned of a common case so serves the rare ones.

use std::ops::Range;

use fastrand::Rng;
use plywise::Error;
use plywise::eval::{Network, Weights};
use plywise::game::FeatureSet;
use rayon::prelude::*;

use super::state::SHARE;

/// The share of the rate by which weights shrink at each step, which curbs learning by heart.
const DECAY: f32 = 0.03;
/// A piece can be worth several units of log-odds, which a direct weight reaches sooner if it counts
/// for more.
pub(super) const DIRECT_GAIN: f32 = 4.0;
/// What a row's own part counts for beside the shared one, which makes it learn more slowly.
const OWN_GAIN: f32 = 0.3;

pub(super) struct Shape {
    set: FeatureSet,
    pub(super) hidden: usize,
    pub(super) hidden_bias: Range<usize>,
    pub(super) output: Range<usize>,
    pub(super) output_bias: Range<usize>,
    pub(super) direct: Range<usize>,
    /// Each feature's plain feature.
    plains: Vec<Option<usize>>,
    /// In the order of their places.
    ties: Vec<Tie>,
    length: usize,
}

/// A run of weights that is only a row's own part.
struct Tie {
    own: Range<usize>,
    /// Where the shared part starts, if there is one.
    shared: Option<usize>,
}

impl Shape {
    pub(super) fn new(set: FeatureSet, hidden: usize, plain: impl Fn(u16) -> Option<u16>) -> Shape {
        let plains: Vec<_> = (0..set.count).map(|it| plain(it as u16).map(usize::from)).collect();
        let count = plains.iter().flatten().max().map_or(0, |last| last + 1);
        let mut end = set.count * hidden;
        let lengths = [hidden, set.stages * 2 * hidden, set.stages, set.count];
        let mut next = |length| {
            end += length;
            end - length..end
        };
        let [hidden_bias, output, output_bias, direct] = lengths.map(&mut next);
        let mut ties = Vec::new();
        if count > 0 {
            let [rows, layer, directs] = [count * hidden, 2 * hidden, count].map(next);
            let tie = |first: usize, size: usize, index: usize, shared| Tie {
                own: first + index * size..first + (index + 1) * size,
                shared,
            };
            let by_feature = |first, size, shared: usize| {
                let plains = plains.iter().enumerate();
                plains.map(move |(index, plain)| {
                    tie(first, size, index, plain.map(|it| shared + it * size))
                })
            };
            ties.extend(by_feature(0, hidden, rows.start));
            ties.extend(
                (0..set.stages).map(|it| tie(output.start, 2 * hidden, it, Some(layer.start))),
            );
            ties.extend(by_feature(direct.start, 1, directs.start));
        }
        Shape { set, hidden, hidden_bias, output, output_bias, direct, plains, ties, length: end }
    }

    /// Every stage starts with the same output layer, so that the stages agree on what a unit is for.
    pub(super) fn first_weights(&self, seed: u64) -> Vec<f32> {
        let (mut rng, mut weights) = (Rng::with_seed(seed), vec![0.0; self.length]);
        let mut random = |size: f32| size * (2.0 * rng.f32() - 1.0);
        weights[..self.hidden_bias.start].fill_with(|| random(0.05));
        weights[self.hidden_bias.clone()].fill(0.25);
        let output: Vec<_> = (0..2 * self.hidden).map(|_| random(0.2)).collect();
        weights[self.output.clone()].copy_from_slice(&output.repeat(self.set.stages));
        for Tie { own, shared } in &self.ties {
            shared.inspect(|&shared| weights.copy_within(own.clone(), shared));
            weights[own.clone()].fill(0.0);
        }
        weights
    }

    /// Gives `weights` the values of another network, whose scale it returns. Units that the other lacks
    /// keep their inputs, and start with next to no say.
    pub(super) fn inherit(&self, parent: &Weights<'_>, weights: &mut [f32]) -> Result<f64, Error> {
        let is_plain = self.set.refines.as_deref() == Some(parent.game());
        parent.require(Network::MODEL, if is_plain { parent.game() } else { &self.set.name })?;
        let (&[count, units], &[stages]) =
            (parent.shape("hidden.weight"), parent.shape("output.bias"))
        else {
            return Err(Error::Weights("they are not shaped as a network".into()));
        };
        let source = |feature: usize| if is_plain { self.plains[feature] } else { Some(feature) };
        let fits = (0..self.set.count).filter_map(source).all(|it| it < count)
            && (stages == self.set.stages || is_plain && stages > 0);
        if units > self.hidden {
            let reason =
                format!("they have {units} hidden units, which is more than {}", self.hidden);
            return Err(Error::Weights(reason));
        } else if !fits {
            return Err(Error::Weights("they have other numbers of features or stages".into()));
        }
        let mut working = weights.to_vec();
        self.add_shared(weights, &mut working);

        let (rows, direct) =
            (Network::feature_weights(parent)?, parent.get::<f32>("direct.weight", &[count])?);
        for (feature, source) in (0..self.set.count).filter_map(|it| Some((it, source(it)?))) {
            working[feature * self.hidden..][..units]
                .copy_from_slice(&rows[source * units..][..units]);
            working[self.direct.start + feature] = direct[source] / DIRECT_GAIN;
        }
        working[self.hidden_bias.clone()][..units]
            .copy_from_slice(&parent.get("hidden.bias", &[units])?);
        let (layers, biases) = (
            parent.get::<f32>("output.weight", &[stages, 2 * units])?,
            parent.get::<f32>("output.bias", &[stages])?,
        );
        for stage in 0..self.set.stages {
            // Another set's stages mean something else, so their mean serves.
            let sources = if is_plain { 0..stages } else { stage..stage + 1 };
            let mean = |number: &dyn Fn(usize) -> f32| {
                sources.clone().map(number).sum::<f32>() / sources.len() as f32
            };
            working[self.output_bias.start + stage] = mean(&|source| biases[source]);
            for view in 0..2 {
                let layer = &mut working[self.output.start + (2 * stage + view) * self.hidden..]
                    [..self.hidden];
                for (unit, weight) in layer.iter_mut().enumerate() {
                    *weight = match unit < units {
                        true => mean(&|source| layers[(2 * source + view) * units + unit]),
                        false => *weight / 10.0,
                    };
                }
            }
        }
        self.split_shared(&working, weights);
        Ok(parent.get::<f32>("scale", &[1])?[0].into())
    }

    /// Takes the weights as the network uses them.
    pub(super) fn export(&self, all: &[f32], scale: f64) -> Weights<'static> {
        let (FeatureSet { name, count, stages, .. }, hidden) = (&self.set, self.hidden);
        let direct: Vec<_> = all[self.direct.clone()].iter().map(|it| it * DIRECT_GAIN).collect();
        let mut weights = Weights::new(Network::MODEL, name);
        weights.insert("hidden.weight", &[*count, hidden], &all[..self.hidden_bias.start]);
        weights.insert("hidden.bias", &[hidden], &all[self.hidden_bias.clone()]);
        weights.insert("output.weight", &[*stages, 2 * hidden], &all[self.output.clone()]);
        weights.insert("output.bias", &[*stages], &all[self.output_bias.clone()]);
        weights.insert("direct.weight", &[*count], &direct);
        weights.insert_list("scale", &[scale as f32]);
        weights
    }

    /// Sets `working` to the weights as the network uses them.
    pub(super) fn add_shared(&self, weights: &[f32], working: &mut [f32]) {
        let parts = working[..self.direct.end].par_chunks_mut(SHARE).enumerate();
        parts.for_each(|(index, part)| {
            let (start, end) = (index * SHARE, index * SHARE + part.len());
            part.copy_from_slice(&weights[start..end]);
            let ties = &self.ties[self.ties.partition_point(|tie| tie.own.end <= start)..];
            for Tie { own, shared } in ties.iter().take_while(|tie| tie.own.start < end) {
                let first = own.start.max(start);
                let row = &mut part[first - start..own.end.min(end) - start];
                row.iter_mut().for_each(|weight| *weight *= OWN_GAIN);
                let shared =
                    shared.map_or(&[][..], |shared| &weights[shared + first - own.start..]);
                row.iter_mut()
                    .zip(shared)
                    .for_each(|(weight, shared)| *weight = bounded(*weight + shared));
            }
        });
    }

    /// The reverse: each shared row becomes the mean of those that use it.
    fn split_shared(&self, working: &[f32], weights: &mut [f32]) {
        weights[..self.direct.end].copy_from_slice(&working[..self.direct.end]);
        weights[self.direct.end..].fill(0.0);
        let mut users = vec![0.0; self.length];
        for (own, shared) in self.ties.iter().filter_map(|tie| Some((tie.own.clone(), tie.shared?)))
        {
            for (own, shared) in own.zip(shared..) {
                users[shared] += 1.0;
                weights[shared] += (working[own] - weights[shared]) / users[shared];
            }
        }
        for Tie { own, shared } in &self.ties {
            for (offset, own) in own.clone().enumerate() {
                let shared = shared.map_or(0.0, |shared| weights[shared + offset]);
                weights[own] = (working[own] - shared) / OWN_GAIN;
            }
        }
    }

    /// Turns the gradient by the working weights into that by their parts.
    pub(super) fn gather_shared(&self, gradient: &mut [f32]) {
        let (used, all_shared) = gradient.split_at_mut(self.direct.end);
        for Tie { own, shared } in &self.ties {
            let row = &mut used[own.clone()];
            if let Some(shared) = shared {
                let sums = all_shared[shared - self.direct.end..].iter_mut();
                sums.zip(&*row).for_each(|(sum, slope)| *sum += slope);
            }
            row.iter_mut().for_each(|slope| *slope *= OWN_GAIN);
        }
    }

    pub(super) fn shrink(&self, weights: &mut [f32], rate: f32) {
        let (layers, rest) = weights.split_at_mut(self.output.end);
        let (direct, shared) = rest.split_at_mut(self.direct.end - self.output.end);
        direct.iter_mut().for_each(|weight| *weight = bounded(*weight));
        layers.par_chunks_mut(SHARE).chain(shared.par_chunks_mut(SHARE)).for_each(|part| {
            part.iter_mut().for_each(|weight| *weight = bounded(*weight * (1.0 - DECAY * rate)));
        });
    }
}

#[inline(always)]
fn bounded(weight: f32) -> f32 {
    weight.clamp(-Network::MAX_WEIGHT, Network::MAX_WEIGHT)
}
