//! The best player so far and how it came about, which is all that its file holds.

use std::io::Read;
use std::path::Path;

use plywise::eval::{Advice, Weights};
use plywise::game::Kind;
use plywise::internal::Parameters;
use plywise::search::Algorithm;

use super::cursor::Learnable;
use crate::{Draft, Error};

/// The tensor beside the parameters: for each generation its games, seconds, Elo, and whether it was kept.
const HISTORY: &str = "generations";
/// No more of a file is read than this.
const LARGEST_FILE: u64 = 300 << 20;

/// Where learning stood after one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// The games of self-play so far, in all runs.
    pub games: u64,
    /// The time so far, in all runs.
    pub seconds: f64,
    /// The sum of the leads by which each best player beat the one before. It shows when learning levels
    /// off. It is no rating, since short matches that were won overstate a lead.
    pub elo: f64,
    /// Whether this generation won its match.
    pub is_kept: bool,
}

/// A lead in Elo, and its 95% interval.
pub type Rating = (f64, (f64, f64));

/// How far learning has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Achievement {
    /// Every generation, of this run and those that it goes on from.
    pub generations: Vec<Generation>,
    /// How the best player searches.
    pub algorithm: Algorithm,
    /// The same in more detail. It is blind until a network has beaten the rules alone.
    pub advice: Advice,
    /// The columns and rows of the board, if its cells share their weights.
    pub grid: Option<[usize; 2]>,
    /// At the end of the run: its lead over the player that has only the rules, from a match between
    /// the two. It is 0 if it is that player.
    pub rating: Option<Rating>,
    /// For one player or a team: its mean score in that match, in which moves are quick.
    pub mean_score: Option<f64>,
    /// The share of this run that is done, from 0 to 1.
    pub done: f64,
}

impl Achievement {
    /// The last generation, or zeros before the first.
    pub fn latest(&self) -> Generation {
        self.generations.last().copied().unwrap_or_default()
    }
}

pub(super) struct Standing {
    pub(super) best: Parameters,
    pub(super) generations: Vec<Generation>,
}

impl Standing {
    /// What an earlier run left, unless the file is absent or empty. Anything else in it is an error,
    /// so that it is never written over.
    pub(super) fn open(
        path: &Path,
        name: &str,
        learnable: &dyn Learnable,
    ) -> Result<Option<Standing>, Error> {
        let mut bytes = Vec::new();
        if path.is_file() {
            (std::fs::File::open(path)
                .and_then(|it| it.take(LARGEST_FILE).read_to_end(&mut bytes)))
            .map_err(|error| Error::unusable(path, error))?;
        }
        let read = || {
            let weights = Weights::from_bytes(&bytes)?;
            weights.require(Parameters::MODEL, name)?;
            let best = Parameters::from_weights(&weights)?;
            learnable.require_source(&best)?;
            let generation = |&[games, seconds, elo, kept]: &[f64; 4]| Generation {
                games: games as u64,
                seconds,
                elo,
                is_kept: kept != 0.0,
            };
            Ok(Standing {
                best,
                generations: weights.rows(HISTORY)?.iter().map(generation).collect(),
            })
        };
        let refusal = |error: plywise::Error| {
            Error::unusable(path, format!("{error}; to learn afresh, name another file"))
        };
        (!bytes.is_empty()).then(read).transpose().map_err(refusal)
    }

    pub(super) fn save(&self, draft: &mut Draft) -> Result<(), Error> {
        let row = |it: &Generation| [it.games as f64, it.seconds, it.elo, it.is_kept.into()];
        let (mut weights, rows) = (self.best.to_weights(), self.generations.iter().flat_map(row));
        weights.insert(HISTORY, &[self.generations.len(), 4], &rows.collect::<Vec<f64>>());
        draft.save(|out| out.write_all(&weights.to_bytes()))
    }

    pub(super) fn achievement(&self, kind: Kind, done: f64) -> Achievement {
        let advice = self.best.advice;
        let algorithm = match kind {
            Kind { hidden: true, .. } => Algorithm::Ismcts,
            _ if advice.is_blind || advice.monte_carlo => Algorithm::Mcts,
            _ if kind == Kind::new() => Algorithm::Pvs,
            _ => Algorithm::Expectimax,
        };
        let grid = self.best.cells.as_ref().map(|it| it.patterns.grid.size);
        Achievement {
            generations: self.generations.clone(),
            algorithm,
            advice,
            grid,
            rating: None,
            mean_score: None,
            done,
        }
    }
}
