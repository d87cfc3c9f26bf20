//! A list of moves that is sorted only as far as it is read, since most lists end in an early cut.

use smart_default::SmartDefault;

/// Where a move belongs in its list. Higher comes first, and equals keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(i64);

impl Rank {
    const INDEX_BITS: u32 = 24;
    const INDEX_MASK: i64 = (1 << Rank::INDEX_BITS) - 1;

    /// Ranks by `priority`, then by `learned`, which must fit in 20 bits.
    #[inline(always)]
    pub(crate) fn new(priority: i16, learned: i32) -> Rank {
        Rank(((i64::from(priority) << 20) + i64::from(learned)) << Rank::INDEX_BITS)
    }

    /// Ranks by one number alone.
    #[inline(always)]
    pub(crate) fn of(score: i32) -> Rank {
        Rank(i64::from(score) << Rank::INDEX_BITS)
    }
}

/// Reused from node to node, so that it stops allocating once it has grown.
#[derive(SmartDefault)]
pub(crate) struct Ranking<M> {
    moves: Vec<M>,
    /// For each move not yet taken: its rank, with its complemented index in the low bits.
    waiting: Vec<i64>,
}

impl<M: Clone> Ranking<M> {
    /// Empties the list and lends it out to be filled. Its moves wait once they are ranked.
    #[inline(always)]
    pub(crate) fn refill(&mut self) -> &mut Vec<M> {
        self.waiting.clear();
        self.moves.clear();
        &mut self.moves
    }

    #[inline(always)]
    pub(crate) fn moves(&self) -> &[M] {
        &self.moves
    }

    #[inline(always)]
    pub(crate) fn rank(&mut self, mut rank: impl FnMut(&M) -> Rank) {
        // A plain loop is inlined into its accelerated caller, where `extend` may not be.
        self.waiting.resize(self.moves.len(), 0);
        for (index, (mv, waiting)) in self.moves.iter().zip(&mut self.waiting).enumerate() {
            *waiting = rank(mv).0 | !(index as i64) & Rank::INDEX_MASK;
        }
    }

    #[inline(always)]
    pub(crate) fn take_best(&mut self) -> Option<M> {
        self.take_best_place().map(|place| self.moves[place].clone())
    }

    #[inline(always)]
    pub(crate) fn take_best_place(&mut self) -> Option<usize> {
        let mut best = self.waiting.pop()?;
        // The greater of each pair travels on, which needs no branch.
        for other in &mut self.waiting {
            (best, *other) = (best.max(*other), best.min(*other));
        }
        Some((!best & Rank::INDEX_MASK) as usize)
    }
}
