use super::{Game, Step};
use crate::cpu;

/// Counts the sequences of exactly `depth` moves, with draw and repetition rules set aside.
///
/// Comparing the counts with published ones is the usual test of a move generator.
pub fn perft<G: Game>(game: &G, depth: u8) -> u64 {
    count(&mut game.clone(), &mut vec![Vec::new(); depth.into()])
}

/// `lists` has a move list for each ply that remains.
fn count<G: Game>(game: &mut G, lists: &mut [Vec<G::Move>]) -> u64 {
    cpu::accelerated(
        #[inline(always)]
        || {
            let Some((moves, deeper)) = lists.split_first_mut() else { return 1 };
            if !game.can_continue() {
                return 0;
            }
            moves.clear();
            if deeper.is_empty() {
                return game.count_moves(moves) as u64;
            }
            game.moves(moves);
            let mut total = 0;
            for mv in moves.iter() {
                let step = Step::play(game, mv);
                total += count(game, deeper);
                step.undo(game, mv);
            }
            total
        },
    )
}
