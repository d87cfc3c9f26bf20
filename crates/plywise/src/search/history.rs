//! What a search learns about moves: the history heuristic, and its continuation form.

use crate::{Game, Player};

/// Counters saturate towards this, so that old lessons fade as new ones come.
const LIMIT: i32 = 16_384;
pub(crate) const CODES: usize = 1 << 14;
const MAX_SLOTS: usize = 1024;

#[inline(always)]
pub(crate) fn nudge<const LIMIT: i32>(counter: &mut i16, bonus: i32) {
    let old = i32::from(*counter);
    *counter = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}

/// How much a cutoff `depth` plies above the leaves teaches.
#[inline(always)]
pub(crate) fn bonus(depth: i32) -> i32 {
    (160 * depth - 80).clamp(0, 1600)
}

/// How often each of a player's moves has caused a cutoff, wherever it was played.
pub(crate) struct History(Box<[[i16; CODES]; 2]>);

impl History {
    pub(crate) fn new() -> History {
        History(Box::new([[0; CODES]; 2]))
    }

    pub(crate) fn clear(&mut self) {
        self.0.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub(crate) fn get(&self, player: Player, code: u16) -> i32 {
        self.0[player % 2][usize::from(code) % CODES].into()
    }

    #[inline(always)]
    pub(crate) fn update(&mut self, player: Player, code: u16, bonus: i32) {
        nudge::<LIMIT>(&mut self.0[player % 2][usize::from(code) % CODES], bonus);
    }
}

/// A player together with a [`Game::history_slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Idea(pub(crate) u32);

impl Idea {
    /// Stands for a pass, and for whatever came before the root.
    pub(crate) const NONE: Idea = Idea(0);
}

/// How often each idea has caused a cutoff one or two plies after each other idea.
#[derive(Default)]
pub(crate) struct Continuations {
    slots: usize,
    ideas: usize,
    counters: Vec<i16>,
}

impl Continuations {
    /// Forgets everything if `forget` is set or the game has another number of slots.
    pub(crate) fn prepare<G: Game>(&mut self, game: &G, forget: bool) {
        let slots = game.history_slots().clamp(1, MAX_SLOTS);
        if forget || slots != self.slots {
            (self.slots, self.ideas) = (slots, 2 * slots + 1);
            self.counters.clear();
            self.counters.resize(self.ideas * self.ideas, 0);
        }
    }

    #[inline(always)]
    pub(crate) fn idea<G: Game>(&self, game: &G, player: Player, mv: &G::Move) -> Idea {
        let slot = game.history_slot(mv);
        let slot = if slot < self.slots { slot } else { slot % self.slots };
        Idea((1 + player % 2 * self.slots + slot) as u32)
    }

    #[inline(always)]
    fn index(&self, earlier: Idea, idea: Idea) -> usize {
        earlier.0 as usize * self.ideas + idea.0 as usize
    }

    #[inline(always)]
    pub(crate) fn get(&self, earlier: [Idea; 2], idea: Idea) -> i32 {
        i32::from(self.counters[self.index(earlier[0], idea)])
            + i32::from(self.counters[self.index(earlier[1], idea)])
    }

    #[inline(always)]
    pub(crate) fn update(&mut self, earlier: [Idea; 2], idea: Idea, bonus: i32) {
        for earlier in earlier {
            let index = self.index(earlier, idea);
            nudge::<LIMIT>(&mut self.counters[index], bonus);
        }
    }
}
