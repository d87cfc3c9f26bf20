//! Numbers and labels as explanations write them.

use std::fmt;

use super::{Bound, Window, Worth};
use crate::Value;
pub(super) use crate::text::grouped;
pub(super) use crate::text::{printable, shortened};

/// To four decimals, or three digits if that would be too few.
pub(super) fn number(number: f64) -> String {
    match number.abs() {
        // What is left of rounding.
        ..1e-13 => "0".into(),
        0.01..1e11 => ((number * 1e4).round() / 1e4).to_string(),
        1e11..1e16 => number.round().to_string(),
        size => {
            let rounded = format!("{number:.2e}");
            let plain = rounded.parse::<f64>().ok().filter(|_| (1e-6..1.0).contains(&size));
            plain.map_or(rounded, |plain| plain.to_string())
        }
    }
}

/// As a fraction where no short decimal is exact.
pub(super) fn probability(odds: f64) -> String {
    let is_whole =
        |scale: u32| (odds * f64::from(scale) - (odds * f64::from(scale)).round()).abs() < 1e-9;
    match (2..=216).find(|&scale| is_whole(scale)).filter(|_| !is_whole(1000)) {
        Some(scale) => format!("{}/{scale}", (odds * f64::from(scale)).round()),
        None => number(odds),
    }
}

/// A win or loss is counted in plies from the root.
pub(super) fn value(value: Value) -> String {
    match value {
        Value::Points(points) => number(points),
        Value::Win(plies) => format!("win in {plies}"),
        Value::Loss(plies) => format!("loss in {plies}"),
    }
}

/// An end of a window.
pub(super) fn edge(edge: Value) -> String {
    match edge {
        Value::Loss(0) => "-inf".into(),
        Value::Win(0) => "+inf".into(),
        _ => value(edge),
    }
}

pub(super) fn bounded((bound, worth): (Bound, Worth)) -> String {
    match bound {
        Bound::Exact => worth.to_string(),
        Bound::Lower => format!(">= {worth}"),
        Bound::Upper => format!("<= {worth}"),
    }
}

/// For pictures, which have the proper signs. It is never given users' text.
pub(super) fn typeset(text: &str) -> String {
    text.replace("<=", "≤").replace(">=", "≥").replace("inf", "∞").replace('-', "−")
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Worth::One(one) => f.write_str(&value(*one)),
            Worth::Each(payoffs) => {
                let numbers: Vec<_> = payoffs.as_slice().iter().map(|&it| number(it)).collect();
                write!(f, "({})", numbers.join(", "))
            }
        }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", edge(self.alpha), edge(self.beta))
    }
}

/// "1 leaf" or "1,200 leaves".
pub(super) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}
