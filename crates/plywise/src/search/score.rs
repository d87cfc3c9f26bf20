//! The integer scores of the engine and the solver, and their conversion to and from values.

use std::ops::{Add, Neg, Sub};

use super::budget::Halt;
use crate::{Game, Player, Turn, Value};

/// The longest line that the engine and the solver follow.
pub(crate) const MAX_PLY: u32 = 250;

/// Thousandths of a point, with a band at each end for wins and losses by their distance from the
/// root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub(crate) i32);

impl Score {
    pub(crate) const PER_POINT: i32 = 1000;
    pub(crate) const ZERO: Score = Score(0);
    pub(crate) const INFINITE: Score = Score(Score::WIN + 1);
    /// Just below the slowest win.
    pub(crate) const MAX_POINTS: Score = Score(999_000 * Score::PER_POINT);
    const WIN: i32 = 1_000_000_000;
    const LONGEST_WIN: u32 = 500_000;

    #[inline(always)]
    pub(crate) fn win(ply: u32) -> Score {
        Score(Score::WIN - ply.min(Score::LONGEST_WIN) as i32)
    }

    #[inline(always)]
    pub(crate) fn loss(ply: u32) -> Score {
        -Score::win(ply)
    }

    #[inline(always)]
    pub(crate) fn points(points: f64) -> Result<Score, Halt> {
        if points.is_nan() {
            return Err(Halt::NotANumber);
        }
        let scaled = points * f64::from(Score::PER_POINT);
        Ok(Score((scaled + 0.5f64.copysign(scaled)) as i32).within_points())
    }

    /// `value` is that of a position `ply` plies from the root.
    #[inline(always)]
    pub(crate) fn from_value(value: Value, ply: u32) -> Result<Score, Halt> {
        match value {
            Value::Loss(plies) => Ok(Score::loss(ply.saturating_add(plies))),
            Value::Points(points) => Score::points(points),
            Value::Win(plies) => Ok(Score::win(ply.saturating_add(plies))),
        }
    }

    /// The score of a position in which `player` was found to have no move.
    #[cold]
    pub(crate) fn without_moves<G: Game>(
        game: &G,
        player: Player,
        ply: u32,
    ) -> Result<Score, Halt> {
        match game.turn() {
            Turn::Over(outcome) => Score::from_value(outcome.value(player, 0), ply),
            _ => Err(Halt::NoMoves),
        }
    }

    pub(crate) fn to_value(self) -> Value {
        let plies = (Score::WIN - self.0.abs()).max(0) as u32;
        match self {
            _ if self.is_win() => Value::Win(plies),
            _ if self.is_loss() => Value::Loss(plies),
            _ => Value::Points(f64::from(self.0) / f64::from(Score::PER_POINT)),
        }
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        self > Score::MAX_POINTS
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self < -Score::MAX_POINTS
    }

    #[inline(always)]
    pub(crate) fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    #[inline(always)]
    fn within_points(self) -> Score {
        self.clamp(-Score::MAX_POINTS, Score::MAX_POINTS)
    }

    /// Adds points. A win or a loss stays what it is.
    #[inline(always)]
    pub(crate) fn plus_reward(self, reward: Score) -> Score {
        if reward == Score::ZERO || self.is_decisive() {
            self
        } else {
            (self + reward.0).within_points()
        }
    }

    /// Counts a win or loss from `plies` further down the tree, or further up if negative.
    #[inline(always)]
    pub(crate) fn rebased(self, plies: i32) -> Score {
        match self {
            _ if self.is_win() => Score(self.0 + plies),
            _ if self.is_loss() => Score(self.0 - plies),
            _ => self,
        }
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline(always)]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn add(self, margin: i32) -> Score {
        Score(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Score;

    #[inline(always)]
    fn sub(self, margin: i32) -> Score {
        Score(self.0 - margin)
    }
}

/// Scores at or below `alpha`, or at or above `beta`, need only be bounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: Score,
    pub(crate) beta: Score,
}

impl Window {
    pub(crate) const FULL: Window =
        Window { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that asks whether a score is above `alpha`.
    #[inline(always)]
    pub(crate) fn above(alpha: Score) -> Window {
        Window { alpha, beta: alpha + 1 }
    }

    /// The window for what is still to come after `reward` is earned.
    #[inline(always)]
    pub(crate) fn after_reward(self, reward: Score) -> Window {
        if reward == Score::ZERO {
            return self;
        }
        let (alpha, beta) = (self.alpha.plus_reward(-reward), self.beta.plus_reward(-reward));
        // Clamping at the end of the range must not close the window.
        Window { alpha: alpha.min(beta - 1), beta }
    }
}

/// The opponent's window.
impl Neg for Window {
    type Output = Window;

    #[inline(always)]
    fn neg(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
