//! One run of a search, and all the reasons to stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use super::lane::Output;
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

impl Attempt {
    /// Runs `work` on this thread. `None` if it outgrew its allowance.
    pub fn run(self, work: &dyn Fn(Budget) -> Output) -> Option<Output> {
        let outgrown = Arc::<AtomicBool>::default();
        let outcome = work(self.budget(Arc::clone(&outgrown)));
        (!outgrown.load(Relaxed)).then_some(outcome)
    }

    fn budget(self, outgrown: Arc<AtomicBool>) -> Budget {
        let processor_time = || ThreadTime::now().as_duration();
        let (started, used_before) = (Instant::now(), processor_time());
        Budget::new(self.memory, move |bytes: usize| {
            let elapsed = started.elapsed();
            let out_of_time = self.time.is_some_and(|time| elapsed >= time || self.closed.load(Relaxed));
            if out_of_time || self.abandoned.load(Relaxed) || outgrown.load(Relaxed) {
                return true;
            }
            // The processor's clock is the slower one to read, and never runs ahead of the other.
            let too_much = |Allowance { time, memory }| {
                bytes > memory || (elapsed >= time && processor_time() - used_before >= time)
            };
            self.allowance.is_some_and(too_much) && {
                outgrown.store(true, Relaxed);
                true
            }
        })
    }
}
