//! Turns a shard's games into the examples that a model learns from.

use fastrand::Rng;
use plywise::{Game, Player};

use super::Training;
use super::calibration::logistic;
use super::data::Summary;
use crate::Error;
use crate::selfplay::record::Record;
use crate::selfplay::shard::Shard;

/// A position as a model sees it, and the score that its mover should expect, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Example<'a, I> {
    pub(super) inputs: &'a [I],
    pub(super) label: Label,
    pub(super) target: f32,
}

/// What a network needs to know besides the inputs.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    /// How many of the inputs are the mover's view. The rest are the opponent's.
    /// Where the inputs are of moves, this many are each move's.
    pub(super) own: u32,
    pub(super) stage: u32,
    /// What the model's log-odds are multiplied by.
    pub(super) fade: f32,
    /// The share of the starting position's inputs that are gone.
    pub(super) emptiness: f32,
}

/// What a position's target is made of.
impl Training {
    /// For each searched position, player 0's score by its own value and by the later ones.
    fn foreseen(&self, record: &Record, scale: f32) -> Vec<f32> {
        let mut scores: Vec<_> =
            record.values().map(|it| logistic(f32::from(it) / scale)).collect();
        let mut later = f32::from(record.result + 1) / 2.0;
        for score in scores.iter_mut().rev() {
            *score += self.lookahead * (later - *score);
            later = *score;
        }
        scores
    }

    fn result_share(&self, label: Label) -> f32 {
        let extra = self.ending_weight.map_or(0.0, |weight| weight - self.result_weight);
        // Half of the extra counts once two thirds of the pieces are gone.
        self.result_weight + extra * (1.25 * label.emptiness).min(1.0).powi(4)
    }
}

/// Lists the inputs of a position for its mover, who chose this move, mirrored or not, or says how the game is at fault.
pub(super) type Describe<'a, G, I> =
    &'a (dyn Fn(&G, Player, &<G as Game>::Move, bool, &mut Vec<I>) -> Result<Label, String> + Sync);

pub(super) struct Examples<I> {
    inputs: Vec<I>,
    /// With where each one's inputs start and end.
    entries: Vec<(u32, u32, Label, f32)>,
}

impl<I> Examples<I> {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn get(&self, index: usize) -> Example<'_, I> {
        let (start, end, label, target) = self.entries[index];
        Example { inputs: &self.inputs[start as usize..end as usize], label, target }
    }
}

pub(super) struct Reader<'a, G: Game, I> {
    pub(super) start: &'a G,
    pub(super) describe: Describe<'a, G, I>,
    pub(super) plan: &'a Training,
}

/// All that training needs of the game, so that the rest is compiled once for every game.
pub(super) trait Source<I>: Sync {
    /// The examples of the games that are held out, or of the others. `seed` picks those to mirror.
    fn read(&self, shard: &Summary, held_out: bool, seed: u64) -> Result<Examples<I>, Error>;
}

impl<G: Game + Sync, I: Copy> Source<I> for Reader<'_, G, I> {
    fn read(&self, shard: &Summary, held_out: bool, seed: u64) -> Result<Examples<I>, Error> {
        let (mut rng, records) = (Rng::with_seed(seed), Shard::read(&shard.path)?.records);
        let mut examples = Examples { inputs: Vec::new(), entries: Vec::new() };
        let (mut inputs, mut fault) = (Vec::new(), None);
        let records = records.iter().take(shard.games).enumerate();
        for (index, record) in records.filter(|it| shard.is_held_out(it.0) == held_out) {
            let mut foreseen = self.plan.foreseen(record, shard.scale as f32).into_iter();
            let visit = |game: &G, mv: &G::Move| {
                let (Some(searched), Some(mover)) = (foreseen.next(), game.quick_turn().player())
                else {
                    return;
                };
                // The search never takes the evaluation of such a position for its value.
                if game.in_danger() || game.is_noisy(mv) {
                    return;
                }
                inputs.clear();
                match (self.describe)(game, mover, mv, rng.bool(), &mut inputs) {
                    Ok(label) => {
                        let result = f32::from(record.result + 1) / 2.0;
                        let target = searched + self.plan.result_share(label) * (result - searched);
                        let target = if mover == 0 { target } else { 1.0 - target };
                        let start = examples.inputs.len() as u32;
                        examples.inputs.extend_from_slice(&inputs);
                        examples.entries.push((start, examples.inputs.len() as u32, label, target));
                    }
                    Err(problem) => fault = Some(problem),
                }
            };
            record.replay(self.start, visit).map_err(|ply| {
                let reason = format!(
                    "move {ply} of game {} is not legal, so it was played under other rules or move codes",
                    index + 1
                );
                Error::unusable(&shard.path, reason)
            })?;
        }
        fault.map_or(Ok(examples), |problem| Err(Error::Inconsistent(problem)))
    }
}
