//! One game of self-play, and the examples that come of it.
//!
//! On a board for two, every move is searched. Where luck or the other players decide much, a result says
//! little and more games are worth more, so a move looks one ply ahead or comes straight from the policy.

use std::array::from_fn;

use fastrand::Rng;
use plywise::Turn;
use plywise::game::{Kind, Payoffs};
use plywise::internal::{Encoded, Parameters, Vector};

use super::cursor::Cursor;
use super::examples::Examples;
use super::targets::{Target, Teacher};

/// A game that runs this long is given up, chance events included.
pub(super) const LONGEST_GAME: usize = 4000;
/// Where no chance varies the games: the share of the moves that are played at random, so that bad
/// positions are known too, and the plies in which the move is drawn from its target.
const BLUNDERS: f32 = 0.02;
const OPENING: usize = 12;
/// The λ of TD(λ) after a search, and where moves earn rewards. Otherwise it lets the result reach back
/// over this share of the game.
const HINDSIGHT: f64 = 0.7;
const REWARDED: f64 = 0.88;
const HORIZON: f64 = 0.3;
/// The same with dice for two, where values are surer. There every move is judged.
const DICE_HORIZON: f64 = 0.06;
const SHORTEST_HORIZON: f64 = 6.0;
/// Otherwise, with no search, so many moves are judged for each that is played, on average.
const JUDGED_MOVES: f64 = 3.5;

struct Ply {
    seen: Encoded,
    /// What each player earns by the move from here.
    rewards: Vector,
    /// The network's values, with the mover's as it was studied.
    values: Vector,
    shares: Vec<f32>,
    /// Whether it becomes an example. Too many from one game would teach that game by heart.
    is_studied: bool,
    /// Whether the move that was played says little of what the position is worth.
    strays: bool,
}

pub(super) struct SelfPlayGame<'a> {
    pub(super) playouts: u64,
    pub(super) kind: Kind,
    pub(super) network: &'a Parameters,
    pub(super) must_end: &'a dyn Fn() -> bool,
}

/// Whether self-play searches its moves.
pub(super) fn searches(kind: Kind) -> bool {
    kind == Kind::new()
}

fn is_dice_duel(kind: Kind) -> bool {
    kind == Kind::new().chance(true)
}

impl SelfPlayGame<'_> {
    pub(super) fn play(
        &self,
        cursor: &mut dyn Cursor,
        seed: u64,
        examples: &mut Examples,
    ) -> Result<(), plywise::Error> {
        let (mut rng, mut steps, kind) = (Rng::with_seed(seed), Vec::<Ply>::new(), self.kind);
        let (random_plies, mut turns, mut listed) = (rng.usize(..5), 0, 0);
        cursor.restart();
        for _ in 0..LONGEST_GAME {
            let turn = cursor.turn();
            if matches!(turn, Turn::Over(_)) || (self.must_end)() {
                break;
            }
            let is_studied = searches(kind)
                || is_dice_duel(kind)
                || rng.f64() * listed as f64 <= JUDGED_MOVES * turns as f64;
            // No search meets the deal before the first move.
            if turn == Turn::Chance && (turns == 0 || !is_studied) {
                cursor.play_random(rng.f64())?;
                continue;
            }
            let Some(seen) = cursor.encoded() else { break };
            let Target { shares, value, best, choice } =
                self.target(cursor, &seen, is_studied, &mut rng)?;
            let (reward, strays) = match turn {
                Turn::Chance => (cursor.play_random(rng.f64()).map(|_| 0.0)?, false),
                _ if kind.chance => (cursor.play(choice), false),
                _ if turns < random_plies || rng.f32() < BLUNDERS => {
                    (cursor.play_random(rng.f64())?, true)
                }
                _ => {
                    let is_varied = turns < OPENING && is_studied && choice == best;
                    let place = if is_varied { draw(&shares, rng.f32()) } else { choice };
                    (cursor.play(place), place != best)
                }
            };
            (turns, listed) =
                (turns + usize::from(turn != Turn::Chance), listed + seen.priors.len());
            let (viewer, gain) = (seen.viewer, value - seen.estimates[seen.viewer]);
            let rewards = from_fn(|player| kind.share(player, viewer, reward));
            let values =
                from_fn(|player| seen.estimates[player] + kind.share(player, viewer, gain));
            steps.push(Ply { seen, rewards, values, shares, is_studied, strays });
        }
        let end = match cursor.turn() {
            Turn::Over(outcome) => Some(from_fn(|player| outcome.payoff(player, kind.players))),
            _ => None,
        };
        self.record(&steps, end, examples);
        Ok(())
    }

    fn target(
        &self,
        cursor: &mut dyn Cursor,
        seen: &Encoded,
        is_studied: bool,
        rng: &mut Rng,
    ) -> Result<Target, plywise::Error> {
        let teacher = Teacher { head: self.network.head, scale: self.network.scale.into() };
        match cursor.turn() {
            Turn::Chance => Ok(Target::unstudied(seen, 0)),
            _ if seen.priors.is_empty() => Err(super::cursor::NO_MOVE),
            _ if !is_studied => {
                let sharpened = Vec::from_iter(seen.priors.iter().map(|it| it * it));
                Ok(Target::unstudied(seen, draw(&sharpened, rng.f32())))
            }
            _ if !searches(self.kind) => Ok(teacher.greedy(cursor, seen)),
            _ if self.network.cells.is_some() => teacher.judged(cursor, seen, self.playouts, rng),
            _ => teacher.improved(cursor, seen, self.playouts, rng),
        }
    }

    /// Each position's value blends its own with those after it, and at last the result: TD(λ).
    fn record(&self, steps: &[Ply], mut later: Option<Vector>, examples: &mut Examples) {
        let (head, players) = (self.network.head, self.kind.players);
        let lambda = match searches(self.kind) {
            true => HINDSIGHT,
            false if steps.iter().any(|it| it.rewards != Vector::default()) => REWARDED,
            false if is_dice_duel(self.kind) => {
                1.0 - 1.0 / (DICE_HORIZON * steps.len() as f64).max(SHORTEST_HORIZON)
            }
            false => 1.0 - 1.0 / (HORIZON * steps.len() as f64).max(2.0),
        };
        for Ply { seen, rewards, values, shares, is_studied, strays } in steps.iter().rev() {
            let returns = later
                .filter(|_| !strays)
                .map_or(*values, |later| from_fn(|it| rewards[it] + later[it]));
            let blend: Vector = from_fn(|it| lambda * returns[it] + (1.0 - lambda) * values[it]);
            if *is_studied {
                // The network's own guess at a chance event would teach it nothing.
                let targets = if shares.is_empty() { &returns } else { &blend };
                let first = if head.width(players) == 1 { seen.viewer } else { seen.origin };
                let seated: [f32; Payoffs::MAX_PLAYERS] =
                    from_fn(|seat| targets[(first + seat) % players] as f32);
                examples.push(
                    &seated[..head.width(players)],
                    &seen.features,
                    &seen.outputs,
                    shares,
                );
            }
            later = Some(blend);
        }
    }
}

fn draw(weights: &[f32], random: f32) -> usize {
    let mut rest = random * weights.iter().sum::<f32>();
    let drawn = weights.iter().position(|weight| {
        rest -= weight;
        rest < 0.0
    });
    drawn.unwrap_or(0)
}
