//! Watches a search, and makes steps of what happens at the nodes that are shown.

mod negamax;
mod ordering;
mod sentences;

use std::collections::HashMap;

use super::tree::{Cursor, Id, Tree};
use super::view::View;
use super::{Bound, Event, Plan, Step, Window, Worth};
use crate::search::Algorithm;
use crate::search::model::Role;
use crate::search::textbook::{Notice, Observer};
use crate::{Error, Value};

/// What is known at an inner node on the way to the current one.
#[derive(Clone, Copy)]
struct Frame {
    id: Id,
    /// None if it is folded away.
    spot: Option<usize>,
    role: Role,
    given: Option<Window>,
    window: Option<Window>,
    /// The spots that set alpha and beta, unless the first window did.
    setters: [Option<usize>; 2],
    /// The best value so far, or the weighted sum.
    so_far: Option<Worth>,
    /// The bounds on an average.
    range: Option<(f64, f64)>,
    /// Whether the best child's value is exact, or for an average, every child's.
    is_exact: bool,
    /// The children whose search is over.
    finished: usize,
    /// The folded children that have been searched since the last step.
    unsaid: u64,
    is_cut: bool,
}

impl Frame {
    /// What the children so far show of the node's value.
    fn known(&self) -> Option<(Bound, Worth)> {
        let so_far = self.so_far.filter(|_| self.is_exact)?;
        match (self.role, so_far) {
            (Role::Max, Worth::One(_)) => Some((Bound::Lower, so_far)),
            (Role::Min, Worth::One(_)) => Some((Bound::Upper, so_far)),
            _ => None,
        }
    }

    /// A value outside the window is a bound, unless every child that bears on it was searched.
    fn bound_of(&self, worth: Worth) -> Bound {
        let is_whole = self.is_exact && !self.is_cut;
        let (Worth::One(value), Some(given)) = (worth, self.given) else { return Bound::Exact };
        let is_sum =
            |(least, _): (f64, f64)| value.points().is_some_and(|it| (it - least).abs() < 1e-9);
        match is_whole && (self.so_far == Some(worth) || self.range.is_some_and(is_sum)) {
            false if value <= given.alpha => Bound::Upper,
            false if value >= given.beta => Bound::Lower,
            _ => Bound::Exact,
        }
    }
}

/// A node that has just been left.
#[derive(Clone, Copy, Default)]
struct Returned {
    /// None for a probe that showed nothing.
    worth: Option<(Bound, Worth)>,
    is_probe: bool,
    /// Whether it was read rather than searched, as a leaf is and a node at the depth limit.
    is_leaf: bool,
}

pub(super) struct Narrator<'a> {
    tree: &'a Tree,
    view: &'a View,
    plan: &'a Plan<'a>,
    /// The limit of the search that is under way, and the nodes that it has visited.
    depth: u32,
    visited: Vec<bool>,
    /// The children of the node last reached, if the search has ordered them itself.
    sequence: Vec<Id>,
    table: ordering::Reported,
    above: Vec<Frame>,
    returned: Returned,
    /// For each node that was probed and has not been entered since, what its first child gave.
    probed: HashMap<Id, Returned>,
    steps: Vec<Step>,
}

impl<'a> Narrator<'a> {
    /// The steps, and how the root's value stands to the true one.
    pub(super) fn narrate(plan: &'a Plan<'a>, view: &'a View) -> Result<(Vec<Step>, Bound), Error> {
        let (tree, (above, probed, steps, sequence, table)) =
            (plan.cursor.tree, Default::default());
        let mut narrator = Narrator {
            tree,
            view,
            plan,
            depth: u32::MAX,
            visited: vec![false; tree.nodes() as usize],
            sequence,
            table,
            above,
            returned: Returned::default(),
            probed,
            steps,
        };
        plan.run(&mut narrator)?;
        Ok((narrator.steps, narrator.returned.worth.map_or(Bound::Exact, |known| known.0)))
    }

    /// Whether each value is told as the mover at its node sees it.
    fn negates(&self) -> bool {
        self.plan.algorithm == Algorithm::Negamax && !self.plan.cast.averages()
    }

    /// The spot of a child of the current node, or of the root. Says first what was folded before it.
    fn arrive(&mut self, id: Id) -> Option<usize> {
        let may_show = self.above.last().is_none_or(|parent| parent.spot.is_some());
        let spot = *may_show.then(|| self.view.places.get(&id))??;
        self.catch_up();
        Some(spot)
    }

    fn catch_up(&mut self) {
        if let Some(frame) = self.above.last_mut().filter(|frame| frame.unsaid > 0) {
            let (before, _) = (*frame, std::mem::take(&mut frame.unsaid));
            self.say(Event::Fold, |it| it.folded(&before));
        }
    }

    /// Adds a step at the current inner node, if that is shown.
    fn say(&mut self, event: Event, text: impl FnOnce(&Self) -> String) {
        if let Some(frame @ &Frame { spot: Some(spot), window, .. }) = self.above.last() {
            self.push(event, spot, text(self), frame.known(), window);
        }
    }

    fn push(
        &mut self,
        event: Event,
        spot: usize,
        text: String,
        worth: Option<(Bound, Worth)>,
        window: Option<Window>,
    ) {
        let side =
            if self.negates() { self.side_at(spot, event == Event::Leaf) } else { Role::Max };
        self.steps.push(Step {
            value: worth.map(|known| negamax::own(side, known)),
            window: window.map(|window| negamax::own_window(side, window)),
            depth: Some(self.depth).filter(|_| self.plan.deepens),
            history: self.table.take_changes(),
            ..Step::new(event, self.view, spot, self.with_winners(text))
        });
    }

    /// Values are the first mover's, which a sentence about another player would hide. Only a game's
    /// tree has wins, and its labels are single words.
    fn with_winners(&self, text: String) -> String {
        if self.negates() || !self.tree.is_unfolded() {
            return text;
        }
        let (root, players) = (self.plan.cast.root, &self.view.players);
        let loss = match players.len() {
            2 => format!("{}'s win in ", players[1 - root]),
            _ => format!("{}'s loss in ", players[root]),
        };
        text.replace("win in ", &format!("{}'s win in ", players[root])).replace("loss in ", &loss)
    }

    fn leaf(&mut self, id: Id, worth: Worth) {
        self.returned =
            Returned { worth: Some((Bound::Exact, worth)), is_probe: false, is_leaf: true };
        if let Some(spot) = self.arrive(id) {
            self.push(Event::Leaf, spot, self.read(spot, worth), self.returned.worth, None);
        }
    }

    fn enter(&mut self, event: Event, id: Id, role: Role, window: Option<Window>) {
        let spot = self.arrive(id);
        let setters = self.above.last().map_or([None; 2], |parent| match parent.role {
            Role::Average => [parent.spot; 2],
            _ => parent.setters,
        });
        let first = self.probed.remove(&id);
        self.returned = first.unwrap_or(self.returned);
        let frame = Frame {
            id,
            spot,
            role,
            given: window,
            window,
            setters,
            so_far: None,
            range: None,
            is_exact: true,
            finished: 0,
            unsaid: 0,
            is_cut: false,
        };
        self.above.push(frame);
        self.say(event, |it| it.entered(&frame, event, first.is_some()) + &it.reordering(id, role));
    }

    /// Takes in the child that has just been left. `change` notes what that does to the node.
    fn update(&mut self, child: Id, change: impl FnOnce(&mut Frame)) {
        let (Some(frame), returned) = (self.above.last_mut(), self.returned) else { return };
        let (before, is_exact) = (*frame, matches!(returned.worth, Some((Bound::Exact, _))));
        change(frame);
        frame.finished += usize::from(!returned.is_probe);
        if frame.role == Role::Average {
            frame.is_exact &= is_exact || returned.is_probe;
        } else if frame.so_far != before.so_far {
            frame.is_exact = is_exact;
        }
        if let (Some(old), Some(new)) = (before.window, frame.window) {
            let moved = [old.alpha != new.alpha, old.beta != new.beta];
            frame.setters =
                [0, 1].map(|end| if moved[end] { frame.spot } else { frame.setters[end] });
        }
        match frame.spot.map(|_| self.view.places.get(&child)) {
            Some(Some(&child)) => {
                let frame = *frame;
                self.say(Event::Update, |it| it.updated(&before, &frame, child));
            }
            Some(None) => frame.unsaid += u64::from(!returned.is_probe),
            None => {}
        }
    }

    /// A cut after the last child skips nothing, and is no step.
    fn cut(&mut self, reason: impl FnOnce(&Self, &Frame) -> String) {
        self.catch_up();
        let Some(frame) = self.above.last_mut() else { return };
        let is_possible = |&child: &Id| frame.role != Role::Average || self.tree.odds(child) != 0.0;
        frame.is_cut =
            self.tree.children(frame.id).filter(is_possible).nth(frame.finished).is_some();
        if let frame @ Frame { is_cut: true, .. } = *frame {
            self.say(Event::Cut, |it| reason(it, &frame) + &it.skipped(&frame));
        }
    }

    fn leave(&mut self, worth: Worth) {
        self.catch_up();
        let Some(frame) = self.above.pop() else { return };
        // Max^n gives no bound after a cut, only payoffs that the node above will not want.
        let known = Some((frame.bound_of(worth), worth));
        self.returned = Returned { worth: known, is_probe: false, is_leaf: false };
        if let Some(spot) = frame.spot {
            let shown = known.filter(|_| !frame.is_cut || frame.given.is_some());
            self.push(Event::Leave, spot, self.left(&frame, worth), shown, frame.window);
        }
    }

    fn end_probe(&mut self, first: f64) {
        let Some(frame) = self.above.pop() else { return };
        let (value, window) = (Value::Points(first), frame.given.unwrap_or(Window::OPEN));
        let bound = match frame.role {
            Role::Max => (value > window.alpha).then_some(Bound::Lower),
            _ => (value < window.beta).then_some(Bound::Upper),
        };
        self.probed.insert(frame.id, self.returned);
        let worth = bound.map(|bound| (bound, value.into()));
        self.returned = Returned { worth, is_probe: true, is_leaf: false };
        if let Some(spot) = frame.spot {
            self.push(Event::Leave, spot, self.probe_result(spot), worth, frame.window);
        }
    }
}

impl<'a> Observer<Cursor<'a>> for Narrator<'_> {
    fn see(&mut self, cursor: &Cursor<'a>, notice: Notice<'_, Id>) {
        self.visited[cursor.at as usize] = true;
        match notice {
            Notice::Deepen(depth) => self.deepen(depth),
            Notice::Ordered(children) => children.clone_into(&mut self.sequence),
            Notice::Credit { mv: &child, score, has_cut } => {
                self.credit(child, cursor.code(child), score, has_cut)
            }
            Notice::Leaf(worth) => self.leaf(cursor.at, worth),
            Notice::Enter(role, window) => self.enter(Event::Enter, cursor.at, role, window),
            Notice::Probe(role, window) => self.enter(Event::Probe, cursor.at, role, Some(window)),
            Notice::Update { mv, so_far, window } => self.update(*mv, |frame| {
                (frame.so_far, frame.window) = (Some(so_far), window.or(frame.window));
            }),
            Notice::Narrow { mv, least, most } => {
                self.update(*mv, |frame| frame.range = Some((least, most)))
            }
            Notice::Cut => self.cut(Narrator::window_cut),
            Notice::ShallowCut { rival, sure_of, left } => {
                self.cut(|it, frame| it.shallow_cut(frame, rival, sure_of, left))
            }
            Notice::Leave(worth) => self.leave(worth),
            Notice::Probed(first) => self.end_probe(first),
        }
    }
}
