use std::ops::RangeInclusive;

use plywise::game::{Kind, key_of};
use plywise::{Game, Outcome, Player, Turn};

/// A roll of the die, or a cube's step. [`Notation`](crate::Notation) names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(super) Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    /// A face, counted from 0 as cubes are.
    Roll(u8),
    Step {
        cube: u8,
        to: u8,
    },
}

/// Where a cube is once it has been taken.
pub(super) const GONE: u8 = u8::MAX;
pub(super) const GOAL: u8 = 24;

/// An EinStein position.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", crate::Notation::position_text(self))]
pub struct EinStein {
    /// By player and number: each cube's square, counted row by row from its owner's own corner.
    /// The opponent calls the same square [`GOAL`] less that.
    pub(super) cubes: [[u8; 6]; 2],
    pub(super) player: u8,
    pub(super) die: Option<u8>,
}

/// The cubes that may move on a roll: its own twice, or else the nearest below and above.
#[inline(always)]
pub(super) fn movers(cubes: &[u8; 6], face: usize) -> [Option<usize>; 2] {
    let is_there = |&cube: &usize| cubes[cube] != GONE;
    [(0..=face).rev().find(is_there), (face..6).find(is_there)]
}

impl EinStein {
    /// The start, with each player's cubes in order from the corner.
    pub fn new() -> EinStein {
        EinStein { cubes: [[0, 1, 2, 5, 6, 10]; 2], player: 0, die: None }
    }

    #[inline(always)]
    pub(super) fn has_won(&self, player: Player) -> bool {
        self.cubes[player].contains(&GOAL) || self.cubes[1 - player] == [GONE; 6]
    }
}

impl Default for EinStein {
    fn default() -> EinStein {
        EinStein::new()
    }
}

impl Game for EinStein {
    type Move = Move;

    #[inline]
    fn turn(&self) -> Turn {
        let player = Player::from(self.player & 1);
        match self.die {
            None if self.has_won(1 - player) => Turn::Over(Outcome::Win(1 - player)),
            None => Turn::Chance,
            Some(_) => Turn::Player(player),
        }
    }

    /// Diagonal steps come first, since they gain the most ground.
    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        let Some(face) = self.die else {
            return moves.extend((0..6).map(|face| Move(Action::Roll(face))));
        };
        let cubes = &self.cubes[usize::from(self.player & 1)];
        let [lower, higher] = movers(cubes, face.into());
        for (down, across) in [(1, 1), (1, 0), (0, 1)] {
            for cube in [lower, higher.filter(|_| higher != lower)].into_iter().flatten() {
                let from = cubes[cube];
                if from / 5 + down < 5 && from % 5 + across < 5 {
                    moves.push(Move(Action::Step {
                        cube: cube as u8,
                        to: from + 5 * down + across,
                    }));
                }
            }
        }
    }

    #[inline]
    fn play(&mut self, mv: &Move) {
        match mv.0 {
            Action::Roll(face) => self.die = Some(face),
            Action::Step { cube, to } => {
                let player = usize::from(self.player & 1);
                for (owner, square) in [(player, to), (1 - player, GOAL - to)] {
                    self.cubes[owner] =
                        self.cubes[owner].map(|place| if place == square { GONE } else { place });
                }
                self.cubes[player][usize::from(cube)] = to;
                (self.player, self.die) = (self.player ^ 1, None);
            }
        }
    }

    #[inline]
    fn probability(&self, _roll: &Move) -> f64 {
        1.0 / 6.0
    }

    fn kind(&self) -> Kind {
        Kind::new().chance(true)
    }

    #[inline]
    fn payoff_range(&self) -> Option<RangeInclusive<f64>> {
        Some(-1.0..=1.0)
    }

    #[inline]
    fn key(&self) -> Option<u64> {
        let word =
            |[a, b, c, d, e, f]: [u8; 6], extra| u64::from_le_bytes([a, b, c, d, e, f, extra, 0]);
        Some(key_of(&(
            word(self.cubes[0], self.player),
            word(self.cubes[1], self.die.unwrap_or(GONE)),
        )))
    }
}
