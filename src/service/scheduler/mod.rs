//! The one place where heavy work runs, so that work that needs little never waits for work that needs much.
//!
//! There are four lanes of threads: three trial lanes, which allow 10, 50 and 250 ms of processor time, and the long
//! lane, which has no such limit. Nobody can tell in advance what a search needs, so it takes a thread of the long
//! lane if one is free. If none is, it runs in each trial lane in turn, and starts afresh in the next whenever it
//! outgrows one. Only a search that has outgrown them all waits for the long lane.
//!
//! Every attempt is the same computation, with the same tables, and one that is cut off is thrown away. So the lane
//! has no say in an answer.

mod attempt;
mod lane;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use attempt::{Allowance, Attempt};
pub use lane::SchedulerError;
use lane::{Lane, Order, Output};

use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;

/// For each trial lane: its milliseconds, and the divisor that gives its part of a search's memory. Together the parts
/// fit in the third that a search leaves unused.
const TRIALS: [(u64, usize); 3] = [(10, 32), (50, 16), (250, 8)];
/// The queues of this many trial lanes have no limit of their own, so that little work is never refused. The limit on
/// connections bounds them.
const UNLIMITED_QUEUES: usize = 2;
/// Work that takes no longer than this is done on the spot, since a hop to another thread would save nothing.
const ON_THE_SPOT: Duration = Duration::from_micros(200);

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
}

impl Default for SchedulerConfig {
    fn default() -> Self {
        Self {
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            queue: 64,
            memory: 256 << 20,
        }
    }
}

pub struct Scheduler {
    trials: [(Lane, Allowance); TRIALS.len()],
    long: Lane,
    queue: usize,
    /// The memory of one search.
    memory: usize,
    arrivals: AtomicU64,
    closed: Arc<AtomicBool>,
    observer: Observer,
}

impl Scheduler {
    /// Starts the threads. They end when the scheduler is dropped.
    pub fn new(config: SchedulerConfig, observer: Observer) -> Self {
        let threads = config.threads.min(config.memory / Solver::LEAST_MEMORY).max(1);
        let memory = config.memory / threads;
        let trial = |(millis, divisor): (u64, usize)| {
            let allowance = Allowance { time: Duration::from_millis(millis), memory: memory / divisor };
            (Lane::new(format!("trial-{millis}ms"), threads, Order::BothEnds), allowance)
        };
        Self {
            trials: TRIALS.map(trial),
            long: Lane::new("long".to_owned(), threads, Order::OldestFirst),
            queue: config.queue,
            memory,
            arrivals: AtomicU64::new(0),
            closed: Arc::default(),
            observer,
        }
    }

    /// How many jobs have a thread, and how many wait for one.
    pub fn load(&self) -> (usize, usize) {
        let lanes = self.trials.iter().map(|(lane, _)| lane).chain([&self.long]);
        lanes.map(Lane::load).fold((0, 0), |all, one| (all.0 + one.0, all.1 + one.1))
    }

    /// From now on, every search that has a time limit is out of time. One without a limit must give the same answer
    /// on any machine, and is left to finish.
    pub fn close(&self) {
        self.closed.store(true, Ordering::Relaxed);
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Runs work that cannot be stopped, but is known to take about `expected`. It is never refused.
    pub async fn run<T: Send + 'static>(
        &self,
        expected: Duration,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, SchedulerError> {
        if expected <= ON_THE_SPOT {
            return Ok(work());
        }
        let [smaller @ .., largest] = &self.trials;
        let (lane, _) = smaller.iter().find(|(_, allowance)| expected <= allowance.time).unwrap_or(largest);
        lane.run(self.arrival(), usize::MAX, Box::new(|| Some(Box::new(work())))).await.map(unbox)
    }

    /// As [`search`](Self::search), with a fresh solver.
    pub async fn solve<T: Send + 'static>(
        &self,
        time: Option<Duration>,
        work: impl Fn(&mut Solver) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        self.search(time, move |budget| work(&mut Solver::new(budget))).await
    }

    /// Runs work of unknown size, perhaps more than once. Its budget is spent once it has had a thread for `time`, or
    /// once this future is dropped.
    pub async fn search<T: Send + 'static>(
        &self,
        time: Option<Duration>,
        work: impl Fn(Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, SchedulerError> {
        self.search_in_lanes(time, Arc::new(move |budget| Box::new(work(budget)))).await.map(unbox)
    }

    async fn search_in_lanes(
        &self,
        time: Option<Duration>,
        work: Arc<dyn Fn(Budget) -> Output + Send + Sync>,
    ) -> Result<Option<Output>, SchedulerError> {
        let (arrival, arrived, abandoned) = (self.arrival(), Instant::now(), SetOnDrop(Arc::default()));
        let job = |allowance: Option<Allowance>| {
            let (abandoned, closed) = (Arc::clone(&abandoned.0), Arc::clone(&self.closed));
            let attempt = Attempt { time, memory: self.memory, allowance, abandoned, closed };
            let (work, observer) = (Arc::clone(&work), Arc::clone(&self.observer));
            Box::new(move || {
                let started = Instant::now();
                attempt.run(&*work).inspect(|_| observer(started - arrived, started.elapsed()))
            })
        };
        for (index, (lane, allowance)) in self.trials.iter().enumerate() {
            match self.long.run(arrival, 0, job(None)).await {
                Err(SchedulerError::Busy) => {}
                outcome => return outcome,
            }
            let queue = if index < UNLIMITED_QUEUES { usize::MAX } else { self.queue };
            if let finished @ Some(_) = lane.run(arrival, queue, job(Some(*allowance))).await? {
                return Ok(finished);
            }
        }
        self.long.run(arrival, self.queue, job(None)).await
    }

    fn arrival(&self) -> u64 {
        self.arrivals.fetch_add(1, Ordering::Relaxed)
    }
}

/// Outputs travel in boxes, so that the lanes are compiled once and not for each type of answer.
fn unbox<T: 'static>(output: Option<Output>) -> T {
    *output.and_then(|output| output.downcast().ok()).expect("the last attempt gives what its work returned")
}

struct SetOnDrop(Arc<AtomicBool>);

impl Drop for SetOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
