//! The shards to learn from. Only a line about each stays in memory.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use plywise::Game;
use plywise::game::key_of;

use super::calibration::Calibration;
use crate::Error;
use crate::selfplay::shard::{EXTENSION, Shard};

/// One game in this many is held out of training, to measure it by.
const VALIDATION_SHARE: u64 = 32;

/// Games from [self-play](crate::selfplay), checked and counted.
#[derive(Clone, Debug)]
pub struct Data {
    pub(super) shards: Vec<Summary>,
    warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub(super) path: PathBuf,
    /// Its run and its number.
    pub(super) id: (u32, u64),
    /// Self-play may still be adding to the file, so games past these are left alone.
    pub(super) games: usize,
    pub(super) positions: u64,
    /// The value at which its player's odds of winning are e to 1.
    pub(super) scale: f64,
}

impl Summary {
    /// Positions of one game are much alike, so whole games are held out.
    pub(super) fn is_held_out(&self, game: usize) -> bool {
        key_of(&self.id).wrapping_add(game as u64).is_multiple_of(VALIDATION_SHARE)
    }
}

impl Data {
    /// Reads shards, and folders of them. A shard that is given twice counts once. Fails if one is
    /// damaged, or was not played under this `name`.
    pub fn open(name: &str, paths: &[impl AsRef<Path>]) -> Result<Data, Error> {
        let (mut shards, mut warnings) = (BTreeMap::<_, Summary>::new(), Vec::new());
        for path in files(paths)? {
            let Shard { header, records, cut_at } = Shard::read(&path)?;
            let (id, games) = ((header.run_id(), header.shard), records.len());
            if header.game != name {
                let reason = format!("it holds games of {:?}, not {name:?}", header.game);
                return Err(Error::unusable(&path, reason));
            } else if cut_at.is_some() {
                warnings.push(format!(
                    "{} is cut short; its {games} whole games are used",
                    path.display()
                ));
            }
            let positions = records.iter().map(|record| record.values().count() as u64).sum();
            if shards.get(&id).is_none_or(|twin| twin.games < games) {
                shards.insert(id, Summary { path, id, games, positions, scale: 0.0 });
            }
        }
        let mut shards: Vec<_> = shards.into_values().collect();
        for run in shards.chunk_by_mut(|one, other| one.id.0 == other.id.0) {
            let mut calibration = Calibration::default();
            for shard in run.iter().take(Calibration::ENOUGH_SHARDS) {
                Shard::read(&shard.path)?.records.iter().for_each(|record| calibration.add(record));
            }
            let scale = calibration.scale();
            run.iter_mut().for_each(|shard| shard.scale = scale);
        }
        Ok(Data { shards, warnings })
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.shards.iter().map(|shard| shard.games as u64).sum()
    }

    /// The number of positions that were searched.
    pub fn positions(&self) -> u64 {
        self.shards.iter().map(|shard| shard.positions).sum()
    }

    /// What is wrong with the files, but does not stop their use.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Shows `visit` the names of each game's first moves, and its result for player 0.
    pub fn openings<G: Game, E: From<Error>>(
        &self,
        start: &G,
        plies: usize,
        name: fn(&G, &G::Move) -> String,
        mut visit: impl FnMut(&[String], i8) -> Result<(), E>,
    ) -> Result<(), E> {
        for Summary { path, games, .. } in &self.shards {
            for (number, record) in (1..=*games).zip(Shard::read(path)?.records) {
                let mut names = Vec::new();
                let replayed =
                    record.opening(plies).replay(start, |game, mv| names.push(name(game, mv)));
                replayed.map_err(|ply| {
                    Error::unusable(path, format!("move {ply} of game {number} is not legal"))
                })?;
                visit(&names, record.result)?;
            }
        }
        Ok(())
    }

    /// The lead after which the games' player had odds of e to 1, in hundredths of its unit: the mean
    /// of what fits each run's results.
    pub fn scale(&self) -> f64 {
        let weighted = self.shards.iter().map(|shard| shard.scale * shard.positions as f64);
        weighted.sum::<f64>() / self.positions() as f64
    }

    /// Random shards, until they hold so many positions.
    pub(super) fn sample(&self, positions: u64, seed: u64) -> Data {
        let (mut shards, mut taken) = (self.shards.clone(), 0);
        fastrand::Rng::with_seed(seed).shuffle(&mut shards);
        shards.retain(|shard| {
            taken += shard.positions;
            taken - shard.positions < positions
        });
        Data { shards, warnings: Vec::new() }
    }

    pub(super) fn fingerprint(&self) -> u64 {
        self.shards.iter().fold(0, |key, shard| key_of(&(key, shard.id, shard.positions)))
    }
}

fn files(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if !path.is_dir() {
            files.push(path.to_owned());
            continue;
        }
        let entries = fs::read_dir(path).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
        let mut shards: Vec<PathBuf> =
            entries.map_err(|error| Error::unusable(path, error.kind()))?;
        // Copying from macOS leaves a hidden twin beside each file.
        shards.retain(|file| {
            file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(EXTENSION))
                && file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
        });
        if shards.is_empty() {
            return Err(Error::unusable(path, format!("it has no .{EXTENSION} file")));
        }
        shards.sort();
        files.append(&mut shards);
    }
    Ok(files)
}
