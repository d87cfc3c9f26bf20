//! One game with its notes: described, written, analysed and reported.

use std::time::Duration;

use plywise::{Limits, Player};
use plywise_games::Style;
use plywise_games::record::Reading;
use serde::{Deserialize, Serialize};

use super::files::no_game;
use super::nodes::{Node, Nodes};
use super::{Call, Scene, Single, most_plies, within};
use crate::analysis::{Analyst, Grade, Judgement, Note, record_report};
use crate::entry::Entry;
use crate::wording::styled;
use crate::{Error, Language, Position, Settings, json, records};

/// A long game gets less time for each position, so that the first pass over it fits in this.
const LONGEST_PASS: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    scene: Scene,
    /// PGN or PDN, in place of the scene's position and moves.
    record: Option<String>,
    /// In place of the scene's moves.
    nodes: Option<Vec<Node>>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    language: Option<String>,
    time_ms: Option<u64>,
    /// The first ply to analyse.
    #[serde(default)]
    from: usize,
    #[serde(rename = "move")]
    mv: Option<String>,
    rival: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Described {
    Moves {
        nodes: Vec<Node>,
    },
    Record {
        game: &'static str,
        rules: Vec<String>,
        position: String,
        tags: Vec<(String, String)>,
        nodes: Vec<Node>,
    },
}

#[derive(Serialize)]
pub(super) struct Written {
    record: String,
    extension: &'static str,
}

#[derive(Serialize)]
struct Progress {
    searched: usize,
    planned: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    analysis: Vec<Noted>,
}

#[derive(Serialize)]
struct Noted {
    ply: usize,
    note: Note,
}

#[derive(Serialize)]
pub(super) struct Review {
    #[serde(flatten)]
    analysed: json::Analysed<Reviewed>,
    record: String,
    report: String,
    restarts: Vec<String>,
}

#[derive(Serialize)]
struct Reviewed {
    player: Player,
    mark: Option<&'static str>,
    best_name: String,
    note: Note,
}

#[derive(Serialize)]
pub(super) struct Judged {
    chances: f64,
    loss: f64,
    verdict: Option<Grade>,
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
        let scene = &self.scene;
        let start = scene.start(call)?.to_string();
        let mut record = scene.game(call)?.rulebook().record(&scene.rules()?, Some(&start))?;
        let own = std::mem::replace(&mut record.tags, self.tags.clone());
        for (name, value) in own {
            if record.tag(&name).is_none() {
                record.set_tag(&name, value);
            }
        }
        record.line = match &self.nodes {
            Some(nodes) => Nodes::new(scene.game(call)?, nodes.clone())?
                .line(self.language()?.unwrap_or_default())?,
            None => scene.position(call).map(|_| scene.moves.iter().cloned().collect())?,
        };
        let last = records::positions(scene.game(call)?, &record)?.pop();
        let has_result = |last: &Position| last.verdict().is_some() || last.score().is_some();
        if let Some(last) = last.filter(|it| record.result().is_none() && has_result(it)) {
            records::conclude(&mut record, &last);
        }
        Ok(record.write(Style::Usual)?)
    }

    fn language(&self) -> Result<Option<Language>, Error> {
        self.language.as_deref().map(str::parse).transpose()
    }

    fn time(&self) -> Result<Duration, Error> {
        within("time_ms", self.time_ms.unwrap_or(100), 1..=5000).map(Duration::from_millis)
    }
}

pub(super) fn nodes(call: &Call<'_>, mut request: Request) -> Result<Described, Error> {
    let (scene, style) = (&request.scene, request.scene.style()?);
    if let Some(nodes) = request.nodes.take() {
        let game = scene.game(call)?;
        let nodes = Nodes::new(game, nodes)?.described(game, scene.start(call)?, style)?;
        return Ok(Described::Moves { nodes });
    }
    let Reading { mut record, start: position, .. } = request.reading(call)?;
    Note::migrate(&mut record);
    let (game, line) = (Entry::among(call.games, record.game)?, std::mem::take(&mut record.line));
    let start = records::positions(game, &record)?.remove(0);
    let rules = record.rules()?.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let nodes = Nodes::of(game, line)?.described(game, start, style)?;
    Ok(Described::Record { game: game.name, rules, position, tags: record.tags, nodes })
}

pub(super) fn write(call: &Call<'_>, request: Request) -> Result<Written, Error> {
    let record = request.reading(call)?.record;
    Ok(Written { record: record.write(request.scene.style()?)?, extension: record.extension() })
}

pub(super) fn report(call: &Call<'_>, request: Request) -> Result<Single, Error> {
    let (record, style) = (request.reading(call)?.record, request.scene.style()?);
    record.write(style)?;
    let game = Entry::among(call.games, record.game)?;
    record_report(game, record, style, request.language()?).map(Single::Report)
}

pub(super) fn analyse(call: &Call<'_>, request: Request) -> Result<Review, Error> {
    let (reading, style) = (request.reading(call)?, request.scene.style()?);
    let (game, language) = (Entry::among(call.games, reading.record.game)?, request.language()?);
    reading.record.write(style)?;
    let plies =
        within("the number of moves", reading.record.line.plies.len(), 1..=most_plies(game))?;
    let time = request.time()?.min(LONGEST_PASS / plies as u32);
    let limits = Limits::new().time(time).signal(call.signal.clone());
    let engine = request.scene.engine(call, game)?;
    let mut analyst = Analyst::new(game, Settings::new(), limits, 1)?.engine(engine)?;
    let note = |judged: &Judgement, position: &Position| {
        judged.note().described(game.chance_scale(), position, style)
    };
    let analysis = analyst.analyse_from(&reading.record, request.from, &|it| {
        let noted = it.judged.iter().flat_map(|(judged, position)| {
            note(judged, position).map(|note| Noted { ply: judged.ply, note })
        });
        let (searched, planned, analysis) = (it.searched, it.planned, noted.collect());
        call.tell_progress(Progress { searched, planned, analysis });
    })?;
    let annotated = analysis.annotated(language.unwrap_or_default());

    let reviewed = analysis.moves.iter().zip(&analysis.positions).map(|(judged, position)| {
        Ok(Reviewed {
            player: judged.player + 1,
            mark: judged.grade.map(Grade::mark),
            best_name: styled(position, &judged.best.moves[0], style),
            note: note(judged, position)?,
        })
    });
    let reviewed = reviewed.collect::<Result<Vec<_>, Error>>()?;
    Ok(Review {
        analysed: json::Analysed::new(&reading, &analysis, reviewed),
        record: annotated.write(style)?,
        report: record_report(game, annotated, style, language)?,
        restarts: analysis.restarts,
    })
}

/// Judges one move from the scene's position.
pub(super) fn judge(call: &Call<'_>, request: Request) -> Result<Judged, Error> {
    let (game, (history, position)) = (request.scene.game(call)?, request.scene.history(call)?);
    let mv =
        request.mv.as_deref().ok_or_else(|| Error::Input("there is no move to judge".into()))?;
    let limits = Limits::new().time(request.time()?).signal(call.signal.clone());
    let engine = request.scene.engine(call, game)?;
    let mut analyst = Analyst::new(game, Settings::new(), limits, 1)?.engine(engine)?;
    let judged = analyst.judge(history, &position, mv, request.rival.as_deref())?;
    Ok(Judged { chances: judged.chances, loss: judged.loss, verdict: judged.grade })
}
