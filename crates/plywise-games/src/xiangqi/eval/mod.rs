//! The hand-written evaluation.

mod activity;
mod material;
mod placement;
mod tapered;

use plywise::{Evaluator, Player};

use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::Side;
use super::square::Square;
use activity::activity;
use material::{Army, FULL_FORCE, SURE_CONVERSION};
use placement::for_red;
use tapered::Tapered;

/// What having the move is worth.
const TEMPO: i32 = 12;

/// Judges material, placement, mobility and the attack on each palace. A soldier that has just
/// crossed the river is worth about 100, and a chariot 1,000.
///
/// Placement is updated move by move, so call [`reset`](Evaluator::reset) before using it outside
/// a search.
#[derive(Clone, Debug, Default)]
pub struct Classic {
    /// Red's lead in placement.
    placement: Tapered,
    earlier: Vec<Tapered>,
}

impl Classic {
    /// The evaluator, ready for a search.
    pub fn new() -> Classic {
        Classic::default()
    }
}

impl Evaluator<Xiangqi> for Classic {
    #[inline(always)]
    fn evaluate(&mut self, game: &Xiangqi, player: Player) -> f64 {
        let board = &game.board;
        let (red, black) = (Army::of(board, Side::Red), Army::of(board, Side::Black));
        let lead = self.placement + red.match_up(&black) - black.match_up(&red)
            + activity(board, Side::Red, &black)
            - activity(board, Side::Black, &red);
        let tempo = if board.to_move == Side::Red { TEMPO } else { -TEMPO };
        let lead = lead.blend(red.force() + black.force(), FULL_FORCE) + tempo;
        let conversion = if lead > 0 { red.conversion(&black) } else { black.conversion(&red) };
        let lead = lead * conversion / SURE_CONVERSION;
        f64::from(if player == Side::Red.player() { lead } else { -lead })
    }

    fn reset(&mut self, game: &Xiangqi) {
        let pieces =
            Square::all().filter_map(|square| Some(for_red(game.board.at(square)?, square)));
        self.placement = pieces.fold(Tapered::default(), |sum, piece| sum + piece);
        self.earlier.clear();
    }

    #[inline(always)]
    fn push(&mut self, game: &Xiangqi, &mv: &Move) {
        self.earlier.push(self.placement);
        let piece = game.board.mover(mv);
        self.placement += for_red(piece, mv.to()) - for_red(piece, mv.from());
        if let Some(victim) = game.board.at(mv.to()) {
            self.placement -= for_red(victim, mv.to());
        }
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.placement = self.earlier.pop().unwrap_or_default();
    }
}
