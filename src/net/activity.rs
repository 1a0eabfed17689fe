//! What a connection is waiting for, and since when.

use std::sync::atomic::{AtomicBool, Ordering};

use hyper::body::Incoming;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::Instant;

use crate::limits::Client;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// For the server to read what has come on a new connection.
    Unread,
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

impl Phase {
    pub fn waits_for_client(self) -> bool {
        !matches!(self, Self::Unread | Self::Working | Self::Streaming)
    }
}

pub struct Activity {
    phase: Mutex<(Phase, Instant)>,
    surplus: AtomicBool,
    /// Whom the connection counts against.
    client: Mutex<Client>,
    pub evicted: Notify,
    /// Its head is long, and there is no memory for that.
    pub out_of_room: Notify,
    /// The rest of a request that the service has stopped reading.
    pub unread_body: Mutex<Option<Incoming>>,
    /// That rest is being thrown away, so the bytes that come are no new head.
    pub is_draining: AtomicBool,
}

impl Activity {
    /// A new connection is surplus until it is given a regular slot.
    pub fn new(peer: Client) -> Self {
        Self {
            phase: Mutex::new((Phase::Head, Instant::now())),
            surplus: true.into(),
            client: Mutex::new(peer),
            evicted: Notify::new(),
            out_of_room: Notify::new(),
            unread_body: Mutex::new(None),
            is_draining: false.into(),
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

    /// Enters `to`, but only from `from`, and says whether it did.
    pub fn shift(&self, from: Phase, to: Phase) -> bool {
        let mut phase = self.phase.lock();
        let is_from = phase.0 == from;
        if is_from {
            *phase = (to, Instant::now());
        }
        is_from
    }

    /// Notes an attempt to write, and whether the client took anything.
    pub fn wrote(&self, taken: bool) {
        let mut state = self.phase.lock();
        match state.0 {
            // A reply in several pieces is not over at the first flush.
            Phase::Idle | Phase::Head => *state = (Phase::Replying, Instant::now()),
            Phase::Replying | Phase::Streaming if taken => state.1 = Instant::now(),
            _ => {}
        }
    }
}
