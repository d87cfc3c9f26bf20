//! A run as [`Weights`]. Most weights are never used, so `used` has a bit for each, and `entries`
//! has a row only for those whose bit is set.

use std::sync::Mutex;

use plywise::eval::{Afterstates, Weights};

use super::starts::Starts;
use super::{Learner, Stretch, first_weight};
use plywise::Error;

const MODEL: &str = "afterstates checkpoint";

impl<A: Afterstates> Learner<A> {
    /// The whole run as a file of [`Weights`].
    pub fn checkpoint(&self) -> Vec<u8> {
        let (mut used, mut entries) = (vec![0u64; self.game.weights().div_ceil(64)], Vec::new());
        let unused = [first_weight(&self.game), 0.0, 0.0];
        for place in 0..self.game.weights() {
            let entry = self.table.entry(place);
            if entry != unused {
                used[place / 64] |= 1 << (place % 64);
                entries.push(entry);
            }
        }
        let curve: Vec<_> =
            self.curve.iter().map(|it| [it.games, it.moves, it.mean_score.to_bits()]).collect();
        let starts = self.starts.lock().expect("no thread has panicked").to_words();
        let mut file = Weights::new(MODEL, &self.game.name());
        file.insert("games and seed", &[2], &[self.planned_games, self.seed]);
        file.insert("curve", &[curve.len(), 3], curve.as_flattened());
        file.insert_list("starts", &starts);
        file.insert_list("used", &used);
        file.insert("entries", &[entries.len(), 3], entries.as_flattened());
        drop(entries);
        file.notes.clone_from(&self.notes);
        file.to_bytes()
    }

    /// Whether `file` says that it is a checkpoint for `game`.
    pub fn is_checkpoint(game: &A, file: &Weights<'_>) -> bool {
        file.require(MODEL, &game.name()).is_ok()
    }

    /// Takes a run up again. Fails if the file is anything but a whole checkpoint for `game`.
    pub fn resume(game: A, checkpoint: &[u8]) -> Result<Learner<A>, Error> {
        let file = Weights::from_bytes(checkpoint)?;
        file.require(MODEL, &game.name())?;
        let damaged = |what| Error::Weights(format!("their {what} do not fit the game"));

        let plan = file.get::<u64>("games and seed", &[2])?;
        let curve = file.rows("curve")?;
        let starts = Starts::from_words(&game, &file.get("starts", file.shape("starts"))?)
            .ok_or_else(|| damaged("starts"))?;
        let used = file.get::<u64>("used", &[game.weights().div_ceil(64)])?;
        let is_used = |place: &usize| used[place / 64] >> (place % 64) & 1 == 1;
        let places = (0..game.weights()).filter(is_used);
        let entries = file.get::<f32>("entries", &[places.clone().count(), 3])?;

        let mut learner = Learner::new(game, plan[0], plan[1])?;
        for (place, &entry) in places.zip(entries.as_chunks().0) {
            learner.table.set_entry(place, entry);
        }
        let stretch = |&[games, moves, mean]: &[u64; 3]| Stretch {
            games,
            moves,
            mean_score: f64::from_bits(mean),
        };
        learner.curve = curve.iter().map(stretch).collect();
        learner.starts = Mutex::new(starts);
        learner.notes = file.notes;
        Ok(learner)
    }
}
