//! A tree for Graphviz.

use std::fmt::Write;

use super::{Stage, edge_lines, needs_actor_name, notes};
use crate::explain::Explanation;
use crate::explain::view::Figure;
use crate::explain::wording::typeset;
use crate::search::model::Role;

pub(super) fn write(explanation: &Explanation, stage: Stage) -> String {
    let (view, is_answer) = (&explanation.view, stage == Stage::Answer);
    let mut out = String::from(
        "digraph search {\n  ordering=out\n  node [margin=0.02]\n  edge [arrowhead=none]\n",
    );
    if is_answer {
        writeln!(out, "  label={}", quoted(explanation.summary().lines().map(String::from))).ok();
    }
    for (place, (spot, ending)) in view.spots.iter().zip(explanation.endings()).enumerate() {
        let (shape, mut lines) = match spot.figure {
            Figure::Inner(role, actor) => {
                let actor = needs_actor_name(spot, view.players.len())
                    .then(|| view.actor_name(actor).into());
                (shape(role), [spot.name.clone()].into_iter().chain(actor).collect())
            }
            Figure::Leaf(worth) => ("box", vec![typeset(&worth.to_string())]),
            Figure::Fold(fold) => ("note", fold.lines(!is_answer)),
        };
        if is_answer {
            let [value, visits, _] = notes(explanation, ending);
            lines.push(value);
            lines.extend(ending.and_then(|it| it.window).map(|it| typeset(&it.to_string())));
            lines.extend(ending.and_then(|it| it.counts).map(|_| visits));
        }
        let style = match (is_answer, spot.is_visited) {
            (true, false) if spot.is_beyond => ", color=gray55, fontcolor=gray55",
            (true, false) => ", style=dashed, color=gray55, fontcolor=gray55",
            _ => "",
        };
        writeln!(out, "  n{place} [shape={shape}, label={}{style}]", quoted(lines)).ok();
        if let Some(parent) = spot.parent {
            let style = if is_answer && view.is_chosen(spot) { ", penwidth=3" } else { style };
            writeln!(out, "  n{parent} -> n{place} [label={}{style}]", quoted(edge_lines(spot)))
                .ok();
        }
    }
    out + "}\n"
}

fn shape(role: Role) -> &'static str {
    match role {
        Role::Max => "triangle",
        Role::Min => "invtriangle",
        Role::Average => "circle",
        Role::Selfish => "diamond",
    }
}

/// Graphviz reads both backslash escapes and entities in a string.
pub(super) fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape = |line: String| {
        line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('<', "&lt;")
    };
    let lines: Vec<_> = lines.into_iter().filter(|line| !line.is_empty()).map(escape).collect();
    format!("\"{}\"", lines.join("\\n"))
}
