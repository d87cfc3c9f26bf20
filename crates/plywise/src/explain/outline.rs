//! An explanation as text.

use std::fmt;

use super::view::{Figure, Spot, View};
use super::wording::{bounded, counted, number, probability};
use super::{Event, Explanation};
use crate::search::Algorithm;
use crate::search::model::Role;

/// Steps deeper than this are indented no further.
const DEEPEST_INDENT: usize = 20;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in &self.steps {
            let is_within =
                matches!(step.event, Event::Update | Event::Fold | Event::Cut | Event::Credit);
            let indent = 2 * (step.path.len() + usize::from(is_within)).min(DEEPEST_INDENT);
            writeln!(f, "{:indent$}{}", "", step.text)?;
        }
        writeln!(f)?;
        let endings = self.endings();
        let mut waiting = vec![(0, String::new(), "", "")];
        while let Some((place, margin, branch, below)) = waiting.pop() {
            let spot = &self.view.spots[place];
            let value = match endings[place].map(|step| (step.value, step.counts)) {
                Some((Some((_, mean)), Some(counts))) => {
                    format!(": mean {mean} in {}", counted(counts.visits.into(), "visit", "visits"))
                }
                Some((Some(known), _)) if matches!(spot.figure, Figure::Inner(..)) => {
                    format!(": {}", bounded(known))
                }
                _ => String::new(),
            };
            let mark = match spot.is_visited {
                false if self.algorithm == Algorithm::Mcts => "  [not in its tree]",
                false if spot.is_beyond => "  [past the limit]",
                false => "  [pruned]",
                true if self.view.is_chosen(spot) => "  [best]",
                true => "",
            };
            writeln!(f, "{margin}{branch}{}{value}{mark}", heading(&self.view, spot))?;
            for (from_last, &child) in spot.children.iter().rev().enumerate() {
                let (branch, further) =
                    if from_last == 0 { ("└─ ", "   ") } else { ("├─ ", "│  ") };
                waiting.push((child, format!("{margin}{below}"), branch, further));
            }
        }
        write!(f, "\n{}", self.summary())
    }
}

fn heading(view: &View, spot: &Spot) -> String {
    let odds = spot.odds.map(|odds| format!("{}: ", probability(odds))).unwrap_or_default();
    let label = if spot.label.is_empty() { String::new() } else { format!("{} = ", spot.label) };
    let node = match spot.figure {
        Figure::Inner(role, actor) => {
            let estimate = spot.estimate.map(|it| format!(" ~{}", number(it))).unwrap_or_default();
            format!("{} ({}){estimate}", spot.name, role_name(role, view.actor_name(actor)))
        }
        Figure::Leaf(worth) => worth.to_string(),
        Figure::Fold(fold) => format!("... {}", fold.lines(false).join(", ")),
    };
    format!("{odds}{label}{node}")
}

/// "Max", or "X, max".
pub(super) fn role_name(role: Role, actor: &str) -> String {
    let task = match role {
        Role::Max => "max",
        Role::Min => "min",
        Role::Average if actor != "chance" => "random",
        Role::Average | Role::Selfish => actor,
    };
    if actor.eq_ignore_ascii_case(task) { actor.into() } else { format!("{actor}, {task}") }
}
