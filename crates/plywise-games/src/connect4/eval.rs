use plywise::eval::{Term, squash};
use plywise::{Evaluator, Player};

use super::game::Connect4;
use super::grid::{EVEN_ROWS, ODD_ROWS, column};

/// Judges threats and the hold on the centre.
///
/// A threat is an empty cell that would complete four. When the board fills up, the first player
/// gets the odd rows and the second the even ones, so a threat on such a row counts for more.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threats;

const WEIGHTS: [(&str, i32); 4] = [
    ("threats", 30),
    ("threats on the player's own rows", 50),
    ("discs in the three middle columns", 8),
    ("discs in the centre column", 10),
];

/// For each of the [`WEIGHTS`], the mover's count less the opponent's.
#[inline(always)]
fn leads(game: &Connect4) -> [i32; 4] {
    let lead = |mine: u64, theirs: u64| mine.count_ones() as i32 - theirs.count_ones() as i32;
    let my_rows = if game.player() == 0 { ODD_ROWS } else { EVEN_ROWS };
    let (middle, theirs) = (column(2) | column(3) | column(4), game.theirs());
    [
        lead(game.my_threats, game.their_threats),
        lead(game.my_threats & my_rows, game.their_threats & !my_rows),
        lead(game.mine & middle, theirs & middle),
        lead(game.mine & column(3), theirs & column(3)),
    ]
}

impl Evaluator<Connect4> for Threats {
    #[inline(always)]
    fn evaluate(&mut self, game: &Connect4, player: Player) -> f64 {
        let leads = leads(game);
        let lead: i32 = (0..WEIGHTS.len()).map(|index| WEIGHTS[index].1 * leads[index]).sum();
        f64::from(if player == game.player() { lead } else { -lead })
    }

    fn breakdown(&mut self, game: &Connect4, player: Player) -> Vec<Term> {
        let sign = if player == game.player() { 1 } else { -1 };
        let term = |(lead, (name, weight)): (i32, (_, i32))| {
            Term::new(name, (sign * lead).into(), weight.into())
        };
        leads(game).into_iter().zip(WEIGHTS).map(term).collect()
    }

    fn expectation(&mut self, game: &Connect4, player: Player) -> f64 {
        squash(self.evaluate(game, player), 150.0)
    }
}
