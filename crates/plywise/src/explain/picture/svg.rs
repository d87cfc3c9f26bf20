//! Draws a tree, with its legend and its result.

use super::canvas::{Canvas, GREY, HALF, INK, Key, SHAPE, board_size};
use super::layout::{Extent, Layout, Row, text_width};
use super::{Stage, edge_lines, needs_actor_name, notes};
use crate::explain::Explanation;
use crate::explain::outline::{fold_lines, role_name};
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::{bounded, shortened, typeset};
use crate::search::model::Role;

const MARGIN: f64 = 16.0;
/// Font sizes, and the heights of their lines.
const LARGE: f64 = 15.0;
const SMALL: f64 = 12.0;
const LINE: f64 = 15.0;
const CAPTION_LINE: f64 = 20.0;
/// The height of a leaf's box.
const LEAF: f64 = 26.0;

pub(super) fn draw(explanation: &Explanation, stage: Stage) -> String {
    let view = &explanation.view;
    let mut picture = Picture { explanation, stage, canvas: Canvas::default() };
    // A page needs room for the widest that any step shows.
    let mut shown: Vec<[String; 3]> = vec![Default::default(); view.spots.len()];
    let mut widths = vec![[0.0f64; 3]; view.spots.len()];
    for step in explanation.steps.iter().filter(|_| stage != Stage::Question) {
        shown[step.spot] = notes(explanation, &view.spots[step.spot], (step.value, step.window));
        for (index, size) in [1.1 * LARGE, SMALL, SMALL].into_iter().enumerate() {
            let earlier = if stage == Stage::Stepping { widths[step.spot][index] } else { 0.0 };
            widths[step.spot][index] = earlier.max(text_width(&shown[step.spot][index], size));
        }
    }
    let extents: Vec<_> =
        view.spots.iter().zip(widths).map(|(spot, widths)| picture.extent(spot, widths)).collect();
    let layout = Layout::new(view, &extents);

    let (legend, captions) = (picture.legend(), picture.captions());
    let legend_width = legend.iter().map(|(_, text)| 44.0 + text_width(text, SMALL)).sum();
    let caption_width =
        captions.iter().map(|line| text_width(line, 13.0)).fold(legend_width, f64::max);
    let width = (layout.width.max(caption_width) + 2.0 * MARGIN).ceil();
    let footer = layout.height + MARGIN + 34.0;
    let height = (footer + CAPTION_LINE * captions.len() as f64 + MARGIN).ceil();
    picture.canvas.add(format_args!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle" role="img">"#
    ));
    picture.canvas.add(format_args!(
        r#"<title>A game tree</title><rect width="{width}" height="{height}" fill="white"/>"#
    ));
    picture.canvas.add(format_args!(
        r#"<g transform="translate({:.1} {MARGIN})">"#,
        (width - layout.width) / 2.0
    ));
    for (place, spot) in view.spots.iter().enumerate() {
        let from = spot.parent.map(|parent| {
            (layout.places[parent].0, layout.places[parent].1.bodies + extents[parent].body)
        });
        let notes = if stage == Stage::Answer { shown[place].clone() } else { Default::default() };
        picture.spot(place, from, layout.places[place], &notes);
    }
    picture.canvas.add(format_args!("</g>"));
    picture.draw_legend(&legend, (width - legend_width) / 2.0, footer);
    for (line, number) in captions.iter().zip(1..) {
        picture.canvas.text(
            (width / 2.0, footer + 4.0 + CAPTION_LINE * f64::from(number)),
            13.0,
            INK,
            "",
            line,
        );
    }
    picture.canvas.add(format_args!("</svg>"));
    picture.canvas.0
}

struct Picture<'a> {
    explanation: &'a Explanation,
    stage: Stage,
    canvas: Canvas,
}

impl Picture<'_> {
    /// The lines above a spot's body.
    fn heading(&self, spot: &Spot) -> Vec<String> {
        let (view, mut lines) = (&self.explanation.view, edge_lines(spot));
        if let (Figure::Inner(_, actor), true) =
            (spot.figure, needs_actor_name(spot, view.players.len()))
        {
            lines.push(format!("{} moves", shortened(view.actor_name(actor), 16)));
        }
        lines
    }

    fn fold_text(&self, [children, leaves, read]: [u64; 3]) -> Vec<String> {
        fold_lines(children, leaves, read)[..if self.stage == Stage::Question { 2 } else { 3 }]
            .to_vec()
    }

    /// `notes` are the widths of its value and of its window's ends.
    fn extent(&self, spot: &Spot, [value, alpha, beta]: [f64; 3]) -> Extent {
        let widest =
            |lines: &[String]| lines.iter().map(|line| text_width(line, SMALL)).fold(0.0, f64::max);
        let (left, right, body) = match spot.figure {
            Figure::Inner(..) => (HALF + 2.0 + value, HALF + 4.0 + alpha.max(beta), SHAPE),
            Figure::Leaf(worth) => {
                let half =
                    leaf_width(&typeset(&worth.to_string())).max(value * SMALL / LARGE) / 2.0;
                (half, half, LEAF + if value > 0.0 { LINE + 2.0 } else { 0.0 })
            }
            Figure::Fold { children, leaves, read } => {
                let half = widest(&self.fold_text([children, leaves, read])) / 2.0 + 2.0;
                (half, half, 3.0 * LINE + 6.0)
            }
        };
        let (heading, (board_width, board_height)) = (self.heading(spot), board_size(&spot.board));
        let half = widest(&heading).max(board_width) / 2.0;
        let label = if heading.is_empty() { 0.0 } else { LINE * heading.len() as f64 + 4.0 };
        Extent { left: left.max(half), right: right.max(half), label, body: body + board_height }
    }

    fn spot(
        &mut self,
        place: usize,
        from: Option<(f64, f64)>,
        (x, row): (f64, Row),
        notes: &[String; 3],
    ) {
        let view = &self.explanation.view;
        let (spot, is_answer) = (&view.spots[place], self.stage == Stage::Answer);
        let colour = if is_answer && !spot.is_visited { GREY } else { INK };
        let parent = spot.parent.filter(|_| self.stage == Stage::Stepping);
        let parent = parent.map(|it| format!(r#" data-parent="{it}""#)).unwrap_or_default();
        self.canvas.add(format_args!(r#"<g id="node-{place}"{parent}>"#));
        let heading = self.heading(spot);
        let heading_top =
            row.bodies - if heading.is_empty() { 0.0 } else { LINE * heading.len() as f64 + 4.0 };
        if let Some(from) = from {
            let style = match (is_answer, spot.is_visited, view.is_chosen(spot)) {
                (true, false, _) => Some(Key::Pruned),
                (true, _, true) => Some(Key::Best),
                _ => None,
            };
            self.canvas.edge(&[from, (x, row.top), (x, heading_top)], style);
            let is_first_pruned =
                !spot.is_visited && spot.parent.is_some_and(|it| view.spots[it].is_visited);
            if is_first_pruned && self.stage != Stage::Question {
                self.canvas.strike(from, (x, row.top));
            }
        }
        for (line, number) in heading.iter().zip(1..) {
            self.canvas.text(
                (x, heading_top + LINE * f64::from(number) - 2.0),
                SMALL,
                colour,
                "",
                line,
            );
        }
        self.canvas.board(&spot.board, x, row.bodies, colour);
        self.body(spot, (x, row.bodies + board_size(&spot.board).1), colour, notes);
        self.canvas.add(format_args!("</g>"));
    }

    fn body(
        &mut self,
        spot: &Spot,
        (x, y): (f64, f64),
        colour: &str,
        [value, alpha, beta]: &[String; 3],
    ) {
        let is_stepping = self.stage == Stage::Stepping;
        let note = |picture: &mut Self, at, size, more: &str, text: &String| {
            if is_stepping || !text.is_empty() {
                picture.canvas.text(at, size, INK, more, text);
            }
        };
        match spot.figure {
            Figure::Inner(role, _) => {
                self.canvas.shape(role, (x, y), 1.0, colour);
                let baseline = match role {
                    Role::Max => SHAPE - 5.0,
                    Role::Min => 14.0,
                    _ => SHAPE / 2.0 + 4.5,
                };
                let size = if spot.name.len() > 2 { 9.0 } else { 13.0 };
                self.canvas.text((x, y + baseline), size, colour, "", &spot.name);
                note(
                    self,
                    (x - HALF - 2.0, y + 23.0),
                    LARGE,
                    r#" class="value" text-anchor="end" font-weight="bold""#,
                    value,
                );
                note(
                    self,
                    (x + HALF + 4.0, y + 15.0),
                    SMALL,
                    r#" class="alpha" text-anchor="start""#,
                    alpha,
                );
                note(
                    self,
                    (x + HALF + 4.0, y + 30.0),
                    SMALL,
                    r#" class="beta" text-anchor="start""#,
                    beta,
                );
            }
            Figure::Leaf(worth) => {
                let text = typeset(&worth.to_string());
                self.canvas.frame((x, y), leaf_width(&text), LEAF, colour, "");
                self.canvas.text((x, y + 18.5), LARGE, colour, "", &text);
                note(
                    self,
                    (x, y + LEAF + LINE),
                    SMALL,
                    r#" class="value" font-weight="bold""#,
                    value,
                );
            }
            Figure::Fold { children, leaves, read } => {
                let width = 2.0 * self.extent(spot, [0.0; 3]).left;
                self.canvas.frame(
                    (x, y),
                    width,
                    3.0 * LINE + 6.0,
                    colour,
                    r#" rx="8" stroke-dasharray="2 3""#,
                );
                for (line, number) in self.fold_text([children, leaves, read]).iter().zip(1..) {
                    self.canvas.text(
                        (x, y + LINE * f64::from(number)),
                        SMALL - 1.0,
                        colour,
                        "",
                        line,
                    );
                }
            }
        }
    }

    fn legend(&self) -> Vec<(Key, String)> {
        let (view, mut legend) = (&self.explanation.view, Vec::new());
        for spot in &view.spots {
            let Figure::Inner(role, actor) = spot.figure else { continue };
            let name = match needs_actor_name(spot, view.players.len()) {
                true => role_name(role, "a player"),
                false => role_name(role, &shortened(view.actor_name(actor), 16)),
            };
            if !legend.contains(&(Key::Shape(role), name.clone())) {
                legend.push((Key::Shape(role), name));
            }
        }
        if self.stage != Stage::Question {
            legend.extend(
                view.spots
                    .iter()
                    .any(|it| view.is_chosen(it))
                    .then(|| (Key::Best, "best play".into())),
            );
            legend.extend(
                view.spots.iter().any(|it| !it.is_visited).then(|| (Key::Pruned, "pruned".into())),
            );
        }
        legend
    }

    fn draw_legend(&mut self, legend: &[(Key, String)], mut x: f64, y: f64) {
        self.canvas.add(format_args!(r#"<g class="legend">"#));
        for (key, text) in legend {
            let ends = [(x, y - 4.0), (x + 26.0, y - 4.0)];
            match *key {
                Key::Shape(role) => self.canvas.shape(role, (x + 16.0, y - 12.0), 0.42, INK),
                key => self.canvas.edge(&ends, Some(key)),
            }
            if *key == Key::Pruned {
                self.canvas.strike(ends[0], ends[1]);
            }
            self.canvas.text((x + 31.0, y), SMALL, INK, r#" text-anchor="start""#, text);
            x += 44.0 + text_width(text, SMALL);
        }
        self.canvas.add(format_args!("</g>"));
    }

    fn captions(&self) -> Vec<String> {
        let it = self.explanation;
        let lines = it.conclusions(&typeset(&bounded((it.bound, it.value))));
        lines
            .iter()
            .filter(|_| self.stage == Stage::Answer)
            .map(|line| shortened(line, 100))
            .collect()
    }
}

fn leaf_width(text: &str) -> f64 {
    (text_width(text, LARGE) + 6.0).max(LEAF + 2.0)
}
