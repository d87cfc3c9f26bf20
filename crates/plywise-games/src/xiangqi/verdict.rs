//! How a game ends: mate, stalemate, repetition, the no-capture draw, and a lack of attackers.

use plywise::{Game, Outcome, Value};

use super::bitboard::Bitboard;
use super::chase::{self, Repetition};
use super::game::{State, Xiangqi};
use super::piece::Side;

/// What a side does with every one of its moves in a cycle. The graver offence loses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conduct {
    Idle,
    Chase,
    Check,
}

impl Xiangqi {
    /// Whether a rule other than having no move ends the game here.
    #[inline(always)]
    pub(super) fn is_adjudicated(&self) -> bool {
        self.now.repeats >= 2 || self.now.quiet_plies >= self.draw_plies || self.lacks_attackers()
    }

    #[inline(always)]
    fn lacks_attackers(&self) -> bool {
        !(self.now.armies[0].can_attack() | self.now.armies[1].can_attack())
    }

    pub(super) fn verdict(&self) -> Option<(Outcome, &'static str)> {
        if self.count_moves(&mut Vec::new()) == 0 {
            let reason = if self.now.in_check { "checkmate" } else { "stalemate" };
            Some((Outcome::Win((!self.board.to_move).player()), reason))
        } else if self.now.quiet_plies >= self.draw_plies {
            Some((Outcome::Draw, "no capture"))
        } else if self.lacks_attackers() {
            Some((Outcome::Draw, "no attackers"))
        } else if self.now.repeats >= 2 {
            let last = usize::from(self.now.cycle);
            Some(self.judge_repetition(last + usize::from(self.state(last).cycle)))
        } else {
            None
        }
    }

    /// The value for the side to move if the cycle that has just closed is played once more.
    #[cold]
    pub(super) fn value_of_repeating(&self) -> Value {
        let plies = self.now.cycle;
        match self.judge_repetition(plies.into()).0 {
            Outcome::Win(_) if self.now.quiet_plies.saturating_add(plies) >= self.draw_plies => {
                Value::DRAW
            }
            Outcome::Win(winner) if winner == self.board.to_move.player() => {
                Value::Win(plies.into())
            }
            Outcome::Win(_) => Value::Loss(plies.into()),
            _ => Value::DRAW,
        }
    }

    /// The state `back` plies ago.
    fn state(&self, back: usize) -> &State {
        if back == 0 { &self.now } else { &self.earlier[self.earlier.len() - back] }
    }

    /// Judges the last `plies` plies, which began and ended in this position.
    fn judge_repetition(&self, plies: usize) -> (Outcome, &'static str) {
        let (mover, waiter) = (self.board.to_move, !self.board.to_move);
        let (of_mover, of_waiter) = (self.conduct(mover, plies), self.conduct(waiter, plies));
        let winner = if of_mover < of_waiter { mover } else { waiter };
        match of_mover.max(of_waiter) {
            _ if of_mover == of_waiter => (Outcome::Draw, "repetition"),
            Conduct::Check => (Outcome::Win(winner.player()), "perpetual check"),
            _ => (Outcome::Win(winner.player()), "perpetual chase"),
        }
    }

    fn conduct(&self, side: Side, plies: usize) -> Conduct {
        let latest = usize::from(side == self.board.to_move);
        if (latest..plies).step_by(2).all(|back| self.state(back).in_check) {
            return Conduct::Check;
        }
        if self.repetition == Repetition::Computer
            && (0..plies).any(|back| self.state(back).in_check)
        {
            return Conduct::Idle;
        }
        // Walks back through the cycle, following the pieces that every move so far has chased.
        let (mut board, mut hunted) = (self.board.clone(), Bitboard::ALL);
        for back in 0..plies {
            // The move before the first is the last, since the cycle repeats.
            let (Some(mv), Some(before)) =
                (self.state(back).last_move, self.state((back + 1) % plies).last_move)
            else {
                return Conduct::Idle;
            };
            if board.to_move != side {
                hunted &= chase::chased_by(&board, mv, before, self.repetition);
                if hunted.is_empty() {
                    return Conduct::Idle;
                }
            } else if hunted.has(mv.to()) {
                hunted = hunted & !Bitboard::of(mv.to()) | Bitboard::of(mv.from());
            }
            board.unmake(mv, None);
        }
        Conduct::Chase
    }
}
