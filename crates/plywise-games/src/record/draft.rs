//! A game as it was written, before its rules are known and its moves are checked.

use super::{Line, MAX_MOVES, MAX_VARIATION_DEPTH};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) tags: Vec<(String, String)>,
    pub(super) line: Line<Written>,
    /// The result after the moves.
    pub(super) ending: Option<String>,
    /// The lines of the file on which it starts, and on which its `FEN` tag stands.
    pub(super) first_line: Option<u64>,
    pub(super) fen_line: Option<u64>,
    /// The first thing that is wrong with its form.
    pub(super) flaw: Option<Flaw>,
}

#[derive(Clone)]
pub(super) struct Written {
    pub(super) text: String,
    pub(super) line: Option<u64>,
}

#[derive(Clone)]
pub(super) struct Flaw {
    pub(super) line: Option<u64>,
    pub(super) reason: String,
}

impl Draft {
    pub(super) fn flawed(line: Option<u64>, reason: String) -> Draft {
        Draft { flaw: Some(Flaw { line, reason }), ..Draft::default() }
    }

    /// A Xiangqi game from a format that lists the point of each piece, as a file and a rank: Red's
    /// back rank, cannons and soldiers, and then Black's. The first move shows whose turn it is.
    pub(super) fn set_board(
        &mut self,
        points: [Option<(u8, u8)>; 32],
        is_black_first: bool,
    ) -> Result<(), String> {
        let mut ranks = [[b'1'; 9]; 10];
        for (letter, point) in b"RNBAKABNRCCPPPPPrnbakabnrccppppp".iter().zip(points) {
            let Some((file, rank)) = point else { continue };
            if std::mem::replace(&mut ranks[usize::from(rank)][usize::from(file)], *letter) != b'1'
            {
                return Err(format!("two pieces start on {}", point_name((file, rank))));
            }
        }
        let is_at_origin = |point| self.line.plies[0].mv.text.starts_with(&point_name(point));
        let is_black_first = match self.line.plies.is_empty() {
            true => is_black_first,
            false => points[16..].iter().any(|point| point.is_some_and(is_at_origin)),
        };
        let rows: Vec<_> = ranks.iter().rev().map(|rank| String::from_utf8_lossy(rank)).collect();
        let fen = format!("{} {}", rows.join("/"), if is_black_first { 'b' } else { 'w' });
        self.tags.push(("FEN".into(), fen));
        Ok(())
    }
}

pub(super) fn point_name((file, rank): (u8, u8)) -> String {
    format!("{}{rank}", char::from(b'a' + file))
}

pub(super) fn too_deep() -> String {
    format!("variations are nested more than {MAX_VARIATION_DEPTH} deep")
}

pub(super) fn too_many_moves() -> String {
    format!("the game and its variations have more than {MAX_MOVES} moves")
}
