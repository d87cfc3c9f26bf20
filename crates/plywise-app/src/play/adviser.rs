//! Advice for a game that goes on elsewhere. The program makes the person's moves, and the
//! person types what chance and the other players did.

use plywise::Turn;
use plywise_games::diagram::Script;
use plywise_games::layout::Surface;

use super::Ply;
use super::dialogue::{Dialogue, refusal};
use crate::{Error, Position};

pub(super) const INTRODUCTION: &str = "\
Make each move that is shown in your own game, and type what follows there.
If you played another move, type instead and that move. There are also moves, undo, help and quit.";

fn has_tiles(position: &Position) -> bool {
    position.layout(Script::Native).surface == Surface::Tiles
}

pub(super) fn prompt(position: &Position) -> String {
    let Turn::Chance = position.turn() else {
        return format!("{} played> ", position.player_name(position.side_to_move()));
    };
    let outcomes = position.moves();
    let (first, last) = (&outcomes[0], &outcomes[outcomes.len() - 1]);
    match place_of(position, first).filter(|_| has_tiles(position)) {
        Some(place) => format!("New tile, as {place} or {last}> "),
        None => format!("Chance gave, from {first} to {last}> "),
    }
}

fn place_of(position: &Position, outcome: &str) -> Option<String> {
    let place = *position.routes(outcome).ok()?.concat().last()?;
    Some(position.layout(Script::Native).place_name(place))
}

/// A place alone stands for the likeliest thing that chance puts there.
pub(super) fn spelled_out(position: &Position, typed: &str) -> String {
    let mut outcomes = if position.turn() == Turn::Chance { position.moves() } else { Vec::new() };
    outcomes.retain(|it| place_of(position, it).is_some_and(|it| it.eq_ignore_ascii_case(typed)));
    outcomes.sort_by(|a, b| position.probability(b).total_cmp(&position.probability(a)));
    outcomes.into_iter().next().unwrap_or_else(|| typed.into())
}

impl Dialogue {
    /// Makes the person's moves, and returns each as advice.
    pub(super) fn advise(&mut self) -> Result<Vec<String>, Error> {
        let mut advice = Vec::new();
        while self.session.waits() {
            let Ply { before, mv } = self.session.reply()?;
            let verb = if has_tiles(&before) { "Slide" } else { "Play" };
            advice.push(format!("{verb} {}.", self.name(&before, &mv)));
        }
        Ok(advice)
    }

    /// Puts the move that the person made in place of the one that was advised.
    pub(super) fn overrule(&mut self, mv: &str) -> Result<String, Error> {
        let last = self.session.last_at(|turn| turn == Turn::Player(self.session.person))?;
        let Some((count, then)) = last.filter(|it| it.0 + 1 == self.session.moves.len()) else {
            return refusal("The last move was not advised; undo first.");
        };
        // A bad move must leave the advised one in place.
        then.after(mv)?;
        self.session.rewind(count, then);
        self.session.play(mv)?;
        self.advance()
    }
}
