//! A position of any built-in game, with its moves as text.

mod erased;

use std::any::Any;
use std::fmt;

use erased::{Erased, Typed};
use fastrand::Rng;
use plywise::game::{Kind, Pruning, key_of};
use plywise::search::{Line, MovePaths, Paths, Solver};
use plywise::{Limits, Player, Report, Turn, Value};
use plywise_games::diagram::{Diagram, Script};
use plywise_games::layout::{Layout, Place};
use plywise_games::{Notation, Style};

use crate::Error;

/// What the catalogue asks of a game.
pub(crate) trait Playable: Notation<Move: Send> + Send + Sync + 'static {}

impl<G: Notation<Move: Send> + Send + Sync + 'static> Playable for G {}

/// A position of a built-in game. It displays in that game's notation.
pub struct Position {
    game: Box<dyn Erased>,
    /// The rewards of the moves played since it was set up.
    score: f64,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// What each player gets.
    pub payoffs: Vec<f64>,
    /// Why the game is over.
    pub reason: &'static str,
}

/// One entry of a policy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// A position in which a player is to move.
    pub position: String,
    /// A move that achieves the value.
    pub best_move: String,
    /// The exact value for that player.
    pub value: Value,
}

impl Position {
    pub(crate) fn new<G: Playable>(game: G, score: f64) -> Position {
        Position { game: Box::new(Typed(game)), score }
    }

    pub(crate) fn downcast<G: Playable>(&self) -> Result<&G, Error> {
        let typed = (&*self.game as &dyn Any).downcast_ref::<Typed<G>>();
        typed
            .map(|typed| &typed.0)
            .ok_or_else(|| Error::Input("the position belongs to another game".into()))
    }

    pub(crate) fn waive_verdict(&mut self) {
        self.game.waive_verdict();
    }

    /// The probability of an outcome of chance, or 0 if it is none.
    pub fn probability(&self, outcome: &str) -> f64 {
        self.game.probability(outcome)
    }

    /// What a legal move earns its player.
    pub(crate) fn reward(&self, mv: &str) -> f64 {
        self.game.reward(mv)
    }

    /// What kind of game this is.
    pub fn kind(&self) -> Kind {
        self.game.kind()
    }

    /// The selective techniques that the game asks the engine for.
    pub fn pruning(&self) -> Pruning {
        self.game.pruning()
    }

    /// The game's [key](plywise::Game::key) for this position.
    pub fn key(&self) -> Option<u64> {
        self.game.key()
    }

    /// Who acts now.
    pub fn turn(&self) -> Turn {
        self.game.turn()
    }

    /// The player to move, or who would be if the game were not over.
    pub fn side_to_move(&self) -> Player {
        self.game.side_to_move()
    }

    /// What people call a player.
    pub fn player_name(&self, player: Player) -> &'static str {
        self.game.player_name(player)
    }

    /// What people call each player.
    pub fn player_names(&self) -> Vec<&'static str> {
        (0..self.kind().players).map(|player| self.player_name(player)).collect()
    }

    /// The legal moves; none if the game is over.
    pub fn moves(&self) -> Vec<String> {
        self.game.move_names()
    }

    /// How the game ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        let Turn::Over(outcome) = self.turn() else { return None };
        let players = self.kind().players;
        let payoffs = (0..players).map(|player| outcome.payoff(player, players)).collect();
        Some(Verdict { payoffs, reason: self.game.ending()? })
    }

    /// Plays a move, and returns its usual spelling. A bad move changes nothing.
    pub fn play(&mut self, mv: &str) -> Result<String, Error> {
        let (name, reward) = self.game.play_text(mv)?;
        self.score += reward;
        Ok(name)
    }

    /// The position after a move.
    pub fn after(&self, mv: &str) -> Result<Position, Error> {
        let mut next = self.clone();
        next.play(mv).map(|_| next)
    }

    /// The ways in which the game's moves are written, the usual one first.
    pub fn styles(&self) -> &'static [Style] {
        self.game.styles()
    }

    /// A line of moves from here, written in `style`. Fails if the game has no such style.
    pub fn styled(&self, line: &[String], style: Style) -> Result<Vec<String>, Error> {
        self.game.styled(line, style)
    }

    /// The board as data, for a picture.
    pub fn layout(&self, script: Script) -> Layout {
        self.game.layout(script)
    }

    /// Another layout of this game as the text of a position, as [`Notation::layout_text`] gives it.
    #[doc(hidden)]
    pub fn layout_text(&self, layout: &Layout, mover: Player) -> Option<String> {
        self.game.layout_text(layout, mover)
    }

    /// The ways that a move can take over the board, as [`Notation::routes`] gives them.
    pub fn routes(&self, mv: &str) -> Result<Vec<Vec<Place>>, Error> {
        self.game.routes(mv)
    }

    /// If chance is to act, plays an outcome drawn by its odds from `seed`, and returns it.
    pub fn roll(&mut self, seed: u64) -> Option<String> {
        self.game.roll(&mut Rng::with_seed(key_of(&seed)))
    }

    /// In a game for one player, the score gained since the position was set up.
    pub fn score(&self) -> Option<f64> {
        (self.kind().players == 1).then_some(self.score)
    }

    /// How far a game for one player has got, such as its largest tile.
    pub fn milestone(&self) -> Option<u64> {
        self.game.milestone()
    }

    /// Plays moves that have spaces or commas between them, and may be numbered, and returns their usual
    /// spellings. If one is bad, none is played.
    pub fn play_all(&mut self, moves: &str) -> Result<Vec<String>, Error> {
        let (mut next, mut played) = (self.clone(), Vec::new());
        let words = moves.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，'));
        for (index, mv) in words.map(unnumbered).filter(|word| !word.is_empty()).enumerate() {
            let at_move = |error| Error::Input(format!("move {}: {error}", index + 1));
            played.push(next.play(mv).map_err(at_move)?);
        }
        *self = next;
        Ok(played)
    }

    /// The board. Where players have sides, `viewer`'s is at the bottom.
    pub fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        self.game.diagram(viewer, script)
    }

    /// Counts the sequences of exactly `depth` moves, with draw rules set aside.
    pub fn perft(&self, depth: u8) -> u64 {
        self.game.perft(depth)
    }

    /// The exact value for the [side to move](Position::side_to_move), and a move that achieves it.
    pub fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error> {
        self.game.solve(solver, limits)
    }

    /// The best move of every position that can be reached, unless there are more than `most`.
    pub fn policy(
        &self,
        solver: &mut Solver,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Choice>, Error> {
        self.game.policy(solver, most, limits)
    }

    /// The legal moves, best first, with the complete games below each.
    pub fn paths(&self, paths: &Paths, limits: &Limits) -> Result<Vec<MovePaths<String>>, Error> {
        self.game.paths(paths, limits)
    }

    /// If a line from here is a forced win, the mover's own moves until then; negative for a loss.
    pub fn win_in(&self, line: &Line<String>) -> Option<i64> {
        line.value.plies().and_then(|_| self.game.win_in(line.value, &line.moves))
    }
}

impl Clone for Position {
    fn clone(&self) -> Position {
        self.game.duplicate(self.score)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.game.text())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.game.text()).finish()
    }
}

/// Without the `1.` or `1...` before it. In `13.4`, which is WXF, the number is part of the move.
fn unnumbered(word: &str) -> &str {
    match word.trim_start_matches(char::is_numeric).strip_prefix(['.', '．']) {
        Some(rest) if rest.parse::<u8>().is_err() => rest.trim_start_matches('.'),
        _ => word,
    }
}

/// A report with its moves as text, and its value for the side to move even if the game is over.
pub(crate) fn written<G: Playable>(game: &G, report: &Report<G::Move>) -> Report<String> {
    let mut report = report.map_lines(|moves| {
        let mut game = game.clone();
        let name_and_play = |mv| {
            let name = game.move_text(mv);
            game.play(mv);
            name
        };
        moves.iter().map(name_and_play).collect()
    });
    if let Turn::Over(outcome) = game.turn() {
        report.value = outcome.value(game.side_to_move(), 0);
    }
    report
}
