use std::fmt;

use plywise::Value;
use serde::{Deserialize, Serialize};

/// A forced win that takes longer than this many plies may be given up for a crushing lead.
const SHORT_WIN: u32 = 9;

/// How bad a move is, by the chances that it gives up. Those run from 0% to 100%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grade {
    /// 6 points or more.
    Inaccuracy,
    /// 12 points or more.
    Mistake,
    /// 20 points or more.
    Blunder,
    /// It lets a forced win go, or 20 points from 90% or more, but does not fall under 35%.
    #[serde(rename = "missed win")]
    MissedWin,
}

impl Grade {
    /// From the mildest.
    pub const ALL: [Grade; 4] =
        [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder, Grade::MissedWin];

    /// Takes the value and the chances of the best move, and of the one played.
    pub(super) fn of(best: (Value, f64), played: (Value, f64)) -> Option<Grade> {
        let loss = best.1 - played.1;
        let misses_win = match (best.0, played.0) {
            (_, Value::Win(_)) => false,
            (Value::Win(plies), _) => plies <= SHORT_WIN || loss >= 0.06,
            _ => best.1 >= 0.9 && loss >= 0.2,
        };
        match loss {
            _ if misses_win && played.1 >= 0.35 => Some(Grade::MissedWin),
            0.2.. => Some(Grade::Blunder),
            0.12.. => Some(Grade::Mistake),
            0.06.. => Some(Grade::Inaccuracy),
            _ => None,
        }
    }

    pub(super) fn named(name: &str) -> Option<Grade> {
        Grade::ALL.into_iter().find(|it| it.to_string() == name || it.chinese() == name)
    }

    pub(super) fn chinese(self) -> &'static str {
        ["缓着", "错着", "败着", "错失胜机"][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??", "?"][self as usize]
    }

    pub(super) fn glyph(self) -> u8 {
        [6, 2, 4, 2][self as usize]
    }

    /// "1 inaccuracy" or "2 inaccuracies".
    pub fn counted(self, count: usize) -> String {
        match (count, self) {
            (1, _) => format!("1 {self}"),
            (_, Grade::Inaccuracy) => format!("{count} inaccuracies"),
            _ => format!("{count} {self}s"),
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["inaccuracy", "mistake", "blunder", "missed win"][*self as usize])
    }
}
