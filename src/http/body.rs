//! Reading request bodies within a limit.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::header::EXPECT;
use http_body::{Frame, SizeHint};

use super::problem::{Code, Problem};
use crate::input::InputError;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;

/// How long the rest of a refused body is read and thrown away.
const DRAIN_TIME: Duration = Duration::from_secs(10);

/// A request body, piece by piece.
pub struct Pieces {
    body: Body,
    limit: usize,
    received: usize,
}

impl Pieces {
    pub fn new(body: Body, limit: usize) -> Self {
        Self { body, limit, received: 0 }
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>, Problem> {
        // The hint is what remains of `Content-Length`, so an announced excess is refused before it is sent.
        self.check(self.body.size_hint().lower())?;
        let Some(frame) = next_frame(&mut self.body).await else { return Ok(None) };
        let frame =
            frame.map_err(|_| InputError::invalid("The body broke off before its end. Send it again."))?;
        let piece = frame.into_data().unwrap_or_default();
        self.received += piece.len();
        self.check(0)?;
        Ok(Some(piece))
    }

    pub async fn collect(mut self) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        while let Some(piece) = self.next().await? {
            bytes.extend_from_slice(&piece);
        }
        Ok(bytes)
    }

    fn check(&self, to_come: u64) -> Result<(), Problem> {
        if to_come.saturating_add(self.received as u64) <= self.limit as u64 {
            return Ok(());
        }
        let (count, unit) =
            if self.limit >= MIB { (self.limit / MIB, "MiB") } else { (self.limit / KIB, "KiB") };
        Err(Problem::new(
            Code::BodyTooLarge,
            format!("This route takes up to {count} {unit}. Send a smaller body."),
        ))
    }
}

async fn next_frame(body: &mut Body) -> Option<Result<Frame<Bytes>, axum::Error>> {
    poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await
}

/// Makes sure that a body gets read to its end even when its request is refused early. Many clients read no
/// reply until they have sent everything, and would see a reset connection in place of the problem.
pub fn drain_if_unread(request: Request) -> Request {
    if request.body().is_end_stream() {
        return request;
    }
    let sending = !request.headers().contains_key(EXPECT);
    request.map(|body| Body::new(Draining { body, sending }))
}

struct Draining {
    body: Body,
    /// More is on its way. A client that sent `Expect: 100-continue` waits until the body is first polled.
    sending: bool,
}

impl HttpBody for Draining {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.sending = matches!(frame, Some(Ok(_)));
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Draining {
    fn drop(&mut self) {
        if let (true, Ok(runtime)) = (self.sending, tokio::runtime::Handle::try_current()) {
            let mut body = std::mem::take(&mut self.body);
            let drain = async move { while let Some(Ok(_)) = next_frame(&mut body).await {} };
            runtime.spawn(async { tokio::time::timeout(DRAIN_TIME, drain).await });
        }
    }
}
