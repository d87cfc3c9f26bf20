use plywise::search::Solver;
use plywise::{Error, Limits};

use crate::games::Nim;

#[test]
fn the_policy_of_nim_is_to_leave_a_multiple_of_four() {
    let policy = Solver::new().policy(&Nim(21, 0), 1000, &Limits::new()).unwrap();
    // The first player can face 21 sticks or 19 and fewer; the second 20 and fewer.
    assert_eq!(policy.len(), 40);
    for decision in policy {
        let sticks = decision.position.0;
        assert_eq!(decision.value, decision.position.value());
        assert!(sticks.is_multiple_of(4) || decision.best_move == sticks % 4);
    }
}

#[test]
fn a_policy_that_is_too_large_is_refused() {
    let error = Solver::new().policy(&Nim(21, 0), 39, &Limits::new()).unwrap_err();
    assert_eq!(error, Error::TooManyPositions(39));
}
