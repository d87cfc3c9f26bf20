//! Writes PGN and PDN, which differ only in their tags and the spelling of their moves.

use plywise::Outcome;

use super::draft::too_deep;
use super::rulebook::{DOUBLE_POINTS, SINGLE_POINTS};
use super::trail::Trail;
use super::{Line, MAX_VARIATION_DEPTH, Record, rulebook, tags, words};
use crate::{Error, Notation, Rules, Style};

const WIDTH: usize = 80;

impl Record {
    /// The game as PGN or PDN, with a blank line after it. Fails if a move is not legal, or if the
    /// game is not written in this `style`. A win in 10x10 draughts is written `2-0`, as PDN asks.
    pub fn write(&self, style: Style) -> Result<String, Error> {
        (rulebook::named(self.game)?.write)(self, style)
    }
}

/// A comment cannot hold a brace, so it is written as a full-width one, and read back by this.
pub(super) fn ascii_braces(comment: &str) -> String {
    comment.replace('｛', "{").replace('｝', "}")
}

/// Even for the player who moves first in the usual start.
pub(super) fn first_ply<G: Notation>(start: &G) -> usize {
    start.side_to_move() % 2
}

pub(super) fn record<G: Notation>(record: &Record, style: Style) -> Result<String, Error> {
    style.require::<G>()?;
    let game = G::set_up(&Rules::new(), record.tag("FEN"))?;
    let [first_wins, second_wins, draw] = rulebook::named(record.game)?.results;
    let result = match record.result() {
        Some(Outcome::Win(0)) => first_wins,
        Some(Outcome::Win(_)) => second_wins,
        Some(Outcome::Draw) => draw,
        _ => "*",
    };
    // A score such as 1-9 says more than who won, and so it stays.
    let is_plain_result = |value: &str| {
        record.tag("Result") == Some(value)
            && record.tag("ResultFormat").is_none()
            && (SINGLE_POINTS.contains(&value) || DOUBLE_POINTS.contains(&value))
    };
    let mut text = String::new();
    for (name, value) in record.tags.iter().filter(|tag| tag.0 != "Format") {
        let is_result = name.eq_ignore_ascii_case("Result") && is_plain_result(value);
        text += &tags::write(name, if is_result { result } else { value });
    }
    // Xiangqi programs take the moves for Chinese unless they are told otherwise.
    let style = if style == Style::Usual { G::STYLES[0] } else { style };
    if let Style::Iccs | Style::Wxf = style {
        text += &tags::write("Format", &style.to_string().to_uppercase());
    }
    let mut page = Page { text: text + "\n", column: 0, style };
    let ply = first_ply(&game);
    page.line(&mut Trail::new(game), &record.line, ply, 0)?;
    page.word(result);
    Ok(page.text + "\n\n")
}

/// Spells out the characters that would steer a terminal, as `\x1b`.
fn without_controls(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol.is_control() && !matches!(symbol, '\n' | '\t') {
            true => shown += &format!("\\x{:02x}", u32::from(symbol)),
            false => shown.push(symbol),
        }
    }
    shown
}

struct Page {
    text: String,
    column: usize,
    style: Style,
}

impl Page {
    fn word(&mut self, word: &str) {
        let width = word.lines().next().map_or(0, |line| line.chars().count());
        if self.column > 0 && !self.text.ends_with('(') {
            let wraps = self.column + width >= WIDTH;
            self.text.push(if wraps { '\n' } else { ' ' });
            self.column = if wraps { 0 } else { self.column + 1 };
        }
        self.text += word;
        self.column =
            word.rsplit_once('\n').map_or(self.column + width, |it| it.1.chars().count() + 1);
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            // At the start of a line, these would be taken for a tag or an escape.
            let text = comment.replace('\r', "\n").replace("\n[", "\n [").replace("\n%", "\n %");
            let text = text.replace('{', "｛").replace('}', "｝").replace(['\0', '\u{1a}'], " ");
            self.word(&format!("{{{}}}", without_controls(&text)));
        }
    }

    fn line<G: Notation>(
        &mut self,
        trail: &mut Trail<G>,
        line: &Line,
        first_ply: usize,
        depth: usize,
    ) -> Result<(), Error> {
        if depth > MAX_VARIATION_DEPTH {
            return Err(Error::File(too_deep()));
        }
        self.comments(&line.comments);
        let mut needs_number = true;
        for (number, ply) in (first_ply..).zip(&line.plies) {
            let mv = trail
                .game
                .parse_move(&ply.mv)
                .map_err(|error| Error::Move(format!("move {}: {error}", number / 2 + 1)))?;
            let mut word = trail.game.styled_move(&mv, self.style);
            if self.style == Style::Iccs {
                word.make_ascii_uppercase();
                word.insert(2, '-');
            }
            if number % 2 == 0 || needs_number {
                word = format!("{}{} {word}", number / 2 + 1, [".", "..."][number % 2]);
            }
            let suffix = ply.glyphs.first().and_then(|&glyph| words::suffix(glyph));
            self.word(&(word + suffix.unwrap_or_default()));
            ply.glyphs
                .iter()
                .skip(suffix.is_some().into())
                .for_each(|glyph| self.word(&format!("${glyph}")));
            self.comments(&ply.comments);
            for variation in &ply.variations {
                self.word("(");
                trail.aside(|trail| self.line(trail, variation, number, depth + 1))?;
                self.text.push(')');
                self.column += 1;
            }
            needs_number = !ply.comments.is_empty() || !ply.variations.is_empty();
            trail.play(mv);
        }
        Ok(())
    }
}
