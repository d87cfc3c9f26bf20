//! The part of a searched tree that is shown. The rest is folded.

use std::collections::{HashMap, VecDeque};

use super::survey::Survey;
use super::tree::{Board, Id, Tree};
use super::wording::{counted, grouped, printable, shortened};
use super::{Bound, Explainer, Plan, Worth};
use crate::game::Payoffs;
use crate::search::Algorithm;
use crate::search::model::{Cast, Role};
use crate::{Player, Turn};

const LONGEST_MENTION: usize = 60;

#[derive(Clone, Copy, Debug)]
pub(super) enum Figure {
    /// The actor is a player, or none for chance.
    Inner(Role, Option<Player>),
    /// What it pays, before any utility.
    Leaf(Worth),
    Fold(Fold),
}

impl Default for Figure {
    fn default() -> Figure {
        Figure::Fold(Fold::default())
    }
}

/// Stands for some of a node's children, and all below them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fold {
    children: u64,
    leaves: u64,
    read: u64,
}

impl Fold {
    /// A question does not tell how many leaves were read.
    pub(super) fn lines(self, is_question: bool) -> Vec<String> {
        let folded = format!("{} folded", grouped(self.children));
        let mut lines = vec![folded, counted(self.leaves, "leaf", "leaves")];
        lines.extend((!is_question).then(|| format!("{} read", grouped(self.read))));
        lines
    }
}

/// A place in the view.
#[derive(Clone, Debug, Default)]
pub(super) struct Spot {
    pub(super) figure: Figure,
    /// Its node, or for a fold its parent's.
    pub(super) id: Id,
    pub(super) path: Vec<usize>,
    pub(super) parent: Option<usize>,
    pub(super) children: Vec<usize>,
    /// Inner nodes are A, B, C and so on.
    pub(super) name: String,
    pub(super) label: String,
    pub(super) board: Board,
    pub(super) odds: Option<f64>,
    pub(super) estimate: Option<f64>,
    /// The players' moves on the way here.
    pub(super) ply: u32,
    pub(super) is_visited: bool,
    /// Whether it lies past the depth limit, or outside the tree of Monte Carlo search. It is then
    /// not visited, though not pruned either.
    pub(super) is_beyond: bool,
    /// Whether best play can lead here.
    pub(super) is_played: bool,
}

#[derive(Clone, Debug)]
pub(super) struct View {
    /// The root first, and each before its children.
    pub(super) spots: Vec<Spot>,
    pub(super) places: HashMap<Id, usize>,
    pub(super) players: Vec<String>,
}

impl View {
    pub(super) fn new(plan: &Plan<'_>, survey: &Survey, explainer: &Explainer) -> View {
        let (tree, cast) = (plan.cursor.tree, plan.cast);
        let shown = shown_children(tree, survey, explainer.max_nodes);
        let players = tree.players.iter().map(|name| printable(name)).collect();
        let mut view = View { spots: Vec::new(), places: HashMap::new(), players };
        view.spots.push(Spot::of(tree, cast, survey, 0, Vec::new()));
        let (mut place, mut named) = (0, 0);
        while let Some(spot) = view.spots.get(place) {
            if !matches!(spot.figure, Figure::Fold(_)) {
                view.places.insert(spot.id, place);
            }
            if let Figure::Inner(role, actor) = spot.figure {
                let shown = shown.get(&spot.id).map_or(&[][..], Vec::as_slice);
                let children = spot.offspring(tree, cast, survey, shown);
                let even = 1.0 / tree.children(spot.id).count() as f64;
                let (first, is_played, choice) =
                    (view.spots.len(), spot.is_played, survey.choice(spot.id));
                for mut child in children {
                    child.parent = Some(place);
                    if !matches!(child.figure, Figure::Fold(_)) {
                        let averages = role == Role::Average;
                        child.odds = averages.then(|| actor.map_or(tree.odds(child.id), |_| even));
                        child.is_played &= is_played && (averages || choice == Some(child.id));
                    }
                    view.spots.push(child);
                }
                view.spots[place].children = (first..view.spots.len()).collect();
                view.spots[place].name = letters(named);
                named += 1;
            }
            place += 1;
        }
        // A game has an estimate for every node, which matters only under a limit.
        let shows_estimates = !tree.is_unfolded() || explainer.deepens || explainer.depth.is_some();
        for place in 0..view.spots.len() {
            let is_past = view.is_past(place, survey.depth);
            let spot = &mut view.spots[place];
            spot.is_beyond = is_past || plan.algorithm == Algorithm::Mcts && !spot.is_visited;
            spot.estimate = spot.estimate.filter(|_| shows_estimates);
        }
        view
    }

    /// Whether a search to this depth stops short of a spot.
    pub(super) fn is_past(&self, place: usize, depth: u32) -> bool {
        self.spots[place].parent.is_some_and(|parent| self.spots[parent].ply >= depth)
    }

    /// `B`, `B (left)`, `the leaf (left)` or `the leaf 3`.
    pub(super) fn mention(&self, place: usize) -> String {
        let Spot { figure, name, label, .. } = &self.spots[place];
        match (figure, shortened(label, LONGEST_MENTION).as_str()) {
            (Figure::Leaf(worth), "") => format!("the leaf {worth}"),
            (Figure::Leaf(_), label) => format!("the leaf ({label})"),
            (_, "") => name.clone(),
            (_, label) => format!("{name} ({label})"),
        }
    }

    pub(super) fn actor_name(&self, actor: Option<Player>) -> &str {
        actor.map_or("chance", |player| &self.players[player])
    }

    /// The name of whoever acts at an inner node.
    pub(super) fn actor_at(&self, place: usize) -> &str {
        let figure = self.spots[place].figure;
        self.actor_name(if let Figure::Inner(_, actor) = figure { actor } else { None })
    }

    /// Whether the edge down to this spot is a choice of best play.
    pub(super) fn is_chosen(&self, spot: &Spot) -> bool {
        spot.is_played && spot.parent.is_some() && spot.odds.is_none()
    }

    /// The nodes that are not folded away.
    pub(super) fn nodes(&self) -> u64 {
        self.places.len() as u64
    }
}

impl Spot {
    pub(super) fn is_pruned(&self) -> bool {
        !self.is_visited && !self.is_beyond
    }

    fn of(tree: &Tree, cast: Cast, survey: &Survey, id: Id, path: Vec<usize>) -> Spot {
        let figure = match tree.turn(id) {
            Turn::Over(outcome) if cast.has(Role::Selfish) => {
                let payoffs = cast.vector(|player| outcome.payoff(player, cast.kind.players));
                Figure::Leaf(Worth::Each(Payoffs::new(&payoffs[..cast.kind.players])))
            }
            Turn::Over(outcome) => {
                Figure::Leaf(outcome.value(cast.root, plies(tree, &path)).into())
            }
            turn => {
                let role = cast.role(turn.player()).unwrap_or(Role::Average);
                // Among selfish players, the one at the root is no different.
                let is_selfish = role == Role::Max && cast.has(Role::Selfish);
                Figure::Inner(if is_selfish { Role::Selfish } else { role }, turn.player())
            }
        };
        let ((label, board), is_visited) = (tree.caption(id, &path), survey.is_visited(id));
        Spot {
            figure,
            id,
            label: printable(&label),
            board,
            estimate: tree.estimate(id),
            ply: plies(tree, &path),
            is_played: is_visited,
            is_visited,
            path,
            ..Spot::default()
        }
    }

    /// The `shown` children, which are in order, and a fold for any others.
    fn offspring(&self, tree: &Tree, cast: Cast, survey: &Survey, shown: &[Id]) -> Vec<Spot> {
        let (mut spots, mut fold) = (Vec::new(), Fold::default());
        for (index, child) in tree.children(self.id).enumerate() {
            if shown.get(spots.len()) == Some(&child) {
                let path = [&self.path[..], &[index]].concat();
                spots.push(Spot::of(tree, cast, survey, child, path));
            } else {
                fold.children += 1;
                fold.leaves += tree.leaves_in(tree.family(child)).count() as u64;
                fold.read += survey.leaves_visited(tree, tree.family(child));
            }
        }
        if fold.children > 0 {
            let (figure, path) = (Figure::Fold(fold), self.path.clone());
            spots.push(Spot {
                figure,
                id: self.id,
                path,
                is_visited: fold.read > 0,
                ..Spot::default()
            });
        }
        spots
    }
}

/// The players' moves on a path.
fn plies(tree: &Tree, path: &[usize]) -> u32 {
    let (mut id, mut plies) = (0, 0);
    for &index in path {
        plies += u32::from(tree.turn(id) != Turn::Chance);
        id = tree.children(id).nth(index).unwrap_or(id);
    }
    plies
}

/// For each node that is opened, the children that are shown.
///
/// Of a tree that is too large, the best line is opened first, and then the other visited nodes from
/// the top. Each shows its best child, and then the first that were visited.
fn shown_children(tree: &Tree, survey: &Survey, max_nodes: usize) -> HashMap<Id, Vec<Id>> {
    if tree.nodes() <= max_nodes as u64 {
        return tree.family(0).map(|id| (id, tree.children(id).collect())).collect();
    }
    let (mut shown, mut room) = (HashMap::new(), max_nodes.saturating_sub(1));
    let mut waiting = VecDeque::from([(0, true)]);
    while let Some((id, is_on_line)) = waiting.pop_front() {
        let widest = if id == 0 { (max_nodes / 6).max(9) } else { (max_nodes / 20).max(3) };
        let choice = survey.choice(id);
        let others = tree.children(id).filter(|&child| Some(child) != choice);
        let by_visit =
            |wanted| others.clone().filter(move |&child| survey.is_visited(child) == wanted);
        let ranked = choice.into_iter().chain(by_visit(true)).chain(by_visit(false));
        let mut children: Vec<Id> = ranked.take(widest.min(room)).collect();
        room -= children.len();
        let next_on_line = children.first().copied().filter(|_| is_on_line);
        children.sort_unstable();
        for &child in children.iter().filter(|&&child| survey.is_visited(child)) {
            match next_on_line == Some(child) {
                true => waiting.push_front((child, true)),
                false => waiting.push_back((child, false)),
            }
        }
        shown.insert(id, children);
    }
    shown
}

/// A to Z, and then AA.
fn letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letters(number / 26 - 1)) }
}

impl Figure {
    /// What one child's value makes of this node's, if it chooses by a single value.
    pub(super) fn gain(self) -> Option<Bound> {
        match self {
            Figure::Inner(Role::Max, _) => Some(Bound::Lower),
            Figure::Inner(Role::Min, _) => Some(Bound::Upper),
            _ => None,
        }
    }
}
