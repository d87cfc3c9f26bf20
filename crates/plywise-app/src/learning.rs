//! Learning from the rules alone, and self-play and training for a game that has
//! [training](crate::entry::TrainingConfig).

use std::path::Path;

use fastrand::Rng;
use plywise::Limits;
use plywise_games::Rules;
use plywise_lab::learn::{Achievement, Learning};
use plywise_lab::selfplay::{SelfPlay, Tally};
use plywise_lab::training::{Data, Progress, Trained, Training};

use crate::entry::{AnyTrainingConfig, Entry, SelfPlayRun};
use crate::{Error, Position, Settings};

/// Teaches a game as [`Learning::run`] does. [`Settings::eval`] can then name the `file`.
pub fn learn(
    game: &Entry,
    rules: &Rules,
    plan: &Learning,
    file: &Path,
    mut watch: impl FnMut(&Achievement),
) -> Result<Achievement, Error> {
    let (name, start) = (game.identity(rules), game.position(rules, None)?);
    start.guarded(|| Ok(plan.teach(&name, &*game.learnable(&start)?, None, file, &mut watch)?.1))
}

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
    start: Position,
    /// What its shards say that they hold.
    name: String,
}

impl<'a> Learner<'a> {
    /// A good number of nodes for each move of self-play.
    pub const USUAL_NODES: u64 = 2000;
    /// Searches that short need little table, and a small one stays in the cache.
    pub const USUAL_HASH_BYTES: usize = 2 << 20;

    /// Fails if the game has nothing to learn in this way.
    pub fn new(game: &'a Entry, rules: &Rules, start: Position) -> Result<Learner<'a>, Error> {
        game.config()?;
        let mut name = game.identity(rules);
        if start.to_string() != game.position(rules, None)?.to_string() {
            name += &format!(" from {start}");
        }
        Ok(Learner { game, start, name })
    }

    /// A good number of random moves to open a game with: 8, or a third of a typical random game.
    pub fn usual_random_plies(&self) -> Result<u32, Error> {
        const MOST: u32 = 8;
        let length = |seed| {
            let (mut position, mut rng, mut plies) = (self.start.clone(), Rng::with_seed(seed), 0);
            while let Some(mv) = rng.choice(position.moves()).filter(|_| plies < 3 * MOST) {
                plies += u32::from(position.turn().player().is_some());
                position.play(&mv)?;
            }
            Ok(plies)
        };
        let mut lengths = (0..15).map(length).collect::<Result<Vec<u32>, Error>>()?;
        lengths.sort_unstable();
        Ok((lengths[lengths.len() / 2] / 3).max(1))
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
        let Learner { game, start, name } = self;
        let player = &game.player_identity(&settings);
        let searcher = game.searcher(settings)?;
        searcher.require_same_rules(start)?;
        let (plan, watch) = (plan.clone().unit(searcher.unit(start)), &mut watch);
        let run = SelfPlayRun { plan, name, start, player, searcher, limits, folder, watch };
        start.guarded(|| (game.config()?.self_play)(run))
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
        let (&AnyTrainingConfig { network, rich, linear, .. }, start) =
            (self.game.config()?, &self.start);
        let mut trained = start.guarded(|| match (model, linear) {
            (Model::Network(hidden), _) => network(start, training, data, hidden, &mut watch),
            (Model::Rich(hidden), _) => {
                rich.unwrap_or(network)(start, training, data, hidden, &mut watch)
            }
            (Model::Linear, Some(fit)) => fit(start, training, data, &mut watch),
            (Model::Linear, None) => Err(Error::Input(format!(
                "{} has no linear evaluator; train a table or a network",
                self.game.name
            ))),
        })?;
        trained.model = self.game.with_rules_noted(&trained.model, start)?;
        Ok(trained)
    }
}
