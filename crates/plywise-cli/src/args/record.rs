//! The options of the commands that read records, and their way through a file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use plywise_app::entry::Entry;
use plywise_app::{Position, catalogue, records};
use plywise_games::Style;
use plywise_games::record::{Encoding, Fault, Reader, Reading, Record};

use crate::args::game_names;
use crate::failure::{At, Failure, Result, bail};
use crate::output::{remark, say_failure};
use crate::{files, input};

#[derive(Args)]
pub(crate) struct NotationArgs {
    /// How to write moves, in a game with several notations, as wxf or chinese [default: its usual one]
    #[arg(
        long = "notation",
        value_name = "NAME",
        default_value = "usual",
        hide_default_value = true
    )]
    pub(crate) style: Style,
}

impl NotationArgs {
    /// Fails unless the game of `position` has this notation.
    pub(crate) fn check(&self, position: &Position) -> Result {
        position.styled(&[], self.style).map(drop).at("--notation")
    }
}

#[derive(Args)]
pub(crate) struct RecordArgs {
    /// Games in PGN's form, or in a format of their own; - for standard input
    file: PathBuf,
    /// The game, where the file does not say or is wrong
    #[arg(long, value_parser = game_names(), ignore_case = true, hide_possible_values = true)]
    game: Option<&'static Entry>,
    /// The file's encoding, as gbk, big5 or windows-1251 [default: worked out]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Read only the Nth game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    number: Option<u64>,
    /// Cut a variation short at an illegal move, and say so, instead of refusing its game
    #[arg(long)]
    keep_legal: bool,
    #[command(flatten)]
    pub(crate) notation: NotationArgs,
    /// The encoding of the PGN or PDN that is written, as gbk for XQWizard
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = writable)]
    output_encoding: Encoding,
}

fn writable(name: &str) -> Result<Encoding, plywise_games::Error> {
    let encoding: Encoding = name.parse()?;
    encoding.encode("").map(|_| encoding)
}

/// Fails if `output` is named as a file of a format that is only read.
pub(crate) fn require_writable(output: &Path) -> Result {
    let mut formats =
        catalogue::games().iter().flat_map(|game| game.rulebook().read_only_formats());
    formats.find(|format| files::has_ending(output, &[format])).map_or(Ok(()), |format| {
        bail!("--output: records are written as PGN or PDN, not as {format}")
    })
}

/// How many games were read, and how many could not be.
#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub(crate) good: u64,
    pub(crate) bad: u64,
}

impl RecordArgs {
    /// A game as PGN or PDN, in the notation and the encoding that were asked for.
    pub(crate) fn written(&self, record: &Record) -> Result<Vec<u8>> {
        let text = record.write(self.notation.style).at("--notation")?;
        self.output_encoding.encode(&text).at("--output-encoding")
    }

    /// Hands each good game to `take`, and reports each bad one.
    pub(crate) fn read(
        &self,
        json: bool,
        mut take: impl FnMut(Reading) -> Result,
    ) -> Result<Count> {
        let (name, mut count, mut has_warned) = (input::name(&self.file), Count::default(), false);
        let mut reader = reader(&self.file, self.encoding)?;
        let formats = reader.formats();
        if let Some(game) = self.game {
            reader = reader.game(game.name).at("--game")?;
        }
        if self.keep_legal {
            reader = reader.keep_legal();
        }
        for reading in reader {
            let number = reading.as_ref().map_or_else(|fault| fault.number, |it| it.number);
            match self.number {
                Some(wanted) if number < wanted => continue,
                Some(wanted) if number > wanted => break,
                _ => {}
            }
            let Some(reading) = count.add(&name, reading, json)? else { continue };
            if !reading.also_fits.is_empty() && !std::mem::replace(&mut has_warned, true) {
                let (game, others) = (reading.record.game, reading.also_fits.join(" and "));
                remark(format_args!(
                    "note: {name}, game {number} has no tag that names its rules. It is read as {game}, and {others} would fit too; --game chooses"
                ));
            }
            take(reading)?;
        }
        match (count.good, count.bad, self.number) {
            (0, 0, Some(number)) => bail!("{name} has no game {number}"),
            (0, 0, None) => bail!("{name} holds no game; it should be {formats}"),
            (0, ..) => count.finish().map(|()| count),
            _ => Ok(count),
        }
    }
}

pub(crate) fn reader(path: &Path, encoding: Option<Encoding>) -> Result<Reader<'static>> {
    let reader = records::reader(catalogue::games(), input::bytes(path)?);
    Ok(encoding.into_iter().fold(reader, Reader::encoding))
}

impl Count {
    /// Counts a game of the file `name`, and reports its notes or its fault.
    pub(crate) fn add(
        &mut self,
        name: &str,
        reading: Result<Reading, Fault>,
        json: bool,
    ) -> Result<Option<Reading>> {
        match &reading {
            Ok(reading) => {
                self.good += 1;
                reading.notes.iter().for_each(|it| remark(format_args!("note: {name}, {it}")));
            }
            Err(fault) => {
                self.bad += 1;
                let failure = Failure::Input(format!("{name}, {fault}"));
                say_failure(failure, Some(fault.number), fault.line, json)?;
            }
        }
        Ok(reading.ok())
    }

    pub(crate) fn finish(self) -> Result {
        match (self.bad, self.good + self.bad) {
            (0, _) => Ok(()),
            (_, 1) => bail!("the game could not be read"),
            (bad, all) => bail!("{bad} of {all} games could not be read"),
        }
    }
}

pub(crate) fn open(path: &Path) -> Result<File> {
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(input::unreadable(path))
}
