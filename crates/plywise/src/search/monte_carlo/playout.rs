//! One playout: its way down the tree, what it finds there, and its random moves from there on.

use fastrand::Rng;
use smart_default::SmartDefault;

use super::board::Board;
use super::plan::{LONGEST_PLAYOUT, Plan};
use super::tree::Proof;
use crate::game::{Kind, weighted_index};
use crate::search::budget::{Halt, Meter};
use crate::search::model::{Role, Vector};
use crate::{Outcome, Player, Turn, Value};

/// Moves are told apart by so many slots, which the players share.
const SLOTS: usize = 1 << 13;
/// A random playout draws up to so many moves, and plays the one that has done best so far.
const MOST_DRAWN: usize = 4;
/// The tree grows no deeper, chance events included.
const DEEPEST_TREE: usize = 2000;

fn slot(player: Option<Player>, code: u16) -> u16 {
    ((usize::from(code) + 1021 * player.map_or(0, |it| it + 1)) % SLOTS) as u16
}

#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) node: usize,
    pub(super) actor: Option<Player>,
    pub(super) index: usize,
    pub(super) child: usize,
    /// What stands in for the result until that is known.
    pub(super) feigned: f64,
}

#[derive(SmartDefault)]
pub(super) struct Playout {
    pub(super) path: Vec<Hop>,
    #[default(true)]
    pub(super) may_grow: bool,
    /// Whether its results are final.
    pub(super) is_settled: bool,
    pub(super) results: Vector,
    /// The players' moves down to the leaf.
    pub(super) plies: u32,
    pub(super) proof: Option<Proof>,
    #[default((Role::Max, None))]
    pub(super) actor: (Role, Option<Player>),
    /// One for each of the leaf's moves, if it grows.
    pub(super) priors: Vec<f32>,
    pub(super) slots: Vec<u16>,
    /// The players' random moves.
    pub(super) rolled: Vec<u16>,
}

impl Playout {
    pub(super) fn begin(&mut self) {
        self.path.clear();
        self.priors.clear();
        self.slots.clear();
        self.rolled.clear();
        (self.is_settled, self.results, self.plies, self.proof) = Default::default();
    }
}

/// The moves that one playout has made.
#[derive(Default)]
pub(super) struct Marks {
    stamps: Vec<u32>,
    now: u32,
}

impl Marks {
    pub(super) fn begin(&mut self, slots: &[u16]) {
        self.stamps.resize(SLOTS, 0);
        self.now = self.now.wrapping_add(1);
        slots.iter().for_each(|&slot| self.add(slot));
    }

    pub(super) fn add(&mut self, slot: u16) {
        self.stamps[usize::from(slot)] = self.now;
    }

    pub(super) fn has(&self, slot: u16) -> bool {
        self.stamps[usize::from(slot)] == self.now
    }
}

/// One thread's means of playing out.
pub(super) struct Scout<'a> {
    pub(super) board: &'a mut dyn Board,
    pub(super) meter: Meter<'a>,
    pub(super) rng: Rng,
    pub(super) marks: Marks,
    /// How playouts have ended for the player who made each move, wherever that was: a mean and a count.
    records: Vec<(f32, f32)>,
    movers: Vec<Player>,
    odds: Vec<f64>,
    weights: Vec<f32>,
}

impl<'a> Scout<'a> {
    pub(super) fn new(board: &'a mut dyn Board, meter: Meter<'a>, seed: u64) -> Scout<'a> {
        let (marks, records, movers, odds, weights) = Default::default();
        Scout { board, meter, rng: Rng::with_seed(seed), marks, records, movers, odds, weights }
    }

    /// Finds the results of playouts whose ways are chosen.
    pub(super) fn play_out(&mut self, playouts: &mut [Playout], plan: &Plan) -> Result<(), Halt> {
        let mut waiting = 0;
        for playout in playouts.iter_mut() {
            if playout.is_settled {
                self.meter.count()?;
                continue;
            }
            self.reach_leaf(playout, plan)?;
            if playout.is_settled {
                continue;
            }
            let earned = playout.results;
            if plan.estimates() && plan.batch > 1 {
                self.board.set_aside(waiting);
                waiting += 1;
            } else if plan.estimates() {
                self.estimate(playout, plan)?;
            }
            // The root must have its moves, however tight the limits.
            if plan.rollouts > 0.0 && !playout.path.is_empty() {
                let rolled = self.roll_out(playout, plan, earned)?;
                for player in 0..plan.cast.kind.players {
                    playout.results[player] += plan.rollouts * (rolled[player] - earned[player]);
                }
            }
        }
        if waiting > 0 {
            self.estimate_batch(playouts, plan, waiting)?;
        }
        for playout in playouts.iter_mut().filter(|it| !it.is_settled) {
            playout.results = plan.cast.worth_to_all(playout.results)?;
        }
        Ok(())
    }

    fn reach_leaf(&mut self, playout: &mut Playout, plan: &Plan) -> Result<(), Halt> {
        for (hop, &reward) in playout.path.iter().zip(self.board.walk(&playout.path)?) {
            self.meter.count()?;
            playout.plies += u32::from(hop.actor.is_some());
            plan.cast.earn(&mut playout.results, hop.actor, reward);
        }
        let actor = match self.board.turn() {
            Turn::Over(outcome) => {
                let payoffs = plan.cast.final_totals(playout.results, outcome);
                return settle(playout, plan, payoffs, outcome.value(plan.cast.root, 0));
            }
            turn => turn.player(),
        };
        playout.actor = (plan.cast.role(actor)?, actor);
        if plan.estimates() {
            self.board.look();
            let may_be_known = plan.ranks_wins && actor.is_some() && !playout.path.is_empty();
            if may_be_known && let Some(known) = self.board.known_value() {
                let known = if actor == Some(plan.cast.root) { known } else { -known };
                let mut payoffs = playout.results;
                payoffs[plan.cast.root] += known.payoff();
                return settle(playout, plan, payoffs, known);
            }
        }
        if playout.may_grow && playout.plies < plan.depth && playout.path.len() < DEEPEST_TREE {
            self.list_moves(playout, plan)?;
        }
        Ok(())
    }

    /// Gives the leaf's moves their odds, or priors that favour none.
    fn list_moves(&mut self, playout: &mut Playout, plan: &Plan) -> Result<(), Halt> {
        let (count, (role, actor)) = (self.board.list(false), playout.actor);
        if count == 0 {
            return Err(Halt::NoMoves);
        } else if role == Role::Average {
            self.board.odds(actor, &mut self.odds)?;
            playout.priors.extend(self.odds.iter().map(|&odds| odds as f32));
            return Ok(());
        }
        // At this size the bonus of a move does not depend on how many others there are.
        let even = 1.0 / (count as f32).sqrt();
        // Random numbers break the ties, which would else go to the moves listed first.
        playout.priors.extend((0..count).map(|_| even * (1.0 + self.rng.f32() / 128.0)));
        if plan.rave != Some(0.0) {
            playout.slots.extend((0..count).map(|index| slot(actor, self.board.code(index))));
        }
        Ok(())
    }

    fn estimate(&mut self, playout: &mut Playout, plan: &Plan) -> Result<(), Halt> {
        let (judges, mut estimates) = (judges(plan), Vector::default());
        self.board.expectations(judges.start, &mut estimates[judges.clone()]);
        for player in judges {
            playout.results[player] += (1.0 - plan.rollouts) * plan.payoff(estimates[player])?;
        }
        if takes_priors(playout) {
            self.weights.clear();
            self.board.priors(&mut self.weights)?;
            adopt_priors(playout, &self.weights)?;
        }
        Ok(())
    }

    fn estimate_batch(
        &mut self,
        playouts: &mut [Playout],
        plan: &Plan,
        waiting: usize,
    ) -> Result<(), Halt> {
        for player in judges(plan) {
            let judgements = self.board.judge_batch(player);
            if judgements.len() != waiting {
                return Err(Halt::BadJudgement);
            }
            for (playout, it) in playouts.iter_mut().filter(|it| !it.is_settled).zip(judgements) {
                playout.results[player] += (1.0 - plan.rollouts) * plan.payoff(it.expectation)?;
                if takes_priors(playout) {
                    adopt_priors(playout, &it.priors)?;
                }
            }
        }
        Ok(())
    }

    /// Plays on at random, with a leaning to the moves that have done well, and returns the totals.
    fn roll_out(
        &mut self,
        playout: &mut Playout,
        plan: &Plan,
        mut totals: Vector,
    ) -> Result<Vector, Halt> {
        if plan.depth == LONGEST_PLAYOUT
            && let Some(outcome) = self.board.playout(self.rng.clone().u64(..))
        {
            self.meter.count()?;
            self.rng.u64(..);
            return Ok(plan.cast.final_totals(totals, outcome));
        }
        self.records.resize(SLOTS, (0.0, 0.0));
        self.movers.clear();
        let mut plies = playout.plies;
        for _ in 0..2 * LONGEST_PLAYOUT {
            let actor = match self.board.turn() {
                Turn::Over(outcome) => {
                    totals = plan.cast.final_totals(totals, outcome);
                    break;
                }
                _ if plies >= plan.depth => break,
                turn => turn.player(),
            };
            self.meter.count()?;
            let role = plan.cast.role(actor)?;
            let count = self.board.list(plan.ranks_wins && plan.cast.kind == Kind::new());
            let index = match actor {
                _ if count == 0 => return Err(Halt::NoMoves),
                None => self.draw_outcome()?,
                Some(_) if role == Role::Average => self.rng.u32(..count as u32) as usize,
                Some(player) => {
                    let (index, slot) = self.draw_move(player, count);
                    playout.rolled.push(slot);
                    self.movers.push(player);
                    index
                }
            };
            plies += u32::from(actor.is_some());
            let reward = self.board.play(index)?;
            plan.cast.earn(&mut totals, actor, reward);
        }
        for (&slot, &player) in playout.rolled.iter().zip(&self.movers) {
            let result = match plan.cast.role(Some(player))? {
                Role::Min => -totals[plan.cast.root],
                _ => totals[player % totals.len()],
            };
            let (mean, count) = &mut self.records[usize::from(slot)];
            *count += 1.0;
            *mean += (result as f32 - *mean) / *count;
        }
        Ok(totals)
    }

    fn draw_move(&mut self, player: Player, count: usize) -> (usize, u16) {
        let (mut bits, mut best) = (self.rng.u64(..), (f32::NEG_INFINITY, 0, 0));
        for _ in 0..count.div_ceil(3).min(MOST_DRAWN) {
            let index = (((bits & 0xffff) * count as u64) >> 16) as usize;
            let slot = slot(Some(player), self.board.code(index));
            let (mean, tries) = self.records[usize::from(slot)];
            let promise = if tries == 0.0 { f32::MAX } else { mean };
            best = if promise > best.0 { (promise, index, slot) } else { best };
            bits >>= 16;
        }
        (best.1, best.2)
    }

    fn draw_outcome(&mut self) -> Result<usize, Halt> {
        self.board.odds(None, &mut self.odds)?;
        Ok(weighted_index(self.rng.f64(), self.odds.iter().copied()))
    }

    /// Plays one random game. Unless that is for points, it gives the usual size of its estimates.
    pub(super) fn usual_estimate(&mut self, player: Player) -> Result<Option<f64>, Halt> {
        const LONGEST: usize = 400;
        let (mut sum, mut estimates) = (0.0, 0.0);
        self.board.walk(&[])?;
        for _ in 0..LONGEST {
            let actor = match self.board.turn() {
                Turn::Over(Outcome::Points(_)) => return Ok(None),
                Turn::Over(_) => break,
                turn => turn.player(),
            };
            self.board.look();
            let mut estimate = [0.0];
            self.board.expectations(player, &mut estimate);
            (sum, estimates) = (sum + estimate[0].abs().min(1e9), estimates + 1.0);
            let index = match (self.board.list(false), actor) {
                (0, _) => return Err(Halt::NoMoves),
                (_, None) => self.draw_outcome()?,
                (count, _) => self.rng.u32(..count as u32) as usize,
            };
            if self.board.play(index)? != 0.0 {
                return Ok(None);
            }
        }
        Ok(Some((sum / estimates).max(1.0)))
    }
}

/// The players whose results the tree keeps.
fn judges(plan: &Plan) -> std::ops::Range<Player> {
    if plan.proves { plan.cast.root..plan.cast.root + 1 } else { 0..plan.cast.kind.players }
}

fn settle(playout: &mut Playout, plan: &Plan, payoffs: Vector, value: Value) -> Result<(), Halt> {
    (playout.results, playout.is_settled) = (plan.cast.worth_to_all(payoffs)?, true);
    let payoff = playout.results[plan.cast.root];
    let is_ranked = plan.ranks_wins && value.plies().is_some();
    let value = if is_ranked { value } else { Value::Points(payoff) };
    playout.proof = plan.proves.then_some(Proof { value, payoff });
    Ok(())
}

fn takes_priors(playout: &Playout) -> bool {
    !playout.priors.is_empty() && playout.actor.0 != Role::Average && playout.actor.1.is_some()
}

pub(super) fn adopt_priors(playout: &mut Playout, weights: &[f32]) -> Result<(), Halt> {
    let sum: f32 = weights.iter().sum();
    let are_weights = sum.is_finite() && weights.iter().all(|&it| it >= 0.0);
    if !weights.is_empty() && (weights.len() != playout.priors.len() || !are_weights) {
        return Err(Halt::BadJudgement);
    } else if sum > 0.0 {
        playout.priors.iter_mut().zip(weights).for_each(|(prior, weight)| *prior = weight / sum);
    }
    Ok(())
}
