//! Serves any tower `Service` over TCP, with a limit on connections, time-outs and a graceful stop.
//!
//! Nothing here knows a route. `listener` accepts connections, `slots` decides which of them may stay, and `connection`
//! runs each one through hyper. The socket and the request's body record in an `Activity` what the connection is
//! waiting for, and the time-outs and evictions are based on that record.

mod activity;
mod config;
mod connection;
mod last_reply;
mod listener;
mod reply_body;
mod request_body;
mod slots;
mod socket;
mod timeouts;

pub use config::ConnectionConfig;
pub(crate) use config::{DropReason, Hooks};
pub(crate) use listener::{listen, serve};
pub(crate) use slots::MAX_SURPLUS_CONNECTIONS;
