mod by_file;
mod san;

use by_file::Description;
use plywise::Player;

use super::chase::Repetition;
use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::{Piece, Role, Side};
use super::square::Square;
use crate::diagram::{Diagram, Script};
use crate::layout::{self, Layout, Place, Surface};
use crate::notation::{ambiguous, illegal_move, plain};
use crate::{Error, Notation, Rule, Rules, Style};

impl Notation for Xiangqi {
    const RULES: &'static [Rule] = &[
        Rule::new("draw-plies", "100", "the plies without a capture that draw the game"),
        Rule::new(
            "repetition",
            "asian",
            "asian, or computer, where a piece that was already under threat is not chased",
        ),
    ];

    const STYLES: &'static [Style] =
        &[Style::Iccs, Style::Wxf, Style::Chinese, Style::Traditional, Style::Algebraic];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Xiangqi, Error> {
        rules.expect(Xiangqi::RULES)?;
        let draw_plies = rules.number("draw-plies", 1..=10_000)?;
        let mut game = position.map_or_else(|| Ok(Xiangqi::new()), str::parse)?;
        game.draw_plies = draw_plies.map_or(Xiangqi::DEFAULT_DRAW_PLIES, |plies| plies as u16);
        let repetitions = [("asian", Repetition::Asian), ("computer", Repetition::Computer)];
        game.repetition = rules.choice("repetition", repetitions)?.unwrap_or(game.repetition);
        Ok(game)
    }

    /// Its rules only say when a long game is ended.
    fn variant(&self, _rules: &Rules) -> Vec<String> {
        Vec::new()
    }

    fn position_text(&self) -> String {
        super::fen::write(self)
    }

    fn move_text(&self, mv: &Move) -> String {
        mv.to_string()
    }

    fn styled_move(&self, &mv: &Move, style: Style) -> String {
        match style {
            Style::Wxf => Description::of(&self.board, mv).wxf(),
            Style::Chinese | Style::Traditional => {
                Description::of(&self.board, mv).chinese(self.board.to_move, style)
            }
            Style::Algebraic => san::write(&self.board, mv),
            _ => mv.to_string(),
        }
    }

    fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let wanted = plain(text);
        let wanted = wanted.trim_end_matches(['!', '?']);
        let iccs = read_iccs(wanted);
        // In "C2e2" the capital is a cannon rather than a file.
        let is_algebraic = matches!(wanted.as_bytes(), [b'A'..=b'Z', _, b'a'..=b'z', ..]);
        let (moves, reason) = if let Some(mv) = iccs.filter(|_| !is_algebraic) {
            return self.objection(mv).map_or(Ok(mv), |it| Err(illegal_move(self, text, Some(it))));
        } else if let Some(description) = Description::read(wanted) {
            let fitting = || description.moves(&self.board);
            let legal: Vec<_> = fitting().filter(|&mv| self.board.is_legal(mv)).collect();
            let side = self.board.to_move.name();
            let objection = || {
                fitting()
                    .find_map(|mv| self.objection(mv))
                    .unwrap_or_else(|| format!("{side} has no such piece that can go there"))
            };
            let reason = legal.is_empty().then(objection);
            (legal, reason)
        } else if let Some(mut moves) = san::moves(&self.board, wanted) {
            moves.extend(iccs.filter(|&mv| moves.is_empty() && self.board.is_legal(mv)));
            (moves, None)
        } else {
            (
                Vec::new(),
                Some("write it as h2e2, with ranks 0-9, or as C2=5, 炮二平五 or Che2".into()),
            )
        };
        match moves[..] {
            [mv] => Ok(mv),
            [] => Err(illegal_move(self, text, reason)),
            _ => Err(ambiguous(self, text, &moves)),
        }
    }

    fn ending(&self) -> Option<&'static str> {
        self.verdict().map(|(_, reason)| reason)
    }

    fn waive_verdict(&mut self) {
        self.now.repeats = self.now.repeats.min(1);
        if self.now.quiet_plies >= self.draw_plies {
            self.now.quiet_plies = 0;
        }
    }

    fn side_to_move(&self) -> Player {
        self.board.to_move.player()
    }

    fn player_name(&self, player: Player) -> &'static str {
        Side::BOTH[player % 2].name()
    }

    fn layout(&self, script: Script) -> Layout {
        let drawn = |piece: Piece| {
            let symbol =
                if script == Script::Native { piece.character() } else { piece.role.initial() };
            layout::Piece::new(piece.side.player(), piece.role.name(), symbol)
        };
        Layout {
            bottom: Some(0),
            pieces: Square::all()
                .filter_map(|at| Some(drawn(self.board.at(at)?).at(place(at))))
                .collect(),
            kit: Side::BOTH
                .into_iter()
                .flat_map(|side| Role::ALL.map(|role| drawn(Piece { side, role })))
                .collect(),
            ..Layout::new(Surface::Xiangqi, (9, 10))
        }
    }

    fn layout_text(layout: &Layout, mover: Player) -> Option<String> {
        let letter = |drawn: &layout::Piece| {
            let role = Role::ALL.into_iter().find(|role| role.name() == drawn.name)?;
            Some(Piece { side: Side::BOTH[drawn.owner % 2], role }.letter())
        };
        Some(
            layout.rows("", |it| it.and_then(letter).unwrap_or('1').into())
                + [" w", " b"][mover % 2],
        )
    }

    fn routes(&self, mv: &Move) -> Vec<Vec<Place>> {
        vec![vec![place(mv.from()), place(mv.to())]]
    }

    fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        super::diagram::draw(self, Side::BOTH[viewer % 2], script)
    }
}

fn place(square: Square) -> Place {
    (square.file() as u8, 9 - square.rank() as u8)
}

fn read_square(file: u8, rank: u8) -> Option<Square> {
    Square::at(
        i32::from(file.to_ascii_lowercase()) - i32::from(b'a'),
        i32::from(rank) - i32::from(b'0'),
    )
}

/// With or without a dash: `h2e2` or `H2-E2`.
fn read_iccs(text: &str) -> Option<Move> {
    match *text.as_bytes() {
        [a, b, c, d] | [a, b, b'-' | b' ', c, d] | [a, b, b' ', b'-', b' ', c, d] => {
            Some(Move::new(read_square(a, b)?, read_square(c, d)?))
        }
        _ => None,
    }
}

impl Xiangqi {
    /// Why a move is not legal, if it is not.
    fn objection(&self, mv: Move) -> Option<String> {
        let (board, side) = (&self.board, self.board.to_move);
        Some(match board.at(mv.from()) {
            None => format!("there is no piece on {}", mv.from()),
            Some(piece) if piece.side != side => format!("it is {}'s turn", side.name()),
            Some(piece) if !board.is_possible(mv) => {
                format!("the {} on {} cannot go to {}", piece.role.name(), mv.from(), mv.to())
            }
            Some(_) if !board.is_safe(side, mv) => {
                "the general would be in check, or face the other".into()
            }
            Some(_) => return None,
        })
    }
}
