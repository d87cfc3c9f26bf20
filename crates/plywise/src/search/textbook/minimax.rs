use super::walk::{Node, Path, Walk};
use crate::search::budget::Halt;
use crate::{Evaluator, Game, Value};

/// A position is worth its best child, for whoever chooses there.
pub(super) fn minimax<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
) -> Result<Path<G::Move>, Halt> {
    let (player, moves) = match walk.visit()? {
        Node::Leaf(value) => return Ok(Path::to(value)),
        Node::Choice(player, moves) => (player, moves),
    };
    let maximising = player == walk.maximiser;
    let mut best = Path::to(if maximising { Value::Loss(0) } else { Value::Win(0) });
    for mv in moves {
        let child = walk.after(player, &mv, minimax)?;
        if (maximising && child.value > best.value) || (!maximising && child.value < best.value) {
            best = child.via(mv);
        }
    }
    Ok(best)
}
