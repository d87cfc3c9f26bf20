//! XQF, the binary format of XQStudio: a header of 1,024 bytes, and then the tree of moves.
//!
//! Each move is followed by its continuation, and then by its alternative. After version 10, the header
//! holds keys by which the pieces, the moves and the bytes of the tree are offset.

use super::TAG;
use super::board::{point_name, set_board};
use crate::record::raw::{RawGame, Written, too_deep, too_many_moves};
use crate::record::{Encoding, Line, MAX_GAME_BYTES, MAX_MOVES, MAX_VARIATION_DEPTH, Ply, tags};

const HEADER: usize = 1024;
const LAST_PLAIN_VERSION: u8 = 10;
/// Each is a length and then text, within so many bytes from an offset.
const TAGS: [(&str, usize, usize); 11] = [
    ("Title", 0x50, 64),
    ("Event", 0xd0, 64),
    ("Date", 0x110, 16),
    ("Site", 0x120, 16),
    ("Red", 0x130, 16),
    ("Black", 0x140, 16),
    ("TimeControl", 0x150, 64),
    ("RedTime", 0x190, 16),
    ("BlackTime", 0x1a0, 16),
    ("Annotator", 0x1d0, 16),
    ("Author", 0x1e0, 16),
];

/// The version is a control character, so no text starts so.
pub(super) fn is_xqf(head: &[u8]) -> bool {
    matches!(head, [b'X', b'Q', ..32, rest @ ..] if rest.contains(&0))
}

#[derive(Default)]
struct Keys {
    pieces: u8,
    from: u8,
    to: u8,
    comment: u32,
    stream: [u8; 32],
}

impl Keys {
    fn of(header: &[u8]) -> Keys {
        let scramble = |key: u8, by: u8| {
            key.wrapping_mul(key).wrapping_mul(54).wrapping_add(221).wrapping_mul(by)
        };
        let pieces = scramble(header[13], header[13]);
        let from = scramble(header[14], pieces);
        let mask = |index: usize| header[8 + index % 4] | header[12 + index % 4] & header[3];
        Keys {
            pieces,
            from,
            to: scramble(header[15], from),
            comment: u32::from(u16::from_be_bytes([header[12], header[13]])) % 32_000 + 767,
            stream: std::array::from_fn(|index| {
                b"[(C) Copyright Mr. Dong Shiwei.]"[index] & mask(index)
            }),
        }
    }
}

struct Tree<'a> {
    bytes: &'a [u8],
    at: usize,
    keys: &'a Keys,
    is_plain: bool,
    moves: usize,
    decode: &'a mut dyn FnMut(&[u8]) -> String,
}

struct Node {
    points: [u8; 2],
    goes_on: bool,
    has_alternative: bool,
    comment: String,
}

fn point(code: u8) -> Option<(u8, u8)> {
    (code < 90).then_some((code / 10, code % 10))
}

impl Tree<'_> {
    fn take(&mut self, count: usize) -> Result<Vec<u8>, String> {
        let bytes = self.bytes[self.at..].get(..count).ok_or_else(|| {
            format!(
                "the file is cut short or damaged at byte {}, after {} moves",
                self.at, self.moves
            )
        })?;
        let keys = self.keys.stream.iter().cycle().skip(self.at % 32);
        self.at += count;
        Ok(bytes.iter().zip(keys).map(|(byte, key)| byte.wrapping_sub(*key)).collect())
    }

    fn node(&mut self) -> Result<Node, String> {
        let head = self.take(4)?;
        let [goes_on, has_alternative] =
            if self.is_plain { [0xf0, 0x0f] } else { [0x80, 0x40] }.map(|bits| head[2] & bits != 0);
        let mut comment = Vec::new();
        if self.is_plain || head[2] & 0x20 != 0 {
            let length =
                self.take(4)?.iter().rev().fold(0, |length, &byte| length << 8 | u32::from(byte));
            comment = self.take(length.wrapping_sub(self.keys.comment) as usize)?;
        }
        let points = [
            head[0].wrapping_sub(24).wrapping_sub(self.keys.from),
            head[1].wrapping_sub(32).wrapping_sub(self.keys.to),
        ];
        Ok(Node { points, goes_on, has_alternative, comment: (self.decode)(&comment) })
    }

    /// Also returns whether an alternative to its first move comes next.
    fn line(&mut self, depth: usize) -> Result<(Line<Written>, bool), String> {
        let (mut line, mut forks, mut goes_on) = (Line::new(), Vec::new(), true);
        while goes_on {
            let (at, node) = (self.at, self.node()?);
            let text = match node.points.map(point) {
                [Some(from), Some(to)] => point_name(from) + &point_name(to),
                // It is no worse than any other illegal move in a variation.
                _ if depth > 0 => "off the board".into(),
                _ => return Err(format!("the move at byte {at} is off the board")),
            };
            self.moves += 1;
            if self.moves > MAX_MOVES || depth > MAX_VARIATION_DEPTH {
                return Err(if self.moves > MAX_MOVES { too_many_moves() } else { too_deep() });
            }
            line.plies.push(Ply::new(Written { text, line: None }));
            line.comment(&node.comment);
            forks.push(node.has_alternative);
            goes_on = node.goes_on;
        }
        for (ply, &forks) in line.plies.iter_mut().zip(&forks).skip(usize::from(depth > 0)).rev() {
            let mut has_more = forks;
            while has_more {
                let variation;
                (variation, has_more) = self.line(depth + 1)?;
                ply.variations.push(variation);
            }
        }
        Ok((line, forks[0]))
    }
}

pub(super) fn read(bytes: &[u8], encoding: Option<Encoding>) -> RawGame {
    // A first pass gathers the text, which shows its encoding.
    let mut sample = Vec::new();
    let first = parse(bytes, &mut |text| {
        // A full field may end in half a character, which would rule out every Chinese encoding.
        let half = text.iter().rev().take_while(|byte| !byte.is_ascii()).count() % 2;
        sample.extend([&text[..text.len() - half], b"\n"].concat());
        String::new()
    });
    // XQF is Chinese. Singapore is the region that uses both scripts, and the simplified one more.
    let encoding = encoding.unwrap_or_else(|| Encoding::detect(&sample, Some("sg")));
    let raw = first.and_then(|_| parse(bytes, &mut |text| encoding.decode_lossy(text)));
    raw.unwrap_or_else(|reason| RawGame::flawed(None, reason))
}

fn parse(bytes: &[u8], decode: &mut dyn FnMut(&[u8]) -> String) -> Result<RawGame, String> {
    if bytes.len() > MAX_GAME_BYTES {
        return Err(format!("the game is longer than {MAX_GAME_BYTES} bytes"));
    }
    let header = bytes.get(..HEADER).ok_or("the file is cut short within its XQF header")?;
    let (version, mut raw) = (header[2], RawGame::default());
    let is_plain = version <= LAST_PLAIN_VERSION;
    let keys = &if is_plain { Keys::default() } else { Keys::of(header) };
    raw.tags.push((TAG.0.into(), TAG.1.into()));
    for (name, offset, size) in TAGS.into_iter().filter(|tag| header[tag.1] > 0) {
        let text = decode(&header[offset + 1..][..usize::from(header[offset]).min(size - 1)]);
        raw.tags.push((name.into(), tags::one_line(&text)));
    }
    raw.ending = ["1-0", "0-1", "1/2-1/2"]
        .get(usize::from(header[0x33]).wrapping_sub(1))
        .map(|&it| it.into());

    let mut tree = Tree { bytes, at: HEADER, keys, is_plain, moves: 0, decode };
    let root = tree.node()?;
    raw.line.comment(&root.comment);
    // Some programs say that moves follow in a file that is only a position.
    if root.goes_on && tree.at < bytes.len() {
        raw.line.plies = tree.line(0)?.0.plies;
    }
    let mut points: [_; 32] =
        std::array::from_fn(|index| point(header[16 + index].wrapping_sub(keys.pieces)));
    if version >= 12 {
        points.rotate_right((usize::from(keys.pieces) + 1) % 32);
    }
    set_board(&mut raw, points, header[0x32] == 1)?;
    Ok(raw)
}
