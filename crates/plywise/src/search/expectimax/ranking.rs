//! Wins and losses as numbers, for a search in which nothing is averaged.
//!
//! They lie far beyond any points, which vanish when added to them. They count the depth that is left
//! rather than the plies played, so that a table entry holds wherever its position is met.

use crate::Value;

/// 2 to the power of 980.
const PLY: f64 = f64::from_bits((1023 + 980) << 52);
/// More plies than any value has.
const SPAN: f64 = 2.0 * (1u64 << 32) as f64;

/// `value` counts its plies from a position with `depth` left to search.
pub(super) fn number(value: Value, depth: u32) -> f64 {
    let win = |plies: u32| PLY * (SPAN + f64::from(depth) - f64::from(plies));
    match value {
        Value::Win(plies) => win(plies),
        Value::Loss(plies) => -win(plies),
        Value::Points(points) => points,
    }
}

/// The reverse of [`number`].
pub(super) fn value(number: f64, depth: u32) -> Value {
    let plies = (SPAN + f64::from(depth) - number.abs() / PLY) as u32;
    match number {
        _ if !number.is_finite() || number.abs() < PLY * SPAN / 2.0 => Value::Points(number),
        0.0.. => Value::Win(plies),
        _ => Value::Loss(plies),
    }
}
