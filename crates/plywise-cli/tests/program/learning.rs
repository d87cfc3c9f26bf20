use std::fs;

use crate::{objects, run_in};

#[test]
fn self_play_trains_weights_that_only_their_game_takes() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run_in(&folder, args, "");
    let play = |games| {
        objects(
            &run(&format!("selfplay russian --games {games} --soft-nodes 20 --endings 0.3 --output games --json")).out,
        )
        .remove(0)
    };
    assert_eq!((&play(60)["new_games"], &play(100)["new_games"]), (&60.into(), &40.into()));
    for model in [
        "network --hidden 64",
        "rich --from mine --compact --lookahead 0.5 --ending-weight 0.5",
        "table",
        "linear",
    ] {
        let trained = run(&format!(
            "train russian --data games --model {model} --epochs 2 --output new --json"
        ));
        fs::rename(folder.path().join("new"), folder.path().join("mine")).unwrap();
        assert_eq!(
            (trained.status, &objects(&trained.out)[0]["games"]),
            (0, &100.into()),
            "{}",
            trained.err
        );
        // A lead of about a man, which is 100, usually wins.
        let lead = objects(&trained.out)[0]["clear_lead"].as_f64().unwrap();
        assert!((30.0..400.0).contains(&lead), "{lead}");
        assert!(fs::read(folder.path().join("new.svg")).unwrap().starts_with(b"<svg"));
        assert_eq!(run("best russian --eval mine --depth 3").status, 0);
        for other in ["brazilian", "xiangqi"] {
            let refused = run(&format!("best {other} --eval mine --depth 3"));
            assert!(
                refused.status == 2 && refused.err.contains("cannot use the weights in mine"),
                "{}",
                refused.err
            );
        }
    }
    let refused = run("train checkers --data games");
    assert!(
        refused.status == 2 && refused.err.contains("holds games of \"russian\""),
        "{}",
        refused.err
    );
}

#[test]
fn a_search_without_its_techniques_needs_more_nodes() {
    let nodes = |more: &str| {
        objects(&run_in(".", &format!("best xiangqi --depth 7 --json{more}"), "").out)[0]["nodes"]
            .as_u64()
            .unwrap()
    };
    assert!(nodes(" --without reductions,futility") > 2 * nodes(""));
    // Reductions and extensions change with the order of moves, and would blur what history saves.
    let plain = " --eval classic --without reductions,futility,null-move,extensions";
    assert!(nodes(&format!("{plain},history")) * 10 > nodes(plain) * 11);
}

#[test]
fn every_game_for_two_learns_from_its_own_play() {
    for game in ["tictactoe", "connect4", "einstein"] {
        let folder = tempfile::tempdir().unwrap();
        for args in [
            "selfplay GAME --games 70 --depth 1 --output games",
            "train GAME --data games --hidden 64 --epochs 1 --output mine",
            "best GAME --eval mine --depth 2",
        ] {
            let run = run_in(&folder, &args.replace("GAME", game), "");
            assert_eq!(run.status, 0, "{game}: {}", run.err);
        }
    }
}

#[test]
fn learn_writes_a_player_for_its_own_game_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run_in(&folder, args, "");
    let learn =
        || objects(&run("learn tictactoe --games 8 --jobs 2 --output mine --json").out).remove(0);
    let (first, second) = (learn(), learn());
    assert_eq!((&first["games"], &second["games"]), (&8.into(), &16.into()));
    assert!(second["generations"].as_u64() > first["generations"].as_u64());
    assert!(
        first["elo"].is_f64() && first["elo_interval"].is_array() && first["algorithm"].is_string()
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert!(fs::read(folder.path().join("mine.svg")).unwrap().starts_with(b"<svg"));
    let best = run("best tictactoe --position xx./oo./... --eval mine --nodes 500 --json");
    assert_eq!(objects(&best.out)[0]["move"], "c3");
    for (args, reason) in [
        ("best connect4 --eval mine", "learned for \"tictactoe\""),
        ("best tictactoe --rule size=4x3 --eval mine", "this is \"tictactoe with size=4x3"),
        (
            "best tictactoe --position ..../..../.... --eval mine",
            "this is \"tictactoe with size=4x3",
        ),
        ("best tictactoe --rule players=3 --eval mine", "line=3 with players=3"),
        ("learn connect4 --output mine", "name another file"),
        ("learn tictactoe --output mine.svg", "name another file"),
        ("learn 2048", "the step `senses`"),
    ] {
        let refused = run(args);
        assert!(refused.status == 2 && refused.err.contains(reason), "{args}: {}", refused.err);
    }
}

#[test]
fn trained_weights_are_refused_under_other_rules_and_never_take_the_place_of_learned_ones() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &str| run_in(&folder, args, "");
    let train = "train tictactoe --data games --model table --epochs 1";
    for args in ["selfplay tictactoe --games 70 --depth 1 --output games", train, train] {
        assert_eq!(run(args).status, 0);
    }
    let best = |rule| {
        run(&format!("best tictactoe --eval tictactoe.safetensors --depth 1 --rule {rule}")).status
    };
    assert_eq!(["size=3x3", "line=3", "line=2", "size=4x4"].map(best), [0, 0, 2, 2]);
    fs::remove_file(folder.path().join("tictactoe.safetensors")).unwrap();
    assert_eq!(run("learn tictactoe --games 2").status, 0);
    assert!(run(train).err.contains("train did not make"));
}

#[test]
fn the_learned_connect_four_knows_that_the_centre_wins() {
    let value = |column| {
        let args = format!("best connect4 --position {column} --eval learned --depth 3 --json");
        objects(&run_in(".", &args, "").out)[0]["value"].as_f64().unwrap()
    };
    // The second player loses after the centre, and wins after an edge.
    assert!(value(4) < 0.0 && value(1) > 0.0 && value(7) > 0.0);
}

#[test]
fn monte_carlo_search_counts_its_playouts_and_visits() {
    let args = "best connect4 --algorithm mcts --playouts 90 --top 7 --exploration 2 --json";
    let report = objects(&run_in(".", args, "").out).remove(0);
    let visits = report["top"].as_array().unwrap().iter().map(|it| it["visits"].as_u64().unwrap());
    assert_eq!((&report["playouts"], visits.sum::<u64>()), (&90.into(), 90));
    assert_eq!(run_in(".", "best connect4 --rave 5", "").status, 2);
    let named = run_in(".", "best 2048 --eval score --nodes 500 --json", "");
    assert_eq!(objects(&named.out)[0].get("playouts"), None);
}
