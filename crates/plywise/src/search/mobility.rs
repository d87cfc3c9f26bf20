//! What `auto` does with no evaluator in a game so slow that it could play out only a few games.
//!
//! Playouts stop after a few plies, and are judged by mobility: in most games it is better to have more
//! moves than the other player. Sequential halving shares the time among the moves.

use std::time::Duration;

use super::budget::Budget;
use super::{Limits, Report};
use crate::game::{Kind, Lots, legal_moves};
use crate::{Game, Player, Turn, Value};

/// A game is slow if one playout takes this share of the time, and at least this long.
const SLOW_SHARE: f64 = 0.01;
const SLOW: Duration = Duration::from_millis(2);
const PLIES: usize = 4;

/// None if whole playouts are affordable, if the game has chance, or if mobility tells no move from another.
pub(super) fn search<G: Game>(
    game: &G,
    limits: &Limits,
    banned: &[G::Move],
    seed: u64,
) -> Option<Report<G::Move>> {
    let (player, budget, mut rng) = (game.turn().player()?, Budget::start(limits), Lots::new(seed));
    let is_timed_alone = limits.nodes.or(limits.playouts).or(limits.soft_nodes).is_none();
    let is_simple = game.kind() == Kind::new();
    budget.time().filter(|it| is_simple && is_timed_alone && it.mul_f64(SLOW_SHARE) >= SLOW)?;
    let (mut probe, mut nodes) = (game.clone(), 0);
    while !budget.has_spent(SLOW_SHARE) {
        probe.playout(seed).is_none().then(|| play_random(&mut probe, &mut rng))??;
        nodes += 1;
    }

    let moves = legal_moves(game).into_iter().filter(|mv| !banned.contains(mv));
    let mut arms = Vec::from_iter(moves.map(|mv| (mv, 0.0, 0.0)));
    let (rounds, mut playouts) = (arms.len().checked_ilog2()?.max(1), 0);
    let mean = |arm: &(G::Move, f64, f64)| if arm.2 > 0.0 { arm.1 / arm.2 } else { -1.0 };
    for round in 0..rounds {
        let left = arms.len() >> round;
        for turn in (0..left).cycle() {
            if budget.has_spent(f64::from(round + 1) / f64::from(rounds)) {
                break;
            }
            let (mv, total, count) = &mut arms[turn];
            let (value, plies) = short_playout(game, mv, player, &mut rng);
            (*total, *count) = (*total + value, *count + 1.0);
            (playouts, nodes) = (playouts + 1, nodes + plies);
            if playouts == arms.len() && arms.iter().all(|it| it.1 == arms[0].1) {
                return None;
            }
        }
        arms[..left].sort_by(|a, b| mean(b).total_cmp(&mean(a)));
    }
    let lines = arms.iter().map(|it| (it.0.clone(), Value::Points(mean(it))));
    let report = Report::of_moves(Value::Points(mean(&arms[0])), lines);
    Some(Report { playouts: playouts as u64, nodes, elapsed: budget.elapsed(), depth: 1, ..report })
}

/// Returns who moved, and among how many moves. None if the game is over.
fn play_random<G: Game>(game: &mut G, rng: &mut Lots) -> Option<(Player, usize)> {
    let (player, moves) = (game.turn().player()?, legal_moves(game));
    game.play(moves.get(rng.below(moves.len().max(1)))?);
    Some((player, moves.len()))
}

/// Returns a value from -1 to 1, and the plies played. Each player's most moves count, so that a forced
/// reply does not pass for a weakness.
fn short_playout<G: Game>(game: &G, mv: &G::Move, player: Player, rng: &mut Lots) -> (f64, u64) {
    let (mut game, mut most, mut plies) = (game.clone(), [1.0f64; 2], 1);
    game.play(mv);
    for (mover, count) in (0..PLIES).map_while(|_| play_random(&mut game, rng)) {
        let most = &mut most[usize::from(mover != player)];
        *most = most.max(count as f64);
        plies += 1;
    }
    let value = match game.turn() {
        Turn::Over(outcome) => outcome.payoff(player, 2).clamp(-1.0, 1.0),
        _ => (most[0] - most[1]) / (most[0] + most[1]),
    };
    (value, plies)
}
