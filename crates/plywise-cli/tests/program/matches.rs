use serde_json::Value;

use crate::{PROGRAM, objects, run, run_in};

/// Plays a match against `second`, and returns its result and its messages.
fn against(second: &str, args: &str) -> (Value, String) {
    let mut command = assert_cmd::Command::new(PROGRAM);
    let output = command
        .arg("match")
        .args(args.split(' '))
        .args(["--second", second, "--json"])
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (objects(&text(output.stdout)).pop().unwrap_or_default(), text(output.stderr))
}

#[test]
fn the_deeper_search_wins_with_chance_and_without() {
    for game in ["connect4", "einstein"] {
        let (result, _) = against("--depth 1", &format!("{game} --depth 3 --games 199"));
        assert_eq!(result["games"], 200);
        assert!(result["elo_interval"][0].as_f64().unwrap() > 0.0, "{result}");
    }
}

#[test]
fn an_engine_plays_the_same_games_over_each_protocol_as_in_the_process() {
    for (game, protocol) in [
        ("xiangqi", "uci"),
        ("xiangqi", "ucci"),
        ("draughts", "hub"),
        ("checkers", "hub"),
        ("russian", "hub"),
        ("connect4", "uci"),
        ("connect4", "gtp"),
        ("einstein", "uci"),
        ("tictactoe --rule size=10x4 --rule line=3", "gtp"),
        ("tictactoe --rule size=4x4 --rule line=3 --rule players=3", "uci"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        // GTP cannot ask for a depth.
        let own = if protocol == "gtp" { "--protocol gtp --depth 2" } else { "" };
        let outside =
            format!("--command \"'{PROGRAM}' engine {game} {own}\" --protocol {protocol}");
        let [inside, outside] = [("a", ""), ("b", &outside)].map(|(name, second)| {
            let path = folder.path().join(name);
            let args = format!(
                "{game} --depth 2 --games 2 --jobs 1 --max-plies 60 --output {}",
                path.display()
            );
            assert_eq!(against(second, &args).1, "");
            objects(&std::fs::read_to_string(path).unwrap()).split_off(1)
        });
        assert_eq!((inside.len(), &inside), (2, &outside));
    }
}

#[test]
fn gtp_refuses_what_it_cannot_express() {
    for (args, cause) in [
        ("einstein", "GTP is for two players and no chance"),
        ("connect4 --moves 4", "GTP cannot set up"),
        ("connect4 --clock 500ms", "whole seconds and no increment"),
        ("connect4 --clock 5s+20ms", "whole seconds and no increment"),
    ] {
        let (_, messages) = against("--command unused --protocol gtp", args);
        assert!(messages.contains(cause), "{messages}");
    }
}

#[cfg(unix)]
#[test]
fn a_gtp_engine_that_refuses_or_cheats_forfeits_and_one_that_resigns_loses() {
    for (case, cause) in [
        ("genmove*) echo = resign", ""),
        ("genmove*) exit", "it ended before"),
        ("genmove*) echo = z9", "z9"),
        ("play*) echo '? illegal move'", "it refused \"play black"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("engine");
        let script = format!(
            "while read -r it; do case $it in {case};; quit) exit;; *) echo =;; esac; echo; done"
        );
        std::fs::write(&path, script).unwrap();
        let second = format!("--command 'sh {}' --protocol gtp", path.display());
        let (result, messages) = against(&second, "connect4 --depth 1 --games 2");
        let forfeits = if cause.is_empty() { 0 } else { 2 };
        assert_eq!((&result["wins"], &result["forfeits"][1]), (&2.into(), &forfeits.into()));
        assert!(messages.contains(cause), "{messages}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_crashes_hangs_or_cheats_forfeits() {
    for (on_go, cause) in [
        ("exit", "it ended before it said bestmove"),
        (":", "it ran out of time"),
        ("echo bestmove a0a5", "\"a0a5\" is not a legal move"),
    ] {
        let first = "xiangqi --first=--depth=1 --time 1ms --timeout 500ms --games 2 --jobs 1";
        let (result, messages) = against_script(on_go, "", first);
        assert_eq!((&result["wins"], &result["forfeits"][1]), (&2.into(), &2.into()), "{messages}");
        assert!(messages.contains(&format!("game 2: script forfeits: {cause}")), "{messages}");
    }
}

#[cfg(unix)]
#[test]
fn an_engine_that_cannot_play_ends_the_match_with_its_last_words() {
    let (result, messages) = against_script("echo no network >&2; exit", "", "xiangqi --depth 1");
    assert!(result.is_null() && messages.contains("last printed \"no network\""), "{messages}");
}

#[cfg(unix)]
#[test]
fn a_gtp_engine_is_told_its_time_for_a_move_exactly() {
    // The engine's move is what it was told, which the complaint then quotes.
    let script = "while read a b c d; do case $a in time_left) told=$c/$d; echo =;; \
                  genmove) echo = $told;; quit) exit;; *) echo =;; esac; echo; done";
    for (time, told) in [("250ms", "\"1/4\""), ("1.5s", "\"3/2\""), ("2s", "\"2/1\"")] {
        let second = format!("--time {time} --protocol gtp --command \"sh -c '{script}'\"");
        let (_, messages) = against(&second, "connect4 --depth 1 --games 2");
        assert!(messages.contains(told), "{messages}");
    }
}

#[test]
fn a_player_is_level_with_itself_through_every_route() {
    let three = "tictactoe --rule size=4x4 --rule line=3 --rule players=3";
    // On a clock the depth ends each search first, unless the engine is told that it has no time.
    for (game, protocol, limits) in [
        ("connect4", "uci", "--clock 60s+1s"),
        ("connect4", "gtp", "--clock 60s"),
        ("connect4", "gtp", "--time 5s"),
        ("xiangqi", "ucci", "--clock 60s+1s"),
        ("russian", "hub", "--clock 60s+1s"),
        ("einstein", "uci", "--clock 60s"),
        (three, "uci", "--clock 60s+1s"),
    ] {
        let engine = format!("'{PROGRAM}' engine {game} --protocol {protocol} --depth 3");
        let second = format!("--protocol {protocol} --command \"{engine}\"");
        let args = format!("{game} {limits} --depth 3 --games 6 --max-plies 40");
        let (result, messages) = against(&second, &args);
        assert_eq!((&result["pairs"][2], messages.as_str()), (&3.into(), ""), "{args}: {result}");
    }
}

#[test]
fn one_opening_is_one_pair_of_evidence() {
    let (result, messages) =
        against("--depth 2", "connect4 --depth 1 --random-plies 0 --games 200");
    assert_eq!((&result["distinct_pairs"], &result["exhausted"]), (&1.into(), &true.into()));
    assert!(result["games"].as_u64() < Some(200) && messages.contains("--openings"), "{messages}");
}

/// Plays an engine that does `on_go`, and that greets in either dialect.
#[cfg(unix)]
fn against_script(on_go: &str, side: &str, args: &str) -> (Value, String) {
    let script = format!(
        "while read word rest; do case $word in uci|ucci) echo ${{word}}ok;; isready) echo readyok;; go) {on_go};; quit) exit;; esac; done"
    );
    against(&format!("--name script {side} --command \"sh -c '{script}'\""), args)
}

#[cfg(unix)]
#[test]
fn a_ucci_clock_always_says_how_long_it_must_last() {
    // The engine's move is what it was told, which the complaint then quotes.
    let on_go = "set -- $rest; echo bestmove $1-$2-$3-$4";
    let args = "xiangqi --first=--depth=1 --games 2";
    for (limit, told) in [("--clock 3s", "time-3-increment-0"), ("--time 3s", "time-3-movestogo-1")]
    {
        let (_, messages) = against_script(on_go, &format!("--protocol ucci {limit}"), args);
        assert!(messages.contains(told), "{messages}");
    }
}

#[test]
fn bad_requests_are_refused_before_any_game() {
    for (args, input, message) in [
        ("match 2048", "", "two players"),
        ("match connect4 --second --speed_9", "", "--second: unexpected argument '--speed'"),
        ("match connect4 --second --command_x_--protocol_hub", "", "no connect4 protocol \"hub\""),
        ("match xiangqi --first --command_./nowhere", "", "cannot start ./nowhere"),
        ("match einstein --first --algorithm_pvs", "", "it has chance"),
        ("match connect4 --sprt 5..5", "", "the lower first"),
        ("match connect4 --openings -", "# two\n44\n48\n", "line 3"),
    ] {
        let run = run(args, input);
        assert!(run.status == 2 && run.err.contains(message), "{args}: {}", run.err);
    }
}

#[test]
fn tuning_resumes_to_the_same_file_and_changes_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let tune =
        |rest: &str| run_in(&folder, &format!("tune russian --nodes 60 --max-plies 30 {rest}"), "");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    for rest in
        ["--games 32 --output whole", "--games 1 --output cut", "--games 32 --output cut --jobs 1"]
    {
        assert_eq!(tune(rest).err, "");
    }
    assert_eq!(read("cut"), read("whole"));
    assert!(tune("--seed 1 --output cut").err.contains("other settings"));
    assert!(tune("--only luck --output new").err.contains("russian has no number \"luck\""));
    std::fs::write(folder.path().join("notes"), "mine").unwrap();
    assert_eq!((tune("--output notes").status, read("notes").as_str()), (2, "mine"));

    let nodes = |rest: &str| {
        let run = run_in(&folder, &format!("best russian --depth 9 --json {rest}"), "");
        objects(&run.out)[0]["nodes"].as_u64().unwrap()
    };
    assert!(nodes("--tuning cut --set reduction=2048") < nodes("--tuning cut --set reduction=0"));
    assert!(
        run_in(&folder, "best checkers --tuning cut", "").err.contains("tuned for \"russian\"")
    );
    assert!(run_in(&folder, "best russian --set reduction=-1", "").err.contains("from 0 to 2048"));
}

#[test]
fn a_level_beats_random_moves_and_loses_to_full_strength() {
    let score = |second: &str| {
        let plan = "--games 40 --nodes 2k --random-plies 0 --json";
        let run =
            crate::run(&format!("match connect4 --first --level_3 --second {second} {plan}"), "");
        let last = crate::objects(&run.out).pop().unwrap();
        (last["wins"].as_u64().unwrap(), last["distinct_pairs"].as_u64().unwrap())
    };
    let (random, full) = (score("--algorithm_random"), score("--level_6"));
    assert!(random.0 > 32 && random.1 == 20 && full.0 < 12, "{random:?} {full:?}");
}
