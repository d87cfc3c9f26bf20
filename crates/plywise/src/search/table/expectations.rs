//! The table of the expectimax engine. Its values take a whole word, so its entries are laid out
//! apart from the two-player engine's, but they are sealed the same way.

use super::{Address, Bound, PROVEN, Slot, Words, memory};
use crate::Error;
use crate::game::mix;

const FLAGS: u64 = 7;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expectation {
    pub(crate) value: f64,
    pub(crate) bound: Bound,
    /// The value rests on no estimate.
    pub(crate) proven: bool,
}

pub(crate) struct Expectations {
    slots: Box<[Slot]>,
    /// Goes into every check, so that changing it forgets every entry.
    salt: u64,
}

impl Expectations {
    pub(crate) fn new(bytes: usize) -> Result<Expectations, Error> {
        Ok(Expectations { slots: memory::allocate(bytes / size_of::<Slot>())?, salt: mix(0) })
    }

    pub(crate) fn forget(&mut self) {
        self.salt = mix(self.salt);
    }

    /// `context` is all else that the value depends on. There is no address in an empty table.
    #[inline(always)]
    pub(crate) fn address(&self, key: u64, context: u64) -> Option<Address> {
        (!self.slots.is_empty()).then(|| Address::of(key ^ mix(context)))
    }

    /// The salt plays no part here, so that a search repeats exactly.
    #[inline(always)]
    fn slot(&self, address: Address) -> &Slot {
        &self.slots[((u128::from(address.0) * self.slots.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(crate) fn probe(&self, address: Address) -> Option<Expectation> {
        let Words { check, data } = self.slot(address).load();
        ((check ^ address.0 ^ self.salt) & !FLAGS == 0).then(|| Expectation {
            value: f64::from_bits(data),
            bound: Bound::from_bits(check),
            proven: check & PROVEN != 0,
        })
    }

    #[inline(always)]
    pub(crate) fn store(&self, address: Address, entry: Expectation) {
        let flags = entry.bound as u64 | if entry.proven { PROVEN } else { 0 };
        self.slot(address).store(Words {
            check: (address.0 ^ self.salt) & !FLAGS | flags,
            data: entry.value.to_bits(),
        });
    }
}
