use super::survey::Survey;
use super::view::{Figure, View};
use super::wording::{bounded, counted, grouped};
use super::{Plan, Window, Worth};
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
    }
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
    /// What is now known of the node's value, if anything.
    pub value: Option<(Bound, Worth)>,
    /// The node's window, if the algorithm has one.
    pub window: Option<Window>,
    pub(super) spot: usize,
}

pub(super) type Ending = (Option<(Bound, Worth)>, Option<Window>);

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
    /// The leaves that were read.
    pub leaves_visited: u64,
    /// All the tree's leaves.
    pub leaves_total: u64,
    /// The nodes that were visited, leaves included.
    pub nodes_visited: u64,
    /// All the tree's nodes.
    pub nodes_total: u64,
    /// The nodes that the steps and pictures leave out.
    pub nodes_folded: u64,
    /// The steps at the nodes that are shown.
    pub steps: Vec<Step>,
    pub(super) view: View,
    pub(super) is_utility: bool,
}

impl Explanation {
    pub(super) fn new(
        plan: &Plan<'_>,
        survey: &Survey,
        mut view: View,
        steps: Vec<Step>,
    ) -> Explanation {
        let (tree, cast) = (plan.cursor.tree, plan.cast);
        let bound = steps.last().and_then(|step| step.value).map_or(Bound::Exact, |it| it.0);
        let choice = survey
            .choice(0)
            .filter(|_| bound == Bound::Exact || Some(bound) == view.spots[0].figure.gain());
        if choice.is_none() && bound != Bound::Exact {
            view.spots.iter_mut().for_each(|spot| spot.is_played = false);
        }
        let payoffs = match survey.worth {
            Worth::Each(payoffs) => Some(payoffs),
            Worth::One(value) => {
                survey.payoffs(tree, 0).filter(|_| bound == Bound::Exact).map(|mut payoffs| {
                    payoffs[cast.root] = value.points().unwrap_or(payoffs[cast.root]);
                    Payoffs::new(&payoffs[..cast.kind.players])
                })
            }
        };
        Explanation {
            algorithm: plan.textbook.algorithm(),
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
        }
    }

    /// The result in a few sentences, a line each.
    pub fn summary(&self) -> String {
        self.conclusions(&bounded((self.bound, self.value))).join("\n")
    }

    pub(super) fn conclusions(&self, value: &str) -> Vec<String> {
        let what = if self.is_utility { "Expected utility" } else { "Value" };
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
        let effort =
            format!("{} read {read} of {leaves}, and visited {visited} of {nodes}.", self.title());
        let folded = format!("Folded away: {} of the {nodes}.", grouped(self.nodes_folded));
        [first, effort].into_iter().chain((self.nodes_folded > 0).then_some(folded)).collect()
    }

    pub(super) fn title(&self) -> String {
        match self.algorithm.name() {
            "alphabeta" => "Alpha-beta".into(),
            "maxn" => "Max^n".into(),
            name => name[..1].to_uppercase() + &name[1..],
        }
    }

    /// For each spot, the last that is known of its value and its window.
    pub(super) fn endings(&self) -> Vec<Ending> {
        let mut endings = vec![(None, None); self.view.spots.len()];
        self.steps.iter().for_each(|step| endings[step.spot] = (step.value, step.window));
        endings
    }
}

fn best_line(view: &View) -> Vec<String> {
    let chosen = |place: &usize| {
        view.spots[*place]
            .children
            .iter()
            .copied()
            .find(|&child| view.is_chosen(&view.spots[child]))
    };
    let name = |place: usize| match &view.spots[place] {
        spot if !spot.label.is_empty() => spot.label.clone(),
        spot => {
            if let Figure::Leaf(worth) = spot.figure {
                worth.to_string()
            } else {
                spot.name.clone()
            }
        }
    };
    std::iter::successors(chosen(&0), chosen).map(name).collect()
}
