//! Ballard's Star1 and Star2: alpha-beta through chance nodes. If values have bounds, the children
//! seen so far can put an average outside the window, whatever the rest are worth.

use super::observer::{Notice, Observer};
use super::walk::{Choice, Node, Path, Walk, exceeds};
use crate::search::average::{Average, Span, Term};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game};

type Found<M> = Result<Path<f64, M>, Halt>;

/// With `probes` this is Star2, and without, Star1.
pub(super) fn star<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    span: Span,
    probes: bool,
) -> Found<G::Move> {
    let node = walk.visit()?;
    resume(walk, &node, span, probes, None)
}

/// `first` is the value of the node's first move, if a probe has found it.
fn resume<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    node: &Node<G::Move>,
    span: Span,
    probes: bool,
    first: Option<f64>,
) -> Found<G::Move> {
    let choice = match node {
        Node::Leaf(leaf) => return walk.number(*leaf).map(Path::to),
        Node::Inner(choice) => choice,
    };
    walk.note(Notice::Enter(choice.role, Some(span.into())));
    let mut best = match choice.role {
        Role::Average => Path::to(average(walk, choice, span, probes)?),
        _ => choose(walk, choice, span, probes, first)?,
    };
    if walk.fails_hard {
        best.value = best.value.max(span.alpha).min(span.beta);
    }
    walk.note(Notice::Leave(best.value.into()));
    Ok(best)
}

/// Plain alpha-beta.
fn choose<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    choice: &Choice<G::Move>,
    mut span: Span,
    probes: bool,
    first: Option<f64>,
) -> Found<G::Move> {
    let maximising = choice.role == Role::Max;
    let mut best = Path::to(0.0);
    for (index, mv) in choice.moves.iter().enumerate() {
        let child = match first.filter(|_| index == 0) {
            Some(value) => Path::to(value),
            None => walk.after(choice.actor, mv, |walk| star(walk, span, probes))?,
        };
        // A value past the window is a bound, so it counts however little it gains.
        let is_better = match maximising {
            true => exceeds(child.value, best.value) || child.value >= span.beta,
            false => exceeds(best.value, child.value) || child.value <= span.alpha,
        };
        if index == 0 || is_better {
            best = child.via(mv.clone());
        }
        if maximising {
            span.alpha = span.alpha.max(best.value);
        } else {
            span.beta = span.beta.min(best.value);
        }
        walk.note(Notice::Update { mv, so_far: best.value.into(), window: Some(span.into()) });
        if span.alpha >= span.beta {
            walk.record_cut(choice, index);
            break;
        }
    }
    Ok(best)
}

fn average<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    choice: &Choice<G::Move>,
    span: Span,
    probes: bool,
) -> Result<f64, Halt> {
    let mut sum = 0.0;
    let Some(bounds @ (least, most)) = walk.cast.bounds(&walk.game, walk.own_earnings()) else {
        for (mv, odds) in choice.moves.iter().zip(&choice.odds) {
            sum += odds * walk.after(choice.actor, mv, |walk| star(walk, Span::ALL, probes))?.value;
            walk.note(Notice::Update { mv, so_far: sum.into(), window: None });
        }
        return Ok(sum);
    };
    let mut average = Average::new(span, bounds);
    let mut terms: Vec<Term> = choice.odds.iter().map(|&odds| Term { odds, least, most }).collect();

    // Star2 first tries one move in each child. A maximiser gets at least that, and a minimiser at
    // most, which may settle the average at a fraction of the cost.
    let mut probed = Vec::new();
    for (mv, term) in choice.moves.iter().zip(&mut terms).filter(|_| probes) {
        let span = average.span_for(*term);
        let (node, first) = walk.after(choice.actor, mv, |walk| probe(walk, span))?;
        let cut = match (&node, first) {
            (Node::Inner(child), Some(value)) if child.role == Role::Max && value > span.alpha => {
                average.at_least(term, span, value)
            }
            (Node::Inner(child), Some(value)) if child.role == Role::Min && value < span.beta => {
                average.at_most(term, span, value)
            }
            _ => {
                probed.push((node, first));
                continue;
            }
        };
        if let Some(bound) = narrowed(walk, mv, average, cut) {
            return Ok(bound);
        }
        probed.push((node, first));
    }

    for (index, (mv, term)) in choice.moves.iter().zip(&mut terms).enumerate() {
        let span = average.span_for(*term);
        let child = walk.after(choice.actor, mv, |walk| match probed.get(index) {
            // Spans only narrow, so a probe that fell outside its own is outside this one too.
            Some((node, first)) => resume(walk, node, span, probes, *first),
            None => star(walk, span, probes),
        })?;
        let cut = average.settle(term, span, child.value);
        if let Some(bound) = narrowed(walk, mv, average, cut) {
            return Ok(bound);
        }
        sum += term.odds * child.value;
    }
    Ok(sum)
}

/// Tells what `mv` has made of the average, and passes on the bound of a `cut`.
fn narrowed<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    mv: &G::Move,
    Average { least, most, .. }: Average,
    cut: Option<f64>,
) -> Option<f64> {
    walk.note(Notice::Narrow { mv, least, most });
    cut.inspect(|_| walk.note(Notice::Cut))
}

/// Visits a node and, if someone chooses there, searches the first move.
fn probe<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    span: Span,
) -> Result<(Node<G::Move>, Option<f64>), Halt> {
    let node = walk.visit()?;
    let first = match &node {
        Node::Inner(choice) if choice.role != Role::Average => {
            walk.note(Notice::Probe(choice.role, span.into()));
            let child =
                walk.after(choice.actor, &choice.moves[0], |walk| star(walk, span, true))?;
            walk.note(Notice::Probed(child.value));
            Some(child.value)
        }
        _ => None,
    };
    Ok((node, first))
}
