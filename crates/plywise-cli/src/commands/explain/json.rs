use plywise::explain::{Comparison, Explanation, Step, Window, Worth};
use serde_json::{Value, json};

use super::source::Source;
use crate::output::{json_number, json_value};

pub(crate) fn explanation(source: &Source, it: &Explanation) -> Value {
    let payoffs = it.payoffs.map(Worth::Each);
    let value = payoffs.filter(|_| source.tree.is_from_gambit()).unwrap_or(it.value);
    let answer = json!({
        "algorithm": it.algorithm.name(),
        "value": worth(value),
        "bound": it.bound.name(),
        "best": it.best,
        "line": it.line,
        "leaves_visited": it.leaves_visited,
        "leaves_total": it.leaves_total,
        "nodes_visited": it.nodes_visited,
        "nodes_total": it.nodes_total,
        "nodes_folded": it.nodes_folded,
        "steps": it.steps.iter().map(step).collect::<Vec<_>>(),
    });
    with_exercise(source, answer)
}

pub(super) fn question(source: &Source) -> Value {
    with_exercise(source, json!({ "leaves_total": source.tree.leaves() }))
}

pub(super) fn comparison(source: &Source, it: &Comparison) -> Value {
    let searches = it.searches.iter().map(|effort| {
        json!({
            "algorithm": effort.algorithm.name(),
            "order": effort.order.name(),
            "value": worth(effort.value),
            "leaves_visited": effort.leaves_visited,
            "nodes_visited": effort.nodes_visited,
        })
    });
    let answer = json!({
        "searches": searches.collect::<Vec<_>>(),
        "leaves_total": it.leaves_total,
        "branching": json_number(it.branching),
        "depth": it.depth,
        "uniform": it.is_uniform,
        "best_case": json_number(it.best_case),
    });
    with_exercise(source, answer)
}

fn with_exercise(source: &Source, mut answer: Value) -> Value {
    if let Some((seed, text)) = &source.exercise {
        (answer["seed"], answer["tree"]) = (json!(seed), json!(text));
    }
    answer
}

fn step(step: &Step) -> Value {
    let Window { alpha, beta } = step.window.unwrap_or(Window::OPEN);
    json!({
        "event": step.event.name(),
        "path": step.path,
        "value": step.value.map(|known| worth(known.1)),
        "bound": step.value.map(|known| known.0.name()),
        "alpha": (alpha != Window::OPEN.alpha).then(|| json_value(alpha)),
        "beta": (beta != Window::OPEN.beta).then(|| json_value(beta)),
        "text": step.text,
    })
}

fn worth(worth: Worth) -> Value {
    match worth {
        Worth::One(value) => json_value(value),
        Worth::Each(payoffs) => payoffs.as_slice().iter().copied().map(json_number).collect(),
    }
}
