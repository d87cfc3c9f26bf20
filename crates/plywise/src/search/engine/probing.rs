//! How the engine reads and writes the transposition table.

use super::worker::{Node, Worker};
use crate::search::score::{Score, Window};
use crate::search::table::{Address, Bound, Entry};
use crate::{Evaluator, Game};

/// A bound replaces an entry that is at most this much deeper.
const REPLACEMENT_MARGIN: u8 = 3;

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    /// A full-width search leaves its leaves out, which cost less than a lookup. In exact mode that goes
    /// for the last ply too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn uses_table(&self, depth: i32) -> bool {
        (self.is_selective || depth > i32::from(self.exact))
            && self.game.is_worth_remembering(depth.max(0) as u32)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn address(&self, node: Node) -> Option<Address> {
        if self.uses_table(node.depth) { self.game.key().map(Address::of) } else { None }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_table_cutoff(&self, entry: &Entry, node: Node, window: Window) -> bool {
        let depth = i32::from(entry.depth);
        let is_deep_enough =
            if self.exact { depth == node.depth } else { depth >= node.depth || entry.proven };
        is_deep_enough && entry.settles(window) && self.has_room_for(entry, node)
    }

    /// The node's entry before anything is known of its score.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn unscored(&self, node: Node, evaluation: Option<Score>) -> Entry {
        let was_pv = self.frames[node.ply as usize].was_pv;
        Entry { evaluation, was_pv, ..Entry::unscored(node.ply) }
    }

    /// A selective search meets a position at many depths, and keeps the deep results.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn store(&self, address: Address, node: Node, entry: Entry) {
        let deepest = match self.is_selective && entry.bound != Bound::Exact {
            true => entry.depth.saturating_add(REPLACEMENT_MARGIN),
            false => u8::MAX,
        };
        self.table.store_unless_deeper(address, node.ply, entry, deepest);
    }
}
