use std::fmt;

use plywise::game::Kind;
use plywise::{Game, Outcome, Player, Turn};

pub(super) const MOST_DICE: usize = 5;
const WILD: u8 = 6;

/// The roll of a die, a bid, or the call of `liar`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(super) Action);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Roll(u8),
    /// By its rank from 0, which is one one.
    Bid(u8),
    Liar,
}

/// A position of liar's dice.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{}", crate::Notation::position_text(self))]
pub struct LiarsDice {
    /// For each player.
    pub(super) dice: u8,
    /// The faces in the order of their rolls, and then 0.
    pub(super) cups: [[u8; MOST_DICE]; 2],
    rolled: u8,
    /// A bit for each rank that was bid.
    pub(super) bids: u64,
    pub(super) is_called: bool,
}

/// The number of dice and the face that a bid names.
pub(super) fn claim(rank: u8) -> (u8, u8) {
    (rank / 6 + 1, rank % 6 + 1)
}

/// From the first.
pub(super) fn each_bid(bids: u64) -> impl Iterator<Item = Move> {
    let ranks = 0..(u64::BITS - bids.leading_zeros()) as u8;
    ranks.filter(move |rank| bids >> rank & 1 == 1).map(|rank| Move(Action::Bid(rank)))
}

impl LiarsDice {
    /// The game before the roll, if `dice`, the number for each player, is from 1 to 5.
    pub fn new(dice: usize) -> Option<LiarsDice> {
        let cups = [[0; MOST_DICE]; 2];
        let start = LiarsDice { dice: dice as u8, cups, rolled: 0, bids: 0, is_called: false };
        (1..=MOST_DICE).contains(&dice).then_some(start)
    }

    pub(super) fn mover(&self) -> Player {
        self.bids.count_ones() as Player % 2
    }

    /// What the last bid names, and how many dice bear it out.
    pub(super) fn reckoning(&self) -> ((u8, u8), u8) {
        let (count, face) = claim(self.bids.checked_ilog2().unwrap_or(0) as u8);
        let faces = self.cups.as_flattened().iter();
        ((count, face), faces.filter(|&&it| it == face || it == WILD).count() as u8)
    }
}

impl Game for LiarsDice {
    type Move = Move;

    fn turn(&self) -> Turn {
        if self.rolled < 2 * self.dice {
            Turn::Chance
        } else if self.is_called {
            let ((count, _), found) = self.reckoning();
            Turn::Over(Outcome::Win(self.mover() ^ Player::from(found >= count)))
        } else {
            Turn::Player(self.mover())
        }
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        if self.rolled < 2 * self.dice {
            return moves.extend((1..=6).map(|face| Move(Action::Roll(face))));
        }
        let lowest = (u64::BITS - self.bids.leading_zeros()) as u8;
        moves.extend((lowest..12 * self.dice).map(|rank| Move(Action::Bid(rank))));
        moves.extend((self.bids != 0).then_some(Move(Action::Liar)));
    }

    fn play(&mut self, mv: &Move) {
        match mv.0 {
            Action::Roll(face) => {
                let (cup, die) = (self.rolled / self.dice, self.rolled % self.dice);
                self.cups[usize::from(cup)][usize::from(die)] = face;
                self.rolled += 1;
            }
            Action::Bid(rank) => self.bids |= 1 << rank,
            Action::Liar => self.is_called = true,
        }
    }

    fn probability(&self, _: &Move) -> f64 {
        1.0 / 6.0
    }

    fn kind(&self) -> Kind {
        Kind::new().chance(true).hidden(true)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Roll(face) => face.fmt(f),
            Action::Bid(rank) => write!(f, "{}x{}", claim(rank).0, claim(rank).1),
            Action::Liar => f.write_str("liar"),
        }
    }
}
