//! How a reading becomes features.
//!
//! Each number of a reading falls in a field, by the [parts](super::shape) of the position.
//! In a reading that names the places of its numbers, each place is a field.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::reading::Reading;
use super::shape::{self, Part, Walk};
use crate::Player;
use crate::game::KeyHasher;

/// Features are numbered in 16 bits.
pub(super) const MOST_FEATURES: usize = 1 << 15;
/// The values of a field that has a feature for each lie within so many of each other.
pub(super) const WIDEST_VALUES: i64 = 2048;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Field {
    /// A feature for each of these bits. With none, the field is passed over.
    Bits(u64),
    /// A feature for each of these values, which are in order, but for the usual one.
    Values { values: Vec<i64>, usual: i64 },
    /// A feature for reaching each of these values after the first, so that near counts look alike.
    Count(Vec<i64>),
    /// For the items of a list: a feature for each of so many copies of each of these values.
    Bag { values: Vec<i64>, copies: u32 },
}

/// A field, ready for use.
#[derive(Clone, Debug)]
enum Coder {
    Bits {
        mask: u64,
        shift: u32,
        first: u32,
    },
    /// For each value from `least` on: its first feature, and which from there on hold.
    Table {
        least: i64,
        entries: Box<[(u32, u64)]>,
    },
    /// For each value from `least` on, the feature of its first copy.
    Bag {
        least: i64,
        firsts: Box<[u32]>,
        copies: u32,
    },
}

/// What all positions of a game have at a place: 0 for nothing, 1 for some number, or else this length.
pub(super) type Demand = u64;

#[derive(Clone, Debug)]
pub(super) enum Form {
    /// The game lists its own features.
    Listed,
    Parts(Vec<Part>),
    Places(Vec<(u64, Demand)>),
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    form: Form,
    fields: Vec<Field>,
    coders: Vec<Coder>,
    /// The field of each place.
    index: HashMap<u64, usize, BuildHasherDefault<KeyHasher>>,
    pub(super) features: usize,
    /// The number of seats, if the features go round them from the viewer's.
    pub(super) seats: Option<usize>,
}

impl Form {
    pub(super) fn parts(&self) -> &[Part] {
        if let Form::Parts(parts) = self { parts } else { &[] }
    }
}

impl Layout {
    pub(super) fn listed(features: usize) -> Layout {
        let (fields, coders, index) = Default::default();
        Layout { form: Form::Listed, fields, coders, index, features, seats: None }
    }

    pub(super) fn is_listed(&self) -> bool {
        matches!(self.form, Form::Listed)
    }

    /// None if there are too many features, or the parts do not fit together.
    pub(super) fn new(form: Form, fields: Vec<Field>) -> Option<Layout> {
        let (mut coders, mut features) = (Vec::new(), 0);
        for field in &fields {
            let (coder, count) = field.coder(features as u32)?;
            features = Some(features + count).filter(|&it| it <= MOST_FEATURES)?;
            coders.push(coder);
        }
        let (count, index) = match &form {
            Form::Listed => return None,
            Form::Parts(parts) => (shape::width(parts), HashMap::default()),
            Form::Places(places) => (places.len(), places.iter().map(|it| it.0).zip(0..).collect()),
        };
        let seats = form.parts().iter().find_map(|part| match part {
            Part::Seats { players, .. } => Some(*players),
            _ => None,
        });
        (count == fields.len()).then_some(Layout { form, fields, coders, index, features, seats })
    }

    /// Whether a reading has all that every position of the game had.
    pub(super) fn admits(&self, reading: &Reading) -> bool {
        let Form::Places(places) = &self.form else { return self.count(reading, 0).is_some() };
        let found: HashMap<_, _> = reading.places.iter().zip(&reading.numbers).collect();
        places.iter().all(|(place, demand)| match found.get(place) {
            Some(&&number) => *demand < 2 || number as u64 == *demand,
            None => *demand == 0,
        })
    }

    /// How many features hold, if the reading fits.
    pub(super) fn count(&self, reading: &Reading, viewer: Player) -> Option<u32> {
        let mut bits = vec![0; self.words()];
        self.encode(reading, viewer, &mut bits).then(|| bits.iter().map(|it| it.count_ones()).sum())
    }

    /// The words of a set of features, with one to spare.
    pub(super) fn words(&self) -> usize {
        self.features / 64 + 2
    }

    /// Sets a bit for each feature that holds, and tells whether the reading fits the layout.
    #[inline(always)]
    pub(super) fn encode(&self, reading: &Reading, viewer: Player, bits: &mut [u64]) -> bool {
        bits.fill(0);
        for &feature in &reading.features {
            if usize::from(feature) >= self.features {
                return false;
            }
            bits[usize::from(feature) / 64] |= 1 << (feature % 64);
        }
        let Form::Parts(parts) = &self.form else {
            for (place, &number) in reading.places.iter().zip(&reading.numbers) {
                self.index.get(place).inspect(|&&field| self.coders[field].encode(number, bits));
            }
            return true;
        };
        let (numbers, players) = (&reading.numbers[..], self.seats.unwrap_or(1));
        let coders = &self.coders[..];
        let mut walk = Walk::new(
            numbers,
            viewer,
            players,
            #[inline(always)]
            move |field: usize, number, _| coders[field].encode(number, bits),
        );
        walk.parts(parts, 0).is_ok() && walk.at == numbers.len()
    }

    /// The form, a count and so many words, and then each field as its kind, a length and numbers. A place
    /// is two words, and a part is as it [writes](Part::write) itself.
    pub(super) fn to_words(&self) -> Vec<u64> {
        let (form, parts) = match &self.form {
            Form::Listed => (0, vec![self.features as u64]),
            Form::Parts(parts) => {
                let mut words = Vec::new();
                parts.iter().for_each(|part| part.write(&mut words));
                (1, words)
            }
            Form::Places(places) => (2, places.iter().flat_map(|it| [it.0, it.1]).collect()),
        };
        let mut words = [vec![form, parts.len() as u64], parts].concat();
        for field in &self.fields {
            let (kind, numbers) = match field {
                Field::Bits(mask) => (0, vec![*mask as i64]),
                Field::Values { values, usual } => (1, [&[*usual], &values[..]].concat()),
                Field::Count(values) => (2, values.clone()),
                Field::Bag { values, copies } => (3, [&[i64::from(*copies)], &values[..]].concat()),
            };
            words.extend([kind, numbers.len() as u64]);
            words.extend(numbers.iter().map(|&it| it as u64));
        }
        words
    }

    pub(super) fn from_words(words: &[u64]) -> Option<Layout> {
        let (&[form, count], rest) = words.split_first_chunk()?;
        let (parts, mut rest) = rest.split_at_checked(count.try_into().ok()?)?;
        let form = match (form, parts) {
            (0, &[features @ ..=0x1_0000]) => return Some(Layout::listed(features as usize)),
            (1, _) => {
                let mut words = parts.iter();
                let next = || (words.len() > 0).then(|| Part::read(&mut words, 0));
                Form::Parts(std::iter::from_fn(next).collect::<Option<_>>()?)
            }
            (2, _) => Form::Places(parts.as_chunks::<2>().0.iter().map(|&it| it.into()).collect()),
            _ => return None,
        };
        let mut fields = Vec::new();
        while let [kind, length, more @ ..] = rest {
            let numbers;
            (numbers, rest) = more.split_at_checked((*length).try_into().ok()?)?;
            let numbers: Vec<i64> = numbers.iter().map(|&it| it as i64).collect();
            fields.push(match (kind, &numbers[..]) {
                (0, &[mask]) => Field::Bits(mask as u64),
                (1, &[usual, ref values @ ..]) => Field::Values { values: values.into(), usual },
                (2, _) => Field::Count(numbers),
                (3, &[copies @ 1..=64, ref values @ ..]) => {
                    Field::Bag { values: values.into(), copies: copies as u32 }
                }
                _ => return None,
            });
        }
        Layout::new(form, fields)
    }
}

impl Field {
    /// Also gives the number of its features.
    fn coder(&self, first: u32) -> Option<(Coder, usize)> {
        let (values, usual) = match self {
            &Field::Bits(mask) => {
                let shift = mask.trailing_zeros() % 64;
                let count = 64 - (mask >> shift).leading_zeros();
                return Some((Coder::Bits { mask, shift, first }, count as usize));
            }
            Field::Values { values, usual } => (values, Some(values.binary_search(usual).ok()?)),
            Field::Count(values) | Field::Bag { values, .. } => (values, None),
        };
        let (least, most) = (*values.first()?, *values.last()?);
        let is_narrow = (0..=WIDEST_VALUES).contains(&most.checked_sub(least)?);
        if !is_narrow
            || !values.is_sorted()
            || values.len() < 2
            || matches!(self, Field::Count(_)) && values.len() > 64
        {
            return None;
        }
        // A value that was never seen counts as the nearest one below it.
        let rank = |value: i64| values.partition_point(|&it| it <= value) - 1;
        if let &Field::Bag { copies, .. } = self {
            let firsts = (least..=most).map(|it| first + rank(it) as u32 * copies).collect();
            return Some((Coder::Bag { least, firsts, copies }, values.len() * copies as usize));
        }
        let entry = |value: i64| match (rank(value), usual) {
            (rank, None) => (first, (1 << rank) - 1),
            (rank, Some(usual)) if rank == usual => (first, 0),
            (rank, Some(usual)) => (first + (rank - usize::from(rank > usual)) as u32, 1),
        };
        Some((
            Coder::Table { least, entries: (least..=most).map(entry).collect() },
            values.len() - 1,
        ))
    }
}

impl Coder {
    #[inline(always)]
    fn encode(&self, number: i64, bits: &mut [u64]) {
        let index = |least: i64, count: usize| {
            number.saturating_sub(least).clamp(0, count as i64 - 1) as usize
        };
        let (first, held) = match self {
            Coder::Bits { mask: 0, .. } => return,
            &Coder::Bits { mask, shift, first } => (first, (number as u64 & mask) >> shift),
            Coder::Table { least, entries } => entries[index(*least, entries.len())],
            Coder::Bag { least, firsts, copies } => {
                let first = firsts[index(*least, firsts.len())];
                let is_held =
                    |feature: &u32| bits[*feature as usize / 64] >> (feature % 64) & 1 == 1;
                (first + (first..first + copies - 1).take_while(is_held).count() as u32, 1)
            }
        };
        let (word, shift) = (first as usize / 64, first % 64);
        bits[word] |= held << shift;
        if held > 1 {
            bits[word + 1] |= held >> 1 >> (63 - shift);
        }
    }
}

/// The features of a set, in order.
#[inline(always)]
pub(super) fn list(words: impl Iterator<Item = u64>, features: &mut Vec<u16>) {
    for (index, mut word) in words.enumerate() {
        while word != 0 {
            features.push((64 * index) as u16 + word.trailing_zeros() as u16);
            word &= word - 1;
        }
    }
}
