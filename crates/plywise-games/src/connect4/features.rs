//! What a network sees: each disc on its cell, as the viewer's own or the opponent's.

use std::iter::successors;

use plywise::Player;
use plywise::game::{Changes, FeatureSet, Features};

use super::grid::COLUMNS;
use super::{Column, Connect4};

/// A column takes a byte of the board.
const SLOTS: u16 = 8 * COLUMNS as u16;

#[inline(always)]
fn feature(cell: u64, is_own: bool) -> u16 {
    cell.trailing_zeros() as u16 + if is_own { 0 } else { SLOTS }
}

impl Features for Connect4 {
    fn feature_set(&self) -> FeatureSet {
        FeatureSet::new("connect4", 2 * usize::from(SLOTS))
    }

    fn features(&self, player: Player, features: &mut Vec<u16>) {
        let own = if player == self.player() { self.mine } else { self.theirs() };
        let rests = successors(Some(self.filled), |rest| Some(rest & rest.wrapping_sub(1)));
        let cells = rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg());
        features.extend(cells.map(|cell| feature(cell, own & cell != 0)));
    }

    #[inline(always)]
    fn feature_changes(&self, &column: &Column, player: Player, changes: &mut Changes) {
        changes.add(feature(self.cell(column), player == self.player()));
    }

    fn mirror_feature(&self, feature: u16) -> u16 {
        let (side, column, row) = (feature / SLOTS, feature % SLOTS / 8, feature % 8);
        side * SLOTS + 8 * (u16::from(COLUMNS) - 1 - column) + row
    }
}
