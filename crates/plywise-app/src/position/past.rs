//! The moves that led to a position. The positions of one game share them, so each costs one link.

use std::iter::successors;
use std::sync::Arc;

use plywise::Player;

#[derive(Clone, Default)]
pub(super) struct Past(Option<Arc<Link>>);

struct Link {
    before: Past,
    mv: String,
    /// None for chance.
    mover: Option<Player>,
}

impl Past {
    pub(super) fn then(&self, mv: String, mover: Option<Player>) -> Past {
        Past(Some(Arc::new(Link { before: self.clone(), mv, mover })))
    }

    /// The last first.
    fn links(&self) -> impl Iterator<Item = &Link> {
        successors(self.0.as_deref(), |link| link.before.0.as_deref())
    }

    pub(super) fn moves(&self) -> Vec<&str> {
        let mut moves: Vec<_> = self.links().map(|link| link.mv.as_str()).collect();
        moves.reverse();
        moves
    }

    pub(super) fn last_mover(&self) -> Option<Player> {
        self.links().find_map(|link| link.mover)
    }
}

/// A link at a time, since a long game would overflow the stack.
impl Drop for Past {
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.before.0.take();
        }
    }
}
