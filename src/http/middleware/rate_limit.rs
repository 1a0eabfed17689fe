//! The optional limit on each client's requests.

use std::sync::atomic::{AtomicUsize, Ordering};

use governor::DefaultKeyedRateLimiter;
use governor::clock::Clock;

use crate::http::config::Rate;
use crate::http::problem::{Problem, ProblemCode};
use crate::limits::{Client, Limit};

/// Clients whose allowance is whole again are forgotten when the table has doubled, but never below this size.
const MIN_CLIENTS_TO_SWEEP: usize = 1024;

pub struct RateLimiter {
    rate: Rate,
    clients: DefaultKeyedRateLimiter<Client>,
    sweep_at: AtomicUsize,
}

impl RateLimiter {
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            clients: DefaultKeyedRateLimiter::keyed(rate.quota),
            sweep_at: MIN_CLIENTS_TO_SWEEP.into(),
        }
    }

    /// Counts a request.
    pub fn admit(&self, client: Client) -> Result<(), Problem> {
        if self.clients.len() >= self.sweep_at.load(Ordering::Relaxed) {
            self.clients.retain_recent();
            self.clients.shrink_to_fit();
            self.sweep_at.store((2 * self.clients.len()).max(MIN_CLIENTS_TO_SWEEP), Ordering::Relaxed);
        }
        self.clients.check_key(&client).map_err(|refusal| {
            let wait = refusal.wait_time_from(self.clients.clock().now());
            let (count, unit) = (self.rate.quota.burst_size(), self.rate.unit);
            let detail = format!("The limit for a client is {count} a {unit}. Wait as `Retry-After` says.");
            Problem::new(ProblemCode::RateLimited, detail).refused(Limit::Rate.refuse_for(wait))
        })
    }
}
