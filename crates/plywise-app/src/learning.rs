//! Self-play and training for the built-in games.

use std::any::Any;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use plywise::Limits;
use plywise::eval::{Tunable, Weights};
use plywise::game::{Features, Inputs};
use plywise_games::Rules;
use plywise_lab::matches::{Answer, Contestant, Question, Side};
use plywise_lab::selfplay::{SelfPlay, Tally, WayToAnEnding};
use plywise_lab::training::{Data, Progress, Trained, Training};

use crate::catalogue::Entry;
use crate::position::Playable;
use crate::{Error, Position, Searcher, Settings};

/// What to learn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// A network with so many hidden units. With none, it is a table of pieces on squares.
    Network(usize),
    /// The weights of the game's linear evaluator.
    Linear,
    /// A network with so many hidden units on the game's richest inputs, which need more games.
    Rich(usize),
}

/// A game, with the rules and the start that it is learned under.
pub struct Learner<'a> {
    game: &'a Entry,
    tools: Tools,
    start: Position,
    /// What its shards say that they hold.
    name: String,
}

type Watcher<'a> = &'a mut (dyn FnMut(&Progress<'_>) + Send);
type Counter<'a> = &'a mut (dyn FnMut(&Tally) + Send);
type Outcome = Result<Trained<Vec<u8>>, Error>;
type Fit = fn(&Position, &Training, &Data, Watcher<'_>) -> Outcome;
type Teach = fn(&Position, &Training, &Data, usize, Watcher<'_>) -> Outcome;

/// The jobs of one type of game.
#[derive(Clone)]
pub(crate) struct Tools {
    self_play: fn(&Learner<'_>, Run<'_>, Counter<'_>) -> Result<Tally, Error>,
    network: Teach,
    rich: Option<Teach>,
    linear: Option<Fit>,
    /// A `WayToAnEnding` of the game's type.
    endings: Option<Arc<dyn Any + Send + Sync>>,
}

struct Run<'a> {
    plan: SelfPlay,
    player: &'a str,
    searcher: Searcher,
    limits: Limits,
    folder: &'a Path,
}

impl<'a> Learner<'a> {
    /// A good number of nodes for each move of self-play.
    #[doc(hidden)]
    pub const USUAL_NODES: u64 = 2000;
    /// Searches that short need little table, and a small one stays in the cache.
    #[doc(hidden)]
    pub const USUAL_HASH_BYTES: usize = 2 << 20;

    /// Fails if the game has nothing to learn in this way.
    pub fn new(game: &'a Entry, rules: &Rules, start: Position) -> Result<Learner<'a>, Error> {
        let (tools, mut name) = (game.learning_tools()?, game.identity(rules));
        if start.to_string() != game.position(rules, None)?.to_string() {
            name += &format!(" from {start}");
        }
        Ok(Learner { game, tools, start, name })
    }

    /// Plays the games that `folder` lacks, as [`SelfPlay::play`] does.
    pub fn self_play(
        &self,
        plan: &SelfPlay,
        mut settings: Settings,
        limits: Limits,
        folder: &Path,
        mut watch: impl FnMut(&Tally) + Send,
    ) -> Result<Tally, Error> {
        settings.options.remember = true;
        let player = &settings.identity_in(self.game);
        let searcher = self.game.searcher(settings)?;
        let plan = plan.clone().unit(searcher.unit(&self.start));
        (self.tools.self_play)(self, Run { plan, player, searcher, limits, folder }, &mut watch)
    }

    /// Reads shards of this game, and folders of them.
    pub fn data(&self, paths: &[impl AsRef<Path>]) -> Result<Data, Error> {
        Ok(Data::open(&self.name, paths)?)
    }

    /// Gives a file of weights, which [`Settings::eval`] can name once it is saved.
    pub fn train(
        &self,
        training: &Training,
        data: &Data,
        model: Model,
        mut watch: impl FnMut(&Progress<'_>) + Send,
    ) -> Result<Trained<Vec<u8>>, Error> {
        match (model, self.tools.linear) {
            (Model::Network(hidden), _) => {
                (self.tools.network)(&self.start, training, data, hidden, &mut watch)
            }
            (Model::Rich(hidden), _) => {
                self.tools.rich.unwrap_or(self.tools.network)(&self.start, training, data, hidden, &mut watch)
            }
            (Model::Linear, Some(fit)) => fit(&self.start, training, data, &mut watch),
            (Model::Linear, None) => Err(Error::Input(format!(
                "{} has no linear evaluator; train a table or a network",
                self.game.name
            ))),
        }
    }
}

impl Tools {
    pub(crate) fn of<G: Playable + Features>() -> Tools {
        Tools {
            self_play: self_play::<G>,
            network: |start, training, data, hidden, watch| {
                let trained = training.network(data, start.downcast::<G>()?, hidden, watch)?;
                Ok(trained.map(|weights| weights.to_bytes()))
            },
            rich: None,
            linear: None,
            endings: None,
        }
    }

    pub(crate) fn rich<G: Playable, I: Inputs<G> + Default + Sync>(self) -> Tools {
        let rich: Teach = |start, training, data, hidden, watch| {
            let trained = training.network_on(data, start.downcast::<G>()?, &I::default(), hidden, watch)?;
            Ok(trained.map(|weights| weights.to_bytes()))
        };
        Tools { rich: Some(rich), ..self }
    }

    pub(crate) fn endings<G: Playable>(self, way: WayToAnEnding<G>) -> Tools {
        Tools { endings: Some(Arc::new(way)), ..self }
    }

    pub(crate) fn linear<G: Playable + Features, E: Tunable<G> + Default + Sync>(self) -> Tools {
        let fit = |start: &Position, training: &Training, data: &Data, watch: Watcher<'_>| {
            let start = start.downcast::<G>()?;
            let trained = training.fit(data, start, E::default(), watch)?;
            Ok(trained.map(|fitted| Weights::of(&start.feature_set().name, &fitted).to_bytes()))
        };
        Tools { linear: Some(fit), ..self }
    }
}

fn self_play<G: Playable>(
    learner: &Learner<'_>,
    run: Run<'_>,
    watch: Counter<'_>,
) -> Result<Tally, Error> {
    let searcher = Mutex::new(run.searcher);
    let sibling = || Ok(Typed(searcher.lock().unwrap_or_else(PoisonError::into_inner).sibling()));
    let (start, side) =
        (learner.start.downcast::<G>()?, Side::new(run.player, run.limits, sibling));
    let way = learner.tools.endings.as_ref().and_then(|way| way.downcast_ref().copied());
    Ok(run.plan.play_with_endings(&learner.name, start, way, &side, run.folder, watch)?)
}

/// A searcher that plays a game's own type of move.
struct Typed(Searcher);

impl<G: Playable> Contestant<G> for Typed {
    fn new_game(&mut self) -> Result<(), String> {
        self.0.0.forget();
        Ok(())
    }

    fn choose(&mut self, question: &Question<'_, G>) -> Result<Answer<G::Move>, String> {
        let report =
            self.0.0.search(&Position::new(question.game.clone(), 0.0), question.limits, &[], None);
        let Answer { mv, value } = Answer::of(&report.map_err(|error| error.to_string())?)?;
        Ok(Answer { mv: question.game.parse_move(&mv).map_err(|error| error.to_string())?, value })
    }
}
