//! What a network sees: each piece on its square, with the viewer's side at the bottom.

use plywise::Player;
use plywise::game::{Changes, FeatureSet, Features};

use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::Piece;
use super::square::Square;

#[inline(always)]
pub(super) fn feature(piece: Piece, square: Square, viewer: Player) -> u16 {
    // Turning the board round also mirrors it, which changes no value.
    let square = if viewer == 0 { square.index() } else { Square::COUNT - 1 - square.index() };
    ((piece.index() ^ viewer) * Square::COUNT + square) as u16
}

impl Features for Xiangqi {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new("xiangqi", Piece::SLOTS * Square::COUNT).stages(4)
    }

    fn features(&self, player: Player, features: &mut Vec<u16>) {
        let squares = self.board.occupancy.squares.into_iter();
        features.extend(squares.filter_map(|at| Some(feature(self.board.at(at)?, at, player))));
    }

    #[inline(always)]
    fn feature_changes(&self, &mv: &Move, player: Player, changes: &mut Changes) {
        let piece = self.board.mover(mv);
        changes.add(feature(piece, mv.to(), player));
        changes.remove(feature(piece, mv.from(), player));
        if let Some(victim) = self.board.at(mv.to()) {
            changes.remove(feature(victim, mv.to(), player));
        }
    }

    /// Up to 11 pieces, up to 18, up to 25, and more.
    #[inline(always)]
    fn stage(&self) -> usize {
        (self.board.occupancy.squares.len().saturating_sub(5) as usize / 7).min(3)
    }

    fn mirror_feature(&self, feature: u16) -> u16 {
        let file = feature / 10 % 9;
        feature - 10 * file + 10 * (8 - file)
    }
}
