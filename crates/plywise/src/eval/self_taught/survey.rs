//! Finds a game's [`Layout`] from the readings of random games, which come in the order of play.

use std::collections::{BTreeMap, BTreeSet};

use super::layout::{Field, Form, Layout, MOST_FEATURES, WIDEST_VALUES};
use super::reading::Reading;
use super::shape::{Part, Role, Walk};
use super::{parser, seats};
use crate::Player;

/// The most numbers in a position.
pub(super) const LONGEST_READING: usize = 4096;
/// A field that changes this many bits at a time is a key, and tells a network nothing.
const BITS_OF_NOISE: f64 = 22.0;
/// The most copies of a value that a bag counts, and the most features that it has.
const MOST_COPIES: usize = 16;
const LARGEST_BAG: usize = 2048;

/// The positions of some random games.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) players: usize,
    /// Whether it is a game of two adversaries.
    pub(super) is_duel: bool,
    pub(super) readings: Vec<Reading>,
    /// For each reading: how far into its game it is, who moves there, and who is the next to do so.
    pub(super) plies: Vec<usize>,
    pub(super) movers: Vec<Option<Player>>,
    pub(super) viewers: Vec<Player>,
}

/// Fails with what is wrong with the positions.
pub(super) fn layout(survey: &Survey) -> Result<Layout, String> {
    let lengths = || survey.readings.iter().map(|it| it.numbers.len());
    let (least, most) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    if most > LONGEST_READING {
        return Err(format!("a position is {most} numbers, and the most is {LONGEST_READING}"));
    }
    let Some(mut parts) = parser::parse(&survey.readings) else {
        return Err(format!(
            "positions are from {least} to {most} numbers long, and do not read as numbers, enums and lists"
        ));
    };
    // On a board for two, each side has its own outputs, and may have a grid.
    let has_lists = parts.iter().any(|it| matches!(it, Part::List { .. }));
    if survey.players > 1 && (has_lists || !survey.is_duel) {
        parts = seats::find(survey, &parts).unwrap_or(parts);
    }
    let (parts, mut roles) = (seats::refined(survey, &parts), Vec::new());
    parts.iter().for_each(|part| part.roles(&mut roles));
    let fields = columns(survey, &parts, roles.len()).into_iter().zip(roles);
    let fields = fields.map(|((column, copies), role)| match role {
        Role::Number if survey.is_duel && !has_lists => field(&column),
        Role::Number if survey.players == 1 && !has_lists => with_headroom(field(&column), &column),
        Role::Number => with_headroom(as_count(field(&column)), &column),
        Role::Label => match possible_values(&column) {
            values if values.len() > 1 => Field::Values { usual: values[0], values },
            _ => Field::Bits(0),
        },
        Role::Bag => match possible_values(&column) {
            values if values.len() > 1 => {
                let copies = copies.min(MOST_COPIES).min(LARGEST_BAG / values.len());
                Field::Bag { values, copies: copies as u32 }
            }
            _ => Field::Bits(0),
        },
    });
    finished(Form::Parts(parts), fields.collect())
}

pub(super) fn finished(form: Form, fields: Vec<Field>) -> Result<Layout, String> {
    match Layout::new(form, fields) {
        Some(layout) if layout.features > 0 => Ok(layout),
        Some(_) => Err("positions show no board, but only a key or nothing that changes".into()),
        None => Err(format!("positions would need more than {MOST_FEATURES} features")),
    }
}

/// The values that each field takes, in the order of play, and the most copies of one in a position.
fn columns(survey: &Survey, parts: &[Part], count: usize) -> Vec<(Vec<i64>, usize)> {
    let (mut columns, mut found) = (vec![(Vec::new(), 1); count], Vec::new());
    for (reading, &viewer) in survey.readings.iter().zip(&survey.viewers) {
        let emit = |field, number, _| found.push((field, number));
        _ = Walk::new(&reading.numbers, viewer, survey.players, emit).parts(parts, 0);
        found.sort_unstable();
        for copies in found.chunk_by(|a, b| a == b) {
            let (column, most) = &mut columns[copies[0].0];
            column.push(copies[0].1);
            *most = copies.len().max(*most);
        }
        found.clear();
    }
    columns
}

/// Those of a column, with any that random play may have missed between them. Keys have none.
fn possible_values(column: &[i64]) -> Vec<i64> {
    let values = BTreeSet::from_iter(column.iter().copied());
    let Some((&least, &most)) = values.first().zip(values.last()) else { return Vec::new() };
    match most.checked_sub(least) {
        Some(span) if span < 4 * values.len() as i64 && span < WIDEST_VALUES => {
            (least..=most).collect()
        }
        Some(..WIDEST_VALUES) => values.into_iter().collect(),
        _ => Vec::new(),
    }
}

/// In a game of cards or tokens, a small number is mostly an amount, however it jumps.
fn as_count(field: Field) -> Field {
    match field {
        Field::Values { values, .. } if (3..30).contains(&values.len()) => Field::Count(values),
        _ => field,
    }
}

/// Good play reaches scores and tiles that random play does not, so a field whose largest value is rare
/// gets more beyond it.
fn with_headroom(mut field: Field, column: &[i64]) -> Field {
    const MORE: usize = 6;
    if let Field::Values { values, .. } | Field::Count(values) = &mut field
        && let &[least, .., before, most] = &values[..]
        && column.iter().filter(|&&it| it >= most).count() < column.len() / 50
        && values.len() + MORE <= 64
    {
        let next = |&it: &i64| {
            if most == 2 * before && most > 4 {
                it.checked_mul(2)
            } else {
                it.checked_add(most - before)
            }
        };
        let more = std::iter::successors(Some(most), next).skip(1).take(MORE);
        values.extend(more.take_while(|it| it - least <= WIDEST_VALUES));
    }
    field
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

    /// With no seats, and after a trip through a file.
    fn stored_layout(readings: Vec<Reading>) -> Layout {
        let (movers, viewers) = (vec![None; readings.len()], vec![0; readings.len()]);
        let survey =
            Survey { players: 1, is_duel: true, plies: viewers.clone(), readings, movers, viewers };
        Layout::from_words(&layout(&survey).unwrap().to_words()).unwrap()
    }

    fn features(layout: &Layout, value: &impl Hash) -> Vec<u16> {
        let (mut bits, mut features) = (vec![0; layout.words()], Vec::new());
        assert!(layout.encode(&read(value), 0, &mut bits));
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
        let layout = stored_layout((0..500).map(|_| read(&random())).collect());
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
    fn a_card_is_the_same_feature_wherever_it_lies_in_its_list() {
        let (mut rng, mut readings) = (Rng::with_seed(3), Vec::new());
        for _ in 0..100 {
            let mut hands = [Vec::from_iter(0..12usize), Vec::new(), Vec::new()];
            for ply in 0..12 {
                readings.push(read(&hands));
                let card = hands[0].remove(rng.usize(..12 - ply));
                hands[1 + ply % 2].push(card);
                hands[1 + ply % 2].sort();
            }
        }
        let layout = stored_layout(readings);
        let of = |hand: &[usize]| {
            BTreeSet::from_iter(features(&layout, &[vec![], hand.to_vec(), vec![]]))
        };
        let five = Vec::from_iter(of(&[5, 9]).difference(&of(&[7, 9])).copied());
        assert_eq!(five.len(), 1);
        assert!(of(&[1, 2, 5]).contains(&five[0]) && !of(&[1, 2, 6]).contains(&five[0]));
    }

    #[test]
    fn a_history_of_enums_and_lists_shifts_nothing_that_comes_after_it() {
        #[derive(Clone, Hash)]
        enum Act {
            Pass,
            Play(Colour, u8),
            Draw,
            Give(usize),
        }
        let mut rng = Rng::with_seed(4);
        let mut random = || {
            let act = |rng: &mut Rng| {
                let play =
                    Act::Play(if rng.bool() { Colour::White } else { Colour::Black }, rng.u8(..9));
                [Act::Pass, play, Act::Draw, Act::Give(rng.usize(..4))][rng.usize(..4)].clone()
            };
            let history =
                Vec::from_iter((0..rng.usize(..9)).map(|_| (rng.usize(..3), act(&mut rng))));
            let tricks =
                Vec::from_iter((0..rng.usize(..4)).map(|_| vec![rng.u8(..5); rng.usize(..3)]));
            (history, tricks, act(&mut rng), rng.bool())
        };
        let layout = stored_layout((0..2000).map(|_| read(&random())).collect());
        for position in (0..50).map(|_| random()) {
            let has_last = features(&layout, &position).contains(&(layout.features as u16 - 1));
            assert_eq!(has_last, position.3);
        }
    }
}
