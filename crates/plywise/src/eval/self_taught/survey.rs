//! Finds a game's [`Layout`] from the readings of random games, which come in the order of play.

use std::collections::{BTreeMap, HashSet};

use super::layout::{
    Cell, Field, Form, Layout, MOST_FEATURES, WIDEST_VALUES, class, field_count, first_field,
};
use super::reading::{Reading, Sort};
use crate::game::key_of;

/// The most numbers in a position.
pub(super) const LONGEST_READING: usize = 4096;
/// The most numbers that a tag brings along.
const LONGEST_PAYLOAD: u8 = 4;
/// The search for cells gives up after looking at so many numbers.
const PATIENCE: usize = 300_000_000;
/// A field that changes this many bits at a time is a key, and tells a network nothing.
const BITS_OF_NOISE: f64 = 22.0;

/// Fails with what is wrong with the positions.
pub(super) fn layout(readings: &[Reading]) -> Result<Layout, String> {
    let lengths = || readings.iter().map(|it| it.numbers.len());
    let (least, most) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    let mut parser = Parser { readings, cells: Vec::new(), dead_ends: HashSet::new(), work: 0 };
    if least > LONGEST_READING {
        return Err(format!("a position is {least} numbers, and the most is {LONGEST_READING}"));
    } else if most > LONGEST_READING || !parser.parse(vec![0; readings.len()], None) {
        return Err(format!(
            "positions are from {least} to {most} numbers long in no fixed layout, as when they hold \
             their history or a list that grows"
        ));
    }
    let fields = columns(readings, &parser.cells).iter().map(|column| field(column)).collect();
    finished(Form::Cells(parser.cells), fields)
}

pub(super) fn finished(form: Form, fields: Vec<Field>) -> Result<Layout, String> {
    match Layout::new(form, fields) {
        Some(layout) if layout.features > 0 => Ok(layout),
        Some(_) => Err("positions show no board, but only a key or nothing that changes".into()),
        None => Err(format!("positions would need more than {MOST_FEATURES} features")),
    }
}

/// A hasher is not told where an enum ends. So this tries each length that its tags may bring along,
/// until all readings come to their ends together.
struct Parser<'a> {
    readings: &'a [Reading],
    cells: Vec<Cell>,
    dead_ends: HashSet<u64>,
    work: usize,
}

fn sort_at(reading: &Reading, place: usize) -> Option<Sort> {
    reading.sorts.as_ref()?.get(place).copied()
}

impl Parser<'_> {
    /// Parses each reading from its place on. `last` is the last cell that had a payload.
    fn parse(&mut self, mut places: Vec<usize>, last: Option<Cell>) -> bool {
        if self.work > PATIENCE || !self.dead_ends.insert(key_of(&places[..])) {
            return false;
        }
        let (parsed, mut length) = (self.cells.len(), None);
        let is_done = loop {
            self.work += places.len();
            let mut heads = (self.readings.iter().zip(&places))
                .map(|(reading, &place)| (sort_at(reading, place), reading.numbers.get(place)));
            let (sort, number) = heads.clone().next().unwrap_or_default();
            match sort {
                _ if heads.clone().any(|it| it.0 != sort) => break false,
                None => break true,
                Some(Sort::Tag) => break self.parse_enums(&places, length, last),
                Some(_) => {}
            }
            let is_length = sort == Some(Sort::Size) && heads.all(|it| it.1 == number);
            length = number.filter(|it| is_length && **it > 1).map(|&it| it as usize);
            self.cells.push([0; 3]);
            places.iter_mut().for_each(|place| *place += 1);
        };
        if !is_done {
            self.cells.truncate(parsed);
        }
        is_done
    }

    /// Tries a list of like enums, if a `length` came just before, and then a single one.
    fn parse_enums(&mut self, places: &[usize], length: Option<usize>, last: Option<Cell>) -> bool {
        let payloads = 0..=LONGEST_PAYLOAD;
        let options = payloads.clone().skip(1).map(|it| [0, it, it]);
        let any = payloads.clone().flat_map(|a| {
            (0..=LONGEST_PAYLOAD).flat_map(move |b| (0..=LONGEST_PAYLOAD).map(move |c| [a, b, c]))
        });
        // Where the number of pieces never changes, a list with no payloads would also end well.
        let lists = last.into_iter().chain(options.clone()).chain(any.clone());
        let lists = lists.filter_map(|cell| Some((cell, length?)));
        let singles = [[0; 3]].into_iter().chain(last).chain(options).chain(any);
        for (cell, count) in lists.chain(singles.map(|cell| (cell, 1))) {
            if self.work > PATIENCE {
                break;
            }
            let Some(after) = self.skip(places, cell, count) else { continue };
            let parsed = self.cells.len();
            self.cells.resize(parsed + count, cell);
            if self.parse(after, Some(cell).filter(|it| *it != [0; 3]).or(last)) {
                return true;
            }
            self.cells.truncate(parsed);
        }
        false
    }

    /// The places after `count` such cells, if each field is then always of one sort.
    fn skip(&mut self, places: &[usize], cell: Cell, count: usize) -> Option<Vec<usize>> {
        let (mut sorts, mut after) = (vec![None; field_count(cell)], Vec::new());
        for (reading, &(mut place)) in self.readings.iter().zip(places) {
            for _ in 0..count {
                self.work += 1;
                sort_at(reading, place).filter(|&it| it == Sort::Tag)?;
                let class = class(reading.numbers[place]);
                for known in &mut sorts[first_field(cell, class)..][..cell[class].into()] {
                    place += 1;
                    let sort = sort_at(reading, place)?;
                    (*known.get_or_insert(sort) == sort).then_some(())?;
                }
                place += 1;
            }
            after.push(place);
        }
        Some(after)
    }
}

/// The values that each field takes, in the order of play.
fn columns(readings: &[Reading], cells: &[Cell]) -> Vec<Vec<i64>> {
    let mut columns = vec![Vec::new(); cells.iter().map(|&cell| field_count(cell)).sum()];
    for reading in readings {
        let (mut numbers, mut field) = (reading.numbers.iter().copied(), 0);
        for &cell in cells {
            let head = numbers.next().unwrap_or(0);
            columns[field].push(head);
            let first = field + first_field(cell, class(head));
            for column in &mut columns[first..][..cell[class(head)].into()] {
                column.extend(numbers.next());
            }
            field += field_count(cell);
        }
    }
    columns
}

/// Tells a count from a set of bits, and both from a kind of thing, by how they change.
pub(super) fn field(column: &[i64]) -> Field {
    let mut counts = BTreeMap::new();
    column.iter().for_each(|&value| *counts.entry(value).or_insert(0u32) += 1);
    let values: Vec<i64> = counts.keys().copied().collect();
    let &[least, .., most] = &values[..] else { return Field::Bits(0) };

    let mut mask = column.iter().fold(0, |mask, value| mask | (value ^ least) as u64);
    // A narrow number's sign fills all the bits above it, of which one is enough.
    let repeats = column.iter().map(|value| (value ^ value >> 63).leading_zeros()).min();
    mask &= u64::MAX >> (repeats.unwrap_or(1) - 1);
    let changes = |gap: usize| column.iter().zip(&column[gap..]).filter(|(a, b)| a != b);
    let mean = |gap: usize, of: &dyn Fn(i64, i64) -> u32| {
        changes(gap).map(|(&a, &b)| f64::from(of(a, b))).sum::<f64>()
            / changes(gap).count().max(1) as f64
    };
    let flips = |gap| mean(gap, &|a, b| ((a ^ b) as u64 & mask).count_ones());
    if most.checked_sub(least).is_none_or(|span| span > WIDEST_VALUES) {
        // Boards that swap owners change much in one ply, but little in two.
        return Field::Bits(if flips(1).min(flips(2)) > BITS_OF_NOISE { 0 } else { mask });
    }
    let rank = |value: i64| values.partition_point(|&it| it < value);
    if values.len() > 4 && mean(1, &|a, b| u32::from(rank(a).abs_diff(rank(b)) == 1)) > 0.55 {
        Field::Count(values.iter().copied().step_by(values.len().div_ceil(64)).collect())
    } else if values.len() > 256 || values.len() > 32 && flips(1) < 2.2 {
        Field::Bits(mask)
    } else {
        // A near tie would fall differently in cells that mirror each other, and hide that they do.
        let common = counts.iter().max_by_key(|it| it.1).filter(|it| *it.1 > 2 * counts[&least]);
        let usual = common.map_or(least, |it| *it.0);
        Field::Values { values, usual }
    }
}

#[cfg(test)]
mod tests {
    use std::hash::Hash;

    use fastrand::Rng;

    use super::*;

    #[derive(Clone, Copy, Hash)]
    enum Colour {
        White,
        Black,
    }

    fn read(value: &impl Hash) -> Reading {
        let mut reading = Reading::with_sorts();
        value.hash(&mut reading);
        reading
    }

    fn features(layout: &Layout, value: &impl Hash) -> Vec<u16> {
        let (mut bits, mut features) = (vec![0; layout.words()], Vec::new());
        assert!(layout.encode(&read(value), &mut bits));
        super::super::layout::list(bits.into_iter(), &mut features);
        features
    }

    #[test]
    fn a_piece_shifts_nothing_that_comes_after_it() {
        type Board = ([Option<(Colour, u8)>; 12], Colour, Option<usize>, u8);
        let mut rng = Rng::with_seed(1);
        let mut random = || -> Board {
            let colour = |rng: &mut Rng| if rng.bool() { Colour::White } else { Colour::Black };
            let cells =
                [(); 12].map(|()| (rng.u8(..3) == 0).then(|| (colour(&mut rng), rng.u8(..3))));
            (cells, colour(&mut rng), rng.bool().then(|| rng.usize(..2)), rng.u8(..3))
        };
        let layout = layout(&Vec::from_iter((0..500).map(|_| read(&random())))).unwrap();
        let layout = Layout::from_words(&layout.to_words()).unwrap();
        // Each cell has a tag, a colour and one of three kinds. Then come a colour, an option and a number.
        assert_eq!(layout.features, 12 * (1 + 1 + 2) + 1 + 2 + 2);
        let mut with = random();
        let mut without = with;
        (with.0[0], without.0[0]) = (Some((Colour::Black, 1)), None);
        let past_first =
            |board| Vec::from_iter(features(&layout, board).into_iter().filter(|&it| it >= 4));
        assert_eq!(past_first(&with), past_first(&without));
        assert_ne!(features(&layout, &with), features(&layout, &without));
    }

    #[test]
    fn bitboards_counts_and_keys_are_told_apart() {
        let (mut rng, mut board) = (Rng::with_seed(2), 0u16);
        let boards = Vec::from_iter((0..900).map(|_| {
            board ^= 1 << rng.u8(..16);
            i64::from(board as i16)
        }));
        assert_eq!(field(&boards), Field::Bits(0xffff));
        let counts = Vec::from_iter((0..900).map(|ply| ply % 6));
        assert_eq!(field(&counts), Field::Count(vec![0, 1, 2, 3, 4, 5]));
        assert_eq!(field(&Vec::from_iter((0..900).map(|_| rng.i64(..)))), Field::Bits(0));
    }

    #[test]
    fn a_history_is_refused() {
        let readings = Vec::from_iter((0..50).map(|plies| read(&(7u64, vec![Some(1u8); plies]))));
        assert!(layout(&readings).unwrap_err().contains("history"));
    }
}
