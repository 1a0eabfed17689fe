//! The real binary, over real sockets.

mod command_line;
mod connections;
#[cfg(unix)]
mod examples;
mod logs;
mod server;
#[cfg(unix)]
mod stopping;
