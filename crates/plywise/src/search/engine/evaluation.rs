//! A node's static evaluation, and how it compares with those earlier in the line.

use super::worker::{Node, Worker};
use crate::search::budget::Halt;
use crate::search::score::{Score, Window};
use crate::search::table::Entry;
use crate::{Evaluator, Game, Player};

/// How a position looks before any move is searched. It is empty in danger, and in a full-width search.
#[derive(Clone, Copy, Default)]
pub(super) struct StaticEval {
    /// The evaluator's own, which the table keeps.
    pub(super) raw: Option<Score>,
    /// The same after correction history.
    pub(super) corrected: Option<Score>,
    /// That, or the table's score where it is known to be nearer the truth.
    pub(super) refined: Option<Score>,
    /// Whether the player stands better than on their last turn.
    pub(super) improving: bool,
    /// What the opponent gained by the move that led here, in hundredths of the evaluator's unit.
    pub(super) last_move_gain: Option<i32>,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn static_eval(
        &mut self,
        node: Node,
        entry: Option<Entry>,
    ) -> Result<StaticEval, Halt> {
        let in_danger = self.is_selective && self.game.in_danger();
        self.frame(node.ply).in_danger = in_danger;
        if !self.is_selective || in_danger {
            self.frame(node.ply).evaluation = None;
            return Ok(StaticEval::default());
        }
        let raw = self.raw_evaluation(node, entry)?;
        let corrected = self.corrected(node, raw);
        self.frame(node.ply).evaluation = Some((node.player, corrected));
        let before = self.evaluation_before(node, 2).or(self.evaluation_before(node, 4));
        Ok(StaticEval {
            raw: Some(raw),
            corrected: Some(corrected),
            refined: Some(refined(corrected, entry)),
            improving: before.is_none_or(|(player, it)| player != node.player || corrected > it),
            last_move_gain: self.last_move_gain(node, corrected),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn raw_evaluation(
        &mut self,
        node: Node,
        entry: Option<Entry>,
    ) -> Result<Score, Halt> {
        match entry.and_then(|entry| entry.evaluation) {
            Some(evaluation) => Ok(evaluation),
            None => self.evaluate(node.player),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn last_move_gain(&mut self, node: Node, evaluation: Score) -> Option<i32> {
        let (player, before) = self.evaluation_before(node, 1)?;
        (player != node.player).then(|| (-evaluation.0 - before.0) / self.margins.cent)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn evaluation_before(&mut self, node: Node, plies: u32) -> Option<(Player, Score)> {
        self.frame(node.ply.checked_sub(plies)?).evaluation
    }
}

/// The table's score, if its bound shows that `evaluation` is wrong.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn refined(evaluation: Score, entry: Option<Entry>) -> Score {
    entry
        .filter(|entry| !entry.score.is_decisive() && entry.settles(Window::above(evaluation)))
        .map_or(evaluation, |entry| entry.score)
}
