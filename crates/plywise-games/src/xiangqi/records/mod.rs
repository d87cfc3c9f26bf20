//! Xiangqi's records: XQF, DhtmlXQ, the text that sites export, and PGN in Chinese.

mod board;
mod chinese;
mod dhtmlxq;
mod labels;
mod xqf;

use std::borrow::Cow;

use plywise::{Outcome, Player};

use super::Xiangqi;
use crate::Style;
use crate::notation::with_ranks_shifted;
use crate::record::Rulebook;
use crate::record::dialect::{Block, Dialect, Habits, Header, Likelihood, ReadBinary};
use crate::record::raw::RawGame;
use crate::record::tags::{self, Tag};

const NAME: &str = "xiangqi";
const TAG: (&str, &str) = ("Game", "Chinese Chess");
/// Games whose first moves may be legal in this one.
const RELATIVES: &str = "banqi janggi jieqi manchu minixiangqi supply 揭棋";

impl Xiangqi {
    /// Its records, in PGN and in its own formats.
    pub fn rulebook() -> Rulebook {
        Rulebook::of::<Xiangqi>(NAME).tag(TAG.0, TAG.1).dialect(&Tradition)
    }
}

/// As pychess and Fairy-Stockfish write moves.
struct RanksFromOne;

impl Habits for RanksFromOne {
    fn respelled<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if has_ranks(text) { with_ranks_shifted(text, -1).into() } else { text.into() }
    }

    fn hear(&mut self, text: &str, _: Player) -> Result<(), String> {
        match has_ranks(text) {
            true => Ok(()),
            false => Err("this move has no ranks".into()),
        }
    }
}

/// A move by files, as `C2=5`, has none.
fn has_ranks(mv: &str) -> bool {
    let before_rank = mv.trim_end_matches(['+', '#', '!', '?']).trim_end_matches(char::is_numeric);
    before_rank.ends_with(|it: char| it.is_ascii_alphabetic())
}

struct Tradition;

impl Dialect for Tradition {
    fn formats(&self) -> &'static [&'static str] {
        &["XQF", "DhtmlXQ"]
    }

    fn binary(&self, head: &[u8]) -> Option<ReadBinary> {
        if xqf::is_xqf(head) { Some(xqf::read) } else { None }
    }

    fn block(&self) -> Option<Block> {
        use dhtmlxq::{closes, has_fields, opens, read};
        Some(Block { opens, closes, has_content: has_fields, read })
    }

    fn read_label(&self, header: &mut Header, line: &str) -> bool {
        labels::read(header, line)
    }

    fn ends_moves(&self, line: &str) -> bool {
        labels::ends_moves(line)
    }

    fn brackets(&self) -> Option<[&'static str; 2]> {
        Some(["START{", "}END"])
    }

    fn is_position(&self, word: &[u8]) -> bool {
        word.iter().all(|it| it.is_ascii_alphanumeric() || *it == b'/')
            && word.iter().filter(|&&it| it == b'/').count() >= 6
    }

    fn is_whole(&self, word: &str) -> bool {
        chinese::is_whole_move(word)
    }

    fn looks_like_move(&self, word: &str) -> Option<bool> {
        chinese::looks_like_move(word)
    }

    fn result(&self, words: &str) -> Option<Option<Outcome>> {
        chinese::result(words)
    }

    fn names_other_rules(&self, tag: &Tag) -> bool {
        tags::names_one_of(tag, RELATIVES, &[])
    }

    fn declared(&self, tags: &[Tag]) -> Result<Option<&'static str>, String> {
        Ok(self.knows_variant(&tags::about_rules(tags)).then_some(NAME))
    }

    fn knows_variant(&self, letters: &str) -> bool {
        letters.contains(NAME) || letters.contains("chinese")
    }

    fn likelihood(&self, _: &Rulebook, raw: &RawGame) -> Option<(Likelihood, usize)> {
        let has_red = tags::find(&raw.tags, "Red").is_some();
        let is_by_file =
            raw.first_move().is_some_and(|it| it.contains(['进', '進', '平', '+', '=']));
        match raw.fen().map_or(has_red || is_by_file, |fen| fen.contains('/')) {
            true => Some((Likelihood::Evident, 0)),
            false => raw.has_lettered_squares().then_some((Likelihood::Likely, usize::MAX)),
        }
    }

    fn habits(&self, _: &Rulebook, _: &RawGame) -> Box<dyn Habits> {
        Box::new(chinese::Numerals::default())
    }

    fn other_habits(&self) -> Option<(Box<dyn Habits>, &'static str)> {
        Some((Box::new(RanksFromOne), "its ranks are taken to count from 1"))
    }

    /// Programs take the moves for Chinese unless they are told otherwise.
    fn format_tag(&self, style: Style) -> Option<&'static str> {
        match style {
            Style::Iccs => Some("ICCS"),
            Style::Wxf => Some("WXF"),
            _ => None,
        }
    }

    fn written_move(&self, mut mv: String, style: Style) -> String {
        if style == Style::Iccs {
            mv.make_ascii_uppercase();
            mv.insert(2, '-');
        }
        mv
    }
}
