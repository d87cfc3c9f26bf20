//! Checks that positions with the same key are alike, now and one move on.

use std::collections::HashMap;

use super::{Deadline, Fault, Flaw, after, names, place, shortening};
use crate::game::{key_of, legal_moves};
use crate::{Game, Outcome, Turn};

/// What a position shows of itself, which must be the same wherever its key is.
struct Likeness {
    method: &'static str,
    key: u64,
    digest: u64,
    /// By move, a digest of the result if it ends the game, or none if that is a draw.
    endings: Vec<(u64, Option<u64>)>,
}

impl Likeness {
    fn of<G: Game>(game: &G) -> Vec<Likeness> {
        let (moves, key) = (legal_moves(game), game.key());
        // By default it is the key, and so leaves out what the key may.
        let solver_key = game.solver_key().filter(|&it| Some(it) != key);
        if moves.is_empty() || solver_key.or(key).is_none() {
            return Vec::new();
        }
        // Sums, since the order of the moves may depend on the way here.
        let (mut exact, mut mirrored) = (key_of(&format!("{:?}", game.turn())), 0u64);
        let mut endings = Vec::new();
        for mv in &moves {
            let (child, reward) = (after(game, mv), game.reward(mv).to_bits());
            exact = exact.wrapping_add(key_of(&(mv, reward, child.key())));
            let mut next = child.solver_key();
            if let Turn::Over(outcome) = child.turn() {
                next = None;
                // A verdict that play may go on from depends on history, which the key may leave out.
                if is_draw(outcome) || !child.can_continue() {
                    let result = (!is_draw(outcome)).then(|| key_of(&format!("{outcome:?}")));
                    endings.push((key_of(mv), result));
                }
            }
            mirrored = mirrored.wrapping_add(key_of(&(reward, next)));
        }
        let both = [("key", key, exact, endings), ("solver_key", solver_key, mirrored, Vec::new())];
        let likeness = |(method, key, digest, endings)| {
            Option::map(key, |key| Likeness { method, key, digest, endings })
        };
        both.into_iter().filter_map(likeness).collect()
    }

    /// A move may draw in one and not in the other, since a key need not cover the draw rules.
    fn clashes_with(&self, other: &Likeness) -> bool {
        let ends_otherwise = |one: &Likeness, other: &Likeness| {
            let is_matched = |&(mv, result): &(u64, Option<u64>)| {
                result.is_none()
                    || [(mv, result), (mv, None)].iter().any(|it| other.endings.contains(it))
            };
            !one.endings.iter().all(is_matched)
        };
        (self.method, self.key) == (other.method, other.key)
            && (self.digest != other.digest
                || ends_otherwise(self, other)
                || ends_otherwise(other, self))
    }
}

fn is_draw(outcome: Outcome) -> bool {
    match outcome {
        Outcome::Draw => true,
        Outcome::Win(_) => false,
        Outcome::Points(payoffs) => payoffs.as_slice().iter().all(|&points| points == 0.0),
    }
}

pub(super) struct Seen<M> {
    /// For each method's keys: the first position met, and the game and ply at which it stood.
    keys: HashMap<(&'static str, u64), (Likeness, usize, usize)>,
    games: Vec<Vec<M>>,
}

impl<M: Clone + std::fmt::Debug> Seen<M> {
    pub(super) fn new() -> Seen<M> {
        Seen { keys: HashMap::new(), games: Vec::new() }
    }

    /// `game` is the position after `ply` of the moves `played` from `start`.
    pub(super) fn check<G: Game<Move = M>>(
        &mut self,
        [start, game]: [&G; 2],
        played: &[M],
        ply: usize,
        deadline: Deadline,
    ) -> Result<(), Fault> {
        if ply == 0 {
            self.games.push(played.to_vec());
        }
        for likeness in Likeness::of(game) {
            let name = (likeness.method, likeness.key);
            match self.keys.get(&name) {
                Some((first, number, first_ply)) if first.clashes_with(&likeness) => {
                    let ways = [&played[..ply], &self.games[*number][..*first_ply]];
                    return Err(clash(likeness.method, start, ways, deadline));
                }
                Some(_) => {}
                None => drop(self.keys.insert(name, (likeness, self.games.len() - 1, ply))),
            }
        }
        Ok(())
    }
}

fn clash<G: Game>(
    method: &'static str,
    start: &G,
    ways: [&[G::Move]; 2],
    deadline: Deadline,
) -> Fault {
    let mut ways = shortening::to_two(start, ways, deadline, |ways| {
        let of = |way: &shortening::Way<G>| {
            Likeness::of(&way.game).into_iter().find(|it| it.method == method)
        };
        of(&ways[0]).zip(of(&ways[1])).is_some_and(|(one, other)| one.clashes_with(&other))
    });
    ways.sort_by_key(Vec::len);
    let other = place(&names(&ways[0]));
    let problem =
        format!("is the same here as {other}, where the turn, the moves or their results differ");
    Flaw(method, problem).after(&ways[1])
}
