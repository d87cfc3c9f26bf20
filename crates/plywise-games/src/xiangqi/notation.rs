use std::fmt;

use plywise::Player;

use super::game::Xiangqi;
use super::movegen::Move;
use super::piece::Side;
use super::square::Square;
use crate::diagram::{Diagram, Script};
use crate::notation::{find_move, plain};
use crate::{Error, Notation, Rule, Rules};

impl Notation for Xiangqi {
    const RULES: &'static [Rule] = &[Rule {
        key: "draw-plies",
        default: "100",
        about: "the plies without a capture that draw the game",
    }];

    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Xiangqi, Error> {
        rules.expect(Xiangqi::RULES)?;
        let draw_plies = rules.number("draw-plies", 1..=10_000)?;
        let mut game = position.map_or_else(|| Ok(Xiangqi::new()), str::parse)?;
        game.draw_plies = draw_plies.map_or(Xiangqi::DEFAULT_DRAW_PLIES, |plies| plies as u16);
        Ok(game)
    }

    fn position_text(&self) -> String {
        super::fen::write(self)
    }

    fn move_text(&self, mv: &Move) -> String {
        mv.to_string()
    }

    /// Reads ICCS, with or without a dash: `h2e2` or `H2-E2`.
    fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let wanted = plain(text).replace(['-', ' '], "").to_ascii_lowercase();
        match read_iccs(&wanted).map(|mv| (mv, self.objection(mv))) {
            Some((mv, None)) => Ok(mv),
            Some((_, objection)) => find_move(self, text, &wanted, objection),
            None => find_move(
                self,
                text,
                &wanted,
                Some("write two points, with files a-i and ranks 0-9".into()),
            ),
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

    fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        super::diagram::draw(self, Side::BOTH[viewer % 2], script)
    }
}

fn read_iccs(text: &str) -> Option<Move> {
    let square = |file: u8, rank: u8| {
        Square::at(i32::from(file) - i32::from(b'a'), i32::from(rank) - i32::from(b'0'))
    };
    match *text.as_bytes() {
        [a, b, c, d] => Some(Move::new(square(a, b)?, square(c, d)?)),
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

impl fmt::Debug for Xiangqi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position_text())
    }
}
