//! A search of any algorithm over the positions of one built-in game.

use std::marker::PhantomData;

use plywise::search::{Options, Order, Textbook};
use plywise::{Engine, Evaluator, Limits, Report};

use crate::position::{Playable, written};
use crate::{Error, Position};

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The strongest that suits the game.
    #[default]
    Auto,
    /// Textbook minimax.
    Minimax,
    /// Textbook alpha-beta.
    AlphaBeta,
    /// The engine's principal-variation search.
    Pvs,
}

/// What a [`Searcher`] is made from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The name of one of the game's evaluators, unless its default will do.
    pub evaluator: Option<String>,
    /// The order in which textbook algorithms try moves.
    pub order: Order,
    /// The engine's options. Textbook algorithms take `top` and `seed` from them.
    pub options: Options,
}

impl Settings {
    /// The strongest algorithm and the default evaluator.
    pub fn new() -> Settings {
        Settings::default()
    }
}

/// Searches the positions of one game. [`Entry::searcher`](crate::catalogue::Entry::searcher)
/// makes one.
pub struct Searcher(pub(crate) Box<dyn Erased>);

type Progress<'a> = &'a mut dyn FnMut(&Report<String>);

impl Searcher {
    pub(crate) fn new<G, E>(evaluator: E, settings: Settings) -> Result<Searcher, Error>
    where
        G: Playable,
        E: Evaluator<G> + Clone + Send + 'static,
    {
        let textbook = match settings.algorithm {
            Algorithm::Auto | Algorithm::Pvs => None,
            Algorithm::Minimax => Some(Textbook::minimax().order(settings.order)),
            Algorithm::AlphaBeta => Some(Textbook::alphabeta().order(settings.order)),
        };
        let method = match textbook {
            Some(textbook) => Method::Textbook(textbook, settings.options),
            None => Method::Engine(Engine::with_options(evaluator.clone(), settings.options)?),
        };
        Ok(Searcher(Box::new(Typed { evaluator, method, game: PhantomData::<G> })))
    }

    /// Finds the best move. The value is for the [side to move](Position::side_to_move).
    pub fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Report<String>, Error> {
        self.search_with_progress(position, limits, |_| {})
    }

    /// As [`search`](Searcher::search). The engine calls `progress` after each completed depth.
    pub fn search_with_progress(
        &mut self,
        position: &Position,
        limits: &Limits,
        mut progress: impl FnMut(&Report<String>),
    ) -> Result<Report<String>, Error> {
        self.0.search(position, limits, &[], &mut progress)
    }
}

/// Types are erased once for each search, and never for a node.
pub(crate) trait Erased: Send {
    /// Only the engine heeds `banned`.
    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        progress: Progress<'_>,
    ) -> Result<Report<String>, Error>;
    fn options(&self) -> Options;
    fn set_options(&mut self, options: Options) -> Result<(), Error>;
    fn forget(&mut self);
    fn unit(&self) -> f64;
}

enum Method<E> {
    Textbook(Textbook, Options),
    Engine(Engine<E>),
}

struct Typed<G, E> {
    evaluator: E,
    method: Method<E>,
    game: PhantomData<G>,
}

impl<G: Playable, E: Evaluator<G> + Clone + Send> Erased for Typed<G, E> {
    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        progress: Progress<'_>,
    ) -> Result<Report<String>, Error> {
        let game: &G = position.downcast()?;
        let report = match &mut self.method {
            Method::Textbook(textbook, options) => textbook
                .top(options.top)
                .seed(options.seed)
                .search(game, self.evaluator.clone(), limits)?,
            Method::Engine(engine) => {
                let banned: Vec<_> =
                    banned.iter().filter_map(|mv| game.parse_move(mv).ok()).collect();
                engine
                    .search_with(game, limits, &banned, |report| progress(&written(game, report)))?
            }
        };
        Ok(written(game, &report))
    }

    fn options(&self) -> Options {
        match &self.method {
            Method::Textbook(_, options) => options.clone(),
            Method::Engine(engine) => engine.options().clone(),
        }
    }

    fn set_options(&mut self, new: Options) -> Result<(), Error> {
        match &mut self.method {
            Method::Textbook(_, options) => *options = new,
            Method::Engine(engine) => engine.set_options(new)?,
        }
        Ok(())
    }

    fn forget(&mut self) {
        if let Method::Engine(engine) = &mut self.method {
            engine.forget();
        }
    }

    fn unit(&self) -> f64 {
        self.evaluator.unit()
    }
}
