//! Reading request bodies within limits of size, time and memory.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{FromRequest, Request};
use futures_util::future::poll_immediate;
use http_body::Frame;
use tokio::time::{Instant, timeout};

use super::Shared;
use super::allowance::Share;
use super::problem::{Code, Problem};
use crate::wire::input::InputError;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;

/// A body of up to this size needs no room, so that large ones never keep a move out. The limit on connections
/// bounds how many there are.
pub const SMALL: usize = 16 * KIB;

/// Memory for one request's body, and then for its reply's.
pub struct Room(Share);

impl Room {
    pub fn new(services: &Shared) -> Self {
        Self(services.bodies.share())
    }

    pub fn hold(&mut self, bytes: usize) -> Result<(), Problem> {
        let amount = if bytes <= SMALL { 0 } else { bytes.min(self.0.allowance().limit()) };
        self.0.resize(amount).map_err(|_| no_room())
    }

    /// Holds room for a reply until the client has taken all of it, or has left.
    pub fn keep(mut self, reply: Vec<u8>) -> Result<Bytes, Problem> {
        struct Kept {
            reply: Vec<u8>,
            _room: Room,
        }

        impl AsRef<[u8]> for Kept {
            fn as_ref(&self) -> &[u8] {
                &self.reply
            }
        }

        self.hold(reply.len())?;
        Ok(if reply.len() <= SMALL { reply.into() } else { Bytes::from_owner(Kept { reply, _room: self }) })
    }
}

fn no_room() -> Problem {
    Problem::new(Code::Busy, "The server holds as many large bodies as it may. Try again shortly.")
}

/// A request body, piece by piece.
pub struct Pieces {
    body: Body,
    pub room: Room,
    pub received: usize,
    timeout: Duration,
    /// The time spent waiting for the client.
    waited: Duration,
}

impl FromRequest<Shared> for Pieces {
    type Rejection = Infallible;

    async fn from_request(request: Request, services: &Shared) -> Result<Self, Infallible> {
        let (room, timeout) = (Room::new(services), services.body_timeout);
        Ok(Self { body: request.into_body(), room, received: 0, timeout, waited: Duration::ZERO })
    }
}

impl Pieces {
    /// The next piece of a body that may have `limit` bytes in all.
    pub async fn next(&mut self, limit: usize) -> Result<Option<Bytes>, Problem> {
        self.check_size(limit)?;
        let frame = match poll_immediate(next_frame(&mut self.body)).await {
            Some(frame) => frame,
            None => {
                let started = Instant::now();
                let frame = timeout(self.patience(), next_frame(&mut self.body)).await;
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

    /// The whole body, and the room that it takes. Room is taken only for bytes that have come, so a client that
    /// announces much and sends nothing holds none.
    pub async fn collect(mut self, limit: usize) -> Result<(Vec<u8>, Room), Problem> {
        let allowance = self.room.0.allowance();
        let limit = limit.min(allowance.limit());
        self.check_size(limit)?;
        if self.least_size() > SMALL && self.least_size() > allowance.limit() - allowance.used() {
            return Err(no_room());
        }
        let mut bytes = Vec::new();
        while let Some(piece) = self.next(limit).await? {
            self.room.hold(self.received)?;
            bytes.extend_from_slice(&piece);
        }
        Ok((bytes, self.room))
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

pub async fn next_frame<B: HttpBody + Unpin>(body: &mut B) -> Option<Result<Frame<B::Data>, B::Error>> {
    poll_fn(|context| Pin::new(&mut *body).poll_frame(context)).await
}
