//! Words that the terminal, the web page and Python share.

use std::str::FromStr;

use plywise::Value;
use plywise::hidden::Mix;
pub use plywise::internal::grouped;
use plywise::search::Line;
use plywise_games::Style;

use crate::{Error, Position, Verdict};

/// A language that reports and verdicts are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`.
    #[default]
    English,
    /// `zh`: Simplified Chinese.
    Chinese,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(code: &str) -> Result<Language, Error> {
        match code.to_ascii_lowercase().as_str() {
            "en" => Ok(Language::English),
            "zh" => Ok(Language::Chinese),
            _ => Err(Error::unknown("language", code, ["en", "zh"].into_iter())),
        }
    }
}

/// "+35", "win in 3" or "loss in 2", counted in the mover's own moves.
pub fn worth(position: &Position, line: &Line<String>) -> String {
    match (line.value, position.win_in(line).unwrap_or(0).abs()) {
        (Value::Points(0.0), _) => "0".into(),
        (Value::Points(points), _) => format!("{:+}", rounded(points)),
        (Value::Win(_), moves) => format!("win in {moves}"),
        (Value::Loss(_), moves) => format!("loss in {moves}"),
    }
}

/// To as many decimals as a person wants: four, or one for a large number.
pub fn rounded(number: f64) -> f64 {
    let scale = if number.abs() < 1e4 { 1e4 } else { 10.0 };
    if number.abs() < 1e15 { (number * scale).round() / scale + 0.0 } else { number }
}

/// The score of a game for one.
pub fn score(points: f64) -> String {
    if points >= 0.0 && points.fract() == 0.0 {
        grouped(points as u64)
    } else {
        rounded(points).to_string()
    }
}

/// How a game ended, as a sentence.
pub fn ending(position: &Position, verdict: &Verdict) -> String {
    match (position.score(), verdict.winner()) {
        (Some(points), _) => format!("Final score {}: {}.", score(points), verdict.reason),
        (None, Some(winner)) => {
            format!("{} wins: {}.", position.player_name(winner), verdict.reason)
        }
        (None, None) => format!("Draw: {}.", verdict.reason),
    }
}

/// "Chance gives 4."
pub fn chance(position: &Position, outcome: &str) -> String {
    format!("{} {outcome}.", position.presentation().chance_words)
}

/// One legal move, in a style that its game has.
pub fn styled(position: &Position, mv: &str, style: Style) -> String {
    position.styled(&[mv.into()], style).map_or_else(|_| mv.into(), |line| line.concat())
}

/// The legal moves, in a style that their game has.
pub fn move_names(position: &Position, style: Style) -> Vec<String> {
    let name = |mv: String| if style == Style::Usual { mv } else { styled(position, &mv, style) };
    position.moves().into_iter().map(name).collect()
}

/// The same, sorted, counted and in rows.
pub fn listing(position: &Position, style: Style) -> String {
    const LINE_WIDTH: usize = 90;
    let mut moves = move_names(position, style);
    moves.sort_by_cached_key(|mv| (mv.parse::<i64>().ok(), mv.clone()));
    let widest = moves.iter().map(|mv| mv.chars().count() + 1).max().unwrap_or(1);
    let rows: Vec<String> =
        moves.chunks((LINE_WIDTH / widest).clamp(1, 15)).map(|row| row.join(" ")).collect();
    let plural = if moves.len() == 1 { "" } else { "s" };
    format!("{} legal move{plural}:\n  {}", moves.len(), rows.join("\n  "))
}

/// "bet 33.3%, check 66.7%".
pub fn shares(mix: &Mix) -> String {
    let played = mix.moves.iter().filter(|it| it.1 >= 0.0005);
    let share = |(name, odds): &(String, f64)| {
        format!("{} {}%", name.replace(char::is_control, " "), (odds * 1e3).round() / 10.0)
    };
    played.map(share).collect::<Vec<_>>().join(", ")
}
