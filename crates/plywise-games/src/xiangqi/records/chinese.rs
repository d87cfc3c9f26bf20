//! Chinese in a record: its moves and its results.

use plywise::{Outcome, Player};

use crate::error::quoted;
use crate::record::dialect::Habits;

const DIRECTIONS: [char; 4] = ['进', '進', '退', '平'];
const NUMERALS: &str = "一二三四五六七八九";

fn is_numeral(symbol: char) -> bool {
    symbol.is_numeric() || NUMERALS.contains(symbol)
}

/// One character follows the direction.
pub(super) fn is_whole_move(word: &str) -> bool {
    word.chars().nth_back(1).is_some_and(|it| DIRECTIONS.contains(&it))
}

pub(super) fn looks_like_move(word: &str) -> Option<bool> {
    (!word.is_ascii() && word.contains(DIRECTIONS))
        .then(|| (4..=5).contains(&word.chars().count()) && word.ends_with(is_numeral))
}

pub(super) fn result(words: &str) -> Option<Option<Outcome>> {
    let words = words.replace('方', "").replace('紅', "红").replace('勝', "胜").replace('負', "负");
    Some(match words.as_str() {
        "红胜" | "红先胜" | "先胜" | "黑负" | "黑先负" => Some(Outcome::Win(0)),
        "黑胜" | "红先负" | "先负" | "红负" | "黑先胜" => Some(Outcome::Win(1)),
        "和" | "和棋" | "和局" | "红先和" | "黑先和" | "先和" => Some(Outcome::Draw),
        "未知" => None,
        _ => return None,
    })
}

/// Whether each player's last move in Chinese notation had Chinese numerals.
#[derive(Default)]
pub(super) struct Numerals([Option<bool>; 2]);

impl Habits for Numerals {
    /// The board is symmetric, so after a dropped move the other side's may well be legal.
    fn hear(&mut self, text: &str, mover: Player) -> Result<(), String> {
        let Some(last) = text.chars().next_back().filter(|_| !text.is_ascii()) else {
            return Ok(());
        };
        let is_chinese = !last.is_ascii();
        let before = self.0[mover % 2].replace(is_chinese);
        let is_other =
            |it: char| if is_chinese { it.is_ascii_digit() } else { NUMERALS.contains(it) };
        let is_mixed = text.chars().nth(1).is_some_and(is_other);
        match before == Some(!is_chinese) && self.0[1 - mover % 2] == Some(is_chinese) && !is_mixed
        {
            true => Err(format!(
                "{} has the other side's numerals; is a move missing before it?",
                quoted(text)
            )),
            false => Ok(()),
        }
    }
}
