//! Hands each request to the page's files, or to the function of its route.

use std::sync::Arc;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Request, StatusCode};
use include_dir::{Dir, include_dir};
use plywise::explain::Explanation;
use plywise_app::api::Route;
use tokio::time::timeout;

use super::connections::READ_TIME;
use super::guard::{self, Hosts};
use super::jobs::Jobs;
use super::reply::{Refusal, Reply, whole};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/serve/page");
const STEPPER: &[(&str, &str)] = &[
    ("stepper.js", Explanation::STEPPER_SCRIPT),
    ("stepper.css", Explanation::STEPPER_STYLE),
    ("practice.js", Explanation::PRACTICE_SCRIPT),
];

/// Each with its name.
pub(crate) fn page_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let own = PAGE.files().filter_map(|it| it.path().to_str().zip(it.contents_utf8()));
    own.chain(STEPPER.iter().copied())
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
