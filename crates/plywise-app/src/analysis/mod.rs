//! Goes through a recorded game, and finds where it was lost.
//!
//! ```
//! use plywise::Limits;
//! use plywise_app::analysis::{Analyst, Grade};
//! use plywise_app::{Settings, catalogue};
//! use plywise_games::record::Reader;
//!
//! let record = Reader::new("1. 32-28 19-23 2. 28x19 14x23 3. 33-28".as_bytes()).next().unwrap()?.record;
//! let game = catalogue::find(record.game)?;
//! let mut analyst = Analyst::new(game, Settings::new(), Limits::new().depth(6), 2)?;
//! let analysis = analyst.analyse(&record, |_, _| {})?;
//! assert_eq!(analysis.moves[2].grade, None::<Grade>);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotation;
mod grade;
mod report;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

pub use grade::Grade;
use plywise::search::Line;
use plywise::{Limits, Player, Report, Value};
use plywise_games::record::Record;
use plywise_lab::jobs;
pub use report::html_report;

use crate::catalogue::Entry;
use crate::{Error, Position, Searcher, Settings, records};

/// Analyses the games of one set of rules, on several threads.
pub struct Analyst {
    game: &'static Entry,
    searchers: Vec<Searcher>,
    limits: Limits,
}

/// What was found in a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// The game.
    pub record: Record,
    /// The position before each move, and then the last.
    pub positions: Vec<Position>,
    /// One for each move of the main line.
    pub moves: Vec<Judgement>,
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
}

/// How one side played.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// Its moves.
    pub moves: usize,
    /// How many got each of [`Grade::ALL`].
    pub grades: [usize; 4],
    /// Their mean [loss](Judgement::loss).
    pub mean_loss: f64,
}

impl Analyst {
    /// Each position gets a search within `limits`, and `jobs` of them run at once.
    pub fn new(
        game: &'static Entry,
        settings: Settings,
        limits: Limits,
        jobs: usize,
    ) -> Result<Analyst, Error> {
        let searcher = game.searcher(settings)?;
        Ok(Analyst {
            game,
            searchers: (0..jobs.max(1)).map(|_| searcher.sibling()).collect(),
            limits,
        })
    }

    /// Judges each move of the main line. `watch` is shown the searches done, and those planned.
    pub fn analyse(
        &mut self,
        record: &Record,
        watch: impl Fn(usize, usize) + Sync,
    ) -> Result<Analysis, Error> {
        let positions = records::positions(record)?;
        let count = if record.line.plies.is_empty() { 0 } else { positions.len() };
        let reports = self
            .search_all(count, &|index| Ok(positions[index].clone()), &|done| watch(done, count))?;
        let first_ply = positions[0].side_to_move();
        let judge = |(index, played): (usize, &str)| {
            let best = reports[index].top.first().cloned().ok_or(plywise::Error::Unfinished)?;
            let (player, number) = (positions[index].side_to_move(), (first_ply + index) / 2 + 1);
            let value = if best.moves[0] == played {
                best.value
            } else {
                one_ply_earlier(&reports[index + 1])
            };
            Ok(Judgement {
                played: played.into(),
                player,
                number,
                value,
                best,
                chances: 0.0,
                loss: 0.0,
                grade: None,
            })
        };
        let mut moves = record.moves().enumerate().map(judge).collect::<Result<Vec<_>, Error>>()?;
        moves.iter_mut().for_each(|judged| judged.settle(self.game));

        // The played move was searched a ply further than the best, which may share its fate.
        let mut doubted: Vec<_> = moves
            .iter_mut()
            .zip(&positions)
            .filter(|it| it.0.grade.is_some() && it.0.best.value.points().is_some())
            .collect();
        let after_best = |index: usize| doubted[index].1.after(&doubted[index].0.best.moves[0]);
        let planned = count + doubted.len();
        let checks =
            self.search_all(doubted.len(), &after_best, &|done| watch(count + done, planned))?;
        for ((judged, _), check) in doubted.iter_mut().zip(checks) {
            judged.best.value = one_ply_earlier(&check);
            judged.best.moves.splice(1.., check.line().iter().cloned());
            judged.settle(self.game);
        }
        Ok(Analysis { record: record.clone(), positions, moves })
    }

    /// Each position is made only when its turn comes, since a long game has thousands.
    fn search_all(
        &mut self,
        count: usize,
        position: &(dyn Fn(usize) -> Result<Position, Error> + Sync),
        watch: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Report<String>>, Error> {
        let jobs = self.searchers.len();
        let shared = Mutex::new((self.searchers.iter_mut(), BTreeMap::new()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        jobs::share::<Error>(jobs, count as u64, |tasks| {
            let searcher = lock().0.next().expect("a searcher for each job");
            for index in tasks {
                let report = searcher.search(&position(index as usize)?, &self.limits)?;
                let reports = &mut lock().1;
                reports.insert(index, report);
                watch(reports.len());
            }
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock().1).into_values().collect())
    }
}

/// The value of the move that led to a searched position, for the player who made it.
fn one_ply_earlier(report: &Report<String>) -> Value {
    match -report.value {
        Value::Win(plies) => Value::Win(plies + 1),
        Value::Loss(plies) => Value::Loss(plies + 1),
        Value::Points(points) => Value::Points(points + 0.0),
    }
}

impl Judgement {
    fn settle(&mut self, game: &Entry) {
        let possible = game.chances(self.best.value);
        self.chances = game.chances(self.value);
        self.loss = (possible - self.chances).max(0.0);
        self.grade = Grade::of((self.best.value, possible), (self.value, self.chances));
    }

    /// Its number as a record has it: `12.` for the first player, and `12...` for the second.
    pub fn label(&self) -> String {
        format!("{}{}", self.number, [".", "..."][self.player % 2])
    }
}

impl Analysis {
    /// How `player` played.
    pub fn summary(&self, player: Player) -> Summary {
        let own = || self.moves.iter().filter(move |it| it.player == player);
        Summary {
            moves: own().count(),
            grades: Grade::ALL.map(|grade| own().filter(|it| it.grade == Some(grade)).count()),
            mean_loss: own().fold(0.0, |sum, it| sum + it.loss) / own().count().max(1) as f64,
        }
    }

    /// What the record calls `player`, or else the name of that side.
    pub fn name(&self, player: Player) -> &str {
        let side = self.positions[0].player_name(player);
        let tags = [side, ["P1", "P2"][player % 2], if side == "Red" { "White" } else { side }];
        let mut names = tags.into_iter().filter_map(|tag| self.record.tag(tag)).map(str::trim);
        names.find(|name| !matches!(*name, "" | "?")).unwrap_or(side)
    }

    /// The indexes of up to `most` moves that lost the most, in their order.
    pub fn turning_points(&self, most: usize) -> Vec<usize> {
        let mut points: Vec<_> =
            (0..self.moves.len()).filter(|&it| self.moves[it].grade.is_some()).collect();
        points.sort_by(|&a, &b| self.moves[b].loss.total_cmp(&self.moves[a].loss));
        points.truncate(most);
        points.sort_unstable();
        points
    }
}
