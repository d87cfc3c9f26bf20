//! A game that can step aside into a variation and come back.

use plywise::Game;

/// A copy of a game holds its whole history, so one for each variation would cost plies times
/// variations. Moves are taken back instead, where the game can do that.
pub(super) struct Trail<G: Game> {
    pub(super) game: G,
    played: Vec<G::Move>,
}

impl<G: Game> Trail<G> {
    pub(super) fn new(game: G) -> Trail<G> {
        Trail { game, played: Vec::new() }
    }

    pub(super) fn play(&mut self, mv: G::Move) {
        self.game.play(&mv);
        self.played.push(mv);
    }

    /// Lets `visit` play on, and then returns to this position.
    pub(super) fn aside<T>(&mut self, visit: impl FnOnce(&mut Trail<G>) -> T) -> T {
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

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use plywise::Turn;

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
        trail.play(1);
        let copies = trail.aside(|trail| {
            trail.play(3);
            trail.play(2);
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
