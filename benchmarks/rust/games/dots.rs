//! Dots and boxes on 4x4 boxes, with rules alone. Whoever closes a box moves again.

use plywise::{Game, Outcome, Player, Turn};

const SIDE: u8 = 4;
/// The lines across come first, and then as many down.
const ACROSS: u8 = SIDE * (SIDE + 1);

#[derive(Clone, Debug, Default, Hash)]
pub struct Dots {
    drawn: u64,
    boxes: [u8; 2],
    player: Player,
}

fn closed(drawn: u64) -> u8 {
    let sides = |place: u8| {
        let left = ACROSS + place + place / SIDE;
        1 << place | 1 << (place + SIDE) | 3 << left
    };
    (0..SIDE * SIDE).map(sides).filter(|sides: &u64| drawn & sides == *sides).count() as u8
}

impl Game for Dots {
    type Move = u8;

    fn turn(&self) -> Turn {
        match self.boxes {
            [first, second] if first + second < SIDE * SIDE => Turn::Player(self.player),
            [first, second] if first == second => Turn::Over(Outcome::Draw),
            [first, second] => Turn::Over(Outcome::Win(usize::from(second > first))),
        }
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..2 * ACROSS).filter(|line| self.drawn >> line & 1 == 0));
    }

    fn play(&mut self, line: &u8) {
        self.drawn |= 1 << line;
        match closed(self.drawn) - self.boxes[0] - self.boxes[1] {
            0 => self.player = 1 - self.player,
            won => self.boxes[self.player] += won,
        }
    }
}
