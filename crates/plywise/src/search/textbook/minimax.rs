use super::observer::{Notice, Observer};
use super::walk::{Node, Path, Walk};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game, Value};

/// A position is worth its best child, for whoever chooses there.
pub(super) fn minimax<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
) -> Result<Path<Value, G::Move>, Halt> {
    let choice = match walk.visit()? {
        Node::Leaf(leaf) => return walk.value(leaf).map(Path::to),
        Node::Inner(choice) => choice,
    };
    walk.note(Notice::Enter(choice.role, None));
    let maximising = choice.role == Role::Max;
    let mut best = Path::to(if maximising { Value::Loss(0) } else { Value::Win(0) });
    for mv in choice.moves {
        let child = walk.after(choice.actor, &mv, minimax)?;
        if (maximising && child.value > best.value) || (!maximising && child.value < best.value) {
            best = child.via(mv.clone());
        }
        walk.note(Notice::Update { mv: &mv, so_far: best.value.into(), window: None });
    }
    walk.note(Notice::Leave(best.value.into()));
    Ok(best)
}
