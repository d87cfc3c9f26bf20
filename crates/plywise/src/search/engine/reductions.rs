//! Reductions and extensions: the rules that search a move less deeply or more deeply than it is due.

use super::evaluation::StaticEval;
use super::policy::log2;
use super::worker::{Candidate, Node, NodeKind, Scout, Worker};
use crate::eval::logit::TWICE_AS_LIKELY;
use crate::search::budget::Halt;
use crate::search::score::{Score, Window};
use crate::search::table::{Bound, Entry};
use crate::{Evaluator, Game};

/// Reductions are summed in fractions of a ply.
pub(super) const PLY: i32 = 1024;

/// What a search of all the moves but the table move has shown.
pub(super) enum Singular {
    /// The plies to add to the table move's search, or to take off it.
    Extension(i32),
    /// Multi-cut: another move beats beta too, so one of the two surely holds.
    Cutoff(Score),
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// The part of a late move reduction that all the moves of a node share.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn node_reduction<K: NodeKind>(
        &self,
        node: Node,
        eval: StaticEval,
        has_table_move: bool,
    ) -> i32 {
        let tuning = &self.pruning.tuning;
        tuning.reduction
            + tuning.reduction_at_cut * i32::from(node.expects_cut)
            + tuning.reduction_no_table_move * i32::from(node.expects_cut && !has_table_move)
            + tuning.reduction_if_worse * i32::from(!eval.improving)
            - tuning.reduction_principal * i32::from(K::PV)
            - tuning.reduction_was_pv * i32::from(self.frames[node.ply as usize].was_pv)
    }

    /// Late move reductions (LMR): the later a move comes and the worse its record, the less likely it
    /// is to be best. Children that keep failing high show that the remaining moves are poor too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn late_move_reduction(&mut self, node: Node, shared: i32, mv: Candidate) -> i32 {
        if !self.pruning.reductions || mv.number == 1 {
            return 0;
        }
        let cutoffs = self.frame(node.ply + 1).cutoffs;
        let tuning = &self.pruning.tuning;
        let mut reduction =
            shared + log2(node.depth) * log2(mv.number) * tuning.reduction_growth / PLY;
        reduction += tuning.reduction_cutoffs * i32::from(cutoffs > 2);
        reduction -= tuning.reduction_forcing * i32::from(mv.is_forcing);
        reduction -= tuning.reduction_noisy * i32::from(mv.capture_row.is_some());
        reduction -= mv.history * tuning.reduction_history / PLY;
        reduction -= mv.policy.unwrap_or(0) * tuning.reduction_hunch / TWICE_AS_LIKELY;
        (reduction / PLY).max(0)
    }

    /// Internal iterative reduction (IIR): a node that should have a best move, yet has none in the
    /// table, is ordered badly and has not mattered so far. A shallower search finds it one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn internal_iterative_reduction<K: NodeKind>(&self, node: Node) -> i32 {
        let is_due = node.depth >= self.pruning.tuning.iir_depth && (K::PV || node.expects_cut);
        i32::from(self.pruning.reductions && is_due)
    }

    /// Once a move has raised alpha, the others are less likely to, and get a ply less.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn reduction_after_alpha_raise(&self, node: Node, score: Score) -> i32 {
        let is_due = node.depth >= self.pruning.tuning.alpha_raise_depth;
        i32::from(self.pruning.reductions && is_due && !self.is_forced(score))
    }

    /// Hindsight: the evaluation after a reduced move shows whether it deserved that. A ply is given back
    /// to one that did well, and another taken from one that did badly.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn hindsight_extension(&self, node: Node, eval: StaticEval) -> i32 {
        let Some(gain) = eval.last_move_gain.filter(|_| node.reduction > 0) else { return 0 };
        let did_badly = node.depth >= 2 && gain < -self.pruning.tuning.hindsight_margin;
        i32::from(node.reduction >= 3 && gain > 0) - i32::from(did_badly)
    }

    /// A reduced move that beats alpha clearly is searched again a ply deeper than it was due, and one
    /// that barely does so a ply less deeply.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn re_search_extension(&self, node: Node, depth: i32, lead: i64) -> i32 {
        let (tuning, cent) = (&self.pruning.tuning, self.margins.cent);
        let is_clear = lead > ((tuning.deeper_margin + 2 * depth) * cent).into();
        let is_slight = lead < (tuning.shallower_margin * cent).into();
        i32::from(is_clear && self.may_extend(node)) - i32::from(is_slight)
    }

    /// Singular extension: if every other move falls well short of the table move, the node hangs on
    /// that move alone, and it gets up to three more plies. If others will do as well, it gets fewer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn singular_search<K: NodeKind>(
        &mut self,
        node: Node,
        window: Window,
        entry: Option<Entry>,
    ) -> Result<Singular, Halt> {
        let (tuning, cent) = (&self.pruning.tuning, self.margins.cent);
        let Some(entry) = entry.filter(|entry| {
            self.pruning.extensions
                && node.depth >= tuning.singular_depth
                && self.may_extend(node)
                && entry.move_code.is_some()
                && entry.bound != Bound::Upper
                && i32::from(entry.depth) >= node.depth - 3
                && !entry.score.is_decisive()
        }) else {
            return Ok(Singular::Extension(0));
        };
        let bar = entry.score - tuning.singular_margin * node.depth.min(50) / 100 * cent;
        let double_bar = bar - tuning.double_margin * cent;
        let triple_bar = double_bar - tuning.triple_margin * cent;
        let shallower = Node { depth: (node.depth - 1) / 2, reduction: 0, ..node };
        let others = self.search::<Scout>(shallower, Window::above(bar), entry.move_code)?;
        Ok(if others <= bar {
            let more = i32::from(others < double_bar) + i32::from(others < triple_bar);
            Singular::Extension(if K::PV { 1 } else { 1 + more })
        } else if !self.pruning.reductions {
            Singular::Extension(0)
        } else if !K::PV && others >= window.beta && !self.is_forced(others) {
            Singular::Cutoff(others)
        } else if entry.score >= window.beta {
            Singular::Extension(-2)
        } else {
            Singular::Extension(-i32::from(node.expects_cut))
        })
    }

    /// Check extension: an answer to a threat is nearly forced, so it may cost no depth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn danger_extension(&self, node: Node) -> i32 {
        let in_danger = self.frames[node.ply as usize].in_danger;
        let is_due = self.pruning.extensions && in_danger && self.may_extend(node);
        self.pruning.tuning.danger_extension * i32::from(is_due)
    }

    /// Keeps extensions from feeding on each other without end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn may_extend(&self, node: Node) -> bool {
        (node.ply as i32) < 2 * self.root_depth
    }
}
