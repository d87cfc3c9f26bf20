//! The values of all positions solved so far. None is ever dropped, since solving one again could
//! take as long as all the rest.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use crate::game::KeyHasher;
use crate::search::budget::Halt;

/// An entry, its control byte, the map's slack, and the old map while a new one is filled.
const BYTES_PER_POSITION: usize = 56;

pub(super) struct Solution {
    values: HashMap<u64, f64, BuildHasherDefault<KeyHasher>>,
    most: usize,
}

impl Solution {
    pub(super) fn new(bytes: usize) -> Solution {
        Solution { values: HashMap::default(), most: bytes / BYTES_PER_POSITION }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<f64> {
        self.values.get(&key).copied()
    }

    pub(super) fn insert(&mut self, key: u64, value: f64) -> Result<(), Halt> {
        if self.values.len() >= self.most || self.values.try_reserve(1).is_err() {
            return Err(Halt::MemoryFull);
        }
        self.values.insert(key, value);
        Ok(())
    }
}
