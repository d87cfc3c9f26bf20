//! A whole search, with moves as numbers. Threads share the tree, and hold its lock only to choose
//! their ways and to credit their results.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::board::Board;
use super::plan::{Plan, Scale};
use super::playout::{Hop, Playout, Scout, adopt_priors};
use super::tree::{Node, Status, Tree};
use crate::Value;
use crate::game::mix;
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::model::Role;
use crate::search::{Limits, Line, Options, Report, STACK_BYTES};

/// Under no limit but depth, nothing else would end the search.
const DEFAULT_PLAYOUTS: u64 = 20_000;
/// Progress is told after so many playouts, and then as they double, up to the longest round.
const FIRST_ROUND: u64 = 1 << 10;
const LONGEST_ROUND: u64 = 1 << 17;
/// The next search may start so many moves and chance events on, from a node with so many visits.
const FURTHEST_REUSE: usize = 4;
const WORTH_REUSING: u32 = 8;
/// Nodes and moves are numbered in 32 bits.
const LARGEST_TREE: usize = i32::MAX as usize;

/// What lasts from one search to the next.
#[derive(Default)]
pub(super) struct Growth {
    pub(super) tree: Tree,
    /// The keys of the nodes that the next search may start from.
    landmarks: Vec<(u64, usize)>,
    scale: Option<Scale>,
}

pub(super) struct Request<'a> {
    pub(super) plan: Plan,
    pub(super) options: &'a Options,
    pub(super) limits: &'a Limits,
    pub(super) banned: &'a [usize],
    /// For the root, unless there are none.
    pub(super) priors: &'a [f32],
    pub(super) progress: &'a mut dyn FnMut(&Report<usize>),
}

impl Growth {
    pub(super) fn forget(&mut self) {
        self.landmarks.clear();
    }

    pub(super) fn search(
        &mut self,
        boards: &mut [Box<dyn Board + '_>],
        mut request: Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<Report<usize>, Halt> {
        request.plan.depth = budget.depth(request.plan.depth);
        let seed = mix(request.options.seed.unwrap_or(0));
        let mut scouts: Vec<_> = (boards.iter_mut().zip(0..))
            .map(|(board, index)| Scout::new(&mut **board, Meter::new(budget), mix(seed ^ index)))
            .collect();

        let may_reuse = request.options.remember
            && request.banned.is_empty()
            && request.limits.depth.is_none()
            && request.plan.cast.utility.is_linear();
        let key = if may_reuse { scouts[0].board.key() } else { None };
        let landmarks = std::mem::take(&mut self.landmarks);
        match landmarks.iter().find(|it| Some(it.0) == key) {
            Some(&(_, node)) => {
                self.tree = self.tree.part(node, 0);
                (self.tree.playouts, self.tree.deepest) = (0, 0);
                request.plan.scale = self.scale.unwrap_or(Scale::Untested);
            }
            None => self.tree.clear(),
        }
        let mut outcome = self.grow(&mut scouts, &mut request, budget);
        if outcome == Err(Halt::Impatient) {
            // An estimate is past what a win pays, so the search starts again on the right scale.
            let usual = scouts[0].usual_estimate(request.plan.cast.root)?;
            request.plan.scale = usual.map_or(Scale::Points, Scale::Squashed);
            scouts.iter_mut().for_each(|scout| scout.board.forget_moves());
            self.tree.clear();
            outcome = self.grow(&mut scouts, &mut request, budget);
        }
        outcome?;
        if key.is_some() {
            self.scale = Some(request.plan.scale);
            self.note_landmarks(scouts[0].board, &mut Vec::new(), 0)?;
        }
        Ok(self.report(request.options.top, budget))
    }

    fn grow(
        &mut self,
        scouts: &mut [Scout<'_>],
        request: &mut Request<'_>,
        budget: &Budget<'_>,
    ) -> Result<(), Halt> {
        let plan = &request.plan;
        if self.tree.nodes.is_empty() {
            self.plant(&mut scouts[0], request)?;
        }
        let usual = if budget.can_interrupt() { u64::MAX } else { DEFAULT_PLAYOUTS };
        let mut most = request.limits.playouts.unwrap_or(usual);
        if request.limits.clock.is_some() && self.tree.nodes[0].edges().len() == 1 {
            most = most.min(FIRST_ROUND / 16);
        }
        let room = request.options.hash_bytes.min(LARGEST_TREE);
        let (mut next_report, mut is_stunted) = (FIRST_ROUND, false);
        loop {
            let round = Round { plan, budget, end: next_report.min(most), room, is_stunted };
            match round.run(&mut self.tree, scouts) {
                Ok(()) if self.tree.playouts < most && !self.tree.is_finished() => {}
                Ok(()) | Err(Halt::Limit) => return Ok(()),
                Err(fault) => return Err(fault),
            }
            if self.tree.playouts >= next_report {
                next_report += next_report.min(LONGEST_ROUND);
                (request.progress)(&self.report(request.options.top, budget));
            } else {
                is_stunted = !self.prune(room / 2);
                scouts.iter_mut().for_each(|scout| scout.board.forget_moves());
            }
        }
    }

    fn plant(&mut self, scout: &mut Scout<'_>, request: &Request<'_>) -> Result<(), Halt> {
        let (Request { plan, banned, priors, .. }, mut root) = (request, [Playout::default()]);
        scout.play_out(&mut root, plan)?;
        adopt_priors(&mut root[0], priors)?;
        self.tree.credit(&root[0], plan, &mut scout.marks);
        banned.iter().for_each(|&index| self.tree.edges[index].status = Status::Banned);
        if plan.noise > 0.0 && self.tree.nodes[0].role != Role::Average {
            // A high power of a random number gives most of the noise to a few moves.
            let noise = self.tree.edges.iter().map(|_| scout.rng.f32());
            let noise: Vec<f32> = noise.map(|it| (0..3).fold(it, |it, _| it * it) + 1e-9).collect();
            let share = plan.noise / noise.iter().sum::<f32>();
            for (edge, draw) in self.tree.edges.iter_mut().zip(noise) {
                edge.prior = (1.0 - plan.noise) * edge.prior + share * draw;
            }
        }
        Ok(())
    }

    /// Drops the least visited nodes, and tells whether the rest fit in `bytes`.
    fn prune(&mut self, bytes: usize) -> bool {
        let mut least_visits = 4;
        while self.tree.bytes() > bytes && least_visits / 2 <= self.tree.nodes[0].visits {
            self.tree = self.tree.part(0, least_visits);
            least_visits = least_visits.saturating_mul(2);
            if least_visits == u32::MAX {
                break;
            }
        }
        self.tree.bytes() <= bytes
    }

    /// Totals count from the root, so only a node that no reward leads to can become one.
    fn note_landmarks(
        &mut self,
        board: &mut dyn Board,
        path: &mut Vec<Hop>,
        at: usize,
    ) -> Result<(), Halt> {
        let node = self.tree.nodes[at];
        if node.role == Role::Max && node.proof.is_none() {
            let has_earned = board.walk(path)?.iter().any(|&reward| reward != 0.0);
            self.landmarks.extend(board.key().filter(|_| !has_earned).map(|key| (key, at)));
        }
        // Past the player's next turn nothing is needed.
        if path.len() < FURTHEST_REUSE && (at == 0 || node.role != Role::Max) {
            for (index, edge) in node.edges().enumerate() {
                let edge = self.tree.edges[edge];
                if edge.child != 0 && edge.visits >= WORTH_REUSING {
                    let child = edge.child as usize;
                    path.push(Hop { node: at, actor: None, index, child, feigned: 0.0 });
                    self.note_landmarks(board, path, child)?;
                    path.pop();
                }
            }
        }
        Ok(())
    }

    fn report(&self, top: usize, budget: &Budget<'_>) -> Report<usize> {
        let root = &self.tree.nodes[0];
        let ranked = if root.actor.is_none() { Vec::new() } else { self.tree.ranked(root) };
        let top: Vec<_> = ranked.iter().take(top.max(1)).map(|&it| self.line(root, it)).collect();
        let own = root.proof.map_or(Value::Points(root.mean()), |proof| proof.value);
        Report {
            depth: self.tree.deepest,
            nodes: budget.nodes(),
            playouts: self.tree.playouts,
            elapsed: budget.elapsed(),
            value: top.first().map_or(own, |line| line.value),
            top,
            ..Report::settled(own)
        }
    }

    /// A move, and then the best ones as far as chance, or as they have been tried twice.
    fn line(&self, root: &Node, index: usize) -> Line<usize> {
        let edge = |node: &Node, index: usize| &self.tree.edges[node.edges().start + index];
        let (first, mut moves) = (edge(root, index), vec![index]);
        let mut last = first;
        while last.child != 0 {
            let node = &self.tree.nodes[last.child as usize];
            let is_chosen = node.role != Role::Average;
            let Some(&best) = self.tree.ranked(node).first().filter(|_| is_chosen) else { break };
            last = edge(node, best);
            if last.visits < 2 && last.status != Status::Proven {
                break;
            }
            moves.push(best);
        }
        Line { value: self.tree.value(root, first), moves, visits: first.visits.into() }
    }
}

/// Playouts until there are `end` of them, or the tree outgrows its `room`.
struct Round<'a> {
    plan: &'a Plan,
    budget: &'a Budget<'a>,
    end: u64,
    room: usize,
    /// Whether not even a pruned tree fits, so that it must stay as it is.
    is_stunted: bool,
}

impl Round<'_> {
    fn run(&self, tree: &mut Tree, scouts: &mut [Scout<'_>]) -> Result<(), Halt> {
        let (tree, (own, helpers)) = (&Mutex::new(tree), scouts.split_at_mut(1));
        thread::scope(|scope| {
            // If the system has no thread to give, the search runs on fewer.
            let helpers: Vec<_> = (helpers.iter_mut())
                .filter_map(|scout| {
                    let builder = thread::Builder::new().stack_size(STACK_BYTES);
                    builder.spawn_scoped(scope, || self.work(tree, scout)).ok()
                })
                .collect();
            helpers.into_iter().fold(self.work(tree, &mut own[0]), |outcome, helper| {
                let other = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                if matches!(outcome, Ok(()) | Err(Halt::Limit)) {
                    other.and(outcome)
                } else {
                    outcome
                }
            })
        })
    }

    fn work(&self, shared: &Mutex<&mut Tree>, scout: &mut Scout<'_>) -> Result<(), Halt> {
        let mut playouts: Vec<_> = (0..self.plan.batch).map(|_| Playout::default()).collect();
        let (mut begun, mut outcome) = (0, Ok(()));
        loop {
            let mut tree = shared.lock().unwrap_or_else(PoisonError::into_inner);
            for playout in &playouts[..begun] {
                match outcome {
                    Ok(()) => tree.credit(playout, self.plan, &mut scout.marks),
                    Err(_) => tree.withdraw(playout),
                }
            }
            if outcome.is_ok() && begun > 0 && self.budget.has_used(1.0) {
                outcome = Err(Halt::Limit);
            }
            let is_full = tree.bytes() > self.room && !self.is_stunted;
            if outcome.is_err() || tree.playouts >= self.end || is_full || tree.is_finished() {
                scout.meter.total_nodes();
                return outcome;
            }
            // A batch that is large beside the tree would be the same few leaves again and again.
            let fitting = u64::from(tree.nodes[0].visits).min(self.end - tree.playouts);
            begun = playouts.len().min(fitting as usize);
            for playout in &mut playouts[..begun] {
                tree.descend(playout, self.plan, &mut scout.rng);
                playout.may_grow &= !self.is_stunted;
            }
            drop(tree);
            outcome = scout.play_out(&mut playouts[..begun], self.plan);
        }
    }
}
