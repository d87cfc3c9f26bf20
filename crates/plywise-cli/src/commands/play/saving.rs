//! Saves a game as a record, and takes one up again.

use std::path::{Path, PathBuf};

use clap::Args;
use plywise::{Player, Turn};
use plywise_app::catalogue::Entry;
use plywise_app::{Error, Position, records};
use plywise_games::Style;
use plywise_games::record::{Ply, Reader, Record};

use super::game::Past;
use crate::failure::Failure;
use crate::files::{self, Destination};
use crate::output::remark;
use crate::record_args::open;

const EVENT: &str = "plywise play";
const PROGRAM: &str = "plywise";

#[derive(Args)]
#[command(next_help_heading = "Saving (Xiangqi and draughts)")]
pub(super) struct SavingArgs {
    /// Save the game here after every move, as PGN or PDN. It must be a new file, or that of --resume
    #[arg(long, visible_alias = "save", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on from the end of the last game in a file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves"])]
    resume: Option<PathBuf>,
}

pub(super) struct Saver {
    game: &'static Entry,
    resumed: Option<Record>,
    /// The file that was resumed, if it holds just a game that `play` saved, and so loses nothing by
    /// being replaced.
    own_file: Option<PathBuf>,
    file: Option<Destination>,
}

impl Saver {
    pub(super) fn new(game: &'static Entry, args: &SavingArgs) -> Result<Saver, Failure> {
        let mut saver = Saver { game, resumed: None, own_file: None, file: None };
        if let Some(path) = &args.resume {
            let refusal = |reason: String| Failure::Input(format!("{}, {reason}", path.display()));
            let reader = Reader::new(open(path)?).game(game.name).map_err(Error::from)?;
            let (earlier, last) =
                reader.enumerate().last().ok_or_else(|| refusal("it holds no game".into()))?;
            let reading = last.map_err(|it| refusal(it.to_string()))?;
            let is_ours = earlier == 0 && reading.record.tag("Event") == Some(EVENT);
            (saver.resumed, saver.own_file) = (Some(reading.record), is_ours.then(|| path.clone()));
        }
        args.output.iter().try_for_each(|path| saver.choose(path))?;
        Ok(saver)
    }

    /// Saves to `path` from now on. Fails if that holds anything but this game.
    pub(super) fn choose(&mut self, path: &Path) -> Result<(), Failure> {
        Record::new(self.game.name, None).map_err(Error::from)?;
        if self.path().is_some_and(|it| it == path || files::are_same(it, path)) {
            return Ok(());
        }
        let is_own = self.own_file.as_ref().is_some_and(|own| files::are_same(own, path));
        let file = if is_own { Destination::over_input(path) } else { Destination::of(path) }?;
        if file.replaces_contents() && !is_own {
            return Err(Failure::Input(format!(
                "{} already exists; choose another name, or go on from its last game with --resume",
                path.display()
            )));
        }
        self.file = Some(file);
        Ok(())
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(Destination::path)
    }

    /// A pipe or a device cannot be written over, so it gets the game only at the end.
    pub(super) fn waits_for_the_end(&self) -> bool {
        self.file.as_ref().is_some_and(Destination::is_stream)
    }

    /// The start and the moves of the game that is resumed.
    pub(super) fn earlier(&self) -> Option<(Option<&str>, Vec<&str>)> {
        self.resumed.as_ref().map(|record| (record.tag("FEN"), record.moves().collect()))
    }

    /// The side that the person had in that game.
    pub(super) fn person(&self, start: &Position) -> Option<Player> {
        let record = self.resumed.as_ref()?;
        (0..2).find(|&player| record.tag(start.player_name(1 - player)) == Some(PROGRAM))
    }

    pub(super) fn save(
        &mut self,
        past: &Past,
        person: Player,
        style: Style,
    ) -> Result<(), Failure> {
        let (Some(file), Past { start, moves, .. }) = (&self.file, past) else { return Ok(()) };
        let names = [0, 1].map(|player| if player == person { "Player" } else { PROGRAM });
        let mut record = self
            .resumed
            .clone()
            .map_or_else(|| records::begin(self.game, start, EVENT, names), Ok)?;
        let kept = record.moves().zip(moves).take_while(|(old, new)| old == new).count();
        record.line.plies.truncate(kept);
        record.line.plies.extend(moves[kept..].iter().cloned().map(Ply::new));
        record.set_result(match past.now().turn() {
            Turn::Over(outcome) => Some(outcome),
            _ => None,
        });
        let text = record.write(style).map_err(Error::from)?;
        let ((), written) = file.write_here_or_beside(|out| Ok(out.write_all(text.as_bytes())?))?;
        if let Some(message) = file.detour(&written) {
            remark(format_args!("note: {message}"));
            self.own_file = None;
        }
        self.file = Some(written);
        Ok(())
    }
}
