use plywise::{Game, Player};

use crate::diagram::{Diagram, Script};
use crate::error::quoted;
use crate::layout::{Layout, Place, Surface};
use crate::{Error, Rule, Rules, Style};

/// How a game is written down and drawn.
pub trait Notation: Game {
    /// The rules that can be varied.
    const RULES: &'static [Rule] = &[];

    /// The ways in which its moves are written, the usual one first.
    const STYLES: &'static [Style] = &[Style::Usual];

    /// The start, or a written position, under the chosen rules.
    fn set_up(rules: &Rules, position: Option<&str>) -> Result<Self, Error>;

    /// [`set_up`](Notation::set_up), for a game whose type alone does not say enough.
    fn set_up_like(&self, rules: &Rules, position: Option<&str>) -> Result<Self, Error> {
        Self::set_up(rules, position)
    }

    /// The [`STYLES`](Notation::STYLES), for such a game.
    fn styles(&self) -> &'static [Style] {
        Self::STYLES
    }

    /// The rules that what is learned here depends on, in the same words however they were chosen. Weights
    /// and strategies are refused under others. By default it has each of the [`RULES`](Notation::RULES).
    fn variant(&self, rules: &Rules) -> Vec<String> {
        rules.spelled_out(Self::RULES)
    }

    /// The position as [`set_up`](Notation::set_up) reads it.
    fn position_text(&self) -> String;

    /// A legal move as [`parse_move`](Notation::parse_move) reads it.
    fn move_text(&self, mv: &Self::Move) -> String;

    /// A legal move in one of the [`STYLES`](Notation::STYLES), or else in the usual one.
    fn styled_move(&self, mv: &Self::Move, _style: Style) -> String {
        self.move_text(mv)
    }

    /// Reads a legal move, in any style and either case. Play may go on past a draw that could have been claimed.
    fn parse_move(&self, text: &str) -> Result<Self::Move, Error> {
        find_move(self, text, &plain(text), None)
    }

    /// Why the game is over, if it is.
    fn ending(&self) -> Option<&'static str>;

    /// Sets aside a verdict by a draw or repetition rule, so that the game goes on. An arbiter with
    /// other rules may ask for a move where these would end the game.
    fn waive_verdict(&mut self) {}

    /// How far a solo game has got, such as its largest tile.
    fn milestone(&self) -> Option<u64> {
        None
    }

    /// The player to move, or who would be if the game were not over.
    fn side_to_move(&self) -> Player;

    /// What people call a player.
    fn player_name(&self, player: Player) -> &'static str;

    /// The board with its coordinates. Where players have sides, `viewer`'s is at the bottom.
    /// By default it is the [layout](Notation::layout), or the position's text if there is none.
    fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        match self.layout(script) {
            Layout { surface: Surface::Text, .. } => Diagram::of_text(&self.position_text()),
            layout => Diagram::of_layout(&layout, viewer),
        }
    }

    /// The board as data, for a picture. By default there is none.
    fn layout(&self, _script: Script) -> Layout {
        Layout::new(Surface::Text, (0, 0))
    }

    /// A layout with `mover` to move, as text for [`set_up`](Notation::set_up) to judge. There is none
    /// if a position is more than its board.
    fn layout_text(_layout: &Layout, _mover: Player) -> Option<String> {
        None
    }

    /// The ways that a legal move can take over the board, each as the places that a piece visits.
    /// A new piece visits only one. A slide of many tiles has a way for each, and a pass has none.
    fn routes(&self, _mv: &Self::Move) -> Vec<Vec<Place>> {
        Vec::new()
    }
}

/// Finds the legal move that is written `wanted`. The error quotes `text` and gives `reason`.
pub(crate) fn find_move<G: Notation>(
    game: &G,
    text: &str,
    wanted: &str,
    reason: Option<String>,
) -> Result<G::Move, Error> {
    let is_wanted = |mv: &G::Move| game.move_text(mv).eq_ignore_ascii_case(wanted);
    playable_moves(game).into_iter().find(is_wanted).ok_or_else(|| illegal_move(game, text, reason))
}

/// For a game whose positions are written as the moves that lead to them.
#[cfg(any(feature = "liars-dice", feature = "poker"))]
pub(crate) fn after_moves<G: Notation>(mut game: G, moves: &str) -> Result<G, Error> {
    for (number, text) in (1..).zip(plain(moves).split([' ', ',']).filter(|it| !it.is_empty())) {
        let at_move = |error| Error::Position(format!("move {number}: {error}"));
        game.play(&game.parse_move(text).map_err(at_move)?);
    }
    Ok(game)
}

/// The legal moves, with draws that could be claimed set aside.
pub(crate) fn playable_moves<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::with_capacity(64);
    if game.can_continue() {
        game.moves(&mut moves);
    }
    moves
}

/// The error for [`Notation::parse_move`]: it quotes `text`, gives `reason`, and lists the legal moves.
pub fn illegal_move<G: Notation>(game: &G, text: &str, reason: Option<String>) -> Error {
    const MAX_LISTED: usize = 60;
    let mut names: Vec<_> = playable_moves(game).iter().map(|mv| game.move_text(mv)).collect();
    let text = quoted(text);
    if let (true, Some(ending)) = (names.is_empty(), game.ending()) {
        return Error::Move(format!("{text} cannot be played: the game is over ({ending})"));
    }
    names.sort_by_cached_key(|name| (name.parse::<i64>().ok(), name.clone()));
    let more = if names.len() > MAX_LISTED { " ..." } else { "" };
    names.truncate(MAX_LISTED);
    let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
    Error::Move(format!(
        "{text} is not a legal move{reason}; the legal moves are {}{more}",
        names.join(" ")
    ))
}

/// Undoes what input methods and word processors do to text: full-width forms, odd spaces and
/// dashes, invisible marks, and quotes round the whole.
pub(crate) fn plain(text: &str) -> String {
    let is_visible = |c: &char| !matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}');
    let folded: String = text.chars().filter(is_visible).map(folded).collect();
    folded.trim_matches([' ', '"', '\'']).to_owned()
}

/// The ASCII character that `c` stands for, if there is one.
pub(crate) fn folded(c: char) -> char {
    match c {
        '!'..='~' => c,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(c) - 0xfee0) as u8),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201f}' => '"',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// A word of a list of moves, without the `1.` or `1...` before it.
pub fn unnumbered(word: &str) -> &str {
    let is_dot = |it| matches!(folded(it), '.' | '…' | '、' | '。');
    let rest = word.trim_start_matches(char::is_numeric);
    if rest.starts_with(is_dot) { rest.trim_start_matches(is_dot) } else { word }
}

/// A move with `by` added to its ranks.
pub fn with_ranks_shifted(mv: &str, by: i32) -> String {
    if by == 0 {
        return mv.into();
    }
    let runs = mv.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let shift = |run| {
        let text = String::from_utf8_lossy(run);
        text.parse::<u8>().map_or(text.into_owned(), |rank| (i32::from(rank) + by).to_string())
    };
    runs.map(shift).collect()
}

/// Names the moves that `text` could mean.
pub(crate) fn ambiguous<G: Notation>(game: &G, text: &str, moves: &[G::Move]) -> Error {
    let mut choices: Vec<_> = moves.iter().map(|mv| game.move_text(mv)).collect();
    choices.sort();
    Error::Ambiguous { text: quoted(text), choices }
}
