//! A file of games, as a list to choose from.

use plywise::game::key_of;
use plywise_games::Style;
use plywise_games::diagram::Script;
use plywise_games::record::{Fault, Reader, Reading};
use serde::Serialize;

use super::{Call, within};
use crate::entry::Entry;
use crate::{Error, Position, json, records};

const USUAL_GAMES: usize = 500;
const MOST_GAMES: usize = 50_000;
const LONGEST_OPENING: usize = 60;

#[derive(Serialize)]
pub(super) struct Collection {
    games: Vec<Listed>,
    more: bool,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    outcome: Outcome,
    /// The rules that it fits, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fits: Vec<&'static str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Read {
        #[serde(flatten)]
        game: json::Recorded,
        record: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        placings: Vec<String>,
    },
    Refused(json::Refusal),
}

/// The body is the file itself.
pub(super) fn read(call: &Call<'_>) -> Result<Collection, Error> {
    let (mut reader, mut most, mut opening) =
        (records::reader(call.games, call.body), USUAL_GAMES, 0);
    let number = |text: &str| text.parse().unwrap_or(usize::MAX);
    for pair in call.query.split('&').filter(|it| !it.is_empty()) {
        match pair.split_once('=') {
            Some(("game", name)) => reader = reader.game(name)?,
            Some(("encoding", name)) => reader = reader.encoding(name.parse()?),
            Some(("keep", "legal")) => reader = reader.keep_legal(),
            Some(("most", text)) => most = within("most", number(text), 1..=MOST_GAMES)?,
            Some(("opening", text)) => {
                opening = within("opening", number(text), 0..=LONGEST_OPENING)?
            }
            _ => {
                let reason = "the query may hold only game=NAME, encoding=NAME, keep=legal, most=N and opening=N";
                return Err(Error::Input(reason.into()));
            }
        }
    }
    let games = (reader.by_ref().take(most).take_while(|_| !call.signal.is_stopped()))
        .map(|it| {
            it.map_or_else(|fault| Ok(refusal(call, &fault)), |it| listing(call, it, opening))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if games.is_empty() {
        return Err(no_game(&reader));
    }
    Ok(Collection { games, more: !call.signal.is_stopped() && reader.next().is_some() })
}

pub(super) fn no_game(reader: &Reader<'_>) -> Error {
    Error::Input(format!("there is no game in it; it should be {}", reader.formats()))
}

fn listing(call: &Call<'_>, mut reading: Reading, opening: usize) -> Result<Listed, Error> {
    let (game, record) = (json::reading(&reading), reading.record.write(Style::Usual).ok());
    let (mut fits, mut placings) = (reading.also_fits, Vec::new());
    if !fits.is_empty() {
        fits.insert(0, reading.record.game);
    }
    if opening > 0 {
        reading.record.line.plies.truncate(opening - 1);
        let entry = Entry::among(call.games, reading.record.game)?;
        placings.extend(records::positions(entry, &reading.record)?.iter().map(placing));
    }
    Ok(Listed { outcome: Outcome::Read { game, record, placings }, fits })
}

fn refusal(call: &Call<'_>, fault: &Fault) -> Listed {
    let (_, names) = fault.reason.split_once(" and fits ").unwrap_or_default();
    let is_named = |name: &&str| names.split([' ', ',']).any(|word| word == *name);
    let fits = call.games.iter().map(|it| it.name).filter(is_named).collect();
    let refusal = json::Refusal { error: fault.to_string(), number: Some(fault.number) };
    Listed { outcome: Outcome::Refused(refusal), fits }
}

/// What is the same wherever the same pieces stand with the same player to move, however they got there.
pub(super) fn placing(position: &Position) -> String {
    let layout = position.layout(Script::Native);
    let mut pieces: Vec<_> =
        layout.pieces.iter().map(|it| (it.place, it.owner, it.name, &it.symbol)).collect();
    pieces.sort_unstable();
    let text = pieces.is_empty().then(|| position.to_string());
    format!("{:x}", key_of(&(layout.size, pieces, text, position.turn().player())) >> 16)
}
