//! The value head: how a network's outputs become the players' payoffs.

use super::net::exp;
use crate::game::Kind;

/// What the outputs of a value stand for. Where there are several, they go round the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Head {
    /// Two adversaries: the log-odds that the viewer wins.
    Duel,
    /// One player, or several who all get the same: their points.
    Team,
    /// One of several wins: a logit for each.
    Winner,
    /// Each player's points.
    Points,
}

impl Head {
    /// In the order of their numbers in a file.
    pub(super) const ALL: [Head; 4] = [Head::Duel, Head::Team, Head::Winner, Head::Points];

    /// For a game whose random games gave these `totals`, one for each player.
    pub(super) fn of(kind: Kind, totals: &[Vec<f64>]) -> Head {
        let is_level = |totals: &Vec<f64>| totals.iter().all(|&it| it == totals[0]);
        let loss = -1.0 / (kind.players.max(2) - 1) as f64;
        let has_winner = |totals: &Vec<f64>| totals.iter().all(|it| [1.0, loss].contains(it));
        let is_drawn = |totals: &Vec<f64>| totals.iter().all(|&it| it == 0.0);
        match (kind.players, kind.zero_sum) {
            (1, _) => Head::Team,
            (2, true) => Head::Duel,
            (_, true) if totals.iter().all(|it| has_winner(it) || is_drawn(it)) => Head::Winner,
            (_, false) if totals.iter().all(is_level) && !totals.iter().all(is_drawn) => Head::Team,
            _ => Head::Points,
        }
    }

    /// The number of its outputs.
    #[inline]
    pub fn width(self, players: usize) -> usize {
        if matches!(self, Head::Duel | Head::Team) { 1 } else { players }
    }

    /// Whether payoffs are the outputs themselves, and so have no bounds.
    pub fn is_linear(self) -> bool {
        matches!(self, Head::Team | Head::Points)
    }

    /// Turns outputs into payoffs, as shares of the network's scale.
    #[inline(always)]
    pub fn activate(self, outputs: &mut [f32]) {
        match self {
            Head::Duel => outputs[0] = 2.0 / (1.0 + exp(-outputs[0])) - 1.0,
            Head::Winner => {
                softmax(outputs);
                let players = outputs.len() as f32;
                outputs.iter_mut().for_each(|it| *it = (*it * players - 1.0) / (players - 1.0));
            }
            Head::Team | Head::Points => {}
        }
    }
}

/// Turns logits into probabilities.
#[inline(always)]
pub fn softmax(logits: &mut [f32]) {
    let most = logits.iter().fold(f32::MIN, |most, &it| if it > most { it } else { most });
    logits.iter_mut().for_each(|it| *it = exp(*it - most));
    let per_sum = 1.0 / logits.iter().sum::<f32>();
    logits.iter_mut().for_each(|it| *it *= per_sum);
}
