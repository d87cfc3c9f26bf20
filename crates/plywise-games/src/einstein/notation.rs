use plywise::{Game, Player, Turn};

use super::game::{Action, EinStein, GOAL, GONE, Move};
use crate::diagram::{Diagram, Ink, Script};
use crate::error::quoted;
use crate::layout::{Layout, Piece, Place, Surface};
use crate::notation::plain;
use crate::{Error, Notation, Rules};

const NAMES: [&str; 2] = ["Red", "Blue"];
const FIRST_LETTERS: [u8; 2] = [b'A', b'a'];

/// Turns a square as the first player counts it into one as `player` does, or back.
fn view(player: Player, square: u8) -> u8 {
    if player == 0 { square } else { GOAL - square }
}

impl EinStein {
    /// The owner and the number, from 0, of the cube on a square.
    fn cube_at(&self, square: u8) -> Option<(Player, u8)> {
        let cube =
            |player: Player| self.cubes[player].iter().position(|&it| it == view(player, square));
        (0..2).find_map(|player| Some((player, cube(player)? as u8)))
    }
}

impl Notation for EinStein {
    fn set_up(rules: &Rules, position: Option<&str>) -> Result<EinStein, Error> {
        rules.expect(EinStein::RULES)?;
        position.map_or(Ok(EinStein::new()), |text| {
            read(&plain(text).replace('…', "...")).map_err(Error::Position)
        })
    }

    fn position_text(&self) -> String {
        let board = write_board(&self.layout(Script::Latin), self.side_to_move());
        format!("{board} {}", self.die.map_or('-', |face| char::from(b'1' + face)))
    }

    fn move_text(&self, mv: &Move) -> String {
        if let Action::Roll(face) = mv.0 {
            return (face + 1).to_string();
        }
        let name = |&(column, row): &Place| format!("{}{}", char::from(b'a' + column), 5 - row);
        self.routes(mv).iter().flatten().map(name).collect()
    }

    fn ending(&self) -> Option<&'static str> {
        let reason = if self.cubes[self.side_to_move()] == [GONE; 6] {
            "all cubes taken"
        } else {
            "the far corner"
        };
        matches!(self.turn(), Turn::Over(_)).then_some(reason)
    }

    fn side_to_move(&self) -> Player {
        self.player.into()
    }

    fn player_name(&self, player: Player) -> &'static str {
        NAMES[player % 2]
    }

    fn layout(&self, _script: Script) -> Layout {
        let cube = |(owner, index): (Player, u8)| Piece::new(owner, "cube", index + 1);
        Layout {
            pieces: (0..25)
                .filter_map(|at| Some(cube(self.cube_at(at)?).at((at % 5, at / 5))))
                .collect(),
            kit: (0..12).map(|index| cube((usize::from(index / 6), index % 6))).collect(),
            ..Layout::new(Surface::Cubes, (5, 5))
        }
    }

    fn layout_text(layout: &Layout, mover: Player) -> Option<String> {
        Some(write_board(layout, mover))
    }

    fn routes(&self, mv: &Move) -> Vec<Vec<Place>> {
        let (Action::Step { cube, to }, player) = (mv.0, self.side_to_move()) else {
            return Vec::new();
        };
        let squares = [self.cubes[player][usize::from(cube)], to].map(|it| view(player, it));
        vec![squares.map(|square| (square % 5, square / 5)).into()]
    }

    fn diagram(&self, _viewer: Player, _script: Script) -> Diagram {
        let mut diagram = Diagram::default();
        for row in 0..5 {
            diagram.line(Ink::Label, format!("{} ", 5 - row));
            for square in 5 * row..5 * row + 5 {
                diagram.add(Ink::Board, " ");
                match self.cube_at(square) {
                    Some((owner, cube)) => diagram.add_piece(
                        owner,
                        false,
                        format!("{}{}", &NAMES[owner][..1], cube + 1),
                    ),
                    None => diagram.cell(Ink::Board, " ."),
                }
            }
        }
        diagram.line(Ink::Label, "    a  b  c  d  e");
        if let Some(face) = self.die {
            diagram.line(
                Ink::Label,
                format!("{} has rolled {}.", NAMES[self.side_to_move()], face + 1),
            );
        }
        diagram
    }
}

/// A position without its die.
fn write_board(layout: &Layout, mover: Player) -> String {
    let letter = |cube: &Piece| {
        FIRST_LETTERS[cube.owner % 2].checked_add(cube.symbol.parse::<u8>().ok()?.checked_sub(1)?)
    };
    let rows = layout.rows("", |it| it.and_then(letter).map_or('.', char::from).into());
    format!("{rows} {}", mover + 1)
}

fn read(text: &str) -> Result<EinStein, String> {
    let mut fields = text.split_whitespace();
    let rows: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
    if rows.len() != 5 || rows.iter().any(|row| row.chars().count() != 5) {
        return Err(format!("the board needs 5 rows of 5, as in {:?}", EinStein::new()));
    }
    let mut cubes = [[GONE; 6]; 2];
    for (square, symbol) in (0..).zip(rows.concat().chars()).filter(|(_, symbol)| *symbol != '.') {
        if !matches!(symbol, 'A'..='F' | 'a'..='f') {
            return Err(format!(
                "{symbol:?} in row {} is not A to F, a to f, or a dot",
                square / 5 + 1
            ));
        }
        let player = Player::from(symbol.is_ascii_lowercase());
        let place = &mut cubes[player][usize::from(symbol as u8 - FIRST_LETTERS[player])];
        if std::mem::replace(place, view(player, square)) != GONE {
            return Err(format!("cube {symbol} is on the board twice"));
        }
    }
    let player = match fields.next().unwrap_or("1") {
        "1" => 0,
        "2" => 1,
        other => return Err(format!("the player to move is {}, not 1 or 2", quoted(other))),
    };
    let die = match fields.collect::<Vec<_>>().join(" ").as_bytes() {
        b"" | b"-" => None,
        &[face @ b'1'..=b'6'] => Some(face - b'1'),
        _ => {
            return Err(
                "after the player comes the die, 1 to 6, or - if it is still to be rolled".into()
            );
        }
    };
    let game = EinStein { cubes, player, die };
    let mover = game.side_to_move();
    if game.has_won(mover) || die.is_some() && game.has_won(1 - mover) {
        return Err("play has gone on after the game was won".into());
    }
    Ok(game)
}
