//! The work of each algorithm on one tree, side by side.

use std::fmt;

use super::survey::Survey;
use super::tree::{Id, Tree};
use super::wording::{counted, grouped, number};
use super::{Explainer, Order, Window, Worth};
use crate::Error;
use crate::search::{Algorithm, Textbook};

const ORDERS: [Order; 3] = [Order::Given, Order::Reversed, Order::BestFirst];

/// What one search of a tree took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effort {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The order of children.
    pub order: Order,
    /// The value that it gave.
    pub value: Worth,
    /// The leaves that it read.
    pub leaves_visited: u64,
    /// The nodes that it visited, leaves included.
    pub nodes_visited: u64,
}

/// The searches of one tree. It displays as a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// Each algorithm in each order.
    pub searches: Vec<Effort>,
    /// All the tree's leaves, which is b^d.
    pub leaves_total: u64,
    /// d: the levels down to the deepest leaf.
    pub depth: u32,
    /// b: the children of each node, in a uniform tree with as many levels and leaves.
    pub branching: f64,
    /// Whether this is such a tree.
    pub is_uniform: bool,
    /// The fewest leaves that alpha-beta reads in that tree: b^ceil(d/2) + b^floor(d/2) - 1.
    pub best_case: f64,
}

pub(super) fn compare(explainer: &Explainer, tree: &Tree) -> Result<Comparison, Error> {
    if explainer.deepens || explainer.depth.is_some() {
        return Err(Error::Request(
            "a comparison is of searches to the leaves, with no depth limit".into(),
        ));
    }
    let explainer = explainer.order(Order::Given);
    let (mut searches, mut algorithms) = (Vec::new(), explainer.suitable(tree));
    algorithms.sort_by_key(|&algorithm| Textbook::new(algorithm).has_window());
    for algorithm in algorithms {
        let (textbook, mut explainer) = (Textbook::new(algorithm), explainer.algorithm(algorithm));
        if !textbook.has_window() {
            explainer = explainer.window(Window::OPEN).fail_hard(false);
        }
        let bounds = tree.bounds.clone().or(textbook.is_star().then(|| tree.leaf_range()));
        let plan = explainer.plan(tree, bounds.map(|bounds| bounds.into_inner()))?;
        let scores = plan.scores()?;
        for order in ORDERS {
            let survey = Survey::of(&plan.ordered(order, &scores, &[]), false)?;
            let leaves_visited = survey.leaves_visited(tree, tree.family(0));
            let (value, nodes_visited) = (survey.worth, survey.nodes_visited());
            searches.push(Effort { algorithm, order, value, leaves_visited, nodes_visited });
        }
    }
    let (leaves_total, widest) = (tree.leaves(), tree.children(0).count());
    let (depth, is_uniform) = shape(tree, 0, widest);
    let branching =
        if is_uniform { widest as f64 } else { (leaves_total as f64).powf(1.0 / f64::from(depth)) };
    let best_case =
        branching.powi(depth.div_ceil(2) as i32) + branching.powi(depth as i32 / 2) - 1.0;
    Ok(Comparison { searches, leaves_total, depth, branching, is_uniform, best_case })
}

/// The levels below a node, and whether all its leaves lie that deep below nodes of `width` children.
fn shape(tree: &Tree, id: Id, width: usize) -> (u32, bool) {
    let shapes = tree.children(id).map(|child| shape(tree, child, width));
    match shapes.reduce(|a, b| (a.0.max(b.0), a.1 && a == b)) {
        Some((depth, is_uniform)) => (depth + 1, is_uniform && tree.children(id).count() == width),
        None => (0, true),
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.searches.iter().map(|effort| effort.nodes_visited).max().unwrap_or(0);
        let width = grouped(most).len().max("leaves".len()) + 1;
        write!(f, "{:10}", "")?;
        for name in ["given order", "reversed", "best first"] {
            write!(f, "  {name:>0$}", 2 * width)?;
        }
        let pair = |leaves: &str, nodes: &str| format!("  {leaves:>width$}{nodes:>width$}");
        writeln!(f, "\n{:10}{}   value", "", pair("leaves", "nodes").repeat(ORDERS.len()))?;
        for row in self.searches.chunks(ORDERS.len()) {
            let counts =
                |it: &Effort| pair(&grouped(it.leaves_visited), &grouped(it.nodes_visited));
            let counts: String = row.iter().map(counts).collect();
            writeln!(f, "{:10}{counts}   {}", row[0].algorithm, row[0].value)?;
        }
        let branching = number((self.branching * 100.0).round() / 100.0);
        let lead = if self.is_uniform {
            "The tree has"
        } else {
            "The tree is uneven. A uniform one of its size would have"
        };
        write!(
            f,
            "\n{lead} b = {branching} and d = {}, so b^d = {}.\n\
             Where max and min alternate, alpha-beta at best reads b^ceil(d/2) + b^floor(d/2) - 1 = {}.",
            self.depth,
            counted(self.leaves_total, "leaf", "leaves"),
            grouped(self.best_case.round() as u64)
        )
    }
}
