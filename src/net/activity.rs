//! What a connection is waiting for, and since when.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use hyper::body::Incoming;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::limits::Client;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// For the rest of a request's head, or for the first request.
    Head,
    /// For more of a request's body.
    Body,
    /// For the server.
    Working,
    /// For the next event of a stream.
    Streaming,
    /// For the client to take more of a reply.
    Replying,
    /// For the next request.
    Idle,
}

pub struct Activity {
    phase: Mutex<(Phase, Instant)>,
    surplus: AtomicBool,
    /// Whom the connection counts against.
    client: Mutex<Client>,
    pub evicted: Notify,
    /// The rest of a request that the service has stopped reading.
    pub unread_body: Mutex<Option<Incoming>>,
}

impl Activity {
    /// A new connection is surplus until it is given a regular slot.
    pub fn new(peer: Client) -> Self {
        Self {
            phase: Mutex::new((Phase::Head, Instant::now())),
            surplus: true.into(),
            client: Mutex::new(peer),
            evicted: Notify::new(),
            unread_body: Mutex::new(None),
        }
    }

    pub fn is_surplus(&self) -> bool {
        self.surplus.load(Ordering::Relaxed)
    }

    pub fn client(&self) -> Client {
        *self.client.lock()
    }

    pub fn become_regular(&self, client: Client) {
        *self.client.lock() = client;
        self.surplus.store(false, Ordering::Relaxed);
    }

    pub fn phase(&self) -> (Phase, Instant) {
        *self.phase.lock()
    }

    pub fn enter(&self, phase: Phase) {
        *self.phase.lock() = (phase, Instant::now());
    }

    /// Enters `to`, but only from `from`.
    pub fn shift(&self, from: Phase, to: Phase) {
        let mut phase = self.phase.lock();
        if phase.0 == from {
            *phase = (to, Instant::now());
        }
    }

    /// Notes an attempt to write, and whether the client took anything.
    fn wrote(&self, taken: bool) {
        let mut state = self.phase.lock();
        match state.0 {
            // A reply in several pieces is not over at the first flush.
            Phase::Idle | Phase::Head => *state = (Phase::Replying, Instant::now()),
            Phase::Replying | Phase::Streaming if taken => state.1 = Instant::now(),
            _ => {}
        }
    }
}

/// A socket that tells its [`Activity`] when bytes move.
pub struct Socket {
    pub stream: TcpStream,
    pub activity: Arc<Activity>,
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.activity.shift(Phase::Idle, Phase::Head);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.activity.wrote(written.is_ready());
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper flushes only once it has written all that it holds.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.activity.shift(Phase::Replying, Phase::Idle);
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
