//! Checks that positions with the same key are alike, now and one move on.

use std::collections::HashMap;

use super::{Flaw, after, ensure, names, place};
use crate::game::{key_of, legal_moves};
use crate::{Game, Turn};

/// For each key met: a digest of its position, and the game and ply at which it stood.
#[derive(Default)]
pub(super) struct Seen {
    keys: HashMap<u64, (u64, usize, usize)>,
    solver_keys: HashMap<u64, (u64, usize, usize)>,
    games: Vec<Vec<String>>,
}

impl Seen {
    /// `game` is the position after `ply` of the `played` moves.
    pub(super) fn check<G: Game>(
        &mut self,
        game: &G,
        played: &[G::Move],
        ply: usize,
    ) -> Result<(), Flaw> {
        if ply == 0 {
            self.games.push(names(played));
        }
        let moves = legal_moves(game);
        if moves.is_empty() || game.solver_key().or(game.key()).is_none() {
            return Ok(());
        }
        // Sums, since the order of the moves may depend on the way here.
        let (mut exact, mut mirrored) = (key_of(&format!("{:?}", game.turn())), 0u64);
        for mv in &moves {
            let (child, reward) = (after(game, mv), game.reward(mv).to_bits());
            // A verdict that play may go on from depends on history, which the key may leave out.
            let ending = (!child.can_continue()).then(|| format!("{:?}", child.turn()));
            exact = exact.wrapping_add(key_of(&(mv, reward, child.key(), ending)));
            let next =
                if matches!(child.turn(), Turn::Over(_)) { None } else { child.solver_key() };
            mirrored = mirrored.wrapping_add(key_of(&(reward, next)));
        }
        let current = self.games.len() - 1;
        for (method, seen, key, digest) in [
            ("key", &mut self.keys, game.key(), exact),
            ("solver_key", &mut self.solver_keys, game.solver_key(), mirrored),
        ] {
            let Some(key) = key else { continue };
            let (known, other_game, other_ply) = *seen.entry(key).or_insert((digest, current, ply));
            ensure(known == digest, method, || {
                let other = place(&self.games[other_game][..other_ply]);
                format!(
                    "is the same here as {other}, where the turn, the moves or their results differ"
                )
            })?;
        }
        Ok(())
    }
}
