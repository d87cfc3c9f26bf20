//! The part of the network that the cells of a grid share, as it is played with.
//!
//! A cell's units are the sum of the rows of its [`Patterns`], through a ReLU. They add to the logit of
//! the moves that enter or leave that cell. Their sum over the board adds to the value, through one
//! hidden layer.

use std::array::from_fn;
use std::sync::Arc;

use super::net::{ONE, whole};
use super::parameters::CellWeights;
use super::patterns::{Board, Patterns};
use crate::Player;

const UNITS: usize = Patterns::UNITS;

/// A cell sums 29 rows, which fits 16 bits even if all weights are the largest.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([i16; UNITS]);

impl Row {
    #[inline(always)]
    fn add(&mut self, other: &Row) {
        self.0 = from_fn(|unit| self.0[unit] + other.0[unit]);
    }
}

struct CellNet {
    patterns: Arc<Patterns>,
    rows: Vec<Row>,
    /// The first rows again, unrounded.
    head: Vec<[f32; UNITS]>,
}

#[derive(Clone)]
struct View {
    features: Vec<u64>,
    board: Board,
    /// For each cell: a bit for each shape whose sum is out of date, the sums, and the units.
    stale: Vec<u8>,
    sums: Vec<[Row; Patterns::SHAPES]>,
    units: Vec<Row>,
    pool: [i32; UNITS],
}

/// The cells of each viewer's last position. Only those near a change are worked out again.
#[derive(Clone)]
pub(super) struct CellAccumulator {
    net: Arc<CellNet>,
    views: [View; 2],
    viewer: Player,
}

impl CellAccumulator {
    /// For sets of features in so many words.
    pub(super) fn new(weights: &CellWeights, words: usize) -> CellAccumulator {
        let (patterns, rows) = (weights.patterns.clone(), weights.rows.as_chunks::<UNITS>().0);
        let area = patterns.grid.area();
        let views = [0, 1].map(|viewer| View {
            features: vec![0; words],
            board: patterns.board(viewer),
            stale: vec![(1 << Patterns::SHAPES) - 1; area],
            sums: vec![Default::default(); area],
            units: vec![Row::default(); area],
            pool: [0; UNITS],
        });
        let head = rows[..Patterns::BLANK].to_vec();
        let rows = rows.iter().map(|row| Row(row.map(whole))).collect();
        CellAccumulator { net: Arc::new(CellNet { patterns, rows, head }), views, viewer: 0 }
    }

    #[inline(always)]
    pub(super) fn absorb(&mut self, viewer: Player, now: &[u64]) {
        self.viewer = viewer;
        let (patterns, rows) = (&*self.net.patterns, &self.net.rows[..]);
        let View { features, board, stale, sums, units, pool } = &mut self.views[viewer];
        for (index, (before, &now)) in features.iter_mut().zip(now).enumerate() {
            let mut changes = now ^ std::mem::replace(before, now);
            while changes != 0 {
                patterns.toggle(board, 64 * index + changes.trailing_zeros() as usize);
                changes &= changes - 1;
            }
        }
        let stale = &mut stale[..];
        patterns.settle(board, |cell, shapes| stale[cell] |= shapes);
        let mut total = *pool;
        for (cell, stale) in stale.iter_mut().enumerate().filter(|it| *it.1 != 0) {
            let (mut shapes, sums) = (std::mem::take(stale), &mut sums[cell]);
            while shapes != 0 {
                let (shape, mut sum) = (shapes.trailing_zeros() as usize, Row::default());
                patterns.rows(
                    board,
                    cell,
                    shape,
                    #[inline(always)]
                    |row| sum.add(&rows[row]),
                );
                sums[shape] = sum;
                shapes &= shapes - 1;
            }
            let mut sum = rows[patterns.place(board, cell)];
            for part in &*sums {
                sum.add(part);
            }
            for ((total, unit), sum) in total.iter_mut().zip(&mut units[cell].0).zip(sum.0) {
                *total += i32::from(sum.max(0) - *unit);
                *unit = sum.max(0);
            }
        }
        *pool = total;
    }

    /// What the cells add to the log-odds of the value that is this output.
    #[inline(always)]
    pub(super) fn value(&self, output: u16) -> f32 {
        let (head, gain) = (&self.net.head, self.net.patterns.pool_gain() / ONE);
        let biases = [Patterns::BIAS, Patterns::BIAS + 1 + usize::from(output)].map(|it| &head[it]);
        let mut hidden: [f32; UNITS] = from_fn(|unit| biases[0][unit] + biases[1][unit]);
        for (&pooled, row) in self.views[self.viewer].pool.iter().zip(head) {
            let pooled = pooled as f32 * gain;
            hidden = from_fn(|unit| hidden[unit] + pooled * row[unit]);
        }
        let terms = hidden.iter().zip(&head[Patterns::VALUE]);
        Patterns::VALUE_GAIN
            * terms.map(|(it, weight)| it.max(Patterns::LEAK * it) * weight).sum::<f32>()
    }

    /// What the cells add to the logit of a move.
    #[inline(always)]
    pub(super) fn logit(&self, output: u16) -> f32 {
        let (units, mut logit) = (&self.views[self.viewer].units, 0);
        for (cell, row) in self.net.patterns.ends(output) {
            for (&unit, &weight) in units[cell].0.iter().zip(&self.net.rows[row].0) {
                logit += i32::from(unit) * i32::from(weight);
            }
        }
        logit as f32 * (Patterns::POLICY_GAIN / (ONE * ONE))
    }
}
