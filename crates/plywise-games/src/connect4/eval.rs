use plywise::eval::squash;
use plywise::{Evaluator, Player};

use super::game::Connect4;
use super::grid::{EVEN_ROWS, ODD_ROWS, column};

/// Judges threats and the hold on the centre.
///
/// A threat is an empty cell that would complete four. When the board fills up, the first player
/// gets the odd rows and the second the even ones, so a threat on such a row counts for more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threats;

#[inline(always)]
fn worth(stones: u64, threats: u64, own_rows: u64) -> i32 {
    let count = |cells: u64| cells.count_ones() as i32;
    let middle = column(2) | column(3) | column(4);
    30 * count(threats)
        + 50 * count(threats & own_rows)
        + 8 * count(stones & middle)
        + 10 * count(stones & column(3))
}

impl Evaluator<Connect4> for Threats {
    #[inline(always)]
    fn evaluate(&mut self, game: &Connect4, player: Player) -> f64 {
        let my_rows = if game.player() == 0 { ODD_ROWS } else { EVEN_ROWS };
        let lead = worth(game.mine, game.my_threats, my_rows)
            - worth(game.theirs(), game.their_threats, !my_rows);
        f64::from(if player == game.player() { lead } else { -lead })
    }

    fn expectation(&mut self, game: &Connect4, player: Player) -> f64 {
        squash(self.evaluate(game, player), 150.0)
    }
}
