//! What a network sees: each piece on its square, with the viewer's side at the bottom.

use plywise::Player;
use plywise::game::{Changes, FeatureSet, Features};

use super::board::{Board, Move};
use super::grid::{Side, Square, squares};
use super::{Draughts, Variant};

/// The bits from the first square to the last.
const fn span<V: Variant>() -> u32 {
    V::RULES.grid.all.ilog2() + 1
}

pub(super) const fn count<V: Variant>() -> u32 {
    4 * span::<V>()
}

/// For the piece of `owner` on `square`.
#[inline(always)]
fn feature<V: Variant>(board: &Board<V>, owner: Side, square: Square, viewer: Side) -> u16 {
    let kind = 2 * u32::from(owner != viewer) + (board.kings >> square & 1) as u32;
    let square = if viewer == Side::White { square } else { span::<V>() - 1 - square };
    (kind * span::<V>() + square) as u16
}

impl<V: Variant> Features for Draughts<V> {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new(V::RULES.name, count::<V>() as usize).stages(4)
    }

    fn features(&self, player: Player, features: &mut Vec<u16>) {
        let (board, viewer) = (&self.now.board, Self::side(player));
        for owner in Side::BOTH {
            features
                .extend(squares(board.pieces(owner)).map(|at| feature(board, owner, at, viewer)));
        }
    }

    #[inline(always)]
    fn feature_changes(&self, &mv: &Move, player: Player, changes: &mut Changes) {
        let (board, viewer) = (&self.now.board, Self::side(player));
        changes.add(feature(&board.after(mv), board.side, mv.to(), viewer));
        changes.remove(feature(board, board.side, mv.from(), viewer));
        for victim in squares(mv.victims()) {
            changes.remove(feature(board, board.side.other(), victim, viewer));
        }
    }

    /// The quarters of the pieces that are left.
    #[inline(always)]
    fn stage(&self) -> usize {
        let (grid, board) = (V::RULES.grid, &self.now.board);
        let pieces = (board.own | board.foe).count_ones().saturating_sub(1);
        (4 * pieces / (grid.count() - grid.size)).min(3) as usize
    }
}
