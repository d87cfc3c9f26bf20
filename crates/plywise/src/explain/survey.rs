//! Watches a whole search, and keeps only where it went and what it chose.

use std::ops::Range;

use super::tree::{Cursor, Id, Tree};
use super::{Plan, Worth};
use crate::search::model::{Cast, Role, Vector};
use crate::search::textbook::{Notice, Observer};
use crate::{Error, Game, Turn, Value};

pub(super) struct Survey {
    cast: Cast,
    visited: Vec<bool>,
    /// The child that each node chose. The root is nobody's child, so 0 is none.
    choices: Vec<Id>,
    /// What each node is worth to whoever chooses it, if that was asked for.
    pub(super) scores: Vec<f64>,
    /// What the node last left is worth: in the end, the root.
    pub(super) worth: Worth,
    /// For each node on the way here, its role and its best value so far.
    above: Vec<(Role, Option<Worth>)>,
    /// The depth limit of the last search, of which all the above tells.
    pub(super) depth: u32,
    /// The estimates that it read.
    pub(super) estimates: u64,
    /// The nodes that each search before it visited.
    pub(super) earlier: Vec<u64>,
}

impl Survey {
    pub(super) fn of(plan: &Plan<'_>, with_scores: bool) -> Result<Survey, Error> {
        let mut survey = Survey::blank(plan, with_scores);
        plan.run(&mut survey)?;
        Ok(survey)
    }

    pub(super) fn blank(plan: &Plan<'_>, with_scores: bool) -> Survey {
        let nodes = plan.cursor.tree.nodes() as usize;
        Survey {
            cast: plan.cast,
            visited: vec![false; nodes],
            choices: vec![0; nodes],
            scores: vec![0.0; if with_scores { nodes } else { 0 }],
            worth: Value::DRAW.into(),
            above: Vec::new(),
            depth: u32::MAX,
            estimates: 0,
            earlier: Vec::new(),
        }
    }

    pub(super) fn visit(&mut self, id: Id) {
        self.visited[id as usize] = true;
    }

    /// Takes the result of a search that gave no notices.
    pub(super) fn conclude(&mut self, value: Value, line: &[Id]) {
        self.worth = value.into();
        for (&id, &child) in [0].iter().chain(line).zip(line) {
            self.choices[id as usize] = child;
        }
    }

    pub(super) fn is_visited(&self, id: Id) -> bool {
        self.visited[id as usize]
    }

    pub(super) fn choice(&self, id: Id) -> Option<Id> {
        Some(self.choices[id as usize]).filter(|&child| child != 0)
    }

    pub(super) fn nodes_visited(&self) -> u64 {
        self.visited.iter().filter(|&&is_visited| is_visited).count() as u64
    }

    pub(super) fn leaves_visited(&self, tree: &Tree, nodes: Range<Id>) -> u64 {
        tree.leaves_in(nodes).filter(|&id| self.is_visited(id)).count() as u64
    }

    /// What everyone can expect below `id` if each makes the choices that the search did. None if
    /// that leads where the search did not go.
    pub(super) fn payoffs(&self, tree: &Tree, id: Id) -> Option<Vector> {
        let actor = match tree.turn(id) {
            _ if !self.is_visited(id) => return None,
            Turn::Over(outcome) => {
                return Some(self.cast.vector(|player| outcome.payoff(player, tree.kind.players)));
            }
            turn => turn.player(),
        };
        if self.cast.role(actor) != Ok(Role::Average) {
            return self.payoffs(tree, self.choice(id)?);
        }
        let (mut sums, even) = (Vector::default(), 1.0 / tree.children(id).count() as f64);
        for child in tree.children(id) {
            let odds = if actor.is_some() { even } else { tree.odds(child) };
            if odds > 0.0 {
                sums.iter_mut()
                    .zip(self.payoffs(tree, child)?)
                    .for_each(|(sum, it)| *sum += odds * it);
            }
        }
        Some(sums)
    }

    /// The score of the node last left to its parent, where `cursor` stands.
    fn score(&self, cursor: &Cursor<'_>, role: Role) -> f64 {
        let chooser = cursor.turn().player().filter(|_| role != Role::Min);
        let number = match self.worth {
            Worth::Each(payoffs) => payoffs.of(chooser.unwrap_or(self.cast.root)),
            Worth::One(Value::Points(points)) => points,
            Worth::One(Value::Win(plies)) => f64::MAX / f64::from(plies + 1),
            Worth::One(Value::Loss(plies)) => f64::MIN / f64::from(plies + 1),
        };
        // Adding 0 turns -0 into 0, so that the two tie.
        0.0 + if role == Role::Min { -number } else { number }
    }
}

impl<'a> Observer<Cursor<'a>> for Survey {
    fn see(&mut self, cursor: &Cursor<'a>, notice: Notice<'_, Id>) {
        if let (Notice::Deepen(_), true) = (&notice, self.is_visited(0)) {
            self.earlier.push(self.nodes_visited());
            self.visited.fill(false);
            self.choices.fill(0);
        }
        self.visit(cursor.at);
        match notice {
            Notice::Deepen(depth) => (self.depth, self.estimates) = (depth, 0),
            Notice::Leaf(worth) => {
                self.worth = worth;
                self.estimates += u64::from(!cursor.tree.is_leaf(cursor.at));
            }
            Notice::Enter(role, _) => self.above.push((role, None)),
            Notice::Leave(worth) => {
                self.worth = worth;
                self.above.pop();
            }
            Notice::Update { mv: &child, so_far, .. } => {
                let Some((role, best)) = self.above.last_mut().filter(|it| it.0 != Role::Average)
                else {
                    return;
                };
                let role = *role;
                if best.replace(so_far) != Some(so_far) {
                    self.choices[cursor.at as usize] = child;
                }
                if !self.scores.is_empty() {
                    self.scores[child as usize] = self.score(cursor, role);
                }
            }
            _ => {}
        }
    }
}
