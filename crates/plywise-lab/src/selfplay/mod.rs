//! Games that an engine plays against itself, for [`training`](crate::training) to learn from. That
//! module has an example.
//!
//! A run is a folder of shards of 250 games. Each game follows from the seed and its number alone, so
//! a run can be stopped, resumed, lengthened or split among machines, and shards merge by being put
//! in one folder. Shards hold moves and values, not features, so any evaluator can learn from them.

pub(crate) mod record;
pub(crate) mod shard;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use derive_setters::Setters;
use plywise::game::{key_of, legal_moves};
use plywise::{Game, Value};
use record::Record;
use serde_json::json;
use shard::{GAMES_PER_SHARD, Header, Writer};

use crate::matches::{Adjudication, Answer, Contestant, Question, Side};
use crate::play::{OPENING_TRIES, Play, random};
use crate::{Error, jobs};

/// An opening is drawn again if it leaves a side more than this many units ahead.
const FAIR_UNITS: f64 = 2.5;
/// The same for an ending, where a lead is no proof of a win.
const ENDING_UNITS: f64 = 15.0;
/// How long another program may take for a move.
const PATIENCE: Duration = Duration::from_secs(60);

/// How self-play is to be run.
#[derive(Clone, Debug, Setters)]
pub struct SelfPlay {
    #[setters(skip)]
    games: u64,
    #[setters(skip)]
    part: (u64, u64),
    /// Seeds the openings and the dice.
    seed: u64,
    /// How many shards are played at once.
    jobs: usize,
    /// Opens each game with this many random moves, or in every other game one more.
    random_plies: u32,
    /// Starts this share of the games from an ending, which whole games reach too seldom to teach. It
    /// needs [`play_with_endings`](SelfPlay::play_with_endings).
    endings: f64,
    /// The [unit](plywise::Evaluator::unit) of the player's values; 100 by default. Values are kept
    /// to a hundredth of it.
    unit: f64,
    /// When a game is ended early.
    adjudication: Adjudication,
}

/// Gives legal moves from a position to one with few pieces. The number seeds them.
pub type WayToAnEnding<G> = fn(&G, u64) -> Vec<<G as Game>::Move>;

/// What a run holds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games.
    pub games: u64,
    /// How many of those were already in the folder.
    pub earlier_games: u64,
    /// The games that player 0 won, drew and lost.
    pub results: [u64; 3],
    /// The positions that were searched.
    pub positions: u64,
}

impl Tally {
    fn add(&mut self, record: &Record, is_earlier: bool) {
        self.games += 1;
        self.earlier_games += u64::from(is_earlier);
        self.results[(1 - record.result) as usize] += 1;
        self.positions += record.values().count() as u64;
    }
}

impl SelfPlay {
    /// The games in a full shard.
    pub const GAMES_PER_SHARD: u64 = GAMES_PER_SHARD;
    /// The most plies in a game, chance's included. A longer one is a draw.
    pub const MAX_PLIES: usize = record::MAX_PLIES;

    /// So many games, one at a time, each opened with 8 or 9 random moves.
    pub fn new(games: u64) -> SelfPlay {
        let adjudication = Adjudication::new();
        SelfPlay {
            games,
            part: (0, 1),
            seed: 0,
            jobs: 1,
            random_plies: 8,
            endings: 0.0,
            unit: 100.0,
            adjudication,
        }
    }

    /// Plays only the shards whose number leaves `index` when divided by `of`.
    pub fn part(self, index: u64, of: u64) -> SelfPlay {
        SelfPlay { part: (index, of), ..self }
    }

    /// The games of this run's part.
    pub fn games(&self) -> u64 {
        let (index, of) = (self.part.0, self.part.1.max(1));
        let (whole, rest) = (self.games / GAMES_PER_SHARD, self.games % GAMES_PER_SHARD);
        whole.saturating_sub(index).div_ceil(of) * GAMES_PER_SHARD
            + u64::from(whole % of == index) * rest
    }

    /// Plays the games that `folder` lacks. `watch` is shown the tally after each.
    ///
    /// `name` must tell this game, with its rules and `start`, from any other. With no time limit and
    /// one thread to a search, the same run gives the same files.
    pub fn play<G: Game + Sync>(
        &self,
        name: &str,
        start: &G,
        player: &Side<'_, G>,
        folder: &Path,
        watch: impl FnMut(&Tally) + Send,
    ) -> Result<Tally, Error> {
        self.play_with_endings(name, start, None, player, folder, watch)
    }

    /// As [`play`](SelfPlay::play), for a game that may know a `way` to its [endings](SelfPlay::endings).
    pub fn play_with_endings<G: Game + Sync>(
        &self,
        name: &str,
        start: &G,
        way: Option<WayToAnEnding<G>>,
        player: &Side<'_, G>,
        folder: &Path,
        watch: impl FnMut(&Tally) + Send,
    ) -> Result<Tally, Error> {
        self.check(start, player, way.is_some())?;
        fs::create_dir_all(folder).map_err(|error| Error::write(folder, error))?;
        let Adjudication { max_plies, win_at, draw_at } = self.adjudication;
        let mut run = json!({
            "player": player.setup(),
            "seed": self.seed,
            "random_plies": self.random_plies,
            "unit": self.unit,
            "adjudication": [max_plies, win_at, draw_at],
        });
        if self.endings > 0.0 {
            run["endings"] = self.endings.into();
        }
        let shared = Mutex::new((Tally::default(), watch));
        let count = |record: &Record, is_earlier| {
            let (tally, watch) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            tally.add(record, is_earlier);
            watch(tally);
        };
        let (index, of) = self.part;
        let shards = self.games.div_ceil(GAMES_PER_SHARD).saturating_sub(index).div_ceil(of);
        jobs::share::<Error>(self.jobs, shards, |tasks| {
            let mut seat = player.seat()?;
            for shard in tasks.map(|task| index + task * of) {
                let header = Header { game: name.into(), run: run.clone(), shard };
                let (mut writer, earlier) = Writer::open(folder, &header)?;
                let numbers = self.numbers(shard);
                numbers.clone().zip(&earlier).for_each(|(_, record)| count(record, true));
                for number in numbers.skip(earlier.len()) {
                    let record = self.play_one(start, way, player, &mut *seat, number);
                    player.require_running()?;
                    let record = record.map_err(|cause| {
                        Error::Refused(format!(
                            "{} fails in game {}: {cause}",
                            player.name,
                            number + 1
                        ))
                    })?;
                    writer.append(&record)?;
                    count(&record, false);
                }
                writer.finish()?;
            }
            Ok(())
        })?;
        Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner).0)
    }

    fn check<G: Game>(&self, start: &G, player: &Side<'_, G>, has_way: bool) -> Result<(), Error> {
        let reason = if start.kind().players != 2 || !start.kind().zero_sum {
            "self-play needs a zero-sum game for two players"
        } else if legal_moves(start).is_empty() {
            "the game is already over"
        } else if self.part.0 >= self.part.1 {
            "the part is not one of those that the run is split into"
        } else if !(self.unit > 0.0 && self.unit.is_finite()) {
            "the unit is not a positive number"
        } else if !(0.0..=1.0).contains(&self.endings) {
            "the share of endings is not from 0 to 1"
        } else if self.endings > 0.0 && !has_way {
            "this game knows no way to its endings"
        } else if player.limits.clock.is_some() {
            "self-play keeps no clock; limit the depth, the nodes or the time of a move"
        } else {
            return Ok(());
        };
        Err(Error::Refused(reason.into()))
    }

    fn numbers(&self, shard: u64) -> Range<u64> {
        shard * GAMES_PER_SHARD..(shard + 1).saturating_mul(GAMES_PER_SHARD).min(self.games)
    }

    fn play_one<G: Game>(
        &self,
        start: &G,
        way: Option<WayToAnEnding<G>>,
        side: &Side<'_, G>,
        player: &mut dyn Contestant<G>,
        number: u64,
    ) -> Result<Record, String> {
        player.new_game()?;
        let mut ask = |play: &Play<G>| {
            side.require_running().map_err(|error| error.to_string())?;
            let (game, moves, limits) = (&play.game, &play.moves[..], &side.limits);
            let question = Question {
                game,
                start,
                moves,
                limits,
                other_clock: None,
                patience: PATIENCE,
                seed: 0,
            };
            player.choose(&question)
        };
        let mut play = self.opening(start, way, number, &mut ask)?;
        let (mut values, mut opinions) = (Vec::new(), Vec::new());
        let result = loop {
            let Some(mover) = play.next_player() else { break play.result(0) };
            if let Some((result, _)) = self.adjudication.verdict(&opinions) {
                break result;
            } else if play.moves.len() >= SelfPlay::MAX_PLIES {
                break 0;
            }
            let legal = legal_moves(&play.game);
            if let [forced] = &legal[..] {
                opinions.push((mover, opinions.last().and_then(|&(_, value)| value)));
                play.push(forced.clone());
                continue;
            }
            let Answer { mv, value } = ask(&play)?;
            if !legal.contains(&mv) {
                return Err(format!("{mv:?} is not a legal move"));
            }
            let value = value.map(|value| if mover == 0 { value } else { -value });
            opinions.push((mover, value));
            values.resize(play.moves.len(), None);
            values.push(value.map(|value| record::hundredths(value, self.unit)));
            play.push(mv);
        };
        Ok(Record::of(start, &play.moves, &values, result))
    }

    fn opening<G: Game>(
        &self,
        start: &G,
        way: Option<WayToAnEnding<G>>,
        number: u64,
        ask: &mut impl FnMut(&Play<G>) -> Result<Answer<G::Move>, String>,
    ) -> Result<Play<G>, String> {
        let plies = self.random_plies.saturating_add(number as u32 % 2);
        let way = way.filter(|_| random(key_of(&(self.seed, number))) < self.endings);
        let attempt = |attempt: u64| {
            let dice = key_of(&(self.seed, number, attempt));
            match way {
                Some(way) => Play::after(start, way(start, dice), dice),
                None => Play::opened_sanely(start, plies, dice),
            }
        };
        let most = self.unit * if way.is_some() { ENDING_UNITS } else { FAIR_UNITS };
        // An ending that a table knows to be won teaches as much as one that it knows to be drawn.
        let is_fair = |value: Value| value.points().map_or(way.is_some(), |it| it.abs() <= most);
        let mut last = None;
        for play in (0..OPENING_TRIES).filter_map(attempt) {
            if ask(&play)?.value.is_none_or(is_fair) {
                return Ok(play);
            }
            last = Some(play);
        }
        last.ok_or_else(|| format!("the game is always over after {plies} random moves"))
    }
}
