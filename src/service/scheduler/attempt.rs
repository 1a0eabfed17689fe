//! One run of a search in one lane. An attempt builds the search's [`Budget`], which checks every reason to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::job::JobOutput;
use crate::games::budget::Budget;

/// What a search may use in a trial lane.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// This is processor time, so that a busy machine does not make a small search look large.
    pub time: Duration,
    /// This is in bytes.
    pub memory: usize,
}

pub(crate) struct Attempt {
    /// How long the client allows the search to run, by the wall clock.
    pub time_limit: Option<Duration>,
    /// How many bytes the search sizes its tables for. This is the same in every lane, whatever the allowance.
    pub memory: usize,
    /// This is `None` outside the trial lanes.
    pub allowance: Option<Allowance>,
    /// This is set when nobody waits for the answer any more.
    pub is_abandoned: Arc<AtomicBool>,
    /// This is set when the service is stopping.
    pub is_closed: Arc<AtomicBool>,
}

impl Attempt {
    /// Runs `work` on this thread. Returns `None` if the work outgrew its allowance.
    pub(crate) fn run(self, work: &dyn Fn(Budget) -> JobOutput) -> Option<JobOutput> {
        let memory = self.memory;
        let running = Arc::new(RunningAttempt {
            attempt: self,
            start: OnceLock::new(),
            has_outgrown: AtomicBool::new(false),
        });

        let for_stop = Arc::clone(&running);
        let for_deadline = Arc::clone(&running);
        let budget = Budget::new(memory, move |bytes| for_stop.must_stop(bytes))
            .with_deadline(move || for_deadline.is_late());
        let output = work(budget);

        if running.has_outgrown.load(Ordering::Relaxed) { None } else { Some(output) }
    }
}

struct RunningAttempt {
    attempt: Attempt,
    start: OnceLock<StartTime>,
    /// This is set once the search has exceeded its allowance, and then stays set.
    has_outgrown: AtomicBool,
}

/// The readings of both clocks when a search started.
#[derive(Clone, Copy)]
struct StartTime {
    wall_clock: Instant,
    processor_time: Duration,
}

impl RunningAttempt {
    /// Starts the clocks if this is the first call, and returns when they started.
    ///
    /// The first call comes when the search first checks its budget. The search has read its input by then, so reading
    /// does not count against its time.
    fn start_clocks_once(&self) -> StartTime {
        *self.start.get_or_init(|| StartTime { wall_clock: Instant::now(), processor_time: processor_time() })
    }

    /// Whether the search has a time limit, and has reached it or must end because the service is stopping.
    fn is_late(&self) -> bool {
        let start = self.start_clocks_once();
        let Some(time_limit) = self.attempt.time_limit else { return false };
        start.wall_clock.elapsed() >= time_limit || self.attempt.is_closed.load(Ordering::Relaxed)
    }

    /// Whether the search's result is no longer wanted. `bytes` is the memory that the search is about to hold.
    fn must_stop(&self, bytes: usize) -> bool {
        if let Some(allowance) = self.attempt.allowance {
            let start = self.start_clocks_once();
            if bytes > allowance.memory || start.has_used(allowance.time) {
                self.has_outgrown.store(true, Ordering::Relaxed);
            }
        }
        self.has_outgrown.load(Ordering::Relaxed) || self.attempt.is_abandoned.load(Ordering::Relaxed)
    }
}

impl StartTime {
    /// Whether this thread has used at least `time` of processor time since the start.
    fn has_used(self, time: Duration) -> bool {
        // Processor time never runs ahead of the wall clock, so the wall clock, which is cheaper to read, is checked
        // first.
        self.wall_clock.elapsed() >= time && processor_time() - self.processor_time >= time
    }
}

/// Returns the processor time that the current thread has used.
fn processor_time() -> Duration {
    ThreadTime::now().as_duration()
}
