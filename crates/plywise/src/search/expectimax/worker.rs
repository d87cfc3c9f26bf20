//! One thread's expectimax, with Star1 pruning. Values are the root player's, and count from the
//! root, so no sign or window changes on the way down.

use super::solution::Solution;
use super::{MAX_HEIGHT, ranking};
use crate::game::{Step, key_of, legal_moves, mix};
use crate::search::average::{Average, Span, Term};
use crate::search::budget::{Budget, Halt, Meter};
use crate::search::model::{Cast, Role, fill_odds};
use crate::search::table::{Bound, Expectation, Expectations};
use crate::search::{Line, Options, Report, shuffle};
use crate::{Evaluator, Game, Player, Turn, Value, cpu};

const MAX_DEPTH: u32 = 200;
/// Against the clock, a run of chance events is sampled: about so many ways, doubled for each depth.
const FIRST_WIDTH: f64 = 8.0;

pub(super) enum Cache<'a> {
    Shared(&'a Expectations),
    /// For solving: no depth limit, no pruning, and mirror images share an entry.
    Whole(Solution),
}

#[derive(Clone, Copy)]
struct Node {
    /// The players' moves left to search.
    depth: u32,
    /// The moves and chance events on the way here.
    height: u32,
    /// The root player's rewards on the way here.
    earned: f64,
    /// The probability that chance leads here.
    reach: f64,
    /// The same since the last move.
    run: f64,
}

pub(super) struct Worker<'a, G: Game, E> {
    game: G,
    evaluator: E,
    cast: Cast,
    options: &'a Options,
    cutoff: f64,
    samples: Option<usize>,
    /// How many ways a run of chance events is followed.
    width: f64,
    /// Tells apart the samples of a game that has no key.
    draws: u64,
    cache: Cache<'a>,
    meter: Meter<'a>,
    /// Spare lists of moves and odds, which nodes borrow and give back.
    lists: Vec<(Vec<G::Move>, Vec<f64>)>,
    thread: usize,
    /// Counts the values that rest on an estimate. A subtree that adds none is solved.
    guesses: u64,
    /// Whether wins are [ranked](ranking), rather than worth their payoff.
    ranks_wins: bool,
}

impl<'a, G: Game, E: Evaluator<G>> Worker<'a, G, E> {
    pub(super) fn new(
        game: G,
        mut evaluator: E,
        cast: Cast,
        options: &'a Options,
        cache: Cache<'a>,
        budget: &'a Budget<'a>,
        thread: usize,
    ) -> Self {
        evaluator.reset(&game);
        let (cutoff, meter) =
            (if options.exact { 0.0 } else { options.cutoff }, Meter::new(budget));
        Worker {
            game,
            evaluator,
            cast,
            options,
            cutoff,
            samples: options.samples.filter(|_| !options.exact).map(|it| it.max(1)),
            width: f64::INFINITY,
            draws: 0,
            cache,
            meter,
            lists: Vec::new(),
            thread,
            guesses: 0,
            ranks_wins: false,
        }
    }

    pub(super) fn ranking_wins(mut self, ranks_wins: bool) -> Self {
        self.ranks_wins = ranks_wins;
        self
    }

    pub(super) fn solve(&mut self) -> Result<Report<G::Move>, Halt> {
        let mut report = Report::settled(Value::DRAW);
        self.search_root(&legal_moves(&self.game), u32::MAX, &mut report, &mut 0)?;
        Ok(Report { nodes: self.meter.nodes(), elapsed: self.meter.budget.elapsed(), ..report })
    }

    pub(super) fn deepen(
        &mut self,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Halt> {
        let mut moves = match self.game.turn() {
            Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
            Turn::Chance => Vec::new(),
            Turn::Player(_) => legal_moves(&self.game),
        };
        shuffle(&mut moves, &self.game, self.options.seed);
        let estimate = match self.ranks_wins {
            true => self.evaluator.evaluate(&self.game, self.cast.root),
            false => self.evaluator.expectation(&self.game, self.cast.root),
        };
        let mut report = Report::unsearched(
            Value::Points(self.cast.worth(estimate).unwrap_or(0.0)),
            moves.first(),
        );

        let budget = self.meter.budget;
        let last = budget.depth(MAX_DEPTH);
        // Entries serve only their own depth, so shallower searches are just answers to fall back on.
        let goes_straight = !budget.can_interrupt() && last < MAX_DEPTH;
        for depth in if goes_straight { last } else { 1 }..=last {
            if budget.can_interrupt() && !self.options.exact && last == MAX_DEPTH {
                self.width = FIRST_WIDTH * f64::from(depth).exp2();
            }
            let guesses = self.guesses;
            let (mut found, mut searched) = (Report::settled(Value::DRAW), 0);
            match self.search_root(&moves, depth, &mut found, &mut searched) {
                Ok(()) => {
                    report = Report {
                        depth,
                        nodes: self.meter.total_nodes(),
                        elapsed: budget.elapsed(),
                        ..found
                    }
                }
                Err(Halt::Limit) => {
                    report.salvage(found, &moves, searched);
                    break;
                }
                Err(fault) => return Err(fault),
            }
            progress(&report);
            // No deeper search finds a quicker end than one that lies within this depth.
            let is_certain = |value: Value| value.plies().is_some_and(|plies| plies <= depth);
            let is_decided =
                is_certain(report.value) && report.top.iter().all(|line| is_certain(line.value));
            if self.guesses == guesses || is_decided || budget.has_used(1.0) {
                break;
            }
            // The best move first narrows the window for the rest.
            if let Some(best) = moves.iter().position(|mv| Some(mv) == report.best_move()) {
                moves[..=best].rotate_right(1);
            }
        }
        self.meter.total_nodes();
        Ok(report)
    }

    fn search_root(
        &mut self,
        moves: &[G::Move],
        depth: u32,
        report: &mut Report<G::Move>,
        searched: &mut usize,
    ) -> Result<(), Halt> {
        let root = Node { depth, height: 0, earned: 0.0, reach: 1.0, run: 1.0 };
        let ranks_wins = self.ranks_wins;
        let value_of =
            |number| if ranks_wins { ranking::value(number, depth) } else { Value::Points(number) };
        let Turn::Player(player) = self.game.turn() else {
            report.value = value_of(self.value(root, Span::ALL)?);
            return Ok(());
        };
        for mv in moves {
            // Each move meets the same luck, as far as it can.
            self.draws = 0;
            let alpha = match report.bar(self.options.top) {
                Value::Loss(0) => Span::ALL.alpha,
                bar => ranking::number(bar, depth),
            };
            let value =
                value_of(self.after(root, Some(player), mv, Span { alpha, ..Span::ALL })?);
            report.admit(Line::new(value, vec![mv.clone()]), self.options.top);
            *searched += 1;
        }
        if moves.is_empty() { Err(Halt::NoMoves) } else { Ok(()) }
    }

    #[inline(always)]
    fn after(
        &mut self,
        node: Node,
        actor: Option<Player>,
        mv: &G::Move,
        span: Span,
    ) -> Result<f64, Halt> {
        self.meter.count()?;
        let earned = node.earned + self.cast.share(self.cast.root, actor, self.game.reward(mv));
        let child = Node {
            depth: node.depth - u32::from(actor.is_some()),
            height: node.height + 1,
            earned,
            run: if actor.is_some() { 1.0 } else { node.run },
            ..node
        };
        self.evaluator.push(&self.game, mv);
        let step = Step::play(&mut self.game, mv);
        let value = self.value(child, span)?;
        step.undo(&mut self.game, mv);
        self.evaluator.pop();
        Ok(value)
    }

    #[inline(always)]
    fn value(&mut self, node: Node, span: Span) -> Result<f64, Halt> {
        let to_come = match self.game.turn() {
            Turn::Over(outcome) if self.ranks_wins => {
                ranking::number(outcome.value(self.cast.root, 0), node.depth)
            }
            turn if self.ranks_wins && node.depth == 0 => self.ranked_estimate(turn),
            Turn::Over(outcome) => outcome.payoff(self.cast.root, self.cast.kind.players),
            turn if node.depth == 0 || node.reach < self.cutoff && turn == Turn::Chance => {
                self.guesses += 1;
                cpu::accelerated(
                    #[inline(always)]
                    || self.evaluator.expectation(&self.game, self.cast.root),
                )
            }
            turn => return self.look_up_or_expand(node, turn.player(), span),
        };
        self.cast.worth(node.earned + to_come)
    }

    fn ranked_estimate(&mut self, turn: Turn) -> f64 {
        self.guesses += 1;
        match turn.player().zip(self.evaluator.known_value(&self.game)) {
            Some((mover, known)) => {
                ranking::number(if mover == self.cast.root { known } else { -known }, 0)
            }
            None => self.evaluator.evaluate(&self.game, self.cast.root),
        }
    }

    /// Positions meet again mostly just before chance acts, so in a game with chance only those are
    /// kept.
    fn look_up_or_expand(
        &mut self,
        node: Node,
        actor: Option<Player>,
        span: Span,
    ) -> Result<f64, Halt> {
        match &self.cache {
            _ if actor.is_some() && self.cast.kind.chance => self.expand(node, actor, span),
            Cache::Shared(table) => self.through_table(table, node, actor, span),
            Cache::Whole(solution) => {
                // The key may be shared with the opponent's mirror image, which has the opposite value.
                let Some(key) = self
                    .game
                    .solver_key()
                    .filter(|_| self.cast.kind.players == 1)
                    .or_else(|| self.game.key())
                else {
                    return self.expand(node, actor, span);
                };
                if let Some(to_come) = solution.get(key) {
                    return Ok(node.earned + to_come);
                }
                let to_come = self.expand(Node { earned: 0.0, ..node }, actor, Span::ALL)?;
                if let Cache::Whole(solution) = &mut self.cache {
                    solution.insert(key, to_come)?;
                }
                Ok(node.earned + to_come)
            }
        }
    }

    #[inline(always)]
    fn through_table(
        &mut self,
        table: &Expectations,
        node: Node,
        actor: Option<Player>,
        span: Span,
    ) -> Result<f64, Halt> {
        // What is still to come can be shared, unless its utility depends on what has been earned.
        let (context, earned) = match self.cast.utility.is_linear() {
            true => (node.depth.into(), node.earned),
            false => (mix(node.earned.to_bits()) ^ u64::from(node.depth), 0.0),
        };
        let Some(address) = self.game.key().and_then(|key| table.address(key, context)) else {
            return self.expand(node, actor, span);
        };
        if let Some(Expectation { value, bound, proven }) = table.probe(address) {
            let value = value + earned;
            if bound == Bound::Exact || bound == bound_of(value, span) {
                self.guesses += u64::from(!proven);
                return Ok(value);
            }
        }
        let guesses = self.guesses;
        let value = self.expand(node, actor, span)?;
        let (bound, proven) = (bound_of(value, span), self.guesses == guesses);
        table.store(address, Expectation { value: value - earned, bound, proven });
        Ok(value)
    }

    fn expand(&mut self, node: Node, actor: Option<Player>, span: Span) -> Result<f64, Halt> {
        cpu::accelerated(
            #[inline(always)]
            || {
                if node.height >= MAX_HEIGHT {
                    return Err(Halt::TooDeep);
                }
                let (mut moves, mut odds) = self.lists.pop().unwrap_or_default();
                moves.clear();
                self.game.moves(&mut moves);
                let value = match self.cast.role(actor)? {
                    _ if moves.is_empty() => return Err(Halt::NoMoves),
                    Role::Average => {
                        let share =
                            (node.run < 1.0).then(|| (self.width * node.run).ceil() as usize);
                        let samples = self.samples.into_iter().chain(share).min();
                        match samples.filter(|&samples| moves.len() > samples) {
                            Some(samples) => self.sample(actor, samples, &moves, &mut odds)?,
                            None => {
                                self.stagger(&mut moves);
                                fill_odds(&self.game, actor, &moves, &mut odds)?;
                            }
                        }
                        self.average(node, actor, &moves, &odds, span)?
                    }
                    role => self.choose(node, actor, &moves, role == Role::Max, span)?,
                };
                self.lists.push((moves, odds));
                Ok(value)
            },
        )
    }

    /// Keeps the outcomes at evenly spaced points of the odds, each with the share of the points that
    /// it has. The offset comes from the position, so a table and all threads agree on the sample.
    #[inline(never)]
    fn sample(
        &mut self,
        actor: Option<Player>,
        samples: usize,
        moves: &[G::Move],
        odds: &mut Vec<f64>,
    ) -> Result<(), Halt> {
        fill_odds(&self.game, actor, moves, odds)?;
        self.guesses += 1;
        self.draws += 1;
        let position = self.game.key().unwrap_or_else(|| key_of(&(self.draws, moves)));
        let random = mix(position ^ self.options.seed.unwrap_or(0)) >> 11;
        let (offset, mut sum, mut passed) = (random as f64 / (1u64 << 53) as f64, 0.0, 0);
        let last = odds.iter().rposition(|&odds| odds > 0.0);
        for (index, odds) in odds.iter_mut().enumerate() {
            sum += *odds;
            let points = ((sum * samples as f64 + offset) as usize).clamp(passed, samples);
            let points = if Some(index) == last { samples } else { points };
            (*odds, passed) = ((points - passed) as f64 / samples as f64, points);
        }
        Ok(())
    }

    /// Gives each thread its own order of outcomes.
    #[inline(always)]
    fn stagger(&self, outcomes: &mut [G::Move]) {
        if self.thread > 0 {
            outcomes.rotate_left(self.thread / 2 % outcomes.len());
            if self.thread % 2 == 1 {
                outcomes.reverse();
            }
        }
    }

    #[inline(always)]
    fn choose(
        &mut self,
        node: Node,
        actor: Option<Player>,
        moves: &[G::Move],
        maximising: bool,
        mut span: Span,
    ) -> Result<f64, Halt> {
        let mut best = if maximising { f64::NEG_INFINITY } else { f64::INFINITY };
        for mv in moves {
            let value = self.after(node, actor, mv, span)?;
            if maximising {
                (best, span.alpha) = (best.max(value), span.alpha.max(value));
            } else {
                (best, span.beta) = (best.min(value), span.beta.min(value));
            }
            if span.alpha >= span.beta {
                break;
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn average(
        &mut self,
        node: Node,
        actor: Option<Player>,
        moves: &[G::Move],
        odds: &[f64],
        span: Span,
    ) -> Result<f64, Halt> {
        let bounds = self.cast.bounds(&self.game, node.earned);
        let (least, most) = bounds.unwrap_or_default();
        let mut average = bounds.map(|bounds| Average::new(span, bounds));
        let mut sum = 0.0;
        for (mv, &odds) in moves.iter().zip(odds).filter(|(_, odds)| **odds > 0.0) {
            let mut term = Term { odds, least, most };
            let span = average.map_or(Span::ALL, |average| average.span_for(term));
            let value = self.after(
                Node { reach: node.reach * odds, run: node.run * odds, ..node },
                actor,
                mv,
                span,
            )?;
            if let Some(bound) =
                average.as_mut().and_then(|average| average.settle(&mut term, span, value))
            {
                return Ok(bound);
            }
            sum += odds * value;
        }
        Ok(sum)
    }
}

#[inline(always)]
fn bound_of(value: f64, span: Span) -> Bound {
    if value >= span.beta {
        Bound::Lower
    } else if value <= span.alpha {
        Bound::Upper
    } else {
        Bound::Exact
    }
}
