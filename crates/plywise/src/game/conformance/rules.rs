//! Checks `turn`, `moves`, `probability` and `reward` against each other and against `kind`.

use std::collections::HashSet;

use super::{Flaw, TOLERANCE, ensure};
use crate::game::{Kind, legal_moves};
use crate::{Game, Outcome, Player, Turn};

pub(super) fn check<G: Game>(game: &G) -> Result<(), Flaw> {
    let (kind, moves) = (game.kind(), legal_moves(game));
    match game.turn() {
        Turn::Over(outcome) => {
            return check_outcome(outcome, kind).and_then(|()| check_payoff_bounds(game, outcome));
        }
        Turn::Player(player) => check_player(player, kind)?,
        Turn::Chance => ensure!(kind.chance, "kind", "declares no chance, but chance acts")?,
    }
    ensure!(
        !moves.is_empty(),
        "moves",
        "lists nothing, but `turn` says that the game goes on; end it there, or list a pass"
    )?;
    let mut distinct = HashSet::new();
    for mv in &moves {
        ensure!(distinct.insert(mv), "moves", "lists {mv:?} twice")?;
        let reward = game.reward(mv);
        ensure!(reward.is_finite(), "reward", "is {reward} for {mv:?}")?;
    }
    if game.turn() == Turn::Chance { check_odds(game, &moves) } else { Ok(()) }
}

fn check_player(player: Player, kind: Kind) -> Result<(), Flaw> {
    ensure!(
        player < kind.players,
        "turn",
        "names player {player}, but `kind` declares {}, numbered from 0",
        kind.players
    )
}

fn check_outcome(outcome: Outcome, kind: Kind) -> Result<(), Flaw> {
    match outcome {
        Outcome::Draw => Ok(()),
        Outcome::Win(winner) => check_player(winner, kind),
        Outcome::Points(payoffs) => {
            let points = payoffs.as_slice();
            ensure!(
                points.len() == kind.players && points.iter().all(|p| p.is_finite()),
                "turn",
                "gives the payoffs {points:?}, not a number for each of {} players",
                kind.players
            )?;
            ensure!(
                !kind.zero_sum || points.iter().sum::<f64>().abs() <= TOLERANCE,
                "turn",
                "gives the payoffs {points:?}, but `kind` declares that they sum to 0"
            )
        }
    }
}

fn check_payoff_bounds<G: Game>(game: &G, outcome: Outcome) -> Result<(), Flaw> {
    let players = game.kind().players;
    let payoffs: Vec<f64> = (0..players).map(|player| outcome.payoff(player, players)).collect();
    ensure!(
        game.payoff_range().is_none_or(|range| payoffs.iter().all(|it| range.contains(it))),
        "payoff_range",
        "rules out the payoffs {payoffs:?}"
    )?;
    ensure!(
        game.payoff_sum_bound().is_none_or(|most| payoffs.iter().sum::<f64>() <= most + TOLERANCE),
        "payoff_sum_bound",
        "rules out the payoffs {payoffs:?}"
    )
}

fn check_odds<G: Game>(game: &G, outcomes: &[G::Move]) -> Result<(), Flaw> {
    let mut sum = 0.0;
    for outcome in outcomes {
        let probability = game.probability(outcome);
        ensure!(probability >= 0.0, "probability", "is {probability} for {outcome:?}")?;
        sum += probability;
    }
    ensure!((sum - 1.0).abs() <= TOLERANCE, "probability", "sums to {sum}, not 1")
}
