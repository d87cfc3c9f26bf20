//! Hands out a node's moves, the likeliest to cause a cutoff first. Each stage lists its moves only
//! when it is reached, since an earlier one usually ends the node.

use super::hunches;
use super::worker::{Frame, Node, Worker};
use crate::game::Tuning;
use crate::search::history::{self, Idea};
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
    pub(super) wants_hunches: bool,
    /// Its hunch about the last move handed out.
    pub(super) hunch: Option<i32>,
}

impl<M: PartialEq> Picker<M> {
    #[inline(always)]
    pub(super) fn new(table_code: Option<u16>) -> Self {
        let early = [None, None, None];
        Picker {
            stage: Stage::TableMove,
            table_code,
            early,
            listed_both: false,
            skip_quiet: false,
            wants_hunches: false,
            hunch: None,
        }
    }

    #[inline(always)]
    fn is_new(&self, mv: &M) -> bool {
        self.early.iter().all(|early| early.as_ref() != Some(mv))
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[inline(always)]
    pub(super) fn next_move(
        &mut self,
        node: Node,
        picker: &mut Picker<G::Move>,
    ) -> Option<G::Move> {
        picker.hunch = None;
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
                    Some(mv) if self.game.exchange_gains(&mv, 0) => return Some(mv),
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
                    self.rank_quiet(node, picker.wants_hunches);
                    picker.stage = Stage::Quiet;
                }
                Stage::Quiet => {
                    let Frame { quiet, hunches, .. } = self.frame(node.ply);
                    match quiet.take_best_place() {
                        Some(place) if picker.is_new(&quiet.moves()[place]) => {
                            picker.hunch = hunches.get(place).copied();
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
    #[inline(always)]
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

    #[inline(always)]
    pub(super) fn list_noisy(&mut self, node: Node) {
        let moves = self.frames[node.ply as usize].noisy.refill();
        cpu::accelerated(
            #[inline(always)]
            || self.game.noisy_moves(moves),
        );
    }

    #[inline(always)]
    fn list_quiet(&mut self, node: Node) {
        let moves = self.frames[node.ply as usize].quiet.refill();
        // Leaving out moves that lose at once looks two plies ahead, which minimax would not.
        if self.exact && node.depth < 2 {
            self.game.moves(moves);
            moves.retain(|mv| !self.game.is_noisy(mv));
        } else {
            cpu::accelerated(
                #[inline(always)]
                || self.game.quiet_moves(moves),
            );
        }
    }

    #[inline(always)]
    pub(super) fn rank_noisy(&mut self, node: Node) {
        let noisy = &mut self.frames[node.ply as usize].noisy;
        noisy.rank(
            #[inline(always)]
            |mv| Rank::new(self.game.priority(mv), 0),
        );
    }

    #[inline(always)]
    fn rank_quiet(&mut self, node: Node, wants_hunches: bool) {
        const KILLER_BONUS: i32 = 1 << 17;
        let (game, memory) = (&self.game, &*self.memory);
        let frame = &mut self.frames[node.ply as usize];
        let (killers, earlier) = (frame.killers, frame.earlier);
        let tuning = &self.pruning.tuning;
        frame.hunches.clear();
        if wants_hunches {
            cpu::accelerated(
                #[inline(always)]
                || {
                    self.evaluator.hunches(game, frame.quiet.moves(), &mut frame.hunches);
                    hunches::centre(&mut frame.hunches);
                },
            );
        }
        let mut hunches = frame.hunches.iter();
        frame.quiet.rank(
            #[inline(always)]
            |mv| {
                let code = game.move_code(mv);
                let idea = memory.continuations.idea(game, node.player, mv);
                let killer = if killers.contains(&Some(code)) { KILLER_BONUS } else { 0 };
                let hunch = hunches.next().map_or(0, |hunch| hunch * tuning.hunch_order);
                Rank::new(
                    game.priority(mv),
                    killer + hunch + memory.merit(node.player, code, earlier, idea),
                )
            },
        );
    }

    /// Credits the quiet move that caused a cutoff, and debits those tried before it.
    #[inline(always)]
    pub(super) fn learn_from_cutoff(&mut self, node: Node, code: u16, idea: Idea) {
        let frame = &mut self.frames[node.ply as usize];
        if frame.killers[0] != Some(code) {
            frame.killers = [Some(code), frame.killers[0]];
        }
        if !self.options.history {
            return;
        }
        let Tuning { history_bonus, history_penalty, .. } = self.pruning.tuning;
        let [bonus, penalty] =
            [history_bonus, history_penalty].map(|it| it * history::bonus(node.depth) / 100);
        self.memory.learn(node.player, code, frame.earlier, idea, bonus);
        for &(code, idea) in &frame.failed {
            self.memory.learn(node.player, code, frame.earlier, idea, -penalty);
        }
    }
}
