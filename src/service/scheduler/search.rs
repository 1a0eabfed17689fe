//! A search that a request is waiting for. It makes one job for each lane in which the search is attempted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::attempt::{Allowance, Attempt};
use super::cost::Cost;
use super::job::{Job, JobOutput};
use super::queue::Ticket;
use crate::games::budget::Budget;
use crate::limits::Caller;

/// This is called when a search finishes, with two durations: how long the search took to reach its last attempt, and
/// how long that attempt ran.
pub(crate) type SearchObserver = Arc<dyn Fn(Duration, Duration) + Send + Sync>;

/// The computation of a search, which is called once for each attempt.
pub(crate) type SearchWork = Arc<dyn Fn(Budget) -> JobOutput + Send + Sync>;

/// What all searches of one scheduler have in common.
pub(crate) struct SearchContext {
    /// How many bytes each search may use.
    pub memory: usize,
    /// This is set when the service is stopping.
    pub is_closed: Arc<AtomicBool>,
    pub observer: SearchObserver,
}

/// A search that has not finished yet. Dropping it stops the attempt that is running, if there is one.
pub(crate) struct PendingSearch<'a> {
    context: &'a SearchContext,
    caller: &'a Caller,
    /// All attempts share one ticket, so the search keeps its seniority in each queue.
    ticket: Ticket,
    arrived: Instant,
    cost: Cost,
    time_limit: Option<Duration>,
    work: SearchWork,
    is_abandoned: Arc<AtomicBool>,
}

impl<'a> PendingSearch<'a> {
    pub(crate) fn new(
        context: &'a SearchContext,
        caller: &'a Caller,
        ticket: Ticket,
        cost: Cost,
        time_limit: Option<Duration>,
        work: SearchWork,
    ) -> Self {
        let arrived = Instant::now();
        Self { context, caller, ticket, arrived, cost, time_limit, work, is_abandoned: Arc::default() }
    }

    /// Returns an attempt that may use the search's whole budget.
    pub(crate) fn full_job(&self) -> Job {
        self.job(None)
    }

    /// Returns an attempt that is cut off when it outgrows `allowance`.
    pub(crate) fn trial_job(&self, allowance: Allowance) -> Job {
        self.job(Some(allowance))
    }

    fn job(&self, allowance: Option<Allowance>) -> Job {
        let attempt = Attempt {
            time_limit: self.time_limit,
            memory: self.context.memory,
            allowance,
            is_abandoned: Arc::clone(&self.is_abandoned),
            is_closed: Arc::clone(&self.context.is_closed),
        };
        let work = Arc::clone(&self.work);
        let observer = Arc::clone(&self.context.observer);
        let arrived = self.arrived;
        let run_and_observe = move || {
            let started = Instant::now();
            let output = attempt.run(&*work)?;
            observer(started - arrived, started.elapsed());
            Some(output)
        };

        let max_time = match allowance {
            Some(allowance) => Some(allowance.time),
            None => self.time_limit,
        };
        Job {
            caller: self.caller.clone(),
            ticket: self.ticket,
            memory: self.cost.memory,
            max_time,
            work: Box::new(run_and_observe),
        }
    }
}

impl Drop for PendingSearch<'_> {
    fn drop(&mut self) {
        self.is_abandoned.store(true, Ordering::Relaxed);
    }
}
