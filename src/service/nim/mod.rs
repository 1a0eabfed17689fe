//! The use cases of the Nim games. Replies can be large, so writing them as JSON is part of the scheduled work.

mod batch;
mod judge;
mod scheduled_batch;
mod values;
mod verdict;
mod work;

pub(crate) use batch::{Batch, BatchProgress};
pub(crate) use judge::{FileJudge, unquote};
pub use judge::{PlayRules, judge_file};
pub(crate) use scheduled_batch::ScheduledBatch;
pub(crate) use values::{heap_values, values};
pub(crate) use verdict::{
    AnyGame, DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, VerdictOptions, verdict,
};
pub use verdict::{VerdictParts, solve};
