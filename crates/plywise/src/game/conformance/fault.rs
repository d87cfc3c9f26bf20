//! What the check reports: the method, what is wrong, what to do, and the way there.

use std::fmt;

/// A longer way is shown by its two ends.
pub(super) const MOST_MOVES_SHOWN: usize = 24;

/// A broken rule.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{method}` {problem} ({})", place(moves))]
#[non_exhaustive]
pub struct Fault {
    /// The method at fault.
    pub method: &'static str,
    /// What is wrong, and what to do about it.
    pub problem: String,
    /// The moves that lead to the position, in their `Debug` form. The message shows at most 24.
    pub moves: Vec<String>,
}

/// The same as `Display`, since `unwrap` and `main` print this form.
impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) fn place(moves: &[String]) -> String {
    let (end, hidden) = (MOST_MOVES_SHOWN / 2, moves.len().saturating_sub(MOST_MOVES_SHOWN));
    match moves {
        [] => "at the start".into(),
        _ if hidden == 0 => format!("after {}", moves.join(", ")),
        _ => {
            let [first, last] = [&moves[..end], &moves[end + hidden..]].map(|it| it.join(", "));
            format!("after {first}, {hidden} more, {last}")
        }
    }
}

pub(super) fn names<M: fmt::Debug>(moves: &[M]) -> Vec<String> {
    moves.iter().map(|mv| format!("{mv:?}")).collect()
}

/// A fault whose place is yet to be filled in.
pub(super) struct Flaw(pub(super) &'static str, pub(super) String);

/// Fails with a [`Flaw`] of this method unless the condition holds. The rest is as for `format!`.
macro_rules! ensure {
    ($holds:expr, $method:literal, $($problem:tt)+) => {
        ($holds).then_some(()).ok_or_else(|| Flaw($method, format!($($problem)+)))
    };
}

pub(super) use ensure;

impl Flaw {
    pub(super) fn after<M: fmt::Debug>(self, moves: &[M]) -> Fault {
        let Flaw(method, mut problem) = self;
        problem.extend(advice(method).map(|advice| format!("; {advice}")));
        Fault { method, problem, moves: names(moves) }
    }
}

/// None where each problem says what to do in its own words.
fn advice(method: &str) -> Option<&'static str> {
    Some(match method {
        "key" => {
            "make it cover who acts and all that decides the moves and the winner. It may leave out what only leads to a draw"
        }
        "solver_key" => {
            "make it cover all that can change the result, and share it only between true mirror images"
        }
        "undo" | "undo_pass" | "pop" => {
            "restore all that the move changed, or do without this method"
        }
        "push" => "make it account for all that the move changes",
        "kind" => "declare it there",
        "probability" => "give each outcome a share of 1, from 0 up",
        "bounds" | "payoff_range" | "payoff_sum_bound" => "widen it, or do without it",
        "pass" => "hand over the turn, key included, or have `can_pass` say no",
        "history_slot" => "raise `history_slots`",
        "quick_turn" | "can_continue" | "count_moves" | "candidate_moves" | "noisy_moves"
        | "quiet_moves" | "key_after" | "move_from_code" | "feature_changes" | "mirror_feature" => {
            "mend it, or remove it, since its default is correct"
        }
        _ => return None,
    })
}
