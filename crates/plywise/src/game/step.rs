use super::Game;

/// A move or pass that can be taken back: by the game if it knows how, and else from a clone.
#[must_use]
pub(crate) struct Step<G>(Option<G>);

impl<G: Game> Step<G> {
    #[inline(always)]
    fn before(game: &G) -> Step<G> {
        Step(if G::UNDO { None } else { Some(game.clone()) })
    }

    #[inline(always)]
    pub(crate) fn play(game: &mut G, mv: &G::Move) -> Step<G> {
        let step = Step::before(game);
        game.play(mv);
        step
    }

    #[inline(always)]
    pub(crate) fn undo(self, game: &mut G, mv: &G::Move) {
        match self.0 {
            Some(before) if !G::UNDO => *game = before,
            _ => game.undo(mv),
        }
    }

    #[inline(always)]
    pub(crate) fn pass(game: &mut G) -> Step<G> {
        let step = Step::before(game);
        game.pass();
        step
    }

    #[inline(always)]
    pub(crate) fn undo_pass(self, game: &mut G) {
        match self.0 {
            Some(before) if !G::UNDO => *game = before,
            _ => game.undo_pass(),
        }
    }
}
