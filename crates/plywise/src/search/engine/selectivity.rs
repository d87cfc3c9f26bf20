//! The rules by which some moves get less search than others. Each can change the result, so each
//! obeys a switch of [`Pruning`](crate::game::Pruning), and takes its numbers from there.

use super::hunches::log2;
use super::worker::{Node, NodeKind, Scout, Worker};
use crate::eval::TWICE_AS_LIKELY;
use crate::game::Step;
use crate::search::budget::Halt;
use crate::search::history::Idea;
use crate::search::score::{Score, Window};
use crate::search::table::{Bound, Entry};
use crate::{Evaluator, Game};

/// Reductions are summed in fractions of a ply.
const PLY: i32 = 1024;
/// In hundredths of the evaluator's unit.
const VAST_LEAD: i32 = 3000;

/// How a position looks before any move is searched.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Not taken in danger, nor where no rule needs it.
    pub(super) evaluation: Option<Score>,
    /// The same before its correction.
    pub(super) uncorrected: Option<Score>,
    /// The evaluation, or the table's score where that is known to be nearer the truth.
    expectation: Option<Score>,
    /// Whether the player stands better than two plies ago.
    improving: bool,
}

/// What the rules need to know of a move.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// Its place in the order of search, from 1.
    number: i32,
    merit: i32,
    hunch: Option<i32>,
    pub(super) is_noisy: bool,
    is_forcing: bool,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub(super) fn outlook(&mut self, node: Node, entry: Option<Entry>) -> Result<Outlook, Halt> {
        if !self.pruning.is_selective() || self.game.in_danger() {
            self.frame(node.ply).evaluation = None;
            return Ok(Outlook {
                evaluation: None,
                uncorrected: None,
                expectation: None,
                improving: false,
            });
        }
        let uncorrected = match entry.and_then(|entry| entry.evaluation) {
            Some(evaluation) => evaluation,
            None => self.evaluate(node.player)?,
        };
        let evaluation = self.corrected(node, uncorrected);
        self.frame(node.ply).evaluation = Some((node.player, evaluation));
        let improving = match node.ply.checked_sub(2).and_then(|ply| self.frame(ply).evaluation) {
            Some((player, earlier)) if player == node.player => evaluation > earlier,
            _ => true,
        };
        let expectation = entry
            .filter(|entry| !entry.score.is_decisive() && entry.settles(Window::above(evaluation)))
            .map_or(evaluation, |entry| entry.score);
        Ok(Outlook {
            evaluation: Some(evaluation),
            uncorrected: Some(uncorrected),
            expectation: Some(expectation),
            improving,
        })
    }

    #[inline(always)]
    pub(super) fn candidate(
        &mut self,
        node: Node,
        mv: &G::Move,
        number: i32,
        code: u16,
        idea: Idea,
        hunch: Option<i32>,
    ) -> Candidate {
        let is_noisy = self.game.is_noisy(mv);
        let mut candidate = Candidate { number, merit: 0, hunch, is_noisy, is_forcing: false };
        if number > 1 && self.pruning.is_selective() {
            candidate.is_forcing = self.game.is_forcing(mv);
            if !is_noisy {
                let earlier = self.frame(node.ply).earlier;
                candidate.merit = self.memory.merit(node.player, code, earlier, idea);
            }
        }
        candidate
    }

    /// A score for a node that looks too good to need a full search.
    #[inline(always)]
    pub(super) fn prune_node(
        &mut self,
        node: Node,
        beta: Score,
        outlook: Outlook,
    ) -> Result<Option<Score>, Halt> {
        // Once a side is ten units ahead, what counts is the fastest win, which no estimate shows.
        let is_open = !beta.is_decisive() && beta.0.abs() < 1000 * self.margins.cent;
        let Some(expectation) = outlook.expectation.filter(|_| is_open) else {
            return Ok(None);
        };
        if self.is_far_ahead(node, expectation, beta, outlook) {
            // Nothing was searched, so only half of the lead is believed.
            return Ok(Some(beta + (expectation.0 - beta.0) / 2));
        }
        if let Some(score) = self.razor(node, expectation, beta)? {
            return Ok(Some(score));
        }
        self.null_move_cutoff(node, expectation, beta)
    }

    /// Near the leaves and far behind, only a noisy move can catch up, so quiescence decides.
    #[inline(always)]
    fn razor(
        &mut self,
        node: Node,
        expectation: Score,
        beta: Score,
    ) -> Result<Option<Score>, Halt> {
        if self.pruning.futility.is_none()
            || node.depth > 3
            || expectation
                + self.margins.razor
                + self.margins.razor_growth * node.depth * node.depth
                >= beta
        {
            return Ok(None);
        }
        let score = self.quiesce(Node { depth: 0, ..node }, Window::above(beta - 1))?;
        Ok((score < beta).then_some(score))
    }

    /// Near the leaves, a lead that the remaining plies cannot plausibly undo is as good as a cut.
    #[inline(always)]
    fn is_far_ahead(&self, node: Node, expectation: Score, beta: Score, outlook: Outlook) -> bool {
        let plies = node.depth - i32::from(outlook.improving);
        self.pruning.futility.is_some()
            && node.depth <= 8
            && expectation - self.margins.ahead * plies >= beta
    }

    /// If passing still beats beta, a real move almost surely does too.
    /// Unsound where moving can only hurt, so the game decides when passing is allowed.
    #[inline(always)]
    fn null_move_cutoff(
        &mut self,
        node: Node,
        expectation: Score,
        beta: Score,
    ) -> Result<Option<Score>, Halt> {
        let follows_pass = self.frame(node.ply).earlier[0] == Idea::NONE;
        if !self.pruning.null_move
            || node.depth < 3
            || expectation < beta
            || follows_pass
            || !self.game.can_pass()
        {
            return Ok(None);
        }
        let tuning = &self.pruning.tuning;
        let lead = ((expectation.0 - beta.0) / (tuning.null_lead * self.margins.cent)).min(3);
        let reduction = (tuning.null_reduction + tuning.null_growth * node.depth) / PLY;
        let depth = (node.depth - reduction - lead).max(0);
        self.meter.count()?;
        self.announce(node.ply, Idea::NONE);
        let step = Step::pass(&mut self.game);
        let score = self.descend::<Scout>(node.child(depth, false), Window::above(beta - 1))?;
        step.undo_pass(&mut self.game);
        // A win that needs a pass is no proven win.
        Ok((score >= beta).then_some(if score.is_win() { beta } else { score }))
    }

    /// A node that should have a best move, yet has none in the table, is ordered badly and has not
    /// mattered so far. A shallower search finds it one for the next visit.
    #[inline(always)]
    pub(super) fn reduction_without_table_move<K: NodeKind>(
        &self,
        node: Node,
        table_code: Option<u16>,
        excluded: Option<u16>,
    ) -> i32 {
        let unknown = table_code.is_none()
            && excluded.is_none()
            && self.uses_table(node.depth)
            && self.game.key().is_some();
        i32::from(
            self.pruning.reductions && unknown && node.depth >= 4 && (K::PV || node.expects_cut),
        )
    }

    /// If every other move falls well short of the table move, the node hangs on that move alone,
    /// and it gets another ply.
    #[inline(always)]
    pub(super) fn table_move_extension(
        &mut self,
        node: Node,
        entry: Option<Entry>,
    ) -> Result<i32, Halt> {
        let Some(entry) = entry.filter(|entry| {
            self.pruning.extensions
                && node.depth >= self.pruning.tuning.singular_depth
                && (node.ply as i32) < 2 * self.root_depth
                && entry.move_code.is_some()
                && entry.bound != Bound::Upper
                && i32::from(entry.depth) >= node.depth - 3
                && !entry.score.is_decisive()
        }) else {
            return Ok(0);
        };
        let bar = entry.score
            - self.pruning.tuning.singular_margin * node.depth.min(50) / 100 * self.margins.cent;
        let shallower = Node { depth: (node.depth - 1) / 2, ..node };
        let others = self.search::<Scout>(shallower, Window::above(bar), entry.move_code)?;
        Ok(i32::from(others <= bar))
    }

    /// The later a move comes and the worse its record, the less likely it is to be best.
    #[inline(always)]
    pub(super) fn reduction<K: NodeKind>(
        &self,
        node: Node,
        outlook: Outlook,
        candidate: Candidate,
    ) -> i32 {
        if !self.pruning.reductions || candidate.number == 1 {
            return 0;
        }
        let tuning = &self.pruning.tuning;
        let growth = log2(node.depth) * log2(candidate.number) * tuning.reduction_growth / PLY;
        let mut reduction = tuning.reduction + growth;
        reduction += tuning.reduction_at_cut * i32::from(node.expects_cut);
        reduction += tuning.reduction_if_worse * i32::from(!outlook.improving);
        reduction -= tuning.reduction_principal * i32::from(K::PV);
        reduction -= tuning.reduction_forcing * i32::from(candidate.is_forcing);
        reduction -= tuning.reduction_noisy * i32::from(candidate.is_noisy);
        reduction -= candidate.merit * tuning.reduction_history / PLY;
        reduction -= candidate.hunch.unwrap_or(0) * tuning.reduction_hunch / TWICE_AS_LIKELY;
        (reduction / PLY).max(0)
    }

    /// The evaluation after a reduced move shows whether it deserved that: a ply is given back to one
    /// that did well, and another taken from one that did badly.
    #[inline(always)]
    pub(super) fn hindsight(&mut self, node: Node, outlook: Outlook) -> i32 {
        let Some(now) = outlook.evaluation.filter(|_| node.reduction > 0) else { return 0 };
        let gain = match self.frame(node.ply - 1).evaluation {
            Some((player, before)) if player != node.player => {
                (-now.0 - before.0) / self.margins.cent
            }
            _ => return 0,
        };
        let did_badly = node.depth >= 2 && gain < -self.pruning.tuning.hindsight_margin;
        i32::from(node.reduction >= 3 && gain > 0) - i32::from(did_badly)
    }

    /// A move that beats alpha clearly, for all that it was reduced, gets a ply more than it was due.
    #[inline(always)]
    pub(super) fn surprise_extension(&self, node: Node, depth: i32, lead: i64) -> i32 {
        let margin = (self.pruning.tuning.deeper_margin + 2 * depth) * self.margins.cent;
        i32::from(lead > margin.into() && (node.ply as i32) < 2 * self.root_depth)
    }

    /// Near the leaves, if the first several moves have failed, the remaining quiet ones will too.
    #[inline(always)]
    pub(super) fn has_seen_enough(
        &self,
        node: Node,
        window: Window,
        outlook: Outlook,
        number: i32,
    ) -> bool {
        let tuning = &self.pruning.tuning;
        let enough = (tuning.late_moves + tuning.late_growth * node.depth * node.depth) / 100;
        self.may_skip_moves(window, outlook) && number >= enough >> u32::from(!outlook.improving)
    }

    /// Hunches take time, and are of no use where every quiet move is futile.
    #[inline(always)]
    pub(super) fn needs_hunches(&self, node: Node, window: Window, outlook: Outlook) -> bool {
        let margin = self.margins.futile * node.depth.min(100);
        let has_hope = |evaluation| evaluation + margin > window.alpha;
        self.options.hunches
            && outlook
                .evaluation
                .is_some_and(|it| has_hope(it) || !self.may_skip_moves(window, outlook))
    }

    /// Near the leaves, a move is skipped if its hunch and history are both against it, and so are those
    /// that are ranked below it.
    #[inline(always)]
    pub(super) fn is_long_shot(
        &self,
        node: Node,
        window: Window,
        outlook: Outlook,
        candidate: Candidate,
    ) -> bool {
        let tuning = &self.pruning.tuning;
        let bar = tuning.long_shot
            - tuning.long_shot_growth * (node.depth + i32::from(outlook.improving));
        candidate.hunch.is_some_and(|hunch| candidate.merit + hunch * tuning.hunch_order < bar)
            && self.may_skip_moves(window, outlook)
    }

    /// Near the leaves, a move that gives material away, or a quiet one from far behind or with a bad
    /// history, will not reach alpha.
    #[inline(always)]
    pub(super) fn is_futile(
        &self,
        node: Node,
        window: Window,
        outlook: Outlook,
        mv: &G::Move,
        candidate: Candidate,
        reduction: i32,
    ) -> bool {
        let depth = (node.depth - 1 - reduction).max(0);
        let Some(evaluation) =
            outlook.evaluation.filter(|_| self.may_skip_moves(window, outlook) && depth <= 7)
        else {
            return false;
        };
        let tuning = &self.pruning.tuning;
        let affordable = if candidate.is_noisy || candidate.is_forcing {
            tuning.noisy_loss * node.depth
        } else if evaluation + self.margins.futile * (depth + 1) <= window.alpha
            || candidate.hunch.is_none() && candidate.merit < -tuning.history_margin * node.depth
        {
            return true;
        } else {
            tuning.quiet_loss * depth * depth
        };
        !self.game.exchange_gains(mv, -affordable)
    }

    /// In the hunt for a faster win, or with so vast a lead that only a win adds to it, any move may be the one.
    #[inline(always)]
    fn may_skip_moves(&self, window: Window, outlook: Outlook) -> bool {
        self.pruning.futility.is_some()
            && outlook.evaluation.is_some()
            && !window.alpha.is_win()
            && window.alpha.0 < VAST_LEAD * self.margins.cent
    }

    /// In quiescence a move must not lose material, and must win enough to come near alpha.
    #[inline(always)]
    pub(super) fn is_worth_striking(&self, mv: &G::Move, evaluation: Score, alpha: Score) -> bool {
        let shortfall = alpha.0 - evaluation.0 - self.margins.strike;
        let threshold = match self.pruning.futility {
            Some(_) if shortfall > 0 && !self.game.is_forcing(mv) => shortfall / self.margins.cent,
            _ => 0,
        };
        self.game.exchange_gains(mv, threshold)
    }
}
