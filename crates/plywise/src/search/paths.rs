//! Counts the complete games below each move.

use std::cmp::Ordering;
use std::collections::HashMap;

use derive_setters::Setters;
use smart_default::SmartDefault;

use super::budget::{Budget, Halt, Meter};
use super::textbook::MAX_PLY;
use super::{Limits, Line, Report};
use crate::game::{Step, legal_moves};
use crate::{Error, Game, Player, Turn, Value};

/// Counts how the complete games below each move end, in a game of two players who win, lose or
/// draw. Positions that share a [`solver_key`](Game::solver_key) are counted once.
///
/// It is also a player. Minimax sees no difference between two moves that both draw, though one may
/// leave the opponent far more ways to go wrong. This takes that one.
///
/// ```
#[doc = include_str!("../hidden_nim.md")]
/// use plywise::{Limits, search::Paths};
///
/// // With three sticks, taking them all is one game, and a win.
/// let moves = Paths::new().count(&Nim(3, 0), &Limits::new())?;
/// assert_eq!((moves[0].mv, moves[0].wins, moves[0].losses), (3, 1, 0));
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Setters, SmartDefault)]
pub struct Paths {
    /// How many positions it may meet. Each takes about 100 bytes.
    #[default(5_000_000)]
    max_positions: usize,
}

/// A move, and the complete games that start with it, from the side of its player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovePaths<M> {
    /// The move.
    pub mv: M,
    /// Its minimax value.
    pub value: Value,
    /// The games that the player wins.
    pub wins: u64,
    /// Those that are drawn.
    pub draws: u64,
    /// Those that the player loses.
    pub losses: u64,
}

impl<M> MovePaths<M> {
    /// The same counts with the move converted, for instance to text.
    pub fn map<T>(self, convert: impl FnOnce(M) -> T) -> MovePaths<T> {
        let MovePaths { mv, value, wins, draws, losses } = self;
        MovePaths { mv: convert(mv), value, wins, draws, losses }
    }

    /// By minimax value, and then by how far winning paths outnumber losing ones.
    fn compare(&self, other: &Self) -> Ordering {
        let lead = |paths: &Self| i128::from(paths.wins) - i128::from(paths.losses);
        let by_value = self.value.partial_cmp(&other.value).unwrap_or(Ordering::Equal);
        by_value.then(lead(self).cmp(&lead(other))).then(other.losses.cmp(&self.losses))
    }
}

type Tally = MovePaths<()>;

impl Tally {
    /// The same games, seen a ply earlier by the same player or the other.
    fn before(self, same_player: bool) -> Tally {
        let value = match self.value {
            Value::Win(plies) => Value::Win(plies + 1),
            Value::Loss(plies) => Value::Loss(plies + 1),
            points => points,
        };
        match same_player {
            true => Tally { value, ..self },
            false => Tally { value: -value, wins: self.losses, losses: self.wins, ..self },
        }
    }

    fn plus(self, other: Tally) -> Option<Tally> {
        Some(Tally {
            mv: (),
            value: if other.value > self.value { other.value } else { self.value },
            wins: self.wins.checked_add(other.wins)?,
            draws: self.draws.checked_add(other.draws)?,
            losses: self.losses.checked_add(other.losses)?,
        })
    }
}

impl Paths {
    /// Refuses a game once it has met 5 million positions.
    pub fn new() -> Paths {
        Paths::default()
    }

    /// The legal moves with their counts, best first. A depth limit is not heeded, and any other
    /// gives [`Error::Unfinished`].
    pub fn count<G: Game>(
        &self,
        game: &G,
        limits: &Limits,
    ) -> Result<Vec<MovePaths<G::Move>>, Error> {
        let mut ranked = Vec::new();
        self.count_within(game, &Budget::start(limits), &mut ranked).0.map(|()| ranked)
    }

    /// Finds the best move as [`count`](Paths::count) ranks them, and reports the `top` best. If a
    /// limit ends the count, it is the best of the moves counted by then.
    pub fn search<G: Game>(
        &self,
        game: &G,
        top: usize,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error> {
        let (budget, mut ranked) = (Budget::start(limits), Vec::new());
        let (outcome, nodes, depth) = self.count_within(game, &budget, &mut ranked);
        let (counted, mut found) = (ranked.len(), Report::settled(Value::DRAW));
        ranked.into_iter().for_each(|it| found.admit(Line::new(it.value, vec![it.mv]), top));
        let mut report = Report::settled(Value::DRAW);
        match (outcome, game.turn()) {
            (Err(Error::Unfinished), _) => report.salvage(found, &legal_moves(game), counted),
            (Err(error), _) => return Err(error),
            (_, Turn::Over(outcome)) => report.value = outcome.value(0, 0),
            _ => report = Report { depth, ..found },
        }
        Ok(Report { nodes, elapsed: budget.elapsed(), ..report })
    }

    /// With the nodes, and the plies of the longest line followed.
    fn count_within<G: Game>(
        &self,
        game: &G,
        budget: &Budget<'_>,
        ranked: &mut Vec<MovePaths<G::Move>>,
    ) -> (Result<(), Error>, u64, u32) {
        let mut counter = Counter {
            game: game.clone(),
            known: HashMap::new(),
            room: self.max_positions,
            max_positions: self.max_positions,
            meter: Meter::new(budget),
            deepest: 0,
        };
        (counter.rank(ranked), counter.meter.nodes(), counter.deepest)
    }
}

struct Counter<'a, G> {
    game: G,
    /// For the player to move.
    known: HashMap<u64, Tally>,
    room: usize,
    max_positions: usize,
    meter: Meter<'a>,
    deepest: u32,
}

impl<G: Game> Counter<'_, G> {
    fn rank(&mut self, ranked: &mut Vec<MovePaths<G::Move>>) -> Result<(), Error> {
        self.game.kind().require_duel("paths")?;
        let Turn::Player(player) = self.game.turn() else { return Ok(()) };
        for mv in self.moves()? {
            let paths = self.after(player, &mv, 1)?.map(|()| mv);
            ranked.insert(ranked.partition_point(|other| other.compare(&paths).is_ge()), paths);
        }
        Ok(())
    }

    /// Those of a player who is to move.
    fn moves(&self) -> Result<Vec<G::Move>, Error> {
        let moves = legal_moves(&self.game);
        if moves.is_empty() { Err(Halt::NoMoves.into_error(MAX_PLY)) } else { Ok(moves) }
    }

    fn after(&mut self, player: Player, mv: &G::Move, ply: u32) -> Result<Tally, Error> {
        self.meter.count().map_err(|halt| halt.into_error(MAX_PLY))?;
        if self.game.reward(mv) != 0.0 {
            let reason = "its moves earn rewards";
            return Err(Error::Unsuitable { algorithm: "paths", reason, instead: "the solver" });
        }
        self.deepest = self.deepest.max(ply);
        let step = Step::play(&mut self.game, mv);
        let tally = match self.game.turn() {
            Turn::Over(outcome) => {
                let value = outcome.value(player, 1);
                let [wins, draws, losses] =
                    [value > Value::DRAW, value == Value::DRAW, value < Value::DRAW].map(u64::from);
                Tally { mv: (), value, wins, draws, losses }
            }
            Turn::Player(next) => self.tally(next, ply)?.before(next == player),
            Turn::Chance => return Err(Halt::UndeclaredChance.into_error(MAX_PLY)),
        };
        step.undo(&mut self.game, mv);
        Ok(tally)
    }

    fn tally(&mut self, player: Player, ply: u32) -> Result<Tally, Error> {
        let key = self.game.solver_key();
        if let Some(known) = key.and_then(|key| self.known.get(&key)) {
            return Ok(known.clone());
        } else if ply >= MAX_PLY {
            return Err(Error::TooDeep(MAX_PLY));
        }
        self.room = self.room.checked_sub(1).ok_or(Error::TooManyPositions(self.max_positions))?;
        let mut sum = Tally { mv: (), value: Value::Loss(0), wins: 0, draws: 0, losses: 0 };
        for mv in self.moves()? {
            let too_many = || Error::Request("there are more than 2^64 complete games".into());
            sum = sum.plus(self.after(player, &mv, ply + 1)?).ok_or_else(too_many)?;
        }
        self.known.extend(key.map(|key| (key, sum.clone())));
        Ok(sum)
    }
}
