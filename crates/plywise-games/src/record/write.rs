//! Writes PGN and PDN, which differ only in their tags and the spelling of their moves.

use super::dialect::Dialect;
use super::raw::too_deep;
use super::replay::{Replay, aside};
use super::{Line, MAX_VARIATION_DEPTH, Numbering, Record, results, tags, words};
use crate::{Error, Style};

const WIDTH: usize = 80;

impl Record {
    /// The game as PGN or PDN, with a blank line after it. Fails if a move is not legal, or if the
    /// game is not written in this `style`.
    pub fn write(&self, style: Style) -> Result<String, Error> {
        let rulebook = &self.rulebook;
        let mut replay = rulebook.set_up(&self.rules()?, self.tag("FEN"))?;
        let (style, dialect, result) = (replay.style(style)?, rulebook.dialect, self.result_text());
        let result = dialect.map_or(result, |it| it.written_result(rulebook, result));
        // A score such as 1-9 says more than who won, and so it stays.
        let is_bare_result = |value: &str| {
            self.tag("Result") == Some(value)
                && self.tag("ResultFormat").is_none()
                && results::is_bare(value)
        };
        let mut text = String::new();
        for (name, value) in self.tags.iter().filter(|tag| dialect.is_none() || tag.0 != "Format") {
            let is_result = name.eq_ignore_ascii_case("Result") && is_bare_result(value);
            text += &tags::write(name, if is_result { result } else { value });
        }
        if let Some(format) = dialect.and_then(|it| it.format_tag(style)) {
            text += &tags::write("Format", format);
        }
        // With neither a tag nor a move, it would be read back as text between games.
        if text.is_empty() && self.line.plies.is_empty() {
            text += &tags::write("Result", result);
        }
        let mut page = Page { text: text + "\n", column: 0, style, dialect };
        let before = Numbering::before(&replay.text());
        page.line(&mut *replay, &self.line, before, 0)?;
        page.word(result);
        Ok(page.text + "\n\n")
    }
}

/// A comment cannot hold a brace, so it is written as a full-width one, and read back by this.
pub(super) fn ascii_braces(comment: &str) -> String {
    comment.replace('｛', "{").replace('｝', "}")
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
    dialect: Option<&'static dyn Dialect>,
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

    fn line(
        &mut self,
        replay: &mut dyn Replay,
        line: &Line,
        mut before: Numbering,
        depth: usize,
    ) -> Result<(), Error> {
        if depth > MAX_VARIATION_DEPTH {
            return Err(Error::File(too_deep()));
        }
        self.comments(&line.comments);
        let mut needs_number = true;
        for ply in &line.plies {
            let mover = replay.mover();
            let numbering = before.after(mover);
            let mv = (replay.choose(&ply.mv, self.style)).map_err(|error| {
                Error::Move(format!("move {}: {error}", numbering.number.max(1)))
            })?;
            let mut word = match self.dialect {
                Some(dialect) => dialect.written_move(mv, self.style),
                None => words::protected(mv),
            };
            if mover.is_some() && (std::mem::take(&mut needs_number) || numbering.is_new) {
                word = format!("{numbering} {word}");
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
                aside(replay, |replay| self.line(replay, variation, before, depth + 1))?;
                self.text.push(')');
                self.column += 1;
            }
            needs_number |= !ply.comments.is_empty() || !ply.variations.is_empty();
            replay.play();
            before = numbering;
        }
        Ok(())
    }
}
