//! Past the depth limit, follows noisy moves until the position is calm enough to evaluate.

use super::ordering::Picker;
use super::worker::{Node, Scout, Worker};
use crate::search::budget::Halt;
use crate::search::score::{Score, Window};
use crate::{Evaluator, Game, cpu};

/// Ends chains of threats that a game's rules would let run on.
const DEEPEST: i32 = -24;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    pub(super) fn quiesce(&mut self, node: Node, window: Window) -> Result<Score, Halt> {
        cpu::accelerated(
            #[inline(always)]
            || match self.game.in_danger() && node.depth > DEEPEST {
                true => self.escape(node, window),
                false => self.stand_or_strike(node, window),
            },
        )
    }

    /// The player may settle for the evaluation, or try a noisy move for more.
    #[inline(always)]
    fn stand_or_strike(&mut self, node: Node, mut window: Window) -> Result<Score, Halt> {
        let evaluation = self.evaluate(node.player)?;
        let evaluation = self.corrected(node, evaluation);
        if evaluation >= window.beta || node.depth <= DEEPEST {
            return Ok(evaluation);
        }
        let mut best = evaluation;
        window.alpha = window.alpha.max(best);
        self.list_noisy(node);
        self.rank_noisy(node);
        while let Some(mv) = self.frame(node.ply).noisy.take_best() {
            if !self.is_worth_striking(&mv, evaluation, window.alpha) {
                continue;
            }
            best = best.max(self.follow(node, window, &mv)?);
            if best >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(best);
        }
        Ok(best)
    }

    /// A player in danger cannot stand still, so every answer counts.
    fn escape(&mut self, node: Node, mut window: Window) -> Result<Score, Halt> {
        let mut picker = Picker::new(None);
        let mut best = None;
        while let Some(mv) = self.next_move(node, &mut picker) {
            let score = self.follow(node, window, &mv)?;
            best = best.max(Some(score));
            if score >= window.beta {
                break;
            }
            window.alpha = window.alpha.max(score);
            // One quiet escape shows that the danger is not fatal, and others differ little.
            picker.skip_quiet |= self.pruning.futility.is_some() && !self.is_lost(score);
        }
        best.map_or_else(|| Score::without_moves(&self.game, node.player, node.ply), Ok)
    }

    #[inline(always)]
    fn follow(&mut self, node: Node, window: Window, mv: &G::Move) -> Result<Score, Halt> {
        let reward = Score::points(self.game.reward(mv))?;
        self.meter.count()?;
        let step = self.play(node, mv);
        let child = node.child(node.depth.min(0) - 1, false);
        let score = self.descend::<Scout>(child, window.after_reward(reward))?;
        self.undo(step, mv);
        Ok(score.plus_reward(reward))
    }
}
