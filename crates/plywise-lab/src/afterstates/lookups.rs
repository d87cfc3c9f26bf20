use fastrand::Rng;
use plywise::eval::Afterstates;
use plywise::game::{legal_moves, random_move};
use plywise::{Error, Game, Turn};

/// Any one-player [`Game`] that always ends, with a value that is the sum of `N` weights.
pub struct Lookups<G, F, const N: usize> {
    name: String,
    start: G,
    weights: u32,
    places: F,
    optimism: f32,
}

impl<G: Game, F: Fn(&G) -> [u32; N], const N: usize> Lookups<G, F, N> {
    /// `places` gives the numbers of the weights for a position that follows a move, and for
    /// `start`. Learning panics if one is `weights` or more. Fails unless the game has one player.
    pub fn new(name: &str, start: G, weights: u32, places: F) -> Result<Self, Error> {
        if start.kind().players != 1 {
            return Err(Error::Contract("afterstates are learned for games of one player"));
        }
        Ok(Lookups { name: name.into(), start, weights, places, optimism: 0.0 })
    }

    /// Sets [`Afterstates::optimism`]. The most that a game can earn makes it try every move.
    pub fn hoping_for(self, optimism: f32) -> Self {
        Lookups { optimism, ..self }
    }
}

impl<G, F, const N: usize> Afterstates for Lookups<G, F, N>
where
    G: Game + Send + Sync,
    F: Fn(&G) -> [u32; N] + Sync,
{
    type State = G;

    fn name(&self) -> String {
        self.name.clone()
    }

    fn weights(&self) -> usize {
        self.weights as usize
    }

    fn lookups(&self) -> usize {
        N
    }

    fn places(&self, state: &G, places: &mut [u32]) {
        places.copy_from_slice(&(self.places)(state));
    }

    fn optimism(&self) -> f32 {
        self.optimism
    }

    fn start(&self, _luck: u64) -> G {
        self.start.clone()
    }

    fn choices(&self, state: &G, luck: u64, mut choice: impl FnMut(G, f32)) -> f32 {
        let (mut game, mut rng) = (state.clone(), Rng::with_seed(luck));
        while game.turn() == Turn::Chance
            && let Some(outcome) = random_move(&game, rng.f64())
        {
            game.play(&outcome);
        }
        if let Turn::Over(outcome) = game.turn() {
            return outcome.payoff(0, 1) as f32;
        }
        for mv in legal_moves(&game) {
            let mut next = game.clone();
            next.play(&mv);
            choice(next, game.reward(&mv) as f32);
        }
        0.0
    }
}
