//! Opponents that people can beat: they look only so far ahead, and misjudge what they see.

use fastrand::Rng;
use plywise::game::key_of;
use plywise::{Limits, Report, Value};

use crate::{Error, Pace, Position, Searcher};

/// For each level below the top: its depth, and its worst misjudgement in the evaluator's units.
const HANDICAPS: [(u32, f64); 5] = [(1, 8.0), (2, 4.0), (3, 1.8), (4, 0.7), (7, 0.2)];
/// The playouts of each of those levels, in a game that has no evaluator.
const PLAYOUTS: [u64; 5] = [6, 25, 120, 600, 4000];
/// Their playouts, in a game with hidden information.
const HIDDEN_PLAYOUTS: [u64; 5] = [5, 20, 100, 1000, 10_000];
/// What a handicapped player takes a win to be worth, in the same units.
const WIN: f64 = 30.0;

/// How well the program plays, from 1 (a beginner can win) to 6 (full strength).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// No handicap.
    pub const FULL: Level = Level(HANDICAPS.len() as u8 + 1);

    /// The level with this number, if there is one.
    pub fn new(number: u8) -> Option<Level> {
        (1..=Level::FULL.0).contains(&number).then_some(Level(number))
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Chooses a move at `pace`, unless the game is over. The same seed gives the same
    /// mistakes, and the same moves of any [book](crate::Settings::book).
    pub fn choose(
        self,
        searcher: &mut Searcher,
        position: &Position,
        pace: &mut Pace,
        seed: u64,
    ) -> Result<Option<String>, Error> {
        if let Some(mv) = searcher.book_move(position, &[], Some(seed)) {
            return Ok(Some(mv));
        }
        searcher.reseed(seed);
        let report = match self {
            Level::FULL => pace.search(|limits| searcher.search(position, limits)),
            _ => pace.clone().search(|limits| self.misjudge(searcher, position, limits, &[], seed)),
        };
        Ok(report?.best_move().cloned())
    }

    /// The search of a level below the top, with only the line that it would play.
    pub(crate) fn misjudge(
        self,
        searcher: &mut Searcher,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        seed: u64,
    ) -> Result<Report<String>, Error> {
        let (depth, error) = HANDICAPS[usize::from(self.0) - 1];
        let (usual, mut limits) = (searcher.options(), limits.clone());
        if searcher.plays_hidden(position) {
            let playouts = HIDDEN_PLAYOUTS[usize::from(self.0) - 1];
            return searcher.guess(position, &limits, playouts, banned);
        }
        let options = if searcher.samples() && limits.depth.is_none() {
            // Few playouts misjudge well enough by themselves.
            let playouts = PLAYOUTS[usize::from(self.0) - 1];
            limits.playouts = Some(playouts.min(limits.playouts.unwrap_or(playouts)));
            usual.clone().top(1).seed(Some(seed))
        } else {
            limits.depth = Some(depth.min(limits.depth.unwrap_or(depth)));
            usual.clone().top(usize::MAX)
        };
        // What a hint left in the table would let it see further than its level.
        searcher.set_options(options.remember(false))?;
        let report = searcher.search_with(position, &limits, banned, None);
        searcher.set_options(usual)?;

        let (mut report, unit) = (report?, searcher.unit(position));
        let mut rng = Rng::with_seed(key_of(&(seed, position.to_string())));
        let judged = report.top.drain(..).map(|line| {
            let worth = match line.value {
                Value::Points(points) => (points / unit).clamp(-WIN, WIN),
                Value::Win(plies) => WIN + WIN / f64::from(plies),
                Value::Loss(plies) => -WIN - WIN / f64::from(plies),
            };
            (worth + error * rng.f64(), line)
        });
        if let Some((_, line)) = judged.max_by(|a, b| a.0.total_cmp(&b.0)) {
            (report.value, report.top) = (line.value, vec![line]);
        }
        Ok(report)
    }
}
