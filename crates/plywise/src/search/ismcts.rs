//! Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use derive_setters::Setters;
use smart_default::SmartDefault;

use super::budget::{Budget, Halt, Meter};
use super::model::{Cast, Role, Vector, fill_odds};
use super::{Behaviour, Limits, Line, Model, Options, Report};
use crate::game::{Hidden, KeyHasher, Lots, Payoffs, key_of, legal_moves, weighted_index};
use crate::{Error, Player, Turn, Value};

/// A playout that runs this long is cut short, and counts what it has earned.
const LONGEST_PLAYOUT: u32 = 10_000;
/// Under no limit on nodes or time, nothing else would end the search.
const DEFAULT_PLAYOUTS: u32 = 20_000;
/// How much a move that is seldom tried is favoured, when results run from 0 to 1.
const EXPLORATION: f64 = 0.35;
/// The results of other worlds count for at most so many of a set's own.
const MOST_BORROWED: f64 = 4.0;
/// What a line costs, or a set beside its moves.
const ENTRY_BYTES: usize = 64;

/// Monte Carlo search for a [`Hidden`] game of any size, with any number of players.
///
/// Each playout starts from a world that the game [deals](Hidden::deal), so the search never sees what
/// the player to move cannot. Within it, every player learns by what that player would know. It plays
/// well, but it finds no equilibrium: it does not mix its moves, or read anything into the others'.
///
/// A limit on nodes counts playouts, and one on depth has no effect. With no limit on nodes or time it
/// makes 20,000. It runs on one thread, and the same seed gives the same search.
#[derive(Clone, Copy, Debug, Setters, SmartDefault)]
pub struct Ismcts {
    /// What is assumed of the others, and what is maximised.
    model: Model,
    /// Picks other worlds and playouts.
    seed: u64,
    /// How many moves to report, the most tried first.
    #[default(1)]
    top: usize,
    /// The size at which the tree stops growing; 16 MiB by default.
    #[default(Options::new().hash_bytes)]
    hash_bytes: usize,
}

impl Ismcts {
    /// Every player is selfish, and the seed is 0.
    pub fn new() -> Ismcts {
        Ismcts::default()
    }

    /// Finds the best move. If a player is to move there is one, however tight the limits. Each line is
    /// that move alone. If chance is to act, the value is that of the position as it truly is.
    pub fn search<G: Hidden>(&self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        let cast = self.model.cast(game, Behaviour::Selfish);
        cast.require_roles("ismcts", &[])?;
        let mover = match game.turn() {
            Turn::Over(outcome) => return Ok(Report::settled(outcome.value(0, 0))),
            turn => turn.player(),
        };
        let (budget, moves) = (Budget::start(limits), legal_moves(game));
        let root = mover.map(|player| set_key(game, player));
        let mut tree = Tree {
            cast,
            rng: Lots::new(key_of(&(self.seed, root))),
            sets: Map::default(),
            tallies: Vec::new(),
            lines: Map::default(),
            hash_bytes: self.hash_bytes,
            overall: Tally::default(),
            seen: [(f64::INFINITY, f64::NEG_INFINITY); _],
            steps: Vec::new(),
            odds: Vec::new(),
            options: Vec::new(),
            deepest: 0,
        };
        let first = root.map(|key| tree.add(key, moves.len())).unwrap_or_default();
        let (mut meter, mut scratch) = (Meter::new(&budget), Vec::new());
        // One playout of a slow game may outlast the whole time, so its moves are counted apart.
        let timed = Limits { nodes: None, soft_nodes: None, playouts: None, ..limits.clone() };
        let timed = Budget::start(&timed);
        let mut clock = Meter::new(&timed);
        for _ in 0..if budget.can_interrupt() { u32::MAX } else { DEFAULT_PLAYOUTS } {
            let world = match mover {
                Some(player) => deal(game, player, &mut tree.rng, root)?,
                None => game.clone(),
            };
            if meter.count().is_err() {
                break;
            }
            tree.play_out(world, &mut scratch, &mut clock)?;
            meter.total_nodes();
            if budget.has_used(1.0) {
                break;
            }
        }

        let mut tried: Vec<_> = tree.tallies[first].iter().copied().zip(moves).collect();
        tree.rng.shuffle(&mut tried);
        tried.sort_by(|(a, _), (b, _)| {
            b.count.total_cmp(&a.count).then(b.total.total_cmp(&a.total))
        });
        let line = |(tally, mv): (Tally, G::Move)| Line::new(tally.value(), vec![mv]);
        let top: Vec<_> = tried.into_iter().take(self.top.max(1)).map(line).collect();
        let value = top.first().map_or(tree.overall.value(), |line| line.value);
        let (depth, nodes, elapsed) = (tree.deepest, meter.nodes(), budget.elapsed());
        Ok(Report { top, depth, nodes, elapsed, ..Report::settled(value) })
    }
}

pub(super) fn set_key<G: Hidden>(game: &G, player: Player) -> u64 {
    key_of(&(player, game.information(player)))
}

pub(super) fn deal<G: Hidden>(
    game: &G,
    player: Player,
    rng: &mut Lots,
    key: Option<u64>,
) -> Result<G, Error> {
    let world = game.deal(player, rng).ok_or(Error::Unsuitable {
        algorithm: "ismcts",
        reason: "it has no `deal`",
        instead: "its equilibrium, or give it that method",
    })?;
    match world.turn() == Turn::Player(player) && Some(set_key(&world, player)) == key {
        true => Ok(world),
        false => {
            Err(Error::Contract("`deal` gives a world that the player can tell from this one"))
        }
    }
}

/// The results of the playouts through a move.
#[derive(Clone, Copy, Default)]
struct Tally {
    count: f64,
    total: f64,
}

impl Tally {
    fn add(&mut self, result: f64) {
        (self.count, self.total) = (self.count + 1.0, self.total + result);
    }

    /// With a few results added, each the mean of those in `all` that are not its own.
    fn leaning_on(self, all: Tally) -> Tally {
        let others = all.count - self.count;
        let count = others.clamp(0.0, MOST_BORROWED);
        let total = count * (all.total - self.total) / others.max(1.0);
        Tally { count: self.count + count, total: self.total + total }
    }

    fn value(self) -> Value {
        Value::Points(self.total / self.count.max(1.0))
    }
}

/// A move of one playout, within the tree.
struct Visit {
    /// Whose result it is judged by, and whether more of that is better.
    player: Player,
    sign: f64,
    /// Its place among the tallies of a set, and its key among those of the lines.
    tally: Option<usize>,
    line: u64,
}

type Map<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

/// The other players know something else in each world, so their sets are seldom met twice. Until a set
/// has results of its own, it leans on those that the same line of moves has had in all worlds.
struct Tree {
    cast: Cast,
    rng: Lots,
    /// The tallies of each set's moves.
    sets: Map<Range<usize>>,
    tallies: Vec<Tally>,
    lines: Map<Tally>,
    hash_bytes: usize,
    overall: Tally,
    /// The least and most that each player has had from a playout, which sets the scale.
    seen: [(f64, f64); Payoffs::MAX_PLAYERS],
    steps: Vec<Visit>,
    odds: Vec<f64>,
    /// The key and the tally of the line that each move makes, where a player is choosing.
    options: Vec<(u64, Tally)>,
    deepest: u32,
}

impl Tree {
    fn add(&mut self, key: u64, moves: usize) -> Range<usize> {
        let tallies = self.tallies.len()..self.tallies.len() + moves;
        self.tallies.resize(tallies.end, Tally::default());
        self.sets.insert(key, tallies.clone());
        tallies
    }

    fn has_room(&self) -> bool {
        let entries = self.sets.len() + self.lines.len();
        entries * ENTRY_BYTES + self.tallies.capacity() * size_of::<Tally>() < self.hash_bytes
    }

    /// Follows the tree as far as it goes, adds one line to it, plays on, and credits the result, unless
    /// the time runs out.
    fn play_out<G: Hidden>(
        &mut self,
        mut game: G,
        moves: &mut Vec<G::Move>,
        clock: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let (cast, fail) = (self.cast, |halt: Halt| halt.into_error(LONGEST_PLAYOUT));
        let (mut totals, mut is_in_tree) = (Vector::default(), true);
        self.steps.clear();
        for _ in 0..LONGEST_PLAYOUT {
            let actor = match game.turn() {
                Turn::Over(outcome) => {
                    totals = cast.final_totals(totals, outcome);
                    break;
                }
                turn => turn.player(),
            };
            if clock.count().is_err() {
                return Ok(());
            }
            moves.clear();
            game.moves(moves);
            if moves.is_empty() {
                return Err(fail(Halt::NoMoves));
            }
            let index = match (cast.role(actor).map_err(fail)?, actor) {
                (Role::Average, _) | (_, None) => {
                    fill_odds(&game, actor, moves, &mut self.odds).map_err(fail)?;
                    weighted_index(self.rng.fraction(), self.odds.iter().copied())
                }
                (role, Some(player)) if is_in_tree => {
                    let line = (self.steps.last().map(|step| step.line), player);
                    let keys = moves.iter().map(|mv| key_of(&(line, mv)));
                    let option = |key| (key, self.lines.get(&key).copied().unwrap_or_default());
                    self.options.clear();
                    self.options.extend(keys.map(option));
                    let index = self.choose(role, player, set_key(&game, player))?;
                    is_in_tree = self.options[index].1.count > 0.0;
                    index
                }
                _ => self.rng.below(moves.len()),
            };
            cast.earn(&mut totals, actor, game.reward(&moves[index]));
            game.play(&moves[index]);
        }
        self.credit(cast.worth_to_all(totals).map_err(fail)?);
        Ok(())
    }

    /// The index of one of the options, in the set with this key, which is added if it is new.
    fn choose(&mut self, role: Role, mover: Player, key: u64) -> Result<usize, Error> {
        let count = self.options.len();
        let range = match self.sets.get(&key) {
            Some(range) if range.len() == count => Some(range.clone()),
            Some(_) => {
                return Err(Error::Contract("a player's moves differ within an information set"));
            }
            None => self.has_room().then(|| self.add(key, count)),
        };
        let player = if role == Role::Selfish { mover } else { self.cast.root };
        let (least, most) = self.seen[player % self.seen.len()];
        let (first, scale) = (range.map(|it| it.start), (most - least).max(1e-9));
        let tally = |index: usize| {
            let own = first.map_or(Tally::default(), |first| self.tallies[first + index]);
            own.leaning_on(self.options[index].1)
        };
        // UCB1, with the logarithm in whole bits, since `ln` differs from one system to another.
        let visits = (0..count).map(|index| tally(index).count).sum::<f64>() as u64;
        let doubt = f64::from((visits + 1).ilog2() + 1) * EXPLORATION;
        let promise = |index: usize| match tally(index) {
            Tally { count: 0.0, .. } => (f64::INFINITY, index),
            Tally { count, total } => (total / count / scale + (doubt / count).sqrt(), index),
        };
        // Ties go to a random move.
        let start = self.rng.below(count);
        let candidates = (start..count).chain(0..start).map(promise);
        let (_, index) = candidates.fold((f64::MIN, start), |a, b| if b.0 > a.0 { b } else { a });
        let (sign, line) = (if role == Role::Min { -1.0 } else { 1.0 }, self.options[index].0);
        self.steps.push(Visit { player, sign, tally: first.map(|first| first + index), line });
        self.deepest = self.deepest.max(self.steps.len() as u32);
        Ok(index)
    }

    fn credit(&mut self, totals: Vector) {
        for (seen, total) in self.seen.iter_mut().zip(totals) {
            *seen = (seen.0.min(total), seen.1.max(total));
        }
        self.overall.add(totals[self.cast.root % totals.len()]);
        let has_room = self.has_room();
        for step in &self.steps {
            let result = step.sign * totals[step.player % totals.len()];
            step.tally.into_iter().for_each(|tally| self.tallies[tally].add(result));
            if has_room || self.lines.contains_key(&step.line) {
                self.lines.entry(step.line).or_default().add(result);
            }
        }
    }
}
