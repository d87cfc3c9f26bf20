//! The sentences of negamax, in which each value is that of whoever moves at its node.

use super::sentences::window_change;
use super::{Frame, Narrator};
use crate::explain::view::Figure;
use crate::explain::wording::{bounded, edge};
use crate::explain::{Bound, Window, Worth};
use crate::search::model::Role;

/// What is known of a value for the root's player, as the player of this role sees it.
pub(super) fn own(role: Role, known: (Bound, Worth)) -> (Bound, Worth) {
    match (role, known) {
        (Role::Min, (Bound::Lower, Worth::One(value))) => (Bound::Upper, (-value).into()),
        (Role::Min, (Bound::Upper, Worth::One(value))) => (Bound::Lower, (-value).into()),
        (Role::Min, (bound, Worth::One(value))) => (bound, (-value).into()),
        _ => known,
    }
}

pub(super) fn own_window(role: Role, window: Window) -> Window {
    if role == Role::Min { -window } else { window }
}

impl Frame {
    /// With its values and windows as its mover sees them.
    pub(super) fn for_mover(&self) -> Frame {
        let [given, window] =
            [self.given, self.window].map(|it| it.map(|it| own_window(self.role, it)));
        let so_far = self.so_far.map(|worth| own(self.role, (Bound::Exact, worth)).1);
        Frame { given, window, so_far, ..*self }
    }
}

impl Narrator<'_> {
    /// Whose a node's value is: its mover's, and at a leaf the rival's of whoever moved there.
    pub(super) fn side_at(&self, spot: usize, is_leaf: bool) -> Role {
        let role = |spot: usize| match self.view.spots[spot].figure {
            Figure::Inner(role, _) => role,
            _ => Role::Max,
        };
        match self.view.spots[spot].parent.filter(|_| is_leaf).map(role) {
            Some(Role::Max) => Role::Min,
            Some(_) => Role::Max,
            None => role(spot),
        }
    }

    pub(super) fn side_name(&self, side: Role) -> &str {
        let player =
            (self.plan.cast.root + usize::from(side == Role::Min)) % self.view.players.len();
        self.view.actor_name(Some(player))
    }

    pub(super) fn negamax_read(&self, spot: usize, worth: Worth) -> String {
        let side = self.side_at(spot, true);
        let (_, worth) = own(side, (Bound::Exact, worth));
        format!(" For {}, whose turn it would be, that is {worth}.", self.side_name(side))
    }

    pub(super) fn negamax_entered(&self, frame: &Frame) -> String {
        let (node, who) = (self.view.mention(frame.spot.unwrap_or(0)), self.who(frame));
        let window = frame.for_mover().window.unwrap_or(Window::OPEN);
        let origin = match self.above.iter().nth_back(1).filter(|it| it.role != frame.role) {
            Some(parent) => format!(": that of {}, negated and swapped", self.spot(parent).name),
            None => String::new(),
        };
        format!(
            "Enter {node}, where {who} takes the highest value for itself. The window is {window}{origin}."
        )
    }

    pub(super) fn negamax_updated(&self, before: &Frame, frame: &Frame, child: usize) -> String {
        let (name, who) = (&self.spot(frame).name, self.who(frame));
        let side = self.side_at(child, self.returned.is_leaf);
        let seen_by =
            |role| self.returned.worth.map(|it| bounded(own(role, it))).unwrap_or_default();
        let offer = match side == frame.role {
            true => format!("{who} moves again, so {} keeps its sign", seen_by(side)),
            false => format!("negate {} to get {}", seen_by(side), seen_by(frame.role)),
        };
        let (before, frame) = (before.for_mover(), frame.for_mover());
        let so_far = frame.so_far.map(|worth| worth.to_string()).unwrap_or_default();
        let verb = if before.so_far == frame.so_far { "stays" } else { "is now" };
        let change = window_change(before.window, frame.window);
        format!("At {name}, {offer}. The best for {who} {verb} {so_far}.{change}")
    }

    pub(super) fn negamax_cut(&self, frame: &Frame) -> String {
        let (name, who) = (&self.spot(frame).name, self.who(frame));
        let window = frame.for_mover().window.unwrap_or(Window::OPEN);
        let (alpha, beta) = (edge(window.alpha), edge(window.beta));
        let reason = match frame.setters[usize::from(frame.role == Role::Max)] {
            None => format!("the first window asks only whether it can get {beta}"),
            Some(spot) => {
                let (rival, there) = (self.view.actor_at(spot), &self.view.spots[spot].name);
                format!("{rival} can already hold it to {beta} at {there}")
            }
        };
        format!(
            "Cut at {name}: alpha {alpha} >= beta {beta}. {who} can get {alpha} or more at {name}, and {reason}."
        )
    }
}
