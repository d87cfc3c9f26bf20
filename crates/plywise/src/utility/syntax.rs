//! Lotteries as text: `0.5: 0, 1/2: (10%: 40, 90%: 100)`.

const DEEPEST: usize = 64;
pub(super) const TOLERANCE: f64 = 1e-9;

/// A finite decimal, fraction or percentage.
pub(crate) fn number(text: &str) -> Option<f64> {
    let plain = |text: &str| text.trim().replace('−', "-").parse::<f64>().ok();
    let number = match (text.trim().strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => plain(percent)? / 100.0,
        (None, Some((top, bottom))) => plain(top)? / plain(bottom)?,
        (None, None) => plain(text)?,
    };
    number.is_finite().then_some(number)
}

pub(crate) fn check_odds(odds: impl Iterator<Item = f64>) -> Result<(), String> {
    let mut sum = 0.0;
    for odds in odds {
        if odds < 0.0 || odds.is_nan() {
            return Err(format!("the probability {odds} is negative or no number"));
        }
        sum += odds;
    }
    match (sum - 1.0f64).abs() <= TOLERANCE {
        true => Ok(()),
        false => Err(format!(
            "the probabilities sum to {}, not 1; write thirds as 1/3",
            (sum * 1e9).round() / 1e9
        )),
    }
}

/// The prizes as written, each with its probability once the nesting is multiplied out.
pub(super) fn prizes(text: &str) -> Result<Vec<(f64, &str)>, String> {
    let mut prizes = Vec::new();
    collect(text, 1.0, 0, &mut prizes)?;
    Ok(prizes)
}

fn collect<'t>(
    text: &'t str,
    reach: f64,
    depth: usize,
    prizes: &mut Vec<(f64, &'t str)>,
) -> Result<(), String> {
    let (text, branches) = (text.trim(), branches(text)?);
    // Each level is a branch and a bracket, and the last is a branch alone.
    if depth > 2 * DEEPEST + 1 {
        return Err(format!("lotteries are nested more than {DEEPEST} deep"));
    }
    if let [only] = branches[..] {
        if let Some(inner) =
            only.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']))
        {
            return collect(inner, reach, depth + 1, prizes);
        } else if !only.contains([':', '(', '[']) {
            prizes.push((reach, only));
            return Ok(());
        }
    }
    let read = |branch: &'t str| {
        let (odds, prize) = branch.split_once(':').ok_or_else(|| {
            format!("{branch:?} is not PROBABILITY: PRIZE; commas part the branches, so write 0.5 and 1000, not 0,5 and 1,000")
        })?;
        Ok((number(odds).ok_or_else(|| format!("{:?} is not a probability", odds.trim()))?, prize))
    };
    let branches: Vec<(f64, &str)> =
        branches.into_iter().map(read).collect::<Result<_, String>>()?;
    check_odds(branches.iter().map(|branch| branch.0))
        .map_err(|problem| format!("in {text:?}, {problem}"))?;
    branches
        .into_iter()
        .try_for_each(|(odds, prize)| collect(prize, reach * odds, depth + 1, prizes))
}

/// Splits at the commas and semicolons that are outside all brackets. Gives one part at least.
fn branches(text: &str) -> Result<Vec<&str>, String> {
    let (mut parts, mut start, mut open) = (Vec::new(), 0, 0usize);
    for (index, symbol) in text.char_indices() {
        match symbol {
            '(' | '[' => open += 1,
            ')' | ']' => {
                open = open.checked_sub(1).ok_or("a bracket is closed that was not opened")?
            }
            ',' | ';' if open == 0 => {
                parts.push(text[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
    }
    parts.extend(Some(text[start..].trim()).filter(|last| !last.is_empty()));
    match open {
        0 if parts.is_empty() => Err("a lottery or a prize is empty".into()),
        0 => Ok(parts),
        _ => Err("a bracket is not closed".into()),
    }
}
