//! A request's body as it comes off the socket.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::Request;
use axum::http::header::EXPECT;
use http_body::{Frame, SizeHint};
use hyper::body::Incoming;
use tokio::time::timeout;

use super::peer::{Peer, Phase};
use crate::http::body::next_frame;

/// How long the rest of a refused body is read and thrown away, and how long it may pause.
const DRAIN_TIME: Duration = Duration::from_secs(10);
const DRAIN_PAUSE: Duration = Duration::from_secs(1);
/// A body that drips in smaller pieces than this still counts as stalled.
const PROGRESS: usize = 512;

/// Tells `peer` while the body keeps the server waiting. It also makes sure that the body gets read to its end when
/// the request is refused early: many clients read no reply until they have sent everything, and would see a reset
/// connection in place of the problem.
pub fn follow(request: Request<Incoming>, peer: &Arc<Peer>) -> Request<Body> {
    if request.body().is_end_stream() {
        return request.map(|_| Body::empty());
    }
    let sending = !request.headers().contains_key(EXPECT);
    request.map(|body| Body::new(Upload { body: Some(body), peer: Arc::clone(peer), sending }))
}

struct Upload {
    /// `None` once it has ended.
    body: Option<Incoming>,
    peer: Arc<Peer>,
    /// A client that sent `Expect: 100-continue` waits until the body is first polled.
    sending: bool,
}

impl HttpBody for Upload {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, hyper::Error>>> {
        self.sending = true;
        let Some(body) = &mut self.body else { return Poll::Ready(None) };
        let poll = Pin::new(&mut *body).poll_frame(context);
        match &poll {
            Poll::Pending => self.peer.shift(Phase::Working, Phase::Body),
            Poll::Ready(Some(Ok(frame))) if !body.is_end_stream() => {
                if frame.data_ref().is_some_and(|data| data.len() >= PROGRESS) {
                    self.peer.shift(Phase::Body, Phase::Working);
                }
            }
            Poll::Ready(_) => {
                self.body = None;
                self.peer.shift(Phase::Body, Phase::Working);
            }
        }
        poll
    }

    fn size_hint(&self) -> SizeHint {
        self.body.as_ref().map_or(SizeHint::with_exact(0), Incoming::size_hint)
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        if let Some(body) = self.body.take().filter(|_| self.sending)
            && let Ok(runtime) = tokio::runtime::Handle::try_current()
        {
            let peer = Arc::clone(&self.peer);
            runtime.spawn(async { timeout(DRAIN_TIME, drain(body, peer)).await });
        }
    }
}

async fn drain(mut body: Incoming, peer: Arc<Peer>) {
    while let Ok(Some(Ok(_))) = timeout(DRAIN_PAUSE, next_frame(&mut body)).await {
        // Those bytes were not the start of the next request.
        peer.shift(Phase::Head, Phase::Idle);
    }
}
