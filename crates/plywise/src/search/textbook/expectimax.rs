use super::walk::{Node, Path, Walk};
use crate::search::budget::Halt;
use crate::search::model::Role;
use crate::{Evaluator, Game};

/// Minimax, in which chance is worth the average of its children, weighted by their odds.
pub(super) fn expectimax<G: Game, E: Evaluator<G>>(
    walk: &mut Walk<'_, G, E>,
) -> Result<Path<f64, G::Move>, Halt> {
    let choice = match walk.visit()? {
        Node::Leaf(leaf) => return walk.number(leaf).map(Path::to),
        Node::Inner(choice) => choice,
    };
    let mut best = Path::to(0.0);
    for (index, mv) in choice.moves.into_iter().enumerate() {
        let child = walk.after(choice.actor, &mv, expectimax)?;
        match choice.role {
            Role::Average => best.value += choice.odds[index] * child.value,
            Role::Max if index == 0 || child.value > best.value => best = child.via(mv),
            Role::Min if index == 0 || child.value < best.value => best = child.via(mv),
            _ => {}
        }
    }
    Ok(best)
}
