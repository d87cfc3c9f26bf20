use plywise::game::conformance::Check;
use plywise::game::{legal_moves, perft};
use plywise::search::{Solver, Textbook};
use plywise::{Game, Limits, Value};
use plywise_games::connect4::{Connect4, Threats};
use plywise_games::{Notation, Rules};

use crate::{assert_exact_mode_is_minimax, assert_text_round_trips, random_positions, rows};

fn assert_solves(table: &str) {
    let mut solver = Solver::new();
    for [moves, score] in rows(table) {
        let value =
            solver.solve(&moves.parse::<Connect4>().unwrap(), &Limits::new()).unwrap().value;
        let size = |plies: u32| 22 - (moves.len() as i32 + plies as i32 + 1) / 2;
        let found = match value {
            Value::Win(plies) => size(plies),
            Value::Loss(plies) => -size(plies),
            Value::Points(points) => points as i32,
        };
        assert_eq!(found.to_string(), score, "{moves}");
    }
}

#[test]
fn endings_and_middle_games_are_solved() {
    assert_solves(include_str!("../data/connect4-end.tsv"));
    assert_solves(include_str!("../data/connect4-mid.tsv"));
}

#[test]
fn openings_are_solved() {
    assert_solves(include_str!("../data/connect4-early.tsv"));
}

#[test]
fn the_solvers_shortcuts_agree_with_plain_alphabeta() {
    let mut solver = Solver::with_hash_bytes(1 << 20);
    // Play that avoids losing at once reaches the full boards on which the bounds bite.
    for seed in 0..1500 {
        let (mut game, mut rng) = (Connect4::new(), fastrand::Rng::with_seed(seed));
        while !legal_moves(&game).is_empty() {
            if game.position_text().len() >= 28 {
                let value =
                    Textbook::alphabeta().search(&game, Threats, &Limits::new()).unwrap().value;
                assert!(game.bounds().contains(&value), "{game:?} is worth {value}");
                assert_eq!(solver.solve(&game, &Limits::new()).unwrap().value, value, "{game:?}");
            }
            let mut moves = Vec::new();
            game.candidate_moves(&mut moves);
            game.play(&rng.choice(moves).unwrap());
        }
    }
}

#[test]
fn seven_plies_lose_only_the_overfull_columns() {
    assert_eq!(perft(&Connect4::new(), 7), 7u64.pow(7) - 7);
}

#[test]
fn it_conforms() {
    Check::new().game(&Connect4::new()).unwrap();
    Check::new().evaluator(&Connect4::new(), Threats).unwrap();
    assert_text_round_trips(&Connect4::new(), &Rules::new());
    assert_exact_mode_is_minimax(&random_positions(&Connect4::new(), 30), Threats, 5);
}

#[test]
fn positions_are_read_as_people_type_them() {
    for text in ["4 4 5 3", "4,4,5,3", "４４５３", " 4453\u{a0}", "\"4453\""] {
        assert_eq!(text.parse::<Connect4>().unwrap().position_text(), "4453");
    }
    for (text, message) in [
        ("4480", "move 3: \"8\" is not a legal move"),
        ("4444444", "move 7: \"4\" is not a legal move; the legal moves are 1 2 3 5 6 7"),
        ("12121212", "move 8: \"2\" cannot be played: the game is over"),
        ("4453\t2", "nothing else"),
    ] {
        let error = text.parse::<Connect4>().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn its_features_follow_its_moves() {
    plywise::game::conformance::Check::new().features(&Connect4::new()).unwrap();
}
