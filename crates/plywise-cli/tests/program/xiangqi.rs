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
