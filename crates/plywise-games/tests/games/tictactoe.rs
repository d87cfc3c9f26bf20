use plywise::eval::Zero;
use plywise::game::conformance::Check;
use plywise::game::{legal_moves, perft};
use plywise::search::{Behaviour, Model, Paths, Solver, Textbook};
use plywise::{Engine, Game, Limits, Turn, Value};
use plywise_games::tictactoe::{Cell, OpenLines, TicTacToe};
use plywise_games::{Notation, Rules};

use crate::{assert_exact_mode_is_minimax, assert_text_round_trips, random_positions};

fn position(text: &str) -> TicTacToe {
    TicTacToe::set_up(&Rules::new(), Some(text)).unwrap()
}

#[test]
fn the_game_tree_has_its_known_size() {
    let game = position(".../.../...");
    assert_eq!(
        [5, 6, 7, 8, 9].map(|depth| perft(&game, depth)),
        [15_120, 54_720, 148_176, 200_448, 127_872]
    );
    let report = Textbook::minimax().search(&game, OpenLines, &Limits::new()).unwrap();
    assert_eq!((report.value, report.nodes), (Value::DRAW, 549_946));
}

#[test]
fn the_policy_covers_every_unfinished_position_with_its_minimax_value() {
    let policy = Solver::new().policy(&position(".../.../..."), 10_000, &Limits::new()).unwrap();
    // Of the 5,478 positions, 958 are final.
    assert_eq!(policy.len(), 4520);
    for decision in policy {
        let all = Textbook::minimax()
            .top(9)
            .search(&decision.position, OpenLines, &Limits::new())
            .unwrap();
        let chosen = all.top.iter().find(|line| line.moves[0] == decision.best_move).unwrap();
        assert_eq!(
            (decision.value, chosen.value),
            (all.value, all.value),
            "{:?}",
            decision.position
        );
    }
}

#[test]
fn larger_boards_have_their_known_values() {
    for (width, height, line, first_player_wins) in
        [(4, 3, 3, true), (4, 4, 3, true), (4, 4, 4, false), (5, 4, 4, false), (9, 1, 3, false)]
    {
        let value = Solver::new()
            .solve(&TicTacToe::new(width, height, line).unwrap(), &Limits::new())
            .unwrap()
            .value;
        assert!(if first_player_wins {
            matches!(value, Value::Win(_))
        } else {
            value == Value::DRAW
        });
    }
}

#[test]
fn a_short_win_is_solved_on_the_largest_board() {
    assert_eq!(
        Solver::new().solve(&TicTacToe::new(15, 15, 3).unwrap(), &Limits::new()).unwrap().value,
        Value::Win(5)
    );
}

#[test]
fn every_search_takes_the_faster_win_and_the_longer_defence() {
    // First, b2 wins by a fork and c3 wins at once. Then, only blocking at c3 puts off the loss.
    for (text, best, value) in
        [("xx./o../.o.", "c3", Value::Win(1)), ("xx./o../...", "c3", Value::Loss(4))]
    {
        let (game, limits) = (position(text), Limits::new());
        for report in [
            Textbook::minimax().search(&game, OpenLines, &limits),
            Textbook::alphabeta().search(&game, OpenLines, &limits),
            Engine::new(OpenLines).search(&game, &limits),
            Solver::new().solve(&game, &limits),
        ] {
            let report = report.unwrap();
            assert_eq!(
                (game.move_text(report.best_move().unwrap()).as_str(), report.value),
                (best, value)
            );
        }
    }
}

#[test]
fn against_a_random_opponent_x_wins_all_but_one_game_in_192() {
    let search = Textbook::star2().model(Model::new().player(1, Behaviour::Random));
    let value = search.search(&position(".../.../..."), OpenLines, &Limits::new()).unwrap().value;
    assert!((value.points().unwrap() - 191.0 / 192.0).abs() < 1e-9);
}

#[test]
fn three_players_take_turns_and_the_losers_share_the_loss() {
    let rules = Rules::parse(["players=3", "size=4x4", "line=3"]).unwrap();
    let start = TicTacToe::set_up(&rules, None).unwrap();
    Check::new().games(30).game(&start).unwrap();
    Check::new().evaluator(&start, OpenLines).unwrap();
    assert_text_round_trips(&start, &rules);
    // O and Z both threaten to win, and X can stop only one. Stopped, a selfish O stops Z.
    let game = TicTacToe::set_up(&rules, Some("oo../..../zz.x/x...")).unwrap();
    let selfish =
        Textbook::maxn().top(16).search(&game, OpenLines, &Limits::new().depth(3)).unwrap();
    assert_eq!(game.move_text(selfish.best_move().unwrap()), "c4");
    assert!(selfish.value > Value::Points(-0.5) && selfish.top[1].value == Value::Points(-0.5));
    assert_eq!(
        Textbook::paranoid().search(&game, OpenLines, &Limits::new().depth(3)).unwrap().value,
        Value::Loss(3)
    );
}

#[test]
fn it_conforms() {
    for settings in [
        ["size=3x3", "line=3"],
        ["size=5x3", "line=4"],
        ["size=6x6", "line=4"],
        ["size=2x2", "line=1"],
    ] {
        let rules = Rules::parse(settings).unwrap();
        let start = TicTacToe::set_up(&rules, None).unwrap();
        Check::new().games(30).game(&start).unwrap();
        Check::new().evaluator(&start, OpenLines).unwrap();
        assert_text_round_trips(&start, &rules);
        assert_exact_mode_is_minimax(&random_positions(&start, 4), OpenLines, 3);
    }
    assert_text_round_trips(&TicTacToe::new(15, 15, 5).unwrap(), &Rules::new());
}

#[test]
fn bad_rules_and_impossible_positions_are_refused() {
    for (rule, text, message) in [
        ("size=16x3", None, "from 1 to 15"),
        ("size=big", None, "a width and a height"),
        ("line=4", None, "does not fit a 3x3 board"),
        ("lines=4", None, "it has size, line"),
        ("size=4x4", Some(".../.../..."), "the size rule says 4x4"),
        ("line=3", Some("x../../..."), "row 2 has 2 cells, but row 1 has 3"),
        ("line=3", Some("x?./.../..."), "'?' in row 1"),
        ("line=3", Some("xx./.../..."), "X has 2 marks and O has 0"),
        ("line=3", Some("xxx/oo./o.."), "O moved after X had won"),
        ("line=3", Some("xxx./oo.o/xxx./o.o."), "no single move completes"),
    ] {
        let error =
            TicTacToe::set_up(&Rules::parse([rule]).unwrap(), text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

/// The odds that `choose` wins and loses as `me`, against a player who moves at random.
fn odds_against_random(
    game: &TicTacToe,
    me: usize,
    choose: &dyn Fn(&TicTacToe) -> Cell,
) -> [f64; 2] {
    let moves = match game.turn() {
        Turn::Over(outcome) => return [1.0, -1.0].map(|it| f64::from(outcome.payoff(me, 2) == it)),
        Turn::Player(player) if player == me => vec![choose(game)],
        _ => legal_moves(game),
    };
    moves.iter().fold([0.0; 2], |sums, mv| {
        let mut next = game.clone();
        next.play(mv);
        let odds = odds_against_random(&next, me, choose);
        [0, 1].map(|result| sums[result] + odds[result] / moves.len() as f64)
    })
}

#[test]
fn the_paths_player_beats_a_random_one_more_often_than_minimax_does_and_never_loses() {
    let (start, limits) = (TicTacToe::set_up(&Rules::new(), None).unwrap(), Limits::new());
    let paths = |game: &TicTacToe| Paths::new().search(game, 1, &limits).unwrap().line()[0];
    let minimax =
        |game: &TicTacToe| Textbook::minimax().search(game, Zero, &limits).unwrap().line()[0];
    for me in 0..2 {
        let [wins, losses] = odds_against_random(&start, me, &paths);
        let [plain_wins, _] = odds_against_random(&start, me, &minimax);
        assert!(wins > plain_wins && losses == 0.0, "{wins} against {plain_wins}");
    }
}

#[test]
fn its_features_follow_its_moves() {
    let game = TicTacToe::new(5, 4, 4).unwrap();
    plywise::game::conformance::Check::new().features(&game).unwrap();
}
