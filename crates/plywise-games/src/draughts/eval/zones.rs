//! The classroom evaluator.

use plywise::eval::{Table, Tally, Term, squash};
use plywise::{Evaluator, Player};

use crate::draughts::grid::squares;
use crate::draughts::{Draughts, Variant};

/// A man, and then a king: on the edge, on the next ring, and in the centre.
const WORTH: [f64; 6] = [4.0, 2.0, 1.0, 16.0, 6.0, 6.0];

/// Values pieces by how near the edge they stand, where they cannot be captured.
///
/// A man is worth 4 on the edge, 2 on the next ring and 1 in the centre. A king is worth 16 on the
/// edge and 6 elsewhere. The estimate is the player's total less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zones;

fn count<V: Variant>(game: &Draughts<V>, player: Player, tally: &mut Tally<'_>) {
    let (grid, board, side) = (V::RULES.grid, &game.now.board, Draughts::<V>::side(player));
    let (inner, centre) = (grid.inner(grid.all), grid.inner(grid.inner(grid.all)));
    let entry = |square| {
        let [inner, centre, king] = [inner, centre, board.kings].map(|set| set >> square & 1);
        (inner + centre + 3 * king) as usize
    };
    squares(board.pieces(side)).for_each(|square| tally.add(entry(square)));
    squares(board.pieces(side.other())).for_each(|square| tally.subtract(entry(square)));
}

impl<V: Variant> Evaluator<Draughts<V>> for Zones {
    fn evaluate(&mut self, game: &Draughts<V>, player: Player) -> f64 {
        Table::new(&WORTH, count::<V>).total(game, player)
    }

    fn breakdown(&mut self, game: &Draughts<V>, player: Player) -> Vec<Term> {
        let term = |entry: usize| {
            let only: [f64; 6] = std::array::from_fn(|other| f64::from(other == entry));
            let (piece, zone) =
                (["men", "kings"], ["on the edge", "on the next ring", "in the centre"]);
            let name = format!("{} {}", piece[entry / 3], zone[entry % 3]);
            Term::new(name, Table::new(only, count::<V>).total(game, player), WORTH[entry])
        };
        (0..WORTH.len()).map(term).collect()
    }

    fn expectation(&mut self, game: &Draughts<V>, player: Player) -> f64 {
        squash(self.evaluate(game, player), 8.0)
    }

    fn unit(&self) -> f64 {
        4.0
    }
}
