//! Saves a game as a record, and takes one up again.

use std::path::{Path, PathBuf};

use clap::Args;
use plywise_app::entry::Entry;
use plywise_app::play::Session;
use plywise_app::{Error, Position, records};
use plywise_games::record::{Ply, Reader, Record};
use plywise_games::{Rules, Style};
use plywise_lab::Draft;

use crate::args::record::open;
use crate::failure::Failure;
use crate::files;
use crate::output::{printable, remark};

const EVENT: &str = "plywise play";
const PROGRAM: &str = "plywise";

#[derive(Args)]
#[command(next_help_heading = "Saving")]
pub(super) struct SavingArgs {
    /// Save the game here after every move, as a record. It must be a new file, or that of --resume
    #[arg(long, visible_alias = "save", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on from the end of the last game in a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    resume: Option<PathBuf>,
}

impl SavingArgs {
    pub(super) fn are_given(&self) -> bool {
        self.output.is_some() || self.resume.is_some()
    }
}

pub(super) struct Saver {
    game: &'static Entry,
    rules: Rules,
    style: Style,
    resumed: Option<Record>,
    /// The file that was resumed, if it holds just a game that `play` saved, and so loses nothing by
    /// being replaced.
    own_file: Option<PathBuf>,
    file: Option<Draft>,
    /// The moves that it holds.
    saved: Option<Vec<String>>,
}

impl Saver {
    pub(super) fn new(
        game: &'static Entry,
        rules: Rules,
        style: Style,
        args: &SavingArgs,
    ) -> Result<Saver, Failure> {
        let mut saver =
            Saver { game, rules, style, resumed: None, own_file: None, file: None, saved: None };
        if let Some(path) = &args.resume {
            let refusal = |reason: String| Failure::Input(format!("{}, {reason}", path.display()));
            let reader = Reader::among([game.rulebook()], open(path)?);
            let reader = reader.game(game.name).map_err(Error::from)?;
            let (earlier, last) =
                reader.enumerate().last().ok_or_else(|| refusal("it holds no game".into()))?;
            let mut reading = last.map_err(|it| refusal(it.to_string()))?;
            saver.rules = merged(&reading.record, &saver.rules)?;
            reading.record.set_rules(&saver.rules);
            let is_ours = earlier == 0 && reading.record.tag("Event") == Some(EVENT);
            (saver.resumed, saver.own_file) = (Some(reading.record), is_ours.then(|| path.clone()));
        }
        args.output.iter().try_for_each(|path| saver.choose(path))?;
        Ok(saver)
    }

    /// Saves to `path` from now on. Fails if that holds anything but this game.
    fn choose(&mut self, path: &Path) -> Result<(), Failure> {
        if self.path().is_some_and(|it| it == path || files::are_same(it, path)) {
            return Ok(());
        }
        let is_own = self.own_file.as_ref().is_some_and(|own| files::are_same(own, path));
        let file = if is_own { files::draft_over_input(path) } else { files::draft(path) }?;
        if file.replaces_contents() && !is_own {
            return Err(Failure::Input(format!(
                "{} already exists; choose another name, or go on from its last game with --resume",
                path.display()
            )));
        }
        self.file = Some(file);
        Ok(())
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(Draft::path)
    }

    /// A pipe or a device cannot be written over, so it gets the game only at the end.
    fn waits_for_the_end(&self) -> bool {
        self.file.as_ref().is_some_and(Draft::is_stream)
    }

    /// The start of the game that is resumed.
    pub(super) fn start(&self) -> Result<Option<Position>, Error> {
        self.resumed.as_ref().map(|it| self.game.position(&self.rules, it.tag("FEN"))).transpose()
    }

    /// Plays that game's moves, and gives the person the side that they had, or else the side to move.
    pub(super) fn resume(&self, session: &mut Session) -> Result<(), Error> {
        self.resumed
            .iter()
            .flat_map(Record::moves)
            .try_for_each(|mv| session.play(mv).map(drop))?;
        let now = session.now();
        let tag = |player| self.resumed.as_ref()?.tag(&records::side_tag(now, player));
        let people: Vec<_> =
            (0..now.kind().players).filter(|&it| tag(it) != Some(PROGRAM)).collect();
        session.person = if let [only] = people[..] { only } else { now.side_to_move() };
        Ok(())
    }

    /// The command `save`.
    pub(super) fn save_as(&mut self, path: &Path, session: &Session) -> Result<String, Failure> {
        if path.as_os_str().is_empty() {
            return Err(Failure::Input("Give a new file's name, as: save game.pgn".into()));
        }
        self.choose(path)?;
        self.saved = None;
        self.keep(session)?;
        let path = printable(self.path().unwrap_or(path).display());
        Ok(format!("Saved in {path}, and kept up to date from now on."))
    }

    /// Brings the file up to date, if there is one.
    pub(super) fn keep(&mut self, session: &Session) -> Result<(), Failure> {
        let is_current = self.saved.as_deref() == Some(session.moves());
        if is_current || self.waits_for_the_end() { Ok(()) } else { self.save(session) }
    }

    pub(super) fn finish(&mut self, session: &Session) -> Result<(), Failure> {
        if self.waits_for_the_end() { self.save(session) } else { Ok(()) }
    }

    fn save(&mut self, session: &Session) -> Result<(), Failure> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let (start, moves) = (session.start(), self.saved.insert(session.moves().to_vec()));
        let name = |player| if player == session.person { "Player" } else { PROGRAM };
        let mut record = self
            .resumed
            .clone()
            .map_or_else(|| records::begin(self.game, &self.rules, start, EVENT, name), Ok)?;
        let kept = record.moves().zip(&*moves).take_while(|(old, new)| old == new).count();
        record.line.plies.truncate(kept);
        record.line.plies.extend(moves[kept..].iter().cloned().map(Ply::new));
        records::conclude(&mut record, session.now());
        let text = record.write(self.style).map_err(Error::from)?;
        let path = file.path().to_owned();
        file.save(|out| out.write_all(text.as_bytes()))?;
        if file.path() != path
            && let Err(detour) = file.require_in_place()
        {
            remark(format_args!("note: {detour}"));
            self.own_file = None;
        }
        Ok(())
    }
}

/// The rules of a record, but for those that the user has `given`.
fn merged(record: &Record, given: &Rules) -> Result<Rules, Error> {
    let saved = record.rules()?;
    let kept = saved.iter().filter(|(key, _)| given.get(key).is_none());
    Ok(Rules::parse(kept.chain(given.iter()).map(|(key, value)| format!("{key}={value}")))?)
}
