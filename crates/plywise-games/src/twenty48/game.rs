use plywise::game::{Kind, Payoffs, key_of};
use plywise::{Game, Outcome, Turn};

use super::board::{Board, Direction};
use super::packed;

/// A slide, or a new tile. [`Notation`](crate::Notation) names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(super) Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Slide(Direction),
    /// A (row, column), and the exponent of the tile put there.
    Tile((u8, u8), u8),
}

/// A 2048 position. The score so far is no part of it.
#[derive(Clone, Copy, derive_more::Debug)]
#[debug("{}", crate::Notation::position_text(self))]
pub struct Twenty48 {
    pub(super) board: Board,
    /// The tiles that chance must add before the next slide.
    pub(super) due: u8,
    /// The probability that a new tile is a 4.
    pub(super) fours: f64,
}

impl Twenty48 {
    pub(super) const USUAL_FOURS: f64 = 0.1;

    /// An empty 4x4 board, on which two tiles are due.
    pub fn new() -> Twenty48 {
        Twenty48 { board: Board::empty(4, 4), due: 2, fours: Twenty48::USUAL_FOURS }
    }

    #[inline(always)]
    fn list_tiles(&self, cell: (u8, u8), moves: &mut Vec<Move>) {
        if self.fours < 1.0 {
            moves.push(Move(Action::Tile(cell, 1)));
        }
        if self.fours > 0.0 {
            moves.push(Move(Action::Tile(cell, 2)));
        }
    }
}

impl Default for Twenty48 {
    fn default() -> Twenty48 {
        Twenty48::new()
    }
}

impl Game for Twenty48 {
    type Move = Move;

    #[inline(always)]
    fn turn(&self) -> Turn {
        let can_slide = |direction| self.board.gain(direction).is_some();
        if self.due > 0 {
            Turn::Chance
        } else if self.board.count_empty() > 0
            || can_slide(Direction::Up)
            || can_slide(Direction::Left)
        {
            Turn::Player(0)
        } else {
            Turn::Over(Outcome::Points(Payoffs::new(&[0.0])))
        }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        if self.due == 0 {
            for direction in Direction::ALL {
                if self.board.gain(direction).is_some() {
                    moves.push(Move(Action::Slide(direction)));
                }
            }
        } else if let Some(word) = self.board.packed() {
            let row = packed::CELLS >> (64 - 4 * self.board.width);
            let mut empty = packed::empty_cells(word)
                & (row * (0x0001_0001_0001_0001 >> (64 - 16 * self.board.height)));
            while empty != 0 {
                let place = empty.trailing_zeros() as u8 / 4;
                self.list_tiles((place / 4, place % 4), moves);
                empty &= empty - 1;
            }
        } else {
            (self.board.cells().filter(|&cell| self.board.tile(cell) == 0))
                .for_each(|cell| self.list_tiles(cell, moves));
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: &Move) {
        match mv.0 {
            Action::Slide(direction) => {
                self.board.slide(direction);
                self.due = 1;
            }
            Action::Tile(cell, tile) => {
                self.board.put(cell, tile);
                self.due -= 1;
            }
        }
    }

    #[inline(always)]
    fn probability(&self, outcome: &Move) -> f64 {
        let odds =
            if matches!(outcome.0, Action::Tile(_, 2)) { self.fours } else { 1.0 - self.fours };
        odds / f64::from(self.board.count_empty())
    }

    fn kind(&self) -> Kind {
        Kind::new().players(1).chance(true).zero_sum(false)
    }

    #[inline(always)]
    fn reward(&self, mv: &Move) -> f64 {
        match mv.0 {
            Action::Slide(direction) => self.board.gain(direction).unwrap_or(0) as i64 as f64,
            Action::Tile(..) => 0.0,
        }
    }

    #[inline(always)]
    fn key(&self) -> Option<u64> {
        Some(match self.board.packed() {
            Some(word) => key_of(&(word, self.due)),
            None => key_of(&(self.board, self.due)),
        })
    }

    #[inline(always)]
    fn solver_key(&self) -> Option<u64> {
        let Board { width, height, .. } = self.board;
        let Some(word) = self.board.packed() else { return self.key() };
        let least =
            |word| packed::reflections(word, width, height).into_iter().fold(u64::MAX, u64::min);
        let turned = if width == height { least(packed::transpose(word)) } else { u64::MAX };
        Some(key_of(&(least(word).min(turned), self.due)))
    }
}
