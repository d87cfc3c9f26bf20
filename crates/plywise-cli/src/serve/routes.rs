//! Hands each request to the page's files, or to the function of its route.

use std::sync::Arc;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, StatusCode};
use plywise::explain::Explanation;
use plywise_app::api::Route;
use tokio::time::timeout;

use super::connections::READ_TIME;
use super::guard::{self, Hosts};
use super::jobs::Jobs;
use super::reply::{Refusal, Reply, whole};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}

const PAGE: &[(&str, &str)] = files![
    "index.html",
    "style.css",
    "icon.svg",
    "advice.js",
    "analyse.js",
    "api.js",
    "backend.js",
    "board.js",
    "cards.js",
    "chinese.js",
    "dom.js",
    "editor.js",
    "learn.js",
    "library.js",
    "lines.js",
    "main.js",
    "moves.js",
    "notes.js",
    "play.js",
    "puzzles.js",
    "queue.js",
    "released.js",
    "review.js",
    "rules.js",
    "saving.js",
    "settings.js",
    "shelf.js",
    "snapshot.js",
    "tree.js",
    "why.js",
    "words.js"
];
const STEPPER: &[(&str, &str)] = &[
    ("stepper.js", Explanation::STEPPER_SCRIPT),
    ("stepper.css", Explanation::STEPPER_STYLE),
    ("practice.js", Explanation::PRACTICE_SCRIPT),
];

/// Each with its name.
pub(crate) fn page_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGE.iter().chain(STEPPER).copied()
}

pub(super) struct Site {
    pub(super) hosts: Hosts,
    pub(super) jobs: Jobs,
}

impl Site {
    pub(super) async fn respond(self: Arc<Site>, request: Request<Incoming>) -> Reply {
        guard::secured(self.route(request).await.unwrap_or_else(Refusal::reply))
    }

    async fn route(&self, request: Request<Incoming>) -> Result<Reply, Refusal> {
        let forbidden = |reason| Refusal::new(StatusCode::FORBIDDEN, reason);
        self.hosts.admit(request.headers()).map_err(forbidden)?;
        let (head, body) = request.into_parts();
        let route = head.uri.path().strip_prefix("/api/").and_then(Route::named);
        let is_allowed = match route.is_some_and(|route| route.takes_body) {
            true => head.method == Method::POST,
            false => head.method == Method::GET || head.method == Method::HEAD,
        };
        if !is_allowed {
            let reason = "/api/games takes GET, and the other routes take POST";
            return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, reason));
        }
        let Some(route) = route else { return file(head.uri.path()) };
        let body = read(body, route.largest_body).await?;
        self.jobs.run(route, head.uri.query().unwrap_or_default().into(), body).await
    }
}

async fn read(body: Incoming, largest: usize) -> Result<Bytes, Refusal> {
    let (status, reason) = match timeout(READ_TIME, Limited::new(body, largest).collect()).await {
        Ok(Ok(body)) => return Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            let reason = format!("the body is too long; the limit is {largest} bytes");
            (StatusCode::PAYLOAD_TOO_LARGE, reason)
        }
        Ok(Err(error)) => (StatusCode::BAD_REQUEST, format!("the body cannot be read: {error}")),
        Err(_) => {
            let reason = format!("the body did not come within {} s", READ_TIME.as_secs());
            (StatusCode::REQUEST_TIMEOUT, reason)
        }
    };
    Err(Refusal::new(status, reason))
}

/// The page is part of the program, so no path ever reaches the disk.
fn file(path: &str) -> Result<Reply, Refusal> {
    let name =
        Some(path.trim_start_matches('/')).filter(|it| !it.is_empty()).unwrap_or("index.html");
    let found = page_files().find(|file| file.0 == name);
    let (_, text) = found
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is nothing at this path"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(whole(kind, text))
}
