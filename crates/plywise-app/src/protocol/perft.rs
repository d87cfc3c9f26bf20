//! `go perft`, which an interface can stop.

use plywise::search::Signal;

use super::thinker::Output;
use crate::Position;

/// Writes a move as the interface does.
pub(super) type Spell = fn(&str) -> String;

/// A count this shallow is over too soon to be worth stopping.
const SHALLOW: u8 = 3;

/// Says the count below each move and then their sum, in Stockfish's form, unless it is stopped.
pub(super) fn divide(
    position: &Position,
    depth: u8,
    signal: &Signal,
    output: &Output<'_>,
    spell: Spell,
) {
    let below = |(mv, next): (String, Position)| {
        count(&next, depth - 1, signal)
            .inspect(|nodes| output.say(format_args!("{}: {nodes}", spell(&mv))))
    };
    let total = if depth == 0 { Some(1) } else { children(position).map(below).sum() };
    // From here on, `isready` waits its turn.
    signal.stop();
    if let Some(total) = total {
        output.say(format_args!("\nNodes searched: {total}\n"));
    }
}

fn count(position: &Position, depth: u8, signal: &Signal) -> Option<u64> {
    match depth {
        _ if signal.is_stopped() => None,
        ..=SHALLOW => Some(position.perft(depth)),
        _ => children(position).map(|(_, next)| count(&next, depth - 1, signal)).sum(),
    }
}

fn children(position: &Position) -> impl Iterator<Item = (String, Position)> {
    let mut position = position.clone();
    position.waive_verdict();
    position.moves().into_iter().filter_map(move |mv| position.after(&mv).ok().map(|it| (mv, it)))
}
