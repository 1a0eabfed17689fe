//! A few threads, and the jobs that wait for them.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use tokio::sync::oneshot;

/// A search recurses once for each step of the cat, and a maze can be hundreds of steps long.
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// What work gives, whatever its type.
pub type Output = Box<dyn Any + Send>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SchedulerError {
    #[error("too many long searches are waiting")]
    Busy,
    #[error("a job panicked")]
    Panicked,
}

/// Which waiting job gets the next free thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    OldestFirst,
    /// The oldest and the newest in turn. A newcomer then does not wait for a whole backlog, and nobody waits for ever.
    BothEnds,
}

pub struct Lane(Arc<Mutex<Queue>>);

struct Queue {
    threads: usize,
    order: Order,
    /// The jobs that have been sent to a thread, and have not ended.
    running: usize,
    /// By their order of arrival.
    waiting: BTreeMap<u64, Job>,
    newest_next: bool,
    to_threads: mpsc::Sender<Job>,
}

impl Lane {
    /// Starts the threads. They end when the lane is dropped.
    pub fn new(name: String, threads: usize, order: Order) -> Self {
        let (to_threads, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..threads {
            let jobs = Arc::clone(&jobs);
            let work = move || std::iter::from_fn(|| jobs.lock().recv().ok()).for_each(|job| job());
            let thread = std::thread::Builder::new().name(name.clone()).stack_size(STACK_BYTES);
            thread.spawn(work).expect("the system can start a thread");
        }
        let queue =
            Queue { threads, order, running: 0, waiting: BTreeMap::new(), newest_next: false, to_threads };
        Self(Arc::new(Mutex::new(queue)))
    }

    /// How many jobs have a thread, and how many wait for one.
    pub fn load(&self) -> (usize, usize) {
        let queue = self.0.lock();
        (queue.running, queue.waiting.len())
    }

    /// Runs `work`, unless it would have to wait and `most_waiting` jobs do already. If this future is dropped, a job
    /// that waits leaves the queue, and one that runs keeps its thread until it has ended.
    pub async fn run(
        &self,
        arrival: u64,
        most_waiting: usize,
        work: Box<dyn FnOnce() -> Option<Output> + Send>,
    ) -> Result<Option<Output>, SchedulerError> {
        let ((sender, outcome), queue) = (oneshot::channel(), Arc::clone(&self.0));
        let job = move || {
            let outcome = catch_unwind(AssertUnwindSafe(work)).ok();
            // The thread is free before the client hears, so that the client's next job finds it so.
            queue.lock().end_one();
            let _ = sender.send(outcome);
        };
        self.0.lock().add(arrival, most_waiting, Box::new(job))?;
        let _entry = QueueEntry { lane: self, arrival };
        outcome.await.ok().flatten().ok_or(SchedulerError::Panicked)
    }
}

impl Queue {
    fn add(&mut self, arrival: u64, most_waiting: usize, job: Job) -> Result<(), SchedulerError> {
        if self.running < self.threads {
            self.start(job);
        } else if self.waiting.len() < most_waiting {
            self.waiting.insert(arrival, job);
        } else {
            return Err(SchedulerError::Busy);
        }
        Ok(())
    }

    fn start(&mut self, job: Job) {
        self.running += 1;
        self.to_threads.send(job).expect("the threads outlive their queue");
    }

    fn end_one(&mut self) {
        self.running -= 1;
        if let Some((_, job)) =
            if self.newest_next { self.waiting.pop_last() } else { self.waiting.pop_first() }
        {
            self.newest_next = self.order == Order::BothEnds && !self.newest_next;
            self.start(job);
        }
    }
}

/// Takes its job out of the queue when dropped, if it is still there.
struct QueueEntry<'a> {
    lane: &'a Lane,
    arrival: u64,
}

impl Drop for QueueEntry<'_> {
    fn drop(&mut self) {
        // The job may own a large body, which is freed once the lock is let go.
        let _job = self.lane.0.lock().waiting.remove(&self.arrival);
    }
}
