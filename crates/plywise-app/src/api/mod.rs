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
use scene::Scene;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::entry::Entry;
use crate::{Error, surviving};

const MAX_MOVES: usize = plywise_games::record::MAX_PLIES;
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
    Route { takes_body: false, ..Route::quick("games", games::list) },
    Route::quick("position", boards::position),
    Route::quick("setup", boards::setup),
    Route::slow("search", search::search),
    Route::slow("hand", hands::hand),
    Route::quick("read", files::read).of_files(),
    Route::quick("nodes", records::nodes).of_files(),
    Route::quick("write", records::write).of_files(),
    Route::quick("report", records::report).of_files(),
    Route::slow("analyse", records::analyse).of_files(),
    Route::slow("judge", records::judge),
    Route::quick("why", trees::why),
];

/// These need no game, so they are apart: a program that names only them is far smaller.
const TREE_ROUTES: &[Route] = &[
    Route::slow("explain", trees::explain),
    Route::quick("exercise", trees::exercise),
    Route::slow("sheet", trees::sheet),
];

/// A request.
pub struct Call<'a> {
    /// The games that it may name.
    pub games: &'static [Entry],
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
        surviving(|| (self.work)(call))?
    }
}

impl Call<'_> {
    fn request<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(self.body)
            .map_err(|error| Error::Input(format!("bad request: {error}")))
    }
}

fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Error> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(Error::Input(format!(
            "{name} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))),
    }
}
