//! Finds the [parts](Part) of a game's readings. A hasher is not told where an enum or a list's item
//! ends, so this tries each way, until all readings come to their ends together.

use std::collections::HashSet;

use super::reading::{Reading, Sort};
use super::shape::{DEEPEST, Part, UNKNOWN, Walk, class};
use crate::game::key_of;

/// The most numbers that a tag brings along, and the most tags that are told apart in that.
const LONGEST_PAYLOAD: u8 = 4;
const MOST_TAGS: usize = 32;
/// The most parts of a list's item.
const LONGEST_ITEM: usize = 12;
/// The search gives up after looking at so many numbers.
const PATIENCE: usize = 300_000_000;

pub(super) fn parse(readings: &[Reading]) -> Option<Vec<Part>> {
    let mut parser = Parser { readings, parts: Vec::new(), dead_ends: HashSet::new(), work: 0 };
    parser.parse(vec![0; readings.len()], None).then(|| parser.parts.iter().map(closed).collect())
}

struct Parser<'a> {
    readings: &'a [Reading],
    parts: Vec<Part>,
    dead_ends: HashSet<u64>,
    work: usize,
}

impl Parser<'_> {
    /// Parses each reading from its place on. `last` is the last enum that had a payload.
    fn parse(&mut self, mut places: Vec<usize>, last: Option<&Part>) -> bool {
        if self.work > PATIENCE || !self.dead_ends.insert(key_of(&places[..])) {
            return false;
        }
        let (parsed, mut length) = (self.parts.len(), None);
        let is_done = loop {
            self.work += places.len();
            let mut heads = (self.readings.iter().zip(&places))
                .map(|(reading, &place)| (reading.sort(place), reading.numbers.get(place)));
            let (sort, number) = heads.clone().next().unwrap_or_default();
            match sort {
                _ if heads.clone().any(|it| it.0 != sort) => break false,
                None => break true,
                Some(Sort::Tag) => break self.parse_enums(&places, length, last),
                Some(Sort::Size) if heads.any(|it| it.1 != number) => {
                    let mut parts = [Part::Number, open_list(Vec::new())];
                    parts.rotate_left(self.shifts_the_rest(&places).into());
                    break parts.iter().any(|part| self.attempt(&places, part, 1, last));
                }
                Some(_) => {}
            }
            length =
                number.filter(|it| sort == Some(Sort::Size) && **it > 1).map(|&it| it as usize);
            self.parts.push(Part::Number);
            places.iter_mut().for_each(|place| *place += 1);
        };
        if !is_done {
            self.parts.truncate(parsed);
        }
        is_done
    }

    /// Tries an array of like enums, if a `length` came just before, and then a single one.
    fn parse_enums(
        &mut self,
        places: &[usize],
        length: Option<usize>,
        last: Option<&Part>,
    ) -> bool {
        let options = (1..=LONGEST_PAYLOAD).map(|it| Part::of_payloads(vec![0, it, it]));
        let guesses = Vec::from_iter(last.cloned().into_iter().chain(options).chain([open_enum()]));
        // Where the number of pieces never changes, an array with no payloads would also end well.
        let arrays = guesses.iter().filter_map(|part| Some((part, length?)));
        let singles = [&Part::Number].into_iter().chain(&guesses).map(|part| (part, 1));
        arrays.chain(singles).any(|(part, count)| self.attempt(places, part, count, last))
    }

    /// Whether the numbers after this one move as it changes, as those after a list do. Where cards only
    /// pass from list to list, nothing else tells a length from a number.
    fn shifts_the_rest(&self, places: &[usize]) -> bool {
        const COMPARED: usize = 8;
        let rests =
            Vec::from_iter(self.readings.iter().zip(places).map(|it| &it.0.numbers[*it.1..]));
        let alike = |pair: &[&[i64]], skipped: [i64; 2]| {
            let [one, other] = [0, 1].map(|it| pair[it][1..].iter().skip(skipped[it] as usize));
            one.zip(other).take(COMPARED).filter(|(a, b)| a == b).count() as i64
        };
        let gain = |pair: &[&[i64]]| {
            let lengths = [pair[0][0], pair[1][0]];
            alike(pair, lengths) - alike(pair, [lengths[0].max(lengths[1]); 2])
        };
        rests.windows(2).filter(|pair| pair[0][0] != pair[1][0]).map(gain).sum::<i64>() > 0
    }

    /// Parses `count` such parts, in each way that what is open in them allows, and then the rest.
    fn attempt(
        &mut self,
        places: &[usize],
        part: &Part,
        count: usize,
        last: Option<&Part>,
    ) -> bool {
        let after = match self.skip(places, part, count) {
            Ok(after) => after,
            Err(ways) => return ways.iter().any(|way| self.attempt(places, way, count, last)),
        };
        let (parsed, part) = (self.parts.len(), closed(part));
        self.parts.resize(parsed + count, part.clone());
        let is_done =
            self.parse(after, matches!(part, Part::Enum { .. }).then_some(&part).or(last));
        if !is_done {
            self.parts.truncate(parsed);
        }
        is_done
    }

    /// The places after `count` such parts, if each field is then always of one sort. Else the ways to go
    /// on with a part that is open, or none.
    fn skip(
        &mut self,
        places: &[usize],
        part: &Part,
        count: usize,
    ) -> Result<Vec<usize>, Vec<Part>> {
        let (mut sorts, mut after, mut sequel) = (vec![None; part.width()], Vec::new(), None);
        for (reading, &at) in self.readings.iter().zip(places) {
            let mut fits = self.work <= PATIENCE;
            let emit = |field: usize, _, next: usize| {
                fits &=
                    *sorts[field].get_or_insert(reading.sort(next - 1)) == reading.sort(next - 1);
            };
            let mut walk = Walk::new(&reading.numbers, 0, 1, emit);
            walk.at = at;
            let walked = (0..count).try_for_each(|_| walk.parts(std::slice::from_ref(part), 0));
            let end = walk.at;
            self.work += 1 + end - at;
            match walked {
                Err(Some(open)) if fits => {
                    let ways = ways_on(open, reading, end);
                    let ways = ways.iter().map(|way| replaced(part, open, way));
                    return Err(ways.filter(|it| depth(it) < DEEPEST).collect());
                }
                Ok(()) if fits => after.push(end),
                _ => return Err(Vec::new()),
            }
            // Only a tag or a length has a sequel that varies, so the plain numbers up to it are as many.
            let next = (end..).find(|&it| reading.sort(it) != Some(Sort::Number)).unwrap_or(end);
            let found = (next - end, reading.sort(next));
            if *sequel.get_or_insert(found) != found {
                return Err(Vec::new());
            }
        }
        Ok(after)
    }
}

fn open_enum() -> Part {
    Part::of_payloads(vec![UNKNOWN; MOST_TAGS])
}

fn open_list(item: Vec<Part>) -> Part {
    Part::list(item, 0, true)
}

/// What an `open` part may be, given that it has led to this place. The shortest comes first.
fn ways_on(open: &Part, reading: &Reading, at: usize) -> Vec<Part> {
    match open {
        Part::List { item, .. } => {
            let next = match reading.sort(at).filter(|_| item.len() < LONGEST_ITEM) {
                None => Vec::new(),
                Some(Sort::Number) => vec![Part::Number],
                Some(Sort::Size) => vec![Part::Number, open_list(Vec::new())],
                Some(Sort::Tag) => vec![open_enum()],
            };
            let longer = next.into_iter().map(|part| open_list([&item[..], &[part]].concat()));
            let ended = (!item.is_empty()).then(|| Part::list(item.clone(), 0, false));
            ended.into_iter().chain(longer).collect()
        }
        Part::Enum { payloads, .. } => {
            let with = |length| {
                let mut known = payloads.clone();
                known[class(reading.numbers[at - 1], payloads)] = length;
                Part::of_payloads(known)
            };
            (0..=LONGEST_PAYLOAD).map(with).collect()
        }
        _ => Vec::new(),
    }
}

fn replaced(part: &Part, old: &Part, new: &Part) -> Part {
    match part {
        _ if std::ptr::eq(part, old) => new.clone(),
        Part::List { item, is_open, .. } => {
            Part::list(item.iter().map(|it| replaced(it, old, new)).collect(), 0, *is_open)
        }
        _ => part.clone(),
    }
}

fn depth(part: &Part) -> usize {
    let Part::List { item, .. } = part else { return 0 };
    1 + item.iter().map(depth).max().unwrap_or(0)
}

/// Guesses at what no reading has shown: a later tag is like the last one seen, and an item is a number.
fn closed(part: &Part) -> Part {
    match part {
        Part::Enum { payloads, .. } => {
            let seen = payloads.iter().rposition(|&it| it != UNKNOWN).map_or(0, |last| last + 1);
            let known = payloads[..seen].iter().map(|&it| if it == UNKNOWN { 0 } else { it });
            Part::of_payloads(known.collect())
        }
        Part::List { item, .. } if item.is_empty() => Part::list(vec![Part::Number], 0, false),
        Part::List { item, .. } => Part::list(item.iter().map(closed).collect(), 0, false),
        _ => part.clone(),
    }
}
