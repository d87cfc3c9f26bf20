//! Draws a tree, with its legend and its result.

use super::canvas::{Canvas, GREY, HALF, INK, Key, SHAPE, board_size};
use super::layout::{Extent, Layout, Row, text_width};
use super::{Stage, edge_lines, needs_actor_name, notes};
use crate::explain::outline::{fold_lines, role_name};
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::{bounded, shortened, typeset};
use crate::explain::{Explanation, Worth};
use crate::search::Algorithm;
use crate::search::model::Role;

const MARGIN: f64 = 16.0;
/// Font sizes, and the heights of their lines.
const LARGE: f64 = 15.0;
const SMALL: f64 = 12.0;
pub(super) const LINE: f64 = 15.0;
const CAPTION_LINE: f64 = 20.0;
/// The height of a leaf's box.
pub(super) const LEAF: f64 = 26.0;
/// The width of a box for one number.
const BLANK: f64 = 48.0;

pub(super) fn draw(explanation: &Explanation, stage: Stage) -> String {
    let view = &explanation.view;
    let mut picture = Picture::new(explanation, stage);
    let (shown, extents, layout) = picture.arrange();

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
        picture.spot(place, from, layout.places[place], &shown[place]);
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

pub(super) struct Picture<'a> {
    explanation: &'a Explanation,
    stage: Stage,
    canvas: Canvas,
}

impl<'a> Picture<'a> {
    pub(super) fn new(explanation: &'a Explanation, stage: Stage) -> Picture<'a> {
        Picture { explanation, stage, canvas: Canvas::default() }
    }

    /// For each spot, what stands beside it in the end, the room that it takes, and its place.
    pub(super) fn arrange(&self) -> (Vec<[String; 3]>, Vec<Extent>, Layout) {
        let (explanation, view) = (self.explanation, &self.explanation.view);
        let ending =
            |step: Option<_>| notes(explanation, step.filter(|_| self.stage == Stage::Answer));
        let shown: Vec<_> = explanation.endings().into_iter().map(ending).collect();
        let measure = |notes: &[String; 3]| {
            [0, 1, 2].map(|index| text_width(&notes[index], [1.1 * LARGE, SMALL, SMALL][index]))
        };
        let mut widths: Vec<_> = shown.iter().map(measure).collect();
        // A page needs room for the widest that any step shows.
        for step in explanation.steps.iter().filter(|_| self.stage == Stage::Stepping) {
            let needs = measure(&notes(explanation, Some(step)));
            widths[step.spot]
                .iter_mut()
                .zip(needs)
                .for_each(|(width, need)| *width = width.max(need));
        }
        let (value, end) = self.blank_widths();
        for (_, widths) in view.spots.iter().zip(&mut widths).filter(|it| self.has_blanks(it.0)) {
            *widths = [value, end.map_or(0.0, |it| it + SMALL), 0.0];
        }
        let extents: Vec<_> =
            view.spots.iter().zip(widths).map(|(spot, widths)| self.extent(spot, widths)).collect();
        let layout = Layout::new(view, &extents);
        (shown, extents, layout)
    }

    fn has_blanks(&self, spot: &Spot) -> bool {
        let is_searched =
            matches!(spot.figure, Figure::Inner(..)) && spot.ply < self.explanation.depth;
        self.stage == Stage::Blanks && is_searched
    }

    /// The width of the box for a value, and of those for a window if that is asked for.
    fn blank_widths(&self) -> (f64, Option<f64>) {
        let of_leaf = |spot: &Spot| match spot.figure {
            Figure::Leaf(worth @ Worth::Each(_)) => text_width(&worth.to_string(), LARGE),
            Figure::Leaf(Worth::One(value)) if value.plies().is_some() => 1.6 * BLANK,
            _ => BLANK,
        };
        let width = self.explanation.view.spots.iter().map(of_leaf).fold(BLANK, f64::max).ceil();
        (width, Some(width).filter(|_| self.explanation.asks_window()))
    }

    fn blanks(&mut self, (x, y): (f64, f64)) {
        let (value, end) = self.blank_widths();
        self.canvas.blank("value", (x - HALF - 2.0 - value, y + 6.0), value, 24.0);
        for (field, sign, top) in [("alpha", "α", y - 2.0), ("beta", "β", y + 18.0)] {
            let Some(width) = end else { break };
            self.canvas.text((x + HALF + 8.0, top + 13.0), SMALL, INK, "", sign);
            self.canvas.blank(field, (x + HALF + 4.0 + SMALL, top), width, 18.0);
        }
    }

    /// How the edge down to a spot is drawn, if not plainly.
    pub(super) fn style(&self, spot: &Spot) -> Option<Key> {
        match self.stage {
            Stage::Answer | Stage::Blanks if spot.is_beyond => Some(Key::Beyond),
            Stage::Answer if spot.is_pruned() => Some(Key::Pruned),
            Stage::Answer if self.explanation.view.is_chosen(spot) => Some(Key::Best),
            _ => None,
        }
    }

    /// Whether its edge has the strokes of a cut. Where a script says which show, every edge has them.
    pub(super) fn is_struck(&self, spot: &Spot) -> bool {
        let spots = &self.explanation.view.spots;
        match self.stage {
            Stage::Question => false,
            Stage::Blanks | Stage::Stepping => true,
            Stage::Answer => spot.is_pruned() && spot.parent.is_some_and(|it| spots[it].is_visited),
        }
    }

    /// The lines above a spot's body.
    pub(super) fn heading(&self, spot: &Spot) -> Vec<String> {
        let (view, mut lines) = (&self.explanation.view, edge_lines(spot));
        if let (Figure::Inner(_, actor), true) =
            (spot.figure, needs_actor_name(spot, view.players.len()))
        {
            lines.push(format!("{} moves", shortened(view.actor_name(actor), 16)));
        }
        lines
    }

    pub(super) fn fold_text(&self, [children, leaves, read]: [u64; 3]) -> Vec<String> {
        fold_lines(children, leaves, read)[..if self.stage.is_question() { 2 } else { 3 }].to_vec()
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
        let spot = &self.explanation.view.spots[place];
        let style = self.style(spot);
        let colour = if matches!(style, Some(Key::Pruned | Key::Beyond)) { GREY } else { INK };
        let mut data = String::new();
        if let (Some(parent), Stage::Stepping | Stage::Blanks) = (spot.parent, self.stage) {
            data = format!(r#" data-parent="{parent}""#);
        }
        if self.stage == Stage::Blanks {
            let kind = if spot.is_beyond {
                "beyond"
            } else if spot.name.is_empty() {
                "leaf"
            } else {
                "node"
            };
            data += &format!(r#" data-kind="{kind}""#);
        }
        self.canvas.add(format_args!(r#"<g id="node-{place}"{data}>"#));
        let heading = self.heading(spot);
        let heading_top =
            row.bodies - if heading.is_empty() { 0.0 } else { LINE * heading.len() as f64 + 4.0 };
        if let Some(from) = from {
            self.canvas.edge(&[from, (x, row.top), (x, heading_top)], style);
            if self.is_struck(spot) {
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
        let top = (x, row.bodies + board_size(&spot.board).1);
        self.body(spot, top, colour, notes);
        if self.has_blanks(spot) {
            self.blanks(top);
        }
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

    pub(super) fn legend(&self) -> Vec<(Key, String)> {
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
        if !self.stage.is_question() {
            legend.extend(
                view.spots
                    .iter()
                    .any(|it| view.is_chosen(it))
                    .then(|| (Key::Best, "best play".into())),
            );
            legend.extend(
                view.spots.iter().any(Spot::is_pruned).then(|| (Key::Pruned, "pruned".into())),
            );
        }
        if self.stage != Stage::Question && view.spots.iter().any(|it| it.is_beyond) {
            let samples = self.explanation.algorithm == Algorithm::Mcts;
            legend.push((
                Key::Beyond,
                if samples { "not in its tree" } else { "past the limit" }.into(),
            ));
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

    pub(super) fn captions(&self) -> Vec<String> {
        let it = self.explanation;
        let lines = it.conclusions(&typeset(&bounded((it.bound, it.value))));
        lines
            .iter()
            .filter(|_| self.stage == Stage::Answer)
            .map(|line| shortened(line, 100))
            .collect()
    }
}

pub(super) fn leaf_width(text: &str) -> f64 {
    (text_width(text, LARGE) + 6.0).max(LEAF + 2.0)
}
