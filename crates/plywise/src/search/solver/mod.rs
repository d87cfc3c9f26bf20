//! Exact values, by narrowing a range with null-window proofs.

mod policy;
mod proof;

use std::cmp::Reverse;

pub use policy::Decision;
use proof::Prover;

use smart_default::SmartDefault;

use super::budget::{Budget, Halt};
use super::history::History;
use super::score::{MAX_PLY, Score};
use super::table::TranspositionTable;
use super::{Limits, Line, Report};
use crate::game::legal_moves;
use crate::{Error, Game, Player, Turn};

/// Finds the exact value of a position in a game for one player, or a zero-sum game for two.
///
/// With chance or a single player the value is the expected payoff. Every position is then kept,
/// and the solver fails if they outgrow its size.
///
/// It needs no evaluator. It is sped up by [`Game::solver_key`], [`Game::candidate_moves`],
/// [`Game::priority`] and [`Game::bounds`]. Lines may be up to 250 plies long, and points must be
/// multiples of 0.001.
///
/// ```
#[doc = include_str!("../../hidden_nim.md")]
/// # let twelve_sticks = Nim(12, 0);
/// use plywise::{Limits, Value, search::Solver};
///
/// let report = Solver::new().solve(&twelve_sticks, &Limits::new())?;
/// assert_eq!(report.value, Value::Loss(6));
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(SmartDefault)]
pub struct Solver {
    bytes: Option<usize>,
    /// Made when a game without chance first needs it.
    table: Option<TranspositionTable>,
    #[default(History::new())]
    history: History,
}

impl Solver {
    /// A solver with a table of 64 MiB. Where every position is kept, it grows as needed to 4 GiB.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A solver that uses at most this much memory for positions.
    pub fn with_hash_bytes(bytes: usize) -> Solver {
        Solver { bytes: Some(bytes), ..Solver::new() }
    }

    /// Finds the exact value and a move that achieves it; the report's line is that one move.
    ///
    /// Fails with [`Error::Unfinished`] if a limit comes first. The depth limit does not apply.
    pub fn solve<G: Game>(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        if game.kind().chance || game.kind().players == 1 {
            let bytes = self.bytes.unwrap_or((1usize << 30).saturating_mul(4));
            return super::expectimax::solve(game, bytes, limits);
        }
        let (table, history) = self.fresh_memory(game, "the solver")?;
        let budget = Budget::start(limits);
        let mut prover = Prover::new(game, table, history, &budget);
        let mut report = solve(&mut prover, game)?;
        (report.nodes, report.elapsed) = (prover.meter.nodes(), budget.elapsed());
        Ok(report)
    }

    fn fresh_memory<G: Game>(
        &mut self,
        game: &G,
        job: &'static str,
    ) -> Result<(&TranspositionTable, &mut History), Error> {
        game.kind().require_duel(job)?;
        let table = match self.table.take() {
            Some(table) => table,
            None => TranspositionTable::new(self.bytes.unwrap_or(64 << 20))?,
        };
        let table = self.table.insert(table);
        table.forget();
        self.history.clear();
        Ok((table, &mut self.history))
    }
}

fn solve<G: Game>(prover: &mut Prover<'_, G>, game: &G) -> Result<Report<G::Move>, Error> {
    let found = match game.turn() {
        Turn::Player(player) => Root::new(game, player).solve(prover),
        Turn::Chance => Err(Halt::UndeclaredChance),
        Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
    };
    let line = found.map_err(|halt| halt.into_error(MAX_PLY))?;
    let (value, depth) = (line.value, line.value.plies().unwrap_or(0));
    Ok(Report { top: vec![line], depth, ..Report::settled(value) })
}

/// The position being solved, and the range that its score is known to lie in.
struct Root<'g, G: Game> {
    game: &'g G,
    player: Player,
    /// Moves that may still be best. The first is worth `least` at least.
    moves: Vec<G::Move>,
    least: Score,
    most: Score,
}

impl<'g, G: Game> Root<'g, G> {
    fn new(game: &'g G, player: Player) -> Self {
        let mut moves = legal_moves(game);
        moves.sort_by_cached_key(|mv| Reverse(game.priority(mv)));
        Root { game, player, moves, least: Score::loss(1), most: Score::win(1) }
    }

    /// A search to the end of the game can wander for ever past a win that is a few plies away.
    /// So searches for short wins take turns with it, and each side's allowance keeps growing.
    fn solve(mut self, prover: &mut Prover<'_, G>) -> Result<Line<G::Move>, Halt> {
        const FULL_SHARE: u64 = 16;
        let (mut effort, mut bottomless) = (256u64, false);
        while self.least < self.most {
            match self.narrow(prover, Root::nearest_end, effort) {
                Ok(()) | Err(Halt::Impatient) => {}
                Err(halt) => return Err(halt),
            }
            if !bottomless {
                match self.narrow(prover, Root::middle, effort.saturating_mul(FULL_SHARE)) {
                    Ok(()) | Err(Halt::Impatient) => {}
                    Err(Halt::TooDeep) => bottomless = true,
                    Err(halt) => return Err(halt),
                }
            }
            effort = effort.saturating_mul(4);
        }
        self.moves.truncate(1);
        Ok(Line::new(self.least.to_value(), self.moves))
    }

    /// Asks whether the score is above the thresholds that `choose` picks, until it is known or
    /// `effort` nodes are spent.
    fn narrow(
        &mut self,
        prover: &mut Prover<'_, G>,
        choose: fn(&Self) -> Score,
        effort: u64,
    ) -> Result<(), Halt> {
        prover.allow(effort);
        while self.least < self.most {
            self.ask(prover, choose(self))?;
        }
        Ok(())
    }

    fn ask(&mut self, prover: &mut Prover<'_, G>, alpha: Score) -> Result<(), Halt> {
        let mut most = None;
        for index in 0..self.moves.len() {
            let score = prover.bound(self.game, self.player, &self.moves[index], alpha)?;
            if score > alpha {
                // The moves before it are now known to be worse.
                self.moves.drain(..index);
                self.least = score;
                return Ok(());
            }
            most = most.max(Some(score));
        }
        self.most = most.ok_or(Halt::NoMoves)?;
        Ok(())
    }

    /// The threshold that takes the shallowest search: the fastest win or loss still possible.
    fn nearest_end(&self) -> Score {
        match (self.least.is_loss(), self.most.is_win()) {
            (true, true) if -self.least > self.most => self.least,
            (_, true) => self.most - 1,
            (true, false) => self.least,
            (false, false) => self.middle(),
        }
    }

    /// The threshold that tells most: first who is ahead, and then by how much.
    fn middle(&self) -> Score {
        let (least, most) = (self.least, self.most);
        if least <= Score::ZERO && most > Score::ZERO {
            Score::ZERO
        } else if least > Score::ZERO {
            least
        } else {
            most - 1
        }
    }
}
