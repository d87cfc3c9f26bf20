//! The forward and backward passes through the weights that the cells of a grid share.

use std::array::from_fn;

use plywise::internal::{Board, CellWeights, Patterns};

use super::examples::Example;

const UNITS: usize = Patterns::UNITS;
type Row = [f32; UNITS];

#[inline(always)]
fn add(sums: &mut Row, factor: f32, row: &Row) {
    *sums = from_fn(|unit| sums[unit] + factor * row[unit]);
}

#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let term = |unit: usize| one[unit] * other[unit];
    let eight: [f32; 8] = from_fn(|it| (term(it) + term(it + 8)) + (term(it + 16) + term(it + 24)));
    // Or the compiler narrows the vectors above to suit the last few additions.
    let eight = std::hint::black_box(eight);
    let four: [f32; 4] = from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

/// One example's way through the cells.
pub(super) struct CellPass<'a> {
    patterns: &'a Patterns,
    rows: &'a [Row],
    gradient: &'a mut [Row],
    boards: [Board; 2],
    units: Vec<Row>,
    by_units: Vec<Row>,
    pool: Row,
    hidden: Row,
}

impl<'a> CellPass<'a> {
    pub(super) fn new(weights: &'a CellWeights, gradient: &'a mut [f32]) -> CellPass<'a> {
        let (patterns, zeros) = (&*weights.patterns, [0.0; UNITS]);
        CellPass {
            patterns,
            rows: weights.rows.as_chunks().0,
            gradient: gradient.as_chunks_mut().0,
            boards: [0, 1].map(|viewer| patterns.board(viewer)),
            units: vec![zeros; patterns.grid.area()],
            by_units: vec![zeros; patterns.grid.area()],
            pool: zeros,
            hidden: zeros,
        }
    }

    /// Adds to the example's value and logits.
    #[inline(always)]
    pub(super) fn forward(&mut self, example: &Example<'_>, outputs: &mut [f32]) {
        let (patterns, rows, board) =
            (self.patterns, self.rows, &mut self.boards[example.viewer()]);
        board.clear();
        example.features.iter().for_each(|&it| patterns.toggle(board, it.into()));
        patterns.settle(board, |_, _| {});
        self.pool = [0.0; UNITS];
        for (cell, units) in self.units.iter_mut().enumerate() {
            let mut sums = [0.0; UNITS];
            patterns.cell_rows(
                board,
                cell,
                #[inline(always)]
                |row| add(&mut sums, 1.0, &rows[row]),
            );
            *units = from_fn(|unit| if sums[unit] > 0.0 { sums[unit] } else { 0.0 });
            add(&mut self.pool, patterns.pool_gain(), units);
        }
        let mut hidden = [0.0; UNITS];
        for row in biases(example) {
            add(&mut hidden, 1.0, &rows[row]);
        }
        for (&pooled, row) in self.pool.iter().zip(rows) {
            add(&mut hidden, pooled, row);
        }
        self.hidden = from_fn(|unit| hidden[unit].max(Patterns::LEAK * hidden[unit]));
        outputs[0] += Patterns::VALUE_GAIN * dot(&self.hidden, &rows[Patterns::VALUE]);
        for (logit, &output) in outputs.iter_mut().zip(example.outputs).skip(1) {
            for (cell, row) in patterns.ends(output) {
                *logit += Patterns::POLICY_GAIN * dot(&self.units[cell], &rows[row]);
            }
        }
    }

    /// Adds to the gradient, given the slope of the loss by each output of the last forward pass.
    #[inline(always)]
    pub(super) fn backward(&mut self, example: &Example<'_>, slopes: &[f32]) {
        let (patterns, rows, gradient) = (self.patterns, self.rows, &mut *self.gradient);
        let by_value = Patterns::VALUE_GAIN * slopes[0];
        add(&mut gradient[Patterns::VALUE], by_value, &self.hidden);
        let by_hidden: Row = from_fn(|unit| {
            let slope = if self.hidden[unit] > 0.0 { 1.0 } else { Patterns::LEAK };
            by_value * slope * rows[Patterns::VALUE][unit]
        });
        for row in biases(example) {
            add(&mut gradient[row], 1.0, &by_hidden);
        }
        let mut by_pool = [0.0; UNITS];
        for unit in 0..UNITS {
            add(&mut gradient[unit], self.pool[unit], &by_hidden);
            by_pool[unit] = patterns.pool_gain() * dot(&by_hidden, &rows[unit]);
        }
        self.by_units.fill(by_pool);
        for (&slope, &output) in slopes.iter().zip(example.outputs).skip(1) {
            for (cell, row) in patterns.ends(output) {
                add(&mut gradient[row], Patterns::POLICY_GAIN * slope, &self.units[cell]);
                add(&mut self.by_units[cell], Patterns::POLICY_GAIN * slope, &rows[row]);
            }
        }
        let board = &self.boards[example.viewer()];
        for (cell, (units, by_units)) in self.units.iter().zip(&self.by_units).enumerate() {
            let by_sums: Row = from_fn(|unit| if units[unit] > 0.0 { by_units[unit] } else { 0.0 });
            patterns.cell_rows(
                board,
                cell,
                #[inline(always)]
                |row| add(&mut gradient[row], 1.0, &by_sums),
            );
        }
        gradient[Patterns::BLANK] = [0.0; UNITS];
    }
}

/// The rows of the hidden layer's bias.
#[inline(always)]
fn biases(example: &Example<'_>) -> [usize; 2] {
    [Patterns::BIAS, Patterns::BIAS + 1 + usize::from(example.outputs[0])]
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fastrand::Rng;
    use plywise::internal::{CellCode, Grid};

    use super::super::examples::{Examples, Window};
    use super::*;

    const FEATURES: [u16; 4] = [0, 11, 12, 29];
    const SLOPES: [f32; 3] = [0.7, -0.4, 0.3];

    /// Four by four cells with two features each, and a flip. Output 2 enters cell 3, and output 3 goes
    /// from 6 to 9.
    fn patterns() -> Patterns {
        let states = from_fn(|code| code as u8 % 3);
        let cells = (0..16).map(|it| CellCode { features: vec![2 * it, 2 * it + 1], states });
        let cells = [cells.clone().collect(), cells.collect()];
        let moves = vec![[None; 2], [None; 2], [Some(3), None], [Some(9), Some(6)]];
        Patterns::new(Grid { size: [4, 4], symmetries: 3, second_view: 2, cells, moves }, 32)
    }

    /// The second player's value and logits, weighed by the slopes, written apart from the code under test.
    fn loss(patterns: &Patterns, rows: &[f64]) -> f64 {
        let mut board = patterns.board(1);
        FEATURES.iter().for_each(|&it| patterns.toggle(&mut board, it.into()));
        patterns.settle(&mut board, |_, _| {});
        let at = |row: usize, unit: usize| rows[row * UNITS + unit];
        let units = Vec::from_iter((0..16).map(|cell| -> [f64; UNITS] {
            let mut used = vec![patterns.place(&board, cell)];
            (0..Patterns::SHAPES)
                .for_each(|shape| patterns.rows(&board, cell, shape, |it| used.push(it)));
            used.retain(|&row| row != Patterns::BLANK);
            from_fn(|unit| used.iter().map(|&row| at(row, unit)).sum::<f64>().max(0.0))
        }));
        let sum = |term: &dyn Fn(usize) -> f64| (0..UNITS).map(term).sum::<f64>();
        let pool: [f64; UNITS] =
            from_fn(|unit| 0.75 * units.iter().map(|it| it[unit]).sum::<f64>());
        let value = sum(&|unit| {
            let hidden = at(Patterns::BIAS, unit)
                + at(Patterns::BIAS + 2, unit)
                + sum(&|it| pool[it] * at(it, unit));
            2.0 * hidden.max(0.05 * hidden) * at(Patterns::VALUE, unit)
        });
        let logit = |cell: usize, end: usize| {
            sum(&|it| 3.0 * units[cell][it] * at(patterns.policy[end], it))
        };
        let outputs = [value, logit(3, 0), logit(9, 0) + logit(6, 1)];
        outputs.iter().zip(SLOPES).map(|(output, slope)| output * f64::from(slope)).sum()
    }

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let (mut rng, patterns) = (Rng::with_seed(5), Arc::new(patterns()));
        let mut rows =
            Vec::from_iter((0..patterns.row_count * UNITS).map(|_| rng.f32() * 0.4 - 0.2));
        rows[Patterns::BLANK * UNITS..][..UNITS].fill(0.0);
        let (mut examples, mut window) = (Examples::default(), Window::default());
        examples.push(&[0.0], &FEATURES, &[1, 2, 3], &[0.0, 1.0]);
        window.add(examples);

        let (mut gradient, mut outputs) = (vec![0.0; rows.len()], [0.0; 3]);
        let mut moved = Vec::from_iter(rows.iter().map(|&it| f64::from(it)));
        let (weights, example) =
            (CellWeights { patterns: patterns.clone(), rows }, window.get(0).unwrap());
        let mut pass = CellPass::new(&weights, &mut gradient);
        pass.forward(&example, &mut outputs);
        pass.backward(&example, &SLOPES);

        let here = loss(&patterns, &moved);
        let weighed: f32 = outputs.iter().zip(SLOPES).map(|(output, slope)| output * slope).sum();
        assert!((here - f64::from(weighed)).abs() < 1e-4, "{here} and {weighed}");
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 2000);
        for row in 0..patterns.row_count {
            let index = row * UNITS + rng.usize(..UNITS);
            moved[index] += 1e-7;
            let slope = (loss(&patterns, &moved) - here) / 1e-7;
            moved[index] = weights.rows[index].into();
            assert!((slope - f64::from(gradient[index])).abs() < 1e-3, "row {row}");
        }
    }
}
