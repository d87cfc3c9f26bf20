//! How a learner sees a game.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::layout::{Layout, MOST_FEATURES};
use super::parameters::Parameters;
use super::reading::{Reading, portable_key};
use super::rules::{self, Identify};
use super::{places, survey};
use crate::eval::Advice;
use crate::game::{FeatureSet, Features, legal_moves, random_move};
use crate::search::model::next_player;
use crate::{Error, Game, Player, Turn};

/// A survey ends after so many positions or numbers, and a game of it after so many moves.
const SURVEY_POSITIONS: usize = 20_000;
const SURVEY_NUMBERS: usize = 4_000_000;
const LONGEST_GAME: usize = 400;
/// In a game with more moves than this, too little would be learned of each as a feature.
const MOST_SEEN_MOVES: usize = 1024;

/// How a [`SelfTaught`](super::SelfTaught) sees the positions of a game: its feature encoder.
pub struct Senses<G> {
    read: fn(&G, Player, &mut Reading),
    /// Only where the game lists its own features.
    feature_set: Option<fn(&G) -> FeatureSet>,
    /// What to do about positions that cannot be read.
    remedy: &'static str,
    pub(super) identify: Option<Identify<G>>,
}

impl<G> Clone for Senses<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Senses<G> {}

/// What a survey has seen of one position.
struct Sample {
    reading: Reading,
    moves: Vec<u32>,
    /// What the first player gets by the move that is played, or as the game ends here.
    gain: f64,
}

impl<G: Game> Senses<G> {
    /// Through `Hash`, which must be given the whole board, as `#[derive(Hash)]` does. Every position
    /// must have the same layout: it may hold enums and options, but no list that grows.
    pub fn hashed() -> Senses<G>
    where
        G: Hash,
    {
        Senses::numbers(|game, _, reading| game.hash(reading), HASH_REMEDY)
    }

    /// Through the game's own [`Features`].
    pub fn features() -> Senses<G>
    where
        G: Features,
    {
        let read = |game: &G, player, it: &mut Reading| game.features(player, &mut it.features);
        Senses { read, feature_set: Some(G::feature_set), remedy: "", identify: None }
    }

    /// Through a function that gives a position as numbers, or hashes it.
    #[doc(hidden)]
    pub fn numbers(read: fn(&G, Player, &mut Reading), remedy: &'static str) -> Senses<G> {
        Senses { read, feature_set: None, remedy, identify: None }
    }

    /// With a digest of all that a position holds, by which a file can tell its rules
    /// from any position.
    pub fn identifying(self, identify: fn(&G) -> Option<u64>) -> Senses<G> {
        Senses { identify: Some(identify), ..self }
    }

    pub(super) fn are_listed(&self) -> bool {
        self.feature_set.is_some()
    }

    /// Reads a position, and tells from whose side, and whether chance is to act.
    #[inline]
    pub(super) fn read(&self, game: &G, reading: &mut Reading) -> (Player, bool) {
        let (viewer, is_chance) = match game.quick_turn() {
            Turn::Player(player) => (player % 2, false),
            // A game's own features do not say who moves next.
            _ if self.are_listed() => (next_player(game) % 2, true),
            _ => (0, true),
        };
        reading.clear();
        (self.read)(game, viewer, reading);
        (viewer, is_chance)
    }

    pub(super) fn read_for(&self, game: &G, viewer: Player) -> Reading {
        let mut reading = Reading::default();
        (self.read)(game, viewer, &mut reading);
        reading
    }

    fn random_game(&self, start: &G, rng: &mut Rng) -> Vec<Sample> {
        let (mut game, mut samples) = (start.clone(), Vec::new());
        while samples.len() < LONGEST_GAME {
            let (mut reading, turn) = (Reading::with_sorts(), game.turn());
            let (viewer, _) = self.read(&game, &mut reading);
            let (legal, random) = (legal_moves(&game), rng.u64(..));
            let mut moves = Vec::from_iter(legal.iter().map(|mv| move_code(viewer, mv)));
            moves.sort_unstable();
            // The order in which a player's moves are listed changes nothing.
            let next = match turn {
                Turn::Player(_) => legal.into_iter().min_by_key(|mv| portable_key(&(random, mv))),
                _ => {
                    moves.clear();
                    random_move(&game, rng.f64())
                }
            };
            let gain = match (turn, &next) {
                (Turn::Over(outcome), _) => outcome.payoff(0, 2),
                (Turn::Player(player), Some(mv)) => game.reward(mv) * [1.0, -1.0][player % 2],
                _ => 0.0,
            };
            samples.push(Sample { reading, moves, gain });
            let Some(mv) = next else { break };
            game.play(&mv);
        }
        samples
    }

    /// It changes with the rules, with the type of a position or a move, and with the features.
    pub(super) fn fingerprint(&self, start: &G) -> u64 {
        let set = self.feature_set.map(|set| set(start));
        fingerprint(set, &mut |rng| self.random_game(start, rng))
    }
}

impl Parameters {
    /// Plays random games, for at most `time`, to see what there is to learn. Its rows are still to be made.
    pub fn survey<G: Game>(
        senses: Senses<G>,
        name: &str,
        start: &G,
        time: Duration,
    ) -> Result<Parameters, Error> {
        let set = senses.feature_set.map(|set| set(start));
        let found =
            conclude(name, set, senses.remedy, time, &mut |rng| senses.random_game(start, rng))?;
        let samples = senses.identify.map(|identify| rules::samples(start, identify));
        Ok(Parameters { samples: samples.unwrap_or_default(), ..found })
    }
}

const HASH_REMEDY: &str = "give the game `Features`, or hash only its board and who is to move";

/// What tells a player's move from the others, in 17 bits.
#[inline]
pub(super) fn move_code(viewer: Player, mv: &impl Hash) -> u32 {
    (viewer as u32) << 16 | u32::from(portable_key(mv) as u16)
}

type RandomGame<'a> = &'a mut dyn FnMut(&mut Rng) -> Vec<Sample>;

fn fingerprint(set: Option<FeatureSet>, random_game: RandomGame<'_>) -> u64 {
    let (mut rng, mut key) = (Rng::with_seed(0), portable_key(&set.map(|it| (it.name, it.count))));
    for Sample { reading, moves, gain } in (0..3).flat_map(|_| random_game(&mut rng)) {
        key = portable_key(&(key, reading.key(), moves, gain as i64));
    }
    key
}

fn conclude(
    name: &str,
    set: Option<FeatureSet>,
    remedy: &str,
    time: Duration,
    random_game: RandomGame<'_>,
) -> Result<Parameters, Error> {
    let (began, mut rng) = (Instant::now(), Rng::with_seed(1));
    let (mut readings, mut plies, mut counts) = (Vec::new(), Vec::new(), BTreeMap::new());
    let (mut numbers, mut largest, mut new_moves) = (0, 1f64, 0);
    while readings.len() < SURVEY_POSITIONS && numbers < SURVEY_NUMBERS {
        let (samples, mut to_come) = (random_game(&mut rng), 0.0);
        for sample in samples.iter().rev() {
            to_come += sample.gain;
            largest = largest.max(to_come.abs());
        }
        plies.extend(0..samples.len());
        let mut last_moves = [Vec::new(), Vec::new()];
        for Sample { reading, moves, .. } in samples {
            moves.iter().for_each(|&code| *counts.entry(code).or_insert(0u32) += 1);
            if let Some(last) = moves.first().map(|code| &mut last_moves[*code as usize >> 16]) {
                new_moves += moves.iter().filter(|&it| last.binary_search(it).is_err()).count();
                *last = moves;
            }
            numbers += reading.numbers.len();
            readings.push(reading);
        }
        if began.elapsed() > time && readings.len() >= SURVEY_POSITIONS / 20 {
            break;
        }
    }
    let layout = match &set {
        Some(set) if set.count <= 1 << 16 => Layout::listed(set.count),
        Some(_) => {
            return Err(Error::Contract("`feature_set` counts more features than a u16 holds"));
        }
        None => match readings[0].places.is_empty() {
            true => survey::layout(&readings),
            false => places::layout(&readings, &plies),
        }
        .map_err(|fault| Error::Request(format!("cannot learn {name}: {fault}; {remedy}")))?,
    };
    let held = Vec::from_iter(readings.iter().filter_map(|it| layout.count(it)));
    if held.len() < readings.len() {
        return Err(Error::Contract("`features` lists one that `feature_set` does not count"));
    }
    let mut moves: Vec<u32> = counts.keys().copied().collect();
    moves.sort_by_key(|code| std::cmp::Reverse(counts[code]));
    moves.truncate(Parameters::MOST_MOVES);
    // Moves that come and go tell what the board does not plainly show, such as who is short of room.
    let is_restless = new_moves > counts.values().map(|&it| it as usize).sum::<usize>() / 5;
    Ok(Parameters {
        sees_moves: is_restless
            && moves.len() <= MOST_SEEN_MOVES
            && layout.features <= MOST_FEATURES,
        layout: Arc::new(layout),
        moves,
        counts: [held.iter().min(), held.iter().max()].map(|it| it.copied().unwrap_or(0)),
        fingerprint: fingerprint(set, random_game),
        samples: Vec::new(),
        name: name.into(),
        // Good play may score more than random play ever did.
        scale: if largest > 1.0 { 1.25 * largest.min(1e6) as f32 } else { 1.0 },
        hidden: 0,
        rows: Vec::new(),
        cells: None,
        advice: Advice::blind(),
    })
}
