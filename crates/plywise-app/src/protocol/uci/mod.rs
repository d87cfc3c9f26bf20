//! UCI and UCCI.

mod dialect;
mod go;
mod options;

use std::time::Duration;

use dialect::{Dialect, Wording};
use go::Go;

use super::thinker::Job;
use super::{Commands, Session, number};
use crate::{Error, Level, Position};

const MAX_PERFT: usize = 64;

#[derive(Default)]
pub(super) struct Uci {
    wording: Wording,
    /// Whether UCCI times are in milliseconds rather than seconds.
    milliseconds: bool,
    /// What each move loses on its way to the interface.
    overhead: Duration,
    handicap: Option<Level>,
    /// The last position and its moves, which a change of rules sets up again.
    start: String,
    moves: String,
    banned: Vec<String>,
}

impl Commands for Uci {
    fn complaint(message: &str) -> String {
        format!("info string error: {message}")
    }

    fn obey(&mut self, session: &mut Session<'_, '_>, line: &str) -> Result<(), Error> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [] | ["debug" | "register", ..] => {}
            ["uci", ..] => self.greet(session, Dialect::Uci),
            ["ucci", ..] => self.greet(session, Dialect::Ucci),
            ["isready", ..] => session.acknowledge("readyok"),
            ["ucinewgame", ..] => session.queue(Job::Forget),
            ["setoption", ref rest @ ..] => self.set_option(session, rest)?,
            ["position", ref rest @ ..] => self.position(session, rest)?,
            ["fen" | "startpos", ..] => self.position(session, &words)?,
            ["banmoves", ref moves @ ..] => self.banned = self.legal(session, moves),
            ["go", "perft", ref depth @ ..] => {
                let depth = number("perft", &depth.join(" "), 0..=MAX_PERFT)?;
                session.perft(depth as u8, self.wording.spelling())?;
            }
            ["go", ref rest @ ..] => self.go(session, rest),
            ["stop", ..]
                if self.wording.dialect == Dialect::Ucci && session.searches.is_empty() =>
            {
                session.queue(Job::Say("nobestmove"));
            }
            ["stop", ..] => session.stop(|_| true),
            ["ponderhit", ..] => session.ponder_hit(),
            ["probe", ..] => session.output.say("pophash"),
            [command, ..] => {
                let command: String = command.chars().take(40).collect();
                return Err(Error::Input(format!("unknown command {command:?}")));
            }
        }
        Ok(())
    }

    fn farewell(&self) -> Option<&'static str> {
        (self.wording.dialect == Dialect::Ucci).then_some("bye")
    }
}

impl Uci {
    pub(super) fn new() -> Uci {
        Uci { start: "startpos".into(), ..Uci::default() }
    }

    fn greet(&mut self, session: &Session<'_, '_>, dialect: Dialect) {
        self.wording.dialect = dialect;
        session.output.say(options::greeting(dialect, session));
    }

    fn position(&mut self, session: &mut Session<'_, '_>, words: &[&str]) -> Result<(), Error> {
        let mut parts = words.splitn(2, |word| *word == "moves");
        let start = parts.next().unwrap_or_default();
        self.start = start.strip_prefix(&["fen"]).unwrap_or(start).join(" ");
        let moves = parts.next().unwrap_or_default().iter().map(|mv| self.wording.heard(mv));
        (self.moves, self.banned) = (moves.collect::<Vec<_>>().join(" "), Vec::new());
        self.set_position(session)
    }

    fn set_position(&self, session: &mut Session<'_, '_>) -> Result<(), Error> {
        session.position = None;
        let mut position = session.game.position(&session.rules, Some(&self.start))?;
        position.play_all(&self.moves)?;
        position.waive_verdict();
        session.position = Some(position);
        Ok(())
    }

    fn go(&self, session: &mut Session<'_, '_>, words: &[&str]) {
        let player = session.position.as_ref().map_or(0, Position::side_to_move);
        let Go { mut request, only, complaints } = Go::parse(words, player, self.milliseconds);
        complaints.iter().for_each(|complaint| session.output.complain(complaint));

        go::allow_for(self.overhead, &mut request.limits);
        (request.banned, request.handicap) = (self.banned.clone(), self.handicap);
        let wanted = self.legal(session, &only);
        if let Some(position) = session.position.as_ref().filter(|_| !wanted.is_empty()) {
            request.banned.extend(position.moves().into_iter().filter(|mv| !wanted.contains(mv)));
        }
        session.search(request, Box::new(self.wording));
    }

    /// The legal ones among `moves`, as the game spells them.
    fn legal(&self, session: &Session<'_, '_>, moves: &[&str]) -> Vec<String> {
        let spell = |mv: &&str| {
            let played = session.position.clone()?.play(&self.wording.heard(mv));
            played.map_err(|error| session.output.complain(error)).ok()
        };
        moves.iter().filter_map(spell).collect()
    }
}
