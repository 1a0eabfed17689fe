//! Runs all heavy work, so that a small job never has to wait for a large one.
//!
//! A *lane* is a set of threads with its own queue. There are five:
//!
//! - Three *trial lanes* allow a search 10, 50 and 250 ms of processor time, and a small part of its memory.
//! - The *long lane* allows a search its whole budget.
//! - The *move lane* is only for the opponent's moves in live games on small boards.
//!
//! Nobody can tell in advance how much a search needs, so it takes a thread of the long lane if one is free. Otherwise
//! it runs in each trial lane in turn, and starts afresh in the next lane whenever it *outgrows* one, by exceeding that
//! lane's time or memory. Only a search that has outgrown all trial lanes waits for the long lane.
//!
//! Every attempt at a search is the same computation with tables of the same size, and the result of an attempt that
//! was cut off is discarded. So an answer never depends on the lane that produced it.

mod attempt;
mod config;
mod cost;
mod job;
mod lanes;
mod queue;
mod search;
mod threads;
mod work_memory;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use attempt::Allowance;
pub use config::SchedulerConfig;
use config::{LONG_LANE, MOVE_LANE, TRIAL_LANE_COUNT};
pub use cost::{Cost, MAX_WORK_BYTES};
pub use job::SchedulerError;
use job::{Job, JobOutput, JobResult};
use lanes::Lanes;
use queue::Ticket;
pub(crate) use search::SearchObserver;
use search::{PendingSearch, SearchContext, SearchWork};

use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::limits::Caller;

/// Work that takes no longer than this runs on the caller's thread, since moving it to another would save nothing.
const MAX_INLINE_TIME: Duration = Duration::from_micros(200);

/// A move's priority grows with its game's idle time, but only up to this limit. Otherwise a flood that cycles through
/// many games would overtake every human player.
const MAX_IDLE_CREDIT: Duration = Duration::from_secs(1);

pub struct Scheduler {
    lanes: Lanes,
    /// What a search may use in each trial lane.
    allowances: [Allowance; TRIAL_LANE_COUNT],
    context: SearchContext,
    next_job_id: AtomicU64,
}

impl Scheduler {
    /// Starts the threads of all lanes. They end when the scheduler is dropped.
    pub fn new(config: SchedulerConfig, observer: SearchObserver) -> Self {
        let context =
            SearchContext { memory: config.memory_per_search(), is_closed: Arc::default(), observer };
        Self {
            lanes: Lanes::start(config.lanes(), config.threads_per_lane(), config.work_memory),
            allowances: config.trial_allowances(),
            context,
            next_job_id: AtomicU64::new(0),
        }
    }

    /// Returns how many jobs are running, and how many are queued.
    pub fn load(&self) -> (usize, usize) {
        self.lanes.load()
    }

    /// Prepares for shutdown: from now on, every search that has a time limit is out of time. A search without a time
    /// limit is left to finish, because it must give the same answer on any machine.
    pub fn close(&self) {
        self.context.is_closed.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.context.is_closed.load(Ordering::Relaxed)
    }

    /// Runs work whose cost is known in advance. The work runs at most once, and cannot be stopped after it starts.
    pub async fn run<T: Send + 'static>(
        &self,
        caller: &Caller,
        cost: Cost,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, SchedulerError> {
        if cost.time <= MAX_INLINE_TIME {
            return Ok(work());
        }

        let job = Job {
            caller: caller.clone(),
            ticket: self.next_ticket(),
            memory: cost.memory,
            max_time: None,
            work: Box::new(|| Some(Box::new(work()))),
        };
        let output = self.lanes.run(self.first_lane_for(cost), job).await?;
        Ok(unbox(output))
    }

    /// Computes the opponent's move in a live game on a small board, which never takes long.
    ///
    /// `idle_time` is the time since the game last changed. Among one client's moves, every second turn goes to the
    /// game that was idle longest. A person pauses between moves and a flood does not, so the person's move overtakes
    /// the flood even if both come from the same address.
    pub async fn play<T: Send + 'static>(
        &self,
        caller: &Caller,
        idle_time: Duration,
        work: impl Fn(&mut Solver) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        let work: SearchWork = Arc::new(move |budget| Box::new(work(&mut Solver::new(budget))));
        let ticket = Ticket { idle_time: idle_time.min(MAX_IDLE_CREDIT), ..self.next_ticket() };
        let search = PendingSearch::new(&self.context, caller, ticket, Cost::default(), None, work);

        let output = self.lanes.run(MOVE_LANE, search.full_job()).await?;
        Ok(unbox(output))
    }

    /// Works like [`search`](Self::search), and gives each attempt a fresh solver.
    pub async fn solve<T: Send + 'static>(
        &self,
        caller: &Caller,
        time_limit: Option<Duration>,
        work: impl Fn(&mut Solver) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        self.search(caller, Cost::default(), time_limit, move |budget| work(&mut Solver::new(budget))).await
    }

    /// Runs work of unknown size, which must check its [`Budget`] and may be run more than once.
    ///
    /// `cost` covers only reading the input and writing the reply. The budget runs out when the work has searched for
    /// `time_limit`, or when this future is dropped.
    pub async fn search<T: Send + 'static>(
        &self,
        caller: &Caller,
        cost: Cost,
        time_limit: Option<Duration>,
        work: impl Fn(Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        let work: SearchWork = Arc::new(move |budget| Box::new(work(budget)));
        let search = PendingSearch::new(&self.context, caller, self.next_ticket(), cost, time_limit, work);

        let output = self.search_in_lanes(&search, self.first_lane_for(cost)).await?;
        Ok(unbox(output))
    }

    /// Attempts `search` in one lane after another, until an attempt finishes. Before each trial lane, the search takes
    /// a thread of the long lane instead if one is free.
    async fn search_in_lanes(&self, search: &PendingSearch<'_>, first_lane: usize) -> JobResult {
        for lane in first_lane..TRIAL_LANE_COUNT {
            let output = self.lanes.run_if_free(LONG_LANE, search.full_job()).await?;
            if output.is_some() {
                return Ok(output);
            }

            let output = self.lanes.run(lane, search.trial_job(self.allowances[lane])).await?;
            if output.is_some() {
                return Ok(output);
            }
        }
        self.lanes.run(LONG_LANE, search.full_job()).await
    }

    /// Returns the first trial lane that allows enough time for `cost`, or the last trial lane if none does.
    fn first_lane_for(&self, cost: Cost) -> usize {
        let fitting = self.allowances.iter().position(|allowance| cost.time <= allowance.time);
        fitting.unwrap_or(TRIAL_LANE_COUNT - 1)
    }

    fn next_ticket(&self) -> Ticket {
        let id = self.next_job_id.fetch_add(1, Ordering::Relaxed);
        Ticket { idle_time: Duration::ZERO, id }
    }
}

/// Recovers the value that a job's work returned.
fn unbox<T: 'static>(output: Option<JobOutput>) -> T {
    let output = output.expect("a job without an allowance is never cut off");
    *output.downcast().expect("the output has the type that the work returns")
}
