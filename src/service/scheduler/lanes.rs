//! Starts each queued job once its lane has a free thread and there is memory for its work.
//!
//! One lock guards all lanes, because they share the memory. There is no dispatching thread: whichever thread adds,
//! finishes or cancels a job also starts the jobs that can then run.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use cpu_time::ThreadTime;
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::job::{Job, JobResult, SchedulerError};
use super::queue::{JobQueue, QueueCapacity, QueueOrder, Ticket};
use super::threads::ThreadPool;
use super::work_memory::{MemoryNeed, WorkMemory};
use crate::limits::{Limit, Refusal, Requester};

pub(crate) struct LaneConfig {
    /// The name of the lane's threads.
    pub name: String,
    pub order: QueueOrder,
    pub capacity: QueueCapacity,
    /// The limit that is reported when this lane refuses a job.
    pub limit: Limit,
}

/// A handle to all lanes. Their threads end when the last handle is dropped, and each running job holds a handle.
#[derive(Clone)]
pub(crate) struct Lanes(Arc<Mutex<LanesState>>);

impl Lanes {
    /// Starts the lanes, which the other methods know by their indices in `configs`. All running jobs may hold
    /// `work_memory` bytes together.
    pub(crate) fn start(configs: Vec<LaneConfig>, threads_per_lane: usize, work_memory: usize) -> Self {
        let lanes = configs.into_iter().map(|config| Lane::start(config, threads_per_lane)).collect();
        let state = LanesState { lanes, memory: WorkMemory::new(work_memory) };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Returns how many jobs are running, and how many are queued.
    pub(crate) fn load(&self) -> (usize, usize) {
        let state = self.0.lock();
        let running = state.lanes.iter().map(|lane| lane.running.len()).sum();
        let queued = state.lanes.iter().map(|lane| lane.queue.len()).sum();
        (running, queued)
    }

    /// Queues `job` in a lane, and waits for its result.
    ///
    /// If this future is dropped, a queued job leaves the queue. A running job keeps its thread until it ends.
    pub(crate) async fn run(&self, lane: usize, job: Job) -> JobResult {
        let requester = job.caller.requester;
        let ticket = job.ticket;
        let _dequeue_on_drop = DequeueOnDrop { lanes: self, lane, requester, ticket };

        let (reply, result) = oneshot::channel();
        self.update(|state| state.lanes[lane].queue.push(requester, ticket, PendingJob { job, reply }));
        result.await.unwrap_or(Err(SchedulerError::Panicked))
    }

    /// Runs `job` in a lane if it can start at once, and otherwise returns `Ok(None)`.
    pub(crate) async fn run_if_free(&self, lane: usize, job: Job) -> JobResult {
        let (reply, result) = oneshot::channel();
        {
            let mut state = self.0.lock();
            let can_start = state.lanes[lane].has_free_thread()
                && state.memory.can_take(job.memory_need(), state.first_in_line_for_memory());
            if !can_start {
                return Ok(None);
            }
            self.start_job(&mut state, lane, PendingJob { job, reply });
        }
        result.await.unwrap_or(Err(SchedulerError::Panicked))
    }

    /// Applies `change` under the lock. Then starts every job that can start, and refuses the jobs that no longer fit
    /// in their queues.
    fn update(&self, change: impl FnOnce(&mut LanesState)) {
        let mut state = self.0.lock();
        change(&mut state);

        while let Some((lane, pending)) = state.pop_startable_job() {
            self.start_job(&mut state, lane, pending);
        }

        let mut refused = Vec::new();
        for lane in &mut state.lanes {
            while let Some(pending) = lane.queue.pop_excess() {
                refused.push((pending, lane.refusal()));
            }
        }

        // A refused job may own a large body, which should not be freed while the lock is held.
        drop(state);
        for (pending, refusal) in refused {
            let _ = pending.reply.send(Err(SchedulerError::Busy(refusal)));
        }
    }

    /// Gives a job its memory and a thread. The caller has checked that both are free.
    fn start_job(&self, state: &mut LanesState, lane: usize, pending: PendingJob) {
        let PendingJob { job, reply } = pending;
        let need = job.memory_need();
        let Job { caller, ticket, max_time, work, .. } = job;

        state.memory.take(need);
        let deadline = max_time.map(|time| Instant::now() + time);
        state.lanes[lane].running.insert(ticket.id, deadline);

        let lanes = self.clone();
        state.lanes[lane].threads.run(move || {
            let started = ThreadTime::now();
            let result = catch_unwind(AssertUnwindSafe(work)).map_err(|_| SchedulerError::Panicked);
            let processor_time = started.elapsed();

            // The thread and the memory are released before the reply is sent, so that the client's next job finds
            // them free.
            lanes.update(|state| {
                state.memory.give_back(need);
                state.lanes[lane].running.remove(&ticket.id);
                state.lanes[lane].queue.record_cost(caller.requester, processor_time);
            });
            drop(caller);
            let _ = reply.send(result);
        });
    }
}

/// A job that has not started, and the channel for its result.
struct PendingJob {
    job: Job,
    reply: oneshot::Sender<JobResult>,
}

struct LanesState {
    lanes: Vec<Lane>,
    memory: WorkMemory,
}

impl LanesState {
    /// Removes a queued job for which a thread and enough memory are free, and returns it with the index of its lane.
    fn pop_startable_job(&mut self) -> Option<(usize, PendingJob)> {
        let first_in_line = self.first_in_line_for_memory();
        let has_memory =
            |pending: &PendingJob| self.memory.can_take(pending.job.memory_need(), first_in_line);

        for (index, lane) in self.lanes.iter_mut().enumerate() {
            if !lane.has_free_thread() {
                continue;
            }
            if let Some(pending) = lane.queue.pop(has_memory) {
                return Some((index, pending));
            }
        }
        None
    }

    /// Chooses the queued job for which other jobs must leave memory, and returns how much it needs. A job that must
    /// first wait for a long search to end is not considered, because memory that was reserved for it would lie unused
    /// all that time.
    fn first_in_line_for_memory(&self) -> Option<MemoryNeed> {
        let lanes = self.lanes.iter().filter(|lane| lane.has_thread_soon());
        let next_jobs = lanes.flat_map(|lane| lane.queue.next_jobs());
        self.memory.first_in_line(next_jobs.map(|pending| pending.job.memory_need()))
    }
}

struct Lane {
    threads: ThreadPool,
    thread_count: usize,
    queue: JobQueue<PendingJob>,
    limit: Limit,
    /// Maps the id of each running job to the time by which it will end, if that is known.
    running: HashMap<u64, Option<Instant>>,
}

impl Lane {
    fn start(config: LaneConfig, thread_count: usize) -> Self {
        Self {
            threads: ThreadPool::start(&config.name, thread_count),
            thread_count,
            queue: JobQueue::new(config.order, config.capacity),
            limit: config.limit,
            running: HashMap::new(),
        }
    }

    fn has_free_thread(&self) -> bool {
        self.running.len() < self.thread_count
    }

    /// Whether a thread is free, or will be shortly because the lane runs only short work.
    fn has_thread_soon(&self) -> bool {
        self.limit == Limit::ShortWork || self.has_free_thread()
    }

    /// Returns a refusal that says to retry at the earliest deadline of a running job, since the queue then has room.
    fn refusal(&self) -> Refusal {
        // `None` sorts first. So `first_end` is `None` if any job has no deadline, and such a job may end at any
        // moment.
        let first_end = self.running.values().min().copied().flatten();
        match first_end {
            Some(end) => self.limit.refuse_with_retry_after(end.saturating_duration_since(Instant::now())),
            None => self.limit.refuse_briefly(),
        }
    }
}

/// When this is dropped, it takes a job out of its queue if the job is still there.
struct DequeueOnDrop<'a> {
    lanes: &'a Lanes,
    lane: usize,
    requester: Requester,
    ticket: Ticket,
}

impl Drop for DequeueOnDrop<'_> {
    fn drop(&mut self) {
        let mut state = self.lanes.0.lock();
        let removed = state.lanes[self.lane].queue.remove(self.requester, self.ticket);
        drop(state);

        if removed.is_some() {
            // Other jobs may have been held back to leave memory for this one, and can start now.
            self.lanes.update(|_| {});
        }
    }
}
