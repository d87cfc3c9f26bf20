//! A share of the work, which may be done on this machine or on another.

use std::array::from_fn;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fastrand::Rng;
use plywise::eval::Weights;
use plywise::game::{Kind, key_of};
use plywise::internal::{Head, Parameters, Vector};
use plywise::search::Signal;
use plywise::{Limits, Outcome, Player, Turn};
use serde::{Deserialize, Serialize};

use super::cursor::{Cursor, Learnable};
use super::examples::Examples;
use super::self_play::{LONGEST_GAME, SelfPlayGame};
use crate::{Error, jobs};

/// Each pair of games of a match begins with so many random moves, or one more.
const OPENING_PLIES: u64 = 3;

/// How hard a player thinks about a move.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) enum Effort {
    Playouts(u64),
    /// As many nodes as it usually searches in this time. A busy machine then slows both sides alike.
    Time(Duration),
}

/// Self-play of one player, or a match of two.
pub struct Task {
    pub(super) players: Vec<Parameters>,
    pub(super) effort: Effort,
    pub(super) seed: u64,
    /// The most games, or pairs of them.
    pub(super) count: u64,
    /// No game begins after the first time, and none goes on after the second.
    pub(super) times: [Duration; 2],
}

/// What came of a part of a [`Task`].
#[derive(Default, Deserialize, Serialize)]
pub struct Batch {
    pub(super) games: u64,
    /// The players' moves, in a match.
    pub(super) plies: u64,
    pub(super) examples: Vec<u16>,
    /// The first player's results in each pair of games.
    pub(super) pairs: Vec<[i8; 2]>,
    /// Each side's score in each game, where all play together.
    pub(super) scores: Vec<[f64; 2]>,
}

/// The workers that do the tasks.
pub trait WorkerPool: Sync {
    /// How many parts it does at once.
    fn size(&self) -> usize;
    /// Does every part of a task.
    fn perform(&self, task: &Task) -> Result<Vec<Batch>, Error>;
}

pub(super) struct Threads<'a> {
    pub(super) learnable: &'a dyn Learnable,
    pub(super) count: usize,
    pub(super) signal: &'a Signal,
}

impl WorkerPool for Threads<'_> {
    fn size(&self) -> usize {
        self.count
    }

    fn perform(&self, task: &Task) -> Result<Vec<Batch>, Error> {
        let (parts, batches) = (self.count as u64, Mutex::new(Vec::new()));
        jobs::share(self.count, parts, |numbers| {
            for part in numbers {
                let batch = task.perform(self.learnable, (part, parts), self.signal)?;
                batches.lock().unwrap_or_else(PoisonError::into_inner).push((part, batch));
            }
            Ok::<(), Error>(())
        })?;
        let mut batches = batches.into_inner().unwrap_or_default();
        batches.sort_by_key(|it| it.0);
        Ok(batches.into_iter().map(|it| it.1).collect())
    }
}

pub(super) fn refused(error: plywise::Error) -> Error {
    Error::Refused(error.to_string())
}

impl Task {
    /// Runs share `part` of `parts`.
    pub fn perform(
        &self,
        learnable: &dyn Learnable,
        (part, parts): (u64, u64),
        signal: &Signal,
    ) -> Result<Batch, Error> {
        let (began, mut cursor) = (Instant::now(), learnable.cursor(&self.players));
        let must_end = &|| signal.is_stopped() || began.elapsed() > self.times[1];
        let (mut batch, mut examples) = (Batch::default(), Examples::default());
        let (kind, is_team) = (learnable.kind(), self.players[0].head == Head::Team);
        let mut duel = Duel {
            kind,
            is_team,
            effort: self.effort,
            speeds: Default::default(),
            plies: 0,
            scores: Vec::new(),
            must_end,
        };
        for number in (part..self.count).step_by(parts.max(1) as usize) {
            let seed = key_of(&(self.seed, number));
            if let ([player], Effort::Playouts(playouts)) = (&self.players[..], self.effort) {
                let self_play = SelfPlayGame { playouts, kind, network: player, must_end };
                self_play.play(&mut *cursor, seed, &mut examples).map_err(refused)?;
                batch.games += 1;
            } else {
                let [one, other] = [0, 1].map(|first| duel.result(&mut *cursor, seed, first));
                let pair = one.map_err(refused)?.zip(other.map_err(refused)?);
                batch.pairs.extend(pair.map(<[i8; 2]>::from));
            }
            if must_end() || began.elapsed() > self.times[0] {
                break;
            }
        }
        Ok(Batch { examples: examples.words, plies: duel.plies, scores: duel.scores, ..batch })
    }

    /// For another process of the same version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let players = Vec::from_iter(self.players.iter().map(|it| it.to_weights().to_bytes()));
        packed(&(players, self.effort, self.seed, self.count, self.times))
    }

    /// Reads what [`to_bytes`](Task::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Task> {
        let (files, effort, seed, count, times): (Vec<&[u8]>, _, _, _, _) =
            postcard::from_bytes(bytes).ok()?;
        let read = |file| Parameters::from_weights(&Weights::from_bytes(file).ok()?).ok();
        let players: Vec<_> = files.into_iter().map(read).collect::<Option<_>>()?;
        let is_sound = matches!((effort, players.len()), (Effort::Playouts(_), 1) | (_, 2));
        is_sound.then_some(Task { players, effort, seed, count, times })
    }
}

impl Batch {
    /// For another process of the same version.
    pub fn to_bytes(&self) -> Vec<u8> {
        packed(self)
    }

    /// Reads what [`to_bytes`](Batch::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Batch> {
        postcard::from_bytes(bytes).ok()
    }
}

fn packed(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("numbers and lists of known length")
}

/// A match of two sides. They take every other seat, and where all play together, each has a whole game.
struct Duel<'a> {
    kind: Kind,
    is_team: bool,
    effort: Effort,
    /// Each side's latest speeds, in nodes a second.
    speeds: [Vec<f64>; 2],
    plies: u64,
    scores: Vec<[f64; 2]>,
    must_end: &'a dyn Fn() -> bool,
}

impl Duel<'_> {
    /// The first side's result in game `first` of a pair, unless the time ran out.
    fn result(
        &mut self,
        cursor: &mut dyn Cursor,
        seed: u64,
        first: usize,
    ) -> Result<Option<i8>, plywise::Error> {
        let lead = if self.is_team {
            let seed = key_of(&(seed, first));
            let [own, other] = [0, 1].map(|side| self.play(cursor, seed, &|_| side));
            let scores = own?.zip(other?).map(|(own, other)| [own[0], other[0]]);
            self.scores.extend(scores);
            scores.map(|[own, other]| own - other)
        } else {
            let (side, players) = (|player: Player| (player + first) % 2, self.kind.players);
            let mean = |totals: &Vector, of: usize| {
                let seats = (0..players).filter(|&it| side(it) == of);
                seats.clone().map(|it| totals[it]).sum::<f64>() / seats.count() as f64
            };
            self.play(cursor, seed, &side)?.map(|totals| mean(&totals, 0) - mean(&totals, 1))
        };
        Ok(lead.map(|lead| i8::from(lead > 0.0) - i8::from(lead < 0.0)))
    }

    /// Each player's total.
    fn play(
        &mut self,
        cursor: &mut dyn Cursor,
        seed: u64,
        side: &dyn Fn(Player) -> usize,
    ) -> Result<Option<Vector>, plywise::Error> {
        let (mut rng, mut totals, mut plies) = (Rng::with_seed(seed), Vector::default(), 0);
        cursor.restart();
        for _ in 0..LONGEST_GAME {
            let mover = match cursor.turn() {
                _ if (self.must_end)() => return Ok(None),
                Turn::Player(player) => player,
                Turn::Chance => {
                    cursor.play_random(rng.f64())?;
                    continue;
                }
                Turn::Over(outcome) => {
                    let counts_rewards = self.is_team || !matches!(outcome, Outcome::Win(_));
                    let earned = if counts_rewards { totals } else { Vector::default() };
                    totals = from_fn(|it| earned[it] + outcome.payoff(it, self.kind.players));
                    break;
                }
            };
            // A random move may ruin a team's game, whose score is reported.
            let reward = match plies < OPENING_PLIES + seed % 2 && !self.is_team {
                true => cursor.play_random(rng.f64())?,
                false => self.think(cursor, side(mover))?,
            };
            totals = from_fn(|it| totals[it] + self.kind.share(it, mover, reward));
            plies += 1;
        }
        self.plies += plies;
        Ok(Some(totals))
    }

    fn think(&mut self, cursor: &mut dyn Cursor, seat: usize) -> Result<f64, plywise::Error> {
        const REMEMBERED: usize = 9;
        let speeds = &mut self.speeds[seat];
        let mut sorted = speeds.clone();
        sorted.sort_by(f64::total_cmp);
        let limits = match (self.effort, sorted.get(sorted.len() * 2 / 3)) {
            (Effort::Playouts(playouts), _) => Limits::new().playouts(playouts),
            (Effort::Time(time), Some(speed)) => {
                Limits::new().nodes((speed * time.as_secs_f64()) as u64 + 50)
            }
            (Effort::Time(time), None) => Limits::new().time(time),
        };
        let (reward, nodes, elapsed) = cursor.play_best(seat, &limits)?;
        // A search that ends early is mostly the cost of starting.
        if 2 * nodes > limits.nodes.unwrap_or(0) {
            speeds.push(nodes as f64 / elapsed.as_secs_f64().max(1e-6));
            speeds.drain(..speeds.len().saturating_sub(REMEMBERED));
        }
        Ok(reward)
    }
}
