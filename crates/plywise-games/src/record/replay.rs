//! A game that a record is played through, and that can step aside into a variation and come back.

use plywise::game::Kind;
use plywise::{Game, Outcome, Player, Turn};

use crate::notation::playable_moves;
use crate::{Error, Notation, Style};

/// A game with its moves as text, so that one reader and one writer serve every game.
pub trait Replay {
    /// The position, as it is set up.
    fn text(&self) -> String;

    /// What kind of game it is.
    fn kind(&self) -> Kind;

    /// The player to move, or who would be if the game were not over. There is none if chance is to act.
    fn mover(&self) -> Option<Player>;

    /// How the game has ended, unless play may go on, as past a draw that nobody claims.
    fn outcome(&self) -> Option<Outcome>;

    /// What people call a player.
    fn player_name(&self, player: Player) -> &'static str;

    /// The game's own name for a style. Fails if it has no such style.
    fn style(&self, style: Style) -> Result<Style, Error>;

    /// Reads a legal move, which is the next to be played, and writes it in `style`.
    fn choose(&mut self, text: &str, style: Style) -> Result<String, Error>;

    /// Plays the move that was chosen.
    fn play(&mut self);

    /// Lets `visit` play on, and then returns to this position and this choice.
    fn step_aside(&mut self, visit: &mut dyn FnMut(&mut dyn Replay));
}

/// [`Replay::step_aside`], with what `visit` returns.
pub(super) fn aside<T>(replay: &mut dyn Replay, visit: impl FnOnce(&mut dyn Replay) -> T) -> T {
    let (mut visit, mut outcome) = (Some(visit), None);
    replay.step_aside(&mut |replay| outcome = visit.take().map(|visit| visit(replay)));
    outcome.expect("a visit")
}

/// A copy of a game holds its whole history, so one for each variation would cost plies times
/// variations. Moves are taken back instead, where the game can do that.
pub(super) struct Trail<G: Game> {
    game: G,
    chosen: Option<G::Move>,
    played: Vec<G::Move>,
}

impl<G: Game> Trail<G> {
    pub(super) fn new(game: G) -> Trail<G> {
        Trail { game, chosen: None, played: Vec::new() }
    }

    fn advance(&mut self, mv: G::Move) {
        self.game.play(&mv);
        self.played.push(mv);
    }

    /// Lets `visit` play on, and then returns to this position.
    fn aside<T>(&mut self, visit: impl FnOnce(&mut Trail<G>) -> T) -> T {
        let (copy, plies) = ((!G::UNDO).then(|| self.game.clone()), self.played.len());
        let outcome = visit(self);
        let later = self.played.drain(plies..);
        match copy {
            Some(copy) => self.game = copy,
            None => later.rev().for_each(|mv| self.game.undo(&mv)),
        }
        outcome
    }
}

impl<G: Notation> Replay for Trail<G> {
    fn text(&self) -> String {
        self.game.position_text()
    }

    fn kind(&self) -> Kind {
        self.game.kind()
    }

    fn mover(&self) -> Option<Player> {
        let is_chance = self.game.kind().chance && self.game.turn() == Turn::Chance;
        (!is_chance).then(|| self.game.side_to_move())
    }

    fn outcome(&self) -> Option<Outcome> {
        let Turn::Over(outcome) = self.game.turn() else { return None };
        playable_moves(&self.game).is_empty().then_some(outcome)
    }

    fn player_name(&self, player: Player) -> &'static str {
        self.game.player_name(player)
    }

    fn style(&self, style: Style) -> Result<Style, Error> {
        style.require(&self.game)?;
        Ok(if style == Style::Usual { self.game.styles()[0] } else { style })
    }

    fn choose(&mut self, text: &str, style: Style) -> Result<String, Error> {
        let mv = self.chosen.insert(self.game.parse_move(text)?);
        Ok(match style {
            Style::Usual => self.game.move_text(mv),
            _ => self.game.styled_move(mv, style),
        })
    }

    fn play(&mut self) {
        if let Some(mv) = self.chosen.take() {
            self.advance(mv);
        }
    }

    fn step_aside(&mut self, visit: &mut dyn FnMut(&mut dyn Replay)) {
        let chosen = self.chosen.take();
        self.aside(|trail| visit(trail));
        self.chosen = chosen;
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    /// Every copy shares the `Rc`, which so counts them.
    #[derive(Clone, Default)]
    struct Counter<const UNDO: bool>(u32, Rc<()>);

    impl<const UNDO: bool> Game for Counter<UNDO> {
        type Move = u32;

        const UNDO: bool = UNDO;

        fn turn(&self) -> Turn {
            Turn::Player(0)
        }

        fn moves(&self, moves: &mut Vec<u32>) {
            moves.extend(1..10);
        }

        fn play(&mut self, digit: &u32) {
            self.0 = 10 * self.0 + digit;
        }

        fn undo(&mut self, digit: &u32) {
            self.0 = (self.0 - digit) / 10;
        }
    }

    fn copies_in_a_variation<const UNDO: bool>() -> usize {
        let mut trail = Trail::new(Counter::<UNDO>::default());
        trail.advance(1);
        let copies = trail.aside(|trail| {
            trail.advance(3);
            trail.advance(2);
            Rc::strong_count(&trail.game.1) - 1
        });
        assert_eq!(trail.game.0, 1);
        copies
    }

    #[test]
    fn a_game_that_can_undo_is_not_copied() {
        assert_eq!((copies_in_a_variation::<true>(), copies_in_a_variation::<false>()), (0, 1));
    }
}
