//! Boards as data, for whoever draws them.

use plywise::Player;

/// A column from the left and a row from the top, with player 0 in its usual seat.
pub type Place = (u8, u8);

/// What kind of board it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// Points where lines cross, with a river and two palaces.
    Xiangqi,
    /// Light and dark squares, of which only the dark are played on.
    Checkered,
    /// Light and dark squares, all of which are played on. Its pieces are as those of `Discs`.
    Chessboard,
    /// Cells to be marked.
    Marks,
    /// Columns into which discs drop.
    Columns,
    /// Numbered tiles that slide.
    Tiles,
    /// Cells with numbered cubes.
    Cubes,
    /// Cells with round pieces in the players' colours, each with its symbol if it has one.
    Discs,
    /// None: the position is shown as its [`Diagram`](crate::diagram::Diagram).
    Text,
}

/// How a board's rows are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranks {
    /// From the bottom, starting with this number.
    Up(u8),
    /// From the top, starting with this number.
    Down(u8),
    /// They are not, and the columns have numbers in place of letters.
    Unnamed,
}

/// A board and what stands on it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// What kind of board it is.
    pub surface: Surface,
    /// Its columns and its rows.
    pub size: (u8, u8),
    /// The player who sits at the bottom, if the players have sides.
    pub bottom: Option<Player>,
    /// Whether people call its squares by number, rather than by a letter and a rank.
    pub is_numbered: bool,
    /// How its rows are numbered.
    pub ranks: Ranks,
    /// The pieces.
    pub pieces: Vec<Piece>,
    /// One of each piece that could be put on it.
    pub kit: Vec<Piece>,
}

/// A piece on its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Where it stands.
    pub place: Place,
    /// Whose it is. A tile is player 0's.
    pub owner: Player,
    /// What it is, in a word.
    pub name: &'static str,
    /// What is written on it, if anything.
    pub symbol: String,
}

impl Layout {
    /// An empty board of so many columns and rows, numbered as is usual for its surface.
    pub fn new(surface: Surface, size: (u8, u8)) -> Layout {
        let ranks = match surface {
            Surface::Xiangqi => Ranks::Up(0),
            Surface::Columns => Ranks::Unnamed,
            _ => Ranks::Up(1),
        };
        Layout {
            surface,
            size,
            bottom: None,
            is_numbered: false,
            ranks,
            pieces: Vec::new(),
            kit: Vec::new(),
        }
    }

    /// Sets how its rows are numbered.
    pub fn ranks(self, ranks: Ranks) -> Layout {
        Layout { ranks, ..self }
    }

    /// Gives the players sides, with this one's at the bottom. The board is turned for the other.
    pub fn bottom(self, player: Player) -> Layout {
        Layout { bottom: Some(player), ..self }
    }

    /// What people call a place: `c4`, or a number.
    pub fn place_name(&self, (column, row): Place) -> String {
        match self.is_numbered {
            true => (u32::from(self.size.0 / 2) * u32::from(row) + u32::from(column / 2) + 1)
                .to_string(),
            false => self.column_name(column) + &self.row_name(row),
        }
    }

    /// A column's letter, or its number if the rows have none. After `z` comes `aa`.
    pub fn column_name(&self, column: u8) -> String {
        let letters = [(column / 26).checked_sub(1), Some(column % 26)].into_iter().flatten();
        match self.ranks {
            Ranks::Unnamed => (u32::from(column) + 1).to_string(),
            _ => letters.map(|letter| char::from(b'a' + letter)).collect(),
        }
    }

    /// A row's number, or nothing if rows are not numbered.
    pub fn row_name(&self, row: u8) -> String {
        let (rows, row) = (i32::from(self.size.1), i32::from(row));
        match self.ranks {
            Ranks::Up(first) => (i32::from(first) + rows - 1 - row).to_string(),
            Ranks::Down(first) => (i32::from(first) + row).to_string(),
            Ranks::Unnamed => String::new(),
        }
    }

    /// Those that pieces can stand on, by rows from the top.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let all =
            (0..self.size.1).flat_map(|row| (0..self.size.0).map(move |column| (column, row)));
        all.filter(|(column, row)| self.surface != Surface::Checkered || (column ^ row) % 2 == 1)
    }

    /// The piece on a place.
    pub fn at(&self, place: Place) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.place == place)
    }

    /// Its rows with `/` between them, each as its cells with `gap` between those.
    pub(crate) fn rows(&self, gap: &str, cell: impl Fn(Option<&Piece>) -> String) -> String {
        let row = |row| {
            (0..self.size.0)
                .map(|column| cell(self.at((column, row))))
                .collect::<Vec<_>>()
                .join(gap)
        };
        (0..self.size.1).map(row).collect::<Vec<_>>().join("/")
    }
}

/// So many columns and rows of [`Surface::Discs`].
impl From<(u8, u8)> for Layout {
    fn from(size: (u8, u8)) -> Layout {
        Layout::new(Surface::Discs, size)
    }
}

/// That player's piece, with nothing written on it.
impl From<Player> for Piece {
    fn from(owner: Player) -> Piece {
        Piece::new(owner, "piece", "")
    }
}

impl Piece {
    /// A piece on the first place, until [`at`](Piece::at) moves it.
    pub fn new(owner: Player, name: &'static str, symbol: impl ToString) -> Piece {
        Piece { place: (0, 0), owner, name, symbol: symbol.to_string() }
    }

    /// The same piece on another place.
    pub fn at(self, place: Place) -> Piece {
        Piece { place, ..self }
    }
}
