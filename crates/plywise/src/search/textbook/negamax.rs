use super::observer::{Notice, Observer, Window};
use super::walk::{Node, Path, Walk};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game, Value};

/// Alpha-beta with one rule for both sides: each takes the highest value for itself, and what is
/// worth `v` to one is worth `-v` to the other.
///
/// The window and the value are those of `side`. An observer hears them as the root's player sees them.
pub(super) fn negamax<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
    side: Role,
    given: Window,
) -> Result<Path<Value, G::Move>, Halt> {
    let choice = match walk.visit()? {
        Node::Leaf(leaf) => return Ok(Path::to(between(Role::Max, side, walk.value(leaf)?))),
        Node::Inner(choice) => choice,
    };
    // The mover is `side`, unless a player moves twice in a row.
    let (mover, given) = (choice.role, between(side, choice.role, given));
    let rival = if mover == Role::Max { Role::Min } else { Role::Max };
    walk.note(Notice::Enter(mover, Some(between(mover, Role::Max, given))));
    let (mut best, mut window) = (Path::to(Value::Loss(0)), given);
    for (index, mv) in choice.moves.iter().enumerate() {
        let child = walk.after(choice.actor, mv, |walk| negamax(walk, rival, -window))?;
        let child = child.map(|value| -value);
        if child.value > window.alpha {
            window.alpha = child.value;
        }
        if child.value > best.value {
            best = child.via(mv.clone());
        }
        let so_far = between(mover, Role::Max, best.value).into();
        walk.note(Notice::Update { mv, so_far, window: Some(between(mover, Role::Max, window)) });
        if window.alpha >= window.beta {
            walk.record_cut(&choice, index);
            break;
        }
    }
    if walk.fails_hard {
        best.value = given.clamp(best.value);
    }
    walk.note(Notice::Leave(between(mover, Role::Max, best.value).into()));
    Ok(best.map(|value| between(mover, side, value)))
}

/// What one side sees, as another does.
fn between<T: std::ops::Neg<Output = T>>(from: Role, to: Role, seen: T) -> T {
    if from == to { seen } else { -seen }
}
