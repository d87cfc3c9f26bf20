//! What never changes in a game: the board's cells, lines and symmetries.

use std::cmp::Reverse;

use plywise::game::key_of;

pub(super) const LONGEST_SIDE: usize = 15;
/// A square board has eight symmetries. Another has four, each of which is listed twice.
pub(super) const SYMMETRIES: usize = 8;
pub(super) const MAX_PLAYERS: usize = 3;

/// A cell of the board. It displays as a column and a row: `b2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[display("{}{}", char::from(b'a' + _0 % 16), _0 / 16 + 1)]
#[debug("{self}")]
pub struct Cell(pub(super) u8);

impl Cell {
    pub(super) const SLOTS: usize = 256;

    pub(super) fn at(column: usize, row: usize) -> Cell {
        Cell((16 * row + column) as u8)
    }

    pub(super) fn column_and_row(self) -> (usize, usize) {
        (self.index() % 16, self.index() / 16)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

pub(super) struct Shape {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) line_length: usize,
    /// Those on the most lines first, and then those nearest the centre.
    pub(super) cells: Vec<Cell>,
    pub(super) line_count: usize,
    /// By cell: the numbers of the lines through it.
    pub(super) lines_through: Vec<Vec<u16>>,
    /// By cell and player: the mark's key on each image of the board.
    pub(super) keys: Vec<[[u64; SYMMETRIES]; MAX_PLAYERS]>,
}

impl Shape {
    pub(super) fn new(width: usize, height: usize, line_length: usize) -> Shape {
        let mut places: Vec<_> =
            (0..height).flat_map(|row| (0..width).map(move |column| (column, row))).collect();
        let mut lines_through = vec![Vec::new(); Cell::SLOTS];
        let mut keys = vec![[[0; SYMMETRIES]; MAX_PLAYERS]; Cell::SLOTS];
        let mut line_count = 0;
        for &(column, row) in &places {
            for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
                let step = |n: usize| {
                    let (column, row) =
                        (column + across * n, row.checked_add_signed(up * n as isize)?);
                    (column < width && row < height).then(|| Cell::at(column, row))
                };
                if let Some(line) = (0..line_length).map(step).collect::<Option<Vec<Cell>>>() {
                    line.iter()
                        .for_each(|cell| lines_through[cell.index()].push(line_count as u16));
                    line_count += 1;
                }
            }
            keys[Cell::at(column, row).index()] = std::array::from_fn(|player| {
                std::array::from_fn(|image| {
                    let x = if image & 1 == 0 { column } else { width - 1 - column };
                    let y = if image & 2 == 0 { row } else { height - 1 - row };
                    let cell = if image & 4 != 0 && width == height {
                        Cell::at(y, x)
                    } else {
                        Cell::at(x, y)
                    };
                    key_of(&(cell, player as u8))
                })
            });
        }
        places.sort_by_key(|&(column, row)| {
            let off_centre =
                (2 * column).abs_diff(width - 1).pow(2) + (2 * row).abs_diff(height - 1).pow(2);
            (Reverse(lines_through[Cell::at(column, row).index()].len()), off_centre)
        });
        let cells = places.into_iter().map(|(column, row)| Cell::at(column, row)).collect();
        Shape { width, height, line_length, cells, line_count, lines_through, keys }
    }
}
