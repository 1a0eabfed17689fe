//! The record of what a connection is waiting for, and since when.

use std::sync::atomic::{AtomicBool, Ordering};

use hyper::body::Incoming;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::limits::Client;

/// What a connection is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Bytes have arrived on a new surplus connection, and the server has yet to read them.
    Unread,
    /// The client has yet to send its first request, or the rest of a request's head (its request line and headers).
    Head,
    /// The client has yet to send more of a request's body.
    Body,
    /// The server is working on a request.
    Working,
    /// An event stream is open, and waits for its next event.
    Streaming,
    /// The client has yet to read more of a reply.
    Replying,
    /// The connection is between requests.
    Idle,
}

impl Phase {
    /// Whether the client, and not the server, must act next.
    pub(crate) fn waits_for_client(self) -> bool {
        matches!(self, Self::Head | Self::Body | Self::Replying | Self::Idle)
    }
}

/// A phase, and the time at which the connection entered it or last made progress in it.
#[derive(Clone, Copy)]
pub(crate) struct TimedPhase {
    pub phase: Phase,
    pub since: Instant,
}

impl TimedPhase {
    fn starting_now(phase: Phase) -> Self {
        Self { phase, since: Instant::now() }
    }
}

/// The state of one connection, shared by its socket, its request's body, its time-outs and the table of slots.
pub(crate) struct Activity {
    current: Mutex<TimedPhase>,
    /// Whether the connection is over the limit on connections. `slots.rs` explains surplus and regular slots.
    is_surplus: AtomicBool,
    /// The client whose share of the limit this connection counts against.
    client: Mutex<Client>,
    /// This is notified when the connection's slot is given to another connection.
    pub evicted: Notify,
    /// This is notified when a long head needs a large read buffer, and none is free. See `socket.rs`.
    pub buffer_refused: Notify,
    /// The rest of a request's body, if the service stopped reading it early.
    pub unread_body: Mutex<Option<Incoming>>,
    /// Whether an unread body is being discarded. Bytes that arrive meanwhile are not the head of a new request.
    pub is_draining: AtomicBool,
}

impl Activity {
    /// A new connection counts as surplus until it is given a regular slot.
    pub(crate) fn new(peer: Client) -> Self {
        Self {
            current: Mutex::new(TimedPhase::starting_now(Phase::Head)),
            is_surplus: AtomicBool::new(true),
            client: Mutex::new(peer),
            evicted: Notify::new(),
            buffer_refused: Notify::new(),
            unread_body: Mutex::new(None),
            is_draining: AtomicBool::new(false),
        }
    }

    pub(crate) fn is_surplus(&self) -> bool {
        self.is_surplus.load(Ordering::Relaxed)
    }

    pub(crate) fn client(&self) -> Client {
        *self.client.lock()
    }

    /// Records that the connection now has a regular slot, which counts against `client`.
    pub(crate) fn become_regular(&self, client: Client) {
        *self.client.lock() = client;
        self.is_surplus.store(false, Ordering::Relaxed);
    }

    pub(crate) fn phase(&self) -> Phase {
        self.timed_phase().phase
    }

    pub(crate) fn timed_phase(&self) -> TimedPhase {
        *self.current.lock()
    }

    pub(crate) fn enter(&self, phase: Phase) {
        *self.current.lock() = TimedPhase::starting_now(phase);
    }

    /// Enters the phase `to` only if the connection is in the phase `from`. Returns whether the phase changed.
    pub(crate) fn transition(&self, from: Phase, to: Phase) -> bool {
        let mut current = self.current.lock();
        if current.phase != from {
            return false;
        }
        *current = TimedPhase::starting_now(to);
        true
    }

    /// Records an attempt to write to the socket. `made_progress` is false if the send buffer was full.
    pub(crate) fn record_write(&self, made_progress: bool) {
        let mut current = self.current.lock();
        match current.phase {
            // The socket assumes that a reply has ended whenever hyper flushes. This write shows that it had not.
            Phase::Idle | Phase::Head => *current = TimedPhase::starting_now(Phase::Replying),
            Phase::Replying | Phase::Streaming if made_progress => current.since = Instant::now(),
            _ => {}
        }
    }
}
