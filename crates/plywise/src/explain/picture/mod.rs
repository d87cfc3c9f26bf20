//! An explanation as a picture.

mod canvas;
mod dot;
mod html;
mod layout;
mod sets;
mod svg;

use super::Explanation;
use super::explanation::Ending;
use super::view::{Figure, Spot};
use super::wording::{bounded, edge, probability, shortened, typeset};
use crate::search::model::Role;

const LONGEST_LABEL: usize = 24;

/// How much of the search a picture gives away.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Question,
    /// Everything has its place, and a script says what shows.
    Stepping,
    Answer,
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

    /// A page that steps through the search, forwards and back. It needs no other file.
    pub fn html(&self) -> String {
        html::page(self)
    }

    /// The part of that page that goes inside an element of the class `stepper`, for a page of your own.
    pub fn stepper(&self) -> String {
        html::stepper(self)
    }
}

/// Text as XML and HTML take it, between tags or in double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// What stands on the edge down to a spot: its probability and its label.
fn edge_lines(spot: &Spot) -> Vec<String> {
    let label = Some(shortened(&spot.label, LONGEST_LABEL)).filter(|label| !label.is_empty());
    spot.odds.map(probability).into_iter().chain(label).collect()
}

/// What stands beside a spot: its value, and the two ends of its window.
fn notes(explanation: &Explanation, spot: &Spot, (worth, window): Ending) -> [String; 3] {
    let value = match (spot.figure, worth) {
        (Figure::Leaf(_), Some((_, worth))) if explanation.is_utility => format!("u = {worth}"),
        (Figure::Inner(..), Some(known)) => bounded(known),
        _ => String::new(),
    };
    let ends =
        window.map(|it| [format!("α = {}", edge(it.alpha)), format!("β = {}", edge(it.beta))]);
    let [alpha, beta] = ends.unwrap_or_default();
    [value, alpha, beta].map(|text| typeset(&text))
}

/// Whether a spot's shape leaves it open who acts there.
fn needs_actor_name(spot: &Spot, players: usize) -> bool {
    matches!(spot.figure, Figure::Inner(role, Some(_)) if role == Role::Selfish || players > 2)
}
