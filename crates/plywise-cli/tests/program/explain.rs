use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

use crate::{PROGRAM, assert_answers, objects, run, run_in};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");

fn answer(args: &str) -> Value {
    objects(&run(&format!("{args} --json"), "").out).remove(0)
}

#[test]
fn the_example_trees_have_their_known_answers() {
    for (args, expected) in [
        ("lecture.tree", json!({ "value": 3, "best": 0, "leaves_visited": 6, "leaves_total": 12 })),
        ("mixed.tree", json!({ "value": 3, "best": 0, "algorithm": "expectimax" })),
        ("mixed.tree --algorithm star2 --bounds -2..7", json!({ "value": 3, "best": 0 })),
        ("three-players.tree", json!({ "value": [5, 2, 5], "best": 1 })),
        ("risk.tree", json!({ "value": 500, "line": ["gamble"] })),
        ("risk.tree --utility sqrt", json!({ "value": 20, "line": ["sure"] })),
        ("lecture.tree --window -inf..2 --fail-hard", json!({ "value": 2, "bound": "lower" })),
    ] {
        assert_answers(&format!("explain ../../docs/trees/{args}"), expected);
    }
}

/// Runs each command of the guide. `PLYWISE_UPDATE=1` saves what they draw.
#[test]
fn the_guide_is_current() {
    let guide = fs::read_to_string(format!("{DOCS}/guide.md")).unwrap();
    let scratch = tempfile::tempdir().unwrap();
    let mut pictures = 0;
    for (command, after) in
        guide.split("\nplywise ").skip(1).map(|rest| rest.split_once('\n').unwrap_or((rest, "")))
    {
        let (args, picture) = command.split_once(" --output ").unzip();
        let mut program = assert_cmd::Command::new(PROGRAM);
        program.current_dir(DOCS).args(args.unwrap_or(command).split(' '));
        let drawn =
            scratch.path().join(Path::new(picture.unwrap_or("none.svg")).file_name().unwrap());
        program.args(picture.iter().flat_map(|_| [Path::new("--output"), &drawn]));
        let printed =
            String::from_utf8(program.assert().success().get_output().stdout.clone()).unwrap();
        if let Some(shown) =
            after.strip_prefix("```\n\n```text\n").and_then(|rest| rest.split("```").next())
        {
            assert!(printed.contains(shown), "{command} prints\n{printed}");
        }
        if let Some(saved) =
            picture.filter(|it| it.starts_with("pictures/")).map(|it| Path::new(DOCS).join(it))
        {
            if env::var_os("PLYWISE_UPDATE").is_some() {
                fs::copy(&drawn, &saved).unwrap();
            }
            assert!(
                fs::read(&drawn).unwrap() == fs::read(&saved).unwrap(),
                "{command} draws something else"
            );
            pictures += 1;
        }
    }
    assert_eq!(pictures, fs::read_dir(format!("{DOCS}/pictures")).unwrap().count());
}

#[test]
fn a_file_reads_the_same_in_any_encoding() {
    let text = "max(\r\n  \"café au lait\"=min(3 12)\r\n  thé=min(2 8)\r\n)\r\n";
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let explain = |bytes: Vec<u8>| {
        assert_cmd::Command::new(PROGRAM).args(["explain", "-"]).write_stdin(bytes).unwrap().stdout
    };
    for bytes in [
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|latin| latin as u8).collect(),
    ] {
        assert_eq!(explain(bytes), explain(text.into()));
    }
}

#[test]
fn a_game_is_explained_as_it_is_searched() {
    for (args, algorithm) in [
        ("xiangqi --depth 2", "alphabeta"),
        ("russian --depth 4 --eval zones", "alphabeta"),
        ("connect4 --position 4455 --depth 3", "alphabeta"),
        ("checkers --depth 3", "negamax"),
        ("connect4 --depth 4 --order history", "alphabeta"),
        ("2048 --position 2,2,0/0,4,0/0,0,8 --depth 2 --utility sqrt", "expectimax"),
        ("einstein --moves 3 --depth 3", "star2"),
        ("tictactoe --rule players=3 --depth 3", "maxn"),
    ] {
        let [explained, best] =
            ["explain", "best"].map(|it| answer(&format!("{it} {args} --algorithm {algorithm}")));
        let value = explained["value"].get(0).unwrap_or(&explained["value"]);
        assert!((value.as_f64().unwrap() - best["value"].as_f64().unwrap()).abs() < 1e-9, "{args}");
        assert_eq!(explained["line"][0], best["move"], "{args}");
    }
}

#[test]
fn an_exercise_comes_with_its_answer_or_without() {
    let (question, solved) =
        (answer("explain --random --seed 7 --question"), answer("explain --random --seed 7"));
    assert!(question.get("value").is_none() && question["tree"] == solved["tree"]);
    let printed = run("explain --random --seed 7 --question", "").out;
    assert_eq!(objects(&run("explain - --json", &printed).out)[0]["steps"], solved["steps"]);
}

#[test]
fn deepening_and_monte_carlo_take_the_steps_of_the_real_searches() {
    let deepened = answer("explain connect4 --depth 3 --deepen --max-nodes 500");
    let is_visit = |step: &&Value| step["event"] == "enter" || step["event"] == "leaf";
    let visits = deepened["steps"].as_array().unwrap().iter().filter(is_visit).count();
    let best = answer("best connect4 --algorithm alphabeta --order previous --depth 3 --nodes 1M");
    assert_eq!((json!(visits), &deepened["value"]), (best["nodes"].clone(), &best["value"]));
    let sampled = answer("explain tictactoe --position xx./oo./... --depth 5 --algorithm mcts");
    assert_eq!((&sampled["line"][0], &sampled["value"]), (&json!("c3"), &json!(1)));
}

#[test]
fn moves_with_equal_visits_go_by_their_means() {
    assert_eq!(answer("explain --tree (0_9_5) --algorithm mcts --playouts 3")["value"], 9);
}

#[test]
fn an_estimate_is_the_sum_of_its_shares() {
    let why = answer("explain checkers --position W:WK18,29:B1,2,3 --eval zones --why");
    let features = why["features"].as_array().unwrap().iter().filter(|it| it["share"] != 0);
    let features: Vec<_> =
        features.map(|it| json!([it["name"], it["amount"], it["share"]])).collect();
    assert_eq!(
        features,
        [json!(["men on the edge", -2, -8]), json!(["kings in the centre", 1, 6])]
    );
    assert_eq!(why["estimate"], -2);
    for game in ["tictactoe --moves b2_a1_c3", "connect4 --position 44553"] {
        let why = answer(&format!("explain {game} --why"));
        assert!(why["estimate"] != 0 && !why.to_string().contains("scaling"), "{why}");
    }
}

#[test]
#[cfg(feature = "png")]
fn a_png_has_the_picture_at_twice_its_size() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(&folder, "explain --tree (1_2) --output a.png --output a.svg", "");
    // A system may have no fonts.
    if run.err.contains("no font") && env::var_os("CI").is_none() {
        return;
    }
    let image = resvg::tiny_skia::Pixmap::load_png(folder.path().join("a.png")).unwrap();
    let size = format!(r#"width="{}" height="{}""#, image.width() / 2, image.height() / 2);
    assert!(fs::read_to_string(folder.path().join("a.svg")).unwrap().contains(&size));
    let rows: Vec<_> = image.data().chunks(4 * image.width() as usize).collect();
    let has = |row: &[u8], colour: [u8; 3]| row.chunks(4).any(|pixel| pixel[..3] == colour);
    // The root's fill, and the ink of the last line of text.
    assert!(has(rows[70], [0xdc, 0xeb, 0xff]) && has(rows[rows.len() - 32], [0x1a; 3]));
    let run = run_in(&folder, "explain --tree (\"\u{10fffd}\"=1_2) --output b.png", "");
    assert!(run.err.contains("no font") && !folder.path().join("b.png").exists(), "{}", run.err);
}

#[test]
fn bad_requests_say_what_would_do() {
    for (args, message) in [
        ("explain --tree (1_2", "--tree: line 1, column 1"),
        ("explain chess", "no file or game \"chess\""),
        ("explain xiangqi", "--depth 2"),
        ("explain --tree ((1)_2) --depth 1", "has no estimate; write one before"),
        ("explain --tree (1_2) --output tree.jpg", ".svg, .png, .tex, .dot or .html"),
        ("explain --tree (1_2) --playouts 5", "only for --algorithm mcts"),
        ("explain --tree (1_2) --why", "only for a game"),
        ("explain --random --order history --algorithm minimax", "needs alphabeta"),
        ("explain --random --sheet 2 --deepen --output sheet.html", "worked by hand"),
        ("explain --tree (1_2) --assume 3=random", "1 or Max, 2 or Min"),
        ("paths connect4 --max-positions 1k", "raise --max-positions"),
        ("paths 2048", "it has chance"),
    ] {
        let run = run(args, "");
        assert!(run.status == 2 && run.err.contains(message), "{args}: {}", run.err);
    }
}

#[test]
fn paths_counts_and_marks_each_move() {
    let moves = |args: &str, name: &str| {
        let answer = answer(&format!("paths tictactoe{args}"));
        let found =
            answer["moves"].as_array().unwrap().iter().find(|it| it["move"] == name).unwrap();
        json!(["value", "wins", "draws", "losses", "marks"].map(|key| &found[key]))
    };
    let safe = "cannot be forced to lose";
    assert_eq!(moves("", "a1"), json!([0, 14_652, 5184, 7896, [safe]]));
    assert_eq!(moves("", "b1"), json!([0, 14_232, 5184, 10_176, [safe]]));
    assert_eq!(moves("", "b2"), json!([0, 15_648, 4608, 5616, [safe]]));
    let late = " --position xx./oo./xo.";
    assert_eq!(moves(late, "c3"), json!([1, 1, 0, 0, ["surely wins", safe, "no losing path"]]));
    assert_eq!(moves(" --position xox/xxo/o..", "b1"), json!([-1, 0, 0, 1, ["no winning path"]]));
}
