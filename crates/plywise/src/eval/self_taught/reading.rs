//! A position as a row of numbers. `#[derive(Hash)]` hands every field to a hasher, so a hasher that
//! keeps what it is given sees the whole board.

use std::hash::{Hash, Hasher};

/// What a number of a [`Reading`] came as. Widths are left out, since they differ on wasm32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Number,
    /// A `usize`, which may be the length of a list.
    Size,
    /// An `isize`, which may be the tag of an enum. At a place, it is the copies of an item.
    Tag,
}

/// What a learner has been shown of one position.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub(super) numbers: Vec<i64>,
    /// Only a survey needs them.
    pub(super) sorts: Option<Vec<Sort>>,
    /// Where each number stands, if they come in no fixed order.
    pub(super) places: Vec<u64>,
    /// A game's own features, in place of the numbers.
    pub(super) features: Vec<u16>,
    /// The last `usize`, since a slice of integers comes as its length and then all its bytes.
    length: usize,
}

impl Reading {
    pub(super) fn with_sorts() -> Reading {
        Reading { sorts: Some(Vec::new()), ..Reading::default() }
    }

    /// The numbers that `value` gives to a hasher.
    pub fn numbers_of(value: &impl Hash) -> Vec<i64> {
        let mut reading = Reading::default();
        value.hash(&mut reading);
        reading.numbers
    }

    pub(super) fn sort(&self, place: usize) -> Option<Sort> {
        self.sorts.as_ref()?.get(place).copied()
    }

    pub(super) fn clear(&mut self) {
        self.numbers.clear();
        self.places.clear();
        self.features.clear();
        self.length = 0;
    }

    /// Adds a number by its place, such as a digest of the names and indices that lead to it. A place
    /// that a position lacks counts as empty.
    pub fn put(&mut self, place: u64, number: i64, is_length: bool) {
        self.places.push(place);
        self.push(number, if is_length { Sort::Size } else { Sort::Number });
    }

    /// Adds how many copies of an item a list holds, by a digest of both.
    pub fn put_copies(&mut self, place: u64, copies: usize) {
        self.places.push(place);
        self.push(copies as i64, Sort::Tag);
    }

    /// `==` would call `memcmp`, which is slow on an empty list.
    #[inline]
    pub(super) fn equals(&self, other: &Reading) -> bool {
        self.numbers.iter().eq(&other.numbers)
            && self.places.iter().eq(&other.places)
            && self.features.iter().eq(&other.features)
    }

    /// A digest of all that it holds. The order of places does not count.
    pub(super) fn key(&self) -> u64 {
        let placed = self.places.iter().zip(&self.numbers).map(|it| portable_key(&it));
        let sum = placed.reduce(u64::wrapping_add);
        sum.unwrap_or_else(|| portable_key(&(&self.numbers, &self.features)))
    }

    #[inline]
    fn push(&mut self, number: i64, sort: Sort) {
        self.numbers.push(number);
        if let Some(sorts) = &mut self.sorts {
            sorts.push(sort);
        }
    }
}

/// A hasher that hands on each integer, in a form that is the same on every machine.
macro_rules! integers {
    ($($method:ident($type:ty as $signed:ty),)+) => {
        $(#[inline]
        fn $method(&mut self, number: $type) {
            self.push(number as $signed as i64, Sort::Number);
        })+

        #[inline]
        fn write_usize(&mut self, size: usize) {
            self.length = size;
            self.push(size as isize as i64, Sort::Size);
        }

        #[inline]
        fn write_isize(&mut self, tag: isize) {
            self.push(tag as i64, Sort::Tag);
        }

        #[inline]
        fn write_u128(&mut self, number: u128) {
            self.write_u64(number as u64);
            self.write_u64((number >> 64) as u64);
        }

        #[inline]
        fn write(&mut self, bytes: &[u8]) {
            let length = std::mem::take(&mut self.length);
            let has_width = |width: usize| length.checked_mul(width) == Some(bytes.len());
            if has_width(8) || has_width(16) {
                bytes.as_chunks().0.iter().for_each(|&it| self.write_u64(u64::from_ne_bytes(it)));
            } else if has_width(4) {
                bytes.as_chunks().0.iter().for_each(|&it| self.write_u32(u32::from_ne_bytes(it)));
            } else if has_width(2) {
                bytes.as_chunks().0.iter().for_each(|&it| self.write_u16(u16::from_ne_bytes(it)));
            } else {
                bytes.iter().for_each(|&it| self.write_u8(it));
            }
        }
    };
    () => {
        integers!(write_u8(u8 as i8), write_u16(u16 as i16), write_u32(u32 as i32), write_u64(u64 as i64),);
    };
}

impl Hasher for Reading {
    integers!();

    fn finish(&self) -> u64 {
        portable_key(&self.numbers)
    }
}

#[derive(Default)]
struct Digest {
    state: u64,
    length: usize,
}

impl Digest {
    #[inline]
    fn push(&mut self, number: i64, _: Sort) {
        self.state =
            (self.state.rotate_left(29) ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

impl Hasher for Digest {
    integers!();

    #[inline]
    fn finish(&self) -> u64 {
        crate::game::mix(self.state)
    }
}

/// Unlike [`key_of`](crate::game::key_of), it is the same whatever the width of `usize`.
#[inline]
pub(super) fn portable_key(value: &impl Hash) -> u64 {
    let mut digest = Digest { state: 0x243f_6a88_85a3_08d3, length: 0 };
    value.hash(&mut digest);
    digest.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slice_reads_the_same_whatever_the_width_of_usize() {
        let read = |value: &dyn Fn(&mut Reading)| {
            let mut reading = Reading::default();
            value(&mut reading);
            reading.numbers
        };
        assert_eq!(read(&|it| [7u32, u32::MAX, 0].hash(it)), [3, 7, -1, 0]);
        assert_eq!(read(&|it| [7u64, u64::MAX, 0].hash(it)), [3, 7, -1, 0]);
        assert_eq!(portable_key(&[1u32, 2]), portable_key(&[1u64, 2]));
    }
}
