//! Games with hidden information, in the program and as a user's own.

#[path = "../../examples/tricks/rules.rs"]
mod tricks;

use std::fmt::Display;
use std::fs;
use std::hash::Hash;

use plywise::game::conformance::Check;
use plywise::game::{Hidden, Kind, Lots, random_move};
use plywise::hidden::Ismcts;
use plywise::search::Algorithm;
use plywise::{Game, Limits, Outcome, Player, Turn};
use plywise_app::{Level, Pace, Settings, matches};
use plywise_cli::Entry;
use plywise_cli::diagram::Script;
use plywise_games::Rules;
use serde_json::Value;
use tricks::{SEATS, Tricks};

use crate::{objects, run, run_in};

const KUHN: &str = "poker --rule deck=kuhn";
const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/v2");

fn answer(folder: impl AsRef<std::path::Path>, args: &str, input: &str) -> Value {
    let run = run_in(folder, &format!("{args} --json"), input);
    assert_eq!((run.status, run.err.as_str()), (0, ""), "{args}");
    objects(&run.out).pop().unwrap()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, error: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= error, "{found}");
}

#[test]
fn an_equilibrium_is_saved_judged_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let found =
        answer(&folder, &format!("equilibrium {KUHN} --exploitability 1e-6 --output k"), "");
    assert_near(&found["value"][0], -1.0 / 18.0, 2e-6);
    assert_eq!(found["strategy"].as_array().unwrap().len(), 12);
    let judged = answer(&folder, &format!("equilibrium {KUHN} --assess k"), "");
    assert_near(&judged["exploitability"], found["exploitability"].as_f64().unwrap(), 1e-12);
    let best = answer(&folder, &format!("best {KUHN} --eval k --moves J_Q_bet"), "");
    assert_near(&best["strategy"]["call"], 1.0 / 3.0, 1e-4);
    let other = run_in(&folder, "best poker --eval k --moves Js_Qs", "");
    assert!(other.status == 2 && other.err.contains("is for \"poker with deck=kuhn\""));
}

#[test]
fn a_stored_strategy_opens_and_a_damaged_one_does_not() {
    let judged = answer(STORED, &format!("equilibrium {KUHN} --assess strategy.json"), "");
    assert_near(&judged["exploitability"], 0.0, 0.001);
    let text = fs::read_to_string(format!("{STORED}/strategy.json")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong, message) in [
        ("\"version\": 1", "\"version\": 2", "needs a later plywise"),
        ("]}", "", "is damaged"),
        ("\"check\":0.", "\"check\":3.", "player 1 at \"J\" gives \"check\" the probability 3."),
        ("\"bet\"", "\"raise\"", "has no move \"raise\" at \"J\""),
    ] {
        fs::write(folder.path().join("s"), text.replacen(right, wrong, 1)).unwrap();
        let run = run_in(&folder, &format!("equilibrium {KUHN} --assess s"), "");
        assert!(run.status == 2 && run.err.contains(message), "{}", run.err);
    }
}

#[test]
fn a_result_that_is_no_equilibrium_fails() {
    // Regret minimisation circles round the one equilibrium of Shapley's game.
    let shapley = r#"NFG 1 R "" { "Ann" "Bo" } { 3 3 } 0 0 1 2 2 1 2 1 0 0 1 2 1 3 2 1 0 0"#;
    let missed = run("equilibrium - --method discounted --iterations 1000", shapley);
    assert!(
        missed.status == 1 && missed.out.contains("Gain from deviating: Ann"),
        "{}",
        missed.out
    );
    assert_near(
        &answer(".", "equilibrium -", shapley)["strategy"][0]["moves"]["3"],
        5.0 / 12.0,
        1e-9,
    );
}

#[test]
fn play_is_sound_after_moves_that_the_equilibrium_would_not_make() {
    for (game, moves, right) in [
        ("liars-dice", "5_1_1x1_1x4_1x6_2x3", "liar"),
        ("poker", "Js_Jh_check_bet_raise_call_Ks_check_bet", "fold"),
    ] {
        let best = answer(".", &format!("best {game} --position {moves}"), "");
        assert_eq!(best["strategy"][right], 1.0, "{best}");
    }
}

#[test]
fn an_engine_mixes_unless_it_is_seeded() {
    let script = "position fen K J check\n".to_owned() + &"go nodes 1\n".repeat(60);
    let bets =
        |seed| run(&format!("engine {KUHN}{seed}"), &script).out.matches("bestmove bet").count();
    assert!((1..60).contains(&bets("")) && bets(" --seed 1") % 60 == 0);
}

#[test]
fn what_would_peek_or_not_fit_is_refused() {
    for (args, message) in [
        ("best poker --algorithm expectimax", "would peek; use ismcts"),
        ("solve poker", "would peek; use ismcts"),
        ("best connect4 --algorithm ismcts", "hides nothing"),
        ("play poker --output game.pgn", "a record would show what is hidden"),
        ("equilibrium liars-dice --rule dice=5", "memory limit is 1024 MB"),
        ("explain poker", "9,457 nodes"),
    ] {
        let run = run(args, "");
        assert!(run.status == 2 && run.err.contains(message), "{args}: {}", run.err);
    }
}

#[test]
fn the_terminal_shows_the_same_whatever_the_other_holds() {
    for (game, worlds) in
        [(KUHN, ["Q_J", "Q_K"]), ("liars-dice --rule dice=2", ["1_2_3_3", "2_1_6_5"])]
    {
        let [one, other] = worlds.map(|world| {
            let args = format!("play {game} --moves {world} --seed 1 --nodes 200");
            run(&args, "hint\nboard\nmoves\nnonsense\nundo\n").out
        });
        assert!(one == other && one.contains("Try "), "{one}\n{other}");
    }
}

#[test]
fn the_equilibrium_bluffs_as_often_as_it_says_and_wins_chips() {
    let pairs = "--games 1200 --jobs 1 --nodes 1 --second --algorithm_ismcts";
    let result = answer(".", &format!("match {KUHN} {pairs}"), "");
    assert!(result["payoff_interval"][0].as_f64().unwrap() > 0.0, "{result}");

    let poker = plywise_app::catalogue::find("poker").unwrap();
    let jack = poker.position(&Rules::parse(["deck=kuhn"]).unwrap(), Some("K J check")).unwrap();
    let (mut searcher, mut pace) =
        (poker.searcher(Settings::new()).unwrap(), Pace::new(Limits::new(), None));
    let mut choice = |seed| searcher.choose_at(Level::FULL, &jack, &mut pace, seed).unwrap();
    let bluffs = (0..600).filter(|&seed| choice(seed).unwrap() == "bet").count();
    assert!((160..240).contains(&bluffs), "{bluffs}");
}

#[test]
fn a_side_that_wins_more_hands_and_loses_chips_is_the_weaker() {
    let folder = tempfile::tempdir().unwrap();
    let mut bully = answer(&folder, &format!("equilibrium {KUHN} --output bully"), "");
    for set in bully["strategy"].as_array_mut().unwrap() {
        let bold = if set["moves"]["bet"].is_null() { "call" } else { "bet" };
        set["moves"] = serde_json::json!({ bold: 1 });
    }
    let mut file: Value =
        serde_json::from_slice(&fs::read(folder.path().join("bully")).unwrap()).unwrap();
    file["strategy"] = bully["strategy"].take();
    fs::write(folder.path().join("bully"), file.to_string()).unwrap();
    let args = format!("match {KUHN} --first --eval_bully --sprt 0..20 --jobs 1 --output games");
    let result = answer(&folder, &args, "");
    assert!(result["wins"].as_u64() > result["losses"].as_u64(), "{result}");
    assert!(result["sprt"]["result"] == "H0" && result["payoff"].as_f64() < Some(0.0), "{result}");

    // A file need not state the payoffs.
    let lines = objects(&fs::read_to_string(folder.path().join("games")).unwrap());
    let bare = lines.into_iter().map(|mut line| {
        line.as_object_mut().unwrap().shift_remove("payoff");
        format!("{line}\n")
    });
    fs::write(folder.path().join("games"), bare.collect::<String>()).unwrap();
    assert_eq!(answer(&folder, &args, ""), result);
}

#[test]
fn explain_joins_the_nodes_of_each_set() {
    let folder = tempfile::tempdir().unwrap();
    answer(&folder, &format!("explain {KUHN} --output k.svg --output k.dot"), "");
    let count =
        |file, text| fs::read_to_string(folder.path().join(file)).unwrap().matches(text).count();
    // Each of the 12 sets has two nodes.
    assert_eq!((count("k.svg", "class=\"set\""), count("k.dot", "dashed")), (12, 12));
    let table = r#"NFG 1 R "" { "<a>" "b" } { { "<b>" "&" } 2 } 1 -1 -1 1 -1 1 1 -1"#;
    answer(&folder, "explain - --output t.svg", table);
    assert_eq!((count("t.svg", "<b>") + count("t.svg", "<a>"), count("t.svg", ">50%<")), (0, 6));
}

#[test]
fn the_tutorials_game_conforms_and_is_searched_without_peeking() {
    Check::new().games(3).hidden(&Tricks::default()).unwrap();
    let (mut game, mut rng) = (Tricks::default(), Lots::new(0));
    while let Some(card) = random_move(&game, rng.fraction()) {
        if let Turn::Player(player) = game.turn() {
            let world = game.deal(player, &mut rng).unwrap();
            let search =
                |it| Ismcts::new().top(8).search(it, &Limits::new().nodes(10)).unwrap().top;
            assert_eq!(search(&game), search(&world));
        }
        game.play(&card);
    }
}

#[test]
fn an_outside_game_shows_each_player_only_their_hand() {
    let entry = Entry::builder("tricks", Tricks::default()).sides(&SEATS).build_hidden();
    let mut position = entry.position(&Rules::new(), None).unwrap();
    let dealt: Vec<_> = (0..).map_while(|seed| position.roll(seed)).collect();
    let seen = position.diagram(1, Script::Native).to_string()
        + &position.after("x").unwrap_err().to_string();
    for (index, card) in dealt.iter().enumerate() {
        // The refusal of a move lists those of the player to move.
        assert_eq!(seen.contains(card), index % 4 < 2, "{card} in {seen}");
    }
    let report =
        entry.searcher(Settings::new()).unwrap().search(&position, &Limits::new().nodes(20));
    assert!(position.moves().contains(report.unwrap().best_move().unwrap()));
    let unveiled = Entry::plain("tricks", Tricks::default()).position(&Rules::new(), None);
    assert!(unveiled.unwrap_err().to_string().contains("build_hidden"));
}

#[test]
fn a_match_does_not_start_with_a_search_that_would_forfeit_every_game() {
    /// A coin is tossed out of sight, and the first player calls it.
    #[derive(Clone, Debug, Hash)]
    struct Toss(Vec<bool>);

    impl Game for Toss {
        type Move = bool;

        fn kind(&self) -> Kind {
            Kind::new().chance(true).hidden(true)
        }

        fn turn(&self) -> Turn {
            match self.0[..] {
                [] => Turn::Chance,
                [coin, call] => Turn::Over(Outcome::Win(usize::from(coin != call))),
                _ => Turn::Player(0),
            }
        }

        fn moves(&self, moves: &mut Vec<bool>) {
            moves.extend([false, true]);
        }

        fn play(&mut self, side: &bool) {
            self.0.push(*side);
        }
    }

    impl Hidden for Toss {
        fn information(&self, _: Player) -> impl Hash + Display {
            format!("{:?}", self.0.get(1))
        }
    }

    let game = Entry::builder("toss", Toss(Vec::new())).build_hidden();
    let start = game.position(&Rules::new(), None).unwrap();
    let play = |algorithm| {
        let mut settings = Settings::new();
        settings.algorithm = algorithm;
        let side =
            || matches::searcher("", Limits::new().nodes(9), &game, &start, settings.clone());
        let games = matches::of(&game, vec![start.clone()]).unwrap().pairs(1);
        games.play([side().unwrap(), side().unwrap()], |_, _| {})
    };
    assert_eq!(play(Algorithm::Auto).unwrap().score.games(), 2);
    let refusal = play(Algorithm::Ismcts).unwrap_err().to_string();
    assert!(refusal.contains("no `deal`"), "{refusal}");
}
