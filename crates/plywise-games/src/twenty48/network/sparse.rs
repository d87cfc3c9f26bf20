//! Weights of which few are kept. They are slower to read than whole tables, in a tenth of the memory.

use plywise::eval::Afterstates;
use plywise::internal::accelerated;

use super::Tuples;

pub(super) struct Sparse {
    tuples: Tuples,
    step: f32,
    /// For every 32 places: a bit for each that is kept, and how many are kept before them.
    groups: Vec<[u32; 2]>,
    /// With a spare one at the end.
    values: Vec<i16>,
}

impl Sparse {
    /// There is a value for each bit of `kept` that is set.
    pub(super) fn new(tuples: Tuples, step: f32, kept: &[u8], mut values: Vec<i16>) -> Sparse {
        let groups = kept.as_chunks().0.iter().scan(0, |count: &mut u32, &bytes| {
            let bits = u32::from_le_bytes(bytes);
            Some([bits, std::mem::replace(count, *count + bits.count_ones())])
        });
        values.push(0);
        Sparse { tuples, step, groups: groups.collect(), values }
    }

    #[inline(never)]
    pub(super) fn value(&self, board: u64) -> f64 {
        let sum: i32 = accelerated(
            #[inline(always)]
            || {
                let mut places = [0; 64];
                self.tuples.places(&board, &mut places);
                let mut sum = 0;
                for &place in &places[..self.tuples.lookups()] {
                    let ([bits, before], bit) = (self.groups[place as usize / 32], place % 32);
                    let index = before + (bits & ((1 << bit) - 1)).count_ones();
                    sum += i32::from(self.values[index as usize]) * (bits >> bit & 1) as i32;
                }
                sum
            },
        );
        // However bad a board looks, it beats a dead one.
        f64::from(sum.max(1)) * f64::from(self.step)
    }
}
