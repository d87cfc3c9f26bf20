//! Exact values and best replies.
//!
//! With perfect recall, a leaf's probability is chance's part times one number for each player: the
//! product of the player's own probabilities up to a slot. So one pass over the leaves and one over a
//! player's sets do the work of a walk through the whole tree.

use std::collections::HashMap;

use super::register::{Profile, Seat, quoted, strategy_of};
use super::{ExtensiveForm, Strategy};
use crate::{Error, Player};

/// How good a strategy is, when every player follows it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assessment {
    /// What each player can expect.
    pub values: Vec<f64>,
    /// How much more each could get by a best reply, while the others keep to it.
    pub gains: Vec<f64>,
}

impl Assessment {
    /// The mean of the [`gains`](Assessment::gains). It is 0 at an equilibrium.
    pub fn exploitability(&self) -> f64 {
        self.gains.iter().sum::<f64>() / self.gains.len() as f64
    }

    /// The same, with each gain in its player's [scale](ExtensiveForm::scales).
    pub(super) fn relative_exploitability(&self, scales: &[f64]) -> f64 {
        self.gains.iter().zip(scales).map(|(gain, scale)| gain / scale).sum::<f64>()
            / scales.len() as f64
    }
}

/// With a tiny share for every move, so that a set which the others never lead to is reached by their slip.
pub(super) fn trembling(profile: &Profile) -> Profile {
    profile.iter().map(|mix| mix.iter().map(|share| share + 1e-12).collect()).collect()
}

impl Seat {
    /// By slot, the odds that the player's own moves lead there.
    pub(super) fn fill_reach(&self, mix: &[f64], reach: &mut [f64]) {
        reach[0] = 1.0;
        for set in &self.sets {
            let before = reach[set.parent as usize];
            for (reach, share) in reach[set.slots()].iter_mut().zip(&mix[set.slots()]) {
                *reach = before * share;
            }
        }
    }

    /// Adds to each slot's worth that of the sets which follow it, when they are played by `mix`.
    pub(super) fn follow(&self, mix: &[f64], worths: &mut [f64]) {
        for set in self.sets.iter().rev() {
            worths[set.parent as usize] += set.slots().map(|it| mix[it] * worths[it]).sum::<f64>();
        }
    }

    /// The same when they are played as well as can be. Returns that play.
    pub(super) fn maximise(&self, worths: &mut [f64]) -> Vec<f64> {
        let mut mix = vec![0.0; worths.len()];
        for set in self.sets.iter().rev() {
            let best = set.best(worths);
            mix[best] = 1.0;
            worths[set.parent as usize] += worths[best];
        }
        mix
    }
}

impl ExtensiveForm {
    /// Judges a strategy exactly. Where it says nothing, all moves are taken to be alike. Fails if it
    /// has information or a move that the game has not.
    pub fn assess(&self, strategy: &Strategy) -> Result<Assessment, Error> {
        Ok(self.assess_profile(&self.profile(strategy)?))
    }

    /// The same strategy, but with `player` doing as well as can be against the others.
    pub fn best_reply(&self, strategy: &Strategy, player: Player) -> Result<Strategy, Error> {
        let mut profile = self.profile(strategy)?;
        if player >= self.seats.len() {
            return Err(Error::Request(format!("there is no player {player}")));
        }
        profile[player] = self.reply(player, &profile);
        Ok(strategy_of(&self.seats, &profile))
    }

    /// In the form of a strategy, what each move can expect if all follow `strategy` before and after it.
    pub fn expectations(&self, strategy: &Strategy) -> Result<Strategy, Error> {
        let profile = trembling(&self.profile(strategy)?);
        let reaches = self.reaches(&profile);
        let of = |(player, seat): (Player, &Seat)| {
            let [totals, odds] = [&self.stakes[player].weighted, &self.chances].map(|weights| {
                let mut worths = self.worths(player, &reaches, weights);
                seat.follow(&profile[player], &mut worths);
                worths
            });
            totals
                .iter()
                .zip(odds)
                .map(|(total, odds)| (total / odds.max(f64::MIN_POSITIVE) * 1e9).round() / 1e9)
                .collect()
        };
        Ok(strategy_of(&self.seats, &self.seats.iter().enumerate().map(of).collect()))
    }

    /// The player's best reply to the others' parts of `profile`.
    pub(super) fn reply(&self, player: Player, profile: &Profile) -> Vec<f64> {
        let mut worths = self.worths(player, &self.reaches(profile), &self.stakes[player].weighted);
        self.seats[player].maximise(&mut worths)
    }

    pub(super) fn assess_profile(&self, profile: &Profile) -> Assessment {
        let (reaches, mut values, mut gains) = (self.reaches(profile), Vec::new(), Vec::new());
        for (player, seat) in self.seats.iter().enumerate() {
            let mut worths = self.worths(player, &reaches, &self.stakes[player].weighted);
            let value: f64 = worths.iter().zip(&reaches[player]).map(|(a, b)| a * b).sum();
            seat.maximise(&mut worths);
            values.push(value + 0.0);
            gains.push((worths[0] - value).max(0.0));
        }
        Assessment { values, gains }
    }

    pub(super) fn zeros(&self) -> Profile {
        self.seats.iter().map(|seat| vec![0.0; seat.moves.len()]).collect()
    }

    pub(super) fn in_proportion(&self, weights: &Profile) -> Profile {
        self.seats.iter().zip(weights).map(|(seat, weights)| seat.in_proportion(weights)).collect()
    }

    pub(super) fn reaches(&self, profile: &Profile) -> Profile {
        let mut reaches = self.zeros();
        for (player, seat) in self.seats.iter().enumerate() {
            seat.fill_reach(&profile[player], &mut reaches[player]);
        }
        reaches
    }

    pub(super) fn worths(&self, player: Player, reaches: &Profile, weights: &[f64]) -> Vec<f64> {
        let mut worths = vec![0.0; reaches[player].len()];
        self.add_worths(player, reaches, weights, &mut worths);
        worths
    }

    /// Credits each leaf's weight, times the odds that the others lead there, to the slot of the player's
    /// last move before it.
    pub(super) fn add_worths(
        &self,
        player: Player,
        reaches: &Profile,
        weights: &[f64],
        worths: &mut [f64],
    ) {
        let leaves = self.stakes[player].lasts.iter().zip(weights);
        if self.stakes.len() == 2 {
            let reach = &reaches[1 - player][..];
            for ((&own, weight), &other) in leaves.zip(&self.stakes[1 - player].lasts) {
                worths[own as usize] += weight * reach[other as usize];
            }
            return;
        }
        for (leaf, (&own, weight)) in leaves.enumerate() {
            let others = (0..reaches.len()).filter(|&other| other != player);
            let odds = others.map(|other| reaches[other][self.stakes[other].lasts[leaf] as usize]);
            worths[own as usize] += weight * odds.product::<f64>();
        }
    }

    pub(crate) fn profile(&self, strategy: &Strategy) -> Result<Profile, Error> {
        let mut sets = HashMap::new();
        for (player, seat) in self.seats.iter().enumerate() {
            sets.extend(seat.information.iter().map(|it| (player, it.as_str())).zip(&seat.sets));
        }
        let mut weights = self.zeros();
        for mix in strategy.mixes() {
            let stranger = |what: &str| {
                let (number, place) = (mix.player + 1, quoted(&mix.information));
                Error::Request(format!(
                    "the strategy is for another game: here player {number} has no {what} {place}"
                ))
            };
            let set = sets.get(&(mix.player, mix.information.as_str()));
            let slots = set.ok_or_else(|| stranger("information set"))?.slots();
            for (index, (name, share)) in mix.moves.iter().enumerate() {
                // The moves are usually in the game's order.
                let mut likely_first = slots.clone().skip(index).chain(slots.clone());
                let slot = likely_first.find(|&slot| self.seats[mix.player].moves[slot] == *name);
                let slot = slot.ok_or_else(|| stranger(&format!("move {} at", quoted(name))))?;
                weights[mix.player][slot] += share;
            }
        }
        Ok(self.in_proportion(&weights))
    }
}
