//! The inputs that a Xiangqi network can have.

use plywise::Player;
use plywise::game::{Changes, FeatureSet, Features, Inputs};

use super::army::Army;
use super::bitboard::table;
use super::features::feature;
use super::fen::can_stand;
use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;
use super::{motives, relations};

/// What a network sees of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoder {
    /// Each piece on its square: the game's own [`Features`], `xiangqi`.
    Squares,
    /// The same for each of four places of the viewer's general, with the board mirrored so that he
    /// is never on its right; the viewer's attackers together with the defenders that they face; and
    /// the pieces' room, threats and pressure on the generals. A lead fades as the no-capture draw
    /// nears. Quiet moves have features too. Its name is `xiangqi palace`.
    #[default]
    Palace,
}

impl Encoder {
    /// Every one, the default first.
    pub const ALL: &[Encoder] = &[Encoder::Palace, Encoder::Squares];
}

const PLAIN: usize = Piece::SLOTS * Square::COUNT;
/// The squares that each piece can reach, summed over the pieces.
const REACHABLE: usize = 2 * (55 + 5 + 7 + 3 * 90 + 9);
const PLACES: usize = 4;
const FIRST_BALANCE: usize = PLACES * REACHABLE;
/// Up to two of each role, but up to three soldiers.
const BALANCES: usize = 4 * 3usize.pow(5);
const FIRST_RELATION: usize = FIRST_BALANCE + BALANCES;
const FORCES: usize = 5;

/// The number of each plain feature among those that can hold, and the reverse.
static NUMBERS: ([u16; PLAIN], [u16; REACHABLE]) = {
    let (mut numbers, mut plains) = ([0; PLAIN], [0; REACHABLE]);
    let (mut plain, mut count) = (0, 0);
    while plain < PLAIN {
        let slot = plain / Square::COUNT;
        let piece = Piece { side: Side::BOTH[slot % 2], role: Role::ALL[slot / 2] };
        if can_stand(piece, Square::from_index(plain % Square::COUNT)) {
            (numbers[plain], plains[count]) = (count as u16, plain as u16);
            count += 1;
        }
        plain += 1;
    }
    assert!(count == REACHABLE);
    (numbers, plains)
};

/// `NUMBERS` of the mirror images.
static MIRRORED: [u16; PLAIN] = table!(PLAIN, 0, plain in PLAIN => {
    let file = plain / 10 % 9;
    NUMBERS.0[plain - 10 * file + 10 * (8 - file)]
});

/// How a viewer looks at the board, given his general's square.
#[derive(Clone, Copy, PartialEq)]
struct Perspective {
    viewer: Player,
    first: u16,
    is_mirrored: bool,
}

impl Perspective {
    #[inline(always)]
    fn from(general: Square, viewer: Player) -> Perspective {
        let (file, rank) = (general.file(), general.rank_for(Side::BOTH[viewer % 2]));
        let place = 2 * usize::from(file != 4) + usize::from(rank > 0);
        Perspective {
            viewer,
            first: (place * REACHABLE) as u16,
            is_mirrored: file == [5, 3][viewer % 2],
        }
    }

    #[inline(always)]
    fn of(game: &Xiangqi, viewer: Player) -> Perspective {
        Perspective::from(game.board.general(Side::BOTH[viewer % 2]), viewer)
    }

    #[inline(always)]
    fn feature(self, piece: Piece, square: Square) -> u16 {
        let numbers = if self.is_mirrored { &MIRRORED } else { &NUMBERS.0 };
        self.first + numbers[usize::from(feature(piece, square, self.viewer))]
    }
}

#[inline(always)]
fn balance(armies: [Army; 2], viewer: Player) -> u16 {
    let (own, other) = (armies[viewer % 2], armies[1 - viewer % 2]);
    let counts = [
        own.count(Role::Chariot),
        own.count(Role::Cannon),
        own.count(Role::Horse),
        other.count(Role::Advisor),
        other.count(Role::Elephant),
    ];
    let soldiers = own.count(Role::Soldier).min(3);
    (FIRST_BALANCE + counts.into_iter().fold(soldiers, |number, count| 3 * number + count)) as u16
}

/// The strength of a side's attack, in steps, with a chariot as two lesser pieces.
#[inline(always)]
fn force(army: Army) -> usize {
    let pieces = 2 * army.count(Role::Chariot) + army.count(Role::Cannon) + army.count(Role::Horse);
    [0, 1, 2, 2, 3, 3, 4][pieces.min(6)]
}

impl Inputs<Xiangqi> for Encoder {
    fn feature_set(&self, game: &Xiangqi) -> FeatureSet {
        let plain = game.feature_set();
        match self {
            Encoder::Squares => plain,
            Encoder::Palace => FeatureSet::new("xiangqi palace", FIRST_RELATION + relations::COUNT)
                .stages(FORCES * FORCES)
                .of_moves(motives::COUNT)
                .refines(plain.name),
        }
    }

    fn features(&self, game: &Xiangqi, player: Player, features: &mut Vec<u16>) {
        if *self == Encoder::Squares {
            return game.features(player, features);
        }
        let (perspective, board) = (Perspective::of(game, player), &game.board);
        let squares = board.occupancy.squares.into_iter();
        features.extend(squares.filter_map(|at| Some(perspective.feature(board.at(at)?, at))));
        features.push(balance(game.now.armies, player));
    }

    #[inline(always)]
    fn feature_changes(&self, game: &Xiangqi, &mv: &Move, player: Player, changes: &mut Changes) {
        if *self == Encoder::Squares {
            return game.feature_changes(&mv, player, changes);
        }
        let (perspective, piece) = (Perspective::of(game, player), game.board.mover(mv));
        let is_own_general = piece.role == Role::General && piece.side.player() == player;
        if is_own_general && Perspective::from(mv.to(), player) != perspective {
            return changes.give_up();
        }
        changes.add(perspective.feature(piece, mv.to()));
        changes.remove(perspective.feature(piece, mv.from()));
        if let Some(victim) = game.board.at(mv.to()) {
            changes.remove(perspective.feature(victim, mv.to()));
            let before = balance(game.now.armies, player);
            let after = balance(game.now.armies_without(victim), player);
            if before != after {
                changes.add(after);
                changes.remove(before);
            }
        }
    }

    #[inline(always)]
    fn fresh_features(&self, game: &Xiangqi, features: &mut Vec<u16>) {
        if *self == Encoder::Palace {
            plywise::internal::accelerated(
                #[inline(always)]
                || relations::list(&game.board, FIRST_RELATION, features),
            );
        }
    }

    #[inline(always)]
    fn move_features(&self, game: &Xiangqi, moves: &[Move], each: impl FnMut(&[u16])) {
        if *self == Encoder::Palace {
            motives::list(&game.board, moves, each);
        }
    }

    #[inline(always)]
    fn stage(&self, game: &Xiangqi) -> usize {
        let force = |side: Side| force(game.now.armies[side as usize]);
        match self {
            Encoder::Squares => game.stage(),
            Encoder::Palace => FORCES * force(game.board.to_move) + force(!game.board.to_move),
        }
    }

    /// Only a general on the middle file leaves a choice of which way round to see the board.
    fn mirror_feature(&self, game: &Xiangqi, feature: u16) -> u16 {
        match self.plain_feature(game, feature) {
            _ if *self == Encoder::Squares => game.mirror_feature(feature),
            Some(plain) if usize::from(feature) < 2 * REACHABLE => {
                feature - NUMBERS.0[usize::from(plain)] + MIRRORED[usize::from(plain)]
            }
            _ => feature,
        }
    }

    fn plain_feature(&self, _game: &Xiangqi, feature: u16) -> Option<u16> {
        let feature = usize::from(feature);
        (*self == Encoder::Palace && feature < FIRST_BALANCE)
            .then(|| NUMBERS.1[feature % REACHABLE])
    }

    #[inline(always)]
    fn fade(&self, game: &Xiangqi) -> f32 {
        match self {
            Encoder::Squares => 1.0,
            Encoder::Palace => crate::fading::fade(game.now.quiet_plies, game.draw_plies),
        }
    }
}
