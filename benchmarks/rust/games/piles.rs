//! A cooperative card game for three, after The Game. In turn, each lays one of four secret cards on a pile
//! that rises or one that falls, and draws another. A card that is just five back may go against the
//! pile. All score a point for each of the 40 cards that is laid before someone is stuck.

use std::fmt::Display;
use std::hash::Hash;

use plywise::game::{Hidden, Kind, Lots, Payoffs, key_of};
use plywise::{Game, Outcome, Player, Turn};

const CARDS: u8 = 40;
const HAND: usize = 4;

#[derive(Clone, Debug, Hash)]
pub struct Piles {
    deck: Vec<u8>,
    hands: [Vec<u8>; 3],
    tops: [u8; 2],
    laid: Vec<u8>,
    mover: Player,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Act {
    Lay(u8, usize),
    Draw(u8),
}

impl Piles {
    pub fn new() -> Piles {
        let (hands, laid) = Default::default();
        Piles { deck: (1..=CARDS).collect(), hands, tops: [0, CARDS + 1], laid, mover: 0 }
    }

    /// Who is to draw.
    fn short(&self) -> Option<Player> {
        (0..3).find(|&it| self.hands[it].len() < HAND && !self.deck.is_empty())
    }

    fn lays(&self) -> impl Iterator<Item = Act> {
        let [rising, falling] = self.tops;
        self.hands[self.mover].iter().flat_map(move |&card| {
            let fits = [card > rising || card + 5 == rising, card < falling || card == falling + 5];
            (0..2).filter(move |&pile| fits[pile]).map(move |pile| Act::Lay(card, pile))
        })
    }
}

impl Game for Piles {
    type Move = Act;

    fn kind(&self) -> Kind {
        Kind::new().players(3).chance(true).hidden(true).zero_sum(false)
    }

    fn turn(&self) -> Turn {
        match self.short() {
            Some(_) => Turn::Chance,
            None if self.lays().next().is_some() => Turn::Player(self.mover),
            None => Turn::Over(Outcome::Points(Payoffs::new(&[self.laid.len() as f64; 3]))),
        }
    }

    fn moves(&self, moves: &mut Vec<Act>) {
        match self.short() {
            Some(_) => moves.extend(self.deck.iter().map(|&card| Act::Draw(card))),
            None => moves.extend(self.lays()),
        }
    }

    fn play(&mut self, mv: &Act) {
        match *mv {
            Act::Draw(card) => {
                let hand = &mut self.hands[self.short().unwrap_or(0)];
                hand.push(card);
                hand.sort();
                self.deck.retain(|&it| it != card);
            }
            Act::Lay(card, pile) => {
                self.hands[self.mover].retain(|&it| it != card);
                self.laid.push(card);
                (self.tops[pile], self.mover) = (card, (self.mover + 1) % 3);
            }
        }
    }
}

impl Hidden for Piles {
    fn information(&self, player: Player) -> impl Hash + Display {
        key_of(&(&self.hands[player], &self.laid, self.tops))
    }

    fn deal(&self, player: Player, lots: &mut Lots) -> Option<Piles> {
        let (mut world, others) = (self.clone(), [1, 2].map(|it| (player + it) % 3));
        world.deck.extend(others.iter().flat_map(|&it| &self.hands[it]));
        world.deck.sort();
        lots.shuffle(&mut world.deck);
        for other in others {
            world.hands[other] = world.deck.split_off(world.deck.len() - self.hands[other].len());
            world.hands[other].sort();
        }
        world.deck.sort();
        Some(world)
    }
}
