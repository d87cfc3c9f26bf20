//! DhtmlXQ, the forum code of Xiangqi sites: fields such as `[DhtmlXQ_movelist]7747…[/DhtmlXQ_movelist]`.
//!
//! A point is two digits, its file from Red's left and its rank from Black's side. `move_P_N_V` holds
//! variation V, which replaces ply N of variation P, where 0 is the main line. `commentV_N` follows ply
//! N of variation V, and `commentN` that of the main line.

use std::collections::BTreeMap;

use super::TAG;
use super::board::{point_name, set_board};
use crate::error::quoted;
use crate::record::raw::{Flaw, RawGame, Written, too_deep, too_many_moves};
use crate::record::{Line, MAX_MOVES, MAX_VARIATION_DEPTH, tags};

const PREFIX: &str = "[dhtmlxq_";
const TAGS: [(&str, &str); 17] = [
    ("title", "Title"),
    ("event", "Event"),
    ("place", "Site"),
    ("date", "Date"),
    ("round", "Round"),
    ("table", "Board"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("open", "Opening"),
    ("timerule", "TimeControl"),
    ("remark", "Annotator"),
    ("author", "Author"),
    ("result", "Result"),
];
/// Those that only lay out a web page.
const IGNORED: [&str; 9] =
    ["ver", "init", "firstnum", "length", "generator", "refer", "viewurl", "hidden", "sortid"];

fn has(text: &str, marker: &str) -> bool {
    text.match_indices('[').any(|(at, _)| {
        text.get(at..at + marker.len()).is_some_and(|it| it.eq_ignore_ascii_case(marker))
    })
}

pub(super) fn opens(line: &str) -> bool {
    ["[DhtmlXQ]", "[DhtmlXQHTML]", "[DhtmlXQiFrame]"].iter().any(|it| has(line, it))
}

pub(super) fn closes(line: &str) -> bool {
    ["[/DhtmlXQ]", "[/DhtmlXQHTML]", "[/DhtmlXQiFrame]"].iter().any(|it| has(line, it))
}

/// A block with none is only a frame round the next.
pub(super) fn has_fields(block: &str) -> bool {
    has(block, PREFIX)
}

struct Field<'a> {
    name: &'a str,
    value: &'a str,
    line: Option<u64>,
}

/// A variation, or the main line.
struct Branch {
    /// The variation that it leaves, and the ply of the game that its first move is, from 1.
    fork: (usize, usize),
    moves: Line<Written>,
    line: Option<u64>,
}

impl Field<'_> {
    fn flaw(&self, reason: impl std::fmt::Display) -> Flaw {
        Flaw { line: self.line, reason: format!("{}: {reason}", quoted(self.name)) }
    }

    fn points(&self) -> Result<Vec<Option<(u8, u8)>>, Flaw> {
        let digits: Vec<_> = self.value.bytes().filter(|it| !it.is_ascii_whitespace()).collect();
        let (pairs, []) = digits.as_chunks() else {
            return Err(self.flaw("it has an odd number of digits"));
        };
        let point = |&[file, rank]: &[u8; 2]| match (file, rank) {
            (b'0'..=b'8', b'0'..=b'9') => Ok(Some((file - b'0', b'9' - rank))),
            (b'9', b'0'..=b'9') => Ok(None),
            _ => Err(self.flaw("it must hold only digits")),
        };
        pairs.iter().map(point).collect()
    }

    fn branch(&self, fork: (usize, usize)) -> Result<Branch, Flaw> {
        let written = |points: &[Option<(u8, u8)>]| match *points {
            [Some(from), Some(to)] => {
                Ok(Written { text: point_name(from) + &point_name(to), line: self.line })
            }
            _ => Err(self.flaw("a move must be two points of the board")),
        };
        let moves = self.points()?.chunks(2).map(written).collect::<Result<_, _>>()?;
        Ok(Branch { fork, moves, line: self.line })
    }

    /// The numbers that follow `prefix` in its name.
    fn numbers(&self, prefix: &str) -> Option<Vec<usize>> {
        self.name.strip_prefix(prefix)?.split('_').map(|it| it.parse().ok()).collect()
    }
}

pub(super) fn read(text: &str, first_line: u64) -> RawGame {
    let mut raw = RawGame { first_line: Some(first_line), ..RawGame::default() };
    let lower = text.to_ascii_lowercase();
    raw.flaw = match closes(text) {
        true => fill(&mut raw, &fields(text, &lower, first_line)).err(),
        false => Some(Flaw::unclosed("[DhtmlXQ]", first_line)),
    };
    raw
}

/// Closing tags are often misnamed, so a value ends at any tag.
fn fields<'a>(text: &'a str, lower: &'a str, mut line: u64) -> Vec<Field<'a>> {
    let (mut fields, mut start) = (Vec::new(), 0);
    for (index, part) in lower.split(PREFIX).enumerate() {
        if let Some((name, value)) = part.split_once(']').filter(|_| index > 0) {
            let length = value.find("[/dhtmlxq").unwrap_or(value.len());
            fields.push(Field {
                name,
                value: text[start + name.len() + 1..][..length].trim(),
                line: Some(line),
            });
        }
        (start, line) =
            (start + part.len() + PREFIX.len(), line + part.matches('\n').count() as u64);
    }
    fields.retain(|field| !field.value.is_empty() && !IGNORED.contains(&field.name));
    fields
}

fn fill(raw: &mut RawGame, fields: &[Field<'_>]) -> Result<(), Flaw> {
    let main = Branch { fork: (0, 1), moves: Line::new(), line: raw.first_line };
    let (mut branches, mut moves) = (BTreeMap::from([(0, main)]), 0);
    raw.tags.push((TAG.0.into(), TAG.1.into()));
    for field in fields.iter().filter(|it| it.name != "binit" && it.numbers("comment").is_none()) {
        let (number, branch) = match field.numbers("move_").as_deref() {
            None if field.name == "movelist" => (0, field.branch((0, 1))?),
            Some(&[parent, ply, number]) => (number, field.branch((parent, ply))?),
            _ => {
                let name = TAGS.iter().find(|it| it.0 == field.name).map_or(field.name, |it| it.1);
                raw.tags.push((
                    name.replace(|it| !tags::is_name_char(it), "_"),
                    tags::one_line(field.value),
                ));
                continue;
            }
        };
        moves += branch.moves.plies.len();
        if moves > MAX_MOVES {
            return Err(field.flaw(too_many_moves()));
        } else if branches.insert(number, branch).is_some_and(|old| !old.moves.plies.is_empty()) {
            return Err(field.flaw("its number is used twice"));
        }
    }
    for field in fields {
        let (number, ply) = match field.numbers("comment").as_deref() {
            Some(&[ply]) => (0, ply),
            Some(&[number, ply]) => (number, ply),
            _ => continue,
        };
        // A comment that has lost its move is kept at the end of the nearest line.
        let number = if branches.contains_key(&number) { number } else { 0 };
        let Some(Branch { fork, moves, .. }) = branches.get_mut(&number) else { continue };
        let before = ply.saturating_add(1).saturating_sub(fork.1).min(moves.plies.len());
        moves.comment_after(before, &field.value.replace("||", "\n"));
    }
    raw.line = graft(branches, &mut raw.strays)?;
    if let Some(field) = fields.iter().find(|it| it.name == "binit") {
        let points =
            field.points()?.try_into().map_err(|_| field.flaw("it must have 64 digits"))?;
        set_board(raw, points, false).map_err(|reason| field.flaw(reason))?;
        raw.fen_line = field.line;
    }
    Ok(())
}

/// Hangs each variation on the one that it leaves, the deepest first.
fn graft(
    mut branches: BTreeMap<usize, Branch>,
    strays: &mut Vec<Flaw>,
) -> Result<Line<Written>, Flaw> {
    let mut order = Vec::new();
    for (&number, branch) in branches.iter().skip(1) {
        let parent = |number: &usize| branches.get(number).map(|it| it.fork.0).filter(|&it| it > 0);
        match std::iter::successors(Some(number), parent).take(MAX_VARIATION_DEPTH + 1).count() {
            depth if depth > MAX_VARIATION_DEPTH => {
                return Err(Flaw { line: branch.line, reason: too_deep() });
            }
            depth => order.push((std::cmp::Reverse(depth), number)),
        }
    }
    order.sort();
    for (_, number) in order {
        let Some(Branch { fork: (parent, ply), moves, line }) = branches.remove(&number) else {
            continue;
        };
        let replaced = branches
            .get_mut(&parent)
            .and_then(|it| it.moves.plies.get_mut(ply.checked_sub(it.fork.1)?));
        let reason = format!(
            "variation {number} replaces ply {ply} of line {parent}, which has no such ply"
        );
        match replaced {
            Some(ply) => ply.variations.push(moves),
            None => strays.push(Flaw { line, reason }),
        }
    }
    Ok(branches.remove(&0).map(|main| main.moves).unwrap_or_default())
}
