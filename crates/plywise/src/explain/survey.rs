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
    pub(super) merits: Vec<f64>,
    /// What the node last left is worth: in the end, the root.
    pub(super) worth: Worth,
    /// For each node on the way here, its role and its best value so far.
    above: Vec<(Role, Option<Worth>)>,
}

impl Survey {
    pub(super) fn of(plan: &Plan<'_>, with_merits: bool) -> Result<Survey, Error> {
        let nodes = plan.cursor.tree.nodes() as usize;
        let mut survey = Survey {
            cast: plan.cast,
            visited: vec![false; nodes],
            choices: vec![0; nodes],
            merits: vec![0.0; if with_merits { nodes } else { 0 }],
            worth: Value::DRAW.into(),
            above: Vec::new(),
        };
        plan.run(&mut survey)?;
        Ok(survey)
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

    /// The merit of the node last left to its parent, where `cursor` stands.
    fn merit(&self, cursor: &Cursor<'_>, role: Role) -> f64 {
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
        self.visited[cursor.at as usize] = true;
        match notice {
            Notice::Leaf(worth) => self.worth = worth,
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
                if !self.merits.is_empty() {
                    self.merits[child as usize] = self.merit(cursor, role);
                }
            }
            _ => {}
        }
    }
}
