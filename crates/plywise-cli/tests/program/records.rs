use std::fs;

use serde_json::json;

use crate::{assert_answers, objects, run, run_in};

/// Red has a forced win, and gives the chariot away instead.
const THROWN: &str = "[Red \"</h1><script>\"]\n[FEN \"4k4/9/9/9/9/9/9/9/R8/3K5 w\"]\n1. a1a8 {<b>} e9f9 2. a8f8 f9f8 *";

#[test]
fn moves_are_taken_and_given_in_any_notation() {
    assert_answers("moves xiangqi --moves 1._炮二平五_H8+7_2.Hg2", json!({ "turn": 2 }));
    assert_answers("moves xiangqi --moves ①、炮二平五_H8+7_２．Hg2", json!({ "turn": 2 }));
    let mate = "best xiangqi --position 3k5/9/9/9/9/9/9/9/R8/4K4_w --depth 3 --notation";
    assert_answers(&format!("{mate} chinese"), json!({ "move": "车九平六", "win_in": 1 }));
    assert_eq!(run("moves checkers --notation wxf", "").status, 2);
}

#[test]
fn convert_reports_a_bad_game_and_keeps_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let file = "[Event \"a\"]\n32-28 *\n[Event \"b\"]\n32-28 28-23 *\n[Event \"c\"]\n11-15 0-1";
    fs::write(folder.path().join("in.pdn"), file).unwrap();
    let converted = run_in(&folder, "convert in.pdn --output out.pdn --json", "");
    let [first, second, third] = &objects(&converted.out)[..] else { panic!("{}", converted.out) };
    assert_eq!(
        (converted.status, &first["moves"], &third["game"], &third["result"]),
        (2, &json!(["32-28"]), &json!("checkers"), &json!("0-1"))
    );
    assert!(second["error"].as_str().unwrap().contains("game 2, line 4"));
    let again = run_in(&folder, "convert out.pdn --json", "");
    assert_eq!((again.status, &objects(&again.out)[0]), (0, first));

    for args in [
        "convert in.pdn --output ./in.pdn",
        "analyse in.pdn --output in.pdn",
        "convert in.pdn --output new --notation wxf",
        "convert - --output new",
    ] {
        assert_eq!(run_in(&folder, args, "no games here").status, 2, "{args}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("in.pdn")).unwrap(), file);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn analyse_finds_the_move_that_hangs_a_chariot() {
    let game = "[Red \"Li\"] 1. h2e2 h9g7 2. i0i1 i9h9 3. i1h1 h7i7 4. a3a4 h9h1 *";
    let analysis = objects(&run("analyse - --depth 6 --json", game).out)[0]["analysis"].clone();
    assert_eq!(
        (&analysis[0]["verdict"], &analysis[6]["verdict"]),
        (&json!(null), &json!("blunder"))
    );
    assert!(analysis[6]["loss"].as_f64().unwrap() > 0.3 && analysis[7]["loss"] == 0.0);
}

#[test]
fn a_report_and_an_annotated_record_keep_users_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let text = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let analysed = run_in(&folder, "analyse - --depth 4 --output a.html --output a.pgn", THROWN);
    assert!(analysed.out.contains("missed win"), "{}{}", analysed.out, analysed.err);
    assert!(
        text("a.html").contains("&lt;/h1&gt;&lt;script&gt;")
            && text("a.html").matches("<script").count() == 1
    );
    assert!(text("a.html").contains("<figure><svg") && text("a.pgn").contains("{<b>}"));
    run_in(&folder, "analyse a.pgn --depth 4 --output b.pgn", "");
    assert_eq!(text("a.pgn"), text("b.pgn"));
}

#[test]
fn a_saved_game_resumes_and_a_match_saves_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let games = |name: &str| objects(&run_in(&folder, &format!("convert {name} --json"), "").out);
    run_in(&folder, "play xiangqi --level 1 --output game.pgn", "炮二平五\n");
    let first = games("game.pgn")[0]["moves"].clone();
    run_in(
        &folder,
        "play xiangqi --level 1 --resume game.pgn --output game.pgn",
        "i0i1\nundo\na0a1\n",
    );
    let moves = &games("game.pgn")[0]["moves"];
    assert_eq!((&moves[0], &moves[1], &moves[2]), (&json!("h2e2"), &first[1], &json!("a0a1")));

    for count in [2, 4] {
        run_in(
            &folder,
            &format!(
                "match checkers --games {count} --first --depth_6 --second --depth_1 --output m.pdn"
            ),
            "",
        );
        let results: Vec<_> = games("m.pdn").iter().map(|game| game["result"].clone()).collect();
        assert_eq!(results, ["1-0", "0-1"].repeat(count / 2));
    }
}

#[test]
fn records_are_written_in_the_encoding_that_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let options = "- --notation chinese --output-encoding gbk --output";
    for (command, name) in [("convert", "a.pgn"), ("analyse --depth 1", "b.pgn")] {
        assert_eq!(run_in(&folder, &format!("{command} {options} {name}"), "h2e2").status, 0);
        let written = fs::read(folder.path().join(name)).unwrap();
        // 炮二平五
        assert!(written.windows(8).any(|it| it == b"\xc5\xda\xb6\xfe\xc6\xbd\xce\xe5"));
        let again = run_in(&folder, &format!("convert {name} --json"), "");
        assert_eq!(objects(&again.out)[0]["moves"], json!(["h2e2"]));

        let lacking = run_in(&folder, &format!("{command} {options} c.pgn"), "h2e2 {𠮷}");
        assert!(lacking.status == 2 && lacking.err.contains("GBK has no '𠮷'"), "{}", lacking.err);
        assert!(lacking.out.is_empty() && !folder.path().join("c.pgn").exists());
    }
}

#[test]
fn keep_legal_reports_what_it_drops() {
    let file = "h2e2 (b2e2 a9a1) h9g7 *\nh2e2 *";
    let strict = run("convert - --number 1", file);
    assert!(strict.status == 2 && strict.err.contains("--keep-legal"), "{}", strict.err);
    let kept = run("convert - --number 1 --keep-legal", file);
    assert!(kept.status == 0 && kept.out.ends_with("(1. B2-E2) 1... H9-G7 *\n\n"), "{}", kept.out);
    assert!(kept.err.starts_with("note: standard input, game 1, line 1: dropped 1 ply"));
    let games = objects(&run("convert - --keep-legal --json", file).out);
    assert!(games[0]["notes"][0].is_string() && games[1].get("notes").is_none());
}

#[test]
fn preferences_may_be_in_an_older_encoding() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p"), b"\xd7\xe0\xe9 > \xd1\xee\xea\r").unwrap();
    for (option, best, worst) in [("", "Чай", "Сок"), (" --encoding latin1", "×àé", "Ñîê")]
    {
        let answer = run_in(&folder, &format!("utility --preferences p --json{option}"), "");
        assert_eq!(objects(&answer.out)[0]["utilities"], json!({ best: 1, worst: 0 }));
    }
}

#[cfg(unix)]
#[test]
fn users_text_never_steers_the_terminal() {
    const EVIL: &str = "a\x1b]0;T\x07\x1b[35;5m\u{9b}2J";
    let folder = tempfile::tempdir().unwrap();
    let game = format!("[Red \"{EVIL}\"]\n[Variant \"{EVIL}\"]\nh2e2 {{{EVIL}}} (b2e2 x\u{9b}) *");
    let name = EVIL.replace(['[', ']', ';'], "");
    for (args, input) in [
        ("convert - --keep-legal".to_string(), game.clone()),
        ("convert - --keep-legal --json".into(), game.clone()),
        (format!("analyse - --keep-legal --depth 1 --output {EVIL}"), game.clone()),
        (format!("convert {EVIL}.missing"), String::new()),
        ("utility --preferences -".into(), format!("{name} > b")),
        ("utility --preferences - --json".into(), format!("{name} > b")),
        ("utility --preferences -".into(), format!("{name} > b\nb > {name}")),
        ("explain -".into(), format!("[1 {EVIL}]")),
        ("moves xiangqi --positions -".into(), name.clone()),
        ("play xiangqi --level 1".into(), format!("{EVIL}\nsave {EVIL}.pgn\n")),
    ] {
        let mut command = assert_cmd::Command::new(crate::PROGRAM);
        command.current_dir(&folder).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
        let output = command.args(args.split(' ')).write_stdin(input).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let has_controls =
            ["\x1b]", "\x07", "\x1b[35;5m", "\u{9b}"].iter().any(|it| text.contains(it));
        assert!(!has_controls && text.contains("2J"), "{args:?}: {text:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_longest_game_takes_little_memory() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("long.pgn"), "h0g2 h9g7 g2h0 g7h9 ".repeat(1250)).unwrap();
    // Two kings are far quicker to search than a full board.
    let game = "[FEN \"B:WK32:BK1\"]\n".to_owned() + &"1-5 32-28 5-1 28-32 ".repeat(1250) + "*\n";
    // Each then waits for more input, while it still holds all that it has made.
    for (args, input, last_words) in [
        (
            "analyse - --game checkers --depth 1 --jobs 8 --output a.pdn",
            game + "[Event \"Next\"]\n",
            "mean loss",
        ),
        ("play xiangqi --resume long.pgn", String::new(), "Type a move"),
    ] {
        let mut command = Command::new(crate::PROGRAM);
        command.current_dir(&folder).args(args.split(' '));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains(last_words)), "{args}");
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        let peak = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
        assert!(peak.parse::<u32>().unwrap() < 100_000, "{args}: {peak} kB");
    }
}

#[test]
fn a_game_of_any_kind_is_saved_and_resumed_under_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    for (game, rules, first, second) in [
        ("connect4", "", "4\n", "4\n"),
        ("tictactoe", " --rule players=3 --rule size=9x9 --side o", "a1\ni9\n", "a9\ni1\n"),
        ("2048", " --rule size=3x3", "left\nright\n", "up\ndown\n"),
    ] {
        let play = format!("play {game} --seed 1 --depth 1 --output {game}.pgn");
        let saved = || objects(&run_in(&folder, &format!("convert {game}.pgn --json"), "").out);
        run_in(&folder, &format!("{play}{rules}"), first);
        let before = saved().remove(0);
        let resumed = run_in(&folder, &format!("{play} --resume {game}.pgn"), second);
        let [after] = &saved()[..] else { panic!("{}", resumed.err) };
        let [old, new] = [&before, after].map(|it| it["moves"].as_array().unwrap());
        assert!(!old.is_empty() && new.len() > old.len() && new.starts_with(old), "{after}");
        assert_eq!((&after["game"], &after["start"]), (&json!(game), &before["start"]));
        assert_eq!(resumed.out.contains("You are O"), game == "tictactoe");
    }
}

#[test]
fn a_match_with_dice_or_three_players_saves_its_games() {
    let folder = tempfile::tempdir().unwrap();
    for (name, game) in [("a", "einstein"), ("b", "tictactoe --rule players=3 --rule size=5x3")] {
        for count in [2, 4] {
            let args = format!("match {game} --games {count} --depth 2 --output {name}.pgn");
            let played = run_in(&folder, &args, "");
            let games = objects(&run_in(&folder, &format!("convert {name}.pgn --json"), "").out);
            assert_eq!(games.len(), count, "{}", played.err);
            for saved in games {
                let end = saved["final"].as_str().unwrap().replace(' ', "_");
                let verdict =
                    &objects(&run(&format!("moves {game} --position {end} --json"), "").out)[0];
                let payoffs = verdict["result"]["payoffs"].as_array().unwrap();
                let digits: Vec<_> = payoffs
                    .iter()
                    .map(|it| if it.as_f64() > Some(0.0) { "1" } else { "0" })
                    .collect();
                let result =
                    if digits.contains(&"1") { digits.join("-") } else { "1/2-1/2".into() };
                assert_eq!(saved["result"], result, "{saved}");
            }
        }
    }
}

#[test]
fn a_second_look_finds_the_move_that_lost_beyond_the_first_ones_depth() {
    // After a corner only the centre draws, and X needs five more plies to prove it.
    let game = "[Game \"tictactoe\"]\n1. a1 a2 2. b2 c3 3. b1 c1 4. b3 1-0";
    let first_look = objects(&run("best tictactoe --moves a1_a2 --depth 3 --json", "").out);
    assert!(first_look[0]["win_in"].is_null());
    let analysed = objects(&run("analyse - --depth 3 --jobs 1 --json", game).out);
    let judged = &analysed[0]["analysis"][1];
    assert_eq!([&judged["verdict"], &judged["best"]], ["blunder", "b2"]);
}

#[test]
fn a_report_opens_in_the_language_that_is_asked_for_with_dice_too() {
    let (folder, game) =
        (tempfile::tempdir().unwrap(), "[Game \"2048\"]\n2@a1 2@d1 1. left 2@c3 *");
    let run = run_in(&folder, "analyse - --depth 1 --language zh --output r.html --json", game);
    assert_eq!(objects(&run.out)[0]["analysis"][0]["ply"], 2, "{}", run.err);
    let report = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert!(report.contains("<html lang=\"zh-Hans\"") && !report.contains("[%eval"));
}

#[test]
fn the_board_decides_a_result_that_the_tag_gets_wrong() {
    let game = "[Game \"tictactoe\"]\n[Result \"0-1\"]\n\n1. a1 b1 2. a2 b2 3. a3 0-1\n";
    let read = objects(&run("convert - --json", game).out).remove(0);
    assert!(read["result"] == "1-0" && read["notes"][0].as_str().unwrap().contains("given as 0-1"));
    let book = run("book tictactoe --from - --output /dev/stdout", game);
    assert!(objects(&book.out)[1]["results"]["a1"][0] == 1 && book.err.contains("given as 0-1"));
}

#[test]
fn ranks_may_count_from_one() {
    for moves in ["1. Che3 Hg8 2. Hg3 Rh10 3. Rh1 Pg6", "1. h3e3 h10g8 2. h1g3 i10h10 3. i1h1 g7g6"]
    {
        let read = run("convert - --json", &format!("[Variant \"Xiangqi\"]\n\n{moves} *\n"));
        let expected = serde_json::json!(["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "g6g5"]);
        assert_eq!(objects(&read.out)[0]["moves"], expected, "{}", read.out);
    }
}

#[test]
fn a_number_apart_from_its_dot_is_no_move() {
    for moves in ["1_._4_4_2_._5_5", "1_.4_4_2._5_5"] {
        let read = run(&format!("moves connect4 --moves {moves} --json"), "");
        assert_eq!(objects(&read.out)[0]["position"], "4455");
    }
    assert!(run("moves connect4 --moves 1._4_..._5", "").err.contains("a move or its number"));
    let read = run("convert - --json", "[Game \"connect4\"]\n\n1 . 4 4 2 . 5 5 *\n");
    assert!(read.status == 2 || objects(&read.out)[0]["final"] == "4455", "{}", read.out);
}

#[test]
fn a_book_leaves_out_the_games_of_other_rules() {
    let games =
        ["25", "26", "40"].map(|it| format!("[GameType \"{it}\"]\n\n1. c3-d4 f6-g5 1-0\n\n"));
    let book = run("book russian --from - --output /dev/stdout", &games.concat());
    assert_eq!(objects(&book.out)[1]["results"]["c3-d4"][0], 1);
    assert!(
        book.status == 0 && book.err.contains("other rules or another start: 2"),
        "{}",
        book.err
    );
}
