use std::collections::BTreeSet;

use super::Played;

/// What a run of games came to.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The games.
    pub games: u64,
    /// The players' moves in them all.
    pub moves: u64,
    /// The games that each player won.
    pub wins: Vec<u64>,
    /// The games that nobody won.
    pub draws: u64,
    /// In a game for one, the mean score.
    pub mean_score: Option<f64>,
    /// Its 95% interval, given two games or more.
    pub score_interval: Option<(f64, f64)>,
    /// Each milestone, and the share of games that got that far.
    pub reached: Vec<(u64, f64)>,
}

impl Summary {
    /// Sums up games for so many `players`.
    pub fn of(games: &[Played], players: usize) -> Summary {
        let count = games.len() as f64;
        let won_by = |winner| games.iter().filter(|game| game.winner == winner).count() as u64;
        let scores: Vec<f64> = games.iter().filter_map(|game| game.score).collect();
        let mean = scores.iter().sum::<f64>() / count;
        let interval = || {
            let squares: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
            let margin = student_95(count - 1.0) * (squares / (count - 1.0) / count).sqrt();
            (mean - margin, mean + margin)
        };
        let best: Vec<u64> = games.iter().filter_map(|game| game.milestone).collect();
        let share = |tile| (tile, best.iter().filter(|&&best| best >= tile).count() as f64 / count);
        // Every doubling on the way to the best is listed, even if no game ended on it.
        let doublings = best.iter().flat_map(|&tile| {
            std::iter::successors(Some(tile), |tile| (*tile > 2).then_some(tile / 2))
        });
        Summary {
            games: games.len() as u64,
            moves: games.iter().map(|game| game.moves).sum(),
            wins: (0..players).map(Some).map(won_by).collect(),
            draws: won_by(None),
            mean_score: (!scores.is_empty()).then_some(mean),
            score_interval: (scores.len() > 1).then(interval),
            reached: doublings.collect::<BTreeSet<_>>().into_iter().map(share).collect(),
        }
    }
}

/// The 97.5% point of Student's t: tabulated for few degrees of freedom, and then by its series.
fn student_95(freedom: f64) -> f64 {
    let series = 1.96 + 2.372 / freedom + 2.823 / freedom.powi(2) + 2.556 / freedom.powi(3);
    [12.706, 4.303, 3.182].get(freedom as usize - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    #[test]
    fn students_t_matches_the_tables() {
        for (freedom, tabulated) in [(4.0, 2.776), (9.0, 2.262), (19.0, 2.093), (120.0, 1.980)] {
            assert!((super::student_95(freedom) - tabulated).abs() < 0.01);
        }
    }
}
