//! What a lead is worth as a limit on moves runs out.

/// From 1 down to 0. It falls slowly at first, since a win may need a long manoeuvre.
#[inline(always)]
pub(crate) fn fade(plies: u16, limit: u16) -> f32 {
    let used = f32::from(plies.min(limit)) / f32::from(limit);
    1.0 - used * (1.0 + used) / 2.0
}
