//! Gradient descent on a [`Parameters`]: cross-entropy of the priors and of who wins, or squared error of
//! points, by Adam.

use std::cmp::Ordering;
use std::hint::black_box;
use std::sync::Arc;

use fastrand::Rng;
use multiversion::multiversion;
use plywise::game::Kind;
use plywise::internal::{CellWeights, Grid, Head, Parameters, Patterns, softmax};

use super::cell_gradient::CellPass;
use super::examples::{Example, Examples, Window};
use super::self_play::searches;
use super::symmetry::Symmetry;
use crate::adam::{Adam, Hyperparameters};

const LANES: usize = Parameters::LANES;
type Block = [f32; LANES];

const BATCH: usize = 256;
/// On a grid, each example teaches many cells.
const GRID_BATCH: usize = 64;
/// Training has one thread, beside those of self-play.
const ADAM: Hyperparameters = Hyperparameters {
    betas: (0.9, 0.995),
    epsilon: 1e-3,
    decay: 0.02,
    max_weight: Parameters::MAX_WEIGHT,
    chunk: usize::MAX,
};
/// Most patterns are rare, so only the rows that a batch has used take a step.
const CELL_ADAM: Hyperparameters =
    Hyperparameters { betas: (0.9, 0.99), epsilon: 1e-4, chunk: Patterns::UNITS, ..ADAM };
/// The cells' learning rate, as a multiple of the dense part's.
const CELL_RATE: f32 = 2.0;
/// Only features that hold more often than this are centred.
const COMMON: f32 = 0.1;

/// The hyperparameters that differ with the kind of game.
#[derive(Clone, Copy)]
pub(super) struct Regime {
    /// The hidden units of a new network.
    pub(super) hidden: usize,
    /// The learning rate at the start of a run and at its end.
    pub(super) rate: (f64, f64),
    /// How often each example is learned from, if the time allows; twice as often if it has mirror images.
    pub(super) repeats: usize,
    decay: f32,
    /// A value is one number and the priors are many, so it counts for more.
    value_weight: f32,
    centres: bool,
}

impl Regime {
    pub(super) fn of(kind: Kind) -> Regime {
        match kind.players {
            _ if searches(kind) => Regime::SEARCHED,
            1 => Regime::SOLITARY,
            _ => Regime::GREEDY,
        }
    }

    /// For examples that each took a search.
    pub(super) const SEARCHED: Regime = Regime {
        hidden: 128,
        rate: (0.004, 0.0002),
        repeats: 8,
        decay: ADAM.decay,
        value_weight: 3.0,
        centres: false,
    };
    /// For examples that are cheap and noisy.
    const GREEDY: Regime = Regime {
        hidden: 128,
        rate: (0.0025, 0.0001),
        repeats: 2,
        decay: 0.15,
        value_weight: 12.0,
        centres: true,
    };
    /// For one player, whose moves differ by a small share of the score.
    const SOLITARY: Regime = Regime {
        hidden: 256,
        rate: (0.0015, 0.0001),
        decay: ADAM.decay,
        value_weight: 100.0,
        ..Regime::GREEDY
    };
}

/// The loss of an example's values.
#[derive(Clone, Copy)]
struct ValueLoss {
    head: Head,
    scale: f32,
    weight: f32,
}

pub(super) struct Trainer {
    pub(super) parameters: Parameters,
    pub(super) symmetries: Vec<Symmetry>,
    gradient: Vec<f32>,
    adam: Adam,
    cell_gradient: Vec<f32>,
    cell_adam: Adam,
    pub(super) regime: Regime,
    rng: Rng,
}

/// Adds hidden units, up to this many. No output heeds them yet, so the player stays as it is.
pub(super) fn widen(parameters: &mut Parameters, hidden: usize, seed: u64) {
    let (mut rng, mut rows, old) = (Rng::with_seed(seed), Vec::new(), parameters.hidden);
    for row in 0..parameters.row_count() {
        rows.extend(&parameters.rows[row * old..][..old]);
        rows.extend((old..hidden).map(|_| match row.cmp(&parameters.features()) {
            Ordering::Less => 0.16 * (rng.f32() - 0.5),
            Ordering::Equal => 0.15,
            Ordering::Greater => 0.0,
        }));
    }
    (parameters.rows, parameters.hidden) = (rows, hidden.max(old));
}

/// Gives the cells of a grid their first weights.
pub(super) fn add_cells(parameters: &mut Parameters, grid: Grid, seed: u64) {
    let (patterns, mut rng) = (Patterns::new(grid, parameters.features()), Rng::with_seed(seed));
    let mut weight = |row: usize| {
        let spread = match row {
            Patterns::BIAS..Patterns::VALUE | Patterns::BLANK => 0.0,
            _ if row < Patterns::BLANK || patterns.policy.contains(&row) => 0.5,
            _ => 0.02,
        };
        spread * (rng.f32() - 0.5)
    };
    let rows =
        (0..patterns.row_count * Patterns::UNITS).map(|it| weight(it / Patterns::UNITS)).collect();
    parameters.cells = Some(CellWeights { patterns: Arc::new(patterns), rows });
}

impl Trainer {
    pub(super) fn new(
        parameters: Parameters,
        symmetries: Vec<Symmetry>,
        regime: Regime,
        seed: u64,
    ) -> Trainer {
        let count = parameters.rows.len();
        let (gradient, adam) =
            (vec![0.0; count], Adam::new(Hyperparameters { decay: regime.decay, ..ADAM }, count));
        let count = parameters.cells.as_ref().map_or(0, |it| it.rows.len());
        let (cell_gradient, cell_adam) = (vec![0.0; count], Adam::new(CELL_ADAM, count));
        Trainer {
            regime,
            parameters,
            symmetries,
            gradient,
            adam,
            cell_gradient,
            cell_adam,
            rng: Rng::with_seed(seed),
        }
    }

    /// The examples in a step.
    pub(super) fn batch(&self) -> usize {
        if self.parameters.cells.is_some() { GRID_BATCH } else { BATCH }
    }

    /// Keeps the scale of points near their usual size, which grows as play improves.
    pub(super) fn fit_scale(&mut self, examples: &Examples) {
        let network = &mut self.parameters;
        if network.head.is_linear() && examples.len() > 0 {
            let count = examples.len() * network.head.width(network.players);
            let usual = (examples.values().map(|it| it * it).sum::<f32>() / count as f32).sqrt();
            if usual.is_finite() && usual > 1.25 * network.scale {
                network.rescale(usual);
            }
        }
    }

    /// Learns from one batch, drawn at random.
    pub(super) fn step(&mut self, window: &Window, rate: f32) {
        let indices =
            (0..self.batch()).map(|_| self.rng.u64(..window.len().max(1) as u64) as usize);
        let mut batch: Vec<_> = indices.filter_map(|index| window.get(index)).collect();
        // Touching them all at once overlaps their waits for memory.
        batch.iter().for_each(|it| _ = black_box((it.features.last().copied(), it.outputs[0])));
        if batch.is_empty() {
            return;
        }
        let mut words = Vec::new();
        self.turn(&mut batch, &mut words);
        let (rows, blocks) = (&self.parameters.rows, self.parameters.hidden / LANES);
        let cells =
            self.parameters.cells.as_ref().map(|it| CellPass::new(it, &mut self.cell_gradient));
        let Parameters { head, scale, .. } = self.parameters;
        let loss = ValueLoss { head, scale, weight: self.regime.value_weight };
        add_gradient(
            rows,
            blocks,
            self.parameters.features(),
            loss,
            &batch,
            &mut self.gradient,
            cells,
        );
        if let Some(cells) = &mut self.parameters.cells {
            self.cell_adam.step_sparse(&mut cells.rows, &mut self.cell_gradient, CELL_RATE * rate);
        }
        match self.regime.centres {
            true => self.centred_step(&batch, rate),
            false => self.adam.step(&mut self.parameters.rows, &mut self.gradient, rate),
        }
    }

    /// Adam's step, as if each feature had its mean taken off. Features that nearly always hold would else
    /// all move a unit the same way, and so far that it never came on again.
    fn centred_step(&mut self, batch: &[Example<'_>], rate: f32) {
        let (bias, hidden) = (self.parameters.features(), self.parameters.hidden);
        let mut means = vec![0.0; bias];
        for &feature in batch.iter().flat_map(|it| it.features) {
            means[usize::from(feature)] += 1.0 / batch.len() as f32;
        }
        let common = Vec::from_iter(means.into_iter().enumerate().filter(|it| it.1 > COMMON));
        let shift_bias = |rows: &mut [f32], sign: f32| {
            let (rows, rest) = rows.split_at_mut(bias * hidden);
            for &(feature, mean) in &common {
                add_row(&mut rest[..hidden], sign * mean, &rows[feature * hidden..]);
            }
        };
        let (by_features, by_bias) = self.gradient.split_at_mut(bias * hidden);
        for &(feature, mean) in &common {
            add_row(&mut by_features[feature * hidden..][..hidden], -mean, by_bias);
        }
        let rows = &mut self.parameters.rows;
        // A new network, whose outputs heed nothing yet, starts with its units centred.
        if rows[(bias + 1) * hidden..].iter().any(|&it| it != 0.0) {
            shift_bias(rows, 1.0);
        }
        self.adam.step(rows, &mut self.gradient, rate);
        shift_bias(rows, -1.0);
    }

    /// Gives each example a random one of its images, which `words` holds.
    fn turn<'a>(&mut self, batch: &mut [Example<'a>], words: &'a mut Vec<u16>) {
        let mut starts = Vec::with_capacity(batch.len());
        for it in &*batch {
            let (start, choice) = (words.len(), self.rng.u32(..=self.symmetries.len() as u32));
            let symmetry = self.symmetries.get(choice as usize);
            let turned =
                symmetry.and_then(|symmetry| symmetry.turn(it.features, it.outputs, words));
            starts.push(turned.map(|()| start));
        }
        for (it, start) in batch.iter_mut().zip(starts) {
            if let Some(start) = start {
                let (features, rest) = words[start..].split_at(it.features.len());
                (it.features, it.outputs) = (features, &rest[..it.outputs.len()]);
            }
        }
    }
}

fn add_row(sums: &mut [f32], factor: f32, row: &[f32]) {
    sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += factor * weight);
}

#[inline(always)]
fn add(sums: &mut Block, factor: f32, row: &Block) {
    for lane in 0..LANES {
        sums[lane] += factor * row[lane];
    }
}

#[inline(always)]
fn dot(units: &[Block], row: &[Block]) -> f32 {
    let mut sums = [0.0; 16];
    let (units, row) =
        (units.as_flattened().as_chunks::<16>().0, row.as_flattened().as_chunks::<16>().0);
    for (units, weights) in units.iter().zip(row) {
        for lane in 0..16 {
            sums[lane] += units[lane] * weights[lane];
        }
    }
    // Or the compiler narrows the loop's vectors to suit the last few additions.
    let sums = black_box(sums);
    let eight: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

/// Turns an example's outputs into the slopes of the loss.
#[inline(always)]
fn slopes(
    outputs: &mut [f32],
    example: &Example<'_>,
    ValueLoss { head, scale, weight }: ValueLoss,
) {
    let (values, moves) = outputs.split_at_mut(example.values().len());
    head.activate(values);
    let most = if head.is_linear() { f32::MAX } else { 1.0 };
    for (value, target) in values.iter_mut().zip(example.values()) {
        // A freak result counts no more than a lost win does.
        let error = (*value - (target / scale).clamp(-most, most)).clamp(-2.0, 2.0);
        *value = weight / 2.0 * error;
    }
    softmax(moves);
    for (index, weight) in moves.iter_mut().enumerate() {
        *weight -= example.share(index);
    }
}

/// `bias` is the row after the features, and the outputs' rows follow it.
#[multiversion(targets("x86_64+avx+avx2"))]
fn add_gradient(
    rows: &[f32],
    blocks: usize,
    bias: usize,
    loss: ValueLoss,
    batch: &[Example],
    gradient: &mut [f32],
    mut cells: Option<CellPass>,
) {
    let (rows, gradient) = (rows.as_chunks::<LANES>().0, gradient.as_chunks_mut::<LANES>().0);
    let (mut ons, mut units) = (vec![[0.0; LANES]; blocks], vec![[0.0; LANES]; blocks]);
    let (mut outputs, output_row) = (Vec::new(), |it: u16| (bias + 1 + usize::from(it)) * blocks);
    let mut output_rows = Vec::new();
    for example in batch {
        for block in 0..blocks {
            let mut sums = rows[bias * blocks + block];
            for &feature in example.features {
                add(&mut sums, 1.0, &rows[usize::from(feature) * blocks + block]);
            }
            let (ons, units) = (&mut ons[block], &mut units[block]);
            for lane in 0..LANES {
                ons[lane] = sums[lane].clamp(0.0, 1.0);
                units[lane] = ons[lane] * ons[lane];
            }
        }
        (ons[0][0], units[0][0]) = (1.0, 1.0);
        output_rows.clear();
        output_rows.extend((example.outputs[0]..).take(example.values().len()).map(output_row));
        output_rows.extend(example.outputs[1..].iter().map(|&it| output_row(it)));
        outputs.clear();
        for &row in &output_rows {
            outputs.push(dot(&units, &rows[row..][..blocks]));
        }
        if let Some(cells) = &mut cells {
            cells.forward(example, &mut outputs);
        }
        slopes(&mut outputs, example, loss);
        if let Some(cells) = &mut cells {
            cells.backward(example, &outputs);
        }

        for block in 0..blocks {
            let (mut by_unit, units, ons) = ([0.0; LANES], &units[block], &ons[block]);
            // Most moves of a wide game are rightly thought little of, and have nothing to teach.
            for (&row, &slope) in output_rows.iter().zip(&outputs) {
                if slope.abs() > 1e-3 {
                    add(&mut by_unit, slope, &rows[row + block]);
                    add(&mut gradient[row + block], slope, units);
                }
            }
            for lane in 0..LANES {
                by_unit[lane] = if ons[lane] < 1.0 { 2.0 * ons[lane] * by_unit[lane] } else { 0.0 };
            }
            add(&mut gradient[bias * blocks + block], 1.0, &by_unit);
            for &feature in example.features {
                add(&mut gradient[usize::from(feature) * blocks + block], 1.0, &by_unit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three features, the bias and three outputs, written apart from the code under test.
    fn loss(rows: &[f32]) -> f64 {
        let at = |row: usize, unit: usize| f64::from(rows[row * LANES + unit]);
        let unit =
            |it| if it == 0 { 1.0 } else { (at(0, it) + at(2, it) + at(3, it)).clamp(0.0, 1.0) };
        let [value, one, other] =
            [4, 5, 6].map(|row| (0..LANES).map(|it| unit(it).powi(2) * at(row, it)).sum::<f64>());
        let of_value = (1.0 + value.exp()).ln() - 0.75 * value;
        3.0 * of_value + (one.exp() + other.exp()).ln() - other
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (mut rng, mut examples, mut window) =
            (Rng::with_seed(5), Examples::default(), Window::default());
        let rows = Vec::from_iter((0..7 * LANES).map(|_| rng.f32() * 0.4 - 0.15));
        examples.push(&[0.5], &[0, 2], &[0, 1, 2], &[0.0, 1.0]);
        window.add(examples);
        let mut gradient = vec![0.0; rows.len()];
        add_gradient(
            &rows,
            1,
            3,
            ValueLoss { head: Head::Duel, scale: 1.0, weight: 3.0 },
            &[window.get(0).unwrap()],
            &mut gradient,
            None,
        );
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 150);
        for (index, &slope) in gradient.iter().enumerate() {
            let [below, above] = [-0.001, 0.001].map(|step| {
                let mut moved = rows.clone();
                moved[index] += step;
                loss(&moved)
            });
            assert!(((above - below) / 0.002 - f64::from(slope)).abs() < 1e-3, "weight {index}");
        }
    }
}
