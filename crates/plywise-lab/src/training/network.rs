//! A [`Network`] in floating point, with its gradient. A position touches only the rows of its own
//! features, which is what a general tensor library cannot exploit as well.

use std::hint::black_box;

use multiversion::multiversion;
use plywise::eval::Network;

use super::examples::Example;
use super::model::{Model, loss};
use super::shape::{DIRECT_GAIN, Shape};

const LANES: usize = Network::HIDDEN_STEP;
type Block = [f32; LANES];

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

    fn gather(&self, gradient: &mut [f32]) {
        self.gather_shared(gradient);
    }

    fn restrain(&self, weights: &mut [f32], rate: f32) {
        self.shrink(weights, rate);
    }

    fn spread(&self, weights: &[f32], working: &mut [f32]) {
        self.add_shared(weights, working);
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
        let fade = example.label.fade;
        let (loss, slope) = loss(fade * (log_odds + total(&products)), example.target);
        let slope = fade * slope;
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
    use plywise::game::FeatureSet;

    use super::super::examples::Label;
    use super::*;

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let shape =
            Shape::new(FeatureSet::new("test", 5).stages(2), 2 * LANES, |it| (it > 2).then_some(0));
        let mut weights = shape.first_weights(3);
        weights[..LANES / 2].fill(1.4);
        weights[LANES / 2..LANES].fill(-1.0);
        let examples = [Example {
            inputs: &[0, 3, 4, 1, 3],
            label: Label { own: 3, stage: 1, fade: 0.8, emptiness: 0.0 },
            target: 0.0,
        }];
        let mut gradient = vec![0.0; weights.len()];
        let working = |weights: &[f32]| {
            let mut working = weights.to_vec();
            shape.spread(weights, &mut working);
            working
        };
        shape.judge(&working(&weights), &examples, Some(&mut gradient));
        shape.gather(&mut gradient);
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 500);
        for (index, &slope) in gradient.iter().enumerate() {
            let [below, above] = [-0.002, 0.002].map(|step| {
                let mut moved = weights.clone();
                moved[index] += step;
                shape.judge(&working(&moved), &examples, None)
            });
            assert!(((above - below) / 0.004 - f64::from(slope)).abs() < 2e-4, "weight {index}");
        }
    }
}
