//! The events that the history tables learn from. A full-width search learns only from its best
//! quiet moves.

use super::evaluation::StaticEval;
use super::worker::{Candidate, Node, Played, Worker};
use crate::search::history;
use crate::search::score::Score;
use crate::{Evaluator, Game};

/// So many per cent of the usual bonus at this depth.
#[cfg_attr(not(debug_assertions), inline(always))]
fn bonus(per_cent: i32, depth: i32) -> i32 {
    per_cent * history::bonus(depth) / 100
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Credits a node's best move, and debits those that were searched in vain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reward_best_move(&mut self, node: Node, best: Candidate) {
        let frame = &mut self.frames[node.ply as usize];
        if best.capture_row.is_none() && frame.killers[0] != Some(best.index.code) {
            frame.killers = [Some(best.index.code), frame.killers[0]];
        }
        if !self.options.history {
            return;
        }
        let tuning = &self.pruning.tuning;
        if let Some(row) = best.capture_row {
            self.histories.update(row, best.index, bonus(tuning.capture_bonus, node.depth));
        } else {
            let penalty = bonus(tuning.history_penalty, node.depth);
            let reward = bonus(tuning.history_bonus, node.depth);
            self.histories.update_quiet(&frame.context, best.index, reward);
            for &mv in &frame.failed_quiet {
                self.histories.update_quiet(&frame.context, mv, -penalty);
            }
        }
        for &(row, mv) in &frame.failed_noisy {
            self.histories.update(row, mv, -bonus(tuning.capture_penalty, node.depth));
        }
        self.penalise_refuted_move(node);
    }

    /// A table cutoff stands for the search that would have rewarded its move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reward_table_move(&mut self, node: Node, code: Option<u16>) {
        if !self.learns_widely() {
            return;
        }
        let mv = code.and_then(|code| self.game.move_from_code(code));
        if let Some(mv) = mv.filter(|mv| !self.game.is_noisy(mv)) {
            let (context, index) =
                (self.context(node), self.histories.index(&self.game, node.player, &mv));
            let reward = bonus(self.pruning.tuning.table_cutoff_bonus, node.depth);
            self.histories.update_quiet(&context, index, reward);
        }
        self.penalise_refuted_move(node);
    }

    /// The move that led here was among its node's first, and so was expected to do better.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn penalise_refuted_move(&mut self, node: Node) {
        if let Some(last) = self.last_quiet_move(node).filter(|last| last.number <= 2) {
            let penalty = bonus(self.pruning.tuning.refuted_penalty, node.depth + 1);
            let context = self.frame(node.ply - 1).context;
            self.histories.update_continuations(&context, last.index, -penalty);
        }
    }

    /// No move reached alpha, so the one that led here was good, and the more so the less that was expected.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reward_fail_low(&mut self, node: Node, eval: StaticEval, score: Score) {
        let Some(last) = self.last_quiet_move(node) else { return };
        let tuning = &self.pruning.tuning;
        let surprises = i32::from(node.expects_cut)
            + i32::from(last.number > 6)
            + i32::from(eval.corrected.is_some_and(|it| score < it - 80 * self.margins.cent));
        let reward =
            bonus(tuning.fail_low_bonus + tuning.fail_low_surprise * surprises, node.depth);
        let context = self.frame(node.ply - 1).context;
        self.histories.update_quiet(&context, last.index, reward);
    }

    /// A quiet move that raises the static evaluation is likely to be good elsewhere too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reward_evaluation_gain(&mut self, node: Node, gain: Option<i32>) {
        if let Some(gain) = gain
            && let Some(last) = self.last_quiet_move(node)
        {
            let tuning = &self.pruning.tuning;
            let gain = (gain + tuning.gain_tempo).clamp(-tuning.gain_limit, tuning.gain_limit);
            let reward = gain * tuning.gain_bonus;
            let context = self.frame(node.ply - 1).context;
            self.histories.update_main(&context, last.index, reward);
        }
    }

    /// A reduced move that beat alpha is rewarded if it does so again at full depth, and penalised if not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reward_re_search(&mut self, node: Node, mv: Candidate, has_held: bool) {
        if self.learns_widely() && mv.capture_row.is_none() {
            let tuning = &self.pruning.tuning;
            let per_cent =
                if has_held { tuning.re_search_bonus } else { -tuning.re_search_penalty };
            let context = self.frame(node.ply).context;
            self.histories.update_continuations(&context, mv.index, bonus(per_cent, node.depth));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn learns_widely(&self) -> bool {
        self.is_selective && self.options.history
    }

    /// The opponent's move that led here, if it was quiet and is to be learned from.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn last_quiet_move(&self, node: Node) -> Option<Played> {
        let last = self.played(node.ply, 1);
        (self.learns_widely() && last.is_quiet && usize::from(last.index.player) != node.player % 2)
            .then_some(last)
    }
}
