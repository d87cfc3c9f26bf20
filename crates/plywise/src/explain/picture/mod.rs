//! An explanation as a picture.

mod canvas;
mod dot;
mod exercise;
mod grid;
mod html;
mod layout;
mod scene;
mod sets;
mod svg;
mod tikz;

use super::view::{Figure, Spot};
use super::wording::{bounded, edge, number, probability, shortened, typeset};
use super::{Explanation, Step};
use crate::search::Algorithm;
use crate::search::model::Role;
use crate::text::escaped;

const LONGEST_LABEL: usize = 24;

/// How much of the search a picture gives away.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Question,
    /// A question with boxes to fill in. Nothing in it depends on the search.
    Blanks,
    /// Everything has its place, and a script says what shows.
    Stepping,
    Answer,
}

impl Stage {
    fn is_question(self) -> bool {
        matches!(self, Stage::Question | Stage::Blanks)
    }
}

impl Explanation {
    /// The style sheet of a [`stepper`](Explanation::stepper).
    pub const STEPPER_STYLE: &str = include_str!("stepper.css");
    /// A JavaScript module whose `attachStepper(element)` brings one to life.
    pub const STEPPER_SCRIPT: &str = include_str!("stepper.js");

    /// The tree as the search left it: values, windows, the best line, and what was pruned.
    pub fn svg(&self) -> String {
        svg::draw(self, Stage::Answer)
    }

    /// The bare tree, as an exercise.
    pub fn question_svg(&self) -> String {
        svg::draw(self, Stage::Question)
    }

    /// The same as [`svg`](Explanation::svg), for Graphviz.
    pub fn dot(&self) -> String {
        dot::write(self, Stage::Answer)
    }

    /// The same as [`question_svg`](Explanation::question_svg), for Graphviz.
    pub fn question_dot(&self) -> String {
        dot::write(self, Stage::Question)
    }

    /// The same as [`svg`](Explanation::svg), as a LaTeX document that needs TikZ alone.
    pub fn tikz(&self) -> String {
        tikz::write(self, Stage::Answer)
    }

    /// The same as [`question_svg`](Explanation::question_svg), for LaTeX.
    pub fn question_tikz(&self) -> String {
        tikz::write(self, Stage::Question)
    }

    /// A page that steps through the search, forwards and back. It needs no other file.
    pub fn html(&self) -> String {
        html::page(self)
    }

    /// The part of that page that goes inside an element of the class `stepper`, for a page of your own.
    pub fn stepper(&self) -> String {
        html::stepper(self)
    }
}

/// What stands on the edge down to a spot: its probability, its label and its estimate.
fn edge_lines(spot: &Spot) -> Vec<String> {
    let label = Some(shortened(&spot.label, LONGEST_LABEL)).filter(|label| !label.is_empty());
    let estimate = spot.estimate.map(|it| format!("≈ {}", typeset(&number(it))));
    spot.odds.map(probability).into_iter().chain(label).chain(estimate).collect()
}

/// What stands beside a spot after a step: its value, and the two ends of its window or its counts.
fn notes(explanation: &Explanation, step: Option<&Step>) -> [String; 3] {
    let Some(step) = step else { return Default::default() };
    let value = match (explanation.view.spots[step.spot].figure, step.value, step.counts) {
        (Figure::Leaf(_), _, Some(counts)) => {
            return [format!("n = {}", counts.visits), "".into(), "".into()];
        }
        (Figure::Leaf(_), Some((_, worth)), _) if explanation.is_utility => format!("u = {worth}"),
        (Figure::Leaf(_), Some(known), _) if explanation.algorithm == Algorithm::Negamax => {
            bounded(known)
        }
        (Figure::Inner(..), Some(known), _) => bounded(known),
        _ => String::new(),
    };
    let ends =
        step.window.map(|it| [format!("α = {}", edge(it.alpha)), format!("β = {}", edge(it.beta))]);
    let counts =
        step.counts.map(|it| [format!("n = {}", it.visits), format!("sum = {}", it.total)]);
    let [upper, lower] = ends.or(counts).unwrap_or_default();
    [value, upper, lower].map(|text| typeset(&text))
}

/// Whether a spot's shape leaves it open who acts there.
fn needs_actor_name(spot: &Spot, players: usize) -> bool {
    matches!(spot.figure, Figure::Inner(role, Some(_)) if role == Role::Selfish || players > 2)
}
