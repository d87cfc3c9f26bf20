use plywise::eval::{Term, squash};
use plywise::{Evaluator, Player};

use super::game::Connect4;
use super::grid::{ACROSS, BOARD, EVEN_ROWS, ODD_ROWS, above, column, fours};

/// Judges threats, open lines and the hold on the centre.
///
/// A threat is an empty cell that would complete four. When the board fills up, the first player
/// gets the odd rows and the second the even ones, so a threat on such a row usually wins by zugzwang.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threats;

/// A logistic fit to the results of self-play, in hundredths of the log-odds of winning, and rounded.
const WEIGHTS: [(&str, i32); 3] = [
    ("a threat that wins as the board fills up", 110),
    ("rows and diagonals of four that are still open", 13),
    ("discs in the centre column", 10),
];

/// For each of the [`WEIGHTS`], the first player's count less the second's.
#[inline(always)]
fn leads(game: &Connect4) -> [i32; 3] {
    let mut sides = [(game.mine, game.my_threats), (game.theirs(), game.their_threats)];
    sides.swap(0, game.player());
    let [(first, odd), (second, even)] = sides;
    let (odd, even) = (odd & ODD_ROWS, even & EVEN_ROWS);
    // An odd threat beats an even one, unless that lies beneath it.
    let zugzwang = if odd & !above(even) != 0 { 1 } else { -i32::from(even != 0) };
    let count = |cells: u64| cells.count_ones() as i32;
    let open = |blockers: u64| {
        let free = BOARD & !blockers;
        count(fours(free, ACROSS)) + count(fours(free, ACROSS - 1)) + count(fours(free, ACROSS + 1))
    };
    [zugzwang, open(second) - open(first), count(first & column(3)) - count(second & column(3))]
}

impl Evaluator<Connect4> for Threats {
    #[inline(always)]
    fn evaluate(&mut self, game: &Connect4, player: Player) -> f64 {
        let leads = leads(game);
        let lead: i32 = (0..WEIGHTS.len()).map(|index| WEIGHTS[index].1 * leads[index]).sum();
        f64::from(if player == 0 { lead } else { -lead })
    }

    fn breakdown(&mut self, game: &Connect4, player: Player) -> Vec<Term> {
        let sign = if player == 0 { 1 } else { -1 };
        let term = |(lead, (name, weight)): (i32, (_, i32))| {
            Term::new(name, (sign * lead).into(), weight.into())
        };
        leads(game).into_iter().zip(WEIGHTS).map(term).collect()
    }

    fn expectation(&mut self, game: &Connect4, player: Player) -> f64 {
        squash(self.evaluate(game, player), 150.0)
    }
}
