//! Plays a draft through under one game's rules.

use std::borrow::Cow;

use super::draft::{Draft, Flaw, Written};
use super::rulebook::Rulebook;
use super::{Line, MAX_PLIES, Ply, tags, write};
use crate::error::quoted;
use crate::{Error, Notation, Rules};

const MAX_JUMPS: usize = 20;

/// A game with its moves in their usual spelling.
#[derive(PartialEq)]
pub(super) struct Checked {
    pub(super) start: String,
    pub(super) end: String,
    pub(super) line: Line,
}

pub(super) struct Misfit {
    /// The moves that were legal before it, and 1 for the start.
    pub(super) progress: usize,
    pub(super) flaw: Flaw,
}

/// What a record's moves need besides the position.
struct Walk {
    progress: usize,
    /// How English checkers' squares are to be read, if the record names them as on a chessboard.
    is_turned: Option<bool>,
    /// Whether each player's last move in Chinese notation had Chinese numerals.
    numerals: [Option<bool>; 2],
}

pub(super) fn check<G: Notation>(draft: &Draft, rulebook: &Rulebook) -> Result<Checked, Misfit> {
    let fen = tags::find(&draft.tags, "FEN").map(str::trim).filter(|it| !it.is_empty());
    let first_move = draft.line.plies.first().map(|ply| ply.mv.text.as_bytes());
    let is_turned = match first_move {
        // Sites that use coordinates put the side that moves first at the bottom.
        Some([b'a'..=b'h' | b'A'..=b'H', rank, ..]) if rulebook.name == "checkers" => {
            Some(fen.is_none() && *rank == b'3')
        }
        _ => None,
    };
    let from = |fen: Option<&str>| {
        let mut game = G::set_up(&Rules::new(), fen).map_err(|error| Misfit {
            progress: 0,
            flaw: Flaw { line: draft.fen_line, reason: error.to_string() },
        })?;
        let (start, mut walk) =
            (game.position_text(), Walk { progress: 1, is_turned, numerals: [None; 2] });
        let ply = write::first_ply(&game);
        let line = walk
            .line(&mut game, &draft.line, ply, true)
            .map_err(|flaw| Misfit { progress: walk.progress, flaw })?;
        Ok(Checked { start, end: game.position_text(), line })
    };
    let Some(pieces) = fen.and_then(|fen| fen.strip_prefix('?')) else { return from(fen) };
    // The side to move is left open, so the moves decide.
    let sides = if rulebook.name == "checkers" { ["B", "W"] } else { ["W", "B"] };
    from(Some(&format!("{}{pieces}", sides[0]))).or_else(|first| {
        from(Some(&format!("{}{pieces}", sides[1])))
            .map_err(|second| if second.progress > first.progress { second } else { first })
    })
}

impl Walk {
    fn line<G: Notation>(
        &mut self,
        game: &mut G,
        written: &Line<Written>,
        first_ply: usize,
        is_main: bool,
    ) -> Result<Line, Flaw> {
        let mut line = Line {
            comments: written.comments.clone(),
            plies: Vec::with_capacity(written.plies.len()),
        };
        let mut rest = &written.plies[..];
        while let [ply, ..] = rest {
            let number = first_ply + line.plies.len();
            let (text, player) = (&ply.mv.text, game.side_to_move());
            let at_fault = |reason: String| Flaw {
                line: ply.mv.line,
                reason: format!(
                    "{}'s move {}{}: {reason}",
                    game.player_name(player),
                    number / 2 + 1,
                    if is_main { "" } else { ", in a variation" }
                ),
            };
            if number >= MAX_PLIES {
                return Err(at_fault(format!("the line is longer than {MAX_PLIES} plies")));
            }
            let (mv, parts) = self.read(game, rest).map_err(|error| at_fault(error.to_string()))?;
            let Some(parts) = rest.split_off(..parts) else { break };
            if is_main && self.is_out_of_turn(text, player) {
                return Err(at_fault(format!(
                    "{} has the other side's numerals; is a move missing before it?",
                    quoted(text)
                )));
            }
            self.progress += 1;
            let mut checked = Ply::new(game.move_text(&mv));
            for part in parts {
                checked.glyphs.extend(&part.glyphs);
                checked.comments.extend_from_slice(&part.comments);
                for variation in &part.variations {
                    checked.variations.push(self.line(
                        &mut game.clone(),
                        variation,
                        number,
                        false,
                    )?);
                }
            }
            line.plies.push(checked);
            game.play(&mv);
        }
        Ok(line)
    }

    /// The next move, and how many of `plies` it takes up: some sites write each jump of a capture
    /// as a move of its own.
    fn read<G: Notation>(
        &self,
        game: &G,
        plies: &[Ply<Written>],
    ) -> Result<(G::Move, usize), Error> {
        let error = match game.parse_move(&self.respelled(&plies[0].mv.text)) {
            Ok(mv) => return Ok((mv, 1)),
            Err(error) => error,
        };
        let mut joined = plies[0].mv.text.clone();
        for (count, ply) in (2..=MAX_JUMPS).zip(&plies[1..]) {
            match (joined.rsplit_once('x'), ply.mv.text.split_once('x')) {
                (Some((_, reached)), Some((left, onward))) if reached == left => {
                    joined += &format!("x{onward}")
                }
                _ => break,
            }
            if let Ok(mv) = game.parse_move(&self.respelled(&joined)) {
                return Ok((mv, count));
            }
        }
        Err(error)
    }

    /// The board is symmetric, so after a dropped move the other side's may well be legal.
    fn is_out_of_turn(&mut self, text: &str, player: usize) -> bool {
        let Some(last) = text.chars().next_back().filter(|_| !text.is_ascii()) else {
            return false;
        };
        let is_chinese = !last.is_ascii();
        let before = self.numerals[player % 2].replace(is_chinese);
        let is_mixed = text.chars().nth(1).is_some_and(|it| {
            if is_chinese {
                it.is_ascii_digit()
            } else {
                "一二三四五六七八九".contains(it)
            }
        });
        before == Some(!is_chinese)
            && self.numerals[1 - player % 2] == Some(is_chinese)
            && !is_mixed
    }

    fn respelled<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let Some(is_turned) = self.is_turned else { return text.into() };
        let (mut numbered, mut symbols) = (String::new(), text.chars().peekable());
        while let Some(symbol) = symbols.next() {
            let file = (symbol.to_ascii_lowercase() as u32).wrapping_sub('a'.into());
            match symbols
                .peek()
                .and_then(|it| it.to_digit(9)?.checked_sub(1))
                .filter(|rank| file < 8 && (file + rank) % 2 == 0)
            {
                Some(rank) => {
                    let number = 4 * (7 - rank) + file / 2 + 1;
                    let gap = if numbered.ends_with(char::is_numeric) { "-" } else { "" };
                    numbered += &format!("{gap}{}", if is_turned { 33 - number } else { number });
                    symbols.next();
                }
                None => numbered.push(symbol),
            }
        }
        numbered.into()
    }
}
