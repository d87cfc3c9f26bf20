//! The numbers of moves, where turns need not alternate.

use plywise::Player;

/// A number is shared by one move of each player, in their order. Chance's moves have none. It displays
/// as `12.` for the first player, and `12...` for any other.
#[derive(Clone, Copy, Debug, Default, derive_more::Display)]
#[display("{number}{}", if *last_mover == Some(0) { "." } else { "..." })]
pub struct Numbering {
    /// That of the last move of a player, from 1.
    pub number: usize,
    /// Whether that move was the first to have it.
    pub(super) is_new: bool,
    last_mover: Option<Player>,
}

impl Numbering {
    /// Before the first move from a position. A FEN's sixth field gives that move's number.
    pub fn before(position: &str) -> Numbering {
        let number = match Vec::from_iter(position.split_whitespace())[..] {
            [board, _, _, _, _, number] if board.contains('/') => number.parse::<u16>().ok(),
            _ => None,
        };
        Numbering { number: number.map_or(0, |it| it.saturating_sub(1).into()), ..Self::default() }
    }

    /// After a move of this player, or of chance.
    pub fn after(self, mover: Option<Player>) -> Numbering {
        let Some(player) = mover else { return self };
        let is_new = self.last_mover.is_none_or(|last| player <= last);
        Numbering { number: self.number + usize::from(is_new), is_new, last_mover: mover }
    }
}
