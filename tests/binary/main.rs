//! The real binary, over real sockets.

mod checkers;
mod command_line;
mod connections;
#[cfg(unix)]
mod examples;
#[cfg(target_os = "linux")]
mod greedy;
mod logs;
mod nim_commands;
mod pipes;
#[cfg(unix)]
mod proxies;
mod server;
#[cfg(unix)]
mod stopping;
