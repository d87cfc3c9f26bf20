//! Finds the [`Layout`] of readings that name the places of their numbers, as Python's objects do.

use std::collections::BTreeMap;

use super::layout::{Demand, Field, Form, Layout, WIDEST_VALUES};
use super::reading::{Reading, Sort};
use super::survey::{LONGEST_READING, field, finished};

/// What has been seen at one place.
#[derive(Default)]
struct Column {
    /// Each number, with that of its reading.
    numbers: Vec<(usize, i64)>,
    sort: Option<Sort>,
    /// The ply at which it first came in each game, and the last of those games.
    arrivals: Vec<usize>,
    last_game: Option<usize>,
}

/// `plies` tells how far into its game each reading is.
pub(super) fn layout(readings: &[Reading], plies: &[usize]) -> Result<Layout, String> {
    let mut columns = BTreeMap::<u64, Column>::new();
    for (index, (reading, &ply)) in readings.iter().zip(plies).enumerate() {
        let (game, sorts) = (Some(index - ply), reading.sorts.iter().flatten());
        for ((&place, &number), &sort) in reading.places.iter().zip(&reading.numbers).zip(sorts) {
            let column = columns.entry(place).or_default();
            column.numbers.push((index, number));
            column.sort = Some(sort);
            if std::mem::replace(&mut column.last_game, game) != game {
                column.arrivals.push(ply);
            }
        }
    }
    columns.retain(|_, column| !column.is_history() && !column.is_stray());
    if columns.len() > 4 * LONGEST_READING {
        let (count, most) = (columns.len(), 4 * LONGEST_READING);
        return Err(format!("positions have numbers in {count} places, and the most is {most}"));
    }
    let places = columns.iter().map(|(&place, it)| (place, it.demand(readings.len())));
    let fields = columns.values().map(|it| it.field(readings.len()));
    finished(Form::Places(places.collect()), fields.collect())
}

impl Column {
    /// An item of a list of past moves or positions comes at the same ply of every game.
    fn is_history(&self) -> bool {
        self.arrivals.len() > 2 && self.arrivals.iter().all(|&it| it > 0 && it == self.arrivals[0])
    }

    /// An item that hardly comes twice is no card.
    fn is_stray(&self) -> bool {
        self.sort == Some(Sort::Tag) && self.arrivals.len() < 3
    }

    fn demand(&self, readings: usize) -> Demand {
        let first = self.numbers[0].1;
        match self.sort == Some(Sort::Size)
            && first > 1
            && self.numbers.iter().all(|it| it.1 == first)
        {
            _ if self.numbers.len() < readings || self.sort == Some(Sort::Tag) => 0,
            true => first as Demand,
            false => 1,
        }
    }

    fn field(&self, readings: usize) -> Field {
        let numbers = || self.numbers.iter().map(|it| it.1);
        let (least, most) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
        let is_narrow = most.checked_sub(least).is_some_and(|span| span < WIDEST_VALUES);
        // A place that is missing sets no feature, so it must stand for the value that has none.
        let missing = if is_narrow { least.saturating_sub(1) } else { 0 };
        let mut column = vec![missing; readings];
        self.numbers.iter().for_each(|&(index, number)| column[index] = number);
        match field(&column) {
            Field::Values { values, .. } if values[0] == missing => {
                Field::Values { values, usual: missing }
            }
            field => field,
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Three stacks that grow, and a list of the moves.
    fn read(moves: &[u64], stacks: i64) -> Reading {
        let (mut reading, mut heights) = (Reading::with_sorts(), [0; 3]);
        reading.put(0, stacks, true);
        for (ply, &stack) in (0..).zip(moves) {
            heights[stack as usize] += 1;
            reading.put(100 * (stack + 1) + heights[stack as usize], ply as i64 % 2, false);
            reading.put(1000 + ply, stack as i64, false);
        }
        reading
    }

    #[test]
    fn stacks_are_seen_and_a_history_is_not() {
        let (mut rng, mut readings, mut plies) = (Rng::with_seed(3), Vec::new(), Vec::new());
        for _ in 0..300 {
            let moves = [(); 12].map(|()| rng.u64(..3));
            readings.extend((0..12).map(|ply| read(&moves[..ply], 3)));
            plies.extend(0..12);
        }
        let layout = Layout::from_words(&layout(&readings, &plies).unwrap().to_words()).unwrap();
        assert_eq!(layout.count(&read(&[0, 1, 1, 2, 0], 3), 0), Some(5));
        assert!(layout.admits(&read(&[2], 3)) && !layout.admits(&read(&[2], 4)));
    }
}
