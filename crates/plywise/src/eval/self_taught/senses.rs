//! How a learner sees a game.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::head::Head;
use super::layout::{Layout, MOST_FEATURES};
use super::parameters::Parameters;
use super::reading::{Reading, portable_key};
use super::rules::{self, Identify};
use super::survey::Survey;
use super::{places, survey};
use crate::eval::Advice;
use crate::game::{FeatureSet, Features, Hidden, Kind, Payoffs, legal_moves, random_move};
use crate::search::model::next_player;
use crate::search::{Dealer, Dealing, Dealt};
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
    dealer: Option<Dealer<G>>,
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
    mover: Option<Player>,
    /// What each player gets by the move that is played, or as the game ends here.
    gains: Vec<f64>,
}

impl<G: Game> Senses<G> {
    /// Through `Hash`, which must be given the whole board, as `#[derive(Hash)]` does. A position
    /// may hold structs, enums, options and lists.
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
        Senses { read, feature_set: Some(G::feature_set), remedy: "", identify: None, dealer: None }
    }

    /// Through a function that gives a position as numbers, or hashes it.
    #[doc(hidden)]
    pub fn numbers(read: fn(&G, Player, &mut Reading), remedy: &'static str) -> Senses<G> {
        Senses { read, feature_set: None, remedy, identify: None, dealer: None }
    }

    /// With a digest of all that a position holds, by which a file can tell its rules
    /// from any position.
    pub fn identifying(self, identify: fn(&G) -> Option<u64>) -> Senses<G> {
        Senses { identify: Some(identify), ..self }
    }

    /// For a [`Hidden`] game, so that the matches of `learn` deal what a player cannot see.
    pub fn hidden(self) -> Senses<G>
    where
        G: Hidden + Hash,
    {
        self.dealing(Dealt.dealer())
    }

    /// As [`hidden`](Senses::hidden), with a dealer or none.
    #[doc(hidden)]
    pub fn dealing(self, dealer: Option<Dealer<G>>) -> Senses<G> {
        Senses { dealer, ..self }
    }

    #[doc(hidden)]
    pub fn dealer(&self) -> Option<Dealer<G>> {
        self.dealer
    }

    pub(super) fn are_listed(&self) -> bool {
        self.feature_set.is_some()
    }

    /// Reads a position, and tells from whose side, and whether chance is to act.
    #[inline]
    pub(super) fn read(&self, game: &G, has_seats: bool, reading: &mut Reading) -> (Player, bool) {
        let (viewer, is_chance) = match game.quick_turn() {
            Turn::Player(player) => (player % Payoffs::MAX_PLAYERS, false),
            // Features that are seen from one side do not say who moves next.
            _ if has_seats || self.are_listed() => (next_player(game) % Payoffs::MAX_PLAYERS, true),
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
        let (mut game, mut samples, kind) = (start.clone(), Vec::new(), start.kind());
        while samples.len() < LONGEST_GAME {
            let (mut reading, turn) = (Reading::with_sorts(), game.turn());
            let (viewer, _) = self.read(&game, false, &mut reading);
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
            let gain = |player| match (turn, &next) {
                (Turn::Over(outcome), _) => outcome.payoff(player, kind.players),
                (Turn::Player(mover), Some(mv)) => kind.share(player, mover, game.reward(mv)),
                _ => 0.0,
            };
            let (mover, gains) = (turn.player(), (0..kind.players).map(gain).collect());
            samples.push(Sample { reading, moves, mover, gains });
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
        let random_game = &mut |rng: &mut Rng| senses.random_game(start, rng);
        let found = conclude(name, start.kind(), set, senses.remedy, time, random_game)?;
        let samples = senses.identify.map(|identify| rules::samples(start, identify));
        Ok(Parameters { samples: samples.unwrap_or_default(), ..found })
    }
}

const HASH_REMEDY: &str = "give the game `Features`, or hash only its board and who is to move";

/// What tells a player's move from the others, in 16 bits and the viewer above them.
#[inline]
pub(super) fn move_code(viewer: Player, mv: &impl Hash) -> u32 {
    (viewer as u32) << 16 | u32::from(portable_key(mv) as u16)
}

type RandomGame<'a> = &'a mut dyn FnMut(&mut Rng) -> Vec<Sample>;

fn fingerprint(set: Option<FeatureSet>, random_game: RandomGame<'_>) -> u64 {
    let (mut rng, mut key) = (Rng::with_seed(0), portable_key(&set.map(|it| (it.name, it.count))));
    for Sample { reading, moves, gains, .. } in (0..3).flat_map(|_| random_game(&mut rng)) {
        key = portable_key(&(key, reading.key(), moves, gains[0] as i64));
    }
    key
}

fn conclude(
    name: &str,
    kind: Kind,
    set: Option<FeatureSet>,
    remedy: &str,
    time: Duration,
    random_game: RandomGame<'_>,
) -> Result<Parameters, Error> {
    let players = kind.players;
    if !(1..=Payoffs::MAX_PLAYERS).contains(&players) {
        return Err(Error::Contract("`kind` must declare from 1 to 8 players"));
    }
    let (began, mut rng) = (Instant::now(), Rng::with_seed(1));
    let mut survey =
        Survey { players, is_duel: players == 2 && kind.zero_sum, ..Survey::default() };
    let (mut counts, mut totals) = (BTreeMap::new(), Vec::new());
    let (mut numbers, mut largest, mut new_moves) = (0, 1f64, 0);
    while survey.readings.len() < SURVEY_POSITIONS && numbers < SURVEY_NUMBERS {
        let samples = random_game(&mut rng);
        let (mut to_come, mut viewers) = (vec![0.0; players], Vec::new());
        for sample in samples.iter().rev() {
            to_come.iter_mut().zip(&sample.gains).for_each(|(total, gain)| *total += gain);
            largest = largest.max(to_come[0].abs());
            viewers.push(sample.mover.or(viewers.last().copied()).unwrap_or(0));
        }
        if viewers.iter().any(|&it| it >= players) {
            return Err(Error::Contract("`turn` names a player that `kind` does not declare"));
        }
        totals.push(to_come);
        survey.viewers.extend(viewers.iter().rev());
        survey.plies.extend(0..samples.len());
        let mut last_moves = vec![Vec::new(); players];
        for Sample { reading, moves, mover, .. } in samples {
            moves.iter().for_each(|&code| *counts.entry(code).or_insert(0u32) += 1);
            if let Some(last) = mover.map(|it| &mut last_moves[it]) {
                new_moves += moves.iter().filter(|&it| last.binary_search(it).is_err()).count();
                *last = moves;
            }
            numbers += reading.numbers.len();
            survey.readings.push(reading);
            survey.movers.push(mover);
        }
        if began.elapsed() > time && survey.readings.len() >= SURVEY_POSITIONS / 20 {
            break;
        }
    }
    let readings = &survey.readings;
    let layout = match &set {
        Some(set) if set.count <= 1 << 16 => Layout::listed(set.count),
        Some(_) => {
            return Err(Error::Contract("`feature_set` counts more features than a u16 holds"));
        }
        None => match readings[0].places.is_empty() {
            true => survey::layout(&survey),
            false => places::layout(readings, &survey.plies),
        }
        .map_err(|fault| Error::Request(format!("cannot learn {name}: {fault}; {remedy}")))?,
    };
    let held =
        readings.iter().zip(&survey.viewers).filter_map(|(it, &viewer)| layout.count(it, viewer));
    let held = Vec::from_iter(held);
    if held.len() < readings.len() {
        return Err(Error::Contract("`features` lists one that `feature_set` does not count"));
    }
    if layout.seats.is_some() {
        for (code, count) in std::mem::take(&mut counts) {
            *counts.entry(code & 0xffff).or_insert(0) += count;
        }
    }
    let head = Head::of(kind, &totals);
    let squares = totals.iter().flatten().map(|it| it * it);
    let scale = match (squares.sum::<f64>() / (totals.len() * players) as f64).sqrt() {
        usual if head.is_linear() && usual.is_normal() => usual,
        // Good play may score more than random play ever did.
        _ if largest > 1.0 => 1.25 * largest,
        _ => 1.0,
    };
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
        head,
        players,
        scale: scale.clamp(1e-6, 1.25e6) as f32,
        hidden: 0,
        rows: Vec::new(),
        cells: None,
        advice: Advice::blind(),
    })
}
