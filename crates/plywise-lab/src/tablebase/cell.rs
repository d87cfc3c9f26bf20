//! What is known of a position while its table is being solved, in 32 bits.

use plywise::Value;

/// A value as a number that orders as values do: losses from 1 up, a draw, and wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u16);

impl Rank {
    /// Below every value.
    pub(super) const NONE: Rank = Rank(0);
    pub(super) const DRAW: Rank = Rank(1 << 15);
    /// The longest win or loss that a table can hold.
    pub(super) const MAX_PLIES: u16 = 30_000;

    pub(super) fn win(plies: u16) -> Rank {
        Rank(u16::MAX - plies)
    }

    pub(super) fn loss(plies: u16) -> Rank {
        Rank(1 + plies)
    }

    /// The rank of a game that is over. Points count by their sign.
    pub(super) fn ended(value: Value) -> Rank {
        match value {
            _ if value > Value::DRAW => Rank::win(0),
            _ if value < Value::DRAW => Rank::loss(0),
            _ => Rank::DRAW,
        }
    }

    /// None for a draw.
    #[inline]
    pub(super) fn plies(self) -> Option<u16> {
        match self {
            Rank::DRAW | Rank::NONE => None,
            _ if self > Rank::DRAW => Some(u16::MAX - self.0),
            _ => Some(self.0 - 1),
        }
    }

    /// What a move to a position of this rank is worth to its player.
    #[inline]
    pub(super) fn before(self, moves_again: bool) -> Rank {
        match self.plies() {
            None => self,
            Some(plies) if (self > Rank::DRAW) == moves_again => Rank::win(plies + 1),
            Some(plies) => Rank::loss(plies + 1),
        }
    }

    #[inline]
    pub(super) fn value(self) -> Value {
        match self.plies() {
            None => Value::DRAW,
            Some(plies) if self > Rank::DRAW => Value::Win(plies.into()),
            Some(plies) => Value::Loss(plies.into()),
        }
    }
}

/// The rank of the best move so far, and how many moves are still undecided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell(pub(super) u32);

impl Cell {
    /// In place of a count of moves, marks a value that is final and has been passed on.
    const SETTLED: u16 = u16::MAX;
    pub(super) const MAX_MOVES: usize = Cell::SETTLED as usize - 1;
    /// For an index that stands for no position.
    pub(super) const UNUSED: Cell = Cell::settled(Rank::NONE);

    pub(super) const fn new(best: Rank, undecided: u16) -> Cell {
        Cell((best.0 as u32) << 16 | undecided as u32)
    }

    pub(super) const fn settled(rank: Rank) -> Cell {
        Cell::new(rank, Cell::SETTLED)
    }

    #[inline]
    pub(super) fn best(self) -> Rank {
        Rank((self.0 >> 16) as u16)
    }

    #[inline]
    pub(super) fn undecided(self) -> u16 {
        self.0 as u16
    }

    #[inline]
    pub(super) fn is_settled(self) -> bool {
        self.undecided() == Cell::SETTLED
    }

    /// The round in which the value becomes final, unless a faster win turns up. Round N settles
    /// the wins and losses in N plies.
    #[inline]
    pub(super) fn due(self) -> Option<u16> {
        let is_decided = self.undecided() == 0 || self.best() > Rank::DRAW && !self.is_settled();
        if is_decided { self.best().plies() } else { None }
    }

    /// The value once no round is left, when whatever is undecided is a draw.
    pub(super) fn result(self) -> Option<Rank> {
        (self != Cell::UNUSED).then(|| if self.is_settled() { self.best() } else { Rank::DRAW })
    }
}
