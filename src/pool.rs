//! The threads that search, behind a bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};

use crate::cat::solver::{Budget, Solver};

/// A search recurses once for each step of the cat, and a maze can be hundreds of steps long.
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoolError {
    #[error("the search queue is full")]
    Busy,
    #[error("a search panicked")]
    Failed,
}

#[derive(Clone, Copy, Debug)]
pub struct PoolConfig {
    /// Fewer are started if `memory` cannot give each of them enough.
    pub threads: usize,
    /// How many searches may wait for a thread.
    pub queue: usize,
    /// Bytes, for all threads together.
    pub memory: usize,
}

impl Default for PoolConfig {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads, queue: 64, memory: 256 << 20 }
    }
}

pub struct Pool {
    /// One permit for each search that runs or waits.
    admitted: Arc<Semaphore>,
    /// One permit for each thread. Searches wait here, so one whose client leaves frees its place at once.
    running: Arc<Semaphore>,
    jobs: mpsc::Sender<Job>,
    memory_each: usize,
}

impl Pool {
    /// Starts the threads. They end when the pool is dropped.
    pub fn new(config: PoolConfig) -> Self {
        let threads = config.threads.min(config.memory / Solver::LEAST_MEMORY).max(1);
        let (jobs, inbox) = mpsc::channel::<Job>();
        let inbox = Arc::new(Mutex::new(inbox));
        for _ in 0..threads {
            let inbox = Arc::clone(&inbox);
            let work = move || std::iter::from_fn(|| inbox.lock().recv().ok()).for_each(|job| job());
            let thread = std::thread::Builder::new().name("solver".into()).stack_size(STACK_BYTES);
            thread.spawn(work).expect("the system can start a thread");
        }
        Self {
            admitted: Arc::new(Semaphore::new(threads + config.queue)),
            running: Arc::new(Semaphore::new(threads)),
            jobs,
            memory_each: config.memory / threads,
        }
    }

    /// Runs `work` with a fresh solver, which stops once it has had a thread for `time`, or once this future
    /// is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        time: Option<Duration>,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let admitted = Arc::clone(&self.admitted).try_acquire_owned().map_err(|_| PoolError::Busy)?;
        let running = Arc::clone(&self.running).acquire_owned().await.map_err(|_| PoolError::Failed)?;
        let guard = CancelOnDrop(Arc::default());
        let deadline = time.map(|time| Instant::now() + time);
        let budget = Budget { deadline, cancelled: Arc::clone(&guard.0), memory: self.memory_each };
        let (sender, outcome) = oneshot::channel();
        let job = move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&mut Solver::new(budget))));
            // The thread holds the permits, so a search that was called off keeps its place until it has stopped.
            drop((admitted, running));
            let _ = sender.send(result.ok());
        };
        self.jobs.send(Box::new(job)).map_err(|_| PoolError::Failed)?;
        outcome.await.ok().flatten().ok_or(PoolError::Failed)
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
