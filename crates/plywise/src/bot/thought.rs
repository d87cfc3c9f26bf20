//! A move that is being thought of.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::thread;

use super::{StopOnDrop, lock};
use crate::Error;
use crate::search::{STACK_BYTES, Signal};

type Answer<M> = Result<M, Error>;

/// A move that a [`Bot`](super::Bot) is thinking of. Poll it in each frame, wait for it, or `await` it.
/// Dropping it stops the search. A panic in the game comes out where the move would have.
#[must_use = "dropping a thought stops it"]
pub struct Thought<M> {
    work: Work<M>,
    signal: StopOnDrop,
}

enum Work<M> {
    Thread(Receiver<thread::Result<Answer<M>>>, Arc<Mutex<Waker>>),
    /// Each call searches a little more.
    Steps(Box<dyn FnMut() -> Option<Answer<M>> + Send>),
    Taken,
}

impl<M: Send + 'static> Thought<M> {
    pub(super) fn failed(error: Error) -> Thought<M> {
        let mut error = Some(error);
        Thought::in_steps(Signal::new(), move || error.take().map(Err))
    }

    pub(super) fn in_steps(
        signal: Signal,
        step: impl FnMut() -> Option<Answer<M>> + Send + 'static,
    ) -> Thought<M> {
        Thought { work: Work::Steps(Box::new(step)), signal: StopOnDrop(signal) }
    }

    pub(super) fn on_thread(
        signal: Signal,
        search: impl FnOnce() -> Answer<M> + Send + 'static,
    ) -> Thought<M> {
        let ((sender, receiver), waker) = (channel(), Arc::new(Mutex::new(Waker::noop().clone())));
        let work = Work::Thread(receiver, waker.clone());
        let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            sender.send(catch_unwind(AssertUnwindSafe(search))).ok();
            lock(&waker).wake_by_ref();
        });
        match spawned {
            Ok(_) => Thought { work, signal: StopOnDrop(signal) },
            Err(error) => Thought::failed(Error::Request(format!(
                "cannot start a thread ({error}); use `Bot::slice`"
            ))),
        }
    }
}

impl<M> Thought<M> {
    /// The move, once it is ready. It is given only once.
    pub fn poll(&mut self) -> Option<Answer<M>> {
        let answer = match &mut self.work {
            Work::Thread(receiver, _) => unwound(receiver.try_recv().ok()?),
            Work::Steps(step) => step()?,
            Work::Taken => return None,
        };
        self.work = Work::Taken;
        Some(answer)
    }

    /// Blocks until the move is ready.
    pub fn wait(mut self) -> Answer<M> {
        loop {
            match &self.work {
                Work::Thread(receiver, _) => {
                    return receiver.recv().map_or(Err(Error::Unfinished), unwound);
                }
                Work::Taken => return Err(taken()),
                Work::Steps(_) => match self.poll() {
                    Some(answer) => return answer,
                    None => continue,
                },
            }
        }
    }

    /// Has it settle on the best move so far, which is then ready at once or very soon.
    pub fn stop(&self) {
        self.signal.0.stop();
    }
}

fn unwound<T>(outcome: thread::Result<T>) -> T {
    outcome.unwrap_or_else(|panic| resume_unwind(panic))
}

fn taken() -> Error {
    Error::Request("this thought has given its move already".into())
}

impl<M> Future for Thought<M> {
    type Output = Answer<M>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Answer<M>> {
        let thought = self.get_mut();
        match &thought.work {
            Work::Thread(_, waker) => lock(waker).clone_from(context.waker()),
            Work::Steps(_) => context.waker().wake_by_ref(),
            Work::Taken => return Poll::Ready(Err(taken())),
        }
        Thought::poll(thought).map_or(Poll::Pending, Poll::Ready)
    }
}
