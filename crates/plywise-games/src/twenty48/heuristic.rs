use std::sync::LazyLock;

use plywise::{Evaluator, Player};

use super::board::{Board, LONGEST_SIDE};
use super::game::Twenty48;
use super::packed;

/// What staying alive is worth, so that any board beats a dead one.
const ALIVE: f64 = 300_000.0;
const EMPTY_CELL: f64 = 160.0;
/// Two equal tiles with nothing between them.
const PAIR: f64 = 200.0;
const DISORDER: f64 = 20.0;
const CLUTTER: f64 = 8.0;

/// The hand-written evaluation, for any size of board. It likes empty cells, pairs, few large tiles,
/// and rows and columns that only rise or only fall. Its number ranks boards; it is no forecast of
/// the score.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heuristic;

fn line_worth(line: &[u8]) -> f64 {
    let weight = |tile: u8| f64::from(tile).powi(3);
    let (mut rises, mut falls) = (0.0, 0.0);
    for pair in line.windows(2) {
        let step = weight(pair[1]) - weight(pair[0]);
        (rises, falls) = (rises + step.max(0.0), falls - step.min(0.0));
    }
    let tiles = || line.iter().copied().filter(|&tile| tile != 0);
    let pairs = tiles().zip(tiles().skip(1)).filter(|(a, b)| a == b).count();
    EMPTY_CELL * (line.len() - tiles().count()) as f64 + PAIR * pairs as f64
        - DISORDER * f64::min(rises, falls)
        - CLUTTER * tiles().map(weight).sum::<f64>()
}

static ROWS: LazyLock<Box<[f32; 1 << 16]>> =
    LazyLock::new(|| packed::row_table(|row| line_worth(&row) as f32));

fn any_board_worth(board: &Board) -> f64 {
    let line = |length: u8, cell: &dyn Fn(u8) -> (u8, u8)| {
        let mut tiles = [0; LONGEST_SIDE];
        (0..length).for_each(|place| tiles[usize::from(place)] = board.tile(cell(place)));
        line_worth(&tiles[..length.into()])
    };
    let rows = (0..board.height).map(|row| line(board.width, &|column| (row, column)));
    rows.chain((0..board.width).map(|column| line(board.height, &|row| (row, column)))).sum()
}

impl Evaluator<Twenty48> for Heuristic {
    #[inline]
    fn evaluate(&mut self, game: &Twenty48, _player: Player) -> f64 {
        let board = &game.board;
        let worth = match board.packed().filter(|_| (board.width, board.height) == (4, 4)) {
            Some(word) => {
                let rows = |word: u64| {
                    [0, 16, 32, 48].map(|shift| ROWS[usize::from((word >> shift) as u16)])
                };
                rows(word).into_iter().chain(rows(packed::transpose(word))).map(f64::from).sum()
            }
            None => any_board_worth(board),
        };
        // Past the point where it would go negative, the worth only nears 0, and keeps its order.
        let worth = ALIVE * f64::from(board.width * board.height) / 16.0 + worth;
        if worth > 1e5 { worth } else { 1e10 / (2e5 - worth) }
    }
}
