//! Positions to learn from, packed in 16-bit words.

use std::collections::VecDeque;

use plywise::internal::Parameters;

/// The most that is kept to learn from, in words.
const WINDOW_WORDS: usize = 48 << 20;
const HEADER: usize = 3;
const ONE: f32 = u16::MAX as f32;

/// Each is its numbers of values, features and outputs; two words for each value; the features and outputs;
/// and a share for each output but the first, which is where those of the values begin.
#[derive(Default)]
pub(super) struct Examples {
    pub(super) words: Vec<u16>,
    starts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    values: &'a [[u16; 2]],
    pub(super) features: &'a [u16],
    pub(super) outputs: &'a [u16],
    shares: &'a [u16],
}

impl<'a> Example<'a> {
    /// The values' outputs alternate between the two.
    #[inline(always)]
    pub(super) fn viewer(&self) -> usize {
        usize::from(self.outputs[0] % 2)
    }

    /// The payoffs, in the order of the value head.
    #[inline(always)]
    pub(super) fn values(&self) -> impl ExactSizeIterator<Item = f32> + use<'a> {
        self.values
            .iter()
            .map(|&[low, high]| f32::from_bits(u32::from(high) << 16 | u32::from(low)))
    }

    /// How often the move of this number should be played.
    #[inline(always)]
    pub(super) fn share(&self, index: usize) -> f32 {
        f32::from(self.shares[index]) * (1.0 / ONE)
    }
}

impl Examples {
    pub(super) fn push(
        &mut self,
        values: &[f32],
        features: &[u16],
        outputs: &[u16],
        shares: &[f32],
    ) {
        let counts = u16::try_from(features.len()).ok().zip(u16::try_from(outputs.len()).ok());
        let Some(counts) = counts.filter(|_| self.words.len() < WINDOW_WORDS) else { return };
        let packed = |share: f32| (share * ONE + 0.5) as u16;
        self.starts.push(self.words.len() as u32);
        self.words.extend([values.len() as u16, counts.0, counts.1]);
        self.words.extend(
            values.iter().flat_map(|it| [0, 16].map(|shift| (it.to_bits() >> shift) as u16)),
        );
        self.words.extend(features.iter().chain(outputs));
        self.words.extend(shares.iter().map(|&share| packed(share)));
    }

    /// Keeps as many as are whole, and fit the network.
    pub(super) fn from_words(words: Vec<u16>, network: &Parameters) -> Examples {
        let (mut examples, mut start) = (Examples { words, starts: Vec::new() }, 0);
        let within = |numbers: &[u16], end| numbers.iter().all(|&it| usize::from(it) < end);
        while let Some(it) = examples.at(start)
            && it.values.len() == network.head.width(network.players)
            && usize::from(it.outputs[0]) + it.values.len() <= network.outputs()
            && within(it.features, network.features())
            && within(it.outputs, network.outputs())
        {
            let length = HEADER
                + 2 * it.values.len()
                + it.features.len()
                + it.outputs.len()
                + it.shares.len();
            examples.starts.push(start as u32);
            start += length;
        }
        examples
    }

    fn at(&self, start: usize) -> Option<Example<'_>> {
        let (&[values, features, outputs], rest) = self.words.get(start..)?.split_first_chunk()?;
        let (values, rest) = rest.split_at_checked(2 * usize::from(values))?;
        let (features, rest) = rest.split_at_checked(features.into())?;
        let (outputs, rest) = rest.split_at_checked(outputs.into())?;
        let shares = rest.get(..outputs.len().checked_sub(1)?)?;
        Some(Example { values: values.as_chunks().0, features, outputs, shares })
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f32> {
        let examples = self.starts.iter().filter_map(|&start| self.at(start as usize));
        examples.flat_map(|it| it.values())
    }
}

/// The latest examples. Older ones came from a weaker player.
#[derive(Default)]
pub(super) struct Window {
    parts: VecDeque<Examples>,
    /// How many examples lie in each part and those before it.
    ends: Vec<usize>,
    seen: usize,
}

impl Window {
    pub(super) fn add(&mut self, examples: Examples) {
        self.seen += examples.len();
        self.parts.push_back(examples);
        let total = |parts: &VecDeque<Examples>, of: fn(&Examples) -> usize| -> usize {
            parts.iter().skip(1).map(of).sum()
        };
        while total(&self.parts, Examples::len) > (self.seen / 3).max(10_000)
            || total(&self.parts, |it| it.words.len()) > WINDOW_WORDS
        {
            self.parts.pop_front();
        }
        let running = |sum: &mut usize, part: &Examples| {
            *sum += part.len();
            Some(*sum)
        };
        self.ends = self.parts.iter().scan(0, running).collect();
    }

    pub(super) fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub(super) fn get(&self, index: usize) -> Option<Example<'_>> {
        let place = self.ends.partition_point(|&end| end <= index);
        let part = self.parts.get(place)?;
        part.at(part.starts[index + part.len() - self.ends[place]] as usize)
    }
}
