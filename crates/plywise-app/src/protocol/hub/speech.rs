//! What a search reports, in Hub's words.

use plywise::{Report, Value};

use crate::Position;
use crate::entry::Spelling;
use crate::protocol::thinker::Voice;

/// A win in N plies scores this many men, less N hundredths.
const WIN: f64 = 100.0;
/// Interfaces take a score past this for a win.
const BEST_ESTIMATE: f64 = 89.0;

pub(super) struct Speech(pub(super) &'static dyn Spelling);

impl Speech {
    fn spelled(&self, position: &Position, line: &[String]) -> Vec<String> {
        let mut position = position.clone();
        let spell_and_play = |mv: &String| {
            let spelling = self.0.write_move(&position, mv).ok()?;
            position.play(mv).ok().map(|_| spelling)
        };
        line.iter().map_while(spell_and_play).collect()
    }
}

impl Voice for Speech {
    fn info(&self, position: &Position, report: &Report<String>, unit: f64) -> String {
        let score = match report.value {
            Value::Points(points) => (points / unit).clamp(-BEST_ESTIMATE, BEST_ESTIMATE),
            Value::Win(plies) => WIN - f64::from(plies) / 100.0,
            Value::Loss(plies) => f64::from(plies) / 100.0 - WIN,
        };
        let (depth, nodes, time) = (report.depth, report.nodes, report.elapsed.as_secs_f64());
        let millions = nodes as f64 / time.max(1e-6) / 1e6;
        let line = self.spelled(position, report.line()).join(" ");
        format!(
            "info depth={depth} score={score:.2} nodes={nodes} time={time:.3} nps={millions:.1} pv=\"{line}\""
        )
    }

    fn best_move(&self, position: Option<&Position>, line: &[String]) -> String {
        match &position.map_or(Vec::new(), |position| self.spelled(position, line))[..] {
            [] => "done".into(),
            [best] => format!("done move={best}"),
            [best, reply, ..] => format!("done move={best} ponder={reply}"),
        }
    }
}
