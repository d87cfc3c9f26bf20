use plywise_games::record::Reading;
use serde_json::{Map, Value as Json, json};

use super::value;
use crate::analysis::Analysis;

/// As `convert` prints it.
pub fn reading(Reading { number, record, start, end, notes, .. }: &Reading) -> Json {
    // Of a tag that is given twice, the first counts.
    let mut tags = Map::new();
    for (name, value) in &record.tags {
        tags.entry(name).or_insert_with(|| json!(value));
    }
    let mut game = json!({
        "number": number,
        "game": record.game,
        "tags": tags,
        "start": start,
        "moves": record.moves().collect::<Vec<_>>(),
        "final": end,
        "result": record.result_text(),
    });
    if !notes.is_empty() {
        game["notes"] = json!(notes);
    }
    game
}

/// As `analyse` prints it.
pub fn analysis(reading: &Reading, analysis: &Analysis) -> Json {
    let moves = analysis.moves.iter().map(|judged| {
        json!({
            "move": judged.played,
            "ply": judged.ply,
            "value": value(judged.value),
            "best": judged.best.moves[0],
            "best_value": value(judged.best.value),
            "line": judged.best.moves,
            "chances": judged.chances,
            "loss": judged.loss,
            "verdict": judged.grade.map(|grade| grade.to_string()),
        })
    });
    let summaries = (0..analysis.positions[0].kind().players).map(|player| {
        let summary = analysis.summary(player);
        let [inaccuracies, mistakes, blunders, missed_wins] = summary.grades;
        json!({
            "name": analysis.name(player),
            "inaccuracies": inaccuracies,
            "mistakes": mistakes,
            "blunders": blunders,
            "missed_wins": missed_wins,
            "mean_loss": summary.mean_loss,
        })
    });
    let mut answer = self::reading(reading);
    (answer["analysis"], answer["summary"]) = (moves.collect(), summaries.collect());
    answer
}
