//! All that has been learned of a game, and its file: [`Weights`] of the model `self-taught`.
//!
//! | tensor | holds |
//! | --- | --- |
//! | `layout`, `u64` | how a position becomes features; see `Layout::to_words` |
//! | `moves`, `u64` | the code of each move that has a row |
//! | `rows`, `f32`, rows × hidden | a row for each feature, the bias, 32 for values, one for all unknown moves, and one for each of `moves` |
//! | `grid`, `u64` | only with a grid: how features and moves lie on it; see `Grid::to_words` |
//! | `cell_rows`, `f32`, rows × 32 | only with a grid: the weights that its cells share; see `Patterns` |
//! | `sees_moves`, `u64` | 1 if the features go on with one for any unknown legal move, and one for each of `moves` |
//! | `counts`, `u64` | the fewest and most features that held at once, between which lie the stages |
//! | `fingerprint`, `u64` | a digest of three seeded games from the start, as the learner saw them |
//! | `samples`, `u64`, any number × 2 | only for a game in Python: a digest of a position, and one of what the rules say of it |
//! | `head`, `u64` | unless it is for two adversaries: the place of its `Head` in `Head::ALL`, and the number of players |
//! | `scale`, `f32` | the payoff of a certain win, or the usual size of a game's points |
//! | `advice`, `f64` | blind, Monte Carlo, exploration, rollouts, sets pruning, reductions, futility |

use std::sync::Arc;

use super::grid::Grid;
use super::head::Head;
use super::layout::Layout;
use super::patterns::Patterns;
use crate::Error;
use crate::eval::{Advice, Weights};
use crate::game::{Payoffs, Pruning};

/// What a [`SelfTaught`](super::SelfTaught) is made from, in the form that is trained. It serves
/// `plywise-lab`, and is no part of the API.
#[derive(Clone, Debug)]
pub struct Parameters {
    pub(super) layout: Arc<Layout>,
    pub(super) moves: Vec<u32>,
    /// Whether each legal move is a feature too.
    pub(super) sees_moves: bool,
    pub(super) counts: [u32; 2],
    pub(super) fingerprint: u64,
    pub(super) samples: Vec<[u64; 2]>,
    /// What the game is called in messages.
    pub name: String,
    /// What its values stand for.
    pub head: Head,
    /// How many play.
    pub players: usize,
    /// The payoff that a value of 1 stands for.
    pub scale: f32,
    /// The number of hidden units. The first is always on, and so gives each output its bias.
    pub hidden: usize,
    /// Rows of `hidden` weights.
    pub rows: Vec<f32>,
    /// Only where the game is played on a grid.
    pub cells: Option<CellWeights>,
    /// How it plays best.
    pub advice: Advice,
}

/// The weights that the cells of a grid share.
#[derive(Clone, Debug)]
pub struct CellWeights {
    /// Which row is for what.
    pub patterns: Arc<Patterns>,
    /// Rows of [`Patterns::UNITS`] weights.
    pub rows: Vec<f32>,
}

impl Parameters {
    /// The name of its model in a file.
    pub const MODEL: &str = "self-taught";
    /// The number of hidden units is a multiple of this.
    pub const LANES: usize = 64;
    /// No weight into a hidden unit is further from 0 than this.
    pub const MAX_WEIGHT: f32 = 2.0;
    /// How many features hold tends to tell how far a game has come, so each range has its own values.
    pub(super) const STAGES: usize = 8;
    /// For each stage, those where a player is to move and those where chance is to act.
    pub(super) const VALUE_ROWS: usize = 4 * Parameters::STAGES;
    pub(super) const MOST_MOVES: usize = 8192;

    /// The number of features, which is also the row of the bias. The outputs' rows follow that.
    pub fn features(&self) -> usize {
        self.layout.features + if self.sees_moves { 1 + self.moves.len() } else { 0 }
    }

    /// Whether a player was ever seen to move.
    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.features() + 1 + self.outputs()
    }

    /// The number of outputs: the values, any unknown move, and each known one.
    pub fn outputs(&self) -> usize {
        Parameters::VALUE_ROWS + 1 + self.moves.len()
    }

    /// Whether all players share their outputs, each from their own seat.
    pub fn has_seats(&self) -> bool {
        self.layout.seats.is_some()
    }

    /// Changes the scale of a linear head, and none of its payoffs.
    pub fn rescale(&mut self, scale: f32) {
        let (first, factor) = ((self.features() + 1) * self.hidden, self.scale / scale);
        self.rows[first..][..Parameters::VALUE_ROWS * self.hidden]
            .iter_mut()
            .for_each(|it| *it *= factor);
        self.scale = scale;
    }

    /// The tensors of its file.
    pub fn to_weights(&self) -> Weights<'static> {
        let mut weights = Weights::new(Parameters::MODEL, &self.name);
        let (layout, advice) = (self.layout.to_words(), self.advice);
        let (moves, pruning) =
            (self.moves.iter().map(|&it| it.into()), advice.pruning.unwrap_or_default());
        weights.insert_list("layout", &layout);
        weights.insert("moves", &[self.moves.len()], &moves.collect::<Vec<u64>>());
        weights.insert("rows", &[self.row_count(), self.hidden], &self.rows);
        if let Some(CellWeights { patterns, rows }) = &self.cells {
            weights.insert_list("grid", &patterns.grid.to_words());
            weights.insert("cell_rows", &[patterns.row_count, Patterns::UNITS], rows);
        }
        weights.insert_list("sees_moves", &[u64::from(self.sees_moves)]);
        weights.insert_list("counts", &self.counts.map(u64::from));
        weights.insert_list("fingerprint", &[self.fingerprint]);
        if !self.samples.is_empty() {
            weights.insert("samples", &[self.samples.len(), 2], self.samples.as_flattened());
        }
        if self.head != Head::Duel {
            weights.insert_list("head", &[self.head as u64, self.players as u64]);
        }
        weights.insert_list("scale", &[self.scale]);
        let advice: [f64; 7] = [
            advice.is_blind.into(),
            advice.monte_carlo.into(),
            advice.exploration,
            advice.rollouts,
            advice.pruning.is_some().into(),
            pruning.reductions.into(),
            pruning.futility.unwrap_or(0.0),
        ];
        weights.insert_list("advice", &advice);
        weights
    }

    /// Fails unless the weights are whole and of this model.
    pub fn from_weights(weights: &Weights<'_>) -> Result<Parameters, Error> {
        weights.require(Parameters::MODEL, weights.game())?;
        let damaged = |name: &str| Error::Weights(format!("their tensor {name:?} makes no sense"));
        let list = |name: &str| weights.get::<u64>(name, weights.shape(name));
        let layout = Layout::from_words(&list("layout")?).ok_or_else(|| damaged("layout"))?;
        let advice = weights.get::<f64>("advice", &[7])?;
        let counts = weights.get::<u64>("counts", &[2])?;
        let pruning = Pruning::none().reductions(advice[5] != 0.0);
        let (head, players) = match *list("head").unwrap_or_default() {
            [] if weights.shape("head").is_empty() => (Head::Duel, 2),
            [head @ 1..=3, players] if (1..=Payoffs::MAX_PLAYERS as u64).contains(&players) => {
                (Head::ALL[head as usize], players as usize)
            }
            _ => return Err(damaged("head")),
        };
        let mut parameters = Parameters {
            head,
            players,
            layout: Arc::new(layout),
            moves: list("moves")?.iter().map(|&it| it as u32).collect(),
            sees_moves: weights.get::<u64>("sees_moves", &[1])?[0] != 0,
            counts: [counts[0], counts[1].max(counts[0])].map(|it| it.min(1 << 16) as u32),
            fingerprint: weights.get("fingerprint", &[1])?[0],
            samples: list("samples").unwrap_or_default().as_chunks().0.to_vec(),
            name: weights.game().into(),
            scale: weights.get("scale", &[1])?[0],
            hidden: weights.shape("rows").last().copied().unwrap_or(0),
            rows: Vec::new(),
            cells: None,
            advice: Advice {
                is_blind: advice[0] != 0.0,
                monte_carlo: advice[1] != 0.0,
                exploration: advice[2],
                rollouts: advice[3],
                gives_payoffs: false,
                pruning: (advice[4] != 0.0)
                    .then(|| pruning.futility(Some(advice[6]).filter(|&it| it > 0.0))),
            },
        };
        parameters.rows = weights.get("rows", &[parameters.row_count(), parameters.hidden])?;
        if ["grid", "cell_rows"].iter().any(|name| !weights.shape(name).is_empty()) {
            let (features, outputs) = (parameters.features(), parameters.outputs());
            let grid = Grid::from_words(&list("grid")?, features, outputs);
            let patterns = Arc::new(Patterns::new(grid.ok_or_else(|| damaged("grid"))?, features));
            let rows = weights.get("cell_rows", &[patterns.row_count, Patterns::UNITS])?;
            parameters.cells = Some(CellWeights { patterns, rows });
        }
        let Parameters { hidden, scale, .. } = parameters;
        if parameters.moves.len() > Parameters::MOST_MOVES || parameters.features() > 1 << 16 {
            Err(damaged("moves"))
        } else if hidden == 0 || hidden % Parameters::LANES != 0 {
            Err(damaged("rows"))
        } else if head != Head::Duel && parameters.cells.is_some()
            || head == Head::Winner && players < 2
        {
            Err(damaged("head"))
        } else if scale <= 0.0 {
            Err(damaged("scale"))
        } else {
            Ok(parameters)
        }
    }
}
