use super::walk::{Node, Path, Walk};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game, Value};

/// Minimax that skips what cannot matter.
///
/// The maximiser is already sure of `alpha` elsewhere, and the minimiser of `beta`. Once they meet,
/// one of the two will keep play away from here. The value is then only a bound (fail-soft).
pub(super) fn alphabeta<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
    mut alpha: Value,
    mut beta: Value,
) -> Result<Path<Value, G::Move>, Halt> {
    let choice = match walk.visit()? {
        Node::Leaf(leaf) => return walk.value(leaf).map(Path::to),
        Node::Inner(choice) => choice,
    };
    let maximising = choice.role == Role::Max;
    let mut best = Path::to(if maximising { Value::Loss(0) } else { Value::Win(0) });
    for (index, mv) in choice.moves.iter().enumerate() {
        let child = walk.after(choice.actor, mv, |walk| alphabeta(walk, alpha, beta))?;
        let value = child.value;
        if (maximising && value > best.value) || (!maximising && value < best.value) {
            best = child.via(mv.clone());
        }
        if maximising && value > alpha {
            alpha = value;
        } else if !maximising && value < beta {
            beta = value;
        }
        if alpha >= beta {
            walk.record_cut(&choice, index);
            break;
        }
    }
    Ok(best)
}
