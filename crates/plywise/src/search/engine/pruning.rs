//! Forward pruning: the rules that leave a node or a move unsearched. Each can change the result, so
//! each obeys a switch of [`Pruning`](crate::game::Pruning), and takes its numbers from there.

use super::evaluation::StaticEval;
use super::margins::Margins;
use super::reductions::PLY;
use super::worker::{Candidate, Node, NodeKind, Scout, Worker};
use crate::game::Step;
use crate::search::budget::Halt;
use crate::search::score::{Score, Window};
use crate::search::table::Entry;
use crate::{Evaluator, Game};

/// In hundredths of the evaluator's unit.
const VAST_LEAD: i32 = 3000;
/// The plies by which ProbCut searches less deeply.
const PROBCUT_REDUCTION: i32 = 3;
/// Moves are pruned only where they would be searched no deeper than this.
const DEEPEST_PRUNED: i32 = 7;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// A score for a node that looks too good or too bad to need a full search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn prune_node(
        &mut self,
        node: Node,
        beta: Score,
        eval: StaticEval,
        entry: Option<Entry>,
    ) -> Result<Option<Score>, Halt> {
        // Once a side is ten units ahead, what counts is the fastest win, which no estimate shows.
        let is_open = !beta.is_decisive() && beta.0.abs() < 1000 * self.margins.cent;
        let Some(estimate) = eval.refined.filter(|_| is_open) else {
            return Ok(None);
        };
        if self.reverse_futility(node, estimate, beta, eval.improving) {
            // Nothing was searched, so only half of the lead is believed.
            return Ok(Some(beta + (estimate.0 - beta.0) / 2));
        }
        if let Some(score) = self.razoring(node, estimate, beta)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move_pruning(node, estimate, beta)? {
            return Ok(Some(score));
        }
        self.probcut(node, beta, eval, entry)
    }

    /// Reverse futility pruning: near the leaves, a lead that the remaining plies cannot plausibly undo
    /// is as good as a cutoff.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reverse_futility(&self, node: Node, estimate: Score, beta: Score, improving: bool) -> bool {
        let Margins { ahead, ahead_improving, .. } = self.margins;
        self.pruning.futility.is_some()
            && node.depth <= 8
            && !self.frames[node.ply as usize].was_pv
            && estimate - (ahead * node.depth - ahead_improving * i32::from(improving)).max(0)
                >= beta
    }

    /// Razoring: near the leaves and far behind, only a noisy move can catch up, so quiescence decides.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn razoring(
        &mut self,
        node: Node,
        estimate: Score,
        beta: Score,
    ) -> Result<Option<Score>, Halt> {
        let Margins { razor, razor_growth, .. } = self.margins;
        if self.pruning.futility.is_none()
            || node.depth > 3
            || estimate + razor + razor_growth * node.depth * node.depth >= beta
        {
            return Ok(None);
        }
        let score = self.quiesce(Node { depth: 0, ..node }, Window::above(beta - 1))?;
        Ok((score < beta).then_some(score))
    }

    /// Null-move pruning: if passing still beats beta, a real move almost surely does too.
    /// It is unsound in zugzwang, so the game decides when passing is allowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn null_move_pruning(
        &mut self,
        node: Node,
        estimate: Score,
        beta: Score,
    ) -> Result<Option<Score>, Halt> {
        let (tuning, cent) = (&self.pruning.tuning, self.margins.cent);
        if !self.pruning.null_move
            || node.depth < 2
            || estimate < beta + tuning.null_margin * cent
            || self.played(node.ply, 1).is_pass()
            || !self.game.can_pass()
        {
            return Ok(None);
        }
        let lead = ((estimate.0 - beta.0) / (tuning.null_lead * cent)).min(3);
        let reduction = (tuning.null_reduction + tuning.null_growth * node.depth) / PLY;
        let depth = (node.depth - reduction - lead).max(0);
        self.meter.count()?;
        self.note_pass(node);
        let step = Step::pass(&mut self.game);
        let score = self.descend::<Scout>(node.child(depth, false), Window::above(beta - 1))?;
        step.undo_pass(&mut self.game);
        // A win that needs a pass is no proven win.
        Ok((score >= beta).then_some(if score.is_win() { beta } else { score }))
    }

    /// ProbCut: a noisy move that beats beta by a margin in a shallow search would beat it in a deep one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn probcut(
        &mut self,
        node: Node,
        beta: Score,
        eval: StaticEval,
        entry: Option<Entry>,
    ) -> Result<Option<Score>, Halt> {
        let (margin, depth) = (self.margins.probcut, node.depth - PROBCUT_REDUCTION);
        let bar = beta + margin;
        let is_known_short = |entry: Entry| entry.score < bar && !entry.score.is_decisive();
        let Some(evaluation) = eval.corrected.filter(|_| {
            self.pruning.futility.is_some() && depth >= 0 && !entry.is_some_and(is_known_short)
        }) else {
            return Ok(None);
        };
        let (window, needed) = (Window::above(bar - 1), self.exchange_for(bar.0 - evaluation.0));
        self.list_noisy(node);
        self.rank_noisy(node);
        while let Some(mv) = self.frame(node.ply).noisy.take_best() {
            if !self.game.exchange_gains(&mv, needed) {
                continue;
            }
            // Quiescence rules most moves out cheaply.
            let mut score = self.scout_noisy(node, window, &mv, 0)?;
            if score >= bar && depth > 1 {
                score = self.scout_noisy(node, window, &mv, depth - 1)?;
            }
            if score >= bar && !self.is_forced(score) {
                if let Some(address) = self.address(node) {
                    let (depth, move_code) = (depth as u8, Some(self.game.move_code(&mv)));
                    let entry = Entry { score, depth, move_code, ..self.unscored(node, eval.raw) };
                    self.store(address, node, entry);
                }
                return Ok(Some(score - margin));
            }
        }
        Ok(None)
    }

    /// Late move pruning: near the leaves, if the first several moves have failed, the remaining quiet
    /// ones will too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn late_move_pruning(&self, node: Node, improving: bool, mv: Candidate) -> bool {
        let tuning = &self.pruning.tuning;
        let enough = (tuning.late_moves + tuning.late_growth * node.depth * node.depth) / 100;
        mv.number >= enough >> u32::from(!improving)
    }

    /// Policy pruning: near the leaves, a move is skipped if the policy and its history are both
    /// against it, and so are those that are ranked below it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn policy_pruning<K: NodeKind>(
        &self,
        node: Node,
        improving: bool,
        mv: Candidate,
    ) -> bool {
        let tuning = &self.pruning.tuning;
        let plies = node.depth + i32::from(improving) + i32::from(K::PV);
        let bar = tuning.long_shot - tuning.long_shot_growth * plies;
        let history = mv.history * tuning.long_shot_history / 64;
        mv.policy.is_some_and(|logit| history + logit * tuning.hunch_order < bar)
    }

    /// Whether to skip a move that looks hopeless, and would be searched near the leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn prune_move(
        &self,
        node: Node,
        window: Window,
        eval: StaticEval,
        mv: &G::Move,
        candidate: Candidate,
        reduction: i32,
    ) -> bool {
        let (tuning, depth) = (&self.pruning.tuning, (node.depth - 1 - reduction).max(0));
        if depth > DEEPEST_PRUNED {
            return false;
        } else if candidate.capture_row.is_some() || candidate.is_forcing {
            return self.see_pruning(mv, tuning.noisy_loss * node.depth);
        }
        eval.corrected.is_some_and(|evaluation| {
            self.futility_pruning(evaluation, window, depth)
                || self.history_pruning(node, candidate)
        }) || self.see_pruning(mv, tuning.quiet_loss * depth * depth)
    }

    /// Futility pruning: from far behind, a quiet move with `depth` plies below it will not reach alpha.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn futility_pruning(&self, evaluation: Score, window: Window, depth: i32) -> bool {
        evaluation + self.margins.futile + self.margins.futile_growth * depth <= window.alpha
    }

    /// History pruning: a quiet move with a bad record is skipped, where there is no policy to speak for it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn history_pruning(&self, node: Node, mv: Candidate) -> bool {
        mv.policy.is_none() && mv.history < -self.pruning.tuning.history_margin * node.depth
    }

    /// SEE pruning: a move that gives too much away in the exchange on its square is skipped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn see_pruning(&self, mv: &G::Move, affordable: i32) -> bool {
        !self.game.exchange_gains(mv, -affordable)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_even_exchange(&self, mv: &G::Move) -> bool {
        !self.see_pruning(mv, self.margins.exchange_slack)
    }

    /// What an exchange must gain to make up a `deficit` in the score.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exchange_for(&self, deficit: i32) -> i32 {
        (deficit / self.margins.cent).saturating_mul(self.pruning.tuning.exchange_share) / 100
    }

    /// In the hunt for a faster win, or with so vast a lead that only a win adds to it, any move may be the one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn may_prune_moves(&self, window: Window) -> bool {
        self.pruning.futility.is_some()
            && !window.alpha.is_win()
            && window.alpha.0 < VAST_LEAD * self.margins.cent
    }

    /// The policy takes time, and is of no use where every quiet move is futile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn needs_policy(&self, node: Node, window: Window, eval: StaticEval) -> bool {
        let depth = (node.depth - 1).min(DEEPEST_PRUNED);
        let is_futile = |evaluation| self.futility_pruning(evaluation, window, depth);
        self.options.hunches
            && self.is_selective
            && !(self.may_prune_moves(window) && eval.corrected.is_some_and(is_futile))
    }

    /// Delta, SEE and move-count pruning in quiescence: a move must not lose material and must win enough
    /// to come near alpha, and after the first few only forcing moves are tried.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn quiescence_pruning(
        &self,
        mv: &G::Move,
        searched: i32,
        evaluation: Score,
        alpha: Score,
    ) -> bool {
        let deficit = alpha.0 - evaluation.0 - self.margins.strike;
        let is_late = searched >= self.pruning.tuning.quiescence_moves;
        if self.pruning.futility.is_none() || deficit <= 0 && !is_late || self.game.is_forcing(mv) {
            return !self.is_even_exchange(mv);
        }
        is_late || !self.game.exchange_gains(mv, self.exchange_for(deficit))
    }
}
