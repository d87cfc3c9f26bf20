//! Monte Carlo tree search.

use std::cmp::Ordering;
use std::ops::Range;

use derive_setters::Setters;
use fastrand::Rng;
use smart_default::SmartDefault;

use super::budget::{Budget, Halt, Meter};
use super::model::{Cast, Role, Vector, fill_odds};
use super::{Behaviour, Limits, Line, Model, Options, Report};
use crate::game::weighted_index;
use crate::{Error, Game, Player, Turn, Value};

/// A playout that runs this long is cut short, and counts what it has earned.
const LONGEST_PLAYOUT: u32 = 10_000;
/// Under no limit but depth, nothing else would end the search.
const DEFAULT_PLAYOUTS: u32 = 20_000;

/// UCT: it grows a tree towards the moves whose random playouts end well. It needs no evaluator,
/// and takes chance and any number of players. [`MonteCarlo`](super::MonteCarlo) is far stronger.
///
/// The move is the one tried most, and its value is the mean of its playouts. A depth limit cuts
/// playouts short. With no limit on nodes or time it makes 20,000 playouts. It runs on one thread,
/// and the same seed gives the same search.
///
/// ```
#[doc = include_str!("../hidden_nim.md")]
/// use plywise::{Limits, search::Mcts};
///
/// let report = Mcts::new().seed(7).search(&Nim(6, 0), &Limits::new().nodes(10_000))?;
/// assert_eq!(report.best_move(), Some(&2));
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Setters, SmartDefault)]
pub struct Mcts {
    /// What is assumed of the others, and what is maximised.
    model: Model,
    /// Picks other playouts.
    seed: u64,
    /// How many moves to report, the most tried first.
    #[default(1)]
    top: usize,
    /// The size at which the tree stops growing; 16 MiB by default.
    #[default(Options::new().hash_bytes)]
    hash_bytes: usize,
}

impl Mcts {
    /// Every player is selfish, and the seed is 0.
    pub fn new() -> Mcts {
        Mcts::default()
    }

    /// Finds the best move. If a player is to move there is one, however tight the limits.
    pub fn search<G: Game>(&self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        let cast = self.model.cast(game, Behaviour::Selfish);
        cast.require("mcts", &[])?;
        if let Turn::Over(outcome) = game.turn() {
            return Ok(Report::settled(outcome.value(0, 0)));
        }
        let budget = Budget::start(limits);
        let playouts = if budget.can_interrupt() { u32::MAX } else { DEFAULT_PLAYOUTS };
        self.run(game, cast, &budget, playouts, None)
            .map_err(|halt| halt.into_error(LONGEST_PLAYOUT))
    }

    /// Makes so many playouts before a watcher. The game must not be over.
    pub(crate) fn observe<G: Game>(
        &self,
        game: &G,
        cast: Cast,
        playouts: u32,
        watcher: Watcher<'_, G::Move>,
    ) -> Result<Report<G::Move>, Error> {
        self.run(game, cast, &Budget::start(&Limits::new()), playouts, Some(watcher))
            .map_err(|halt| halt.into_error(LONGEST_PLAYOUT))
    }

    fn run<G: Game>(
        &self,
        game: &G,
        cast: Cast,
        budget: &Budget<'_>,
        playouts: u32,
        watcher: Option<Watcher<'_, G::Move>>,
    ) -> Result<Report<G::Move>, Halt> {
        let mut tree = Tree {
            nodes: vec![Node::new(None, 0.0)],
            max_nodes: self.hash_bytes / size_of::<Node<G::Move>>(),
            cast,
            rng: Rng::with_seed(self.seed),
            meter: Meter::new(budget),
            seen: [(f64::INFINITY, f64::NEG_INFINITY); _],
            moves: Vec::new(),
            odds: Vec::new(),
            path: Vec::new(),
            deepest: 0,
            watcher,
        };
        tree.expand(0, game, game.turn().player())?;
        for _ in 0..playouts {
            match tree.play_out(game.clone()) {
                Ok(()) if !budget.has_used(1.0) => {}
                Ok(()) | Err(Halt::Limit) => break,
                Err(fault) => return Err(fault),
            }
        }

        let mut tried: Vec<usize> =
            tree.nodes[0].children.clone().filter(|_| game.turn() != Turn::Chance).collect();
        let record = |child: usize| (tree.nodes[child].visits, tree.nodes[child].mean(cast.root));
        tried.sort_by(|&a, &b| record(b).partial_cmp(&record(a)).unwrap_or(Ordering::Equal));
        let lines: Vec<_> =
            tried.iter().take(self.top.max(1)).map(|&child| tree.line(child)).collect();
        let value = lines.first().map_or_else(|| tree.line(0).value, |line| line.value);
        Ok(Report {
            top: lines,
            depth: tree.deepest,
            nodes: tree.meter.nodes(),
            elapsed: budget.elapsed(),
            ..Report::settled(value)
        })
    }
}

/// What a playout tells whoever watches it.
pub(crate) enum PlayoutEvent<'a, M> {
    /// A move within the tree.
    Chose(&'a M, Reason<'a, M>),
    /// A random move past it.
    Drew(&'a M),
    Ended(&'a Vector),
    /// The new counts of the node that a move leads to, or of the root. They come from the bottom up.
    Credited {
        mv: Option<&'a M>,
        visits: u32,
        totals: &'a Vector,
    },
}

pub(crate) enum Reason<'a, M> {
    Chance,
    Untried,
    /// Each move, with its scaled mean and its bonus for few visits.
    Scores(&'a [(&'a M, f64, f64)]),
}

type Watcher<'a, M> = &'a mut dyn FnMut(PlayoutEvent<'_, M>);

struct Node<M> {
    /// None at the root.
    mv: Option<M>,
    /// The move's probability, or 0 if it is chosen.
    odds: f64,
    visits: u32,
    /// Each player's total over the playouts through here.
    totals: Vector,
    children: Range<usize>,
}

impl<M> Node<M> {
    fn new(mv: Option<M>, odds: f64) -> Node<M> {
        Node { mv, odds, visits: 0, totals: Vector::default(), children: 0..0 }
    }

    fn mean(&self, player: Player) -> f64 {
        self.totals[player % self.totals.len()] / f64::from(self.visits.max(1))
    }
}

struct Tree<'a, 'w, G: Game> {
    nodes: Vec<Node<G::Move>>,
    max_nodes: usize,
    cast: Cast,
    rng: Rng,
    meter: Meter<'a>,
    /// The least and most that each player has had from a playout, which sets the scale.
    seen: [(f64, f64); crate::game::Payoffs::MAX_PLAYERS],
    moves: Vec<G::Move>,
    odds: Vec<f64>,
    path: Vec<usize>,
    deepest: u32,
    watcher: Option<Watcher<'w, G::Move>>,
}

impl<G: Game> Tree<'_, '_, G> {
    fn list(&mut self, game: &G, actor: Option<Player>) -> Result<(), Halt> {
        self.moves.clear();
        game.moves(&mut self.moves);
        if self.moves.is_empty() {
            Err(Halt::NoMoves)
        } else {
            fill_odds(game, actor, &self.moves, &mut self.odds)
        }
    }

    fn expand(&mut self, node: usize, game: &G, actor: Option<Player>) -> Result<(), Halt> {
        self.list(game, actor)?;
        let (first, is_random) = (self.nodes.len(), self.cast.role(actor)? == Role::Average);
        let children = self.moves.drain(..).zip(&self.odds);
        self.nodes.extend(
            children.map(|(mv, &odds)| Node::new(Some(mv), if is_random { odds } else { 0.0 })),
        );
        self.nodes[node].children = first..self.nodes.len();
        Ok(())
    }

    /// Follows the tree as far as it goes, plays on at random, and credits the result to the path.
    fn play_out(&mut self, mut game: G) -> Result<(), Halt> {
        let (cast, depth) = (self.cast, self.meter.budget.depth(LONGEST_PLAYOUT));
        let (mut node, mut totals, mut ply) = (Some(0), Vector::default(), 0);
        self.path.clear();
        self.path.push(0);
        for _ in 0..2 * LONGEST_PLAYOUT {
            let actor = match game.turn() {
                Turn::Over(outcome) => {
                    totals = cast.final_totals(totals, outcome);
                    break;
                }
                _ if ply == depth => break,
                turn => turn.player(),
            };
            self.meter.count()?;
            node = node.map_or(Ok(None), |node| self.descend(node, &game, actor))?;
            ply += u32::from(actor.is_some());
            let mv = if let Some(mv) = node.and_then(|node| self.nodes[node].mv.clone()) {
                self.path.extend(node);
                self.deepest = self.deepest.max(ply);
                mv
            } else {
                self.list(&game, actor)?;
                let mv = self
                    .moves
                    .swap_remove(weighted_index(self.rng.f64(), self.odds.iter().copied()));
                self.watcher.iter_mut().for_each(|watch| watch(PlayoutEvent::Drew(&mv)));
                mv
            };
            cast.earn(&mut totals, actor, game.reward(&mv));
            game.play(&mv);
        }

        let totals = cast.worth_to_all(totals)?;
        for (seen, total) in self.seen.iter_mut().zip(totals) {
            *seen = (seen.0.min(total), seen.1.max(total));
        }
        self.watcher.iter_mut().for_each(|watch| watch(PlayoutEvent::Ended(&totals)));
        for &node in self.path.iter().rev() {
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.totals.iter_mut().zip(totals).for_each(|(sum, total)| *sum += total);
            if let Some(watch) = &mut self.watcher {
                let (mv, visits) = (node.mv.as_ref(), node.visits);
                watch(PlayoutEvent::Credited { mv, visits, totals: &node.totals });
            }
        }
        Ok(())
    }

    /// The child to go to, or none where the tree ends. A leaf grows on its second visit.
    fn descend(
        &mut self,
        node: usize,
        game: &G,
        actor: Option<Player>,
    ) -> Result<Option<usize>, Halt> {
        if self.nodes[node].children.is_empty() {
            if self.nodes[node].visits == 0 || self.nodes.len() >= self.max_nodes {
                return Ok(None);
            }
            self.expand(node, game, actor)?;
        }
        let children = self.nodes[node].children.clone();
        let (player, sign) = match (self.cast.role(actor)?, actor) {
            (Role::Average, _) => {
                let odds = self.nodes[children.clone()].iter().map(|child| child.odds);
                let drawn = children.start + weighted_index(self.rng.f64(), odds);
                return Ok(self.chosen(drawn, Reason::Chance));
            }
            (Role::Selfish, Some(player)) => (player, 1.0),
            (role, _) => (self.cast.root, if role == Role::Max { 1.0 } else { -1.0 }),
        };
        if let Some(untried) = children.clone().find(|&child| self.nodes[child].visits == 0) {
            return Ok(self.chosen(untried, Reason::Untried));
        }
        // UCB1, with the logarithm in whole bits, since `ln` differs from one system to another.
        let (least, most) = self.seen[player % self.seen.len()];
        let doubt = f64::from(self.nodes[node].visits.ilog2() + 1) * 0.35;
        let parts = |child: usize| {
            let child = &self.nodes[child];
            let mean = sign * child.mean(player) / (most - least).max(1e-9);
            (mean, (doubt / f64::from(child.visits)).sqrt())
        };
        let promise = |&child: &usize| parts(child).0 + parts(child).1;
        let best = children.clone().max_by(|a, b| promise(a).total_cmp(&promise(b)));
        if let (Some(watch), Some(mv)) =
            (&mut self.watcher, best.and_then(|it| self.nodes[it].mv.as_ref()))
        {
            let score = |it: usize| Some((self.nodes[it].mv.as_ref()?, parts(it).0, parts(it).1));
            watch(PlayoutEvent::Chose(
                mv,
                Reason::Scores(&Vec::from_iter(children.filter_map(score))),
            ));
        }
        Ok(best)
    }

    fn chosen(&mut self, child: usize, reason: Reason<'_, G::Move>) -> Option<usize> {
        if let (Some(watch), Some(mv)) = (&mut self.watcher, &self.nodes[child].mv) {
            watch(PlayoutEvent::Chose(mv, reason));
        }
        Some(child)
    }

    /// From `node` on, the most tried moves, as far as chance.
    fn line(&self, node: usize) -> Line<G::Move> {
        let most_tried = |node: &&Node<G::Move>| {
            self.nodes[node.children.clone()]
                .iter()
                .max_by_key(|child| child.visits)
                .filter(|child| child.visits > 1 && child.odds == 0.0)
        };
        let moves = std::iter::successors(Some(&self.nodes[node]), most_tried)
            .filter_map(|node| node.mv.clone());
        let value = Value::Points(self.nodes[node].mean(self.cast.root));
        Line { visits: self.nodes[node].visits.into(), ..Line::new(value, moves.collect()) }
    }
}
