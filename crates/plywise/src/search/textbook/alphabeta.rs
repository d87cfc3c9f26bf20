use super::observer::{Notice, Observer, Window};
use super::walk::{Node, Path, Walk};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game, Value};

/// Minimax that skips what cannot matter.
///
/// The maximiser is already sure of `alpha` elsewhere, and the minimiser of `beta`. Once they meet,
/// one of the two will keep play away from here. The value is then only a bound.
pub(super) fn alphabeta<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    given: Window,
) -> Result<Path<Value, G::Move>, Halt> {
    let choice = match walk.visit()? {
        Node::Leaf(leaf) => return walk.value(leaf).map(Path::to),
        Node::Inner(choice) => choice,
    };
    walk.note(Notice::Enter(choice.role, Some(given)));
    let (maximising, mut window) = (choice.role == Role::Max, given);
    let mut best = Path::to(if maximising { Value::Loss(0) } else { Value::Win(0) });
    for (index, mv) in choice.moves.iter().enumerate() {
        let child = walk.after(choice.actor, mv, |walk| alphabeta(walk, window))?;
        let value = child.value;
        if (maximising && value > best.value) || (!maximising && value < best.value) {
            best = child.via(mv.clone());
        }
        if maximising && value > window.alpha {
            window.alpha = value;
        } else if !maximising && value < window.beta {
            window.beta = value;
        }
        walk.note(Notice::Update { mv, so_far: best.value.into(), window: Some(window) });
        if window.alpha >= window.beta {
            walk.record_cut(&choice, index);
            break;
        }
    }
    if walk.fails_hard {
        best.value = given.clamp(best.value);
    }
    walk.note(Notice::Leave(best.value.into()));
    Ok(best)
}
