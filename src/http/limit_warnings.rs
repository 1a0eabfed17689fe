//! Warning the operator when a limit starts to refuse requests.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::limits::Limit;

/// If a limit has refused nothing for this long, its next refusal brings a new warning.
const WARN_AGAIN_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct LimitWarnings {
    last_refusals: Mutex<HashMap<Limit, Instant>>,
}

impl LimitWarnings {
    pub(crate) fn note_refusal(&self, limit: Limit) {
        let now = Instant::now();
        let previous = self.last_refusals.lock().insert(limit, now);
        if previous.is_none_or(|previous| now - previous >= WARN_AGAIN_AFTER) {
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
