//! The weights, which threads share without locks. One thread's update may overwrite another's,
//! which is rare and does learning no harm.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use plywise::eval::Afterstates;
use plywise::internal::{allocate, prefetch, prefetch_to_write};

#[derive(Default)]
struct Shared(AtomicU32);

impl Shared {
    #[inline(always)]
    fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, number: f32) {
        self.0.store(number.to_bits(), Relaxed);
    }
}

pub(super) struct WeightTable {
    weights: Box<[Shared]>,
    /// The sum of each weight's errors, and of their sizes. Playing reads only the weights, and is
    /// faster with these out of its way.
    errors: Box<[[Shared; 2]]>,
}

impl WeightTable {
    pub(super) fn new(len: usize, first_weight: f32) -> Result<WeightTable, plywise::Error> {
        let table = WeightTable { weights: allocate(len)?, errors: allocate(len)? };
        table.weights.iter().for_each(|weight| weight.set(first_weight));
        Ok(table)
    }

    /// A weight, the sum of its errors, and the sum of their sizes.
    #[inline]
    pub(super) fn entry(&self, place: usize) -> [f32; 3] {
        let [net, gross] = &self.errors[place];
        [self.weights[place].get(), net.get(), gross.get()]
    }

    #[inline]
    pub(super) fn set_entry(&self, place: usize, [weight, net, gross]: [f32; 3]) {
        self.weights[place].set(weight);
        self.errors[place][0].set(net);
        self.errors[place][1].set(gross);
    }

    #[inline(always)]
    pub(super) fn prefetch_weights(&self, places: &[u32]) {
        let weights = &*self.weights;
        places.iter().for_each(|&place| prefetch(&weights[place as usize]));
    }

    #[inline(always)]
    pub(super) fn prefetch_entries(&self, places: &[u32]) {
        let (weights, errors) = (&*self.weights, &self.errors[..self.weights.len()]);
        for &place in places {
            prefetch_to_write(&weights[place as usize]);
            prefetch_to_write(&errors[place as usize]);
        }
    }

    pub(super) fn value_of<A: Afterstates>(&self, game: &A, state: &A::State) -> f32 {
        let mut places = vec![0; game.lookups()];
        game.places(state, &mut places);
        self.value(&places)
    }

    #[inline(always)]
    pub(super) fn value(&self, places: &[u32]) -> f32 {
        // With a single sum, each addition would wait for the one before.
        let (weights, mut sums) = (&*self.weights, [0.0; 8]);
        let (chunks, rest) = places.as_chunks::<8>();
        for chunk in chunks {
            for (sum, &place) in sums.iter_mut().zip(chunk) {
                *sum += weights[place as usize].get();
            }
        }
        let rest: f32 = rest.iter().map(|&place| weights[place as usize].get()).sum();
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h)) + rest
    }

    /// Moves a value towards `target`, and returns what it becomes. Each weight learns as fast as
    /// its errors have agreed in sign, which is Beal and Smith's temporal coherence.
    #[inline(always)]
    pub(super) fn correct(&self, places: &[u32], target: f32) -> f32 {
        let (weights, errors) = (&*self.weights, &self.errors[..self.weights.len()]);
        let value = self.value(places);
        let error = (target - value) / places.len() as f32;
        let mut rates = 0.0;
        for &place in places {
            let (weight, [net, gross]) = (&weights[place as usize], &errors[place as usize]);
            let (net_before, gross_before) = (net.get(), gross.get());
            // The tiny terms give a weight that has had no error a rate of 1.
            let rate = (net_before.abs() + f32::MIN_POSITIVE) / (gross_before + f32::MIN_POSITIVE);
            weight.set(weight.get() + rate * error);
            net.set(net_before + error);
            gross.set(gross_before + error.abs());
            rates += rate;
        }
        value + rates * error
    }
}
