//! Draws a tree, with its legend and its result.

use super::Stage;
use super::canvas::{Canvas, GREY, HALF, INK, Key, SHAPE};
use super::grid::Grid;
use super::layout::{Point, text_width};
use super::scene::{CAPTION_LINE, FOLD, LARGE, LEAF, LINE, SMALL, Scene, key_width, leaf_width};
use crate::explain::Explanation;
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::typeset;
use crate::search::model::Role;

const MARGIN: f64 = 16.0;

pub(super) fn draw(explanation: &Explanation, stage: Stage) -> String {
    let scene = &Scene::new(explanation, stage);
    let (layout, legend, captions) = (&scene.layout, scene.legend(), scene.captions());
    let legend_width = legend.iter().map(|(_, text)| key_width(text)).sum();
    let caption_width =
        captions.iter().map(|line| text_width(line, 13.0)).fold(legend_width, f64::max);
    let width = (layout.width.max(caption_width) + 2.0 * MARGIN).ceil();
    let footer = layout.height + MARGIN + 34.0;
    let height = (footer + CAPTION_LINE * captions.len() as f64 + MARGIN).ceil();

    let (mut canvas, left) =
        (Canvas::new("A game tree", width, height), (width - layout.width) / 2.0);
    canvas.add(format_args!(r#"<g transform="translate({left:.1} {MARGIN})">"#));
    for (place, spot) in explanation.view.spots.iter().enumerate() {
        node(&mut canvas, scene, place, spot);
    }
    canvas.add(format_args!("</g>"));
    draw_legend(&mut canvas, &legend, (width - legend_width) / 2.0, footer);
    for (line, number) in captions.iter().zip(1..) {
        let y = footer + 4.0 + CAPTION_LINE * f64::from(number);
        canvas.text((width / 2.0, y), 13.0, INK, "", line);
    }
    canvas.finish()
}

/// What a page's script needs to know of a spot.
fn data(stage: Stage, spot: &Spot) -> String {
    let parent = spot.parent.map(|it| format!(r#" data-parent="{it}""#)).unwrap_or_default();
    match stage {
        Stage::Blanks if spot.is_beyond => parent + r#" data-kind="beyond""#,
        Stage::Blanks if spot.name.is_empty() => parent + r#" data-kind="leaf""#,
        Stage::Blanks => parent + r#" data-kind="node""#,
        Stage::Stepping => parent,
        Stage::Question | Stage::Answer => String::new(),
    }
}

fn node(canvas: &mut Canvas, scene: &Scene<'_>, place: usize, spot: &Spot) {
    let ((x, row), extent) = (scene.layout.places[place], scene.extents[place]);
    let (style, top) = (scene.style(spot), row.bodies - extent.label);
    let colour = if matches!(style, Some(Key::Pruned | Key::Beyond)) { GREY } else { INK };
    canvas.add(format_args!(r#"<g id="node-{place}"{}>"#, data(scene.stage, spot)));
    if let Some(parent) = spot.parent {
        let (parent_x, above) = scene.layout.places[parent];
        let from = (parent_x, above.bodies + scene.extents[parent].body);
        canvas.edge(&[from, (x, row.top), (x, top)], style);
        if scene.is_struck(spot) {
            canvas.strike(from, (x, row.top));
        }
    }
    for (line, number) in scene.heading(spot).iter().zip(1..) {
        canvas.text((x, top + LINE * f64::from(number) - 2.0), SMALL, colour, "", line);
    }
    if let Some(grid) = Grid::new(&spot.board, (x, row.bodies)) {
        canvas.board(&grid, colour);
    }
    body(canvas, scene, place, (x, row.bodies + extent.board), colour);
    if scene.has_blanks(spot) {
        blanks(canvas, scene, (x, row.bodies + extent.board));
    }
    canvas.add(format_args!("</g>"));
}

fn body(canvas: &mut Canvas, scene: &Scene<'_>, place: usize, (x, y): Point, colour: &str) {
    let (spot, [value, alpha, beta]) = (&scene.explanation.view.spots[place], &scene.notes[place]);
    let note = |canvas: &mut Canvas, at, size, more, text: &str| {
        if scene.stage == Stage::Stepping || !text.is_empty() {
            canvas.text(at, size, INK, more, text);
        }
    };
    match spot.figure {
        Figure::Inner(role, _) => {
            canvas.shape(role, (x, y), 1.0, colour);
            let baseline = match role {
                Role::Max => SHAPE - 5.0,
                Role::Min => 14.0,
                _ => SHAPE / 2.0 + 4.5,
            };
            let size = if spot.name.len() > 2 { 9.0 } else { 13.0 };
            canvas.text((x, y + baseline), size, colour, "", &spot.name);
            let (left, right) = (x - HALF - 2.0, x + HALF + 4.0);
            let bold = r#" class="value" text-anchor="end" font-weight="bold""#;
            note(canvas, (left, y + 23.0), LARGE, bold, value);
            note(canvas, (right, y + 15.0), SMALL, r#" class="alpha" text-anchor="start""#, alpha);
            note(canvas, (right, y + 30.0), SMALL, r#" class="beta" text-anchor="start""#, beta);
        }
        Figure::Leaf(worth) => {
            let text = typeset(&worth.to_string());
            canvas.frame((x, y), leaf_width(&text), LEAF, colour, "");
            canvas.text((x, y + 18.5), LARGE, colour, "", &text);
            let bold = r#" class="value" font-weight="bold""#;
            note(canvas, (x, y + LEAF + LINE), SMALL, bold, value);
        }
        Figure::Fold(fold) => {
            let width = 2.0 * scene.extents[place].left;
            canvas.frame((x, y), width, FOLD, colour, r#" rx="8" stroke-dasharray="2 3""#);
            for (line, number) in fold.lines(scene.stage.is_question()).iter().zip(1..) {
                canvas.text((x, y + LINE * f64::from(number)), SMALL - 1.0, colour, "", line);
            }
        }
    }
}

fn blanks(canvas: &mut Canvas, scene: &Scene<'_>, (x, y): Point) {
    let (value, end) = scene.blank_widths();
    canvas.blank("value", (x - HALF - 2.0 - value, y + 6.0), value, 24.0);
    for (field, sign, top) in [("alpha", "α", y - 2.0), ("beta", "β", y + 18.0)] {
        let Some(width) = end else { break };
        canvas.text((x + HALF + 8.0, top + 13.0), SMALL, INK, "", sign);
        canvas.blank(field, (x + HALF + 4.0 + SMALL, top), width, 18.0);
    }
}

fn draw_legend(canvas: &mut Canvas, legend: &[(Key, String)], mut x: f64, y: f64) {
    canvas.add(format_args!(r#"<g class="legend">"#));
    for (key, text) in legend {
        let ends = [(x, y - 4.0), (x + 26.0, y - 4.0)];
        match *key {
            Key::Shape(role) => canvas.shape(role, (x + 16.0, y - 12.0), 0.42, INK),
            key => canvas.edge(&ends, Some(key)),
        }
        if *key == Key::Pruned {
            canvas.strike(ends[0], ends[1]);
        }
        canvas.text((x + 31.0, y), SMALL, INK, r#" text-anchor="start""#, text);
        x += key_width(text);
    }
    canvas.add(format_args!("</g>"));
}
