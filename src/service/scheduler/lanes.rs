//! Starting each job once its lane has a free thread, and there is memory for its work.

use std::any::Any;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::queue::{JobQueue, QueueCapacity, QueueOrder, Ticket};
use super::threads::Threads;
use super::work_memory::{MemoryNeed, WorkMemory};
use crate::limits::{Caller, Limit, Refusal, Requester};

/// What work gives, whatever its type.
pub type JobOutput = Box<dyn Any + Send>;

/// `None` if the work has outgrown its lane.
type JobResult = Result<Option<JobOutput>, SchedulerError>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SchedulerError {
    #[error(transparent)]
    Busy(Refusal),
    #[error("a job panicked")]
    Panicked,
}

pub struct Job {
    /// It keeps the request's memory counted while the work runs, even if the client has left.
    pub caller: Caller,
    pub ticket: Ticket,
    /// The bytes that the work holds while it runs.
    pub memory: usize,
    /// The longest that it will run, if that is known.
    pub budget: Option<Duration>,
    pub work: Box<dyn FnOnce() -> Option<JobOutput> + Send>,
}

impl Job {
    fn need(&self) -> MemoryNeed {
        MemoryNeed::new(self.caller.requester.client, self.ticket.number, self.memory)
    }
}

/// A job, and the way to whoever waits for it.
struct PendingJob {
    job: Job,
    reply: oneshot::Sender<JobResult>,
}

pub struct LaneConfig {
    pub name: String,
    pub order: QueueOrder,
    pub bound: QueueCapacity,
    /// What a client is told has refused it.
    pub limit: Limit,
}

struct Lane {
    threads: Threads,
    queue: JobQueue<PendingJob>,
    limit: Limit,
    /// For each job that has a thread, by its number: when its budget ends, if it has one.
    running: HashMap<u64, Option<Instant>>,
}

impl Lane {
    /// There is room in a full queue when the next running job ends.
    fn refusal(&self) -> Refusal {
        match self.running.values().min() {
            Some(Some(end)) => self.limit.refuse_for(end.saturating_duration_since(Instant::now())),
            _ => self.limit.refuse_briefly(),
        }
    }
}

/// All lanes. Their threads end when this is dropped, and their jobs are done.
#[derive(Clone)]
pub struct Lanes(Arc<Mutex<LanesState>>);

struct LanesState {
    lanes: Vec<Lane>,
    threads_a_lane: usize,
    memory: WorkMemory,
}

impl Lanes {
    /// A lane goes by its index in `configs`. `memory` is for the work of all running jobs together.
    pub fn start(
        configs: impl IntoIterator<Item = LaneConfig>,
        threads_a_lane: usize,
        memory: usize,
    ) -> Self {
        let start_lane = |LaneConfig { name, order, bound, limit }| Lane {
            threads: Threads::start(&name, threads_a_lane),
            queue: JobQueue::new(order, bound),
            limit,
            running: HashMap::new(),
        };
        let lanes = configs.into_iter().map(start_lane).collect();
        Self(Arc::new(Mutex::new(LanesState { lanes, threads_a_lane, memory: WorkMemory::new(memory) })))
    }

    /// How many jobs have a thread, and how many wait for one.
    pub fn load(&self) -> (usize, usize) {
        let state = self.0.lock();
        let running = state.lanes.iter().map(|lane| lane.running.len()).sum();
        let waiting = state.lanes.iter().map(|lane| lane.queue.len()).sum();
        (running, waiting)
    }

    /// Runs `job` in a lane. If this future is dropped, a job that waits leaves the queue, and one that runs keeps its
    /// thread until it has ended.
    pub async fn run(&self, lane: usize, job: Job) -> JobResult {
        let _entry = QueueEntry { lanes: self, lane, requester: job.caller.requester, ticket: job.ticket };
        let (reply, outcome) = oneshot::channel();
        self.update(|state| {
            state.lanes[lane].queue.push(job.caller.requester, job.ticket, PendingJob { job, reply })
        });
        outcome.await.unwrap_or(Err(SchedulerError::Panicked))
    }

    /// As [`run`](Self::run), if the job can start at once.
    pub async fn run_if_free(&self, lane: usize, job: Job) -> JobResult {
        let (reply, outcome) = oneshot::channel();
        {
            let mut state = self.0.lock();
            if !state.has_free_thread(lane) || !state.memory.can_take(job.need(), state.first_in_line()) {
                return Ok(None);
            }
            self.start_job(&mut state, lane, PendingJob { job, reply });
        }
        outcome.await.unwrap_or(Err(SchedulerError::Panicked))
    }

    /// Makes a change, starts the jobs that then can, and refuses those that are past a queue's bound.
    fn update(&self, change: impl FnOnce(&mut LanesState)) {
        let mut state = self.0.lock();
        change(&mut state);
        while let Some((lane, waiting)) = state.next_to_start() {
            self.start_job(&mut state, lane, waiting);
        }
        let mut refused = Vec::new();
        for lane in &mut state.lanes {
            while let Some(waiting) = lane.queue.pop_excess() {
                refused.push((waiting, lane.refusal()));
            }
        }
        // A job may own a large body, which is freed once the lock is let go.
        drop(state);
        for (waiting, refusal) in refused {
            let _ = waiting.reply.send(Err(SchedulerError::Busy(refusal)));
        }
    }

    fn start_job(&self, state: &mut LanesState, lane: usize, PendingJob { job, reply }: PendingJob) {
        let need = job.need();
        let Job { caller, ticket, budget, work, .. } = job;
        state.memory.take(need);
        state.lanes[lane].running.insert(ticket.number, budget.map(|budget| Instant::now() + budget));
        let lanes = self.clone();
        state.lanes[lane].threads.run(move || {
            let started = ThreadTime::now();
            let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|_| SchedulerError::Panicked);
            let time = started.elapsed();
            // The thread is free before the client hears, so that the client's next job finds it so.
            lanes.update(|state| {
                state.memory.give_back(need);
                state.lanes[lane].running.remove(&ticket.number);
                state.lanes[lane].queue.note_cost(caller.requester, time);
            });
            drop(caller);
            let _ = reply.send(outcome);
        });
    }
}

impl LanesState {
    fn has_free_thread(&self, lane: usize) -> bool {
        self.lanes[lane].running.len() < self.threads_a_lane
    }

    /// A job that has a free thread and the memory that it needs, with its lane.
    fn next_to_start(&mut self) -> Option<(usize, PendingJob)> {
        let first_in_line = self.first_in_line();
        let can_start = |waiting: &PendingJob| self.memory.can_take(waiting.job.need(), first_in_line);
        for lane in 0..self.lanes.len() {
            if self.has_free_thread(lane)
                && let Some(waiting) = self.lanes[lane].queue.pop(can_start)
            {
                return Some((lane, waiting));
            }
        }
        None
    }

    /// A job that waits for long searches to end is not yet waiting for memory.
    fn first_in_line(&self) -> Option<MemoryNeed> {
        let could_start_soon =
            |&lane: &usize| self.lanes[lane].limit == Limit::ShortWork || self.has_free_thread(lane);
        let lanes = (0..self.lanes.len()).filter(could_start_soon);
        let next_jobs = lanes.flat_map(|lane| self.lanes[lane].queue.next_jobs());
        self.memory.first_in_line(next_jobs.map(|next| next.job.need()))
    }
}

/// Takes its job out of the queue when dropped, if it is still there.
struct QueueEntry<'a> {
    lanes: &'a Lanes,
    lane: usize,
    requester: Requester,
    ticket: Ticket,
}

impl Drop for QueueEntry<'_> {
    fn drop(&mut self) {
        let left = self.lanes.0.lock().lanes[self.lane].queue.remove(self.requester, self.ticket);
        if left.is_some() {
            // Others may have been held back for the sake of its memory.
            self.lanes.update(|_| {});
        }
    }
}
