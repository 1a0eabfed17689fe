//! The use cases of the Nim games. Replies can be large, so writing them as JSON is part of the scheduled work.

mod batch;
mod judge;
mod scheduled_batch;
mod values;
mod verdict;
mod waiting_cases;
mod work;

pub(crate) use batch::{Batch, BatchProgress};
pub use judge::judge_file;
pub(crate) use judge::{FileJudge, unquote};
pub(crate) use scheduled_batch::ScheduledBatch;
pub(crate) use values::{DEFAULT_VALUE_COUNT, MAX_VALUE_COUNT, PeriodSearch, heap_values, values};
pub use verdict::{AnyGame, VerdictParts, solve};
pub(crate) use verdict::{DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, VerdictOptions, verdict};
pub use waiting_cases::PlayRules;
