//! The structure of a reading: its numbers, enums, lists and seats. Each number falls in a field.

use crate::Player;

/// So many items at the end of a list have fields of their own, if it is a history or a stack.
pub(super) const LATEST: usize = 3;
/// Lists and seats nest no deeper.
pub(super) const DEEPEST: usize = 3;
/// Stands for the length of a payload that is still to be found.
pub(super) const UNKNOWN: u8 = u8::MAX;

/// A `width` is a number of fields: those of all payloads, of one item, or of one seat.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Number,
    /// A number that names a player. It counts from the viewer.
    Seat,
    /// The viewer's own seat, which is no number of the reading.
    Viewer,
    /// A tag, and so many numbers for each tag, so that `None` beside `Some(x)` shifts nothing. The
    /// last length is also that of all later tags.
    Enum {
        payloads: Vec<u8>,
        width: usize,
    },
    /// Its fields are its length, a bag of all its items, and then its `latest` items, the last first.
    /// While it is open, its items may have more parts.
    List {
        item: Vec<Part>,
        width: usize,
        latest: usize,
        is_open: bool,
    },
    /// A list with an item for each player. Its fields begin with the viewer's.
    Seats {
        item: Vec<Part>,
        width: usize,
        players: usize,
    },
}

pub(super) fn width(parts: &[Part]) -> usize {
    parts.iter().map(Part::width).sum()
}

impl Part {
    pub(super) fn of_payloads(payloads: Vec<u8>) -> Part {
        if payloads.iter().all(|&it| it == 0) {
            return Part::Number;
        }
        Part::Enum { width: known_sum(&payloads), payloads }
    }

    pub(super) fn list(item: Vec<Part>, latest: usize, is_open: bool) -> Part {
        Part::List { width: width(&item), item, latest, is_open }
    }

    pub(super) fn seats(item: Vec<Part>, players: usize) -> Part {
        Part::Seats { width: width(&item), item, players }
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        match self {
            Part::Number | Part::Seat | Part::Viewer => 1,
            Part::Enum { width, .. } => 1 + width,
            Part::List { width, latest, .. } => 1 + width * (1 + latest),
            Part::Seats { width, players, .. } => width * players,
        }
    }

    /// Adds what each of its fields is.
    pub(super) fn roles(&self, roles: &mut Vec<Role>) {
        match self {
            Part::List { item, width, latest, .. } => {
                roles.push(Role::Label);
                roles.resize(roles.len() + width, Role::Bag);
                (0..*latest).flat_map(|_| item).for_each(|part| part.roles(roles));
            }
            Part::Seats { item, players, .. } => {
                (0..*players).flat_map(|_| item).for_each(|part| part.roles(roles));
            }
            Part::Seat | Part::Viewer => roles.push(Role::Label),
            _ => roles.resize(roles.len() + self.width(), Role::Number),
        }
    }

    /// A number, or an enum with three lengths, is one word with a byte for each length. Any other part
    /// has its kind in the word's fourth byte, a setting above that, and in the upper half the count of
    /// its lengths or parts, which follow.
    pub(super) fn write(&self, words: &mut Vec<u64>) {
        let mut head = |kind: u64, setting: usize, count: usize| {
            words.push(kind << 24 | (setting as u64) << 28 | (count as u64) << 32);
        };
        match self {
            Part::Number => head(0, 0, 0),
            Part::Seat => head(1, 0, 0),
            Part::Viewer => head(2, 0, 0),
            Part::Enum { payloads, .. } if let &[a, b, c] = &payloads[..] => {
                words.push(u32::from_le_bytes([a, b, c, 0]).into());
            }
            Part::Enum { payloads, .. } => {
                head(3, 0, payloads.len());
                words.extend(payloads.iter().map(|&it| u64::from(it)));
            }
            Part::List { item, latest: setting, .. }
            | Part::Seats { item, players: setting, .. } => {
                head(4 + u64::from(matches!(self, Part::Seats { .. })), *setting, item.len());
                item.iter().for_each(|part| part.write(words));
            }
        }
    }

    pub(super) fn read(words: &mut std::slice::Iter<'_, u64>, depth: usize) -> Option<Part> {
        let word = *words.next()?;
        let (kind, setting, count) = (word >> 24 & 15, (word >> 28 & 15) as usize, word >> 32);
        let length = |word: u64| word as u8 % 16;
        match kind {
            0 => Some(Part::of_payloads([0, 8, 16].map(|shift| length(word >> shift)).into())),
            1 => Some(Part::Seat),
            2 => Some(Part::Viewer),
            3 => {
                let payloads = (0..count).map(|_| words.next().map(|&it| length(it)));
                Some(Part::of_payloads(payloads.collect::<Option<_>>()?))
            }
            4 | 5 if depth < DEEPEST && count > 0 => {
                let item = (0..count).map(|_| Part::read(words, depth + 1));
                let item: Vec<_> = item.collect::<Option<_>>()?;
                match kind {
                    // An item that reads no number would let a damaged length run on.
                    _ if item.contains(&Part::Viewer) => None,
                    4 => Some(Part::list(item, setting, false)),
                    _ => (setting > 0).then(|| Part::seats(item, setting)),
                }
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn known_sum(payloads: &[u8]) -> usize {
    payloads.iter().filter(|&&it| it != UNKNOWN).map(|&it| usize::from(it)).sum()
}

#[inline(always)]
pub(super) fn class(tag: i64, payloads: &[u8]) -> usize {
    (tag as u64).min(payloads.len() as u64 - 1) as usize
}

/// What the numbers of a field are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Number,
    /// Each value has a meaning of its own, as a seat or the length of a history has.
    Label,
    /// A position may have any count of them.
    Bag,
}

/// Where a walk cannot go on: at a part that is still open, or at none if the reading does not fit.
pub(super) type Stuck<'p> = Option<&'p Part>;

/// Goes through a reading, and gives `emit` each field, its number, and where the next number stands.
pub(super) struct Walk<'a, F> {
    numbers: &'a [i64],
    pub(super) at: usize,
    viewer: Player,
    players: usize,
    emit: F,
}

/// Where `parts` end, if they begin `at` this place.
pub(super) fn end(parts: &[Part], numbers: &[i64], at: usize) -> usize {
    let mut walk = Walk { numbers, at, viewer: 0, players: 1, emit: |_, _, _| {} };
    walk.parts(parts, 0).map_or(numbers.len(), |()| walk.at)
}

impl<'a, F: FnMut(usize, i64, usize)> Walk<'a, F> {
    pub(super) fn new(numbers: &'a [i64], viewer: Player, players: usize, emit: F) -> Self {
        Walk { numbers, at: 0, viewer, players, emit }
    }

    #[inline(always)]
    pub(super) fn parts<'p>(
        &mut self,
        parts: &'p [Part],
        mut field: usize,
    ) -> Result<(), Stuck<'p>> {
        for part in parts {
            match part {
                Part::Number => {
                    self.number(field)?;
                    field += 1;
                }
                Part::Enum { payloads, width } => {
                    let class = class(self.number(field)?, payloads);
                    if payloads[class] == UNKNOWN {
                        return Err(Some(part));
                    }
                    for offset in 1..=usize::from(payloads[class]) {
                        self.number(field + known_sum(&payloads[..class]) + offset)?;
                    }
                    field += 1 + width;
                }
                _ => {
                    self.nested(part, field)?;
                    field += part.width();
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn next(&mut self) -> Result<i64, Stuck<'static>> {
        self.at += 1;
        self.numbers.get(self.at - 1).copied().ok_or(None)
    }

    #[inline(always)]
    fn number(&mut self, field: usize) -> Result<i64, Stuck<'static>> {
        let number = self.next()?;
        (self.emit)(field, number, self.at);
        Ok(number)
    }

    fn nested<'p>(&mut self, part: &'p Part, field: usize) -> Result<(), Stuck<'p>> {
        match *part {
            Part::List { ref item, width, latest, is_open } => {
                let length = usize::try_from(self.number(field)?).or(Err(None))?;
                let mut rest = length;
                // Most lists are of plain numbers, which need no walk of their own.
                if let ([Part::Number], false) = (&item[..], is_open) {
                    rest = length.min(latest);
                    (rest..length).try_for_each(|_| self.number(field + 1).map(drop))?;
                }
                for later in (0..rest).rev() {
                    if later < latest {
                        let start = self.at;
                        self.parts(item, field + 1 + width * (1 + later))?;
                        self.at = start;
                    }
                    self.parts(item, field + 1)?;
                    if is_open {
                        return Err(Some(part));
                    }
                }
            }
            Part::Seats { ref item, width, players } => {
                self.next()?;
                for seat in 0..players {
                    self.parts(
                        item,
                        field + width * ((seat + players - self.viewer % players) % players),
                    )?;
                }
            }
            Part::Seat => {
                let seat = self.next()?.wrapping_sub(self.viewer as i64);
                (self.emit)(field, seat.rem_euclid(self.players as i64), self.at);
            }
            _ => (self.emit)(field, self.viewer as i64, self.at),
        }
        Ok(())
    }
}
