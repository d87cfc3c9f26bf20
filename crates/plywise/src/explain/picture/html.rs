//! A page that steps through a search.
//!
//! The steps are a list in the page, and the script reads them from there, so no user's text ever
//! stands inside a script.

use std::fmt::Write;

use super::{Stage, escaped, notes, svg};
use crate::explain::{Event, Explanation};

pub(super) fn stepper(explanation: &Explanation) -> String {
    let (view, mut steps) = (&explanation.view, String::new());
    for (step, pruned) in explanation.steps.iter().zip(pruned_at_each_step(explanation)) {
        let [value, alpha, beta] =
            notes(explanation, &view.spots[step.spot], (step.value, step.window))
                .map(|it| escaped(&it));
        let (node, depth, text) = (step.spot, step.path.len().min(12), escaped(&step.text));
        let (event, pruned) = (format!("{:?}", step.event).to_lowercase(), listed(pruned));
        writeln!(
            steps,
            r#"<li class="{event}" style="--depth:{depth}" data-node="{node}" data-value="{value}" data-alpha="{alpha}" data-beta="{beta}" data-pruned="{pruned}">{text}</li>"#
        )
        .ok();
    }
    let best = listed((0..view.spots.len()).filter(|&place| view.is_chosen(&view.spots[place])));
    let (title, summary) =
        (explanation.title(), escaped(&explanation.summary().replace('\n', " ")));
    let picture = svg::draw(explanation, Stage::Stepping);
    format!(
        r#"<h1>{title}, step by step</h1>
<div class="frame">
<div class="picture" tabindex="0">
{picture}</div>
<div class="zoom"><button data-zoom="0.8" aria-label="Zoom out">−</button><button data-zoom="1.25" aria-label="Zoom in">+</button></div>
</div>
<nav>
<button data-go="first">First</button>
<button data-go="back">Back</button>
<button data-go="next">Next</button>
<button data-go="last">Last</button>
<input type="range" min="0" value="0" aria-label="Step">
<output></output>
</nav>
<p class="now" aria-live="polite"></p>
<ol data-best="{best}" data-summary="{summary}">
{steps}</ol>
"#
    )
}

pub(super) fn page(explanation: &Explanation) -> String {
    let (title, stepper) = (explanation.title(), stepper(explanation));
    let (style, script) = (Explanation::STEPPER_STYLE, Explanation::STEPPER_SCRIPT);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}, step by step</title>
<link rel="icon" href="data:,">
<style>
{style}</style>
</head>
<body>
<main class="stepper">
{stepper}</main>
<script type="module">
{script}
attachStepper(document.querySelector(".stepper"));
</script>
</body>
</html>
"#
    )
}

fn listed(spots: impl IntoIterator<Item = usize>) -> String {
    spots.into_iter().map(|spot| spot.to_string()).collect::<Vec<_>>().join(" ")
}

/// A spot that is never visited is known to be pruned once the search cuts or finally leaves a node
/// above it.
fn pruned_at_each_step(explanation: &Explanation) -> Vec<Vec<usize>> {
    let (spots, steps) = (&explanation.view.spots, &explanation.steps);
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
        if let Some(spots) = pruned.get_mut(ends[place]).filter(|_| !spot.is_visited) {
            spots.push(place);
        }
    }
    pruned
}
