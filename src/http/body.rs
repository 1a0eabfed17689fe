//! Reading request bodies within limits of size, time and memory.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_ENCODING, TRANSFER_ENCODING};
use futures_util::future::poll_immediate;
use http_body_util::BodyExt;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout};

use super::problem::{Code, Problem};
use super::state::AppState;
use crate::wire::input::InputError;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;

/// A body of up to this size needs no permit, so that large ones never keep a move out. The limit on connections
/// bounds how many there are.
const SMALL: usize = 16 * KIB;

/// The right to hold one request's body in memory, and then its reply's.
pub struct BodyPermit {
    state: AppState,
    bytes: Option<OwnedSemaphorePermit>,
}

impl BodyPermit {
    pub fn new(state: &AppState) -> Self {
        Self { state: AppState::clone(state), bytes: None }
    }

    /// Grows or shrinks to `bytes`. It never waits: if the others hold too much, the request is refused.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Problem> {
        let wanted = if bytes <= SMALL { 0 } else { bytes.min(self.state.config.body_memory) };
        let held = self.bytes.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        if wanted > held {
            let more = u32::try_from(wanted - held).map_err(Problem::internal)?;
            let mut permit = Arc::clone(&self.state.body_memory)
                .try_acquire_many_owned(more)
                .map_err(|_| out_of_memory())?;
            self.bytes.take().into_iter().for_each(|held| permit.merge(held));
            self.bytes = Some(permit);
        } else if let Some(permit) = &mut self.bytes {
            drop(permit.split(held - wanted));
        }
        Ok(())
    }

    /// Holds the permit for a reply until the client has taken all of it, or has left.
    pub fn keep(mut self, reply: Vec<u8>) -> Result<Bytes, Problem> {
        struct Kept {
            reply: Vec<u8>,
            _permit: BodyPermit,
        }

        impl AsRef<[u8]> for Kept {
            fn as_ref(&self) -> &[u8] {
                &self.reply
            }
        }

        self.resize(reply.len())?;
        Ok(if reply.len() <= SMALL { reply.into() } else { Bytes::from_owner(Kept { reply, _permit: self }) })
    }
}

fn out_of_memory() -> Problem {
    Problem::new(Code::Busy, "The server holds as many large bodies as it may. Try again shortly.")
}

/// A request body, piece by piece.
pub struct BodyReader {
    body: Body,
    pub permit: BodyPermit,
    pub received: usize,
    timeout: Duration,
    /// The time spent waiting for the client.
    waited: Duration,
}

impl FromRequest<AppState> for BodyReader {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &AppState) -> Result<Self, Problem> {
        refuse_compression(request.headers())?;
        let (permit, timeout) = (BodyPermit::new(state), state.config.body_timeout);
        Ok(Self { body: request.into_body(), permit, received: 0, timeout, waited: Duration::ZERO })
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
            Code::UnsupportedEncoding,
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
                let frame = timeout(self.patience(), self.body.frame()).await;
                self.waited += started.elapsed();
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

    /// The whole body, and its permit. That is taken only for bytes that have come, so a client that
    /// announces much and sends nothing holds none.
    pub async fn collect(mut self, limit: usize) -> Result<(Vec<u8>, BodyPermit), Problem> {
        let mut bytes = Vec::new();
        self.read_rest(limit, &mut bytes).await?;
        Ok((bytes, self.permit))
    }

    /// Adds the rest of the body to `bytes`.
    pub async fn read_rest(&mut self, limit: usize, bytes: &mut Vec<u8>) -> Result<(), Problem> {
        let state = &self.permit.state;
        let limit = limit.min(state.config.body_memory);
        self.check_size(limit)?;
        if self.least_size() > SMALL && self.least_size() > state.body_memory.available_permits() {
            return Err(out_of_memory());
        }
        while let Some(piece) = self.next(limit).await? {
            self.permit.resize(self.received)?;
            bytes.extend_from_slice(&piece);
        }
        Ok(())
    }

    /// The hint is what remains of `Content-Length`, so an announced excess is refused before it is sent.
    fn least_size(&self) -> usize {
        usize::try_from(self.body.size_hint().lower()).unwrap_or(usize::MAX).saturating_add(self.received)
    }

    fn check_size(&self, limit: usize) -> Result<(), Problem> {
        if self.least_size() <= limit {
            return Ok(());
        }
        let (count, unit) = if limit >= MIB { (limit / MIB, "MiB") } else { (limit / KIB, "KiB") };
        Err(Problem::new(
            Code::BodyTooLarge,
            format!("This route takes up to {count} {unit}. Send a smaller body."),
        ))
    }

    /// How long the next piece may take. Each MiB earns a second, so that a large file on a fair line gets through.
    fn patience(&self) -> Duration {
        let earned = Duration::from_secs((self.received / MIB) as u64);
        (self.timeout + earned).saturating_sub(self.waited).min(self.timeout)
    }

    fn too_slow(&self) -> Problem {
        let (received, timeout) = (self.received, humantime::format_duration(self.timeout));
        let detail = format!(
            "The body stalled after {received} bytes. It may take {timeout}, and a second more for each MiB. Check \
             that `Content-Length` is right, and send it again."
        );
        Problem::new(Code::BodyTimeout, detail)
    }
}
