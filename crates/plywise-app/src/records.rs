//! Where [records](plywise_games::record) meet the catalogue.

use plywise::Outcome;
use plywise_games::Rules;
use plywise_games::record::Record;
use plywise_lab::matches::GameRecord;

use crate::catalogue::{self, Entry};
use crate::{Error, Position};

/// More plies than any draw rule looks back over.
const HISTORY: usize = 128;

/// The position before each move of a record's main line, and then its last. Each remembers the moves
/// that the draw rules need, rather than the whole game.
pub fn positions(record: &Record) -> Result<Vec<Position>, Error> {
    let game = catalogue::find(record.game)?;
    let mut position = game.position(&Rules::new(), record.tag("FEN"))?;
    // The same position, set up afresh. It takes over once it has enough history of its own.
    let mut relief: Option<Position> = None;
    let mut positions = Vec::new();
    for (ply, mv) in record.moves().enumerate() {
        if ply > 0 && ply % HISTORY == 0 {
            let afresh = game.position(&Rules::new(), Some(&position.to_string())).ok();
            position = std::mem::replace(&mut relief, afresh).unwrap_or(position);
        }
        // Play went on, so no draw was claimed.
        position.waive_verdict();
        positions.push(position.clone());
        position.play(mv)?;
        if let Some(relief) = &mut relief {
            relief.waive_verdict();
            relief.play(mv)?;
        }
    }
    positions.push(position);
    Ok(positions)
}

/// A record with no moves yet, between the players of these names. Fails if `game` has no records.
#[doc(hidden)]
pub fn begin(
    game: &Entry,
    start: &Position,
    event: &str,
    names: [&str; 2],
) -> Result<Record, Error> {
    let mut record = Record::new(game.name, Some(&start.to_string()))?;
    record.set_tag("Event", event);
    for (side, name) in start.player_names().into_iter().zip(names) {
        record.set_tag(side, name);
    }
    record.set_result(None);
    Ok(record)
}

/// A game of a match between the sides of these names.
pub fn of_match(game: &Entry, played: &GameRecord, names: [&str; 2]) -> Result<Record, Error> {
    let first_plays = usize::from(played.first_plays != [0]);
    let start = game.position(&Rules::new(), Some(&played.start))?;
    let mut record =
        begin(game, &start, "plywise match", [names[first_plays], names[1 - first_plays]])?;
    record.set_tag("Round", (played.number + 1).to_string());
    record.set_result(Some(match played.result {
        0 => Outcome::Draw,
        result => Outcome::Win(first_plays ^ usize::from(result < 0)),
    }));
    record.line = played.moves.iter().cloned().collect();
    record.line.comment(&played.reason);
    Ok(record)
}
