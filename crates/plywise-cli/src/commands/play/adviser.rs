//! `play --advise`, for a game that goes on elsewhere. The program makes the person's moves, and the
//! person types what chance and the other players did.

use plywise::Turn;
use plywise_app::wording::styled;
use plywise_app::{Error, Position};
use plywise_games::diagram::Script;
use plywise_games::layout::Surface;

use super::game::Game;
use crate::failure::Failure;
use crate::output::{BOLD, ending};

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
fn spelled_out(position: &Position, typed: &str) -> String {
    let mut outcomes = if position.turn() == Turn::Chance { position.moves() } else { Vec::new() };
    outcomes.retain(|it| place_of(position, it).is_some_and(|it| it.eq_ignore_ascii_case(typed)));
    outcomes.sort_by(|a, b| position.probability(b).total_cmp(&position.probability(a)));
    outcomes.into_iter().next().unwrap_or_else(|| typed.into())
}

impl Game {
    /// Plays what the person has typed, and returns the advice that follows.
    pub(super) fn hear(&mut self, typed: &str) -> Result<String, Failure> {
        self.past.play(&spelled_out(self.past.now(), typed))?;
        self.advise()
    }

    pub(super) fn advise(&mut self) -> Result<String, Failure> {
        let mut news = Vec::new();
        while self.past.now().turn() == Turn::Player(self.person)
            && let Some(mv) = self.choose()?
        {
            news.push(self.advice(self.past.now(), &mv));
            self.past.play(&mv)?;
        }
        let now = self.past.now();
        news.extend(now.verdict().map(|verdict| ending(now, &verdict)));
        self.keep().map(|()| news.join(" "))
    }

    fn advice(&self, before: &Position, mv: &str) -> String {
        let verb = if has_tiles(before) { "Slide" } else { "Play" };
        format!("{verb} {BOLD}{}{BOLD:#}.", styled(before, mv, self.style))
    }

    /// Puts the move that the person made in place of the one that was advised.
    pub(super) fn overrule(&mut self, mv: &str) -> Result<String, Failure> {
        let earlier = self.past.before_last(|turn| turn == Turn::Player(self.person))?;
        let latest = earlier.filter(|it| it.moves.len() + 1 == self.past.moves.len());
        let mut past = latest
            .ok_or_else(|| Error::Input("The last move was not advised; undo first.".into()))?;
        past.play(mv)?;
        self.past = past;
        self.advise()
    }
}
