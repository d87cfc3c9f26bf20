//! The loop of training: shards in a random order, a pool of them at a time, and shuffled batches
//! from each pool. Memory is that of one pool, however much data there is.

use std::fs;
use std::io::ErrorKind;
use std::time::Instant;

use fastrand::Rng;
use plywise::game::key_of;
use rayon::prelude::*;

use super::aligned::Aligned;
use super::data::Summary;
use super::examples::{Example, Examples, Source};
use super::model::Model;
use super::state::{SHARE, State};
use super::{Data, Epoch, Progress, Trained, Training};
use crate::{Draft, Error};

const FEWEST_GAMES: u64 = 64;

pub(super) struct Descent<'a, M: Model> {
    pub(super) plan: &'a Training,
    pub(super) data: &'a Data,
    pub(super) model: &'a M,
    pub(super) source: &'a dyn Source<M::Input>,
}

pub(super) type Watcher<'a> = &'a mut (dyn FnMut(&Progress<'_>) + Send);

impl<M: Model> Descent<'_, M> {
    pub(super) fn run(
        &self,
        first: Vec<f32>,
        watch: Watcher<'_>,
    ) -> Result<Trained<Vec<f32>>, Error> {
        let games = self.data.games();
        if games < FEWEST_GAMES {
            return Err(Error::Refused(format!(
                "training needs at least {FEWEST_GAMES} games, not {games}"
            )));
        }
        self.plan.check()?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.plan.threads).build();
        let threads =
            threads.map_err(|error| Error::Refused(format!("cannot start threads: {error}")))?;
        let mut checkpoint =
            self.plan.checkpoint.as_ref().map(|it| Draft::of(&it.0)).transpose()?;
        let state = threads.install(|| self.descend(State::new(&first), &mut checkpoint, watch))?;
        Ok(Trained { model: self.working(&state).to_vec(), curve: state.curve, checkpoint })
    }

    fn working(&self, state: &State) -> Aligned {
        let mut working = Aligned::zeros(state.weights.len());
        self.model.spread(&state.weights, &mut working);
        working
    }

    fn descend(
        &self,
        mut state: State,
        draft: &mut Option<Draft>,
        watch: Watcher<'_>,
    ) -> Result<State, Error> {
        let Training { epochs, ref checkpoint, .. } = *self.plan;
        let first: Vec<_> = state.weights.iter().map(|weight| weight.to_bits()).collect();
        let digest = self.plan.digest(self.data, &first);
        if let Some((path, _)) = checkpoint {
            match fs::read(path) {
                Ok(bytes) => {
                    state.resume(&bytes, digest).map_err(|error| Error::unusable(path, error))?
                }
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(Error::unusable(path, error.kind())),
            }
        }
        let (held_out, mut saved) = (self.held_out()?, Instant::now());
        let held_out: Vec<_> =
            held_out.iter().flat_map(|it| (0..it.len()).map(|index| it.get(index))).collect();
        while state.curve.len() < epochs as usize {
            let (examples, loss) = self.epoch(&mut state, watch)?;
            if examples == 0 || held_out.is_empty() {
                return Err(Error::Refused(
                    "the games have too few quiet positions with a value".into(),
                ));
            }
            let working = self.working(&state);
            let judge = |part: &[_]| self.model.judge(&working, part, None);
            let losses: Vec<_> = held_out.par_chunks(4096).map(judge).collect();
            let validation_loss = losses.iter().sum::<f64>() / held_out.len() as f64;
            state.curve.push(Epoch {
                examples,
                training_loss: loss / examples as f64,
                validation_loss,
            });
            if let Some(draft) = draft
                && checkpoint.as_ref().is_some_and(|it| saved.elapsed() >= it.1)
            {
                draft.save(|out| out.write_all(&state.checkpoint(digest)))?;
                saved = Instant::now();
            }
            watch(&Progress {
                done: state.curve.len() as f64 / f64::from(epochs),
                curve: &state.curve,
            });
        }
        Ok(state)
    }

    fn shuffled_shards(&self, rng: &mut Rng) -> Vec<&Summary> {
        let mut shards: Vec<_> = self.data.shards.iter().collect();
        rng.shuffle(&mut shards);
        shards
    }

    fn held_out(&self) -> Result<Vec<Examples<M::Input>>, Error> {
        let (mut all, mut count) = (Vec::new(), 0);
        for shard in self.shuffled_shards(&mut Rng::with_seed(0)) {
            if count < M::POOL as usize / 4 {
                let examples = self.source.read(shard, true, 0)?;
                count += examples.len();
                all.push(examples);
            }
        }
        Ok(all)
    }

    /// Returns the number of examples and their summed loss.
    fn epoch(&self, state: &mut State, watch: Watcher<'_>) -> Result<(u64, f64), Error> {
        let (epoch, positions) = (state.curve.len() as u64, self.data.positions());
        let mut rng = Rng::with_seed(key_of(&(self.plan.seed, epoch)));
        // Little data still gets enough steps.
        let batch = (positions as usize / 512).clamp(64, 8192);
        let mut gradients: Vec<_> = (0..rayon::current_num_threads())
            .map(|_| Aligned::zeros(state.weights.len()))
            .collect();
        let (mut examples, mut loss, mut read) = (0, 0.0, 0);
        let mut working = self.working(state);

        for pool in pools(&self.shuffled_shards(&mut rng), positions, M::POOL) {
            let (seed, size) = (rng.u64(..), pool.iter().map(|shard| shard.positions).sum::<u64>());
            let decode =
                |shard: &&Summary| self.source.read(shard, false, key_of(&(seed, shard.id)));
            let pool = pool.par_iter().map(decode).collect::<Result<Vec<_>, _>>()?;
            let places = |(shard, it): (u32, &Examples<_>)| {
                (0..it.len() as u32).map(move |index| (shard, index))
            };
            let mut order: Vec<_> = (0..).zip(&pool).flat_map(places).collect();
            rng.shuffle(&mut order);

            for (index, places) in order.chunks(batch).enumerate() {
                let within =
                    read as f64 + size as f64 * (index * batch) as f64 / order.len() as f64;
                let done = (epoch as f64 + within / positions as f64) / f64::from(self.plan.epochs);
                let parts =
                    places.par_chunks(places.len().div_ceil(gradients.len())).zip(&mut gradients);
                let losses = parts.map(|(places, gradient)| {
                    let example =
                        |&(shard, index): &(u32, u32)| pool[shard as usize].get(index as usize);
                    let part: Vec<Example<'_, _>> = places.iter().map(example).collect();
                    self.model.judge(&working, &part, Some(gradient))
                });
                loss += losses.collect::<Vec<_>>().iter().sum::<f64>();
                let rate = M::RATE * self.plan.learning_rate * (1.0 - done as f32);
                let gradient = summed(&mut gradients);
                self.model.gather(gradient);
                state.adam.step(&mut state.weights, gradient, rate);
                self.model.restrain(&mut state.weights, rate);
                self.model.spread(&state.weights, &mut working);
                watch(&Progress { done, curve: &state.curve });
            }
            (examples, read) = (examples + order.len() as u64, read + size);
        }
        Ok((examples, loss))
    }
}

/// Moves the others into the first.
fn summed(gradients: &mut [Aligned]) -> &mut [f32] {
    let Some((sum, others)) = gradients.split_first_mut() else { return &mut [] };
    for other in others {
        sum.par_chunks_mut(SHARE).zip(other.par_chunks_mut(SHARE)).for_each(|(sum, other)| {
            sum.iter_mut().zip(other).for_each(|(slope, more)| *slope += std::mem::take(more));
        });
    }
    sum
}

/// Splits the shards into pools of about equal size, so that the last is as well mixed as any.
fn pools<'a>(
    shards: &'a [&'a Summary],
    positions: u64,
    most: u64,
) -> impl Iterator<Item = &'a [&'a Summary]> {
    let size = positions.div_ceil(positions.div_ceil(most).max(1)).max(1);
    let mut read = 0;
    shards.split_inclusive(move |shard| {
        read += shard.positions;
        read / size > (read - shard.positions) / size
    })
}
