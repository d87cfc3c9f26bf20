//! A [`Network`] in floating point, with its gradient. A position touches only the rows of its own
//! features, which is what a general tensor library cannot exploit as well.

use std::hint::black_box;
use std::ops::Range;

use fastrand::Rng;
use multiversion::multiversion;
use plywise::eval::{Network, Weights};
use plywise::game::FeatureSet;

use super::examples::Example;
use super::model::{Model, loss};

const LANES: usize = Network::HIDDEN_STEP;
type Block = [f32; LANES];

/// The share of the rate by which weights shrink at each step, which curbs learning by heart.
const DECAY: f32 = 0.03;
/// A piece can be worth several units of log-odds, which a direct weight reaches sooner if it counts
/// for more.
const DIRECT_GAIN: f32 = 4.0;

/// Where each tensor lies in the one list of weights.
pub(super) struct Shape {
    set: FeatureSet,
    hidden: usize,
    hidden_bias: Range<usize>,
    output: Range<usize>,
    output_bias: Range<usize>,
    direct: Range<usize>,
}

impl Shape {
    pub(super) fn new(set: FeatureSet, hidden: usize) -> Shape {
        let mut end = set.count * hidden;
        let [hidden_bias, output, output_bias, direct] =
            [hidden, set.stages * 2 * hidden, set.stages, set.count].map(|length| {
                end += length;
                end - length..end
            });
        Shape { set, hidden, hidden_bias, output, output_bias, direct }
    }

    /// Every stage starts with the same output layer, so that the stages agree on what a unit is for.
    pub(super) fn first_weights(&self, seed: u64) -> Vec<f32> {
        let (mut rng, mut weights) = (Rng::with_seed(seed), vec![0.0; self.direct.end]);
        let mut random = |size: f32| size * (2.0 * rng.f32() - 1.0);
        weights[..self.hidden_bias.start].fill_with(|| random(0.05));
        weights[self.hidden_bias.clone()].fill(0.25);
        let output: Vec<_> = (0..2 * self.hidden).map(|_| random(0.2)).collect();
        weights[self.output.clone()].copy_from_slice(&output.repeat(self.set.stages));
        weights
    }

    pub(super) fn export(&self, all: &[f32], scale: f64) -> Weights<'static> {
        let (FeatureSet { name, count, stages, .. }, hidden) = (&self.set, self.hidden);
        let direct: Vec<_> = all[self.direct.clone()].iter().map(|it| it * DIRECT_GAIN).collect();
        let mut weights = Weights::new(Network::MODEL, name);
        weights.insert("hidden.weight", &[*count, hidden], &all[..self.hidden_bias.start]);
        weights.insert("hidden.bias", &[hidden], &all[self.hidden_bias.clone()]);
        weights.insert("output.weight", &[*stages, 2 * hidden], &all[self.output.clone()]);
        weights.insert("output.bias", &[*stages], &all[self.output_bias.clone()]);
        weights.insert("direct.weight", &[*count], &direct);
        weights.insert("scale", &[1], &[scale as f32]);
        weights
    }
}

impl Model for Shape {
    type Input = u16;

    const RATE: f32 = 0.003;

    fn judge(
        &self,
        weights: &[f32],
        examples: &[Example<'_, u16>],
        gradient: Option<&mut [f32]>,
    ) -> f64 {
        judge(self, weights, examples, gradient)
    }

    fn restrain(&self, weights: &mut [f32], rate: f32) {
        let (largest, (layers, rest)) =
            (Network::MAX_WEIGHT, weights.split_at_mut(self.output.end));
        for weight in layers {
            *weight = (*weight * (1.0 - DECAY * rate)).clamp(-largest, largest);
        }
        rest.iter_mut().for_each(|weight| *weight = weight.clamp(-largest, largest));
    }
}

#[inline(always)]
fn add(sums: &mut Block, row: &Block) {
    for lane in 0..LANES {
        sums[lane] += row[lane];
    }
}

/// Sums in a fixed order, so that the width of the processor's vectors changes nothing.
#[inline(always)]
fn total(block: &Block) -> f32 {
    let mut sums = [0.0; 8];
    for lanes in block.as_chunks::<8>().0 {
        for lane in 0..8 {
            sums[lane] += lanes[lane];
        }
    }
    sums.iter().sum()
}

/// Shuffled examples lie far apart. Touching several at once overlaps their waits for memory.
#[inline(always)]
fn fetched<'a, 'b>(examples: &'a [Example<'b, u16>]) -> &'a [Example<'b, u16>] {
    for Example { inputs, .. } in examples {
        black_box(
            [inputs.first(), inputs.get(inputs.len() / 2), inputs.last()].map(|it| it.copied()),
        );
    }
    examples
}

#[multiversion(targets("x86_64+avx+avx2"))]
fn judge(
    shape: &Shape,
    weights: &[f32],
    examples: &[Example<u16>],
    mut gradient: Option<&mut [f32]>,
) -> f64 {
    let (blocks, rows) = (shape.hidden / LANES, weights.as_chunks::<LANES>().0);
    let (mut units, mut summed_loss) = (vec![[0.0; LANES]; 2 * blocks], 0.0);
    for example in examples.chunks(32).flat_map(fetched) {
        let (own, other) = example.inputs.split_at(example.label.own as usize);
        let (views, stage) =
            ([(own, DIRECT_GAIN), (other, -DIRECT_GAIN)], example.label.stage as usize);
        let (bias, output) =
            (shape.hidden_bias.start / LANES, shape.output.start / LANES + 2 * stage * blocks);

        let (mut log_odds, mut products) = (weights[shape.output_bias.start + stage], [0.0; LANES]);
        for (view, (features, gain)) in views.into_iter().enumerate() {
            let direct = features.iter().map(|&it| weights[shape.direct.start + usize::from(it)]);
            log_odds += gain * direct.sum::<f32>();
            for block in 0..blocks {
                let (mut sums, place) = (rows[bias + block], view * blocks + block);
                for &feature in features {
                    add(&mut sums, &rows[usize::from(feature) * blocks + block]);
                }
                let (units, outgoing) = (&mut units[place], &rows[output + place]);
                for lane in 0..LANES {
                    units[lane] = sums[lane].clamp(0.0, 1.0);
                    products[lane] += units[lane] * units[lane] * outgoing[lane];
                }
            }
        }
        let (loss, slope) = loss(log_odds + total(&products), example.target);
        summed_loss += loss;

        let Some(gradient) = &mut gradient else { continue };
        gradient[shape.output_bias.start + stage] += slope;
        for (view, (features, gain)) in views.into_iter().enumerate() {
            for &feature in features {
                gradient[shape.direct.start + usize::from(feature)] += gain * slope;
            }
            let slopes = gradient.as_chunks_mut::<LANES>().0;
            for block in 0..blocks {
                let (mut by_sum, place) = ([0.0; LANES], view * blocks + block);
                let (units, outgoing) = (&units[place], &rows[output + place]);
                let by_outgoing = &mut slopes[output + place];
                for lane in 0..LANES {
                    let (unit, share) = (units[lane], slope * units[lane]);
                    by_outgoing[lane] += share * unit;
                    by_sum[lane] = if unit < 1.0 { 2.0 * share * outgoing[lane] } else { 0.0 };
                }
                add(&mut slopes[bias + block], &by_sum);
                for &feature in features {
                    add(&mut slopes[usize::from(feature) * blocks + block], &by_sum);
                }
            }
        }
    }
    summed_loss
}

#[cfg(test)]
mod tests {
    use super::super::examples::Label;
    use super::*;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let shape = Shape::new(FeatureSet::new("test", 5).stages(2), 2 * LANES);
        let mut weights = shape.first_weights(3);
        weights[..LANES / 2].fill(1.5);
        weights[LANES / 2..LANES].fill(-1.0);
        let examples =
            [Example { inputs: &[0, 3, 4, 1, 3], label: Label { own: 3, stage: 1 }, target: 0.0 }];
        let mut gradient = vec![0.0; weights.len()];
        shape.judge(&weights, &examples, Some(&mut gradient));
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 500);
        for (index, &slope) in gradient.iter().enumerate() {
            let [below, above] = [-0.002, 0.002].map(|step| {
                let mut moved = weights.clone();
                moved[index] += step;
                shape.judge(&moved, &examples, None)
            });
            assert!(((above - below) / 0.004 - f64::from(slope)).abs() < 2e-4, "weight {index}");
        }
    }
}
