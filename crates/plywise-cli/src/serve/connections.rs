//! Accepts connections, no more than the process has files for, and drops those that stall.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use super::routes::Site;

/// Half of the 256 files that macOS lets a process open.
const MAX_CONNECTIONS: usize = 128;
/// For the head of a request, and then again for its body.
pub(super) const READ_TIME: Duration = Duration::from_secs(5);
/// What a connection that is asked to close has left, which is enough for any analysis.
const LONGEST_ANSWER: Duration = Duration::from_secs(180);

pub(super) async fn serve(listener: TcpListener, site: Arc<Site>) {
    let seats = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    // The oldest first. Dropping one asks its connection to close.
    let mut open = VecDeque::<oneshot::Sender<()>>::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The process may be out of files, of which the oldest connection holds one.
            open.pop_front();
            sleep(Duration::from_millis(10)).await;
            continue;
        };
        open.retain(|it| !it.is_closed());
        if seats.available_permits() == 0 {
            open.pop_front();
        }
        let (seat, site) = (seats.clone().acquire_owned().await, site.clone());
        let (keep, dismissed) = oneshot::channel();
        open.push_back(keep);
        tokio::spawn(async move {
            converse(stream, site, dismissed).await;
            drop(seat);
        });
    }
}

async fn converse(stream: TcpStream, site: Arc<Site>, dismissed: oneshot::Receiver<()>) {
    let service = service_fn(move |request| {
        let reply = site.clone().respond(request);
        async { Ok::<_, Infallible>(reply.await) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_TIME);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        biased;
        _ = connection.as_mut() => return,
        _ = dismissed => connection.as_mut().graceful_shutdown(),
    }
    timeout(LONGEST_ANSWER, connection).await.ok();
}
