//! The internals of the `nimcat` service.
//!
//! The supported interface is HTTP and the command line. This library exists for the binary, the tests and the
//! benchmarks, and may change in any release.
#![doc(hidden)]

pub mod budget;
pub mod cat;
pub mod http;
pub mod input;
pub mod nim;
pub mod pool;
pub mod session;
