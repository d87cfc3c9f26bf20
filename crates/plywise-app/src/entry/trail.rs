//! The moves by which a search came to a panic in a game's rules.
//!
//! Each thread notes the code of the last move that it played at each ply. In a search that goes depth
//! first, those are the way to the position in hand. A checksum in the position shows whether they are.

use std::cell::Cell;

use plywise::Game;
use plywise::game::legal_moves;

/// Longer ways are not retraced.
const LONGEST: usize = 1024;

thread_local! {
    static CODES: [Cell<u16>; LONGEST] = const { [const { Cell::new(0) }; LONGEST] };
    static LAST_PANIC: Cell<Option<Mark>> = const { Cell::new(None) };
}

/// Where a position lies on the trail.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Mark {
    ply: u32,
    checksum: u32,
}

impl Mark {
    #[inline(always)]
    fn after(self, code: u16) -> Mark {
        Mark { ply: self.ply.wrapping_add(1), checksum: self.checksum ^ term(self.ply, code) }
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, code: u16) {
        CODES.with(|codes| codes[self.ply as usize % LONGEST].set(code));
        *self = self.after(code);
    }

    #[inline(always)]
    pub(super) fn retreat(&mut self, code: u16) {
        self.ply = self.ply.wrapping_sub(1);
        self.checksum ^= term(self.ply, code);
    }

    /// Runs the game's code, and notes this place if it panics. That costs nothing until it does.
    #[inline(always)]
    pub(super) fn watch<T>(self, work: impl FnOnce() -> T) -> T {
        let witness = Witness(self);
        let result = work();
        std::mem::forget(witness);
        result
    }

    /// The moves from `game`, which lies here, to this thread's last panic, each as `name` writes it.
    pub(super) fn retrace<G: Game>(
        self,
        game: &G,
        name: impl Fn(&G, &G::Move) -> String,
    ) -> Option<Vec<String>> {
        let end = LAST_PANIC.take()?;
        let plies = Some(end.ply.wrapping_sub(self.ply) as usize).filter(|&it| it <= LONGEST)?;
        let code =
            |ply: usize| CODES.with(|codes| codes[(self.ply as usize + ply) % LONGEST].get());
        let codes: Vec<u16> = (0..plies).map(code).collect();
        if codes.iter().fold(self, |mark, &code| mark.after(code)) != end {
            return None;
        }
        let (mut game, mut names) = (game.clone(), Vec::new());
        for code in codes {
            let mv = legal_moves(&game).into_iter().find(|mv| game.move_code(mv) == code)?;
            names.push(name(&game, &mv));
            // To play the last may be what panics.
            if names.len() < plies {
                game.play(&mv);
            }
        }
        Some(names)
    }
}

#[inline(always)]
fn term(ply: u32, code: u16) -> u32 {
    (u32::from(code) + 1).rotate_left(ply.wrapping_mul(7))
}

/// Dropped only by a panic.
struct Witness(Mark);

impl Drop for Witness {
    #[cold]
    fn drop(&mut self) {
        LAST_PANIC.set(Some(self.0));
    }
}
