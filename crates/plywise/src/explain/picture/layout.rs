//! Places a tree so that nothing overlaps.
//!
//! Each subtree has a strip of its own, and a parent stands midway over its children. All text lies
//! in rows, and the edges cross only the gaps between the rows.

use unicode_width::UnicodeWidthChar;

use crate::explain::view::View;

pub(super) type Point = (f64, f64);

const SIBLING_GAP: f64 = 8.0;
/// Added between subtrees, so that families stand apart.
const FAMILY_GAP: f64 = 10.0;

/// The room that a spot takes.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// To each side of its middle.
    pub(super) left: f64,
    pub(super) right: f64,
    /// The height of its edge's text, and of its own body below that.
    pub(super) label: f64,
    pub(super) body: f64,
    /// How much of the body is a board.
    pub(super) board: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Where edges end, and where bodies start.
    pub(super) top: f64,
    pub(super) bodies: f64,
}

#[derive(Default)]
pub(super) struct Layout {
    /// Each spot's middle and row.
    pub(super) places: Vec<(f64, Row)>,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Layout {
    pub(super) fn new(view: &View, extents: &[Extent]) -> Layout {
        let spots = &view.spots;
        // How far each subtree reaches to either side of its root, and each root from its parent's.
        let mut reaches: Vec<_> = extents.iter().map(|it| (it.left, it.right)).collect();
        let mut middles = vec![0.0; spots.len()];
        for (place, spot) in spots.iter().enumerate().rev() {
            let (Some(&first), Some(&last)) = (spot.children.first(), spot.children.last()) else {
                continue;
            };
            for child in first + 1..=last {
                let are_leaves =
                    spots[child].children.is_empty() && spots[child - 1].children.is_empty();
                let gap = SIBLING_GAP + if are_leaves { 0.0 } else { FAMILY_GAP };
                middles[child] = middles[child - 1] + reaches[child - 1].1 + gap + reaches[child].0;
            }
            let half = middles[last] / 2.0;
            middles[first..=last].iter_mut().for_each(|middle| *middle -= half);
            let (left, right) = reaches[place];
            reaches[place] = (left.max(half + reaches[first].0), right.max(half + reaches[last].1));
        }

        let (mut levels, mut heights) = (vec![0; spots.len()], Vec::<[f64; 3]>::new());
        for (place, spot) in spots.iter().enumerate() {
            let run = middles[place].abs();
            middles[place] += spot.parent.map_or(reaches[0].0, |parent| middles[parent]);
            levels[place] = spot.parent.map_or(0, |parent| levels[parent] + 1);
            heights.resize(heights.len().max(levels[place] + 1), [0.0; 3]);
            // Long edges get a wider gap, or they would run together.
            let gap = if place == 0 { 0.0 } else { (run / 6.0).clamp(38.0, 130.0) };
            let needs = [gap, extents[place].label, extents[place].body];
            heights[levels[place]]
                .iter_mut()
                .zip(needs)
                .for_each(|(height, need)| *height = height.max(need));
        }
        let (mut rows, mut height) = (Vec::new(), 0.0);
        for [gap, label, body] in heights {
            let top = height + gap;
            height = top + label + body;
            rows.push(Row { top, bodies: top + label });
        }
        let places = middles.into_iter().zip(levels).map(|(middle, level)| (middle, rows[level]));
        Layout { places: places.collect(), width: reaches[0].0 + reaches[0].1, height }
    }
}

/// At least the width of `text` in the common sans-serif fonts, since the viewer's is not known.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    let ems = text.chars().map(|c| match c {
        ' ' | ',' | '.' | ':' | '/' | 'i' | 'j' | 'l' | '\'' => 0.36,
        '(' | ')' | 'f' | 'r' | 't' | '-' => 0.45,
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' | 'α' | 'β' => 0.65,
        _ => [0.0, 0.85, 1.25][c.width().unwrap_or(0).min(2)],
    });
    size * ems.sum::<f64>()
}
