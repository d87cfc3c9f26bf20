//! A game's board in a node of a picture.

use super::layout::{Point, text_width};
use crate::explain::tree::Board;
use crate::explain::wording::printable;

pub(super) const CELL: f64 = 14.0;
pub(super) const CELL_FONT: f64 = 10.0;

pub(super) struct Grid {
    /// The top left.
    pub(super) corner: Point,
    pub(super) width: f64,
    pub(super) height: f64,
    /// Where its lines are.
    pub(super) across: Vec<f64>,
    pub(super) down: Vec<f64>,
    /// Those that are not empty, each by the middle of its top.
    pub(super) cells: Vec<(Point, String)>,
}

impl Grid {
    /// By the middle of its top. There is none for a board with no cells.
    pub(super) fn new(board: &Board, (x, top): Point) -> Option<Grid> {
        let columns = board.iter().map(Vec::len).max().filter(|&it| it > 0)?;
        let widths = board.iter().flatten().map(|text| text_width(text, CELL_FONT) + 2.0);
        let cell = widths.fold(CELL, f64::max);
        let (width, height) = (cell * columns as f64, CELL * board.len() as f64);
        let left = x - width / 2.0;
        let across: Vec<_> = (0..=board.len()).map(|row| top + CELL * row as f64).collect();
        let down = (0..=columns).map(|column| left + cell * column as f64).collect();
        let mut cells = Vec::new();
        for (row, &y) in board.iter().zip(&across) {
            for (column, text) in row.iter().enumerate().filter(|it| !it.1.is_empty()) {
                cells.push(((left + cell * (column as f64 + 0.5), y), printable(text)));
            }
        }
        Some(Grid { corner: (left, top), width, height, across, down, cells })
    }
}
