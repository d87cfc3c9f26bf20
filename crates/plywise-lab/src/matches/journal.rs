//! The file of a match: a JSON object on each line, the header first and then the games as they end.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use plywise::Game;
use serde_json::{Value, json};

use super::{GameRecord, Match, Side};
use crate::Error;
use crate::draft::Appender;

const FORMAT: &str = "plywise-match";
const VERSION: u64 = 1;
const LONGEST_LINE: u64 = 16 << 20;

/// Its `setup` is all that must be the same for a match to go on. The number of games and the test may
/// change.
pub(super) fn header<G: Game>(rules: &Match<'_, G>, sides: &[Side<'_, G>; 2]) -> Value {
    let openings: Vec<_> = rules.openings.iter().map(rules.notation.position).collect();
    let setup = json!({
        "about": rules.journal.as_ref().map(|(_, about)| about),
        "first": sides[0].setup(),
        "second": sides[1].setup(),
        "openings": format!("{:08x}", crc32fast::hash(openings.join("\n").as_bytes())),
        "random_plies": rules.random_plies,
        "seed": rules.seed,
        "adjudication": [rules.adjudication.max_plies, rules.adjudication.win_at, rules.adjudication.draw_at],
    });
    let names = sides.each_ref().map(|side| &side.name);
    json!({ "format": FORMAT, "version": VERSION, "names": names, "setup": setup })
}

/// The games of a file that is not to be written to.
pub(super) fn games(path: &Path, header: &Value) -> Result<Vec<GameRecord>, Error> {
    let file = File::open(path).map_err(|error| Error::unusable(path, error.kind()))?;
    let saved = read(&file, &header["setup"]).map_err(|reason| Error::unusable(path, reason))?.0;
    Ok(saved.into_iter().map(|it| it.game).collect())
}

impl GameRecord {
    /// The games in the journal of any match.
    pub fn all_in(journal: &Path) -> Result<Vec<GameRecord>, Error> {
        games(journal, &Value::Null)
    }
}

struct Saved {
    game: GameRecord,
    /// A line need not have the key `payoff`.
    states_payoff: bool,
}

pub(super) struct Journal(Appender);

impl Journal {
    /// Returns the games so far. A last line that was cut short is dropped, and its game played again.
    pub(super) fn open<G: Game>(
        rules: &Match<'_, G>,
        path: &Path,
        header: &Value,
    ) -> Result<(Journal, Vec<GameRecord>), Error> {
        let mut file = Appender::open(path, &format!("{header}\n"), "another match")?;
        let Some(earlier) = file.earlier()? else { return Ok((Journal(file), Vec::new())) };
        let (mut saved, kept, ends_line) =
            read(earlier, &header["setup"]).map_err(|reason| Error::unusable(path, reason))?;
        file.cut(kept)?;
        file.append(if ends_line { b"" } else { b"\n" })?;
        rules.restore_payoffs(
            saved.iter_mut().filter(|it| !it.states_payoff).map(|it| &mut it.game),
        );
        Ok((Journal(file), saved.into_iter().map(|it| it.game).collect()))
    }

    pub(super) fn append(&mut self, game: &GameRecord) -> Result<(), Error> {
        let GameRecord { number, start, moves, opening_moves, result, reason, is_forfeit, .. } =
            game;
        let line = json!({
            "game": number + 1,
            "first_plays": game.first_plays.iter().map(|player| player + 1).collect::<Vec<_>>(),
            "result": result,
            "payoff": game.payoff,
            "reason": reason,
            "forfeit": is_forfeit,
            "start": start,
            "opening_moves": opening_moves,
            "moves": moves,
        });
        self.0.append(format!("{line}\n").as_bytes())?;
        self.0.sync()
    }
}

/// The games, the bytes that hold them, and whether those end with a line's end.
fn read(file: &File, setup: &Value) -> Result<(Vec<Saved>, u64, bool), String> {
    let (mut reader, mut games, mut numbers) = (BufReader::new(file), Vec::new(), HashSet::new());
    let (mut kept, mut ends_line) = (0, true);
    for number in 1u64.. {
        let mut line = Vec::new();
        let length = (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut line);
        let length = length.map_err(|error: io::Error| error.to_string())? as u64;
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let (object, is_last) =
            (serde_json::from_slice(text).unwrap_or(Value::Null), !line.ends_with(b"\n"));
        if number == 1 {
            check_header(&object, setup)?;
        } else if object.is_null() && is_last && length < LONGEST_LINE {
            break;
        } else if !text.is_empty() {
            let game = game_of(&object).ok_or_else(|| {
                format!("line {number} is damaged; delete it to play its game again")
            })?;
            if !numbers.insert(game.number) {
                return Err(format!("line {number} repeats game {}", game.number + 1));
            }
            games.push(Saved { game, states_payoff: object.get("payoff").is_some() });
        }
        (kept, ends_line) = (kept + length, !is_last);
    }
    Ok((games, kept, ends_line))
}

fn check_header(header: &Value, setup: &Value) -> Result<(), String> {
    if header["format"] != FORMAT {
        return Err("it is not the file of a plywise match; choose another name".into());
    } else if header["version"] != VERSION {
        return Err(format!(
            "its format is version {}, and this plywise reads version {VERSION}",
            header["version"]
        ));
    }
    let mut settings = setup.as_object().into_iter().flatten();
    match settings.find(|(key, value)| !value.is_null() && header["setup"][key] != **value) {
        Some((key, value)) => Err(format!(
            "it holds another match, whose {key} is {} and not {value}; choose another name",
            header["setup"][key]
        )),
        None => Ok(()),
    }
}

fn game_of(line: &Value) -> Option<GameRecord> {
    let text = |value: &Value| value.as_str().map(String::from);
    let player = |value: &Value| usize::try_from(value.as_u64()?.checked_sub(1)?).ok();
    Some(GameRecord {
        first_plays: line["first_plays"].as_array()?.iter().map(player).collect::<Option<_>>()?,
        number: line["game"].as_u64()?.checked_sub(1)?,
        start: text(&line["start"])?,
        moves: line["moves"].as_array()?.iter().map(text).collect::<Option<_>>()?,
        opening_moves: line["opening_moves"].as_u64()? as usize,
        result: line["result"].as_i64().filter(|result| (-1..=1).contains(result))? as i8,
        payoff: line["payoff"].as_f64(),
        reason: text(&line["reason"])?,
        is_forfeit: line["forfeit"].as_bool()?,
        is_earlier: true,
    })
}
