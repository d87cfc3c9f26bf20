//! What can be said of a position's value without searching it.

use std::ops::RangeInclusive;

use plywise::Value;

use super::game::Connect4;
use super::grid::{self, CELLS, EVEN_ROWS, ODD_ROWS};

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

/// The most that the mover can get if the opponent always answers in the same column.
#[inline(always)]
fn against_follow_up(game: &Connect4, playable: u64, empty: u32) -> Option<Value> {
    if playable & EVEN_ROWS != 0 {
        return None;
    }
    let mine = game.mine | ODD_ROWS & !game.filled;
    let theirs = grid::BOARD ^ mine;
    if grid::has_four(mine) {
        return None;
    }
    Some(if grid::has_four(theirs) { Value::Loss(empty) } else { Value::DRAW })
}
