//! Game files: read, written and analysed.

use std::time::Duration;

use plywise::Limits;
use plywise_games::Style;
use plywise_games::record::{Reader, Reading};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Call, MAX_MOVES, Scene, within};
use crate::analysis::{Analyst, html_report};
use crate::entry::Entry;
use crate::wording::styled;
use crate::{Error, Settings, json, records};

const MAX_GAMES: usize = 500;
/// A long game gets less time for each position, so that the first pass over it fits in this.
const LONGEST_PASS: Duration = Duration::from_secs(60);

/// The body is the file itself.
pub(super) fn read(call: &Call<'_>) -> Result<Value, Error> {
    let mut reader = records::reader(call.games, call.body);
    for pair in call.query.split('&').filter(|it| !it.is_empty()) {
        reader = match pair.split_once('=') {
            Some(("game", name)) => reader.game(name)?,
            Some(("encoding", name)) => reader.encoding(name.parse()?),
            _ => {
                return Err(Error::Input(
                    "the query may hold only game=NAME and encoding=NAME".into(),
                ));
            }
        };
    }
    let describe = |reading: Reading| {
        let mut game = json::reading(&reading);
        game["record"] = json!(reading.record.write(Style::Usual).ok());
        game
    };
    let games = reader
        .by_ref()
        .take(MAX_GAMES)
        .take_while(|_| !call.signal.is_stopped())
        .map(|it| it.map_or_else(|fault| json!({ "error": fault.to_string() }), describe));
    let games: Vec<_> = games.collect();
    if games.is_empty() {
        return Err(no_game(&reader));
    }
    Ok(json!({ "games": games, "more": !call.signal.is_stopped() && reader.next().is_some() }))
}

fn no_game(reader: &Reader<'_>) -> Error {
    Error::Input(format!("there is no game in it; it should be {}", reader.formats()))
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
    fn reading(&self, call: &Call<'_>) -> Result<Reading, Error> {
        let text = self.record.clone().map_or_else(|| self.played(call), Ok)?;
        let mut reader = records::reader(call.games, text.as_bytes());
        if !self.scene.game.is_empty() {
            reader = reader.game(self.scene.game(call)?.name)?;
        }
        let reading = reader.next().ok_or_else(|| no_game(&reader))?;
        reading.map_err(|fault| Error::Input(fault.to_string()))
    }

    fn played(&self, call: &Call<'_>) -> Result<String, Error> {
        let (scene, last) = (&self.scene, self.scene.position(call)?);
        let start = scene.start_at(call, scene.position.as_deref())?.to_string();
        let mut record = scene.game(call)?.rulebook().record(&scene.rules()?, Some(&start))?;
        record.line = scene.moves.iter().cloned().collect();
        if last.verdict().is_some() || last.score().is_some() {
            records::conclude(&mut record, &last);
        }
        Ok(record.write(Style::Usual)?)
    }
}

pub(super) fn write(call: &Call<'_>) -> Result<Value, Error> {
    let request: Request = call.request()?;
    let record = request.reading(call)?.record;
    let extension = record.extension();
    Ok(json!({ "record": record.write(request.scene.style()?)?, "extension": extension }))
}

pub(super) fn analyse(call: &Call<'_>) -> Result<Value, Error> {
    let request: Request = call.request()?;
    let (reading, style) = (request.reading(call)?, request.scene.style()?);
    reading.record.write(style)?;
    let plies = within("the number of moves", reading.record.line.plies.len(), 1..=MAX_MOVES)?;
    let time = Duration::from_millis(within("time_ms", request.time_ms.unwrap_or(100), 1..=5000)?);
    let limits =
        Limits::new().time(time.min(LONGEST_PASS / plies as u32)).signal(call.signal.clone());
    let mut analyst =
        Analyst::new(Entry::among(call.games, reading.record.game)?, Settings::new(), limits, 1)?;
    let analysis = analyst.analyse(&reading.record, |searched, planned| {
        (call.progress)(json!({ "searched": searched, "planned": planned, "done": false }));
    })?;

    let mut answer = json::analysis(&reading, &analysis);
    for (index, (judged, position)) in analysis.moves.iter().zip(&analysis.positions).enumerate() {
        let entry = &mut answer["analysis"][index];
        (entry["player"], entry["mark"]) =
            (json!(judged.player + 1), json!(judged.grade.map(|it| it.mark())));
        entry["best_name"] = json!(styled(position, &judged.best.moves[0], style));
    }
    answer["record"] = json!(analysis.annotated().write(style)?);
    (answer["report"], answer["done"]) = (json!(html_report(&[analysis], style)?), json!(true));
    Ok(answer)
}
