//! The scheduler's settings, and the lanes that follow from them.

use std::time::Duration;

use super::attempt::Allowance;
use super::lanes::LaneConfig;
use super::queue::{QueueCapacity, QueueOrder};
use super::work_memory::MIN_WORK_MEMORY;
use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::limits::Limit;

/// A lane is known by its index. The trial lanes come first, then the long lane, and then the move lane.
pub(crate) const TRIAL_LANE_COUNT: usize = 3;
pub(crate) const LONG_LANE: usize = TRIAL_LANE_COUNT;
pub(crate) const MOVE_LANE: usize = LONG_LANE + 1;

struct TrialLane {
    processor_time: Duration,
    /// An attempt in this lane may use the memory of one search divided by this.
    memory_divisor: usize,
}

const TRIAL_LANES: [TrialLane; TRIAL_LANE_COUNT] = [
    TrialLane { processor_time: Duration::from_millis(10), memory_divisor: 32 },
    TrialLane { processor_time: Duration::from_millis(50), memory_divisor: 16 },
    TrialLane { processor_time: Duration::from_millis(250), memory_divisor: 8 },
];

/// How much work may be queued for each thread of a trial lane or the move lane. This is enough for a burst of one
/// second's work, even if the estimate of that work is somewhat too high.
const MAX_BACKLOG_PER_THREAD: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug)]
pub struct SchedulerConfig {
    /// How many threads each lane has. Fewer are started if `memory` cannot give each long search enough.
    pub threads: usize,
    /// How many long searches may wait for a thread. Every other lane's queue holds at least as many jobs.
    pub queue: usize,
    /// How many bytes all searches may use together.
    pub memory: usize,
    /// How many bytes all running jobs may hold together for their inputs and replies, by the estimates in their
    /// [`Cost`](super::Cost). A value that is too low for the largest job is raised.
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

impl SchedulerConfig {
    pub(super) fn threads_per_lane(&self) -> usize {
        let threads_with_memory = self.memory / Solver::MIN_MEMORY;
        self.threads.min(threads_with_memory).max(1)
    }

    pub(super) fn memory_per_search(&self) -> usize {
        self.memory / self.threads_per_lane()
    }

    /// Returns what a search may use in each trial lane.
    ///
    /// The trial lanes have no memory of their own. A long search fills only [`Budget::usable_memory`], and the rest of
    /// its memory must hold three attempts at once, one from each trial lane.
    pub(super) fn trial_allowances(&self) -> [Allowance; TRIAL_LANE_COUNT] {
        let memory = self.memory_per_search();
        let allowances = TRIAL_LANES
            .map(|lane| Allowance { time: lane.processor_time, memory: memory / lane.memory_divisor });

        let for_long_search = Budget::unlimited().with_memory(memory).usable_memory();
        let for_trials: usize = allowances.iter().map(|allowance| allowance.memory).sum();
        debug_assert!(for_long_search + for_trials <= memory);

        allowances
    }

    /// Describes all lanes, in the order of their indices.
    pub(super) fn lanes(&self) -> Vec<LaneConfig> {
        let mut lanes = Vec::new();
        for lane in TRIAL_LANES {
            lanes.push(self.short_lane(format!("trial-{}ms", lane.processor_time.as_millis())));
        }
        lanes.push(self.long_lane());
        lanes.push(self.short_lane("moves".to_owned()));
        lanes
    }

    fn short_lane(&self, name: String) -> LaneConfig {
        let max_backlog = MAX_BACKLOG_PER_THREAD * self.threads_per_lane() as u32;
        LaneConfig {
            name,
            order: QueueOrder::Alternating,
            capacity: QueueCapacity { jobs: self.queue, max_backlog: Some(max_backlog) },
            limit: Limit::ShortWork,
        }
    }

    fn long_lane(&self) -> LaneConfig {
        LaneConfig {
            name: "long".to_owned(),
            order: QueueOrder::OldestFirst,
            capacity: QueueCapacity { jobs: self.queue, max_backlog: None },
            limit: Limit::LongSearches,
        }
    }
}
