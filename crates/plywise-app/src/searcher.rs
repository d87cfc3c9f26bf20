//! A search of any algorithm over the positions of one built-in game.

use std::marker::PhantomData;

use plywise::explain::{Tree, Unfold};
use plywise::search::{Algorithm, Options};
use plywise::{Evaluator, Limits, Report};
use plywise_games::diagram::Script;

use crate::Pace;
use crate::autoplay::{self, Played, Watcher};
use crate::position::{Playable, written};
use crate::{Error, Position, Settings};

/// Boards with more rows or columns than this are not drawn in the nodes of a tree.
const SMALL_BOARD: usize = 8;

/// Searches the positions of one game. [`Entry::searcher`](crate::catalogue::Entry::searcher)
/// makes one.
pub struct Searcher(pub(crate) Box<dyn Erased>);

type Progress<'a, M> = &'a mut dyn FnMut(&Report<M>);

impl Searcher {
    pub(crate) fn new<G, E>(evaluator: E, settings: Settings) -> Searcher
    where
        G: Playable,
        E: Evaluator<G> + Clone + Send + 'static,
    {
        Searcher(Box::new(Typed {
            searcher: settings.searcher(evaluator.clone()),
            evaluator,
            settings,
            game: PhantomData::<G>,
        }))
    }

    /// Finds the best move. The value is for the [side to move](Position::side_to_move).
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Report<String>, Error> {
        self.0.search(position, limits, &[], None)
    }

    /// As [`search`](Searcher::search). The engines call `progress` after each completed depth.
    pub fn search_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Report<String>),
    ) -> Result<Report<String>, Error> {
        self.0.search(position, limits, &[], Some(&mut progress))
    }

    /// The exact value and a best line, if the endgame tables have the position, and its history leaves
    /// room for any win that they promise.
    pub fn look_up(&mut self, position: &Position) -> Result<Option<Report<String>>, Error> {
        let found = self.0.knows(position).then(|| self.search(position, &Limits::new().depth(1)));
        Ok(found.transpose()?.filter(|report| report.value.points().is_none_or(|it| it == 0.0)))
    }

    /// The game's tree to `depth`, with this evaluator's values in the leaves, to be explained. Fails
    /// if it has more than `most` nodes.
    pub fn unfold(&self, position: &Position, depth: u32, most: usize) -> Result<Tree, Error> {
        self.0.unfold(position, depth, most)
    }

    /// The size of a small but clear advantage, in the values that a search of `position` gives.
    pub(crate) fn unit(&self, position: &Position) -> f64 {
        /// Where values are expected payoffs, from -1 to 1.
        const PAYOFF_UNIT: f64 = 0.1;
        if self.0.averages(position) { PAYOFF_UNIT } else { self.0.unit() }
    }

    /// Another searcher with the same settings, which shares this one's weights.
    pub fn sibling(&self) -> Searcher {
        self.0.sibling()
    }
}

/// Types are erased once for each search, and never for a node.
pub(crate) trait Erased: Send {
    /// Only the two-player engine heeds `banned`.
    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error>;
    fn play_out(
        &mut self,
        start: &Position,
        pace: Pace,
        seed: u64,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Played, Error>;
    fn unfold(&self, position: &Position, depth: u32, most: usize) -> Result<Tree, Error>;
    fn sibling(&self) -> Searcher;
    fn options(&self) -> Options;
    fn set_options(&mut self, options: Options) -> Result<(), Error>;
    fn forget(&mut self);
    /// Allocates what a search needs, and shows whether the algorithm suits the game.
    fn warm_up(&mut self, position: &Position) -> Result<(), Error>;
    fn unit(&self) -> f64;
    fn knows(&mut self, position: &Position) -> bool;
    /// Whether values are expected payoffs rather than the evaluator's points.
    fn averages(&self, position: &Position) -> bool;
}

struct Typed<G, E> {
    evaluator: E,
    settings: Settings,
    searcher: plywise::Searcher<E>,
    game: PhantomData<G>,
}

impl<G: Playable, E: Evaluator<G> + Clone + Send> Typed<G, E> {
    /// `score` is what the player has already earned.
    fn run(
        &mut self,
        game: &G,
        score: f64,
        limits: &Limits,
        banned: &[String],
        progress: Progress<'_, G::Move>,
    ) -> Result<Report<G::Move>, Error> {
        let banned: Vec<_> = banned.iter().filter_map(|mv| game.parse_move(mv).ok()).collect();
        self.searcher.set_model(self.settings.model.banked(score));
        Ok(self.searcher.search_with(game, limits, &banned, progress)?)
    }
}

impl<G: Playable, E: Evaluator<G> + Clone + Send + 'static> Erased for Typed<G, E> {
    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        mut progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error> {
        let (game, score) = (position.downcast::<G>()?, position.score().unwrap_or(0.0));
        let report = self.run(game, score, limits, banned, &mut |report| {
            if let Some(progress) = &mut progress {
                progress(&written(game, report));
            }
        })?;
        Ok(written(game, &report))
    }

    fn play_out(
        &mut self,
        start: &Position,
        pace: Pace,
        seed: u64,
        watcher: Option<Watcher<'_>>,
    ) -> Result<Played, Error> {
        autoplay::play_out(start, pace, seed, watcher, |game: &G, score, limits| {
            self.run(game, score, limits, &[], &mut |_| {})
        })
    }

    fn unfold(&self, position: &Position, depth: u32, most: usize) -> Result<Tree, Error> {
        let small_board = |game: &G| {
            let rows = game.diagram(0, Script::Native).cells();
            let is_small = rows.iter().all(|row| row.len().max(rows.len()) <= SMALL_BOARD);
            if is_small { rows } else { Vec::new() }
        };
        let unfold = Unfold::new(position.downcast::<G>()?, depth).model(self.settings.model);
        let unfold = unfold.players(position.player_names()).move_names(G::move_text);
        Ok(unfold.max_nodes(most).boards(small_board).tree(self.evaluator.clone())?)
    }

    fn sibling(&self) -> Searcher {
        Searcher::new::<G, E>(self.evaluator.clone(), self.settings.clone())
    }

    fn options(&self) -> Options {
        self.settings.options.clone()
    }

    fn set_options(&mut self, options: Options) -> Result<(), Error> {
        self.searcher.set_options(options.clone())?;
        self.settings.options = options;
        Ok(())
    }

    fn forget(&mut self) {
        self.searcher.forget();
    }

    fn warm_up(&mut self, position: &Position) -> Result<(), Error> {
        self.search(position, &Limits::new().nodes(0), &[], None).map(drop)
    }

    fn unit(&self) -> f64 {
        self.evaluator.unit()
    }

    fn knows(&mut self, position: &Position) -> bool {
        position.downcast::<G>().is_ok_and(|game| self.evaluator.known_value(game).is_some())
    }

    fn averages(&self, position: &Position) -> bool {
        self.settings.algorithm == Algorithm::Mcts
            || position.downcast::<G>().is_ok_and(|game| !self.settings.model.is_duel(game))
    }
}
