//! 2048 on 3x3, where the best play scores 5,468 on average.

use plywise::game::Kind;
use plywise::{Game, Outcome, Turn};

/// Each row or column, from the side that the tiles slide to.
const LINES: [[[usize; 3]; 3]; 4] = [
    [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
    [[2, 1, 0], [5, 4, 3], [8, 7, 6]],
    [[0, 3, 6], [1, 4, 7], [2, 5, 8]],
    [[6, 3, 0], [7, 4, 1], [8, 5, 2]],
];

#[derive(Clone, Debug, Default, Hash)]
pub struct Tiles {
    /// Powers of two, and 0 for none.
    cells: [u8; 9],
    /// The tiles that are still to appear.
    due: u8,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq)]
pub enum Act {
    Slide(usize),
    Tile(usize, u8),
}

impl Tiles {
    pub fn new() -> Tiles {
        Tiles { cells: [0; 9], due: 2 }
    }

    fn slid(&self, way: usize) -> ([u8; 9], u32) {
        let (mut cells, mut points) = ([0; 9], 0);
        for line in LINES[way] {
            let (mut count, mut may_merge) = (0, false);
            for tile in line.map(|cell| self.cells[cell]).into_iter().filter(|&it| it > 0) {
                if may_merge && cells[line[count - 1]] == tile {
                    cells[line[count - 1]] += 1;
                    (points, may_merge) = (points + (2 << tile), false);
                } else {
                    cells[line[count]] = tile;
                    (count, may_merge) = (count + 1, true);
                }
            }
        }
        (cells, points)
    }

    fn ways(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&way| self.slid(way).0 != self.cells)
    }

    fn empty(&self) -> impl Iterator<Item = usize> {
        (0..9).filter(|&cell| self.cells[cell] == 0)
    }
}

impl Game for Tiles {
    type Move = Act;

    fn kind(&self) -> Kind {
        Kind::new().players(1).chance(true).zero_sum(false)
    }

    fn turn(&self) -> Turn {
        match self.due {
            0 if self.cells.contains(&0) || self.ways().next().is_some() => Turn::Player(0),
            0 => Turn::Over(Outcome::Draw),
            _ => Turn::Chance,
        }
    }

    fn moves(&self, moves: &mut Vec<Act>) {
        match self.due {
            0 => moves.extend(self.ways().map(Act::Slide)),
            _ => moves.extend(self.empty().flat_map(|cell| [1, 2].map(|it| Act::Tile(cell, it)))),
        }
    }

    fn probability(&self, mv: &Act) -> f64 {
        (if matches!(mv, Act::Tile(_, 1)) { 0.9 } else { 0.1 }) / self.empty().count() as f64
    }

    fn reward(&self, mv: &Act) -> f64 {
        if let Act::Slide(way) = *mv { self.slid(way).1.into() } else { 0.0 }
    }

    fn play(&mut self, mv: &Act) {
        match *mv {
            Act::Slide(way) => (self.cells, self.due) = (self.slid(way).0, 1),
            Act::Tile(cell, tile) => (self.cells[cell], self.due) = (tile, self.due - 1),
        }
    }
}
