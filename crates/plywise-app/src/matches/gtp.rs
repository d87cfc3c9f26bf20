//! The interface's end of GTP.

use std::time::Duration;

use plywise::Limits;
use plywise_lab::matches::{Answer, Contestant, Question, RESIGNATION};

use super::process::{Process, START_UP};
use super::{AnyGame, Program};
use crate::protocol::gtp::board::{self, COLOURS};
use crate::protocol::gtp::vertex;
use crate::{Error, Position};

/// The moves from the usual `start` to an `opening`, which GTP has no other way to set up.
pub(super) fn way_to(opening: &Position, start: &Position) -> Result<Vec<String>, Error> {
    let text = opening.to_string();
    if opening.presentation().is_written_as_moves {
        Ok(text.split_whitespace().map(String::from).collect())
    } else if text == start.to_string() {
        Ok(Vec::new())
    } else {
        Err(Error::Input(format!("GTP cannot set up {text:?}; play from the usual start")))
    }
}

pub(super) fn time_settings(limits: &Limits) -> Result<Option<String>, Error> {
    let Some(clock) = limits.clock else {
        let settings = |(seconds, moves)| format!("time_settings 0 {seconds} {moves}");
        return Ok(limits.time.map(period).map(settings));
    };
    if !clock.increment.is_zero() || clock.remaining.subsec_nanos() > 0 {
        let reason = "a clock in GTP has whole seconds and no increment; give such a clock, or a time for each move";
        return Err(Error::Input(reason.into()));
    }
    Ok(Some(format!("time_settings {} 0 0", clock.remaining.as_secs())))
}

/// A time for each move, as the fewest whole seconds for so many moves: 250 ms is 1 s for 4.
fn period(time: Duration) -> (u128, u128) {
    let milliseconds = time.as_millis().max(1);
    let moves = (1..1000).find(|moves| (moves * milliseconds).is_multiple_of(1000)).unwrap_or(1000);
    (moves * milliseconds / 1000, moves)
}

pub(super) struct Client {
    process: Process,
    time_settings: Option<String>,
    start: Position,
    /// The engine's own position, and the number of moves that led to it.
    position: Position,
    plies: usize,
}

impl Client {
    /// `start` is the game's usual one, which `clear_board` gives.
    pub(super) fn start(
        program: &Program,
        start: &Position,
        time_settings: Option<String>,
    ) -> Result<Client, String> {
        let (process, position) = (Process::start(&program.command)?, start.clone());
        let client = Client { process, time_settings, start: start.clone(), position, plies: 0 };
        client.demand("protocol_version", START_UP)?;
        let size = board::size(start).map(|(columns, rows)| match columns == rows {
            true => format!("boardsize {columns}"),
            false => format!("boardsize {columns} {rows}"),
        });
        let options = program.options.iter().map(|(name, value)| format!("{name} {value}"));
        for command in size.into_iter().chain(options) {
            client.demand(&command, START_UP)?;
        }
        Ok(client)
    }

    /// Fails if no answer comes. The answer is the first line of a success or of a refusal.
    fn ask(&self, command: &str, patience: Duration) -> Result<Result<String, String>, String> {
        let reply = self.process.ask(command, &["=", "?"], patience, |_| {});
        let reply = reply.map_err(|cause| format!("after {command:?}, {cause}"))?;
        let (sign, text) = reply.trim_start().split_at(1);
        Ok(if sign == "=" { Ok(text.trim().into()) } else { Err(text.trim().into()) })
    }

    fn demand(&self, command: &str, patience: Duration) -> Result<String, String> {
        self.ask(command, patience)?.map_err(|why| format!("it refused {command:?}: {why:?}"))
    }

    fn colour(&self) -> &'static str {
        COLOURS[self.position.side_to_move()]
    }

    /// Returns the move's usual spelling.
    fn note(&mut self, mv: &str) -> Result<String, String> {
        self.plies += 1;
        self.position.play(mv).map_err(|error| error.to_string())
    }

    fn tell(&mut self, mv: &str, patience: Duration) -> Result<(), String> {
        let command = format!("play {} {}", self.colour(), vertex::of(&self.position, mv));
        // Some engines make a forced pass by themselves, and refuse to be told of it.
        if board::must_pass(&self.position) {
            self.ask(&command, patience)?.ok();
        } else {
            self.demand(&command, patience)?;
        }
        self.note(mv).map(drop)
    }
}

// An engine need not know the commands for time, so it may refuse them.
impl Contestant<AnyGame> for Client {
    fn new_game(&mut self) -> Result<(), String> {
        (self.position, self.plies) = (self.start.clone(), 0);
        self.demand("clear_board", START_UP)?;
        self.time_settings.iter().try_for_each(|command| self.ask(command, START_UP).map(drop))
    }

    fn choose(&mut self, question: &Question<'_, AnyGame>) -> Result<Answer<String>, String> {
        let opening = way_to(&question.start.0, &self.start).map_err(|error| error.to_string())?;
        for mv in opening.iter().chain(question.moves).skip(self.plies) {
            self.tell(mv, question.patience)?;
        }
        let colour = self.colour();
        let Limits { clock, time, .. } = *question.limits;
        let on_clock =
            clock.map(|it| (it.remaining.as_secs().into(), it.moves_to_go.unwrap_or(0).into()));
        // Each move gets a whole period, so that the engine spends the same share on all.
        if let Some((seconds, moves)) = on_clock.or(time.map(period)) {
            self.ask(&format!("time_left {colour} {seconds} {moves}"), question.patience)?.ok();
        }
        match self.demand(&format!("genmove {colour}"), question.patience)? {
            said if said.eq_ignore_ascii_case("resign") => Err(RESIGNATION.into()),
            said => {
                let mv = vertex::read(&self.position, &said).map_err(|error| error.to_string())?;
                Ok(Answer { mv: self.note(&mv)?, value: None })
            }
        }
    }
}
