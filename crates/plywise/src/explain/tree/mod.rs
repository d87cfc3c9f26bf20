//! A game tree held in memory, and the ways to get one.

mod commas;
mod cursor;
mod efg;
mod estimates;
mod exercise;
mod layers;
mod nfg;
mod sets;
mod source;
mod text;
mod tokens;
mod unfold;

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

pub(super) use cursor::{Cursor, Sequence};
pub(crate) use efg::starts_with_word;
pub(super) use estimates::Estimates;
pub use exercise::Exercise;
pub use layers::Layers;
pub(crate) use sets::gambit_walk;
pub use unfold::Unfold;

use crate::game::{Kind, Payoffs};
use crate::search::textbook::MAX_PLY;
use crate::{Error, Outcome, Player, Turn};

/// A node's place in preorder. The root is 0.
pub(super) type Id = u32;

/// Rows of cells, from the top. An empty cell is empty text.
pub type Board = Vec<Vec<String>>;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Player(u8),
    Chance,
    Win(u8),
    /// Where its numbers start in [`Tree::points`].
    Points(u32),
}

struct Node {
    /// The node after the last of its descendants.
    end: Id,
    content: Content,
    /// Its probability, if its parent is chance.
    odds: f64,
}

/// What stands at a node of a game's tree: the move that led there, and the board.
type Captions = Box<dyn Fn(&[usize]) -> (String, Board) + Send + Sync>;

/// A game tree: typed in, read from a Gambit file, or [unfolded](Unfold) from a game.
///
/// | text | |
/// | --- | --- |
/// | `((3 17) (2 12))` or `[[3, 17], [2, 12]]` | layers alternate max, min and so on, or follow [`Layers`] |
/// | `max(min(3 12) chance(0.5: 2, 1/2: 4))` | kinds and probabilities written out |
/// | `max(left=min(3 12) "far right"=8)` | labels |
/// | `max(min~4(3 12) ~5(2 8))` | estimates at inner nodes, for a [depth limit](super::Explainer::depth) |
/// | `p1(p2(<1,6,6> <7,1,2>) p3(<6,1,2> <7,2,1>))` | a payoff for each player |
/// | `EFG 2 R ...` | a Gambit game of perfect information |
pub struct Tree {
    nodes: Vec<Node>,
    points: Vec<f64>,
    /// In the order of their nodes.
    labels: Vec<(Id, Box<str>)>,
    /// At inner nodes, in their order. They are for the same player as a leaf's one number.
    estimates: Vec<(Id, f64)>,
    /// In a game's tree, each node's [`move_code`](crate::Game::move_code).
    codes: Vec<u16>,
    captions: Option<Captions>,
    pub(super) players: Vec<String>,
    pub(super) kind: Kind,
    /// Whose value a leaf's one number is. None if a leaf has a number for each player.
    pub(super) viewpoint: Option<Player>,
    pub(super) bounds: Option<RangeInclusive<f64>>,
    sum_bound: Option<f64>,
    is_from_gambit: bool,
}

impl Tree {
    /// The most nodes in a tree that is read from text.
    pub const MAX_NODES: usize = 30_000_000;
    /// The most inner nodes on the way to a leaf.
    pub const MAX_DEPTH: usize = MAX_PLY as usize;

    /// Reads a tree whose brackets, where they name no kind, follow `layers`.
    pub fn with_layers(text: &str, layers: &Layers) -> Result<Tree, Error> {
        if efg::is_efg(text) {
            return Err(Error::Request(
                "a Gambit file says who moves, so it takes no layers".into(),
            ));
        }
        text::read(text, Some(layers))
    }

    /// Declares that every leaf lies within `bounds`, and fails if one does not. Star1 and Star2 need
    /// that. It also lets max^n prune, by the greatest sum of any leaf's payoffs.
    pub fn bounded(self, bounds: RangeInclusive<f64>) -> Result<Tree, Error> {
        let ((lowest, highest), (least, most)) =
            (self.leaf_range().into_inner(), bounds.clone().into_inner());
        if !(least.is_finite() && most.is_finite() && least <= lowest && highest <= most) {
            return Err(Error::Request(format!(
                "the bounds {least}..{most} must be finite and hold every leaf, and those run from {lowest} to {highest}"
            )));
        }
        let sums = self.points.chunks(self.width()).map(|payoffs| payoffs.iter().sum());
        Ok(Tree { sum_bound: sums.reduce(f64::max), bounds: Some(bounds), ..self })
    }

    /// The players' names. Max is player 0 and Min player 1.
    pub fn players(&self) -> &[String] {
        &self.players
    }

    /// Whether it was read from a Gambit file, in which every player has a payoff of its own.
    pub fn is_from_gambit(&self) -> bool {
        self.is_from_gambit
    }

    /// The number of nodes, leaves included.
    pub fn nodes(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// The number of leaves.
    pub fn leaves(&self) -> u64 {
        self.leaves_in(self.family(0)).count() as u64
    }

    /// How many nodes can be taken in at a glance, in words or in a picture. A game's nodes are wide,
    /// and so are folds.
    pub fn legible_nodes(&self, is_picture: bool) -> usize {
        let whole = if self.captions.is_some() { 60 } else { 400 };
        if is_picture && self.nodes.len() > whole { 24 } else { whole }
    }

    fn empty(viewpoint: Option<Player>) -> Tree {
        Tree {
            nodes: Vec::new(),
            points: Vec::new(),
            labels: Vec::new(),
            estimates: Vec::new(),
            codes: Vec::new(),
            captions: None,
            players: Vec::new(),
            kind: Kind::new(),
            viewpoint,
            bounds: None,
            sum_bound: None,
            is_from_gambit: false,
        }
    }

    /// Adds a node below the last one that is still open. An inner node stays open until it is closed.
    fn add(&mut self, content: Content, odds: f64, label: &str) -> Result<Id, String> {
        if self.nodes.len() >= Tree::MAX_NODES {
            return Err(format!("a tree may have at most {} nodes", Tree::MAX_NODES));
        }
        let id = self.nodes.len() as Id;
        self.nodes.push(Node { end: id + 1, content, odds });
        self.kind.chance |= content == Content::Chance;
        if !label.is_empty() {
            self.labels.push((id, label.into()));
        }
        Ok(id)
    }

    fn add_points(&mut self, points: &[f64], odds: f64, label: &str) -> Result<Id, String> {
        let start = self.points.len() as u32;
        self.points.extend(points);
        self.add(Content::Points(start), odds, label)
    }

    fn close(&mut self, id: Id) {
        self.nodes[id as usize].end = self.nodes.len() as Id;
    }

    /// The numbers in a leaf.
    fn width(&self) -> usize {
        if self.viewpoint.is_some() { 1 } else { self.kind.players }
    }

    /// A node and its descendants.
    pub(super) fn family(&self, id: Id) -> Range<Id> {
        id..self.nodes[id as usize].end
    }

    pub(super) fn is_leaf(&self, id: Id) -> bool {
        self.family(id).len() == 1
    }

    pub(super) fn leaves_in(&self, nodes: Range<Id>) -> impl Iterator<Item = Id> {
        nodes.filter(|&id| self.is_leaf(id))
    }

    pub(super) fn children(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        let end = self.family(id).end;
        let within = move |child: Id| (child < end).then_some(child);
        std::iter::successors(within(id + 1), move |&child| within(self.family(child).end))
    }

    pub(super) fn odds(&self, id: Id) -> f64 {
        self.nodes[id as usize].odds
    }

    pub(super) fn turn(&self, id: Id) -> Turn {
        match self.nodes[id as usize].content {
            Content::Player(player) => Turn::Player(player.into()),
            Content::Chance => Turn::Chance,
            Content::Win(player) => Turn::Over(Outcome::Win(player.into())),
            Content::Points(start) => {
                let points = &self.points[start as usize..][..self.width()];
                let Some(viewpoint) = self.viewpoint else {
                    return Turn::Over(Outcome::Points(Payoffs::new(points)));
                };
                let mut payoffs = [-points[0]; Payoffs::MAX_PLAYERS];
                payoffs[viewpoint] = points[0];
                Turn::Over(Outcome::Points(Payoffs::new(&payoffs[..self.kind.players])))
            }
        }
    }

    /// The label and board of the node `id`, which `path` leads to.
    pub(super) fn caption(&self, id: Id, path: &[usize]) -> (String, Board) {
        match (&self.captions, self.labels.binary_search_by_key(&id, |label| label.0)) {
            (Some(captions), _) => captions(path),
            (None, Ok(place)) => (self.labels[place].1.to_string(), Board::new()),
            (None, Err(_)) => Default::default(),
        }
    }

    /// Whether it was unfolded from a game.
    pub(super) fn is_unfolded(&self) -> bool {
        self.captions.is_some()
    }

    /// From the least number in any leaf, or in an estimate that was typed, to the greatest.
    pub fn leaf_range(&self) -> RangeInclusive<f64> {
        let typed = if self.is_unfolded() { &[] } else { &self.estimates[..] };
        let points = || self.points.iter().copied().chain(typed.iter().map(|it| it.1));
        points().reduce(f64::min).unwrap_or(0.0)..=points().reduce(f64::max).unwrap_or(0.0)
    }

    /// Whether there are two players, and one's gain is always the other's loss.
    pub(super) fn is_strictly_competitive(&self) -> bool {
        let sum = |pair: &[f64]| pair[0] + pair[1];
        let is_constant = |pair| (sum(pair) - sum(&self.points)).abs() < 1e-9;
        self.kind.players == 2 && self.viewpoint.is_none() && self.points.chunks(2).all(is_constant)
    }
}

impl FromStr for Tree {
    type Err = Error;

    fn from_str(text: &str) -> Result<Tree, Error> {
        if efg::is_efg(text) { efg::read(text) } else { text::read(text, None) }
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tree").field("nodes", &self.nodes()).finish_non_exhaustive()
    }
}

fn too_deep() -> String {
    format!("a tree may be nested at most {} deep", Tree::MAX_DEPTH)
}
