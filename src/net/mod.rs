//! Sockets around any tower Service: a limit on connections, time-outs, and a graceful stop. It knows no route.

mod activity;
mod config;
mod connection;
mod listener;
mod reply_body;
mod request_body;
mod slots;
mod socket;

pub use config::{ConnectionConfig, DropReason, Hooks};
pub use listener::{listen, serve};
pub use slots::MAX_SURPLUS_CONNECTIONS;
