use std::collections::BTreeMap;

use super::survey::Survey;
use super::view::{Figure, Spot, View};
use super::wording::{bounded, counted, grouped};
use super::{Explainer, Plan, Window, Worth};
use crate::Player;
use crate::game::Payoffs;
use crate::named::named;
use crate::search::Algorithm;

named! {
    /// How a value that the search gives stands to the true one.
    pub enum Bound as "bound" {
        /// It is the true value.
        Exact = "exact",
        /// The true value is this or more.
        Lower = "lower",
        /// The true value is this or less.
        Upper = "upper",
    }
}

named! {
    /// What a [`Step`] does.
    pub enum Event as "event" {
        /// Comes to an inner node.
        Enter = "enter",
        /// Comes to one, to search its first child only, as Star2 does.
        Probe = "probe",
        /// Reads a leaf.
        Leaf = "leaf",
        /// Takes a child's value into its parent's.
        Update = "update",
        /// Does the same for children that are not shown.
        Fold = "fold",
        /// Gives up a node's other children.
        Cut = "cut",
        /// Goes back from an inner node, with its value.
        Leave = "leave",
        /// Starts again from the root, a ply deeper.
        Deepen = "deepen",
        /// Changes history scores, after a cut.
        Credit = "credit",
        /// In Monte Carlo search, goes down to a node that has been tried or that chance draws.
        Select = "select",
        /// Goes down to one that has not.
        Expand = "expand",
        /// Plays on at random, to a leaf.
        Playout = "playout",
        /// Counts the playout at a node on its way.
        Backup = "backup",
    }
}

/// What Monte Carlo search has counted at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counts {
    /// The playouts through it.
    pub visits: u32,
    /// The sum of their results.
    pub total: Worth,
}

/// A row of the history table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Credit {
    /// The name of the player whose move it is.
    pub player: String,
    /// The move's label, or its place among its siblings.
    pub mv: String,
    /// Moves with higher scores are tried first. Each starts at 0.
    pub score: i32,
    /// Rows are numbered as they first change.
    pub(super) row: usize,
}

/// One step of a search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// What it does.
    pub event: Event,
    /// Its node, as the index of each child on the way from the root.
    pub path: Vec<usize>,
    /// The step in plain words.
    pub text: String,
    /// What is now known of the node's value, if anything. In negamax it is for the mover there, as
    /// the window is. In Monte Carlo search it is the mean.
    pub value: Option<(Bound, Worth)>,
    /// The node's window, if the algorithm has one.
    pub window: Option<Window>,
    /// In iterative deepening, the depth of this search.
    pub depth: Option<u32>,
    /// The rows of the history table that have changed since the step before.
    pub history: Vec<Credit>,
    /// The node's new counts, in Monte Carlo search.
    pub counts: Option<Counts>,
    pub(super) spot: usize,
}

impl Step {
    pub(super) fn new(event: Event, view: &View, spot: usize, text: String) -> Step {
        let (path, (value, window, depth, history, counts)) =
            (view.spots[spot].path.clone(), Default::default());
        Step { event, path, text, value, window, depth, history, counts, spot }
    }

    /// Whether it says what now stands beside its node.
    pub(super) fn annotates(&self) -> bool {
        !matches!(self.event, Event::Deepen | Event::Select | Event::Expand | Event::Playout)
    }
}

/// A summary names so many of each player's moves in the history table.
const BEST_SCORES: usize = 4;

/// A search, recorded. It displays as its steps in words, then its tree, then its result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The algorithm that was run.
    pub algorithm: Algorithm,
    /// Whose values these are: Max in a tree of plain numbers, and else the first to move.
    pub player: Player,
    /// The root's value. A win is counted in plies from the root.
    pub value: Worth,
    /// It is exact unless it lies outside a first window.
    pub bound: Bound,
    /// What each player can expect from the choices made, if the value is exact.
    pub payoffs: Option<Payoffs>,
    /// The index of the child that the root chooses, unless it has no choice or none beats the window.
    pub best: Option<usize>,
    /// The labels along the best line, as far as it is shown or until values are averaged. A node
    /// with no label goes by its name or its value.
    pub line: Vec<String>,
    /// The leaves that were read, at the last depth. In Monte Carlo search, those in its own tree.
    pub leaves_visited: u64,
    /// All the tree's leaves.
    pub leaves_total: u64,
    /// The same for all nodes, leaves included.
    pub nodes_visited: u64,
    /// All the tree's nodes.
    pub nodes_total: u64,
    /// The nodes that the steps and pictures leave out.
    pub nodes_folded: u64,
    /// The steps at the nodes that are shown.
    pub steps: Vec<Step>,
    pub(super) view: View,
    pub(super) is_utility: bool,
    pub(super) explainer: Explainer,
    /// What the search took the leaves to lie within.
    pub(super) bounds: Option<(f64, f64)>,
    /// The last depth limit, the estimates that were read there, and the nodes of each depth before.
    pub(super) depth: u32,
    estimates: u64,
    earlier: Vec<u64>,
}

impl Explanation {
    pub(super) fn new(
        explainer: Explainer,
        plan: &Plan<'_>,
        survey: &Survey,
        mut view: View,
        steps: Vec<Step>,
        bound: Bound,
    ) -> Explanation {
        let (tree, cast) = (plan.cursor.tree, plan.cast);
        let choice = survey
            .choice(0)
            .filter(|_| bound == Bound::Exact || Some(bound) == view.spots[0].figure.gain());
        if choice.is_none() && bound != Bound::Exact {
            view.spots.iter_mut().for_each(|spot| spot.is_played = false);
        }
        let payoffs = match survey.worth {
            Worth::Each(payoffs) => Some(payoffs),
            _ if plan.algorithm == Algorithm::Mcts => None,
            Worth::One(value) => {
                survey.payoffs(tree, 0).filter(|_| bound == Bound::Exact).map(|mut payoffs| {
                    payoffs[cast.root] = value.points().unwrap_or(payoffs[cast.root]);
                    Payoffs::new(&payoffs[..cast.kind.players])
                })
            }
        };
        Explanation {
            algorithm: plan.algorithm,
            player: cast.root,
            value: survey.worth,
            bound,
            payoffs,
            best: tree.children(0).position(|child| Some(child) == choice),
            line: best_line(&view),
            leaves_visited: survey.leaves_visited(tree, tree.family(0)),
            leaves_total: tree.leaves(),
            nodes_visited: survey.nodes_visited(),
            nodes_total: tree.nodes(),
            nodes_folded: tree.nodes() - view.nodes(),
            steps,
            view,
            is_utility: !cast.utility.is_linear(),
            explainer,
            bounds: plan.cursor.bounds,
            depth: survey.depth,
            estimates: survey.estimates,
            earlier: survey.earlier.clone(),
        }
    }

    /// The result in a few sentences, a line each.
    pub fn summary(&self) -> String {
        self.conclusions(&bounded((self.bound, self.value))).join("\n")
    }

    pub(super) fn conclusions(&self, value: &str) -> Vec<String> {
        let samples = self.algorithm == Algorithm::Mcts;
        let what = match (samples, self.is_utility) {
            (true, _) if self.best.is_some() => "Mean of the most tried move",
            (true, _) => "Mean",
            (_, true) => "Expected utility",
            _ => "Value",
        };
        let mut first = match self.value {
            Worth::One(value) if value.plies().is_some() => {
                format!("{what} for {}, in plies", self.view.players[self.player])
            }
            Worth::One(_) => format!("{what} for {}", self.view.players[self.player]),
            Worth::Each(_) => format!("Payoffs to {}", self.view.players.join(", ")),
        } + &format!(": {value}.");
        if !self.line.is_empty() {
            first += &format!(" Best line: {}.", self.line.join(", "));
        }
        let (read, leaves) =
            (grouped(self.leaves_visited), counted(self.leaves_total, "leaf", "leaves"));
        let (visited, nodes) =
            (grouped(self.nodes_visited), counted(self.nodes_total, "node", "nodes"));
        let (title, depth) = (self.title(), self.depth);
        let effort = match self.estimates {
            _ if samples => {
                let playouts = counted(self.explainer.playouts.into(), "playout", "playouts");
                format!("{title} made {playouts}, and its own tree holds {visited} of {nodes}.")
            }
            0 => format!("{title} read {read} of {leaves}, and visited {visited} of {nodes}."),
            estimates => format!(
                "To depth {depth}, {} read {} and {read} of {leaves}, and visited {visited} of {nodes}.",
                title.to_lowercase(),
                counted(estimates, "estimate", "estimates")
            ),
        };
        let deepening = (!self.earlier.is_empty()).then(|| {
            let each = || self.earlier.iter().copied().chain([self.nodes_visited]);
            let terms = each().map(grouped).collect::<Vec<_>>().join(" + ");
            format!("Depths 1 to {depth} visited {terms} = {} nodes.", grouped(each().sum()))
        });
        let folded = format!("Folded away: {} of the {nodes}.", grouped(self.nodes_folded));
        let folded = (self.nodes_folded > 0).then_some(folded);
        [first, effort]
            .into_iter()
            .chain(deepening)
            .chain(self.best_scores())
            .chain(folded)
            .collect()
    }

    /// The history table as the search left it, with the highest score first.
    pub fn history(&self) -> Vec<Credit> {
        let changes = self.steps.iter().flat_map(|step| &step.history);
        let rows: BTreeMap<_, _> = changes.map(|credit| (credit.row, credit)).collect();
        let mut rows: Vec<_> = rows.into_values().cloned().collect();
        rows.sort_by_key(|credit| -credit.score);
        rows
    }

    fn best_scores(&self) -> impl Iterator<Item = String> {
        let table = self.history();
        self.view.players.iter().filter_map(move |player| {
            let rows = table.iter().filter(|row| row.player == *player).take(BEST_SCORES);
            let rows: Vec<_> = rows.map(|row| format!("{} ({})", row.mv, row.score)).collect();
            (!rows.is_empty())
                .then(|| format!("Best history scores for {player}: {}.", rows.join(", ")))
        })
    }

    pub(super) fn title(&self) -> String {
        match self.algorithm.name() {
            "alphabeta" => "Alpha-beta".into(),
            "mcts" => "Monte Carlo search".into(),
            "maxn" => "Max^n".into(),
            name => name[..1].to_uppercase() + &name[1..],
        }
    }

    /// For each spot, the step that last said what stands beside it, at the last depth.
    pub(super) fn endings(&self) -> Vec<Option<&Step>> {
        let mut endings = vec![None; self.view.spots.len()];
        let last_depth = self.steps.rsplit(|step| step.event == Event::Deepen).next();
        for step in last_depth.into_iter().flatten().filter(|step| step.annotates()) {
            endings[step.spot] = Some(step);
        }
        endings
    }
}

fn best_line(view: &View) -> Vec<String> {
    let chosen = |spot: &Spot| {
        spot.children.iter().map(|&child| &view.spots[child]).find(|child| view.is_chosen(child))
    };
    let name = |spot: &Spot| match spot.figure {
        _ if !spot.label.is_empty() => spot.label.clone(),
        Figure::Leaf(worth) => worth.to_string(),
        _ => spot.name.clone(),
    };
    std::iter::successors(chosen(&view.spots[0]), |spot| chosen(spot)).map(name).collect()
}
