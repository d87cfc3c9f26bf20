//! No Thanks for three: take the card and the chips on it, or pay a chip to pass. A run of cards costs
//! only its lowest, and the least cost wins.

use plywise::game::Kind;
use plywise::{Game, Outcome, Player, Turn};

/// Of the cards from 3 to 35, nine never come.
const CARDS_IN_PLAY: usize = 24;

#[derive(Clone, Debug, Hash)]
struct Seat {
    cards: Vec<u8>,
    chips: u8,
}

#[derive(Clone, Debug, Hash)]
pub struct NoThanks {
    deck: Vec<u8>,
    offer: Option<u8>,
    pot: u8,
    seats: Vec<Seat>,
    mover: Player,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Act {
    Take,
    Pass,
    Reveal(u8),
}

impl Seat {
    fn cost(&self) -> i32 {
        let lowest = self.cards.iter().filter(|&card| !self.cards.contains(&(card - 1)));
        lowest.map(|&card| i32::from(card)).sum::<i32>() - i32::from(self.chips)
    }
}

impl NoThanks {
    pub fn new() -> NoThanks {
        let seats = vec![Seat { cards: Vec::new(), chips: 11 }; 3];
        NoThanks { deck: (3..=35).collect(), offer: None, pot: 0, seats, mover: 0 }
    }
}

impl Game for NoThanks {
    type Move = Act;

    fn kind(&self) -> Kind {
        Kind::new().players(3).chance(true)
    }

    fn turn(&self) -> Turn {
        match self.offer {
            Some(_) => Turn::Player(self.mover),
            None if 33 - self.deck.len() < CARDS_IN_PLAY => Turn::Chance,
            None => Turn::Over(Outcome::Win(
                (0..3).min_by_key(|&it| self.seats[it].cost()).unwrap_or(0),
            )),
        }
    }

    fn moves(&self, moves: &mut Vec<Act>) {
        match (self.offer, self.seats[self.mover].chips) {
            (None, _) => moves.extend(self.deck.iter().map(|&card| Act::Reveal(card))),
            (_, 0) => moves.push(Act::Take),
            _ => moves.extend([Act::Take, Act::Pass]),
        }
    }

    fn play(&mut self, mv: &Act) {
        let seat = &mut self.seats[self.mover];
        match *mv {
            Act::Reveal(card) => {
                self.deck.retain(|&it| it != card);
                self.offer = Some(card);
            }
            Act::Take => {
                seat.cards.extend(self.offer.take());
                seat.cards.sort();
                seat.chips += std::mem::take(&mut self.pot);
            }
            Act::Pass => {
                seat.chips -= 1;
                (self.pot, self.mover) = (self.pot + 1, (self.mover + 1) % 3);
            }
        }
    }
}
