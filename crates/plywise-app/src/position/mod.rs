//! A position of any game, with its moves as text.

mod erased;
mod faults;
mod hiding;
mod identity;
mod past;
mod presentation;
mod remark;
mod replay;

use std::any::Any;
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::panic::resume_unwind;
use std::sync::Arc;

use delegate::delegate;
use erased::{Erased, Typed};
use fastrand::Rng;
pub use faults::surviving;
pub(crate) use hiding::{Hiding, Veil};
use past::Past;
use plywise::game::{Kind, Pruning, key_of};
use plywise::search::{Line, MovePaths, Paths, Solver};
use plywise::{Limits, Outcome, Player, Report, Turn, Value};
use plywise_games::diagram::{Diagram, Script};
use plywise_games::layout::{Layout, Place, Surface};
use plywise_games::{Notation, Rules, Style};
pub use presentation::Art;
pub(crate) use presentation::Presentation;

use crate::Error;
pub use remark::Remark;

/// What the catalogue asks of a game.
pub(crate) trait Playable: Notation<Move: Send> + Send + Sync + 'static {}

impl<G: Notation<Move: Send> + Send + Sync + 'static> Playable for G {}

/// A position of any game in a catalogue. It displays in that game's notation, or as the moves that
/// led to it if the game has none.
#[derive(Clone)]
pub struct Position {
    /// Clones share it until one of them plays a move.
    game: Arc<dyn Erased>,
    /// The rewards of the moves played since it was set up.
    score: f64,
    presentation: Arc<Presentation>,
    identity: Arc<str>,
    /// Only a plain game keeps it.
    past: Past,
    /// Only a game with hidden information has it.
    hiding: Option<Arc<Hiding>>,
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

impl Verdict {
    /// The player who gets more than any other, or in a game for one, more than nothing.
    pub fn winner(&self) -> Option<Player> {
        let is_ahead = |&player: &Player| match self.payoffs[..] {
            [only] => only > 0.0,
            _ => self.payoffs.iter().filter(|&&it| it >= self.payoffs[player]).count() == 1,
        };
        (0..self.payoffs.len()).find(is_ahead)
    }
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
    pub(crate) fn new<G: Playable>(
        game: G,
        presentation: Arc<Presentation>,
        rules: &Rules,
    ) -> Position {
        let variant = game.variant(rules).into_iter().map(|rule| format!(" with {rule}"));
        Position {
            identity: (presentation.name.to_owned() + &variant.collect::<String>()).into(),
            game: Arc::new(Typed(game)),
            score: 0.0,
            presentation,
            past: Past::default(),
            hiding: None,
        }
    }

    /// Another position of its game, under the same rules.
    pub(crate) fn with_game<G: Playable>(&self, game: G) -> Position {
        Position { game: Arc::new(Typed(game)), past: Past::default(), ..self.clone() }
    }

    /// The name of its game's entry.
    pub fn game_name(&self) -> &'static str {
        self.presentation.name
    }

    pub(crate) fn presentation(&self) -> &Arc<Presentation> {
        &self.presentation
    }

    /// The game as the type that its [`Notation`] is for. Fails if that is another type.
    pub fn downcast<G: 'static>(&self) -> Result<&G, Error> {
        let typed = (&*self.game as &dyn Any).downcast_ref::<Typed<G>>();
        typed
            .map(|typed| &typed.0)
            .ok_or_else(|| Error::Input("the position belongs to another game".into()))
    }

    delegate! {
        to self.game {
            /// What kind of game this is.
            pub fn kind(&self) -> Kind;
            /// The selective techniques that the game asks the engine for.
            pub fn pruning(&self) -> Pruning;
            /// The game's [key](plywise::Game::key) for this position.
            pub fn key(&self) -> Option<u64>;
            /// What people call a player.
            pub fn player_name(&self, player: Player) -> &'static str;
            /// The probability of an outcome of chance, or 0 if it is none.
            pub fn probability(&self, outcome: &str) -> f64;
            /// How far a game for one player has got, such as its largest tile.
            pub fn milestone(&self) -> Option<u64>;
            /// The ways in which the game's moves are written, the usual one first.
            pub fn styles(&self) -> &'static [Style];
            /// Another layout of this game as the text of a position; see [`Notation::layout_text`].
            pub fn layout_text(&self, layout: &Layout, mover: Player) -> Option<String>;
            /// What a legal move earns its player.
            pub(crate) fn reward(&self, mv: &str) -> f64;
        }
    }

    /// A clone to keep. It shares nothing, so its history has no room to spare.
    pub(crate) fn compacted(&self) -> Position {
        Position { game: dyn_clone::clone_box(&*self.game).into(), ..self.clone() }
    }

    fn game_mut(&mut self) -> &mut dyn Erased {
        dyn_clone::arc_make_mut(&mut self.game)
    }

    pub(crate) fn waive_verdict(&mut self) {
        self.game_mut().waive_verdict();
    }

    /// Who acts now.
    pub fn turn(&self) -> Turn {
        self.surely(|| self.game.turn())
    }

    /// The player to move, or who would be if the game were not over.
    pub fn side_to_move(&self) -> Player {
        match self.presentation.is_plain().then(|| self.turn()) {
            Some(Turn::Over(outcome)) => {
                // Set up at its end, a game is taken to have been won by the last move.
                let winner = if let Outcome::Win(player) = outcome { Some(player) } else { None };
                let last = self.past.last_mover().or(winner.filter(|_| self.kind().players > 1));
                last.map_or(0, |last| (last + 1) % self.kind().players)
            }
            _ => self.surely(|| self.game.side_to_move()),
        }
    }

    /// What people call each player.
    pub fn player_names(&self) -> Vec<&'static str> {
        (0..self.kind().players).map(|player| self.player_name(player)).collect()
    }

    /// The legal moves; none if the game is over.
    pub fn moves(&self) -> Vec<String> {
        self.surely(|| self.game.move_names())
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
        if self.presentation.is_plain() {
            return self.play_plain(mv);
        }
        let (name, reward) = self.game_mut().play_text(mv)?;
        self.score += reward;
        Ok(name)
    }

    fn play_plain(&mut self, mv: &str) -> Result<String, Error> {
        let mut next = self.clone();
        let (name, reward) =
            self.guarded(|| next.game_mut().play_text(mv)).map_err(|error| match error {
                // The moves so far would tell a player what is hidden.
                Error::Input(reason) if self.hiding.is_none() => {
                    Error::Input(format!("in {}, {reason}", self.place(&[])))
                }
                error => error,
            })?;
        next.score += reward;
        next.past = self.past.then(name.clone(), self.turn().player());
        next.check_moves()?;
        *self = next;
        Ok(name)
    }

    /// The position after a move.
    pub fn after(&self, mv: &str) -> Result<Position, Error> {
        let mut next = self.clone();
        next.play(mv).map(|_| next)
    }

    /// A line of moves from here, written in `style`. Fails if the game has no such style.
    pub fn styled(&self, line: &[String], style: Style) -> Result<Vec<String>, Error> {
        self.guarded(|| self.game.styled(line, style))
    }

    /// The board as data, for a picture.
    pub fn layout(&self, script: Script) -> Layout {
        match self.hiding {
            Some(_) => Layout::new(Surface::Text, (0, 0)),
            None => self.surely(|| self.game.layout(script)),
        }
    }

    /// The ways that a move can take over the board, as [`Notation::routes`] gives them.
    pub fn routes(&self, mv: &str) -> Result<Vec<Vec<Place>>, Error> {
        self.guarded(|| self.game.routes(mv))
    }

    /// If chance is to act, plays an outcome drawn by its odds from `seed`, and returns it.
    pub fn roll(&mut self, seed: u64) -> Option<String> {
        let outcome = self.play_random(Rng::with_seed(key_of(&seed)).f64());
        outcome.unwrap_or_else(|error| resume_unwind(Box::new(error)))
    }

    /// The same, for a number from 0 to 1.
    pub(crate) fn play_random(&mut self, random: f64) -> Result<Option<String>, Error> {
        let outcome = self.guarded(|| Ok(self.game.draw_random(random)))?;
        outcome.map(|outcome| self.play(&outcome)).transpose()
    }

    /// The rewards of the moves played since it was set up.
    pub(crate) fn earned(&self) -> f64 {
        self.score
    }

    /// The same position, with `score` for the rewards gained so far.
    pub fn having_earned(self, score: f64) -> Position {
        Position { score, ..self }
    }

    /// In a game for one player, the score gained since the position was set up, with the final payoff
    /// once it is over.
    pub fn score(&self) -> Option<f64> {
        (self.kind().players == 1).then(|| match self.turn() {
            Turn::Over(outcome) => self.score + outcome.payoff(0, 1),
            _ => self.score,
        })
    }

    /// Plays moves that have spaces or commas between them, and may be numbered, and returns their usual
    /// spellings. If one is bad, none is played.
    pub fn play_all(&mut self, moves: &str) -> Result<Vec<String>, Error> {
        let (mut next, mut played) = (self.clone(), Vec::new());
        let words = moves.split(|c: char| c.is_whitespace() || is_comma(c));
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let place = format!("move {}", played.len() + 1);
            // The dot of a move's number may stand apart from it, as in `1 . 4`.
            let dots = words.peek().filter(|it| word.parse::<u32>().is_ok() && move_in(it) != **it);
            match dots.filter(|it| !it.starts_with(char::is_numeric)) {
                Some(dots)
                    if (dots.contains("..") || dots.contains('…')) && next.after(word).is_ok() =>
                {
                    let reason =
                        "could be a move or its number; write a number and its dots as one word";
                    return Err(Error::Input(format!(
                        "{place}: {word:?} before {dots:?} {reason}"
                    )));
                }
                Some(_) => {}
                None if move_in(word).is_empty() => {}
                None => played.push(next.play(move_in(word)).map_err(|it| it.at(place))?),
            }
        }
        next.check_moves()?;
        *self = next;
        Ok(played)
    }

    /// The board. Where players have sides, `viewer`'s is at the bottom. In a game with hidden information it
    /// is what `viewer` can see.
    pub fn diagram(&self, viewer: Player, script: Script) -> Diagram {
        match self.description(viewer) {
            Some(text) => Diagram::of_text(&text),
            None => self.surely(|| self.game.diagram(viewer, script)),
        }
    }

    /// Counts the sequences of exactly `depth` moves, with draw rules set aside.
    pub fn perft(&self, depth: u8) -> u64 {
        self.surely(|| self.game.perft(depth))
    }

    /// The exact value for the [side to move](Position::side_to_move), and a move that achieves it.
    pub fn solve(&self, solver: &mut Solver, limits: &Limits) -> Result<Report<String>, Error> {
        self.guarded(|| self.game.solve(solver, limits)).map(|report| self.for_mover(report))
    }

    /// The best move of every position that can be reached, unless there are more than `most`.
    pub fn policy(
        &self,
        solver: &mut Solver,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Choice>, Error> {
        let found = self.guarded(|| self.game.policy(solver, most, limits))?.into_iter();
        if !self.presentation.is_written_as_moves {
            return Ok(found.map(|(_, choice)| choice).collect());
        }
        let pasts = self.ways_onward()?;
        let written = |(key, choice): (Option<u64>, Choice)| {
            Some(Choice { position: pasts.get(&key)?.moves().join(" "), ..choice })
        };
        Ok(found.filter_map(written).collect())
    }

    /// By its key, a shortest way to each position that can follow. There must be few.
    fn ways_onward(&self) -> Result<HashMap<Option<u64>, Past>, Error> {
        let mut pasts = HashMap::from([(self.key(), self.past.clone())]);
        let mut unvisited = VecDeque::from([self.clone()]);
        while let Some(position) = unvisited.pop_front() {
            for mv in position.moves() {
                let next = position.after(&mv)?;
                pasts.entry(next.key()).or_insert_with(|| {
                    let past = next.past.clone();
                    unvisited.push_back(next);
                    past
                });
            }
        }
        Ok(pasts)
    }

    /// A search of a finished game gives player 0's value, and this gives the side to move's.
    pub(crate) fn for_mover(&self, mut report: Report<String>) -> Report<String> {
        if let Turn::Over(outcome) = self.turn() {
            report.value = outcome.value(self.side_to_move(), 0);
        }
        report
    }

    /// The legal moves, best first, with the complete games below each.
    pub fn paths(&self, paths: &Paths, limits: &Limits) -> Result<Vec<MovePaths<String>>, Error> {
        self.guarded(|| self.game.paths(paths, limits))
    }

    /// If a line from here is a forced win, the mover's own moves until then; negative for a loss.
    pub fn win_in(&self, line: &Line<String>) -> Option<i64> {
        line.value.plies().and_then(|_| self.game.win_in(line.value, &line.moves))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.presentation.is_written_as_moves {
            true => f.write_str(&self.past.moves().join(" ")),
            false => f.write_str(&self.game.position_text()),
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Position").field(&self.to_string()).finish()
    }
}

fn is_comma(c: char) -> bool {
    matches!(c, ',' | '，')
}

/// A word without its move's number. One like `13.4` is whole, since some notations have such moves.
fn move_in(word: &str) -> &str {
    let is_whole = word.split_once(['.', '．']).is_some_and(|(_, rest)| rest.parse::<u8>().is_ok())
        && !word.starts_with(['.', '．']);
    if is_whole { word } else { plywise_games::unnumbered(word) }
}

/// A report with its moves as text.
pub(crate) fn written<G: Playable>(game: &G, report: &Report<G::Move>) -> Report<String> {
    report.map_lines(|moves| {
        let mut game = game.clone();
        let name_and_play = |mv| {
            let name = game.move_text(mv);
            game.play(mv);
            name
        };
        moves.iter().map(name_and_play).collect()
    })
}
