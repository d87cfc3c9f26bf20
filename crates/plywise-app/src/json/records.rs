use plywise_games::record::Reading;
use serde::Serialize;

use super::{Number, Pairs};
use crate::analysis::{Analysis, Grade, Summary};

/// A game that was read from a file.
#[derive(Serialize)]
pub struct Recorded {
    number: u64,
    game: &'static str,
    tags: Pairs<String, String>,
    start: String,
    moves: Vec<String>,
    r#final: String,
    result: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

/// As `convert` prints it.
pub fn reading(Reading { number, record, start, end, notes, .. }: &Reading) -> Recorded {
    // Of a tag that is given twice, the first counts.
    let mut seen = std::collections::HashSet::new();
    Recorded {
        number: *number,
        game: record.game,
        tags: Pairs(record.tags.iter().filter(|tag| seen.insert(&tag.0)).cloned().collect()),
        start: start.clone(),
        moves: record.moves().map(String::from).collect(),
        r#final: end.clone(),
        result: record.result_text(),
        notes: notes.clone(),
    }
}

/// A game with each of its moves judged. The page gets `More` about each.
#[derive(Serialize)]
pub struct Analysed<More = ()> {
    #[serde(flatten)]
    game: Recorded,
    analysis: Vec<Judged<More>>,
    summary: Vec<Summary>,
    judge: String,
}

#[derive(Serialize)]
struct Judged<More> {
    r#move: String,
    ply: usize,
    value: Number,
    best: String,
    best_value: Number,
    line: Vec<String>,
    chances: f64,
    loss: f64,
    verdict: Option<Grade>,
    #[serde(flatten)]
    more: More,
}

/// As `analyse` prints it.
pub fn analysis(reading: &Reading, analysis: &Analysis) -> Analysed {
    Analysed::new(reading, analysis, std::iter::repeat(()))
}

impl<More> Analysed<More> {
    pub(crate) fn new(
        game: &Reading,
        analysis: &Analysis,
        more: impl IntoIterator<Item = More>,
    ) -> Self {
        let moves = analysis.moves.iter().zip(more).map(|(judged, more)| Judged {
            r#move: judged.played.clone(),
            ply: judged.ply,
            value: judged.value.into(),
            best: judged.best.moves[0].clone(),
            best_value: judged.best.value.into(),
            line: judged.best.moves.clone(),
            chances: judged.chances,
            loss: judged.loss,
            verdict: judged.grade,
            more,
        });
        let (summary, judge) = (analysis.summaries(), analysis.judge.clone());
        Analysed { game: reading(game), analysis: moves.collect(), summary, judge }
    }
}
