//! Finds what belongs to each player in a reading, so that all see the table from their own seat and
//! what one learns serves the others.

use super::reading::Sort;
use super::shape::{LATEST, Part, end};
use super::survey::Survey;
use crate::Player;

/// The chi-square by which the changes of a list's items must go with the mover.
const SIGNIFICANT: f64 = 20.0;
/// The same for each value of a number that names a seat. Those repeat from position to position.
const TELLING: f64 = 0.1;

/// A reading's number, and a place in it.
type Cursor = (usize, usize);

/// Marks the lists that have an item for each player, if there are any, and says so.
pub(super) fn find(survey: &Survey, parts: &[Part]) -> Option<Vec<Part>> {
    let starts = Vec::from_iter(survey.readings.iter().map(|reading| {
        let mut starts = vec![0];
        for part in parts.chunks(1) {
            starts.push(end(part, &reading.numbers, starts[starts.len() - 1]));
        }
        starts
    }));
    let (mut seated, mut index, players) = (vec![Part::Viewer], 0, survey.players);
    while index < parts.len() {
        let count = seat_length(survey, parts, &starts, index);
        seated.push(match count {
            Some(count) => Part::seats(parts[index + 1..][..count].to_vec(), players),
            None => parts[index].clone(),
        });
        index += 1 + players * count.unwrap_or(0);
    }
    seated.iter().any(|it| matches!(it, Part::Seats { .. })).then_some(seated)
}

/// The parts of each seat, if this part is the length of a list of them. Then who moves tells which
/// item changes, unless no move changes any.
fn seat_length(
    survey: &Survey,
    parts: &[Part],
    starts: &[Vec<usize>],
    index: usize,
) -> Option<usize> {
    let Survey { readings, players, .. } = survey;
    let kind = |part: usize| (&parts[part], readings[0].sort(starts[0][part]));
    let mut lengths = readings.iter().zip(starts).map(|(it, starts)| it.numbers[starts[index]]);
    if kind(index) != (&Part::Number, Some(Sort::Size)) || lengths.any(|it| it != *players as i64) {
        return None;
    }
    let (first, mut best) = (index + 1, None);
    for count in 1..=(parts.len() - first) / players {
        if (first..first + (players - 1) * count).any(|it| kind(it) != kind(it + count)) {
            continue;
        }
        let item = |reading: usize, seat: usize| {
            let [from, to] = [seat, seat + 1].map(|it| starts[reading][first + it * count]);
            &readings[reading].numbers[from..to]
        };
        let mut changes = Vec::new();
        for (before, mover) in survey.movers[..readings.len() - 1].iter().enumerate() {
            let changed =
                (0..*players).filter(|&seat| item(before, seat) != item(before + 1, seat));
            changes.extend(changed.filter_map(|seat| Some((seat, (*mover)?))));
        }
        let score = relativity(&changes, *players);
        let is_better = best.is_none_or(|(most, _)| score >= most - 1e-9);
        if changes.is_empty() && best.is_none()
            || score * changes.len() as f64 > SIGNIFICANT && is_better
        {
            best = Some((score, count));
        }
    }
    best.map(|it| it.1)
}

/// How much less evenly seats fall when they are counted from the player beside each: a chi-square for
/// each pair.
fn relativity(pairs: &[(usize, Player)], players: usize) -> f64 {
    let unevenness = |seat: &dyn Fn(&(usize, Player)) -> usize| {
        let count = |value| pairs.iter().filter(|it| seat(it) == value).count() as f64;
        (0..players).map(|value| (count(value) / pairs.len().max(1) as f64).powi(2)).sum::<f64>()
    };
    players as f64 * (unevenness(&|it| (it.0 + players - it.1) % players) - unevenness(&|it| it.0))
}

/// Gives the lists whose order tells something their latest items. If there are seats, marks the numbers that
/// name one.
pub(super) fn refined(survey: &Survey, parts: &[Part]) -> Vec<Part> {
    let cursors = (0..survey.readings.len()).map(|reading| (reading, 0)).collect();
    refine(survey, parts, cursors, parts.contains(&Part::Viewer))
}

/// Whether a list changes only at its end during play, as a history or a stack does. One that only collects
/// what a player has won is neither. `contents` has it for each reading, and there for each seat.
fn is_pile(survey: &Survey, contents: &[&[i64]]) -> bool {
    let copies = contents.len() / survey.readings.len();
    if copies * survey.readings.len() != contents.len() {
        return false;
    }
    let (mut grown, mut shrunk, mut other, mut has_begun) = (0, 0, 0, false);
    for (index, (before, after)) in contents.iter().zip(&contents[copies..]).enumerate() {
        let reading = index / copies;
        has_begun =
            survey.plies[reading + 1] > 0 && (has_begun || survey.movers[reading].is_some());
        match has_begun && before != after {
            true if after.starts_with(before) => grown += 1,
            true if before.starts_with(after) => shrunk += 1,
            is_change => other += usize::from(is_change),
        }
    }
    grown + shrunk > 10 * other && (copies == 1 || shrunk > 0)
}

fn refine(survey: &Survey, parts: &[Part], mut cursors: Vec<Cursor>, has_seats: bool) -> Vec<Part> {
    let number = |(reading, at): Cursor| survey.readings[reading].numbers[at];
    let after = |parts: &[Part], (reading, at): Cursor| {
        (reading, end(parts, &survey.readings[reading].numbers, at))
    };
    let items = |item: &[Part], head: Cursor| {
        let all = std::iter::successors(Some((head.0, head.1 + 1)), |&it| Some(after(item, it)));
        Vec::from_iter(all.take(number(head) as usize))
    };
    let mut refined = Vec::new();
    for part in parts {
        refined.push(match part {
            Part::Number if has_seats => {
                let pairs = cursors.iter().map(|&it| (number(it) as usize, survey.viewers[it.0]));
                let pairs = Vec::from_iter(pairs);
                let is_seat = pairs.iter().all(|it| it.0 < survey.players)
                    && relativity(&pairs, survey.players) > TELLING;
                if is_seat { Part::Seat } else { Part::Number }
            }
            Part::List { item, .. } => {
                let lists = Vec::from_iter(cursors.iter().map(|&head| items(item, head)));
                let is_sorted = lists.iter().all(|list| list.is_sorted_by_key(|&it| number(it)));
                let spans = cursors
                    .iter()
                    .map(|&it| (it.0, it.1 + 1..after(std::slice::from_ref(part), it).1));
                let contents = Vec::from_iter(
                    spans.map(|(reading, span)| &survey.readings[reading].numbers[span]),
                );
                let lasts = lists.iter().filter_map(|list| list.last().copied()).collect();
                let latest = if !is_sorted && is_pile(survey, &contents) { LATEST } else { 0 };
                Part::list(refine(survey, item, lasts, has_seats), latest, false)
            }
            Part::Seats { item, players, .. } => {
                let all = cursors.iter().flat_map(|&head| items(item, head)).collect();
                Part::seats(refine(survey, item, all, has_seats), *players)
            }
            _ => part.clone(),
        });
        cursors.iter_mut().for_each(|it| *it = after(std::slice::from_ref(part), *it));
    }
    refined
}
