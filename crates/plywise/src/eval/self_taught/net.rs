//! The network as it is played with: one hidden layer, from which come a value and a prior for each move.
//! On a grid, the [cells](super::cells) add to both.

use std::hash::Hash;
use std::sync::Arc;

use super::cells::CellAccumulator;
use super::head::Head;
use super::layout::{Layout, list};
use super::parameters::Parameters;
use super::reading::Reading;
use super::senses::move_code;
use crate::eval::Advice;
use crate::eval::kernels::{Block, Kernels};
use crate::game::Payoffs;
use crate::search::model::Vector;
use crate::{Player, cpu};

const LANES: usize = Parameters::LANES;
/// A hidden unit that is fully on. Sums are whole numbers, so the order of their terms changes nothing.
pub(super) const ONE: f32 = 512.0;

/// A weight, in parts of [`ONE`].
pub(super) fn whole(weight: f32) -> i16 {
    rounded(weight.clamp(-Parameters::MAX_WEIGHT, Parameters::MAX_WEIGHT))
}

fn rounded(weight: f32) -> i16 {
    (weight * ONE + 0.5f32.copysign(weight)) as i16
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([f32; LANES]);

pub(super) struct Net {
    pub(super) layout: Arc<Layout>,
    pub(super) advice: Advice,
    pub(super) scale: f64,
    pub(super) sees_moves: bool,
    head: Head,
    pub(super) players: usize,
    features: usize,
    blocks: usize,
    counts: [u32; 2],
    /// The features' rows, and then the bias.
    inputs: Vec<Block>,
    outputs: Vec<Lanes>,
    /// The output of each move, by its code.
    move_outputs: Vec<u16>,
}

impl Net {
    fn new(parameters: &Parameters) -> Net {
        let blocks = parameters.hidden / LANES;
        let rows = parameters.rows.as_chunks::<LANES>().0;
        let (inputs, outputs) = rows.split_at((parameters.features() + 1) * blocks);
        let codes = if parameters.has_seats() {
            1 << 16
        } else {
            parameters.players.next_power_of_two() << 16
        };
        let mut move_outputs = vec![Parameters::VALUE_ROWS as u16; codes];
        for (&code, output) in parameters.moves.iter().zip(Parameters::VALUE_ROWS as u16 + 1..) {
            move_outputs[code as usize % codes] = output;
        }
        let mut inputs = Vec::from_iter(inputs.iter().map(|row| Block(row.map(whole))));
        // The bias offsets all the features that usually hold, and so may be far larger than a weight.
        for (block, row) in inputs.iter_mut().zip(rows).skip(parameters.features() * blocks) {
            *block = Block(row.map(rounded));
        }
        Net {
            layout: parameters.layout.clone(),
            advice: Advice { gives_payoffs: true, ..parameters.advice },
            scale: parameters.scale.into(),
            sees_moves: parameters.sees_moves,
            head: parameters.head,
            players: parameters.players,
            features: parameters.features(),
            blocks,
            counts: parameters.counts,
            inputs,
            outputs: outputs.iter().map(|&row| Lanes(row)).collect(),
            move_outputs,
        }
    }

    #[inline]
    pub(super) fn move_output(&self, viewer: Player, mv: &impl Hash) -> u16 {
        self.move_outputs[move_code(viewer, mv) as usize & (self.move_outputs.len() - 1)]
    }

    /// The player whose value comes first.
    pub(super) fn origin(&self, viewer: Player) -> Player {
        let is_relative =
            self.head == Head::Duel || self.layout.seats.is_some() || self.layout.is_listed();
        if is_relative { viewer } else { 0 }
    }

    fn bias(&self) -> &[Block] {
        &self.inputs[self.features * self.blocks..]
    }
}

/// The hidden layer of the last position. The next is seldom far off, so only the features in which the
/// two differ are added up. That needs no word from the search, or from the game, of what a move changes.
#[derive(Clone)]
pub(super) struct Accumulator {
    pub(super) net: Arc<Net>,
    pub(super) reading: Reading,
    /// Of the last position, by how many features hold.
    stage: usize,
    last: Reading,
    last_viewer: Option<Player>,
    /// For each viewer: the features that hold, and their sums.
    views: Vec<(Vec<u64>, Vec<Block>)>,
    spare: Vec<Block>,
    kernels: Kernels,
    bits: Vec<u64>,
    added: Vec<u16>,
    removed: Vec<u16>,
    units: Vec<Lanes>,
    cells: Option<CellAccumulator>,
}

impl Accumulator {
    pub(super) fn new(parameters: &Parameters) -> Accumulator {
        let net = Arc::new(Net::new(parameters));
        let (bits, (reading, last, added, removed)) =
            (vec![0; net.features / 64 + 2], Default::default());
        let views = vec![(bits.clone(), net.bias().to_vec()); net.players];
        let units = vec![Lanes([0.0; LANES]); net.blocks];
        Accumulator {
            spare: net.bias().to_vec(),
            kernels: Kernels::fastest(),
            cells: parameters.cells.as_ref().map(|it| CellAccumulator::new(it, bits.len())),
            net,
            reading,
            stage: 0,
            last,
            last_viewer: None,
            views,
            bits,
            added,
            removed,
            units,
        }
    }

    #[inline]
    pub(super) fn has_absorbed(&self, viewer: Player) -> bool {
        self.last_viewer == Some(viewer) && self.reading.equals(&self.last)
    }

    /// Takes in the reading and the outputs of the legal `moves`, and tells whether it fits the layout.
    pub(super) fn absorb(&mut self, viewer: Player, moves: &[u16]) -> bool {
        cpu::accelerated(
            #[inline(always)]
            || {
                let Net { ref layout, counts: [least, most], .. } = *self.net;
                if viewer >= self.views.len()
                    || !layout.encode(&self.reading, viewer, &mut self.bits)
                {
                    return false;
                }
                let count: u32 = self.bits.iter().map(|word| word.count_ones()).sum();
                let gone = (count.clamp(least, most) - least) * Parameters::STAGES as u32;
                self.stage = (gone / (most - least + 1)) as usize;
                for &output in moves {
                    let feature = layout.features + usize::from(output) - Parameters::VALUE_ROWS;
                    self.bits[feature / 64] |= 1 << (feature % 64);
                }
                if let Some(cells) = &mut self.cells {
                    cells.absorb(viewer, &self.bits);
                }
                self.sum(viewer);
                std::mem::swap(&mut self.reading, &mut self.last);
                self.last_viewer = Some(viewer);
                true
            },
        )
    }

    #[inline(always)]
    fn sum(&mut self, viewer: Player) {
        let (net, (held, sums)) = (&*self.net, &mut self.views[viewer]);
        let (mut changes, mut count) = (0, 0);
        for (now, before) in self.bits.iter().zip(&*held) {
            (changes, count) = (changes + (now ^ before).count_ones(), count + now.count_ones());
        }
        if changes > count {
            held.fill(0);
            sums.copy_from_slice(net.bias());
        }
        self.added.clear();
        self.removed.clear();
        list(self.bits.iter().zip(&*held).map(|(now, before)| now & !before), &mut self.added);
        list(self.bits.iter().zip(&*held).map(|(now, before)| before & !now), &mut self.removed);
        std::mem::swap(held, &mut self.bits);
        self.kernels.update(sums, &mut self.spare, &net.inputs, &self.added, &self.removed);
        std::mem::swap(sums, &mut self.spare);
        for (&Block(sum), units) in sums.iter().zip(&mut self.units) {
            for (unit, sum) in units.0.iter_mut().zip(sum) {
                let on = f32::from(sum.clamp(0, ONE as i16)) * (1.0 / ONE);
                *unit = on * on;
            }
        }
        self.units[0].0[0] = 1.0;
    }

    /// The features of the last position that was absorbed.
    pub(super) fn features(&self, viewer: Player, features: &mut Vec<u16>) {
        list(self.views[viewer].0.iter().copied(), features);
    }

    /// Sums in a fixed order, so that the width of the processor's vectors changes nothing.
    #[inline(always)]
    fn output(&self, output: u16) -> f32 {
        let row = &self.net.outputs[usize::from(output) * self.units.len()..];
        let mut sums = [0.0; 16];
        for (units, weights) in self.units.iter().zip(row) {
            for (units, weights) in
                units.0.as_chunks::<16>().0.iter().zip(weights.0.as_chunks::<16>().0)
            {
                (0..16).for_each(|lane| sums[lane] += units[lane] * weights[lane]);
            }
        }
        // Or the compiler narrows the loop's vectors to suit the last few additions.
        let sums = std::hint::black_box(sums);
        let eight: [f32; 8] = std::array::from_fn(|lane| sums[lane] + sums[lane + 8]);
        let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }

    /// The first output of the last position's value. On a board for two, each side has its own.
    #[inline]
    pub(super) fn value_output(&self, viewer: Player, is_chance: bool) -> u16 {
        let Net { head, players, .. } = *self.net;
        let width = head.width(players).max(2);
        let stage = self.stage * (Parameters::VALUE_ROWS / 2 / width) / Parameters::STAGES;
        let own = if head == Head::Duel && self.net.layout.seats.is_none() { viewer } else { 0 };
        ((2 * stage + usize::from(is_chance)) * width + own) as u16
    }

    /// Each player's expected payoff in the last position.
    #[inline]
    pub(super) fn values(&self, viewer: Player, first: u16) -> Vector {
        let Net { head, players, scale, .. } = *self.net;
        let mut outputs = [0.0; Payoffs::MAX_PLAYERS];
        let outputs = &mut outputs[..head.width(players)];
        cpu::accelerated(
            #[inline(always)]
            || {
                for (value, output) in outputs.iter_mut().zip(first..) {
                    *value = self.output(output);
                }
                if let Some(cells) = &self.cells {
                    outputs[0] += cells.value(first);
                }
            },
        );
        head.activate(outputs);
        let (origin, mut values) = (self.net.origin(viewer), Vector::default());
        for (seat, player) in (origin..players).chain(0..origin).enumerate() {
            let other = if head == Head::Duel { -outputs[0] } else { outputs[0] };
            values[player] = f64::from(*outputs.get(seat).unwrap_or(&other)) * scale;
        }
        values
    }

    /// Adds a weight for each output, of which the largest is 1.
    pub(super) fn weigh(&self, outputs: &[u16], priors: &mut Vec<f32>) {
        cpu::accelerated(
            #[inline(always)]
            || {
                let (first, mut most) = (priors.len(), f32::MIN);
                for &output in outputs {
                    let mut logit = self.output(output);
                    if let Some(cells) = &self.cells {
                        logit += cells.logit(output);
                    }
                    most = if logit > most { logit } else { most };
                    priors.push(logit);
                }
                for prior in &mut priors[first..] {
                    *prior = exp(*prior - most);
                }
            },
        );
    }
}

/// e to a power within ±30, to four digits. Unlike the system's, it is the same everywhere.
#[inline(always)]
pub fn exp(power: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0;
    let twos = power.clamp(-30.0, 30.0) * std::f32::consts::LOG2_E;
    // Adding 1.5 × 2^23 leaves the nearest whole number in the low bits.
    let rounded = twos + ROUNDER;
    let rest = (twos - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0))));
    series * f32::from_bits(rounded.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_system() {
        for power in (-300..=300).map(|it| it as f32 / 10.0) {
            assert!((super::exp(power) / power.exp() - 1.0).abs() < 1e-4, "e to the {power}");
        }
    }
}
