//! The information sets that a walk has met, and the check that each player recalls the way to them.
//!
//! Each move of each of a player's sets has a *slot*, which also stands for the player's own moves up to
//! and with that one. Slot 0 is the start, before any.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use super::walk::{Occasion, Walk};
use super::{Mix, Strategy};
use crate::Error;
use crate::game::{KeyHasher, Payoffs};
use crate::text::{printable, shortened};

/// By player and slot, a move's probability.
pub(crate) type Profile = Vec<Vec<f64>>;
/// By player, the slot of the last move.
pub(super) type Lasts = [u32; Payoffs::MAX_PLAYERS];

/// What a set and a slot cost beside their text, with the solver's numbers and the strategy's copy.
const SET_BYTES: usize = 320;
const SLOT_BYTES: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Set {
    /// The slot of the player's last move before it.
    pub(super) parent: u32,
    first: u32,
    end: u32,
}

impl Set {
    #[inline(always)]
    pub(crate) fn slots(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }

    /// The first of its slots that are worth most.
    pub(super) fn best(self, worths: &[f64]) -> usize {
        let better = |best, slot| if worths[slot] > worths[best] { slot } else { best };
        self.slots().fold(self.slots().start, better)
    }
}

/// One player's sets. Each comes after the one that leads to it.
pub(crate) struct Seat {
    pub(crate) sets: Vec<Set>,
    /// By set.
    pub(crate) information: Vec<String>,
    /// By slot.
    pub(crate) moves: Vec<String>,
}

impl Seat {
    pub(super) fn new() -> Seat {
        Seat { sets: Vec::new(), information: Vec::new(), moves: vec![String::new()] }
    }

    /// Returns the new set's number.
    pub(super) fn add_set(
        &mut self,
        parent: u32,
        information: String,
        moves: impl Iterator<Item = String>,
    ) -> usize {
        let first = self.moves.len() as u32;
        self.moves.extend(moves);
        self.sets.push(Set { parent, first, end: self.moves.len() as u32 });
        self.information.push(information);
        self.sets.len() - 1
    }

    /// Each move in proportion to its weight, or all alike where there is none.
    pub(super) fn in_proportion(&self, weights: &[f64]) -> Vec<f64> {
        let mut mix = vec![1.0; self.moves.len()];
        for set in &self.sets {
            match_regrets(&weights[set.slots()], &mut mix[set.slots()]);
        }
        mix
    }

    fn deed(&self, slot: u32) -> String {
        match self.sets.iter().position(|set| set.slots().contains(&(slot as usize))) {
            Some(set) => {
                format!(
                    "{} at {}",
                    quoted(&self.moves[slot as usize]),
                    quoted(&self.information[set])
                )
            }
            None => "no move of their own".into(),
        }
    }
}

/// Shares 1 among the moves by their positive regrets, or evenly if none has any.
#[inline(always)]
pub(super) fn match_regrets(regrets: &[f64], mix: &mut [f64]) {
    let sum: f64 = regrets.iter().map(|regret| regret.max(0.0)).sum();
    for (share, regret) in mix.iter_mut().zip(regrets) {
        *share = if sum > 0.0 { regret.max(0.0) / sum } else { 1.0 / regrets.len() as f64 };
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(&printable(text), 60))
}

pub(super) fn strategy_of(seats: &[Seat], profile: &Profile) -> Strategy {
    let mut mixes = Vec::with_capacity(seats.iter().map(|seat| seat.sets.len()).sum());
    for (player, seat) in seats.iter().enumerate() {
        mixes.extend(seat.sets.iter().zip(&seat.information).map(|(set, information)| {
            let moves = set.slots().map(|slot| (seat.moves[slot].clone(), profile[player][slot]));
            Mix::new(player, information.clone(), moves.collect())
        }));
    }
    Strategy::trusted(mixes)
}

pub(super) struct Register {
    pub(super) seats: Vec<Seat>,
    /// By player and information: the set, and the key of its moves.
    known: HashMap<(u64, u64), (u32, u64), BuildHasherDefault<KeyHasher>>,
    pub(super) bytes: usize,
}

impl Register {
    pub(super) fn new(players: usize) -> Register {
        let seats = (0..players).map(|_| Seat::new()).collect();
        Register { seats, known: HashMap::default(), bytes: 0 }
    }

    /// The number of the set in which the walk stands, which is added if it is new.
    pub(super) fn set(
        &mut self,
        walk: &dyn Walk,
        Occasion { player, count, information, moves }: Occasion,
        lasts: &Lasts,
    ) -> Result<usize, Error> {
        let (seat, parent) = (&mut self.seats[player], lasts[player]);
        let fresh = (seat.sets.len() as u32, moves);
        let (number, usual_moves) =
            *self.known.entry((player as u64, information)).or_insert(fresh);
        if number == fresh.0 {
            let (first, text) = (seat.moves.len(), walk.information(player));
            let letters = text.len();
            seat.add_set(parent, text, (0..count).map(|index| walk.move_name(index)));
            let letters = letters + seat.moves[first..].iter().map(String::len).sum::<usize>();
            self.bytes += SET_BYTES + count * SLOT_BYTES + 2 * letters;
        }
        let set = seat.sets[number as usize];
        let is_alike = usual_moves == moves && set.slots().len() == count;
        if is_alike && set.parent == parent {
            return Ok(number as usize);
        }
        let (name, place) = (printable(&walk.players()[player]), quoted(&walk.information(player)));
        Err(walk.fault(match is_alike {
            true => format!(
                "the game has imperfect recall, so it cannot be solved: {name} comes to the \
                 information set {place} here after {}, and elsewhere after {}",
                seat.deed(parent),
                seat.deed(set.parent),
            ),
            false => format!(
                "{name} has other moves here than elsewhere in the information set {place}, or has \
                 them in another order"
            ),
        }))
    }
}
