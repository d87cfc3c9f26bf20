//! Watches Monte Carlo search, and makes steps of each playout.

use super::survey::Survey;
use super::tree::{Id, Tree};
use super::view::View;
use super::wording::{counted, number};
use super::{Bound, Counts, Event, Plan, Step, Worth};
use crate::Error;
use crate::game::Payoffs;
use crate::search::Mcts;
use crate::search::mcts::{PlayoutEvent, Reason};
use crate::search::model::{Cast, Role, Vector};

/// More scores than this are not listed.
const MAX_SCORES: usize = 6;

/// Where the search's own tree has grown, and its most tried line.
pub(super) fn survey(plan: &Plan<'_>, playouts: u32, seed: u64) -> Result<Survey, Error> {
    let (mut survey, search) = (Survey::blank(plan, false), Mcts::new().seed(seed));
    let report = search.observe(&plan.cursor, plan.cast, playouts, &mut |event| {
        if let PlayoutEvent::Credited { mv, .. } = event {
            survey.visit(mv.copied().unwrap_or(0));
        }
    })?;
    survey.conclude(report.value, report.top.first().map_or(&[], |line| &line.moves));
    Ok(survey)
}

pub(super) fn steps(
    plan: &Plan<'_>,
    view: &View,
    playouts: u32,
    seed: u64,
) -> Result<Vec<Step>, Error> {
    let (tree, cast) = (plan.cursor.tree, plan.cast);
    let mut teller =
        Teller { tree, view, cast, playout: 1, at: 0, drawn: Vec::new(), steps: Vec::new() };
    Mcts::new().seed(seed).observe(&plan.cursor, cast, playouts, &mut |it| teller.see(it))?;
    Ok(teller.steps)
}

struct Teller<'a> {
    tree: &'a Tree,
    view: &'a View,
    cast: Cast,
    playout: u32,
    /// The last node of this playout in the search's own tree.
    at: Id,
    /// The random moves after it.
    drawn: Vec<Id>,
    steps: Vec<Step>,
}

impl Teller<'_> {
    fn see(&mut self, event: PlayoutEvent<'_, Id>) {
        match event {
            PlayoutEvent::Chose(&child, reason) => {
                self.chose(child, reason);
                self.at = child;
            }
            PlayoutEvent::Drew(&child) => self.drawn.push(child),
            PlayoutEvent::Ended(result) => self.ended(result),
            PlayoutEvent::Credited { mv, visits, totals } => {
                self.credited(mv.copied().unwrap_or(0), visits, totals);
            }
        }
    }

    fn mention(&self, id: Id) -> String {
        self.view.places.get(&id).map_or("a folded node".into(), |&spot| self.view.mention(spot))
    }

    /// Adds a step, if its node is shown.
    fn say(&mut self, event: Event, id: Id, text: String) -> Option<&mut Step> {
        let step = Step::new(event, self.view, *self.view.places.get(&id)?, text);
        self.steps.push(step);
        self.steps.last_mut()
    }

    fn chose(&mut self, child: Id, reason: Reason<'_, Id>) {
        let (here, there) = (self.mention(self.at), self.mention(child));
        let who = self.view.actor_name(self.tree.turn(self.at).player());
        let event = if matches!(reason, Reason::Untried) { Event::Expand } else { Event::Select };
        let text = match reason {
            Reason::Chance => format!("At {here}, a draw by lot leads to {there}."),
            Reason::Untried => {
                format!("At {here}, {there} has not been tried, so it joins the tree.")
            }
            Reason::Scores(scores) => format!(
                "At {here}, {who} picks {there}, by its scaled mean for {who} plus a bonus for few visits: {}.",
                self.listed(scores.to_vec(), child)
            ),
        };
        let lead = if self.at == 0 { format!("Playout {}. ", self.playout) } else { String::new() };
        let shown = if self.view.places.contains_key(&child) { child } else { self.at };
        self.say(event, shown, lead + &text);
    }

    /// The highest of the children's means and bonuses, with the `chosen` first among equals.
    fn listed(&self, mut scores: Vec<(&Id, f64, f64)>, chosen: Id) -> String {
        scores.sort_by_key(|it| *it.0 != chosen);
        scores.sort_by(|a, b| (b.1 + b.2).total_cmp(&(a.1 + a.2)));
        let listed = scores.iter().take(MAX_SCORES).map(|&(&child, mean, bonus)| {
            let [sum, mean, bonus] =
                [mean + bonus, mean, bonus].map(|it| number((it * 100.0).round() / 100.0));
            format!("{} scores {mean} + {bonus} = {sum}", self.mention(child))
        });
        listed.collect::<Vec<_>>().join("; ")
    }

    fn ended(&mut self, result: &Vector) {
        let (drawn, worth) = (std::mem::take(&mut self.drawn), self.worth(result, 1));
        let start = self.mention(self.at);
        let text = match drawn.last() {
            None => format!("The playout ends at {start}, with {worth}."),
            Some(&end) => format!(
                "Play on at random from {start}: {} to {}, which gives {worth}.",
                counted(drawn.len() as u64, "move leads", "moves lead"),
                self.mention(end)
            ),
        };
        let is_shown = |id: &Id| self.view.places.contains_key(id);
        let shown = drawn.into_iter().rev().chain([self.at]).find(is_shown).unwrap_or(0);
        self.say(Event::Playout, shown, text);
        (self.playout, self.at) = (self.playout + 1, 0);
    }

    fn credited(&mut self, id: Id, visits: u32, totals: &Vector) {
        let (total, mean) = (self.worth(totals, 1), self.worth(totals, visits));
        let text = format!(
            "Count it at {}: {}, a sum of {total}, and so a mean of {mean}.",
            self.mention(id),
            counted(visits.into(), "visit", "visits")
        );
        if let Some(step) = self.say(Event::Backup, id, text) {
            (step.value, step.counts) =
                (Some((Bound::Exact, mean)), Some(Counts { visits, total }));
        }
    }

    fn worth(&self, totals: &Vector, visits: u32) -> Worth {
        let means = totals.map(|total| total / f64::from(visits));
        match self.cast.has(Role::Selfish) {
            true => Worth::Each(Payoffs::new(&means[..self.cast.kind.players])),
            false => means[self.cast.root].into(),
        }
    }
}
