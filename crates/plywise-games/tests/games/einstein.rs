use plywise::game::conformance::Check;
use plywise::game::legal_moves;
use plywise::search::{Expectimax, Solver, Textbook};
use plywise::{Game, Limits, Turn, Value};
use plywise_games::einstein::{EinStein, Race};
use plywise_games::{Notation, Rules};

use crate::{assert_text_round_trips, random_positions};

fn position(text: &str) -> EinStein {
    EinStein::set_up(&Rules::new(), Some(text)).unwrap()
}

#[test]
fn a_missing_cube_passes_the_move_to_its_neighbours() {
    let game = position("A..../.B.../....E/...../....a 1 4");
    let names: Vec<_> = legal_moves(&game).iter().map(|mv| game.move_text(mv)).collect();
    assert_eq!(names, ["b4c3", "b4b3", "e3e2", "b4c4"]);
}

#[test]
fn a_race_is_worth_its_odds() {
    // Red wins at once unless it rolls a 1, and then Blue does.
    let value = Solver::new()
        .solve(&position("....A/.a.../...../...F./..... 1 -"), &Limits::new())
        .unwrap()
        .value;
    assert!((value.points().unwrap() - (5.0 - 1.0) / 6.0).abs() < 1e-9);
}

#[test]
fn star1_star2_and_the_engine_give_the_expectimax_value_for_less() {
    let (mut nodes, limits, mut engine) = ([0; 4], Limits::new().depth(4), Expectimax::new(Race));
    for game in random_positions(&EinStein::new(), 3).into_iter().step_by(3) {
        let [plain, star1, star2] = [Textbook::expectimax(), Textbook::star1(), Textbook::star2()]
            .map(|search| search.search(&game, Race, &limits).unwrap());
        let reports = [plain, star1, star2, engine.search(&game, &limits).unwrap()];
        let points = |value: Value| value.points().unwrap();
        for (count, report) in nodes.iter_mut().zip(&reports) {
            assert!((points(report.value) - points(reports[0].value)).abs() < 1e-9, "{game:?}");
            assert_eq!(report.best_move().is_none(), game.turn() == Turn::Chance);
            *count += report.nodes;
        }
    }
    assert!(nodes[1..].iter().all(|&count| count < nodes[0]), "{nodes:?}");
}

#[test]
fn it_conforms() {
    Check::new().game(&EinStein::new()).unwrap();
    Check::new().evaluator(&EinStein::new(), Race).unwrap();
    assert_text_round_trips(&EinStein::new(), &Rules::new());
}

#[test]
fn bad_positions_are_refused() {
    for (text, message) in [
        ("A..../....a", "5 rows of 5"),
        ("AA.../...../...../...../....a", "twice"),
        ("G..../...../...../...../....a", "'G' in row 1"),
        ("A..../...../...../...../....a 1 7", "1 to 6"),
        ("a..../...../...../...../....A", "after the game was won"),
    ] {
        assert!(
            EinStein::set_up(&Rules::new(), Some(text)).unwrap_err().to_string().contains(message),
            "{text}"
        );
    }
}

#[test]
fn its_features_follow_its_moves() {
    plywise::game::conformance::Check::new().features(&EinStein::new()).unwrap();
}
