use plywise::eval::Term;
use plywise::{Evaluator, Player};

use super::game::{TicTacToe, urgency};

/// Counts the lines that each player has begun and could still complete. Each mark nearer to
/// completion makes a line worth five times as much.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenLines;

#[inline]
fn worth(game: &TicTacToe, player: Player) -> i32 {
    (1..game.shape.line_length)
        .map(|missing| urgency(missing) * i32::from(game.lines_lacking(player, missing)))
        .sum()
}

impl Evaluator<TicTacToe> for OpenLines {
    #[inline]
    fn evaluate(&mut self, game: &TicTacToe, player: Player) -> f64 {
        let lead = |other| worth(game, player) - worth(game, other);
        f64::from((0..game.players).filter(|&other| other != player).map(lead).sum::<i32>())
    }

    fn breakdown(&mut self, game: &TicTacToe, player: Player) -> Vec<Term> {
        let term = |missing: usize| {
            let lines = |player| f64::from(game.lines_lacking(player, missing));
            let lead = (0..game.players).map(|other| lines(player) - lines(other)).sum();
            Term::new(format!("open lines that lack {missing}"), lead, urgency(missing).into())
        };
        (1..game.shape.line_length).map(term).collect()
    }

    /// Takes a player's share of all the open lines for the odds of winning.
    fn expectation(&mut self, game: &TicTacToe, player: Player) -> f64 {
        let weight = |player| f64::from(worth(game, player) + 100);
        let (share, players) =
            (weight(player) / (0..game.players).map(weight).sum::<f64>(), game.players as f64);
        (players * share - 1.0) / (players - 1.0)
    }

    fn unit(&self) -> f64 {
        50.0
    }
}
