//! Numbers the positions of each ending, for endgame tables.
//!
//! The stronger side is taken to be White, or if neither is, the side to move. An index is a number
//! whose digits are, from the highest: the side to move, White's men, Black's men, White's kings and
//! Black's kings. Each set of pieces is ranked among the squares open to it. The two sides' men are
//! ranked apart, so an index at which they would share a square stands for no position.

use std::fmt;

use plywise::Player;
use plywise::game::Indexed;

use super::board::Board;
use super::grid::{Side, squares};
use super::{Draughts, Variant};

/// Past this no ending's table would fit any machine.
const MAX_PIECES: u32 = 10;

/// `CHOOSE[k][n]` is the number of ways to pick k things from n.
static CHOOSE: [[u64; 64]; MAX_PIECES as usize] = {
    let mut table = [[0; 64]; MAX_PIECES as usize];
    table[0] = [1; 64];
    let mut cell = 64;
    while cell < 64 * MAX_PIECES as usize {
        let (k, n) = (cell / 64, cell % 64);
        if n > 0 {
            table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
        }
        cell += 1;
    }
    table
};

/// One side's pieces. The order of the fields makes the side with more, then more kings, greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Force {
    pieces: u8,
    kings: u8,
}

impl Force {
    #[inline(always)]
    fn of(pieces: u64, kings: u64) -> Force {
        Force { pieces: pieces.count_ones() as u8, kings: (pieces & kings).count_ones() as u8 }
    }

    #[inline(always)]
    fn men(self) -> u8 {
        self.pieces - self.kings
    }
}

/// The pieces of an ending, whichever side has which. It displays as `KKMvKM`: two kings and a man
/// against a king and a man.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    strong: Force,
    weak: Force,
}

impl Material {
    /// How many of each kind of piece there are, and how many values its digit takes.
    #[inline(always)]
    fn digits<V: Variant>(self) -> [(u8, u64); 4] {
        let (grid, Material { strong, weak }) = (V::RULES.grid, self);
        let (all, for_men) = (grid.count() as u8, (grid.count() - grid.size / 2) as u8);
        let for_kings = all - strong.men() - weak.men();
        let digit = |count: u8, open: u8| (count, CHOOSE[usize::from(count)][usize::from(open)]);
        [
            digit(strong.men(), for_men),
            digit(weak.men(), for_men),
            digit(strong.kings, for_kings),
            digit(weak.kings, for_kings - strong.kings),
        ]
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [strong, weak] = [self.strong, self.weak]
            .map(|force| "K".repeat(force.kings.into()) + &"M".repeat(force.men().into()));
        write!(f, "{strong}v{weak}")
    }
}

/// The place of `set` among the sets of as many `open` squares.
#[inline(always)]
fn rank(set: u64, open: u64) -> u64 {
    let mut rank = 0;
    for (k, square) in (1..).zip(squares(set)) {
        rank += CHOOSE[k][(open & ((1 << square) - 1)).count_ones() as usize % 64];
    }
    rank
}

/// The set of `count` open squares that has this [`rank`].
#[inline(always)]
fn unrank(mut rank: u64, count: u8, open: u64) -> u64 {
    let mut set = 0;
    for ways in CHOOSE[1..=usize::from(count)].iter().rev() {
        let place = ways.partition_point(|&ways| ways <= rank) - 1;
        rank -= ways[place];
        let rest = (0..place).fold(open, |rest, _| rest & (rest - 1));
        set |= rest & rest.wrapping_neg();
    }
    set
}

impl<V: Variant> Draughts<V> {
    #[inline(always)]
    fn without_limits(board: Board<V>) -> Self {
        Draughts { has_move_limits: false, ..Draughts::from_board(board, 0) }
    }
}

impl<V: Variant> Indexed for Draughts<V> {
    type Material = Material;

    fn table_name(&self) -> String {
        V::RULES.name.into()
    }

    /// Crowning leads to fewer men, so those come first.
    fn materials(&self, pieces: u32) -> Vec<Material> {
        let pieces = if pieces <= MAX_PIECES { pieces as u8 } else { 0 };
        let forces = |pieces| (0..=pieces).map(move |kings| Force { pieces, kings });
        let mut materials: Vec<_> = ((1..=pieces / 2).flat_map(forces))
            .flat_map(|weak| {
                forces(pieces - weak.pieces).map(move |strong| Material { strong, weak })
            })
            .filter(|material| material.strong >= material.weak)
            .collect();
        materials.sort_by_cached_key(|material| material.strong.men() + material.weak.men());
        materials
    }

    fn indices(&self, material: Material) -> u64 {
        let sides = if material.strong == material.weak { 1 } else { 2 };
        material.digits::<V>().iter().fold(sides, |size, &(_, base)| base.saturating_mul(size))
    }

    #[inline(always)]
    fn position_at(&self, material: Material, mut index: u64) -> Option<Self> {
        let (grid, digits) = (V::RULES.grid, material.digits::<V>());
        let mut ranks = [0; 4];
        for (rank, (_, base)) in ranks.iter_mut().zip(digits).rev() {
            (*rank, index) = (index % base, index / base);
        }
        let white_men = unrank(ranks[0], digits[0].0, grid.all ^ grid.far_row(Side::White));
        let black_men = unrank(ranks[1], digits[1].0, grid.all ^ grid.far_row(Side::Black));
        if white_men & black_men != 0 {
            return None;
        }
        let open = grid.all ^ white_men ^ black_men;
        let white_kings = unrank(ranks[2], digits[2].0, open);
        let black_kings = unrank(ranks[3], digits[3].0, open ^ white_kings);
        let (white, black) = (white_men | white_kings, black_men | black_kings);
        let side = if index == 0 { Side::White } else { Side::Black };
        Some(Draughts::without_limits(Board::new(white, black, white_kings | black_kings, side)))
    }

    #[inline(always)]
    fn pieces(&self) -> u32 {
        (self.now.board.own | self.now.board.foe).count_ones()
    }

    #[inline(always)]
    fn material(&self) -> Material {
        let Board { own, foe, kings, .. } = self.now.board;
        let (own, foe) = (Force::of(own, kings), Force::of(foe, kings));
        Material { strong: own.max(foe), weak: own.min(foe) }
    }

    #[inline(always)]
    fn index(&self) -> u64 {
        let (grid, material, board) = (V::RULES.grid, self.material(), self.now.board);
        let strong_moves = Force::of(board.own, board.kings) == material.strong;
        let board =
            if strong_moves == (board.side == Side::White) { board } else { board.mirrored() };
        let (white, black, kings) =
            (board.pieces(Side::White), board.pieces(Side::Black), board.kings);
        let open = board.empty() | kings;
        let ranks = [
            rank(white & !kings, grid.all ^ grid.far_row(Side::White)),
            rank(black & !kings, grid.all ^ grid.far_row(Side::Black)),
            rank(white & kings, open),
            rank(black & kings, open & !white),
        ];
        let digits = ranks.into_iter().zip(material.digits::<V>());
        digits.fold(u64::from(!strong_moves), |index, (rank, (_, base))| index * base + rank)
    }

    #[inline(always)]
    fn mover(&self) -> Player {
        Self::player(self.now.board.side)
    }

    /// Either this position or the one with the colours swapped.
    fn first_player_positions(&self) -> u64 {
        1
    }

    const PREDECESSORS: bool = true;

    #[inline(always)]
    fn predecessors(&self, mut visit: impl FnMut(&Self)) {
        let board = self.now.board.passed();
        // A move taken back is a step with the men facing the other way.
        let mut facing_back = board;
        facing_back.side = board.side.other();
        facing_back.for_each_step(
            #[inline(always)]
            |to, from| {
                let (mut before, ends) = (board, 1 << to | 1 << from);
                before.own ^= ends;
                before.kings ^= if board.kings & ends != 0 { ends } else { 0 };
                let before = Draughts::without_limits(before);
                if !before.now.must_capture {
                    visit(&before);
                }
            },
        );
    }
}
