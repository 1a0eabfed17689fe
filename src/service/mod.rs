//! Sessions, and the threads that search.

pub mod pool;
pub mod sessions;
