use plywise::explain::{self, Comparison, Explanation, Tree, Window, Worth};
use serde::Serialize;

use super::Number;

/// One value, or one for each player.
#[derive(Serialize)]
#[serde(untagged)]
enum Values {
    One(Number),
    Each(Vec<Number>),
}

impl From<Worth> for Values {
    fn from(worth: Worth) -> Values {
        match worth {
            Worth::One(value) => Values::One(value.into()),
            Worth::Each(all) => Values::Each(all.as_slice().iter().copied().map(Number).collect()),
        }
    }
}

/// A search, step by step.
#[derive(Serialize)]
pub struct Explained<'a> {
    algorithm: &'static str,
    value: Values,
    bound: &'static str,
    best: Option<usize>,
    line: &'a [String],
    leaves_visited: u64,
    leaves_total: u64,
    nodes_visited: u64,
    nodes_total: u64,
    nodes_folded: u64,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    event: &'static str,
    path: &'a [usize],
    value: Option<Values>,
    bound: Option<&'static str>,
    alpha: Option<Number>,
    beta: Option<Number>,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visits: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<Values>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    history: Vec<Credit<'a>>,
}

#[derive(Serialize)]
struct Credit<'a> {
    player: &'a str,
    r#move: &'a str,
    score: i32,
}

/// As `explain` prints it.
pub fn explanation<'a>(tree: &Tree, it: &'a Explanation) -> Explained<'a> {
    let payoffs = it.payoffs.map(Worth::Each);
    Explained {
        algorithm: it.algorithm.name(),
        value: payoffs.filter(|_| tree.is_from_gambit()).unwrap_or(it.value).into(),
        bound: it.bound.name(),
        best: it.best,
        line: &it.line,
        leaves_visited: it.leaves_visited,
        leaves_total: it.leaves_total,
        nodes_visited: it.nodes_visited,
        nodes_total: it.nodes_total,
        nodes_folded: it.nodes_folded,
        steps: it.steps.iter().map(step).collect(),
    }
}

fn step(step: &explain::Step) -> Step<'_> {
    let Window { alpha, beta } = step.window.unwrap_or(Window::OPEN);
    let history = step.history.iter().map(|it| Credit {
        player: &it.player,
        r#move: &it.mv,
        score: it.score,
    });
    Step {
        event: step.event.name(),
        path: &step.path,
        value: step.value.map(|(_, value)| value.into()),
        bound: step.value.map(|(bound, _)| bound.name()),
        alpha: (alpha != Window::OPEN.alpha).then(|| alpha.into()),
        beta: (beta != Window::OPEN.beta).then(|| beta.into()),
        text: &step.text,
        depth: step.depth,
        visits: step.counts.map(|it| it.visits),
        total: step.counts.map(|it| it.total.into()),
        history: history.collect(),
    }
}

/// What several searches of one tree cost.
#[derive(Serialize)]
pub struct Compared {
    searches: Vec<Effort>,
    leaves_total: u64,
    branching: Number,
    depth: u32,
    uniform: bool,
    best_case: Number,
}

#[derive(Serialize)]
struct Effort {
    algorithm: &'static str,
    order: &'static str,
    value: Values,
    leaves_visited: u64,
    nodes_visited: u64,
}

/// As `explain --compare` prints it.
pub fn comparison(it: &Comparison) -> Compared {
    let searches = it.searches.iter().map(|effort| Effort {
        algorithm: effort.algorithm.name(),
        order: effort.order.name(),
        value: effort.value.into(),
        leaves_visited: effort.leaves_visited,
        nodes_visited: effort.nodes_visited,
    });
    Compared {
        searches: searches.collect(),
        leaves_total: it.leaves_total,
        branching: Number(it.branching),
        depth: it.depth,
        uniform: it.is_uniform,
        best_case: Number(it.best_case),
    }
}
