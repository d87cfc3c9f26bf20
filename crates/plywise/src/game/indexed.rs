use std::fmt::Display;

use super::{Game, Player};

/// A game whose endings can be numbered, so that `plywise-lab` can solve them into tables.
///
/// Positions are grouped by their [`Material`](Indexed::Material), and numbered within each group.
/// The game has two players who win, lose or draw, and play that never ends is a draw. Positions
/// that share an index, such as mirror images, must have the same value for the player to move.
pub trait Indexed: Game {
    /// What a table covers, such as two kings against one. It displays as part of a file's name,
    /// so it should be letters and digits, and distinct without regard to case.
    type Material: Copy + Ord + Display + Send + Sync;

    /// The name of this game and its rules, in the same form. Tables made under another are refused.
    fn table_name(&self) -> String;

    /// The materials with this many pieces. A move keeps the material, ends the game, or leads to
    /// one that has fewer pieces or is earlier in this list.
    fn materials(&self, pieces: u32) -> Vec<Self::Material>;

    /// Whether play from `material` may ever come to `earlier`. A table is built and opened without
    /// those to which it cannot.
    fn leads_to(&self, _material: Self::Material, _earlier: Self::Material) -> bool {
        true
    }

    /// How many indices a material has.
    fn indices(&self, material: Self::Material) -> u64;

    /// The position with this index, with no history and with draws by a count of moves set aside.
    /// An index may stand for none.
    fn position_at(&self, material: Self::Material, index: u64) -> Option<Self>;

    /// The number of pieces on the board. A search asks at every position, so it should be quick.
    fn pieces(&self) -> u32;

    /// The material of this position.
    fn material(&self) -> Self::Material;

    /// The index of this position within its material.
    fn index(&self) -> u64;

    /// The player to move, or who would be if the game were not over.
    fn mover(&self) -> Player;

    /// How many of the positions that share this one's index have the first player to move. It
    /// serves only to count a table's wins, losses and draws.
    fn first_player_positions(&self) -> u64 {
        u64::from(self.mover() == 0)
    }

    /// Whether the game has [`predecessors`](Indexed::predecessors). If not, the moves between all
    /// the positions of a material are held in memory while it is solved.
    const PREDECESSORS: bool = false;

    /// For each legal move that leads here and keeps the material, visits the position before it.
    fn predecessors(&self, _visit: impl FnMut(&Self)) {}
}
