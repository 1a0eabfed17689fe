//! The kind of thread that a search needs.

use std::thread;

/// A search recurses once for each step of the cat, and a maze can be hundreds of steps long.
const STACK_BYTES: usize = 16 << 20;

/// Describes a thread whose stack is large enough for any search.
pub fn search_thread(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.to_owned()).stack_size(STACK_BYTES)
}
