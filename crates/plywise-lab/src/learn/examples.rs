//! Positions to learn from, packed in 16-bit words.

use std::collections::VecDeque;

/// The most that is kept to learn from, in words.
const WINDOW_WORDS: usize = 48 << 20;
const HEADER: usize = 3;
const ONE: f32 = u16::MAX as f32;

/// Each is its value, its numbers of features and of outputs, those features and outputs, and a share for
/// each output but the first, which is the value's.
#[derive(Default)]
pub(super) struct Examples {
    pub(super) words: Vec<u16>,
    starts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Example<'a> {
    /// The viewer's share of the points, from 0 to 1.
    pub(super) value: f32,
    pub(super) features: &'a [u16],
    pub(super) outputs: &'a [u16],
    shares: &'a [u16],
}

impl Example<'_> {
    /// The values' outputs alternate between the two.
    #[inline(always)]
    pub(super) fn viewer(&self) -> usize {
        usize::from(self.outputs[0] % 2)
    }

    /// How often the move of this number should be played.
    #[inline(always)]
    pub(super) fn share(&self, index: usize) -> f32 {
        f32::from(self.shares[index]) * (1.0 / ONE)
    }
}

impl Examples {
    /// `value` is from -1 to 1.
    pub(super) fn push(&mut self, value: f32, features: &[u16], outputs: &[u16], shares: &[f32]) {
        let counts = u16::try_from(features.len()).ok().zip(u16::try_from(outputs.len()).ok());
        let Some(counts) = counts.filter(|_| self.words.len() < WINDOW_WORDS) else { return };
        let packed = |share: f32| (share * ONE + 0.5) as u16;
        self.starts.push(self.words.len() as u32);
        self.words.extend([packed(0.5 + value / 2.0), counts.0, counts.1]);
        self.words.extend(features.iter().chain(outputs));
        self.words.extend(shares.iter().map(|&share| packed(share)));
    }

    /// Keeps as many as are whole, and lie within a network of so many features and outputs.
    pub(super) fn from_words(words: Vec<u16>, features: usize, outputs: usize) -> Examples {
        let (mut examples, mut start) = (Examples { words, starts: Vec::new() }, 0);
        let within = |numbers: &[u16], end| numbers.iter().all(|&it| usize::from(it) < end);
        while let Some(it) = examples.at(start)
            && within(it.features, features)
            && within(it.outputs, outputs)
        {
            let length = HEADER + it.features.len() + it.outputs.len() + it.shares.len();
            examples.starts.push(start as u32);
            start += length;
        }
        examples
    }

    fn at(&self, start: usize) -> Option<Example<'_>> {
        let (&[value, features, outputs], rest) = self.words.get(start..)?.split_first_chunk()?;
        let (features, rest) = rest.split_at_checked(features.into())?;
        let (outputs, rest) = rest.split_at_checked(outputs.into())?;
        let shares = rest.get(..outputs.len().checked_sub(1)?)?;
        Some(Example { value: f32::from(value) / ONE, features, outputs, shares })
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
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
