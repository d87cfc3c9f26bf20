//! Plays a draft through under one game's rules.

use std::borrow::Cow;

use super::draft::{Draft, Flaw, Written};
use super::rulebook::Rulebook;
use super::trail::Trail;
use super::{Line, MAX_MOVES, MAX_PLIES, Ply, game_type, setup, tags, write};
use crate::error::quoted;
use crate::{Error, Notation, Rules};

const MAX_JUMPS: usize = 20;
/// The plies within which an ambiguous move must be settled.
const LOOKAHEAD: usize = 200;

/// A game with its moves in their usual spelling.
pub(super) struct Checked {
    pub(super) start: String,
    pub(super) end: String,
    pub(super) line: Line,
    /// The illegal moves at which variations were cut short.
    pub(super) dropped: Vec<Flaw>,
}

impl Checked {
    pub(super) fn is_like(&self, other: &Checked) -> bool {
        (&self.start, &self.end, &self.line) == (&other.start, &other.end, &other.line)
    }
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
    /// Whether an illegal move ends only its variation.
    keeps_legal: bool,
    dropped: Vec<Flaw>,
    /// The moves that may still be tried, in the whole game, to settle ambiguous ones.
    tries_left: usize,
}

pub(super) fn check<G: Notation>(
    draft: &Draft,
    rulebook: &Rulebook,
    keeps_legal: bool,
) -> Result<Checked, Misfit> {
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
        let game = G::set_up(&Rules::new(), fen).map_err(|error| Misfit {
            progress: 0,
            flaw: Flaw { line: draft.fen_line, reason: error.to_string() },
        })?;
        let mut walk = Walk {
            progress: 1,
            is_turned,
            numerals: [None; 2],
            keeps_legal,
            dropped: Vec::new(),
            tries_left: MAX_MOVES,
        };
        let (start, ply, mut trail) =
            (game.position_text(), write::first_ply(&game), Trail::new(game));
        let line = walk
            .line(&mut trail, &draft.line, ply, true)
            .map_err(|flaw| Misfit { progress: walk.progress, flaw })?;
        Ok(Checked { start, end: trail.game.position_text(), line, dropped: walk.dropped })
    };
    // Where the side to move is in doubt, the moves decide.
    let colour = game_type::first_colour(&draft.tags).filter(|_| rulebook.board.is_some());
    let [likelier, other] = match (fen, colour) {
        (Some(fen), _) if let Some(pieces) = fen.strip_prefix('?') => {
            let sides = if rulebook.name == "checkers" { ["B", "W"] } else { ["W", "B"] };
            sides.map(|side| format!("{side}{pieces}"))
        }
        (None, Some(colour)) if let Ok(usual) = (rulebook.position)(None) => {
            [usual.clone(), format!("{colour}{}", &usual[1..])]
        }
        _ => return from(fen),
    };
    from(Some(&likelier)).or_else(|first: Misfit| {
        from(Some(&other))
            .map_err(|second| if second.progress > first.progress { second } else { first })
    })
}

impl Walk {
    fn line<G: Notation>(
        &mut self,
        trail: &mut Trail<G>,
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
            if setup::position(ply).is_some() {
                line.comment(&setup::as_text(rest));
                break;
            }
            let (number, player) = (first_ply + line.plies.len(), trail.game.side_to_move());
            let (mv, parts) = match self.next_move(trail, rest, number, is_main) {
                Ok(read) => read,
                Err(reason) => {
                    let place =
                        format!("{}'s move {}", trail.game.player_name(player), number / 2 + 1);
                    let flaw = |reason| Flaw { line: ply.mv.line, reason };
                    if is_main || !self.keeps_legal {
                        let within = if is_main { "" } else { ", in a variation" };
                        let hint = if is_main { "" } else { "; --keep-legal reads the rest" };
                        return Err(flaw(format!("{place}{within}: {reason}{hint}")));
                    }
                    let plies = if rest.len() == 1 {
                        "1 ply".into()
                    } else {
                        format!("{} plies", rest.len())
                    };
                    self.dropped.push(flaw(format!(
                        "dropped {plies} of a variation, from {place}: {reason}"
                    )));
                    self.go_on_without(trail, ply, number, &mut line)?;
                    break;
                }
            };
            let Some(parts) = rest.split_off(..parts) else { break };
            self.progress += 1;
            let mut checked = Ply::new(trail.game.move_text(&mv));
            for part in parts {
                checked.glyphs.extend(&part.glyphs);
                checked.comments.extend_from_slice(&part.comments);
                checked.variations.extend(self.variations(
                    trail,
                    part,
                    number,
                    &mut checked.comments,
                )?);
            }
            line.plies.push(checked);
            trail.play(mv);
        }
        Ok(line)
    }

    /// The variations of a ply. Of one that is left with no moves, only its `comments` stay.
    fn variations<G: Notation>(
        &mut self,
        trail: &mut Trail<G>,
        ply: &Ply<Written>,
        number: usize,
        comments: &mut Vec<String>,
    ) -> Result<Vec<Line>, Flaw> {
        let mut lines = Vec::with_capacity(ply.variations.len());
        for variation in &ply.variations {
            match trail.aside(|trail| self.line(trail, variation, number, false))? {
                line if line.plies.is_empty() => comments.extend(line.comments),
                line => lines.push(line),
            }
        }
        Ok(lines)
    }

    /// The alternatives to an illegal move may be legal, and then the first takes its place.
    fn go_on_without<G: Notation>(
        &mut self,
        trail: &mut Trail<G>,
        illegal: &Ply<Written>,
        number: usize,
        line: &mut Line,
    ) -> Result<(), Flaw> {
        let comments = line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments);
        let mut others = self.variations(trail, illegal, number, comments)?.into_iter();
        if let Some(mut first) = others.next() {
            comments.extend(first.comments);
            first.plies[0].variations.extend(others);
            line.plies.extend(first.plies);
        }
        Ok(())
    }

    /// As [`read`](Walk::read), with all the checks on a move that is ply `number` of the game.
    fn next_move<G: Notation>(
        &mut self,
        trail: &mut Trail<G>,
        plies: &[Ply<Written>],
        number: usize,
        is_main: bool,
    ) -> Result<(G::Move, usize), String> {
        if number >= MAX_PLIES {
            return Err(format!("the line is longer than {MAX_PLIES} plies"));
        }
        let read = self.read(&trail.game, plies).or_else(|error| {
            let Error::Ambiguous { choices, .. } = &error else { return Err(error) };
            let later = &plies[1..plies.len().min(LOOKAHEAD)];
            self.settle(trail, choices, later).0.map(|mv| (mv, 1)).ok_or(error)
        });
        let (read, text) = (read.map_err(|error| error.to_string())?, &plies[0].mv.text);
        match is_main && self.is_out_of_turn(text, trail.game.side_to_move()) {
            true => Err(format!(
                "{} has the other side's numerals; is a move missing before it?",
                quoted(text)
            )),
            false => Ok(read),
        }
    }

    /// The most of the `later` plies that are legal after any of `choices`, and that choice if it is
    /// the only one.
    fn settle<G: Notation>(
        &mut self,
        trail: &mut Trail<G>,
        choices: &[String],
        later: &[Ply<Written>],
    ) -> (Option<G::Move>, usize) {
        let mut reaches = Vec::new();
        for choice in choices {
            let Ok(mv) = trail.game.parse_move(choice) else { return (None, 0) };
            let reach = trail.aside(|trail| {
                trail.play(mv.clone());
                self.reach(trail, later)
            });
            reaches.push((mv, reach));
        }
        let most = reaches.iter().map(|it| it.1).max().unwrap_or(0);
        reaches.retain(|it| it.1 == most);
        let only = reaches.pop().filter(|_| reaches.is_empty() && self.tries_left > 0);
        (only.map(|it| it.0), most)
    }

    /// How many of `plies` are legal, in the reading that gets furthest.
    fn reach<G: Notation>(&mut self, trail: &mut Trail<G>, plies: &[Ply<Written>]) -> usize {
        let mut done = 0;
        while done < plies.len() && self.tries_left > 0 {
            self.tries_left -= 1;
            match self.read(&trail.game, &plies[done..]) {
                Ok((mv, parts)) => {
                    trail.play(mv);
                    done += parts;
                }
                Err(Error::Ambiguous { choices, .. }) => {
                    return done + 1 + self.settle(trail, &choices, &plies[done + 1..]).1;
                }
                Err(_) => break,
            }
        }
        done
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
