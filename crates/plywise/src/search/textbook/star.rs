//! Ballard's Star1 and Star2: alpha-beta through chance nodes. If values have bounds, the children
//! seen so far can put an average outside the window, whatever the rest are worth.

use super::walk::{Choice, Node, Path, Walk};
use crate::search::average::{Average, Span, Term};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game};

type Found<M> = Result<Path<f64, M>, Halt>;

/// With `probes` this is Star2, and without, Star1.
pub(super) fn star<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
    span: Span,
    probes: bool,
) -> Found<G::Move> {
    let node = walk.visit()?;
    resume(walk, &node, span, probes, None)
}

/// `first` is the value of the node's first move, if a probe has found it.
fn resume<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
    node: &Node<G::Move>,
    span: Span,
    probes: bool,
    first: Option<f64>,
) -> Found<G::Move> {
    match node {
        Node::Leaf(leaf) => walk.number(*leaf).map(Path::to),
        Node::Inner(choice) if choice.role == Role::Average => {
            average(walk, choice, span, probes).map(Path::to)
        }
        Node::Inner(choice) => choose(walk, choice, span, probes, first),
    }
}

/// Plain alpha-beta.
fn choose<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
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
        if index == 0
            || (maximising && child.value > best.value)
            || (!maximising && child.value < best.value)
        {
            best = child.via(mv.clone());
        }
        if maximising {
            span.alpha = span.alpha.max(best.value);
        } else {
            span.beta = span.beta.min(best.value);
        }
        if span.alpha >= span.beta {
            walk.record_cut(choice, index);
            break;
        }
    }
    Ok(best)
}

fn average<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
    choice: &Choice<G::Move>,
    span: Span,
    probes: bool,
) -> Result<f64, Halt> {
    let mut sum = 0.0;
    let Some(bounds @ (least, most)) = walk.cast.bounds(&walk.game, walk.own_earnings()) else {
        for (mv, odds) in choice.moves.iter().zip(&choice.odds) {
            sum += odds * walk.after(choice.actor, mv, |walk| star(walk, Span::ALL, probes))?.value;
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
            _ => None,
        };
        if let Some(bound) = cut {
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
        if let Some(bound) = average.settle(term, span, child.value) {
            return Ok(bound);
        }
        sum += term.odds * child.value;
    }
    Ok(sum)
}

/// Visits a node and, if someone chooses there, searches the first move.
fn probe<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
    span: Span,
) -> Result<(Node<G::Move>, Option<f64>), Halt> {
    let node = walk.visit()?;
    let first = match &node {
        Node::Inner(choice) if choice.role != Role::Average => {
            Some(walk.after(choice.actor, &choice.moves[0], |walk| star(walk, span, true))?.value)
        }
        _ => None,
    };
    Ok((node, first))
}
