//! The use cases of the Nim games. Replies can be large, so writing them as JSON is part of the scheduled work.

mod batch;
mod judge;
mod scheduled_batch;
mod values;
mod verdict;
mod work;

pub use batch::{Batch, BatchProgress};
pub use judge::{FileJudge, PlayRules, judge_file, unquote};
pub use scheduled_batch::ScheduledBatch;
pub use values::{heap_values, values};
pub use verdict::{
    AnyGame, DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, VerdictOptions, solve, verdict,
};
