//! The kind of thread that a search needs.

use std::panic::resume_unwind;
use std::thread;

/// A search recurses once for each step of the cat, and a maze can be hundreds of steps long.
const STACK_BYTES: usize = 16 << 20;

/// Describes a thread whose stack is large enough for any search.
pub(crate) fn search_thread(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}

/// Runs `work` on a new [`search_thread`], and waits for its result.
pub(crate) fn on_search_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let handle =
            search_thread("search").spawn_scoped(scope, work).expect("the system can start a thread");
        handle.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
