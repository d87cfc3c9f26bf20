//! What can be said of a position's value without searching it.

use std::ops::RangeInclusive;

use plywise::Value;

use super::game::Connect4;
use super::grid::{self, CELLS, EVEN_ROWS};

#[inline(always)]
pub(super) fn bounds(game: &Connect4) -> RangeInclusive<Value> {
    let (playable, empty) = (grid::playable(game.filled), CELLS - game.plies);
    if game.my_threats & playable != 0 {
        return Value::Win(1)..=Value::Win(1);
    } else if game.safe_cells() == 0 {
        return Value::Loss(2)..=Value::Loss(2);
    }
    let least = if empty >= 4 { Value::Loss(4) } else { Value::DRAW };
    let most = if empty >= 3 { Value::Win(3) } else { Value::DRAW };
    least..=against_follow_up(game, playable, empty).unwrap_or(most)
}

/// The most that the mover can get if the opponent only follows up, when that is no win.
///
/// With an even number of cells left, the opponent can answer a stone on an odd row by playing on
/// top of it, and one that starts on an even row by taking another such start. That gives the
/// opponent every even-row cell that is not playable now.
#[inline(always)]
fn against_follow_up(game: &Connect4, playable: u64, empty: u32) -> Option<Value> {
    if !empty.is_multiple_of(2) {
        return None;
    }
    let claimed = EVEN_ROWS & !game.filled & !playable;
    let theirs = game.theirs() | claimed;
    // The game ends before anything is played above a claimed cell that wins.
    let reachable = grid::BOARD & !grid::above(game.their_threats & claimed);
    let mine = reachable & !theirs;
    let starts = playable & EVEN_ROWS;
    let can_win = |mine| {
        // A row of four is too late if the opponent has one beneath it.
        let rows =
            grid::fours(mine, grid::ACROSS) & !grid::above(grid::fours(theirs, grid::ACROSS));
        rows | grid::fours(mine, grid::UP) | grid::diagonal_fours(mine) != 0
    };
    let hopeless = if starts.count_ones() == 2 {
        let first = starts & starts.wrapping_neg();
        !can_win(mine ^ first) && !can_win(mine ^ starts ^ first)
    } else {
        !can_win(mine)
    };
    hopeless.then(|| if grid::has_four(theirs) { Value::Loss(empty) } else { Value::DRAW })
}
