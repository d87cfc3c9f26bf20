//! What the first side wins in a game. With stakes, that says more than how often it wins.

use plywise_app::Position;
use plywise_lab::matches::GameRecord;

/// By pair, the first side's payoffs so far.
#[derive(Default)]
pub(super) struct Winnings(std::collections::BTreeMap<u64, Vec<f64>>);

impl Winnings {
    /// A game that its rules did not end has no payoff, and its pair is left out.
    pub(super) fn add(&mut self, game: &GameRecord, start: Option<Position>) {
        let end = start.and_then(|it| game.moves.iter().try_fold(it, |it, mv| it.after(mv).ok()));
        if let Some(verdict) = end.and_then(|it| it.verdict()) {
            let own = game.first_plays.iter().filter_map(|&player| verdict.payoffs.get(player));
            self.0.entry(game.number / 2).or_default().push(own.sum());
        }
    }

    /// The mean over the first `pairs`, and half the width of its 95% interval. It takes two pairs.
    pub(super) fn mean(&self, pairs: u64) -> Option<(f64, f64)> {
        let whole = self.0.range(..pairs).filter(|it| it.1.len() == 2);
        let means: Vec<f64> = whole.map(|(_, pair)| (pair[0] + pair[1]) / 2.0).collect();
        let count = means.len() as f64;
        let mean = means.iter().sum::<f64>() / count;
        let squares: f64 = means.iter().map(|it| (it - mean).powi(2)).sum();
        (count > 1.0).then(|| (mean, 1.96 * (squares / (count - 1.0) / count).sqrt()))
    }
}
