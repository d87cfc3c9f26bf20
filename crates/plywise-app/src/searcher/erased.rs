//! The one place where a search loses its types: once for each search, and never for a node.

use std::any::Any;

use delegate::delegate;
use plywise::eval::{Advice, Term};
use plywise::explain::{Tree, Unfold};
use plywise::search::{Dealer, Model, Options};
use plywise::{Evaluator, Limits, Player, Report};
use plywise_games::Style;
use plywise_games::diagram::Script;

use super::{Played, Progress, play_out};
use crate::position::{Playable, written};
use crate::{Error, Pace, Position, Settings};

/// Boards with more rows or columns than this are not drawn in the nodes of a tree.
const LARGEST_BOARD: usize = 19;

/// How a game is written out as a tree.
#[derive(Clone, Copy)]
pub(super) struct Unfolding {
    pub(super) depth: u32,
    pub(super) most: usize,
    pub(super) style: Style,
    pub(super) script: Script,
    /// Whether the leaves must hold payoffs, whatever the model.
    pub(super) pays: bool,
}

pub(super) trait Erased: Send {
    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error>;
    /// Gives a `Report` in the game's own type of move.
    fn search_any(&mut self, game: &dyn Any, limits: &Limits) -> Result<Box<dyn Any>, Error>;
    fn play_out(&mut self, start: &Position, pace: Pace, seed: u64) -> Result<Played, Error>;
    fn unfold(&self, position: &Position, how: Unfolding) -> Result<Tree, Error>;
    fn estimate(&self, position: &Position, player: Player) -> Result<(f64, Vec<Term>), Error>;
    fn sibling(&self, settings: &Settings) -> Box<dyn Erased>;
    fn set_options(&mut self, options: Options) -> Result<(), plywise::Error>;
    fn forget(&mut self);
    fn warm_up(&mut self, position: &Position) -> Result<(), Error>;
    fn unit(&self) -> f64;
    fn advice(&self) -> Advice;
    fn knows(&mut self, position: &Position) -> bool;
    fn is_duel(&self, position: &Position) -> bool;
}

pub(super) struct Typed<G, E> {
    evaluator: E,
    model: Model,
    searcher: plywise::Searcher<E, Option<Dealer<G>>>,
    dealer: Option<Dealer<G>>,
}

impl<G: Playable, E: Evaluator<G> + Clone + Send> Typed<G, E> {
    pub(super) fn new(evaluator: E, dealer: Option<Dealer<G>>, settings: &Settings) -> Self {
        let Settings { algorithm, order, model, .. } = *settings;
        let searcher = plywise::Searcher::new(evaluator.clone()).algorithm(algorithm).order(order);
        let searcher = searcher.dealing(dealer).model(model).options(settings.options.clone());
        Typed { evaluator, model, searcher, dealer }
    }

    /// `score` is what the player has already earned.
    #[inline(never)]
    fn run(
        &mut self,
        game: &G,
        score: f64,
        limits: &Limits,
        banned: &[G::Move],
        progress: Progress<'_, G::Move>,
    ) -> Result<Report<G::Move>, Error> {
        self.searcher.set_model(self.model.banked(score));
        Ok(self.searcher.search_with(game, limits, banned, progress)?)
    }
}

impl<G: Playable, E: Evaluator<G> + Clone + Send + 'static> Erased for Typed<G, E> {
    delegate! {
        to self.searcher {
            fn set_options(&mut self, options: Options) -> Result<(), plywise::Error>;
            fn forget(&mut self);
        }
        to self.evaluator {
            fn unit(&self) -> f64;
            fn advice(&self) -> Advice;
        }
    }

    fn search(
        &mut self,
        position: &Position,
        limits: &Limits,
        banned: &[String],
        mut progress: Option<Progress<'_, String>>,
    ) -> Result<Report<String>, Error> {
        let (game, score) = (position.downcast::<G>()?, position.score().unwrap_or(0.0));
        let banned: Vec<_> = banned.iter().filter_map(|mv| game.parse_move(mv).ok()).collect();
        let report = self.run(game, score, limits, &banned, &mut |report| {
            if let Some(progress) = &mut progress {
                progress(&written(game, report));
            }
        })?;
        Ok(written(game, &report))
    }

    fn search_any(&mut self, game: &dyn Any, limits: &Limits) -> Result<Box<dyn Any>, Error> {
        let game = game.downcast_ref().ok_or(plywise::Error::Unfinished)?;
        Ok(Box::new(self.run(game, 0.0, limits, &[], &mut |_| {})?))
    }

    fn play_out(&mut self, start: &Position, pace: Pace, seed: u64) -> Result<Played, Error> {
        play_out::typed(start, pace, seed, &mut |game: &G, score, limits| {
            self.run(game, score, limits, &[], &mut |_| {})
        })
    }

    fn unfold(&self, position: &Position, how: Unfolding) -> Result<Tree, Error> {
        let board = move |game: &G| {
            let rows = game.diagram(0, how.script).cells();
            let fits = rows.iter().all(|row| row.len().max(rows.len()) <= LARGEST_BOARD);
            if fits { rows } else { Vec::new() }
        };
        let unfold = Unfold::new(position.downcast::<G>()?, how.depth)
            .model(self.model)
            .payoffs(how.pays)
            .players(position.player_names())
            .move_names(move |game, mv| game.styled_move(mv, how.style));
        Ok(unfold.max_nodes(how.most).boards(board).tree(self.evaluator.clone())?)
    }

    fn estimate(&self, position: &Position, player: Player) -> Result<(f64, Vec<Term>), Error> {
        let (game, mut evaluator) = (position.downcast::<G>()?, self.evaluator.clone());
        evaluator.reset(game);
        Ok((evaluator.evaluate(game, player), evaluator.breakdown(game, player)))
    }

    fn sibling(&self, settings: &Settings) -> Box<dyn Erased> {
        Box::new(Self::new(self.evaluator.clone(), self.dealer, settings))
    }

    fn warm_up(&mut self, position: &Position) -> Result<(), Error> {
        Ok(self.searcher.warm_up(position.downcast::<G>()?)?)
    }

    fn knows(&mut self, position: &Position) -> bool {
        position.downcast::<G>().is_ok_and(|game| self.evaluator.known_value(game).is_some())
    }

    fn is_duel(&self, position: &Position) -> bool {
        position.downcast::<G>().is_ok_and(|game| self.model.is_duel(game))
    }
}
