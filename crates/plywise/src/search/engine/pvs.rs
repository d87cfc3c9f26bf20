//! Principal-variation search: alpha-beta that scouts every move after the first with a null window.

use super::ordering::Picker;
use super::selectivity::Outlook;
use super::worker::{Node, NodeKind, Principal, Scout, Worker};
use crate::search::budget::Halt;
use crate::search::score::{Score, Window};
use crate::search::table::{Address, Bound, Entry};
use crate::{Evaluator, Game, cpu};

/// How deeply to search a move.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub(super) depth: i32,
    /// The plies to take off the first scout.
    pub(super) reduction: i32,
    pub(super) is_first: bool,
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// Scores the position for the player to move, as if the `excluded` move were not legal.
    pub(super) fn search<K: NodeKind>(
        &mut self,
        node: Node,
        window: Window,
        excluded: Option<u16>,
    ) -> Result<Score, Halt> {
        // Too few nodes are on the principal variation to be worth compiling twice.
        if K::PV {
            return self.search_node::<K>(node, window, excluded);
        }
        cpu::accelerated(
            #[inline(always)]
            || self.search_node::<K>(node, window, excluded),
        )
    }

    #[inline(always)]
    fn search_node<K: NodeKind>(
        &mut self,
        mut node: Node,
        window: Window,
        excluded: Option<u16>,
    ) -> Result<Score, Halt> {
        // No result here can beat a win that is nearer to the root.
        if window.alpha >= Score::win(node.ply + 1) {
            return Ok(Score::win(node.ply + 1));
        } else if window.beta <= Score::loss(node.ply) {
            return Ok(Score::loss(node.ply));
        }

        let address = self
            .game
            .key()
            .filter(|_| excluded.is_none() && self.uses_table(node.depth))
            .map(Address::of);
        let entry = address.and_then(|address| self.table.probe(address, node.ply));
        if let Some(entry) = entry
            && !K::PV
            && self.is_deep_enough(&entry, node)
            && entry.settles(window)
            && self.has_room_for(&entry, node)
        {
            self.guesses += u64::from(!entry.proven);
            return Ok(entry.score);
        }

        let (guesses, verdicts) = (self.guesses, self.verdicts);
        let table_code = entry.and_then(|entry| entry.move_code);
        let outlook = self.outlook(node, entry)?;
        self.frame(node.ply + 2).killers = [None; 2];
        if excluded.is_none() {
            node.depth += self.hindsight(node, outlook);
        }
        if !K::PV
            && excluded.is_none()
            && let Some(score) = self.prune_node(node, window.beta, outlook)?
        {
            return Ok(score);
        }
        node.depth -= self.reduction_without_table_move::<K>(node, table_code, excluded);
        let extension = self.table_move_extension(node, entry)?;

        let moves = Moves { table_code, extension, excluded };
        let (score, best) = self.search_moves::<K>(node, window, outlook, moves)?;
        // What a capture wins is no error of the evaluator's.
        if let Some(evaluation) = outlook.evaluation
            && excluded.is_none()
            && !best.is_some_and(|it| it.is_noisy)
        {
            self.learn_correction(node, evaluation, score, window);
        }
        if let Some(address) = address {
            // A bound that every position meets keeps only the move.
            let (score, bound) = match self.rests_on_history(verdicts, node, score) {
                true => (Score::loss(node.ply), Bound::Lower),
                false => (score, Bound::of(score, window)),
            };
            let entry = Entry {
                score,
                bound,
                depth: node.depth.min(u8::MAX.into()) as u8,
                move_code: best.map(|it| it.code).or(table_code),
                evaluation: outlook.uncorrected,
                proven: self.guesses == guesses && !self.pruning.is_selective(),
            };
            self.table.store(address, node.ply, entry);
        }
        Ok(score)
    }

    #[inline(always)]
    fn is_deep_enough(&self, entry: &Entry, node: Node) -> bool {
        let depth = i32::from(entry.depth);
        if self.exact { depth == node.depth } else { depth >= node.depth || entry.proven }
    }

    /// Returns the best score, and its move if that raised alpha.
    #[inline(always)]
    fn search_moves<K: NodeKind>(
        &mut self,
        node: Node,
        mut window: Window,
        outlook: Outlook,
        moves: Moves,
    ) -> Result<(Score, Option<BestMove>), Halt> {
        let mut picker = Picker::new(moves.table_code);
        picker.wants_hunches = self.needs_hunches(node, window, outlook);
        let (mut best, mut best_move, mut number) = (-Score::INFINITE, None, 0);
        self.frame(node.ply).failed.clear();

        while let Some(mv) = self.next_move(node, &mut picker) {
            let code = self.game.move_code(&mv);
            if moves.excluded == Some(code) {
                continue;
            }
            number += 1;
            let idea = self.memory.continuations.idea(&self.game, node.player, &mv);
            let candidate = self.candidate(node, &mv, number, code, idea, picker.hunch);
            let reduction = self.reduction::<K>(node, outlook, candidate);
            // Until some move escapes a loss, none may be skipped.
            if !self.is_lost(best) {
                if self.is_long_shot(node, window, outlook, candidate) {
                    picker.skip_quiet = true;
                    continue;
                }
                picker.skip_quiet |= self.has_seen_enough(node, window, outlook, number);
                if self.is_futile(node, window, outlook, &mv, candidate, reduction) {
                    continue;
                }
            }

            let extension = if moves.table_code == Some(code) { moves.extension } else { 0 };
            let plan = Plan { depth: node.depth - 1 + extension, reduction, is_first: number == 1 };
            self.announce(node.ply, idea);
            let score = self.search_move::<K>(node, window, &mv, plan)?;

            best = best.max(score);
            if score > window.alpha {
                (window.alpha, best_move) =
                    (score, Some(BestMove { code, is_noisy: candidate.is_noisy }));
                if K::PV {
                    self.extend_line(node.ply, &mv);
                }
                if score >= window.beta {
                    if !candidate.is_noisy {
                        self.learn_from_cutoff(node, code, idea);
                    }
                    break;
                }
            }
            if !candidate.is_noisy {
                self.frame(node.ply).failed.push((code, idea));
            }
        }

        match number {
            0 if moves.excluded.is_some() => Ok((window.alpha, None)),
            0 => Ok((Score::without_moves(&self.game, node.player, node.ply)?, None)),
            _ => Ok((best, best_move)),
        }
    }

    /// Scouts a move, and searches it again, deeper and then wider, for as long as it beats alpha.
    #[inline(always)]
    pub(super) fn search_move<K: NodeKind>(
        &mut self,
        node: Node,
        window: Window,
        mv: &G::Move,
        mut plan: Plan,
    ) -> Result<Score, Halt> {
        let reward = Score::points(self.game.reward(mv))?;
        let window = window.after_reward(reward);
        self.meter.count()?;
        let step = self.play(node, mv);

        let mut score = Score::INFINITE;
        if !(K::PV && plan.is_first) {
            let mut depth = (plan.depth - plan.reduction).max(plan.depth.min(1));
            loop {
                let child = node.child(depth, depth < plan.depth || !node.expects_cut);
                let child = Node { reduction: (plan.depth - depth) as u8, ..child };
                score = self.descend::<Scout>(child, Window::above(window.alpha))?;
                if score <= window.alpha || depth == plan.depth {
                    break;
                }
                let lead = i64::from(score.0) - i64::from(window.alpha.0);
                plan.depth += self.surprise_extension(node, plan.depth, lead);
                depth = plan.depth;
            }
        }
        if K::PV && score > window.alpha {
            score = self.descend::<Principal>(node.child(plan.depth, false), window)?;
        }

        self.undo(step, mv);
        Ok(score.plus_reward(reward))
    }
}

/// The moves of a node that get special treatment, by their codes.
#[derive(Clone, Copy)]
struct Moves {
    table_code: Option<u16>,
    /// The extra plies for the table move.
    extension: i32,
    excluded: Option<u16>,
}

#[derive(Clone, Copy)]
struct BestMove {
    code: u16,
    is_noisy: bool,
}
