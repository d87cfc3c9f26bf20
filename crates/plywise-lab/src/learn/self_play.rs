//! One game of self-play, and the examples that come of it.

use fastrand::Rng;
use plywise::internal::{Encoded, exp};
use plywise::search::Options;
use plywise::{Turn, Value};

use super::cursor::{Cursor, Study};
use super::examples::Examples;

/// A game that runs this long is given up, chance events included.
pub(super) const LONGEST_GAME: usize = 1000;
/// The share of the root's priors that is random, so that no move is never tried.
const NOISE: f64 = 0.15;
/// The share of the moves that are played at random, so that bad positions are known too.
const BLUNDERS: f32 = 0.02;
/// The share of a position's value that comes from later in the game, and not from its own search.
const HINDSIGHT: f64 = 0.7;
/// By how many times e a move's prior should grow, for each whole win that it does better than the others.
const SHARPNESS: f32 = 8.0;

/// On a grid, the share of the moves that take the cell which the opponent wanted, so that blocks are seen.
const BLOCKS: f32 = 0.2;

/// Where every move is judged: what its logit and its value count for in its share, and how much the
/// search favours moves that it has seldom tried.
const LOGIT_WEIGHT: f32 = 0.4;
const VALUE_WEIGHT: f32 = 4.0;
const EXPLORATION: f64 = 0.75;

/// What is learned of a position.
#[derive(Default)]
struct Target {
    /// How often each move should be played.
    shares: Vec<f32>,
    /// For the viewer.
    value: f64,
    best: usize,
    /// The move to play.
    choice: usize,
}

struct Ply {
    seen: Encoded,
    /// What the first player earns by the move from here.
    reward: f64,
    /// What the search found, for the first player.
    value: f64,
    shares: Vec<f32>,
    /// Whether the move that was played says little of what the position is worth.
    strays: bool,
}

pub(super) struct SelfPlayGame<'a> {
    pub(super) playouts: u64,
    /// The payoff of a certain win.
    pub(super) scale: f64,
    /// Whether the network judges every move of the root before the search.
    pub(super) judges_moves: bool,
    pub(super) must_end: &'a dyn Fn() -> bool,
}

impl SelfPlayGame<'_> {
    pub(super) fn play(
        &self,
        cursor: &mut dyn Cursor,
        seed: u64,
        examples: &mut Examples,
    ) -> Result<(), plywise::Error> {
        let (mut rng, mut steps) = (Rng::with_seed(seed), Vec::<Ply>::new());
        let mut random_plies = rng.u32(..5);
        cursor.restart();
        for _ in 0..LONGEST_GAME {
            let turn = cursor.turn();
            if matches!(turn, Turn::Over(_)) || (self.must_end)() {
                break;
            }
            let Some(seen) = cursor.encoded() else { break };
            let Target { shares, value, best, choice } = match turn {
                Turn::Player(_) if self.judges_moves => self.judged(cursor, &seen, &mut rng)?,
                Turn::Player(_) => {
                    let options = Options::new().noise(NOISE).seed(Some(rng.u64(..)));
                    let study = cursor.study(options, self.playouts, Vec::new())?;
                    self.improved(&seen, &study.tallies)
                }
                _ => Target { value: seen.estimate, ..Target::default() },
            };
            let is_random = random_plies > 0 || rng.f32() < BLUNDERS;
            let sign = [1.0, -1.0][seen.viewer];
            let (reward, strays) = match turn {
                Turn::Player(_) if is_random => (cursor.play_random(rng.f64())?, true),
                Turn::Player(_) => {
                    // The opening is varied, and the rest played in earnest.
                    let is_varied = steps.len() < 12 && choice == best;
                    let place = if is_varied { draw(&shares, rng.f32()) } else { choice };
                    (cursor.play(place), place != best)
                }
                _ => (cursor.play_random(rng.f64()).map(|_| 0.0)?, false),
            };
            random_plies = random_plies.saturating_sub(turn.player().is_some().into());
            steps.push(Ply { seen, reward: sign * reward, value: sign * value, shares, strays });
        }
        let end = if let Turn::Over(it) = cursor.turn() { Some(it.payoff(0, 2)) } else { None };
        self.record(&steps, end, examples);
        Ok(())
    }

    fn worth(&self, value: Value) -> f64 {
        value.points().unwrap_or(value.payoff() * self.scale)
    }

    fn best(&self, tallies: &[(u32, Value)]) -> Option<usize> {
        let score = |&(visits, value): &(u32, Value)| match value {
            Value::Win(plies) => f64::MAX / f64::from(plies + 1),
            Value::Loss(plies) => -1.0 / f64::from(plies + 1),
            Value::Points(points) => f64::from(visits) + (points / self.scale + 1.0) / 4.0,
        };
        (0..tallies.len()).max_by(|&a, &b| score(&tallies[a]).total_cmp(&score(&tallies[b])))
    }

    /// Every move's value counts towards its share. A move that the priors miss would else never be
    /// searched, and so never be learned.
    fn judged(
        &self,
        cursor: &mut dyn Cursor,
        seen: &Encoded,
        rng: &mut Rng,
    ) -> Result<Target, plywise::Error> {
        let odds = |value: f64| (0.99 * (value / self.scale).clamp(-1.0, 1.0) as f32).atanh();
        let merit =
            |place: usize, odds: f32| LOGIT_WEIGHT * seen.priors[place].ln() + VALUE_WEIGHT * odds;
        let glances = Vec::from_iter(cursor.judge_moves().into_iter().map(odds));
        let merits =
            Vec::from_iter(glances.iter().enumerate().map(|(place, &it)| merit(place, it)));
        let favourite = (0..merits.len()).max_by(|&a, &b| merits[a].total_cmp(&merits[b]));
        let mut priors = softmax(merits);
        // Exponential noise varies which moves are searched.
        priors.iter_mut().for_each(|prior| *prior *= 0.3 - (1.0 - rng.f32()).ln());
        let options = Options::new().seed(Some(rng.u64(..))).exploration(Some(EXPLORATION));
        let Study { tallies, reply } = cursor.study(options, self.playouts, priors)?;
        let Some((best, favourite)) = self.best(&tallies).zip(favourite) else {
            return Ok(Target { value: seen.estimate, ..Target::default() });
        };
        let value = self.worth(tallies[best].1);
        // A move that was not searched loses as much as the search did, and never passes the best.
        let (most, loss) = (odds(value), (glances[favourite] - odds(value)).max(0.0));
        let merits =
            tallies.iter().zip(glances).enumerate().map(|(place, (&(visits, found), glance))| {
                let odds =
                    if visits > 0 { odds(self.worth(found)) } else { (glance - loss).min(most) };
                merit(place, odds) + f32::from(place == best)
            });
        let choice = reply.filter(|_| rng.f32() < BLOCKS).unwrap_or(best);
        Ok(Target { shares: softmax(merits.collect()), value, best, choice })
    }

    /// The priors, shifted towards the moves that did well. With few playouts, values say more than
    /// visits do.
    fn improved(&self, seen: &Encoded, tallies: &[(u32, Value)]) -> Target {
        let Encoded { priors, estimate, .. } = seen;
        let Some(best) = self.best(tallies) else {
            return Target { value: *estimate, ..Target::default() };
        };
        let weighed = tallies.iter().map(|&(visits, value)| f64::from(visits) * self.worth(value));
        let visits = tallies.iter().map(|it| f64::from(it.0)).sum::<f64>();
        let usual = (weighed.sum::<f64>() + estimate) / (visits + 1.0);

        let share = |(prior, &(visits, value)): (&f32, &(u32, Value))| {
            let lead = match value {
                Value::Points(points) => {
                    ((points - usual) / self.scale) as f32 * visits as f32 / (visits as f32 + 1.0)
                }
                proven => proven.payoff() as f32,
            };
            // The power of 3/4 keeps the priors from hardening, generation after generation.
            (prior * prior.sqrt()).sqrt() * exp(SHARPNESS * lead)
        };
        let mut shares: Vec<f32> = priors.iter().zip(tallies).map(share).collect();
        let sum: f32 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= sum);
        Target { shares, value: self.worth(tallies[best].1), best, choice: best }
    }

    /// Each position's value blends its own search with those after it, and at last the result: TD(λ).
    fn record(&self, steps: &[Ply], mut later: Option<f64>, examples: &mut Examples) {
        for Ply { seen, reward, value, shares, strays } in steps.iter().rev() {
            // The network's own guess at a chance event would teach it nothing.
            let hindsight = if shares.is_empty() { 1.0 } else { HINDSIGHT };
            let target = match later.filter(|_| !strays) {
                Some(later) => hindsight * (reward + later) + (1.0 - hindsight) * value,
                None => *value,
            };
            let for_viewer = (target / self.scale * [1.0, -1.0][seen.viewer]).clamp(-1.0, 1.0);
            examples.push(for_viewer as f32, &seen.features, &seen.outputs, shares);
            // Its guess does average out the luck, for the moves before it.
            later = Some(if shares.is_empty() { (target + value) / 2.0 } else { target });
        }
    }
}

fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|it| *it = exp(*it - most));
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|it| *it /= sum);
    logits
}

fn draw(shares: &[f32], mut random: f32) -> usize {
    let drawn = shares.iter().position(|share| {
        random -= share;
        random < 0.0
    });
    drawn.unwrap_or(0)
}
