//! Policy logits in integers, which give the same search on every processor.
//!
//! A float's bits are about the logarithm of its value, so a shift converts between the two. The way
//! there and back is exact.

/// A logit that is higher by this much doubles a move's prior.
pub const TWICE_AS_LIKELY: i32 = 64;

const SHIFT: u32 = f32::MANTISSA_DIGITS - 1 - TWICE_AS_LIKELY.ilog2();
const OF_ONE: i32 = (1f32.to_bits() >> SHIFT) as i32;

/// Past 60 doublings either way it saturates, so that a sum of priors stays finite.
#[cfg(feature = "learned")]
#[inline(always)]
pub(crate) fn to_prior(logit: i32) -> f32 {
    const MOST: i32 = 60 * TWICE_AS_LIKELY;
    f32::from_bits(((logit.clamp(-MOST, MOST) + OF_ONE) as u32) << SHIFT)
}

#[inline(always)]
pub(crate) fn of_prior(prior: f32) -> i32 {
    (prior.max(0.0).abs().to_bits() >> SHIFT) as i32 - OF_ONE
}
