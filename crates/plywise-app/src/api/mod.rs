//! The web page's requests, as plain functions from JSON to JSON. `docs/web.md` describes them.
//!
//! They keep nothing between calls and open no file. Whoever calls them brings the server, if any.

mod boards;
mod files;
mod games;
mod hands;
mod nodes;
mod records;
mod scene;
mod search;
mod trees;

use std::fmt::Display;
use std::ops::RangeInclusive;

use plywise::search::Signal;
use plywise_games::record::{self, MAX_PLIES};
use scene::Scene;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::entry::Entry;
use crate::matches::ExternalEngine;
use crate::{Error, surviving};

const MAX_MOVES: usize = MAX_PLIES;
const LARGEST_REQUEST: usize = 2 << 20;
const LARGEST_FILE: usize = 16 << 20;

/// One kind of request.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Route {
    /// What follows `/api/` in its address.
    pub name: &'static str,
    /// Whether it takes a body.
    pub takes_body: bool,
    /// Whether it may take long, and tell of its progress.
    pub searches: bool,
    /// The most bytes that its body may have.
    pub largest_body: usize,
    work: fn(&Call<'_>) -> Result<Value, Error>,
}

const ROUTES: &[Route] = &[
    Route { takes_body: false, ..Route::quick("games", |call| games(call.games, call.engines)) },
    Route::quick("position", |call| call.by(boards::position)),
    Route::quick("setup", |call| call.by(boards::setup)),
    Route::slow("search", |call| call.by(search::search)),
    Route::slow("hand", |call| reply(hands::hand(call)?)),
    Route::quick("read", |call| reply(files::read(call)?)).of_files(),
    Route::quick("nodes", |call| call.by(records::nodes)).of_files(),
    Route::quick("write", |call| call.by(records::write)).of_files(),
    Route::quick("report", |call| call.by(records::report)).of_files(),
    Route::slow("analyse", |call| call.by(records::analyse)).of_files(),
    Route::slow("judge", |call| call.by(records::judge)),
    Route::quick("why", |call| call.by(trees::why)),
];

/// These need no game, so they are apart: a program that names only them is far smaller.
const TREE_ROUTES: &[Route] = &[
    Route::slow("explain", |call| call.by(trees::explain)),
    Route::quick("exercise", |call| call.by(trees::exercise)),
    Route::slow("sheet", |call| call.by(trees::sheet)),
];

/// An answer that is one text, under the name of its kind.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Single {
    Move(Option<String>),
    Report(String),
    Text(String),
    Tree(String),
}

/// A line of the answer of a route that searches.
#[derive(Serialize)]
struct Streamed<T> {
    #[serde(flatten)]
    line: T,
    done: bool,
}

/// A request.
pub struct Call<'a> {
    /// The games that it may name.
    pub games: &'static [Entry],
    /// The other engines that it may ask for, at most one for a game. A request never names a command.
    pub engines: &'a [ExternalEngine],
    /// JSON, or for `read`, a file.
    pub body: &'a [u8],
    /// What follows the `?` in its address.
    pub query: &'a str,
    /// Stopped when the answer is no longer wanted.
    pub signal: Signal,
    /// Gets each line before the last.
    pub progress: &'a (dyn Fn(Value) + Sync),
}

impl Route {
    const fn quick(name: &'static str, work: fn(&Call<'_>) -> Result<Value, Error>) -> Route {
        Route { name, takes_body: true, searches: false, largest_body: LARGEST_REQUEST, work }
    }

    const fn slow(name: &'static str, work: fn(&Call<'_>) -> Result<Value, Error>) -> Route {
        Route { searches: true, ..Route::quick(name, work) }
    }

    const fn of_files(self) -> Route {
        Route { largest_body: LARGEST_FILE, ..self }
    }

    /// The route of this name.
    pub fn named(name: &str) -> Option<Route> {
        ROUTES.iter().copied().find(|route| route.name == name).or(Route::of_trees(name))
    }

    /// The same, among those that take a typed or a random tree.
    pub fn of_trees(name: &str) -> Option<Route> {
        TREE_ROUTES.iter().copied().find(|route| route.name == name)
    }

    /// The last line of the answer. A panic in a game's code is an error like any other.
    pub fn answer(self, call: &Call<'_>) -> Result<Value, Error> {
        let line = surviving(|| (self.work)(call))??;
        if self.searches { reply(Streamed { line, done: true }) } else { Ok(line) }
    }
}

impl Call<'_> {
    fn request<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(self.body)
            .map_err(|error| Error::Input(format!("bad request: {error}")))
    }

    /// Answers by a function from the typed request to the typed answer.
    fn by<R: DeserializeOwned, A: Serialize>(
        &self,
        work: fn(&Call<'_>, R) -> Result<A, Error>,
    ) -> Result<Value, Error> {
        reply(work(self, self.request()?)?)
    }

    fn tell_progress(&self, line: impl Serialize) {
        reply(Streamed { line, done: false }).into_iter().for_each(self.progress);
    }
}

/// The answer to `games`, which is the same whenever it is asked.
pub fn games(games: &[Entry], engines: &[ExternalEngine]) -> Result<Value, Error> {
    let describe = |game| games::describe(game, engine_of(game, engines));
    reply(games.iter().map(describe).collect::<Result<Vec<_>, _>>()?)
}

fn engine_of<'a>(game: &Entry, engines: &'a [ExternalEngine]) -> Option<&'a ExternalEngine> {
    engines.iter().find(|it| it.game().name == game.name)
}

/// The longest line that a record of this game may have.
fn most_plies(game: &Entry) -> usize {
    if game.kind().chance { record::MAX_MOVES } else { MAX_PLIES }
}

fn reply(answer: impl Serialize) -> Result<Value, Error> {
    serde_json::to_value(answer).map_err(|error| Error::Io(error.into()))
}

fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    let (least, most) = (range.start(), range.end());
    match range.contains(&value) {
        true => Ok(value),
        false => Err(Error::Input(format!("{name} must be from {least} to {most}, not {value}"))),
    }
}
