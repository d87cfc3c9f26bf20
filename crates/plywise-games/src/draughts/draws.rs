//! The counts of moves by which a game is drawn.

use super::Variant;
use super::board::{Board, Move};
use super::variant::Endings;
use crate::fading::fade;

/// The plies that a lone king must hold the long diagonal against three pieces, on the 8x8 board.
const DIAGONAL_PLIES: u8 = 10;

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Counts {
    /// The plies since a man moved or a piece was taken.
    pub(super) king_plies: u8,
    /// The plies that this ending may still last, if the rules limit it.
    ending_plies: Option<u8>,
    diagonal_plies: u8,
}

impl Counts {
    #[inline(always)]
    pub(super) fn new<V: Variant>(board: &Board<V>, king_plies: u8) -> Counts {
        Counts { king_plies, ending_plies: ending_limit(board), diagonal_plies: 0 }
    }

    /// `mv` has led from `before` to `board`.
    #[inline(always)]
    pub(super) fn after<V: Variant>(self, before: &Board<V>, mv: Move, board: &Board<V>) -> Counts {
        let (was_king, captures) = (before.kings >> mv.from() & 1 != 0, mv.victims() != 0);
        let crowns = !was_king && board.kings >> mv.to() & 1 != 0;
        let king_plies = if was_king && !captures { self.king_plies.saturating_add(1) } else { 0 };
        let running = self.ending_plies.map(|left| left.saturating_sub(1));
        if captures || crowns {
            let mut counts = Counts::new(board, king_plies);
            // On the large board a count that has begun is never lengthened.
            if V::RULES.endings == Endings::International && running.is_some() {
                counts.ending_plies = counts.ending_plies.min(running);
            }
            return counts;
        }
        let holds = V::RULES.endings == Endings::SixtyFour
            && running.is_some()
            && holds_long_diagonal(before)
            && holds_long_diagonal(board);
        let diagonal_plies = if holds { self.diagonal_plies.saturating_add(1) } else { 0 };
        Counts { king_plies, ending_plies: running, diagonal_plies }
    }

    /// The plies until the first of the counts can run out.
    #[inline(always)]
    pub(super) fn plies_left<V: Variant>(self) -> u8 {
        let by_kings = V::RULES.king_plies.saturating_sub(self.king_plies);
        let by_diagonal = (V::RULES.endings == Endings::SixtyFour && self.ending_plies.is_some())
            .then(|| DIAGONAL_PLIES.saturating_sub(self.diagonal_plies));
        [self.ending_plies, by_diagonal].into_iter().flatten().fold(by_kings, u8::min)
    }

    /// What is left of a lead, by the count that has run furthest.
    #[inline(always)]
    pub(super) fn fade<V: Variant>(self, board: &Board<V>) -> f32 {
        let by_kings = fade(self.king_plies.into(), V::RULES.king_plies.into());
        let ending = self.ending_plies.and_then(|left| Some((left, ending_limit(board)?)));
        ending.map_or(by_kings, |(left, limit)| {
            by_kings.min(fade(limit.saturating_sub(left).into(), limit.into()))
        })
    }

    /// The rule by which the game is drawn, if a count has run out.
    #[inline(always)]
    pub(super) fn expired<V: Variant>(self) -> Option<&'static str> {
        if self.king_plies >= V::RULES.king_plies {
            Some("only kings have moved")
        } else if self.ending_plies == Some(0) || self.diagonal_plies >= DIAGONAL_PLIES {
            Some("the ending's move limit")
        } else {
            None
        }
    }
}

/// The plies that the rules allow an ending with this material.
#[inline(always)]
fn ending_limit<V: Variant>(board: &Board<V>) -> Option<u8> {
    let (own_kings, foe_kings) = (board.own & board.kings, board.foe & board.kings);
    if own_kings == 0 || foe_kings == 0 {
        return None;
    }
    let pieces = (board.own | board.foe).count_ones();
    let has_lone_king = board.own.is_power_of_two() || board.foe.is_power_of_two();
    let moves = match (V::RULES.endings, pieces) {
        (Endings::Unlimited, _) => return None,
        (_, ..=3) => 5,
        (Endings::International, 4) if has_lone_king => 16,
        (Endings::International, _) => return None,
        (Endings::SixtyFour, _) if has_lone_king && board.kings.count_ones() >= 4 => 15,
        (Endings::SixtyFour, 4..=5) => 30,
        (Endings::SixtyFour, 6..=7) => 60,
        (Endings::SixtyFour, _) => return None,
    };
    Some(2 * moves)
}

/// Whether a lone king, against three pieces, has the long diagonal to itself.
#[inline(always)]
fn holds_long_diagonal<V: Variant>(board: &Board<V>) -> bool {
    let pieces = board.own | board.foe;
    let holder = pieces & V::RULES.grid.long_diagonal;
    holder.is_power_of_two()
        && (holder == board.own || holder == board.foe)
        && pieces.count_ones() == 4
}
