//! Backgammon as single games: no cube, and no gammons. Each checker's step is a move.

use plywise::game::Kind;
use plywise::{Game, Outcome, Player, Turn};

pub const BAR: usize = 24;

#[derive(Clone, Debug, Hash)]
pub struct Backgammon {
    /// Each player's checkers by their own count of the points, from 0, and then those on the bar.
    pub checkers: [[u8; 25]; 2],
    /// The dice that are still to be played, the larger first.
    pub dice: Vec<u8>,
    pub mover: Player,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Act {
    Roll(u8, u8),
    Step { from: u8, die: u8 },
}

type Sides = [[u8; 25]; 2];

/// The steps of the first of `sides` with this die, by where they start.
fn starts([own, other]: &Sides, die: u8) -> impl Iterator<Item = usize> {
    let last = own.iter().rposition(|&it| it > 0).unwrap_or(0);
    let is_open = move |&from: &usize| match from.checked_sub(die.into()) {
        _ if own[from] == 0 => false,
        Some(to) => other[23 - to] < 2,
        None => last < 6 && (from == last || from + 1 == usize::from(die)),
    };
    (if last == BAR { BAR } else { 0 }..=last).filter(is_open)
}

fn stepped([mut own, mut other]: Sides, from: usize, die: u8) -> Sides {
    own[from] -= 1;
    if let Some(to) = from.checked_sub(die.into()) {
        own[to] += 1;
        other[BAR] += std::mem::take(&mut other[23 - to]);
    }
    [own, other]
}

impl Backgammon {
    pub fn new() -> Backgammon {
        let mut own = [0; 25];
        (own[5], own[7], own[12], own[23]) = (5, 3, 5, 2);
        Backgammon { checkers: [own; 2], dice: Vec::new(), mover: 0 }
    }

    /// The mover's checkers, and the opponent's.
    pub fn sides(&self) -> Sides {
        [self.checkers[self.mover], self.checkers[1 - self.mover]]
    }

    fn is_opening(&self) -> bool {
        self.mover == 0 && self.checkers == Backgammon::new().checkers
    }
}

impl Game for Backgammon {
    type Move = Act;

    fn kind(&self) -> Kind {
        Kind::new().chance(true)
    }

    fn turn(&self) -> Turn {
        match self.checkers.iter().position(|it| *it == [0; 25]) {
            Some(winner) => Turn::Over(Outcome::Win(winner)),
            None if self.dice.is_empty() => Turn::Chance,
            None => Turn::Player(self.mover),
        }
    }

    fn probability(&self, mv: &Act) -> f64 {
        match *mv {
            _ if self.is_opening() => 1.0 / 15.0,
            Act::Roll(high, low) if high == low => 1.0 / 36.0,
            _ => 1.0 / 18.0,
        }
    }

    fn moves(&self, moves: &mut Vec<Act>) {
        let (sides, listed) = (&self.sides(), moves.len());
        let step = |die| move |from| Act::Step { from: from as u8, die };
        match self.dice[..] {
            [] => {
                let doubles = u8::from(!self.is_opening());
                moves.extend(
                    (1..=6)
                        .flat_map(|high| (1..high + doubles).map(move |low| Act::Roll(high, low))),
                );
            }
            // Both dice must be played if they can be, and else the larger.
            [high, low] if high != low => {
                for (die, next) in [(high, low), (low, high)] {
                    let goes_on =
                        |&from: &usize| starts(&stepped(*sides, from, die), next).next().is_some();
                    moves.extend(starts(sides, die).filter(goes_on).map(step(die)));
                }
                for die in [high, low] {
                    if moves.len() == listed {
                        moves.extend(starts(sides, die).map(step(die)));
                    }
                }
            }
            [die, ..] => moves.extend(starts(sides, die).map(step(die))),
        }
    }

    fn play(&mut self, mv: &Act) {
        match *mv {
            Act::Roll(high, low) => self.dice = [high, low].repeat(1 + usize::from(high == low)),
            Act::Step { from, die } => {
                let [own, other] = stepped(self.sides(), from.into(), die);
                (self.checkers[self.mover], self.checkers[1 - self.mover]) = (own, other);
                self.dice.remove(self.dice.iter().position(|&it| it == die).unwrap_or(0));
            }
        }
        if self.dice.iter().all(|&die| starts(&self.sides(), die).next().is_none()) {
            self.dice.clear();
            self.mover = 1 - self.mover;
        }
    }
}
