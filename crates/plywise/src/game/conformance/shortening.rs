//! Turns the random game that met a fault into a short way to it, by leaving out moves for as long as
//! the fault still shows.

use super::{Deadline, Fault, Flaw};
use crate::Game;
use crate::game::legal_moves;

/// Keeps the search for a shorter way to about the cost of the check itself.
const MOST_MOVES_TRIED: usize = 200_000;

/// A position, and the moves that lead to it.
pub(super) struct Way<G: Game> {
    pub(super) game: G,
    pub(super) moves: Vec<G::Move>,
}

/// A move, and which of two ways it is on.
type Stretch<M> = (M, [bool; 2]);

/// `flaw` is what `check` finds in the position after `moves`.
pub(super) fn to_one<G: Game>(
    start: &G,
    moves: &[G::Move],
    mut flaw: Flaw,
    deadline: Deadline,
    mut check: impl FnMut(&Way<G>) -> Result<(), Flaw>,
) -> Fault {
    let [moves, _] = to_two(start, [moves, &[]], deadline, |[way, _]| {
        let again = check(way).err().filter(|again| again.0 == flaw.0);
        again.map(|again| flaw = again).is_some()
    });
    flaw.after(&moves)
}

/// For a fault that `shows` between two positions. What their ways share is left out of both at once.
pub(super) fn to_two<G: Game>(
    start: &G,
    [one, other]: [&[G::Move]; 2],
    deadline: Deadline,
    mut shows: impl FnMut(&[Way<G>; 2]) -> bool,
) -> [Vec<G::Move>; 2] {
    let shared = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let parts = [
        (&one[..shared], [true; 2]),
        (&one[shared..], [true, false]),
        (&other[shared..], [false, true]),
    ];
    let mut route: Vec<Stretch<G::Move>> = parts
        .iter()
        .flat_map(|&(moves, on)| moves.iter().map(move |mv| (mv.clone(), on)))
        .collect();

    let (mut tried, mut length) = (0, route.len());
    'search: while length > 0 {
        let (before, mut from) = (route.len(), 0);
        while from + length <= route.len() {
            tried += route.len();
            if tried > MOST_MOVES_TRIED || deadline.has_passed() {
                break 'search;
            }
            let (legal, ways) = follow(start, route[..from].iter().chain(&route[from + length..]));
            if shows(&ways) {
                route = legal;
            } else {
                from += length.div_ceil(4);
            }
        }
        if route.len() == before {
            // An even number of moves keeps the turn with the same player.
            length = if length > 4 { length / 4 * 2 } else { length - 1 };
        }
    }
    [0, 1].map(|way| route.iter().filter(|it| it.1[way]).map(|it| it.0.clone()).collect())
}

/// Passes over the moves that are no longer legal, and returns the others.
fn follow<'a, G: Game<Move: 'a>>(
    start: &G,
    route: impl Iterator<Item = &'a Stretch<G::Move>>,
) -> (Vec<Stretch<G::Move>>, [Way<G>; 2]) {
    let mut ways = [0, 1].map(|_| Way { game: start.clone(), moves: Vec::new() });
    let mut legal = Vec::new();
    for (mv, on) in route {
        if legal_moves(&ways[usize::from(!on[0])].game).contains(mv) {
            for (way, _) in ways.iter_mut().zip(on).filter(|(_, is_on)| **is_on) {
                way.game.play(mv);
                way.moves.push(mv.clone());
            }
            legal.push((mv.clone(), *on));
        }
    }
    (legal, ways)
}
