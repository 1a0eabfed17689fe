//! A request's body as it comes off the socket.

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

/// How long the rest of a refused body is read and thrown away, and how long it may pause.
const MAX_DRAIN_TIME: Duration = Duration::from_secs(10);
const MAX_DRAIN_PAUSE: Duration = Duration::from_secs(1);
/// A body that drips in smaller pieces than this still counts as stalled.
const MIN_PROGRESS_BYTES: usize = 512;

/// Tells `activity` while the body keeps the server waiting, and leaves it whatever the service does not read.
pub fn watch(request: Request<Incoming>, activity: &Arc<Activity>) -> Request<Body> {
    if request.body().is_end_stream() {
        return request.map(|_| Body::empty());
    }
    request.map(|body| Body::new(WatchedBody { body: Some(body), activity: Arc::clone(activity) }))
}

/// Reads and throws away the rest of a request that was answered early, and says whether there is any. Many clients
/// read no reply until they have sent everything, even after `Expect: 100-continue`, and would see a reset connection.
///
/// It must not start before the reply is ready, or hyper would invite a waiting client to send.
pub fn discard_rest(activity: &Arc<Activity>) -> bool {
    let Some(body) = activity.unread_body.lock().take() else { return false };
    activity.is_draining.store(true, Ordering::Relaxed);
    let activity = Arc::clone(activity);
    tokio::spawn(async move {
        let _ = timeout(MAX_DRAIN_TIME, drain(body, &activity)).await;
        activity.is_draining.store(false, Ordering::Relaxed);
    });
    true
}

struct WatchedBody {
    /// `None` once it has ended.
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
                self.activity.shift(Phase::Working, Phase::Body);
            }
            Poll::Ready(Some(Ok(frame))) if !body.is_end_stream() => {
                if frame.data_ref().is_some_and(|data| data.len() >= MIN_PROGRESS_BYTES) {
                    self.activity.shift(Phase::Body, Phase::Working);
                }
            }
            Poll::Ready(_) => {
                self.body = None;
                self.activity.shift(Phase::Body, Phase::Working);
            }
        }
        poll
    }

    fn size_hint(&self) -> SizeHint {
        self.body.as_ref().map_or(SizeHint::with_exact(0), Incoming::size_hint)
    }
}

impl Drop for WatchedBody {
    fn drop(&mut self) {
        if let Some(body) = self.body.take() {
            *self.activity.unread_body.lock() = Some(body);
        }
    }
}

async fn drain(mut body: Incoming, activity: &Activity) {
    while let Ok(Some(Ok(_))) = timeout(MAX_DRAIN_PAUSE, body.frame()).await {
        // Those bytes were not the start of the next request.
        activity.shift(Phase::Head, Phase::Idle);
    }
}
