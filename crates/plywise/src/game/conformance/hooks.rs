//! Checks the optional hooks against the required methods.

use std::collections::HashSet;

use super::{Deadline, Fault, Flaw, after, ensure};
use crate::game::legal_moves;
use crate::search::Textbook;
use crate::{Game, Outcome, Player, Turn, Value};

pub(super) fn check<G: Game>(game: &G) -> Result<(), Flaw> {
    let moves = legal_moves(game);
    check_quick_turn(game)?;
    if moves.is_empty() {
        return Ok(());
    }
    ensure!(game.can_continue(), "can_continue", "is false, but the game goes on")?;
    let count = game.count_moves(&mut Vec::new());
    ensure!(count == moves.len(), "count_moves", "gives {count}, not {}", moves.len())?;
    if G::UNDO {
        check_undo(game, &moves)?;
    }
    if let Turn::Player(player) = game.turn() {
        check_lists(game, player, &moves)?;
        check_codes(game, &moves)?;
        check_key_after(game, &moves)?;
        check_pass(game, player)?;
    }
    Ok(())
}

fn listed<G: Game>(game: &G, list: fn(&G, &mut Vec<G::Move>)) -> Vec<G::Move> {
    let mut moves = Vec::new();
    list(game, &mut moves);
    moves
}

fn same_moves<M: Eq + std::hash::Hash>(a: &[M], b: &[M]) -> bool {
    a.len() == b.len() && a.iter().collect::<HashSet<_>>() == b.iter().collect()
}

fn check_quick_turn<G: Game>(game: &G) -> Result<(), Flaw> {
    let (quick, turn) = (game.quick_turn(), game.turn());
    let overlooks_the_end = match (quick, turn) {
        (Turn::Player(player), Turn::Over(outcome)) => {
            outcome != Outcome::Win(player) && listed(game, G::moves).is_empty()
        }
        _ => false,
    };
    ensure!(
        quick == turn || overlooks_the_end,
        "quick_turn",
        "gives {quick:?} where `turn` gives {turn:?}"
    )
}

/// What tells two states apart, if the trait shows a difference.
fn difference<G: Game>(a: &G, b: &G) -> Option<&'static str> {
    if a.turn() != b.turn() {
        Some("who acts")
    } else if !same_moves(&legal_moves(a), &legal_moves(b)) {
        Some("the legal moves")
    } else if (a.key(), a.solver_key()) != (b.key(), b.solver_key()) {
        Some("the key")
    } else {
        None
    }
}

fn check_key_after<G: Game>(game: &G, moves: &[G::Move]) -> Result<(), Flaw> {
    moves.iter().try_for_each(|mv| {
        let is_right = game.key_after(mv).is_none_or(|key| after(game, mv).key() == Some(key));
        ensure!(is_right, "key_after", "is not the key after {mv:?}")
    })
}

fn check_undo<G: Game>(game: &G, moves: &[G::Move]) -> Result<(), Flaw> {
    let mut undone = game.clone();
    for mv in moves {
        // Damage that does not show at once may show in what the next move leads to.
        undone.play(mv);
        let later = difference(&undone, &after(game, mv));
        ensure!(
            later.is_none(),
            "undo",
            "leaves something behind that changes {} after {mv:?}",
            later.unwrap_or_default()
        )?;
        undone.undo(mv);
        let now = difference(&undone, game);
        ensure!(now.is_none(), "undo", "of {mv:?} does not restore {}", now.unwrap_or_default())?;
    }
    Ok(())
}

fn check_lists<G: Game>(game: &G, player: Player, moves: &[G::Move]) -> Result<(), Flaw> {
    let wins =
        |game: &G, mv: &G::Move, player| after(game, mv).turn() == Turn::Over(Outcome::Win(player));
    let loses = |mv: &G::Move| {
        let child = after(game, mv);
        match child.turn() {
            Turn::Player(next) if next != player => {
                legal_moves(&child).iter().any(|reply| wins(&child, reply, next))
            }
            _ => false,
        }
    };
    let mut candidates = listed(game, G::candidate_moves);
    ensure!(!candidates.is_empty(), "candidate_moves", "lists no move")?;
    for mv in &candidates {
        ensure!(moves.contains(mv), "candidate_moves", "lists {mv:?}, which is not legal")?;
    }
    if candidates.len() < moves.len() && !candidates.iter().any(|mv| wins(game, mv, player)) {
        for mv in moves.iter().filter(|mv| !candidates.contains(mv)) {
            ensure!(
                loses(mv),
                "candidate_moves",
                "leaves out {mv:?}, which does not lose at once"
            )?;
        }
    }

    let noisy: Vec<_> = moves.iter().filter(|mv| game.is_noisy(mv)).cloned().collect();
    ensure!(
        same_moves(&listed(game, G::noisy_moves), &noisy),
        "noisy_moves",
        "does not list just the moves that `is_noisy` picks: {noisy:?}"
    )?;
    candidates.retain(|mv| !game.is_noisy(mv));
    ensure!(
        same_moves(&listed(game, G::quiet_moves), &candidates),
        "quiet_moves",
        "does not list just the candidates that are not noisy: {candidates:?}"
    )
}

fn check_codes<G: Game>(game: &G, moves: &[G::Move]) -> Result<(), Flaw> {
    for mv in moves {
        let (slot, slots) = (game.history_slot(mv), game.history_slots());
        ensure!(slot < slots, "history_slot", "is {slot} for {mv:?}, but there are {slots} slots")?;
        // The table and the killers bring codes from other positions, such as the next one.
        let code = game.move_code(mv);
        let child = after(game, mv);
        let foreign = legal_moves(&child).into_iter().map(|reply| child.move_code(&reply));
        for code in [code, code ^ 1, !code].into_iter().chain(foreign) {
            if let Some(found) = game.move_from_code(code) {
                ensure!(
                    moves.contains(&found) && game.move_code(&found) == code,
                    "move_from_code",
                    "turns {code} into {found:?}, which is not a legal move with that code"
                )?;
            }
        }
    }
    Ok(())
}

fn check_pass<G: Game>(game: &G, player: Player) -> Result<(), Flaw> {
    if !game.can_pass() || game.in_danger() {
        return Ok(());
    }
    let mut passed = game.clone();
    passed.pass();
    ensure!(passed.quick_turn() != Turn::Player(player), "pass", "does not hand over the turn")?;
    ensure!(game.key().is_none() || passed.key() != game.key(), "pass", "does not change the key")?;
    if G::UNDO {
        passed.undo_pass();
        let changed = difference(&passed, game);
        ensure!(
            changed.is_none(),
            "undo_pass",
            "does not restore {}",
            changed.unwrap_or_default()
        )?;
    }
    Ok(())
}

/// Solves a game's positions by brute force, from the last one back for as long as that is cheap.
pub(super) fn check_bounds<G: Game>(
    start: &G,
    moves: &[G::Move],
    deadline: Deadline,
) -> Result<(), Fault> {
    const NODES: u64 = 5000;
    let mut positions = vec![start.clone()];
    for mv in moves {
        positions.push(after(&positions[positions.len() - 1], mv));
    }
    for (ply, game) in positions.iter().enumerate().rev().skip(1) {
        let bounds = game.bounds();
        // The default holds for every value.
        if bounds == (Value::Loss(1)..=Value::Win(1)) || deadline.has_passed() {
            continue;
        }
        let Some(value) = Textbook::brute_force(game, NODES) else {
            break;
        };
        ensure!(bounds.contains(&value), "bounds", "gives {bounds:?}, but the value is {value:?}")
            .map_err(|flaw| flaw.after(&moves[..ply]))?;
    }
    Ok(())
}
