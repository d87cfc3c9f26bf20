//! A share of the work, which may be done on this machine or on another.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use fastrand::Rng;
use plywise::eval::{Knowledge, Weights};
use plywise::game::key_of;
use plywise::search::Signal;
use plywise::{Limits, Outcome, Turn};

use super::examples::Examples;
use super::rehearsal::{LONGEST_GAME, Rehearsal};
use super::table::{Subject, Table};
use crate::{Error, jobs};

/// Each pair of games of a match begins with so many random moves, or one more.
const OPENING_PLIES: u64 = 3;

/// How hard a player thinks about a move.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Playouts(u64),
    /// As many nodes as it usually searches in this time. A busy machine then slows both sides alike.
    Time(Duration),
}

/// Self-play of one player, or a match of two.
pub struct Task {
    pub(super) players: Vec<Knowledge>,
    pub(super) effort: Effort,
    pub(super) seed: u64,
    /// The most games, or pairs of them.
    pub(super) count: u64,
    /// No game begins after the first time, and none goes on after the second.
    pub(super) times: [Duration; 2],
}

/// What came of a part of a [`Task`].
#[derive(Default)]
pub struct Harvest {
    pub(super) games: u64,
    /// The players' moves, in a match.
    pub(super) plies: u64,
    pub(super) examples: Vec<u16>,
    /// The first player's results in each pair of games.
    pub(super) pairs: Vec<[i8; 2]>,
}

/// Those who do the tasks.
pub trait Crew: Sync {
    /// How many parts it does at once.
    fn size(&self) -> usize;
    /// Does every part of a task.
    fn perform(&self, task: &Task) -> Result<Vec<Harvest>, Error>;
}

pub(super) struct Threads<'a> {
    pub(super) subject: &'a dyn Subject,
    pub(super) count: usize,
    pub(super) signal: &'a Signal,
}

impl Crew for Threads<'_> {
    fn size(&self) -> usize {
        self.count
    }

    fn perform(&self, task: &Task) -> Result<Vec<Harvest>, Error> {
        let (parts, harvests) = (self.count as u64, Mutex::new(Vec::new()));
        jobs::share(self.count, parts, |numbers| {
            for part in numbers {
                let harvest = task.perform(self.subject, (part, parts), self.signal)?;
                harvests.lock().unwrap_or_else(PoisonError::into_inner).push((part, harvest));
            }
            Ok::<(), Error>(())
        })?;
        let mut harvests = harvests.into_inner().unwrap_or_default();
        harvests.sort_by_key(|it| it.0);
        Ok(harvests.into_iter().map(|it| it.1).collect())
    }
}

pub(super) fn refused(error: plywise::Error) -> Error {
    Error::Refused(error.to_string())
}

impl Task {
    /// Does the first number's part, of as many as the second.
    pub fn perform(
        &self,
        subject: &dyn Subject,
        (part, parts): (u64, u64),
        signal: &Signal,
    ) -> Result<Harvest, Error> {
        let (began, mut table) = (Instant::now(), subject.table(&self.players));
        let must_end = &|| signal.is_stopped() || began.elapsed() > self.times[1];
        let (mut harvest, mut examples) = (Harvest::default(), Examples::default());
        let mut duel = Duel { effort: self.effort, paces: Default::default(), plies: 0, must_end };
        for number in (part..self.count).step_by(parts.max(1) as usize) {
            let seed = key_of(&(self.seed, number));
            if let ([player], Effort::Playouts(playouts)) = (&self.players[..], self.effort) {
                let rehearsal = Rehearsal { playouts, scale: player.scale.into(), must_end };
                rehearsal.play(&mut *table, seed, &mut examples).map_err(refused)?;
                harvest.games += 1;
            } else {
                let [one, other] = [0, 1].map(|first| duel.play(&mut *table, seed, first));
                let pair = one.map_err(refused)?.zip(other.map_err(refused)?);
                harvest.pairs.extend(pair.map(<[i8; 2]>::from));
            }
            if must_end() || began.elapsed() > self.times[0] {
                break;
            }
        }
        Ok(Harvest { examples: examples.words, plies: duel.plies, ..harvest })
    }

    /// For another process of the same version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let nanos = |time: Duration| time.as_nanos().min(u64::MAX.into()) as u64;
        let effort = match self.effort {
            Effort::Playouts(playouts) => [0, playouts],
            Effort::Time(time) => [1, nanos(time)],
        };
        let numbers = [effort, [self.seed, self.count], self.times.map(nanos)];
        let mut bytes: Vec<u8> =
            numbers.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        for player in self.players.iter().map(|it| it.to_weights().to_bytes()) {
            bytes.extend((player.len() as u64).to_le_bytes().into_iter().chain(player));
        }
        bytes
    }

    /// Reads what [`to_bytes`](Task::to_bytes) wrote.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Task> {
        let [is_timed, amount, seed, count, soft, hard] = take(&mut bytes)?;
        let mut players = Vec::new();
        while let Some([length]) = take(&mut bytes) {
            let file = bytes.split_off(..usize::try_from(length).ok()?)?;
            players.push(Knowledge::from_weights(&Weights::from_bytes(file).ok()?).ok()?);
        }
        let effort = match (is_timed, players.len()) {
            (0, 1 | 2) => Effort::Playouts(amount),
            (1, 2) => Effort::Time(Duration::from_nanos(amount)),
            _ => return None,
        };
        Some(Task { players, effort, seed, count, times: [soft, hard].map(Duration::from_nanos) })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u64; N]> {
    let words = bytes.split_off(..8 * N)?.as_chunks().0;
    Some(std::array::from_fn(|index| u64::from_le_bytes(words[index])))
}

impl Harvest {
    /// For another process of the same version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.games, self.plies, self.pairs.len() as u64].map(u64::to_le_bytes);
        let pairs = self.pairs.as_flattened().iter().map(|&it| it as u8);
        let examples = self.examples.iter().flat_map(|it| it.to_le_bytes());
        numbers.into_iter().flatten().chain(pairs).chain(examples).collect()
    }

    /// Reads what [`to_bytes`](Harvest::to_bytes) wrote.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Harvest> {
        let [games, plies, pairs] = take(&mut bytes)?;
        let pairs = bytes.split_off(..usize::try_from(pairs).ok()?.checked_mul(2)?)?;
        let pairs = pairs.as_chunks().0.iter().map(|it| it.map(|result| result as i8)).collect();
        let examples = bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect();
        Some(Harvest { games, plies, examples, pairs })
    }
}

struct Duel<'a> {
    effort: Effort,
    /// Each seat's latest speeds, in nodes a second.
    paces: [Vec<f64>; 2],
    plies: u64,
    must_end: &'a dyn Fn() -> bool,
}

impl Duel<'_> {
    /// The first seat's result as player `first`, unless the time ran out.
    fn play(
        &mut self,
        table: &mut dyn Table,
        seed: u64,
        first: usize,
    ) -> Result<Option<i8>, plywise::Error> {
        let (mut rng, mut lead, mut plies) = (Rng::with_seed(seed), 0.0, 0);
        table.restart();
        for _ in 0..LONGEST_GAME {
            let player = match table.turn() {
                _ if (self.must_end)() => return Ok(None),
                Turn::Player(player) => player,
                Turn::Chance => {
                    table.play_lot(rng.f64())?;
                    continue;
                }
                Turn::Over(outcome) => {
                    let counts_rewards = !matches!(outcome, Outcome::Win(_));
                    lead = outcome.payoff(first, 2) + if counts_rewards { lead } else { 0.0 };
                    break;
                }
            };
            let seat = usize::from(player != first);
            let reward = match plies < OPENING_PLIES + seed % 2 {
                true => table.play_lot(rng.f64())?,
                false => self.think(table, seat)?,
            };
            (lead, plies) = (lead + reward * [1.0, -1.0][seat], plies + 1);
        }
        self.plies += plies;
        Ok(Some(i8::from(lead > 0.0) - i8::from(lead < 0.0)))
    }

    fn think(&mut self, table: &mut dyn Table, seat: usize) -> Result<f64, plywise::Error> {
        const REMEMBERED: usize = 9;
        let paces = &mut self.paces[seat];
        let mut sorted = paces.clone();
        sorted.sort_by(f64::total_cmp);
        let limits = match (self.effort, sorted.get(sorted.len() * 2 / 3)) {
            (Effort::Playouts(playouts), _) => Limits::new().playouts(playouts),
            (Effort::Time(time), Some(pace)) => {
                Limits::new().nodes((pace * time.as_secs_f64()) as u64 + 50)
            }
            (Effort::Time(time), None) => Limits::new().time(time),
        };
        let (reward, nodes, elapsed) = table.play_best(seat, &limits)?;
        // A search that ends early is mostly the cost of starting.
        if 2 * nodes > limits.nodes.unwrap_or(0) {
            paces.push(nodes as f64 / elapsed.as_secs_f64().max(1e-6));
            paces.drain(..paces.len().saturating_sub(REMEMBERED));
        }
        Ok(reward)
    }
}
