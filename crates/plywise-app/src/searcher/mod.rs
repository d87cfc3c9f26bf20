//! A search of any algorithm over the positions of one game.

mod erased;
mod hidden;
mod levels;
mod play_out;
mod recall;

use std::hash::{BuildHasher, RandomState};

use erased::{Erased, Typed, Unfolding};
pub use play_out::Played;
pub(crate) use play_out::Watcher;
use plywise::eval::Term;
use plywise::explain::Tree;
use plywise::game::{Kind, key_of};
use plywise::search::{Algorithm, Dealer, Level, Options};
use plywise::{Evaluator, Game, Limits, Player, Report};
use plywise_games::Style;
use plywise_games::diagram::Script;

use crate::position::Playable;
use crate::{Error, Pace, Position, Settings};

/// The size of a small but clear advantage where values are expected payoffs, from -1 to 1.
pub(crate) const PAYOFF_UNIT: f64 = 0.1;

/// Searches the positions of one game. [`Entry::searcher`](crate::entry::Entry::searcher)
/// makes one.
pub struct Searcher {
    typed: Box<dyn Erased>,
    settings: Settings,
    /// What its evaluator's numbers are, if it is self-taught.
    taught: Option<Taught>,
    /// The game and rules that its evaluator was learned under, if its file says and they can vary.
    learned_for: Option<String>,
    hidden_search: hidden::HiddenSearch,
    /// Differs from game to game, or a level or a mixed strategy would always make the same choices.
    game_seed: Option<u64>,
}

/// How the expected payoffs of a self-taught evaluator are reported.
#[derive(Clone, Copy)]
pub(crate) enum Taught {
    /// As they are. This much is a small but clear advantage.
    Payoffs(f64),
    /// In the points of the game's own evaluators, in which this lead has odds of e to 1. Analysis and
    /// the protocols go by those.
    Points(f64),
}

type Progress<'a, M> = &'a mut dyn FnMut(&Report<M>);

impl Searcher {
    pub(crate) fn new<G, E>(evaluator: E, dealer: Option<Dealer<G>>, settings: Settings) -> Searcher
    where
        G: Playable,
        E: Evaluator<G> + Clone + Send + 'static,
    {
        let (typed, hidden_search) =
            (Box::new(Typed::new(evaluator, dealer, &settings)), Default::default());
        Searcher {
            typed,
            settings,
            taught: None,
            learned_for: None,
            hidden_search,
            game_seed: None,
        }
    }

    pub(crate) fn self_taught(self, taught: Taught) -> Searcher {
        Searcher { taught: Some(taught), ..self }
    }

    pub(crate) fn learned_for(self, identity: &str) -> Searcher {
        Searcher { learned_for: Some(identity.into()), ..self }
    }

    pub(crate) fn require_same_rules(&self, position: &Position) -> Result<(), Error> {
        match (&self.learned_for, position.identity()) {
            (Some(then), now) if then != now => Err(Error::Input(format!(
                "the evaluator was learned for {then:?}, and this is {now:?}"
            ))),
            _ => Ok(()),
        }
    }

    /// Finds the best move. The value is for the [side to move](Position::side_to_move).
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Report<String>, Error> {
        self.search_with(position, limits, &[], None)
    }

    /// As [`search`](Searcher::search). The engines call `progress` after each completed depth.
    pub fn search_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Report<String>),
    ) -> Result<Report<String>, Error> {
        self.search_with(position, limits, &[], Some(&mut progress))
    }

    /// Only the two-player engine and Monte Carlo search heed `banned`.
    pub(crate) fn search_with(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error> {
        match self.settings.level {
            Level::FULL => self.search_fully(position, limits, banned, progress),
            level => self.search_at(level, position, limits, banned),
        }
    }

    fn search_fully(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error> {
        self.require_same_rules(position)?;
        if self.settings.algorithm == Algorithm::Random {
            self.typed.set_options(self.options().seed(Some(self.seed_or_any())))?;
        }
        let found = position.hosted(|| match self.plays_hidden(position) {
            true => self.search_hidden(position, limits, banned),
            false => match (self.taught, progress) {
                (Some(Taught::Points(lead)), mut progress) => {
                    let mut tell = |it: &Report<String>| {
                        progress.iter_mut().for_each(|tell| tell(&in_points(it.clone(), lead)));
                    };
                    let report = self.typed.search(position, limits, banned, Some(&mut tell))?;
                    Ok(in_points(report, lead))
                }
                (_, progress) => self.typed.search(position, limits, banned, progress),
            },
        });
        found.map(|report| position.for_mover(report))
    }

    /// A search of a game that follows from `start`, in its own type of move.
    pub(crate) fn search_game<G: Playable>(
        &mut self,
        start: &Position,
        game: &G,
        limits: &Limits,
    ) -> Result<Report<<G as Game>::Move>, Error> {
        let report = start.guarded(|| self.typed.search_any(game, limits))?;
        Ok(*report.downcast().map_err(|_| plywise::Error::Unfinished)?)
    }

    /// The exact value and a best line, if the endgame tables have the position, and its history leaves
    /// room for any win that they promise.
    pub fn look_up(&mut self, position: &Position) -> Result<Option<Report<String>>, Error> {
        let is_known = !position.kind().hidden && self.typed.knows(position);
        let found = is_known.then(|| self.search(position, &Limits::new().depth(1))).transpose()?;
        Ok(found.filter(|report| report.value.points().is_none_or(|it| it == 0.0)))
    }

    /// The game's tree to `depth`, with this evaluator's values in the leaves, to be explained. Fails
    /// if it has more than `most` nodes.
    pub fn unfold(
        &self,
        position: &Position,
        depth: u32,
        most: usize,
        style: Style,
        script: Script,
    ) -> Result<Tree, Error> {
        self.require_same_rules(position)?;
        position.styled(&[], style)?;
        let pays = self.settings.algorithm == Algorithm::Mcts;
        require_open(position)?;
        position
            .guarded(|| self.typed.unfold(position, Unfolding { depth, most, style, script, pays }))
    }

    /// What the evaluator makes of a position, and the features of that if it lists them.
    pub(crate) fn estimate(
        &self,
        position: &Position,
        player: Player,
    ) -> Result<(f64, Vec<Term>), Error> {
        self.require_same_rules(position)?;
        require_open(position)?;
        position.guarded(|| self.typed.estimate(position, player))
    }

    /// Another searcher with the same settings, which shares this one's weights.
    pub fn sibling(&self) -> Searcher {
        Searcher {
            typed: self.typed.sibling(&self.settings),
            settings: self.settings.clone(),
            taught: self.taught,
            learned_for: self.learned_for.clone(),
            hidden_search: self.hidden_search.clone(),
            game_seed: self.game_seed,
        }
    }

    /// Plays every side of a game. The seed rolls its dice.
    pub(crate) fn play_out(
        &mut self,
        start: &Position,
        pace: Pace,
        seed: u64,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Played, Error> {
        self.require_same_rules(start)?;
        self.reseed(seed);
        // Moves as text would slow a game whose every search takes microseconds.
        let is_seeded =
            self.settings.level != Level::FULL || self.settings.algorithm == Algorithm::Random;
        match watcher.is_some() || is_seeded || self.plays_hidden(start) {
            true => play_out::by_text(self, start, pace, seed, watcher),
            false => start.hosted(|| self.typed.play_out(start, pace, seed)),
        }
    }

    /// The size of a small but clear advantage, in the values that a search of `position` gives.
    pub(crate) fn unit(&self, position: &Position) -> f64 {
        let averages = self.is_blind() || self.settings.algorithm == Algorithm::Mcts;
        match self.taught {
            Some(Taught::Payoffs(unit)) => unit,
            Some(Taught::Points(lead)) => 2.0 * PAYOFF_UNIT * lead,
            None if !averages && self.typed.is_duel(position) => self.typed.unit(),
            None => PAYOFF_UNIT,
        }
    }

    fn is_blind(&self) -> bool {
        self.typed.advice().is_blind
    }

    /// Picks other random numbers for hidden information, levels and random moves, beside the seed of the
    /// settings.
    pub fn reseed(&mut self, seed: u64) {
        self.game_seed = Some(seed);
    }

    fn seed(&self) -> u64 {
        key_of(&(self.settings.options.seed.unwrap_or(0), self.game_seed.unwrap_or(0)))
    }

    /// With no seed at all, a fixed one would make a random choice the same each time.
    fn seed_or_any(&self) -> u64 {
        let is_seeded = self.settings.options.seed.or(self.game_seed).is_some();
        if is_seeded { self.seed() } else { RandomState::new().hash_one(()) }
    }

    pub(crate) fn options(&self) -> Options {
        self.settings.options.clone()
    }

    pub(crate) fn set_options(&mut self, options: Options) -> Result<(), Error> {
        self.typed.set_options(options.clone())?;
        self.settings.options = options;
        Ok(())
    }

    pub(crate) fn forget(&mut self) {
        self.typed.forget();
    }

    /// Gets ready for a first game, and fails if the algorithm does not suit it.
    pub(crate) fn prepare(&mut self, start: &Position) -> Result<(), Error> {
        const LONGEST_DEAL: u64 = 1000;
        self.search(start, &Limits::new().nodes(0).depth(1))?;
        // Whether worlds can be dealt shows only once a player is to choose.
        if self.plays_hidden(start) {
            let mut dealt = start.clone();
            (0..LONGEST_DEAL).map_while(|seed| dealt.roll(seed)).for_each(drop);
            self.search(&dealt, &Limits::new().nodes(1))?;
        }
        self.forget();
        self.warm_up(start)
    }

    /// Allocates what a search needs, so that none pays for that on its clock.
    pub(crate) fn warm_up(&mut self, position: &Position) -> Result<(), Error> {
        position.guarded(|| self.typed.warm_up(position))
    }
}

/// The evaluator of a hidden game is shown only dealt worlds.
fn require_open(position: &Position) -> Result<(), Error> {
    if position.kind().hidden { Err(Kind::peeking("explain").into()) } else { Ok(()) }
}

fn in_points(mut report: Report<String>, lead: f64) -> Report<String> {
    for value in report.top.iter_mut().map(|line| &mut line.value).chain([&mut report.value]) {
        if let plywise::Value::Points(payoff) = value {
            *payoff = (2e3 * lead * payoff.clamp(-0.999, 0.999).atanh()).round() / 1e3;
        }
    }
    report
}
