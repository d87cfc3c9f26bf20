//! A game and its evaluator without their types, so that the search is compiled once. A move is its
//! place in the game's list.

use super::playout::Hop;
use crate::eval::Judgement;
use crate::search::budget::Halt;
use crate::search::model::fill_odds;
use crate::{Evaluator, Game, Outcome, Player, Turn, Value};

/// No more positions are kept than this.
const MOST_COPIES: usize = 1 << 17;

pub(super) trait Board: Send {
    /// Makes this one of the worlds the root of the next walk.
    fn enter(&mut self, world: usize);
    /// Goes from the root along a path, and returns the reward of each of its moves.
    fn walk(&mut self, path: &[Hop]) -> Result<&[f64], Halt>;
    fn turn(&self) -> Turn;
    fn key(&self) -> Option<u64>;
    /// Lists the moves, or only the candidates among them, and counts them.
    fn list(&mut self, only_candidates: bool) -> usize;
    fn odds(&self, actor: Option<Player>, odds: &mut Vec<f64>) -> Result<(), Halt>;
    fn code(&self, index: usize) -> u16;
    /// Plays a listed move, and returns its reward.
    fn play(&mut self, index: usize) -> Result<f64, Halt>;
    /// As [`Game::playout`].
    fn playout(&self, seed: u64) -> Option<Outcome>;
    /// The nodes have new numbers.
    fn forget_moves(&mut self);
    /// Shows the position to the evaluator, which the next three need.
    fn look(&mut self);
    fn known_value(&mut self) -> Option<Value>;
    /// Those of the players from `first` on: of one, or of all.
    fn expectations(&mut self, first: Player, values: &mut [f64]);
    fn priors(&mut self, priors: &mut Vec<f32>) -> Result<(), Halt>;
    /// Makes the position the batch's `place`th and last.
    fn set_aside(&mut self, place: usize);
    fn judge_batch(&mut self, player: Player) -> Vec<Judgement>;
}

struct Kept<G: Game> {
    game: G,
    /// Those on the way there.
    rewards: Vec<f64>,
    moves: Vec<G::Move>,
}

pub(super) struct Typed<G: Game, E> {
    /// The root, or its deals in a hidden game.
    worlds: Vec<G>,
    world: usize,
    game: G,
    evaluator: E,
    moves: Vec<G::Move>,
    /// The move that leads to each node.
    known: Vec<Option<G::Move>>,
    /// Where the game [prefers copies](Game::prefers_copies): each node's position.
    copies: Vec<Option<Kept<G>>>,
    rewards: Vec<f64>,
    /// The moves since the root and their places, if the game can undo them and they were all walked.
    trail: Option<Vec<(usize, G::Move)>>,
    batch: Vec<G>,
}

impl<G: Game, E> Typed<G, E> {
    pub(super) fn new(worlds: &[G], evaluator: E) -> Self {
        let (moves, known, copies, rewards, batch) = Default::default();
        let (worlds, game, trail) = (worlds.to_vec(), worlds[0].clone(), G::UNDO.then(Vec::new));
        Typed { worlds, world: 0, game, evaluator, moves, known, copies, rewards, trail, batch }
    }

    /// Goes to a position on the path by the cheapest way, and tells how far along that is.
    fn join(&mut self, path: &[Hop]) -> usize {
        if let Some(Kept { game, rewards, .. }) =
            path.iter().rev().find_map(|it| self.copies.get(it.node)?.as_ref())
        {
            self.game.clone_from(game);
            self.rewards.clone_from(rewards);
            self.trail = None;
        } else if let Some(trail) = &mut self.trail {
            let shared = trail.iter().zip(path).take_while(|(it, hop)| it.0 == hop.index).count();
            trail.drain(shared..).rev().for_each(|(_, mv)| self.game.undo(&mv));
            self.rewards.truncate(shared);
        } else {
            self.game.clone_from(&self.worlds[self.world]);
            self.rewards.clear();
            self.trail = G::UNDO.then(Vec::new);
        }
        self.rewards.len()
    }
}

fn keep<T>(slots: &mut Vec<Option<T>>, node: usize, item: impl FnOnce() -> T) {
    slots.resize_with(slots.len().max(node + 1), || None);
    slots[node].get_or_insert_with(item);
}

fn earn<G: Game>(game: &mut G, mv: &G::Move) -> f64 {
    let reward = game.reward(mv);
    game.play(mv);
    reward
}

impl<G: Game<Move: Send> + Send, E: Evaluator<G> + Send> Board for Typed<G, E> {
    fn enter(&mut self, world: usize) {
        if std::mem::replace(&mut self.world, world) != world {
            self.trail = None;
            self.copies.first_mut().map(Option::take);
        }
    }

    fn walk(&mut self, path: &[Hop]) -> Result<&[f64], Halt> {
        for hop in &path[self.join(path)..] {
            let copies = self.game.prefers_copies() && hop.node < MOST_COPIES;
            let mv = match (self.copies.get(hop.node), self.known.get(hop.child)) {
                (Some(Some(kept)), _) => kept.moves.get(hop.index),
                (_, Some(Some(mv))) if !copies => Some(mv),
                _ => {
                    self.list(false);
                    self.moves.get(hop.index)
                }
            };
            let mv = mv.ok_or(Halt::MovesVary)?.clone();
            if copies {
                let Typed { game, rewards, moves, .. } = self;
                keep(&mut self.copies, hop.node, || Kept {
                    game: game.clone(),
                    rewards: rewards.clone(),
                    moves: moves.clone(),
                });
            } else if hop.child > 0 {
                keep(&mut self.known, hop.child, || mv.clone());
            }
            self.rewards.push(earn(&mut self.game, &mv));
            if let Some(trail) = &mut self.trail {
                trail.push((hop.index, mv));
            }
        }
        Ok(&self.rewards)
    }

    fn turn(&self) -> Turn {
        self.game.turn()
    }

    fn key(&self) -> Option<u64> {
        // A key that leaves out history cannot vouch for what was proven under another.
        self.game.key().filter(|_| self.game.safe_plies() == u32::MAX)
    }

    fn list(&mut self, only_candidates: bool) -> usize {
        self.moves.clear();
        match only_candidates {
            true => self.game.candidate_moves(&mut self.moves),
            false => self.game.moves(&mut self.moves),
        }
        self.moves.len()
    }

    fn odds(&self, actor: Option<Player>, odds: &mut Vec<f64>) -> Result<(), Halt> {
        fill_odds(&self.game, actor, &self.moves, odds)
    }

    fn code(&self, index: usize) -> u16 {
        self.game.move_code(&self.moves[index])
    }

    fn play(&mut self, index: usize) -> Result<f64, Halt> {
        self.trail = None;
        Ok(earn(&mut self.game, &self.moves[index]))
    }

    fn playout(&self, seed: u64) -> Option<Outcome> {
        self.game.playout(seed)
    }

    fn forget_moves(&mut self) {
        self.known.clear();
        self.copies.clear();
    }

    fn look(&mut self) {
        self.evaluator.reset(&self.game);
    }

    fn known_value(&mut self) -> Option<Value> {
        self.evaluator.known_value(&self.game)
    }

    fn expectations(&mut self, first: Player, values: &mut [f64]) {
        match values {
            [value] => *value = self.evaluator.expectation(&self.game, first),
            _ => self.evaluator.expectations(&self.game, values),
        }
    }

    fn priors(&mut self, priors: &mut Vec<f32>) -> Result<(), Halt> {
        self.evaluator.priors(&self.game, &self.moves, priors);
        Ok(())
    }

    fn set_aside(&mut self, place: usize) {
        self.batch.truncate(place);
        self.batch.push(self.game.clone());
    }

    fn judge_batch(&mut self, player: Player) -> Vec<Judgement> {
        self.evaluator.judge_batch(&Vec::from_iter(&self.batch), player)
    }
}
