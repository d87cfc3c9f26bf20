//! What self-play makes of one position: its value, and the policy to learn there.

use fastrand::Rng;
use plywise::Value;
use plywise::internal::{Encoded, Head, exp, softmax};
use plywise::search::Options;

use super::cursor::{Cursor, Study};

/// The share of the root's priors that is random, so that no move is never tried.
const NOISE: f64 = 0.15;
/// By how many times e a move's prior should grow, for each whole win that it does better than the others.
const SHARPNESS: f32 = 8.0;

/// On a grid, the share of the moves that take the cell which the opponent wanted, so that blocks are seen.
const BLOCKS: f32 = 0.2;

/// Where every move is judged: what its logit and its value count for in its share, and how much the
/// search favours moves that it has seldom tried.
const LOGIT_WEIGHT: f32 = 0.4;
const VALUE_WEIGHT: f32 = 4.0;
const EXPLORATION: f64 = 0.75;

/// With no search: the logits that a standard deviation of the moves' values counts for, and the least
/// that is taken for one.
const GREED: f32 = 1.5;
const LEAST_SPREAD: f32 = 0.02;

pub(super) struct Target {
    /// How often each move should be played, unless the position was not studied.
    pub(super) shares: Vec<f32>,
    /// For the viewer.
    pub(super) value: f64,
    pub(super) best: usize,
    /// The move to play.
    pub(super) choice: usize,
}

impl Target {
    pub(super) fn unstudied(seen: &Encoded, choice: usize) -> Target {
        Target { shares: Vec::new(), value: seen.estimates[seen.viewer], best: choice, choice }
    }
}

pub(super) struct Teacher {
    pub(super) head: Head,
    pub(super) scale: f64,
}

impl Teacher {
    /// A value as the network's output for it, roughly.
    fn logit(&self, value: f64) -> f32 {
        let share = (value / self.scale) as f32;
        if self.head.is_linear() { share } else { (0.99 * share.clamp(-1.0, 1.0)).atanh() }
    }

    /// The move whose position the network likes best, as in TD-Gammon.
    pub(super) fn greedy(&self, cursor: &mut dyn Cursor, seen: &Encoded) -> Target {
        let values = cursor.judge_moves();
        let Some(best) = (0..values.len()).max_by(|&a, &b| values[a].total_cmp(&values[b])) else {
            return Target::unstudied(seen, 0);
        };
        let mut shares = Vec::from_iter(values.iter().map(|&it| self.logit(it)));
        let mean = shares.iter().sum::<f32>() / shares.len() as f32;
        let variance =
            shares.iter().map(|it| (it - mean).powi(2)).sum::<f32>() / shares.len() as f32;
        let weight = GREED / (variance.sqrt() + LEAST_SPREAD);
        for (share, prior) in shares.iter_mut().zip(&seen.priors) {
            *share = LOGIT_WEIGHT * prior.ln() + weight * *share;
        }
        softmax(&mut shares);
        Target { shares, value: values[best], best, choice: best }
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
    pub(super) fn judged(
        &self,
        cursor: &mut dyn Cursor,
        seen: &Encoded,
        playouts: u64,
        rng: &mut Rng,
    ) -> Result<Target, plywise::Error> {
        let odds = |value| self.logit(value);
        let target_logit =
            |place: usize, odds: f32| LOGIT_WEIGHT * seen.priors[place].ln() + VALUE_WEIGHT * odds;
        let estimates = Vec::from_iter(cursor.judge_moves().into_iter().map(odds));
        let logits = Vec::from_iter(
            estimates.iter().enumerate().map(|(place, &it)| target_logit(place, it)),
        );
        let favourite = (0..logits.len()).max_by(|&a, &b| logits[a].total_cmp(&logits[b]));
        let mut priors = logits;
        softmax(&mut priors);
        // Exponential noise varies which moves are searched.
        priors.iter_mut().for_each(|prior| *prior *= 0.3 - (1.0 - rng.f32()).ln());
        let options = Options::new().seed(Some(rng.u64(..))).exploration(Some(EXPLORATION));
        let Study { tallies, reply } = cursor.study(options, playouts, priors)?;
        let Some((best, favourite)) = self.best(&tallies).zip(favourite) else {
            return Ok(Target::unstudied(seen, 0));
        };
        let value = self.worth(tallies[best].1);
        // A move that was not searched loses as much as the search did, and never passes the best.
        let (most, loss) = (odds(value), (estimates[favourite] - odds(value)).max(0.0));
        let logits = tallies.iter().zip(estimates).enumerate().map(
            |(place, (&(visits, found), estimate))| {
                let odds =
                    if visits > 0 { odds(self.worth(found)) } else { (estimate - loss).min(most) };
                target_logit(place, odds) + f32::from(place == best)
            },
        );
        let choice = reply.filter(|_| rng.f32() < BLOCKS).unwrap_or(best);
        let mut shares = Vec::from_iter(logits);
        softmax(&mut shares);
        Ok(Target { shares, value, best, choice })
    }

    /// The priors, shifted towards the moves that did well. With few playouts, values say more than
    /// visits do.
    pub(super) fn improved(
        &self,
        cursor: &mut dyn Cursor,
        seen: &Encoded,
        playouts: u64,
        rng: &mut Rng,
    ) -> Result<Target, plywise::Error> {
        let options = Options::new().noise(NOISE).seed(Some(rng.u64(..)));
        let tallies = &cursor.study(options, playouts, Vec::new())?.tallies;
        let (priors, estimate) = (&seen.priors, seen.estimates[seen.viewer]);
        let Some(best) = self.best(tallies) else {
            return Ok(Target::unstudied(seen, 0));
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
        Ok(Target { shares, value: self.worth(tallies[best].1), best, choice: best })
    }
}
