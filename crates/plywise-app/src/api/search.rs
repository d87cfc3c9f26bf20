//! Best lines as they deepen, and an opponent's move.

use std::time::Duration;

use plywise::Limits;
use serde::{Deserialize, Serialize};

use super::{Call, Scene, Single, within};
use crate::matches::{Query, SearchResult};
use crate::picture::Arrow;
use crate::wording::worth;
use crate::{Error, Level, Pace, Position, Settings, json};

const LONGEST_MS: u64 = 30_000;
const LARGEST_HASH_MB: usize = 64;

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    scene: Scene,
    time_ms: Option<u64>,
    depth: Option<u32>,
    nodes: Option<u64>,
    top: Option<usize>,
    hash_mb: Option<usize>,
    level: Option<u8>,
    #[serde(default)]
    seed: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Answer {
    Move(Single),
    Lines {
        #[serde(flatten)]
        search: Box<json::Search>,
        chances: Option<f64>,
        arrows: String,
    },
}

pub(super) fn search(call: &Call<'_>, request: Request) -> Result<Answer, Error> {
    let (scene, mut settings) = (&request.scene, Settings::new());
    let time =
        Duration::from_millis(within("time_ms", request.time_ms.unwrap_or(1000), 1..=LONGEST_MS)?);
    let mut limits = Limits::new().time(time).signal(call.signal.clone());
    limits.depth = request.depth.map(|depth| within("depth", depth, 1..=200)).transpose()?;
    limits.nodes = request.nodes;
    settings.options.top = within("top", request.top.unwrap_or(1), 1..=10)?;
    settings.options.hash_bytes =
        within("hash_mb", request.hash_mb.unwrap_or(16), 1..=LARGEST_HASH_MB)? << 20;
    let (game, (history, position)) = (scene.game(call)?, scene.history(call)?);
    let mut tell = |found: &SearchResult| {
        describe(call, scene, &position, found).into_iter().for_each(|it| call.tell_progress(it));
    };
    if let Some(engine) = scene.engine(call, game)?.filter(|_| position.turn().player().is_some()) {
        let top = settings.options.top;
        let query = Query { history: &history, position: &position, limits: &limits, top };
        return describe(call, scene, &position, &engine.search(&query, &mut tell)?);
    }
    if request.level.is_some() {
        settings.book = game.book()?;
    }
    let mut searcher = game.searcher(settings)?;
    if let Some(number) = request.level {
        let level = Level::new(within("level", number, 1..=Level::FULL.number())?)?;
        let mv =
            searcher.choose_at(level, &position, &mut Pace::new(limits, None), request.seed)?;
        return Ok(Answer::Move(Single::Move(mv)));
    }
    let report =
        searcher.search_with_progress(&position, &limits, |it| tell(&it.clone().into()))?;
    describe(call, scene, &position, &report.into())
}

fn describe(
    call: &Call<'_>,
    scene: &Scene,
    position: &Position,
    SearchResult { report, chances }: &SearchResult,
) -> Result<Answer, Error> {
    let (mut search, mut picture) = (json::search(position, report), scene.picture(position));
    let is_solo = position.kind().players == 1;
    for (index, line) in report.top.iter().enumerate().rev() {
        search.top[index].names = Some(position.styled(&line.moves, scene.style()?)?);
        search.top[index].worth = Some(worth(position, line));
        if let Some(route) = position.routes(&line.moves[0])?.first().filter(|_| !is_solo) {
            picture = picture.arrow(route, if index == 0 { Arrow::Best } else { Arrow::Other });
        }
    }
    let own = chances.first().copied().unwrap_or(scene.game(call)?.chances(report.value));
    let first_players = if position.side_to_move() == 0 { own } else { 1.0 - own };
    let chances = (position.kind().players == 2).then_some(first_players);
    Ok(Answer::Lines { search: search.into(), chances, arrows: picture.arrows_svg() })
}
