//! Correction history. An evaluator errs alike in positions that share their last two moves or a
//! part of the board, so what the search found in one corrects the estimate in the next.

use super::worker::{Node, Worker};
use crate::search::history::nudge;
use crate::search::score::{Score, Window};
use crate::search::table::Bound;
use crate::{Evaluator, Game};

const BITS: u32 = 14;
/// Counters saturate towards this, so that old updates fade as new ones come.
const LIMIT: i32 = 1024;

/// A table for the last two moves, and one for each part. Empty unless the game asks for them.
#[derive(Default)]
pub(super) struct Corrections(Vec<[i16; 1 << BITS]>);

impl Corrections {
    pub(super) fn forget(&mut self) {
        self.0.clear();
    }

    pub(super) fn prepare(&mut self, is_wanted: bool) {
        self.0.resize(if is_wanted { 3 } else { 0 }, [0; 1 << BITS]);
    }
}

impl<G: Game, E: Evaluator<G>> Worker<'_, G, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn correction_places(&mut self, node: Node) -> [usize; 3] {
        let slot = |plies| u64::from(self.played(node.ply, plies).index.slot);
        let [one, other] = self.game.part_keys();
        let place = |key: u64| {
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BITS)) as usize ^ (node.player % 2)
        };
        [place(slot(1) << 16 | slot(2)), place(one), place(other)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn corrected(&mut self, node: Node, estimate: Score) -> Score {
        if !self.pruning.corrections {
            return estimate;
        }
        let places = self.correction_places(node);
        let [moves, one, other] = &self.histories.corrections.0[..] else { return estimate };
        let tuning = &self.pruning.tuning;
        let steps = tuning.correction_by_moves * i32::from(moves[places[0]])
            + tuning.correction_by_parts * i32::from(one[places[1]] + other[places[2]]);
        estimate.plus_reward(Score(steps / LIMIT * self.margins.cent))
    }

    /// A bound teaches only if the estimate lies on its wrong side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn learn_correction(
        &mut self,
        node: Node,
        estimate: Score,
        score: Score,
        window: Window,
    ) {
        let teaches = match Bound::of(score, window) {
            Bound::Lower => score > estimate,
            Bound::Upper => score < estimate,
            Bound::Exact => true,
        };
        if !self.pruning.corrections || !teaches || score.is_decisive() {
            return;
        }
        let error = (score.0 - estimate.0) / self.margins.cent;
        let rate = node.depth * self.pruning.tuning.correction_rate;
        let bonus = (error.saturating_mul(rate) / 128).clamp(-LIMIT / 4, LIMIT / 4);
        let places = self.correction_places(node);
        for (table, place) in self.histories.corrections.0.iter_mut().zip(places) {
            nudge::<LIMIT>(&mut table[place], bonus);
        }
    }
}
