//! What UCI and UCCI spell differently: moves, and what a search reports.

use plywise::{Report, Value};
use plywise_games::with_ranks_shifted;

use crate::Position;
use crate::entry::Chances;
use crate::protocol::perft::Spell;
use crate::protocol::thinker::Voice;

/// UCCI has no word for mate, and its interfaces take scores near this for one.
const UCCI_MATE: i64 = 10_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    #[default]
    Uci,
    Ucci,
}

/// How the interface wants to be spoken to.
#[derive(Clone, Copy, Default)]
pub(super) struct Wording {
    pub(super) dialect: Dialect,
    /// Ranks count from 1, as in engines for many variants.
    pub(super) counts_from_one: bool,
    /// With these, a score comes with the odds of a win, a draw and a loss.
    pub(super) chances: Option<Chances>,
}

impl Wording {
    pub(super) fn spelling(self) -> Spell {
        if self.counts_from_one { |mv| with_ranks_shifted(mv, 1) } else { str::to_owned }
    }

    /// An interface's move, for the game to read.
    pub(super) fn heard(self, mv: &str) -> String {
        with_ranks_shifted(mv, -i32::from(self.counts_from_one))
    }

    fn spelled(self, line: &[String]) -> Vec<String> {
        line.iter().map(|mv| self.spelling()(mv)).collect()
    }
}

/// In thousandths. A game is taken as two halves, each won with the odds of the expected score.
fn wins_draws_losses(expected: f64) -> String {
    let [wins, losses] = [expected, 1.0 - expected].map(|it| (1000.0 * it * it).round() as i32);
    format!(" wdl {wins} {} {losses}", 1000 - wins - losses)
}

impl Voice for Wording {
    /// An `info` line for each of the report's lines.
    fn info(&self, position: &Position, report: &Report<String>, unit: f64) -> String {
        // Interfaces show whole hundredths, in which an expected payoff would round to nothing.
        let hundredths = |points: f64| if unit < 1.0 { 100.0 * points / unit } else { points };
        let hundredths = |points| hundredths(points).round() as i64;
        let (depth, nodes, time) = (report.depth, report.nodes, report.elapsed.as_millis());
        let speed = (nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64;
        let (seldepth, fill) = (report.seldepth.max(depth), (1000.0 * report.table_fill) as u32);
        let lines = (1..).zip(&report.top).map(|(rank, line)| {
            let moves = self.spelled(&line.moves).join(" ");
            match self.dialect {
                Dialect::Uci => {
                    let score = match (line.value, position.win_in(line)) {
                        (Value::Points(points), _) => format!("cp {}", hundredths(points)),
                        (_, moves) => format!("mate {}", moves.unwrap_or(0)),
                    };
                    let odds = self.chances.map(|it| wins_draws_losses(it.of(line.value))).unwrap_or_default();
                    format!("info depth {depth} seldepth {seldepth} multipv {rank} score {score}{odds} nodes {nodes} nps {speed} hashfull {fill} time {time} pv {moves}")
                }
                Dialect::Ucci => {
                    let score = match line.value {
                        Value::Points(points) => hundredths(points).clamp(-9000, 9000),
                        Value::Win(plies) => UCCI_MATE - i64::from(plies),
                        Value::Loss(plies) => i64::from(plies) - UCCI_MATE,
                    };
                    format!("info time {time} nodes {nodes}\ninfo depth {depth} score {score} pv {moves}")
                }
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    fn best_move(&self, _position: Option<&Position>, line: &[String]) -> String {
        match (&self.spelled(line)[..], self.dialect) {
            ([], Dialect::Uci) => "bestmove (none)".into(),
            ([], Dialect::Ucci) => "nobestmove".into(),
            ([best], _) => format!("bestmove {best}"),
            ([best, reply, ..], _) => format!("bestmove {best} ponder {reply}"),
        }
    }
}
