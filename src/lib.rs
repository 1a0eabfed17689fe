//! The internals of the `nimcat` service.
//!
//! The supported interface is HTTP and the command line. This library exists for the binary, the tests and the
//! benchmarks, and may change in any release.
#![doc(hidden)]
#![warn(unreachable_pub)]

pub mod cli;
pub mod games;
pub mod http;
pub mod limits;
pub mod net;
pub mod service;
pub mod wire;
