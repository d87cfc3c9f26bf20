//! Random ways into endings, for self-play to learn them from.

use fastrand::Rng;
use plywise::Game;
use plywise::game::legal_moves;

use super::board::{Board, Move};
use super::{Draughts, Variant};

/// The pieces beyond those that are to stay, from when the men race to be crowned.
const SPARES: u32 = 5;
/// How often a way to kings alone is drawn, before one with men is accepted.
const TRIES: usize = 30;

impl<V: Variant> Draughts<V> {
    /// Legal moves, from here to a few pieces that `seed` picks.
    pub fn way_to_an_ending(&self, seed: u64) -> Vec<Move> {
        let mut rng = Rng::with_seed(seed);
        // Games seldom come to many kings before a limit on moves has mostly run out.
        let random = rng.usize(..5);
        let (crowns, tries) = (random < 2, if random == 0 { TRIES } else { 0 });
        let (few, lead) = (rng.u32(4..=if crowns { 6 } else { 12 }), rng.u32(1..=2));
        let (mut moves, mut end) = self.thinned(few, lead, crowns, &mut rng);
        for _ in 0..tries {
            let Board { own, foe, kings, .. } = end;
            if own | foe == kings && kings.count_ones() == few && own != 0 && foe != 0 {
                break;
            }
            (moves, end) = self.thinned(few, lead, crowns, &mut rng);
        }
        moves
    }

    /// Random moves until `few` pieces are left, and the board after them.
    fn thinned(&self, few: u32, lead: u32, crowns: bool, rng: &mut Rng) -> (Vec<Move>, Board<V>) {
        let (mut game, mut moves) = (self.clone(), Vec::new());
        while (game.now.board.own | game.now.board.foe).count_ones() > few || game.now.must_capture
        {
            let (mut legal, board) = (legal_moves(&game), game.now.board);
            rng.shuffle(&mut legal);
            // Left to chance, one side is soon wiped out. So the side that is ahead gives pieces away,
            // and the other takes care.
            let (own, foe) = (board.own.count_ones(), board.foe.count_ones());
            let men = (board.own | board.foe) & !board.kings;
            let is_race = crowns && men != 0 && own + foe <= few + SPARES;
            let suits = |mv: &&Move| match game.is_forcing(mv) {
                is_offer if is_race => {
                    !is_offer && (men & board.own == 0 || men >> mv.from() & 1 == 1)
                }
                is_offer if own < foe => !is_offer,
                is_offer => is_offer || own < foe + lead,
            };
            let Some(&mv) = legal.iter().find(suits).or(legal.first()) else { break };
            game.play(&mv);
            moves.push(mv);
        }
        (moves, game.now.board)
    }
}
