//! Moves as PDN writes them.

use plywise::{Game, Player};

use super::draws::Counts;
use super::fen::{read_square, square_name};
use super::grid::{Side, Square, squares};
use super::{Draughts, Move, Variant};
use crate::diagram::{Diagram, Script};
use crate::layout::{Layout, Piece, Place, Surface};
use crate::notation::{ambiguous, illegal_move, plain, playable_moves};
use crate::{Error, Notation, Rule, Rules, Style};

impl<V: Variant> Notation for Draughts<V> {
    const RULES: &'static [Rule] =
        &[Rule::new("move-limits", "on", "off sets aside the draws by a count of moves")];

    const STYLES: &'static [Style] = &[Style::Short, Style::Full];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Self, Error> {
        rules.expect(Self::RULES)?;
        let has_move_limits = rules.switch("move-limits")?.unwrap_or(true);
        Ok(Draughts { has_move_limits, ..position.map_or_else(|| Ok(Self::new()), str::parse)? })
    }

    /// Its rules only say when a long game is ended.
    fn variant(&self, _rules: &Rules) -> Vec<String> {
        Vec::new()
    }

    fn position_text(&self) -> String {
        super::fen::write(&self.now.board)
    }

    /// The origin and destination, or every landing square if another capture shares those.
    fn move_text(&self, mv: &Move) -> String {
        self.styled_move(mv, Style::Short)
    }

    fn styled_move(&self, &mv: &Move, style: Style) -> String {
        let has_twin = || playable_moves(self).iter().any(|&it| it != mv && it.code() == mv.code());
        let (sign, mut text) =
            (if self.is_noisy(&mv) { "x" } else { "-" }, square_name::<V>(mv.from()));
        let mut add = |square| text.extend([sign, &square_name::<V>(square)]);
        match self.is_noisy(&mv) && (style == Style::Full || has_twin()) {
            true => self.now.board.routes(mv).swap_remove(0).into_iter().for_each(add),
            false => add(mv.to()),
        }
        text
    }

    /// Takes any of a capture's landing squares, and `-`, `x` or `:` between squares.
    fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let squares =
            read_squares::<V>(text).map_err(|reason| illegal_move(self, text, Some(reason)))?;
        let (from, landings) = (squares[0], &squares[1..]);
        let mut moves = playable_moves(self);
        moves.retain(|mv| mv.from() == from && Some(&mv.to()) == landings.last());
        if let ([mv], [_]) = (&moves[..], landings) {
            return Ok(*mv);
        }
        let fits = |mv: &Move, test: &dyn Fn(&[Square]) -> bool| {
            self.now.board.routes(*mv).iter().any(|route| test(route))
        };
        // A route written in full is that move, even if it is also the short form of another.
        if let Some(&mv) = moves.iter().find(|mv| fits(mv, &|route| route == landings)) {
            return Ok(mv);
        }
        moves.retain(|mv| fits(mv, &|route| passes_through(route, landings)));
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(illegal_move(self, text, self.objection(from))),
            _ => Err(ambiguous(self, text, &moves)),
        }
    }

    fn ending(&self) -> Option<&'static str> {
        self.verdict().map(|(_, reason)| reason)
    }

    fn waive_verdict(&mut self) {
        self.now.repeats = self.now.repeats.min(1);
        if self.now.counts.expired::<V>().is_some() {
            self.now.counts = Counts::new(&self.now.board, 0);
        }
    }

    fn side_to_move(&self) -> Player {
        Self::player(self.now.board.side)
    }

    fn player_name(&self, player: Player) -> &'static str {
        Self::side(player).name()
    }

    fn layout(&self, _script: Script) -> Layout {
        let (board, size) = (&self.now.board, V::RULES.grid.size as u8);
        let kinds = |side| {
            [("man", ""), ("king", "K")].map(|it| Piece::new(Self::player(side), it.0, it.1))
        };
        let pieces = |side| {
            squares(board.pieces(side)).map(move |at| {
                kinds(side)[(board.kings >> at & 1) as usize].clone().at(place::<V>(at))
            })
        };
        Layout {
            bottom: Some(Self::player(Side::White)),
            is_numbered: !V::RULES.algebraic,
            pieces: Side::BOTH.into_iter().flat_map(pieces).collect(),
            kit: Side::BOTH.into_iter().flat_map(kinds).collect(),
            ..Layout::new(Surface::Checkered, (size, size))
        }
    }

    fn layout_text(layout: &Layout, mover: Player) -> Option<String> {
        let [white, black] = Side::BOTH.map(|side| {
            let name = |(number, place)| {
                let piece = layout.at(place).filter(|it| it.owner == Self::player(side))?;
                Some(format!("{}{number}", piece.symbol))
            };
            (1..).zip(layout.places()).filter_map(name).collect::<Vec<_>>().join(",")
        });
        Some(format!("{}:W{white}:B{black}", &Self::side(mover).name()[..1]))
    }

    fn routes(&self, &mv: &Move) -> Vec<Vec<Place>> {
        let routes =
            if self.is_noisy(&mv) { self.now.board.routes(mv) } else { vec![vec![mv.to()]] };
        routes
            .into_iter()
            .map(|landings| [mv.from()].into_iter().chain(landings).map(place::<V>).collect())
            .collect()
    }

    fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        super::diagram::draw(self, Self::side(viewer), script)
    }
}

fn place<V: Variant>(square: Square) -> Place {
    let (file, rank) = V::RULES.grid.coordinates(square);
    (file as u8, (V::RULES.grid.size - 1 - rank) as u8)
}

/// Two squares or more.
fn read_squares<V: Variant>(text: &str) -> Result<Vec<Square>, String> {
    let text = plain(text).to_lowercase();
    let mut spaced = String::new();
    for c in text.trim_end_matches(['!', '?', '*']).chars() {
        match c {
            // The second x is Cyrillic.
            '-' | ':' | 'x' | 'х' | '×' => spaced.push(' '),
            'a'..='h' if spaced.ends_with(|last: char| last.is_ascii_digit()) => {
                spaced.extend([' ', c])
            }
            _ => spaced.push(c),
        }
    }
    let names: Vec<_> = spaced.split_whitespace().collect();
    if names.len() < 2 {
        return Err("write the square that a piece leaves and the one that it reaches".into());
    }
    names.into_iter().map(read_square::<V>).collect()
}

fn passes_through(route: &[Square], squares: &[Square]) -> bool {
    let mut rest = route.iter();
    squares.iter().all(|square| rest.any(|landing| landing == square))
}

impl<V: Variant> Draughts<V> {
    /// Why no such move starts on `from`, where that is plain.
    fn objection(&self, from: Square) -> Option<String> {
        let board = &self.now.board;
        if board.foe >> from & 1 != 0 {
            Some(format!("it is {}'s turn", board.side.name()))
        } else if board.own >> from & 1 == 0 {
            Some(format!("there is no piece on {}", square_name::<V>(from)))
        } else if self.now.must_capture && V::RULES.majority {
            Some("a capture of as many pieces as possible is compulsory".into())
        } else {
            self.now.must_capture.then(|| "a capture is compulsory, and must be finished".into())
        }
    }
}
