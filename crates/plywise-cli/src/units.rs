//! Quantities with units, as they are typed on the command line.

use std::time::Duration;

/// The number times its unit's factor. `units` are in lower case.
fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim().to_lowercase().replace('_', "");
    let number = text.trim_end_matches(char::is_alphabetic);
    let (_, factor) = units.iter().find(|(unit, _)| *unit == &text[number.len()..])?;
    let number: f64 = number.trim().parse().ok()?;
    (number.is_finite() && number >= 0.0).then_some(number * factor)
}

/// A bare number is refused, since programs disagree on whether it means seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    const UNITS: [(&str, f64); 6] =
        [("us", 1e-6), ("ms", 1e-3), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    (scaled(if text == "0" { "0s" } else { text }, &UNITS))
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "write a time with its unit, as 250ms, 1.5s or 2min".into())
}

pub(crate) fn durations(text: &str) -> Result<(Duration, Duration), String> {
    let (fast, slow) = text.split_once("..").ok_or("write two times, as 30ms..800ms")?;
    let (fast, slow) = (duration(fast)?, duration(slow)?);
    if fast <= slow { Ok((fast, slow)) } else { Err("write the shorter time first".into()) }
}

/// An end that is left out is infinite.
pub(crate) fn range(text: &str) -> Result<(f64, f64), String> {
    let text = text.replace('−', "-").replace('∞', "inf");
    let end = |text: &str, open: f64| {
        if text.trim().is_empty() { Some(open) } else { text.trim().parse().ok() }
    };
    let ends = text.split_once("..").filter(|_| !text.contains("..."));
    (ends.and_then(|(low, high)| end(low, f64::NEG_INFINITY).zip(end(high, f64::INFINITY))))
        .filter(|(low, high)| low <= high)
        .ok_or_else(|| "write two numbers with the lower first, as -10..10".into())
}

pub(crate) fn probability(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|odds| (0.0..=1.0).contains(odds))
        .ok_or_else(|| "write a number from 0 to 1".into())
}

/// A bare number is megabytes, as in every engine protocol.
pub(crate) fn bytes(text: &str) -> Result<usize, String> {
    const KB: f64 = 1024.0;
    const MB: f64 = KB * KB;
    const GB: f64 = MB * KB;
    #[rustfmt::skip]
    const UNITS: [(&str, f64); 11] = [
        ("b", 1.0), ("k", KB), ("kb", KB), ("kib", KB), ("", MB), ("m", MB), ("mb", MB), ("mib", MB),
        ("g", GB), ("gb", GB), ("gib", GB),
    ];
    (scaled(text, &UNITS).filter(|bytes| *bytes <= 64.0 * GB).map(|bytes| bytes as usize))
        .ok_or_else(|| "write a size of at most 64GB, as 512KB, 64MB or 1GB".into())
}

pub(crate) fn count(text: &str) -> Result<u64, String> {
    (scaled(text, &[("", 1.0), ("k", 1e3), ("m", 1e6), ("g", 1e9)]))
        .filter(|count| *count >= 1.0 && (count - count.round()).abs() < 1e-3)
        .map(|count| count.round() as u64)
        .ok_or_else(|| "write a whole number from 1 up, as 5000, 200k or 1.5M".into())
}

/// As many as were asked for, or one for each core.
pub(crate) fn jobs(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_read_with_their_units() {
        assert_eq!(duration("250ms"), Ok(Duration::from_millis(250)));
        assert_eq!(duration("1.5 s"), Ok(Duration::from_millis(1500)));
        assert_eq!(bytes("64MB"), Ok(67_108_864));
        assert_eq!(bytes("2"), Ok(2_097_152));
        assert_eq!(count("1.5M"), Ok(1_500_000));
        assert_eq!(count("1e6"), Ok(1_000_000));
    }

    #[test]
    fn doubtful_quantities_are_refused() {
        for text in ["250", "-1s", "1,5s", "infs", "1e400s", "ms", "", "1秒"] {
            assert!(duration(text).is_err(), "{text}");
        }
        assert!(bytes("1TB").is_err() && bytes("65GB").is_err());
        assert!(count("0").is_err() && count("1.5").is_err());
    }
}
