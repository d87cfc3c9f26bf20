//! Learns evaluators from [self-play](crate::selfplay).
//!
//! The target for a position is a blend of its search value and its game's result, both as the score
//! that the mover can expect. The loss is the squared error in that score. Positions in danger, and
//! those whose best move is noisy, are left out.
//!
//! ```
#![doc = include_str!("../hidden_nim.md")]
//! use plywise::eval::{Network, Zero};
//! use plywise::game::{FeatureSet, Features};
//! use plywise::{Engine, Limits, Player};
//! use plywise_lab::matches::Side;
//! use plywise_lab::selfplay::SelfPlay;
//! use plywise_lab::training::{Data, Training};
//!
//! impl Features for Nim {
//!     fn feature_set(&self) -> FeatureSet {
//!         FeatureSet::new("nim", 41)
//!     }
//!
//!     fn features(&self, _: Player, features: &mut Vec<u16>) {
//!         features.push(self.0 as u16);
//!     }
//! }
//!
//! let (start, folder) = (Nim(40, 0), tempfile::tempdir()?);
//! let teacher = Side::new("teacher", Limits::new().depth(2), || Ok(Engine::new(Zero)));
//! SelfPlay::new(100).play("nim", &start, &teacher, folder.path(), |_| {})?;
//! let data = Data::open("nim", &[folder.path()])?;
//! let trained = Training::new().epochs(2).network(&data, &start, 64, |_| {})?;
//! let engine = Engine::new(Network::new(&trained.model, &start)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aligned;
mod calibration;
mod data;
mod descent;
mod examples;
mod linear;
mod model;
mod network;
mod policy;
mod shape;
mod state;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

pub use data::Data;
use derive_setters::Setters;
use descent::Descent;
use examples::{Label, Reader};
use plywise::eval::{Network, Tunable, Weights};
use plywise::game::{Features, Inputs, OwnFeatures, key_of};
use plywise::{Game, Player};
use smart_default::SmartDefault;

use crate::{Draft, Error};

/// A network's values are whole points, so its scale is at least this, whatever its teacher's.
const LEAST_SCALE: f64 = 50.0;

/// More teach a network's policy next to nothing.
const POSITIONS_FOR_POLICY: u64 = 4_000_000;

/// How training is to be run. The same games, settings and number of threads give the same weights,
/// however often it is interrupted.
#[derive(Clone, Debug, Setters, SmartDefault)]
pub struct Training {
    /// The number of passes over the games.
    #[default(10)]
    epochs: u32,
    /// How much of each target is the game's result, from 0 to 1. Results teach what the search
    /// misjudges, but they are noisier than its values and so need more games.
    #[default(0.3)]
    result_weight: f32,
    /// What the result's weight rises to as a network's features become few. Endings recur from
    /// game to game, so their results are less noisy, and only those show which leads are draws.
    #[setters(strip_option)]
    ending_weight: Option<f32>,
    /// Blends each search value with those later in its game, which have seen further: each ply counts
    /// this share of the one before. It is the λ of TD(λ), and 0 by default.
    lookahead: f32,
    /// Multiplies the size of the steps. A network that goes on [from](Training::from) a good one
    /// forgets less with about 0.3.
    #[default(1.0)]
    learning_rate: f32,
    /// Starts a network from the one in this file of weights, and keeps its scale. That one may have
    /// fewer hidden units, and a feature set that the new one [refines](plywise::game::FeatureSet::refines).
    #[setters(strip_option, rename = "from")]
    parent: Option<Vec<u8>>,
    /// Seeds a network's first weights and the order of the positions.
    seed: u64,
    /// The number of threads. 0 is one for each core.
    threads: usize,
    #[setters(skip)]
    checkpoint: Option<(PathBuf, Duration)>,
}

/// One pass over the games.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
    /// The positions learned from.
    pub examples: u64,
    /// Their mean loss, as they were learned.
    pub training_loss: f64,
    /// The mean loss afterwards, on the one game in 32 that is held out.
    pub validation_loss: f64,
}

/// How far training has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// From 0 to 1.
    pub done: f64,
    /// The epochs so far.
    pub curve: &'a [Epoch],
}

/// What training gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained<T> {
    /// What was learned.
    pub model: T,
    /// Every epoch.
    pub curve: Vec<Epoch>,
    checkpoint: Option<Draft>,
}

impl<T> Trained<T> {
    /// The same with the model converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Trained<U> {
        Trained { model: convert(self.model), curve: self.curve, checkpoint: self.checkpoint }
    }

    /// Deletes the run's checkpoint, unless something else has written to it. Save the model first.
    pub fn remove_checkpoint(&self) {
        self.checkpoint.iter().for_each(Draft::remove);
    }
}

impl Training {
    /// 10 epochs on all cores, in which a game's result counts for 0.3 of each target.
    pub fn new() -> Training {
        Training::default()
    }

    /// Saves the run to a file after each epoch that ends at least `every` after the last save. If the
    /// file is there, the run goes on from it. One of another run is refused.
    pub fn checkpoint(self, path: impl Into<PathBuf>, every: Duration) -> Training {
        Training { checkpoint: Some((path.into(), every)), ..self }
    }

    /// Trains the weights of a [`Network`] with so many `hidden` units, on games played from `start`.
    pub fn network<G: Features + Sync>(
        &self,
        data: &Data,
        start: &G,
        hidden: usize,
        watch: impl FnMut(&Progress<'_>) + Send,
    ) -> Result<Trained<Weights<'static>>, Error> {
        self.network_on(data, start, &OwnFeatures, hidden, watch)
    }

    /// The same for a network on other `inputs`. If they have
    /// [features of moves](Inputs::move_features), it learns its policy too.
    pub fn network_on<G: Game + Sync>(
        &self,
        data: &Data,
        start: &G,
        inputs: &(impl Inputs<G> + Sync),
        hidden: usize,
        mut watch: impl FnMut(&Progress<'_>) + Send,
    ) -> Result<Trained<Weights<'static>>, Error> {
        let (set, step, most) =
            (inputs.feature_set(start), Network::HIDDEN_STEP, Network::MAX_HIDDEN);
        if !hidden.is_multiple_of(step) || hidden > most {
            return Err(Error::Refused(format!(
                "a network has a multiple of {step} hidden units up to {most}, not {hidden}"
            )));
        } else if set.count > 1 << 16 || set.stages > 1 << 8 {
            return Err(Error::Refused(
                "a network has at most 65,536 features and 256 stages".into(),
            ));
        }
        let mirror: Vec<_> =
            (0..set.count).map(|it| inputs.mirror_feature(start, it as u16)).collect();
        let mut at_start = Vec::new();
        inputs.features(start, 0, &mut at_start);
        let describe = |game: &G,
                        mover: Player,
                        _: &G::Move,
                        is_mirrored: bool,
                        features: &mut Vec<u16>| {
            inputs.features(game, mover, features);
            let emptiness = (1.0 - features.len() as f32 / at_start.len().max(1) as f32).max(0.0);
            inputs.fresh_features(game, features);
            let (own, stage) = (features.len() as u32, inputs.stage(game));
            let mut others = Vec::with_capacity(features.len());
            inputs.features(game, 1 - mover, &mut others);
            features.extend(others);
            for feature in features {
                let mirrored =
                    mirror.get(usize::from(*feature)).filter(|it| usize::from(**it) < set.count);
                let outside =
                    || format!("feature {feature} or its mirror image is not below {}", set.count);
                let mirrored = *mirrored.ok_or_else(outside)?;
                *feature = if is_mirrored { mirrored } else { *feature };
            }
            match stage < set.stages {
                true => Ok(Label { own, stage: stage as u32, fade: inputs.fade(game), emptiness }),
                false => Err(format!("stage {stage} is not below {}", set.stages)),
            }
        };
        let model = &shape::Shape::new(set.clone(), hidden, |it| inputs.plain_feature(start, it));
        let source = &Reader { start, describe: &describe, plan: self };
        let (mut first, mut scale) =
            (model.first_weights(self.seed), data.scale().max(LEAST_SCALE));
        if let Some(file) = &self.parent {
            let inherited = Weights::from_bytes(file).and_then(|it| model.inherit(&it, &mut first));
            scale = inherited.map_err(|error| {
                Error::Refused(format!("cannot start from these weights: {error}"))
            })?;
        }
        let descent = Descent { plan: self, data, model, source };
        let mut trained = descent.run(first, &mut watch)?.map(|it| model.export(&it, scale));
        if set.of_moves > 0 {
            trained.model.insert(
                "moves.weight",
                &[set.of_moves],
                &self.policy(data, start, inputs)?,
            );
        }
        Ok(trained)
    }

    /// The weights of the features of moves. They are few, so they are learned afresh, in one pass.
    fn policy<G: Game + Sync>(
        &self,
        data: &Data,
        start: &G,
        inputs: &(impl Inputs<G> + Sync),
    ) -> Result<Vec<i16>, Error> {
        let count = inputs.feature_set(start).of_moves;
        let describe = |game: &G, _: Player, chosen: &G::Move, _: bool, features: &mut Vec<u16>| {
            policy::describe(game, chosen, inputs, count, features)
        };
        let source = &Reader { start, describe: &describe, plan: self };
        let plan = &Training::new().epochs(1).seed(self.seed).threads(self.threads);
        let data = &data.sample(POSITIONS_FOR_POLICY, self.seed);
        let descent = Descent { plan, data, model: &policy::Choice, source };
        Ok(policy::rounded(&descent.run(vec![0.0; count], &mut |_| {})?.model))
    }

    /// Fits the weights of a linear or table evaluator, from those that it has, to games played from
    /// `start`.
    pub fn fit<G: Game + Sync, E: Tunable<G> + Sync>(
        &self,
        data: &Data,
        start: &G,
        mut evaluator: E,
        mut watch: impl FnMut(&Progress<'_>) + Send,
    ) -> Result<Trained<E>, Error> {
        let (groups, mut names) = (evaluator.weights(), HashSet::new());
        if let Some((name, _)) = groups.iter().find(|(name, _)| !names.insert(name)) {
            return Err(Error::Refused(format!("the evaluator has two weights named {name:?}")));
        }
        let scale = data.scale() * evaluator.unit() / 100.0;
        let first: Vec<_> =
            groups.iter().flat_map(|it| &it.1).map(|it| (it / scale) as f32).collect();
        let count = first.len();
        let describe =
            |game: &G, mover: Player, _: &G::Move, _: bool, inputs: &mut Vec<(u32, f32)>| {
                let mut factors = Vec::new();
                evaluator.factors(game, mover, &mut factors);
                for (index, factor) in factors.into_iter().filter(|it| it.1 != 0.0) {
                    if index >= count || !factor.is_finite() {
                        return Err(format!("weight {index}, of {count}, has the factor {factor}"));
                    }
                    inputs.push((index as u32, factor as f32));
                }
                Ok(Label::default())
            };
        let source = &Reader { start, describe: &describe, plan: self };
        let descent = Descent { plan: self, data, model: &linear::Sum, source };
        let trained = descent.run(first, &mut watch)?;
        evaluator
            .set_weights(&Vec::from_iter(trained.model.iter().map(|&it| f64::from(it) * scale)));
        Ok(trained.map(|_| evaluator))
    }

    fn check(&self) -> Result<(), Error> {
        let Training { result_weight, ending_weight, lookahead, .. } = *self;
        let shares = [
            ("the weight of the result", result_weight),
            ("the weight of the result in endings", ending_weight.unwrap_or(0.0)),
            ("the lookahead", lookahead),
            ("the learning rate", self.learning_rate),
        ];
        match shares.into_iter().find(|(_, share)| !(0.0..=1.0).contains(share)) {
            Some((name, _)) => Err(Error::Refused(format!("{name} is not from 0 to 1"))),
            None => Ok(()),
        }
    }

    /// Stands for all that a run from the `first` weights depends on. A setting counts only where it is
    /// not the default, so that a new one leaves checkpoints valid.
    fn digest(&self, data: &Data, first: &[u32]) -> u64 {
        let Training { result_weight, ending_weight, lookahead, .. } = *self;
        let key =
            key_of(&(data.fingerprint(), self.epochs, result_weight.to_bits(), self.seed, first));
        match (ending_weight, lookahead, self.learning_rate) {
            (None, 0.0, 1.0) => key,
            _ => key_of(&(
                key,
                ending_weight.map(f32::to_bits),
                lookahead.to_bits(),
                self.learning_rate.to_bits(),
            )),
        }
    }
}
