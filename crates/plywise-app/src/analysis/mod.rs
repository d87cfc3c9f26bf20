//! Goes through a recorded game, and finds where it was lost.
//!
//! ```
//! use plywise::Limits;
//! use plywise_app::analysis::{Analyst, Grade};
//! use plywise_app::{Settings, catalogue, records};
//!
//! let text = "1. 32-28 19-23 2. 28x19 14x23 3. 33-28";
//! let record = records::reader(catalogue::games(), text.as_bytes()).next().unwrap()?.record;
//! let game = catalogue::find(record.game)?;
//! let mut analyst = Analyst::new(game, Settings::new(), Limits::new().depth(6), 2)?;
//! let analysis = analyst.analyse(&record, |_| {})?;
//! assert_eq!(analysis.moves[2].grade, None::<Grade>);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analyst;
mod annotation;
mod grade;
mod replay;
mod report;
mod searches;

pub use analyst::{Analyst, Progress};
pub(crate) use annotation::Note;
pub use grade::Grade;
use plywise::search::Line;
use plywise::{Player, Value};
use plywise_games::record::Record;
pub(crate) use replay::mark;
pub use report::html_report;
pub(crate) use report::record_report;
use serde::{Serialize, Serializer};

use crate::entry::Chances;
use crate::{Position, records};

/// What a record calls the judge, if that was no other engine.
const OURSELVES: &str = "plywise";

/// What was found in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The game.
    pub record: Record,
    /// The position before each of `moves`, and then the last.
    pub positions: Vec<Position>,
    /// One for each move of the main line, but for those of chance.
    pub moves: Vec<Judgement>,
    /// The name of the engine that judged them.
    pub judge: String,
    /// Why another engine had to be started again, each time.
    pub restarts: Vec<String>,
}

/// What was found about a move. Values and chances are its player's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The move.
    pub played: String,
    /// Who made it.
    pub player: Player,
    /// Its number in the record, which both players' moves share.
    pub number: usize,
    /// Its index among the plies of the record's main line.
    pub ply: usize,
    /// What it is worth.
    pub value: Value,
    /// The best move, with its value and what would follow. It may be the one that was played.
    pub best: Line<String>,
    /// The score to expect after it, from 0 to 1.
    pub chances: f64,
    /// How much more the best move would have left.
    pub loss: f64,
    /// How bad it is, if it is.
    pub grade: Option<Grade>,
    players: usize,
    scale: Chances,
    /// The chances after it and after the best move, by another engine's own estimate.
    wdl: [Option<f64>; 2],
    judge: String,
}

/// How one side played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// What the record calls the player, or else the name of the side.
    pub name: String,
    /// How many of its moves got each of [`Grade::ALL`].
    #[serde(flatten, serialize_with = "by_grade")]
    pub grades: [usize; 4],
    /// Their mean [loss](Judgement::loss).
    pub mean_loss: f64,
}

fn by_grade<S: Serializer>(counts: &[usize; 4], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(["inaccuracies", "mistakes", "blunders", "missed_wins"].iter().zip(counts))
}

impl Judgement {
    fn settle(&mut self) {
        let (possible, chances) = match (self.best.value, self.value) {
            // Alone, a player keeps a share of the score that was still to come.
            (Value::Points(best), Value::Points(own)) if self.players == 1 => {
                (1.0, (1.0 - (best - own) / best.abs().max(1.0)).clamp(0.0, 1.0))
            }
            (best, own) => (
                self.wdl[1].unwrap_or(self.scale.of(best)),
                self.wdl[0].unwrap_or(self.scale.of(own)),
            ),
        };
        (self.chances, self.loss) = (chances, (possible - chances).max(0.0));
        self.grade = match Grade::of((self.best.value, possible), (self.value, chances)) {
            Some(Grade::MissedWin) if self.players == 1 => Some(Grade::Blunder),
            grade => grade,
        };
    }
}

impl Analysis {
    /// How each side played.
    pub fn summaries(&self) -> Vec<Summary> {
        let summary = |player| {
            let own = || self.moves.iter().filter(move |it| it.player == player);
            Summary {
                name: name_in(&self.record, &self.positions[0], player).into(),
                grades: Grade::ALL.map(|grade| own().filter(|it| it.grade == Some(grade)).count()),
                mean_loss: own().fold(0.0, |sum, it| sum + it.loss) / own().count().max(1) as f64,
            }
        };
        (0..self.positions[0].kind().players).map(summary).collect()
    }
}

fn name_in<'a>(record: &'a Record, start: &Position, player: Player) -> &'a str {
    let (sides, seat) = (start.player_names(), format!("P{}", player + 1));
    // PGN's own tags name the players in order, unless the game has a side of that name.
    let standard = ["White", "Black"].get(player).copied().filter(|tag| !sides.contains(tag));
    let side = start.player_name(player);
    let own = records::side_tag(start, player);
    let tags = [own.as_str(), &seat].into_iter().chain(standard);
    let mut names = tags.filter_map(|tag| record.tag(tag)).map(str::trim);
    names.find(|name| !matches!(*name, "" | "?")).unwrap_or(side)
}
