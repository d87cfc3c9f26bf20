//! Game files: read, written and analysed.

use std::time::Duration;

use plywise::{Limits, Turn};
use plywise_app::analysis::{Analyst, html_report};
use plywise_app::{Error, Settings, catalogue};
use plywise_games::Style;
use plywise_games::record::{Reader, Reading, Record};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Job, MAX_MOVES, Scene, within};
use crate::commands::analyse::with_analysis;
use crate::commands::moves::styled;
use crate::failure::Failure;
use crate::record_args::as_json;

const MAX_GAMES: usize = 500;
/// A long game gets less time for each position, so that the first pass over it fits in this.
const LONGEST_PASS: Duration = Duration::from_secs(60);

/// The body is the file itself.
pub(super) fn read(job: &Job) -> Result<Value, Failure> {
    let mut reader = Reader::new(&job.body[..]);
    for pair in job.query.split('&').filter(|it| !it.is_empty()) {
        reader = match pair.split_once('=') {
            Some(("game", name)) => reader.game(name).map_err(Error::from)?,
            Some(("encoding", name)) => reader.encoding(name.parse().map_err(Error::from)?),
            _ => {
                return Err(Failure::Input(
                    "the query may hold only game=NAME and encoding=NAME".into(),
                ));
            }
        };
    }
    let describe = |reading: Reading| {
        let mut game = as_json(&reading);
        game["record"] = json!(reading.record.write(Style::Usual).ok());
        game
    };
    let games = reader
        .by_ref()
        .take(MAX_GAMES)
        .take_while(|_| !job.signal.is_stopped())
        .map(|it| it.map_or_else(|fault| json!({ "error": fault.to_string() }), describe));
    let games: Vec<_> = games.collect();
    if games.is_empty() {
        return Err(no_game());
    }
    Ok(json!({ "games": games, "more": !job.signal.is_stopped() && reader.next().is_some() }))
}

fn no_game() -> Failure {
    Failure::Input(
        "there is no game in it; it should be PGN, PDN, XQF, DhtmlXQ or a list of positions".into(),
    )
}

#[derive(Deserialize)]
struct Request {
    #[serde(flatten)]
    scene: Scene,
    /// PGN or PDN, in place of the scene's position and moves.
    record: Option<String>,
    time_ms: Option<u64>,
}

impl Request {
    fn reading(&self) -> Result<Reading, Failure> {
        let text = self.record.clone().map_or_else(|| self.played(), Ok)?;
        let mut reader = Reader::new(text.as_bytes());
        if !self.scene.game.is_empty() {
            reader = reader.game(self.scene.game()?.name).map_err(Error::from)?;
        }
        reader.next().ok_or_else(no_game)?.map_err(|fault| Failure::Input(fault.to_string()))
    }

    fn played(&self) -> Result<String, Failure> {
        let (scene, last) = (&self.scene, self.scene.position()?);
        let start = scene.start_at(scene.position.as_deref())?.to_string();
        let mut record = Record::new(scene.game()?.name, Some(&start)).map_err(Error::from)?;
        record.line = scene.moves.iter().cloned().collect();
        if let Turn::Over(outcome) = last.turn() {
            record.set_result(Some(outcome));
        }
        Ok(record.write(Style::Usual).map_err(Error::from)?)
    }
}

pub(super) fn write(job: &Job) -> Result<Value, Failure> {
    let request: Request = job.request()?;
    Ok(
        json!({ "record": request.reading()?.record.write(request.scene.style()?).map_err(Error::from)? }),
    )
}

pub(super) fn analyse(job: &Job) -> Result<Value, Failure> {
    let request: Request = job.request()?;
    let (reading, style) = (request.reading()?, request.scene.style()?);
    reading.record.write(style).map_err(Error::from)?;
    let plies = within("the number of moves", reading.record.line.plies.len(), 1..=MAX_MOVES)?;
    let time = Duration::from_millis(within("time_ms", request.time_ms.unwrap_or(100), 1..=5000)?);
    let limits =
        Limits::new().time(time.min(LONGEST_PASS / plies as u32)).signal(job.signal.clone());
    let mut analyst =
        Analyst::new(catalogue::find(reading.record.game)?, Settings::new(), limits, 1)?;
    let analysis = analyst.analyse(&reading.record, |searched, planned| {
        job.progress(json!({ "searched": searched, "planned": planned, "done": false }));
    })?;

    let mut answer = with_analysis(&reading, &analysis);
    for (index, (judged, position)) in analysis.moves.iter().zip(&analysis.positions).enumerate() {
        let entry = &mut answer["analysis"][index];
        (entry["player"], entry["mark"]) =
            (json!(judged.player + 1), json!(judged.grade.map(|it| it.mark())));
        entry["best_name"] = json!(styled(position, &judged.best.moves[0], style));
    }
    answer["record"] = json!(analysis.annotated().write(style).map_err(Error::from)?);
    (answer["report"], answer["done"]) = (json!(html_report(&[analysis], style)?), json!(true));
    Ok(answer)
}
