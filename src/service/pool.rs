//! The threads that search, behind a bounded queue.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};
use tokio_util::sync::CancellationToken;

use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;

/// A search recurses once for each step of the cat, and a maze can be hundreds of steps long.
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce() + Send>;

/// Is told how long each search waited for a thread, and how long it then ran.
pub type Observer = Arc<dyn Fn(Duration, Duration) + Send + Sync>;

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
        Self { threads: cores(), queue: 64, memory: 256 << 20 }
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub struct Pool {
    /// One permit for each search that runs or waits.
    admitted: Arc<Semaphore>,
    /// One permit for each thread. Searches wait here, so one whose client leaves frees its place at once.
    running: Arc<Semaphore>,
    jobs: mpsc::Sender<Job>,
    threads: usize,
    queue: usize,
    memory_each: usize,
    observer: Observer,
    closing: CancellationToken,
}

impl Pool {
    /// Starts the threads. They end when the pool is dropped.
    pub fn new(config: PoolConfig, observer: Observer) -> Self {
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
            threads,
            queue: config.queue,
            memory_each: config.memory / threads,
            observer,
            closing: CancellationToken::new(),
        }
    }

    /// How many searches have a thread, and how many wait for one.
    pub fn load(&self) -> (usize, usize) {
        let running = self.threads - self.running.available_permits();
        let admitted = self.threads + self.queue - self.admitted.available_permits();
        (running, admitted.saturating_sub(running))
    }

    /// From now on, all work that has a time limit is out of time. Work without one must give the same answer on
    /// any machine, and is left to finish.
    pub fn close(&self) {
        self.closing.cancel();
    }

    pub fn is_closed(&self) -> bool {
        self.closing.is_cancelled()
    }

    /// As [`run`](Self::run), with a fresh solver.
    pub async fn solve<T: Send + 'static>(
        &self,
        time: Option<Duration>,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        self.run(time, |budget| work(&mut Solver::new(budget))).await
    }

    /// Runs `work` with a budget that is spent once it has had a thread for `time`, or once this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        time: Option<Duration>,
        work: impl FnOnce(Budget) -> T + Send + 'static,
    ) -> Result<T, PoolError> {
        let arrived = Instant::now();
        let admitted = Arc::clone(&self.admitted).try_acquire_owned().map_err(|_| PoolError::Busy)?;
        let running = Arc::clone(&self.running).acquire_owned().await.map_err(|_| PoolError::Failed)?;
        let (guard, started, observer) =
            (CancelOnDrop(Arc::default()), Instant::now(), Arc::clone(&self.observer));
        let deadline = time.map(|time| started + time);
        let budget = Budget { deadline, cancelled: Arc::clone(&guard.0), memory: self.memory_each };
        let (sender, mut outcome) = oneshot::channel();
        let job = move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(budget)));
            // The thread holds the permits, so a search that was called off keeps its place until it has stopped.
            drop((admitted, running));
            observer(started - arrived, started.elapsed());
            let _ = sender.send(result.ok());
        };
        self.jobs.send(Box::new(job)).map_err(|_| PoolError::Failed)?;
        let result = tokio::select! {
            result = &mut outcome => result,
            () = self.closing.cancelled(), if time.is_some() => {
                drop(guard);
                outcome.await
            }
        };
        result.ok().flatten().ok_or(PoolError::Failed)
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
