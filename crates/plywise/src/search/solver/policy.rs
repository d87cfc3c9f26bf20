//! The best move of every position that can be reached.

use std::collections::HashSet;

use super::{Prover, Solver, solve};
use crate::game::legal_moves;
use crate::search::Limits;
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::score::MAX_PLY;
use crate::{Error, Game, Turn, Value};

/// One entry of a policy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision<G: Game> {
    /// A position in which a player is to move.
    pub position: G,
    /// A move that achieves the value.
    pub best_move: G::Move,
    /// The exact value for the player to move.
    pub value: Value,
}

impl Solver {
    /// Solves `game` and every unfinished position that can be reached from it, nearest first.
    ///
    /// Positions with the same [`key`](Game::key) appear once. Fails before solving any if there
    /// are more than `max_positions`. The game must have two players and no chance.
    pub fn policy<G: Game>(
        &mut self,
        game: &G,
        max_positions: usize,
        limits: &Limits,
    ) -> Result<Vec<Decision<G>>, Error> {
        let (table, history) = self.fresh_memory(game, "the policy solver")?;
        let budget = Budget::start(limits);
        let mut prover = Prover::new(game, table, history, &budget);
        let positions = reachable(game, max_positions, &mut prover.meter)?;
        let mut policy = Vec::with_capacity(positions.len());
        // From the end backwards, so that the table already knows each position's children.
        for position in positions.into_iter().rev() {
            let report = solve(&mut prover, &position)?;
            if let Some(best_move) = report.best_move().cloned() {
                policy.push(Decision { position, best_move, value: report.value });
            }
        }
        policy.reverse();
        Ok(policy)
    }
}

/// The unfinished positions, in breadth-first order.
fn reachable<G: Game>(game: &G, most: usize, meter: &mut Meter<'_>) -> Result<Vec<G>, Error> {
    let mut positions = vec![game.clone()];
    let mut seen: HashSet<u64> = game.key().into_iter().collect();
    let mut next = 0;
    while next < positions.len() {
        meter.count().map_err(|halt: Halt| halt.into_error(MAX_PLY))?;
        for mv in legal_moves(&positions[next]) {
            let mut child = positions[next].clone();
            child.play(&mv);
            if !matches!(child.turn(), Turn::Over(_))
                && child.key().is_none_or(|key| seen.insert(key))
            {
                positions.push(child);
            }
        }
        if positions.len() > most {
            return Err(Error::TooManyPositions(most));
        }
        next += 1;
    }
    Ok(positions)
}
