//! Numbers the endings with one attacker, for endgame tables.
//!
//! The side without it can give no check, so a table needs no rule on perpetual check, and a win never
//! repeats a position. Only a draw that rests on a perpetual chase by an advisor or an elephant is misjudged.
//!
//! The attacker is taken to be Red's, and on the left half of the board. An index is a number whose digits
//! are, from the highest: the side to move, the attacker's square, and each side's general, advisors and
//! elephants. One at which two pieces would share a square stands for no position.

use std::fmt;

use plywise::Player;
use plywise::game::Indexed;

use super::attacks;
use super::bitboard::Bitboard;
use super::board::Board;
use super::fen::can_stand;
use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;

const ATTACKERS: [Role; 4] = [Role::Soldier, Role::Horse, Role::Cannon, Role::Chariot];
/// The squares of the files up to the middle one, which are numbered first.
const LEFT_HALF: u64 = 50;

/// The roles that stay at home, each with its squares as Red's.
const HOMES: [(Role, &[u8]); 3] = [
    (Role::General, &[30, 31, 32, 40, 41, 42, 50, 51, 52]),
    (Role::Advisor, &[30, 32, 41, 50, 52]),
    (Role::Elephant, &[2, 20, 24, 42, 60, 64, 82]),
];

/// The pieces of an ending, whichever side has which. It displays as `CAvAABB`: a cannon and an advisor
/// against two advisors and two elephants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Material {
    /// Its place in `ATTACKERS`, or none unless there is just one.
    attacker: Option<u8>,
    /// How many of each of `HOMES` the attacker's side has, and the other.
    homes: [[u8; 3]; 2],
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = self.attacker.map(|it| ATTACKERS[usize::from(it)]);
        let attacker = role.map_or('X', |role| Piece { side: Side::Red, role }.letter());
        let [own, other] = (self.homes).map(|[_, advisors, elephants]| {
            "A".repeat(advisors.into()) + &"B".repeat(elephants.into())
        });
        write!(f, "{attacker}{own}v{other}")
    }
}

/// The ways to put up to two like pieces on so many squares.
#[inline(always)]
fn ways(pieces: u8, squares: usize) -> u64 {
    [1, squares, squares * squares.saturating_sub(1) / 2][usize::from(pieces)] as u64
}

/// Where `square` would be if `side` were Red.
#[inline(always)]
fn seen(square: Square, side: Side, is_mirrored: bool) -> usize {
    10 * if is_mirrored { 8 - square.file() } else { square.file() } + square.rank_for(side)
}

impl Xiangqi {
    #[inline(always)]
    fn without_limit(board: Board) -> Xiangqi {
        Xiangqi { draw_plies: u16::MAX, ..Xiangqi::from_board(board, 0, 0) }
    }

    #[inline(always)]
    fn attacking_side(&self) -> Side {
        if self.now.armies[0].can_attack() { Side::Red } else { Side::Black }
    }

    #[inline(always)]
    fn attacker(&self) -> Square {
        let of = |role| self.board.pieces(self.attacking_side(), role);
        let all = of(Role::Soldier) | of(Role::Horse) | of(Role::Cannon) | of(Role::Chariot);
        all.first().unwrap_or(Square::from_index(0))
    }

    #[inline(always)]
    fn index_when(&self, is_mirrored: bool) -> u64 {
        let strong = self.attacking_side();
        let turn = u64::from(self.board.to_move != strong);
        let mut index = turn * LEFT_HALF + seen(self.attacker(), strong, is_mirrored) as u64;
        for side in [strong, !strong] {
            for (role, home) in HOMES {
                let mut places = self.board.pieces(side, role).into_iter().map(|square| {
                    let square = seen(square, side, is_mirrored);
                    home.iter().filter(|&&it| usize::from(it) < square).count()
                });
                index = match (places.next(), places.next()) {
                    (Some(a), Some(b)) => {
                        index * ways(2, home.len()) + ways(2, a.max(b)) + a.min(b) as u64
                    }
                    (Some(only), None) => index * home.len() as u64 + only as u64,
                    (None, _) => index,
                };
            }
        }
        index
    }
}

impl Indexed for Xiangqi {
    type Material = Material;

    fn table_name(&self) -> String {
        "xiangqi".into()
    }

    fn materials(&self, pieces: u32) -> Vec<Material> {
        let homes = || (0..9).map(|it| [1, it / 3, it % 3]);
        let both = homes().flat_map(|own| homes().map(move |other| [own, other]));
        both.filter(|homes| 1 + u32::from(homes.as_flattened().iter().sum::<u8>()) == pieces)
            .flat_map(|homes| (0..4).map(move |it| Material { attacker: Some(it), homes }))
            .collect()
    }

    fn leads_to(&self, material: Material, earlier: Material) -> bool {
        let mut counts = material.homes.as_flattened().iter().zip(earlier.homes.as_flattened());
        material.attacker == earlier.attacker && counts.all(|(now, then)| now >= then)
    }

    fn indices(&self, material: Material) -> u64 {
        let digits = material.homes.as_flattened().iter().zip(HOMES.iter().cycle());
        digits.fold(2 * LEFT_HALF, |size, (&pieces, (_, home))| size * ways(pieces, home.len()))
    }

    fn position_at(&self, material: Material, index: u64) -> Option<Xiangqi> {
        let (mut board, mut rest) = (Board::empty(), index);
        let mut put = |side, role, place: usize| {
            let (piece, square) = (Piece { side, role }, Square::from_index(place));
            let square = Square::from_index(seen(square, side, false));
            (board.at(square).is_none() && can_stand(piece, square))
                .then(|| board.put(piece, square))
        };
        for (side, counts) in Side::BOTH.into_iter().zip(material.homes).rev() {
            for ((role, home), pieces) in HOMES.into_iter().zip(counts).rev() {
                let mut digit = rest % ways(pieces, home.len());
                rest /= ways(pieces, home.len());
                for pieces in (1..=pieces).rev() {
                    let place = (0..home.len()).rfind(|&place| ways(pieces, place) <= digit)?;
                    digit -= ways(pieces, place);
                    put(side, role, home[place].into())?;
                }
            }
        }
        put(Side::Red, ATTACKERS[usize::from(material.attacker?)], (rest % LEFT_HALF) as usize)?;
        board.to_move = *Side::BOTH.get((rest / LEFT_HALF) as usize)?;
        let game = (!board.is_in_check(!board.to_move)).then(|| Xiangqi::without_limit(board))?;
        // With the attacker on the middle file, the mirror image may have the lower index.
        (game.attacker().file() < 4 || game.index() == index).then_some(game)
    }

    #[inline(always)]
    fn pieces(&self) -> u32 {
        self.board.occupancy.squares.len()
    }

    #[inline(always)]
    fn material(&self) -> Material {
        let strong = self.attacking_side();
        let [own, other] = [strong, !strong].map(|side| self.now.armies[side as usize]);
        let homes = [own, other].map(|army| HOMES.map(|(role, _)| army.count(role) as u8));
        let is_alone = u32::from(homes.as_flattened().iter().sum::<u8>()) + 1 == self.pieces();
        let attacker = ATTACKERS.iter().position(|&role| own.count(role) > 0).filter(|_| is_alone);
        Material { attacker: attacker.map(|it| it as u8), homes }
    }

    #[inline(always)]
    fn index(&self) -> u64 {
        match self.attacker().file() {
            4 => self.index_when(false).min(self.index_when(true)),
            file => self.index_when(file > 4),
        }
    }

    #[inline(always)]
    fn mover(&self) -> Player {
        self.board.to_move.player()
    }

    /// Either this position or the one with the colours swapped, and its mirror image.
    fn first_player_positions(&self) -> u64 {
        let is_symmetric =
            self.attacker().file() == 4 && self.index_when(false) == self.index_when(true);
        2 - u64::from(is_symmetric)
    }

    const PREDECESSORS: bool = true;

    fn predecessors(&self, mut visit: impl FnMut(&Xiangqi)) {
        let (side, occupancy) = (!self.board.to_move, &self.board.occupancy);
        for to in self.board.army(side) {
            let Some(piece) = self.board.at(to) else { continue };
            // A cannon that takes nothing moves as a chariot does.
            let role = if piece.role == Role::Cannon { Role::Chariot } else { piece.role };
            let origins: Bitboard = attacks::origins(Piece { side, role }, to, occupancy);
            for from in origins & !occupancy.squares {
                let mut board = self.board.clone();
                board.unmake(Move::new(from, to), None);
                if can_stand(piece, from) && !board.is_in_check(!side) {
                    visit(&Xiangqi::without_limit(board));
                }
            }
        }
    }
}
