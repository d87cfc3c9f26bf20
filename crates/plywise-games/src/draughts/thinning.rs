//! Random ways into endings, for self-play to learn them from.

use fastrand::Rng;
use plywise::Game;
use plywise::game::legal_moves;

use super::board::Move;
use super::{Draughts, Variant};

impl<V: Variant> Draughts<V> {
    /// Legal moves, from here to a few pieces that `seed` picks.
    #[doc(hidden)]
    pub fn way_to_an_ending(&self, seed: u64) -> Vec<Move> {
        let (mut rng, mut game, mut moves) = (Rng::with_seed(seed), self.clone(), Vec::new());
        let (few, lead) = (rng.u32(4..=12), rng.u32(1..=2));
        while (game.now.board.own | game.now.board.foe).count_ones() > few || game.now.must_capture
        {
            let (mut legal, board) = (legal_moves(&game), game.now.board);
            rng.shuffle(&mut legal);
            // Left to chance, one side is soon wiped out. So the side that is ahead gives pieces away,
            // and the other takes care.
            let (own, foe) = (board.own.count_ones(), board.foe.count_ones());
            let suits = |mv: &&Move| {
                let is_offer = game.is_forcing(mv);
                if own < foe { !is_offer } else { is_offer || own < foe + lead }
            };
            let Some(&mv) = legal.iter().find(suits).or(legal.first()) else { break };
            game.play(&mv);
            moves.push(mv);
        }
        moves
    }
}
