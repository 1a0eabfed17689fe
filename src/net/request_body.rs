//! Watches a request's body as the service reads it, and discards any part that the service leaves unread.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::Request;
use http_body::{Frame, SizeHint};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use tokio::time::timeout;

use super::activity::{Activity, Phase};

/// How long the server goes on discarding an unread body.
const MAX_DRAIN_TIME: Duration = Duration::from_secs(10);

/// The server stops discarding an unread body when no more of it arrives for this long.
const MAX_DRAIN_PAUSE: Duration = Duration::from_secs(1);

/// A smaller piece of a body does not count as progress, so a client cannot avoid eviction by trickling bytes.
const MIN_PROGRESS_BYTES: usize = 512;

/// Wraps the request's body so that `activity` shows when the server is waiting for it. If the service drops the body
/// early, the rest is kept in `activity` for [`discard_rest`].
pub(crate) fn watch(request: Request<Incoming>, activity: &Arc<Activity>) -> Request<Body> {
    if request.body().is_end_stream() {
        return request.map(|_| Body::empty());
    }
    request.map(|body| Body::new(WatchedBody { body: Some(body), activity: Arc::clone(activity) }))
}

/// Starts to read and discard the rest of a request that was answered early. Returns whether any was left unread.
///
/// Many clients read no reply until they have sent everything, even after `Expect: 100-continue`. If the server just
/// closed the connection, they would see a reset and not the reply.
///
/// Call this only once the reply is ready. Otherwise hyper would send `100 Continue` and so ask for the body.
pub(crate) fn discard_rest(activity: &Arc<Activity>) -> bool {
    let Some(body) = activity.unread_body.lock().take() else { return false };

    activity.is_draining.store(true, Ordering::Relaxed);
    let activity = Arc::clone(activity);
    tokio::spawn(async move {
        let _ = timeout(MAX_DRAIN_TIME, drain(body, &activity)).await;
        activity.is_draining.store(false, Ordering::Relaxed);
    });
    true
}

/// Reads `body` until it ends, fails or pauses for too long.
async fn drain(mut body: Incoming, activity: &Activity) {
    while let Ok(Some(Ok(_frame))) = timeout(MAX_DRAIN_PAUSE, body.frame()).await {
        // The socket mistook these bytes for the start of the next request, so undo its change of phase.
        activity.transition(Phase::Head, Phase::Idle);
    }
}

struct WatchedBody {
    /// This is `None` once the body has ended.
    body: Option<Incoming>,
    activity: Arc<Activity>,
}

impl HttpBody for WatchedBody {
    type Data = Bytes;
    type Error = hyper::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, hyper::Error>>> {
        let Some(body) = &mut self.body else { return Poll::Ready(None) };
        let poll = Pin::new(&mut *body).poll_frame(context);

        match &poll {
            Poll::Pending => {
                self.activity.transition(Phase::Working, Phase::Body);
            }
            Poll::Ready(Some(Ok(frame))) if !body.is_end_stream() => {
                let length = frame.data_ref().map_or(0, Bytes::len);
                if length >= MIN_PROGRESS_BYTES {
                    self.activity.transition(Phase::Body, Phase::Working);
                }
            }
            // The body has ended or failed.
            Poll::Ready(_) => {
                self.body = None;
                self.activity.transition(Phase::Body, Phase::Working);
            }
        }
        poll
    }

    fn size_hint(&self) -> SizeHint {
        match &self.body {
            Some(body) => body.size_hint(),
            None => SizeHint::with_exact(0),
        }
    }
}

impl Drop for WatchedBody {
    fn drop(&mut self) {
        if let Some(body) = self.body.take() {
            *self.activity.unread_body.lock() = Some(body);
        }
    }
}
