//! The course of one run: rounds of self-play and training, a match for each generation, and now and
//! then a contest between the ways to search.

use std::thread;
use std::time::{Duration, Instant};

use plywise::eval::Advice;
use plywise::game::{Kind, Pruning, key_of};
use plywise::internal::{Head, Parameters};

use super::Learning;
use super::examples::{Examples, Window};
use super::self_play::searches;
use super::standing::{Achievement, Generation, Rating, Standing};
use super::symmetry::Symmetry;
use super::task::{Effort, Task, WorkerPool};
use super::trainer::{Regime, Trainer};
use crate::matches::Score;
use crate::{Draft, Error};

/// The shares of a run that one round and one generation's match take, and the longest round.
const ROUND: f64 = 0.011;
const GATE: f64 = 0.004;
const LONGEST_ROUND: Duration = Duration::from_secs(20);
const ROUNDS_PER_GENERATION: u32 = 4;
/// The shares that a contest takes: one with the rules alone, and the last. That ends with a match
/// against the rules alone, which rates the player.
const EARLY_CONTEST: f64 = 0.012;
const LAST_CONTEST: f64 = 0.14;
const RATING: f64 = 0.04;
/// The last contest wants about so many games in each match, the second number where luck
/// decides much. It gives a move no more than `LONGEST_MOVE`.
const CONTEST_GAMES: (f64, f64) = (80.0, 400.0);
/// A match of a contest is played in parts, and one that is soon clear leaves its parts to the later ones.
const PARTS: usize = 4;
const LONGEST_MOVE: Duration = Duration::from_millis(50);
/// Playouts for each move of self-play, at the start of a run and at its end, and in a generation's match.
const PLAYOUTS: (f64, f64) = (24.0, 64.0);
const GATE_PLAYOUTS: u64 = 24;
/// With fewer steps than this in a round, examples are used more often.
const FEWEST_STEPS: usize = 128;
/// The most of a round that training takes, where it has no thread of its own.
const TRAINING: f64 = 0.35;
/// How much a search explores where luck evens out the moves, unless one of several wins.
const LOW_EXPLORATION: f64 = 0.15;

pub(super) struct Run<'a> {
    pub(super) plan: &'a Learning,
    pub(super) pool: &'a dyn WorkerPool,
    pub(super) draft: Draft,
    pub(super) watch: &'a mut dyn FnMut(&Achievement),
    pub(super) kind: Kind,
    pub(super) began: Instant,
    pub(super) standing: Standing,
    /// Where the runs before this one ended.
    pub(super) earlier: Generation,
    pub(super) games: u64,
    pub(super) tasks: u64,
    pub(super) elo: f64,
    /// The players' moves in a game, as last seen.
    pub(super) plies: f64,
}

fn with_advice(parameters: &Parameters, advice: Advice) -> Parameters {
    let mut parameters = parameters.clone();
    parameters.advice = advice;
    parameters
}

/// A clean sweep of a few games shows no endless lead, so one drawn pair is added.
fn lead(mut score: Score) -> f64 {
    score.add_pair([0, 0]);
    score.elo()
}

/// Whether the lead is over two standard errors, were the sides equal.
fn is_clear(score: Score) -> bool {
    score.wins.abs_diff(score.losses).pow(2) > 4 * (score.wins + score.losses)
}

impl Run<'_> {
    pub(super) fn complete(
        mut self,
        symmetries: Vec<Symmetry>,
    ) -> Result<(Parameters, Achievement), Error> {
        let first = with_advice(&self.standing.best, self.by_priors());
        let regime = Regime::of(self.kind);
        let mut trainer =
            Trainer::new(first, symmetries, regime, key_of(&(self.plan.seed, self.earlier.games)));
        let (mut window, mut fresh, mut next_contest) = (Window::default(), 0, 0.0);
        self.standing.save(&mut self.draft)?;
        while self.is_learning() {
            for _ in 0..ROUNDS_PER_GENERATION {
                if self.is_learning() {
                    fresh = self.round(&mut trainer, &mut window, fresh)?;
                    self.report();
                }
            }
            if !self.is_learning() {
                self.train(&mut trainer, &window, fresh, self.share(GATE));
            }
            let is_kept = self.gate(&trainer.parameters)?;
            // A network that takes long to beat the rules alone must not spend its time on trying.
            if self.standing.best.advice.is_blind
                && self.done() >= next_contest
                && self.is_learning()
            {
                self.contest(&[self.by_priors()], EARLY_CONTEST)?;
                next_contest = 2.0 * self.done();
            }
            self.standing.generations.push(Generation { is_kept, ..Generation::default() });
            self.note()?;
        }
        let (mut rating, mut mean_score) = (None, None);
        if !self.plan.signal.is_stopped() {
            let share = if self.plan.games.is_some() { LAST_CONTEST } else { 0.99 - self.done() };
            self.contest(&self.styles(), share - RATING)?;
            (rating, mean_score) = self.rate()?;
            self.note()?;
        }
        self.draft.require_in_place()?;
        let achievement =
            Achievement { rating, mean_score, ..self.standing.achievement(self.kind, 1.0) };
        Ok((self.standing.best, achievement))
    }

    fn by_priors(&self) -> Advice {
        let mut advice = Advice::new();
        advice.monte_carlo = true;
        if self.kind.chance && self.standing.best.head != Head::Winner {
            advice.exploration = LOW_EXPLORATION;
        }
        advice
    }

    fn done(&self) -> f64 {
        let by_games = self.plan.games.map_or(0.0, |it| self.games as f64 / it.max(1) as f64);
        let by_time = self.began.elapsed().as_secs_f64() / self.plan.time.as_secs_f64().max(1e-9);
        by_time.max(by_games * (1.0 - LAST_CONTEST)).min(1.0)
    }

    fn is_learning(&self) -> bool {
        self.done() < 1.0 - LAST_CONTEST - 1e-9 && !self.plan.signal.is_stopped()
    }

    /// A number that goes from the first of a pair to the second, as the run learns.
    fn gliding(&self, (first, last): (f64, f64)) -> f64 {
        first + (last - first) * (self.done() / (1.0 - LAST_CONTEST)).min(1.0)
    }

    fn share(&self, share: f64) -> Duration {
        Duration::try_from_secs_f64(self.plan.time.as_secs_f64() * share).unwrap_or_default()
    }

    fn report(&mut self) {
        let achievement = self.standing.achievement(self.kind, self.done());
        (self.watch)(&achievement);
    }

    /// Brings the last generation up to date, and saves.
    fn note(&mut self) -> Result<(), Error> {
        if let Some(last) = self.standing.generations.last_mut() {
            last.games = self.earlier.games + self.games;
            last.seconds = self.earlier.seconds + self.began.elapsed().as_secs_f64();
            last.elo = self.elo;
        }
        self.standing.save(&mut self.draft)?;
        self.report();
        Ok(())
    }

    /// A task that takes this share of the run.
    fn task(&mut self, players: Vec<Parameters>, effort: Effort, share: f64) -> Task {
        self.tasks += 1;
        let seed = key_of(&(self.plan.seed, self.earlier.games, self.tasks));
        let count = self.plan.games.map_or(u64::MAX, |it| (it as f64 * share).ceil() as u64);
        let left = self.plan.time.saturating_sub(self.began.elapsed());
        Task { players, effort, seed, count, times: [self.share(share), left] }
    }

    /// Plays, and learns from the `fresh` examples of the round before. Returns the number of new ones.
    fn round(
        &mut self,
        trainer: &mut Trainer,
        window: &mut Window,
        fresh: usize,
    ) -> Result<usize, Error> {
        // A run that is counted in games takes turns, so that no race decides what is played with.
        let takes_turns = self.pool.size() == 1 || self.plan.games.is_some();
        let time = self.share(ROUND).min(LONGEST_ROUND);
        if takes_turns {
            self.train(
                trainer,
                window,
                fresh,
                if self.plan.games.is_some() { Duration::MAX } else { time.mul_f64(TRAINING) },
            );
        }
        let effort = Effort::Playouts(self.gliding(PLAYOUTS) as u64);
        let mut task = self.task(vec![trainer.parameters.clone()], effort, ROUND);
        task.times[0] = if takes_turns { time.mul_f64(1.0 - TRAINING) } else { time };
        task.count = self.plan.games.map_or(task.count, |it| task.count.min(it - self.games));
        let (pool, signal, rate) =
            (self.pool, &self.plan.signal, self.gliding(trainer.regime.rate));
        let batches = thread::scope(|scope| {
            if !takes_turns {
                scope.spawn(|| train(trainer, window, fresh, time, rate, signal));
            }
            pool.perform(&task)
        })?;
        let mut fresh = 0;
        for batch in batches {
            let examples = Examples::from_words(batch.examples, &trainer.parameters);
            trainer.fit_scale(&examples);

            (self.games, fresh) = (self.games + batch.games, fresh + examples.len());
            window.add(examples);
        }
        Ok(fresh)
    }

    fn train(&self, trainer: &mut Trainer, window: &Window, fresh: usize, time: Duration) {
        train(trainer, window, fresh, time, self.gliding(trainer.regime.rate), &self.plan.signal);
    }

    /// Adds to `score`. Where all play together, it returns each side's score in each game.
    fn duel(
        &mut self,
        players: [Parameters; 2],
        effort: Effort,
        share: f64,
        score: &mut Score,
    ) -> Result<Vec<[f64; 2]>, Error> {
        const MOST_PAIRS: u64 = 1000;
        let mut task = self.task(players.into(), effort, share);
        task.count = task.count.min(MOST_PAIRS);
        let (mut games, mut plies, mut scores) = (0, 0, Vec::new());
        for batch in self.pool.perform(&task)? {
            (games, plies) = (games + 2 * batch.pairs.len(), plies + batch.plies);
            batch.pairs.into_iter().for_each(|pair| score.add_pair(pair));
            scores.extend(batch.scores);
        }
        if games > 0 {
            self.plies = (plies as f64 / games as f64).max(1.0);
        }
        Ok(scores)
    }

    /// Keeps a network if it beats the best one, with the same search. Where luck decides much, a short
    /// match tells little, so the newer one is kept unless it is clearly worse.
    fn gate(&mut self, network: &Parameters) -> Result<bool, Error> {
        let advice = self.standing.best.advice;
        let players = [network.clone(), with_advice(&self.standing.best, self.by_priors())];
        let share = if self.is_learning() { GATE } else { 3.0 * GATE };
        let mut score = Score::default();
        self.duel(players, Effort::Playouts(GATE_PLAYOUTS), share, &mut score)?;
        let has_luck = !searches(self.kind);
        let wins = score.share() > 0.5 || has_luck && !is_clear(score);
        if wins {
            self.standing.best = with_advice(network, advice);
            self.elo += if advice.is_blind { 0.0 } else { lead(score) };
        }
        Ok(wins)
    }

    /// The ways to search that are worth a match. The likeliest comes last, where the most time is left.
    fn styles(&self) -> Vec<Advice> {
        let (mut with_rollouts, mut full_width) = (self.by_priors(), Advice::new());
        (with_rollouts.rollouts, full_width.pruning) = (0.5, Some(Pruning::none()));
        let mut selective = full_width;
        selective.pruning = Some(Pruning::none().reductions(true).futility(Some(1.0)));
        let mut styles = vec![self.by_priors(), with_rollouts];
        let is_duel = self.standing.best.head == Head::Duel;
        match self.kind {
            Kind { hidden: true, .. } => {}
            Kind { chance: false, .. } if is_duel => styles.extend([full_width, selective]),
            Kind { players, .. } if is_duel || players == 1 => styles.push(Advice::new()),
            _ => {}
        }
        styles
    }

    /// The effort for each move, at which a match that takes this share of the run has enough games.
    fn effort_within(&self, share: f64) -> Effort {
        let games = if searches(self.kind) { CONTEST_GAMES.0 } else { CONTEST_GAMES.1 };
        let moves = games * self.plies / self.pool.size() as f64;
        match self.plan.games {
            Some(_) => Effort::Playouts(8 * GATE_PLAYOUTS),
            None => Effort::Time(self.share(share / moves).clamp(LONGEST_MOVE / 200, LONGEST_MOVE)),
        }
    }

    /// Plays the best player against the rules alone, which take its place if they win. There is no
    /// rating if no pair of games ends in time. It also gives the mean score of the one that stays.
    fn rate(&mut self) -> Result<(Option<Rating>, Option<f64>), Error> {
        let (best, mut score) = (self.standing.best.clone(), Score::default());
        let mut scores = Vec::new();
        if !best.advice.is_blind || best.head == Head::Team {
            let players = [best.clone(), with_advice(&best, Advice::blind())];
            scores = self.duel(players, self.effort_within(RATING), RATING, &mut score)?;
        }
        if score.share() < 0.5 {
            (self.standing.best.advice, self.elo) = (Advice::blind(), 0.0);
        }
        let is_blind = self.standing.best.advice.is_blind;
        let rating = match is_blind {
            true => Some((0.0, (0.0, 0.0))),
            false => (score.games() > 0).then(|| (lead(score), score.elo_interval())),
        };
        let total: f64 = scores.iter().map(|it| it[usize::from(is_blind)]).sum();
        Ok((rating, (!scores.is_empty()).then(|| total / scores.len() as f64)))
    }

    /// Each style in turn meets the best so far with equal time, and takes its place by winning.
    fn contest(&mut self, styles: &[Advice], share: f64) -> Result<(), Error> {
        let usual = self.standing.best.advice;
        let styles = Vec::from_iter(styles.iter().filter(|&&it| it != usual));
        let each = share.max(0.0) / styles.len() as f64;
        let effort = self.effort_within(each);
        let mut parts_left = PARTS * styles.len();
        for (index, &&style) in styles.iter().enumerate() {
            let (best, mut score) = (self.standing.best.clone(), Score::default());
            for _ in 0..parts_left / (styles.len() - index) {
                let players = [with_advice(&best, style), best.clone()];
                self.duel(players, effort, each / PARTS as f64, &mut score)?;
                parts_left -= 1;
                if is_clear(score) {
                    break;
                }
            }
            // Luck must not put a network in the place of the rules alone, or pick its search.
            let is_proven = !best.advice.is_blind && searches(self.kind) || is_clear(score);
            if score.share() > 0.5 && is_proven && !self.plan.signal.is_stopped() {
                (self.standing.best.advice, self.elo) = (style, self.elo + lead(score));
            }
            self.report();
        }
        Ok(())
    }
}

fn train(
    trainer: &mut Trainer,
    window: &Window,
    fresh: usize,
    time: Duration,
    rate: f64,
    signal: &plywise::search::Signal,
) {
    let began = Instant::now();
    let repeats = trainer.regime.repeats * if trainer.symmetries.is_empty() { 1 } else { 2 };
    let steps = |repeats: usize| (fresh * repeats).div_ceil(trainer.batch());
    // A slow game gives few examples, so each is as dear as one that took a search.
    for _ in 0..steps(repeats).max(steps(Regime::SEARCHED.repeats).min(FEWEST_STEPS)) {
        if began.elapsed() > time || signal.is_stopped() {
            break;
        }
        trainer.step(window, rate as f32);
    }
}
