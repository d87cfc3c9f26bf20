//! Opponents that people can beat.
//!
//! A lower level searches less, and has more lapses: moves for which it looks one ply ahead, and then takes
//! one of the better moves at random. Depth is worth much in one game and little in another, but lapses
//! decide any game alike. The scores between levels are even if the square roots of their rates are.

use super::{Limits, Options, Report};
use crate::game::{Lots, key_of};
use crate::{Error, Value};

/// For each level below the top: its playouts or positions, the share of its moves that are lapses, and
/// how strongly a lapse leans to the moves that look best.
const HANDICAPS: [(u64, f64, i32); 5] =
    [(0, 1.0, 2), (300, 0.6, 2), (3000, 0.34, 2), (30_000, 0.16, 2), (u64::MAX, 0.05, 2)];
/// The playouts of a lapse in a hidden game, where there is no ply to look at.
const HIDDEN_LAPSE: u64 = 4;

/// How well to play, from 1 (a beginner can win) to 6 (full strength, the default).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Default for Level {
    fn default() -> Level {
        Level::FULL
    }
}

impl Level {
    /// No handicap.
    pub const FULL: Level = Level(HANDICAPS.len() as u8 + 1);

    /// The level with this number. Fails if there is none.
    pub fn new(number: u8) -> Result<Level, Error> {
        let full = Level::FULL.0;
        let refusal = || Error::Request(format!("the levels are 1 to {full}, not {number}"));
        (1..=full).contains(&number).then_some(Level(number)).ok_or_else(refusal)
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }
}

/// What a level does to the search for one move.
#[derive(Clone, Copy)]
pub struct Handicap {
    playouts: Option<u64>,
    /// How far down the list of moves a lapse goes, from 0 to 1.
    lapse: Option<f64>,
    is_hidden: bool,
    seed: u64,
}

impl Handicap {
    /// The same seed gives the same mistake.
    pub fn new(level: Level, is_hidden: bool, seed: u64) -> Handicap {
        let (playouts, rate, lean) =
            HANDICAPS.get(usize::from(level.0) - 1).copied().unwrap_or((u64::MAX, 0.0, 1));
        let mut rng = Lots::new(key_of(&seed));
        let lapse = (rng.fraction() < rate).then(|| rng.fraction().powi(lean));
        let playouts = match lapse {
            Some(_) => is_hidden.then_some(HIDDEN_LAPSE),
            None => Some(playouts).filter(|&it| it < u64::MAX),
        };
        Handicap { playouts, lapse, is_hidden, seed }
    }

    /// The limits to search under.
    pub fn limits(&self, usual: &Limits) -> Limits {
        let playouts = usual.playouts.into_iter().chain(self.playouts).min();
        let depth = if self.lapse.is_some() && !self.is_hidden { Some(1) } else { usual.depth };
        Limits { playouts, depth, ..usual.clone() }
    }

    /// The options to search with.
    pub fn options(&self, usual: &Options) -> Options {
        let top = if self.lapse.is_some() { usize::MAX } else { usual.top };
        // What an earlier search left in the table would let it see further than its level.
        let remember = usual.remember && self.lapse.is_none() && self.playouts.is_none();
        Options { top, remember, seed: Some(self.seed), ..usual.clone() }
    }

    /// Leaves first the line that it plays. Not even a lapse misses a win or a loss that it has seen.
    pub fn choose<M>(&self, mut report: Report<M>) -> Report<M> {
        let Some((share, best)) = self.lapse.zip(report.top.first()) else { return report };
        let is_alike = |value: Value| value.plies().is_none() && best.value.plies().is_none();
        let choices = report.top.iter().take_while(|line| is_alike(line.value)).count();
        let line = report.top.swap_remove((share * choices as f64) as usize);
        Report { value: line.value, top: vec![line], ..report }
    }
}
