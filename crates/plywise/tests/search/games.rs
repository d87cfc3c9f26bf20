//! Games to test on, and an oracle that shares no code with the searches.

use plywise::game::{Payoffs, key_of, legal_moves};
use plywise::{Game, Outcome, Player, Turn, Value};

/// A seeded random game with transpositions at different plies, repeated turns, rewards, noisy
/// moves, and every kind of ending.
#[derive(Clone, Debug)]
pub(crate) struct Maze {
    seed: u64,
    level: u64,
    room: u64,
    pub(crate) levels: u64,
    pub(crate) key_mask: u64,
}

impl Maze {
    pub(crate) fn new(seed: u64) -> Maze {
        Maze { seed, level: 0, room: 0, levels: 9, key_mask: u64::MAX }
    }

    fn roll(&self, purpose: u64, sides: u64) -> u64 {
        key_of(&(self.seed, self.level, self.room, purpose)) % sides
    }

    fn around_zero(&self, purpose: u64, most: u64) -> f64 {
        self.roll(purpose, 2 * most + 1) as f64 - most as f64
    }

    /// Quarters are exact in binary and in thousandths alike.
    pub(crate) fn estimate(&self, player: Player) -> f64 {
        self.around_zero(4, 200) / if player == 0 { 4.0 } else { -4.0 }
    }
}

impl Game for Maze {
    type Move = u64;

    fn turn(&self) -> Turn {
        if self.level < self.levels && (self.level < 2 || self.roll(0, 9) > 0) {
            return Turn::Player(self.roll(1, 2) as Player);
        }
        let points = self.around_zero(2, 30);
        Turn::Over(match self.roll(3, [3, 6, 40][self.seed as usize % 3]) {
            0 => Outcome::Draw,
            winner @ (1 | 2) => Outcome::Win(winner as Player - 1),
            _ => Outcome::Points(Payoffs::new(&[points, -points])),
        })
    }

    fn moves(&self, moves: &mut Vec<u64>) {
        moves.extend(0..=self.roll(5, 4));
    }

    fn play(&mut self, mv: &u64) {
        (self.room, self.level) =
            (self.roll(10 + mv, 12), self.level + 1 + self.roll(20 + mv, 5) / 4);
    }

    fn reward(&self, mv: &u64) -> f64 {
        if self.seed.is_multiple_of(2) { 0.0 } else { self.around_zero(30 + mv, 3) }
    }

    fn key(&self) -> Option<u64> {
        (!self.seed.is_multiple_of(7)).then(|| key_of(&(self.level, self.room)) & self.key_mask)
    }

    fn is_noisy(&self, mv: &u64) -> bool {
        self.roll(40 + mv, 4) == 0
    }

    fn noisy_moves(&self, moves: &mut Vec<u64>) {
        self.moves(moves);
        moves.retain(|mv| self.is_noisy(mv));
    }

    fn priority(&self, mv: &u64) -> i16 {
        self.around_zero(50 + mv, 1) as i16
    }
}

/// Take one to three sticks; the last one wins. It has the required methods and a key.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Nim(pub(crate) u32, pub(crate) Player);

impl Game for Nim {
    type Move = u32;

    fn turn(&self) -> Turn {
        if self.0 == 0 { Turn::Over(Outcome::Win(1 - self.1)) } else { Turn::Player(self.1) }
    }

    fn moves(&self, moves: &mut Vec<u32>) {
        moves.extend(1..=self.0.min(3));
    }

    fn play(&mut self, taken: &u32) {
        *self = Nim(self.0 - taken, 1 - self.1);
    }

    fn key(&self) -> Option<u64> {
        Some(key_of(self))
    }
}

impl Nim {
    /// By the theory of the game: leave a multiple of four, and each round then takes four.
    pub(crate) fn value(&self) -> Value {
        if self.0.is_multiple_of(4) {
            Value::Loss(self.0 / 2)
        } else {
            Value::Win(self.0 / 4 * 2 + 1)
        }
    }
}

pub(crate) fn mover(game: &Maze) -> Player {
    match game.turn() {
        Turn::Player(player) => player,
        other => panic!("nobody is to move: {other:?}"),
    }
}

/// The minimax value for `me`.
pub(crate) fn oracle(game: &Maze, me: Player, depth: u32) -> Value {
    match game.turn() {
        Turn::Over(Outcome::Win(winner)) if winner == me => Value::Win(0),
        Turn::Over(Outcome::Win(_)) => Value::Loss(0),
        Turn::Over(outcome) => Value::Points(outcome.payoff(me, 2)),
        _ if depth == 0 => Value::Points(game.estimate(me)),
        _ => {
            let values =
                legal_moves(game).into_iter().map(|mv| oracle_of_move(game, mv, me, depth));
            values.reduce(|a, b| if (b > a) == (mover(game) == me) { b } else { a }).unwrap()
        }
    }
}

pub(crate) fn oracle_of_move(game: &Maze, mv: u64, me: Player, depth: u32) -> Value {
    let mut child = game.clone();
    child.play(&mv);
    let reward = if mover(game) == me { game.reward(&mv) } else { -game.reward(&mv) };
    match oracle(&child, me, depth - 1) {
        Value::Points(points) => Value::Points(points + reward),
        Value::Win(plies) => Value::Win(plies + 1),
        Value::Loss(plies) => Value::Loss(plies + 1),
    }
}

pub(crate) fn assert_playable<G: Game>(game: &G, line: &[G::Move]) {
    let mut game = game.clone();
    for mv in line {
        assert!(legal_moves(&game).contains(mv), "{mv:?} in {line:?}");
        game.play(mv);
    }
}
