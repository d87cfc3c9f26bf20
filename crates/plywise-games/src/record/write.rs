//! Writes PGN and PDN, which differ only in their tags and the spelling of their moves.

use super::draft::too_deep;
use super::{Line, MAX_VARIATION_DEPTH, Record, rulebook, tags, words};
use crate::{Error, Notation, Rules, Style};

const WIDTH: usize = 80;

impl Record {
    /// The game as PGN or PDN, with a blank line after it. Fails if a move is not legal, or if the
    /// game is not written in this `style`.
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
    let mut game = G::set_up(&Rules::new(), record.tag("FEN"))?;
    let mut text: String = record
        .tags
        .iter()
        .filter(|tag| tag.0 != "Format")
        .map(|(name, value)| tags::write(name, value))
        .collect();
    // Xiangqi programs take the moves for Chinese unless they are told otherwise.
    let style = if style == Style::Usual { G::STYLES[0] } else { style };
    if let Style::Iccs | Style::Wxf = style {
        text += &tags::write("Format", &style.to_string().to_uppercase());
    }
    let mut page = Page { text: text + "\n", column: 0, style };
    let ply = first_ply(&game);
    page.line(&mut game, &record.line, ply, 0)?;
    let doubled = record.tag("Result").filter(|it| ["2-0", "1-1", "0-2"].contains(it));
    page.word(doubled.unwrap_or(record.result_text()));
    Ok(page.text + "\n\n")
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
            self.word(&format!("{{{text}}}"));
        }
    }

    fn line<G: Notation>(
        &mut self,
        game: &mut G,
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
            let mv = game
                .parse_move(&ply.mv)
                .map_err(|error| Error::Move(format!("move {}: {error}", number / 2 + 1)))?;
            let mut word = game.styled_move(&mv, self.style);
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
                self.line(&mut game.clone(), variation, number, depth + 1)?;
                self.text.push(')');
                self.column += 1;
            }
            needs_number = !ply.comments.is_empty() || !ply.variations.is_empty();
            game.play(&mv);
        }
        Ok(())
    }
}
