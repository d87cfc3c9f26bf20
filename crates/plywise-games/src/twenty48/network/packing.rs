//! A network made small. Most weights are never used, and of the rest few need all their digits.
//!
//! | tensor | holds |
//! | --- | --- |
//! | `shape` | the number of large tables, of entries in each, and of small tables |
//! | `step` | the points that a weight of 1 counts |
//! | `kept` | deflated: a bit for each weight, in the order of [`Tuples::place`], set unless it is 0 |
//! | `heads` | deflated: for each of those, 16 × the place of its highest set bit + that of its lowest |
//! | `tails` | for each, its sign and then the bits between those two |
//!
//! The last three are padded to whole `u64`s, and filled from the low bit. `last kept`, `last heads` and
//! `last tails`, if they are there, hold the weights of the [last stage](super::last_stage) in the same way.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use plywise::eval::{Afterstates, Weights};
use plywise::internal::allocate;

use super::file::GAME;
use super::sparse::Sparse;
use super::{Network, Tuples};
use crate::Error;

pub(super) const MODEL: &str = "packed n-tuple";
const LAST_STAGE: &str = "last ";
const STEP: f32 = 16.0;
/// The range of [`coarsened`]'s `coarseness`, from next to no loss to nothing kept.
const COARSENESS: (f32, f32) = (1e1, 1e8);
/// Enough halvings of that range, in proportion, to come within 1% of a size.
const TRIALS: u32 = 11;

/// A weight that has been used.
struct Used {
    place: u32,
    steps: f32,
    /// An error of this many steps costs as much play as it does in any other weight.
    tolerance: f32,
}

impl Tuples {
    /// A file for [`Learned::from_bytes`](super::Learned::from_bytes), of at most `bytes` bytes if
    /// even an empty network is that small. `weight` gives each of the [`Afterstates::weights`] and
    /// how much it has mattered; those that mattered least are rounded most, or dropped.
    pub fn pack(self, weight: impl Fn(usize) -> (f32, f32), bytes: usize) -> Vec<u8> {
        let used = (0..self.weights()).filter_map(|place| {
            let (points, importance) = weight(place);
            let (steps, tolerance) = (points / STEP, 1.0 / (STEP * importance.sqrt()));
            (steps.abs() >= 0.5).then_some(Used { place: place as u32, steps, tolerance })
        });
        self.pack_within(&used.collect::<Vec<_>>(), bytes)
    }

    fn pack_within(self, used: &[Used], bytes: usize) -> Vec<u8> {
        let pack =
            |coarseness| write(self, used.iter().map(|it| (it.place, coarsened(it, coarseness))));
        let whole = pack(0.0);
        if whole.len() <= bytes {
            return whole;
        }
        let (mut fine, mut coarse) = COARSENESS;
        for _ in 0..TRIALS {
            let middle = (fine * coarse).sqrt();
            *(if pack(middle).len() <= bytes { &mut coarse } else { &mut fine }) = middle;
        }
        pack(coarse)
    }
}

/// Rounds to a power of two that suits the weight's tolerance.
fn coarsened(weight: &Used, coarseness: f32) -> i16 {
    let grain = (coarseness * weight.tolerance).max(0.5);
    if weight.steps.abs() < grain {
        return 0;
    }
    let grain = (1 << ((1.4 * grain) as u32).clamp(1, 1 << 12).ilog2()) as f32;
    ((weight.steps / grain).round() * grain).clamp(-32767.0, 32767.0) as i16
}

/// How many bits of a weight lie between its highest and lowest set bits.
fn inner_bits(highest: u32, lowest: u32) -> u32 {
    highest.saturating_sub(lowest + 1)
}

fn write(tuples: Tuples, weights: impl Iterator<Item = (u32, i16)>) -> Vec<u8> {
    let mut kept = vec![0u8; tuples.weights() / 8];
    let (mut heads, mut tails, mut length) = (Vec::new(), Vec::<u64>::new(), 0);
    for (place, weight) in weights.filter(|it| it.1 != 0) {
        kept[place as usize / 8] |= 1 << (place % 8);
        let size = u64::from(weight.unsigned_abs());
        let (highest, lowest) = (size.ilog2(), size.trailing_zeros());
        heads.push((highest << 4 | lowest) as u8);
        let tail = (size ^ 1 << highest) >> (lowest + 1) << 1 | u64::from(weight < 0);
        let (word, shifted) = (length / 64, u128::from(tail) << (length % 64));
        tails.resize(word + 2, 0);
        tails[word] |= shifted as u64;
        tails[word + 1] = (shifted >> 64) as u64;
        length += 1 + inner_bits(highest, lowest) as usize;
    }
    let mut file = Weights::new(MODEL, GAME);
    file.insert("shape", &[3], &shape(tuples));
    file.insert("step", &[1], &[STEP]);
    for (name, words) in [("kept", deflated(&kept)), ("heads", deflated(&heads)), ("tails", tails)]
    {
        file.insert(name, &[words.len()], &words);
    }
    file.to_bytes()
}

fn shape(tuples: Tuples) -> [u64; 3] {
    let [tables, entries] = tuples.shape();
    [tables, entries, tuples.small_tables()].map(|count| count as u64)
}

fn deflated(bytes: &[u8]) -> Vec<u64> {
    let mut packed = compress_to_vec(bytes, 4);
    packed.resize(packed.len().next_multiple_of(8), 0);
    packed.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
}

fn words(file: &Weights<'_>, name: &str) -> Result<Vec<u64>, Error> {
    Ok(file.get(name, &[file.shape(name).first().copied().unwrap_or(0)])?)
}

/// One file of two that are packed.
pub(super) fn with_last_stage(first: &[u8], last: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut file, last) = (Weights::from_bytes(first)?, Weights::from_bytes(last)?);
    for name in ["kept", "heads", "tails"] {
        file.insert(&format!("{LAST_STAGE}{name}"), last.shape(name), &words(&last, name)?);
    }
    Ok(file.to_bytes())
}

/// The bits of the weights that are kept, and their values.
fn unpack(file: &Weights<'_>, tuples: Tuples, stage: &str) -> Result<(Vec<u8>, Vec<i16>), Error> {
    let [kept, heads, tails] = ["kept", "heads", "tails"].map(|name| format!("{stage}{name}"));
    let misfit = |name: &str| Error::File(format!("their tensor {name:?} does not fit the rest"));
    let inflated = |name, len: usize| {
        let packed: Vec<_> = words(file, name)?.into_iter().map(u64::to_le_bytes).collect();
        let bytes = decompress_to_vec_with_limit(packed.as_flattened(), len).ok();
        bytes.filter(|it| it.len() == len).ok_or_else(|| misfit(name))
    };
    let kept = inflated(&kept, tuples.weights() / 8)?;
    let counts = kept.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word).count_ones());
    let heads = inflated(&heads, counts.sum::<u32>() as usize)?;
    let values = values(&heads, &words(file, &tails)?).ok_or_else(|| misfit(&tails))?;
    Ok((kept, values))
}

pub(super) fn read(file: &Weights<'_>) -> Result<Network, Error> {
    let (stated, step) = (file.get::<u64>("shape", &[3])?, super::file::step(file)?);
    let tuples = *Tuples::ALL
        .iter()
        .find(|&&it| stated == shape(it))
        .ok_or_else(|| Error::File("their groups of cells are not known".into()))?;
    let has_last_stage = !file.shape(&format!("{LAST_STAGE}kept")).is_empty();
    let last_stage = has_last_stage.then(|| unpack(file, tuples, LAST_STAGE)).transpose()?;
    let last_stage = last_stage.map(|(kept, values)| Sparse::new(tuples, step, &kept, values));
    let (kept, values) = unpack(file, tuples, "")?;
    let kept = kept.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));

    // The small tables come last, and are needed first.
    let (large, small) =
        (kept.clone().take(tuples.entries() / 64), kept.skip(tuples.entries() / 64));
    let (large_values, small_values) =
        values.split_at(large.clone().map(|word| word.count_ones() as usize).sum());
    let mut small_weights = vec![0; tuples.weights() - tuples.entries()];
    add(small, small_values, &mut small_weights);
    let mut weights = allocate(tuples.entries())?;
    tuples.spread_small_tables(&small_weights, &mut weights);
    add(large, large_values, &mut weights);
    Ok(Network { tuples, step, weights, downgrades: true, last_stage })
}

/// None if the tails run out.
fn values(heads: &[u8], tails: &[u64]) -> Option<Vec<i16>> {
    let (mut values, mut length) = (Vec::with_capacity(heads.len()), 0);
    for &head in heads {
        let (highest, lowest) = (u32::from(head >> 4), u32::from(head & 15));
        let (word, inner) = (length / 64, inner_bits(highest, lowest));
        let window = u128::from(*tails.get(word + 1)?) << 64 | u128::from(tails[word]);
        let tail = (window >> (length % 64)) as u32 & ((2 << inner) - 1);
        let size = (1 << highest | (tail | 1) << lowest) as i16;
        values.push(if tail & 1 == 1 { size.wrapping_neg() } else { size });
        length += 1 + inner as usize;
    }
    Some(values)
}

/// Adds a value to each weight whose bit is set.
fn add(kept: impl Iterator<Item = u64>, values: &[i16], weights: &mut [i16]) {
    let mut next = 0;
    for (mut bits, weights) in kept.zip(weights.as_chunks_mut::<64>().0) {
        while bits != 0 {
            let weight = &mut weights[bits.trailing_zeros() as usize];
            *weight = weight.saturating_add(values[next]);
            (bits, next) = (bits & (bits - 1), next + 1);
        }
    }
}
