//! The use cases of the Nim games. Replies can be large, so they are written as part of the work.

mod batch;
mod judge;
mod values;
mod verdict;
mod work;

pub use batch::{Batch, Cursor, read_batch};
pub use judge::{FileJudge, Play, judge_file, unquote};
pub use values::{heap_values, values};
pub use verdict::{
    AnyGame, DEFAULT_LISTED_MOVES, MAX_BODY_MIB, MAX_LISTED_MOVES, VerdictOptions, solve, verdict,
};
