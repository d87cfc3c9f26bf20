use plywise::{Evaluator, Player};

use super::game::{TicTacToe, urgency};

/// Counts the lines that each player has begun and could still complete. Each mark nearer to
/// completion makes a line worth five times as much.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenLines;

impl Evaluator<TicTacToe> for OpenLines {
    #[inline]
    fn evaluate(&mut self, game: &TicTacToe, player: Player) -> f64 {
        let worth = |player| -> i32 {
            (1..game.shape.line_length)
                .map(|missing| urgency(missing) * i32::from(game.lines_lacking(player, missing)))
                .sum()
        };
        f64::from(worth(player) - worth(1 - player))
    }

    fn unit(&self) -> f64 {
        50.0
    }
}
