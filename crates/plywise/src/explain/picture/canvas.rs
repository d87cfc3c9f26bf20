//! The marks that a picture is made of. Shapes, weights and strokes carry the meaning, so that it reads
//! without colour.

use std::fmt::{Arguments, Write};

use super::escaped;
use super::layout::text_width;
use crate::explain::tree::Board;
use crate::explain::wording::printable;
use crate::search::model::Role;

/// Half the width of an inner node's shape, and its height.
pub(super) const HALF: f64 = 21.0;
pub(super) const SHAPE: f64 = 36.0;
pub(super) const CELL: f64 = 14.0;
const CELL_FONT: f64 = 10.0;
pub(super) const INK: &str = "#1a1a1a";
pub(super) const GREY: &str = "#8c8c8c";
const BEST: &str = "#0b57d0";

/// What a legend explains.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Shape(Role),
    Best,
    Pruned,
    Beyond,
}

/// SVG markup so far.
#[derive(Default)]
pub(super) struct Canvas(pub(super) String);

impl Canvas {
    pub(super) fn add(&mut self, markup: Arguments<'_>) {
        writeln!(self.0, "{markup}").ok();
    }

    pub(super) fn text(
        &mut self,
        (x, y): (f64, f64),
        size: f64,
        colour: &str,
        more: &str,
        text: &str,
    ) {
        let text = escaped(text);
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}"{more}>{text}</text>"#
        ));
    }

    pub(super) fn frame(
        &mut self,
        (x, y): (f64, f64),
        width: f64,
        height: f64,
        colour: &str,
        more: &str,
    ) {
        let left = x - width / 2.0;
        self.add(format_args!(
            r#"<rect class="shape" x="{left:.1}" y="{y:.1}" width="{width:.1}" height="{height}" fill="white" stroke="{colour}" stroke-width="1.3"{more}/>"#
        ));
    }

    /// A box for a student to write in, by its top left corner.
    pub(super) fn blank(&mut self, field: &str, (x, y): (f64, f64), width: f64, height: f64) {
        self.add(format_args!(
            r##"<rect class="blank" data-field="{field}" x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" rx="3" fill="#fffbe8" stroke="{GREY}"/>"##
        ));
    }

    /// `(x, y)` is the middle of its top.
    pub(super) fn shape(&mut self, role: Role, (x, y): (f64, f64), scale: f64, colour: &str) {
        let (half, height) = (HALF * scale, SHAPE * scale);
        let (fill, corners): (_, &[(f64, f64)]) = match role {
            Role::Max => ("#dcebff", &[(0.0, 0.0), (1.0, 1.0), (-1.0, 1.0)]),
            Role::Min => ("#ffe4d6", &[(-1.0, 0.0), (1.0, 0.0), (0.0, 1.0)]),
            Role::Selfish => ("#e6f4e1", &[(0.0, 0.0), (0.95, 0.5), (0.0, 1.0), (-0.95, 0.5)]),
            Role::Average => ("#fff6cf", &[]),
        };
        let paint = format!(
            r#"fill="{}" stroke="{colour}" stroke-width="1.3""#,
            if colour == GREY { "white" } else { fill }
        );
        let corners: Vec<_> =
            corners.iter().map(|(dx, dy)| (x + dx * half, y + dy * height)).collect();
        match role {
            Role::Average => self.add(format_args!(
                r#"<circle class="shape" cx="{x:.1}" cy="{:.1}" r="{}" {paint}/>"#,
                y + height / 2.0,
                height / 2.0
            )),
            _ => self.add(format_args!(
                r#"<polygon class="shape" points="{}" {paint}/>"#,
                points(&corners)
            )),
        }
    }

    pub(super) fn edge(&mut self, corners: &[(f64, f64)], style: Option<Key>) {
        let paint = match style {
            Some(Key::Best) => format!(r#"stroke="{BEST}" stroke-width="4""#),
            Some(Key::Pruned) => {
                format!(r#"stroke="{GREY}" stroke-width="1.2" stroke-dasharray="4 4""#)
            }
            Some(Key::Beyond) => format!(r#"stroke="{GREY}" stroke-width="0.6""#),
            _ => format!(r#"stroke="{INK}" stroke-width="1.2""#),
        };
        self.add(format_args!(
            r#"<polyline class="edge" points="{}" fill="none" {paint}/>"#,
            points(corners)
        ));
    }

    /// Two strokes across an edge, near its lower end, where its siblings are furthest away.
    pub(super) fn strike(&mut self, from: (f64, f64), to: (f64, f64)) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let stroke = |back: f64| {
            let (x, y) = (to.0 - dx * back, to.1 - dy * back);
            format!("M{:.1} {:.1}l{:.1} {:.1}", x - 6.5 * dy, y + 6.5 * dx, 13.0 * dy, -13.0 * dx)
        };
        let back = (0.3 * length).max(12.0);
        let path = stroke(back) + &stroke(back + 5.0);
        self.add(format_args!(
            r##"<path class="strike" d="{path}" stroke="#b3261e" stroke-width="2"/>"##
        ));
    }

    pub(super) fn board(&mut self, board: &Board, x: f64, y: f64, colour: &str) {
        let ((width, height), cell) = (board_size(board), cell_width(board));
        if height == 0.0 {
            return;
        }
        let (left, height, columns) =
            (x - width / 2.0, height - 4.0, (width / cell).round() as u32);
        let across = (0..=board.len())
            .map(|row| format!("M{left:.1} {:.1}h{width:.1}", y + CELL * row as f64));
        let down = (0..=columns)
            .map(|column| format!("M{:.1} {y:.1}v{height}", left + cell * f64::from(column)));
        let lines: String = across.chain(down).collect();
        self.add(format_args!(r#"<path d="{lines}" stroke="{GREY}" stroke-width="0.7"/>"#));
        for (cells, row) in board.iter().zip(0..) {
            for (text, column) in cells.iter().zip(0..).filter(|(text, _)| !text.is_empty()) {
                let at =
                    (left + cell * (f64::from(column) + 0.5), y + CELL * f64::from(row) + 10.7);
                self.text(at, CELL_FONT, colour, "", &printable(text));
            }
        }
    }
}

fn points(corners: &[(f64, f64)]) -> String {
    corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

pub(super) fn cell_width(board: &Board) -> f64 {
    board.iter().flatten().map(|cell| text_width(cell, CELL_FONT) + 2.0).fold(CELL, f64::max)
}

/// With the gap below it.
pub(super) fn board_size(board: &Board) -> (f64, f64) {
    match board.iter().map(Vec::len).max() {
        None | Some(0) => (0.0, 0.0),
        Some(columns) => (cell_width(board) * columns as f64, CELL * board.len() as f64 + 4.0),
    }
}
