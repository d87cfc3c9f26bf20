use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A term's worth with all pieces on the board, and with none but soldiers and defenders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tapered(pub(super) i32, pub(super) i32);

impl Tapered {
    /// The worth when `phase` of `full` is left on the board.
    #[inline(always)]
    pub(super) fn blend(self, phase: i32, full: i32) -> i32 {
        (self.0 * phase + self.1 * (full - phase)) / full
    }
}

impl Add for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn add(self, other: Tapered) -> Tapered {
        Tapered(self.0 + other.0, self.1 + other.1)
    }
}

impl Mul<i32> for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn mul(self, count: i32) -> Tapered {
        Tapered(self.0 * count, self.1 * count)
    }
}

impl Neg for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn neg(self) -> Tapered {
        self * -1
    }
}

impl Sub for Tapered {
    type Output = Tapered;

    #[inline(always)]
    fn sub(self, other: Tapered) -> Tapered {
        self + -other
    }
}

impl AddAssign for Tapered {
    #[inline(always)]
    fn add_assign(&mut self, other: Tapered) {
        *self = *self + other;
    }
}

impl SubAssign for Tapered {
    #[inline(always)]
    fn sub_assign(&mut self, other: Tapered) {
        *self = *self - other;
    }
}
