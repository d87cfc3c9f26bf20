//! Shows a search step by step: in words, as a picture, and as a page to step through.
//!
//! The search is the library's own [`Textbook`] one, watched as it runs on a [`Tree`].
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
mod survey;
mod tree;
mod view;
pub(crate) mod wording;

pub use compare::{Comparison, Effort};
pub use explanation::{Bound, Event, Explanation, Step};
use narrator::Narrator;
use survey::Survey;
pub use tree::{Board, Exercise, Layers, Tree, Unfold};
use tree::{Cursor, Sequence};
pub(crate) use tree::{gambit_walk, starts_with_word};
use view::View;

use crate::Error;
use crate::named::named;
use crate::search::model::{Cast, Role};
use crate::search::textbook::Observer;
pub use crate::search::textbook::{Window, Worth};
use crate::search::{Algorithm, Behaviour, Model, Textbook};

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
    }
}

/// Says how a tree is to be searched, and how much of it is shown.
#[derive(Clone, Copy, Debug)]
pub struct Explainer {
    algorithm: Algorithm,
    model: Model,
    order: Order,
    window: Window,
    fails_hard: bool,
    max_nodes: usize,
}

impl Explainer {
    /// Alpha-beta, or expectimax where values are averaged, or max^n for a payoff to each player.
    /// Values are fail-soft, and up to 400 nodes are shown.
    pub fn new() -> Explainer {
        Explainer {
            algorithm: Algorithm::Auto,
            model: Model::new(),
            order: Order::Given,
            window: Window::OPEN,
            fails_hard: false,
            max_nodes: 400,
        }
    }

    /// Sets the algorithm, which must be a [textbook](Algorithm::is_textbook) one.
    pub fn algorithm(self, algorithm: Algorithm) -> Explainer {
        Explainer { algorithm, ..self }
    }

    /// Sets what is assumed of the others, and what is maximised.
    pub fn model(self, model: Model) -> Explainer {
        Explainer { model, ..self }
    }

    /// Sets the order of children.
    pub fn order(self, order: Order) -> Explainer {
        Explainer { order, ..self }
    }

    /// Sets the first alpha and beta.
    pub fn window(self, window: Window) -> Explainer {
        Explainer { window, ..self }
    }

    /// Moves an inner node's value that lies outside its window to the window's edge.
    pub fn fail_hard(self, fails_hard: bool) -> Explainer {
        Explainer { fails_hard, ..self }
    }

    /// A tree with more nodes than this is searched in full, and shown folded.
    pub fn max_nodes(self, max_nodes: usize) -> Explainer {
        Explainer { max_nodes, ..self }
    }

    /// Searches the tree, and records how.
    pub fn explain(&self, tree: &Tree) -> Result<Explanation, Error> {
        let plan = self.plan(tree)?;
        let merits = if self.order == Order::BestFirst { plan.merits()? } else { Vec::new() };
        let plan = plan.ordered(self.order, &merits);
        // What is worth showing of a large tree is known only once it has been searched.
        let survey = Survey::of(&plan, false)?;
        let view = View::new(tree, plan.cast, &survey, self.max_nodes);
        let mut narrator = Narrator::new(tree, &view, &survey, plan.cast);
        plan.run(&mut narrator)?;
        let steps = narrator.into_steps();
        Ok(Explanation::new(&plan, &survey, view, steps))
    }

    /// Counts the work of each algorithm that suits the tree, in each [`Order`]. If the tree has
    /// no [bounds](Tree::bounded), Star1 and Star2 are given the range of its leaves.
    pub fn compare(&self, tree: &Tree) -> Result<Comparison, Error> {
        compare::compare(self, tree)
    }

    fn plan<'a>(&self, tree: &'a Tree) -> Result<Plan<'a>, Error> {
        self.plan_within(tree, tree.bounds.clone().map(|bounds| bounds.into_inner()))
    }

    fn plan_within<'a>(
        &self,
        tree: &'a Tree,
        bounds: Option<(f64, f64)>,
    ) -> Result<Plan<'a>, Error> {
        let mut cursor = Cursor { tree, at: 0, kind: tree.kind, sequence: Sequence::Given, bounds };
        let name =
            if self.algorithm == Algorithm::Auto { self.suitable(tree)[0] } else { self.algorithm };
        if !name.is_textbook() {
            let reason = format!(
                "{name} cannot be shown step by step; use alphabeta, or another textbook algorithm"
            );
            return Err(Error::Request(reason));
        }
        let textbook = Textbook::new(name).model(self.model);
        cursor.kind.zero_sum |= textbook.is_for_duels() && tree.is_strictly_competitive();
        let Window { alpha, beta } = self.window;
        let reason = if alpha.partial_cmp(&beta).is_none_or(|order| order.is_ge()) {
            "the window's alpha must be less than its beta".into()
        } else if !textbook.has_window() && (self.window != Window::OPEN || self.fails_hard) {
            format!(
                "{name} has no window to set or to fail hard at; alphabeta, star1, star2 and paranoid do"
            )
        } else if textbook.is_star() && bounds.is_none() && self.cast(tree).has(Role::Average) {
            let (least, most) = tree.leaf_range().into_inner();
            format!("{name} needs bounds on the leaves; these would fit within {least}..{most}")
        } else {
            let cast = textbook.cast(&cursor, tree.viewpoint)?;
            return Ok(Plan {
                textbook,
                cursor,
                cast,
                window: self.window,
                fails_hard: self.fails_hard,
            });
        };
        Err(Error::Request(reason))
    }

    fn cast(&self, tree: &Tree) -> Cast {
        let cursor =
            Cursor { tree, at: 0, kind: tree.kind, sequence: Sequence::Given, bounds: None };
        self.model.cast_for(&cursor, tree.viewpoint, Behaviour::Selfish)
    }

    /// The default first.
    fn suitable(&self, tree: &Tree) -> Vec<Algorithm> {
        let cast = self.cast(tree);
        if cast.has(Role::Selfish) {
            vec![Algorithm::MaxN, Algorithm::Paranoid]
        } else if cast.has(Role::Average) {
            vec![Algorithm::Expectimax, Algorithm::Star1, Algorithm::Star2]
        } else {
            vec![Algorithm::AlphaBeta, Algorithm::Minimax]
        }
    }
}

impl Default for Explainer {
    fn default() -> Explainer {
        Explainer::new()
    }
}

/// A search that is ready to run, as often as need be.
#[derive(Clone, Copy)]
struct Plan<'a> {
    textbook: Textbook,
    cursor: Cursor<'a>,
    cast: Cast,
    window: Window,
    fails_hard: bool,
}

impl<'a> Plan<'a> {
    fn run(&self, observer: &mut dyn Observer<Cursor<'a>>) -> Result<(), Error> {
        self.textbook.observe(&self.cursor, self.cast, (self.window, self.fails_hard), observer)
    }

    /// Each node's true merit to whoever chooses it, from the same search with nothing pruned.
    fn merits(&self) -> Result<Vec<f64>, Error> {
        let cursor = Cursor { bounds: None, ..self.cursor };
        let plain = Plan { textbook: Textbook::maxn(), cursor, window: Window::OPEN, ..*self };
        Ok(Survey::of(&plain, true)?.merits)
    }

    fn ordered(self, order: Order, merits: &'a [f64]) -> Plan<'a> {
        let sequence = match order {
            Order::Given => Sequence::Given,
            Order::Reversed => Sequence::Reversed,
            Order::BestFirst => Sequence::ByMerit(merits),
        };
        Plan { cursor: Cursor { sequence, ..self.cursor }, ..self }
    }
}
