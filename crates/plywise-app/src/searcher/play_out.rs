//! One game, played to its end on every side. Both ways of playing it roll the same dice.

use std::io;

use fastrand::Rng;
use plywise::game::{key_of, random_move};
use plywise::{Game, Limits, Player, Report, Turn};
use serde::{Deserialize, Serialize};

use super::Searcher;
use crate::position::Playable;
use crate::{Error, Pace, Position};

/// How a game went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Played {
    /// The players' moves.
    pub moves: u64,
    /// Who won, in a game for several.
    pub winner: Option<Player>,
    /// The [score](Position::score), in a game for one.
    pub score: Option<f64>,
    /// The [milestone](Position::milestone) that it reached.
    pub milestone: Option<u64>,
}

impl Played {
    fn of(end: &Position, moves: u64) -> Played {
        let winner = end.verdict().and_then(|verdict| verdict.winner());
        Played { moves, winner, score: end.score(), milestone: end.milestone() }
    }
}

/// Sees each position in which a player is to move, and the last.
pub(crate) type Watcher<'a> = &'a mut dyn FnMut(&Position) -> io::Result<()>;

/// Takes the game and the score so far.
type Search<'a, G> =
    &'a mut dyn FnMut(&G, f64, &Limits) -> Result<Report<<G as Game>::Move>, Error>;

pub(super) fn typed<G: Playable>(
    start: &Position,
    mut pace: Pace,
    seed: u64,
    search: Search<'_, G>,
) -> Result<Played, Error> {
    let (mut game, mut score) = (start.downcast::<G>()?.clone(), start.earned());
    let (mut rng, mut moves) = (Rng::with_seed(key_of(&seed)), 0);
    loop {
        while game.turn() == Turn::Chance
            && let Some(outcome) = random_move(&game, rng.f64())
        {
            score += game.reward(&outcome);
            game.play(&outcome);
        }
        let banked = if game.kind().players == 1 { score } else { 0.0 };
        let report = pace.search(|limits| search(&game, banked, limits))?;
        pace.require_running()?;
        let Some(mv) = report.best_move() else {
            let end = start.with_game(game).having_earned(score);
            return Ok(Played::of(&end, moves));
        };
        (score, moves) = (score + game.reward(mv), moves + 1);
        game.play(mv);
    }
}

pub(super) fn by_text(
    searcher: &mut Searcher,
    start: &Position,
    mut pace: Pace,
    seed: u64,
    mut watcher: Option<Watcher<'_>>,
) -> Result<Played, Error> {
    let (mut position, mut rng, mut moves) = (start.clone(), Rng::with_seed(key_of(&seed)), 0);
    loop {
        while position.turn() == Turn::Chance && position.play_random(rng.f64())?.is_some() {}
        if let Some(watcher) = &mut watcher {
            watcher(&position)?;
        }
        let report = pace.search(|limits| searcher.search(&position, limits))?;
        pace.require_running()?;
        let Some(mv) = report.best_move() else { return Ok(Played::of(&position, moves)) };
        position.play(mv)?;
        moves += 1;
    }
}
