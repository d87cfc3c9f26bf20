//! The routes, and what their requests share. `docs/web.md` describes them.

mod boards;
mod records;
mod search;
mod trees;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{FromRequest, RawQuery, Request};
use axum::http::StatusCode;
use axum::routing::{get, post};
use plywise::Player;
use plywise_app::catalogue::{self, Entry};
use plywise_app::picture::Picture;
use plywise_app::{Error, Position};
use plywise_games::diagram::Script;
use plywise_games::record::Record;
use plywise_games::{Rules, Style};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::connections::READ_TIME;
use super::guard::Refusal;
use super::jobs::{Job, Jobs, Work};
use crate::commands::games;
use crate::failure::Failure;

const MAX_MOVES: usize = 2000;

pub(super) fn routes(jobs: &Arc<Jobs>) -> Router {
    let handler = |work: Work| {
        let jobs = jobs.clone();
        async move |RawQuery(query): RawQuery, request: Request| {
            let body =
                timeout(READ_TIME, Bytes::from_request(request, &())).await.map_err(|_| {
                    let reason = format!("the body did not come within {} s", READ_TIME.as_secs());
                    Refusal::new(StatusCode::REQUEST_TIMEOUT, reason)
                })?;
            let body = body.map_err(|it| {
                Refusal::new(
                    it.status(),
                    format!("{}; the limit is {} bytes", it.body_text(), super::LARGEST_BODY),
                )
            })?;
            jobs.run(work, query.unwrap_or_default(), body).await
        }
    };
    let posts = [
        ("/position", Work::Quick(boards::position)),
        ("/setup", Work::Quick(boards::setup)),
        ("/search", Work::Search(search::search)),
        ("/read", Work::Quick(records::read)),
        ("/write", Work::Quick(records::write)),
        ("/analyse", Work::Search(records::analyse)),
        ("/explain", Work::Search(trees::explain)),
        ("/exercise", Work::Quick(trees::exercise)),
    ];
    let router = Router::new().route("/games", get(handler(Work::Quick(list_games))));
    posts.into_iter().fold(router, |router, (path, work)| router.route(path, post(handler(work))))
}

fn list_games(_: &Job) -> Result<Value, Failure> {
    let describe = |game: &Entry| {
        let (start, mut about) = (game.position(&Rules::new(), None)?, games::as_json(game));
        about["sides"] = json!(start.player_names());
        about["notations"] = start.styles().iter().map(Style::to_string).collect();
        about["records"] = json!(Record::new(game.name, None).is_ok());
        Ok(about)
    };
    catalogue::games().iter().map(describe).collect()
}

/// A position, and how it is to be shown.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Scene {
    game: String,
    rules: Vec<String>,
    position: Option<String>,
    moves: Vec<String>,
    notation: Option<String>,
    /// From 1.
    viewer: Option<Player>,
    latin: bool,
}

impl Scene {
    fn game(&self) -> Result<&'static Entry, Failure> {
        Ok(catalogue::find(&self.game)?)
    }

    fn start_at(&self, position: Option<&str>) -> Result<Position, Failure> {
        Ok(self.game()?.position(&Rules::parse(&self.rules).map_err(Error::from)?, position)?)
    }

    /// Shows `visit` each move and the position before it, and returns the last position.
    fn replay(
        &self,
        mut visit: impl FnMut(&Position, &str) -> Result<(), Error>,
    ) -> Result<Position, Failure> {
        let mut position = self.start_at(self.position.as_deref())?;
        within("the number of moves", self.moves.len(), 0..=MAX_MOVES)?;
        position.styled(&[], self.style()?)?;
        for (number, mv) in (1..).zip(&self.moves) {
            let played = visit(&position, mv).and_then(|()| position.play(mv));
            played.map_err(|error| Failure::from(error).at(format_args!("move {number}")))?;
        }
        Ok(position)
    }

    fn position(&self) -> Result<Position, Failure> {
        self.replay(|_, _| Ok(()))
    }

    fn style(&self) -> Result<Style, Failure> {
        Ok(self.notation.as_deref().map_or(Ok(Style::Usual), str::parse).map_err(Error::from)?)
    }

    fn script(&self) -> Script {
        if self.latin { Script::Latin } else { Script::Native }
    }

    fn picture(&self, position: &Position) -> Picture {
        Picture::new(position, self.viewer.unwrap_or(1).saturating_sub(1), self.script())
    }
}

fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Failure> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(Failure::Input(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))),
    }
}
