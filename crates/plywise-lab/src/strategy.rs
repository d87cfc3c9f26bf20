//! The file of a [`Strategy`]: one JSON object, with a line for each information set.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use plywise::hidden::{Mix, Strategy};
use serde_json::{Map, Value, json};

use crate::{Draft, Error};

/// What a strategy calls a game that was read from a file.
pub const GAMBIT: &str = "a Gambit file";
const FORMAT: &str = "plywise-strategy";
const VERSION: u64 = 1;
/// Reading a file takes about ten times its size in memory.
const LARGEST: u64 = 256 << 20;

/// Writes the file, whole or not at all. `game` names the game with its rules.
pub fn save(path: impl AsRef<Path>, game: &str, strategy: &Strategy) -> Result<(), Error> {
    let (path, draft) = (path.as_ref(), Draft::of(path.as_ref())?);
    let mut out = draft.begin()?;
    write(&mut out, game, strategy).map_err(|error| Error::write(path, error))?;
    out.finish()?.require_in_place()
}

/// The name of a file's game, and its strategy. Fails if it is damaged, or larger than 256 MB.
pub fn open(path: impl AsRef<Path>) -> Result<(String, Strategy), Error> {
    let (path, mut bytes) = (path.as_ref(), Vec::new());
    let size = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
    match size.map_err(|error| Error::unusable(path, error))? as u64 {
        ..=LARGEST => parse(&bytes).map_err(|reason| Error::unusable(path, reason)),
        _ => Err(Error::unusable(path, "a strategy may have at most 256 MB")),
    }
}

/// One entry of the file, with its player counted from 1.
pub fn mix_json(mix: &Mix) -> Value {
    let moves: Map<_, _> =
        mix.moves.iter().map(|(name, odds)| (name.clone(), json!(odds))).collect();
    json!({ "player": mix.player + 1, "information": mix.information, "moves": moves })
}

/// As [`save`], to any writer. It fails rather than write more than can be read.
pub fn write(out: &mut dyn Write, game: &str, strategy: &Strategy) -> io::Result<()> {
    let game = json!(game);
    let head =
        format!(r#"{{"format": "{FORMAT}", "version": {VERSION}, "game": {game}, "strategy": ["#);
    let lines =
        strategy.mixes().iter().enumerate().map(|(index, mix)| {
            format!("{}\n{}", if index == 0 { "" } else { "," }, mix_json(mix))
        });
    let mut size = 0;
    for text in [head].into_iter().chain(lines).chain(["\n]}\n".into()]) {
        size += text.len() as u64;
        if size > LARGEST {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "a strategy may have at most 256 MB",
            ));
        }
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// As [`open`], of a file's contents.
pub fn parse(bytes: &[u8]) -> Result<(String, Strategy), String> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let file: Value = serde_json::from_slice(bytes)
        .map_err(|error| format!("it is no strategy, or is damaged: {error}"))?;
    if file["format"] != FORMAT {
        return Err(format!("its format is not {FORMAT}"));
    } else if file["version"] != VERSION {
        return Err(format!("its version is not {VERSION}, so it needs a later plywise"));
    }
    let (Some(game), Some(list)) = (file["game"].as_str(), file["strategy"].as_array()) else {
        return Err("it lacks its game or its strategy".into());
    };
    let read = |(entry, number): (&Value, u64)| {
        mix_of(entry).ok_or_else(|| {
            format!(
                "entry {number} needs a player from 1, information, and moves with probabilities"
            )
        })
    };
    let mixes = list.iter().zip(1..).map(read).collect::<Result<_, _>>()?;
    Ok((game.into(), Strategy::new(mixes).map_err(|error| error.to_string())?))
}

fn mix_of(entry: &Value) -> Option<Mix> {
    let player = usize::try_from(entry["player"].as_u64()?).ok()?.checked_sub(1)?;
    let moves =
        entry["moves"].as_object()?.iter().map(|(name, odds)| Some((name.clone(), odds.as_f64()?)));
    Some(Mix::new(player, entry["information"].as_str()?.into(), moves.collect::<Option<_>>()?))
}
