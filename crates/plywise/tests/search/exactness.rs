//! Every exact search agrees with plain minimax on seeded random games.

use plywise::game::legal_moves;
use plywise::search::{Options, Order, Solver, Textbook};
use plywise::{Engine, Limits, Report};

use crate::games::{Maze, assert_playable, mover, oracle, oracle_of_move};

const TO_THE_END: u32 = 30;

/// The report has the `top` best values, each with a move that achieves it.
#[track_caller]
fn assert_exact(game: &Maze, report: &Report<u64>, depth: u32, top: usize) {
    let value_of = |mv| oracle_of_move(game, mv, mover(game), depth);
    let mut values: Vec<_> = legal_moves(game).into_iter().map(value_of).collect();
    values.sort_by(|a, b| b.partial_cmp(a).unwrap());
    values.truncate(top);
    assert_eq!(report.value, oracle(game, mover(game), depth), "{game:?} at depth {depth}");
    assert_eq!(report.top.iter().map(|line| line.value).collect::<Vec<_>>(), values, "{game:?}");
    for line in &report.top {
        assert_eq!(value_of(line.moves[0]), line.value, "{game:?} at depth {depth}");
        assert_playable(game, &line.moves);
    }
}

fn cases(seeds: u64) -> impl Iterator<Item = (Maze, u32, usize)> {
    (0..seeds).flat_map(|seed| {
        [1, 2, 3, 4, 5, 7, TO_THE_END]
            .map(|depth| (Maze::new(seed), depth, 1 + seed as usize % 5 / 2))
    })
}

#[test]
fn textbook_searches_match_the_oracle() {
    let alphabeta = Textbook::alphabeta();
    for (game, depth, top) in cases(150) {
        for search in [
            Textbook::minimax(),
            alphabeta,
            alphabeta.order(Order::Priority),
            alphabeta.order(Order::History),
        ] {
            let report = search.top(top).search(&game, Maze::estimate, &Limits::new().depth(depth));
            assert_exact(&game, &report.unwrap(), depth, top);
        }
    }
}

#[test]
fn exact_mode_matches_the_oracle() {
    let mut engine = Engine::new(Maze::estimate);
    for (game, depth, top) in cases(600) {
        engine.set_options(Options::new().exact(true).top(top)).unwrap();
        // With a limit that can interrupt it, the engine searches every depth on the way.
        for limits in [Limits::new(), Limits::new().nodes(u64::MAX)] {
            assert_exact(&game, &engine.search(&game, &limits.depth(depth)).unwrap(), depth, top);
        }
    }
}

#[test]
fn exact_mode_holds_on_threads_that_share_a_tiny_table() {
    let options = Options::new().exact(true).threads(3).hash_bytes(512);
    let mut engine = Engine::with_options(Maze::estimate, options).unwrap();
    for (game, depth, _) in cases(60) {
        assert_exact(&game, &engine.search(&game, &Limits::new().depth(depth)).unwrap(), depth, 1);
    }
}

#[test]
fn without_limits_the_engine_solves_the_game_and_stops() {
    let mut engine = Engine::new(Maze::estimate);
    for game in (0..400).map(Maze::new) {
        let report = engine.search(&game, &Limits::new()).unwrap();
        assert_exact(&game, &report, TO_THE_END, 1);
        assert!(report.depth <= 10, "{game:?} went to depth {}", report.depth);
    }
}

#[test]
fn the_solver_matches_the_oracle() {
    for bytes in [64, 1 << 16] {
        let mut solver = Solver::with_hash_bytes(bytes);
        for game in (0..600).map(Maze::new) {
            assert_exact(&game, &solver.solve(&game, &Limits::new()).unwrap(), TO_THE_END, 1);
        }
    }
}
