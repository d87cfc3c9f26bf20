//! The marks that a picture is made of. Shapes, weights and strokes carry the meaning, so that it reads
//! without colour.

use std::fmt::{Arguments, Write};

use super::escaped;
use super::grid::{CELL_FONT, Grid};
use super::layout::Point;
use crate::search::model::Role;

/// Half the width of an inner node's shape, and its height.
pub(super) const HALF: f64 = 21.0;
pub(super) const SHAPE: f64 = 36.0;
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
pub(super) struct Canvas(String);

impl Canvas {
    pub(super) fn new(title: &str, width: f64, height: f64) -> Canvas {
        Canvas(format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" role="img">
<title>{title}</title><rect width="{width}" height="{height}" fill="white"/>
"#
        ))
    }

    pub(super) fn finish(self) -> String {
        self.0 + "</svg>\n"
    }

    pub(super) fn add(&mut self, markup: Arguments<'_>) {
        writeln!(self.0, "{markup}").ok();
    }

    pub(super) fn text(&mut self, (x, y): Point, size: f64, colour: &str, more: &str, text: &str) {
        let text = escaped(text);
        self.add(format_args!(
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}"{more}>{text}</text>"#
        ));
    }

    pub(super) fn frame(
        &mut self,
        (x, y): Point,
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
    pub(super) fn blank(&mut self, field: &str, (x, y): Point, width: f64, height: f64) {
        self.add(format_args!(
            r##"<rect class="blank" data-field="{field}" x="{x:.1}" y="{y:.1}" width="{width}" height="{height}" rx="3" fill="#fffbe8" stroke="{GREY}"/>"##
        ));
    }

    /// `(x, y)` is the middle of its top.
    pub(super) fn shape(&mut self, role: Role, (x, y): Point, scale: f64, colour: &str) {
        let (half, height) = (HALF * scale, SHAPE * scale);
        let (fill, corners): (_, &[Point]) = match role {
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

    pub(super) fn edge(&mut self, corners: &[Point], style: Option<Key>) {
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
    pub(super) fn strike(&mut self, from: Point, to: Point) {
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

    pub(super) fn board(&mut self, grid: &Grid, colour: &str) {
        let Grid { corner: (left, top), width, height, .. } = *grid;
        let across = grid.across.iter().map(|y| format!("M{left:.1} {y:.1}h{width:.1}"));
        let down = grid.down.iter().map(|x| format!("M{x:.1} {top:.1}v{height}"));
        let lines: String = across.chain(down).collect();
        self.add(format_args!(r#"<path d="{lines}" stroke="{GREY}" stroke-width="0.7"/>"#));
        for ((x, y), text) in &grid.cells {
            self.text((*x, y + 10.7), CELL_FONT, colour, "", text);
        }
    }
}

fn points(corners: &[Point]) -> String {
    corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
