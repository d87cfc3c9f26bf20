//! A page that steps through a search.
//!
//! The steps are a list in the page, and the script reads them from there, so no user's text ever
//! stands inside a script.

use std::fmt::Write;
use std::ops::Range;

use super::{Stage, escaped, notes, svg};
use crate::explain::view::Figure;
use crate::explain::{Event, Explanation, Order, Step};
use crate::search::Algorithm;

/// The steps, as the items of a list.
pub(super) fn items(explanation: &Explanation) -> String {
    let (view, mut items, mut pruned) = (&explanation.view, String::new(), Vec::new());
    for steps in explanation.steps.chunk_by(|_, next| next.event != Event::Deepen) {
        pruned.extend(pruned_at_each_step(explanation, steps));
    }
    for (step, pruned) in explanation.steps.iter().zip(pruned) {
        let mut data = format!(r#"data-node="{}" data-pruned="{}""#, step.spot, listed(pruned));
        if step.annotates() {
            let [value, alpha, beta] = notes(explanation, Some(step)).map(|it| escaped(&it));
            data += &format!(r#" data-value="{value}" data-alpha="{alpha}" data-beta="{beta}""#);
        }
        if let (Event::Deepen, Some(depth)) = (step.event, step.depth) {
            let beyond = places(explanation).filter(|&place| view.is_past(place, depth));
            data += &format!(r#" data-beyond="{}""#, listed(beyond));
        }
        if !step.history.is_empty() {
            let rows = step
                .history
                .iter()
                .map(|it| format!("{}\t{}\t{}\t{}", it.row, it.player, it.mv, it.score));
            data +=
                &format!(r#" data-history="{}""#, escaped(&rows.collect::<Vec<_>>().join("\n")));
        }
        let (event, depth, text) = (step.event, step.path.len().min(12), escaped(&step.text));
        writeln!(items, r#"<li class="{event}" style="--depth:{depth}" {data}>{text}</li>"#).ok();
    }
    items
}

/// A picture in its box, with the buttons that size it.
pub(super) fn frame(picture: &str, beside: &str) -> String {
    format!(
        r#"<div class="frame">
<div class="view">
<div class="picture" tabindex="0">
{picture}</div>
<div class="zoom"><button data-zoom="fit">Fit</button><button data-zoom="0.8" aria-label="Zoom out">−</button><button data-zoom="1.25" aria-label="Zoom in">+</button></div>
</div>
{beside}</div>"#
    )
}

const TABLE: &str = r#"<div class="history" tabindex="0"><table><caption>History table</caption>
<thead><tr><th>Player</th><th>Move</th><th>Score</th></tr></thead><tbody></tbody></table></div>
"#;

pub(super) fn stepper(explanation: &Explanation) -> String {
    let (view, steps) = (&explanation.view, items(explanation));
    // Monte Carlo search starts with the root alone.
    let is_beyond = |&place: &usize| match explanation.algorithm {
        Algorithm::Mcts => place > 0,
        _ => view.spots[place].is_beyond,
    };
    let beyond = listed(places(explanation).filter(is_beyond));
    let best = listed(places(explanation).filter(|&place| view.is_chosen(&view.spots[place])));
    let (title, summary) =
        (explanation.title(), escaped(&explanation.summary().replace('\n', " ")));
    let table = if explanation.explainer.order == Order::History { TABLE } else { "" };
    let frame = frame(&svg::draw(explanation, Stage::Stepping), table);
    format!(
        r#"<h1>{title}, step by step</h1>
{frame}
<nav>
<button data-go="first">Start</button>
<button data-go="back">Back</button>
<button data-go="next">Next</button>
<button data-go="last">Last</button>
<input type="range" min="0" value="0" aria-label="Step">
<output></output>
</nav>
<p class="now" aria-live="polite"></p>
<ol data-best="{best}" data-beyond="{beyond}" data-summary="{summary}">
{steps}</ol>
"#
    )
}

pub(super) fn page(explanation: &Explanation) -> String {
    let title = format!("{}, step by step", explanation.title());
    let script = format!("{}\nattachStepper({ROOT});", Explanation::STEPPER_SCRIPT);
    live_page(&title, &stepper(explanation), &script)
}

/// How a page's script finds its content.
pub(super) const ROOT: &str = r#"document.querySelector(".stepper")"#;

pub(super) fn live_page(title: &str, content: &str, script: &str) -> String {
    let body = format!(
        "<main class=\"stepper\">\n{content}</main>\n<script type=\"module\">\n{script}\n</script>\n"
    );
    document(title, Explanation::STEPPER_STYLE, &body)
}

pub(super) fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}

fn places(explanation: &Explanation) -> Range<usize> {
    0..explanation.view.spots.len()
}

fn listed(spots: impl IntoIterator<Item = usize>) -> String {
    spots.into_iter().map(|spot| spot.to_string()).collect::<Vec<_>>().join(" ")
}

/// A spot that is never visited is known to be pruned once the search cuts or finally leaves a node
/// above it. The steps are those of one depth.
fn pruned_at_each_step(explanation: &Explanation, steps: &[Step]) -> Vec<Vec<usize>> {
    let (view, spots) = (&explanation.view, &explanation.view.spots);
    let depth = steps.first().and_then(|step| step.depth).unwrap_or(explanation.depth);
    let mut is_visited = vec![false; spots.len()];
    for step in steps {
        is_visited[step.spot] = true;
        let fold = spots[step.spot].children.last().filter(|_| step.event == Event::Fold);
        fold.into_iter().for_each(|&fold| is_visited[fold] = true);
    }
    let is_pruned = |place: usize| match spots[place].figure {
        Figure::Fold(_) if depth == explanation.depth => spots[place].is_pruned(),
        _ => !is_visited[place] && !view.is_past(place, depth),
    };
    let (mut ends, mut is_probing) = (vec![usize::MAX; spots.len()], vec![false; spots.len()]);
    for (index, step) in steps.iter().enumerate() {
        match step.event {
            Event::Probe | Event::Enter => is_probing[step.spot] = step.event == Event::Probe,
            Event::Cut | Event::Leave if !is_probing[step.spot] => {
                ends[step.spot] = ends[step.spot].min(index)
            }
            _ => {}
        }
    }
    let mut pruned = vec![Vec::new(); steps.len()];
    for (place, spot) in spots.iter().enumerate() {
        ends[place] = ends[place].min(spot.parent.map_or(usize::MAX, |parent| ends[parent]));
        if let Some(spots) = pruned.get_mut(ends[place]).filter(|_| is_pruned(place)) {
            spots.push(place);
        }
    }
    pruned
}
