//! How far tables of values and their periods may go.
//!
//! A *small* table fits the memory that every search is given. A *large* table may need more, and then borrows memory
//! from the cache of tables while it grows.

/// The largest heap of a small table. With the search for its period, such a table takes 12 MB.
pub(crate) const MAX_SMALL_TABLE_HEAP: u64 = 2_000_000;

/// The largest heap of a large table. It is enough to prove the period of the octal game 0.354.
pub(crate) const MAX_LARGE_TABLE_HEAP: u64 = 21_000_000;

/// The largest heap in the table of a subtraction set that holds an endless set. Such a table stays small, because a
/// large one is worth its memory only where it may prove a period.
pub(crate) const MAX_ENDLESS_SET_HEAP: u64 = MAX_SMALL_TABLE_HEAP;

/// The longest period that is looked for.
pub(crate) const MAX_PERIOD_LENGTH: usize = 2_000_000;

/// The memory that a large table needs while it grows.
pub(crate) const LARGE_TABLE_BYTES: usize = table_bytes(MAX_LARGE_TABLE_HEAP as usize);

/// The memory for a table of `count` values, and for the search for its period. The search keeps a `u32` for each
/// length of period that it tries.
pub(crate) const fn table_bytes(count: usize) -> usize {
    let lengths = if count < MAX_PERIOD_LENGTH { count } else { MAX_PERIOD_LENGTH };
    count * size_of::<u16>() + lengths * size_of::<u32>()
}
