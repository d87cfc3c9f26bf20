//! Positions whose value the evaluator knows, as from an endgame table. Such a value leaves history
//! aside, so where a game's history can draw it, a win is claimed only once it has been played out.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::deepening::RootMove;
use super::worker::{Node, Worker};
use crate::game::{Step, legal_moves};
use crate::search::budget::Halt;
use crate::search::score::Score;
use crate::{Evaluator, Game, Player, Turn};

/// The positions that playing out a win may take, if an answer may soon be wanted and if not.
const EFFORT: [u64; 2] = [50_000, 20_000_000];

/// What the root's own value makes of the known values below it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    Full,
    /// The root's win did not survive its history, so the search looks for one that does.
    DrawsOnly,
    /// The root is a known draw. The search picks among the moves that keep it, by estimates alone,
    /// and so leaves the opponent room to go wrong.
    HoldsDraw,
}

/// A known win, as it is played out under the real rules.
struct Trial {
    winner: Player,
    last_node: u64,
    /// Each position's key, safe plies and ply.
    passed: HashSet<(u64, u32, u32)>,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The score of the current position for the player to move, `ply` plies from the root.
    #[inline(always)]
    fn known_score(&mut self, ply: u32) -> Result<Option<Score>, Halt> {
        let value = self.evaluator.known_value(&self.game);
        value.map(|value| Score::from_value(value, ply)).transpose()
    }

    /// The same, if it spares the node a search.
    #[inline(always)]
    pub(super) fn trusted_score(&mut self, node: Node) -> Result<Option<Score>, Halt> {
        Ok(match (self.known_score(node.ply)?, self.trust) {
            (None, _) | (_, Trust::HoldsDraw) => None,
            (Some(score), _) if !score.is_decisive() || self.game.safe_plies() == u32::MAX => {
                Some(score)
            }
            (_, Trust::DrawsOnly) if node.depth > 0 => None,
            (Some(score), _) => {
                self.guesses += 1;
                Some(self.unproven(score))
            }
        })
    }

    /// The `top` lines, if the root needs no search. Otherwise `moves` become those to search.
    pub(super) fn answer_known(
        &mut self,
        player: Player,
        moves: &mut Vec<RootMove<G::Move>>,
        top: usize,
    ) -> Result<Option<Vec<RootMove<G::Move>>>, Halt> {
        let Some(mut known) = self.rank_known(moves.iter().map(|mv| mv.line[0].clone()), 0)? else {
            return Ok(None);
        };
        let draws = known.iter().take_while(|mv| mv.score == Score::ZERO).count();
        if draws > top {
            (*moves, self.trust) = (known[..draws].to_vec(), Trust::HoldsDraw);
            return Ok(None);
        }
        if known[..top].iter().all(|mv| self.survives_history(player, mv)) {
            known.truncate(top);
            known.iter_mut().try_for_each(|mv| self.complete_known(mv))?;
            return Ok(Some(known));
        }
        known.iter_mut().for_each(|mv| mv.score = self.unproven(mv.score));
        (*moves, self.trust) = (known, Trust::DrawsOnly);
        Ok(None)
    }

    /// The moves of a position `ply` plies from the root with their scores, best first, if all are known.
    fn rank_known(
        &mut self,
        moves: impl Iterator<Item = G::Move>,
        ply: u32,
    ) -> Result<Option<Vec<RootMove<G::Move>>>, Halt> {
        let (Turn::Player(player), Some(_)) = (self.game.turn(), self.known_score(0)?) else {
            return Ok(None);
        };
        let mut ranked = Vec::new();
        for mv in moves {
            let reward = Score::points(self.game.reward(&mv))?;
            let score = self.after(&mv, |worker| match worker.game.turn() {
                Turn::Over(outcome) => {
                    Score::from_value(outcome.value(player, 0), ply + 1).map(Some)
                }
                Turn::Player(next) if next == player => worker.known_score(ply + 1),
                _ => Ok(worker.known_score(ply + 1)?.map(|score| -score)),
            })?;
            let Some(score) = score else { return Ok(None) };
            ranked.push(RootMove::new(mv, score.plus_reward(reward)));
        }
        ranked.sort_by_cached_key(|mv| Reverse(mv.score));
        Ok(Some(ranked))
    }

    fn survives_history(&mut self, player: Player, mv: &RootMove<G::Move>) -> bool {
        if !mv.score.is_decisive() || self.game.safe_plies() == u32::MAX {
            return true;
        }
        let effort = EFFORT[usize::from(!self.meter.budget.can_interrupt())];
        let winner = if mv.score.is_win() { player } else { 1 - player };
        let mut trial =
            Trial { winner, last_node: self.meter.nodes() + effort, passed: HashSet::new() };
        let goal = Score(mv.score.0.abs());
        self.after(&mv.line[0], |worker| worker.forces(goal, 1, &mut trial))
    }

    /// Whether the winner surely gets the score `goal` from here.
    fn forces(&mut self, goal: Score, ply: u32, trial: &mut Trial) -> bool {
        let turn = self.game.turn();
        if let Turn::Over(outcome) = turn {
            return Score::from_value(outcome.value(trial.winner, 0), ply)
                .is_ok_and(|it| it >= goal);
        }
        let safe = self.game.safe_plies();
        let place = self.game.key().filter(|_| safe > 0).map(|key| (key, safe, ply));
        if safe == u32::MAX || place.is_some_and(|place| trial.passed.contains(&place)) {
            return true;
        } else if self.meter.nodes() >= trial.last_node || self.meter.count().is_err() {
            return false;
        }
        let Ok(Some(ranked)) = self.rank_known(legal_moves(&self.game).into_iter(), ply) else {
            return false;
        };
        let is_winners_turn = turn == Turn::Player(trial.winner);
        let mut holds = |mv: &RootMove<G::Move>| {
            self.after(&mv.line[0], |worker| worker.forces(goal, ply + 1, trial))
        };
        let is_forced = match is_winners_turn {
            true => ranked.iter().take_while(|mv| mv.score >= goal).any(holds),
            false => ranked.iter().all(|mv| -mv.score >= goal && holds(mv)),
        };
        trial.passed.extend(place.filter(|_| is_forced));
        is_forced
    }

    /// Follows a forced win or loss of one move to the end of the game.
    fn complete_known(&mut self, root: &mut RootMove<G::Move>) -> Result<(), Halt> {
        let (start, plies) = (self.game.clone(), root.score.to_value().plies().unwrap_or(0));
        for last in 0..plies.saturating_sub(1) as usize {
            self.game.play(&root.line[last]);
            self.evaluator.reset(&self.game);
            let ranked = self.rank_known(legal_moves(&self.game).into_iter(), 0)?;
            let Some(best) = ranked.into_iter().flatten().next() else { break };
            root.line.extend(best.line);
        }
        self.game = start;
        self.evaluator.reset(&self.game);
        Ok(())
    }

    fn after<T>(&mut self, mv: &G::Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.evaluator.push(&self.game, mv);
        let step = Step::play(&mut self.game, mv);
        let seen = look(self);
        self.undo(step, mv);
        seen
    }
}
