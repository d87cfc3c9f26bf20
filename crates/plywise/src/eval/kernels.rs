//! The accumulator's update and the output layer, in portable code and in SIMD for AVX2 and WebAssembly.
//! All are exact, so they agree. The SIMD is explicit, so that it is fast in a debug build too.

/// A hidden unit that is fully on.
pub(super) const ONE: i16 = 255;

/// As many hidden units as four AVX2 registers hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Block(pub(super) [i16; Block::LANES]);

impl Block {
    pub(super) const LANES: usize = 64;
    pub(super) const ZERO: Block = Block([0; Block::LANES]);
}

#[derive(Clone, Copy)]
pub(super) struct Kernels {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Kernels {
    pub(super) fn fastest() -> Kernels {
        Kernels {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2"),
        }
    }

    /// Sets `after` to `before`, plus and minus some `rows`, each as long as those.
    #[inline(always)]
    pub(super) fn update(
        self,
        before: &[Block],
        after: &mut [Block],
        rows: &[Block],
        added: &[u16],
        removed: &[u16],
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `fastest` has found AVX2.
            return unsafe { avx2::update(before, after, rows, added, removed) };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        simd128::update(before, after, rows, added, removed);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        portable::update(before, after, rows, added, removed);
    }

    /// The weighted sum of both players' units, each clipped and squared. Weights are within ±127.
    #[inline(always)]
    pub(super) fn output(self, sums: [&[Block]; 2], weights: &[Block]) -> i64 {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `fastest` has found AVX2.
            return unsafe { avx2::output(sums, weights) };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return simd128::output(sums, weights);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        portable::output(sums, weights)
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable {
    use super::{Block, ONE};

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    pub(super) fn update(
        before: &[Block],
        after: &mut [Block],
        rows: &[Block],
        added: &[u16],
        removed: &[u16],
    ) {
        for (index, (&Block(mut sums), after)) in before.iter().zip(after).enumerate() {
            let row = |&feature: &u16| &rows[usize::from(feature) * before.len() + index].0;
            for row in added.iter().map(row) {
                sums.iter_mut().zip(row).for_each(|(sum, it)| *sum = sum.wrapping_add(*it));
            }
            for row in removed.iter().map(row) {
                sums.iter_mut().zip(row).for_each(|(sum, it)| *sum = sum.wrapping_sub(*it));
            }
            *after = Block(sums);
        }
    }

    #[cfg_attr(target_arch = "x86_64", inline(never))]
    pub(super) fn output(sums: [&[Block]; 2], weights: &[Block]) -> i64 {
        let block = |(sums, weights): (&Block, &Block)| {
            let units = sums.0.iter().map(|sum| *sum.clamp(&0, &ONE)).zip(weights.0);
            i64::from(units.map(|(on, weight)| i32::from(on * weight) * i32::from(on)).sum::<i32>())
        };
        sums[0].iter().chain(sums[1]).zip(weights).map(block).sum()
    }
}

/// The two loops, on the `Register` and the instructions that the module has imported.
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
macro_rules! vector_kernels {
    ($feature:literal) => {
        use std::mem::transmute;

        use super::{Block, ONE};

        type Registers = [Register; size_of::<Block>() / size_of::<Register>()];
        type Totals = [i32; 2 * size_of::<Register>() / size_of::<i32>()];

        #[inline(always)]
        fn registers(block: &Block) -> &Registers {
            // SAFETY: both types are 128 bytes, any bits are valid in either, and a block is the more aligned.
            unsafe { transmute::<&Block, &Registers>(block) }
        }

        #[inline]
        #[target_feature(enable = $feature)]
        pub(super) fn update(
            before: &[Block],
            after: &mut [Block],
            rows: &[Block],
            added: &[u16],
            removed: &[u16],
        ) {
            for (index, (sums, after)) in before.iter().zip(after).enumerate() {
                let row = |it: u16| registers(&rows[usize::from(it) * before.len() + index]);
                let mut sums = *registers(sums);
                for &feature in added {
                    for (sum, &weights) in sums.iter_mut().zip(row(feature)) {
                        *sum = add(*sum, weights);
                    }
                }
                for &feature in removed {
                    for (sum, &weights) in sums.iter_mut().zip(row(feature)) {
                        *sum = sub(*sum, weights);
                    }
                }
                // SAFETY: as in `registers`.
                *after = unsafe { transmute::<Registers, Block>(sums) };
            }
        }

        /// A unit times a weight fits 16 bits. Each 32-bit lane of a player's total sums at most 256
        /// products with the unit again, which also fits.
        #[inline]
        #[target_feature(enable = $feature)]
        pub(super) fn output(sums: [&[Block]; 2], weights: &[Block]) -> i64 {
            let (zero, one) = (splat(0), splat(ONE));
            let (weights, mut totals) = (weights.split_at(sums[0].len()), [zero; 2]);
            for (player, weights) in [weights.0, weights.1].into_iter().enumerate() {
                for (sums, weights) in sums[player].iter().zip(weights) {
                    for (&sums, &weights) in registers(sums).iter().zip(registers(weights)) {
                        let on = min(max(sums, zero), one);
                        totals[player] = add_i32(totals[player], dot(mul(on, weights), on));
                    }
                }
            }
            // SAFETY: both types have the same size, and any bits are valid in either.
            unsafe { transmute::<[Register; 2], Totals>(totals) }.into_iter().map(i64::from).sum()
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i as Register, _mm256_add_epi16 as add, _mm256_add_epi32 as add_i32,
        _mm256_madd_epi16 as dot, _mm256_max_epi16 as max, _mm256_min_epi16 as min,
        _mm256_mullo_epi16 as mul, _mm256_set1_epi16 as splat, _mm256_sub_epi16 as sub,
    };

    vector_kernels!("avx2");
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use std::arch::wasm32::{
        i16x8_add as add, i16x8_max as max, i16x8_min as min, i16x8_mul as mul,
        i16x8_splat as splat, i16x8_sub as sub, i32x4_add as add_i32, i32x4_dot_i16x8 as dot,
        v128 as Register,
    };

    vector_kernels!("simd128");
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::eval::Network;

    #[test]
    fn the_vector_path_agrees_with_the_portable_one() {
        let (mut rng, kernels) = (Rng::with_seed(1), Kernels::fastest());
        for blocks in [0, 1, 2, 3, 16] {
            let mut random = |count, most: i16| -> Vec<_> {
                (0..count).map(|_| Block(std::array::from_fn(|_| rng.i16(-most..=most)))).collect()
            };
            let (before, weights) = (random(blocks, 400), random(2 * blocks, 127));
            for rows in [random(9 * blocks, 100), random(9 * blocks, i16::MAX)] {
                let [mut fast, mut plain] = [0, 1].map(|_| vec![Block::ZERO; blocks]);
                kernels.update(&before, &mut fast, &rows, &[8, 0, 3], &[5, 1]);
                portable::update(&before, &mut plain, &rows, &[8, 0, 3], &[5, 1]);
                assert_eq!(fast, plain);
                let sums = [&fast[..], &before];
                assert_eq!(kernels.output(sums, &weights), portable::output(sums, &weights));
            }
        }
    }

    #[test]
    fn the_largest_network_does_not_overflow() {
        let sums = [Block([i16::MAX; Block::LANES]); Network::MAX_HIDDEN / Block::LANES];
        let weights = vec![Block([-127; Block::LANES]); 2 * sums.len()];
        assert_eq!(Kernels::fastest().output([&sums; 2], &weights), -2048 * 255 * 255 * 127);
        assert_eq!(portable::output([&sums; 2], &weights), -2048 * 255 * 255 * 127);
    }
}
