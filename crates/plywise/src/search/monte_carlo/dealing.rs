//! A hidden game as Monte Carlo search sees it: the mover chooses, chance then picks one of the dealt
//! worlds, and play goes on there with the cards face up. All worlds thus share the root's moves.

use super::board::Board;
use super::playout::Hop;
use crate::eval::Judgement;
use crate::search::budget::Halt;
use crate::{Outcome, Player, Turn, Value};

/// The root's priors are the mean of those in so many worlds.
const CONSULTED: usize = 8;

pub(super) struct DealingBoard<'a> {
    board: Box<dyn Board + 'a>,
    /// Of each world.
    odds: &'a [f64],
    players: usize,
    /// The path last walked, without its choice of a world.
    path: Vec<Hop>,
    rewards: Vec<f64>,
    /// Whether a world is to be picked. Until then, the first stands in.
    is_dealing: bool,
}

impl<'a> DealingBoard<'a> {
    pub(super) fn new(board: Box<dyn Board + 'a>, odds: &'a [f64], players: usize) -> Self {
        DealingBoard {
            board,
            odds,
            players,
            path: Vec::new(),
            rewards: Vec::new(),
            is_dealing: false,
        }
    }
}

impl Board for DealingBoard<'_> {
    fn enter(&mut self, world: usize) {
        self.board.enter(world);
    }

    fn walk(&mut self, path: &[Hop]) -> Result<&[f64], Halt> {
        self.board.enter(path.get(1).map_or(0, |hop| hop.index));
        self.is_dealing = path.len() == 1;
        self.path.clear();
        self.path.extend(path.iter().take(1).chain(path.iter().skip(2)));
        self.rewards.clear();
        self.rewards.extend(self.board.walk(&self.path)?);
        if path.len() > 1 {
            self.rewards.insert(1, 0.0);
        }
        Ok(&self.rewards)
    }

    fn turn(&self) -> Turn {
        if self.is_dealing { Turn::Chance } else { self.board.turn() }
    }

    fn key(&self) -> Option<u64> {
        None
    }

    fn list(&mut self, only_candidates: bool) -> usize {
        if self.is_dealing { self.odds.len() } else { self.board.list(only_candidates) }
    }

    fn odds(&self, actor: Option<Player>, odds: &mut Vec<f64>) -> Result<(), Halt> {
        if !self.is_dealing {
            return self.board.odds(actor, odds);
        }
        self.odds.clone_into(odds);
        Ok(())
    }

    fn code(&self, index: usize) -> u16 {
        self.board.code(index)
    }

    fn play(&mut self, index: usize) -> Result<f64, Halt> {
        if !std::mem::take(&mut self.is_dealing) {
            return self.board.play(index);
        }
        self.board.enter(index);
        self.board.walk(&self.path).map(|_| 0.0)
    }

    fn playout(&self, seed: u64) -> Option<Outcome> {
        if self.is_dealing { None } else { self.board.playout(seed) }
    }

    fn forget_moves(&mut self) {
        self.board.forget_moves();
    }

    fn look(&mut self) {
        self.board.look();
    }

    fn known_value(&mut self) -> Option<Value> {
        None
    }

    fn expectations(&mut self, first: Player, values: &mut [f64]) {
        match self.board.turn() {
            // The move may have ended the game in the world that stands in.
            Turn::Over(outcome) => {
                (first..)
                    .zip(values)
                    .for_each(|(it, value)| *value = outcome.payoff(it, self.players));
            }
            _ => self.board.expectations(first, values),
        }
    }

    fn priors(&mut self, priors: &mut Vec<f32>) -> Result<(), Halt> {
        if !self.path.is_empty() {
            return self.board.priors(priors);
        }
        let mut weights = Vec::new();
        for (world, &odds) in self.odds.iter().enumerate().take(CONSULTED) {
            self.board.enter(world);
            self.board.walk(&[])?;
            self.board.list(false);
            self.board.look();
            weights.clear();
            self.board.priors(&mut weights)?;
            let share = odds as f32 / weights.iter().sum::<f32>().max(f32::MIN_POSITIVE);
            priors.resize(priors.len().max(weights.len()), 0.0);
            priors.iter_mut().zip(&weights).for_each(|(prior, weight)| *prior += share * weight);
        }
        Ok(())
    }

    fn set_aside(&mut self, place: usize) {
        self.board.set_aside(place);
    }

    fn judge_batch(&mut self, player: Player) -> Vec<Judgement> {
        self.board.judge_batch(player)
    }
}
