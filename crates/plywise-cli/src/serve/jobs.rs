//! Runs each request on a thread of its own, no more at once than the machine can take.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::thread;
use std::time::Duration;

use http_body_util::BodyExt;
use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use plywise::search::{STACK_BYTES, Signal};
use plywise_app::api::{Call, Route};
use plywise_app::entry::Entry;
use plywise_app::matches::ExternalEngine;
use plywise_app::{Error, json};
use serde_json::Value;
use tokio::sync::{Semaphore, mpsc};

use super::reply::{Refusal, Reply, typed};

const QUICK_JOBS: usize = 4;
/// A page that drops one search and starts the next should not be turned away.
const PATIENCE: Duration = Duration::from_secs(2);
/// A client that reads slowly misses progress past this many lines, though not the result.
const BACKLOG: usize = 32;

pub(super) struct Jobs {
    games: &'static [Entry],
    engines: Arc<[ExternalEngine]>,
    /// Apart, so that searches cannot keep a board from being drawn.
    quick: Arc<Semaphore>,
    searches: Arc<Semaphore>,
}

impl Jobs {
    pub(super) fn new(
        games: &'static [Entry],
        engines: Vec<ExternalEngine>,
        searches: usize,
    ) -> Jobs {
        let [quick, searches] = [QUICK_JOBS, searches].map(|seats| Arc::new(Semaphore::new(seats)));
        Jobs { games, engines: engines.into(), quick, searches }
    }

    pub(super) async fn run(
        &self,
        route: Route,
        query: String,
        body: Bytes,
    ) -> Result<Reply, Refusal> {
        let (seats, kind) = match route.searches {
            true => (&self.searches, "application/x-ndjson"),
            false => (&self.quick, "application/json"),
        };
        let reason = "the server is busy; try again in a moment";
        let busy = || Refusal::new(StatusCode::SERVICE_UNAVAILABLE, reason);
        let seat = tokio::time::timeout(PATIENCE, seats.clone().acquire_owned()).await;
        let (seat, games, engines) = (seat.map_err(|_| busy())?, self.games, self.engines.clone());

        let ((lines, rest), signal) = (mpsc::channel(BACKLOG), Signal::new());
        let mut answer = Answer { first: None, rest, signal: signal.clone() };
        let work = move || {
            let progress = &|line| {
                if lines.capacity() > 1 {
                    lines.try_send(Ok(line)).ok();
                }
            };
            let outcome = route.answer(&Call {
                games,
                engines: &engines,
                body: &body,
                query: &query,
                signal,
                progress,
            });
            drop(seat);
            lines.try_send(outcome).ok();
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).map_err(|_| busy())?;

        // The status waits for the first line, by when a bad request has shown itself.
        answer.first = answer.rest.recv().await.transpose()?;
        Ok(typed(kind, answer.boxed()))
    }
}

/// The lines of JSON that a job gives. Dropping it, as happens when the client leaves, stops the job.
struct Answer {
    first: Option<Value>,
    rest: mpsc::Receiver<Result<Value, Error>>,
    signal: Signal,
}

impl Body for Answer {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let line = match self.first.take() {
            None => ready!(self.rest.poll_recv(context)),
            first => first.map(Ok),
        };
        let line = line.map(|it| it.map_or_else(json::Refusal::line, |it| it.to_string()));
        Poll::Ready(line.map(|line| Ok(Frame::data(format!("{line}\n").into()))))
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        self.signal.stop();
    }
}
