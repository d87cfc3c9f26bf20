//! Numbers that start on a cache line, so that no vector load or store straddles two.

use std::ops::{Deref, DerefMut, Range};

const LINE_BYTES: usize = 64;

pub(super) struct Aligned {
    padded: Vec<f32>,
    used: Range<usize>,
}

impl Aligned {
    pub(super) fn zeros(length: usize) -> Aligned {
        let padded = vec![0.0; length + LINE_BYTES / size_of::<f32>()];
        let start = padded.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<f32>();
        Aligned { padded, used: start..start + length }
    }

    pub(super) fn copy_of(numbers: &[f32]) -> Aligned {
        let mut aligned = Aligned::zeros(numbers.len());
        aligned.copy_from_slice(numbers);
        aligned
    }
}

impl Deref for Aligned {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.padded[self.used.clone()]
    }
}

impl DerefMut for Aligned {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.used.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_equal_and_starts_on_a_line() {
        for length in [0, 1, 17, 100_000] {
            let numbers: Vec<_> = (0..length).map(|it| it as f32).collect();
            let copy = Aligned::copy_of(&numbers);
            assert!(*copy == numbers[..] && copy.as_ptr().addr().is_multiple_of(64));
        }
    }
}
