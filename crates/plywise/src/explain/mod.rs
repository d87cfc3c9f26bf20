//! Shows a search step by step: in words, as a picture, and as a page to step through.
//!
//! The search is the library's own [`Textbook`](crate::search::Textbook) one, or its [`Mcts`](crate::search::Mcts),
//! watched as it runs on a [`Tree`].
//!
//! ```
//! use plywise::explain::{Explainer, Tree};
//!
//! let tree: Tree = "max(min(3 12) min(2 8))".parse()?;
//! let explanation = Explainer::new().explain(&tree)?;
//! assert_eq!((explanation.best, explanation.leaves_visited), (Some(0), 3));
//! assert!(explanation.to_string().contains("C is worth <= 2"));
//! let picture = explanation.svg();
//! # Ok::<(), plywise::Error>(())
//! ```
//!
//! [`Unfold`] makes the tree of your own game:
//!
//! ```
#![doc = include_str!("../hidden_nim.md")]
//! use plywise::eval::Zero;
//! use plywise::explain::{Explainer, Unfold};
//!
//! let tree = Unfold::new(&Nim(6, 0), 4).move_names(|_, taken| format!("take {taken}")).tree(Zero)?;
//! let explanation = Explainer::new().explain(&tree)?;
//! assert_eq!(explanation.line[0], "take 2");
//! # Ok::<(), plywise::Error>(())
//! ```

mod compare;
mod explanation;
mod narrator;
mod outline;
mod picture;
mod plan;
mod sampling;
mod survey;
mod tree;
mod view;
pub(crate) mod wording;

pub use compare::{Comparison, Effort};
use derive_setters::Setters;
pub use explanation::{Bound, Counts, Credit, Event, Explanation, Step};
use narrator::Narrator;
use plan::Plan;
use smart_default::SmartDefault;
use survey::Survey;
pub use tree::{Board, Exercise, Layers, Tree, Unfold};
pub(crate) use tree::{gambit_walk, starts_with_word};
use view::View;

use crate::Error;
use crate::named::named;
pub use crate::search::textbook::{Window, Worth};
use crate::search::{Algorithm, Model};

named! {
    /// The order in which a node's children are searched. Pictures keep the tree as it was given.
    #[derive(Default)]
    pub enum Order as "order" {
        /// From left to right.
        #[default]
        Given = "given",
        /// From right to left.
        Reversed = "reversed",
        /// By their true values, the best for whoever chooses first. Chance's stay as given.
        BestFirst = "best-first",
        /// By the history heuristic: moves that caused cuts elsewhere come first.
        History = "history",
        /// In iterative deepening, the best line of the last depth comes first.
        Previous = "previous",
    }
}

/// Says how a tree is to be searched, and how much of it is shown.
#[derive(Clone, Copy, Debug, Setters, SmartDefault)]
pub struct Explainer {
    /// The algorithm, which must be a [textbook](Algorithm::is_textbook) one or [`Algorithm::Mcts`].
    algorithm: Algorithm,
    /// What is assumed of the others, and what is maximised.
    model: Model,
    /// The order of children.
    order: Order,
    /// The first alpha and beta.
    #[default(Window::OPEN)]
    window: Window,
    /// Moves an inner node's value that lies outside its window to the window's edge.
    #[setters(rename = "fail_hard")]
    fails_hard: bool,
    /// A tree with more nodes than this is searched in full, and shown folded.
    #[default(400)]
    max_nodes: usize,
    /// Stops each line after so many players' moves, and takes the [estimate](Tree) of the node there.
    #[setters(strip_option)]
    depth: Option<u32>,
    /// Searches to depth 1, then 2, and so on. Each inner node on the way needs an estimate.
    #[setters(rename = "deepen")]
    deepens: bool,
    /// The playouts of Monte Carlo search; 20 by default.
    #[default(20)]
    playouts: u32,
    /// Picks other playouts.
    seed: u64,
    /// Makes an exercise ask for each node's alpha and beta, besides its value.
    #[setters(rename = "ask_window")]
    asks_window: bool,
}

impl Explainer {
    /// The most playouts of Monte Carlo search that can be shown.
    pub const MAX_PLAYOUTS: u32 = 1000;
    /// The most nodes in a tree that is set as an exercise, which must show them all.
    pub const MAX_EXERCISE_NODES: usize = 2000;

    /// Alpha-beta, or expectimax where values are averaged, or max^n for a payoff to each player.
    /// Values are fail-soft, and up to 400 nodes are shown.
    pub fn new() -> Explainer {
        Explainer::default()
    }

    /// Searches the tree, and records how.
    pub fn explain(&self, tree: &Tree) -> Result<Explanation, Error> {
        let plan = self.plan(tree, tree.bounds.clone().map(|bounds| bounds.into_inner()))?;
        let scores = if self.order == Order::BestFirst { plan.scores()? } else { Vec::new() };
        let codes = if self.order == Order::History { tree.move_codes()? } else { Vec::new() };
        let (plan, samples) =
            (plan.ordered(self.order, &scores, &codes), plan.algorithm == Algorithm::Mcts);
        // What is worth showing of a large tree is known only once it has been searched.
        let survey = match samples {
            true => sampling::survey(&plan, self.playouts, self.seed)?,
            false => Survey::of(&plan, false)?,
        };
        let view = View::new(&plan, &survey, self);
        let (steps, bound) = match samples {
            true => (sampling::steps(&plan, &view, self.playouts, self.seed)?, Bound::Exact),
            false => Narrator::narrate(&plan, &view)?,
        };
        Ok(Explanation::new(*self, &plan, &survey, view, steps, bound))
    }

    /// Counts the work of each algorithm that suits the tree, in each [`Order`]. If the tree has
    /// no [bounds](Tree::bounded), Star1 and Star2 are given the range of its leaves.
    pub fn compare(&self, tree: &Tree) -> Result<Comparison, Error> {
        compare::compare(self, tree)
    }
}
