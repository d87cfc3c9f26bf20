//! The worlds that a search of a hidden game may look at.

use std::collections::HashMap;
use std::hash::Hash;

use super::budget::Budget;
use super::ismcts::{Ismcts, deal, set_key};
use super::{Limits, Report};
use crate::game::{Hidden, Lots, key_of, legal_moves};
use crate::{Error, Game};

/// There is a deal for each so many playouts, and at least so many.
const PLAYOUTS_PER_DEAL: u64 = 16;
const FEWEST_DEALS: u64 = 4;
/// Every move is tried in every deal, so the most deals are this many over the moves, within these bounds.
const MOVES_IN_ALL_DEALS: u64 = 1024;
const MOST_DEALS: [u64; 2] = [48, 256];
/// A playout visits about so many nodes.
const NODES_PER_PLAYOUT: u64 = 4;
/// The most of a search's time that dealing takes.
const DEALING_SHARE: f64 = 0.2;

/// Whether a [`Searcher`](super::Searcher) can deal the hidden cards of `G`.
pub trait Dealing<G: Game> {
    /// None if it cannot.
    fn dealer(&self) -> Option<Dealer<G>>;
}

/// For games that hide nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Open;

/// For any [`Hidden`] game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dealt;

impl<G: Game> Dealing<G> for Open {
    fn dealer(&self) -> Option<Dealer<G>> {
        None
    }
}

impl<G: Hidden + Hash> Dealing<G> for Dealt {
    fn dealer(&self) -> Option<Dealer<G>> {
        Some(Dealer { key: |world| Some(key_of(world)), ..Dealer::new() })
    }
}

impl<G: Game> Dealing<G> for Option<Dealer<G>> {
    fn dealer(&self) -> Option<Dealer<G>> {
        *self
    }
}

/// A move is its place in the game's list.
type Blind<G> = fn(&Ismcts, &G, &Limits) -> Result<Report<usize>, Error>;

/// A game's [`Hidden`] methods as a value, for code that takes games with and without them.
pub struct Dealer<G> {
    /// A digest of what the player to move knows.
    information: fn(&G) -> u64,
    /// Takes that digest, to check the world by.
    deal: fn(&G, u64, &mut Lots) -> Result<G, Error>,
    /// Tells worlds apart.
    key: fn(&G) -> Option<u64>,
    /// The search that needs no evaluator.
    pub(super) blind: Blind<G>,
}

impl<G> Clone for Dealer<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Dealer<G> {}

impl<G: Hidden> Default for Dealer<G> {
    fn default() -> Self {
        Dealer::new()
    }
}

impl<G: Game> Dealer<G> {
    /// Worlds with the same [key](Game::key) are searched as one.
    pub fn new() -> Dealer<G>
    where
        G: Hidden,
    {
        Dealer {
            information: |game| set_key(game, game.turn().player().unwrap_or(0)),
            deal: |game, known, rng| {
                deal(game, game.turn().player().unwrap_or(0), rng, Some(known))
            },
            key: G::key,
            blind: |search, game, limits| {
                let moves = legal_moves(game);
                let place = |mv: &G::Move| moves.iter().position(|it| it == mv);
                Ok(search
                    .search(game, limits)?
                    .map_lines(|line| line.iter().filter_map(place).collect()))
            },
        }
    }

    /// The different worlds among some deals, and the share of the deals that gave each.
    pub(super) fn worlds(
        &self,
        game: &G,
        seed: u64,
        limits: &Limits,
        budget: &Budget<'_>,
    ) -> Result<(Vec<G>, Vec<f64>), Error> {
        let nodes = limits.nodes.or(limits.soft_nodes).map(|it| it / NODES_PER_PLAYOUT);
        let playouts = limits.playouts.into_iter().chain(nodes).min().unwrap_or(u64::MAX);
        let moves = legal_moves(game).len().max(1) as u64;
        let most = (MOVES_IN_ALL_DEALS / moves).clamp(MOST_DEALS[0], MOST_DEALS[1]);
        let known = (self.information)(game);
        let mut rng = Lots::new(key_of(&(seed, known)));
        let (mut worlds, mut counts, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for _ in 0..(playouts / PLAYOUTS_PER_DEAL).clamp(FEWEST_DEALS, most) {
            let world = (self.deal)(game, known, &mut rng)?;
            let key = (self.key)(&world);
            let place = key.map_or(worlds.len(), |it| *places.entry(it).or_insert(worlds.len()));
            if place == worlds.len() {
                worlds.push(world);
                counts.push(0.0);
            }
            counts[place] += 1.0;
            if budget.has_spent(DEALING_SHARE) {
                break;
            }
        }
        let all: f64 = counts.iter().sum();
        Ok((worlds, counts.iter().map(|count| count / all).collect()))
    }
}
