//! Xiangqi's endgame tables.

use crate::{objects, run_in};

#[test]
fn tables_agree_with_the_solver_and_with_the_textbooks() {
    let folder = tempfile::tempdir().unwrap();
    let answer =
        |args: String| objects(&run_in(&folder, &format!("{args} --json"), "").out).remove(0);
    assert_eq!(run_in(&folder, "tablebase xiangqi --pieces 4 --output .", "").status, 0);

    for ending in ["4k4/9/9/9/9/9/9/R8/9/3K5_w", "3k5/9/9/9/9/9/9/2p6/9/4K4_b"] {
        let args = format!("solve xiangqi --position {ending} --nodes 2M");
        let (known, solved) = (answer(format!("{args} --tablebase .")), answer(args));
        assert_eq!((&known["value"], &known["plies"]), (&solved["value"], &solved["plies"]));
        assert!(known["plies"].as_u64() > Some(1), "{ending}");
    }
    // A horse beats an advisor, and a soldier does not. A cannon needs an advisor for a screen.
    for (ending, is_won) in [
        ("4k4/4a4/9/9/9/9/6N2/9/9/3K5_w", true),
        ("4k4/4a4/9/7P1/9/9/9/9/9/3K5_w", false),
        ("4k4/9/9/9/9/9/1C7/9/9/3K5_w", false),
        ("4k4/9/9/9/9/9/1C7/9/4A4/3K5_w", true),
    ] {
        let best = answer(format!("best xiangqi --position {ending} --depth 1 --tablebase ."));
        assert_eq!((best["win_in"].is_u64(), best["value"] == 0), (is_won, !is_won), "{ending}");
    }
}

#[test]
fn a_named_ending_is_solved_with_only_those_that_it_leads_to() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(&folder, "tablebase xiangqi --ending nvAB --output .", "").status, 0);
    let files = std::fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name());
    let mut files: Vec<_> = files.collect();
    files.sort();
    let expected = ["Nv", "NvA", "NvAB", "NvB"].map(|it| format!("xiangqi-{it}.table"));
    assert_eq!(files, expected.map(std::ffi::OsString::from));

    // A horse beats a lone advisor.
    let best = "best xiangqi --position 4k4/4a4/9/9/9/9/6N2/9/9/3K5 --depth 1 --tablebase .";
    assert!(run_in(&folder, best, "").out.contains("win"));
    std::fs::remove_file(folder.path().join("xiangqi-NvB.table")).unwrap();
    assert!(run_in(&folder, best, "").err.contains("NvB.table: it is missing"));
    let unknown = run_in(&folder, "tablebase xiangqi --ending RRvA --output .", "");
    assert!(unknown.err.contains("no table for the ending \"RRvA\""), "{}", unknown.err);
}

#[test]
fn a_small_ending_is_solved_with_no_tables_at_hand() {
    // The manuals have it that a horse beats a lone advisor, and that a cannon alone cannot mate.
    for (attacker, value) in [('N', 1), ('C', 0)] {
        let solve = format!("solve xiangqi --position 4k4/4a4/9/9/9/9/6{attacker}2/9/9/3K5_w");
        crate::assert_answers(&solve, serde_json::json!({"value": value}));
    }
}
