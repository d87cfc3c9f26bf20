//! Clobber on 6x6, with rules alone, on options of an enum. A stone takes a neighbour of the other
//! colour, and whoever cannot loses.

use plywise::{Game, Outcome, Turn};

const SIDE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Colour {
    White,
    Black,
}

#[derive(Clone, Debug, Hash)]
pub struct Clobber {
    mover: Colour,
    stones: [Option<Colour>; SIDE * SIDE],
}

impl Clobber {
    pub fn new() -> Clobber {
        let colour = |at: usize| [Colour::White, Colour::Black][(at + at / SIDE) % 2];
        Clobber { mover: Colour::White, stones: std::array::from_fn(|at| Some(colour(at))) }
    }

    fn captures(&self) -> impl Iterator<Item = [usize; 2]> {
        let across = (0..SIDE * SIDE).filter(|at| at % SIDE > 0).map(|at| [at - 1, at]);
        let down = (SIDE..SIDE * SIDE).map(|at| [at - SIDE, at]);
        across.chain(down).filter_map(|[a, b]| match (self.stones[a]?, self.stones[b]?) {
            (one, other) if one == other => None,
            (one, _) => Some(if one == self.mover { [a, b] } else { [b, a] }),
        })
    }
}

impl Game for Clobber {
    type Move = [usize; 2];

    fn turn(&self) -> Turn {
        match self.captures().next() {
            Some(_) => Turn::Player(self.mover as usize),
            None => Turn::Over(Outcome::Win(1 - self.mover as usize)),
        }
    }

    fn moves(&self, moves: &mut Vec<[usize; 2]>) {
        self.captures().for_each(|capture| moves.push(capture));
    }

    fn play(&mut self, &[from, to]: &[usize; 2]) {
        self.stones[to] = self.stones[from].take();
        self.mover = [Colour::Black, Colour::White][self.mover as usize];
    }
}
