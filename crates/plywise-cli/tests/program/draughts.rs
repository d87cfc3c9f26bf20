use serde_json::json;

use crate::{assert_answers, objects, run};

const START: &str = "Wbbbbbbbbbbbbbbbbbbbbeeeeeeeeeewwwwwwwwwwwwwwwwwwww";

/// The lines of a Hub engine's answer, less those on a search's progress.
fn hub(game: &str, script: &str) -> Vec<String> {
    let run = run(&format!("engine {game}"), script);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out.lines().filter(|line| !line.starts_with("info")).map(String::from).collect()
}

#[test]
fn warcaby_is_brazilian() {
    assert_answers("perft warcaby --depth 5", json!({ "nodes": 7473 }));
}

#[test]
fn play_asks_which_capture_is_meant() {
    let out = run("play draughts --position W:WK4:B13,20,32,37", "4x15\n2\nundo\n2\n").out;
    assert!(out.contains("1: 4x27x38x15\n  2: 4x31x42x15\n1 to 2> "), "{out}");
    assert!(out.contains("Black plays 32-") && out.contains("\"2\" is not"), "{out}");
    assert_eq!(run("moves draughts --position W:WK4:B13,20,32,37 --moves 4x15", "").status, 2);
}

#[test]
fn tables_are_built_probed_and_refused_once_damaged() {
    let folder = tempfile::Builder::new().prefix("tables").tempdir().unwrap();
    let path = folder.path().display();
    let built = run(&format!("tablebase checkers --pieces 3 --output {path} --json"), "");
    let three =
        json!({ "pieces": 3, "wins": 100_250, "losses": 87_305, "draws": 8477, "longest_win": 61 });
    assert_eq!(objects(&built.out)[1], three);

    let ending = format!("checkers --position B:WK32:BK1,K5 --tablebase {path}");
    assert_answers(&format!("solve {ending}"), json!({ "value": 1 }));
    let best = &objects(&run(&format!("best {ending} --depth 1 --json"), "").out)[0];
    assert_eq!(
        best["line"].as_array().unwrap().len() as u64,
        2 * best["win_in"].as_u64().unwrap() - 1
    );

    std::fs::write(folder.path().join("checkers-KvK.table"), "plywise-table").unwrap();
    for (args, message) in [
        (format!("best {ending}"), "checkers-KvK.table: it is cut short"),
        (format!("best russian --tablebase {path}"), "no tables for russian"),
        (format!("best connect4 --tablebase {path}"), "no tablebase for connect4"),
        (format!("tablebase draughts --pieces 9 --output {path}"), "fewer pieces"),
    ] {
        let refused = run(&args, "");
        assert!(refused.status == 2 && refused.err.contains(message), "{}", refused.err);
    }
}

#[test]
fn hub_greets_and_plays_a_forced_capture() {
    let script = format!(
        "hub\r\nset-param name=book value=true\ninit\nnonsense\n\
         pos pos={START} moves=\"32-28 19-23\"\nlevel time=-0.5 inc=0.1 colour=red\ngo think\n"
    );
    let lines = hub("draughts", &script);
    assert!(lines[0].starts_with("id name=plywise") && lines[1].contains("value=normal"));
    assert_eq!(lines[4..6], ["wait", "ready"]);
    assert!(lines[6].starts_with("done move=28x19x23") && lines.len() == 7, "{lines:?}");
}

#[test]
fn hub_scores_a_win_and_plays_on_past_a_draw() {
    let win =
        format!("pos pos=W{}b{}w{}\ngo think\n", "e".repeat(22), "e".repeat(4), "e".repeat(22));
    assert!(run("engine draughts", &win).out.contains("score=99.99 "));
    let moves = "50-45 5-10 45-50 10-5 ".repeat(2);
    let drawn =
        format!("pos pos=WeeeeB{}W moves=\"{moves}\"\nlevel depth=2\ngo think\n", "e".repeat(44));
    assert!(hub("draughts", &drawn)[0].starts_with("done move=50-"));
}

#[test]
fn hub_holds_its_move_while_it_ponders_or_analyses() {
    for (go, release) in [("level depth=1\ngo ponder", "ponder-hit"), ("go analyze", "stop")] {
        let lines = hub("checkers", &format!("{go}\nping\n{release}\n"));
        assert!(lines[0] == "pong" && lines[1].starts_with("done move="), "{lines:?}");
    }
}

#[test]
fn hub_gives_no_move_after_a_bad_position_or_for_another_variant() {
    for (script, message) in [
        ("pos pos=Wbw", "each of 32 squares"),
        ("pos moves=\"10-14 10-14\"", "move 2: '10-14' is not a legal move"),
        ("pos moves=\"10-14", "not closed"),
        ("set-param name=variant value=brazilian\npos", "plays the variant russian"),
    ] {
        let lines = hub("russian", &format!("{script}\ngo think\n"));
        assert!(lines[0].starts_with("error message=") && lines[0].contains(message), "{lines:?}");
        assert_eq!(lines.last().unwrap(), "done");
    }
}
