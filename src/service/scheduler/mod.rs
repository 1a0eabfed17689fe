//! The one place where heavy work runs, so that work that needs little never waits for work that needs much.
//!
//! There are five lanes of threads. One is for the opponent's moves in live games on small boards, and nothing else.
//! Three trial lanes allow 10, 50 and 250 ms of processor time, and the long lane has no such limit. Nobody can tell
//! in advance what a search needs, so it takes a thread of the long lane if one is free. If none is, it runs in each
//! trial lane in turn, and starts afresh in the next whenever it outgrows one. Only a search that has outgrown them all
//! waits for the long lane.
//!
//! Every attempt is the same computation, with the same tables, and one that is cut off is thrown away. So the lane
//! has no say in an answer.

mod attempt;
mod cost;
mod lanes;
mod queue;
mod threads;
mod work_memory;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use attempt::{Allowance, Attempt};
pub use cost::{Cost, MAX_WORK_BYTES};
pub use lanes::SchedulerError;
use lanes::{Job, JobOutput, LaneConfig, Lanes};
use queue::{QueueCapacity, QueueOrder, Ticket};
use work_memory::MIN_WORK_MEMORY;

use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::limits::{Caller, Limit};

/// For each trial lane: its milliseconds, and the divisor that gives its part of a search's memory. Together the parts
/// fit in what [`Budget::usable_memory`] leaves.
const TRIALS: [(u64, usize); 3] = [(10, 32), (50, 16), (250, 8)];
/// The indices of the lanes that follow the trial lanes.
const LONG_LANE: usize = TRIALS.len();
const MOVE_LANE: usize = LONG_LANE + 1;

/// How much short work may wait for each thread of a lane. A burst that takes a second fits, with room for a wrong
/// estimate.
const MAX_BACKLOG: Duration = Duration::from_millis(1500);
/// Work that takes no longer than this is done on the spot, since a hop to another thread would save nothing.
const MAX_INLINE_TIME: Duration = Duration::from_micros(200);
/// A longer rest counts for no more, or a flood that goes round many games would pass every person.
const MAX_IDLE_CREDIT: Duration = Duration::from_secs(1);

/// Is told how long each search waited for the thread that finished it, and how long it then ran.
pub type Observer = Arc<dyn Fn(Duration, Duration) + Send + Sync>;

#[derive(Clone, Copy, Debug)]
pub struct SchedulerConfig {
    /// The threads of each lane. Fewer are started if `memory` cannot give each long search enough.
    pub threads: usize,
    /// How many long searches may wait for a thread.
    pub queue: usize,
    /// Bytes, for all searches together.
    pub memory: usize,
    /// Bytes, for the [`Cost`] of all running jobs together. It is raised if the largest job needs more.
    pub work_memory: usize,
}

impl Default for SchedulerConfig {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            queue: 64,
            memory: 256 << 20,
            work_memory: MIN_WORK_MEMORY,
        }
    }
}

pub struct Scheduler {
    lanes: Lanes,
    allowances: [Allowance; TRIALS.len()],
    /// The memory of one search.
    memory: usize,
    arrivals: AtomicU64,
    closed: Arc<AtomicBool>,
    observer: Observer,
}

impl Scheduler {
    /// Starts the threads. They end when the scheduler is dropped.
    pub fn new(config: SchedulerConfig, observer: Observer) -> Self {
        let threads = config.threads.min(config.memory / Solver::MIN_MEMORY).max(1);
        let memory = config.memory / threads;
        let short_lane = |name: String| {
            let bound = QueueCapacity { jobs: config.queue, backlog: Some(MAX_BACKLOG * threads as u32) };
            LaneConfig { name, order: QueueOrder::Alternating, bound, limit: Limit::ShortWork }
        };
        let trials = TRIALS.map(|(millis, _)| short_lane(format!("trial-{millis}ms")));
        let long = LaneConfig {
            name: "long".to_owned(),
            order: QueueOrder::OldestFirst,
            bound: QueueCapacity { jobs: config.queue, backlog: None },
            limit: Limit::LongSearches,
        };
        let moves = short_lane("moves".to_owned());
        let allowance = |(millis, divisor): (u64, usize)| Allowance {
            time: Duration::from_millis(millis),
            memory: memory / divisor,
        };
        Self {
            lanes: Lanes::start(trials.into_iter().chain([long, moves]), threads, config.work_memory),
            allowances: TRIALS.map(allowance),
            memory,
            arrivals: AtomicU64::new(0),
            closed: Arc::default(),
            observer,
        }
    }

    /// How many jobs have a thread, and how many wait for one.
    pub fn load(&self) -> (usize, usize) {
        self.lanes.load()
    }

    /// From now on, every search that has a time limit is out of time. One without a limit must give the same answer
    /// on any machine, and is left to finish.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Runs work that cannot be stopped, but whose cost is known.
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
            ticket: self.ticket(),
            memory: cost.memory,
            budget: None,
            work: Box::new(|| Some(Box::new(work()))),
        };
        self.lanes.run(self.first_lane_for(cost), job).await.map(unbox)
    }

    /// Works out the opponent's move in a live game on a small board, which never takes long.
    ///
    /// Among one client's moves, every second turn goes to the game that has `rested` longest. So a person's
    /// move passes a flood of moves even from the same address.
    pub async fn play<T: Send + 'static>(
        &self,
        caller: &Caller,
        rested: Duration,
        work: impl Fn(&mut Solver) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        let work: SearchWork = Arc::new(move |budget| Box::new(work(&mut Solver::new(budget))));
        let search = PendingSearch::new(self, caller, Cost::default(), None, work);
        let mut job = search.job(None);
        job.ticket.rested = rested.min(MAX_IDLE_CREDIT);
        self.lanes.run(MOVE_LANE, job).await.map(unbox)
    }

    /// As [`search`](Self::search), with a fresh solver.
    pub async fn solve<T: Send + 'static>(
        &self,
        caller: &Caller,
        time: Option<Duration>,
        work: impl Fn(&mut Solver) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        self.search(caller, Cost::default(), time, move |budget| work(&mut Solver::new(budget))).await
    }

    /// Runs work of unknown size, perhaps more than once. `cost` is that of its input and its reply. Its budget is
    /// spent once it has searched for `time`, or once this future is dropped.
    pub async fn search<T: Send + 'static>(
        &self,
        caller: &Caller,
        cost: Cost,
        time: Option<Duration>,
        work: impl Fn(Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        let search =
            PendingSearch::new(self, caller, cost, time, Arc::new(move |budget| Box::new(work(budget))));
        self.search_in_lanes(&search).await.map(unbox)
    }

    async fn search_in_lanes(&self, search: &PendingSearch<'_>) -> Result<Option<JobOutput>, SchedulerError> {
        for lane in self.first_lane_for(search.cost)..TRIALS.len() {
            if let finished @ Some(_) = self.lanes.run_if_free(LONG_LANE, search.job(None)).await? {
                return Ok(finished);
            }
            if let finished @ Some(_) = self.lanes.run(lane, search.job(Some(self.allowances[lane]))).await? {
                return Ok(finished);
            }
        }
        self.lanes.run(LONG_LANE, search.job(None)).await
    }

    /// The first trial lane that has the time for work of this cost, or else the last.
    fn first_lane_for(&self, cost: Cost) -> usize {
        self.allowances.iter().position(|allowance| cost.time <= allowance.time).unwrap_or(TRIALS.len() - 1)
    }

    fn ticket(&self) -> Ticket {
        Ticket { rested: Duration::ZERO, number: self.arrivals.fetch_add(1, Ordering::Relaxed) }
    }
}

type SearchWork = Arc<dyn Fn(Budget) -> JobOutput + Send + Sync>;

/// A search that somebody waits for. Its attempts are called off when this is dropped.
struct PendingSearch<'a> {
    scheduler: &'a Scheduler,
    caller: &'a Caller,
    ticket: Ticket,
    arrived: Instant,
    cost: Cost,
    time: Option<Duration>,
    work: SearchWork,
    abandoned: Arc<AtomicBool>,
}

impl<'a> PendingSearch<'a> {
    fn new(
        scheduler: &'a Scheduler,
        caller: &'a Caller,
        cost: Cost,
        time: Option<Duration>,
        work: SearchWork,
    ) -> Self {
        Self {
            scheduler,
            caller,
            ticket: scheduler.ticket(),
            arrived: Instant::now(),
            cost,
            time,
            work,
            abandoned: Arc::default(),
        }
    }

    /// One attempt, within the allowance of a trial lane if it is given one.
    fn job(&self, allowance: Option<Allowance>) -> Job {
        let attempt = Attempt {
            time: self.time,
            memory: self.scheduler.memory,
            allowance,
            abandoned: Arc::clone(&self.abandoned),
            closed: Arc::clone(&self.scheduler.closed),
        };
        let work = Arc::clone(&self.work);
        let observer = Arc::clone(&self.scheduler.observer);
        let arrived = self.arrived;
        let run = move || {
            let started = Instant::now();
            attempt.run(&*work).inspect(|_| observer(started - arrived, started.elapsed()))
        };
        Job {
            caller: self.caller.clone(),
            ticket: self.ticket,
            memory: self.cost.memory,
            budget: allowance.map(|allowance| allowance.time).or(self.time),
            work: Box::new(run),
        }
    }
}

impl Drop for PendingSearch<'_> {
    fn drop(&mut self) {
        self.abandoned.store(true, Ordering::Relaxed);
    }
}

/// Outputs travel in boxes, so that the lanes are compiled once and not for each type of answer.
fn unbox<T: 'static>(output: Option<JobOutput>) -> T {
    *output.and_then(|output| output.downcast().ok()).expect("the last attempt gives what its work returned")
}
