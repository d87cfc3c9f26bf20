//! What a game gets from its entry. `tests/web/own.test.js` runs the same games as a program.

#[path = "../../examples/own_games/games.rs"]
mod games;

use std::net::TcpStream;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use games::{Nim, Take};
use plywise::search::{Paths, Signal, Solver};
use plywise::{Game, Limits, Turn, Value};
use plywise_app::api::{Call, Route};
use plywise_app::autoplay::Autoplay;
use plywise_app::learning::{self, Learner, Model};
use plywise_app::picture::Picture;
use plywise_app::{Level, Pace, Position, Settings, catalogue, matches, records, surviving};
use plywise_cli::diagram::Script;
use plywise_cli::layout::Piece;
use plywise_cli::{Entry, Server};
use plywise_games::{Rules, Style};
use plywise_lab::learn::Learning;
use plywise_lab::selfplay::SelfPlay;
use plywise_lab::training::Training;
use serde_json::json;

/// Nim, whose rules panic where one stick is taken from five.
#[derive(Clone, Debug, Hash)]
struct Brittle(Nim);

impl Game for Brittle {
    type Move = Take;

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn moves(&self, moves: &mut Vec<Take>) {
        self.0.moves(moves);
    }

    fn play(&mut self, mv: &Take) {
        assert!((self.0.sticks, mv.0) != (5, 1), "a stick broke");
        self.0.play(mv);
    }
}

const TEN: Nim = Nim { sticks: 10, player: 0 };

static GAMES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let twin = |game: &Nim, mv: &Take| (mv.0.min(if game.sticks == 7 { 2 } else { 3 })).to_string();
    let mut games = games::entries();
    games.push(Entry::builder("twins", TEN).move_names(twin).build());
    games.push(Entry::plain("brittle", Brittle(TEN)));
    games
});

fn game(name: &str) -> &'static Entry {
    GAMES.iter().find(|game| game.name == name).unwrap()
}

fn position(name: &str, moves: &str) -> Position {
    game(name).position(&Rules::new(), Some(moves)).unwrap()
}

fn ask(route: &str, body: &[u8], signal: Signal) -> Result<serde_json::Value, String> {
    let games = if route == "read" { catalogue::games() } else { &GAMES };
    let call = Call { games, engines: &[], body, query: "", signal, progress: &|_| {} };
    Route::named(route).unwrap().answer(&call).map_err(|error| error.to_string())
}

#[test]
fn a_plain_position_is_its_moves_and_a_move_its_debug_text() {
    let now = position("nim", "take_1, 2. Take_3");
    assert_eq!(now.to_string(), "Take_1 Take_3");
    assert_eq!(now.moves(), ["Take_1", "Take_2", "Take_3"]);
    assert_eq!(now.key(), position("nim", "Take_2 Take_2").key());
    assert_eq!(now.diagram(0, Script::Native).to_string(), "Nim { sticks: 6, player: 0 }\n");
}

#[test]
fn debug_text_shows_each_row_of_a_board_on_a_line() {
    #[derive(Clone, Debug, Hash)]
    struct Still {
        cells: [[i8; 2]; 2],
        player: usize,
    }

    impl Game for Still {
        type Move = (i8, &'static str);

        fn turn(&self) -> Turn {
            Turn::Player(self.player)
        }

        fn moves(&self, moves: &mut Vec<Self::Move>) {
            moves.extend([(-1, "a b"), (-1, "A b")]);
        }

        fn play(&mut self, mv: &Self::Move) {
            self.cells[0][0] = mv.0;
        }
    }

    let still = Entry::plain("still", Still { cells: [[1, 2], [3, 4]], player: 0 });
    let now = still.position(&Rules::new(), Some("-1_A_b")).unwrap();
    assert_eq!(
        (now.to_string(), now.moves()),
        ("-1_A_b".into(), vec!["-1_a_b".into(), "-1_A_b".into()])
    );
    let text = now.diagram(0, Script::Native).to_string();
    assert_eq!(text, "Still { cells: [\n  [-1, 2],\n  [3, 4]],\n  player: 0 }\n");
}

#[test]
fn nim_is_solved_as_its_theory_says() {
    let (start, limits) = (position("nim", ""), Limits::new());
    assert_eq!(start.solve(&mut Solver::new(), &limits).unwrap().line(), ["Take_2"]);
    // The ways to write 10 as a sum of ones, twos and threes: a tribonacci number.
    let paths = start.paths(&Paths::new(), &limits).unwrap();
    assert_eq!(paths.iter().map(|it| it.wins + it.losses).sum::<u64>(), 274);
    let policy = start.policy(&mut Solver::new(), 100, &limits).unwrap();
    // Ten sticks and nine have one mover each, and every smaller heap has either.
    assert_eq!(policy.len(), 18);
    for choice in policy {
        let taken: u8 = choice.position.split("Take_").flat_map(|it| it.trim().parse::<u8>()).sum();
        assert_eq!(choice.value < Value::DRAW, (10 - taken).is_multiple_of(4), "{choice:?}");
    }
    let over = position("nim", "Take_3 Take_3 Take_3 Take_1");
    assert_eq!(over.solve(&mut Solver::new(), &limits).unwrap().value, Value::Loss(0));
}

#[test]
fn with_no_evaluator_playouts_tell_moves_apart() {
    let start = position("pawns", "");
    let side = |name, limits| {
        let mut settings = Settings::new();
        settings.eval = Some("none".into());
        matches::searcher(name, limits, game("pawns"), &start, settings).unwrap()
    };
    // A depth limit leaves alpha-beta to itself.
    let sides =
        [side("sampling", Limits::new().nodes(1500)), side("blind", Limits::new().depth(2))];
    let games = matches::of(game("pawns"), vec![start.clone()]).unwrap().pairs(5).random_plies(2);
    assert!(games.play(sides, |_, _| {}).unwrap().score.elo() > 100.0);
}

#[test]
fn games_with_chance_three_players_or_one_are_played_to_their_end() {
    let play = |name, limits| {
        let (start, searcher) = (position(name, ""), game(name).searcher(Settings::new()).unwrap());
        Autoplay::new(start, Pace::new(limits, None)).play(&searcher, 0..2, 1, || {}).unwrap()
    };
    for limits in [Limits::new().nodes(600), Limits::new().depth(3)] {
        assert!(play("pig", limits.clone()).iter().all(|it| it.winner.is_some()));
        assert_eq!(play("stairs", limits)[0].score, Some(3.0 * 3.0 + 10.0));
    }
    let (now, mut pace) = (position("pig", "Roll Die_4"), Pace::new(Limits::new(), None));
    let mut searcher = game("pig").searcher(Settings::new()).unwrap();
    let mv = searcher.choose_at(Level::new(1).unwrap(), &now, &mut pace, 0).unwrap().unwrap();
    assert!(now.moves().contains(&mv));
}

#[test]
fn a_grid_is_drawn_from_either_side_and_its_text_stays_text() {
    let now = position("pawns", "c1c2");
    let rows = |viewer| now.diagram(viewer, Script::Native).to_string();
    assert!(rows(0).ends_with(" 2 . . X . .\n 1 X X . X X\n   a b c d e\n"), "{}", rows(0));
    assert!(rows(1).ends_with(" 5 O O O O O\n   e d c b a\n"), "{}", rows(1));
    assert_eq!(now.routes("a5b4").unwrap(), [[(0, 0), (1, 1)]]);

    let piece = |_: &Nim, _| Some(Piece::new(0, "\"><b>", "<i>"));
    let marked =
        Entry::builder("marked", TEN).sides(&["<a>"]).grid((1, 1), piece, |_, _| Vec::new());
    let start = marked.build().position(&Rules::new(), None).unwrap();
    let svg = Picture::new(&start, 0, Script::Native).svg();
    assert!(svg.contains("&lt;i&gt;") && !["<a>", "<b>", "<i>"].iter().any(|it| svg.contains(it)));
}

#[test]
fn a_move_on_a_grid_may_be_typed_by_its_places_if_no_other_has_them() {
    let route = |_: &Nim, mv: &Take| match mv.0 {
        1 => vec![(0, 1), (1, 0)],
        _ => vec![(1, 1)],
    };
    let nim = Entry::builder("nim", TEN).grid((2, 2), |_, _| Some(0), route).build();
    let mut now = nim.position(&Rules::new(), None).unwrap();
    assert!(now.play("b1").is_err());
    assert_eq!(now.play("A1b2").unwrap(), "Take_1");
}

#[test]
fn a_plain_game_has_records() {
    let file =
        "[Game \"pig\"]\n[FEN \"Roll Die_1\"]\n\n1... Roll Die_6 2... Hold! (2... Roll) *\n\n";
    let files = format!("{file}[Game \"nim\"]\n1. take_3 Take_4");
    let [pig, nim] =
        records::reader(&GAMES, files.as_bytes()).collect::<Vec<_>>().try_into().unwrap();
    let pig = pig.unwrap();
    assert_eq!(pig.end, "Roll Die_1 Roll Die_6 Hold");
    assert_eq!(pig.record.write(Style::Usual).unwrap(), file);
    let said = nim.unwrap_err().to_string();
    assert!(
        said.contains("line 7: Second's move 1: in nim after the moves Take_3, \"Take_4\""),
        "{said}"
    );

    let body = json!({ "game": "stairs", "moves": ["2", "2", "1", "1"] }).to_string();
    let written = ask("write", body.as_bytes(), Signal::new()).unwrap();
    let text = written["record"].as_str().unwrap();
    assert!(text.ends_with("[Score \"18\"]\n\n1. 2 2. 2 3. 1 4. 1 *\n\n"), "{text}");
}

#[test]
fn any_game_speaks_uci() {
    let script = "position startpos moves Take_1\ngo depth 9\nposition fen Take_3 moves Take_1\ngo nodes 9000\n";
    let mut said = Vec::new();
    game("nim")
        .serve_protocol(
            None,
            &Rules::new(),
            Settings::new(),
            plywise::Limits::new(),
            script.as_bytes(),
            &mut said,
        )
        .unwrap();
    let said = String::from_utf8(said).unwrap();
    let best = said.lines().filter_map(|line| line.strip_prefix("bestmove ")?.split(' ').next());
    assert_eq!(best.collect::<Vec<_>>(), ["Take_1", "Take_2"], "{said}");
}

#[test]
fn features_give_self_play_training_and_an_evaluator() {
    let (folder, start) = (tempfile::tempdir().unwrap(), position("pawns", ""));
    let learner = Learner::new(game("pawns"), &Rules::new(), start.clone()).unwrap();
    let (plan, limits) = (SelfPlay::new(70).random_plies(2), Limits::new().depth(1));
    learner.self_play(&plan, Settings::new(), limits, folder.path(), |_| {}).unwrap();
    let (data, training) = (learner.data(&[folder.path()]).unwrap(), Training::new().epochs(1));
    let weights = folder.path().join("weights");
    let trained = learner.train(&training, &data, Model::Network(0), |_| {}).unwrap();
    std::fs::write(&weights, trained.model).unwrap();
    let mut settings = Settings::new();
    settings.eval = Some(weights.display().to_string());
    let report = game("pawns").searcher(settings).unwrap().search(&start, &Limits::new().depth(2));
    assert_eq!(report.unwrap().line().len(), 2);
}

#[test]
fn a_learned_player_is_built_in_as_the_default_until_the_game_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (file, plan) =
        (folder.path().join("nim"), Learning::new(Duration::from_secs(60)).games(50));
    learning::learn(game("nim"), &Rules::new(), &plan, &file, |_| {}).unwrap();
    let file = &*std::fs::read(file).unwrap().leak();
    let built = |start| Entry::builder("nim", start).learned("taught", "", file).build();

    let nim = built(TEN);
    assert_eq!(Vec::from_iter(nim.evaluators.iter().map(|it| it.name)), ["taught", "none"]);
    let (start, limits) = (nim.position(&Rules::new(), None).unwrap(), Limits::new().nodes(20_000));
    let report = nim.searcher(Settings::new()).unwrap().search(&start, &limits).unwrap();
    assert_eq!(report.best_move().unwrap(), "Take_2");

    let refusal = built(Nim { sticks: 14, player: 0 }).searcher(Settings::new()).err().unwrap();
    assert!(refusal.to_string().contains("cannot use the weights in taught"), "{refusal}");
}

#[test]
fn a_fault_names_the_game_and_the_moves_that_led_there() {
    let refusal =
        |name, moves| game(name).position(&Rules::new(), Some(moves)).unwrap_err().to_string();
    for (said, expected) in [
        (
            refusal("nim", "Take_1 Take_4"),
            "in nim after the moves Take_1, \"Take_4\" is not a legal",
        ),
        (refusal("twins", "1 2"), "in twins after the moves 1 2, two moves are both written \"2\""),
        (
            refusal("brittle", "Take_3 Take_2 Take_1"),
            "panicked in brittle after the moves Take_3 Take_2 Take_1: a stick broke",
        ),
    ] {
        assert!(said.contains(expected), "{said}");
    }
    let twice =
        vec![Entry::plain("nim", TEN), Entry::builder("take", TEN).aliases(&["NIM"]).build()];
    assert!(
        catalogue::install(twice).unwrap_err().to_string().contains("two games are named \"NIM\"")
    );
}

#[test]
fn a_panic_deep_in_a_search_gives_moves_that_repeat_it() {
    let now = position("brittle", "Take_1");
    let mut faults = vec![surviving(|| now.perft(9)).unwrap_err()];
    faults.push(now.solve(&mut Solver::new(), &Limits::new()).unwrap_err());
    for algorithm in ["auto", "alphabeta", "mcts"] {
        let mut settings = Settings::new();
        settings.algorithm = algorithm.parse().unwrap();
        let mut searcher = game("brittle").searcher(settings).unwrap();
        faults.push(searcher.search(&now, &Limits::new().depth(9)).unwrap_err());
    }
    let side = |name| {
        matches::searcher(name, Limits::new().depth(9), game("brittle"), &now, Settings::new())
    };
    let games = matches::of(game("brittle"), vec![now.clone()]).unwrap();
    let sides = ["a", "b"].map(|name| side(name).unwrap());
    faults.push(surviving(|| games.play(sides, |_, _| {})).unwrap_err());
    for said in faults.iter().map(ToString::to_string) {
        let moves = said.strip_prefix("the game panicked in brittle after the moves ");
        let moves = moves.and_then(|it| it.strip_suffix(": a stick broke")).expect(&said);
        let again = game("brittle").position(&Rules::new(), Some(moves)).unwrap_err();
        assert_eq!(again.to_string(), said);
    }
}

#[test]
fn the_pages_requests_need_no_server_and_stop_when_told() {
    let body = json!({ "game": "pig", "moves": ["Roll", "Die_1"] }).to_string();
    let view = ask("position", body.as_bytes(), Signal::new()).unwrap();
    assert_eq!((&view["turn"], &view["surface"]), (&json!(2), &json!("text")));

    let (file, stopped) = (b"1. h2e2 h9g7 *", Signal::new());
    assert_eq!(ask("read", file, stopped.clone()).unwrap()["games"][0]["game"], "xiangqi");
    stopped.stop();
    assert!(ask("read", file, stopped).is_err());
}

#[test]
fn the_server_survives_a_panic_in_the_rules() {
    use std::io::{Read, Write};

    let server = Server::bind(&GAMES, ([127, 0, 0, 1], 0)).unwrap().jobs(1);
    let (address, is_done) = (server.address(), AtomicBool::new(false));
    let post = |game: &str| -> std::io::Result<String> {
        let (body, mut reply) = (json!({ "game": game, "depth": 9 }).to_string(), String::new());
        let mut stream = TcpStream::connect(address)?;
        let head = "POST /api/search HTTP/1.0\r\nHost: localhost\r\nContent-Length:";
        write!(stream, "{head} {}\r\n\r\n{body}", body.len())?;
        stream.read_to_string(&mut reply).map(|_| reply)
    };
    let [broken, sound] = std::thread::scope(|scope| {
        scope.spawn(|| server.run_until(|| is_done.load(Ordering::Relaxed)));
        let replies = ["brittle", "nim"].map(post);
        is_done.store(true, Ordering::Relaxed);
        replies.map(Result::unwrap)
    });
    assert!(broken.contains("panicked in brittle after the moves"), "{broken}");
    assert!(sound.contains("\"done\":true"), "{sound}");
}

#[test]
fn a_match_counts_the_rewards_of_moves() {
    /// Each player takes a number of points, once. The game itself then ends in a draw.
    #[derive(Clone, Debug, Hash)]
    struct Grab(usize);

    impl Game for Grab {
        type Move = u8;

        fn turn(&self) -> Turn {
            if self.0 == 2 { Turn::Over(plywise::Outcome::Draw) } else { Turn::Player(self.0) }
        }

        fn moves(&self, moves: &mut Vec<u8>) {
            moves.push([5, 3][self.0]);
        }

        fn reward(&self, &points: &u8) -> f64 {
            points.into()
        }

        fn play(&mut self, _: &u8) {
            self.0 += 1;
        }
    }

    let grab = Entry::plain("grab", Grab(0));
    let start = grab.position(&Rules::new(), None).unwrap();
    let side =
        |name| matches::searcher(name, Limits::new().depth(1), &grab, &start, Settings::new());
    let (games, mut results) = (matches::of(&grab, vec![start.clone()]).unwrap(), Vec::new());
    let games = games.pairs(1).jobs(1).random_plies(0);
    games.play([side("a").unwrap(), side("b").unwrap()], |it, _| results.push(it.result)).unwrap();
    assert_eq!(results, [1, -1]);
}
