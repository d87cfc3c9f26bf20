use plywise::eval::Zero;
use plywise::game::Payoffs;
use plywise::search::{Solver, Textbook};
use plywise::{Error, Game, Limits, Outcome, Turn, Value};

/// Two plies: the first player picks a row, and the second a payoff in it.
#[derive(Clone)]
struct Rows(&'static [[f64; 3]], Vec<usize>);

impl Game for Rows {
    type Move = usize;

    fn turn(&self) -> Turn {
        match self.1[..] {
            [row, column] => Turn::Over(Outcome::Points(Payoffs::new(&[
                self.0[row][column],
                -self.0[row][column],
            ]))),
            _ => Turn::Player(self.1.len()),
        }
    }

    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend(0..if self.1.is_empty() { self.0.len() } else { 3 });
    }

    fn play(&mut self, &mv: &usize) {
        self.1.push(mv);
    }
}

#[test]
fn alphabeta_skips_the_two_leaves_of_the_classic_lecture_tree() {
    let game = Rows(&[[3.0, 12.0, 8.0], [2.0, 4.0, 6.0], [14.0, 5.0, 2.0]], Vec::new());
    for (search, nodes) in [(Textbook::minimax(), 13), (Textbook::alphabeta(), 11)] {
        let report = search.search(&game, Zero, &Limits::new()).unwrap();
        assert_eq!(
            (report.value, report.line(), report.nodes, report.depth),
            (Value::Points(3.0), &[0, 0][..], nodes, 2)
        );
    }
}

#[test]
fn a_tie_goes_to_the_first_move_and_cuts_the_second() {
    let game = Rows(&[[5.0, 5.0, 9.0], [5.0, 7.0, 7.0]], Vec::new());
    let report = Textbook::alphabeta().search(&game, Zero, &Limits::new()).unwrap();
    assert_eq!((report.line(), report.nodes), (&[0, 0][..], 7));
}

#[test]
fn points_finer_than_the_solver_keeps_are_left_to_the_textbook() {
    let game = Rows(&[[1.0 / 3.0, 1.0, 1.0]], Vec::new());
    let error = Solver::with_hash_bytes(64).solve(&game, &Limits::new()).unwrap_err();
    assert!(matches!(error, Error::Unsuitable { instead: "alphabeta", .. }));
    assert_eq!(
        Textbook::alphabeta().search(&game, Zero, &Limits::new()).unwrap().value,
        Value::Points(1.0 / 3.0)
    );
}
