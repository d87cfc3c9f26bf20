//! How games ended, as records say it.

use plywise::Outcome;

use super::dialect::Dialects;
use crate::notation::plain;

pub(super) const DRAW: &str = "1/2-1/2";
/// A win for any one of up to 16 players is a slice of this.
const WINS: &str = "0-0-0-0-0-0-0-0-0-0-0-0-0-0-0-1-0-0-0-0-0-0-0-0-0-0-0-0-0-0-0";

/// Any score for each player will do, since some games count a win as 2, or share 10 points.
pub(super) fn read(text: &str, players: usize, dialects: &Dialects) -> Option<Outcome> {
    let text = plain(text).replace(' ', "");
    if let Some(result) = dialects.iter().find_map(|it| it.result(&text)) {
        return result;
    } else if [DRAW, "½-½", "0.5-0.5"].contains(&&*text) {
        return Some(Outcome::Draw);
    }
    let scores = text.split(['-', ':']).map(|it| it.parse::<u8>().ok().map(f64::from));
    let scores = scores.collect::<Option<Vec<_>>>()?;
    (scores.len() == players.max(2) && scores.iter().any(|&it| it > 0.0)).then(|| highest(&scores))
}

fn highest(scores: &[f64]) -> Outcome {
    let is_ahead = |score: &f64| scores.iter().filter(|&it| it >= score).count() == 1;
    let best = scores.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    best.filter(|it| is_ahead(&it.1)).map_or(Outcome::Draw, |it| Outcome::Win(it.0))
}

pub(super) fn text(result: Option<Outcome>, players: usize) -> &'static str {
    match result {
        Some(Outcome::Win(winner)) => {
            let digits = players.max(2);
            let first = (WINS.len() / 2).checked_sub(2 * winner.min(digits - 1));
            first.and_then(|first| WINS.get(first..first + 2 * digits - 1)).unwrap_or("*")
        }
        // One player has nobody to draw with, or to outscore.
        _ if players == 1 => "*",
        Some(Outcome::Draw) => DRAW,
        Some(Outcome::Points(payoffs)) => text(Some(highest(payoffs.as_slice())), players),
        _ => "*",
    }
}

/// Whether a word is a result as [`text`] gives them.
pub(super) fn is_strict(word: &str) -> bool {
    let is_win = word.contains('-')
        && word.split('-').all(|it| it == "0" || it == "1")
        && word.matches('1').count() == 1;
    is_win || ["*", DRAW, "½-½"].contains(&word)
}

/// Whether a word is a result that says no more than who won, in a game with a dialect.
pub(super) fn is_bare(word: &str) -> bool {
    ["1-0", "0-1", DRAW, "2-0", "0-2", "1-1"].contains(&word)
}
