//! Reading request bodies within limits of size, time and memory.

use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::header::{CONTENT_ENCODING, TRANSFER_ENCODING};
use axum::http::{Extensions, HeaderMap};
use futures_util::future::poll_immediate;
use http_body_util::BodyExt;
use tokio::time::{Instant, timeout};

use super::problem::{Problem, ProblemCode};
use super::state::AppState;
use crate::limits::{Caller, SMALL_REQUEST_BYTES};
use crate::wire::input::InputError;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;

/// The caller that the middleware has put among a request's extensions.
pub fn caller_of(extensions: &Extensions) -> Caller {
    extensions.get::<Caller>().expect("every request has been given its caller").clone()
}

/// A request body, piece by piece.
pub struct BodyReader {
    body: Body,
    pub caller: Caller,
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

/// Other words are let through, because some clients put their character set in `Content-Encoding`.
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
    let mut codings = lists.flat_map(|list| list.as_bytes().split(|&byte| byte == b','));
    let known = |coding: &[u8]| {
        COMPRESSIONS.into_iter().find(|name| coding.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
    };
    codings.find_map(known).map_or(Ok(()), |name| {
        Err(Problem::new(
            ProblemCode::UnsupportedEncoding,
            format!("The body is sent as `{name}`. Send it uncompressed."),
        ))
    })
}

impl BodyReader {
    /// The next piece of a body that may have `limit` bytes in all.
    pub async fn next(&mut self, limit: usize) -> Result<Option<Bytes>, Problem> {
        self.check_size(limit)?;
        let frame = match poll_immediate(self.body.frame()).await {
            Some(frame) => frame,
            None => {
                let started = Instant::now();
                let frame = timeout(self.time_for_next_piece(), self.body.frame()).await;
                self.waited += started.elapsed();
                // The request's first turn ended when it had to wait.
                self.state.turns.wait(self.caller.requester).await;
                frame.map_err(|_| self.too_slow())?
            }
        };
        let Some(frame) = frame else { return Ok(None) };
        let frame =
            frame.map_err(|_| InputError::invalid("The body broke off before its end. Send it again."))?;
        let piece = frame.into_data().unwrap_or_default();
        self.received += piece.len();
        self.check_size(limit)?;
        Ok(Some(piece))
    }

    /// The whole body. Memory is held only for bytes that have come, so a client that announces much and sends
    /// nothing holds none.
    pub async fn collect(mut self, limit: usize) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::with_capacity(self.min_size().min(SMALL_REQUEST_BYTES));
        self.read_rest(limit, &mut bytes).await?;
        Ok(bytes)
    }

    /// Adds the rest of the body to `bytes`.
    pub async fn read_rest(&mut self, limit: usize, bytes: &mut Vec<u8>) -> Result<(), Problem> {
        let limit = limit.min(self.caller.memory.limit());
        self.check_size(limit)?;
        self.caller.memory.check(self.min_size())?;
        while let Some(piece) = self.next(limit).await? {
            self.caller.memory.hold_at_least(self.received)?;
            if self.received > bytes.capacity() {
                // To double its way up would leave a trail of freed blocks, which no limit counts.
                bytes.reserve(self.min_size().min(MIB).max(self.received) - bytes.len());
            }
            bytes.extend_from_slice(&piece);
        }
        Ok(())
    }

    /// The hint is what remains of `Content-Length`, so an announced excess is refused before it is sent.
    fn min_size(&self) -> usize {
        usize::try_from(self.body.size_hint().lower()).unwrap_or(usize::MAX).saturating_add(self.received)
    }

    fn check_size(&self, limit: usize) -> Result<(), Problem> {
        if self.min_size() <= limit {
            return Ok(());
        }
        let (count, unit) = if limit >= MIB { (limit / MIB, "MiB") } else { (limit / KIB, "KiB") };
        Err(Problem::new(
            ProblemCode::BodyTooLarge,
            format!("This route takes up to {count} {unit}. Send a smaller body."),
        ))
    }

    /// How long the next piece may take. Each MiB earns a second, so that a large file on a fair line gets through.
    fn time_for_next_piece(&self) -> Duration {
        let earned = Duration::from_secs((self.received / MIB) as u64);
        let timeout = self.state.config.body_timeout;
        (timeout + earned).saturating_sub(self.waited).min(timeout)
    }

    fn too_slow(&self) -> Problem {
        let (received, timeout) = (self.received, humantime::format_duration(self.state.config.body_timeout));
        let detail = format!(
            "The body stalled after {received} bytes. It may take {timeout}, and a second more for each MiB. Check \
             that `Content-Length` is right, and send it again."
        );
        Problem::new(ProblemCode::BodyTimeout, detail)
    }
}
