use derive_more::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A term's worth with all pieces on the board, and with none but soldiers and defenders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add, AddAssign, Mul, Neg, Sub, SubAssign)]
pub(super) struct Tapered(pub(super) i32, pub(super) i32);

impl Tapered {
    /// The worth when `phase` of `full` is left on the board.
    #[inline(always)]
    pub(super) fn blend(self, phase: i32, full: i32) -> i32 {
        (self.0 * phase + self.1 * (full - phase)) / full
    }
}
