//! What a picture of a search shows, and where. SVG and TikZ both draw it.

use super::canvas::{HALF, Key, SHAPE};
use super::grid::Grid;
use super::layout::{Extent, Layout, text_width};
use super::{Stage, edge_lines, needs_actor_name, notes};
use crate::explain::outline::role_name;
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::{bounded, shortened, typeset};
use crate::explain::{Explanation, Worth};
use crate::search::Algorithm;

/// Font sizes, and the heights of their lines.
pub(super) const LARGE: f64 = 15.0;
pub(super) const SMALL: f64 = 12.0;
pub(super) const LINE: f64 = 15.0;
pub(super) const CAPTION_LINE: f64 = 20.0;
/// The heights of the boxes of a leaf and of a fold.
pub(super) const LEAF: f64 = 26.0;
pub(super) const FOLD: f64 = 3.0 * LINE + 6.0;
/// The width of a box for one number.
const BLANK: f64 = 48.0;

pub(super) struct Scene<'a> {
    pub(super) explanation: &'a Explanation,
    pub(super) stage: Stage,
    /// For each spot, what stands beside it in the end, and the room that it takes.
    pub(super) notes: Vec<[String; 3]>,
    pub(super) extents: Vec<Extent>,
    pub(super) layout: Layout,
}

impl<'a> Scene<'a> {
    pub(super) fn new(explanation: &'a Explanation, stage: Stage) -> Scene<'a> {
        let ending = |step: Option<_>| notes(explanation, step.filter(|_| stage == Stage::Answer));
        let notes = explanation.endings().into_iter().map(ending).collect();
        let mut scene =
            Scene { explanation, stage, notes, extents: Vec::new(), layout: Layout::default() };
        let spots = explanation.view.spots.iter().zip(scene.note_widths());
        scene.extents = spots.map(|(spot, widths)| scene.extent(spot, widths)).collect();
        scene.layout = Layout::new(&explanation.view, &scene.extents);
        scene
    }

    /// For each spot, the widths of its value and of its window's ends.
    fn note_widths(&self) -> Vec<[f64; 3]> {
        let explanation = self.explanation;
        let measure = |notes: &[String; 3]| {
            [0, 1, 2].map(|index| text_width(&notes[index], [1.1 * LARGE, SMALL, SMALL][index]))
        };
        let mut widths: Vec<_> = self.notes.iter().map(measure).collect();
        // A page needs room for the widest that any step shows.
        for step in explanation.steps.iter().filter(|_| self.stage == Stage::Stepping) {
            let needs = measure(&notes(explanation, Some(step)));
            widths[step.spot] = [0, 1, 2].map(|index| widths[step.spot][index].max(needs[index]));
        }
        let (value, end) = self.blank_widths();
        for (spot, widths) in explanation.view.spots.iter().zip(&mut widths) {
            if self.has_blanks(spot) {
                *widths = [value, end.map_or(0.0, |it| it + SMALL), 0.0];
            }
        }
        widths
    }

    pub(super) fn has_blanks(&self, spot: &Spot) -> bool {
        let is_searched =
            matches!(spot.figure, Figure::Inner(..)) && spot.ply < self.explanation.depth;
        self.stage == Stage::Blanks && is_searched
    }

    /// The width of the box for a value, and of those for a window if that is asked for.
    pub(super) fn blank_widths(&self) -> (f64, Option<f64>) {
        let of_leaf = |spot: &Spot| match spot.figure {
            Figure::Leaf(worth @ Worth::Each(_)) => text_width(&worth.to_string(), LARGE),
            Figure::Leaf(Worth::One(value)) if value.plies().is_some() => 1.6 * BLANK,
            _ => BLANK,
        };
        let width = self.explanation.view.spots.iter().map(of_leaf).fold(BLANK, f64::max).ceil();
        (width, Some(width).filter(|_| self.explanation.asks_window()))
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
            Figure::Fold(fold) => {
                let half = widest(&fold.lines(self.stage.is_question())) / 2.0 + 2.0;
                (half, half, FOLD)
            }
        };
        let (heading, grid) = (self.heading(spot), Grid::new(&spot.board, (0.0, 0.0)));
        let (board_width, board) = grid.map_or((0.0, 0.0), |it| (it.width, it.height + 4.0));
        let half = widest(&heading).max(board_width) / 2.0;
        let label = if heading.is_empty() { 0.0 } else { LINE * heading.len() as f64 + 4.0 };
        Extent { left: left.max(half), right: right.max(half), label, body: body + board, board }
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
        let samples = self.explanation.algorithm == Algorithm::Mcts;
        let beyond = if samples { "not in its tree" } else { "past the limit" };
        let any = |test: &dyn Fn(&Spot) -> bool| view.spots.iter().any(test);
        for (key, text, is_shown) in [
            (Key::Best, "best play", !self.stage.is_question() && any(&|it| view.is_chosen(it))),
            (Key::Pruned, "pruned", !self.stage.is_question() && any(&Spot::is_pruned)),
            (Key::Beyond, beyond, self.stage != Stage::Question && any(&|it| it.is_beyond)),
        ] {
            legend.extend(is_shown.then(|| (key, text.into())));
        }
        legend
    }

    pub(super) fn captions(&self) -> Vec<String> {
        let it = Some(self.explanation).filter(|_| self.stage == Stage::Answer);
        let lines = it.map(|it| it.conclusions(&typeset(&bounded((it.bound, it.value)))));
        lines.iter().flatten().map(|line| shortened(line, 100)).collect()
    }
}

/// The room for an entry of the legend.
pub(super) fn key_width(text: &str) -> f64 {
    44.0 + text_width(text, SMALL)
}

pub(super) fn leaf_width(text: &str) -> f64 {
    (text_width(text, LARGE) + 6.0).max(LEAF + 2.0)
}
