//! What the client and the operator are told when a limit refuses a request.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::problem::{Problem, ProblemCode};
use crate::limits::{Limit, Refusal};

/// A limit that has refused nothing for this long is news again when it next does.
const QUIET_SPELL: Duration = Duration::from_secs(60);

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (code, cause) = match refusal.limit {
            Limit::Connections => {
                (ProblemCode::Busy, "The server has no room for another connection of yours.")
            }
            Limit::Streams => (
                ProblemCode::Busy,
                "The server has no room for another event stream of yours. You can poll the session meanwhile.",
            ),
            Limit::Rate => (ProblemCode::RateLimited, "You have made too many requests."),
            Limit::Sessions => (
                ProblemCode::TooManySessions,
                "The server has no room for another session of yours. Delete those that you are done with.",
            ),
            Limit::SessionMemory => (
                ProblemCode::Busy,
                "The sessions of this game's creator take all the memory that they may. Delete those that are done with.",
            ),
            Limit::StoreMemory => (
                ProblemCode::TooManySessions,
                "The session store is nearly out of memory, and keeps the rest for the games that it has.",
            ),
            Limit::RequestMemory => {
                (ProblemCode::Busy, "The server has no room for another large body or reply.")
            }
            Limit::LongSearches => (ProblemCode::Busy, "Too many long searches are waiting."),
            Limit::ShortWork => (ProblemCode::Busy, "Too much work is waiting."),
            Limit::SessionRequests => {
                (ProblemCode::Busy, "Too many of your requests for sessions are waiting.")
            }
        };
        Self::new(code, format!("{cause} Nothing was changed: try again as `Retry-After` says."))
            .refused(refusal)
    }
}

/// Warns the operator when a limit starts to refuse requests.
#[derive(Default)]
pub struct LimitWarnings {
    last_refusals: Mutex<HashMap<Limit, Instant>>,
}

impl LimitWarnings {
    pub fn note_refusal(&self, limit: Limit) {
        let now = Instant::now();
        let before = self.last_refusals.lock().insert(limit, now);
        if before.is_none_or(|before| now - before >= QUIET_SPELL) {
            tracing::warn!("{} has started to refuse requests", name_for_operator(limit));
        }
    }
}

fn name_for_operator(limit: Limit) -> &'static str {
    match limit {
        Limit::Connections => "the limit on connections (--max-connections)",
        Limit::Streams => "the limit on event streams (--max-streams)",
        Limit::Rate => "the limit on a client's rate (--rate-limit)",
        Limit::Sessions => "the limit on sessions (--max-sessions)",
        Limit::SessionMemory => "the limit on the memory of sessions (--max-sessions)",
        Limit::StoreMemory => {
            "the limit on the store's memory for new sessions (four fifths of its maxmemory)"
        }
        Limit::RequestMemory => "the limit on the memory of requests (--body-memory-mib)",
        Limit::LongSearches => "the limit on waiting long searches (--solver-queue)",
        Limit::ShortWork => "the limit on waiting short work (--solver-threads)",
        Limit::SessionRequests => "the limit on requests that wait for the store or for one session",
    }
}
