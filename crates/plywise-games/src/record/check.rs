//! Plays a draft through under one game's rules.

use plywise::Outcome;

use super::dialect::Habits;
use super::raw::{Flaw, RawGame, Written};
use super::replay::{Replay, aside};
use super::{Line, MAX_MOVES, MAX_PLIES, Numbering, Ply, Rulebook, setup, tags};
use crate::{Error, Style};

/// The most words that one move may be split into.
const MAX_PARTS: usize = 20;
/// The plies within which an ambiguous move must be settled.
const LOOKAHEAD: usize = 200;

/// A game with its moves in their usual spelling.
pub(super) struct Checked {
    pub(super) start: String,
    pub(super) end: String,
    pub(super) line: Line,
    pub(super) players: usize,
    /// How the board says that it ended, if no move can follow.
    pub(super) outcome: Option<Outcome>,
    /// How its moves were taken, if not in the usual way.
    pub(super) remark: Option<&'static str>,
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
    habits: Box<dyn Habits>,
    most_plies: usize,
    /// Whether an illegal move ends only its variation.
    keeps_legal: bool,
    dropped: Vec<Flaw>,
    /// The moves that may still be tried, in the whole game, to settle ambiguous ones.
    tries_left: usize,
}

/// How far into a game a position is.
#[derive(Clone, Copy, Default)]
struct Depth {
    plies: usize,
    numbering: Numbering,
}

pub(super) fn check(
    raw: &RawGame,
    rulebook: &Rulebook,
    keeps_legal: bool,
) -> Result<Checked, Misfit> {
    let from = |fen: Option<&str>, habits: Box<dyn Habits>| {
        let replay = tags::rules(&raw.tags).and_then(|rules| rulebook.set_up(&rules, fen));
        let mut replay = replay.map_err(|error| Misfit {
            progress: 0,
            flaw: Flaw { line: raw.fen_line.or(raw.first_line), reason: error.to_string() },
        })?;
        let (start, kind) = (replay.text(), replay.kind());
        let mut walk = Walk {
            progress: 1,
            habits,
            // A puzzle with chance may well last for many thousands of moves.
            most_plies: if kind.chance { MAX_MOVES } else { MAX_PLIES },
            keeps_legal,
            dropped: Vec::new(),
            tries_left: MAX_MOVES,
        };
        let depth = Depth { numbering: Numbering::before(&start), ..Depth::default() };
        let line = walk
            .line(&mut *replay, &raw.line, depth, true)
            .map_err(|flaw| Misfit { progress: walk.progress, flaw })?;
        Ok(Checked {
            start,
            end: replay.text(),
            line,
            players: kind.players,
            outcome: replay.outcome(),
            remark: None,
            dropped: walk.dropped,
        })
    };
    let Some(dialect) = rulebook.dialect else { return from(raw.fen(), Box::new(())) };
    // Where the start or the spelling is in doubt, the moves decide.
    let starts = dialect.starts(rulebook, raw);
    let [likelier, other] = [0, 1].map(|it| starts.as_ref().map(|starts| starts[it].as_str()));
    from(likelier.or(raw.fen()), dialect.habits(rulebook, raw)).or_else(|first: Misfit| {
        let second = match (other, dialect.other_habits()) {
            (Some(_), _) => from(other, dialect.habits(rulebook, raw)),
            (None, Some((habits, remark))) => {
                from(raw.fen(), habits).map(|it| Checked { remark: Some(remark), ..it })
            }
            (None, None) => return Err(first),
        };
        second.map_err(|second| if second.progress > first.progress { second } else { first })
    })
}

/// The next move, as a message names it.
fn place(replay: &dyn Replay, numbering: Numbering) -> String {
    match (replay.mover(), numbering.number) {
        (Some(player), number) => format!("{}'s move {number}", replay.player_name(player)),
        (None, 0) => "chance at the start".into(),
        (None, number) => format!("chance after move {number}"),
    }
}

impl Walk {
    fn line(
        &mut self,
        replay: &mut dyn Replay,
        written: &Line<Written>,
        mut depth: Depth,
        is_main: bool,
    ) -> Result<Line, Flaw> {
        let mut line = Line { comments: written.comments.clone(), plies: Vec::new() };
        let mut rest = &written.plies[..];
        while let [ply, ..] = rest {
            if setup::position(ply).is_some() {
                line.comment(&setup::as_text(rest));
                break;
            }
            let numbering = depth.numbering.after(replay.mover());
            let (mv, parts) = match self.next_move(replay, rest, depth, is_main) {
                Ok(read) => read,
                Err(reason) => {
                    let (place, count) = (place(replay, numbering), rest.len());
                    let flaw = |reason| Flaw { line: ply.mv.line, reason };
                    if is_main {
                        return Err(flaw(format!("{place}: {reason}")));
                    } else if !self.keeps_legal {
                        let hint = "--keep-legal reads the rest";
                        return Err(flaw(format!("{place}, in a variation: {reason}; {hint}")));
                    }
                    let plies = if count == 1 { "1 ply".into() } else { format!("{count} plies") };
                    let note = format!("dropped {plies} of a variation, from {place}: {reason}");
                    self.dropped.push(flaw(note));
                    self.go_on_without(replay, ply, depth, &mut line)?;
                    break;
                }
            };
            let Some(parts) = rest.split_off(..parts) else { break };
            self.progress += 1;
            let mut checked = Ply::new(mv);
            for part in parts {
                checked.glyphs.extend(&part.glyphs);
                checked.comments.extend_from_slice(&part.comments);
                let variations = self.variations(replay, part, depth, &mut checked.comments)?;
                checked.variations.extend(variations);
            }
            line.plies.push(checked);
            replay.play();
            depth = Depth { plies: depth.plies + 1, numbering };
        }
        Ok(line)
    }

    /// The variations of a ply. Of one that is left with no moves, only its `comments` stay.
    fn variations(
        &mut self,
        replay: &mut dyn Replay,
        ply: &Ply<Written>,
        depth: Depth,
        comments: &mut Vec<String>,
    ) -> Result<Vec<Line>, Flaw> {
        let mut lines = Vec::with_capacity(ply.variations.len());
        for variation in &ply.variations {
            match aside(replay, |replay| self.line(replay, variation, depth, false))? {
                line if line.plies.is_empty() => comments.extend(line.comments),
                line => lines.push(line),
            }
        }
        Ok(lines)
    }

    /// The alternatives to an illegal move may be legal, and then the first takes its place.
    fn go_on_without(
        &mut self,
        replay: &mut dyn Replay,
        illegal: &Ply<Written>,
        depth: Depth,
        line: &mut Line,
    ) -> Result<(), Flaw> {
        let comments = line.plies.last_mut().map_or(&mut line.comments, |ply| &mut ply.comments);
        let mut others = self.variations(replay, illegal, depth, comments)?.into_iter();
        if let Some(mut first) = others.next() {
            comments.extend(first.comments);
            first.plies[0].variations.extend(others);
            line.plies.extend(first.plies);
        }
        Ok(())
    }

    /// As [`read`](Walk::read), with all the checks on a move.
    fn next_move(
        &mut self,
        replay: &mut dyn Replay,
        plies: &[Ply<Written>],
        depth: Depth,
        is_main: bool,
    ) -> Result<(String, usize), String> {
        if depth.plies >= self.most_plies {
            return Err(format!("the line is longer than {} plies", self.most_plies));
        }
        let read = self.read(replay, plies).or_else(|error| {
            let Error::Ambiguous { choices, .. } = &error else { return Err(error) };
            let later = &plies[1..plies.len().min(LOOKAHEAD)];
            let Some(only) = self.settle(replay, choices, later).0 else { return Err(error) };
            Ok((replay.choose(&only, Style::Usual)?, 1))
        });
        let read = read.map_err(|error| error.to_string())?;
        if is_main && let Some(mover) = replay.mover() {
            self.habits.hear(&plies[0].mv.text, mover)?;
        }
        Ok(read)
    }

    /// The most of the `later` plies that are legal after any of `choices`, and that choice if it is
    /// the only one.
    fn settle(
        &mut self,
        replay: &mut dyn Replay,
        choices: &[String],
        later: &[Ply<Written>],
    ) -> (Option<String>, usize) {
        let mut reaches = Vec::new();
        for choice in choices {
            let reach = aside(replay, |replay| {
                let mv = replay.choose(choice, Style::Usual).ok()?;
                replay.play();
                Some((mv, self.reach(replay, later)))
            });
            let Some((mv, reach)) = reach else { return (None, 0) };
            reaches.push((mv, reach));
        }
        let most = reaches.iter().map(|it| it.1).max().unwrap_or(0);
        reaches.retain(|it| it.1 == most);
        let only = reaches.pop().filter(|_| reaches.is_empty() && self.tries_left > 0);
        (only.map(|it| it.0), most)
    }

    /// How many of `plies` are legal, in the reading that gets furthest.
    fn reach(&mut self, replay: &mut dyn Replay, plies: &[Ply<Written>]) -> usize {
        let mut done = 0;
        while done < plies.len() && self.tries_left > 0 {
            self.tries_left -= 1;
            match self.read(replay, &plies[done..]) {
                Ok((_, parts)) => {
                    replay.play();
                    done += parts;
                }
                Err(Error::Ambiguous { choices, .. }) => {
                    return done + 1 + self.settle(replay, &choices, &plies[done + 1..]).1;
                }
                Err(_) => break,
            }
        }
        done
    }

    /// Chooses the next move. Returns its usual spelling, and how many of `plies` it takes up.
    fn read(
        &self,
        replay: &mut dyn Replay,
        plies: &[Ply<Written>],
    ) -> Result<(String, usize), Error> {
        let mut choose = |text: &str| replay.choose(&self.habits.respelled(text), Style::Usual);
        let error = match choose(&plies[0].mv.text) {
            Ok(mv) => return Ok((mv, 1)),
            Err(error) => error,
        };
        let mut joined = plies[0].mv.text.clone();
        for (count, ply) in (2..=MAX_PARTS).zip(&plies[1..]) {
            let Some(longer) = self.habits.joined(&joined, &ply.mv.text) else { break };
            if let Ok(mv) = choose(&longer) {
                return Ok((mv, count));
            }
            joined = longer;
        }
        Err(error)
    }
}
