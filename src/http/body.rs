//! Reading request bodies within limits of size, time and memory.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::{CONTENT_ENCODING, TRANSFER_ENCODING};
use axum::http::{Extensions, HeaderMap};
use futures_util::future::poll_immediate;
use http_body::Frame;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout};

use super::state::AppState;
use crate::limits::{Caller, SMALL_REQUEST_BYTES};
use crate::service::problem::{Problem, ProblemCode};
use crate::wire::input::InputError;
use crate::wire::input::text::byte_size;

pub(crate) const KIB: usize = 1024;
pub(crate) const MIB: usize = 1024 * KIB;

/// The caller that the middleware has put among a request's extensions.
pub(crate) fn caller_of(extensions: &Extensions) -> Caller {
    extensions.get::<Caller>().expect("every request has been given its caller").clone()
}

/// Reads a request body piece by piece.
pub(crate) struct BodyReader {
    body: Body,
    pub caller: Caller,
    /// The bytes that have come so far.
    pub received: usize,
    state: AppState,
    /// The time spent waiting for the client.
    waited: Duration,
}

impl FromRequest<AppState> for BodyReader {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &AppState) -> Result<Self, Problem> {
        refuse_compression(request.headers())?;
        let caller = caller_of(request.extensions());
        let state = AppState::clone(state);
        Ok(Self { body: request.into_body(), caller, received: 0, state, waited: Duration::ZERO })
    }
}

/// Refuses a body whose headers name a known compression. Unknown encodings are let through, because some clients put
/// their character set in `Content-Encoding`.
fn refuse_compression(headers: &HeaderMap) -> Result<(), Problem> {
    const COMPRESSIONS: [&str; 13] = [
        "gzip",
        "x-gzip",
        "deflate",
        "br",
        "zstd",
        "compress",
        "x-compress",
        "bzip2",
        "xz",
        "lz4",
        "snappy",
        "dcb",
        "dcz",
    ];

    let lists = headers.get_all(CONTENT_ENCODING).iter().chain(headers.get_all(TRANSFER_ENCODING));
    let encodings = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b','));
    for encoding in encodings.map(<[u8]>::trim_ascii) {
        if let Some(name) = COMPRESSIONS.iter().find(|name| encoding.eq_ignore_ascii_case(name.as_bytes())) {
            let detail = format!("The body is sent as `{name}`. Send it uncompressed.");
            return Err(Problem::new(ProblemCode::UnsupportedEncoding, detail));
        }
    }
    Ok(())
}

impl BodyReader {
    /// Reads the next piece, or gives `None` at the end. The whole body may have up to `limit` bytes.
    pub(crate) async fn next(&mut self, limit: usize) -> Result<Option<Bytes>, Problem> {
        self.check_size(limit)?;
        let frame = match poll_immediate(self.body.frame()).await {
            Some(frame) => frame,
            None => self.wait_for_frame().await?,
        };
        let Some(frame) = frame else { return Ok(None) };
        let frame =
            frame.map_err(|_| InputError::invalid("The body broke off before its end. Send it again."))?;

        // A frame of trailers has no data.
        let piece = frame.into_data().unwrap_or_default();
        self.received += piece.len();
        self.check_size(limit)?;
        Ok(Some(piece))
    }

    /// Reads the whole body. Memory is counted only for the bytes that have come, so a client that announces a large
    /// body and sends nothing holds no memory.
    pub(crate) async fn collect(mut self, limit: usize) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::with_capacity(self.min_size().min(SMALL_REQUEST_BYTES));
        self.read_rest(limit, &mut bytes).await?;
        Ok(bytes)
    }

    /// Adds the rest of the body to `bytes`.
    pub(crate) async fn read_rest(&mut self, limit: usize, bytes: &mut Vec<u8>) -> Result<(), Problem> {
        let limit = limit.min(self.caller.memory.limit());
        self.check_size(limit)?;
        self.caller.memory.check(self.min_size())?;
        while let Some(piece) = self.next(limit).await? {
            self.caller.memory.hold_at_least(self.received)?;
            if self.received > bytes.capacity() {
                // Growing by doubling would leave many small freed blocks, which no limit counts. So the buffer jumps
                // to the announced size, up to 1 MiB.
                let capacity = self.min_size().min(MIB).max(self.received);
                bytes.reserve(capacity - bytes.len());
            }
            bytes.extend_from_slice(&piece);
        }
        Ok(())
    }

    async fn wait_for_frame(&mut self) -> Result<Option<Result<Frame<Bytes>, axum::Error>>, Problem> {
        let started = Instant::now();
        let frame = timeout(self.time_for_next_piece(), self.body.frame()).await;
        self.waited += started.elapsed();

        // The request's turn ended when it had to wait for data, so it queues for a new one. See `Turns`.
        self.state.turns.wait(self.caller.requester).await;
        frame.map_err(|_| self.too_slow())
    }

    /// The bytes that have come, plus the bytes that `Content-Length` still promises. With this, a body that is too
    /// large can be refused before the client has sent it.
    fn min_size(&self) -> usize {
        let promised = usize::try_from(self.body.size_hint().lower()).unwrap_or(usize::MAX);
        promised.saturating_add(self.received)
    }

    fn check_size(&self, limit: usize) -> Result<(), Problem> {
        if self.min_size() <= limit {
            return Ok(());
        }
        let detail = format!("This route takes up to {}. Send a smaller body.", byte_size(limit));
        Err(Problem::new(ProblemCode::BodyTooLarge, detail))
    }

    /// The whole body may take the configured timeout, and one more second for each MiB that has come, so that a large
    /// file gets through at a fair speed. No single piece may take longer than the timeout.
    fn time_for_next_piece(&self) -> Duration {
        let timeout = self.state.config.body_timeout;
        let extra_time = Duration::from_secs((self.received / MIB) as u64);
        let time_left = (timeout + extra_time).saturating_sub(self.waited);
        time_left.min(timeout)
    }

    fn too_slow(&self) -> Problem {
        let received = self.received;
        let timeout = humantime::format_duration(self.state.config.body_timeout);
        let detail = format!(
            "The body stalled after {received} bytes. It may take {timeout}, and a second more for each MiB. Check \
             that `Content-Length` is right, and send it again."
        );
        Problem::new(ProblemCode::BodyTimeout, detail)
    }
}
