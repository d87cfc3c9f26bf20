use plywise::explain::{Comparison, Credit, Explanation, Step, Tree, Window, Worth};
use serde_json::{Value, json};

use super::{number, value};
use crate::Breakdown;

/// As `explain --why` prints it.
pub fn breakdown(it: &Breakdown) -> Value {
    let features = it.features.iter().map(|term| {
        let [amount, weight, share] =
            [term.amount, term.weight, term.amount * term.weight].map(number);
        json!({ "name": term.name, "amount": amount, "weight": weight, "share": share })
    });
    let pieces = it.pieces.iter().map(|piece| {
        json!({ "name": piece.name, "square": piece.square, "place": piece.place, "worth": piece.worth.map(number) })
    });
    json!({
        "player": it.player + 1,
        "estimate": number(it.estimate),
        "features": features.collect::<Vec<_>>(),
        "pieces": pieces.collect::<Vec<_>>(),
    })
}

/// As `explain` prints it.
pub fn explanation(tree: &Tree, it: &Explanation) -> Value {
    let payoffs = it.payoffs.map(Worth::Each);
    let overall = payoffs.filter(|_| tree.is_from_gambit()).unwrap_or(it.value);
    json!({
        "algorithm": it.algorithm.name(),
        "value": worth(overall),
        "bound": it.bound.name(),
        "best": it.best,
        "line": it.line,
        "leaves_visited": it.leaves_visited,
        "leaves_total": it.leaves_total,
        "nodes_visited": it.nodes_visited,
        "nodes_total": it.nodes_total,
        "nodes_folded": it.nodes_folded,
        "steps": it.steps.iter().map(step).collect::<Vec<_>>(),
    })
}

/// As `explain --compare` prints it.
pub fn comparison(it: &Comparison) -> Value {
    let searches = it.searches.iter().map(|effort| {
        json!({
            "algorithm": effort.algorithm.name(),
            "order": effort.order.name(),
            "value": worth(effort.value),
            "leaves_visited": effort.leaves_visited,
            "nodes_visited": effort.nodes_visited,
        })
    });
    json!({
        "searches": searches.collect::<Vec<_>>(),
        "leaves_total": it.leaves_total,
        "branching": number(it.branching),
        "depth": it.depth,
        "uniform": it.is_uniform,
        "best_case": number(it.best_case),
    })
}

fn step(step: &Step) -> Value {
    let Window { alpha, beta } = step.window.unwrap_or(Window::OPEN);
    let mut answer = json!({
        "event": step.event.name(),
        "path": step.path,
        "value": step.value.map(|known| worth(known.1)),
        "bound": step.value.map(|known| known.0.name()),
        "alpha": (alpha != Window::OPEN.alpha).then(|| value(alpha)),
        "beta": (beta != Window::OPEN.beta).then(|| value(beta)),
        "text": step.text,
    });
    if let Some(depth) = step.depth {
        answer["depth"] = json!(depth);
    }
    if let Some(counts) = step.counts {
        (answer["visits"], answer["total"]) = (json!(counts.visits), worth(counts.total));
    }
    if !step.history.is_empty() {
        let row = |it: &Credit| json!({ "player": it.player, "move": it.mv, "score": it.score });
        answer["history"] = step.history.iter().map(row).collect();
    }
    answer
}

fn worth(worth: Worth) -> Value {
    match worth {
        Worth::One(one) => value(one),
        Worth::Each(payoffs) => payoffs.as_slice().iter().copied().map(number).collect(),
    }
}
