//! The optional limit on each client's requests.

use std::sync::atomic::{AtomicUsize, Ordering};

use governor::DefaultKeyedRateLimiter;
use governor::clock::Clock;

use crate::http::config::Rate;
use crate::limits::{Client, Limit};
use crate::service::problem::{Problem, ProblemCode};

/// Idle clients are swept out of the table only once it holds at least this many clients.
const MIN_CLIENTS_TO_SWEEP: usize = 1024;

pub(crate) struct RateLimiter {
    rate: Rate,
    clients: DefaultKeyedRateLimiter<Client>,
    /// The number of clients at which the table is next swept.
    sweep_at: AtomicUsize,
}

impl RateLimiter {
    pub(crate) fn new(rate: Rate) -> Self {
        Self {
            rate,
            clients: DefaultKeyedRateLimiter::keyed(rate.quota),
            sweep_at: MIN_CLIENTS_TO_SWEEP.into(),
        }
    }

    /// Counts a request, and refuses it if its client is past the limit.
    pub(crate) fn admit(&self, client: Client) -> Result<(), Problem> {
        if self.clients.len() >= self.sweep_at.load(Ordering::Relaxed) {
            self.sweep();
        }
        let Err(too_early) = self.clients.check_key(&client) else { return Ok(()) };

        let wait = too_early.wait_time_from(self.clients.clock().now());
        let count = self.rate.quota.burst_size();
        let unit = self.rate.unit;
        let detail = format!("The limit for a client is {count} a {unit}. Wait as `Retry-After` says.");
        Err(Problem::new(ProblemCode::RateLimited, detail)
            .with_refusal(Limit::Rate.refuse_with_retry_after(wait)))
    }

    /// Forgets the clients that have their whole allowance again. The next sweep comes when the table has doubled.
    fn sweep(&self) {
        self.clients.retain_recent();
        self.clients.shrink_to_fit();
        let next_sweep = (2 * self.clients.len()).max(MIN_CLIENTS_TO_SWEEP);
        self.sweep_at.store(next_sweep, Ordering::Relaxed);
    }
}
