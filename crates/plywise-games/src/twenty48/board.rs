//! The tiles, as exponents of two with 0 for none, and how they slide.

use super::packed;

pub(super) const LONGEST_SIDE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub(super) const ALL: [Direction; 4] =
        [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    #[inline(always)]
    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Direction::Up | Direction::Down)
    }

    /// Whether it goes towards the last row or column.
    #[inline(always)]
    pub(super) fn is_backwards(self) -> bool {
        matches!(self, Direction::Down | Direction::Right)
    }
}

/// Slides a line towards its start, and returns the score gained.
pub(super) fn slide_line(line: &mut [u8]) -> u64 {
    let (mut length, mut gain, mut may_merge) = (0, 0, false);
    for index in 0..line.len() {
        match std::mem::take(&mut line[index]) {
            0 => {}
            tile if may_merge && line[length - 1] == tile => {
                line[length - 1] += 1;
                (gain, may_merge) = (gain + (2 << tile), false);
            }
            tile => (line[length], length, may_merge) = (tile, length + 1, true),
        }
    }
    gain
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub(super) width: u8,
    pub(super) height: u8,
    /// Whether the tiles are in `wide` rather than `word`, because they do not fit one.
    is_wide: bool,
    word: u64,
    wide: [[u8; LONGEST_SIDE]; LONGEST_SIDE],
}

impl Board {
    pub(super) fn empty(width: u8, height: u8) -> Board {
        Board { width, height, is_wide: width.max(height) > 4, word: 0, wide: Default::default() }
    }

    /// The tiles as one word, if they fit.
    #[inline(always)]
    pub(super) fn packed(&self) -> Option<u64> {
        (!self.is_wide).then_some(self.word)
    }

    /// The (row, column) of every cell, from the top left.
    pub(super) fn cells(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |column| (row, column)))
    }

    #[inline(always)]
    pub(super) fn tile(&self, (row, column): (u8, u8)) -> u8 {
        match self.packed() {
            Some(word) => (word >> (16 * row + 4 * column) & 15) as u8,
            None => self.wide[usize::from(row)][usize::from(column)],
        }
    }

    /// Puts a tile on an empty cell.
    #[inline(always)]
    pub(super) fn put(&mut self, (row, column): (u8, u8), tile: u8) {
        if !self.is_wide && tile <= packed::LARGEST {
            self.word |= u64::from(tile) << (16 * row + 4 * column);
        } else {
            self.widen();
            self.wide[usize::from(row)][usize::from(column)] = tile;
        }
    }

    fn widen(&mut self) {
        if !self.is_wide {
            for cell in self.cells() {
                self.wide[usize::from(cell.0)][usize::from(cell.1)] = self.tile(cell);
            }
            (self.is_wide, self.word) = (true, 0);
        }
    }

    #[inline(always)]
    pub(super) fn count_empty(&self) -> u32 {
        match self.packed() {
            Some(word) => {
                packed::empty_cells(word).count_ones() + u32::from(self.width * self.height) - 16
            }
            None => self.count_empty_wide(),
        }
    }

    fn count_empty_wide(&self) -> u32 {
        let tiles = self.wide.as_flattened().iter().filter(|&&tile| tile != 0).count();
        u32::from(self.width * self.height) - tiles as u32
    }

    /// Slides the tiles. Returns the score gained, or none if nothing moves.
    #[inline(always)]
    pub(super) fn slide(&mut self, direction: Direction) -> Option<u64> {
        match self.slide_packed(direction) {
            Some((word, gain)) => {
                (std::mem::replace(&mut self.word, word) != word).then_some(gain.into())
            }
            None => self.slide_wide(direction),
        }
    }

    /// What [`slide`](Board::slide) would return.
    #[inline(always)]
    pub(super) fn gain(&self, direction: Direction) -> Option<u64> {
        match self.slide_packed(direction) {
            Some((word, gain)) => (word != self.word).then_some(gain.into()),
            None => { *self }.slide_wide(direction),
        }
    }

    #[inline(always)]
    fn slide_packed(&self, direction: Direction) -> Option<(u64, u32)> {
        packed::slide(self.packed()?, self.width, self.height, direction)
    }

    #[inline(never)]
    fn slide_wide(&mut self, direction: Direction) -> Option<u64> {
        self.widen();
        let (before, mut gain) = (self.wide, 0);
        let (lines, length) = if direction.is_vertical() {
            (self.width, self.height)
        } else {
            (self.height, self.width)
        };
        let length = usize::from(length);
        for line in 0..usize::from(lines) {
            let cell = |place: usize| {
                let place = if direction.is_backwards() { length - 1 - place } else { place };
                if direction.is_vertical() { (place, line) } else { (line, place) }
            };
            let mut tiles = [0; LONGEST_SIDE];
            (0..length).for_each(|place| tiles[place] = before[cell(place).0][cell(place).1]);
            gain += slide_line(&mut tiles[..length]);
            (0..length).for_each(|place| self.wide[cell(place).0][cell(place).1] = tiles[place]);
        }
        (self.wide != before).then_some(gain)
    }
}
