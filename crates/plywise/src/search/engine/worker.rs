//! One thread's state, and its steps from a position to the next.

use super::Options;
use super::correction::Corrections;
use super::known::Trust;
use super::margins::Margins;
use crate::game::{Pruning, Step};
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::history::{Continuations, History, Idea};
use crate::search::ranking::Ranking;
use crate::search::score::{MAX_PLY, Score, Window};
use crate::search::table::{Address, Table};
use crate::{Evaluator, Game, Player, Turn, cpu};

/// Whether a node may lie on the principal variation. A type, so that its branches compile away.
pub(super) trait NodeKind {
    const PV: bool;
}

/// Searched with an open window, for its score and its line.
pub(super) struct Principal;
/// Searched with a null window, for a bound.
pub(super) struct Scout;

impl NodeKind for Principal {
    const PV: bool = true;
}

impl NodeKind for Scout {
    const PV: bool = false;
}

/// Where a position stands in the search.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Whose view scores and windows take.
    pub(super) player: Player,
    pub(super) ply: u32,
    /// The plies left to search; 0 or less in quiescence.
    pub(super) depth: i32,
    /// Whether a beta cutoff is the likely result.
    pub(super) expects_cut: bool,
    /// The plies by which the move that led here was reduced.
    pub(super) reduction: u8,
}

impl Node {
    #[inline(always)]
    pub(super) fn child(self, depth: i32, expects_cut: bool) -> Node {
        Node { player: self.player, ply: self.ply + 1, depth, expects_cut, reduction: 0 }
    }
}

/// What a thread keeps for each ply of the current line.
pub(super) struct Frame<M> {
    pub(super) noisy: Ranking<M>,
    pub(super) quiet: Ranking<M>,
    /// One for each of the quiet moves, or none.
    pub(super) hunches: Vec<i32>,
    /// Noisy moves that lose material, put off to the end.
    pub(super) losing: Vec<M>,
    /// The quiet moves that were searched in vain.
    pub(super) failed: Vec<(u16, Idea)>,
    /// The quiet moves that last caused a cutoff at this ply.
    pub(super) killers: [Option<u16>; 2],
    /// The last two moves on the way here, the latest first.
    pub(super) earlier: [Idea; 2],
    /// The static evaluation and whose it is, if it was taken.
    pub(super) evaluation: Option<(Player, Score)>,
    /// The best line from here, last move first.
    pub(super) line: Vec<M>,
}

impl<M> Default for Frame<M> {
    fn default() -> Self {
        Frame {
            noisy: Ranking::default(),
            quiet: Ranking::default(),
            hunches: Vec::new(),
            losing: Vec::new(),
            failed: Vec::new(),
            killers: [None; 2],
            earlier: [Idea::NONE; 2],
            evaluation: None,
            line: Vec::new(),
        }
    }
}

/// What a thread may carry from one search to the next.
pub(super) struct Memory {
    history: History,
    pub(super) continuations: Continuations,
    pub(super) corrections: Corrections,
}

impl Memory {
    pub(super) fn new() -> Memory {
        Memory {
            history: History::new(),
            continuations: Continuations::default(),
            corrections: Corrections::default(),
        }
    }

    pub(super) fn prepare<G: Game>(&mut self, game: &G, forget: bool) {
        if forget {
            self.history.clear();
            self.corrections.forget();
        }
        self.continuations.prepare(game, forget);
    }

    /// How well a quiet move has done, on its own and after the `earlier` ideas.
    #[inline(always)]
    pub(super) fn merit(&self, player: Player, code: u16, earlier: [Idea; 2], idea: Idea) -> i32 {
        self.history.get(player, code) + self.continuations.get(earlier, idea)
    }

    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        player: Player,
        code: u16,
        earlier: [Idea; 2],
        idea: Idea,
        bonus: i32,
    ) {
        self.history.update(player, code, bonus);
        self.continuations.update(earlier, idea, bonus);
    }
}

/// Room for the two plies past the last, which its node prepares.
const FRAMES: usize = 256;
const _: () = assert!(MAX_PLY as usize + 2 < FRAMES);

/// A halted worker does not take its moves back, so it serves one search only.
pub(super) struct Worker<'a, G: Game, E> {
    pub(super) game: G,
    pub(super) evaluator: E,
    pub(super) options: &'a Options,
    pub(super) exact: bool,
    pub(super) pruning: Pruning,
    pub(super) margins: Margins,
    pub(super) table: &'a Table,
    pub(super) memory: &'a mut Memory,
    pub(super) meter: Meter<'a>,
    pub(super) frames: Box<[Frame<G::Move>; FRAMES]>,
    /// Counts the scores that rest on an estimate. A subtree that adds none is solved.
    pub(super) guesses: u64,
    pub(super) root_depth: i32,
    /// Counts the wins by a rule on repetition that each player has met.
    pub(super) verdicts: [u64; 2],
    pub(super) seldepth: u32,
    pub(super) trust: Trust,
}

impl<'a, G: Game, E: Evaluator<G>> Worker<'a, G, E> {
    pub(super) fn new(
        game: G,
        mut evaluator: E,
        options: &'a Options,
        table: &'a Table,
        memory: &'a mut Memory,
        budget: &'a Budget<'a>,
    ) -> Self {
        evaluator.reset(&game);
        let pruning = match options.exact {
            true => Pruning::none(),
            false => options.pruning.unwrap_or_else(|| game.pruning()),
        };
        memory.corrections.prepare(pruning.corrections);
        Worker {
            margins: Margins::new(evaluator.unit(), pruning),
            game,
            evaluator,
            options,
            exact: options.exact,
            pruning,
            table,
            memory,
            meter: Meter::new(budget),
            frames: Box::new(std::array::from_fn(|_| Frame::default())),
            guesses: 0,
            root_depth: 0,
            verdicts: [0; 2],
            seldepth: 0,
            trust: Trust::Full,
        }
    }

    #[inline(always)]
    pub(super) fn frame(&mut self, ply: u32) -> &mut Frame<G::Move> {
        &mut self.frames[ply as usize % FRAMES]
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, player: Player) -> Result<Score, Halt> {
        self.guesses += 1;
        cpu::accelerated(
            #[inline(always)]
            || Score::points(self.evaluator.evaluate(&self.game, player)),
        )
    }

    /// In exact mode the last ply has only leaves below it, which cost less than a lookup.
    #[inline(always)]
    pub(super) fn uses_table(&self, depth: i32) -> bool {
        depth > i32::from(self.exact) && self.game.is_worth_remembering(depth as u32)
    }

    #[inline(always)]
    pub(super) fn play(&mut self, node: Node, mv: &G::Move) -> Step<G> {
        self.evaluator.push(&self.game, mv);
        let step = Step::play(&mut self.game, mv);
        if let Some(key) = self.game.key().filter(|_| self.uses_table(node.depth - 1)) {
            self.table.prefetch(Address::of(key));
        }
        step
    }

    #[inline(always)]
    pub(super) fn undo(&mut self, step: Step<G>, mv: &G::Move) {
        step.undo(&mut self.game, mv);
        self.evaluator.pop();
    }

    /// Tells the next ply which idea it is answering.
    #[inline(always)]
    pub(super) fn announce(&mut self, ply: u32, idea: Idea) {
        self.frame(ply + 1).earlier = [idea, self.frame(ply).earlier[0]];
    }

    /// Makes `mv`, followed by the next ply's line, the best line at `ply`.
    pub(super) fn extend_line(&mut self, ply: u32, mv: &G::Move) {
        let (here, below) = self.frames.split_at_mut(ply as usize + 1);
        let line = &mut here[ply as usize].line;
        line.clone_from(&below[0].line);
        line.push(mv.clone());
    }

    /// Scores the current position for `node.player`, whoever is to move in it.
    #[inline(always)]
    pub(super) fn descend<K: NodeKind>(
        &mut self,
        node: Node,
        window: Window,
    ) -> Result<Score, Halt> {
        if K::PV {
            self.frame(node.ply).line.clear();
            self.seldepth = self.seldepth.max(node.ply);
        }
        let is_leaf = self.exact && node.depth <= 0 || node.ply >= MAX_PLY;
        let player = match if is_leaf { self.game.turn() } else { self.game.quick_turn() } {
            Turn::Player(player) => player,
            Turn::Chance => return Err(Halt::UndeclaredChance),
            Turn::Over(outcome) => {
                let score = Score::from_value(outcome.value(node.player, 0), node.ply)?;
                if score.is_decisive() && self.game.repetition(u32::MAX).is_some() {
                    self.note_verdict(node.player, score);
                }
                return Ok(score);
            }
        };
        let same_side = player == node.player;
        if (is_leaf || !self.exact)
            && let Some(score) = self.trusted_score(node)?
        {
            return Ok(if same_side { score } else { -score });
        }
        if is_leaf {
            return self.evaluate(node.player);
        }
        let (node, window) = (Node { player, ..node }, if same_side { window } else { -window });
        let score = if let Some(verdict) = self.game.repetition(node.ply).filter(|_| !self.exact) {
            self.guesses += 1;
            match Score::from_value(verdict, node.ply)? {
                verdict if verdict.is_decisive() => {
                    self.search_lost_cycle::<K>(node, window, verdict)?
                }
                verdict => verdict,
            }
        } else {
            self.search_on::<K>(node, window)?
        };
        Ok(if same_side { score } else { -score })
    }

    /// Scores an unfinished position for the player to move.
    #[inline(always)]
    pub(super) fn search_on<K: NodeKind>(
        &mut self,
        node: Node,
        window: Window,
    ) -> Result<Score, Halt> {
        if node.depth > 0 {
            self.search::<K>(node, window, None)
        } else {
            self.quiesce(node, window)
        }
    }
}
