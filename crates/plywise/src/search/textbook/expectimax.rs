use super::observer::{Notice, Observer};
use super::walk::{Node, Path, Walk, exceeds};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game};

/// Minimax, in which chance is worth the average of its children, weighted by their odds.
pub(super) fn expectimax<G: Game, E: Evaluator<G>, O: Observer<G>>(
    walk: &mut Walk<'_, G, E, O>,
) -> Result<Path<f64, G::Move>, Halt> {
    let choice = match walk.visit()? {
        Node::Leaf(leaf) => return walk.number(leaf).map(Path::to),
        Node::Inner(choice) => choice,
    };
    walk.note(Notice::Enter(choice.role, None));
    let mut best = Path::to(0.0);
    for (index, mv) in choice.moves.iter().enumerate() {
        let child = walk.after(choice.actor, mv, expectimax)?;
        match choice.role {
            Role::Average => best.value += choice.odds[index] * child.value,
            Role::Max if index == 0 || exceeds(child.value, best.value) => {
                best = child.via(mv.clone())
            }
            Role::Min if index == 0 || exceeds(best.value, child.value) => {
                best = child.via(mv.clone())
            }
            _ => {}
        }
        walk.note(Notice::Update { mv, so_far: best.value.into(), window: None });
    }
    walk.note(Notice::Leave(best.value.into()));
    Ok(best)
}
