//! A position of any built-in game, with its moves as text.

use std::any::Any;
use std::fmt;

use plywise::game::{Kind, legal_moves, perft};
use plywise::search::{Line, Solver};
use plywise::{Limits, Player, Report, Turn, Value};
use plywise_games::Notation;
use plywise_games::diagram::{Diagram, Script};

use crate::Error;

/// What the catalogue asks of a game.
pub(crate) trait Playable: Notation<Move: Send> + Send + Sync + 'static {}

impl<G: Notation<Move: Send> + Send + Sync + 'static> Playable for G {}

/// A position of a built-in game. It displays in that game's notation.
pub struct Position(Box<dyn Erased>);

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
    pub(crate) fn new<G: Playable>(game: G) -> Position {
        Position(Box::new(Typed(game)))
    }

    pub(crate) fn downcast<G: Playable>(&self) -> Result<&G, Error> {
        let typed = (&*self.0 as &dyn Any).downcast_ref::<Typed<G>>();
        typed
            .map(|typed| &typed.0)
            .ok_or_else(|| Error::Input("the position belongs to another game".into()))
    }

    pub(crate) fn waive_verdict(&mut self) {
        self.0.waive_verdict();
    }

    /// What kind of game this is.
    pub fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// Who acts now.
    pub fn turn(&self) -> Turn {
        self.0.turn()
    }

    /// The player to move, or who would be if the game were not over.
    pub fn side_to_move(&self) -> Player {
        self.0.side_to_move()
    }

    /// What people call a player.
    pub fn player_name(&self, player: Player) -> &'static str {
        self.0.player_name(player)
    }

    /// The legal moves; none if the game is over.
    pub fn moves(&self) -> Vec<String> {
        self.0.move_names()
    }

    /// How the game ended, if it has.
    pub fn verdict(&self) -> Option<Verdict> {
        let Turn::Over(outcome) = self.turn() else { return None };
        let players = self.kind().players;
        let payoffs = (0..players).map(|player| outcome.payoff(player, players)).collect();
        Some(Verdict { payoffs, reason: self.0.ending()? })
    }

    /// Plays a move, and returns its usual spelling. A bad move changes nothing.
    pub fn play(&mut self, mv: &str) -> Result<String, Error> {
        self.0.play_text(mv)
    }

    /// Plays moves that have spaces or commas between them. If one is bad, none is played.
    pub fn play_all(&mut self, moves: &str) -> Result<(), Error> {
        let mut next = self.clone();
        let words = moves.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，'));
        for (index, mv) in words.filter(|word| !word.is_empty()).enumerate() {
            next.play(mv).map_err(|error| Error::Input(format!("move {}: {error}", index + 1)))?;
        }
        *self = next;
        Ok(())
    }

    /// The board. Where players have sides, `viewer`'s is at the bottom.
    pub fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        self.0.diagram(viewer, script)
    }

    /// Counts the sequences of exactly `depth` moves, with draw rules set aside.
    pub fn perft(&self, depth: u8) -> u64 {
        self.0.perft(depth)
    }

    /// The exact value for the [side to move](Position::side_to_move), and a move that achieves it.
    pub fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error> {
        self.0.solve(solver, limits)
    }

    /// The best move of every position that can be reached, unless there are more than `most`.
    pub fn policy(
        &self,
        solver: &mut Solver,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Choice>, Error> {
        self.0.policy(solver, most, limits)
    }

    /// If a line from here is a forced win, the mover's own moves until then; negative for a loss.
    pub fn win_in(&self, line: &Line<String>) -> Option<i64> {
        let plies = line.value.plies()? as usize;
        let (player, mut position) = (self.side_to_move(), self.clone());
        let known = &line.moves[..plies.min(line.moves.len())];
        let mut own_moves = 0;
        for mv in known {
            own_moves += usize::from(position.turn() == Turn::Player(player));
            position.play(mv).ok()?;
        }
        // Past the end of the line, the players are taken to alternate.
        own_moves += (plies - known.len() + usize::from(position.side_to_move() == player)) / 2;
        Some(if line.value > Value::DRAW { own_moves as i64 } else { -(own_moves as i64) })
    }
}

impl Clone for Position {
    fn clone(&self) -> Position {
        self.0.duplicate()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.0.text()).finish()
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

/// [`Playable`] without its types. Each method hands a whole job to generic code.
trait Erased: Any + Send + Sync {
    fn duplicate(&self) -> Position;
    fn text(&self) -> String;
    fn kind(&self) -> Kind;
    fn turn(&self) -> Turn;
    fn side_to_move(&self) -> Player;
    fn player_name(&self, player: Player) -> &'static str;
    fn ending(&self) -> Option<&'static str>;
    fn waive_verdict(&mut self);
    fn move_names(&self) -> Vec<String>;
    fn play_text(&mut self, text: &str) -> Result<String, Error>;
    fn diagram(&self, viewer: Player, script: Script) -> Diagram;
    fn perft(&self, depth: u8) -> u64;
    fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error>;
    fn policy(
        &self,
        solver: &mut Solver,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Choice>, Error>;
}

struct Typed<G>(G);

impl<G: Playable> Erased for Typed<G> {
    fn duplicate(&self) -> Position {
        Position::new(self.0.clone())
    }

    fn text(&self) -> String {
        self.0.position_text()
    }

    fn kind(&self) -> Kind {
        self.0.kind()
    }

    fn turn(&self) -> Turn {
        self.0.turn()
    }

    fn side_to_move(&self) -> Player {
        self.0.side_to_move()
    }

    fn player_name(&self, player: Player) -> &'static str {
        self.0.player_name(player)
    }

    fn ending(&self) -> Option<&'static str> {
        self.0.ending()
    }

    fn waive_verdict(&mut self) {
        self.0.waive_verdict();
    }

    fn move_names(&self) -> Vec<String> {
        legal_moves(&self.0).iter().map(|mv| self.0.move_text(mv)).collect()
    }

    fn play_text(&mut self, text: &str) -> Result<String, Error> {
        let mv = self.0.parse_move(text)?;
        let name = self.0.move_text(&mv);
        self.0.play(&mv);
        Ok(name)
    }

    fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        self.0.diagram(viewer, script)
    }

    fn perft(&self, depth: u8) -> u64 {
        perft(&self.0, depth)
    }

    fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error> {
        Ok(written(&self.0, &solver.solve(&self.0, limits)?))
    }

    fn policy(
        &self,
        solver: &mut Solver,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Choice>, Error> {
        let decisions = solver.policy(&self.0, most, limits)?.into_iter();
        let choices = decisions.map(|decision| Choice {
            position: decision.position.position_text(),
            best_move: decision.position.move_text(&decision.best_move),
            value: decision.value,
        });
        Ok(choices.collect())
    }
}
