//! One thread's state, and its steps from a position to the next.

use smart_default::SmartDefault;

use super::Options;
use super::histories::{CONTINUATION_PLIES, Context, Histories, MoveIndex, Row};
use super::known::Trust;
use super::margins::Margins;
use crate::game::{Pruning, Step};
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::ranking::Ranking;
use crate::search::score::{MAX_PLY, Score, Window};
use crate::search::table::{Address, TranspositionTable};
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn child(self, depth: i32, expects_cut: bool) -> Node {
        Node { player: self.player, ply: self.ply + 1, depth, expects_cut, reduction: 0 }
    }
}

/// What the rules need to know of a move.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// Its place in the order of search, from 1.
    pub(super) number: i32,
    pub(super) index: MoveIndex,
    /// Its row of capture history, if it is noisy.
    pub(super) capture_row: Option<Row>,
    pub(super) history: i32,
    /// The evaluator's policy logit for it.
    pub(super) policy: Option<i32>,
    pub(super) is_forcing: bool,
}

/// A move of the current line.
#[derive(Clone, Copy, Default)]
pub(super) struct Played {
    pub(super) index: MoveIndex,
    /// The row of continuation history for the moves that follow it.
    row: Row,
    /// Its place in the order of search, from 1; or 0 for a pass, and before the root.
    pub(super) number: u8,
    pub(super) is_quiet: bool,
}

impl Played {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_pass(self) -> bool {
        self.number == 0
    }
}

/// What a thread keeps for each ply of the current line.
#[derive(SmartDefault)]
pub(super) struct Frame<M> {
    pub(super) noisy: Ranking<M>,
    pub(super) quiet: Ranking<M>,
    /// A policy logit for each of the quiet moves, or none.
    pub(super) policy: Vec<i32>,
    /// Noisy moves that lose material, put off to the end.
    pub(super) losing: Vec<M>,
    /// The moves that were searched in vain.
    pub(super) failed_quiet: Vec<MoveIndex>,
    pub(super) failed_noisy: Vec<(Row, MoveIndex)>,
    /// The quiet moves that were last best at this ply.
    pub(super) killers: [Option<u16>; 2],
    /// The beta cutoffs at this ply since the node two plies up began.
    pub(super) cutoffs: u32,
    pub(super) context: Context,
    /// Whether the player must answer a threat. A full-width search asks only in quiescence.
    pub(super) in_danger: bool,
    /// Whether the node is on the principal variation, or has been.
    pub(super) was_pv: bool,
    /// The static evaluation and whose it is, if it was taken.
    pub(super) evaluation: Option<(Player, Score)>,
    /// The best line from here, last move first.
    pub(super) line: Vec<M>,
}

impl<M> Frame<M> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_failure(&mut self, mv: Candidate) {
        match mv.capture_row {
            Some(row) => self.failed_noisy.push((row, mv.index)),
            None => self.failed_quiet.push(mv.index),
        }
    }
}

/// Room for the two plies past the last, which its node prepares. The moves before the root wrap round
/// to the end.
const FRAMES: usize = 256;
const _: () = assert!((MAX_PLY + CONTINUATION_PLIES[3]) as usize <= FRAMES);

/// A halted worker does not take its moves back, so it serves one search only.
pub(super) struct Worker<'a, G: Game, E> {
    pub(super) game: G,
    pub(super) evaluator: E,
    pub(super) options: &'a Options,
    pub(super) exact: bool,
    pub(super) pruning: Pruning,
    pub(super) is_selective: bool,
    pub(super) margins: Margins,
    pub(super) table: &'a TranspositionTable,
    pub(super) histories: &'a mut Histories,
    pub(super) meter: Meter<'a>,
    pub(super) frames: Box<[Frame<G::Move>; FRAMES]>,
    path: [Played; FRAMES],
    pub(super) priors: Vec<f32>,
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
        table: &'a TranspositionTable,
        histories: &'a mut Histories,
        budget: &'a Budget<'a>,
    ) -> Self {
        evaluator.reset(&game);
        let pruning = match options.exact {
            true => Pruning::none(),
            false => options.pruning.unwrap_or_else(|| game.pruning()),
        };
        histories.corrections.prepare(pruning.corrections);
        let mut path = [Played::default(); FRAMES];
        for plies in 1..=CONTINUATION_PLIES[3] {
            path[FRAMES - plies as usize].row = histories.row_before_root(plies);
        }
        Worker {
            margins: Margins::new(evaluator.unit(), pruning),
            game,
            evaluator,
            options,
            exact: options.exact,
            pruning,
            is_selective: pruning.is_selective(),
            table,
            histories,
            path,
            priors: Vec::new(),
            meter: Meter::new(budget),
            frames: Box::new(std::array::from_fn(|_| Frame::default())),
            guesses: 0,
            root_depth: 0,
            verdicts: [0; 2],
            seldepth: 0,
            trust: Trust::Full,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn frame(&mut self, ply: u32) -> &mut Frame<G::Move> {
        &mut self.frames[ply as usize % FRAMES]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn evaluate(&mut self, player: Player) -> Result<Score, Halt> {
        self.guesses += 1;
        cpu::accelerated(
            #[cfg_attr(not(debug_assertions), inline(always))]
            || Score::points(self.evaluator.evaluate(&self.game, player)),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn play(&mut self, node: Node, mv: &G::Move) -> Step<G> {
        let early_key = self.game.key_after(mv);
        if let Some(key) = early_key {
            self.table.prefetch(Address::of(key));
        }
        self.evaluator.push(&self.game, mv);
        let step = Step::play(&mut self.game, mv);
        if early_key.is_none()
            && let Some(address) = self.address(node.child(node.depth - 1, false))
        {
            self.table.prefetch(address);
        }
        step
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn undo(&mut self, step: Step<G>, mv: &G::Move) {
        step.undo(&mut self.game, mv);
        self.evaluator.pop();
    }

    /// Starts a node of the main search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn enter(&mut self, node: Node, was_pv: bool) {
        self.frame(node.ply).was_pv = was_pv;
        let grandchild = self.frame(node.ply + 2);
        (grandchild.killers, grandchild.cutoffs) = ([None; 2], 0);
    }

    /// Makes the node's frame ready for a loop over its moves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn begin_moves(&mut self, node: Node) {
        let context = self.context(node);
        let frame = self.frame(node.ply);
        frame.context = context;
        frame.failed_quiet.clear();
        frame.failed_noisy.clear();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn context(&mut self, node: Node) -> Context {
        let [one, two, four, six] = CONTINUATION_PLIES;
        let row = |plies| self.played(node.ply, plies).row;
        let continuations = [row(one), row(two), row(four), row(six)];
        let tuning = &self.pruning.tuning;
        let is_wide = self.is_selective && tuning.distant_weight + tuning.structure_weight > 0;
        let structure = is_wide.then(|| self.histories.structure_row(self.game.part_keys()[0]));
        Context { continuations, structure }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn candidate(
        &mut self,
        node: Node,
        mv: &G::Move,
        number: i32,
        policy: Option<i32>,
    ) -> Candidate {
        let index = self.histories.index(&self.game, node.player, mv);
        let capture_row =
            self.game.is_noisy(mv).then(|| self.histories.capture_row(self.game.priority(mv)));
        let mut candidate =
            Candidate { number, index, capture_row, history: 0, policy, is_forcing: false };
        if number > 1 && self.is_selective {
            let context = &self.frames[node.ply as usize].context;
            candidate.is_forcing = self.game.is_forcing(mv);
            candidate.history = match capture_row {
                Some(row) => self.histories.get(row, index),
                None => self.histories.score(context, index, &self.pruning.tuning),
            };
        }
        candidate
    }

    /// The move that was played so many `plies` before `ply`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn played(&self, ply: u32, plies: u32) -> Played {
        self.path[ply.wrapping_sub(plies) as usize % FRAMES]
    }

    /// Notes the move that is about to be played.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_move(&mut self, node: Node, index: MoveIndex, is_noisy: bool, number: i32) {
        let in_danger = self.frame(node.ply).in_danger;
        let row = self.histories.row_after(index, in_danger, is_noisy);
        let number = number.min(u8::MAX.into()) as u8;
        self.path[node.ply as usize % FRAMES] = Played { index, row, number, is_quiet: !is_noisy };
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_pass(&mut self, node: Node) {
        let row = self.histories.row_after_pass();
        self.path[node.ply as usize % FRAMES] = Played { row, ..Played::default() };
    }

    /// Makes `mv`, followed by the next ply's line, the best line at `ply`.
    pub(super) fn extend_line(&mut self, ply: u32, mv: &G::Move) {
        let (here, below) = self.frames.split_at_mut(ply as usize + 1);
        let line = &mut here[ply as usize].line;
        line.clone_from(&below[0].line);
        line.push(mv.clone());
    }

    /// Scores the current position for `node.player`, whoever is to move in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
    #[cfg_attr(not(debug_assertions), inline(always))]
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
