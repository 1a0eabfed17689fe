//! One run of a search, and all the reasons to stop it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::lanes::JobOutput;
use crate::games::budget::Budget;

/// What a search may use in a trial lane.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// Processor time, so that a busy machine does not make a small search look large.
    pub time: Duration,
    pub memory: usize,
}

pub struct Attempt {
    /// The time that the client allows.
    pub time: Option<Duration>,
    /// What the search sizes its tables by, which is the same in every lane.
    pub memory: usize,
    pub allowance: Option<Allowance>,
    /// Nobody waits for the answer any more.
    pub abandoned: Arc<AtomicBool>,
    /// The service is stopping.
    pub closed: Arc<AtomicBool>,
}

/// An attempt that is under way.
struct RunningAttempt {
    attempt: Attempt,
    /// When the search first looked at its budget, by the wall clock and by its thread's. Reading its input comes
    /// before that, and is not charged to it.
    start: OnceLock<(Instant, Duration)>,
    outgrown: AtomicBool,
}

impl Attempt {
    /// Runs `work` on this thread. `None` if it outgrew its allowance.
    pub fn run(self, work: &dyn Fn(Budget) -> JobOutput) -> Option<JobOutput> {
        let memory = self.memory;
        let progress =
            Arc::new(RunningAttempt { attempt: self, start: OnceLock::new(), outgrown: false.into() });
        let for_stop = Arc::clone(&progress);
        let for_deadline = Arc::clone(&progress);
        let budget = Budget::new(memory, move |bytes| for_stop.must_stop(bytes));
        let outcome = work(budget.with_deadline(move || for_deadline.is_late()));
        (!progress.outgrown.load(Relaxed)).then_some(outcome)
    }
}

impl RunningAttempt {
    fn start(&self) -> (Instant, Duration) {
        *self.start.get_or_init(|| (Instant::now(), processor_time()))
    }

    fn is_late(&self) -> bool {
        let (started, _) = self.start();
        self.attempt.time.is_some_and(|time| started.elapsed() >= time || self.attempt.closed.load(Relaxed))
    }

    fn must_stop(&self, bytes: usize) -> bool {
        if self.attempt.allowance.is_some_and(|allowance| self.exceeds(allowance, bytes)) {
            self.outgrown.store(true, Relaxed);
        }
        self.outgrown.load(Relaxed) || self.attempt.abandoned.load(Relaxed)
    }

    fn exceeds(&self, allowance: Allowance, bytes: usize) -> bool {
        let (started, used_before) = self.start();
        // The processor's clock is the slower one to read, and never runs ahead of the other.
        bytes > allowance.memory
            || (started.elapsed() >= allowance.time && processor_time() - used_before >= allowance.time)
    }
}

fn processor_time() -> Duration {
    ThreadTime::now().as_duration()
}
