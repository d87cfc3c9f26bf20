//! Checks an evaluator: finite, the same however it got there, and from the right side.

use super::shortening::{self, Way};
use super::{Deadline, Fault, Flaw, TOLERANCE, after, ensure};
use crate::game::{Kind, legal_moves};
use crate::{Evaluator, Game, Outcome, Turn};

pub(super) fn check<G: Game, E: Evaluator<G> + Clone>(
    start: &G,
    fresh: E,
    playouts: impl Iterator<Item = Vec<G::Move>>,
    deadline: Deadline,
) -> Result<(), Fault> {
    let unit = fresh.unit();
    ensure!(unit > 0.0 && unit.is_finite(), "unit", "is {unit}, not a positive number")
        .map_err(|flaw| flaw.after::<G::Move>(&[]))?;
    let mut forecasts = Forecasts { right: 0, wrong: Vec::new() };
    let check_again = |way: &Way<G>| {
        let (mut game, mut running) = (start.clone(), fresh.clone());
        running.reset(&game);
        for mv in &way.moves {
            running.push(&game, mv);
            game.play(mv);
        }
        match game.turn() {
            Turn::Over(_) => Ok(()),
            _ => check_position(&game, &mut running, &fresh).map(drop),
        }
    };
    'games: for moves in playouts {
        let (mut game, mut running) = (start.clone(), fresh.clone());
        running.reset(&game);
        let mut last_estimate = 0.0;
        for (ply, mv) in moves.iter().enumerate() {
            last_estimate = check_position(&game, &mut running, &fresh).map_err(|flaw| {
                shortening::to_one(start, &moves[..ply], flaw, deadline, check_again)
            })?;
            if deadline.has_passed() {
                break 'games;
            }
            running.push(&game, mv);
            game.play(mv);
        }
        if matches!(game.turn(), Turn::Over(Outcome::Win(_))) && game.kind() != Kind::new() {
            check_scale(start, fresh.clone(), &moves)?;
        }
        if let (Turn::Over(outcome), Some((_, before_the_end))) = (game.turn(), moves.split_last())
        {
            forecasts.add(last_estimate, outcome.payoff(0, game.kind().players), before_the_end);
        }
    }
    if start.kind().zero_sum { forecasts.judge() } else { Ok(()) }
}

/// Outside a duel a win pays 1, so a search would put off winning for any estimate above that.
fn check_scale<G: Game>(
    start: &G,
    mut evaluator: impl Evaluator<G>,
    moves: &[G::Move],
) -> Result<(), Fault> {
    let (mut game, mut fault) = (start.clone(), None);
    for (ply, mv) in moves.iter().enumerate() {
        // Rewards set a scale of their own.
        if game.reward(mv) != 0.0 {
            return Ok(());
        }
        evaluator.reset(&game);
        let mut estimates =
            (0..game.kind().players).map(|player| evaluator.expectation(&game, player));
        fault = fault.or(estimates.find(|it| *it > 1.0).map(|estimate| (ply, estimate)));
        game.play(mv);
    }
    fault.map_or(Ok(()), |(ply, estimate)| {
        let problem = format!(
            "gives {estimate}, but with chance or many players a win pays only 1, so the search would avoid winning; bring estimates within -1 to 1"
        );
        Err(Flaw("evaluate", problem).after(&moves[..ply]))
    })
}

/// Returns the estimate for player 0.
fn check_position<G: Game, E: Evaluator<G> + Clone>(
    game: &G,
    running: &mut E,
    fresh: &E,
) -> Result<f64, Flaw> {
    let close = |a: f64, b: f64| (a - b).abs() <= TOLERANCE * (1.0 + a.abs());
    let kind = game.kind();
    let mut reference = fresh.clone();
    reference.reset(game);
    let estimates: Vec<f64> =
        (0..kind.players).map(|player| reference.evaluate(game, player)).collect();
    ensure!(
        estimates.iter().all(|e| e.is_finite()),
        "evaluate",
        "gives {estimates:?}; keep estimates finite"
    )?;
    if let [first, second] = estimates[..] {
        ensure!(
            !kind.zero_sum || close(first, -second),
            "evaluate",
            "gives {first} for player 0 and {second} for player 1; each must be that player's own view, so the two are opposite"
        )?;
    }

    let expectations: Vec<f64> =
        (0..kind.players).map(|player| reference.expectation(game, player)).collect();
    let in_range =
        game.payoff_range().is_none_or(|range| expectations.iter().all(|it| range.contains(it)));
    let in_sum = game
        .payoff_sum_bound()
        .is_none_or(|most| expectations.iter().sum::<f64>() <= most + TOLERANCE);
    ensure!(
        in_range && in_sum,
        "expectation",
        "gives {expectations:?}, which `payoff_range` or `payoff_sum_bound` rules out"
    )?;

    let expected = estimates.first().copied().unwrap_or(0.0);
    let pushed = running.evaluate(game, 0);
    ensure!(close(pushed, expected), "push", "leads to {pushed}, where `reset` gives {expected}")?;
    for mv in legal_moves(game) {
        running.push(game, &mv);
        let child = after(game, &mv);
        // A lazy evaluator does its work only now.
        if !matches!(child.turn(), Turn::Over(_)) {
            running.evaluate(&child, 0);
        }
        running.pop();
        let popped = running.evaluate(game, 0);
        ensure!(close(popped, expected), "pop", "of {mv:?} leads to {popped}, not {expected}")?;
    }
    Ok(expected)
}

/// How often the estimate just before the end of a game favoured its winner.
struct Forecasts<M> {
    right: usize,
    wrong: Vec<(f64, Vec<M>)>,
}

impl<M: Clone + std::fmt::Debug> Forecasts<M> {
    fn add(&mut self, estimate: f64, payoff: f64, moves: &[M]) {
        if estimate * payoff > 0.0 {
            self.right += 1;
        } else if estimate * payoff < 0.0 {
            self.wrong.push((estimate, moves.to_vec()));
        }
    }

    /// An estimate with no insight is right half the time. Three standard deviations worse than
    /// that takes insight, turned upside down.
    fn judge(self) -> Result<(), Fault> {
        let (right, wrong) = (self.right as f64, self.wrong.len() as f64);
        match self.wrong.iter().max_by(|a, b| a.0.abs().total_cmp(&b.0.abs())) {
            Some((estimate, moves)) if wrong - right > 3.0 * (wrong + right).sqrt() => {
                let problem = format!(
                    "seems to take the wrong side's view: a move before the end it favoured the loser in {wrong} games of {}, as with {estimate} for player 0 here",
                    wrong + right
                );
                Err(Flaw("evaluate", problem).after(moves))
            }
            _ => Ok(()),
        }
    }
}
