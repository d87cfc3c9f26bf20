//! A game with a person, the web page, and the whole program.

use std::ffi::OsString;
use std::net::Ipv4Addr;
use std::slice;
use std::time::Duration;

use plywise::Limits;
use plywise::search::Signal;
use plywise_app::play::{self, Look, Session};
use plywise_app::{Error, Pace, Settings, catalogue, surviving};
use plywise_cli::{Program, Server};
use pyo3::prelude::*;

use crate::board::Board;
use crate::custom::hosting;
use crate::failure::{Result, refusal};
use crate::options::Options;

#[pyclass(unsendable, module = "plywise._native")]
pub(crate) struct Dialogue {
    dialogue: play::Dialogue,
    start: Board,
    signal: Signal,
}

#[pymethods]
impl Dialogue {
    #[new]
    fn new(start: &Board, moves: Vec<String>, options: Options<'_>) -> Result<Dialogue> {
        let (mut settings, signal) = (Settings::new(), Signal::cancelling());
        settings.options.remember = true;
        let limits = options.limits(Limits::new().time(Duration::from_secs(1)))?;
        let pace = Pace::new(limits.signal(signal.clone()), None);
        let searcher = surviving(|| start.game.searcher(settings))??;
        let mut session = Session::new(start.position.clone(), searcher, pace);
        surviving(|| moves.iter().try_for_each(|mv| session.play(mv).map(drop)))??;
        let mover = surviving(|| session.now().side_to_move())?;
        let side = options.within("side", 0..=start.position.kind().players as u64 - 1)?;
        session.person = side.map_or(mover, |side| side as usize);
        session.level = options.level()?;
        session.seed = options.seed()?.unwrap_or(0);
        let dialogue = play::Dialogue::new(session, Look::default());
        Ok(Dialogue { dialogue, start: start.clone(), signal })
    }

    /// Plays up to the person's first turn, and returns all that is said until then.
    fn begin(&mut self, py: Python<'_>) -> Result<String> {
        let Dialogue { dialogue, start, signal } = self;
        let begin = || {
            let news = dialogue.advance()?;
            Ok::<_, Error>(format!("{}\n{}", dialogue.introduction(), dialogue.shown(&news)))
        };
        start.run(py, signal, || Ok(surviving(begin)??))
    }

    /// The answer to a line, unless the person quits.
    fn obey(&mut self, py: Python<'_>, line: &str) -> Result<Option<String>> {
        let Dialogue { dialogue, start, signal } = self;
        start.run(py, signal, || match surviving(|| dialogue.obey(line))? {
            Err(error) if error.is_bad_input() => Ok(Some(error.to_string())),
            answer => Ok(answer?),
        })
    }

    fn prompt(&self) -> String {
        self.dialogue.prompt()
    }

    /// The position now, the moves that led to it, and the person's player.
    fn standing(&self) -> (Board, &[String], usize) {
        let session = &self.dialogue.session;
        (self.start.with(session.now().clone()), session.moves(), session.person)
    }
}

/// Serves the page of one game, or of every built-in one, until a signal's handler raises. `tell` is
/// given its address.
#[pyfunction]
pub(crate) fn serve(game: Option<&Board>, port: i64, tell: &Bound<'_, PyAny>) -> Result<()> {
    let games = game.map_or_else(catalogue::games, |board| slice::from_ref(board.game));
    let port = u16::try_from(port)
        .map_err(|_| refusal(format_args!("port={port}: it must be from 0 to 65535")))?;
    let server = Server::bind(games, (Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let reason =
            format!("cannot listen on port {port}: {error}; port=0 takes any that is free");
        PyErr::from(std::io::Error::new(error.kind(), reason))
    })?;
    tell.call1((server.url(),))?;
    let mut interrupt = Ok(());
    let is_interrupted = || {
        interrupt = Python::attach(|py| py.check_signals());
        interrupt.is_err()
    };
    tell.py().detach(|| server.run_until(is_interrupted)).map_err(PyErr::from)?;
    Ok(interrupt?)
}

/// Runs the program for these games in Python, and returns its exit status.
#[pyfunction]
pub(crate) fn run_program(
    py: Python<'_>,
    games: Vec<Bound<'_, PyAny>>,
    arguments: Vec<OsString>,
) -> Result<u8> {
    let mut program = Program::new();
    for game in &games {
        program = program.without_built_in_games().game(hosting::entry(game, true)?);
    }
    Ok(py.detach(|| program.run_with(arguments)))
}
