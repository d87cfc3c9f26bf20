//! Whole games that the program plays alone.

use std::io;

use fastrand::Rng;
use plywise::game::{key_of, legal_moves};
use plywise::search::AdaptiveDepth;
use plywise::{Game, Limits, Report, Turn};

use crate::position::Playable;
use crate::{Error, Position};

/// How hard to search each move of a game.
#[derive(Clone, Debug)]
pub struct Pace {
    limits: Limits,
    adaptive: Option<AdaptiveDepth>,
}

impl Pace {
    /// An `adaptive` depth takes the place of the limits' own.
    pub fn new(limits: Limits, adaptive: Option<AdaptiveDepth>) -> Pace {
        Pace { limits, adaptive }
    }

    /// Runs one move's search under the limits now in force, and adapts them to how it went.
    pub fn search<M>(
        &mut self,
        search: impl FnOnce(&Limits) -> Result<Report<M>, Error>,
    ) -> Result<Report<M>, Error> {
        let Some(adaptive) = &mut self.adaptive else { return search(&self.limits) };
        self.limits.depth = Some(adaptive.depth());
        let report = search(&self.limits)?;
        // A search that fell short of its depth says nothing of what one more ply would cost.
        let (before, fell_short) = (*adaptive, report.depth < adaptive.depth());
        adaptive.record(report.elapsed);
        if fell_short && adaptive.depth() > before.depth() {
            *adaptive = before;
        }
        Ok(report)
    }
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The last position.
    pub end: Position,
    /// The players' moves.
    pub moves: u64,
}

/// Is shown the positions of a game as it is played. An error from it ends the game.
pub type Watcher<'a> = &'a mut dyn FnMut(&Position) -> io::Result<()>;

/// An outcome drawn by its odds, if chance is to act.
pub(crate) fn roll<G: Game>(game: &G, rng: &mut Rng) -> Option<G::Move> {
    let mut outcomes = if game.turn() == Turn::Chance { legal_moves(game) } else { return None };
    let mut left = rng.f64();
    let drawn = outcomes.iter().position(|outcome| {
        left -= game.probability(outcome);
        left < 0.0
    });
    // Rounding may leave a sliver past the last outcome.
    outcomes.truncate(drawn.map_or(usize::MAX, |index| index + 1));
    outcomes.pop()
}

pub(crate) fn play_out<G: Playable>(
    start: &Position,
    mut pace: Pace,
    seed: u64,
    mut watcher: Option<Watcher<'_>>,
    mut search: impl FnMut(&G, f64, &Limits) -> Result<Report<G::Move>, Error>,
) -> Result<Played, Error> {
    let (mut game, mut score, mut moves) =
        (start.downcast::<G>()?.clone(), start.score().unwrap_or(0.0), 0);
    let mut rng = Rng::with_seed(key_of(&seed));
    loop {
        while let Some(outcome) = roll(&game, &mut rng) {
            game.play(&outcome);
        }
        if let Some(watcher) = &mut watcher {
            watcher(&Position::new(game.clone(), score))?;
        }
        let report = pace.search(|limits| search(&game, score, limits))?;
        let Some(mv) = report.best_move() else {
            return Ok(Played { end: Position::new(game, score), moves });
        };
        (score, moves) = (score + game.reward(mv), moves + 1);
        game.play(mv);
    }
}
