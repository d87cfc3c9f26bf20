//! The move picker. It hands out a node's moves, the likeliest to cause a cutoff first. Each stage lists its moves only
//! when it is reached, since an earlier one usually ends the node.

use super::policy;
use super::worker::{Frame, Node, Worker};
use crate::eval::logit;
use crate::search::ranking::Rank;
use crate::{Evaluator, Game, cpu};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    RankNoisy,
    WinningNoisy,
    Killer(usize),
    RankQuiet,
    Quiet,
    LosingNoisy(usize),
}

pub(super) struct Picker<M> {
    stage: Stage,
    table_code: Option<u16>,
    /// The table move and the killers, once handed out.
    early: [Option<M>; 3],
    listed_both: bool,
    /// Set when the remaining quiet moves are not worth a search.
    pub(super) skip_quiet: bool,
    /// Whether the order of the quiet moves is worth the evaluator's time.
    pub(super) wants_policy: bool,
    /// Its policy logit for the last move handed out.
    pub(super) policy: Option<i32>,
}

impl<M: PartialEq> Picker<M> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(table_code: Option<u16>) -> Self {
        let early = [None, None, None];
        Picker {
            stage: Stage::TableMove,
            table_code,
            early,
            listed_both: false,
            skip_quiet: false,
            wants_policy: false,
            policy: None,
        }
    }

    /// Whether the last move handed out was a noisy one that loses no material.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_at_winning_noisy(&self) -> bool {
        self.stage == Stage::WinningNoisy
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_new(&self, mv: &M) -> bool {
        self.early.iter().all(|early| early.as_ref() != Some(mv))
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_move(
        &mut self,
        node: Node,
        picker: &mut Picker<G::Move>,
    ) -> Option<G::Move> {
        picker.policy = None;
        loop {
            match picker.stage {
                Stage::TableMove => {
                    picker.stage = Stage::RankNoisy;
                    if let Some(mv) = self.table_move(node, picker) {
                        picker.early[0] = Some(mv.clone());
                        return Some(mv);
                    }
                }
                Stage::RankNoisy => {
                    if !picker.listed_both {
                        self.list_noisy(node);
                    }
                    self.rank_noisy(node);
                    self.frame(node.ply).losing.clear();
                    picker.stage = Stage::WinningNoisy;
                }
                Stage::WinningNoisy => match self.frame(node.ply).noisy.take_best() {
                    Some(mv) if !picker.is_new(&mv) => {}
                    Some(mv) if self.is_even_exchange(&mv) => return Some(mv),
                    Some(mv) => self.frame(node.ply).losing.push(mv),
                    None => picker.stage = Stage::Killer(0),
                },
                Stage::Killer(_) | Stage::RankQuiet | Stage::Quiet if picker.skip_quiet => {
                    picker.stage = Stage::LosingNoisy(0);
                }
                Stage::Killer(index) => {
                    picker.stage = if index == 0 { Stage::Killer(1) } else { Stage::RankQuiet };
                    if let Some(code) = self.frame(node.ply).killers[index]
                        && let Some(mv) = self.game.move_from_code(code)
                        && !self.game.is_noisy(&mv)
                        && picker.is_new(&mv)
                    {
                        picker.early[1 + index] = Some(mv.clone());
                        return Some(mv);
                    }
                }
                Stage::RankQuiet => {
                    if !picker.listed_both {
                        self.list_quiet(node);
                    }
                    self.rank_quiet(node, picker.wants_policy);
                    picker.stage = Stage::Quiet;
                }
                Stage::Quiet => {
                    let Frame { quiet, policy, .. } = self.frame(node.ply);
                    match quiet.take_best_place() {
                        Some(place) if picker.is_new(&quiet.moves()[place]) => {
                            picker.policy = policy.get(place).copied();
                            return Some(quiet.moves()[place].clone());
                        }
                        Some(_) => {}
                        None => picker.stage = Stage::LosingNoisy(0),
                    }
                }
                Stage::LosingNoisy(index) => {
                    picker.stage = Stage::LosingNoisy(index + 1);
                    return self.frame(node.ply).losing.get(index).cloned();
                }
            }
        }
    }

    /// The table's code may be another position's, so only the game turns it into a move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn table_move(&mut self, node: Node, picker: &mut Picker<G::Move>) -> Option<G::Move> {
        let code = picker.table_code?;
        if let Some(mv) = self.game.move_from_code(code) {
            return Some(mv);
        }
        self.list_noisy(node);
        self.list_quiet(node);
        picker.listed_both = true;
        let frame = &self.frames[node.ply as usize];
        let mut moves = frame.noisy.moves().iter().chain(frame.quiet.moves());
        moves.find(|mv| self.game.move_code(mv) == code).cloned()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn list_noisy(&mut self, node: Node) {
        let moves = self.frames[node.ply as usize].noisy.refill();
        cpu::accelerated(
            #[cfg_attr(not(debug_assertions), inline(always))]
            || self.game.noisy_moves(moves),
        );
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_quiet(&mut self, node: Node) {
        let moves = self.frames[node.ply as usize].quiet.refill();
        // Leaving out moves that lose at once looks two plies ahead, which minimax would not.
        if self.exact && node.depth < 2 {
            self.game.moves(moves);
            moves.retain(|mv| !self.game.is_noisy(mv));
        } else {
            cpu::accelerated(
                #[cfg_attr(not(debug_assertions), inline(always))]
                || self.game.quiet_moves(moves),
            );
        }
    }

    /// By priority and capture history. A full-width search lets history only break ties.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn rank_noisy(&mut self, node: Node) {
        let weight = if self.is_selective { self.pruning.tuning.priority_weight } else { 1 << 15 };
        self.frames[node.ply as usize].noisy.rank(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |mv| {
                let priority = self.game.priority(mv);
                let row = self.histories.capture_row(priority);
                let index = self.histories.index(&self.game, node.player, mv);
                Rank::of(weight * i32::from(priority) + self.histories.get(row, index))
            },
        );
    }

    /// The policy scores a move from the position, and history adds what this search has learned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rank_quiet(&mut self, node: Node, wants_policy: bool) {
        const KILLER_BONUS: i32 = 1 << 17;
        let (game, histories, tuning) = (&self.game, &*self.histories, &self.pruning.tuning);
        let frame = &mut self.frames[node.ply as usize];
        let (killers, context) = (frame.killers, frame.context);
        frame.policy.clear();
        if wants_policy {
            cpu::accelerated(
                #[cfg_attr(not(debug_assertions), inline(always))]
                || {
                    self.priors.clear();
                    self.evaluator.priors(game, frame.quiet.moves(), &mut self.priors);
                    if self.priors.len() == frame.quiet.moves().len() {
                        frame.policy.extend(self.priors.iter().map(|&it| logit::of_prior(it)));
                    }
                    policy::centre(&mut frame.policy);
                },
            );
        }
        let mut logits = frame.policy.iter();
        frame.quiet.rank(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |mv| {
                let index = histories.index(game, node.player, mv);
                let killer = if killers.contains(&Some(index.code)) { KILLER_BONUS } else { 0 };
                let policy = logits.next().map_or(0, |logit| logit * tuning.hunch_order);
                let learned = killer + policy + histories.score(&context, index, tuning);
                Rank::new(game.priority(mv), learned)
            },
        );
    }
}
