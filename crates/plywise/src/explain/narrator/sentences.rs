//! Each step in plain words. They are asked for only at nodes that are shown.

use super::{Frame, Narrator, negamax};
use crate::explain::view::{Figure, Spot};
use crate::explain::wording::{bounded, counted, edge, number, probability};
use crate::explain::{Bound, Event, Window, Worth};
use crate::search::model::Role;
use crate::{Player, Value};

/// More skipped children than this are counted rather than named.
const MAX_NAMED: usize = 6;

impl Narrator<'_> {
    pub(super) fn spot(&self, frame: &Frame) -> &Spot {
        &self.view.spots[frame.spot.unwrap_or(0)]
    }

    pub(super) fn who(&self, frame: &Frame) -> &str {
        self.view.actor_at(frame.spot.unwrap_or(0))
    }

    pub(super) fn read(&self, spot: usize, worth: Worth) -> String {
        let (Spot { figure, label, estimate, .. }, node) =
            (&self.view.spots[spot], self.view.mention(spot));
        let reading = match (figure, estimate.map(number)) {
            (Figure::Leaf(_), _) if label.is_empty() => format!("Read {node}"),
            (Figure::Leaf(paid), _) => format!("Read {node}: {paid}"),
            (_, estimate) => format!(
                "{node} is at the depth limit, so read its estimate: {}",
                estimate.unwrap_or_default()
            ),
        };
        let utility = if self.plan.cast.utility.is_linear() {
            String::new()
        } else {
            format!(", whose utility is {worth}")
        };
        let sign = if self.negates() { self.negamax_read(spot, worth) } else { String::new() };
        format!("{reading}{utility}.{sign}")
    }

    pub(super) fn entered(&self, frame: &Frame, event: Event, was_probed: bool) -> String {
        if self.negates() {
            return self.negamax_entered(frame);
        }
        let (spot, who, node) =
            (self.spot(frame), self.who(frame), self.view.mention(frame.spot.unwrap_or(0)));
        let root = self.view.actor_name(Some(self.plan.cast.root));
        let task = match spot.figure {
            Figure::Inner(Role::Max, _) => format!("{who} takes the highest value"),
            Figure::Inner(Role::Min, _) if self.plan.cast.has(Role::Selfish) => {
                format!("{who} takes what is worst for {root}")
            }
            Figure::Inner(Role::Min, _) => format!("{who} takes the lowest value"),
            Figure::Inner(Role::Selfish, _) => format!("{who} takes the highest payoff of its own"),
            Figure::Inner(_, Some(_)) => format!("{who} is taken to move at random"),
            _ => "chance decides".into(),
        };
        let window =
            frame.window.map(|window| format!(" The window is {window}.")).unwrap_or_default();
        let has_impossible =
            spot.children.iter().any(|&child| self.view.spots[child].odds == Some(0.0));
        let impossible =
            if has_impossible { " A child of probability 0 needs no search." } else { "" };
        match event {
            Event::Probe => {
                format!("Probe {node}, where {task}: try its first child only.{window}")
            }
            _ if was_probed => {
                format!("Return to {node}, whose first child the probe has valued.{window}")
            }
            _ => format!("Enter {node}, where {task}.{window}{impossible}"),
        }
    }

    pub(super) fn updated(&self, before: &Frame, frame: &Frame, child: usize) -> String {
        if self.negates() {
            return self.negamax_updated(before, frame, child);
        }
        let (name, who) = (&self.spot(frame).name, self.who(frame));
        let offered = self.returned.worth.map(bounded).unwrap_or_default();
        let Some(odds) = self.view.spots[child].odds.map(probability) else {
            let so_far = frame.so_far.map(|worth| worth.to_string()).unwrap_or_default();
            return match before.so_far {
                None => format!("At {name}, the best for {who} so far is {so_far}."),
                Some(old) if before.so_far != frame.so_far => {
                    format!("At {name}, {who} prefers {so_far} to {old}.")
                }
                Some(_) => format!("At {name}, {who} keeps {so_far}: {offered} is no better."),
            } + &window_change(before.window, frame.window);
        };
        format!("At {name}, {offered} has probability {odds}. {}", standing(frame, who))
    }

    pub(super) fn folded(&self, frame: &Frame) -> String {
        let frame = &if self.negates() { frame.for_mover() } else { *frame };
        let (spot, children) =
            (self.spot(frame), counted(frame.unsaid, "folded child", "folded children"));
        let window = frame.window.filter(|_| frame.window != frame.given);
        let window = window.map(|window| format!(" The window is {window}.")).unwrap_or_default();
        format!("At {}, search {children}. {}{window}", spot.name, standing(frame, self.who(frame)))
    }

    pub(super) fn window_cut(&self, frame: &Frame) -> String {
        if self.negates() {
            return self.negamax_cut(frame);
        }
        let (name, who) = (&self.spot(frame).name, self.who(frame));
        let (given, window) =
            (frame.given.unwrap_or(Window::OPEN), frame.window.unwrap_or(Window::OPEN));
        let (least, most) = frame.range.unwrap_or_default();
        let is_low = match frame.role {
            Role::Average => given.alpha.points().is_some_and(|alpha| most <= alpha + 1e-9),
            role => role == Role::Min,
        };
        let (alpha, beta) = (edge(window.alpha), edge(window.beta));
        let (least, most, closed) =
            (number(least), number(most), format!("alpha {alpha} >= beta {beta}"));
        let claim = match (frame.role == Role::Average, is_low) {
            (true, true) => {
                format!("however well the rest turns out, the average is {most} or less")
            }
            (true, false) => {
                format!("however badly the rest turns out, the average is {least} or more")
            }
            (false, true) => format!("{closed}. {who} can hold {name} to {beta} or less"),
            (false, false) => format!("{closed}. {who} can get {alpha} or more at {name}"),
        };
        let (limit, beyond) =
            if is_low { (edge(given.alpha), "less") } else { (edge(given.beta), "more") };
        let setter = frame.setters[usize::from(!is_low)].map(|spot| (spot, &self.view.spots[spot]));
        let reason = match setter {
            None => format!("the first window asks only whether a value is {limit} or {beyond}"),
            Some((_, Spot { figure: Figure::Inner(Role::Average, _), name, .. })) => {
                format!("{limit} or {beyond} already puts the average at {name} outside its window")
            }
            Some((spot, Spot { name: there, .. })) => {
                let rival = self.view.actor_at(spot);
                format!(
                    "{rival} is already sure of {limit} at {there}, so gains nothing by letting play reach {name}"
                )
            }
        };
        format!("Cut at {name}: {claim}, and {reason}.")
    }

    pub(super) fn shallow_cut(
        &self,
        frame: &Frame,
        rival: Player,
        sure_of: f64,
        left: f64,
    ) -> String {
        let (name, who, rival) =
            (&self.spot(frame).name, self.who(frame), self.view.actor_name(Some(rival)));
        format!(
            "Cut at {name}: {who} takes so much that at most {} is left for {rival}, who is already \
             sure of {} just above.",
            number(left),
            number(sure_of)
        )
    }

    pub(super) fn skipped(&self, frame: &Frame) -> String {
        let unvisited =
            || self.tree.children(frame.id).filter(|&child| !self.visited[child as usize]);
        let names = unvisited()
            .take(MAX_NAMED + 1)
            .map(|child| Some(self.view.mention(*self.view.places.get(&child)?)));
        match names.collect::<Option<Vec<_>>>().as_deref() {
            Some([]) => " No other child needs a full search.".into(),
            Some([only]) => format!(" Skip {only}."),
            Some([most @ .., last]) if most.len() < MAX_NAMED => {
                format!(" Skip {} and {last}.", most.join(", "))
            }
            _ => format!(" Skip {}.", counted(unvisited().count() as u64, "child", "children")),
        }
    }

    pub(super) fn left(&self, frame: &Frame, worth: Worth) -> String {
        let (name, bound) = (&self.spot(frame).name, frame.bound_of(worth));
        let found = match (frame.so_far, frame.range, bound) {
            (_, Some((_, most)), Bound::Upper) => Some(most.into()),
            (_, Some((least, _)), _) => Some(least.into()),
            (so_far, ..) => so_far,
        };
        let clamped = found.filter(|found: &Worth| found.to_string() != worth.to_string());
        let side = if self.negates() { frame.role } else { Role::Max };
        let clamped = clamped.map(|found| negamax::own(side, (bound, found)).1);
        let why = match (bound, clamped) {
            (Bound::Exact, _) if frame.is_cut && frame.given.is_none() => {
                return format!("{name} gives back {worth}, which need not be its true value.");
            }
            (Bound::Exact, _) => String::new(),
            (_, Some(found)) => format!(": failing hard moves {found} to the window's edge"),
            _ if frame.is_cut => ": after a cut its value is only a bound".into(),
            _ => ": it rests on a bound from below it".into(),
        };
        let whose =
            if self.negates() { format!(" to {}", self.side_name(side)) } else { String::new() };
        format!("{name} is worth {}{whose}{why}.", bounded(negamax::own(side, (bound, worth))))
    }

    pub(super) fn probe_result(&self, spot: usize) -> String {
        let name = &self.view.spots[spot].name;
        match self.returned.worth {
            Some(known) => format!("The probe shows that {name} is worth {}.", bounded(known)),
            None => format!("The probe of {name} falls outside its window, and shows nothing."),
        }
    }
}

fn standing(frame: &Frame, who: &str) -> String {
    let so_far = frame.so_far.unwrap_or(Value::DRAW.into());
    match frame.range.map(|(least, most)| (number(least), number(most))) {
        Some((least, most)) if least == most => format!("The average is {least}."),
        Some((least, most)) => format!("The average must lie between {least} and {most}."),
        None if frame.role == Role::Average => format!("The weighted sum so far is {so_far}."),
        None => format!("The best for {who} so far is {so_far}."),
    }
}

pub(super) fn window_change(before: Option<Window>, after: Option<Window>) -> String {
    match before.zip(after) {
        Some((old, new)) if old.alpha != new.alpha => {
            format!(" Alpha rises to {}.", edge(new.alpha))
        }
        Some((old, new)) if old.beta != new.beta => format!(" Beta falls to {}.", edge(new.beta)),
        _ => String::new(),
    }
}
