//! A game as it was written, before its rules are known and its moves are checked.

use super::{Line, MAX_MOVES, MAX_VARIATION_DEPTH};
use crate::xiangqi::Xiangqi;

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
    /// What is wrong with the variations that have no place in it.
    pub(super) strays: Vec<Flaw>,
    /// Whether it is the rest of the game before it, from a new position.
    pub(super) is_sequel: bool,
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
    /// With no moves, it is the turn of a side that is in check, or else as `is_black_first` says.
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
        let rows: Vec<_> = ranks.iter().rev().map(|rank| String::from_utf8_lossy(rank)).collect();
        let fen = |is_black| format!("{} {}", rows.join("/"), if is_black { 'b' } else { 'w' });
        let is_black_first = match self.line.plies.first() {
            Some(ply) => {
                points[16..].iter().flatten().any(|&it| ply.mv.text.starts_with(&point_name(it)))
            }
            None => [is_black_first, !is_black_first]
                .into_iter()
                .find(|&it| fen(it).parse::<Xiangqi>().is_ok())
                .unwrap_or(is_black_first),
        };
        self.tags.push(("FEN".into(), fen(is_black_first)));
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
