//! Keeps a claimed win real. A key may leave out history, so a win that was found under one history
//! may be none under another. What is only likely to win scores more than any estimate, and less than
//! any win.

use super::worker::{Node, NodeKind, Worker};
use crate::search::budget::Halt;
use crate::search::score::{Score, Window};
use crate::search::table::{Bound, Entry};
use crate::{Evaluator, Game, Player};

/// In hundredths of the evaluator's unit.
const LIKELY_WIN: i32 = 30_000;
/// More plies than a likely win is ever away.
const FARTHEST: i32 = 1000;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn likely_win(&self, plies: i32) -> Score {
        let cent = self.margins.cent.min(Score::MAX_POINTS.0 / 2 / LIKELY_WIN);
        Score((LIKELY_WIN - plies.min(FARTHEST)) * cent)
    }

    /// Whether a score is a loss, or a likely one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_lost(&self, score: Score) -> bool {
        score <= -self.likely_win(FARTHEST)
    }

    /// Whether a score is a win or a loss, or a likely one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_forced(&self, score: Score) -> bool {
        self.is_lost(score.min(-score))
    }

    /// A win or loss as a likely one, in the same order.
    pub(super) fn unproven(&self, score: Score) -> Score {
        match score.to_value().plies() {
            Some(plies) if score.is_win() => self.likely_win(plies as i32),
            Some(plies) => -self.likely_win(plies as i32),
            None => score,
        }
    }

    /// Whether the game's history leaves room for the win or loss that an entry promises, if any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_room_for(&self, entry: &Entry, node: Node) -> bool {
        let promises = entry.score.is_win() && entry.bound != Bound::Upper
            || entry.score.is_loss() && entry.bound != Bound::Lower;
        let plies = || entry.score.to_value().plies().unwrap_or(0).saturating_sub(node.ply);
        !promises || plies() <= self.game.safe_plies()
    }

    /// Notes a `score` for `player` that comes from a rule on repetition.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_verdict(&mut self, player: Player, score: Score) {
        self.verdicts[(player + usize::from(score < Score::ZERO)) % 2] += 1;
    }

    /// Whether `score` may be owed to a verdict since `earlier`, and so hold on this line only.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn rests_on_history(&self, earlier: [u64; 2], node: Node, score: Score) -> bool {
        let winner = (node.player + usize::from(score < Score::ZERO)) % 2;
        earlier[winner] != self.verdicts[winner] && self.is_forced(score)
    }

    /// One side would lose by repeating on, so it takes any other move that does not lose. If it has
    /// none, it may yet hold out longer or draw by leaving the cycle late, which only more search shows.
    #[cold]
    pub(super) fn search_lost_cycle<K: NodeKind>(
        &mut self,
        node: Node,
        window: Window,
        verdict: Score,
    ) -> Result<Score, Halt> {
        let likely = self.unproven(verdict);
        self.note_verdict(node.player, verdict);
        Ok(match verdict.is_win() {
            true if likely < window.beta => self.search_on::<K>(node, window)?.max(Score::ZERO),
            false if likely > window.alpha => self.search_on::<K>(node, window)?.min(Score::ZERO),
            _ => likely,
        })
    }
}
