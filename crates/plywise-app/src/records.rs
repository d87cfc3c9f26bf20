//! Where [records](plywise_games::record) meet the entries of games.

use std::io::Read;

use plywise::{Outcome, Player, Turn};
use plywise_games::Rules;
use plywise_games::record::{Reader, Record};
use plywise_lab::matches::GameRecord;

use crate::entry::Entry;
use crate::{Error, Position};

/// More plies than any draw rule looks back over.
const HISTORY: usize = 128;

/// A reader of the records of any of these games.
pub fn reader<'a>(games: &[Entry], source: impl Read + 'a) -> Reader<'a> {
    Reader::among(games.iter().map(Entry::rulebook), source)
}

/// The position before each move of a record's main line, and then its last. Each remembers the moves
/// that the draw rules need, rather than the whole game.
pub fn positions(game: &Entry, record: &Record) -> Result<Vec<Position>, Error> {
    let rules = record.rules()?;
    let mut position = game.position(&rules, record.tag("FEN"))?;
    // The same position, set up afresh. It takes over once it has enough history of its own.
    let mut relief: Option<Position> = None;
    let mut positions = Vec::new();
    for (ply, mv) in record.moves().enumerate() {
        // A plain game is set up by its moves, which its positions share.
        if ply > 0 && ply % HISTORY == 0 && !position.presentation().is_plain() {
            let afresh = game.position(&rules, Some(&position.to_string())).ok();
            let afresh = afresh.map(|it| it.having_earned(position.earned()));
            position = std::mem::replace(&mut relief, afresh).unwrap_or(position);
        }
        // Play went on, so no draw was claimed.
        position.waive_verdict();
        positions.push(position.compacted());
        position.play(mv)?;
        if let Some(relief) = &mut relief {
            relief.waive_verdict();
            relief.play(mv)?;
        }
    }
    positions.push(position);
    Ok(positions)
}

/// The tag that holds the name of whoever has a player's side.
pub fn side_tag(position: &Position, player: Player) -> String {
    position.player_name(player).replace(|it: char| !it.is_alphanumeric(), "_")
}

/// A record with no moves yet, between the players whom `name` names.
pub fn begin<'n>(
    game: &Entry,
    rules: &Rules,
    start: &Position,
    event: &str,
    name: impl Fn(Player) -> &'n str,
) -> Result<Record, Error> {
    let mut record = game.rulebook().record(rules, Some(&start.to_string()))?;
    record.set_tag("Event", event);
    for player in 0..start.kind().players {
        record.set_tag(&side_tag(start, player), name(player));
    }
    record.set_result(None);
    Ok(record)
}

/// Gives a record the result of its last position, and the score of a game for one.
pub fn conclude(record: &mut Record, last: &Position) {
    record.set_result(if let Turn::Over(outcome) = last.turn() { Some(outcome) } else { None });
    if let Some(score) = last.score() {
        record.set_tag("Score", score.to_string());
    }
}

/// A game of a match between the sides of these names.
pub fn of_match(
    game: &Entry,
    rules: &Rules,
    played: &GameRecord,
    names: [&str; 2],
) -> Result<Record, Error> {
    let mut position = game.position(rules, Some(&played.start))?;
    let side = |player: Player| usize::from(!played.first_plays.contains(&player));
    let mut record = begin(game, rules, &position, "plywise match", |player| names[side(player)])?;
    record.set_tag("Round", (played.number + 1).to_string());
    let winning_side = usize::from(played.result < 0);
    let winners: Vec<_> =
        (0..position.kind().players).filter(|&it| side(it) == winning_side).collect();
    match winners[..] {
        _ if played.result == 0 => record.set_result(Some(Outcome::Draw)),
        [winner] => record.set_result(Some(Outcome::Win(winner))),
        // Only the end shows which of a side's players won.
        _ => {
            played.moves.iter().try_for_each(|mv| position.play(mv).map(drop))?;
            conclude(&mut record, &position);
        }
    }
    record.line = played.moves.iter().cloned().collect();
    record.line.comment(&played.reason);
    Ok(record)
}
